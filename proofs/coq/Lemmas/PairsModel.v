(** pairs.rs computes what it should. *)

From mathcomp Require Import all_ssreflect.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Real Ideal.
From VerifiedOT.Generated Require Pairs.
From VerifiedOT.Lemmas Require Import Runtime Messages Strings.

Set Implicit Arguments.
Unset Strict Implicit.

Definition no_pair : Pairs.Pair := ([::], [::]).

Definition half_of (pair : Pairs.Pair) (choice : bool) : message :=
  if choice then pair.2 else pair.1.

Definition paired (count length : nat) (pairs : seq Pairs.Pair) : bool :=
  (size pairs == count)
  && all (fun pair : Pairs.Pair => (size pair.1 == length) && (size pair.2 == length)) pairs.

Definition pair_width (pairs : seq Pairs.Pair) : nat := size (nth no_pair pairs 0).1.

Definition well_paired (pairs : seq Pairs.Pair) : bool :=
  within_limits (size pairs) (pair_width pairs) && paired (size pairs) (pair_width pairs) pairs.

Definition halves (pairs : seq Pairs.Pair) (choices : seq bool) : seq message :=
  mkseq (fun i => half_of (nth no_pair pairs i) (nth false choices i)) (size choices).

Definition otp_pairs (messages keys : seq Pairs.Pair) : seq Pairs.Pair :=
  mkseq (fun i => let: (m, k) := (nth no_pair messages i, nth no_pair keys i) in
                  (otp m.1 k.1, otp m.2 k.2)) (size messages).

Lemma paired_size count length pairs : paired count length pairs -> size pairs = count.
Proof. by case/andP=> /eqP. Qed.

Lemma paired_nth count length pairs i choice :
  paired count length pairs -> i < count -> size (half_of (nth no_pair pairs i) choice) = length.
Proof. by case/andP=> /eqP <- /(all_nthP no_pair) each /each /andP[/eqP ? /eqP ?]; case: choice. Qed.

Lemma paired_mkseq count length (f : nat -> Pairs.Pair) :
  (forall i choice, i < count -> size (half_of (f i) choice) = length) ->
  paired count length (mkseq f count).
Proof.
move=> each; rewrite /paired size_mkseq eqxx all_map; apply/all_iotaP => i inside /=.
by rewrite (each i false) ?(each i true) ?eqxx.
Qed.

Lemma sized_halves count length pairs choices :
  paired count length pairs -> size choices = count -> sized count length (halves pairs choices).
Proof.
move=> shape counted; apply: sizedP => [|i inside]; first by rewrite size_mkseq.
by rewrite nth_mkseq ?counted // (paired_nth _ shape).
Qed.

Lemma has_pairsE pairs count length :
  Pairs.has_pairs pairs #count #length = Some (paired count length pairs).
Proof.
rewrite /Pairs.has_pairs /paired eqbE; case: eqP => // _.
by apply: allE => pair; rewrite !eqbE.
Qed.

Lemma valid_pairsE pairs : Pairs.valid_pairs pairs = Some (well_paired pairs).
Proof.
case: pairs => // pair pairs; rewrite /Pairs.valid_pairs (lebE 1) (getE no_pair (i := 0)) //.
step; rewrite ltn0Sn !lenE valid_sizesE has_pairsE /well_paired /pair_width.
by step; case: ifP.
Qed.

Lemma chosenE pairs choices :
  size choices <= size pairs -> Pairs.chosen pairs choices = Some (halves pairs choices).
Proof.
move=> enough; apply: for_push => i v inside.
by rewrite (getE false) // (getE no_pair) ?(leq_trans inside) //; case: (nth false choices i).
Qed.

Lemma encrypt_pairsE count length messages keys :
  paired count length messages -> paired count length keys ->
  Pairs.encrypt_pairs messages keys = Some (otp_pairs messages keys).
Proof.
move=> shape keys_shape; apply: for_push => i v; rewrite (paired_size shape) => inside.
rewrite !(getE no_pair) ?(paired_size shape) ?(paired_size keys_shape) //; step; rewrite !xorE //.
  by rewrite (paired_nth true shape) ?(paired_nth true keys_shape).
by rewrite (paired_nth false shape) ?(paired_nth false keys_shape).
Qed.

Lemma paired_otp_pairs count length messages keys :
  paired count length messages -> paired count length keys ->
  paired count length (otp_pairs messages keys).
Proof.
move=> shape keys_shape; rewrite /otp_pairs (paired_size shape).
apply: paired_mkseq => i choice inside.
have := (paired_nth choice shape inside, paired_nth choice keys_shape inside).
by case: choice => /= sizes; rewrite size_otp !sizes minnn.
Qed.

(** The chosen keys decrypt the chosen ciphertexts. *)
Lemma otp_pairsK count length messages keys choices :
  paired count length messages -> paired count length keys -> size choices = count ->
  otp_each (halves (otp_pairs messages keys) choices) (halves keys choices) = halves messages choices.
Proof.
move=> shape keys_shape counted; apply: (@eq_from_nth _ [::]) => [|i].
  by rewrite size_otp_each !size_mkseq minnn.
rewrite size_otp_each !size_mkseq minnn counted => inside.
rewrite nth_otp_each !nth_mkseq ?counted ?(paired_size shape) //.
have := (paired_nth (nth false choices i) shape inside,
         paired_nth (nth false choices i) keys_shape inside).
by case: (nth false choices i) => /= sizes; rewrite otpK ?sizes.
Qed.
