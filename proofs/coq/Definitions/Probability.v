(** Probabilities, for the theorems in which two distributions are close but not the same. *)

From mathcomp Require Import all_ssreflect ssralg ssrnum rat.

Local Open Scope ring_scope.

(** Over uniform coins. *)
Definition probability {A : finType} (event : A -> bool) : rat :=
  #|[pred a | event a]|%:R / #|A|%:R.

(** How well [test] tells the real from the ideal. The arguments are those of [same_distribution]. *)
Definition advantage {A B : finType} {V} (test : V -> bool) (real : A -> option V) (ideal : B -> V) :=
  `|probability (fun a => oapp test false (real a)) - probability (fun b => test (ideal b))|.
