(** A scheme that hides nothing and meets the laws: a ciphertext is its plaintext's number in unary. *)

From mathcomp Require Import all_ssreflect.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import SchemeLaws.

Definition encode (m : seq usize) : seq u8 := nseq (CodeSeq.code (map N.to_nat m)) ord0.

Definition decode (c : seq u8) : seq usize := map N.of_nat (CodeSeq.decode (size c)).

Lemma encodeK : cancel encode decode.
Proof. by move=> m; rewrite /decode size_nseq CodeSeq.codeK (mapK N2Nat.id). Qed.

Definition p : N := 65537.

Definition toy (n : usize) : Homomorphic.Scheme := {|
  Homomorphic.Scheme_slots := n;
  Homomorphic.Scheme_public_key _ := [::];
  Homomorphic.Scheme_encrypt _ m _ := encode m;
  Homomorphic.Scheme_subtract a c := encode (slotwise p (fun x y => N.sub (N.add x p) y) a (decode c));
  Homomorphic.Scheme_multiply a c := encode (slotwise p N.mul a (decode c));
  Homomorphic.Scheme_add c c' := encode (slotwise p N.add (decode c) (decode c'));
  Homomorphic.Scheme_sanitize _ c _ := c;
  Homomorphic.Scheme_decrypt _ c := decode c;
|}.

Definition toy_meaning : meaning := {|
  modulus := p;
  is_secret _ := true;
  is_encrypt_coins _ := true;
  is_sanitize_coins _ := true;
  encrypts _ _ c m := decode c = m;
|}.

Lemma toy_laws n : scheme_laws (toy n) toy_meaning.
Proof.
split=> //.
- by move=> *; apply: encodeK.
- by move=> ? ? ? ? _ <-; apply: encodeK.
- by move=> ? ? ? ? _ <-; apply: encodeK.
- by move=> ? ? ? ? ? <- <-; apply: encodeK.
Qed.

Lemma toy_coins coins : scheme_coins toy_meaning coins.
Proof. by split=> //; apply: all_predT. Qed.
