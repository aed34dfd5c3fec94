(** Coins that are computed from other coins: when they are uniform, and that they then serve. *)

From mathcomp Require Import all_ssreflect.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Distribution OneTape.
From VerifiedOT.Lemmas Require Import Counting Averages.

Set Implicit Arguments.
Unset Strict Implicit.

Section Sampling.
Variables (A B C : finType) (V W : Type).

(** Each value of [f] has [k] preimages. *)
Lemma same_by_preimages (real : A -> option V) (simulated : B -> V) (f : A -> B) k :
  0 < #|A| -> (forall b, #|[pred a | f a == b]| = k) ->
  (forall a, real a = Some (simulated (f a))) -> same_distribution real simulated.
Proof.
move=> inhabited even agree.
have counted (p : pred B) : #|[pred a | p (f a)]| = #|[pred b | p b]| * k.
  rewrite -sum_nat_const -sum1_card (partition_big f p) //; apply: eq_bigr => b holds.
  rewrite -(even b) -sum1_card; apply: eq_bigl => a; rewrite !inE.
  by apply: andb_idl => /eqP ->.
have total : #|A| = #|B| * k := counted predT.
split=> // [|a|test]; rewrite ?agree //; first by move: inhabited; rewrite total muln_gt0 => /andP[].
rewrite total mulnA [RHS]mulnAC -(counted (fun b => test (simulated b))); congr (_ * _).
by apply: eq_card => a; rewrite !inE agree.
Qed.

(** Coins with the right distribution may stand in for the ideal ones. *)
Lemma same_bind (sampled : A -> option V) (coins : B -> V) (run : V -> option W)
    (simulated : C -> W) :
  same_distribution sampled coins -> same_distribution (fun b => run (coins b)) simulated ->
  same_distribution (fun a => bind (sampled a) run) simulated.
Proof.
case=> A_gt0 B_gt0 sampled_total first [_ C_gt0 run_total second]; split=> // [a|test].
  have := first (fun v => ~~ run v); rewrite [X in _ = X * _]eq_card0 => [|b]; last first.
    by rewrite !inE; case: (run _) (run_total b).
  move/eqP; rewrite mul0n muln_eq0 (gtn_eqF B_gt0) orbF => /eqP/card0_eq/(_ a); rewrite !inE.
  by case: (sampled a) (sampled_total a) => //= v; case: (run v).
apply/eqP; rewrite -(eqn_pmul2r B_gt0) mulnAC [X in _ == X]mulnAC -second [X in _ == X]mulnAC.
rewrite -(first (fun v => oapp test false (run v))); apply/eqP; congr (_ * _ * _).
by apply: eq_card => a; rewrite !inE; case: (sampled a).
Qed.

(** A function of the view is simulated by that function of the simulator. *)
Lemma same_map (h : V -> W) (real : A -> option V) real' (simulated : B -> V) :
  (forall a, real' a = omap h (real a)) ->
  same_distribution real simulated -> same_distribution real' (fun b => h (simulated b)).
Proof. by move=> agree; apply: (same_transport (f := id) (g := id) (h := h)) => //; exists id. Qed.

Lemma eq_same (real real' : A -> option V) (simulated : B -> V) :
  real' =1 real -> same_distribution real simulated -> same_distribution real' simulated.
Proof.
move=> agree; apply: (same_transport (f := id) (g := id) (h := id)) => //; try by exists id.
by move=> a; rewrite agree; case: (real a).
Qed.

End Sampling.

Lemma card_given (A : finType) (event p : A -> bool) :
  #|[pred a : {a : A | event a} | p (sval a)]| = #|[pred a | event a && p a]|.
Proof.
rewrite -(card_image val_inj); apply: eq_card => a; rewrite inE.
by apply/imageP/andP => [[[b holds] /= passes ->]|[holds passes]] //; exists (exist _ a holds).
Qed.

Lemma same_given_all (A B : finType) V (real : A -> option V) (simulated : B -> V) :
  same_distribution real simulated -> same_distribution_given predT real simulated.
Proof.
move=> same; have sampled : same_distribution (fun a : {a : A | predT a} => Some (sval a)) (@id A).
  apply: (same_by_preimages (f := sval) (k := 1)) => // [|a].
    by case: same => /card_gt0P[a _] _ _ _; apply/card_gt0P; exists (exist _ a isT).
  by rewrite (card_given predT (pred1 a)) -(card1 a); apply: eq_card.
exact: (same_bind (run := real) sampled).
Qed.
