(** A batch: many transfers of one protocol at once, each for [t] of [n] messages of [length] bytes.
    First the library's run, and then the spec's runs that it stands for. *)

From mathcomp Require Import all_ssreflect.
From VerifiedOT Require Import Prelude Machine.
From VerifiedOT Require Shell.
From VerifiedOT.Definitions Require Import Real Library Transcripts.
From VerifiedOT.Generated Require Message Bits Tape Helix Priority.
From VerifiedOT.Generated Require Import KernelShape KernelPlan KernelBatchQuery.
From VerifiedOT.Generated Require Import KernelBatchSender KernelBatchFilter.

Local Open Scope N_scope.

Variant Protocol := ByHelix | ByPriority.

(** One transfer's messages and picks. *)
Definition Input : Type := seq message * seq usize.

Section Batch.
Variables (protocol : Protocol) (n length t : usize).

(** The pads of one transfer, and their bytes. A chunk is a whole number of those. *)
Definition pads_each : N := if protocol is ByHelix then 2 ^ N.log2_up n else n.
Definition batch_unit : N := pads_each * length.

Definition is_input (input : Input) : Prop :=
  let: (messages, picks) := input in
  [/\ Message.has_sizes messages n length = Some true, Vec.len picks = t
    & if protocol is ByHelix
      then exists2 index, picks = [:: index] & Helix.valid_inputs messages index = Some true
      else Priority.valid_inputs messages picks = Some true].

(** The library's limits on a batch. [serves] adds one on the size of the database. *)
Definition admits_batch (transfers : N) : Prop :=
  [/\ 0 < transfers, n * transfers <= 2 ^ 28, t * transfers * length <= 2 ^ 31 & batch_unit <= 2 ^ 31].

(** * The library *)

Section Library.
Context {host : Shell.Host}.
Variables (transfers : usize) (store : Store) (cutting : Cutting).

Definition plan_for (t : usize) : outcome Plan :=
  let! shape := Shape_new n length in
  if protocol is ByHelix then Plan_helix shape transfers else Plan_priority shape t transfers.

(** The sender is not told [t]. *)
Definition batch_sender (q_s : seq u32) (pads : seq u8) : outcome (seq u8) :=
  let! plan := plan_for 1 in
  let! database := load store in
  let! query := Query_for_sender plan q_s in
  let! sender := Sender_new database query in
  let! (_, res_t) := transform Sender_encrypt sender (chunked batch_unit (pad_chunks cutting) pads) in
  Some (Ok res_t).

Definition batch_helper (q_t : seq u32) (res_t : seq u8) : outcome (seq u8) :=
  let! plan := plan_for t in
  let! query := Query_for_helper plan q_t in
  let! helper := Helper_new query in
  let! helper := consume Helper_absorb helper (chunked batch_unit (ciphertext_chunks cutting) res_t) in
  Helper_finish helper.

Definition batch_library (picks : seq usize) (tape : seq u8) : outcome Transcript :=
  let! plan := plan_for t in
  let! (tape, (receiver, Build_Query _ q_s, Build_Query _ q_t)) :=
    mutating (Receiver_new plan picks tape) in
  let! (receiver, _, pads) := produce (uncurry Receiver_next_pads)
    batch_unit (transfers * batch_unit) (receiver, tape) (buffers cutting) in
  let! res_t := batch_sender q_s pads in
  let! res_r := batch_helper q_t res_t in
  let! (output, _) := mutating (Receiver_retrieve receiver res_r) in
  Some (Ok (Build_Transcript pads q_s q_t res_t res_r output)).

End Library.

(** * The coins

    A reader takes its coins from the start of a tape and leaves the rest, so no byte serves twice.
    It gives [None] if the tape runs dry. *)

Definition reader (A : Type) : Type := seq u8 -> option (A * seq u8).

Fixpoint in_turn {A} (read : reader A) (count : nat) : reader (seq A) := fun tape =>
  if count is fewer.+1 then
    let? (first, tape) := read tape in
    let? (others, tape) := in_turn read fewer tape in
    Some (first :: others, tape)
  else Some ([::], tape).

Variant QueryCoins := HelixBits of seq bool | PriorityDraws of seq usize.

Definition read_query : reader QueryCoins := fun tape =>
  if protocol is ByHelix then
    let? height := Bits.height n in
    if Vec.len tape <? height then None else
    let? bits := Tape.bits_from_tape tape height in
    Some (HelixBits bits, drop (N.to_nat height) tape)
  else
    let? (draws, used) := Tape.draws_from_tape tape n in
    if Vec.len draws =? n then Some (PriorityDraws draws, drop (N.to_nat used) tape) else None.

Definition read_pads : reader (seq message) := fun tape =>
  if Vec.len tape <? batch_unit then None else
  let? pads := Tape.pads_from_tape tape pads_each length in
  Some (pads, drop (N.to_nat batch_unit) tape).

(** The tape has the coins of all the queries, and then all the pads. *)
Definition batch_coins (transfers : nat) (tape : seq u8) : option (seq (QueryCoins * seq message)) :=
  let? (queries, tape) := in_turn read_query transfers tape in
  let? (pads, _) := in_turn read_pads transfers tape in
  Some (zip queries pads).

(** * The spec *)

Definition spec_run (input : Input) (coins : QueryCoins * seq message) : option Transcript :=
  let: (messages, picks) := input in let: (query, pads) := coins in
  match query with
  | HelixBits bits =>
      omap helix_transcript (Helix.run_streamed messages (head 0 picks) (Helix.Build_Coins pads bits))
  | PriorityDraws draws => omap (priority_transcript [::])
      (Priority.run_streamed messages picks (Priority.Build_Coins pads draws))
  end.

Definition back_to_back (runs : seq Transcript) : Transcript :=
  let each {T} (field : Transcript -> seq T) := flatten (map field runs) in
  Build_Transcript (each setup) (each q_s) (each q_t) (each res_t) (each res_r) (each output).

Definition batch_spec (inputs : seq Input) (tape : seq u8) : option Transcript :=
  let? coins := batch_coins (size inputs) tape in
  let runs := map (uncurry spec_run) (zip inputs coins) in
  if all isSome runs then Some (back_to_back (pmap id runs)) else None.

End Batch.
