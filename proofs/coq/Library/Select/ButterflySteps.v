(** butterfly.rs. Each layer takes the invariants of Butterfly.v one step on, at every place of a
    tile. The whole network is its own tile number 0. *)

From VerifiedOT.Generated Require Import KernelButterfly.
From VerifiedOT.Library.Logic Require Export RowRanges.
From VerifiedOT.Library.Select Require Export Butterfly.
From VerifiedOT.Library.Select Require Import LayerSteps.

Set Implicit Arguments.
Unset Strict Implicit.

Lemma origin_across e b bits keys p : len keys = 2 ^ e -> b < e -> p < 2 ^ e ->
  origin (Build_Switch (Some b) bits) (2 ^ b) keys p
  = across b (N.testbit keys@p b || N.testbit keys@(across b true p) b) p.
Proof.
move=> size low /(across_small true low) /N.ltb_lt /=; rewrite /origin /crossed size => -> /=.
case: (N.le_ge_cases p (N.lxor p (2 ^ b))) => ?; first by rewrite N.min_l ?N.max_r.
by rewrite N.min_r ?N.max_l 1?orbC.
Qed.

Section On_host.
Context {host : Shell.Host}.
Variables (levels : N) (travels : N -> Prop) (source : N -> N).
Hypotheses (inside : forall a, travels a -> source a < 2 ^ levels) (few : levels <= 28).

Local Notation carries := (carries levels travels source).
Local Notation brings := (brings levels travels source).

Section Tile.
Variables e number : N.
Hypothesis short : e <= 28.

Definition tile_carries (b : N) (keys : seq N) : Prop :=
  len keys = 2 ^ e /\ forall p, p < 2 ^ e -> carries b (number * 2 ^ e + p) keys@p.

Definition tile_brings (length : N) (first : N -> seq u8) (b : N) (items : seq u8) : Prop :=
  len items = 2 ^ e * length /\
  forall p, p < 2 ^ e -> brings first b (number * 2 ^ e + p) (row length items p).

Let layerE b bits set keys items length : let switch := Build_Switch (Some b) bits in
  tile_carries set keys -> b < e -> bits < 2 ^ 32 -> len items = 2 ^ e * length -> len items < USIZE ->
  run_layer switch (2 ^ b) keys items length = Some
    (tab (2 ^ e) (fun p => blended bits keys@(origin switch (2 ^ b) keys p) keys@p),
     gathered length (tab (2 ^ e) (origin switch (2 ^ b) keys)) items).
Proof.
move=> switch [size each] low *; rewrite run_layerE ?size //; last exact: N.pow_le_mono_r.
  by exists b; [lia | left].
by split=> //=; split=> [|p]; [lia | rewrite size => /each[]].
Qed.

Lemma set_switches_ends from to keys : from <= to <= e -> tile_carries to keys ->
  ends (set_switches from to keys) (tile_carries from).
Proof.
move=> range start; rewrite /set_switches; run.
apply: (ends_for (holds := fun passed '(keys, items) =>
  tile_carries (to - passed) keys /\ len items = 0)).
- by rewrite N.sub_0_r.
- move=> passed [{start}keys items] in_range [+ empty]; set b := to - 1 - passed.
  have [-> -> low] : [/\ to - passed = b + 1, to - (passed + 1) = b & b < e] by split; lia.
  have bit : 0 < 2 ^ b < 2 ^ 32.
    by split; [apply/N.neq_0_lt_0/N.pow_nonzero | apply: N.pow_lt_mono_r; lia].
  move=> before; run; rewrite -/b (layerE before) //; try arith.
  case: before => size each; split; [split=> [|p in_tile] | ]; rewrite ?lengths ?N.mul_0_r //.
  rewrite entry_tab ifT ?(origin_across _ size) ?(fun_if (entry keys)) //; last exact/N.ltb_lt.
  apply: (carries_back inside (N.le_refl _)) => //; first exact: each.
  by rewrite across_tile //; apply/each/(across_small true).
by move=> [later items]; rewrite (_ : to - _ = from); [case | lia].
Qed.

Lemma deliver_ends from to keys items length first :
  from <= to <= e -> 2 ^ e * length < USIZE ->
  tile_carries 0 keys -> tile_brings length first from items ->
  ends (deliver from to keys items length) (fun state =>
    state.1 = keys /\ tile_brings length first to state.2).
Proof.
move=> range small set start; have [size each] := set; rewrite /deliver.
apply: (ends_for (holds := fun b state => state.1 = keys /\ tile_brings length first b state.2)) => //;
  last by rewrite N.max_r //; lia.
move=> b [_ {start}items] in_range /= [-> [size_items before]]; have low : b < e by lia.
run; rewrite (layerE set) ?size_items //; split=> /=.
  by rewrite -size -[RHS]tab_entries; apply: eq_tab => p _; rewrite /blended N.land_0_l N.lxor_0_r.
split=> [|p in_tile]; rewrite ?lengths // row_in_gathered ?len_tab // entry_tab ifT; last exact/N.ltb_lt.
apply: (@brings_on _ _ _ inside 0 _ _ keys@p keys@(across b true p)); rewrite ?across_tile //.
- exact: N.le_0_l.
- exact: each.
- exact/each/across_small.
by rewrite (origin_across _ size) //; apply/before/across_small.
Qed.

End Tile.

(** Each place has the bits of the routes of all the travellers that are bound for it. *)
Definition are_routes (routes : seq N) : Prop :=
  len routes = 2 ^ levels /\ forall p k, p < 2 ^ levels -> N.testbit routes@p k <->
    exists a, [/\ travels a, a mod 2 ^ levels = p & N.testbit (route levels source a) k].

Let routes_carry routes : are_routes routes -> tile_carries levels 0 levels routes.
Proof.
move=> [size each]; split=> // p in_range; rewrite N.add_0_l; split=> [|_ k]; last first.
  rewrite each //; split=> -[a [one at_p turns]]; exists a; split=> //; move: at_p;
    by rewrite (wire_last inside one) //; apply: N.le_max_l.
apply: few_bits => k high; apply/negP => /(each _ _ in_range)[a [/inside one at_p]].
by rewrite (@high_bit levels) //; [apply: lxor_small|]; lia.
Qed.

Lemma pack_ends routes items length :
  are_routes routes -> length <= 2 ^ 27 -> len items = 2 ^ levels * length -> len items < USIZE ->
  ends (pack routes items length) (fun '(keys, packed) =>
    [/\ len keys = 2 ^ levels, len packed = len items & in_order travels source -> forall a, travels a ->
       row length packed (a mod 2 ^ levels) = row length items (source a)]).
Proof.
move=> /routes_carry start /tile_levels_ends[most tiled _] size small; have [count _] := start.
have some k : 2 ^ k <> 0 by apply: N.pow_nonzero.
rewrite /pack count ilog2_rule // tiled /= N.log2_pow2; last exact: N.le_0_l.
move: (N.min _ _) (N.le_min_l levels most) => e short {tiled most}; have e_small : e <= 28 by lia.
rewrite bit_rule /=; last arith.
run; call (@set_switches_ends levels 0 few e levels) => keys [{}count set].
rewrite count div_rule //=.
have [tiles whole] : exists tiles, 2 ^ levels = tiles * 2 ^ e.
  by exists (2 ^ (levels - e)); rewrite -N.pow_add_r N.sub_add.
have bounded : 2 ^ levels <= 2 ^ 28 by apply: N.pow_le_mono_r.
rewrite {1}whole N.div_mul //; run; pose (first := row length items).
apply: (ends_for (holds := fun number '(keys, moved) => [/\ len keys = 2 ^ levels, len moved = len items
  & forall p, p < 2 ^ levels -> let done := p <? number * 2 ^ e in
    carries (if done then 0 else e) p keys@p
    /\ brings first (if done then e else 0) p (row length moved p)])).
- split=> // p /set; rewrite /= N.add_0_l (_ : p <? _ = false); last lia.
  by split=> // _ a _; rewrite wire_first => ->.
- move=> number [{set count}keys moved] [_ in_tiles] [count size_moved each].
  have room := row_inside (2 ^ e) in_tiles; rewrite -whole in room.
  have bytes := N.mul_le_mono_r _ _ length room; have ? : number < 2 ^ 28 by have := some e; nia.
  have untouched p : p < 2 ^ e -> carries e (number * 2 ^ e + p) keys@(number * 2 ^ e + p)
      /\ brings first 0 (number * 2 ^ e + p) (row length moved (number * 2 ^ e + p)).
    by move=> ?; move: (each (number * 2 ^ e + p)); rewrite /= (_ : _ <? _ = false); [apply | ]; lia.
  clear start whole in_tiles; run; call (@set_switches_ends e number).
    by split=> [|p in_tile]; [linear | have [+ _] := untouched p in_tile; entries; cases].
  move=> tile /[dup] set [size_tile carried]; run; rewrite part_patch; try lia.
  call (@deliver_ends e number e_small 0 e _ _ _ first).
    by split=> [|p in_tile]; [linear | rewrite row_in_part; [case: (untouched p) | lia]].
  move=> [_ sent] /= [-> [size_sent brought]]; run; split; rewrite ?lengths // => p in_range.
  rewrite (@row_in_patch _ _ _ _ _ (2 ^ e)) //; last lia.
  move: (each p in_range) (carried (p - number * 2 ^ e)) (brought (p - number * 2 ^ e)).
  clear -in_range count size_tile; entries => /=; cases => // _.
  rewrite (_ : number * _ + _ = p); last lia.
  by move=> key item; split; [apply: key | apply: item]; lia.
move=> [{set count}keys moved]; rewrite N.max_r -?whole; last exact: N.le_0_l.
move=> [count size_moved each]; call (@deliver_ends levels 0 few e levels _ _ _ first).
- by split=> // p /[dup] /each /[swap] /N.ltb_lt -> [].
- by split=> [|p /[dup] /each /[swap] /N.ltb_lt -> []] //; lia.
move=> [_ packed] /= [-> [size_packed brought]]; split=> // [|order a one]; first lia.
by apply: (brought _ (N.mod_lt _ _ (some _)) order a one); rewrite (wire_last inside one) //; lia.
Qed.

End On_host.
