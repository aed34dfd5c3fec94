(** For claims that a run's result is made of the results of its own steps. *)

From mathcomp Require Import all_ssreflect.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Lemmas Require Import Runtime.

(** Given that a computation returned, names the result of each of its steps. *)
Ltac replay ran :=
  repeat (let result := fresh "result" in let found := fresh "found" in
          apply bind_some in ran; destruct ran as [result found ran];
          lazymatch type of result with (_ * _)%type => destruct result | _ => idtac end).

(** Closes a goal about those same steps. *)
Ltac reuse :=
  repeat match goal with found : ?first = Some _ |- context [bind ?first _] => rewrite found; step end.
