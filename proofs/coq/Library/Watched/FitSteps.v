(** bound.rs and fitted.rs. Whatever the indices are, the slots hold valid picks and then fillers. *)

From VerifiedOT.Generated Require Import KernelRanked.
From VerifiedOT.Generated Require Export KernelBound KernelFitted.
From VerifiedOT.Library.Select Require Export RankedSteps.
From VerifiedOT.Library.Parties Require Export PickSteps.

Set Implicit Arguments.
Unset Strict Implicit.

Local Opaque blended.

Definition padded (picks : seq N) (slots : N) : seq N := picks ++ Vec.repeat FILLER (slots - len picks).

Lemma len_padded picks slots : len (padded picks slots) = N.max (len picks) slots.
Proof. by rewrite /padded repeat_tab; linear. Qed.

Lemma entry_padded picks slots i :
  i < N.max (len picks) slots -> (padded picks slots)@i = if i <? len picks then picks@i else FILLER.
Proof. by move=> ?; rewrite /padded repeat_tab; entries; cases. Qed.

Lemma padded_max picks slots : padded picks (N.max (len picks) slots) = padded picks slots.
Proof. by rewrite /padded; congr (_ ++ Vec.repeat _ _); lia. Qed.

Lemma padded_full picks slots : slots <= len picks -> padded picks slots = picks.
Proof. by rewrite /padded => /N.sub_0_le ->; rewrite cats0. Qed.

Lemma padded_slots n picks slots : n <= FILLER -> are_picks n picks -> are_slots n (padded picks slots).
Proof.
move=> small [_ inside once]; split=> [i j|i]; rewrite len_padded => in_i; last first.
  by rewrite entry_padded //; have := inside i; cases; linear.
by move=> in_j; rewrite !entry_padded //; move: (once i j) (inside i); cases; linear.
Qed.

Lemma lor_past x : x < 2 ^ 28 -> 2 ^ 28 <= N.lor x (2 ^ 28) < 2 ^ 29.
Proof.
move=> small; split; last by apply: lor_small; lia.
apply/N.log2_le_pow2; last by rewrite N.log2_lor N.log2_pow2; lia.
by apply/N.neq_0_lt_0 => /N.lor_eq_0_iff[].
Qed.

Section On_host.
Context {host : Shell.Host}.

Lemma narrow_ends index : index < 2 ^ 64 ->
  ends (narrow index) (fun v => if index <? 2 ^ 28 then v = index else 2 ^ 28 <= v < 2 ^ 29).
Proof.
move=> word; rewrite /narrow /KernelRanked.FILLER /Int.wrapping_sub.
have : Int.cast 64 (0 + 2 ^ 64 - index / 2 ^ 28) / 2 ^ 63 = if index <? 2 ^ 28 then 0 else 1.
  by rewrite /Int.cast; cases; lia.
do 2![rewrite shr_rule //; cbn [bind]] => ->; case: N.ltb_spec => ?; run; rewrite (land_low _ 28).
  by rewrite N.lor_0_r N.mod_small.
by apply/lor_past/N.mod_lt.
Qed.

Variables n length : N.
Hypothesis sizes : are_sizes n length.
Local Notation shape := (Build_Shape n length).

Definition usual_slots (max_picks : N) : N := N.min max_picks (N.min (2 ^ 20) (2 ^ 28 / length)).

Lemma usual_slots_range max_picks :
  0 < max_picks -> 0 < usual_slots max_picks <= max_picks /\ usual_slots max_picks * length <= 2 ^ 28.
Proof.
have [_ ?] := sizes; have := N.mul_div_le (2 ^ 28) length; have := N.div_str_pos (2 ^ 28) length.
by rewrite /usual_slots; move: (_ / length) => most; nia.
Qed.

Lemma bound_newE allowed : let max_picks := N.min (N.max allowed 1) n in
  Bound_new shape allowed = Some (Build_Bound shape max_picks (usual_slots max_picks)).
Proof.
have [_ ?] := sizes; apply: ends_eq; rewrite /Bound_new; run.
by rewrite /usual_slots N.min_assoc.
Qed.

Lemma coveringE max_picks slots picks : Bound_covering (Build_Bound shape max_picks slots) picks
  = Some (Build_Bound shape max_picks (N.min (N.max picks slots) max_picks)).
Proof. by []. Qed.

Lemma fitted_new_ends max_picks slots indices :
  0 < slots <= max_picks -> max_picks <= n -> all_below (2 ^ 64) indices ->
  ends (Fitted_new (Build_Bound shape max_picks slots) indices) (fun answer => exists picks fits,
    [/\ answer = Ok (Build_Fitted shape (len picks) (padded picks slots), word_mask fits),
        [/\ are_picks n picks, len picks <= max_picks & slots * length <= 2 ^ 31 -> len picks * length <= 2 ^ 31],
        fits -> picks = indices
      & are_picks n indices -> len indices <= max_picks -> len indices * length <= 2 ^ 31 -> fits]).
Proof.
have [? ?] := sizes => some most words; rewrite /Fitted_new /KernelRanked.FILLER; run;
  cbn [Bound_max_picks Bound_shape].
set allowed := N.min _ _; call reply_len_ends => answer limit; run.
apply: (ends_with (fun count => (0 < count <= max_picks /\ (slots * length <= 2 ^ 31 -> count * length <= 2 ^ 31)) /\
    (0 < len indices <= max_picks -> len indices * length <= 2 ^ 31 -> count = len indices))).
  case: answer limit => [? [/= fit _]|? /= long]; run => /=; first by move: fit; rewrite /allowed; arith.
  by split=> // ? ?; case: long; rewrite (_ : allowed = len indices) /allowed; arith.
move=> count [[range short] honest] {answer limit allowed}; rewrite coveringE; run; cbn [Bound_slots Shape_count].
rewrite (_ : N.min _ _ = N.max count slots) ?len_zeros; last lia.
have : count <= N.max count slots <= n by lia.
set all := N.max count slots => ?.
pose (reflects (narrowed : seq N) upto := forall i, i < upto -> narrowed@i < 2 ^ 29 /\
  (i < len indices -> narrowed@i < n \/ indices@i < n -> narrowed@i = indices@i)).
apply: (ends_with (fun narrowed => len narrowed = all /\ reflects narrowed all)).
  branch=> ?; run; last by split=> [|i _]; rewrite ?len_zeros ?entry_zeros /zero /zero_number //; arith.
  apply: (ends_for (holds := fun i w => len w = all /\ reflects w i)) => [|i w ? [? so_far]|w].
  - by split=> [|i]; arith.
  - run; call narrow_ends => [|v narrowed]; first by apply: words; arith.
    run; split=> [|k ?]; first linear.
    entries; cases; last by apply: so_far; lia.
    have -> : k = i by lia.
    case: (N.lt_ge_cases i (len indices)) => ?; last by move: narrowed; cases; arith.
    by move: narrowed; rewrite N.min_l; cases; arith.
  by rewrite N.max_r //; lia.
move=> narrowed [size faithful]; run; rewrite size.
have -> : Int.wrapping_sub 32 0 (Int.of_bool (count =? len indices)) = word_mask (count =? len indices).
  by case: (_ =? _).
change ([:: ?a; ?b]@0) with a; change ([:: ?a; ?b]@1) with b.
pose (cut i := tab all (fun k => if (k <? i) && (count <=? k) then FILLER else narrowed@k)).
apply: (ends_for (holds := fun i s => exists2 fits : bool, s = (cut i, word_mask fits)
    & fits <-> count = len indices /\ forall k, k < N.min i count -> narrowed@k < n)).
- by exists (count =? len indices); [congr pair; rewrite /cut; pointwise | split=> [|[]]; try split; arith].
- move=> i _ [_ inside] [fits -> so_far]; have [? _] := faithful _ inside.
  have here : (cut i)@i = narrowed@i by rewrite entry_tab; cases.
  have ? : len (cut i) = all by apply: len_tab.
  run; rewrite here blended_mask; side.
  rewrite mask_not mask_or mask_and; eexists.
    by congr pair; rewrite /cut; pointwise.
  split=> [/andP[/so_far[? each] ?]|[? each]].
    by split=> // k; have := each k; case: (N.eq_dec k i) => [->|]; arith.
  by rewrite (_ : fits) /=; [have := each i; arith | apply/so_far; split=> // k ?; apply: each; lia].
rewrite N.max_r; last lia.
move=> _ [fits -> in_range]; have len_cut : len (cut all) = all by apply: len_tab.
have small : all_below (2 ^ 31) (cut all).
  by move=> i; rewrite len_cut entry_tab => /[dup] /faithful[? _] ?; cases; arith.
run; call ranked_set_ends => [|ranked sorted]; first by rewrite len_cut; apply: unset_is_ranked.
run; call (are_distinct_ends sorted small) => _ [test -> once]; run; rewrite mask_and len_cut.
pose (picks := if fits && test then part narrowed 0 count else tab count id).
have len_picks : len picks = count by rewrite /picks; case: ifP; linear.
apply: (ends_each (f := fun k => (padded picks slots)@k)) => [|i w inside ? here|]; side.
  have ? : (cut all)@i < 2 ^ 31 by apply: small; arith.
  run; rewrite mask_not mask_and here blended_mask; side; congr update.
  by rewrite entry_padded len_picks // /picks /cut; case: (fits && test); entries; cases.
run; exists picks, (fits && test).
have same_picks : fits -> part narrowed 0 count = indices.
  case/in_range => ? each; pointwise; rewrite N.add_0_l; apply: (faithful _ _).2; try arith.
  by left; apply: each; arith.
split.
- rewrite len_picks patch_all; last linear.
  by rewrite /all -len_picks -len_padded tab_entries.
- split; rewrite ?len_picks //; last lia.
  rewrite /picks; case: ifP => [/andP[/in_range[_ each] /once {}once]|_].
    split=> [|i|i j]; rewrite len_part; [lia | move=> ?; entries; cases; apply: each; lia | move=> ? ?].
    by have := once i j; have := each i; rewrite len_cut /cut; entries; rewrite !N.add_0_l; cases; arith.
  by split=> [|i|i j]; rewrite len_tab ?entry_tab; cases; lia.
- by move=> both; rewrite /picks both; case/andP: both => /same_picks.
move=> [? inside differ] ? ?; have {}honest : count = len indices by apply: honest; arith.
have copy k : k < count -> narrowed@k = indices@k /\ indices@k < n.
  by move=> ?; have := faithful k; have := inside k; arith.
apply/andP; split; first by apply/in_range; split=> // k ?; have := copy k; arith.
apply/once => i j; rewrite len_cut /cut !entry_tab => ? ?.
by move: (copy i) (copy j) (differ i j); cases; arith.
Qed.

End On_host.
