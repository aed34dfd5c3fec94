(** The hypotheses of the Helix theorems admit every size, and the coins are the spec's. *)

From mathcomp Require Import all_ssreflect.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Real Sizes.
From VerifiedOT.Generated Require Helix.
From VerifiedOT.Lemmas Require Import Runtime Messages.
From VerifiedOT.ThreeParty.Helix Require Import Phases.

Theorem helix_inputs_exact messages index :
  Helix.valid_inputs messages index = Some true <->
  exists n length, database n length messages /\ N.to_nat index < n.
Proof.
split=> [/valid_inputsP[formed inside]|[n [length [/databaseP/andP[limits shape] inside]]]].
  by exists (size messages), (width messages); split=> //; apply/databaseP.
by apply/valid_inputsP; rewrite (sized_well_formed limits shape) (sized_size shape).
Qed.

Theorem helix_coins_exact messages index coins :
  Helix.valid_inputs messages index = Some true ->
  Helix.valid_run messages index coins = Some true <->
  exists! c : helix_space (size messages) (width messages), helix_coins c = coins.
Proof.
move=> valid; apply: iff_trans (valid_runP coins valid) _.
split=> [|[c [<- _]]]; last exact: helix_coins_fit.
case: coins => pads bits [/= shape /eqP levels]; exists (to_pads _ _ pads, Tuple levels).
split=> [|[pads' bits'] [<- same]]; first by rewrite /helix_coins to_padsK.
by rewrite pads_ofK; congr pair; apply: val_inj.
Qed.
