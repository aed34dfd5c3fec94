(** chains.rs. Each chain is a list of the items whose positions hash to it. A swap takes up to two items
    out of the table, and puts them back at each other's position. *)

From VerifiedOT.Generated Require Import KernelCoins KernelChains.
From VerifiedOT.Library.Locate Require Export SwapSteps.
From VerifiedOT.Library.Locate Require Import Links.

Set Implicit Arguments.
Unset Strict Implicit.

(** * The table *)

Definition hash (bits position : N) : N := Int.wrapping_mul 32 position 2654435769 / 2 ^ (32 - bits).

Global Arguments hash : simpl never.

Lemma hash_small bits position : bits <= 32 -> hash bits position < 2 ^ bits.
Proof.
move=> few; apply: N.div_lt_upper_bound; first exact: N.pow_nonzero.
by rewrite -N.pow_add_r N.sub_add //; apply: N.mod_lt.
Qed.

Definition link (heads next : seq N) (chain item : N) : N :=
  if item =? 0 then heads@chain else next@(item - 1).

Definition in_chain (bits : N) (positions : seq N) (held : N -> Prop) (chain item : N) : Prop :=
  0 < item <= len positions /\ held item /\ hash bits positions@(item - 1) = chain.

(** The table has these [positions], and its chains have the items that are [held]. *)
Variant stores (positions : seq N) (held : N -> Prop) : Chains -> Prop :=
  Stores bits heads next of 0 < bits <= 28 & len heads = 2 ^ bits & len next = len positions
    & (forall chain, exists items,
         is_list (link heads next chain) (in_chain bits positions held chain) items)
  : stores positions held (Build_Chains bits heads next positions).

Lemma stores_same positions positions' (held held' : N -> Prop) chains :
  stores positions held chains -> positions' = positions ->
  (forall item, 0 < item <= len positions -> held' item <-> held item) -> stores positions' held' chains.
Proof.
move=> [bits heads next ? ? ? lists] -> alike; split=> // chain; have [items list] := lists chain.
by exists items; apply: list_same list _ _ => // x; move: (alike x); rewrite /in_chain; tauto.
Qed.

(** The link that led to [item] now leads past it. *)
Lemma stores_without bits heads next positions held chain passed item ahead heads' next' :
  0 < bits <= 28 ->
  (forall c, exists items, is_list (link heads next c) (in_chain bits positions held c) items) ->
  is_list (link heads next chain) (in_chain bits positions held chain) (passed ++ item :: ahead) ->
  len heads' = 2 ^ bits -> len next' = len positions ->
  (forall c x, link heads' next' c x = if (x =? last 0 passed) && ((c =? chain) || ~~ (x =? 0))
     then next@(item - 1) else link heads next c x) ->
  stores positions (fun x => x <> item /\ held x) (Build_Chains bits heads' next' positions).
Proof.
move=> range lists list ? ? relinked; have [[? [_ hashed]] _] := list_next list; split=> // c.
case: (N.eq_dec c chain) => [->|other].
  exists (passed ++ ahead); apply: (list_without list) => x; first by rewrite /in_chain; tauto.
  by rewrite relinked /link; cases.
have [items other_list] := lists c; exists items; apply: (list_same other_list) => x.
  by rewrite /in_chain; case: (N.eq_dec x item) => [->|]; intuition congruence.
rewrite relinked; case: N.eqb_spec => [-> elsewhere|//].
by move: elsewhere (list_last list); rewrite /in_chain => ? ?; cases.
Qed.

Definition stores_all (positions : seq N) := stores positions (fun=> True).

(** * Swapping *)

(** [item] is the one that is [held] at [position], or 0 if there is none. *)
Definition is_at (positions : seq N) (held : N -> Prop) (position item : N) : Prop :=
  (item = 0 /\ forall x, 0 < x <= len positions -> held x -> positions@(x - 1) <> position) \/
  (0 < item <= len positions /\ held item /\ positions@(item - 1) = position).

Definition with_position (positions : seq N) (item position : N) : seq N :=
  tab (len positions) (fun slot => if slot + 1 =? item then position else positions@slot).

Lemma with_positions_swapped positions step target a b : distinct positions ->
  is_at positions (fun=> True) step a -> is_at positions (fun x => x <> a /\ True) target b ->
  map (transposed step target) positions = with_position (with_position positions a target) b step.
Proof.
move=> once at_step at_target; apply: eq_entries => [|i]; rewrite len_map ?len_tab // => inside.
have is_item x : 0 < x <= len positions -> positions@i = positions@(x - 1) <-> i + 1 = x.
  by move=> ?; split=> [/once|?]; [lia | same].
have is_a : positions@i = step <-> i + 1 = a.
  by case: at_step => [[? /(_ (i + 1))]|[/is_item ? [_ <-]]] //; rewrite N.add_sub; lia.
have is_b : i + 1 <> a /\ positions@i = target <-> i + 1 = b.
  by case: at_target => [[? /(_ (i + 1))]|[/is_item ? [[? _] <-]]]; rewrite ?N.add_sub; lia.
by rewrite (entry_map zero_number) /with_position /transposed; entries; cases; lia.
Qed.

Lemma map_distinct (f : N -> N) v : distinct v -> injective f -> distinct (map f v).
Proof. by move=> /distinctP ? ?; apply/distinctP; rewrite map_inj_uniq. Qed.

Section On_host.
Context {host : Shell.Host}.

Lemma chain_rule bits heads next positions position :
  rule (Chains_chain (Build_Chains bits heads next positions) position) (0 < bits <= 28)
    (hash bits position).
Proof. by move=> ?; apply: ends_eq; rewrite /Chains_chain; run. Qed.

#[local] Hint Resolve chain_rule : rules.

Lemma put_ends positions held chains item position :
  stores positions held chains -> item <= len positions -> item = 0 \/ ~ held item ->
  ends (Chains_put chains item position)
    (stores (with_position positions item position) (fun x => x = item \/ held x)).
Proof.
move=> stored inside; rewrite /Chains_put /NONE; case: N.eqb_spec => [-> _|some [//|fresh]].
  by run; apply: stores_same stored _ _ => [|x ?]; [rewrite /with_position; pointwise | intuition lia].
case: stored => bits heads next range count size lists; have ? := @hash_small bits position.
run; rewrite (_ : with_position _ _ _ = update positions (item - 1) position); last first.
  by apply: eq_tab => slot _; cases.
split; rewrite /= ?len_update // => chain; have [items list] := lists chain.
have moved x : in_chain bits (update positions (item - 1) position) (fun x => x = item \/ held x) chain x
    <-> x = item /\ hash bits position = chain \/ in_chain bits positions held chain x.
  rewrite /in_chain; case: (N.eq_dec x item) => [->|?]; entries; cases; intuition lia.
case: (N.eq_dec (hash bits position) chain) => here.
  exists (item :: items); apply: (list_with list some) => [[_ []] //|x|x].
    by rewrite moved; tauto.
  by rewrite /link -here; entries; cases; rewrite // entry_past //; lia.
exists items; apply: list_same list _ _ => x; first by rewrite moved; tauto.
move=> member; have ? : x <> item by case: member => [|[_ [+ _]] alike]; [lia | rewrite alike].
by rewrite /link; entries; cases; rewrite // entry_past //; lia.
Qed.

Lemma take_ends positions held chains position :
  stores positions held chains -> len positions <= 2 ^ 28 ->
  ends (Chains_take chains position) (fun '(later, item) =>
    is_at positions held position item /\ stores positions (fun x => x <> item /\ held x) later).
Proof.
case=> bits heads next range count size lists few; have ? := @hash_small bits position.
rewrite /Chains_take /NONE; cbn [Chains_heads Chains_next Chains_positions]; run.
have [items list] := lists (hash bits position); have [links once members] := list.
have short : len items <= len positions + 1 by apply: (list_short list) => x []; lia.
apply: (ends_while (left := fun '(_, item) => len items - #(index item items))
  (holds := fun state => exists passed ahead, [/\ state = (last 0 passed, head 0 ahead),
     items = passed ++ ahead & {in passed, forall x, positions@(x - 1) <> position}])).
- by exists [::], items; rewrite -(@linked_at _ 0 [::] items links).
- lia.
move=> _ [passed [[|item ahead] [-> parts missed]]]; cbn [head].
  rewrite cats0 in parts; run; split; last first.
    by apply: stores_same (Stores range count size lists) _ _ => // x ?; intuition lia.
  left; split=> // x ? ? here; apply: (missed x) => //.
  by rewrite -parts; apply/members; rewrite -here.
rewrite parts in list; have [[inside [is_held _]] +] := list_next list.
rewrite {1}/link ifF => [follows|]; last lia.
run; case: N.eqb_spec => [here|elsewhere]; cbn [negb]; last first.
  run; rewrite follows; split.
    exists (rcons passed item), ahead; rewrite last_rcons cat_rcons; split=> // x.
    by rewrite mem_rcons => /predU1P[->|/missed].
  rewrite parts (index_ahead list); move: list; rewrite -cat_rcons => /index_ahead ->.
  by rewrite -cats1; linear.
have := list_last list; rewrite /in_chain => before.
run; apply: (ends_with (stores positions (fun x => x <> item /\ held x))) => [|later ?]; last first.
  by run; split=> //; right.
by branch=> ?; run; apply: (stores_without range lists list); rewrite ?len_update // => chain x;
  rewrite /link; entries; cases; rewrite // entry_past //; lia.
Qed.

Lemma chains_new_ends items : len items <= 2 ^ 28 ->
  ends (Chains_new items) (fun answer => exists2 chains, answer = Ok chains & stores_all items chains).
Proof.
move=> few; have low : N.log2_up (len items) <= 28.
  by move/N.log2_up_le_mono: few; rewrite N.log2_up_pow2.
rewrite /Chains_new; do 3!run_step.
rewrite ilog2_rule ?N.log2_pow2; [run | lia | exact: N.pow_nonzero].
apply: (ends_for (holds := fun slot => stores items (fun x => x <= slot))) => [|slot chains ? stored|chains].
- split=> [|||chain]; try linear; exists [::].
  by apply: list_empty => [|x [? []]]; [apply: entry_zeros | lia].
- run; call (put_ends items@slot stored) => later /stores_same; apply=> [|x _]; last lia.
  by rewrite /with_position; pointwise.
by move=> stored; run; exists chains => //; apply: stores_same stored _ _ => // x; lia.
Qed.

Lemma swap_each_ends positions chains first draws :
  stores_all positions chains -> len positions <= 2 ^ 28 -> distinct positions ->
  first + len draws <= 2 ^ 28 ->
  ends (Chains_swap_each chains first draws) (stores_all (map (moved first draws) positions)).
Proof.
move=> stored few once small; rewrite /Chains_swap_each.
apply: (ends_for (holds := fun k => stores_all (map (moved first (part draws 0 k)) positions)))
  => [|k {stored}chains ?|later]; [by rewrite /= map_id | | by rewrite part_all //; lia].
rewrite (eq_map (moved_next first draws k)) (map_comp (transposed _ _)).
set now := map _ positions => stored; have {}few : len now <= 2 ^ 28 by rewrite len_map.
have apart : distinct now by apply/map_distinct/moved_inj.
clearbody now; run; call (take_ends (first + k) stored) => -[{stored}chains a] [at_step stored]; run.
call (take_ends draws@k stored) => -[{stored}chains b] [at_target stored]; run.
have [in_a in_b differ] : [/\ a <= len now, b <= len now & b = 0 \/ b <> a].
  by move: at_step at_target; rewrite /is_at; split; lia.
call (put_ends draws@k stored) => {stored}chains stored.
call (put_ends (first + k) stored) => later /stores_same.
apply=> [|x _]; last lia.
exact: with_positions_swapped.
Qed.

Lemma follow_ends n items tape :
  0 < n <= 2 ^ 28 -> all_below n items -> distinct items -> any_tape tape ->
  ends (follow n items tape) (drew n tape (fun order positions => positions = placed order items)).
Proof.
move=> limits inside once finite; have few := distinct_few inside once; rewrite /follow /BLOCK; run.
call chains_new_ends => _ [chains -> stored]; run.
call (drawn_none limits finite) => _ [drawer -> start]; run.
apply: (ends_for_until (holds := fun block '(rest, chains, drawer, buffer) =>
  exists draws, [/\ has_drawn n tape draws drawer rest, len draws = N.min n (block * BLOCK),
    len buffer = N.min n BLOCK & stores_all (map (moved 0 draws) items) chains])); rewrite /BLOCK.
- by exists [::]; split; rewrite /= ?map_id //; linear.
- move=> block [[[rest {stored}chains] {start}drawer] buffer] ? [draws [now done room stored]].
  run; rewrite (_ : block * _ = len draws); last linear.
  call (drawn_more limits now) => -[[[later remaining] more] [[]|e]] [+ []];
    rewrite len_part N.sub_0_r; last first.
    by move=> ? -> dry; run; rewrite /drew dry.
  move=> count _ next; run; rewrite part_patch; try linear.
  call (swap_each_ends stored) => [|swapped]; first exact/map_distinct/moved_inj.
  rewrite -map_comp => ?; run; exists (draws ++ more); split=> //; try linear.
  by rewrite (eq_map (moved_cat 0 draws more)).
move=> [[[rest {stored}chains] later] buffer].
move=> [draws [/(drawn_all limits) whole ? _ [bits heads next _ _ _ _]]].
have {}whole : next_draws n tape = Some (draws, rest) by apply: whole; linear.
by run; rewrite /drew whole; eexists; last exact: moved_placed whole _.
Qed.

End On_host.
