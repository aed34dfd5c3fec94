(** Theorem 1: Helix is correct and private, in the paper's order and in the streamed one.

    The sender's and the receiver's simulators reproduce the real view from the very same coins.
    The helper's view is the image of the coins under a bijection: its query is the bits XOR the
    index, and the ciphertexts are the pads, reordered, XOR the messages. The streamed run is the
    paper's run on reordered pads. *)

From mathcomp Require Import all_ssreflect.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Distribution Real Ideal.
From VerifiedOT.Generated Require Tbcs Helix.
From VerifiedOT.Lemmas Require Import Runtime Messages Counting Xor BitsModel.
From VerifiedOT.ThreeParty.Helix Require Import TbcsModel Phases Runs.

(** * Bijections of coins *)

Definition zero_coins n length : helix_space n length :=
  (to_pads _ length [::], [tuple of nseq _ false]).

Lemma same_by_injection n length V (real : helix_space n length -> option V) simulated
    (f : helix_space n length -> helix_space n length) :
  injective f -> (forall c, real c = Some (simulated (f c))) -> same_distribution real simulated.
Proof.
by move/injF_bij; apply: same_by_bijection; apply/card_gt0P; exists (zero_coins n length).
Qed.
Arguments same_by_injection {n length V real simulated} f.

Lemma value_tuple {e} (bits : e.-tuple bool) : value bits < 2 ^ e.
Proof. by rewrite value_small ?size_tuple. Qed.

(** Puts the pads in the order of the sender's output. *)
Definition reorder {n length} (c : helix_space n length) : helix_space n length :=
  (reorder_pads (value c.2) c.1, c.2).

Lemma reorderK {n length} : involutive (@reorder n length).
Proof. by case=> pads bits; rewrite /reorder reorder_padsK ?value_tuple. Qed.

Lemma helper_share_tuple index {e} (bits : e.-tuple bool) : size (helper_share index bits) == e.
Proof. by rewrite size_helper_share size_tuple. Qed.

(** What the helper sees in a streamed run. *)
Definition mask messages index (c : helix_space (size messages) (width messages)) :
    helix_space (size messages) (width messages) :=
  (encrypt_pads (xor_order (value c.2) (tree_of messages)) c.1,
   Tuple (helper_share_tuple index c.2)).

Section Security.
Variables (messages : seq message) (index : usize).
Hypothesis valid : Helix.valid_inputs messages index = Some true.
Local Notation n := (size messages).
Local Notation length := (width messages).

Let formed : well_formed messages. Proof. by case/valid_inputsP: valid. Qed.

Let moved_shape (bits : (up_log 2 n).-tuple bool) :
  sized (2 ^ up_log 2 n) length (xor_order (value bits) (tree_of messages)).
Proof. by rewrite sized_xor_order ?value_tuple ?sized_tree. Qed.

Let mask_inj : injective (mask messages index).
Proof.
move=> [pads bits] [pads' bits'] same.
have same_bits : bits = bits'.
  by apply/val_inj/(can_inj (helper_shareK index)); apply: (congr1 (fun c => tval c.2) same).
by move/(congr1 fst): same; rewrite same_bits => /(can_inj (encrypt_padsK (moved_shape _))) /= ->.
Qed.

(** * The paper's order *)

Theorem helix_correct coins :
  Helix.valid_run messages index coins = Some true ->
  omap Helix.Run_output (Helix.run messages index coins) = Some (picked messages index).
Proof. by move/(valid_runP _ valid)/(runE valid) ->. Qed.

Theorem helix_download coins :
  Helix.valid_run messages index coins = Some true ->
  omap (size \o Helix.ReceiverView_res_r \o Helix.Run_receiver) (Helix.run messages index coins)
  = Some length.
Proof.
move/(valid_runP _ valid) => fit.
by rewrite (runE valid fit) /= (size_picked_pad valid fit) ?(index_small valid fit).
Qed.

Lemma helix_realE {V} (view : Helix.Run -> V) c :
  helix_real Helix.run view messages index c = Some (view (outcome messages index (helix_coins c)
    (xor_order (value c.2) (otp_each (tree_of messages) (pads_of c.1)))
    (picked (pads_of c.1) index))).
Proof. by rewrite /helix_real (runE valid (helix_coins_fit c)). Qed.

Let ciphertextsE (c : helix_space n length) :
  xor_order (value c.2) (otp_each (tree_of messages) (pads_of c.1))
  = otp_each (xor_order (value c.2) (tree_of messages)) (pads_of (reorder c).1).
Proof.
by rewrite reorder_padsE ?value_tuple // xor_order_otp // size_mkseq size_map size_tuple.
Qed.

Theorem helix_sender_private :
  same_distribution (helix_real Helix.run Helix.Run_sender messages index)
    (helix_sender_sim messages).
Proof. by apply: (same_by_injection id) => // c; rewrite helix_realE. Qed.

Theorem helix_helper_private :
  same_distribution (helix_real Helix.run Helix.Run_helper messages index)
    (helix_helper_sim n length).
Proof.
apply: (same_by_injection (mask messages index \o reorder)) => [|c].
  exact: inj_comp mask_inj (can_inj reorderK).
by rewrite helix_realE ciphertextsE -encrypt_padsE.
Qed.

Theorem helix_receiver_private :
  same_distribution (helix_real Helix.run Helix.Run_receiver messages index)
    (helix_receiver_sim n length index (picked messages index)).
Proof. by apply: (same_by_injection id) => // c; rewrite helix_realE. Qed.

(** * The streamed order *)

Local Notation streamed view := (helix_real Helix.run_streamed view messages index).
Let ran c := run_streamedE valid (helix_coins_fit c).

Theorem helix_streamed_correct c : streamed Helix.Run_output c = Some (picked messages index).
Proof. by rewrite /helix_real ran. Qed.

Theorem helix_streamed_sender_private :
  same_distribution (streamed Helix.Run_sender) (helix_sender_sim messages).
Proof. by apply: (same_by_injection id) => // c; rewrite /helix_real ran. Qed.

Theorem helix_streamed_helper_private :
  same_distribution (streamed Helix.Run_helper) (helix_helper_sim n length).
Proof.
apply: (same_by_injection _ mask_inj) => c.
by rewrite /helix_real ran -(encrypt_padsE _ (moved_shape c.2)).
Qed.

Theorem helix_streamed_receiver_private :
  same_distribution (streamed Helix.Run_receiver)
    (helix_streamed_receiver_sim n length index (picked messages index)).
Proof.
apply: (same_by_injection id) => // c.
rewrite /helix_real ran value_helper_share ?(index_small valid (helix_coins_fit c)) //.
by rewrite /helix_streamed_receiver_sim composeE ?size_tuple ?height_low // /nxor N2Nat.id.
Qed.

Theorem helix_stream_order :
  exists2 reorder : helix_space n length -> helix_space n length,
    bijective reorder & forall c,
    let coins := helix_coins (reorder c) in
    exists output pads q_s helper n res_r,
    [/\ Helix.run messages index (helix_coins c) = Some (Helix.Build_Run output
          (Helix.Build_SenderView messages pads q_s) helper
          (Helix.Build_ReceiverView n index (helix_coins c) res_r)),
        Helix.run_streamed messages index coins = Some (Helix.Build_Run output
          (Helix.Build_SenderView messages (Helix.Coins_pads coins) q_s) helper
          (Helix.Build_ReceiverView n index coins res_r))
      & Tbcs.tbcs q_s pads = Some (Helix.Coins_pads coins) ].
Proof.
exists reorder => [|c]; first exact: inv_bij reorderK.
have fit := helix_coins_fit c.
have count : size (pads_of c.1) = 2 ^ size c.2 by rewrite size_map !size_tuple.
have padsE := reorder_padsE c.1 (value_tuple c.2).
do 6!eexists; split; first exact: runE valid fit.
  rewrite (run_streamedE valid (helix_coins_fit _)) -(nth_helper_share valid fit count).
  by rewrite ciphertextsE -padsE.
by rewrite (tbcsE _ count) -?padsE // size_tuple height_low.
Qed.

End Security.
