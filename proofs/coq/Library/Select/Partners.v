(** The partner of place [i] in a layer is [i] xor [flip]. These facts turn it into arithmetic. *)

From VerifiedOT.Library.Common Require Export MaskSteps.

Set Implicit Arguments.
Unset Strict Implicit.

Lemma power_positive e : 0 < 2 ^ e.
Proof. by apply/N.neq_0_lt_0/N.pow_nonzero. Qed.

Lemma power_next e : 2 ^ (e + 1) = 2 * 2 ^ e.
Proof. by rewrite N.add_1_r N.pow_succ_r'. Qed.

Lemma lxor_moves i flip : flip <> 0 -> N.lxor i flip <> i.
Proof. by move=> + fixed; rewrite -[flip](lxorK _ i) (N.lxor_comm flip) fixed N.lxor_nilpotent. Qed.

(** What [lia] should know of the partners of two places. *)
Lemma partners flip i j :
  (N.lxor i flip = j <-> i = N.lxor j flip) /\ (i = j -> N.lxor i flip = N.lxor j flip).
Proof. by split=> [|-> //]; split=> [<-|->]; rewrite lxorK. Qed.

Lemma lxor_div e a b : N.lxor a b / 2 ^ e = N.lxor (a / 2 ^ e) (b / 2 ^ e).
Proof. by rewrite -!N.shiftr_div_pow2 N.shiftr_lxor. Qed.

(** The number of a block, and the place in it, are flipped apart. *)
Lemma lxor_blocks e q r k f : k < 2 ^ e -> f < 2 ^ e ->
  N.lxor (q * 2 ^ e + k) (r * 2 ^ e + f) = N.lxor q r * 2 ^ e + N.lxor k f.
Proof.
move=> /(row_column q) [qE kE] /(row_column r) [rE fE].
rewrite [LHS](N.div_mod' _ (2 ^ e)) lxor_div qE rE N.mul_comm; congr N.add.
rewrite -[in RHS]kE -[in RHS]fE -!N.land_ones; apply: N.bits_inj => bit.
by rewrite !(N.land_spec, N.lxor_spec); do 3!case: N.testbit.
Qed.

Lemma lxor_inside e q k f : k < 2 ^ e -> f < 2 ^ e -> N.lxor (q * 2 ^ e + k) f = q * 2 ^ e + N.lxor k f.
Proof. by move=> /(lxor_blocks q 0) /[apply]; rewrite N.lxor_0_r. Qed.

Lemma lxor_one q : N.lxor q 1 = if N.odd q then q - 1 else q + 1.
Proof. by case: q => [|[p|p|]]. Qed.

Lemma lxor_stride e q k : k < 2 ^ e -> N.lxor (2 * q * 2 ^ e + k) (2 ^ e) = (2 * q + 1) * 2 ^ e + k.
Proof.
move=> /(lxor_blocks (2 * q) 1) /(_ (power_positive e)).
by rewrite N.mul_1_l N.add_0_r N.lxor_0_r lxor_one N.odd_mul.
Qed.

Lemma lxor_mirror e k : k < 2 ^ e -> N.lxor k (2 ^ e - 1) = 2 ^ e - 1 - k.
Proof.
case: (N.eq_0_gt_0_cases k) => [->|some /(N.log2_lt_pow2 _ _ some)]; first by rewrite N.sub_0_r.
by rewrite N.sub_1_r -N.ones_equiv; apply: N.lnot_sub_low.
Qed.

(** * The higher place of each pair *)

Lemma testbit_odd i e : N.testbit i e = N.odd (i / 2 ^ e).
Proof. by rewrite N.testbit_odd N.shiftr_div_pow2. Qed.

(** It is the one that has the highest bit of [flip]. *)
Lemma higher_bit flip i : flip <> 0 -> (N.lxor i flip <? i) = N.testbit i (N.log2 flip).
Proof.
move=> /N.neq_0_lt_0 /N.log2_spec; rewrite N.pow_succ_r' testbit_odd; move: (N.log2 flip) => e top.
have one : flip / 2 ^ e = 1 by apply/esym/(N.div_unique _ _ _ (flip - 2 ^ e)); lia.
have ordered a b : a <= b -> a / 2 ^ e <= b / 2 ^ e by apply/N.div_le_mono/N.pow_nonzero.
move: (ordered i (N.lxor i flip)) (ordered (N.lxor i flip) i); rewrite lxor_div one lxor_one.
by clear; move: (i / _) => q; case: ifP => [/N.odd_spec [half ?]|_]; lia.
Qed.

Lemma lor_power i e : N.lor i (2 ^ e) = if N.testbit i e then i else i + 2 ^ e.
Proof.
case: ifP => has_bit.
  apply: N.bits_inj => bit; rewrite N.lor_spec N.pow2_bits_eqb.
  by case: N.eqb_spec => [<-|_]; rewrite ?has_bit ?orbF.
suff apart : N.land i (2 ^ e) = 0 by rewrite N.add_nocarry_lxor ?N.lxor_lor.
apply: N.bits_inj_0 => bit; rewrite N.land_spec N.pow2_bits_eqb.
by case: N.eqb_spec => [<-|_]; rewrite ?has_bit ?andbF.
Qed.

(** [high] is the first place from [start] on that is higher than its partner. *)
Definition first_higher (flip start high : N) : Prop :=
  [/\ start <= high, N.lxor high flip < high & forall i, start <= i < high -> i <= N.lxor i flip].

Lemma first_higher_lor flip start : flip <> 0 -> start = 0 \/ N.lxor (start - 1) flip < start - 1 ->
  first_higher flip start (N.lor start (2 ^ N.log2 flip)).
Proof.
move=> /higher_bit; move: (N.log2 flip) => e higher after_higher; split.
- by rewrite lor_power; case: ifP; lia.
- by apply/N.ltb_lt; rewrite higher N.lor_spec N.pow2_bits_true orbT.
move=> i; rewrite lor_power; case: ifP => [_|lower inside]; first lia.
apply/N.ltb_ge; rewrite higher -lower !testbit_odd; congr N.odd.
have /in_some_row [q [k [startE _ small]]] : start < (start + 1) * 2 ^ e.
  by have := power_positive e; clear; nia.
have block j : j < 2 ^ e -> (q * 2 ^ e + j) / 2 ^ e = q by case/(row_column q).
suff first : k = 0 by rewrite (_ : i = q * 2 ^ e + (i - start)) ?{2}startE ?block //; lia.
case: after_higher => [|/N.ltb_lt]; first lia.
case: (N.eq_dec k 0) => // later; move: lower; rewrite higher !testbit_odd startE.
by rewrite -N.add_sub_assoc ?block => [->|||] //; lia.
Qed.
