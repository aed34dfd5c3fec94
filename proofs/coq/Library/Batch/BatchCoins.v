(** The readers of Definitions/LibraryBatch.v take from a tape what the kernel draws. *)

From VerifiedOT.Library.Batch Require Export BatchSent.
From VerifiedOT.Lemmas Require Import BitsModel.
Import ShuffleModel TapeModel.

Set Implicit Arguments.
Unset Strict Implicit.

(** A reader that always takes so many [bytes] is given one row after the other. *)
Lemma in_turn_rows A (read : reader A) bytes (f : seq u8 -> A) :
  (forall tape, read tape
     = if bytes <=? len tape then Some (f (row bytes tape 0), part tape bytes (len tape)) else None) ->
  forall count tape, in_turn read count tape =
    if #count * bytes <=? len tape
    then Some (mkseq (fun k => f (row bytes tape #k)) count, part tape (#count * bytes) (len tape))
    else None.
Proof.
move=> each; elim=> [|count IH] tape; first by rewrite ifT ?part_all //; lia.
cbn [in_turn]; rewrite each; case: (N.leb_spec bytes) => ?; last by rewrite ifF //; lia.
cbn [bind]; rewrite IH len_part; case: N.leb_spec => ?; last by rewrite ifF //; lia.
rewrite ifT; last lia.
congr (Some (_ :: _, _)); last by pointwise.
rewrite -/(iota 1 count) (iotaDl 1 0) -[RHS]map_comp; apply: eq_in_mkseq => k inside; congr f.
have /(row_inside bytes) ? : #k < #count by lia.
by pointwise.
Qed.

Lemma row_take bytes (tape : seq u8) :
  bytes <= len tape -> take (N.to_nat bytes) tape = row bytes tape 0.
Proof. by move=> long; rewrite take_part //; apply: part_row. Qed.

Section Plan.
Variable plan : Plan.
Hypothesis valid : is_plan plan.
Local Notation n := (count_of plan).
Local Notation length := (length_of plan).
Local Notation width := (Plan_width plan).
Local Notation transfers := (Plan_transfers plan).
Local Notation unit := (unit_of plan).
Local Notation protocol := (protocol_of plan).

Definition pads_in (bytes : seq u8) : seq message := cut (N.to_nat width) (N.to_nat length) bytes.

Lemma pads_inP bytes : len bytes = unit ->
  sized (N.to_nat width) (N.to_nat length) (pads_in bytes) /\ flatten (pads_in bytes) = bytes.
Proof.
move=> whole; split; first by apply: sized_cut; move: whole; rewrite /len; lia.
by rewrite flatten_cut_part !N2Nat.id ?part_all //; lia.
Qed.

Lemma read_padsE tape : read_pads protocol n length tape =
  if unit <=? len tape then Some (pads_in (row unit tape 0), part tape unit (len tape)) else None.
Proof.
have [? _] := plan_sizes valid; have [[_ ?] _] := plan_shape valid.
rewrite /read_pads /batch_unit pads_eachE // N.ltb_antisym; case: N.leb_spec => //= long.
have room : (N.to_nat width * N.to_nat length <= size tape)%nat by move: long; rewrite /len; lia.
rewrite -{1}[width]N2Nat.id -{1}[length]N2Nat.id pads_from_tapeE //; last first.
  by rewrite /within_limits; lia.
rewrite /= drop_part -row_take // /pads_in -{1}(cat_take_drop (N.to_nat unit) tape) cut_cat //.
by rewrite size_takel; lia.
Qed.

(** [query] is the q_S that these coins make. *)
Definition makes (coins : QueryCoins) (query : seq N) : Prop :=
  match coins with
  | HelixBits bits =>
      [/\ Plan_is_helix plan, size bits = up_log 2 (N.to_nat n) & query = [:: #(value bits)]]
  | PriorityDraws draws =>
      [/\ Plan_is_helix plan = false, are_draws (N.to_nat n) draws & query = shuffled draws]
  end.

Let limits : 0 < n <= 2 ^ 28. Proof. by have [[]] := plan_shape valid. Qed.
Let heightN : N.log2_up n = #(up_log 2 (N.to_nat n)). Proof. by rewrite -log2_upE N2Nat.id. Qed.

Let read_bitsE tape : let height := N.log2_up n in read_query ByHelix n tape =
  if height <=? len tape
  then Some (HelixBits (low_bits (row height tape 0)), part tape height (len tape)) else None.
Proof.
have [_ _ low] := leaves_range limits; rewrite /read_query -{1}[n]N2Nat.id heightE; last lia.
rewrite /= -heightN N.ltb_antisym; case: N.leb_spec => //= long.
rewrite -{1}[N.log2_up n]N2Nat.id bits_from_tapeE /= ?row_take ?drop_part //.
by move: long; rewrite /len; lia.
Qed.

Let read_drawsE count tape : any_tape tape -> in_turn (read_query ByPriority n) count tape
  = let? (each, rest) := many_draws n count tape in Some (map PriorityDraws each, rest).
Proof.
elim: count tape => // count IH tape finite; cbn [in_turn many_draws].
have -> : read_query ByPriority n tape
    = let? (draws, rest) := next_draws n tape in Some (PriorityDraws draws, rest).
  rewrite /read_query /next_draws -{1}[n]N2Nat.id draws_from_any_tapeE //; last first.
    by rewrite /within_limits; lia.
  by rewrite /= Nat2N.id; case: ifP.
case drawn: (next_draws n tape) => [[draws rest]|] //; cbn [bind].
rewrite IH; first by case: (many_draws _ _ _) => [[]|].
by have [_ _] := next_draws_valid limits drawn; move: finite; rewrite /any_tape; lia.
Qed.

Lemma read_queries tape : any_tape tape ->
  let read := in_turn (read_query protocol n) (N.to_nat transfers) tape in
  if drawn_query plan tape is Some (q_s, rest) then
    exists2 coins, read = Some (mkseq coins (N.to_nat transfers), rest)
      & forall k, #k < transfers -> makes (coins k) (row (sender_each plan) q_s #k)
  else read = None.
Proof.
move=> finite; have [_ _ _ _] := valid; rewrite /= /drawn_query /protocol_of /sender_each.
case helix: (Plan_is_helix plan) => [] layout.
  rewrite (in_turn_rows (f := fun bytes => HelixBits (low_bits bytes)) read_bitsE) N2Nat.id.
  case: ifP => // _; eexists=> [|k /N.ltb_lt inside]; first reflexivity.
  by split; rewrite ?row_one ?entry_tab ?inside // size_map size_mkseq heightN Nat2N.id.
rewrite read_drawsE //; case drawn: (many_draws _ _ _) => [[each rest]|] //=.
have [count all_valid] := many_draws_valid limits drawn.
exists (fun k => PriorityDraws (nth [::] each k)) => [|k inside].
  by rewrite -count -{1}(mkseq_nth [::] each) /mkseq -map_comp.
have [|_] := row_of_draws (k := #k) limits drawn; rewrite ?Nat2N.id; first lia.
have own : are_draws (N.to_nat n) (nth [::] each k) by apply: all_valid; lia.
by move=> found; split; rewrite // layout row_stack ?found //; case: (shuffled_order own).
Qed.

End Plan.
