(** Padded records are a valid database, so the protocols' theorems apply to them. *)

From mathcomp Require Import all_ssreflect.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Distribution Real Ideal Sizes.
From VerifiedOT.Generated Require Records Helix Priority.
From VerifiedOT.Lemmas Require Import Runtime Messages.
From VerifiedOT.Common Require Import Padding.
From VerifiedOT.ThreeParty.Helix Require Exactness Security.
From VerifiedOT.ThreeParty.Priority Require PriorityInputs PriorityCorrect.

Lemma records_inputs_exact records :
  Records.valid_records records = Some true <->
  exists messages, database (size records) (longest records).+1 messages.
Proof.
rewrite valid_recordsE; split=> [[limits]|[messages /databaseP /andP[-> _]]] //.
by exists (map (padded (longest records)) records); apply/databaseP; rewrite limits sized_padded.
Qed.

Lemma unpad_picked length records index : N.to_nat index < size records ->
  Records.unpad (picked (map (padded length) records) index) = Some (picked records index).
Proof. by move=> inside; rewrite /picked (nth_map [::]) // unpadE. Qed.

Lemma records_transfer :
  exists pad : nat -> message -> message, forall records,
  Records.valid_records records = Some true ->
  let messages := map (pad (longest records)) records in
  [/\ Records.pad_records records = Some messages,
      database (size records) (longest records).+1 messages,
      all (fun m => Records.is_padded m == Some true) messages,
      forall index coins, Helix.valid_run messages index coins = Some true ->
        omap (Records.unpad \o Helix.Run_output) (Helix.run messages index coins)
        = Some (Some (picked records index))
    & forall priorities coins, Priority.valid_run messages priorities coins = Some true ->
        omap (map Records.unpad \o Priority.Run_output) (Priority.run messages priorities coins)
        = Some (map Some (picked_in_order records priorities)) ].
Proof.
exists padded => records; rewrite valid_recordsE => -[limits] messages; split.
- exact: pad_recordsE.
- by apply/databaseP; rewrite limits sized_padded.
- by rewrite all_map; apply/allP => record _; apply/eqP/is_paddedE.
- move=> index coins valid_run.
  have valid : Helix.valid_inputs messages index = Some true.
    by move: valid_run; rewrite /Helix.valid_run; case: (Helix.valid_inputs _ _) => [[]|].
  have /Exactness.helix_inputs_exact[n [length [[_ _ <- _]]]] := valid; rewrite size_map => inside.
  have := @Security.helix_correct _ _ valid _ valid_run.
  by case: (Helix.run _ _ _) => // r [/= ->]; rewrite unpad_picked.
move=> priorities coins valid_run.
have valid : Priority.valid_inputs messages priorities = Some true.
  by move: valid_run; rewrite /Priority.valid_run; case: (Priority.valid_inputs _ _) => [[]|].
have /PriorityInputs.priority_inputs_exact[n [length [[_ _ <- _] /and3P[_ _]]]] := valid.
rewrite size_map all_map => /allP inside.
have := @PriorityCorrect.priority_correct _ _ valid _ valid_run.
case: (Priority.run _ _ _) => // r [/= ->]; rewrite /picked_in_order -!map_comp; congr Some.
by apply/eq_in_map => index /inside; apply: unpad_picked.
Qed.
