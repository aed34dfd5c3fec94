(** What it means that the library is correct and private. *)

From mathcomp Require Import all_ssreflect.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import OneTape Library.

(** On a uniform tape that [lasts], the receiver gets what it [wanted]. All that the sender gets, and
    all that the helper gets, is distributed as a simulator makes it. The receiver's coins are the
    tape, so its simulator is given that, and must make the very reply. *)
Definition is_secure {Tape S H : finType} (library : Tape -> outcome Transcript) (lasts : pred Tape)
    (wanted : seq u8) (sender_sim : S -> _) (helper_sim : H -> _) (reply_sim : Tape -> option (seq u8)) :=
  let real {V} (part : Transcript -> V) tape := omap part (finished (library tape)) in
  [/\ forall tape, lasts tape -> real output tape = Some wanted,
      same_distribution_given lasts (real sent_to_sender) sender_sim,
      same_distribution_given lasts (real sent_to_helper) helper_sim
    & forall tape, lasts tape -> real res_r tape = reply_sim tape].
