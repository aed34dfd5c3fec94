(** inverse.rs. Whether the items are tracked or looked up, they end up [placed] in the map. *)

From VerifiedOT.Generated Require Import KernelInverse.
From VerifiedOT.Library.Locate Require Export SwapSteps.
From VerifiedOT.Library.Logic Require Import RowRanges.
From VerifiedOT.Library.Select Require Import KeepSteps.

Set Implicit Arguments.
Unset Strict Implicit.

Lemma slots_small n items : n <= 2 ^ 28 -> are_slots n items -> all_below (2 ^ 31) items.
Proof. by move=> ? [_ inside] i /inside; lia. Qed.

(** The word of each of the first [count] entries of [map] tells its position. *)
Definition inverts (map : seq N) (count : N) (inverse : seq u8) : Prop :=
  len inverse = len map * 4 /\
  forall position, position < count -> word inverse map@position = N.lxor position FILLER.

(** A filler is past the end of [inverse], so its word is zero. *)
Lemma kept_positions n map items inverse :
  n <= 2 ^ 28 -> is_order n map -> are_slots n items -> inverts map n inverse ->
  tab (len items) (fun slot => N.lxor (word (gathered 4 items inverse) slot) FILLER) = placed map items.
Proof.
move=> few order [_ valid] [size inverted]; have [count _ _] := order.
rewrite -[RHS]tab_entries len_placed; apply: eq_tab => slot inside.
rewrite /word row_in_gathered //; have := entry_placed order inside; cbv zeta.
case: N.ltb_spec => [_ [/inverted + <-]|past ->]; first by rewrite /word => ->; rewrite lxorK.
by rewrite (row_past size); [case: (valid _ inside) => [|->] // | ]; lia.
Qed.

Section On_host.
Context {host : Shell.Host}.

Lemma look_up_ends n map items :
  0 < n <= 2 ^ 28 -> is_order n map -> 0 < len items <= 2 ^ 28 -> are_slots n items ->
  ends (look_up map items) (eq^~ (Ok (placed map items))).
Proof.
move=> limits order few slots; have [count inside once] := order.
have small := slots_small (proj2 limits) slots.
rewrite /look_up /LOOKAHEAD /KernelRanked.FILLER; run.
apply: (ends_for (holds := inverts map)) => [|position inverse [_ in_map] [size so_far]|inverse].
- by split=> [|?]; linear.
- have ? := inside _ in_map; have ahead := inside (position + 64); run.
  apply: (ends_with (fun=> True)) => [|_ _]; first by branch=> ?; run.
  run; split=> [|other ?]; first by rewrite len_with_word.
  rewrite word_with_word; [|lia | by apply: lxor_small; lia].
  case: N.eqb_spec => [/once -> //|differ]; first lia.
  by apply: so_far; case: (N.eq_dec other position) differ => [->|]; lia.
rewrite N.max_0_l count => inverted; have [size _] := inverted; run.
have sizes : are_sizes n 4 by split; lia.
call (keep_reserve_ends sizes few) => -[keep [_ reserved]|? []]; run; last lia.
call (keep_aim_ends reserved) => -[aimed mask] [keeps _]; run.
call (absorbs_step (keep_absorbs n 4 items) keeps) => -[filled answer].
case/(advanced (count := n)) => [|||[[] ->] full]; try lia.
run; call (keep_finish_ends full) => -[kept [_ [_ /(_ slots) ->]]|? []] //; run.
apply: (ends_each (f := fun slot => N.lxor (word (gathered 4 items inverse) slot) FILLER)); side.
  by move=> slot positions ? + _; rewrite len_zeros => ?; run.
by run; rewrite patch_all ?lengths // (kept_positions _ order) //; lia.
Qed.

Lemma map_and_positions_ends n items tape :
  0 < n <= 2 ^ 28 -> len items <= 2 ^ 28 -> are_slots n items -> any_tape tape ->
  ends (map_and_positions n items tape)
    (drew n tape (fun order made => made = (order, placed order items))).
Proof.
move=> limits few slots finite; have small := slots_small (proj2 limits) slots.
rewrite /map_and_positions /MOST_TRACKED; branch=> ?; run.
  call shuffle_ends => -[[[map positions] rest] answer] /(drew_cases limits).
  case: answer => [[] [order [is_order [-> ->] drawn]]|e [[->] dry]]; run => //.
  by apply: drawn; rewrite identity_reordered.
call draw_map_ends => -[rest answer] /(drew_cases limits).
case: answer => [map [order [is_order -> drawn]]|e [[->] dry]]; run => //.
by call (look_up_ends limits is_order) => _ ->; run; apply: drawn.
Qed.

Lemma positions_alone_ends n items tape :
  0 < n <= 2 ^ 28 -> len items <= 2 ^ 28 -> are_slots n items -> any_tape tape ->
  ends (positions_alone n items tape)
    (drew n tape (fun order positions => positions = placed order items)).
Proof.
move=> limits few slots finite; have small := slots_small (proj2 limits) slots.
rewrite /positions_alone /MOST_TRACKED; branch=> ?; run.
  call shuffle_ends => -[[[nothing positions] rest] answer] /(drew_cases limits).
  by case: answer => [[] [order [_ [_ ->] drawn]]|e [[->] dry]]; run => //; apply: drawn.
call draw_map_ends => -[rest answer] /(drew_cases limits).
case: answer => [map [order [is_order -> drawn]]|e [[->] dry]]; run => //.
by call (look_up_ends limits is_order) => _ ->; run; apply: drawn.
Qed.

End On_host.
