(** The game against the keystream, and the reductions to it.

    Here the bodies matter. Coq has no notion of running time, so it is for the reader to see that a
    reduction costs one run of the protocol and one of the test. It is given neither the seed nor
    the cipher. *)

From mathcomp Require Import all_ssreflect ssralg ssrnum rat.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Probability Real SeedMode.
From VerifiedOT.Generated Require Seed Tape Helix Priority.

(** * The game *)

(** The starts of the two streams of one seed, or uniform bytes in their place. *)
Record challenge := { pad_tape : seq u8; draw_tape : seq u8 }.

(** How well [adversary], with uniform coins of its own, tells which of the two it has. *)
Definition keystream_advantage {Coins : finType} aes (pad_bytes draw_bytes : nat)
    (adversary : Coins -> challenge -> bool) : rat :=
  let real (seed : seed_space) :=
    let? pads := Seed.keystream aes (tval seed) Seed.PAD_STREAM N0 (N.of_nat pad_bytes) in
    let? draws := Seed.keystream aes (tval seed) Seed.DRAW_STREAM N0 (N.of_nat draw_bytes) in
    Some (Build_challenge pads draws) in
  let uniform (c : byte_space pad_bytes * byte_space draw_bytes) :=
    Build_challenge (tval c.1) (tval c.2) in
  advantage id
    (fun c : seed_space * Coins => omap (adversary c.2) (real c.1))
    (fun c : byte_space pad_bytes * byte_space draw_bytes * Coins => adversary c.2 (uniform c.1)).

(** * The reductions

    Each takes its coins from the challenge, runs the protocol without a seed, and tests the
    helper's view. *)

Definition helix_reduction messages (index : usize) (test : Helix.HelperView -> bool)
    (bits : (up_log 2 (size messages)).-tuple bool) (given : challenge) : bool :=
  let leaves := N.of_nat (2 ^ up_log 2 (size messages)) in
  oapp test false (
    let? pads := Tape.pads_from_tape (pad_tape given) leaves (N.of_nat (width messages)) in
    let? run := Helix.run_streamed messages index (Helix.Build_Coins pads bits) in
    Some (Helix.Run_helper run)).

Definition priority_reduction messages (priorities : seq usize)
    (test : option Priority.HelperView -> bool) (_ : unit) (given : challenge) : bool :=
  let n := Vec.len messages in
  oapp test false (
    let? (draws, _) := Tape.draws_from_tape (draw_tape given) n in
    if size draws < size messages then Some None else
    let? pads := Tape.pads_from_tape (pad_tape given) n (N.of_nat (width messages)) in
    let? run := Priority.run_streamed messages priorities (Priority.Build_Coins pads draws) in
    Some (Some (Priority.Run_helper run))).

(** * A tape that is too short *)

(** The number of bytes that the spec allows for a shuffle of [n] items. *)
Definition draw_bytes (n : nat) : nat := N.to_nat (odflt N0 (Seed.draw_bytes (N.of_nat n))).

(** The probability that [count] uniform bytes give fewer than [n] draws. *)
Definition dry_probability (n count : nat) : rat :=
  probability (fun tape : byte_space count =>
    oapp (fun drawn => size drawn.1 < n) false (Tape.draws_from_tape (tval tape) (N.of_nat n))).
