(** [share_of] is the number that the spec's bits spell. *)

From VerifiedOT.Generated Require Import KernelCoins.
From VerifiedOT.Common Require Import TapeModel.
From VerifiedOT.Lemmas Require Import BitsModel.
From VerifiedOT.Library.Common Require Export ByteSteps.

Set Implicit Arguments.
Unset Strict Implicit.

Definition share (bytes : seq u8) : N := #(value (low_bits bytes)).

Lemma share_small bytes : share bytes < 2 ^ len bytes.
Proof.
have := value_small (size_map _ _ : size (low_bits bytes) = size bytes).
by rewrite /share /len -of_nat_exp2; lia.
Qed.

Lemma log2_upE n : N.log2_up #n = #(up_log 2 n).
Proof.
case: n => // n; apply: N.le_antisymm.
  by apply/N.log2_up_le_pow2; rewrite -?of_nat_exp2; have := @up_logP 2 n.+1 isT; lia.
have : #(n.+1) <= 2 ^ N.log2_up #(n.+1) by apply/N.log2_up_le_pow2; lia.
rewrite -[N.log2_up _]N2Nat.id -of_nat_exp2; move: (N.to_nat _) => e.
by have := @up_log_min 2 n.+1 e isT; lia.
Qed.

Lemma share_of_rule {host : Shell.Host} bytes : rule (share_of bytes) (len bytes <= 28) (share bytes).
Proof.
move=> short; apply: ends_eq; rewrite /share_of; run.
apply: (ends_for_at (before := fun i => share (part bytes 0 i))) => [||i inside|] //; last 2 first.
- have : share (part bytes 0 i) < 2 ^ 28.
    by apply: N.lt_le_trans (share_small _) _; apply: N.pow_le_mono_r; linear.
  have -> : part bytes 0 (i + 1) = rcons (part bytes 0 i) bytes@i.
    by rewrite -cats1; pointwise; rewrite entry_cons; cases; same.
  rewrite /share /low_bits map_rcons value_rcons; move: (value _) => v small; run.
  rewrite /Byte.and [U8.to_usize (U8.literal 1)]literalK // (land_low _ 1) literalK; last lia.
  have -> : U8.to_usize bytes@i mod 2 ^ 1 = #(odd bytes@i) by rewrite -modn2 of_nat_mod.
  rewrite (_ : #(2 * v + _) = #v * 2 + #(odd bytes@i)); last lia.
  by rewrite !(N.mul_comm #v); case: (odd _); case: #v.
- by rewrite part_all.
exact: N.le_0_l.
Qed.

#[global] Hint Resolve share_of_rule : rules.
