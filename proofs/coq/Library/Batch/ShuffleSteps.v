(** Priority's queries in batch_query.rs: each row of draws becomes its map, and each row of picks is
    placed in that map. *)

From VerifiedOT.Library.Locate Require Export DrawSteps.
From VerifiedOT.Library.Batch Require Export PlanSteps.
Import ShuffleModel.

Set Implicit Arguments.
Unset Strict Implicit.

Lemma shuffled_order n draws : are_draws (N.to_nat n) draws -> is_order n (shuffled draws).
Proof. by move/is_map_shuffled/is_orderP; rewrite N2Nat.id. Qed.

Lemma placed_picks n map picks : is_order n map -> are_picks n picks -> are_picks n (placed map picks).
Proof.
move=> order [some below once].
have at_ i : i < len picks -> (placed map picks)@i < n /\ map@((placed map picks)@i) = picks@i.
  by move=> /[dup] /below /N.ltb_lt small /(entry_placed order); rewrite small.
split=> [|i|i j]; rewrite len_placed //; first by case/at_.
by move=> /[dup] ? /at_[_ +] /[dup] ? /at_[_ +] twice; rewrite twice => ->; apply: once.
Qed.

Section On_host.
Context {host : Shell.Host}.
Variable n : N.
Hypothesis few : n <= 2 ^ 28.

Lemma shuffle_in_placeE draws : are_draws (N.to_nat n) draws ->
  shuffle_in_place draws = Some (shuffled draws).
Proof.
move=> valid; have count : len draws = n by rewrite /len (draws_size valid) N2Nat.id.
pose (after i k := #(entry_after draws (N.to_nat i) (N.to_nat k))).
have next i k : after (i + 1) k = after i (if k =? i then draws@i else if k =? draws@i then i else k).
  rewrite /after N.add_1_r N2Nat.inj_succ /= /transpose -[draw_at _ _]/(N.to_nat draws@i).
  have same_test a b : (N.to_nat a == N.to_nat b) = (a =? b) by lia.
  by rewrite !same_test -!fun_if.
apply: ends_eq; rewrite /shuffle_in_place; run.
apply: (ends_for_at (before := fun i => tab n (fun k => if k <? i then after i k else draws@k))).
- exact: N.le_0_l.
- by pointwise.
- move=> i [_ inside]; have unmoved k : k = i -> i = after i k.
    by move->; rewrite /after (entry_after_untouched valid) ?N2Nat.id.
  have target : draws@i <= i.
    by have := draw_at_le valid (N.to_nat i); rewrite /draw_at /entry /zero /zero_number; linear.
  rewrite get_rule ?len_tab ?entry_tab ?N.ltb_irrefl ?ifT; try lia.
  by run; pointwise; rewrite next; cases; try same; apply: unmoved; linear.
rewrite count /shuffled (draws_size valid); apply: eq_in_mkseq => k ?.
by rewrite /after Nat2N.id; cases.
Qed.

Lemma find_picks_ends map picks (inverse positions : seq N) :
  is_order n map -> all_below n picks -> len inverse = n -> len positions = len picks ->
  ends (find_picks map picks inverse positions) (fun '(used, found, answer) =>
    [/\ len used = n, len found = len picks
      & answers (distinct picks) (fun=> found = placed map picks) answer]).
Proof.
move=> order below ? ?; have [count inside once] := order; rewrite /find_picks /TAKEN /Int.MAX; run.
apply: (ends_for (holds := fun k (v : seq N) => len v = n /\ forall p, p < k -> v@(map@p) = p)).
- by split=> //; lia.
- move=> k v [_ /[dup] /inside ? in_k] [? so_far]; run; split=> [|p ?]; first linear.
  have := inside p; have := once p k; have := so_far p.
  by entries; case: (N.eqb_spec p k) => [->|?]; cases; linear.
rewrite N.max_0_l count => full [? inverted]; run.
apply: (ends_for_until (holds := fun k '(v, found) =>
  [/\ len v = n, found = patch positions 0 (part (placed map picks) 0 k),
      forall i j, i < k -> j < k -> picks@i = picks@j -> i = j
    & forall x, x < n -> v@x = full@x /\ (forall i, i < k -> picks@i <> x)
                      \/ v@x = 2 ^ 32 - 1 /\ exists2 i, i < k & picks@i = x])).
- by split=> // [||x _]; [pointwise | | left; split=> //]; lia.
- move=> k [v _] [_ in_k] [? -> apart marks]; have small := below _ in_k.
  have := entry_placed order in_k; move/N.ltb_lt: (small) => ->.
  case=> /[dup] ? /inverted /[swap] -> place.
  run; case: (marks _ small) => [[-> fresh]|[-> [i ? twice]]]; last first.
    by run; split; try linear; move/(_ i k); linear.
  rewrite place; run; split=> [||i j|x in_x]; [linear | by pointwise | |].
    move: (fresh i) (fresh j) (apart i j).
    by case: (N.eqb_spec i k) => [->|?]; case: (N.eqb_spec j k) => [->|?]; linear.
  rewrite entry_tab ifT; last linear.
  case: N.eqb_spec => [->|?]; first by right; split=> //; exists k => //; lia.
  case: (marks _ in_x) => [[? absent]|[? [i ? ?]]]; [left | right]; split=> //; last first.
    by exists i => //; lia.
  by move=> i; have := absent i; case: (N.eqb_spec i k) => [->|?]; linear.
rewrite N.max_0_l => -[v _] [? -> ? _]; run.
by rewrite part_all ?patch_all ?len_placed.
Qed.

Variables (plan : Plan) (picks draws : seq N).
Local Notation t := (Plan_picks_each plan).
Local Notation transfers := (Plan_transfers plan).
Local Notation maps := (stack transfers n (fun k => shuffled (row n draws k))).

Lemma shuffle_each_ends : n * transfers <= 2 ^ 28 -> 0 < t -> t * transfers <= 2 ^ 31 ->
  len picks = transfers * t -> all_below n picks ->
  len draws = transfers * n -> (forall k, k < transfers -> are_draws (N.to_nat n) (row n draws k)) ->
  ends (shuffle_each plan n picks draws) (fun '(made, answer) => made = maps /\
    answers (are_rows n t transfers picks)
      (eq^~ (stack transfers t (fun k => placed (row n maps k) (row t picks k)))) answer).
Proof.
move=> ? ? ? count below whole valid; rewrite /shuffle_each; run.
have orders k : k < transfers -> is_order n (row n maps k).
  by move=> /[dup] /valid /shuffled_order order ?; rewrite row_stack //; case: order.
apply: (@ends_stack _ _ n (fun k => shuffled (row n draws k)))
  => // [k w /[dup] ? /valid drawn ? ? same_row|].
  run; rewrite (@part_row _ _ n w k) // same_row (shuffle_in_placeE drawn).
  by move: (shuffled _) (shuffled_order drawn) => map [? _ _]; run.
have : len maps = transfers * n by apply: len_stack.
move: maps orders => all_maps orders ?; run.
apply: (ends_for_until (holds := fun k '(found, inverse) =>
  [/\ len found = transfers * t, len inverse = n & forall i, i < k ->
    distinct (row t picks i) /\ row t found i = placed (row n all_maps i) (row t picks i)])).
- by split; linear.
- move=> k [found inverse] [_ in_k] [? ? so_far].
  have ? := row_inside n in_k; have ? := row_inside t in_k.
  run; rewrite (@part_row _ _ n all_maps k) // (@part_row _ _ t picks k) //.
  have own : all_below n (row t picks k) by apply: below_row => //; linear.
  call (find_picks_ends (orders _ in_k) own).
  move=> [[used new] answer]; rewrite len_row => -[? ?].
  case: answer => [? [? placing]|? repeated]; run.
    split=> [||i ?]; try linear; rewrite row_patched //; last linear.
    by case: N.eqb_spec => [-> //|?]; apply: so_far; lia.
  by split=> // -[_ /(_ _ in_k)[]].
rewrite N.max_0_l => -[found _] [size _ rows]; run; do 2!split=> //.
  split=> // k /[dup] /(row_inside t) ? /rows[? _].
  by split=> //; [|apply: below_row => //]; linear.
apply: (eq_by_rows size (len_stack _ _ _)) => k /[dup] ? /rows[_ ->].
by rewrite row_stack // len_placed len_row.
Qed.

End On_host.
