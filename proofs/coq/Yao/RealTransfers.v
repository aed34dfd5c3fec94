(** Our OTs deliver what the ideal one does, so they can take its place under Yao's protocol. *)

From mathcomp Require Import all_ssreflect.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Real SchemeLaws SeedMode YaoOver.
From VerifiedOT.Generated Require Supersonic Yao.
From VerifiedOT.Lemmas Require Import Runtime Messages PairsModel.
From VerifiedOT.ThreeParty Require SupersonicIsHelix.
From VerifiedOT.Rlwe Require Import RlweCorrect.
From VerifiedOT.Yao Require Import YaoCorrect.

Set Implicit Arguments.
Unset Strict Implicit.

Section Yao.
Variables (aes : Seed.Cipher) (circuit : Circuit.Circuit) (x y : seq bool) (coins : seq Pairs.Pair).
Hypotheses (cipher : returns_blocks aes) (valid : Yao.valid_run circuit x y coins = Some true).

Lemma yao_over_correct transfer :
  (forall pairs, paired (size y) 32 pairs -> transfer pairs y = Some (halves pairs y)) ->
  yao_over transfer aes circuit x y coins = Circuit.compute circuit x y.
Proof.
move=> delivers; rewrite /yao_over (garbleE cipher valid); cbn [bind Yao.Garbling_labels].
rewrite (sentE valid) delivers; step.
  by rewrite -halves_cat (evaluateE cipher valid) (computed valid).
have := paired_slice (size x) (paired_input_labels valid) (leqnn _).
by rewrite -(counted valid) addKn -(size_input_labels valid) take_size.
Qed.

Lemma yao_over_supersonic keys :
  yao_over (by_supersonic keys) aes circuit x y coins = Circuit.compute circuit x y.
Proof.
apply: yao_over_correct => pairs shape; apply: for_push => i v inside.
rewrite (getE no_pair) ?(paired_size shape) // (getE false) //; step; rewrite Nat2N.id.
have [] := (paired_nth false shape inside, paired_nth true shape inside).
case: (nth no_pair pairs i) (keys i) => m0 m1 c; cbn [half_of fst snd] => first second.
have /(SupersonicIsHelix.correct _ _ (nth false y i)) : Supersonic.valid_pair (m0, m1) = Some true.
  by rewrite /Supersonic.valid_pair /Message.valid_pad !lenE [size _]first [size _]second.
rewrite /supersonic_real; cbn [fst snd]; rewrite first => /(_ c).
by case: (Supersonic.run _ _ _) => //= run [->].
Qed.

Lemma yao_over_rlwe h s ot_coins :
  scheme_laws h s -> scheme_coins s ot_coins -> rlwe_sizes h (size y) 32 ot_coins ->
  yao_over (by_rlwe h ot_coins) aes circuit x y coins = Circuit.compute circuit x y.
Proof.
move=> laws random sizes; apply: yao_over_correct => pairs shape; rewrite /by_rlwe.
have [|run ->] := @rlwe_correct h s pairs y ot_coins laws random.
  by apply/rlwe_inputs_exact; exists 32; rewrite // has_pairsE shape.
by rewrite chosenE ?(paired_size shape).
Qed.

End Yao.
