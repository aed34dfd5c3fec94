(** The spec's runs as the library sends them: messages back to back, and bits as a number. Then the
    simulators in that form. As in Ideal.v, only their arguments matter. *)

From mathcomp Require Import all_ssreflect fingroup perm.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Real Ideal Library.
From VerifiedOT.Generated Require Bits Seed Shuffle Tape Helix HelixSeeded Priority PrioritySeeded.

Definition spelled (bits : seq bool) : usize := odflt N0 (Bits.compose bits).

(** * Full pads *)

Definition helix_transcript (run : Helix.Run) : Transcript :=
  let: Helix.Build_Run output (Helix.Build_SenderView _ pads q_s) (Helix.Build_HelperView q_t res_t)
         (Helix.Build_ReceiverView _ _ _ res_r) := run in
  Build_Transcript (flatten pads) [:: spelled q_s] [:: spelled q_t] (flatten res_t) res_r output.

Definition priority_transcript (fillers : seq N) (run : Priority.Run) : Transcript :=
  let: Priority.Build_Run output (Priority.Build_SenderView _ pads q_s)
         (Priority.Build_HelperView q_t res_t) (Priority.Build_ReceiverView _ _ res_r) := run in
  Build_Transcript (flatten pads) q_s (q_t ++ fillers) (flatten res_t) (flatten res_r) (flatten output).

(** * Seed mode. On a tape, the seed follows the bits of Helix. *)

Definition helix_seeded_transcript aes messages (index : usize) (tape : seq u8) : option Transcript :=
  let height := up_log 2 (size messages) in
  let? bits := Tape.bits_from_tape tape (N.of_nat height) in
  let coins := HelixSeeded.Build_Coins (take 32 (drop height tape)) bits in
  let? HelixSeeded.Build_Run output (HelixSeeded.Build_SenderView _ seed q_s)
         (Helix.Build_HelperView q_t res_t) (HelixSeeded.Build_ReceiverView _ _ _ res_r) :=
    HelixSeeded.run aes messages index coins in
  Some (Build_Transcript seed [:: spelled q_s] [:: spelled q_t] (flatten res_t) res_r output).

(** The tape has a seed, and that does not abort the shuffle. *)
Definition seed_lasts aes (n : usize) (tape : seq u8) : bool :=
  (32 <= size tape) && (PrioritySeeded.aborts aes (take 32 tape) n == Some false).

Definition priority_seeded_transcript aes fillers messages priorities (tape : seq u8) :=
  let? run := PrioritySeeded.run aes messages priorities (take 32 tape) in
  let? PrioritySeeded.Build_Run output (PrioritySeeded.Build_SenderView _ seed)
         (Priority.Build_HelperView q_t res_t) (PrioritySeeded.Build_ReceiverView _ _ _ res_r) := run in
  Some (Build_Transcript seed [::] (q_t ++ fillers) (flatten res_t) (flatten res_r) (flatten output)).

(** Full pads and draws, which are the expansion of a seed. *)
Definition own_seed_transcript aes fillers (messages : seq message) priorities (tape : seq u8) :=
  let? pads := Seed.pads aes (take 32 tape) (Vec.len messages) (N.of_nat (width messages)) in
  let? draws := Seed.draws aes (take 32 tape) (Vec.len messages) in
  omap (priority_transcript fillers)
    (Priority.run_streamed messages priorities (Priority.Build_Coins pads draws)).

(** * Simulators *)

Definition helix_to_sender_sim (n length : nat) (c : helix_space n length) :=
  (flatten (pads_of c.1), [:: spelled c.2]).

Definition helix_to_helper_sim (n length : nat) (c : helix_space n length) :=
  ([:: spelled c.2], flatten (pads_of c.1)).

(** The receiver's coins are the tape, so all that is left to simulate is the reply. *)
Definition helix_reply_sim (n length : nat) (index : usize) (output : message) (tape : seq u8) :=
  let? Helix.Build_Coins pads bits := Helix.coins_from_tape tape (N.of_nat n) (N.of_nat length) in
  Some (otp output (picked pads (N.lxor index (spelled bits)))).

Definition priority_to_sender_sim (n length : nat) (c : pad_space n length * {perm 'I_n}) :=
  (flatten (pads_of c.1), map_of c.2).

Definition priority_to_helper_sim (n length t : nat) fillers (c : pad_space n length * {perm 'I_n}) :=
  (take t (map_of c.2) ++ fillers, flatten (pads_of c.1)).

Definition priority_reply_sim (n length : nat) (priorities : seq N) output (tape : seq u8) :=
  let? Priority.Build_Coins pads draws := Priority.coins_from_tape tape (N.of_nat n) (N.of_nat length) in
  let? w := Shuffle.shuffle draws in
  let positions := [seq N.of_nat (index p (w : seq N)) | p : N <- priorities] in
  Some (flatten (otp_each output (picked_in_order pads positions))).
