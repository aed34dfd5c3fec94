(** ranked.rs. Sorting the positions takes their slots along, and sorting by those slots undoes it. *)

From VerifiedOT.Generated Require Import KernelRanked.
From VerifiedOT.Library.Common Require Export ByteSteps.
From VerifiedOT.Library.Logic Require Import RowRanges.
From VerifiedOT.Library.Select Require Import SortSteps.

Set Implicit Arguments.
Unset Strict Implicit.

(** * Sorted lists *)

Section Reordered.
Variables (v order : seq N).
Hypothesis permutes : is_order (len v) order.
Local Notation reordered := (tab (len v) (fun rank => v@(order@rank))).

Lemma reordered_below bound : all_below bound v -> all_below bound reordered.
Proof.
case: permutes => count inside _ small i; rewrite len_tab entry_tab => ?; cases.
by apply/small/inside; lia.
Qed.

Lemma reordered_repeats : only_fillers_repeat reordered <-> only_fillers_repeat v.
Proof.
split=> once i j.
  move=> /(order_onto permutes) [a in_a <-] /(order_onto permutes) [b in_b <-] alike.
  by move: (once a b); rewrite len_tab !entry_tab; cases => -[] // ->; auto.
case: permutes; rewrite /all_below /distinct => -> inside apart.
by rewrite len_tab !entry_tab => ? ?; cases => /once[]; auto.
Qed.

Lemma reordered_is_order : is_order (len v) v -> is_order (len v) reordered.
Proof.
case=> _ /reordered_below small once; split=> // [|i j]; rewrite len_tab //.
case: permutes; rewrite /all_below /distinct => -> inside apart.
by rewrite !entry_tab => ? ?; cases => /once; auto.
Qed.

End Reordered.

Lemma rising_order n v i : is_order n v -> rising v -> i < n -> v@i = i.
Proof.
case=> count inside once up in_i.
have gap a k : a + k < n -> v@a + k <= v@(a + k).
  elim/N.peano_ind: k => [|k IH ?]; first by rewrite !N.add_0_r; lia.
  by move: (up (a + k) (a + N.succ k)) (once (a + k) (a + N.succ k)); lia.
by move: (gap 0 i) (gap i (n - 1 - i)) (inside (i + (n - 1 - i))); rewrite N.add_0_l; lia.
Qed.

(** Each of the first [count] entries, but for the fillers, is less than the next. *)
Definition climbs (v : seq N) (count : N) : Prop :=
  forall i, i < count -> v@i < v@(i + 1) \/ v@i = FILLER.

Lemma rising_repeats v : rising v -> climbs v (len v - 1) <-> only_fillers_repeat v.
Proof.
move=> up; split=> [each i j|once i ?]; last by move: (once i (i + 1)) (up i (i + 1)); lia.
by move: (each i) (each j) (up (i + 1) j) (up (j + 1) i); lia.
Qed.

(** * Ranks *)

Definition slots_of (ranked : Ranked) : seq N :=
  tab (len (Ranked_positions ranked)) (word (Ranked_slots ranked)).

(** [ranked] has [positions] in rising order, and the slot of each. *)
Definition ranks (ranked : Ranked) (positions : seq N) : Prop :=
  [/\ len (Ranked_slots ranked) = 4 * len positions, is_order (len positions) (slots_of ranked),
      Ranked_positions ranked = tab (len positions) (fun rank => positions@((slots_of ranked)@rank))
    & rising (Ranked_positions ranked)].

(** It has room for [t] positions, and may be sorted either way. *)
Definition is_ranked (t : N) (ranked : Ranked) : Prop :=
  [/\ len (Ranked_positions ranked) = t, len (Ranked_slots ranked) = 4 * t,
      all_below (2 ^ 31) (Ranked_positions ranked) & all_below (2 ^ 31) (slots_of ranked)].

Definition unset (t : N) : Ranked := Build_Ranked (zeros t) (zeros (4 * t)).

Lemma unset_is_ranked t : is_ranked t (unset t).
Proof.
split=> [||i|i] /=; rewrite ?len_zeros ?entry_zeros // => _.
by rewrite entry_tab wordE !entry_zeros; case: ifP.
Qed.

Lemma ranks_is_ranked ranked positions : ranks ranked positions -> len positions <= 2 ^ 28 ->
  all_below (2 ^ 31) positions -> is_ranked (len positions) ranked.
Proof.
case=> size order sorted _ few small; split=> //; rewrite ?sorted ?len_tab //.
  exact: reordered_below.
by case: order => _ inside _ i /inside; lia.
Qed.

Section On_host.
Context {host : Shell.Host}.

Lemma ranked_reserve_rule t : rule (Ranked_reserve t) (t <= 2 ^ 28) (Ok (unset t)).
Proof. by move=> few; apply: ends_eq; rewrite /Ranked_reserve; run. Qed.

Lemma ranked_set_ends ranked positions :
  is_ranked (len positions) ranked -> len positions <= 2 ^ 28 -> all_below (2 ^ 31) positions ->
  ends (Ranked_set ranked positions) (ranks^~ positions).
Proof.
case: ranked => old slots [/= count size _ _] few small; rewrite /Ranked_set; run.
apply: (ends_for (holds := fun done ranked => exists2 numbers, ranked = Build_Ranked positions numbers
  & len numbers = 4 * len positions /\ forall slot, slot < done -> word numbers slot = slot)).
- by exists slots => //; split=> //; lia.
- move=> done _ ? [numbers -> [room numbered]]; run.
  exists (with_word numbers done done) => //; split=> [|slot ?]; rewrite ?len_with_word //.
  by rewrite word_with_word; [cases; rewrite ?numbered|..]; lia.
move=> _ [numbers -> [room numbered]]; run.
call sort_by_keys_ends => -[sorted moved] [order [permutes sortedE up ->]]; run.
have [len_order inside _] := permutes.
have slotsE : slots_of (Build_Ranked sorted (gathered 4 order numbers)) = order.
  rewrite -[RHS]tab_entries /slots_of /= sortedE len_tab len_order; apply: eq_tab => rank ?.
  by rewrite /word row_in_gathered; [apply: numbered; have := inside rank|]; lia.
by split; rewrite ?slotsE //=; linear.
Qed.

Lemma are_distinct_ends ranked positions : ranks ranked positions -> all_below (2 ^ 31) positions ->
  ends (Ranked_are_distinct ranked) (fun mask =>
    exists2 test : bool, mask = word_mask test & test <-> only_fillers_repeat positions).
Proof.
case: ranked => sorted slots [_ order /= sortedE up] /(reordered_below order).
move: (reordered_repeats order); rewrite -sortedE -(rising_repeats up) => repeats small.
rewrite /Ranked_are_distinct /KernelRanked.FILLER; cbn [Ranked_positions]; run.
apply: (ends_for (holds := fun rank mask =>
  exists2 test : bool, mask = word_mask test & test <-> climbs sorted (rank - 1))).
- by exists true => //; split=> // _ i; lia.
- move=> rank _ ? [test -> so_far].
  have [? ?] : sorted@(rank - 1) < 2 ^ 31 /\ sorted@rank < 2 ^ 31 by split; apply: small; lia.
  run; rewrite mask_or mask_and N.add_sub; eexists; first reflexivity.
  split=> [/andP[/so_far earlier last] i ?|each].
    by case: (N.eq_dec (i + 1) rank) last => [<-|? _]; [rewrite N.add_sub | apply: earlier]; lia.
  apply/andP; split; first by apply/so_far => i ?; apply: each; lia.
  by have := each (rank - 1); rewrite N.sub_add; lia.
move=> _ [test -> tested]; exists test => //.
by rewrite tested -repeats (_ : N.max _ _ - 1 = len sorted - 1) //; lia.
Qed.

Lemma restore_ends t ranked items length : is_ranked t ranked -> t <= 2 ^ 28 -> 0 < length <= 2 ^ 27 ->
  len items = t * length -> t * length <= 2 ^ 31 ->
  ends (Ranked_restore ranked items length) (fun restored => len restored = len items /\
    (is_order t (slots_of ranked) ->
     forall rank, rank < t -> row length restored (slots_of ranked)@rank = row length items rank)).
Proof.
case: ranked => positions slots [/= <- size _]; set numbers := slots_of _ => small few ? ? ?.
have count : len numbers = len positions by apply: len_tab.
rewrite /Ranked_restore /=; run.
apply: (ends_for_at (before := fun rank => Build_Ranked (patch positions 0 (tab rank (word slots))) slots))
  => [||rank ?|]; side.
- by congr Build_Ranked; pointwise.
- by run; congr Build_Ranked; pointwise.
rewrite patch_all // -[tab _ _]/numbers; clearbody numbers; run.
call (sort_by_keys_ends small) => -[sorted restored] [order [permutes -> up ->]]; run.
have [len_order _ _] := permutes; rewrite len_gathered len_order -count; split=> [|numbered rank]; first lia.
case/(order_onto permutes) => slot inside <-.
have := rising_order (reordered_is_order permutes numbered) up inside.
by rewrite entry_tab; cases => ->; rewrite row_in_gathered //; lia.
Qed.

End On_host.

#[global] Hint Resolve ranked_reserve_rule : rules.
