(** XOR on positions, and the reordering of a list that it induces.

    XOR acts on the high and the low bits of a number separately ([nxor_split]). That is all that
    the tree needs from it. *)

From mathcomp Require Import all_ssreflect zify.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Real Ideal.
From VerifiedOT.Lemmas Require Import Runtime Messages.

Set Implicit Arguments.
Unset Strict Implicit.

(** * Positions *)

Definition nxor (i j : nat) : nat := N.to_nat (N.lxor #i #j).
Arguments nxor : simpl never.

Lemma of_nat_nxor i j : #(nxor i j) = N.lxor #i #j.
Proof. exact: N2Nat.id. Qed.

Lemma nxorC : commutative nxor.
Proof. by move=> i j; rewrite /nxor N.lxor_comm. Qed.

Lemma nxorA : associative nxor.
Proof. by move=> i j k; apply: of_nat_inj; rewrite !of_nat_nxor N.lxor_assoc. Qed.

Lemma nxor0n i : nxor 0 i = i.
Proof. exact: Nat2N.id. Qed.

Lemma nxorKn k i : nxor k (nxor k i) = i.
Proof. by rewrite nxorA {2}/nxor N.lxor_nilpotent nxor0n. Qed.

Lemma nxornK k i : nxor (nxor i k) k = i.
Proof. by rewrite nxorC (nxorC i) nxorKn. Qed.

Lemma nxor_bool (x y : bool) : nxor x y = xorb x y.
Proof. by case: x; case: y. Qed.

Lemma nxor_div e i j : nxor i j %/ 2 ^ e = nxor (i %/ 2 ^ e) (j %/ 2 ^ e).
Proof.
apply: of_nat_inj; rewrite of_nat_nxor !of_nat_div of_nat_nxor of_nat_exp2.
by rewrite -!N.shiftr_div_pow2 N.shiftr_lxor.
Qed.

Lemma nxor_mod e i j : nxor i j %% 2 ^ e = nxor (i %% 2 ^ e) (j %% 2 ^ e).
Proof.
apply: of_nat_inj; rewrite of_nat_nxor !of_nat_mod ?expn_gt0 // of_nat_nxor of_nat_exp2.
apply: N.bits_inj => k; rewrite -!N.land_ones N.lxor_spec !N.land_spec N.lxor_spec.
by case: (N.testbit (N.ones _) k); rewrite ?andbT ?andbF.
Qed.

Lemma nxor_small e i j : i < 2 ^ e -> j < 2 ^ e -> nxor i j < 2 ^ e.
Proof. by move=> /modn_small <- /modn_small <-; rewrite -nxor_mod ltn_mod expn_gt0. Qed.

Lemma nxor_split e a b i j : i < 2 ^ e -> j < 2 ^ e ->
  nxor (a * 2 ^ e + i) (b * 2 ^ e + j) = nxor a b * 2 ^ e + nxor i j.
Proof.
move=> i_small j_small; rewrite [LHS](divn_eq _ (2 ^ e)) nxor_div nxor_mod.
by rewrite !divnMDl ?expn_gt0 // !modnMDl !modn_small // !divn_small // !addn0.
Qed.

(** * Lists *)

(** Position i holds the message at i xor k. *)
Definition xor_order (k : nat) (messages : seq message) : seq message :=
  mkseq (fun i => nth [::] messages (nxor i k)) (size messages).

Lemma size_xor_order k messages : size (xor_order k messages) = size messages.
Proof. exact: size_mkseq. Qed.

Lemma nth_xor_order k messages i :
  i < size messages -> nth [::] (xor_order k messages) i = nth [::] messages (nxor i k).
Proof. exact: nth_mkseq. Qed.

Lemma xor_order_comp e j k messages : size messages = 2 ^ e -> j < 2 ^ e ->
  xor_order j (xor_order k messages) = xor_order (nxor j k) messages.
Proof.
move=> count small; apply: (@eq_from_nth _ [::]) => [|i]; rewrite !size_xor_order // => inside.
by rewrite !nth_xor_order ?size_xor_order ?nxorA // count nxor_small // -count.
Qed.

Lemma xor_orderK e k messages :
  size messages = 2 ^ e -> k < 2 ^ e -> xor_order k (xor_order k messages) = messages.
Proof.
move=> count small; rewrite (xor_order_comp _ count) // -[RHS](mkseq_nth [::]).
by apply: eq_mkseq => i; rewrite nxorA nxornK.
Qed.

Lemma sized_xor_order e length k messages :
  sized (2 ^ e) length messages -> k < 2 ^ e -> sized (2 ^ e) length (xor_order k messages).
Proof.
move=> shape small; have count := sized_size shape.
apply: sizedP => [|i inside]; first by rewrite size_xor_order.
by rewrite nth_xor_order ?count // (sized_nth shape) ?nxor_small.
Qed.

Lemma xor_order_otp k messages pads : size pads = size messages ->
  xor_order k (otp_each messages pads) = otp_each (xor_order k messages) (xor_order k pads).
Proof.
move=> count; have same : size (otp_each messages pads) = size messages.
  by rewrite size_otp_each count minnn.
apply: (@eq_from_nth _ [::]) => [|i]; first by rewrite size_otp_each !size_xor_order size_otp_each.
rewrite size_xor_order same => inside.
by rewrite nth_otp_each !nth_xor_order ?nth_otp_each ?same ?count.
Qed.

(** * The space of pads *)

Definition reorder_pads n length (k : nat) (pads : pad_space n length) : pad_space n length :=
  to_pads n length (xor_order k (pads_of pads)).

Lemma reorder_padsE e length k (pads : pad_space (2 ^ e) length) :
  k < 2 ^ e -> pads_of (reorder_pads k pads) = xor_order k (pads_of pads).
Proof. by move=> small; rewrite to_padsK ?sized_xor_order ?sized_pads_of. Qed.

Lemma reorder_padsK e length k : k < 2 ^ e -> involutive (@reorder_pads (2 ^ e) length k).
Proof.
move=> small pads; apply: pads_of_inj; rewrite !reorder_padsE //.
exact: xor_orderK (sized_size (sized_pads_of pads)) small.
Qed.
