(** The RLWE OT delivers what the ideal one does, so it can take its place under the extension. *)

From mathcomp Require Import all_ssreflect.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import PrimitiveLaws SchemeLaws.
From VerifiedOT.Generated Require RlweExtension.
From VerifiedOT.Lemmas Require Import Runtime PairsModel.
From VerifiedOT.Extension Require ExtensionCorrect.
From VerifiedOT.Rlwe Require Import RlweCorrect.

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
