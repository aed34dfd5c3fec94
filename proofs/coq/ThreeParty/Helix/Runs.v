(** [Helix.run] and [Helix.run_streamed] in closed form, on valid inputs and coins.

    The sender moves the wanted message from [index] to [index xor q_S], which is the position that
    q_T spells and that the helper forwards. The two runs differ only in which pad covers it. *)

From mathcomp Require Import all_ssreflect.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Real Ideal.
From VerifiedOT.Generated Require Helix.
From VerifiedOT.Lemmas Require Import Runtime Messages Xor BitsModel.
From VerifiedOT.ThreeParty.Helix Require Import Phases.

Set Implicit Arguments.
Unset Strict Implicit.

(** The run in which the helper is sent [res_t], and [pad] covers the wanted message. *)
Definition outcome messages index coins (res_t : seq message) (pad : message) : Helix.Run :=
  let bits := Helix.Coins_bits coins in
  Helix.Build_Run (picked messages index)
    (Helix.Build_SenderView messages (Helix.Coins_pads coins) bits)
    (Helix.Build_HelperView (helper_share index bits) res_t)
    (Helix.Build_ReceiverView #(size messages) index coins (otp (picked messages index) pad)).

Section Runs.
Variables (messages : seq message) (index : usize) (coins : Helix.Coins).
Hypothesis valid : Helix.valid_inputs messages index = Some true.
Hypothesis fit : coins_fit messages coins.
Local Notation pads := (Helix.Coins_pads coins).
Local Notation bits := (Helix.Coins_bits coins).
Local Notation q_t := (helper_share index bits).

Let formed : well_formed messages. Proof. by case/valid_inputsP: valid. Qed.
Let inside : N.to_nat index < size messages. Proof. by case/valid_inputsP: valid. Qed.
Let low : size bits <= 28. Proof. by rewrite fit.2 height_low. Qed.
Let pads_shape : sized (2 ^ size bits) (width messages) pads. Proof. by rewrite fit.2 fit.1. Qed.

Let tree_shape : sized (2 ^ size bits) (width messages) (tree_of messages).
Proof. by rewrite fit.2 sized_tree. Qed.

Lemma index_small : N.to_nat index < 2 ^ size bits.
Proof. by rewrite fit.2 (leq_trans inside) ?size_leq_tree. Qed.

Let position_small : value q_t < 2 ^ size bits.
Proof. by rewrite value_small ?size_helper_share. Qed.

Lemma size_picked_pad i : i < 2 ^ size bits ->
  size (otp (picked messages index) (nth [::] pads i)) = width messages.
Proof.
have /andP[_ shape] := formed.
by move=> small; rewrite size_otp (sized_nth shape) ?(sized_nth pads_shape) ?minnn.
Qed.

Let retrieve_picked i : i < 2 ^ size bits ->
  Helix.retrieve (otp (picked messages index) (nth [::] pads i)) (nth [::] pads i)
  = Some (picked messages index).
Proof.
have /andP[_ shape] := formed.
by move=> small; rewrite retrieveE // (sized_nth shape) ?(sized_nth pads_shape).
Qed.

(** The helper's share undoes the sender's. *)
Lemma nth_helper_share s : size s = 2 ^ size bits ->
  nth [::] (xor_order (value bits) s) (value q_t) = picked s index.
Proof.
by move=> count; rewrite nth_xor_order ?count // value_helper_share ?index_small ?nxornK.
Qed.

Lemma runE : Helix.run messages index coins = Some (outcome messages index coins
  (xor_order (value bits) (otp_each (tree_of messages) pads)) (picked pads index)).
Proof.
have count := sized_size (sized_otp_each tree_shape pads_shape).
rewrite /Helix.run setupE ?(sized_size pads_shape) ?index_small //.
rewrite (gen_queryE _ (height_low formed) fit.2) (fill_treeE formed); step.
rewrite (gen_resE low tree_shape pads_shape); step.
rewrite obl_filterE ?size_helper_share ?size_xor_order // nth_helper_share //; step.
by rewrite [picked (otp_each _ _) _]nth_otp_each nth_tree // (retrieve_picked index_small).
Qed.

Lemma run_streamedE : Helix.run_streamed messages index coins = Some (outcome messages index coins
  (otp_each (xor_order (value bits) (tree_of messages)) pads) (nth [::] pads (value q_t))).
Proof.
have moved_shape := sized_xor_order tree_shape (value_small erefl).
have count := sized_size (sized_otp_each moved_shape pads_shape).
rewrite /Helix.run_streamed (gen_queryE _ (height_low formed) fit.2) (fill_treeE formed); step.
rewrite composeE ?size_helper_share // (gen_res_streamedE low tree_shape pads_shape); step.
rewrite setupE /picked Nat2N.id ?(sized_size pads_shape) // obl_filterE ?size_helper_share //; step.
rewrite nth_otp_each nth_helper_share ?(sized_size tree_shape) // /picked nth_tree //.
by rewrite (retrieve_picked position_small).
Qed.

End Runs.
