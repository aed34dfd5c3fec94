(** Several runs, each with fresh coins. A party's view of them is the list of its views. *)

From mathcomp Require Import all_ssreflect.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Distribution.

(** Spells "the finite type X" alike in MathComp 1 and 2. *)
Definition finite_of (F : finType) (_ : phant F) : finType := F.
Local Notation finite X := (finite_of _ (Phant X)).

Section Runs.
Context {Input View : Type} {Coins : Input -> finType}.

Fixpoint fresh_coins (inputs : seq Input) : finType :=
  if inputs is x :: rest then finite (Coins x * fresh_coins rest) else finite unit.

Fixpoint all_real (real : forall x, Coins x -> option View) inputs :=
  match inputs return fresh_coins inputs -> option (seq View) with
  | [::] => fun _ => Some [::]
  | x :: rest => fun c =>
      let? view := real x c.1 in let? views := all_real real rest c.2 in Some (view :: views)
  end.

Fixpoint all_simulated (simulated : forall x, Coins x -> View) inputs :=
  match inputs return fresh_coins inputs -> seq View with
  | [::] => fun _ => [::]
  | x :: rest => fun c => simulated x c.1 :: all_simulated simulated rest c.2
  end.

End Runs.

(** Any number of runs, on valid inputs of any sizes, is simulated by simulating each. *)
Definition private_when_repeated {Input View} {A B : Input -> finType} (valid : Input -> Prop)
    (real : forall x, A x -> option View) (simulated : forall x, B x -> View) : Prop :=
  forall inputs, List.Forall valid inputs ->
  same_distribution (all_real real inputs) (all_simulated simulated inputs).
