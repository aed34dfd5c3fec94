(** Ways to show that two distributions are the same, or are not. *)

From mathcomp Require Import all_ssreflect zify.
From VerifiedOT.Definitions Require Import Distribution.

Set Implicit Arguments.
Unset Strict Implicit.

Lemma card_reindex (A B : finType) (f : A -> B) (p : pred B) :
  bijective f -> #|[pred a | p (f a)]| = #|[pred b | p b]|.
Proof. by move=> bij; rewrite -!sum1_card (reindex f) //; apply: onW_bij. Qed.

Lemma injective_bijective (A B : finType) (f : A -> B) : injective f -> #|B| <= #|A| -> bijective f.
Proof. exact: inj_card_bij. Qed.

(** The usual argument: a bijection of coins turns each real view into the simulated one. *)
Lemma same_by_bijection (A B : finType) V (real : A -> option V) (simulated : B -> V) (f : A -> B) :
  0 < #|A| -> bijective f -> (forall a, real a = Some (simulated (f a))) ->
  same_distribution real simulated.
Proof.
move=> inhabited bij agree.
have same_size : #|A| = #|B| by apply: (card_reindex predT bij).
split=> // [|a|test]; rewrite -?same_size ?agree //; congr (_ * _).
by rewrite -(card_reindex (fun b => test (simulated b)) bij); apply: eq_card => a; rewrite !inE agree.
Qed.

(** The simulator reproduces the real view from the very same coins. *)
Lemma same_coins (A : finType) V (a : A) (real : A -> option V) simulated :
  (forall a, real a = Some (simulated a)) -> same_distribution real simulated.
Proof. by apply: (same_by_bijection (f := id)); [apply/card_gt0P; exists a | exists id]. Qed.

(** The real view may be reindexed and post-processed, and so may the simulated one. *)
Lemma same_transport (A A' B B' : finType) V W (real : A -> option V) (simulated : B -> V)
    (real' : A' -> option W) (simulated' : B' -> W) (f : A' -> A) (g : B' -> B) (h : V -> W) :
  bijective f -> bijective g ->
  (forall a, real' a = omap h (real (f a))) -> (forall b, simulated' b = h (simulated (g b))) ->
  same_distribution real simulated -> same_distribution real' simulated'.
Proof.
move=> bij_f bij_g realE simulatedE [A_gt0 B_gt0 total counts].
have sizeA : #|A'| = #|A| by apply: (card_reindex predT bij_f).
have sizeB : #|B'| = #|B| by apply: (card_reindex predT bij_g).
split=> [||a|test]; rewrite ?sizeA ?sizeB //.
  by rewrite realE; case: (real (f a)) (total (f a)).
have := counts (test \o h).
rewrite -(card_reindex (fun a => oapp (test \o h) false (real a)) bij_f).
rewrite -(card_reindex (fun b => test (h (simulated b))) bij_g).
congr (_ * _ = _ * _); apply: eq_card => c; rewrite !inE ?simulatedE // realE.
by case: (real _).
Qed.

(** A test that the first view always passes and the second sometimes fails. *)
Lemma distinguished_by (A A' : finType) V (real : A -> option V) (real' : A' -> option V)
    (test : V -> bool) (a' : A') :
  (forall a, oapp test false (real a)) -> (forall a, real' a <> None) ->
  ~~ oapp test false (real' a') -> distinguishable real real'.
Proof.
move=> always total' fails; split=> // [a|B simulated]; first by case: (real a) (always a).
case=> -[A_gt0 B_gt0 _ /(_ test) counts] [_ _ _ /(_ test) counts'].
have every : #|[pred a | oapp test false (real a)]| = #|A| by apply: eq_card => a; rewrite !inE always.
have fewer : #|[pred a | oapp test false (real' a)]| < #|A'|.
  by rewrite -[#|A'|](cardC [pred a | oapp test false (real' a)]) -addn1 leq_add2l; apply/card_gt0P; exists a'.
move: counts counts' fewer A_gt0 B_gt0; rewrite every.
by move: #|A| #|A'| #|B| #|[pred b | test (simulated b)]| #|[pred a | oapp test false (real' a)]|; nia.
Qed.
