(** The segments' keys, put together, are a random OT for each choice. *)

From mathcomp Require Import all_ssreflect.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Real Ideal PrimitiveLaws OtExtension.
From VerifiedOT.Generated Require Extension.
From VerifiedOT.Lemmas Require Import Runtime Messages Strings PairsModel BitStrings.
From VerifiedOT.Extension Require Import Matrices Segments.

Set Implicit Arguments.
Unset Strict Implicit.

(** * The keys, whatever follows the choices in each segment's column *)

Section Keys.
Variables (p : Primitives.Primitives) (session : seq u8) (count length : nat).
Variables (choices s : seq bool) (seeds : seq Pairs.Pair) (column : nat -> seq u8).

Definition segment_masks (k : nat) : seq Pairs.Pair := masks_from p k (size (column k)) seeds.

Definition sender_pair (i : nat) : Pairs.Pair :=
  let k := i %/ segment_size in
  key_pair p session length s (segment_masks k) (column k) i (i %% segment_size).

Definition receiver_key (i : nat) : message := half_of (sender_pair i) (nth false choices i).

Hypotheses (laws : iknp_laws p) (limits : within_limits count length).
Hypotheses (counted : size choices = count) (secure : is_kappa (size s)).
Hypothesis seeded : size seeds = size s.

Lemma paired_segment_masks k : paired (size s) (size (column k)) (segment_masks k).
Proof. exact: paired_masks_from. Qed.

Lemma keys_chosen :
  Pairs.has_pairs (mkseq sender_pair count) #count #length = Some true /\
  Pairs.chosen (mkseq sender_pair count) choices = Some (mkseq receiver_key count).
Proof.
rewrite has_pairsE chosenE /halves ?size_mkseq counted //; split; congr Some.
  apply: paired_mkseq => i choice _.
  exact: (size_key_pair session laws (limits_length limits) secure (paired_segment_masks _)).
by apply: eq_in_mkseq => i inside; rewrite nth_mkseq.
Qed.

Variables (k : nat) (rest : seq u8).
Hypothesis inside : k < segment_count count.
Hypothesis starts : column k = choice_bits count k choices ++ rest.
Local Notation rows := (Iknp.Build_Rows session #(k * segment_size) #(rows_in count k) #length).

Let small := limits_count limits.
Let size_bits := size_choice_bits small inside counted.

Let room : rows_in count k <= 8 * size (column k).
Proof. by rewrite starts size_cat size_bits mulnDr (leq_trans (column_room _)) ?leq_addr. Qed.

Let sender_pairE j : j < rows_in count k ->
  sender_pair (k * segment_size + j)
  = key_pair p session length s (segment_masks k) (column k) (k * segment_size + j) j.
Proof.
rewrite leq_min => /andP[_ row].
by rewrite /sender_pair (divnMDl _ _ segment_size_gt0) modnMDl (divn_small row)
  (modn_small row) addn0.
Qed.

Lemma segment_pairsE :
  Iknp.hash_q p rows s (columns_q s (segment_masks k) (column k))
  = Some (mkseq (fun j => sender_pair (k * segment_size + j)) (rows_in count k)).
Proof.
rewrite (hash_qE session laws (limits_length limits) secure (paired_segment_masks k) erefl room
  (segment_fits small inside)).
by congr Some; apply: eq_in_mkseq => j /sender_pairE ->.
Qed.

Lemma segment_keysE :
  Iknp.hash_t p rows (columns_t (segment_masks k))
  = Some (mkseq (fun j => receiver_key (k * segment_size + j)) (rows_in count k)).
Proof.
rewrite (hash_tE session laws (limits_length limits) secure (paired_segment_masks k) erefl room
  (segment_fits small inside)).
congr Some; apply: eq_in_mkseq => j row; rewrite /receiver_key (sender_pairE row); congr half_of.
rewrite starts bit_at_cat; first exact: (bit_at_choices small inside counted row).
by rewrite size_bits (leq_trans row) ?column_room.
Qed.

End Keys.

(** * The run *)

Lemma valid_planP plan : Extension.valid_plan plan = Some true ->
  exists session count length,
    plan = Extension.Build_Plan session #count #length /\ within_limits count length.
Proof.
case: plan => session count length; rewrite -[count]N2Nat.id -[length]N2Nat.id.
rewrite /Extension.valid_plan valid_sessionE valid_sizesE; step; case: ifP => // _ [limits].
by exists session, (N.to_nat count), (N.to_nat length).
Qed.

Section Run.
Variables (p : Primitives.Primitives) (session : seq u8) (count length : nat).
Variables (choices s : seq bool) (seeds : seq Pairs.Pair).
Hypotheses (laws : iknp_laws p) (limits : within_limits count length).
Hypotheses (counted : size choices = count) (secure : is_kappa (size s)).
Hypothesis shape : paired (size s) 32 seeds.
Local Notation plan := (Extension.Build_Plan session #count #length).

Let small := limits_count limits.
Let seeded := paired_size shape.
Let column k := choice_bits count k choices.
Let u k := corrections (segment_masks p seeds column k) (column k).
Let pair := sender_pair p session length s seeds column.
Let key := receiver_key p session length choices s seeds column.
Let masks_shape := paired_segment_masks p column seeded.
Let starts k : column k = choice_bits count k choices ++ [::] := esym (cats0 _).

Let stream k : k < segment_count count -> fits (k * stride + size (column k)).
Proof.
move=> inside; apply: fits_leq (stream_fits small inside) _.
by rewrite (size_choice_bits small inside counted) leq_add2l leq_addr.
Qed.

Lemma receiveE :
  Extension.receive p plan seeds choices = Some (mkseq u (segment_count count), mkseq key count).
Proof.
rewrite /Extension.receive (segmentsE _ _ small) -(up_to_all key); step.
apply: (for_rangeE (after := fun k => (mkseq u k, up_to key count k))) => [|k inside].
  by rewrite up_to0.
rewrite (segmentE _ _ small inside); step; rewrite (choice_columnE _ _ small inside counted); step.
rewrite (stretch_pairsE laws (stream inside) shape); step.
rewrite (correctE (masks_shape k) erefl) matrix_tE; step.
rewrite (segment_keysE session laws limits counted secure seeded inside (starts k)); step.
by rewrite (up_toS _ inside) mkseq_rcons.
Qed.

Lemma sendE :
  Extension.send p plan s (halves seeds s) (mkseq u (segment_count count))
  = Some (mkseq pair count).
Proof.
rewrite /Extension.send (segmentsE _ _ small) -(up_to_all pair); step.
apply: (for_rangeE (after := up_to pair count)) => [|k inside]; first by rewrite up_to0.
rewrite (segmentE _ _ small inside); step; rewrite (column_bytesE (rows_small small inside)); step.
rewrite -(size_choice_bits small inside counted) (stretch_halves laws (stream inside) shape).
rewrite (getE [::]) ?size_mkseq // nth_mkseq //; step;
  rewrite (matrix_qE (masks_shape k) erefl); step.
rewrite (segment_pairsE session laws limits counted secure seeded inside (starts k)); step.
by rewrite (up_toS _ inside).
Qed.

End Run.

Lemma extension_correct p plan choices s seeds : iknp_laws p ->
  Extension.run'requires p plan choices s seeds = Some true ->
  exists run,
    [/\ Extension.run p plan choices s seeds = Some run,
        Pairs.has_pairs (Extension.Run_pairs run) (Extension.Plan_count plan)
          (Extension.Plan_length plan) = Some true
      & Pairs.chosen (Extension.Run_pairs run) choices = Some (Extension.Run_keys run)].
Proof.
move=> laws; rewrite /Extension.run'requires /Extension.valid_receive.
case valid: (Extension.valid_plan plan) => [[]|] //.
have [session [count [length [-> limits]]]] := valid_planP valid.
rewrite !lenE valid_kappaE (has_pairsE _ _ 32) !eqbE; step; case: ifP => // secure.
case=> /andP[/andP[shape /eqP counted] /eqP same]; rewrite -same in secure shape.
rewrite /Extension.run (receiveE session laws limits counted secure shape); step.
rewrite chosenE ?same //; step; rewrite (sendE session laws limits counted secure shape); step.
have [sizes keys] :=
  keys_chosen session (fun k => choice_bits count k choices) laws limits counted secure (esym same).
by eexists; split; [reflexivity | exact: sizes | exact: keys].
Qed.
