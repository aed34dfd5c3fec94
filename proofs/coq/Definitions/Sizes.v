(** Databases by their sizes, for the theorems that say which inputs there are. *)

From mathcomp Require Import all_ssreflect.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Real Ideal.

(** [n] messages of [length] bytes, within the limits of 2²⁸ and 2²⁶ + 1. *)
Definition database (n length : nat) (messages : seq message) : Prop :=
  [/\ 0 < n /\ N.le (N.of_nat n) (N.pow 2 28),
      0 < length /\ N.le (N.of_nat length) (N.succ (N.pow 2 26)),
      size messages = n
    & all (fun m => size m == length) messages ].

(** There are at most [t] messages on which [reply], or its failure, depends. *)
Definition depends_on_at_most {R} (t : nat) (reply : seq message -> option R) : Prop :=
  forall n length, exists2 seen : seq usize, size seen <= t &
    forall messages messages', database n length messages -> database n length messages' ->
    picked_in_order messages seen = picked_in_order messages' seen ->
    reply messages = reply messages'.
