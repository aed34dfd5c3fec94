(** What it means to run the library. Each run below calls the generated kernel as a program does,
    and passes only numbers and bytes from one party to the next.

    In these files [None] is a panic or an endless loop, and [Some (Err _)] is a refusal. *)

From mathcomp Require Import all_ssreflect.
From VerifiedOT Require Import Prelude Machine.
From VerifiedOT Require Shell.
From VerifiedOT.Definitions Require Import Real Steps.
From VerifiedOT.Generated Require Records KernelDatabase.
From VerifiedOT.Generated Require Import KernelError.

Local Open Scope N_scope.

Definition outcome (A : Type) : Type := option (result A Error).

(** Rust's [?]. *)
Definition and_then {A B} (c : outcome A) (rest : A -> outcome B) : outcome B :=
  let? answer := c in match answer with Ok a => rest a | Err e => Some (Err e) end.

Notation "'let!' x := c 'in' rest" := (and_then c (fun x => rest))
  (at level 200, x pattern, c at level 100, rest at level 200, right associativity).

(** A step that returns its [&mut] arguments beside its result. *)
Definition mutating {S A} (c : option (S * result A Error)) : outcome (S * A) :=
  let? (state, answer) := c in let! a := Some answer in Some (Ok (state, a)).

Definition finished {A} (c : outcome A) : option A := if c is Some (Ok a) then Some a else None.

(** * Streams, chunk by chunk *)

(** Has each of [buffers] filled, for a stream with so many bytes [left]. This fails unless each gets
    as many whole units as fit, so the lengths of the chunks tell nothing. *)
Fixpoint produce {S} (next : S -> seq u8 -> option (S * seq u8 * result usize Error)) (unit left : N)
    (state : S) (buffers : seq (seq u8)) : outcome (S * seq u8) :=
  if buffers is buffer :: others then
    let! (state, filled, count) := mutating (next state buffer) in
    if negb (count =? N.min left (Vec.len buffer / unit * unit)) then None else
    let! (state, later) := produce next unit (left - count) state others in
    Some (Ok (state, take (N.to_nat count) filled ++ later))
  else Some (Ok (state, [::])).

Fixpoint transform {S} (step : S -> seq u8 -> option (S * seq u8 * result unit Error))
    (state : S) (chunks : seq (seq u8)) : outcome (S * seq u8) :=
  if chunks is chunk :: others then
    let! (state, changed, _) := mutating (step state chunk) in
    let! (state, later) := transform step state others in
    Some (Ok (state, changed ++ later))
  else Some (Ok (state, [::])).

Fixpoint consume {S} (absorb : S -> seq u8 -> option (S * result unit Error))
    (state : S) (chunks : seq (seq u8)) : outcome S :=
  if chunks is chunk :: others then
    let! (state, _) := mutating (absorb state chunk) in consume absorb state others
  else Some (Ok state).

(** Cuts [bytes] into chunks of these numbers of units. *)
Definition chunked (unit : N) (counts : seq N) (bytes : seq u8) : seq (seq u8) :=
  reshape [seq N.to_nat (count * unit) | count <- counts] bytes.

(** Each party cuts each stream in its own way. A buffer may hold anything at first. *)
Record Cutting := {
  buffers : seq (seq u8);
  pad_chunks : seq N;
  ciphertext_chunks : seq N;
  reply_chunks : seq N
}.

Section On_host.
Context {host : Shell.Host}.

Definition add_up (units unit : N) (counts : seq N) : Prop :=
  foldr N.add 0 counts = units /\ forall count, count \in counts -> 2 * (count * unit) < USIZE.

Definition are_enough (units unit : N) (buffers : seq (seq u8)) : Prop :=
  units <= foldr N.add 0 [seq Vec.len buffer / unit | buffer <- buffers]
  /\ forall buffer, buffer \in buffers -> unit <= Vec.len buffer /\ is_bytes buffer.

(** For streams of so many [units], each of [unit] bytes, and a reply of [replies] such units. *)
Definition is_cutting (units unit replies : N) (cutting : Cutting) : Prop :=
  [/\ are_enough units unit (buffers cutting), add_up units unit (pad_chunks cutting),
      add_up units unit (ciphertext_chunks cutting) & add_up replies unit (reply_chunks cutting)].

(** * The sender's database *)

Variant Store := Messages of seq message | Unpadded of seq (seq u8).

Definition ends_of (records : seq (seq u8)) : seq usize := scanl N.add 0 (map Vec.len records).

Definition load (store : Store) : outcome KernelDatabase.Database :=
  match store with
  | Messages messages => KernelDatabase.Database_fixed (flatten messages) (N.of_nat (width messages))
  | Unpadded records => KernelDatabase.Database_records (flatten records) (ends_of records)
  end.

(** [store] fits in memory and stands for [messages], which are within the library's limit. *)
Definition serves (store : Store) (messages : seq message) : Prop :=
  Vec.len messages * N.of_nat (width messages) <= 2 ^ 36 /\
  match store with
  | Messages stored => is_bytes (flatten stored) /\ stored = messages
  | Unpadded records => is_bytes (flatten records) /\ Records.pad_records records = Some messages
  end.

End On_host.

(** * All that is sent in a transfer, and what the receiver gets *)

Record Transcript := {
  setup : seq u8;  (** To the sender: the pads, or the seed. *)
  q_s : seq u32;   (** To the sender. *)
  q_t : seq u32;   (** To the helper. *)
  res_t : seq u8;  (** To the helper. *)
  res_r : seq u8;  (** To the receiver. *)
  output : seq u8
}.

Definition sent_to_sender (sent : Transcript) := (setup sent, q_s sent).
Definition sent_to_helper (sent : Transcript) := (q_t sent, res_t sent).

(** If the tape [lasts], the library sends what the spec does. If not, it says so. *)
Definition refines (library : outcome Transcript) (lasts : bool) (spec : option Transcript) : Prop :=
  if lasts then exists2 sent, spec = Some sent & library = Some (Ok sent)
  else library = Some (Err Error_Dry).
