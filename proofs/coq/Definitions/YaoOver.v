(** [Yao.run] hands the evaluator its labels by the ideal OT. Here the spec's real OTs do so. *)

From mathcomp Require Import all_ssreflect.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Real.
From VerifiedOT.Generated Require Rlwe Supersonic Yao.

(** From the sender's pairs and the receiver's choices to what the receiver obtains. *)
Definition transfer : Type := seq Pairs.Pair -> seq bool -> option (seq message).

(** The output of Yao's protocol, if the labels of y come by [ot]. *)
Definition yao_over (ot : transfer) aes circuit (x y : seq bool) coins : option (seq bool) :=
  let? garbling := Yao.garble aes circuit coins in
  let labels := Yao.Garbling_labels garbling in
  let? sent := Pairs.chosen (take (size x) labels) x in
  let? transferred := ot (drop (size x) labels) y in
  Yao.evaluate aes circuit (sent ++ transferred)
    (Yao.Garbling_tables garbling) (Yao.Garbling_decoding garbling).

(** A run for each choice. Run i has the coins [coins i]. *)
Definition by_supersonic (coins : nat -> supersonic_space 32) : transfer := fun pairs choices =>
  for_range N0 (Vec.len choices) [::] (fun i outputs =>
    let? offer := Vec.get pairs i in
    let? choice := Vec.get choices i in
    let? run := Supersonic.run offer choice (supersonic_coins (coins (N.to_nat i))) in
    Some (rcons outputs (Supersonic.Run_output run))).

(** One run for all the choices. *)
Definition by_rlwe h (coins : Rlwe.Coins) : transfer := fun pairs choices =>
  omap Rlwe.Run_output (Rlwe.run h pairs choices coins).
