(** One uniform tape gives Priority uniform coins unless it runs dry, which is rare. So what holds
    on uniform coins holds on the tape. *)

From mathcomp Require Import all_ssreflect ssralg ssrnum rat zify.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Distribution Real Ideal Probability SeedMode OneTape.
From VerifiedOT.Generated Require Message Tape Priority.
From VerifiedOT.Lemmas Require Import Runtime Messages Averages Sampling.
From VerifiedOT.Common Require Import ShuffleModel TapeModel Keystream TapeUniform TapeCounting.
From VerifiedOT.ThreeParty.Priority Require Import PriorityInputs.
From VerifiedOT.ThreeParty.Priority Require PriorityPrivacy.

Set Implicit Arguments.
Unset Strict Implicit.

Section Coins.
Variables n length : nat.
Hypothesis limits : within_limits n length.
Implicit Type tape : seq u8.

Let few : within_limits n 1. Proof. by move: limits; rewrite /within_limits; lia. Qed.

Definition draws_on tape : seq N := drawn n (size tape %/ 4) tape.

Definition after_draws tape : seq u8 := drop (used_bytes n (size tape %/ 4) tape) tape.

Let used_inside tape : used_bytes n (size tape %/ 4) tape <= size tape.
Proof. exact: leq_trans (used_bytes_le _ _ _) (leq_trunc_div _ _). Qed.

Lemma priority_valid_tapeE tape : fits (size tape) ->
  Priority.valid_tape tape #n #length
  = Some ((size (draws_on tape) == n) && (n * length <= size (after_draws tape))).
Proof.
move=> small; rewrite /Priority.valid_tape valid_sizesE limits draws_from_any_tapeE //; step.
rewrite eqbE slice_restE //; step.
by rewrite valid_pads_tapeE // /draws_on; case: (_ == n).
Qed.

Lemma priority_tape_lastsE tape : fits (size tape) ->
  priority_tape_lasts n length tape
  = (size (draws_on tape) == n) && (n * length <= size (after_draws tape)).
Proof. by move=> small; rewrite /priority_tape_lasts priority_valid_tapeE //; case: (_ && _). Qed.

Lemma are_draws_on tape : are_draws n (draws_on tape) = (size (draws_on tape) == n).
Proof.
apply/idP/eqP => [/draws_size //|complete]; rewrite -(draws_from0 few).
have /andP[_ each] := sized_cut (leq_trunc_div (size tape) 4).
by apply: (collect_complete few (i := 0)); rewrite // [size _]complete.
Qed.

Definition priority_tape_coins tape : priority_space n length :=
  (to_pads n length (cut n length (after_draws tape)),
   odflt (zero_draws n) [pick draws | draws_on tape == draws_of draws]).

Lemma priority_tape_drawsE tape :
  size (draws_on tape) == n -> draws_of (priority_tape_coins tape).2 = draws_on tape.
Proof.
rewrite -are_draws_on /= => /draws_of_onto[draws <-].
by case: pickP => [found /eqP //|/(_ draws)]; rewrite eqxx.
Qed.

Lemma priority_coins_from_tapeE tape : fits (size tape) -> priority_tape_lasts n length tape ->
  Priority.coins_from_tape tape #n #length = Some (priority_coins (priority_tape_coins tape)).
Proof.
move=> small; rewrite priority_tape_lastsE // => /andP[complete long].
rewrite /Priority.coins_from_tape draws_from_any_tapeE //; step; rewrite slice_restE //; step.
by rewrite pads_from_tapeE // /priority_coins priority_tape_drawsE // to_padsK ?sized_cut.
Qed.

(** * Uniformity *)

Let gives count (c : priority_space n length) :=
  starts_with_draws n (count %/ 4) 0 (draws_of c.2) (starts_with_pads c.1).

Let givesE tape c : fits (size tape) ->
  priority_tape_lasts n length tape && (priority_tape_coins tape == c) = gives (size tape) c tape.
Proof.
move=> small; rewrite priority_tape_lastsE // -pair_eqE /pair_eq -(inj_eq (@draws_of_inj n)).
rewrite /gives /starts_with_draws -/(drawn _ _ _) -/(draws_on tape) -/(after_draws tape).
case: (boolP (size _ == n)) => [/priority_tape_drawsE ->|dry]; first by rewrite andbA andbC.
by apply/esym; apply: contraNF dry => /andP[/eqP -> _]; rewrite size_draws_of.
Qed.

Let valid_draws (draws : draw_space n) : draws_from n 0 (draws_of draws).
Proof. by rewrite draws_from0 ?are_draws_of. Qed.

Let gives_evenly count c c' : tapes count (gives count c) = tapes count (gives count c').
Proof.
rewrite {1 3}(divn_eq count 4); apply: (tapes_draws few) => // rest.
by rewrite !tapes_pads.
Qed.

Let gives_some count c : priority_least_bytes n length <= count -> 0 < tapes count (gives count c).
Proof.
rewrite /priority_least_bytes => long; rewrite {1}(divn_eq count 4).
apply: (tapes_draws_gt0 few); rewrite ?size_draws_of //; first lia.
by rewrite tapes_pads ifT ?some_tapes //; lia.
Qed.

Lemma priority_tape_uniform count : priority_least_bytes n length <= count -> fits count ->
  same_distribution_given (fun tape : byte_space count => priority_tape_lasts n length (tval tape))
    (fun tape : byte_space count => Priority.coins_from_tape (tval tape) #n #length)
    (@priority_coins n length).
Proof.
move=> long small; pose c0 := priority_space_inhabited n length.
set lasts := fun tape : byte_space count => _.
pose coins (t : {t | lasts t}) := priority_tape_coins (tval (sval t)).
have even c : #|[pred t | coins t == c]| = tapes count (gives count c0).
  rewrite (card_given lasts (fun t => priority_tape_coins (tval t) == c)).
  rewrite (gives_evenly _ c0 c) -tapesE.
  by apply: eq_card => tape; rewrite !inE givesE size_tuple.
apply: (same_by_preimages _ even) => [|[tape lasting]].
  by apply: leq_trans (gives_some c0 long) _; rewrite -(even c0) max_card.
by rewrite priority_coins_from_tapeE ?size_tuple.
Qed.

(** * Running dry *)

Lemma priority_short_tape_dry tape :
  size tape < priority_least_bytes n length -> ~~ priority_tape_lasts n length tape.
Proof.
rewrite /priority_least_bytes => short; rewrite priority_tape_lastsE; last first.
  by apply: fits_leq (ltnW short); case/and4P: limits; rewrite /fits; nia.
have := spent_bounds n 0 (cut (size tape %/ 4) 4 tape); have := used_inside tape.
rewrite size_drop /draws_on /drawn /used_bytes.
by move: (spent _ _ _) (size (collect _ _ _)) (size (cut _ _ _)); lia.
Qed.

(** If the start of a tape has all the draws, then it is enough that the pads fit in the rest. *)
Let lasts_cat words (start rest : seq u8) : size start = words * 4 -> n * length <= size rest ->
  fits (size (start ++ rest)) -> are_draws n (drawn n words start) ->
  priority_tape_lasts n length (start ++ rest).
Proof.
move=> exact room small /draws_size complete; rewrite priority_tape_lastsE // size_drop.
rewrite /draws_on /drawn /used_bytes size_cat exact divnMDl // cutD cut_cat ?exact //.
rewrite collect_cat ?spent_cat [size (collect _ _ _)]complete // (@spent_done n (0 + n)) // eqxx.
by have := used_bytes_le n words start; rewrite /used_bytes; lia.
Qed.

Lemma priority_dry_below k count : k <= 196 ->
  4 * (2 * n + 64) + n * length <= count -> fits count ->
  (probability (fun tape : byte_space count => ~~ priority_tape_lasts n length (tval tape))
   < 2%:R ^- k)%R.
Proof.
rewrite -/(draw_words n) mulnC => low long small.
have head : draw_words n * 4 <= count := leq_trans (leq_addr _ _) long.
apply: probability_below; rewrite (tapesE _ (fun tape => ~~ priority_tape_lasts n length tape)).
move: (count - _) (subnKC head) long small => more <-; rewrite leq_add2l => room small.
pose dry start := size (drawn n (draw_words n) start) < n.
have fewer : tapes (draw_words n * 4 + more) (fun tape => ~~ priority_tape_lasts n length tape)
    <= tapes (draw_words n * 4) dry * #|{: byte_space more}|.
  rewrite tapesD big_distrl; apply: leq_sum => start _ /=.
  rewrite /dry (are_draws_drawn few (size_tuple start)); case: (boolP (are_draws _ _)) => complete.
    by rewrite no_tapes // => rest left; rewrite (lasts_cat _ _ _ complete) ?size_cat ?size_tuple ?left.
  by rewrite mul1n -tapesE max_card.
apply: leq_ltn_trans (leq_mul fewer (leqnn _)) _.
have -> : #|{: byte_space (draw_words n * 4 + more)}|
    = #|{: byte_space (draw_words n * 4)}| * #|{: byte_space more}| by rewrite !card_tuple expnD.
by rewrite mulnAC ltn_pmul2r ?some_tapes // -tapesE; apply: few_dry.
Qed.

End Coins.

Section Runs.
Variables (messages : seq message) (priorities : seq usize).
Hypothesis valid : Priority.valid_inputs messages priorities = Some true.
Local Notation n := (size messages).
Local Notation length := (width messages).

Let limits : within_limits n length.
Proof. by move: valid; rewrite priority_inputsE => -[/andP[/andP[]]]. Qed.

Lemma priority_on_tapeE V (view : Priority.Run -> V) tape :
  fits (size tape) -> priority_tape_lasts n length tape ->
  priority_on_tape view messages priorities tape
  = priority_real Priority.run_streamed view messages priorities (priority_tape_coins n length tape).
Proof. by move=> small lasts; rewrite /priority_on_tape priority_coins_from_tapeE. Qed.

Lemma priority_tape_correct tape : fits (size tape) -> priority_tape_lasts n length tape ->
  priority_on_tape Priority.Run_output messages priorities tape
  = Some (picked_in_order messages priorities).
Proof. by move=> small lasts; rewrite priority_on_tapeE //; apply: PriorityPrivacy.streamed_correct. Qed.

(** Whatever is simulated on ideal coins is simulated on a tape that lasts. *)
Lemma priority_tape_private V (view : Priority.Run -> V) (B : finType) (simulated : B -> V) count :
  priority_least_bytes n length <= count -> fits count ->
  same_distribution (priority_real Priority.run_streamed view messages priorities) simulated ->
  same_distribution_given (fun tape : byte_space count => priority_tape_lasts n length (tval tape))
    (fun tape => priority_on_tape view messages priorities (tval tape)) simulated.
Proof.
move=> long /(priority_tape_uniform limits long) uniform.
pose run coins := omap view (Priority.run_streamed messages priorities coins).
exact: (same_bind (run := run) uniform).
Qed.

End Runs.
