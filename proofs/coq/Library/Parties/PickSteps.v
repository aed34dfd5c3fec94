(** picks.rs accepts exactly the indices that are distinct and in range. It finds a repeat by a bit
    for each index, or as two equal neighbours once they are sorted. *)

From VerifiedOT.Generated Require Export KernelPicks.
From VerifiedOT.Generated Require Import KernelRanked.
From VerifiedOT.Library.Common Require Export Chunks.
From VerifiedOT.Library.Select Require Import RankedSteps CountedSteps.

Set Implicit Arguments.
Unset Strict Implicit.

Definition are_picks (n : N) (indices : seq N) : Prop :=
  [/\ 0 < len indices, all_below n indices & distinct indices].

Lemma picks_range n picks : are_picks n picks -> 0 < len picks <= n.
Proof. by case=> ? /distinct_few/[apply]. Qed.

Local Definition finds_repeat (indices : seq N) (answer : result (option N) Error) : Prop :=
  match answer with Ok None => distinct indices | Ok (Some _) => ~ distinct indices | Err _ => False end.

Local Lemma has_bit a k : (N.land a (2 ^ k) =? 0) = ~~ N.testbit a k.
Proof.
apply/N.eqb_spec/negP => [/(congr1 (N.testbit^~ k))|/negP/negbTE unset].
  by rewrite N.land_spec N.pow2_bits_true N.bits_0 andbT => ->.
by apply: N.bits_inj_0 => i; rewrite N.land_spec N.pow2_bits_eqb andbC; case: N.eqb_spec => // <-.
Qed.

Section On_host.
Context {host : Shell.Host}.

Lemma in_range_ends index n : n <= 2 ^ 28 -> ends (in_range index n) (answers (index < n) (eq^~ index)).
Proof. by move=> small; rewrite /in_range; branch=> ?; run => /=; lia. Qed.

(** * Repeats *)

Let by_bits_ends indices n : n <= 2 ^ 28 -> all_below n indices ->
  ends (repeat_by_bits indices n) (finds_repeat indices).
Proof.
move=> small below; rewrite /repeat_by_bits; run.
apply: (ends_for_until (holds := fun k (seen : seq N) => [/\ len seen = (n + 31) / 32,
  forall p, N.testbit seen@(p / 32) (p mod 32) <-> exists2 i, i < k & indices@i = p
  & forall i j, i < k -> j < k -> indices@i = indices@j -> i = j])).
- by split=> [|p|]; rewrite ?len_zeros ?entry_zeros ?N.bits_0 //; [split=> // -[] |]; lia.
- move=> k seen [_ inside] [count bits once]; have ? := below _ inside.
  have ? : indices@k / 32 < len seen by lia.
  have ? : indices@k mod 32 < 32 by apply: N.mod_lt.
  run; rewrite has_bit negbK; branch; run.
    by case/bits=> i ? twice; run => /(_ i k); linear.
  move/negP=> /bits fresh; run; split=> [|p|i j ? ? twice]; first by rewrite len_update.
    rewrite -/(bit _ p) bit_added //.
    split=> [/orP[/bits[i ? ?]|/N.eqb_eq ?]|[i ? <-]]; [exists i | exists k |]; try linear.
    case: (N.eqb_spec i k) => [->|?]; first by rewrite N.eqb_refl orbT.
    by apply/orP; left; apply/bits; exists i => //; clear count; lia.
  have other a : a < k -> indices@a <> indices@k by move=> ? ?; apply: fresh; exists a.
  move: (other i) (other j) (once i j); clear count.
  by case: (N.eqb_spec i k) twice => [->|?]; case: (N.eqb_spec j k) => [->|?]; linear.
by rewrite N.max_0_l => seen [].
Qed.

Let by_sorting_ends indices : len indices <= 2 ^ 28 -> all_below (2 ^ 31) indices ->
  ends (repeat_by_sorting indices) (finds_repeat indices).
Proof.
move=> few below; rewrite /repeat_by_sorting; run.
call (ranked_set_ends (unset_is_ranked _)) => ranked [_ order ->].
move: (slots_of ranked) order => slots /[dup] order [count slot_below once] sorted; run.
apply: (ends_for_until (holds := fun k _ =>
  forall r, r + 1 < k -> indices@(slots@r) <> indices@(slots@(r + 1)))); first lia.
  move=> k _ inside apart; run; rewrite !entry_tab; do 2![case: N.ltb_spec => ?; last linear].
  branch=> test; run; [move=> unique | move=> r ?].
    enough (k - 1 = k) by lia.
    by apply: once; [| |apply: unique; try apply: slot_below]; linear.
  by case: (N.eqb_spec k (r + 1)) test => [->|? _]; [rewrite N.add_sub | have := apart r]; linear.
move=> _ apart; run => _ _ /(order_onto order)[a ? <-] /(order_onto order)[b ? <-].
have strict r s : r < s < len indices -> indices@(slots@r) < indices@(slots@s).
  by move: (apart r) (sorted r (r + 1)) (sorted (r + 1) s) => + + + ?; entries; cases; linear.
by move: (strict a b) (strict b a); case: (N.eqb_spec a b) => [->|]; linear.
Qed.

Let repeat_ends indices n : n <= 2 ^ 28 -> all_below n indices ->
  ends (repeat indices n) (finds_repeat indices).
Proof.
move=> small below; rewrite /repeat; run; branch=> ?; first exact: by_bits_ends.
by apply: by_sorting_ends => [|i /below]; linear.
Qed.

(** * Queries and picks *)

Lemma check_query_ends entries n : n <= 2 ^ 28 ->
  ends (check_query entries n) (answers (are_picks n entries) (eq^~ tt)).
Proof.
move=> small; rewrite /check_query; run.
apply: (ends_for (holds := fun k highest =>
  (k = 0 -> highest = 0) /\ (0 < k -> highest < n <-> forall i, i < k -> entries@i < n))); first lia.
  move=> k highest ? [start so_far]; run; split=> [|_]; first lia.
  split=> [? i ?|below].
    by case: (N.eqb_spec i k) => [->|?]; [|apply so_far]; linear.
  have := below k; case: (N.eqb_spec k 0) => [/start|?]; first linear.
  enough (highest < n) by linear.
  by apply so_far => [|i ?]; [|apply: below]; lia.
rewrite N.max_0_l => highest [_ bounds]; run; branch=> ?; run.
  by case=> /[dup] /bounds[_ /[swap] ?] /[apply]; linear.
have some : 0 < len entries by linear.
have below : all_below n entries by apply/(bounds some); linear.
by call repeat_ends => -[[?|]|] //= ?; run; case.
Qed.

Lemma pick_new_ends n length index : n <= 2 ^ 28 -> let shape := Build_Shape n length in
  ends (Pick_new shape index) (answers (index < n) (eq^~ (Build_Pick shape index))).
Proof. by move=> small /=; rewrite /Pick_new; run; call in_range_ends => -[_ [? ->]|]. Qed.

Lemma picks_new_ends n length indices : are_sizes n length -> let shape := Build_Shape n length in
  ends (Picks_new shape indices)
    (answers (are_picks n indices /\ len indices * length <= 2 ^ 31) (eq^~ (Build_Picks shape indices))).
Proof.
move=> [[_ small] [some _]] /=; rewrite /Picks_new; run.
call reply_len_ends => -[_ [fits _]|? ?]; run; last by case.
branch=> ?; run; first by case=> -[]; linear.
apply: (ends_for_until (holds := fun k narrow =>
  narrow = patch (zeros (len indices)) 0 (part indices 0 k) /\ forall i, i < k -> indices@i < n)).
- by split; [pointwise | lia].
- move=> k _ [_ inside] [-> below]; run; call in_range_ends => -[_ [? ->]|? ?]; run.
    split=> [|i ?]; first by pointwise.
    by case: (N.eqb_spec i k) => [-> //|?]; apply: below; lia.
  by case=> -[_ /(_ _ inside)].
rewrite N.max_0_l part_all // patch_all ?len_zeros // => _ [-> below]; run.
by call repeat_ends => -[[?|]|] //= ?; run; [case=> -[] | do 3!split=> //; linear].
Qed.

End On_host.
