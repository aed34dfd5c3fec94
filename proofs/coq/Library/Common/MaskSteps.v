(** masks.rs, and the shell's masks: each is the [mask] of a test. *)

From VerifiedOT.Generated Require Export KernelMasks.
From VerifiedOT.Library.Logic Require Export Loops.

Set Implicit Arguments.
Unset Strict Implicit.

Definition word_mask (test : bool) : N := if test then 2 ^ 32 - 1 else 0.
Definition byte_mask (test : bool) : u8 := U8.literal (if test then 255 else 0).

Global Arguments word_mask : simpl never.
Global Arguments byte_mask : simpl never.

(** * Bits of numbers *)

Lemma lxor_small e a b : a < 2 ^ e -> b < 2 ^ e -> N.lxor a b < 2 ^ e.
Proof.
have some : 2 ^ e <> 0 by apply: N.pow_nonzero.
by rewrite -!N.div_small_iff // -!N.shiftr_div_pow2 N.shiftr_lxor => -> ->.
Qed.

Lemma lor_small e a b : a < 2 ^ e -> b < 2 ^ e -> N.lor a b < 2 ^ e.
Proof.
have some : 2 ^ e <> 0 by apply: N.pow_nonzero.
by rewrite -!N.div_small_iff // -!N.shiftr_div_pow2 N.shiftr_lor => -> ->.
Qed.

Lemma land_low a e : N.land a (2 ^ e - 1) = a mod 2 ^ e.
Proof. by rewrite -N.land_ones N.ones_equiv N.sub_1_r. Qed.

Lemma lxorK a b : N.lxor (N.lxor a b) b = a.
Proof. by rewrite N.lxor_assoc N.lxor_nilpotent N.lxor_0_r. Qed.

Lemma top_bitE a : a < 2 ^ 32 -> N.testbit a 31 = (2 ^ 31 <=? a).
Proof. by move=> small; rewrite N.testbit_eqb; lia. Qed.

(** * Masks of words *)

Lemma word_mask_small test : word_mask test < 2 ^ 32. Proof. by case: test. Qed.

Lemma mask_and a b : N.land (word_mask a) (word_mask b) = word_mask (a && b).
Proof. by case: a; case: b. Qed.

Lemma mask_or a b : N.lor (word_mask a) (word_mask b) = word_mask (a || b).
Proof. by case: a; case: b. Qed.

Lemma mask_not a : Int.not 32 (word_mask a) = word_mask (~~ a). Proof. by case: a. Qed.
Lemma mask_max : Int.MAX 32 = word_mask true. Proof. by []. Qed.
Lemma mask_narrow a : U8.of_usize (word_mask a) = byte_mask a. Proof. by case: a. Qed.

Lemma masked test a : a < 2 ^ 32 -> N.land (word_mask test) a = if test then a else 0.
Proof. by case: test => // small; rewrite N.land_comm land_low N.mod_small. Qed.

Lemma shell_mask_rule a b : rule (Shell.mask a b) True (byte_mask (a =? b)). Proof. by []. Qed.
Lemma masks_new_rule : rule Masks_new True (Build_Masks tt). Proof. by []. Qed.

Lemma top_bit_rule masks a : rule (Masks_top_bit masks a) True (word_mask (N.testbit a 31)).
Proof. by []. Qed.

Lemma below_rule masks a b :
  rule (Masks_below masks a b) (a < 2 ^ 31 /\ b < 2 ^ 31) (word_mask (a <? b)).
Proof.
move=> small; rewrite /Masks_below top_bit_rule // /Int.wrapping_sub /Int.cast top_bitE; last lia.
by congr (Some (word_mask _)); lia.
Qed.

Lemma equal_rule masks a b :
  rule (Masks_equal masks a b) (a < 2 ^ 31 /\ b < 2 ^ 31) (word_mask (a =? b)).
Proof.
move=> [/lxor_small /[apply] small]; rewrite /Masks_equal below_rule //.
by congr (Some (word_mask _)); have := N.lxor_eq_0_iff a b; lia.
Qed.

(** The [bits] of [chosen], and the others of [otherwise]. *)
Definition blended (bits chosen otherwise : N) : N :=
  N.lxor otherwise (N.land bits (N.lxor chosen otherwise)).

Lemma choose_rule bits a b : rule (KernelMasks.choose bits a b) True (blended bits a b).
Proof. by []. Qed.

Lemma blended_mask test a b :
  a < 2 ^ 32 -> b < 2 ^ 32 -> blended (word_mask test) a b = if test then a else b.
Proof.
move=> /lxor_small /[apply] small; rewrite /blended masked //.
by case: test; rewrite ?N.lxor_0_r // N.lxor_comm lxorK.
Qed.

#[global] Hint Resolve shell_mask_rule masks_new_rule top_bit_rule below_rule equal_rule choose_rule
  : rules.
