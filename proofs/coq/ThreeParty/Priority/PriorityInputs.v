(** The preconditions of Priority OT admit every size, and [priority_space] is the spec's coins. *)

From mathcomp Require Import all_ssreflect.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Real Sizes.
From VerifiedOT.Generated Require Priority.
From VerifiedOT.Lemmas Require Import Runtime Messages.
From VerifiedOT.Common Require Import Maps ShuffleModel.
From VerifiedOT.ThreeParty.Priority Require Import PermutationModel.

Set Implicit Arguments.
Unset Strict Implicit.

Lemma priority_inputsE messages (priorities : seq N) :
  Priority.valid_inputs messages priorities = Some
    [&& well_formed messages, 0 < size priorities, uniq priorities
      & below (size messages) priorities].
Proof.
rewrite /Priority.valid_inputs valid_messagesE valid_indicesE; step.
by case: ifP => // /andP[/and4P[_ -> _ _] _].
Qed.

Lemma priority_inputsP messages (priorities : seq N) :
  Priority.valid_inputs messages priorities = Some true ->
  [/\ sized (size messages) (width messages) messages, below (size messages) priorities
    & uniq priorities].
Proof. by rewrite priority_inputsE => -[/and4P[/andP[]]]. Qed.

Lemma priority_runP messages priorities coins :
  Priority.valid_run messages priorities coins = Some true <->
  [/\ Priority.valid_inputs messages priorities = Some true,
      sized (size messages) (width messages) (Priority.Coins_pads coins)
    & are_draws (size messages) (Priority.Coins_draws coins)].
Proof.
rewrite /Priority.valid_run priority_inputsE; step; case: ifP => [|_]; last by split=> -[].
case/andP=> /andP[/andP[nonempty _] _] _; rewrite (getE [::] (i := 0)) // nth0; step.
rewrite /Priority.valid_coins has_sizesE valid_drawsE -/(width _); step.
by case: (sized _ _ _) (are_draws _ _) => [] []; split=> // -[].
Qed.

Lemma priority_space_inhabited n length : priority_space n length.
Proof. exact: (to_pads n length [::], finfun (fun i : 'I_n => ord0)). Qed.

Theorem priority_inputs_exact messages priorities :
  Priority.valid_inputs messages priorities = Some true <->
  exists n length, database n length messages /\
    let p := map N.to_nat priorities in [&& 0 < size p, uniq p & all (fun i => i < n) p].
Proof.
have distinct : uniq (map N.to_nat priorities) = uniq (priorities : seq N).
  exact: (map_inj_uniq (can_inj N2Nat.id)).
rewrite priority_inputsE; split=> [[/andP[/databaseP formed picks]]|[n [length []]]].
  by exists (size messages), (width messages); rewrite /= size_map distinct all_map.
case/databaseP/andP=> limits shape; rewrite /= size_map distinct all_map => picks.
by rewrite (sized_well_formed limits shape) (sized_size shape); congr Some.
Qed.

Theorem priority_coins_exact messages priorities coins :
  Priority.valid_inputs messages priorities = Some true ->
  Priority.valid_run messages priorities coins = Some true <->
  exists! c : priority_space (size messages) (width messages), priority_coins c = coins.
Proof.
move=> valid; split=> [/priority_runP[_]|[c [<- _]]]; last first.
  by apply/priority_runP; split; [|apply: sized_pads_of|apply: are_draws_of].
case: coins => pads draws /= /to_padsK <- /draws_of_onto[d <-].
exists (to_pads _ _ pads, d); split=> // -[pads' d'] same.
have /pads_of_inj /= -> := congr1 Priority.Coins_pads same.
by have /draws_of_inj /= -> := congr1 Priority.Coins_draws same.
Qed.
