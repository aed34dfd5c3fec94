(** Independent runs compose, by a hybrid argument: replace one real view at a time. *)

From mathcomp Require Import all_ssreflect.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Distribution Repetition.
From VerifiedOT.Lemmas Require Import Counting.

Lemma card_pairs (A B : finType) (p : A -> B -> bool) :
  #|[pred c | p c.1 c.2]| = \sum_a #|[pred b | p a b]|.
Proof. by rewrite -sum1_card; under [RHS]eq_bigr do rewrite -sum1_card; rewrite pair_big_dep. Qed.

Lemma sum_card_swap (A B : finType) (p : A -> B -> bool) :
  \sum_a #|[pred b | p a b]| = \sum_b #|[pred a | p a b]|.
Proof.
under eq_bigr do rewrite -sum1_card; rewrite (exchange_big_dep predT) //=.
by apply: eq_bigr => b _; rewrite -sum1_card.
Qed.

Lemma same_pair (A A' B B' : finType) V V' W (join : V -> V' -> W)
    (real : A -> option V) (real' : A' -> option V') (sim : B -> V) (sim' : B' -> V') :
  same_distribution real sim -> same_distribution real' sim' ->
  same_distribution (fun c => let? v := real c.1 in let? v' := real' c.2 in Some (join v v'))
    (fun c => join (sim c.1) (sim' c.2)).
Proof.
move=> [A_gt0 B_gt0 total counts] [A'_gt0 B'_gt0 total' counts'].
split=> [||[a a']|test]; rewrite ?card_prod ?muln_gt0 ?A_gt0 ?B_gt0 //=.
  by case: (real a) (real' a') (total a) (total' a') => [v|] [].
pose hybrid a b' := oapp (fun v => test (join v (sim' b'))) false (real a).
rewrite (card_pairs _ _ (fun a a' => oapp test false (let? v := real a in let? v' := real' a' in Some (join v v')))).
rewrite (card_pairs _ _ (fun b b' => test (join (sim b) (sim' b')))).
transitivity ((\sum_a #|[pred b' | hybrid a b']|) * #|A'| * #|B|).
  rewrite mulnA mulnAC; congr (_ * _); rewrite !big_distrl; apply: eq_bigr => a _ /=.
  rewrite /hybrid; case: (real a) (total a) => // v _; rewrite -(counts' (test \o join v)).
  by congr (_ * _); apply: eq_card => a'; rewrite !inE; case: (real' a').
rewrite mulnAC mulnA; congr (_ * _); rewrite sum_card_swap [in RHS]sum_card_swap !big_distrl.
by apply: eq_bigr => b' _; apply: (counts (fun v => test (join v (sim' b')))).
Qed.

Lemma independent_runs_compose Input View (A B : Input -> finType) (valid : Input -> Prop)
    (real : forall x, A x -> option View) (simulated : forall x, B x -> View) :
  (forall x, valid x -> same_distribution (real x) (simulated x)) ->
  private_when_repeated valid real simulated.
Proof.
move=> each inputs; elim=> [|x rest /each first _ others].
  exact: (same_coins tt).
exact: (same_pair _ _ _ _ _ _ _ cons _ _ _ _ first others).
Qed.
