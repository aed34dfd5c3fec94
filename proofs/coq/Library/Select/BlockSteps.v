(** compaction.rs, for one block. The ranks that want a message of the block are the travellers of
    Butterfly.v. A first pass over the ranks, 2 ^ e at a time, writes their routes, and after the
    network a second pass keeps what has come to their places. *)

From VerifiedOT.Generated Require Import KernelCompaction.
From VerifiedOT.Library.Common Require Export ByteSteps.
From VerifiedOT.Library.Select Require Export ButterflySteps.

Set Implicit Arguments.
Unset Strict Implicit.

Lemma ends_special_case A (test : bool) (special general : option A) Q :
  (test -> special = general) -> ends general Q -> ends (if test then special else general) Q.
Proof. by case: test => // ->. Qed.

Section On_host.
Context {host : Shell.Host}.
Variables e number : N.
Hypotheses (few : e <= 28) (early : number <= 2 ^ 28).

Definition is_here (position : N) : bool := position / 2 ^ e =? number.

Let places_range : 0 < 2 ^ e <= 2 ^ 28.
Proof. by split; [apply/N.neq_0_lt_0/N.pow_nonzero | apply: N.pow_le_mono_r]. Qed.

Local Lemma is_here_rule masks position :
  rule (Masks_equal masks (position / 2 ^ e) number) (position < 2 ^ 31) (word_mask (is_here position)).
Proof.
move=> small; apply: equal_rule; split; last lia.
by apply: N.div_lt_upper_bound; nia.
Qed.

Local Hint Resolve is_here_rule | 0 : rules.

Local Lemma add_routesE routes wanted : len routes = len wanted -> len wanted <= 2 ^ e ->
  all_below (2 ^ 31) wanted -> add_routes routes wanted e number = Some (tab (len wanted) (fun p =>
    N.lor routes@p (if is_here wanted@p then N.lxor wanted@p p mod 2 ^ e else 0))).
Proof.
move=> size short small; apply: ends_eq; rewrite /add_routes; run; set f := (f in tab _ f).
apply: (ends_each (f := f)) => [|p w inside ? old|]; rewrite ?patch_all ?len_tab -?size //; first lia.
have ? : wanted@p < 2 ^ 31 by apply: small; lia.
run; rewrite old masked ?land_low /f; first by case: ifP => //; rewrite N.mod_0_l //; lia.
by apply: lxor_small; lia.
Qed.

(** [later] is [kept], after each of the first [count] ranks has looked at its [item]. *)
Definition collected (length : N) (wanted : seq N) (item : N -> seq u8) count (kept later : seq u8) :=
  len later = len kept /\ forall rank, row length later rank =
    if (rank <? count) && is_here wanted@rank then xor (row length kept rank) (item rank)
    else row length kept rank.

Local Lemma collect_ends kept block length wanted : all_below (2 ^ 31) wanted ->
  len wanted * length <= len kept < USIZE -> len wanted * length <= len block ->
  ends (collect kept block length wanted e number)
    (collected length wanted (row length block) (len wanted) kept).
Proof.
move=> small room enough; rewrite /collect; run.
apply: (ends_for (holds := fun count => collected length wanted (row length block) count kept)).
- by split=> // rank; rewrite ifF //; lia.
- move=> p now [_ inside] [size each]; have ? := row_inside length inside; have ? := small p inside.
  run; rewrite mask_narrow !(@part_row _ _ length _ p) //; run.
  set new := if _ then _ else _; have size_new : len new = length by rewrite /new; case: ifP; linear.
  tidy; split=> [|rank]; first linear.
  rewrite (@row_in_patch _ _ _ _ _ 1); try lia.
  case: (N.eq_dec rank p) => [->|other]; last first.
    by rewrite ifF ?each; [congr (if _ && _ then _ else _) | ]; lia.
  rewrite ifT ?N.sub_diag -?(@part_row _ _ length new 0 0 length) ?part_all //; last lia.
  by rewrite /new each N.ltb_irrefl (_ : p <? p + 1) //; lia.
by rewrite N.max_r //; apply: N.le_0_l.
Qed.

Variables (shape : Shape) (wanted : seq N).
Hypotheses (small : all_below (2 ^ 31) wanted) (slots_range : 2 ^ e <= len wanted <= 2 ^ 28).

Definition wants_here (rank : N) : Prop := rank < len wanted /\ is_here wanted@rank.
Definition place_of (rank : N) : N := wanted@rank mod 2 ^ e.

Local Notation rounds := ((len wanted + 2 ^ e - 1) / 2 ^ e).
Local Notation ranks round := (part wanted (round * 2 ^ e) (N.min (len wanted) ((round + 1) * 2 ^ e))).

Local Lemma rounds_range : len wanted <= rounds * 2 ^ e /\
  forall round, round < rounds -> round * 2 ^ e < len wanted /\ round < 2 ^ 28.
Proof.
have some : 2 ^ e <> 0 by lia.
move: (N.div_mod' (len wanted + 2 ^ e - 1) (2 ^ e)) (N.mod_lt (len wanted + 2 ^ e - 1) _ some).
by move: rounds (_ mod _) => count ? ? ?; split=> [|round /(row_inside (2 ^ e))]; nia.
Qed.

Local Lemma ranks_small round : all_below (2 ^ 31) (ranks round).
Proof. by move=> p; entries; cases => ?; try apply: small; lia. Qed.

Local Lemma rank_place round p : p < 2 ^ e -> (round * 2 ^ e + p) mod 2 ^ e = p.
Proof. by case/(row_column round). Qed.

Let are_routes_of count := are_routes e (fun rank => rank < count /\ wants_here rank) place_of.

(** The first pass takes one more round of ranks. *)
Local Lemma more_routes round routes : are_routes_of (round * 2 ^ e) routes ->
  let count := len (ranks round) in
  are_routes_of ((round + 1) * 2 ^ e) (patch routes 0 (tab count (fun p => N.lor (part routes 0 count)@p
    (if is_here (ranks round)@p then N.lxor (ranks round)@p p mod 2 ^ e else 0)))).
Proof.
move=> [size each] count; split=> [|p k inside]; first linear.
pose (rank := round * 2 ^ e + p); have at_p : rank mod 2 ^ e = p by apply: rank_place.
rewrite (_ : N.testbit _ k = N.testbit routes@p k
  || [&& rank <? len wanted, is_here wanted@rank & N.testbit (route e place_of rank) k]); last first.
  rewrite {}/count /route /place_of /rank rank_place //; entries; rewrite !N.sub_0_r N.add_0_l.
  case: (N.ltb_spec (_ + p) (len wanted)) => ?; cases; rewrite /= ?N.lor_0_r ?orbF //.
  rewrite N.lor_spec !(mod_bit, N.lxor_spec); case: N.ltb_spec => // ?.
  by rewrite (@high_bit e p).
split=> [/orP[/(each _ _ inside)[a [[? ?] ? ?]]|/and3P[/N.ltb_lt ? ? ?]]|[a [[before [? ?]] at_a ?]]].
- by exists a; split=> //; split=> //; lia.
- by exists rank; split=> //; split=> //; lia.
case: (N.lt_ge_cases a (round * 2 ^ e)) => ?; apply/orP; [left | right].
  by apply/each => //; exists a.
suff <- : a = rank by apply/and3P; split=> //; apply/N.ltb_lt.
have := @rank_place round (a - round * 2 ^ e); rewrite (_ : _ + _ = a) ?at_a /rank; clear at_a at_p; lia.
Qed.

Lemma take_from_block_ends routes block kept : let length := Shape_length shape in
  length <= 2 ^ 27 -> len wanted * length <= 2 ^ 31 ->
  len routes = 2 ^ e -> len block = 2 ^ e * length -> len kept = len wanted * length ->
  ends (Compaction_take_from_block (Build_Compaction shape routes block kept) wanted number)
    (fun '(Build_Compaction same_shape keys packed later) =>
      [/\ same_shape = shape, len keys = 2 ^ e, len packed = len block, len later = len kept
        & in_order wants_here place_of -> forall rank, rank < len wanted -> row length later rank =
          if is_here wanted@rank then xor (row length kept rank) (row length block (place_of rank))
          else row length kept rank]).
Proof.
move=> length short fit places size_block size_kept.
rewrite /Compaction_take_from_block /= places -/length.
have ? : 2 ^ e * length <= len wanted * length by apply: N.mul_le_mono_r; lia.
run; rewrite N.log2_pow2; last exact: N.le_0_l.
have [] := rounds_range; move: rounds => count all_ranks in_range; clearbody length.
apply: (ends_for (holds := fun round self => exists2 routes,
  self = Build_Compaction shape routes block kept & are_routes_of (round * 2 ^ e) routes)).
- eexists; first reflexivity.
  split=> [|p k _]; rewrite ?len_tab // entry_tab if_same N.bits_0.
  by split=> // -[a [[]]]; lia.
- move=> round _ [_ /in_range ?] [{places}routes -> /[dup] /more_routes more [places _]].
  run; call add_routesE; first exact: ranks_small.
  by run; eexists; [reflexivity | apply: more].
rewrite N.max_r; last exact: N.le_0_l.
move=> _ [{places}routes -> routed]; run.
have in_block rank : place_of rank < 2 ^ e by apply: N.mod_lt; lia.
call (pack_ends (fun rank _ => in_block rank) few routed).
move=> [keys packed] [places size_packed brought]; run.
apply: (ends_for (holds := fun round self => exists2 later,
  self = Build_Compaction shape keys packed later
  & collected length wanted (fun rank => row length packed (rank mod 2 ^ e))
      (N.min (len wanted) (round * 2 ^ e)) kept later)).
- by exists kept => //; split=> // rank; rewrite ifF //; lia.
- move=> round _ [_ /in_range [inside ?]] [now -> [size each]] {brought}.
  have ? : round * 2 ^ e * length <= len wanted * length by apply: N.mul_le_mono_r; lia.
  run; do 2![apply: ends_special_case; first by move/N.eqb_eq->].
  run; rewrite /= size size_kept.
  have rest := N.mul_sub_distr_r (len wanted) (round * 2 ^ e) length.
  call collect_ends; rewrite ?len_part -?rest ?size_packed ?size_block; first exact: ranks_small.
  + by split; [apply: N.mul_le_mono_r | ]; arith.
  + by apply: N.mul_le_mono_r; lia.
  move=> new []; rewrite !len_part => size_new each_new; run; eexists; first reflexivity.
  split=> [|rank]; first by rewrite /= len_patch.
  rewrite /= (@row_in_patch _ _ _ _ _ (len wanted - round * 2 ^ e)); try lia.
  case: ifP => in_rest; last by rewrite each; congr (if _ && _ then _ else _); lia.
  have [p at_p] : exists p, rank = round * 2 ^ e + p by exists (rank - round * 2 ^ e); lia.
  rewrite each_new (_ : rank - _ = p) ?row_in_part -?at_p ?each; try lia.
  rewrite (_ : rank <? N.min _ (round * _) = false) /=; last lia.
  rewrite (_ : rank <? _ = (p <? 2 ^ e)) 1?(_ : p <? _ - _ = (p <? 2 ^ e)); try lia.
  by case: N.ltb_spec => //= ?; rewrite at_p rank_place // entry_tab [X in is_here X]ifT //; lia.
rewrite N.max_r ?N.min_l //; last exact: N.le_0_l.
move=> _ [later -> [size each]]; split=> // order rank inside.
rewrite each (_ : rank <? _) /=; last lia.
case here: (is_here _) => //; rewrite brought //; first by move=> a a' [_ ?] [_ ?]; apply: order.
by split=> //; lia.
Qed.

End On_host.
