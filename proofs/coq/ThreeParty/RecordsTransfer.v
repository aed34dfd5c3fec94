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

Section Transfer.
Variables (records messages : seq message).
Hypothesis padding : Records.pad_records records = Some messages.

Lemma messagesE : messages = map (padded (longest records)) records.
Proof. by move: padding; rewrite pad_recordsE => -[]. Qed.

Lemma padded_records_fit : Records.valid_records records = Some true ->
  database (size records) (longest records).+1 messages.
Proof.
by rewrite valid_recordsE messagesE => -[limits]; apply/databaseP; rewrite limits sized_padded.
Qed.

Lemma padded_records_marked : all (fun m => Records.is_padded m == Some true) messages.
Proof. by rewrite messagesE all_map; apply/allP => record _; apply/eqP/is_paddedE. Qed.

Lemma helix_records_transfer index coins : Helix.valid_run messages index coins = Some true ->
  omap (Records.unpad \o Helix.Run_output) (Helix.run messages index coins)
  = Some (Some (picked records index)).
Proof.
move=> valid_run; have valid : Helix.valid_inputs messages index = Some true.
  by move: valid_run; rewrite /Helix.valid_run; case: (Helix.valid_inputs _ _) => [[]|].
have /Exactness.helix_inputs_exact[n [length [[_ _ <- _]]]] := valid.
rewrite {1}messagesE size_map => inside; have := @Security.helix_correct _ _ valid _ valid_run.
by case: (Helix.run _ _ _) => // r [/= ->]; rewrite messagesE unpad_picked.
Qed.

Lemma priority_records_transfer priorities coins :
  Priority.valid_run messages priorities coins = Some true ->
  omap (map Records.unpad \o Priority.Run_output) (Priority.run messages priorities coins)
  = Some (map Some (picked_in_order records priorities)).
Proof.
move=> valid_run; have /PriorityInputs.priority_runP[valid _ _] := valid_run.
have /PriorityInputs.priority_inputs_exact[n [length [[_ _ <- _] /and3P[_ _]]]] := valid.
rewrite {1}messagesE size_map all_map => /allP inside.
have := @PriorityCorrect.priority_correct _ _ valid _ valid_run.
case: (Priority.run _ _ _) => // r [/= ->]; rewrite messagesE /picked_in_order -!map_comp; congr Some.
by apply/eq_in_map => index /inside; apply: unpad_picked.
Qed.

End Transfer.
