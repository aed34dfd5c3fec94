(** How to speak of one step of the library. *)

From mathcomp Require Import ssreflect seq.
From VerifiedOT Require Import Prelude Machine.

Local Open Scope N_scope.

(** [c] returns, so it neither panics nor loops for ever, and [Q] holds of its result. *)
Definition ends {A} (c : option A) (Q : A -> Prop) : Prop := if c is Some a then Q a else False.

(** The number of values of a [usize]. *)
Notation USIZE := (2 ^ usize_bits).

(** Rust lets no slice take up half of the address space. *)
Definition is_bytes {target : Target} (v : list u8) : Prop := 2 * Vec.len v < USIZE.

(** A slice of [u32] or of [usize] is a quarter as long, at most. *)
Definition is_words {target : Target} (v : list N) : Prop := 8 * Vec.len v < USIZE.
