(** The consistency check of two_round.rs, on one segment. The hash of a column is linear, so the
    honest receiver passes. It adds the last block as it is, so the blind hides the choices. *)

From mathcomp Require Import all_ssreflect.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Distribution Real Ideal PrimitiveLaws OtExtension.
From VerifiedOT.Generated Require TwoRound.
From VerifiedOT.Lemmas Require Import Runtime Messages Counting Strings PairsModel BitStrings.
From VerifiedOT.Extension Require Import Matrices IknpSecurity.

Set Implicit Arguments.
Unset Strict Implicit.

Lemma joinedE strings : TwoRound.joined strings = Some (flatten strings).
Proof.
rewrite -[in RHS](take_size strings).
apply: (for_rangeE (after := fun i => flatten (take i strings))) => [|i inside].
  by rewrite take0.
rewrite (getE [::]) // (take_nth [::]) // flatten_rcons; step.
by apply: for_append => k v byte; rewrite (getE (ord0 : u8)).
Qed.

Section Check.
Variables (p : Primitives.Primitives) (digest : seq u8) (k : nat) (bytes : nat).
Hypotheses (hashes : hash_law p) (linear : polyval_law p) (whole : 16 %| bytes).

Definition key_for (u : seq message) : seq u8 :=
  hash p (query Oracle.Purpose_Challenge digest k (flatten u)) #16.

Lemma challengeE u : TwoRound.challenge p digest #k u = Some (key_for u).
Proof. by rewrite /TwoRound.challenge joinedE; step; rewrite oracle_inputE. Qed.

Definition hashed (u : seq message) (column : seq u8) : seq u8 :=
  otp (polyval p (key_for u) (take bytes column)) (drop bytes column).

Let size_body (column : seq u8) : size column = bytes + 16 -> size (take bytes column) = bytes.
Proof. by move=> long; rewrite size_takel // long leq_addr. Qed.

Let size_last (column : seq u8) : size column = bytes + 16 -> size (drop bytes column) = 16.
Proof. by rewrite size_drop => ->; apply: addKn. Qed.

Let size_polyval u body : size body = bytes -> size (polyval p (key_for u) body) = 16.
Proof. by move=> long; case: (@linear (key_for u) body); rewrite ?long ?hashes. Qed.

Lemma size_hashed u column : size column = bytes + 16 -> size (hashed u column) = 16.
Proof. by move=> long; apply: size_otp_same (size_polyval u (size_body long)) (size_last long). Qed.

Lemma column_hashE u column : size column = bytes + 16 ->
  TwoRound.column_hash p (key_for u) column = Some (hashed u column).
Proof.
move=> long; rewrite /TwoRound.column_hash lenE (subE (j := 16)) long ?leq_addl // addnK; step.
rewrite (sliceE (i := 0)) ?sliceE ?long ?leq_addr ?leqnn // drop0 -long take_size; step.
by rewrite xorE // (size_polyval u (size_body long)) (size_last long).
Qed.

Lemma hashed_cat u body last :
  size body = bytes -> hashed u (body ++ last) = otp (polyval p (key_for u) body) last.
Proof. by move=> long; rewrite /hashed take_size_cat // drop_size_cat. Qed.

Lemma hashed_otp u a b : size a = bytes + 16 -> size b = bytes + 16 ->
  hashed u (otp a b) = otp (hashed u a) (hashed u b).
Proof.
move=> /size_body body_a /size_body body_b.
rewrite -{1}(cat_take_drop bytes a) -{1}(cat_take_drop bytes b) otp_cat ?body_a //.
rewrite (hashed_cat _ _ (size_otp_same body_a body_b)).
case: (@linear (key_for u) (take bytes a)); rewrite ?body_a ?hashes // => _ -> //.
exact: otpACA.
Qed.

Definition honest_proof (masks : seq Pairs.Pair) (r : seq u8) : TwoRound.Proof :=
  let u := corrections masks r in
  TwoRound.Build_Proof u (hashed u r) [seq hashed u mask.1 | mask : Pairs.Pair <- masks].

Section Honest.
Variables (s : seq bool) (masks : seq Pairs.Pair) (r : seq u8).
Hypotheses (shape : paired (size s) (bytes + 16) masks) (size_r : size r = bytes + 16).

Let size_t i : i < size s -> size (nth no_pair masks i).1 = bytes + 16 := paired_nth false shape.

Lemma proveE : TwoRound.prove p digest #k masks r = Some (honest_proof masks r).
Proof.
rewrite /TwoRound.prove (correctE shape size_r); step; rewrite challengeE; step.
rewrite (for_map (x0 := no_pair) (f := fun mask => hashed (corrections masks r) mask.1)).
  by rewrite (column_hashE _ size_r).
move=> i v inside; rewrite (getE no_pair) //; step.
by rewrite column_hashE // size_t -?(paired_size shape).
Qed.

Lemma is_proofE : TwoRound.is_proof (honest_proof masks r) #(size s) #(bytes + 16) = Some true.
Proof.
rewrite /TwoRound.is_proof has_sizesE (sized_corrections shape size_r) lenE (size_hashed _ size_r).
rewrite (has_sizesE _ _ 16) sizedP ?size_map ?(paired_size shape) // => i inside.
by rewrite (nth_map no_pair) ?(paired_size shape) // size_hashed ?size_t.
Qed.

Lemma hashed_q u i : i < size s ->
  let t := hashed u (nth no_pair masks i).1 in
  hashed u (nth [::] (columns_q s masks r) i) = if nth false s i then otp t (hashed u r) else t.
Proof.
by move=> inside; rewrite nth_mkseq //; case: (nth false s i); rewrite // hashed_otp ?size_t.
Qed.

Lemma verifyE :
  TwoRound.verify p digest #k s (columns_q s masks r) (honest_proof masks r) = Some true.
Proof.
rewrite /TwoRound.verify /honest_proof; cbn [TwoRound.Proof_u TwoRound.Proof_x TwoRound.Proof_t].
rewrite challengeE; step; rewrite (all_rangeE (p := predT)) ?all_predT // => i inside.
rewrite (getE false) // !(getE [::]) ?size_mkseq ?size_map ?(paired_size shape) //; step.
rewrite (column_hashE _ (sized_nth (sized_columns_q shape size_r) inside)) (hashed_q _ inside).
rewrite (nth_map no_pair) ?(paired_size shape) // xorE; last by rewrite !size_hashed ?size_t.
by case: (nth false s i); step; rewrite equalE eqxx.
Qed.

End Honest.

Section Hiding.
Variables (s : seq bool) (choices : seq u8).
Hypothesis size_choices : size choices = bytes.

Let column (c : proof_space (size s) bytes) : seq u8 := choices ++ c.2.

Let size_column c : size (column c) = bytes + 16.
Proof. by rewrite size_cat size_choices size_tuple. Qed.

(** The sender's masks, the corrections and x. *)
Let revealed c : proof_space (size s) bytes :=
  (observed s _ (column c) c.1,
   Tuple (introT eqP (size_hashed (corrections (masks_of c.1) (column c)) (size_column c)))).

(** The corrections settle the key, then x settles the blind, and then the masks follow. *)
Let revealed_inj : injective revealed.
Proof.
move=> c c' same; have seen : observed s _ (column c) c.1 = observed s _ (column c') c'.1.
  exact: (congr1 fst same).
have := congr1 (fun o : mask_space _ _ => pads_of o.2) seen; rewrite !observed_u // => same_u.
have same_blind : c.2 = c'.2.
  have : hashed (corrections (masks_of c.1) (column c)) (column c)
       = hashed (corrections (masks_of c'.1) (column c')) (column c').
    exact: (congr1 (fun o : proof_space _ _ => tval o.2) same).
  rewrite same_u; move: (corrections _ _) => u; rewrite !hashed_cat //.
  move/(congr1 (otp (polyval p (key_for u) choices))).
  by rewrite !otpKl ?size_polyval ?size_tuple //; apply: val_inj.
apply: injective_projections => //; apply: (observed_inj (size_column c)).
by rewrite seen /column same_blind.
Qed.

Lemma proof_simulated :
  same_distribution
    (fun c : proof_space (size s) bytes =>
       let? masks := Pairs.chosen (masks_of c.1) s in
       let? proof := TwoRound.prove p digest #k (masks_of c.1) (choices ++ c.2) in
       Some (masks, proof))
    (proof_sim p digest #k s bytes).
Proof.
apply: (same_by_bijection (f := revealed)) => [||c]; [|exact: injF_bij revealed_inj|].
  by apply/card_gt0P; exists (no_masks _ _, nseq_tuple _ ord0).
have [shape size_r] := (paired_masks_of c.1, size_column c).
rewrite chosenE ?(paired_size shape) // (proveE shape size_r); step.
rewrite /proof_sim observed_masks (observed_u size_r) challengeE (matrix_qE shape size_r).
congr (Some (_, TwoRound.Build_Proof _ _ _)); cbn [oapp].
apply: (eq_from_nth (x0 := [::])) => [|i]; rewrite size_map (paired_size shape) ?size_mkseq //.
move=> inside; rewrite (nth_map no_pair) ?(paired_size shape) // nth_mkseq //.
rewrite (column_hashE _ (sized_nth (sized_columns_q shape size_r) inside)).
rewrite (hashed_q shape size_r _ inside); case: (nth false s i) => //; rewrite [RHS]otpK //.
by rewrite (size_hashed _ size_r) (size_hashed _ (paired_nth false shape inside)).
Qed.

End Hiding.
End Check.

Lemma two_round_proof_private p digest k s choices : hash_law p -> polyval_law p ->
  16 %| size choices ->
  same_distribution (proof_real p digest k s choices) (proof_sim p digest k s (size choices)).
Proof. by move=> hashes linear whole; rewrite -[k]N2Nat.id; apply: proof_simulated. Qed.
