(** The helper of batch_filter.rs, which the receiver also uses for its pads. It always holds what it
    would keep of the bytes so far, since those that are yet to come count as zeros. *)

From VerifiedOT.Library.Select Require Import ScanSteps.
From VerifiedOT.Library.Batch Require Export PlanSteps.
From VerifiedOT.Generated Require Import KernelBatchFilter.

Set Implicit Arguments.
Unset Strict Implicit.

(** The messages of [v] that [count] transfers keep, each at its own positions. *)
Definition filtered (plan : Plan) (count : N) (positions : seq N) (v : seq u8) : seq u8 :=
  stack count (Plan_picks_each plan * length_of plan) (fun k =>
    gathered (length_of plan) (row (Plan_picks_each plan) positions k) (row (unit_of plan) v k)).

Section On_host.
Context {host : Shell.Host}.

Lemma copy_eachE kept messages width length positions :
  all_below width positions -> len messages = width * length -> len kept = len positions * length ->
  len messages < USIZE -> len kept < USIZE ->
  copy_each kept messages length positions = Some (gathered length positions messages).
Proof.
move=> below ? whole ? ?; apply: ends_eq; rewrite /copy_each; run.
apply: (@ends_rows _ _ length (fun i j => messages@(positions@i * length + j))); side.
  move=> i w /[dup] /below /(row_inside length) ? ? ? ? _; run.
  by congr patch; pointwise.
by rewrite patch_all ?len_grid.
Qed.

Variable plan : Plan.
Local Notation length := (length_of plan).
Local Notation width := (Plan_width plan).
Local Notation t := (Plan_picks_each plan).
Local Notation transfers := (Plan_transfers plan).
Local Notation unit := (unit_of plan).

Lemma len_filtered count positions v : len (filtered plan count positions v) = count * (t * length).
Proof. exact: len_stack. Qed.

Lemma row_filtered count positions v k : k < count ->
  row (t * length) (filtered plan count positions v) k
  = gathered length (row t positions k) (row unit v k).
Proof. by move=> inside; rewrite row_stack // len_gathered len_row. Qed.

Hypothesis valid : is_plan plan.

Section Chunk.
Variables (count : N) (chunk : seq u8) (positions : seq N).
Hypotheses (few : count <= transfers) (short : is_bytes chunk) (whole : len chunk = count * unit).
Hypotheses (each : len positions = count * t) (below : all_below width positions).
Local Notation blank := (zeros (count * (t * length))).

Let room : count * t <= count * (t * length) <= 2 ^ 31.
Proof.
have [[_ [_ [some _]]] [_ [_ [_ reply]]]] := plan_sizes valid.
by have := N.mul_le_mono_r _ _ (t * length) few; clear -some reply; nia.
Qed.

Let select_eachE : t = 1 ->
  select_each blank chunk width length positions = Some (filtered plan count positions chunk).
Proof.
have [? _] := plan_sizes valid; rewrite /filtered /select_each => single.
move: room each; rewrite single N.mul_1_l N.mul_1_r => ? count_positions.
apply: ends_eq; run; rewrite count_positions.
apply: (ends_stack _ _ erefl) => [|k w /[dup] /(row_inside unit) ? inside ? ? same_row].
  exact: len_zeros.
have ? : k * width <= k * width * length by apply: le_times; lia.
have /N.ltb_lt wanted : positions@k < width by apply: below; linear.
run; rewrite wanted (@part_row _ _ unit chunk k) ?(@part_row _ _ length w k); try lia.
rewrite row_one gathered_one same_row !len_row put_patch; last linear.
split=> //; congr patch.
by pointwise; rewrite byte_0xor.
Qed.

Let select_from_pairsE : t = 1 -> width = 2 ->
  select_from_pairs blank chunk length positions = Some (filtered plan count positions chunk).
Proof.
have [? _] := plan_sizes valid; rewrite /filtered /select_from_pairs => single two.
move: room each whole below; rewrite single two N.mul_1_l N.mul_1_r => ? count_positions ? shares.
apply: ends_eq; run; rewrite count_positions.
apply: (ends_stack _ _ erefl) => [|k w inside ? ? same_row]; first exact: len_zeros.
have ? : positions@k < 2 by apply: shares; linear.
run; rewrite (_ : U8.xor _ _ = byte_mask (positions@k =? 0)); last by case: N.eqb_spec => [->|?]; [|have -> : positions@k = 0 by lia].
have blank j : j < length -> w@(k * length + j) = zero.
  by move=> /N.ltb_lt in_j; move/(congr1 (entry^~ j)): same_row; rewrite !entry_tab in_j; cases.
rewrite row_one gathered_one len_row; have [->|->] : positions@k = 0 \/ positions@k = 1 by lia.
all: by cbn [N.eqb Pos.eqb]; run; split=> //; pointwise; rewrite ?N.add_0_l ?blank ?byte_0xor; try same; lia.
Qed.

Lemma filterE : filter blank chunk plan length positions = Some (filtered plan count positions chunk).
Proof.
have [[? _] [_ [? _]]] := plan_sizes valid; rewrite /filter; case: valid => _ _ _ ?.
case: Plan_is_helix => [[_ single]|_] /=.
  by case: N.eqb_spec => [/(select_from_pairsE single)|_]; last exact: select_eachE.
apply: ends_eq; run; rewrite each N.div_mul; last lia.
apply: (ends_stack _ _ erefl) => [|k w inside ? ? _]; first exact: len_zeros.
have ? := row_inside unit inside; have ? := row_inside t inside.
have ? : count <= count * t by apply: le_times.
run; rewrite (_ : part (part chunk _ _) _ _ = row unit chunk k); last by pointwise.
rewrite (_ : part (part positions _ _) _ _ = row t positions k); last by pointwise.
have own : all_below width (row t positions k) by apply: below_row => //; linear.
call (copy_eachE own); run.
by split; [congr patch | ]; linear.
Qed.

End Chunk.

Variable entries : seq N.
Hypothesis fit : fits_helper plan entries.
Local Notation kept := (filtered plan transfers entries).

Let kept_past done seen k : len seen = done * unit -> done <= k < transfers ->
  row (t * length) (kept seen) k = zeros (t * length).
Proof.
by move=> whole [past inside]; rewrite row_filtered // (row_past whole) ?gathered_zeros ?len_row.
Qed.

Let kept_blank done count seen : len seen = done * unit -> done + count <= transfers ->
  part (kept seen) (done * t * length) ((done + count) * t * length) = zeros (count * (t * length)).
Proof.
move=> whole inside; apply: (@eq_by_rows _ _ (t * length) count) => [||k ?]; try linear.
rewrite -!N.mul_assoc row_in_part ?(kept_past whole); try lia.
by apply: eq_tab => j _; rewrite entry_zeros.
Qed.

Let kept_cat done count seen chunk :
  len seen = done * unit -> len chunk = count * unit -> done + count <= transfers ->
  patch (kept seen) (done * t * length)
    (filtered plan count (part entries (done * t) ((done + count) * t)) chunk)
  = kept (seen ++ chunk).
Proof.
move=> whole more /[dup] /(N.mul_le_mono_r _ _ (t * length)) ? inside.
apply: (@eq_by_rows _ _ (t * length) transfers) => [||k ?]; rewrite ?len_patch ?len_filtered //.
rewrite -N.mul_assoc (row_in_patch (count := count)) ?len_filtered; try lia.
case: ifP => within; rewrite !row_filtered ?(row_in_cat _ _ whole) //; try lia.
  by rewrite row_in_part; [cases; same | lia..].
by case: N.ltb_spec => // ?; rewrite (row_past whole) ?(row_past more) //; lia.
Qed.

Definition filtering (helper : Helper) (done : N) (seen : seq u8) : Prop :=
  [/\ helper = Build_Helper (Build_Stream transfers unit done) (Build_Query plan entries) (kept seen),
      done <= transfers & len seen = done * unit].

Lemma helper_new_ends :
  exists2 helper, Helper_new (Build_Query plan entries) = Some (Ok helper) & filtering helper 0 [::].
Proof.
have [_ [_ ?]] := plan_sizes valid; have [whole _] := fit.
eexists; last by split=> //; apply: N.le_0_l.
apply: ends_eq; rewrite /Helper_new; cbn [Query_plan Query_entries]; rewrite whole.
run; congr (Ok (Build_Helper _ _ _)).
rewrite -N.mul_assoc -(@kept_blank 0 transfers [::]) ?part_all ?len_filtered //; lia.
Qed.

Lemma helper_absorbs : absorbs transfers unit Helper_absorb Helper_stream filtering.
Proof.
split=> [_ done seen [-> ? ?] //|_ done seen chunk [-> ? whole] short].
have [? [? ?]] := plan_sizes valid; have [count_entries _] := fit.
rewrite /Helper_absorb; run; call advance_ends => -[stream [first|e]]; last by case=> -> ?; run.
case=> count [more inside [[->] ->]].
have ? := N.mul_le_mono_r _ _ t inside; have ? := N.mul_le_mono_r _ _ (t * length) inside.
have ? := len_filtered transfers entries seen; rewrite /Helper_with_stream /Helper_with_kept /=; run.
set positions := part entries _ _; have below : all_below width positions.
  by move=> i; rewrite /positions len_part => ?; entries; cases; apply: (rows_below fit); linear.
have ? := len_filtered count positions chunk.
have filtering_chunk : filter (zeros (count * (t * length))) chunk plan length positions
    = Some (filtered plan count positions chunk) by apply: filterE; rewrite // /positions; linear.
apply: (ends_with (eq^~ (Build_Helper (Build_Stream transfers unit (done + count))
  (Build_Query plan entries) (kept (seen ++ chunk))))) => [|_ ->]; last first.
  by run; exists count; split=> //; split=> //; linear.
rewrite slice_rule ?kept_blank //=; last by clear below; linear.
by do 2?[case: N.eqb_spec => [<-|_]]; rewrite filtering_chunk; run; rewrite kept_cat.
Qed.

Lemma helper_finish_ends helper done seen : filtering helper done seen ->
  ends (Helper_finish helper) (answers (done = transfers) (eq^~ (kept seen))).
Proof. by case=> -> _ _; rewrite /Helper_finish; run; call finish_ends => -[? []|]. Qed.

End On_host.
