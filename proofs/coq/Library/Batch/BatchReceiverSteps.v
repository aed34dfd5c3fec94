(** The receiver of batch_filter.rs: it makes the queries, and filters its pads as the helper would. *)

From VerifiedOT.Library.Batch Require Export BatchQuerySteps BatchFilterSteps.
From VerifiedOT.Generated Require Import KernelBatchFilter.

Set Implicit Arguments.
Unset Strict Implicit.

Section On_host.
Context {host : Shell.Host}.
Variable plan : Plan.
Hypothesis valid : is_plan plan.

Lemma receiver_new_ends picks tape : any_tape tape ->
  ends (Receiver_new plan picks tape) (queried plan picks tape (fun q_s q_t made =>
    exists2 pads, made = (Build_Receiver pads, Build_Query (Plan_with_picks_each plan 1) q_s,
                          Build_Query plan q_t)
      & filtering plan q_t pads 0 [::])).
Proof.
move=> finite; rewrite /Receiver_new; run.
call (generate_ends valid picks finite) => -[rest [? [wanted [q_s drawn ->]]|//]]; run.
have fit := helper_query_fits valid (drawn_query_fits valid drawn) wanted.
have [pads made start] := helper_new_ends valid fit.
by call made; run; split=> //; exists q_s => //; exists pads.
Qed.

Lemma next_padsE :
  Receiver_next_pads = drawing Receiver_pads Receiver_with_pads Helper_stream Helper_absorb.
Proof. reflexivity. Qed.

Lemma retrieve_ends q_t pads done seen reply : filtering plan q_t pads done seen -> len reply < USIZE ->
  let kept := filtered plan (Plan_transfers plan) q_t seen in
  ends (Receiver_retrieve (Build_Receiver pads) reply) (fun '(output, answer) =>
    answers (done = Plan_transfers plan /\ len reply = len kept)
      (fun=> output = xor reply kept) answer).
Proof.
move=> now short; cbv zeta; rewrite /Receiver_retrieve; run.
call (helper_finish_ends now) => -[_ [? ->]|? /= ?]; run; last by case.
by call decrypt_ends => -[output [? [? ?]|? ? []]].
Qed.

End On_host.
