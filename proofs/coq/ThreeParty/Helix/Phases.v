(** What each phase of Helix returns, and what the preconditions say. *)

From mathcomp Require Import all_ssreflect zify.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Real Ideal.
From VerifiedOT.Generated Require Helix.
From VerifiedOT.Lemmas Require Import Runtime Messages Xor BitsModel.
From VerifiedOT.ThreeParty.Helix Require Import TbcsModel.

Set Implicit Arguments.
Unset Strict Implicit.

(** * The sender's tree *)

Definition height_of (messages : seq message) : nat := up_log 2 (size messages).

Definition leaf (messages : seq message) (i : nat) : message :=
  nth (nseq (width messages) (U8.literal 0)) messages i.

Definition tree_of (messages : seq message) : seq message :=
  mkseq (leaf messages) (2 ^ height_of messages).

Lemma size_leq_tree messages : size messages <= 2 ^ height_of messages.
Proof. exact: up_logP. Qed.

Lemma height_low messages : well_formed messages -> height_of messages <= 28.
Proof. by case/andP=> /limits_height. Qed.

Lemma size_leaf messages i : well_formed messages -> size (leaf messages i) = width messages.
Proof.
case/andP=> _ shape; rewrite /leaf; case: (ltnP i (size messages)) => [inside|outside].
  by rewrite (set_nth_default [::]) ?(sized_nth shape).
by rewrite nth_default ?size_nseq.
Qed.

Lemma sized_tree messages :
  well_formed messages -> sized (2 ^ height_of messages) (width messages) (tree_of messages).
Proof.
by move=> formed; apply: sizedP => [|i inside]; rewrite ?size_mkseq ?nth_mkseq ?size_leaf.
Qed.

Lemma tree_of_cat messages : tree_of messages =
  messages ++ nseq (2 ^ height_of messages - size messages) (nseq (width messages) (U8.literal 0)).
Proof.
apply: (@eq_from_nth _ (nseq (width messages) (U8.literal 0))) => [|i]; rewrite size_mkseq.
  by rewrite size_cat size_nseq subnKC ?size_leq_tree.
move=> inside; rewrite nth_mkseq // nth_cat nth_nseq if_same.
by case: ltnP => // outside; apply: nth_default.
Qed.

Lemma nth_tree messages i :
  i < size messages -> nth [::] (tree_of messages) i = nth [::] messages i.
Proof. by rewrite tree_of_cat nth_cat => ->. Qed.

(** * The receiver's query *)

(** q_T, where the coins [bits] are q_S. *)
Definition helper_share (index : usize) (bits : seq bool) : seq bool :=
  xor_bits bits (bits_of (size bits) (N.to_nat index)).

Lemma size_helper_share index bits : size (helper_share index bits) = size bits.
Proof. by rewrite size_xor_bits size_bits_of minnn. Qed.

Lemma helper_shareK index : involutive (helper_share index).
Proof. by move=> bits; rewrite {1}/helper_share size_helper_share xor_bitsK ?size_bits_of. Qed.

Lemma value_helper_share index bits : N.to_nat index < 2 ^ size bits ->
  value (helper_share index bits) = nxor (N.to_nat index) (value bits).
Proof. by move=> small; rewrite value_xor_bits ?size_bits_of // bits_ofK // nxorC. Qed.

(** * The phases *)

Lemma setupE pads index :
  N.to_nat index < size pads -> Helix.setup pads index = Some (picked pads index).
Proof. by move/(getE [::]); rewrite N2Nat.id. Qed.

Lemma gen_queryE n index bits : up_log 2 n <= 28 -> size bits = up_log 2 n ->
  Helix.gen_query #n index bits = Some (bits, helper_share index bits).
Proof.
move=> low levels; rewrite /Helix.gen_query heightE //; step.
rewrite -{1}(N2Nat.id index) decomposeE // -levels; step; rewrite lenE size_bits_of.
rewrite (for_rangeE (after := fun j => (take j bits, take j (helper_share index bits)))) ?take0 //.
  by rewrite !take_oversize ?size_helper_share.
move=> j inside; rewrite !(getE false) ?size_bits_of // !(take_nth false) ?size_helper_share //.
rewrite [nth _ (helper_share _ _) _](nth_map (false, false)).
  by rewrite nth_zip ?size_bits_of //; case: (nth false bits j).
by rewrite size_zip size_bits_of minnn.
Qed.

Lemma first_messageE messages :
  well_formed messages -> Vec.get messages N0 = Some (head [::] messages).
Proof. by case: messages. Qed.

Lemma fill_treeE messages :
  well_formed messages -> Helix.fill_tree messages = Some (tree_of messages).
Proof.
move=> formed; rewrite /Helix.fill_tree first_messageE // leavesE ?height_low //; step.
by rewrite subE ?size_leq_tree //= !repeatE cats0 tree_of_cat.
Qed.

Section Sender.
Variables (length : nat) (tree pads : seq message) (q_s : seq bool).
Hypothesis low : size q_s <= 28.
Hypothesis tree_shape : sized (2 ^ size q_s) length tree.
Hypothesis pads_shape : sized (2 ^ size q_s) length pads.

Lemma gen_resE : Helix.gen_res tree pads q_s = Some (xor_order (value q_s) (otp_each tree pads)).
Proof.
rewrite /Helix.gen_res (xor_eachE tree_shape pads_shape); step.
exact: tbcsE (sized_size (sized_otp_each tree_shape pads_shape)).
Qed.

Lemma gen_res_streamedE :
  Helix.gen_res_streamed tree pads q_s = Some (otp_each (xor_order (value q_s) tree) pads).
Proof.
rewrite /Helix.gen_res_streamed (tbcsE low (sized_size tree_shape)); step.
by apply: xor_eachE pads_shape; rewrite sized_xor_order ?value_small.
Qed.

End Sender.

Lemma obl_filterE res_t q_t : size q_t <= 28 -> size res_t = 2 ^ size q_t ->
  Helix.obl_filter res_t q_t = Some (nth [::] res_t (value q_t)).
Proof.
move=> low count; have some : 0 < size res_t by rewrite count expn_gt0.
rewrite /Helix.obl_filter tbcsE //; step.
by rewrite (getE [::] (i := 0)) ?size_xor_order // nth_xor_order // nxor0n.
Qed.

Lemma retrieveE m pad : size m <= size pad -> Helix.retrieve (otp m pad) pad = Some m.
Proof. by move=> long; rewrite /Helix.retrieve xorE ?otpK // size_otp geq_minr. Qed.

(** * The preconditions *)

Lemma valid_inputsP messages index : Helix.valid_inputs messages index = Some true <->
  well_formed messages /\ N.to_nat index < size messages.
Proof.
rewrite /Helix.valid_inputs valid_messagesE -{1}(N2Nat.id index) /= ltbE.
by split=> [[/andP]|[-> ->]].
Qed.

(** A pad for each leaf and a bit for each level. *)
Definition coins_fit (messages : seq message) (coins : Helix.Coins) : Prop :=
  sized (2 ^ height_of messages) (width messages) (Helix.Coins_pads coins) /\
  size (Helix.Coins_bits coins) = height_of messages.

Lemma valid_runP messages index coins : Helix.valid_inputs messages index = Some true ->
  Helix.valid_run messages index coins = Some true <-> coins_fit messages coins.
Proof.
move=> valid; have /valid_inputsP[formed _] := valid.
rewrite /Helix.valid_run valid first_messageE //; step.
rewrite /Helix.valid_coins leavesE ?heightE ?height_low //; step; rewrite has_sizesE /= eqbE.
rewrite /coins_fit /height_of /width; case: (sized _ _ _); last by split=> [|[]].
by split=> [[/eqP]|[_ ->]] //; rewrite eqxx.
Qed.

Lemma helix_coins_fit messages (c : helix_space (size messages) (width messages)) :
  coins_fit messages (helix_coins c).
Proof. by split; [apply: sized_pads_of | apply: size_tuple]. Qed.
