(** IKNP over ideal base OTs is correct, and hides the choices from the sender.

    The mask that the sender does not obtain is a one-time pad on the choices. So for any choices,
    its masks and the corrections are the image of the pairs of masks under a bijection. *)

From mathcomp Require Import all_ssreflect.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Distribution Real Ideal PrimitiveLaws OtExtension.
From VerifiedOT.Generated Require Iknp.
From VerifiedOT.Lemmas Require Import Runtime Messages Counting Strings PairsModel BitStrings.
From VerifiedOT.Extension Require Import Matrices.

Set Implicit Arguments.
Unset Strict Implicit.

(** * The space of masks *)

Lemma paired_masks_of kappa bytes (c : mask_space kappa bytes) : paired kappa bytes (masks_of c).
Proof.
have [first second] := (sized_pads_of c.1, sized_pads_of c.2).
rewrite -[masks_of c](mkseq_nth no_pair) size_zip (sized_size first) (sized_size second) minnn.
apply: paired_mkseq => i choice inside; rewrite nth_zip ?(sized_size first) ?(sized_size second) //.
by case: choice; [apply: sized_nth second inside | apply: sized_nth first inside].
Qed.

Lemma masks_of_inj kappa bytes : injective (@masks_of kappa bytes).
Proof.
move=> [a b] [a' b'] same; congr pair; apply: pads_of_inj.
  by move/(congr1 unzip1): same; rewrite !unzip1_zip // !size_map !size_tuple.
by move/(congr1 unzip2): same; rewrite !unzip2_zip // !size_map !size_tuple.
Qed.

Lemma iknp_masks_exact kappa bytes :
  injective (@masks_of kappa bytes) /\ forall masks,
  Pairs.has_pairs masks #kappa #bytes = Some true
  <-> exists c : mask_space kappa bytes, masks = masks_of c.
Proof.
split=> [|masks]; first exact: masks_of_inj.
rewrite has_pairsE; split=> [[/andP[counted each]]|[c ->]]; last by rewrite paired_masks_of.
exists (to_pads kappa bytes (unzip1 masks), to_pads kappa bytes (unzip2 masks)).
rewrite /masks_of !to_padsK ?zip_unzip // /sized size_map counted all_map;
  by apply: sub_all each => pair /andP[].
Qed.

Definition no_masks kappa bytes : mask_space kappa bytes := (to_pads _ _ [::], to_pads _ _ [::]).

Section Observed.
Variables (s : seq bool) (bytes : nat) (r : seq u8).
Hypothesis size_r : size r = bytes.

(** The sender's masks, and the corrections. *)
Definition observed (c : mask_space (size s) bytes) : mask_space (size s) bytes :=
  (to_pads _ _ (halves (masks_of c) s), to_pads _ _ (corrections (masks_of c) r)).

Lemma observed_masks c : pads_of (observed c).1 = halves (masks_of c) s.
Proof. exact/to_padsK/(sized_halves (paired_masks_of c)). Qed.

Lemma observed_u c : pads_of (observed c).2 = corrections (masks_of c) r.
Proof. exact/to_padsK/(sized_corrections (paired_masks_of c)). Qed.

Lemma observed_inj : injective observed.
Proof.
move=> c c' same; apply: masks_of_inj;
  have [shape shape'] := (paired_masks_of c, paired_masks_of c').
apply: (eq_from_nth (x0 := no_pair)) => [|i]; rewrite (paired_size shape) ?(paired_size shape') //.
move=> inside; have := congr1 (fun o : mask_space _ _ => nth [::] (pads_of o.2) i) same.
have := congr1 (fun o : mask_space _ _ => nth [::] (pads_of o.1) i) same.
rewrite !observed_masks !observed_u !nth_mkseq //.
rewrite !(nth_map no_pair) ?(paired_size shape) ?(paired_size shape') //.
move: (paired_nth false shape inside) (paired_nth true shape inside).
move: (paired_nth false shape' inside) (paired_nth true shape' inside).
case: (nth _ (masks_of c) i) (nth _ (masks_of c') i) =>
  a b [a' b'] /= size_a' size_b' size_a size_b.
move=> half /(congr1 (otp^~ r)).
rewrite !otpK ?(size_otp_same size_a size_b) ?(size_otp_same size_a' size_b') ?size_r //.
case: (nth false s i) half => /= <-.
  by move/(congr1 (otp^~ b)); rewrite !otpK ?size_a ?size_a' ?size_b // => ->.
by move/(congr1 (otp a)); rewrite !otpKl ?size_a ?size_b ?size_b' // => ->.
Qed.

End Observed.
Arguments observed : clear implicits.

(** * The run *)

Section Run.
Variables (p : Primitives.Primitives) (session : seq u8).
Variables (messages : seq Pairs.Pair) (choices s : seq bool).
Hypothesis laws : iknp_laws p.

Local Notation bytes := (column_length (size messages)).
Let r := packed choices bytes.

Lemma iknp_runE masks :
  well_paired messages -> size choices = size messages -> is_kappa (size s) ->
  paired (size s) bytes masks ->
  exists receiver, Iknp.run p session messages choices s masks
  = Some (Iknp.Build_Run (halves messages choices)
      (Iknp.Build_SenderView messages s (halves masks s) (corrections masks r)) receiver).
Proof.
case/andP=> limits formed counted secure shape; have /and4P[nonempty _ _ _] := limits.
have room : size choices <= 8 * bytes by rewrite counted column_room.
have size_r : size r = bytes := size_packed room.
have [short numbered] := (limits_length limits, limits_fits limits).
rewrite /Iknp.run (getE no_pair (i := 0)) // chosenE ?(paired_size shape) //; step.
rewrite !lenE counted (column_bytesE (limits_count limits)); step; rewrite (packE room); step.
rewrite (correctE shape size_r); step; rewrite (matrix_qE shape size_r) matrix_tE; step.
rewrite (hash_qE session laws short secure shape size_r (first := 0) (column_room _) numbered).
rewrite (hash_tE session laws short secure shape size_r (first := 0) (column_room _) numbered);
  step.
set keys := mkseq _ (size messages).
have keys_shape : paired (size messages) (pair_width messages) keys.
  by apply: paired_mkseq => i choice _;
    apply: (size_key_pair session laws short secure shape size_r).
set own := mkseq _ (size messages); have -> : own = halves keys choices.
  rewrite /halves counted; apply: eq_in_mkseq => j inside.
  by rewrite nth_mkseq // (bit_at_packed room).
have y_shape := paired_otp_pairs formed keys_shape.
rewrite (encrypt_pairsE formed keys_shape); step;
  rewrite chosenE ?(paired_size y_shape) ?counted //.
step; rewrite (xor_eachE (sized_halves y_shape counted) (sized_halves keys_shape counted)).
by rewrite (otp_pairsK formed keys_shape counted); eexists.
Qed.

Lemma iknp_correct masks : Iknp.valid_run messages choices s masks = Some true ->
  exists2 run, Iknp.run p session messages choices s masks = Some run
  & Pairs.chosen messages choices = Some (Iknp.Run_output run).
Proof.
rewrite /Iknp.valid_run valid_pairsE !lenE eqbE valid_kappaE; step.
case: ifP => // /andP[formed /eqP counted]; step; case: ifP => // secure.
have /andP[/limits_count small _] := formed.
rewrite counted (column_bytesE small); step; rewrite has_pairsE => -[shape].
have [receiver ->] := iknp_runE formed counted secure shape.
by eexists; [reflexivity | rewrite chosenE ?counted].
Qed.

Lemma iknp_receiver_private :
  Pairs.valid_pairs messages = Some true -> size choices = size messages ->
  Iknp.valid_kappa (Vec.len s) = Some true ->
  same_distribution
    (fun c : mask_space (size s) bytes =>
       omap Iknp.Run_sender (Iknp.run p session messages choices s (masks_of c)))
    (iknp_sender_sim messages s).
Proof.
rewrite valid_pairsE valid_kappaE => -[formed] counted [secure].
have size_r : size r = bytes by rewrite size_packed // counted column_room.
apply: (same_by_bijection (f := observed s bytes r)) => [||c].
- by apply/card_gt0P; exists (no_masks _ _).
- exact/injF_bij/observed_inj.
have [receiver ->] := iknp_runE formed counted secure (paired_masks_of c).
by rewrite /iknp_sender_sim observed_masks observed_u.
Qed.

End Run.
