(** tape.rs computes what it should: it cuts the tape into pads, or into words that it draws from. *)

From mathcomp Require Import all_ssreflect zify.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Real SeedMode.
From VerifiedOT.Generated Require Shuffle Tape.
From VerifiedOT.Lemmas Require Import Runtime Messages Counting.
From VerifiedOT.Common Require DrawUniform.
From VerifiedOT.Common Require Import ShuffleModel.

Set Implicit Arguments.
Unset Strict Implicit.

Definition zero_bytes count : byte_space count := [tuple of nseq count ord0].

(** * Pads *)

Definition piece (length : nat) (tape : seq u8) (i : nat) : message :=
  drop (i * length) (take (i.+1 * length) tape).

Definition cut (n length : nat) (tape : seq u8) : seq message := mkseq (piece length tape) n.

Lemma size_piece n length tape i :
  n * length <= size tape -> i < n -> size (piece length tape i) = length.
Proof. by move=> long inside; rewrite size_drop size_takel ?mulSn ?addnK //; nia. Qed.

Lemma sized_cut n length tape : n * length <= size tape -> sized n length (cut n length tape).
Proof.
by move=> long; apply: sizedP => [|i inside]; rewrite ?size_mkseq ?nth_mkseq ?(size_piece long).
Qed.

Lemma flatten_cut n length tape : flatten (cut n length tape) = take (n * length) tape.
Proof.
elim: n => [|n IH]; first by rewrite take0.
by rewrite /cut mkseq_rcons flatten_rcons IH /piece mulSn -take_drop -takeD addnC.
Qed.

Lemma pads_from_tapeE n length tape : within_limits n length -> n * length <= size tape ->
  Tape.pads_from_tape tape #n #length = Some (cut n length tape).
Proof.
move=> limits long; have small := fits_leq (fits_pads limits); have /and4P[_ _ wide _] := limits.
apply: for_push => i pads inside.
rewrite mulE; last by apply: small; nia.
rewrite (addE (j := 1)) addn1; last by apply: small; nia.
step; rewrite mulE; last by apply: small; nia.
by step; rewrite sliceE //; nia.
Qed.

Definition cut_pads n length (tape : byte_space (n * length)) : pad_space n length :=
  to_pads n length (cut n length (tval tape)).

Lemma cut_padsE n length (tape : byte_space (n * length)) :
  pads_of (cut_pads tape) = cut n length (tval tape).
Proof. by rewrite to_padsK // sized_cut ?size_tuple. Qed.

Lemma cut_pads_bij n length : bijective (@cut_pads n length).
Proof.
apply: injective_bijective; last by rewrite !card_tuple -expnM mulnC.
move=> tape tape' /(congr1 (flatten \o pads_of)) /=.
by rewrite !cut_padsE !flatten_cut !take_oversize ?size_tuple // => /val_inj.
Qed.

(** * Draws *)

(** One attempt at draw [i]: its number, unless the word is rejected. *)
Definition attempt (i : nat) (word : seq u8) : option N :=
  if Shuffle.draw word #(i.+1) is Some (true, number) then Some number else None.

Arguments attempt : simpl never.

(** Draws [i] to [n] − 1, as far as the words last. *)
Fixpoint collect (n i : nat) (words : seq (seq u8)) : seq N :=
  if words is word :: rest then
    if n <= i then [::] else
    if attempt i word is Some number then number :: collect n i.+1 rest else collect n i rest
  else [::].

Lemma collect_done n i words : n <= i -> collect n i words = [::].
Proof. by case: words => //= word rest ->. Qed.

Lemma collect_rcons n i words word : collect n i (rcons words word)
  = collect n i words ++ collect n (i + size (collect n i words)) [:: word].
Proof.
elim: words i => [|first words IH] i; first by rewrite addn0.
rewrite rcons_cons; move: (rcons _ _) [:: word] IH => longer final IH /=.
case: ifP => [full|_]; first by rewrite addn0 collect_done.
by case: (attempt i first) => [number|]; rewrite IH //= addSnnS.
Qed.

Lemma collect_cat n i words more : n <= i + size (collect n i words) ->
  collect n i (words ++ more) = collect n i words.
Proof.
move=> full; elim/last_ind: more => [|more word IH]; first by rewrite cats0.
by rewrite -rcons_cat collect_rcons IH (collect_done _ full) cats0.
Qed.

Section Draws.
Variable n : nat.
Hypothesis limits : within_limits n 1.

Lemma valid_bound i : i < n -> Message.valid_sizes #(i.+1) 1 = Some true.
Proof.
move=> inside; rewrite (valid_sizesE _ 1); congr Some.
by move: limits; rewrite /within_limits; lia.
Qed.

Lemma drawE i (word : seq u8) : i < n -> size word = 4 -> exists accepted number,
  Shuffle.draw word #(i.+1) = Some (accepted, number) /\ N.lt number #(i.+1).
Proof. by move=> /valid_bound /DrawUniform.draw_in_range total /eqP four; apply: (total (Tuple four)). Qed.

Lemma attempt_small i word number :
  i < n -> size word = 4 -> attempt i word = Some number -> N.to_nat number <= i.
Proof. by move=> inside /(drawE inside)[[] [v []]]; rewrite /attempt => -> // small [<-]; lia. Qed.

(** Draws [i] to [n] − 1, all of them. *)
Fixpoint draws_from (i : nat) (draws : seq N) : bool :=
  if draws is number :: rest then [&& i < n, N.to_nat number <= i & draws_from i.+1 rest]
  else i == n.

Lemma draws_from0 draws : draws_from 0 draws = are_draws n draws.
Proof.
suff -> : forall i, draws_from i draws
    = (i + size draws == n) && all (fun j => draw_at draws j <= i + j) (iota 0 (size draws)) by [].
elim: draws => [|number rest IH] i /=; first by rewrite addn0 andbT.
rewrite IH (iotaDl 1 0) all_map addn0 addSnnS.
rewrite (@eq_all _ (preim _ _) (fun j => draw_at rest j <= i.+1 + j)) => [|j]; last first.
  by rewrite addSnnS.
by rewrite -[draw_at _ 0]/(N.to_nat number); case: (all _ _); lia.
Qed.

Lemma collect_complete words i : all (fun word => size word == 4) words -> i <= n ->
  n <= i + size (collect n i words) -> draws_from i (collect n i words).
Proof.
elim: words i => [|word words IH] i /=; first by lia.
case/andP=> /eqP four /IH {}IH; case: (leqP n i) => [|inside _] /=; first by lia.
case accepted: (attempt i word) => [number|] /=; last exact/IH/ltnW.
by rewrite inside (attempt_small inside four accepted) -addSnnS; apply: IH.
Qed.

Definition drawn (words : nat) (tape : seq u8) : seq N := collect n 0 (cut words 4 tape).

Lemma are_draws_drawn words tape :
  size tape = words * 4 -> (size (drawn words tape) < n) = ~~ are_draws n (drawn words tape).
Proof.
move=> count; rewrite ltnNge; congr negb; apply/idP/idP => [|/draws_size -> //].
have /andP[_ each] := sized_cut (eq_leq (esym count)).
by rewrite -draws_from0; apply: (collect_complete (i := 0)).
Qed.

Lemma draws_from_tapeE words tape : size tape = words * 4 -> fits (words * 4) ->
  exists used, Tape.draws_from_tape tape #n = Some (drawn words tape, used).
Proof.
move=> count /fits_leq small; rewrite /Tape.draws_from_tape lenE count (divE _ (j := 4)) // mulnK //.
pose holds k (s : seq usize * usize) := s = (drawn k tape, #(k * 4)).
step; set body := (X in for_range_until _ _ _ X).
have [//||[[draws used]|s] -> /= ->] :=
  @for_until_inv _ _ holds (fun s => s.1 = drawn words tape) words ([::], N0) body; last 2 first.
- by exists used.
- by eexists.
move=> k _ inside ->; rewrite /body lenE lebE; case: leqP => [full|more].
  eexists; first reflexivity.
  by rewrite /= /drawn /cut /mkseq -(subnKC (ltnW inside)) iotaD map_cat collect_cat.
rewrite (addE (j := 4)) -mulSnr; last by apply: small; lia.
step; rewrite sliceE ?count -/(piece 4 tape k); last by lia.
rewrite (addE (j := 1)) addn1; last by move: limits; rewrite /fits /within_limits; lia.
have [accepted [number [ran _]]] := drawE more (size_piece (eq_leq (esym count)) inside).
step; rewrite ran /holds [drawn k.+1 _]/drawn /cut mkseq_rcons collect_rcons -/(drawn k tape).
rewrite add0n /= leqNgt more /attempt ran.
by case: (accepted); (eexists; first reflexivity); rewrite /= ?cats1 ?cats0.
Qed.

End Draws.
