(** [generate] of batch_query.rs: q_S comes from the tape alone, and q_T from q_S and the picks. *)

From VerifiedOT.Library.Common Require Export ShareSteps.
From VerifiedOT.Library.Batch Require Export ShuffleSteps.
Import ShuffleModel.

Set Implicit Arguments.
Unset Strict Implicit.

Lemma many_draws_valid n count tape each rest : 0 < n <= 2 ^ 28 ->
  many_draws n count tape = Some (each, rest) ->
  size each = count /\ forall k, (k < count)%nat -> are_draws (N.to_nat n) (nth [::] each k).
Proof.
move=> limits; elim: count tape each => [|count IH] tape each /=; first by case=> <-.
case first: (next_draws n tape) => [[draws later]|] //=.
case: (many_draws n count later) (IH later) => // -[others ?] /= + [<- same_rest].
rewrite same_rest => /(_ _ erefl)[<- valid]; split=> // -[_|k /valid //].
by case: (next_draws_valid limits first).
Qed.

Lemma row_of_draws n count tape each rest k : 0 < n <= 2 ^ 28 ->
  many_draws n count tape = Some (each, rest) -> k < #count ->
  len (flatten each) = #count * n /\ row n (flatten each) k = nth [::] each (N.to_nat k).
Proof.
move=> limits /(many_draws_valid limits)[<- valid] inside.
have whole i : (i < size each)%nat -> len (nth [::] each i) = n.
  by move/valid/draws_size; rewrite /len => ->; apply: N2Nat.id.
rewrite -{1 3}(mkseq_nth [::] each) (flatten_stack whole) len_stack row_stack ?whole //; lia.
Qed.

Lemma one_pick n index : index < n -> are_picks n [:: index].
Proof. by move=> ?; split=> [|i|i j]; rewrite len_cons len_nil ?entry_cons; cases; lia. Qed.

Section Queries.
Variable plan : Plan.
Local Notation n := (count_of plan).
Local Notation t := (Plan_picks_each plan).
Local Notation transfers := (Plan_transfers plan).
Local Notation height := (N.log2_up n).

(** q_S and the rest of the tape, unless that runs dry. *)
Definition drawn_query (tape : seq u8) : option (seq N * seq u8) :=
  if Plan_is_helix plan then
    if transfers * height <=? len tape
    then Some (tab transfers (fun k => share (row height tape k)),
      part tape (transfers * height) (len tape))
    else None
  else
    let? (each, rest) := many_draws n (N.to_nat transfers) tape in
    Some (stack transfers n (fun k => shuffled (row n (flatten each) k)), rest).

(** Where transfer [k] puts its picks. *)
Definition positions_of (q_s picks : seq N) (k : N) : seq N :=
  if Plan_is_helix plan then [:: N.lxor q_s@k picks@k] else placed (row n q_s k) (row t picks k).

Definition helper_query (q_s picks : seq N) : seq N := stack transfers t (positions_of q_s picks).

Hypothesis valid : is_plan plan.

Lemma row_helper_query q_s picks k :
  k < transfers -> row t (helper_query q_s picks) k = positions_of q_s picks k.
Proof.
move=> inside; rewrite row_stack // /positions_of; have [_ _ _ _] := valid.
by case: Plan_is_helix => [[_ ->]|_]; rewrite ?len_placed ?len_row.
Qed.

Let drawn_draws tape each rest k : many_draws n (N.to_nat transfers) tape = Some (each, rest) ->
  k < transfers -> are_draws (N.to_nat n) (row n (flatten each) k).
Proof.
have [? _] := plan_sizes valid; have limits : 0 < n <= 2 ^ 28 by lia.
move=> drawn ?; have [|_ ->] := row_of_draws (k := k) limits drawn; first lia.
by apply: (many_draws_valid limits drawn).2; lia.
Qed.

Lemma drawn_query_fits tape q_s rest : drawn_query tape = Some (q_s, rest) -> fits_sender plan q_s.
Proof.
have [? _] := plan_sizes valid; have [_ _ _ _] := valid; rewrite /drawn_query /sender_each.
case: Plan_is_helix => [[-> _]|->].
  case: ifP => // _ [<- _]; apply: are_shares => [|k]; rewrite len_tab // entry_tab => /N.ltb_lt ->.
  by apply: N.lt_le_trans (share_small _) _; rewrite len_row; apply: N.le_refl.
case drawn: (many_draws _ _ _) => [[each ?]|] // [<- _]; split=> [|k inside]; first exact: len_stack.
have [count ? ?] := shuffled_order (drawn_draws drawn inside).
by rewrite row_stack //; split; rewrite // count; lia.
Qed.

Lemma helper_query_fits q_s picks :
  fits_sender plan q_s -> are_rows n t transfers picks -> fits_helper plan (helper_query q_s picks).
Proof.
move=> fit wanted; split=> [|k inside]; first exact: len_stack.
have [? _] := plan_sizes valid; have [_ _ _ _] := valid.
move: fit; rewrite row_helper_query // /positions_of /sender_each.
case: Plan_is_helix => [shares [tree single]|[_ /(_ _ inside)[_ ? ?]] square]; last first.
  by rewrite square; apply: placed_picks; [rewrite -square; split; rewrite ?len_row | apply: wanted.2].
have ? : q_s@k < Plan_width plan by apply: (rows_below shares); rewrite shares.1; lia.
have ? : picks@k < n by apply: (rows_below wanted); rewrite wanted.1 single; lia.
by rewrite tree; apply/one_pick/lxor_small; rewrite -tree; lia.
Qed.

Context {host : Shell.Host}.
Variables (picks : seq N) (tape : seq u8).

(** A step has made both queries if the picks are good and the tape lasts, and [P] holds of them. *)
Definition queried {T} (P : seq N -> seq N -> T -> Prop) (result : seq u8 * result T Error) : Prop :=
  match result.2 with
  | Ok made => are_rows n t transfers picks /\
      exists2 q_s, drawn_query tape = Some (q_s, result.1) & P q_s (helper_query q_s picks) made
  | Err e => are_rows n t transfers picks -> e = Error_Dry /\ drawn_query tape = None
  end.

Section In_range.
Hypotheses (count : len picks = transfers * t) (below : all_below n picks).

Let split_eachE bytes : Plan_is_helix plan -> len bytes = transfers * height -> len bytes < USIZE ->
  let q_s := tab transfers (fun k => share (row height bytes k)) in
  split_each bytes height picks (zeros transfers) (zeros transfers)
  = Some (q_s, tab transfers (fun k => N.lxor q_s@k picks@k)).
Proof.
move=> helix ? ? q_s; have [? [? _]] := plan_sizes valid; have [|_ _ ?] := @leaves_range n; first lia.
have each : len picks = transfers by have [_ _ _ _] := valid; rewrite count helix => -[_ ->]; lia.
pose (upto k (f : N -> N) := tab transfers (fun i => if i <? k then f i else 0)).
apply: ends_eq; rewrite /split_each; run; rewrite each.
apply: (ends_for_at (before := fun k => (upto k (entry q_s), upto k (fun i => N.lxor q_s@i picks@i))))
  => [||k [_ inside]|]; rewrite /upto; first lia; cycle 1.
- have ? := row_inside height inside; have ? : picks@k < n by apply: below; lia.
  run; rewrite (@part_row _ _ height bytes k); try lia.
  have <- : q_s@k = share (row height bytes k) by rewrite entry_tab; cases.
  by move: (entry q_s) => f; congr pair; pointwise.
all: by congr pair; apply: eq_tab => i ?; rewrite ?entry_tab; cases.
Qed.

Lemma helix_queries_ends : Plan_is_helix plan ->
  ends (helix_queries plan picks tape) (queried (fun q_s q_t => eq^~ (q_s, q_t))).
Proof.
move=> helix; have [? [? _]] := plan_sizes valid; have [_ _ _ _] := valid; rewrite helix => -[_ single].
have each : len picks = transfers by rewrite count single; lia.
have ? : height * transfers <= n * transfers by apply/N.mul_le_mono_r/N.log2_up_le_lin; lia.
rewrite /helix_queries /queried /drawn_query helix each; run; rewrite len_zeros (N.mul_comm height).
case: N.leb_spec => ?; run => //.
rewrite (specialised (fun height => bind (split_each _ height picks _ _) _)); run; call split_eachE; run.
split; first by rewrite single; apply: are_shares.
have -> : tab transfers (fun k => share (row height (part tape 0 (transfers * height)) k))
    = tab transfers (fun k => share (row height tape k)).
  by apply: eq_tab => k /(row_inside height) ?; congr share; pointwise.
eexists=> //; congr pair; apply: (@eq_by_rows _ _ t transfers) => [||k ?].
- by rewrite len_tab single; lia.
- exact: len_stack.
by rewrite row_helper_query // /positions_of helix single row_one entry_tab; cases.
Qed.

Lemma priority_queries_ends : Plan_is_helix plan = false -> any_tape tape ->
  ends (priority_queries plan picks tape) (queried (fun q_s q_t => eq^~ (q_s, q_t))).
Proof.
move=> priority finite; have [? [? ?]] := plan_sizes valid; have [_ _ _ _] := valid.
rewrite /priority_queries /queried /drawn_query /helper_query /positions_of priority => ->.
have [|||drawer made filled] := @fill_many_ends _ n transfers tape _ _ _ finite; try lia.
run; rewrite len_zeros; call made; run; call filled => -[[[_ rest] draws] answer].
case drawn: (many_draws _ _ _) => [[each later]|] => [[-> -> ->]|->]; run => //.
have [||whole _] := row_of_draws (k := 0) _ drawn; try lia.
rewrite (specialised (fun n => let? (maps, answer) := shuffle_each plan n picks _ in _)); run.
call shuffle_each_ends => [k /(drawn_draws drawn) //|[maps found] [->]].
case: found => [_ [? ->]|? ?]; run => //.
by split=> //; eexists.
Qed.

End In_range.

Let highest_ends : ends (highest_of picks) (fun highest => highest < n <-> all_below n picks).
Proof.
have [? _] := plan_sizes valid; rewrite /highest_of; run.
apply: (ends_for (holds := fun k highest => highest < n <-> forall i, i < k -> picks@i < n)).
- by split; lia.
- move=> k highest ? so_far; run; rewrite N.max_lub_lt_iff so_far.
  split=> [[before ?] i ?|below]; last by split=> [i ?|]; apply: below; lia.
  by case: (N.eqb_spec i k) => [-> //|?]; apply: before; lia.
by rewrite N.max_0_l.
Qed.

Lemma generate_ends : any_tape tape -> ends (generate plan picks tape)
  (queried (fun q_s q_t => eq^~ (Build_Query (Plan_with_picks_each plan 1) q_s, Build_Query plan q_t))).
Proof.
move=> finite; have [? [_ ?]] := plan_sizes valid; rewrite /generate /Plan_for_sender; run.
branch=> ?; run; first by case; linear.
have count : len picks = transfers * t by linear.
call highest_ends => highest range; run.
call in_range_ends => -[_ [/range below _]|? /range ?]; run; last by move/rows_below.
branch=> protocol; run; [call helix_queries_ends | call priority_queries_ends].
all: by case=> rest [? [? [q_s ? ->]]|//]; run; split=> //; exists q_s.
Qed.

End Queries.
