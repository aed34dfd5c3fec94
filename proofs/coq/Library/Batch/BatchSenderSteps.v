(** batch_sender.rs XORs a key into the pads: each transfer's messages, in the order of its query. *)

From VerifiedOT.Generated Require Import KernelBatchSender.
From VerifiedOT.Library.Common Require Export DatabaseSteps.
From VerifiedOT.Library.Parties Require Import Sent.
From VerifiedOT.Library.Batch Require Export PlanSteps.

Set Implicit Arguments.
Unset Strict Implicit.

Section On_host.
Context {host : Shell.Host}.
Variables (plan : Plan) (entries : seq N) (flat : seq u8).
Local Notation n := (count_of plan).
Local Notation length := (length_of plan).
Local Notation width := (Plan_width plan).
Local Notation transfers := (Plan_transfers plan).
Local Notation unit := (unit_of plan).
Local Notation own k := (row (n * length) flat k).

(** The message that transfer [k] puts at each position. *)
Definition order_of (k : N) : seq N :=
  if Plan_is_helix plan then swapped width entries@k else row width entries k.

Definition batch_key : seq u8 := stack transfers unit (fun k => gathered length (order_of k) (own k)).

Lemma row_key k : k < transfers -> row unit batch_key k = gathered length (order_of k) (own k).
Proof.
by move=> inside; rewrite row_stack // len_gathered /order_of; case: Plan_is_helix; rewrite len_tab.
Qed.

Variable database : Database.
Hypotheses (valid : is_plan plan) (fit : fits_sender plan entries).
Hypothesis stored : stores (n * transfers) length flat database.

Let encrypt_ownE k i pad : k < transfers -> i < n -> len pad = length ->
  Database_encrypt database (k * n + i) pad = Some (xor pad (row length (own k) i)).
Proof. by move=> /(row_inside n) ? ? ?; rewrite (encryptE stored) // ?row_row; [cases | lia]. Qed.

Let encrypt_priorityE k map pads : k < transfers -> len map = n -> all_below n map ->
  len pads = n * length -> is_bytes pads ->
  encrypt_priority database (k * n) map pads = Some (xor pads (gathered length map (own k))).
Proof.
move=> /[dup] /(row_inside n) ? inside count below whole short; have [_ [? _]] := plan_sizes valid.
apply: ends_eq; rewrite /encrypt_priority /LOOKAHEAD; have [-> _ _] := stores_shape stored; run.
apply: (@ends_xor_rows length (gathered length map (own k)) 0); side; last by pointwise.
move=> i w /[dup] /below ? ? ? ?; run; call (prefetchE _ stored); run; call encrypt_ownE; run.
by rewrite (@part_row _ _ length w i) ?row_in_gathered.
Qed.

Section Chunk.
Variables (first count : N) (pads : seq u8).
Hypotheses (inside : first + count <= transfers) (whole : len pads = count * unit).
Hypothesis short : is_bytes pads.
Local Notation encrypted := (xor pads (part batch_key (first * unit) (first * unit + len pads))).

(** The transfers before [k] are encrypted, and the first [i] messages of that one. *)
Let so_far (k i : N) (v : seq u8) : Prop := len v = len pads /\ forall a j, j < width ->
  let index := N.lxor j entries@(first + a) in let pad := row length pads (a * width + j) in
  row length v (a * width + j)
  = if (a <? k) || (a =? k) && (index <? i) then xor pad (row length (own (first + a)) index) else pad.

Let so_far_all v : Plan_is_helix plan -> so_far count 0 v -> v = encrypted.
Proof.
move=> helix [same_len rows]; apply: (@eq_by_rows _ _ unit count) => [||a in_a]; try linear.
have ? := row_inside unit in_a.
rewrite row_xor ?whole -?N.mul_add_distr_r ?row_in_part ?row_key; try lia.
apply: (@eq_by_rows _ _ length width) => [||j /[dup] /(row_inside length) ? in_j]; try linear.
rewrite row_xor ?len_row // /order_of helix row_in_gathered ?len_tab // 2!(row_row width) entry_tab.
by cases; rewrite rows //; cases.
Qed.

Let encrypt_helixE : Plan_is_helix plan ->
  encrypt_helix database n first (part entries first (first + count)) pads = Some encrypted.
Proof.
move=> helix; have [? [? _]] := plan_sizes valid; have [_ _ _ _] := valid; have [+ _] := fit.
rewrite /sender_each helix => count_entries [tree _]; apply: ends_eq.
rewrite /encrypt_helix /LOOKAHEAD; have [-> _ _] := stores_shape stored; run; rewrite /= -tree.
apply: (ends_for (holds := so_far^~ 0)) => [|k v|v]; rewrite ?len_part; first 2 last.
- by rewrite (_ : N.max _ _ = count); [apply: so_far_all | lia].
- by split=> // a j _ /=; cases.
move=> range now; have in_k : k < count by lia.
have ? := row_inside unit in_k.
have in_batch : first + k < transfers by lia.
have ? := row_inside n in_batch.
apply: (ends_for (holds := so_far k)) => // [i {now}v [_ in_i] [same_len rows]|{now}v [? rows]].
  have share : (part entries first (first + count))@k = entries@(first + k) by entries; cases.
  have position : N.lxor i entries@(first + k) < width.
    by rewrite tree; apply: lxor_small; rewrite -tree; [|apply: (rows_below fit)]; linear.
  rewrite get_rule ?share ?len_part; last lia.
  have back j : N.lxor j entries@(first + k) = i <-> j = N.lxor i entries@(first + k).
    by split=> [<-|->]; rewrite lxorK.
  rewrite /=; move: (N.lxor i _) position back => p /[dup] /(row_inside length) ? position back.
  have ? : k * width + p <= (k * width + p) * length by apply: le_times; lia.
  run; call (prefetchE _ stored); run; call encrypt_ownE; run.
  split=> [|a j in_j]; rewrite ?len_patch //.
  rewrite row_patched ?(@part_row _ _ length v (k * width + p)); side.
  rewrite !rows //=; case: N.eqb_spec => [same_row|other].
    have [-> ->] : a = k /\ j = p by apply: (N.div_mod_unique width); lia.
    by rewrite (proj2 (back p)) //; cases.
  by case: (N.eqb_spec a k) other => [->|?] ?; [have := back j => ? |]; cases.
split=> // a j in_j; rewrite rows //=; cases => //.
by rewrite row_row; cases; rewrite xor_zeros.
Qed.

Lemma encrypt_allE : encrypt_all database plan entries first (first + count) pads = Some encrypted.
Proof.
have [? [? _]] := plan_sizes valid; have [_ _ _ _] := valid; have [+ _] := fit; have rows := row_key.
move: encrypt_helixE rows; rewrite /encrypt_all /sender_each /order_of.
case: Plan_is_helix => [/(_ isT) helix _ ? _|_ rows ? square] /=.
  by rewrite slice_rule; [case: N.eqb_spec => [<-|] | linear].
apply: ends_eq; have [-> _ _] := stores_shape stored; rewrite /= -{1}square; run.
apply: (@ends_xor_rows unit batch_key first) => // [|k w in_k ? ?]; first linear.
have in_batch : first + k < transfers by lia.
have ? := row_inside n in_batch.
rewrite rows // square; have ? : unit = n * length by rewrite square.
have ? : k * unit = k * (n * length) by rewrite square.
run.
rewrite (@part_row _ _ n entries (first + k)) ?(@part_row _ _ (n * length) w k) //.
by call encrypt_priorityE; [apply: below_row; [rewrite -square; apply: rows_below fit | linear] | run].
Qed.

End Chunk.

Definition encrypting (sender : Sender) (done : N) : Prop :=
  sender = Build_Sender database (Build_Query plan entries) (Build_Stream transfers unit done)
  /\ done <= transfers.

Lemma sender_xors : xors transfers unit Sender_encrypt batch_key encrypting.
Proof.
move=> _ done chunk [-> ?] short; have [? [? _]] := plan_sizes valid.
rewrite /Sender_encrypt; run; call advance_ends => -[stream [first|e]]; last by case=> -> ?; run.
case=> count [whole inside [[->] ->]]; run.
cbn [Sender_with_stream Sender_database Sender_query Sender_stream].
have encrypted := encrypt_allE inside whole short.
do 2 try (call is_fixed_at_ends => -[/(_ isT) ->|_]; run).
all: by call encrypted; run; exists count.
Qed.

End On_host.

Lemma sender_new_ends {host : Shell.Host} plan entries database : is_plan plan ->
  ends (Sender_new database (Build_Query plan entries))
    (answers (Database_shape database
        = Build_Shape (count_of plan * Plan_transfers plan) (length_of plan))
       (fun sender => encrypting plan entries database sender 0)).
Proof.
move=> /[dup] valid /plan_sizes[_ [? _]]; rewrite /Sender_new /Plan_database; run.
by call require_same_ends => -[_ [? _]|? ?]; run => //; do 2!split=> //; apply: N.le_0_l.
Qed.
