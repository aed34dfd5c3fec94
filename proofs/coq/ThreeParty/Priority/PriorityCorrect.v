(** Theorem 3: the output and the size of the download, read off the closed form of the run. *)

From mathcomp Require Import all_ssreflect.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Real Ideal.
From VerifiedOT.Generated Require Priority.
From VerifiedOT.Lemmas Require Import Messages.
From VerifiedOT.Common Require Import Maps ShuffleModel.
From VerifiedOT.ThreeParty.Priority Require Import PriorityRun PriorityInputs.

Section Correct.
Variables (messages : seq message) (priorities : seq usize).
Hypothesis valid : Priority.valid_inputs messages priorities = Some true.

Theorem priority_correct coins :
  Priority.valid_run messages priorities coins = Some true ->
  omap Priority.Run_output (Priority.run messages priorities coins)
  = Some (picked_in_order messages priorities).
Proof.
have [shape inside _] := priority_inputsP valid.
case: coins => pads draws /priority_runP[_ pads_shape drawn].
by rewrite (runE shape inside pads_shape drawn).
Qed.

Theorem priority_download coins :
  Priority.valid_run messages priorities coins = Some true ->
  omap (map size \o Priority.ReceiverView_res_r \o Priority.Run_receiver)
    (Priority.run messages priorities coins)
  = Some (nseq (size priorities) (width messages)).
Proof.
have [shape inside _] := priority_inputsP valid.
case: coins => pads draws /priority_runP[_ pads_shape drawn].
rewrite (runE shape inside pads_shape drawn) /= (picked_positions (is_map_shuffled drawn)) //.
have /andP[/eqP <- each] :=
  sized_otp_each (sized_picked shape inside) (sized_picked pads_shape inside).
by congr Some; rewrite -(size_map size); apply/all_pred1P; rewrite all_map.
Qed.

End Correct.
