(** Theorem 2, in the paper's order and in the streamed one.

    Each proof is a bijection from the real coins to the simulator's that keeps the view.
    - The sender sees the pads and the map, and the shuffle is a bijection.
    - The helper sees ciphertexts, which for a fixed map are a bijection of the pads. It also sees
      the positions of the priorities. Extend those to a permutation s: the positions are then the
      first t entries of s followed by the inverse of the map, a bijection of the map.
    - The receiver's view is a function of its own coins and its output. *)

From mathcomp Require Import all_ssreflect fingroup perm.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Distribution Real Ideal.
From VerifiedOT.Generated Require Permutation Priority.
From VerifiedOT.Lemmas Require Import Counting Messages.
From VerifiedOT.Common Require Import Maps ShuffleModel.
From VerifiedOT.ThreeParty.Priority Require Import PermutationModel PriorityRun PriorityInputs.

(** The first component may be permuted in a way that depends on the second. *)
Lemma skew_bijective {A B C : finType} (f : B -> A -> A) (g : B -> C) :
  (forall b, injective (f b)) -> bijective g -> bijective (fun c : A * B => (f c.2 c.1, g c.2)).
Proof.
move=> f_inj g_bij; apply: injective_bijective; last by rewrite !card_prod (bij_eq_card g_bij).
by move=> [a b] [a' b'] [+ /(bij_inj g_bij) same]; rewrite same => /f_inj ->.
Qed.

Section Reorder.
Context {n length : nat}.

Definition reorder_pads (draws : draw_space n) (pads : pad_space n length) : pad_space n length :=
  to_pads n length (picked_in_order (pads_of pads) (shuffled (draws_of draws))).

Lemma reorder_padsE draws pads :
  pads_of (reorder_pads draws pads) = picked_in_order (pads_of pads) (shuffled (draws_of draws)).
Proof. exact/to_padsK/(sized_reordered (is_map_shuffled (are_draws_of _)))/sized_pads_of. Qed.

(** From the coins of [run] to those of [run_streamed]. *)
Definition reorder_coins (c : priority_space n length) : priority_space n length :=
  (reorder_pads c.2 c.1, c.2).

Lemma reorder_coins_bij : bijective reorder_coins.
Proof.
apply: (skew_bijective reorder_pads id); last by exists id.
move=> draws pads pads' same; apply: pads_of_inj.
have undo := reorderedK (is_map_shuffled (are_draws_of draws)) (sized_size (sized_pads_of _)).
by rewrite -(undo _ pads) -reorder_padsE same reorder_padsE undo.
Qed.

End Reorder.

Section Privacy.
Variables (messages : seq message) (priorities : seq usize).
Hypothesis valid : Priority.valid_inputs messages priorities = Some true.
Local Notation n := (size messages).
Local Notation length := (width messages).
Local Notation t := (size priorities).
Local Notation real run view := (priority_real run view messages priorities).

Let shape : sized n length messages. Proof. by case/priority_inputsP: valid. Qed.
Let inside : below n priorities. Proof. by case/priority_inputsP: valid. Qed.
Let distinct : uniq (priorities : seq N). Proof. by case/priority_inputsP: valid. Qed.

Let inhabited : 0 < #|{: priority_space n length}|.
Proof. by apply/card_gt0P; exists (priority_space_inhabited n length). Qed.

Let runE := run_on_space shape inside.
Let streamedE := run_streamed_on_space shape inside.

Lemma sender_private run : run = Priority.run \/ run = Priority.run_streamed ->
  same_distribution (real run Priority.Run_sender) (priority_sender_sim messages).
Proof.
move=> either.
apply: (same_by_bijection (f := fun c => (c.1, shuffle_perm c.2)) inhabited) => [|c].
  exact: skew_bijective (fun=> id) _ (fun=> @inj_id _) (shuffle_perm_bij n).
by case: either => ->; rewrite /priority_real ?streamedE ?runE /= shuffled_perm.
Qed.

Lemma streamed_helper_private :
  same_distribution (real Priority.run_streamed Priority.Run_helper)
    (priority_helper_sim n length t).
Proof.
have [s extends] := extend_to_permutation distinct inside.
pose sent (draws : draw_space n) := picked_in_order messages (shuffled (draws_of draws)).
have sent_shape draws : sized n length (sent draws).
  exact: sized_reordered (is_map_shuffled (are_draws_of draws)) _ _ shape.
pose ciphertexts draws := @encrypt_pads n length (sent draws).
pose query (draws : draw_space n) := (s * (shuffle_perm draws)^-1)%g.
apply: (same_by_bijection (f := fun c => (ciphertexts c.2 c.1, query c.2)) inhabited) => [|c].
  apply: skew_bijective => [draws|]; first exact/inv_inj/encrypt_padsK.
  apply: (bij_comp (f := fun w => s * w^-1)%g) (shuffle_perm_bij n).
  by apply: injF_bij => w w' /mulgI /invg_inj.
rewrite /priority_real streamedE /priority_helper_sim /= encrypt_padsE //.
by rewrite -positions_map_of -map_take extends -shuffled_perm.
Qed.

Theorem priority_helper_private :
  same_distribution (real Priority.run Priority.Run_helper) (priority_helper_sim n length t).
Proof.
apply: (same_transport (g := id) (h := id) reorder_coins_bij _ _ _ streamed_helper_private) => //.
  by exists id.
by move=> c; rewrite /priority_real streamedE runE /= reorder_padsE.
Qed.

Theorem priority_receiver_private :
  same_distribution (real Priority.run Priority.Run_receiver)
    (priority_receiver_sim n length priorities (picked_in_order messages priorities)).
Proof.
apply: (same_coins (priority_space_inhabited n length)) => c.
by rewrite /priority_real runE /= (picked_positions (is_map_shuffled (are_draws_of c.2))).
Qed.

Lemma streamed_correct c :
  real Priority.run_streamed Priority.Run_output c = Some (picked_in_order messages priorities).
Proof. by rewrite /priority_real streamedE. Qed.

Lemma streamed_receiver_private :
  same_distribution (real Priority.run_streamed Priority.Run_receiver)
    (priority_streamed_receiver_sim n length priorities (picked_in_order messages priorities)).
Proof.
apply: (same_coins (priority_space_inhabited n length)) => c.
by rewrite /priority_real streamedE /priority_streamed_receiver_sim (shuffleE (are_draws_of c.2)).
Qed.

Theorem priority_stream_order :
  exists2 reorder : priority_space n length -> priority_space n length,
    bijective reorder & forall c,
    let coins := priority_coins (reorder c) in
    exists output pads q_s helper res_r,
    [/\ Priority.run messages priorities (priority_coins c)
        = Some (Priority.Build_Run output (Priority.Build_SenderView messages pads q_s)
                  helper (Priority.Build_ReceiverView priorities (priority_coins c) res_r)),
        Priority.run_streamed messages priorities coins
        = Some (Priority.Build_Run output
                  (Priority.Build_SenderView messages (Priority.Coins_pads coins) q_s)
                  helper (Priority.Build_ReceiverView priorities coins res_r))
      & Permutation.permute q_s pads = Some (Priority.Coins_pads coins) ].
Proof.
exists reorder_coins => [|c coins]; first exact: reorder_coins_bij.
rewrite streamedE runE /outcome /= reorder_padsE; do 5!eexists; split; [reflexivity..|].
exact: permuteE (is_map_shuffled (are_draws_of c.2)) _ (sized_size (sized_pads_of c.1)).
Qed.

End Privacy.
