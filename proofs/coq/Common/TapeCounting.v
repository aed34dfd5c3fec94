(** Counting the tapes, of any length, that start with given bits, pads or draws.

    Each count is the same whatever is given. After the draws, whose length varies, the rest of the
    tape is still uniform: that follows by induction on the words. *)

From mathcomp Require Import all_ssreflect zify.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Real SeedMode.
From VerifiedOT.Lemmas Require Import Runtime Messages Counting Averages.
From VerifiedOT.Common Require DrawUniform.
From VerifiedOT.Common Require Import TapeModel TapeUniform.

Set Implicit Arguments.
Unset Strict Implicit.

Implicit Types (tape rest : seq u8) (event later : seq u8 -> bool).

Definition tapes (count : nat) event : nat := \sum_(tape : byte_space count) event (tval tape).

Lemma tapesE count event : #|[pred tape : byte_space count | event (tval tape)]| = tapes count event.
Proof. exact: card_sum. Qed.

Lemma eq_tapes count event event' :
  (forall tape, size tape = count -> event tape = event' tape) ->
  tapes count event = tapes count event'.
Proof. by move=> same; apply: eq_bigr => tape _; rewrite same ?size_tuple. Qed.

Lemma no_tapes count event :
  (forall tape, size tape = count -> event tape = false) -> tapes count event = 0.
Proof. by move=> never; apply: big1 => tape _; rewrite never ?size_tuple. Qed.

Lemma all_tapes count : tapes count (fun=> true) = #|{: byte_space count}|.
Proof. exact: sum1_card. Qed.

Lemma some_tapes count : 0 < #|{: byte_space count}|.
Proof. by apply/card_gt0P; exists (zero_bytes count). Qed.

Lemma tapesD a b event : tapes (a + b) event
  = \sum_(start : byte_space a) tapes b (fun rest => event (tval start ++ rest)).
Proof.
pose join (c : byte_space a * byte_space b) : byte_space (a + b) := cat_tuple c.1 c.2.
rewrite /tapes pair_big (reindex join) //; apply/onW_bij/injective_bijective.
  move=> [s r] [s' r'] /(congr1 val) /eqP; rewrite /= eqseq_cat ?size_tuple //.
  by case/andP=> /eqP/val_inj -> /eqP/val_inj ->.
by rewrite card_prod !card_tuple expnD.
Qed.

(** The start of a tape and its rest are independent. *)
Lemma tapes_split a b event first later :
  (forall start rest, size start = a -> size rest = b ->
     event (start ++ rest) = first start && later rest) ->
  tapes (a + b) event = tapes a first * tapes b later.
Proof.
move=> parts; rewrite tapesD big_distrl; apply: eq_bigr => start _ /=.
by rewrite big_distrr; apply: eq_bigr => rest _ /=; rewrite parts ?size_tuple ?mulnb.
Qed.

(** * Bits *)

Lemma tapes_bits bits : tapes (size bits) (fun tape => low_bits tape == bits) = 128 ^ size bits.
Proof.
elim: bits => [|bit bits IH]; first by rewrite (@eq_tapes _ _ (fun=> true)) => [|[]] //;
  rewrite all_tapes card_tuple.
rewrite [size _]/= expnS -IH.
rewrite (@tapes_split 1 _ _ (fun t => low_bits t == [:: bit]) (fun t => low_bits t == bits)).
  congr (_ * _); rewrite /tapes (reindex (fun byte : 'I_256 => [tuple byte])).
    by rewrite -(big_mkord xpredT (fun i => nat_of_bool ([:: odd i] == [:: bit]))) unlock; case: bit.
  exists (@thead _ _) => // t _; apply: val_inj.
  by case: t => -[|byte []].
by move=> [|byte []] // rest _ _; rewrite /= !eqseq_cons andbT.
Qed.

(** * Pads *)

Definition starts_with_pads n length (pads : pad_space n length) tape : bool :=
  (n * length <= size tape) && (to_pads n length (cut n length tape) == pads).

Lemma tapes_pads n length (pads : pad_space n length) count :
  tapes count (starts_with_pads pads)
  = if n * length <= count then #|{: byte_space (count - n * length)}| else 0.
Proof.
case: ifP => [long|short]; last by apply: no_tapes => tape; rewrite /starts_with_pads => -> /[!short].
pose first tape := to_pads n length (cut n length tape) == pads.
rewrite -{1}(subnKC long) (@tapes_split _ _ _ first (fun=> true)) => [|start rest exact _].
  rewrite all_tapes -tapesE (card_reindex (pred1 pads) (cut_pads_bij n length)).
  by rewrite (@eq_card1 _ pads) ?mul1n.
by rewrite /starts_with_pads size_cat cut_cat exact ?leq_addr ?andbT.
Qed.

(** * Draws *)

Section Draws.
Variable n : nat.
Hypothesis limits : within_limits n 1.
Local Notation word := (4.-tuple 'I_256).

(** Draws [i] to [n] − 1 are [draws], and [later] holds of the bytes that follow them. *)
Definition starts_with_draws words i (draws : seq N) later tape : bool :=
  let cut_up := cut words 4 tape in
  (collect n i cut_up == draws) && later (drop (spent n i cut_up * 4) tape).

Lemma tapes_no_draws count words later :
  tapes count (starts_with_draws words n [::] later) = tapes count later.
Proof.
by apply: eq_tapes => tape _; rewrite /starts_with_draws collect_done ?spent_done ?drop0.
Qed.

Lemma tapes_first_draw count words i number draws later : i < n -> N.to_nat number <= i ->
  tapes (4 + count) (starts_with_draws words.+1 i (number :: draws) later)
  = #|{: word}| %/ i.+1 * tapes count (starts_with_draws words i.+1 draws later)
    + (\sum_(w : word) (attempt i (tval w) == None))
      * tapes count (starts_with_draws words i (number :: draws) later).
Proof.
move=> inside small; rewrite tapesD -(accepted_count limits inside small) !big_distrl -big_split.
apply: eq_bigr => w _; have four := size_tuple w.
have next rest : starts_with_draws words.+1 i (number :: draws) later (tval w ++ rest)
    = if attempt i (tval w) is Some v then (v == number) && starts_with_draws words i.+1 draws later rest
      else starts_with_draws words i (number :: draws) later rest.
  rewrite /starts_with_draws cutS take_size_cat // (drop_size_cat _ four) /= (leqNgt n) inside /=.
  rewrite mulSnr -drop_drop (drop_size_cat _ four).
  by case: (attempt i _) => [v|] //=; rewrite eqseq_cons andbA.
rewrite (eq_tapes (fun rest _ => next rest)) /=.
case: (attempt i _) => [v|]; rewrite /= ?mul1n // addn0 (inj_eq Some_inj).
by case: (v == number); rewrite ?mul1n //; apply: no_tapes.
Qed.

Lemma tapes_draws words extra i draws draws' later later' :
  draws_from n i draws -> draws_from n i draws' ->
  (forall count, tapes count later = tapes count later') ->
  tapes (words * 4 + extra) (starts_with_draws words i draws later)
  = tapes (words * 4 + extra) (starts_with_draws words i draws' later').
Proof.
move=> + + same; elim: words i draws draws' => [|words IH] i [|v rest] [|v' rest'];
  try (by rewrite //=; lia); try by move=> /eqP -> _; rewrite !tapes_no_draws.
move=> valid valid'; have /and3P[inside small more] := valid; have /and3P[_ small' more'] := valid'.
by rewrite mulSn -addnA !tapes_first_draw // (IH _ _ _ more more') (IH _ _ _ valid valid').
Qed.

(** It may be that no word is rejected. *)
Lemma tapes_draws_gt0 words extra i draws later : draws_from n i draws -> size draws <= words ->
  0 < tapes ((words - size draws) * 4 + extra) later ->
  0 < tapes (words * 4 + extra) (starts_with_draws words i draws later).
Proof.
elim: draws words i => [|v rest IH] words i; first by move/eqP ->; rewrite tapes_no_draws subn0.
case: words => // words /and3P[inside small more] long some.
rewrite mulSn -addnA tapes_first_draw // addn_gt0 muln_gt0 IH // divn_gt0 // andbT.
apply/orP; left; move: #|_| DrawUniform.word_valuesE (limits_count limits) inside; clear; lia.
Qed.

End Draws.
