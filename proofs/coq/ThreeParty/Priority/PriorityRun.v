(** Closed forms of the phases of Priority OT and of its two runs.

    Both runs are [outcome], applied to the pads in the order of the sender's output. The
    priorities need only be in range here, so that the leak of a repeated one can be proved. *)

From mathcomp Require Import all_ssreflect.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Real Ideal.
From VerifiedOT.Generated Require Priority.
From VerifiedOT.Lemmas Require Import Runtime Messages.
From VerifiedOT.Common Require Import Maps ShuffleModel.
From VerifiedOT.ThreeParty.Priority Require Import PermutationModel.

Set Implicit Arguments.
Unset Strict Implicit.

(** * The phases *)

Section Phases.
Variables (n length : nat).

Lemma setupE pads indices : sized n length pads -> below n indices ->
  Priority.setup pads indices = Some (picked_in_order pads indices).
Proof. by move/sized_size <-; apply: selectE. Qed.

Lemma gen_queryE w priorities : is_map n w -> below n priorities ->
  Priority.gen_query w priorities = Some (w, positions w priorities).
Proof.
move=> map inside; rewrite /Priority.gen_query (find_eachE map); step.
rewrite (for_map (x0 := N0) (f := fun p : N => #(index p w))) // => j v small.
by rewrite (getE N0) //= (get_usize N0) ?size_mkseq ?nth_mkseq ?N2Nat.id ?below_nth.
Qed.

Lemma gen_resE messages pads w : sized n length messages -> sized n length pads -> is_map n w ->
  Priority.gen_res messages pads w
  = Some (otp_each (picked_in_order messages w) (picked_in_order pads w)).
Proof.
move=> shape pads_shape map; rewrite /Priority.gen_res (xor_eachE shape pads_shape); step.
by rewrite (permuteE map (sized_size (sized_otp_each shape pads_shape))) picked_otp_each.
Qed.

Lemma gen_res_streamedE messages pads w :
  sized n length messages -> sized n length pads -> is_map n w ->
  Priority.gen_res_streamed messages pads w = Some (otp_each (picked_in_order messages w) pads).
Proof.
move=> shape pads_shape map; rewrite /Priority.gen_res_streamed (permuteE map (sized_size shape)).
exact: xor_eachE (sized_reordered map shape) pads_shape.
Qed.

Lemma obl_filterE messages stream w priorities :
  sized n length messages -> sized n length stream -> is_map n w -> below n priorities ->
  Priority.obl_filter (otp_each (picked_in_order messages w) stream) (positions w priorities)
  = Some (otp_each (picked_in_order messages priorities)
                   (picked_in_order stream (positions w priorities))).
Proof.
move=> shape stream_shape map inside; rewrite /Priority.obl_filter selectE.
  by rewrite picked_otp_each (picked_positions map).
by rewrite (sized_size (sized_otp_each (sized_reordered map shape) stream_shape)) below_positions.
Qed.

Lemma retrieveE wanted kept : sized n length wanted -> sized n length kept ->
  Priority.retrieve (otp_each wanted kept) kept = Some wanted.
Proof.
move=> shape kept_shape; rewrite -[in RHS](otp_eachK shape kept_shape).
exact: xor_eachE (sized_otp_each shape kept_shape) kept_shape.
Qed.

End Phases.

(** * The runs *)

(** The run in which [stream] encrypts the sender's output, position by position. *)
Definition outcome messages priorities coins (stream : seq message) : Priority.Run :=
  let w := shuffled (Priority.Coins_draws coins) in
  let q_t := positions w priorities in
  let output := picked_in_order messages priorities in
  Priority.Build_Run output
    (Priority.Build_SenderView messages (Priority.Coins_pads coins) w)
    (Priority.Build_HelperView q_t (otp_each (picked_in_order messages w) stream))
    (Priority.Build_ReceiverView priorities coins (otp_each output (picked_in_order stream q_t))).

Section Runs.
Variables (n length : nat) (messages : seq message) (priorities : seq usize).
Hypotheses (shape : sized n length messages) (inside : below n priorities).

Section AnyCoins.
Variables (pads : seq message) (draws : seq usize).
Hypotheses (pads_shape : sized n length pads) (valid : are_draws n draws).
Let coins := Priority.Build_Coins pads draws.
Let map := is_map_shuffled valid.

Lemma runE : Priority.run messages priorities coins
  = Some (outcome messages priorities coins (picked_in_order pads (shuffled draws))).
Proof.
rewrite /Priority.run (setupE pads_shape inside) (shuffleE valid); step.
rewrite (gen_queryE map inside); step; rewrite (gen_resE shape pads_shape map); step.
rewrite (obl_filterE shape (sized_reordered map pads_shape) map inside); step.
rewrite /outcome !(picked_positions map) //.
by rewrite (retrieveE (sized_picked shape inside) (sized_picked pads_shape inside)).
Qed.

Lemma run_streamedE :
  Priority.run_streamed messages priorities coins = Some (outcome messages priorities coins pads).
Proof.
have q_t_inside := below_positions map inside.
rewrite /Priority.run_streamed (shuffleE valid); step; rewrite (gen_queryE map inside); step.
rewrite (setupE pads_shape q_t_inside) (gen_res_streamedE shape pads_shape map); step.
rewrite (obl_filterE shape pads_shape map inside); step.
rewrite (retrieveE (sized_picked shape inside)) //.
by have := sized_picked pads_shape q_t_inside; rewrite size_map.
Qed.

End AnyCoins.

Variable c : priority_space n length.

Lemma run_on_space : Priority.run messages priorities (priority_coins c)
  = Some (outcome messages priorities (priority_coins c)
            (picked_in_order (pads_of c.1) (shuffled (draws_of c.2)))).
Proof. exact: runE (sized_pads_of _) (are_draws_of _). Qed.

Lemma run_streamed_on_space : Priority.run_streamed messages priorities (priority_coins c)
  = Some (outcome messages priorities (priority_coins c) (pads_of c.1)).
Proof. exact: run_streamedE (sized_pads_of _) (are_draws_of _). Qed.

End Runs.
