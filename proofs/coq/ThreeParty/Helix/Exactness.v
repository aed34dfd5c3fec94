(** The hypotheses of the Helix theorems admit every size, the coins are the spec's, and the views
    leave nothing out. *)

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

Theorem helix_views_complete messages index coins s h r output :
  Helix.run messages index coins = Some (Helix.Build_Run output s h r) ->
  let: Helix.Build_SenderView held pads q_s := s in
  let: Helix.Build_HelperView q_t res_t := h in
  let: Helix.Build_ReceiverView n pick (Helix.Build_Coins drawn bits) res_r := r in
  [/\ (held, pick, Helix.Build_Coins drawn bits) = (messages, index, coins),
      drawn = pads /\ Helix.gen_query n pick bits = Some (q_s, q_t),
      (let? tree := Helix.fill_tree held in Helix.gen_res tree pads q_s) = Some res_t,
      Helix.obl_filter res_t q_t = Some res_r
    & (let? pad := Helix.setup drawn pick in Helix.retrieve res_r pad) = Some output ].
Proof.
case: coins => pads bits; rewrite /Helix.run; cbn [Helix.Coins_pads Helix.Coins_bits].
case setup: (Helix.setup _ _) => [pad|] //; step.
case gen_query: (Helix.gen_query _ _ _) => [[q_s q_t]|] //; step.
case fill_tree: (Helix.fill_tree _) => [tree|] //; step.
case gen_res: (Helix.gen_res _ _ _) => [res_t|] //; step.
case obl_filter: (Helix.obl_filter _ _) => [res_r|] //; step.
by case retrieve: (Helix.retrieve _ _) => [m|] // [<- <- <- <-]; rewrite setup fill_tree.
Qed.
