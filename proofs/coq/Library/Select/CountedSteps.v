(** counted.rs. The rank of a position is the number of those below it. *)

From VerifiedOT.Generated Require Import KernelRanked KernelCounted.
From VerifiedOT.Library.Select Require Export RankedSteps.

Set Implicit Arguments.
Unset Strict Implicit.

(** * A bit for each number *)

Definition bit (words : seq N) (p : N) : bool := N.testbit words@(p / 32) (p mod 32).

Lemma bit_added (words : seq N) q p : q / 32 < len words ->
  bit (update words (q / 32) (N.lor words@(q / 32) (2 ^ (q mod 32)))) p = bit words p || (q =? p).
Proof.
move=> inside; rewrite /bit entry_tab; case: N.ltb_spec => ?; last by rewrite entry_past // N.bits_0; lia.
by case: N.eqb_spec => same_word; rewrite ?N.lor_spec ?N.pow2_bits_eqb -?same_word; lia.
Qed.

(** * Counting *)

Section Counting.
Variable positions : seq N.
Hypothesis once : distinct positions.

Definition under (x : N) : N := #(count (fun p => p <? x) positions).

Lemma under_next x : under (x + 1) = under x + #(x \in positions).
Proof.
rewrite /under -(count_uniq_mem x (introT (distinctP _) once)) -Nat2N.inj_add; congr N.of_nat.
by elim: positions => //= p others ->; case: eqP; linear.
Qed.

Lemma under_rises x y : x <= y -> under x <= under y <= len positions.
Proof. by rewrite /under /len => ?; elim: positions => //= p others; linear. Qed.

Lemma under_strict i y : i < len positions -> positions@i < y -> under positions@i < under y <= len positions.
Proof.
move=> inside less; generalize (@under_rises (positions@i + 1) y); rewrite under_next.
by rewrite (_ : _ \in _ = true); [lia | apply/memP; exists i].
Qed.

Lemma under_order : is_order (len positions) (map under positions).
Proof.
split=> [|i|i j]; rewrite len_map // !(entry_map zero_number) => /[dup] in_i /N.ltb_lt ->.
  by generalize (@under_strict i (positions@i + 1)); lia.
move=> /[dup] in_j /N.ltb_lt -> same_rank; apply: once => //.
by generalize (@under_strict i positions@j), (@under_strict j positions@i); lia.
Qed.

Lemma count_onesE base k a : k <= 32 ->
  (forall j, j < 32 -> N.testbit a j = (j <? k) && (base + j \in positions)) ->
  under base + Int.count_ones 32 a = under (base + k).
Proof.
move=> small each; rewrite /Int.count_ones -[k in RHS](N.min_l _ _ small) -[in RHS](N2Nat.id 32).
elim: {-2}(N.to_nat 32) (leqnn (N.to_nat 32)) => [_|m IH inside]; first by rewrite N.min_0_r !N.add_0_r.
rewrite -addn1 iotaD count_cat Nat2N.inj_add N.add_assoc IH 1?ltnW //= add0n addn0 each; last lia.
case: N.ltb_spec => ?; last by rewrite N.add_0_r; congr under; lia.
by rewrite N.min_r -?under_next; [congr under|]; lia.
Qed.

End Counting.

Lemma rank_by_counting_ends {host : Shell.Host} n positions :
  n <= 2 ^ 28 -> all_below n positions -> distinct positions ->
  ends (rank_by_counting positions n) (answers True (ranks^~ positions)).
Proof.
move=> small below once; have few := distinct_few below once; rewrite /rank_by_counting; run.
have words : 32 * ((n + 31) / 32) < 2 ^ 29 /\ forall i, i < len positions -> positions@i / 32 < (n + 31) / 32.
  by split=> [|i /below]; lia.
move: ((n + 31) / 32) words => count [? in_words].
apply: (ends_for (holds := fun k bits => len bits = count /\ forall p, bit bits p = (p \in part positions 0 k))).
- by split=> [|p]; rewrite ?len_zeros // /bit entry_zeros N.bits_0.
- move=> k bits [_ /[dup] ? /in_words ?] [size each]; have ? : positions@k mod 32 < 32 by apply: N.mod_lt.
  run; split=> [|p]; rewrite ?len_update // bit_added ?size // each.
  rewrite (_ : part _ 0 (k + 1) = part positions 0 k ++ [:: positions@k]) ?mem_cat ?inE 1?eq_sym //.
  by pointwise; rewrite entry_cons; cases; same.
rewrite N.max_0_l part_all // => bits [size each]; run; rewrite size.
have in_word word j : j < 32 -> N.testbit bits@word j = (32 * word + j \in positions).
  by move=> ?; rewrite -each /bit; congr (N.testbit bits@_ _); lia.
pose (before k := tab count (fun word => if word <? k then under positions (32 * word) else 0)).
apply: (ends_for_at (before := fun k => (before k, under positions (32 * k)))) => [||word [_ ?]|]; first lia.
- by congr pair; [rewrite /before; pointwise | rewrite /under; elim: (positions) => //= p ?; lia].
- have /(count_onesE once (N.le_refl 32)) next : forall j, j < 32 ->
      N.testbit bits@word j = (j <? 32) && (32 * word + j \in positions) by move=> j /[dup] /in_word -> /N.ltb_lt ->.
  have ? : len (before word) = count by apply: len_tab.
  have := under_rises positions (N.le_refl (32 * word + 32)); rewrite -next => ?; run.
  by rewrite next; congr (_, under _ _); [rewrite /before; pointwise | lia].
run; have [_ in_range apart] := under_order once; rewrite /all_below /distinct len_map in in_range apart.
have rankE i : i < len positions -> (map (under positions) positions)@i = under positions positions@i.
  by rewrite (entry_map zero_number) => /N.ltb_lt ->.
apply: (ends_for (holds := fun k '(Build_Ranked sorted slots) =>
  [/\ len sorted = len positions, len slots = 4 * len positions & forall i, i < k ->
     sorted@(under positions positions@i) = positions@i /\ word slots (under positions positions@i) = i])).
- by split; rewrite ?len_zeros //; lia.
- move=> k [sorted slots] [_ inside] [? ? so_far]; have ? := in_words _ inside.
  have low : positions@k mod 32 < 32 by apply: N.mod_lt.
  have ? : 0 < 2 ^ (positions@k mod 32) by apply/N.neq_0_lt_0/N.pow_nonzero.
  have rank : (before count)@(positions@k / 32)
      + Int.count_ones 32 (N.land bits@(positions@k / 32) (2 ^ (positions@k mod 32) - 1)) = under positions positions@k.
    rewrite entry_tab; cases; rewrite (@count_onesE _ once _ (positions@k mod 32)) => [||j ?]; [congr under | |]; try lia.
    rewrite land_low; case: N.ltb_spec => ?; last exact: N.mod_pow2_bits_high.
    by rewrite N.mod_pow2_bits_low // in_word.
  have := in_range _ inside; rewrite rankE // => ?; have ? : len (before count) = count by apply: len_tab.
  run; rewrite ?rank; side; split; rewrite ?len_update ?len_with_word // => i ?.
  have := in_range i; have := apart i k; rewrite !rankE //; last lia.
  rewrite word_with_word ?entry_tab; try arith.
  by have := so_far i; case: (N.eq_dec i k) => [->|]; cases; arith.
rewrite N.max_0_l => -[sorted slots] [size_sorted ? all]; run; split=> //.
have at_rank rank : rank < len positions -> let slot := (slots_of (Build_Ranked sorted slots))@rank in
    [/\ slot < len positions, sorted@rank = positions@slot & under positions positions@slot = rank].
  move=> /[dup] /N.ltb_lt inside /(order_onto (under_order once))[i /[dup] ? /rankE -> same_rank].
  by rewrite /= entry_tab size_sorted inside -same_rank; have [//|-> ->] := all i.
split=> //=.
- split=> [|i|i j]; rewrite len_tab size_sorted // => /at_rank[//] _ _ rank_i /at_rank[_ _ rank_j] same_slot.
  by rewrite -rank_i -rank_j same_slot.
- by rewrite -{1}(tab_entries sorted) size_sorted; apply: eq_tab => rank /at_rank[].
move=> i j; rewrite size_sorted => ?; have [|in_i -> rank_i] := at_rank i; first lia.
have [|in_j -> rank_j] := at_rank j; first lia.
by move: (positions@_) rank_i => p; have := under_strict (y := p) once in_j; lia.
Qed.
