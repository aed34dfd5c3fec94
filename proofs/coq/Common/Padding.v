(** records.rs: padding gives messages of one length, and unpadding undoes it. *)

From mathcomp Require Import all_ssreflect zify.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Real Ideal Sizes.
From VerifiedOT.Generated Require Records.
From VerifiedOT.Lemmas Require Import Runtime Messages.

Notation longest records := (\max_(r <- records) size (r : message)).

Definition padded (length : nat) (record : message) : message :=
  record ++ Records.MARKER :: nseq (length - size record) (U8.literal 0).

Lemma longest_nth records i : i < size records -> size (nth [::] records i) <= longest records.
Proof. by elim: records i => // r records IH [_|i /IH]; rewrite big_cons /=; lia. Qed.

Lemma longestE records : Records.longest records = Some #(longest records).
Proof.
rewrite -[in RHS](take_size records).
apply: (for_rangeE (after := fun i => #(longest (take i records)))) => [|i inside].
  by rewrite take0 big_nil.
rewrite (getE [::]) //= (take_nth [::]) // -cats1 big_cat big_seq1 lenE ltbE /=.
by rewrite [maxn _ _]/maxn; case: ifP.
Qed.

Lemma valid_recordsE records :
  Records.valid_records records = Some (within_limits (size records) (longest records).+1).
Proof.
have any_limits n length most top :
    (if N.leb 1 #n && N.leb #n most then Some (N.ltb #length top) else Some false)
    = Some [&& 0 < n, N.leb #n most, 0 < length.+1 & N.leb #(length.+1) top].
  by case: ifP => count; congr Some; lia.
rewrite /Records.valid_records longestE; step.
exact: (any_limits (size records) (longest records) Message.MAX_MESSAGES Message.MAX_LENGTH).
Qed.

Lemma pad_recordsE records : Records.pad_records records = Some (map (padded (longest records)) records).
Proof.
rewrite /Records.pad_records longestE; step; apply: (for_map (x0 := [::])) => i v inside.
by rewrite (getE [::]) //= lenE subE ?longest_nth //= repeatE cats0.
Qed.

Lemma sized_padded records : sized (size records) (longest records).+1 (map (padded (longest records)) records).
Proof.
apply: sizedP => [|i inside]; first exact: size_map.
by rewrite (nth_map [::]) // size_cat /= size_nseq addnS subnKC // longest_nth.
Qed.

Lemma last_nonzeroE length record : Records.last_nonzero (padded length record) = Some #(size record).
Proof.
pose holds i (position : usize) := size record < i -> position = #(size record).
rewrite /Records.last_nonzero lenE; set body := fun _ => _.
have [//||position -> -> //] := @for_range_inv _ holds (size (padded length record)) N0 body.
  move=> i position inside known; rewrite /body (getE ord0) //; step.
  set nonzero := ~~ _; exists (if nonzero then #i else position); first by case: nonzero.
  rewrite /holds /nonzero /padded ltnS nth_cat; case: (ltngtP (size record) i) => // [after _|<- _].
    have -> : U8.literal 0 = ord0 by apply: val_inj.
    by rewrite -(subnSK after) /= nth_nseq if_same; apply: known.
  by rewrite subnn.
by rewrite size_cat /=; lia.
Qed.

Lemma unpadE length record : Records.unpad (padded length record) = Some record.
Proof.
rewrite /Records.unpad last_nonzeroE; step.
by rewrite (sliceE (i := 0)) ?take_size_cat ?drop0 // size_cat leq_addr.
Qed.

Lemma is_paddedE length record : Records.is_padded (padded length record) = Some true.
Proof.
have inside : size record < size (padded length record) by rewrite size_cat /=; lia.
rewrite /Records.is_padded last_nonzeroE (lebE 1) (leq_ltn_trans _ inside) //; step.
by rewrite (getE ord0) // nth_cat ltnn subnn.
Qed.
