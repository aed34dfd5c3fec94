(** Under its precondition no function of Helix or Supersonic panics, and the runs meet those of the
    phases. *)

From mathcomp Require Import all_ssreflect zify.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Real Ideal Contract.
From VerifiedOT.Generated Require Helix Supersonic Tbcs.
From VerifiedOT.Lemmas Require Import Runtime Messages Xor BitsModel.
From VerifiedOT.Common Require Import Contracts.
From VerifiedOT.ThreeParty.Helix Require Import TbcsModel Phases Runs HelixTape.

Set Implicit Arguments.
Unset Strict Implicit.

(** * No panic *)

Lemma tbcs_safe b messages : guards (Tbcs.tbcs'requires b messages) (Tbcs.tbcs b messages).
Proof. by case/valid_tbcsP=> _ low count; rewrite tbcsE. Qed.

Lemma setup_safe pads index : guards (Helix.setup'requires pads index) (Helix.setup pads index).
Proof. by elim/as_nat: index => i []; rewrite ltbE => inside; rewrite setupE ?Nat2N.id. Qed.

Lemma gen_query_requiresE n i bits : Helix.gen_query'requires #n #i bits
  = Some [&& within_limits n 1, i < n & size bits == up_log 2 n].
Proof.
rewrite /Helix.gen_query'requires /Helix.valid_gen_query (valid_sizesE _ 1) ltbE andbA; step.
by case: ifP => // /andP[/limits_height/heightE -> _]; step; rewrite eqbE.
Qed.

Lemma gen_query_safe n index bits :
  guards (Helix.gen_query'requires n index bits) (Helix.gen_query n index bits).
Proof.
elim/as_nat: n => n; elim/as_nat: index => i; rewrite gen_query_requiresE.
by case=> /and3P[/limits_height low _ /eqP levels]; rewrite gen_queryE.
Qed.

Lemma fill_tree_safe messages :
  guards (Helix.fill_tree'requires messages) (Helix.fill_tree messages).
Proof. by rewrite /Helix.fill_tree'requires valid_messagesE => -[/fill_treeE ->]. Qed.

Lemma valid_gen_resP tree pads q_s : Helix.valid_gen_res tree pads q_s = Some true ->
  [/\ size q_s <= 28, sized (2 ^ size q_s) (width tree) tree
    & sized (2 ^ size q_s) (width tree) pads].
Proof.
by case/both_hold; rewrite valid_padsE => -[/andP[/andP[_ shape] fit]] /valid_tbcsP[_ low <-].
Qed.

Lemma gen_res_safe tree pads q_s :
  guards (Helix.gen_res'requires tree pads q_s) (Helix.gen_res tree pads q_s).
Proof. by case/valid_gen_resP=> low shape fit; rewrite (gen_resE low shape fit). Qed.

Lemma gen_res_streamed_safe tree pads q_s :
  guards (Helix.gen_res_streamed'requires tree pads q_s) (Helix.gen_res_streamed tree pads q_s).
Proof. by case/valid_gen_resP=> low shape fit; rewrite (gen_res_streamedE low shape fit). Qed.

Lemma obl_filter_safe res_t q_t :
  guards (Helix.obl_filter'requires res_t q_t) (Helix.obl_filter res_t q_t).
Proof. by case/valid_tbcsP=> _ low count; rewrite obl_filterE. Qed.

Lemma retrieve_safe res_r pad :
  guards (Helix.retrieve'requires res_r pad) (Helix.retrieve res_r pad).
Proof. exact: xor_safe. Qed.

Lemma coins_from_tape_safe tape n length :
  guards (Helix.coins_from_tape'requires tape n length) (Helix.coins_from_tape tape n length).
Proof.
elim/as_nat: n => n; elim/as_nat: length => length; rewrite /Helix.coins_from_tape'requires.
case: (boolP (within_limits n length)) => [limits|/negbTE beyond].
  by rewrite helix_valid_tapeE // => -[/helix_coins_from_tapeE ->].
by rewrite /Helix.valid_tape valid_sizesE beyond.
Qed.

#[export] Hint Resolve tbcs_safe setup_safe gen_query_safe fill_tree_safe gen_res_safe
  gen_res_streamed_safe obl_filter_safe retrieve_safe coins_from_tape_safe : no_panic.

(** * The runs *)

Lemma valid_tbcs_of length b messages : size b <= 28 -> within_limits (2 ^ size b) length ->
  sized (2 ^ size b) length messages -> Tbcs.valid_tbcs b messages = Some true.
Proof.
move=> low limits shape; apply/valid_tbcsP.
by rewrite (sized_well_formed limits shape) (sized_size shape).
Qed.

Lemma run_inputs messages index coins : Helix.valid_run messages index coins = Some true ->
  Helix.valid_inputs messages index = Some true /\ coins_fit messages coins.
Proof.
by move=> valid; have [inputs _] := both_hold valid; split=> //; apply/(valid_runP _ inputs).
Qed.

Section Runs.
Variables (messages : seq message) (index : usize) (coins : Helix.Coins).
Hypothesis valid : Helix.valid_inputs messages index = Some true.
Hypothesis fit : coins_fit messages coins.
Local Notation pads := (Helix.Coins_pads coins).
Local Notation bits := (Helix.Coins_bits coins).
Local Notation q_t := (helper_share index bits).
Local Notation length := (width messages).
Local Notation shaped := (sized (2 ^ size bits) length).

Let formed : well_formed messages. Proof. by case/valid_inputsP: valid. Qed.
Let inside : N.to_nat index < size messages. Proof. by case/valid_inputsP: valid. Qed.
Let low : size bits <= 28. Proof. by rewrite fit.2 height_low. Qed.
Let pads_shape : shaped pads. Proof. by rewrite fit.2 fit.1. Qed.
Let tree_shape : shaped (tree_of messages). Proof. by rewrite fit.2 sized_tree. Qed.

Let limits : within_limits (2 ^ size bits) length.
Proof. by rewrite fit.2 limits_leaves //; case/andP: formed. Qed.

Lemma position_inside : value q_t < 2 ^ size bits.
Proof. by rewrite value_small ?size_helper_share. Qed.

Lemma setup_ready i : i < 2 ^ size bits -> Helix.setup'requires pads #i = Some true.
Proof. by rewrite -(sized_size pads_shape) -ltbE => small; congr Some. Qed.

Lemma gen_query_ready : Helix.gen_query'requires #(size messages) index bits = Some true.
Proof.
have /andP[/limits_one_byte few _] := formed.
by rewrite -(N2Nat.id index) gen_query_requiresE few inside fit.2 eqxx.
Qed.

Lemma fill_tree_ready : Helix.fill_tree'requires messages = Some true.
Proof. by rewrite /Helix.fill_tree'requires valid_messagesE formed. Qed.

Lemma tbcs_ready : Tbcs.valid_tbcs bits (tree_of messages) = Some true.
Proof. exact: valid_tbcs_of low limits tree_shape. Qed.

Lemma gen_res_ready :
  (let? tree := Helix.fill_tree messages in Helix.valid_gen_res tree pads bits) = Some true.
Proof.
rewrite fill_treeE //; step.
by rewrite /Helix.valid_gen_res (valid_pads_of limits tree_shape pads_shape) tbcs_ready.
Qed.

Lemma obl_filter_ready :
  Helix.obl_filter'requires (xor_order (value bits) (otp_each (tree_of messages) pads)) q_t
  = Some true.
Proof.
apply: (@valid_tbcs_of length); rewrite size_helper_share //.
by rewrite sized_xor_order ?sized_otp_each ?value_small.
Qed.

Lemma streamed_filter_ready :
  Helix.obl_filter'requires (otp_each (xor_order (value bits) (tree_of messages)) pads) q_t
  = Some true.
Proof.
apply: (@valid_tbcs_of length); rewrite size_helper_share //.
by rewrite sized_otp_each ?sized_xor_order ?value_small.
Qed.

Lemma retrieve_ready i : i < 2 ^ size bits -> let pad := nth [::] pads i in
  Helix.retrieve'requires (otp (picked messages index) pad) pad = Some true.
Proof.
move=> small; apply: (valid_pad_of limits); first exact: size_picked_pad.
exact: sized_nth pads_shape small.
Qed.

Lemma kept_ready i : i < 2 ^ size bits ->
  (let? pad := Helix.setup pads #i in
   Helix.retrieve'requires (otp (picked messages index) (nth [::] pads i)) pad) = Some true.
Proof.
move=> small; rewrite setupE /picked Nat2N.id ?(sized_size pads_shape) //.
exact: retrieve_ready.
Qed.

Lemma positionE : Bits.compose q_t = Some #(value q_t).
Proof. by rewrite composeE ?size_helper_share. Qed.

End Runs.

(** * Supersonic *)

Lemma supersonic_valid_gen_resP m0 m1 k0 k1 :
  Supersonic.valid_gen_res (m0, m1) (k0, k1) = Some true ->
  [/\ within_limits 1 (size m0), size m1 = size m0, size k0 = size m0 & size k1 = size m0].
Proof.
rewrite /Supersonic.valid_gen_res /Supersonic.valid_pair !valid_padE; cbn [bind fst snd].
case: ifP => // /andP[limits /eqP same]; step.
by case: ifP => // /andP[_ /eqP ->] [/andP[_ /eqP ->]].
Qed.

Lemma supersonic_gen_res_safe messages keys q_1 :
  guards (Supersonic.gen_res'requires messages keys q_1) (Supersonic.gen_res messages keys q_1).
Proof.
case: messages keys => m0 m1 [k0 k1] /supersonic_valid_gen_resP[_ second first_key second_key].
by rewrite /Supersonic.gen_res !xorE /= ?second ?first_key ?second_key //; case: q_1.
Qed.

Lemma supersonic_ready m0 m1 s k0 k1 bit :
  Supersonic.valid_gen_res (m0, m1) (k0, k1) = Some true ->
  let key := if s then k1 else k0 in
  exists output q_2 res reply,
  [/\ Supersonic.run (m0, m1) s (Supersonic.Build_Coins (k0, k1) bit)
      = Some (Supersonic.Build_Run output (Supersonic.Build_SenderView (m0, m1) (k0, k1) bit)
          (Supersonic.Build_HelperView q_2 res)
          (Supersonic.Build_ReceiverView s (Supersonic.Build_Coins (k0, k1) bit) reply)),
      Supersonic.valid_pair (k0, k1) = Some true, Supersonic.valid_pair res = Some true
    & Message.valid_pad reply key = Some true].
Proof.
case/supersonic_valid_gen_resP=> limits second first_key second_key /=.
have sizes := (size_otp, second, first_key, second_key, minnn).
rewrite /Supersonic.run /Supersonic.gen_res /Supersonic.retrieve.
cbn [Supersonic.Coins_keys Supersonic.Coins_bit fst snd].
have -> : Supersonic.gen_query s bit = Some (bit, xorb bit s) by case: s; case: bit.
rewrite !xorE ?sizes //.
by case: s; case: bit; rewrite /= xorE ?sizes //; do 4 eexists;
  (split; first reflexivity); apply: (valid_pad_of limits); rewrite /= ?sizes.
Qed.
