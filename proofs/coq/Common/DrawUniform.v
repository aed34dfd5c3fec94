(** The draw has no bias. With W words and bound b, word x is accepted for the number v exactly when
    x·b lies in an interval of length ⌊W/b⌋·b, and such an interval holds ⌊W/b⌋ multiples of b. *)

From mathcomp Require Import all_ssreflect zify.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Generated Require Message Shuffle.
From VerifiedOT.Lemmas Require Import Runtime Messages.

Set Implicit Arguments.
Unset Strict Implicit.

Section Buckets.
Variables words bound : nat.
Hypotheses (words_gt0 : 0 < words) (bound_gt0 : 0 < bound).

Definition outcome (x : nat) := (words %% bound <= x * bound %% words, x * bound %/ words).

Lemma outcome_small x : x < words -> (outcome x).2 < bound.
Proof. by move=> small; rewrite ltn_divLR // mulnC ltn_pmul2l. Qed.

Lemma outcome_interval v x : let low := v * words + words %% bound in
  (outcome x == (true, v)) = (low <= x * bound < low + words %/ bound * bound).
Proof.
rewrite /= xpair_eqE eqb_id -addnA [words %% bound + _]addnC -divn_eq.
move: (x * bound) (words %% bound) => y r.
move: (y %/ words) (y %% words) (divn_eq y words) (ltn_pmod y words_gt0) => q f -> small.
by case: (ltngtP q v) => [below|above|->]; nia.
Qed.

Lemma outcome_count v : v < bound ->
  count (fun x => outcome x == (true, v)) (iota 0 words) = words %/ bound.
Proof.
move=> small; set low := v * words + words %% bound.
have [first least] : exists first, forall x, (low <= x * bound) = (first <= x).
  by exists ((low + bound.-1) %/ bound) => x; rewrite -[RHS]ltnS ltn_divLR //; lia.
have hits x : (outcome x == (true, v)) = (x \in iota first (words %/ bound)).
  rewrite outcome_interval -/low mem_iota least; case: (leqP first x) => //= above.
  move: (words %/ bound) => q; have := least (x - q); have := least x; nia.
rewrite -size_filter -[RHS](size_iota first); apply/perm_size/uniq_perm.
- exact/filter_uniq/iota_uniq.
- exact: iota_uniq.
move=> x; rewrite mem_filter -hits mem_iota; apply: andb_idr => /eqP[_ bucket] /=.
by move: small; rewrite -bucket ltn_divLR // mulnC ltn_pmul2l.
Qed.

End Buckets.

Notation word := (4.-tuple 'I_256).

(** [#|_|] is locked, so this name for 2³² is never computed. *)
Notation word_values := #|{: word}|.

Lemma word_valuesE : #word_values = Npos 4294967296.
Proof.
have fourth a : #(a ^ 4) = N.mul #a (N.mul #a (N.mul #a #a)) by rewrite !expnS expn0; lia.
by rewrite card_tuple card_ord fourth.
Qed.

Definition value (bytes : seq 'I_256) : nat := foldr (fun byte high => nat_of_ord byte + 256 * high) 0 bytes.

Lemma word_bytes (w : word) : exists a b c d, tval w = [:: a; b; c; d].
Proof. by case: w => -[|a [|b [|c [|d []]]]] // ?; exists a, b, c, d. Qed.

Lemma value_small (w : word) : value w < word_values.
Proof.
move: word_values word_valuesE => W; have [a [b [c [d ->]]]] := word_bytes w.
by move: (ltn_ord a) (ltn_ord b) (ltn_ord c) (ltn_ord d); rewrite /value /=; lia.
Qed.

Lemma value_inj : injective (fun w : word => value w).
Proof.
move=> w w' same; apply: val_inj => /=; have : size w = size w' by rewrite !size_tuple.
elim: (tval w) (tval w') same => [|a s IH] [|b s'] //= same [/IH rest].
by have := ltn_ord a; have := ltn_ord b => ? ?; congr cons; [apply: ord_inj|apply: rest]; lia.
Qed.

Lemma card_value (p : pred nat) : #|[pred w : word | p (value w)]| = count p (iota 0 word_values).
Proof.
set values := [seq value (tval w) | w : word].
have distinct : uniq values by rewrite (map_inj_uniq value_inj) enum_uniq.
have inside : {subset values <= iota 0 word_values}.
  by move=> _ /imageP[w _ ->]; rewrite mem_iota value_small.
have [|_ /(uniq_perm distinct (iota_uniq _ _)) /seq.permP <-] := uniq_min_size distinct inside.
  by rewrite size_iota size_image.
by rewrite count_map -sum1_count big_enum_cond sum1_card.
Qed.

Lemma drawE (w : word) bound : within_limits bound 1 ->
  Shuffle.draw w #bound = Some ((outcome word_values bound (value w)).1, #((outcome word_values bound (value w)).2)).
Proof.
case/and4P=> bound_gt0 limit _ _; rewrite /Shuffle.draw /Shuffle.WORD_VALUES -word_valuesE.
move: word_values word_valuesE (value_small w) => W WE.
have [a [b [c [d ->]]]] := word_bytes w; rewrite /value [foldr _ _ _]/=.
rewrite muln0 addn0 => small.
rewrite (getE ord0 (i := 0)) // (getE ord0 (i := 1)) // (getE ord0 (i := 2)) // (getE ord0 (i := 3)) //.
rewrite /U8.to_usize /=.
do 3 (rewrite (mulE (i := 256)) /fits /=; last lia; rewrite addE /fits /=; last lia).
move: (a + _) small => x small; rewrite mulE /fits /=; last nia.
by rewrite !remE ?divE //= ?lebE //; lia.
Qed.

Lemma words_gt0 : 0 < word_values.
Proof. by move: word_values word_valuesE; lia. Qed.

Lemma draw_in_range bound : Message.valid_sizes bound 1 = Some true ->
  forall w : word, exists accepted number,
    Shuffle.draw w bound = Some (accepted, number) /\ N.lt number bound.
Proof.
rewrite -[bound]N2Nat.id; move: (N.to_nat bound) => {}bound; rewrite (valid_sizesE _ 1) => -[limits] w.
have /andP[bound_gt0 _] := limits; rewrite drawE //; do 2 eexists; split; first by [].
by move: (_.2) (outcome_small words_gt0 bound_gt0 (value_small w)); lia.
Qed.

Lemma draw_unbiased bound : Message.valid_sizes bound 1 = Some true ->
  forall number, N.lt number bound ->
    N.of_nat #|[pred w : word | Shuffle.draw w bound == Some (true, number) :> option (bool * N)]|
    = N.div (N.pow 2 32) bound.
Proof.
rewrite -[bound]N2Nat.id; move: (N.to_nat bound) => {}bound; rewrite (valid_sizesE _ 1) => -[limits].
have /andP[bound_gt0 _] := limits.
move=> number; rewrite -[number]N2Nat.id; move: (N.to_nat number) => {}number small.
rewrite -[N.pow 2 32]/(Npos 4294967296) -word_valuesE -of_nat_div.
rewrite -(outcome_count words_gt0 bound_gt0 (v := number)) -?card_value; last by lia.
congr #_; apply: eq_card => w; rewrite !inE drawE //; case: (outcome _ _ _) => accepted v.
by apply/eqP/eqP => -[-> same]; [rewrite (of_nat_inj same)|rewrite same].
Qed.
