(** Primitives that meet every law and hide nothing. Both groups are the numbers modulo 7, kept
    in the first byte. *)

From mathcomp Require Import all_ssreflect zify.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import PrimitiveLaws.
From VerifiedOT.Generated Require Primitives.
From VerifiedOT.Lemmas Require Import Runtime Strings.

Definition residue (k : nat) : seq u8 := U8.of_usize #(k %% 7) :: zeros 31.

Definition logarithm (v : seq u8) : nat := head ord0 v.

Definition scaled (x v : seq u8) : seq u8 := residue (number x * logarithm v).

Definition toy : Primitives.Primitives := {|
  Primitives.Primitives_hash input length := nseq (N.to_nat length) (head ord0 input);
  Primitives.Primitives_sha256 _ := zeros 32;
  Primitives.Primitives_aes _ block := block;
  Primitives.Primitives_polyval _ _ := zeros 16;
  Primitives.Primitives_encipher _ block := block;
  Primitives.Primitives_decipher _ block := block;
  Primitives.Primitives_is_element v := v == residue (logarithm v);
  Primitives.Primitives_add a b := residue (logarithm a + logarithm b);
  Primitives.Primitives_sub a b := residue (logarithm a + 6 * logarithm b);
  Primitives.Primitives_mul := scaled;
  Primitives.Primitives_mul_base x := residue (number x);
  Primitives.Primitives_derive_element bytes := residue (logarithm bytes);
  Primitives.Primitives_ladder := scaled;
  Primitives.Primitives_elligator r := r;
  Primitives.Primitives_representative u _ := u |}.

Lemma residueK k : logarithm (residue k) = k %% 7.
Proof. by rewrite [LHS]of_usizeE modn_small // (@leq_trans 7) ?ltn_mod. Qed.

Lemma residue_eq i j : residue i = residue j <-> i = j %[mod 7].
Proof. by split=> [/(congr1 logarithm)|same]; rewrite ?residueK // /residue same. Qed.

Lemma scaledE x k : scaled x (residue k) = residue (number x * k).
Proof. by apply/residue_eq; rewrite residueK modnMmr. Qed.

Lemma top_residue k : top_byte (residue k) = 0.
Proof. exact: (of_usizeE 0). Qed.

Lemma number_wide n : fits n -> number (wide n) = n.
Proof.
have padding k : number (zeros k) = 0 by elim: k => // k; rewrite /zeros /= => ->.
by move=> small; rewrite /number foldr_cat -/(number _) padding; apply: (@digitsK 8).
Qed.

Lemma toy_group : group_laws toy 7 residue.
Proof.
split=> // [|v _|i j|i j|x k _|bytes _].
- exact: residue_eq.
- split=> [/eqP|[k ->]]; first by exists (logarithm v).
  by apply/eqP/residue_eq; rewrite residueK modn_mod.
- by apply/residue_eq; rewrite !residueK modnDm.
- apply/residue_eq; rewrite !residueK modnDml -modnDmr modnMmr modnDmr.
  by rewrite -addnA -mulSn addnC mulnC modnMDl.
- exact: scaledE.
- by exists (logarithm bytes).
Qed.

Lemma toy_curve : curve_laws toy.
Proof.
split=> [//|a u _ _|a u _ _|a b u _ _ _|b flag u r _ _]; rewrite ?top_residue //.
  by rewrite [LHS]scaledE number_wide ?mul1n.
by rewrite [LHS]scaledE [RHS]scaledE mulnCA.
Qed.

Lemma toy_laws : base_ot_laws toy.
Proof.
split=> //; [|by exists 7, residue; apply: toy_group | exact: toy_curve].
by move=> input length; rewrite size_nseq Nat2N.id.
Qed.

Lemma toy_extension_laws : iknp_laws toy /\ polyval_law toy.
Proof.
have [hashes _ _ _] := toy_laws; split=> [|key a _ _]; first by split.
by split=> // b _; apply: (inj_map val_inj); vm_compute.
Qed.
