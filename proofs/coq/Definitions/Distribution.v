(** What "private" means. Coins are uniform over a finite type, so a probability is a count. *)

From mathcomp Require Import all_ssreflect.

(** The real view, which may fail, has exactly the distribution of the simulated one: there are
    coins on both sides, the real run never fails, and every test passes with the same probability.
    Without the first two conditions this could hold vacuously. *)
Definition same_distribution {A B : finType} {V} (real : A -> option V) (simulated : B -> V) :=
  [/\ 0 < #|A|, 0 < #|B|, forall a, real a <> None
    & forall test : V -> bool,
        #|[pred a | oapp test false (real a)]| * #|B| = #|[pred b | test (simulated b)]| * #|A| ].

(** No simulator at all produces both of these views. *)
Definition distinguishable {A A' : finType} {V} (real : A -> option V) (real' : A' -> option V) :=
  [/\ forall a, real a <> None, forall a, real' a <> None
    & forall (B : finType) (simulated : B -> V),
        ~ (same_distribution real simulated /\ same_distribution real' simulated) ].
