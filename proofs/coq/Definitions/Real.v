(** The real world: a view in the spec's run, as a function of uniform coins.

    Each space below is a finite type. [helix_coins_exact] and [priority_coins_exact] show that it
    holds each of the spec's valid coins exactly once. *)

From mathcomp Require Import all_ssreflect.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Generated Require Helix Priority Supersonic.

Notation message := (seq u8).

(** The common length of the messages. Their number is [size messages]. *)
Definition width (messages : seq message) : nat := size (head [::] messages).

Definition pad_space (n length : nat) := n.-tuple (length.-tuple 'I_256).

Definition pads_of {n length} (pads : pad_space n length) : seq message := [seq tval p | p <- pads].

(** Helix: a pad for each leaf of the tree, and a bit for each level. *)
Definition helix_space (n length : nat) :=
  (pad_space (2 ^ up_log 2 n) length * (up_log 2 n).-tuple bool)%type.

Definition helix_coins {n length} (c : helix_space n length) :=
  {| Helix.Coins_pads := pads_of c.1; Helix.Coins_bits := c.2 |}.

(** [run] is [Helix.run] or [Helix.run_streamed]; [view] is a field such as [Helix.Run_helper]. *)
Definition helix_real {V} run (view : Helix.Run -> V) messages (index : usize)
    (c : helix_space (size messages) (width messages)) : option V :=
  omap view (run messages index (helix_coins c)).

(** Priority: a pad for each message, and for each i a draw from 0, …, i. *)
Definition draw_space (n : nat) := {dffun forall i : 'I_n, 'I_i.+1}.

Definition draws_of {n} (draws : draw_space n) : seq usize :=
  [seq N.of_nat (nat_of_ord (draws i)) | i <- enum 'I_n].

Definition priority_space (n length : nat) := (pad_space n length * draw_space n)%type.

Definition priority_coins {n length} (c : priority_space n length) :=
  {| Priority.Coins_pads := pads_of c.1; Priority.Coins_draws := draws_of c.2 |}.

Definition priority_real {V} run (view : Priority.Run -> V) messages (priorities : seq usize)
    (c : priority_space (size messages) (width messages)) : option V :=
  omap view (run messages priorities (priority_coins c)).

(** Supersonic: two keys and a bit. *)
Definition supersonic_space (length : nat) :=
  (length.-tuple 'I_256 * length.-tuple 'I_256 * bool)%type.

Definition supersonic_coins {length} (c : supersonic_space length) :=
  {| Supersonic.Coins_keys := (tval c.1.1, tval c.1.2); Supersonic.Coins_bit := c.2 |}.

Definition supersonic_real {V} (view : Supersonic.Run -> V) (messages : message * message) s
    (c : supersonic_space (size messages.1)) : option V :=
  omap view (Supersonic.run messages s (supersonic_coins c)).
