(** The Fisher–Yates shuffle is a bijection from its draws to the permutations.

    Round i composes the map with the transposition of i and its draw. Earlier rounds leave i
    alone, so after round i the draw is the position of i: the rounds can be read off the result,
    last first. The shuffle is thus injective, and there are n! draws. *)

From mathcomp Require Import all_ssreflect fingroup perm zify.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Real Ideal.
From VerifiedOT.Generated Require Shuffle.
From VerifiedOT.Lemmas Require Import Runtime Counting.
From VerifiedOT.Common Require Import Maps.

Set Implicit Arguments.
Unset Strict Implicit.

Definition draw_at (draws : seq N) (i : nat) : nat := N.to_nat (nth N0 draws i).

Definition are_draws (n : nat) (draws : seq N) : bool :=
  (size draws == n) && all (fun i => draw_at draws i <= i) (iota 0 (size draws)).

Definition transpose (i j k : nat) : nat := if k == i then j else if k == j then i else k.

(** The entry at position k after i rounds. *)
Fixpoint entry_after (draws : seq N) (i k : nat) : nat :=
  if i is i.+1 then entry_after draws i (transpose i (draw_at draws i) k) else k.

Definition shuffled (draws : seq N) : seq N :=
  mkseq (fun k => #(entry_after draws (size draws) k)) (size draws).

Lemma transposeK i j : involutive (transpose i j).
Proof. by move=> k; rewrite /transpose; do ![case: eqP => //=]; congruence. Qed.

Lemma entry_after_inj draws i : injective (entry_after draws i).
Proof. by elim: i => // i IH k l /IH /(inv_inj (transposeK _ _)). Qed.

Lemma valid_drawsE draws n : Shuffle.valid_draws draws #n = Some (are_draws n draws).
Proof.
rewrite /Shuffle.valid_draws /are_draws eqbE; case: eqP => // <-.
by apply: all_rangeE => i inside; rewrite (getE N0) //= -lebE N2Nat.id.
Qed.

Section Draws.
Variables (n : nat) (draws : seq N).
Hypothesis valid : are_draws n draws.

Lemma draws_size : size draws = n.
Proof. by case/andP: valid => /eqP. Qed.

Lemma draw_at_le i : draw_at draws i <= i.
Proof.
case: (ltnP i (size draws)) => [inside|outside]; last by rewrite /draw_at nth_default.
by case/andP: valid => _ /allP; apply; rewrite mem_iota.
Qed.

Lemma entry_after_untouched i k : i <= k -> entry_after draws i k = k.
Proof.
elim: i => //= i IH later; rewrite /transpose !gtn_eqF ?IH ?(ltnW later) //.
exact: leq_ltn_trans (draw_at_le i) later.
Qed.

Lemma entry_after_draw i : entry_after draws i.+1 (draw_at draws i) = i.
Proof. by rewrite /= /transpose eqxx; case: eqP => [->|_]; rewrite entry_after_untouched. Qed.

Lemma entry_after_lt k : k < n -> entry_after draws n k < n.
Proof.
move=> inside; rewrite ltnNge; apply/negP => outside.
by move: (outside); rewrite (entry_after_inj (entry_after_untouched outside)) leqNgt inside.
Qed.

Lemma shuffleE : Shuffle.shuffle draws = Some (shuffled draws).
Proof.
rewrite /Shuffle.shuffle /shuffled lenE draws_size (for_push (f := N.of_nat)) //; step.
apply: (for_rangeE (after := fun i => mkseq (fun k => #(entry_after draws i k)) n)) => // i inside.
have small := leq_ltn_trans (draw_at_le i) inside.
rewrite (getE N0) ?draws_size //; step; rewrite -[nth _ _ _]N2Nat.id -/(draw_at _ _).
rewrite !(getE N0) ?size_mkseq // !nth_mkseq //; step.
pose halfway k := #(entry_after draws i (if k == draw_at draws i then i else k)).
rewrite (set_mkseq (g := halfway)) //.
  by apply: set_mkseq => // k _; rewrite /= /transpose; case: ifP.
by move=> k _; rewrite /halfway; case: ifP.
Qed.

Lemma is_map_shuffled : is_map n (shuffled draws).
Proof.
have distinct : uniq (shuffled draws) by apply: mkseq_uniq => k l /of_nat_inj /entry_after_inj.
have inside : {subset shuffled draws <= first_indices n}.
  move=> p /mapP[k]; rewrite mem_iota draws_size => /entry_after_lt small ->.
  by rewrite mem_first_indices Nat2N.id.
apply: uniq_perm; rewrite ?uniq_first_indices //.
by case: (uniq_min_size distinct inside); rewrite // !size_mkseq draws_size.
Qed.

End Draws.

Lemma entry_after_determines_draws n draws draws' i : are_draws n draws -> are_draws n draws' ->
  entry_after draws i =1 entry_after draws' i ->
  forall j, j < i -> draw_at draws j = draw_at draws' j.
Proof.
move=> valid valid'; elim: i => // i IH same j.
have last_draw : draw_at draws i = draw_at draws' i.
  apply: (@entry_after_inj draws i.+1).
  by rewrite (entry_after_draw valid) same (entry_after_draw valid').
rewrite ltnS leq_eqVlt => /predU1P[-> //|]; apply: IH => k.
by have := same (transpose i (draw_at draws i) k); rewrite /= -last_draw transposeK.
Qed.

(** * The space of draws *)

Section Space.
Variable n : nat.
Implicit Type draws : draw_space n.

Lemma size_draws_of draws : size (draws_of draws) = n.
Proof. by rewrite size_map size_enum_ord. Qed.

Lemma draw_at_of draws (i : 'I_n) : draw_at (draws_of draws) i = draws i.
Proof. by rewrite /draw_at (nth_map i) ?size_enum_ord // nth_ord_enum Nat2N.id. Qed.

Lemma are_draws_of draws : are_draws n (draws_of draws).
Proof.
rewrite /are_draws size_draws_of eqxx; apply/allP => i; rewrite mem_iota => inside.
by rewrite (draw_at_of _ (@Ordinal n i inside)) -ltnS ltn_ord.
Qed.

Lemma eq_from_draw_at draws draws' :
  (forall i, i < n -> draw_at (draws_of draws) i = draw_at (draws_of draws') i) -> draws = draws'.
Proof. by move=> same; apply/ffunP => i; apply: ord_inj; rewrite -!draw_at_of same. Qed.

Lemma draws_of_inj : injective (@draws_of n).
Proof. by move=> draws draws' same; apply: eq_from_draw_at; rewrite same. Qed.

Lemma draws_of_onto (given : seq N) : are_draws n given -> exists draws, draws_of draws = given.
Proof.
move=> valid; exists (finfun (fun i : 'I_n => @Ordinal i.+1 _ (draw_at_le valid i))).
rewrite -[RHS](mkseq_nth N0) (draws_size valid) /mkseq -val_enum_ord -[RHS]map_comp.
by apply: eq_map => i; rewrite ffunE /= N2Nat.id.
Qed.

Lemma card_draw_space : #|{: draw_space n}| = n`!.
Proof.
rewrite card_dep_ffun foldrE big_map big_enum fact_prod big_add1 big_mkord.
by apply: eq_bigr => i _; rewrite card_ord.
Qed.

Definition shuffle_entry draws (k : 'I_n) : 'I_n :=
  Ordinal (entry_after_lt (are_draws_of draws) (ltn_ord k)).

Lemma shuffle_entry_inj draws : injective (shuffle_entry draws).
Proof. by move=> k l [/entry_after_inj /ord_inj]. Qed.

Definition shuffle_perm draws : {perm 'I_n} := perm (@shuffle_entry_inj draws).

Lemma shuffled_perm draws : shuffled (draws_of draws) = map_of (shuffle_perm draws).
Proof.
rewrite /shuffled size_draws_of /mkseq -val_enum_ord -map_comp.
by apply: eq_map => k; rewrite permE.
Qed.

Lemma shuffle_perm_bij : bijective shuffle_perm.
Proof.
apply: injective_bijective; last by rewrite card_Sn -card_draw_space.
move=> draws draws' /permP same; apply: eq_from_draw_at.
apply: entry_after_determines_draws (are_draws_of _) (are_draws_of _) _ => k.
case: (ltnP k n) => [inside|outside]; last by rewrite !(entry_after_untouched (are_draws_of _)).
by have := same (Ordinal inside); rewrite !permE => -[].
Qed.

End Space.

Theorem shuffle_uniform n :
  exists2 f : draw_space n -> {perm 'I_n},
    bijective f & forall draws, Shuffle.shuffle (draws_of draws) = Some (map_of (f draws)).
Proof.
exists (@shuffle_perm n) => [|draws]; first exact: shuffle_perm_bij.
by rewrite (shuffleE (are_draws_of draws)) shuffled_perm.
Qed.
