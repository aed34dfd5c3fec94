(** plan.rs, and the checks of batch_query.rs. A query of either protocol has a row for each transfer,
    of distinct positions: a share of Helix is a row of one. *)

From VerifiedOT.Generated Require Export KernelPlan KernelBatchQuery.
From VerifiedOT.Library.Parties Require Export PickSteps.
From VerifiedOT.Library.Batch Require Export Stacks.

Set Implicit Arguments.
Unset Strict Implicit.

Notation count_of plan := (Shape_count (Plan_shape plan)).
Notation length_of plan := (Shape_length (Plan_shape plan)).

(** The bytes of one transfer's pads. *)
Notation unit_of plan := (Plan_width plan * length_of plan).

Definition is_plan (plan : Plan) : Prop :=
  let n := count_of plan in let length := length_of plan in let t := Plan_picks_each plan in
  [/\ is_shape (n * Plan_transfers plan) length, 0 < t, t * Plan_transfers plan * length <= 2 ^ 31,
      unit_of plan <= 2 ^ 31
    & if Plan_is_helix plan then Plan_width plan = leaves n /\ t = 1 else Plan_width plan = n].

Definition planned (helix : bool) (n length t transfers : N) : Plan :=
  Build_Plan helix (Build_Shape n length) (if helix then leaves n else n) t transfers.

(** What linear arithmetic needs to know of a plan. *)
Lemma plan_sizes plan : is_plan plan ->
  let n := count_of plan in let length := length_of plan in
  let t := Plan_picks_each plan in let transfers := Plan_transfers plan in
  (0 < n <= Plan_width plan /\ Plan_width plan <= 2 ^ 28 /\ 0 < length /\ 0 < unit_of plan <= 2 ^ 31)
  /\ (0 < transfers <= n * transfers /\ n * transfers <= 2 ^ 28)
  /\ (0 < t /\ t * transfers <= t * transfers * length <= 2 ^ 31).
Proof.
case: plan => helix [n length] width t transfers [/= [[total [? _]] _] ? ? ? layout].
have few : 0 < n <= 2 ^ 28 by clear -total; case: (N.eq_dec transfers 0); nia.
have : n <= width <= 2 ^ 28 by case: (leaves_range few); case: helix layout; lia.
by clear layout; nia.
Qed.

Lemma sender_plan plan : is_plan plan -> is_plan (Plan_with_picks_each plan 1).
Proof.
case=> total some reply ? layout; split=> //=; first by clear -some reply; nia.
by case: Plan_is_helix layout => // -[].
Qed.

(** * Queries *)

Definition are_rows (bound each transfers : N) (entries : seq N) : Prop :=
  len entries = transfers * each /\ forall k, k < transfers -> are_picks bound (row each entries k).

(** The entries of one transfer's q_S. *)
Definition sender_each (plan : Plan) : N := if Plan_is_helix plan then 1 else Plan_width plan.

Notation fits_sender plan := (are_rows (Plan_width plan) (sender_each plan) (Plan_transfers plan)).
Notation fits_helper plan := (are_rows (Plan_width plan) (Plan_picks_each plan) (Plan_transfers plan)).

Lemma rows_below bound each transfers entries :
  are_rows bound each transfers entries -> all_below bound entries.
Proof.
case=> whole rows i; rewrite whole => /in_some_row[k [j [-> /rows[_ below _] ?]]].
by rewrite -entry_row //; apply: below; rewrite len_row.
Qed.

Lemma below_row bound each entries k :
  all_below bound entries -> k * each + each <= len entries -> all_below bound (row each entries k).
Proof. by move=> below room j; rewrite len_row => ?; rewrite entry_row //; apply: below; lia. Qed.

Lemma are_shares bound transfers entries :
  len entries = transfers -> all_below bound entries -> are_rows bound 1 transfers entries.
Proof.
move=> whole below; split=> [|k ?]; first lia.
by split=> [||i j]; [| apply: below_row => // |]; linear.
Qed.

Section On_host.
Context {host : Shell.Host}.

Let saturating_rule a b : rule (saturating_product a b) True (N.min (a * b) (USIZE - 1)).
Proof.
move=> _; apply: ends_eq; rewrite /saturating_product /Int.MAX; run; branch=> ?; run; last nia.
have limit : a * b <= USIZE - 1 <-> a <= (USIZE - 1) / b.
  by split=> [?|]; [apply: N.div_le_lower_bound | have := N.mul_div_le (USIZE - 1) b]; nia.
by move: (_ / b) limit => most limit; branch=> ?; run; lia.
Qed.

Lemma plan_new_ends (helix : bool) n length t transfers : is_shape n length -> (helix -> t = 1) ->
  let plan := planned helix n length t transfers in
  ends (Plan_new helix (Build_Shape n length) t transfers) (answers (is_plan plan) (eq^~ plan)).
Proof.
move=> [[few [some _]] _] single plan; rewrite /Plan_new; branch=> ?; run; first by case=> /=; lia.
have total : is_shape (N.min (n * transfers) (USIZE - 1)) length <-> is_shape (n * transfers) length.
  by case: (N.min_spec (n * transfers) (USIZE - 1)) => -[? ->] //; split=> -[[]]; arith.
have reply : N.min (t * transfers) (USIZE - 1) * length <= 2 ^ 31 <-> t * transfers * length <= 2 ^ 31.
  case: (N.min_spec (t * transfers) (USIZE - 1)) => -[+ ->] //; have [+ _] := usize_range.
  by move: USIZE (t * transfers); clear -some; nia.
call shape_new_ends => -[_ [/total ? _]|? /total ?]; run; last by case.
call reply_len_ends => -[_ [/reply ? _]|? /reply ?]; run; last by case.
apply: (ends_with (eq^~ (Plan_width plan))) => [|_ ->]; first by rewrite /=; case: (helix); run.
run; call reply_len_ends => -[_ [? _]|? ?]; run; last by case.
by split=> //; split=> //=; [lia | case: (helix) single => // ->].
Qed.

Lemma plan_stream_rule plan :
  rule (Plan_stream plan) (is_plan plan) (Build_Stream (Plan_transfers plan) (unit_of plan) 0).
Proof. by case/plan_sizes=> ? _; apply: ends_eq; rewrite /Plan_stream; run. Qed.

Let checked_ends plan entries each : is_plan plan -> each * Plan_transfers plan <= 2 ^ 31 ->
  (Plan_is_helix plan -> each = 1) ->
  ends (Query_checked plan entries each)
    (answers (are_rows (Plan_width plan) each (Plan_transfers plan) entries)
       (eq^~ (Build_Query plan entries))).
Proof.
move=> /[dup] /plan_sizes[? [? _]] [_ _ _ _ layout] few single; rewrite /Query_checked; run.
branch=> ?; run; first by case; linear.
case: Plan_is_helix layout single => [[width _] /(_ isT) ?|_ _]; run.
  have [|_ _ low] := @leaves_range (count_of plan); first lia.
  have blank bits : bits < Plan_width plan <-> N.shiftr bits (N.log2_up (count_of plan)) = 0.
    by rewrite N.shiftr_div_pow2 N.div_small_iff -width //; lia.
  subst each; apply: (ends_for (holds := fun k bits =>
    bits < Plan_width plan <-> forall i, i < k -> entries@i < Plan_width plan)); first by split; lia.
    move=> k bits ? so_far; run; rewrite blank N.shiftr_lor N.lor_eq_0_iff -!blank so_far.
    split=> [[before ?] i ?|below]; last by split=> [i ?|]; apply: below; lia.
    by case: (N.eqb_spec i k) => [-> //|?]; apply: before; lia.
  rewrite N.max_0_l => bits; rewrite blank N.shiftr_div_pow2 => below; run.
  move: (bits / _) below => high below; branch=> ?; run; first by move/rows_below/below; lia.
  by split=> //; apply: are_shares; [|apply/below]; linear.
apply: (ends_for_until (holds := fun k _ =>
  forall i, i < k -> are_picks (Plan_width plan) (row each entries i))); first lia.
  move=> k _ [_ /[dup] /(row_inside each) ? inside] before; run.
  rewrite (@part_row _ _ each _ k); try lia.
  call check_query_ends => -[_ [? _]|? ?]; run; last by case=> _ /(_ _ inside).
  by move=> i ?; case: (N.eqb_spec i k) => [-> //|?]; apply: before; lia.
by rewrite N.max_0_l => _ rows; run; split=> //; split=> //; linear.
Qed.

Lemma for_sender_ends plan entries : is_plan plan ->
  ends (Query_for_sender plan entries)
    (answers (fits_sender plan entries) (eq^~ (Build_Query plan entries))).
Proof.
move=> /[dup] valid /[dup] /plan_sizes[_ [? _]] [_ _ _ _].
have := @checked_ends plan entries (sender_each plan) valid; rewrite /Query_for_sender /sender_each.
by case: Plan_is_helix => checked layout; apply: checked => //; lia.
Qed.

Lemma for_helper_ends plan entries : is_plan plan ->
  ends (Query_for_helper plan entries)
    (answers (fits_helper plan entries) (eq^~ (Build_Query plan entries))).
Proof.
move=> /[dup] valid /[dup] /plan_sizes[_ [_ ?]] [_ _ _ _ layout].
by apply: checked_ends => //; [lia | case: Plan_is_helix layout => // -[]].
Qed.

End On_host.

#[global] Hint Resolve plan_stream_rule : rules.
