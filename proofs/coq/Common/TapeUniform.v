(** A uniform tape gives uniform draws unless it runs dry, which is rare.

    Both follow by induction on the words. The first word is accepted equally often for each number,
    and is rejected at most one time in 16. *)

From mathcomp Require Import all_ssreflect ssralg ssrnum rat zify.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Distribution Real Probability SeedMode Reductions.
From VerifiedOT.Generated Require Message Shuffle Tape.
From VerifiedOT.Lemmas Require Import Runtime Messages Counting Averages.
From VerifiedOT.Common Require DrawUniform.
From VerifiedOT.Common Require Import ShuffleModel TapeModel Keystream.

Set Implicit Arguments.
Unset Strict Implicit.

Import GRing.Theory.

Local Notation word := (4.-tuple 'I_256).
Local Notation word_values := #|{: word}|.

(** * Counting lists of words *)

Definition ways (words : nat) (event : seq (seq u8) -> bool) : nat :=
  \sum_(tape : words.-tuple word) event (pads_of tape).

Lemma ways0 event : ways 0 event = event [::].
Proof. by rewrite /ways (big_pred1 [tuple]) // => tape; rewrite [tape]tuple0 /= eqxx. Qed.

Lemma waysS words event :
  ways words.+1 event = \sum_(w : word) ways words (fun rest => event (tval w :: rest)).
Proof.
rewrite /ways pair_big (reindex (fun c : word * words.-tuple word => [tuple of c.1 :: c.2])) //.
exists (fun tape => (thead tape, [tuple of behead tape])) => [[w rest] _|tape _].
  by congr pair; apply: val_inj.
exact/esym/tuple_eta.
Qed.

Lemma eq_ways words (p q : seq (seq u8) -> bool) : p =1 q -> ways words p = ways words q.
Proof. by move=> same; apply: eq_bigr => tape _; rewrite same. Qed.

Lemma no_ways words (p : seq (seq u8) -> bool) : (forall tape, p tape = false) -> ways words p = 0.
Proof. by move=> never; apply: big1 => tape _; rewrite never. Qed.

Lemma card_tapes words event :
  #|[pred tape : byte_space (words * 4) | event (cut words 4 (tval tape))]| = ways words event.
Proof.
rewrite /ways -card_sum -(card_reindex (event \o pads_of) (cut_pads_bij words 4)).
by apply: eq_card => tape; rewrite !inE /= cut_padsE.
Qed.

Section Draws.
Variable n : nat.
Hypothesis limits : within_limits n 1.

(** * One word *)

Lemma accepted_count i number : i < n -> N.to_nat number <= i ->
  \sum_(w : word) (attempt i (tval w) == Some number) = word_values %/ i.+1.
Proof.
move=> /(valid_bound limits) /DrawUniform.draw_unbiased each small; apply: of_nat_inj.
rewrite of_nat_div DrawUniform.word_valuesE -card_sum -(each number); last by lia.
congr #_; apply: eq_card => w; rewrite !inE /attempt.
by case: (Shuffle.draw _ _) => [[[] v]|].
Qed.

Lemma rejected_rare i : i < n -> 16 * (\sum_(w : word) (attempt i (tval w) == None)) <= word_values.
Proof.
move=> inside; set rejected := \sum_w _.
have : word_values = rejected + \sum_(v < i.+1) \sum_(w : word) (attempt i (tval w) == Some #v).
  rewrite exchange_big -big_split -sum1_card; apply: eq_bigr => w _.
  case ran: (attempt i _) => [number|]; last by rewrite big1.
  have small := attempt_small limits inside (size_tuple w) ran.
  rewrite (bigD1 (@Ordinal i.+1 _ small)) //= N2Nat.id eqxx big1 // => v.
  by rewrite -val_eqE (inj_eq Some_inj) /=; lia.
rewrite (eq_bigr (fun=> word_values %/ i.+1)) => [|v _]; last first.
  by rewrite accepted_count // Nat2N.id -ltnS.
rewrite sum_nat_const card_ord mulnC; have /and4P[_ limit _ _] := limits.
move: word_values DrawUniform.word_valuesE rejected => W WE rejected.
by move: (W %/ _ * _) (W %% _) (divn_eq W i.+1) (ltn_pmod W (ltn0Sn i)); lia.
Qed.

(** * Uniformity *)

Lemma ways_first words i number rest : i < n -> N.to_nat number <= i ->
  ways words.+1 (fun tape => collect n i tape == number :: rest)
  = word_values %/ i.+1 * ways words (fun tape => collect n i.+1 tape == rest)
    + (\sum_(w : word) (attempt i (tval w) == None))
      * ways words (fun tape => collect n i tape == number :: rest).
Proof.
move=> inside small; rewrite waysS -(accepted_count inside small) !big_distrl -big_split.
apply: eq_bigr => w _ /=; rewrite leqNgt inside /=.
case: (attempt i _) => [v|]; rewrite /= ?mul1n // addn0 (inj_eq Some_inj).
case: (altP (v =P number)) => [->|/negbTE other].
  by rewrite mul1n; apply: eq_ways => tape; rewrite eqseq_cons eqxx.
by apply: no_ways => tape; rewrite eqseq_cons other.
Qed.

Lemma ways_uniform words i draws draws' : draws_from n i draws -> draws_from n i draws' ->
  ways words (fun tape => collect n i tape == draws)
  = ways words (fun tape => collect n i tape == draws').
Proof.
elim: words i draws draws' => [|words IH] i [|v rest] [|v' rest'] //; try by rewrite /=; lia.
  by rewrite !ways0.
move=> valid valid'; have /and3P[inside small later] := valid; have /and3P[_ small' later'] := valid'.
by rewrite !ways_first // (IH _ _ _ later later') (IH _ _ _ valid valid').
Qed.

(** The draws on a tape, unless it runs dry. *)
Definition tape_draws words (tape : byte_space (words * 4)) : option (draw_space n) :=
  [pick draws | drawn n words (tval tape) == draws_of draws].

Lemma tape_draws_some words (tape : byte_space (words * 4)) draws :
  (tape_draws tape == Some draws) = (drawn n words (tval tape) == draws_of draws).
Proof.
rewrite /tape_draws; case: pickP => [found /eqP ->|-> //].
by rewrite (inj_eq (@draws_of_inj n)).
Qed.

Lemma tape_draws_none words (tape : byte_space (words * 4)) :
  (tape_draws tape == None) = (size (drawn n words (tval tape)) < n).
Proof.
rewrite (are_draws_drawn limits (size_tuple tape)) /tape_draws.
case: pickP => [found /eqP ->|none]; first by rewrite are_draws_of.
by apply/esym/negP => /draws_of_onto[draws same]; have := none draws; rewrite same eqxx.
Qed.

Definition zero_draws : draw_space n := finfun (fun i : 'I_n => ord0).

Lemma dry_probabilityE words : fits (words * 4) ->
  dry_probability n (words * 4) = probability (fun tape => @tape_draws words tape == None).
Proof.
move=> small; apply: eq_probability => tape; rewrite tape_draws_none.
by have [used ->] := draws_from_tapeE limits (size_tuple tape) small.
Qed.

Lemma mean_tape_draws words (g : draw_space n -> rat) x : fits (words * 4) ->
  (mean (fun tape => oapp g x (@tape_draws words tape)) - mean g
   = dry_probability n (words * 4) * (x - mean g))%R.
Proof.
move/dry_probabilityE ->; apply: (mean_unless (zero_bytes _) (b0 := zero_draws)) => draws.
have counted d : #|[pred tape | @tape_draws words tape == Some d]|
    = ways words (fun tape => collect n 0 tape == draws_of d).
  by rewrite -card_tapes; apply: eq_card => tape; rewrite !inE tape_draws_some.
by rewrite !counted; apply: ways_uniform; rewrite draws_from0 ?are_draws_of.
Qed.

(** * Running dry *)

(** With k draws to go, m words run dry with probability at most 16^(k − 1) / 8^m. *)
Lemma ways_dry words i :
  ways words (fun tape => i + size (collect n i tape) < n) * (16 * 8 ^ words)
  <= 16 ^ (n - i) * word_values ^ words.
Proof.
elim: words i => [|words IH] i.
  rewrite ways0 addn0 !expn0 !muln1; case: (ltnP i n) => // inside.
  by rewrite -(subnSK inside) expnS mul1n leq_pmulr ?expn_gt0.
case: (leqP n i) => [full|inside]; first by rewrite no_ways // => tape; lia.
move: (IH i.+1) (IH i) (rejected_rare inside); rewrite -(subnSK inside) !expnS waysS.
set advance := ways _ _; set stay := ways _ _; set rejected := \sum_w _; set total := \sum_w _.
have : total <= word_values * advance + rejected * stay.
  rewrite -sum_nat_const big_distrl -big_split; apply: leq_sum => w _ /=; rewrite (leqNgt n) inside /=.
  case: (attempt i _) => [v|]; rewrite /= ?mul1n ?leq_addl // addn0.
  by apply/eq_leq/eq_ways => tape; rewrite addSnnS.
move: total advance stay rejected word_values (8 ^ words) (16 ^ (n - i.+1)) (word_values ^ words).
move=> total advance stay rejected W a b c split_first advance_rare stay_rare rare.
have := leq_mul split_first (leqnn a); have := leq_mul (leqnn W) advance_rare.
by have := leq_mul rare stay_rare; lia.
Qed.

Lemma few_dry k : k <= 196 ->
  #|[pred tape : byte_space (draw_words n * 4) | size (drawn n (draw_words n) (tval tape)) < n]|
    * 2 ^ k < #|{: byte_space (draw_words n * 4)}|.
Proof.
move=> low; have := ways_dry (draw_words n) 0.
rewrite (card_tapes _ (fun tape => 0 + size (collect n 0 tape) < n)).
rewrite (bij_eq_card (cut_pads_bij _ 4)) [in X in _ -> X]card_tuple subn0.
have : 0 < word_values ^ draw_words n.
  by move: word_values DrawUniform.word_valuesE => W; rewrite expn_gt0; lia.
have : 16 ^ n * 2 ^ k < 16 * 8 ^ draw_words n.
  have /andP[some _] := limits.
  by rewrite -[16]/(2 ^ 4) -[8]/(2 ^ 3) -!expnM -!expnD ltn_exp2l // /draw_words; lia.
set dry := ways _ _; move: dry (16 ^ n) (2 ^ k) (16 * _) (word_values ^ _) (expn_gt0 16 n).
by move=> dry a b c all /= a_gt0; case: (posnP dry) => [->|] //; nia.
Qed.

Lemma dry_below k : k <= 196 -> (dry_probability n (draw_bytes n) < 2%:R ^- k)%R.
Proof.
move=> low; rewrite (draw_bytesE limits) (dry_probabilityE (fits_draws limits)).
by rewrite (eq_probability (@tape_draws_none _)); apply/probability_below/few_dry.
Qed.

End Draws.

Theorem pads_uniform n length : Message.valid_sizes #n #length = Some true ->
  same_distribution
    (fun tape : byte_space (n * length) => Tape.pads_from_tape (tval tape) #n #length)
    (@pads_of n length).
Proof.
rewrite valid_sizesE => -[limits]; apply: (same_by_bijection _ (cut_pads_bij n length)) => [|tape].
  by apply/card_gt0P; exists (zero_bytes _).
by rewrite cut_padsE pads_from_tapeE ?size_tuple.
Qed.

Theorem draws_uniform n words (draws : draw_space n) :
  Message.valid_sizes #n 1 = Some true -> fits (words * 4) ->
  probability (fun tape : byte_space (words * 4) =>
    omap fst (Tape.draws_from_tape (tval tape) #n) == Some (draws_of draws) :> option (seq N))
  = ((1 - dry_probability n (words * 4)) / n`!%:R)%R.
Proof.
rewrite (valid_sizesE _ 1) => -[limits] small.
pose g (d : draw_space n) : rat := ((d == draws)%:R)%R.
have -> : (n`!%:R^-1 = mean g)%R.
  by rewrite -probabilityE /probability card_draw_space (eq_card1 (x := draws)) ?mul1r.
rewrite mulrBl mul1r -mulrN -[(- mean g)%R]sub0r -(mean_tape_draws limits g _ small) addrC subrK.
rewrite probabilityE; apply: eq_mean => tape.
have [used ->] := draws_from_tapeE limits (size_tuple tape) small.
by rewrite /= (inj_eq Some_inj) -tape_draws_some; case: (tape_draws _ _).
Qed.

Theorem seeded_abort_rare n :
  Message.valid_sizes #n 1 = Some true -> (dry_probability n (draw_bytes n) < 2%:R ^- 196)%R.
Proof. by rewrite (valid_sizesE _ 1) => -[limits]; apply: (dry_below limits (leqnn 196)). Qed.
