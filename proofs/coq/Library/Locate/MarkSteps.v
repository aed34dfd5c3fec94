(** marks.rs. The shuffle takes the mark of each pick to its position. The marks are then found in rising
    order, and each gives way to its pick again. *)

From VerifiedOT.Generated Require Import KernelRanked KernelMarks.
From VerifiedOT.Library.Locate Require Export SwapSteps.
From VerifiedOT.Library.Select Require Export RankedSteps.

Set Implicit Arguments.
Unset Strict Implicit.

(** * Slots and ranks *)

(** Where [p] is in [v], or else [len v]. *)
Definition slot_in (v : seq N) (p : N) : N := #(index p v).

Lemma entry_slot v p : slot_in v p < len v -> v@(slot_in v p) = p.
Proof. by rewrite entry_nat /slot_in /len => ?; apply: nth_index; rewrite -index_mem; linear. Qed.

Lemma slot_entry v slot : distinct v -> slot < len v -> slot_in v v@slot = slot.
Proof. by rewrite /slot_in /len => /distinctP ? ?; rewrite index_uniq ?N2Nat.id //; linear. Qed.

Lemma slotP v slot p : distinct v -> slot < len v -> slot_in v p = slot <-> v@slot = p.
Proof. by move=> ? ?; split=> [found|<-]; [rewrite -found entry_slot ?found | apply: slot_entry]. Qed.

(** [slots] sorts [positions] into [sorted]. *)
Definition sorts (positions slots sorted : seq N) : Prop :=
  [/\ is_order (len positions) slots, sorted = tab (len positions) (fun rank => positions@(slots@rank))
    & rising sorted].

Lemma can_sort positions : exists slots sorted, sorts positions slots sorted.
Proof.
pose (lower a b := positions@a <=? positions@b).
pose (slots := sort lower (Maps.first_indices (size positions))).
have order : is_order (len positions) slots by apply/is_orderP; rewrite /Maps.is_map perm_sort.
exists slots; eexists; split=> // i j; rewrite len_tab !entry_tab => ?; cases; apply/N.leb_le.
have [+ _ _] := order; rewrite /len in known known0 * => count.
apply: (@sorted_leq_nth _ lower); rewrite ?inE; try linear.
- by move=> ? ? ?; rewrite /lower; lia.
- by move=> ?; rewrite /lower; lia.
by apply: sort_sorted => ? ?; rewrite /lower; lia.
Qed.

(** * Marks *)

(** [plain], but with the mark of [slot k] at [places@k], for each [k] from [from] up to [to]. *)
Definition marked (places : seq N) (slot : N -> N) (from to : N) (plain : seq N) : seq N :=
  tab (len plain) (fun p => let k := slot_in places p in
    if (from <=? k) && (k <? to) then 2 ^ 31 + slot k else plain@p).

Lemma len_marked places slot from to plain : len (marked places slot from to plain) = len plain.
Proof. exact: len_tab. Qed.

Lemma marked_none places slot k plain : marked places slot k k plain = plain.
Proof. by rewrite /marked; pointwise. Qed.

Section On_host.
Context {host : Shell.Host}.

Lemma list_marked_ends map sorted :
  len map <= 2 ^ 28 -> all_below (len map) sorted -> distinct sorted -> rising sorted ->
  (forall p, p < len map -> map@p / 2 ^ 31 = if slot_in sorted p <? len sorted then 1 else 0) ->
  ends (list_marked map (zeros (len sorted))) (eq^~ sorted).
Proof.
move=> ? inside once up marks; have ? := distinct_few inside once; rewrite /list_marked /PICKED; run.
apply: (ends_for (holds := fun position '(listed, rank) => len listed = len sorted /\
  forall r, r < len sorted ->
    if r <? rank then listed@r = sorted@r /\ sorted@r < position else position <= sorted@r)).
- by split=> [|r ?]; cases; linear.
- move=> position [listed rank] [_ in_map] [size so_far]; branch=> more; last first.
    by run; split=> // r /[dup] ? /so_far; cases; linear.
  have {}more : rank < len sorted by linear.
  have next : map@position / 2 ^ 31 = if sorted@rank =? position then 1 else 0.
    move: (slot_in _ _) (marks _ in_map) (@entry_slot sorted position) (slotP position once more) => r ->.
    by move: (so_far r) (so_far rank more) (up rank r); cases; lia.
  run; rewrite -[2147483648]/(2 ^ 31) next; first by clear next; cases; arith.
  split=> [|r in_sorted]; first linear.
  move: (so_far r in_sorted) (so_far rank more) (up rank r) (once rank r more in_sorted); clear next.
  by entries; cases; try lia; rewrite (_ : r = rank); lia.
move=> [listed rank] [size each]; run; apply: eq_entries => // r; rewrite size => in_sorted.
by move: (each r in_sorted) (inside r in_sorted); cases; lia.
Qed.

Section Shuffled.
Variables (n : N) (picks order slots sorted : seq N).
Hypotheses (few : n <= 2 ^ 28) (inside : all_below n picks) (once : distinct picks).
Hypotheses (permutes : is_order n order) (sorting : sorts (placed order picks) slots sorted).

Lemma pick_at_rank rank : rank < len picks ->
  [/\ slots@rank < len picks, sorted@rank < n, order@(sorted@rank) = picks@(slots@rank)
    & (placed order picks)@(slots@rank) = sorted@rank].
Proof.
case: sorting; rewrite len_placed => -[count below _] -> _ in_picks.
have slot : slots@rank < len picks by apply: below; lia.
have := entry_placed permutes slot; have ? := inside slot.
by rewrite entry_tab; cbv zeta; cases => -[].
Qed.

Lemma len_sorted : len sorted = len picks.
Proof. by case: sorting => _ -> _; rewrite len_tab len_placed. Qed.

Lemma sorted_distinct : distinct sorted.
Proof.
case: sorting; rewrite len_placed => -[count _ apart] _ _ i j; rewrite len_sorted => in_i in_j alike.
have [[? _ at_i _] [? _ at_j _]] := (pick_at_rank in_i, pick_at_rank in_j).
by apply: apart; rewrite ?count //; apply: once; rewrite // -at_i -at_j alike.
Qed.

Lemma marks_shuffled :
  tab n (fun p => (marked picks id 0 (len picks) (tab n id))@(order@p))
  = marked sorted (entry slots) 0 (len picks) order.
Proof.
have [count below apart] := permutes; rewrite /marked count len_tab; apply: eq_tab => p in_order.
have /N.ltb_lt small : order@p < n by apply: below; lia.
rewrite !entry_tab small; cbv zeta; case: (N.ltb_spec (slot_in sorted p)) => [ranked|unranked].
  have [? _ + _] := pick_at_rank ranked; rewrite entry_slot ?len_sorted // => ->.
  by rewrite slot_entry //; cases.
case: N.ltb_spec => [picked|]; rewrite ?andbF //.
have [+ _ _] := sorting; rewrite len_placed => /order_onto/(_ picked) [rank in_picks slot].
have [_ ? + _] := pick_at_rank in_picks; rewrite slot entry_slot // => /apart; rewrite count => found.
by move: unranked; rewrite -found // (slot_entry sorted_distinct) ?len_sorted //; lia.
Qed.

Lemma marks_listed :
  ends (list_marked (marked sorted (entry slots) 0 (len picks) order) (zeros (len picks))) (eq^~ sorted).
Proof.
have [[count below _] [_ _ up]] := (permutes, sorting); have ? := distinct_few inside once.
rewrite -{2}len_sorted; apply: (list_marked_ends _ _ sorted_distinct up) => [|rank|p];
  rewrite len_marked ?len_sorted ?count //; first by case/pick_at_rank.
rewrite entry_tab; cbv zeta; move: (slot_in _ _) => rank ?.
case: (N.ltb_spec rank) => [/pick_at_rank[? _ _ _]|_]; first by cases; lia.
by have := below p; cases; lia.
Qed.

End Shuffled.

Lemma shuffle_and_find_ends n picks tape :
  0 < n <= 2 ^ 28 -> all_below n picks -> distinct picks -> any_tape tape ->
  ends (shuffle_and_find n picks tape) (drew n tape (fun order found =>
    [/\ Found_map found = order, Found_positions found = placed order picks
      & ranks (Found_ranked found) (placed order picks)])).
Proof.
move=> limits inside once finite; have few := distinct_few inside once.
rewrite /shuffle_and_find /LOOKAHEAD /PICKED; run.
apply: (ends_for_at (before := fun slot => marked picks id 0 slot (tab n id))) => [||slot [_ in_picks]|].
- lia.
- by rewrite marked_none.
- have ? := inside _ in_picks; run; apply: (ends_with (fun=> True)) => [|_ _]; first by branch=> ?; run.
  rewrite /marked; run; apply: eq_entries => [|p _]; first linear.
  by have := slotP p once in_picks; entries; cbv zeta; cases; lia.
have size : len (marked picks id 0 (len picks) (tab n id)) = n by rewrite len_marked len_tab.
run; call shuffle_ends => [i|[[[map nothing] rest] answer] /(drew_cases limits)]; first linear.
rewrite {}size.
case: answer => [[] [order [permutes [-> _] drawn]]|e [[->] dry]]; run => //.
have [slots [sorted sorting]] := can_sort (placed order picks).
rewrite (marks_shuffled (proj2 limits) inside once permutes sorting).
call (marks_listed (proj2 limits) inside once permutes sorting) => _ ->; run.
have at_rank := pick_at_rank (proj2 limits) inside permutes sorting; have size := len_sorted sorting.
have apart := sorted_distinct (proj2 limits) inside once permutes sorting.
case: sorting; rewrite len_placed => numbering sortedE up.
have [[count _ _] [len_slots _ slots_once]] := (permutes, numbering).
pose (found rank := tab (len picks) (fun slot =>
  if slot_in slots slot <? rank then (placed order picks)@slot else 0)).
apply: (ends_for (holds := fun rank state => exists2 numbers,
  state = (marked sorted (entry slots) rank (len picks) order, found rank, Build_Ranked sorted numbers)
  & len numbers = 4 * len picks /\ forall r, r < rank -> word numbers r = slots@r)); rewrite {}/found.
- exists (zeros (4 * len picks)); last by split=> [|r]; linear.
  by congr (_, _, _); apply: eq_tab => slot _; cases.
- move=> rank _ [_ in_picks] [numbers -> [room numbered]].
  have [? ? pick position] := at_rank _ in_picks.
  have mark : (marked sorted (entry slots) rank (len picks) order)@(sorted@rank) = 2 ^ 31 + slots@rank.
    by rewrite entry_tab slot_entry ?size //; cbv zeta; cases.
  run; apply: (ends_with (fun=> True)) => [|_ _].
    by branch=> ?; run => //; rewrite len_marked count /=; case: (at_rank (rank + 64)) => //; linear.
  move: mark; rewrite /marked => mark; run; rewrite ?mark; side.
  rewrite (_ : _ + slots@rank - _ = slots@rank); last lia.
  exists (with_word numbers rank slots@rank); last first.
    split=> [|r ?]; rewrite ?len_with_word // word_with_word; try lia.
    by case: N.eqb_spec => [-> //|?]; apply: numbered; lia.
  congr (_, _, _); apply: eq_entries => [|i]; rewrite ?len_update !len_tab // => ?; entries.
    have := @slotP sorted rank i apart; rewrite size => /(_ in_picks) ?.
    by cases; try same; rewrite -pick; same.
  have := @slotP slots rank i slots_once; rewrite len_slots => /(_ in_picks) ?.
  by cases; try same; rewrite -position; same.
rewrite N.max_0_l marked_none => _ [numbers -> [room numbered]]; run; apply: drawn; split=> //=.
  rewrite -[RHS]tab_entries len_placed; apply: eq_tab => slot /(order_onto numbering) [rank ? <-].
  by rewrite slot_entry ?len_slots //; cases.
have slotsE : slots_of (Build_Ranked sorted numbers) = slots.
  by rewrite -[RHS]tab_entries /slots_of /= size len_slots; apply: eq_tab.
by split; rewrite ?slotsE ?len_placed.
Qed.

End On_host.
