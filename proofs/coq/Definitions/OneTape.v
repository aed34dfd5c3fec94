(** The real world once more, with all the coins of a run taken from one tape of uniform bytes. *)

From mathcomp Require Import all_ssreflect.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Distribution Real.
From VerifiedOT.Generated Require Helix Priority.

(** [same_distribution], given [event]: the real coins are uniform among those for which it holds.
    So this also says that there are such coins. *)
Definition same_distribution_given {A B : finType} {V} (event : A -> bool)
    (real : A -> option V) (simulated : B -> V) :=
  same_distribution (fun a : {a : A | event a} => real (sval a)) simulated.

(** * Helix *)

(** A byte for each level of the tree, and a pad for each leaf. *)
Definition helix_tape_bytes (n length : nat) : nat := up_log 2 n + 2 ^ up_log 2 n * length.

Definition helix_on_tape {V} (view : Helix.Run -> V) messages (index : usize) (tape : seq u8) :=
  let? coins := Helix.coins_from_tape tape (Vec.len messages) (N.of_nat (width messages)) in
  omap view (Helix.run_streamed messages index coins).

(** * Priority *)

(** A word for each draw, and the pads. That is enough only if no word is rejected. *)
Definition priority_least_bytes (n length : nat) : nat := 4 * n + n * length.

(** The tape does not run dry. This event knows the public sizes, and no pick or message. *)
Definition priority_tape_lasts (n length : nat) (tape : seq u8) : bool :=
  Priority.valid_tape tape (N.of_nat n) (N.of_nat length) == Some true.

Definition priority_on_tape {V} (view : Priority.Run -> V) messages (priorities : seq usize)
    (tape : seq u8) :=
  let? coins := Priority.coins_from_tape tape (Vec.len messages) (N.of_nat (width messages)) in
  omap view (Priority.run_streamed messages priorities coins).
