(** Our OTs deliver what the ideal one does, so they can take its place: under the extension, and
    under Yao's protocol. *)

From mathcomp Require Import all_ssreflect.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Real PrimitiveLaws SchemeLaws SeedMode YaoOver.
From VerifiedOT.Generated Require RlweExtension Supersonic Yao.
From VerifiedOT.Lemmas Require Import Runtime Messages PairsModel.
From VerifiedOT.ThreeParty Require SupersonicIsHelix.
From VerifiedOT.Extension Require ExtensionCorrect.
From VerifiedOT.Rlwe Require Import RlweCorrect.
From VerifiedOT.Yao Require Import YaoCorrect.

Set Implicit Arguments.
Unset Strict Implicit.

Lemma rlwe_extension_correct p h s plan choices base :
  iknp_laws p -> scheme_laws h s -> scheme_coins s (RlweExtension.Base_coins base) ->
  RlweExtension.valid_extend h plan choices base = Some true ->
  exists run,
    [/\ RlweExtension.extend p h plan choices base = Some run,
        Pairs.has_pairs (RlweExtension.Extended_pairs run) (Extension.Plan_count plan)
          (Extension.Plan_length plan) = Some true
      & Pairs.chosen (RlweExtension.Extended_pairs run) choices
        = Some (RlweExtension.Extended_keys run) ].
Proof.
move=> laws scheme random; rewrite /RlweExtension.valid_extend /RlweExtension.extend.
case: ifP => // _; case receivable: (Extension.valid_receive _ _ _) => [[]|] //; step => valid.
have [transferred -> delivered] := rlwe_correct scheme random valid.
have /rlwe_inputs_exact[length] := valid; rewrite has_pairsE => -[/paired_size counted] _.
have [|run []] := @ExtensionCorrect.extension_correct p plan choices
  (RlweExtension.Base_s base) (RlweExtension.Base_seeds base) laws.
  by rewrite /Extension.run'requires receivable !lenE counted N.eqb_refl.
rewrite /Extension.run delivered; step; case: (Extension.receive _ _ _ _) => [[u keys]|] //; step.
case: (Extension.send _ _ _ _ _) => [pairs|] //; step; case=> <- sizes chosen.
by eexists; split; [reflexivity | exact: sizes | exact: chosen].
Qed.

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
have [|+ _ _ _] := SupersonicIsHelix.supersonic_secure (m0, m1) (nth false y i).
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
