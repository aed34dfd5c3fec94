(** How extension.rs cuts the OTs into segments, and stretches seeds into masks. *)

From mathcomp Require Import all_ssreflect zify.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Real Ideal PrimitiveLaws OtExtension.
From VerifiedOT.Generated Require Extension.
From VerifiedOT.Lemmas Require Import Runtime Messages Strings PairsModel BitStrings.
From VerifiedOT.Common Require Keystream.
From VerifiedOT.Extension Require Import Matrices.

Set Implicit Arguments.
Unset Strict Implicit.

(** Locked, so that nothing counts up to them. *)
Definition segment_size : nat := locked (N.to_nat Extension.SEGMENT).
Definition stride : nat := locked (N.to_nat Extension.SEGMENT_BYTES).

Lemma segment_sizeE : Extension.SEGMENT = #segment_size.
Proof. by rewrite /segment_size -lock N2Nat.id. Qed.

Lemma strideE : Extension.SEGMENT_BYTES = #stride.
Proof. by rewrite /stride -lock N2Nat.id. Qed.

Lemma segment_size_gt0 : 0 < segment_size.
Proof. by rewrite -ltbE -segment_sizeE. Qed.

Definition segment_count (count : nat) : nat := (count + segment_size - 1) %/ segment_size.

Definition rows_in (count k : nat) : nat := minn (count - k * segment_size) segment_size.

Lemma in_segments count k : (k < segment_count count) = (k * segment_size < count).
Proof.
rewrite leq_divRL ?segment_size_gt0 // mulSn.
by move: (k * _) segment_size_gt0 => first; lia.
Qed.

(** The list of [f i] for each OT of the first [k] segments. *)
Definition up_to T (f : nat -> T) (count k : nat) : seq T :=
  mkseq f (minn (k * segment_size) count).

Lemma up_to0 T (f : nat -> T) count : up_to f count 0 = [::].
Proof. by rewrite /up_to mul0n min0n. Qed.

Lemma up_toS T (f : nat -> T) count k : k < segment_count count ->
  up_to f count k.+1
  = Vec.concat [:: up_to f count k; mkseq (fun j => f (k * segment_size + j)) (rows_in count k)].
Proof.
rewrite in_segments /up_to /rows_in mulSn; move: (k * _) => first inside.
have -> : minn (segment_size + first) count = first + minn (count - first) segment_size by lia.
rewrite (minn_idPl (ltnW inside)) /mkseq iotaD map_cat addnC iotaDl -map_comp.
by rewrite /Vec.concat /= cats0.
Qed.

Lemma up_to_all T (f : nat -> T) count : up_to f count (segment_count count) = mkseq f count.
Proof. by rewrite /up_to (minn_idPr _) // leqNgt -in_segments ltnn. Qed.

Section Plan.
Variables (session : seq u8) (count length : nat).
Hypothesis small : N.le #count 268435456.
Local Notation plan := (Extension.Build_Plan session #count #length).

Lemma segmentsE : Extension.segments plan = Some #(segment_count count).
Proof.
rewrite /Extension.segments segment_sizeE addE; last first.
  by rewrite /fits Nat2N.inj_add -segment_sizeE /Extension.SEGMENT; lia.
by step; rewrite (subE (j := 1)) ?ltn_addl ?segment_size_gt0 //; apply: divE segment_size_gt0.
Qed.

Variable k : nat.
Hypothesis inside : k < segment_count count.
Local Notation rows := (Iknp.Build_Rows session #(k * segment_size) #(rows_in count k) #length).

Lemma segment_end : k * segment_size + rows_in count k <= count.
Proof. by move: inside; rewrite in_segments /rows_in; move: (k * _) => first; lia. Qed.

Lemma segment_fits : fits (k * segment_size + rows_in count k).
Proof. by apply: fits_leq segment_end; apply: N.le_lt_trans small _. Qed.

Lemma rows_small : N.le #(rows_in count k) 268435456.
Proof. by move: (k * _) (rows_in _ _) segment_end => first rest; lia. Qed.

Lemma segmentE : Extension.segment plan #k = Some rows.
Proof.
rewrite /Extension.segment segment_sizeE (mulE (fits_leq segment_fits (leq_addr _ _))); step.
rewrite subE; last by apply: ltnW; rewrite -in_segments.
by step; rewrite ltbE /rows_in /minn; case: ifP.
Qed.

(** The keystream of a segment ends far below 2⁶⁴, even with a block more. *)
Lemma stream_fits : fits (k * stride + (column_length (rows_in count k) + 16)).
Proof.
have : k <= count by apply: leq_trans (leq_pmulr k segment_size_gt0) (ltnW _); rewrite -in_segments.
rewrite /fits Nat2N.inj_add Nat2N.inj_mul -strideE /Extension.SEGMENT_BYTES /column_length.
by move: (rows_in _ _) rows_small => rest; clear inside; lia.
Qed.

Variable choices : seq bool.
Hypothesis counted : size choices = count.

Let piece := drop (k * segment_size) (take (k * segment_size + rows_in count k) choices).

Definition choice_bits : seq u8 := packed piece (column_length (rows_in count k)).

Let room : size piece <= 8 * column_length (rows_in count k).
Proof. by rewrite size_drop size_takel ?counted ?segment_end // addKn column_room. Qed.

Lemma choice_columnE : Extension.choice_column rows choices = Some choice_bits.
Proof.
rewrite /Extension.choice_column (addE segment_fits) (column_bytesE rows_small); step.
by rewrite sliceE ?leq_addr ?counted ?segment_end //; apply: packE room.
Qed.

Lemma size_choice_bits : size choice_bits = column_length (rows_in count k).
Proof. exact: size_packed room. Qed.

Lemma bit_at_choices j :
  j < rows_in count k -> bit_at choice_bits j = nth false choices (k * segment_size + j).
Proof. by move=> row; rewrite (bit_at_packed room) nth_drop nth_take // ltn_add2l. Qed.

End Plan.

Section Stretch.
Variables (p : Primitives.Primitives) (k bytes : nat).

Definition mask_from (seed : seq u8) : message :=
  let byte := Keystream.stream_byte (Primitives.Primitives_aes p) seed Seed.PAD_STREAM in
  mkseq (fun i => byte (k * stride + i)) bytes.

Definition masks_from (seeds : seq Pairs.Pair) : seq Pairs.Pair :=
  [seq (mask_from seed.1, mask_from seed.2) | seed : Pairs.Pair <- seeds].

Lemma paired_masks_from kappa seeds : size seeds = kappa -> paired kappa bytes (masks_from seeds).
Proof.
move <-; rewrite /paired size_map eqxx all_map.
by elim: seeds => //= seed seeds ->; rewrite !size_mkseq eqxx.
Qed.

Hypotheses (laws : iknp_laws p) (small : fits (k * stride + bytes)).

Lemma stretchE n seeds :
  sized n 32 seeds -> Extension.stretch p seeds #k #bytes = Some (map mask_from seeds).
Proof.
move=> shape; apply: (for_map (x0 := [::])) => i v inside.
rewrite (getE [::]) // strideE (mulE (fits_leq small (leq_addr _ _))); step.
rewrite Keystream.keystream_fromE //; last by rewrite (sized_nth shape) -?(sized_size shape).
by move=> key block size_key; apply: (size_aes _ laws); right.
Qed.

Lemma stretch_pairsE kappa seeds :
  paired kappa 32 seeds -> Extension.stretch_pairs p seeds #k #bytes = Some (masks_from seeds).
Proof.
move=> shape; apply: (for_map (x0 := no_pair)) => i v inside; rewrite (getE no_pair) //; step.
rewrite (paired_size shape) in inside; rewrite (stretchE (n := 2)) //.
by apply: sizedP => // -[|[|]] // _;
  [apply: (paired_nth false shape) | apply: (paired_nth true shape)].
Qed.

Lemma stretch_halves s seeds : paired (size s) 32 seeds ->
  Extension.stretch p (halves seeds s) #k #bytes = Some (halves (masks_from seeds) s).
Proof.
move=> shape; rewrite (stretchE (sized_halves shape erefl)) -map_comp; congr Some.
apply: eq_in_mkseq => i inside; rewrite (nth_map no_pair) ?(paired_size shape) //=.
by case: (nth false s i).
Qed.

End Stretch.
