(** The encryption of robust.rs is correct, non-committing and robust. *)

From mathcomp Require Import all_ssreflect.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Distribution Real Ideal BaseOt.
From VerifiedOT.Generated Require Robust.
From VerifiedOT.Lemmas Require Import Runtime Messages Counting Strings.

Set Implicit Arguments.
Unset Strict Implicit.

Section Explain.
Variables (key m : seq u8).
Hypothesis long : size m <= size key.

Let size_body : size (otp m (take (size m) key)) = size m.
Proof. by rewrite size_otp size_takel // minnn. Qed.

(** To encrypt is the same operation as to explain a ciphertext. *)
Lemma encryptE : Robust.encrypt key m = Some (explain key m).
Proof.
rewrite /Robust.encrypt !lenE (sliceE (i := 0)) // sliceE ?long ?leqnn // drop0 take_size; step.
by rewrite xorE ?size_takel //= cats0.
Qed.

Lemma size_explain : size (explain key m) = size key.
Proof. by rewrite size_cat size_body size_drop subnKC. Qed.

Lemma take_explain : take (size m) (explain key m) = otp m (take (size m) key).
Proof. exact: take_size_cat. Qed.

Lemma drop_explain : drop (size m) (explain key m) = drop (size m) key.
Proof. exact: drop_size_cat. Qed.

Lemma explainK : explain (explain key m) m = key.
Proof.
by rewrite {1}/explain take_explain drop_explain otpC (otpC m) otpK ?cat_take_drop ?size_takel.
Qed.

End Explain.

Lemma opensE key e :
  Robust.opens key e = Some [&& 16 < size key, size e == size key & tag_of key == tag_of e].
Proof.
rewrite /Robust.opens !lenE (ltbE 16) eqbE andbA; case: ifP => // /andP[/ltnW long /eqP same].
rewrite (subE (j := 16)) //; step; rewrite !sliceE ?same ?leq_subr ?leqnn //; step.
by rewrite equalE /tag_of same !take_oversize ?same.
Qed.

Lemma opens_encrypted key m :
  0 < size m -> size key = size m + 16 -> Robust.opens key (explain key m) = Some true.
Proof.
move=> nonempty fitting; have long : size m <= size key by rewrite fitting leq_addr.
rewrite opensE /tag_of size_explain // fitting addnK drop_explain // !eqxx.
by rewrite -[X in X < _]add0n ltn_add2r nonempty.
Qed.

Lemma decrypt_encrypted key m : size key = size m + 16 -> Robust.decrypt key (explain key m) = Some m.
Proof.
move=> fitting; have long : size m <= size key by rewrite fitting leq_addr.
rewrite /Robust.decrypt lenE fitting (subE (j := 16)) ?leq_addl // addnK; step.
rewrite !(sliceE (i := 0)) ?size_explain //; step.
by rewrite !drop0 take_explain // xorE ?otpK ?size_otp ?geq_minr ?size_takel.
Qed.

Lemma fits_tagged n length : within_limits n length -> fits (length + 16).
Proof.
case/and4P=> _ _ _ /N.leb_le /(N.add_le_mono_r _ _ 16) small.
by rewrite /fits Nat2N.inj_add; apply: N.le_lt_trans small _.
Qed.

Lemma robust_correct key m : Robust.valid_key key m = Some true ->
  exists e, [/\ Robust.encrypt key m = Some e, Robust.opens key e = Some true
              & Robust.decrypt key e = Some m].
Proof.
rewrite /Robust.valid_key !lenE (valid_sizesE 1); step; case: ifP => // limits.
rewrite (addE (fits_tagged limits)); step; rewrite eqbE => -[/eqP fitting].
have /and4P[_ _ nonempty _] := limits; exists (explain key m).
by rewrite encryptE ?opens_encrypted ?decrypt_encrypted // fitting leq_addr.
Qed.

Lemma robust_non_committing (m : message) :
  same_distribution
    (fun key : (size m + 16).-tuple 'I_256 => omap (fun e => (e, tval key)) (Robust.encrypt key m))
    (fun e : (size m + 16).-tuple 'I_256 => (tval e, explain e m)).
Proof.
have long (key : (size m + 16).-tuple 'I_256) : size m <= size key by rewrite size_tuple leq_addr.
have sizeP (key : (size m + 16).-tuple 'I_256) : size (explain key m) == size m + 16.
  by rewrite (size_explain (long key)) size_tuple.
apply: (same_by_bijection (f := fun key => Tuple (sizeP key))) => [||key].
- by apply/card_gt0P; exists (nseq_tuple _ ord0).
- by apply: inv_bij => key; apply: val_inj; apply: explainK (long key).
- by rewrite (encryptE (long key)) /= (explainK (long key)).
Qed.

Lemma robust_one_tag key key' e :
  Robust.opens key e = Some true -> Robust.opens key' e = Some true -> tag_of key = tag_of key'.
Proof. by rewrite !opensE => -[/and3P[_ _ /eqP->]] [/and3P[_ _ /eqP->]]. Qed.
