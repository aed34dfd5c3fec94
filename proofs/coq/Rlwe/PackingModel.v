(** packing.rs computes what it should, and unpacking undoes packing. *)

From mathcomp Require Import all_ssreflect zify.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Real.
From VerifiedOT.Generated Require Packing.
From VerifiedOT.Lemmas Require Import Runtime Messages Strings.

Set Implicit Arguments.
Unset Strict Implicit.

(** * Pieces *)

Definition piece (m : message) (k : nat) : nat := nth ord0 m (2 * k) + 256 * nth ord0 m (2 * k + 1).

Lemma piece_small m k : N.lt #(piece m k) 65536.
Proof. by rewrite /piece; case: (nth _ _ _) (nth _ _ _) => [a +] [b +] /=; lia. Qed.

Lemma piece_nil k : piece [::] k = 0.
Proof. by rewrite /piece !nth_nil. Qed.

Lemma fits_leq_twice n i : N.le #n 268435456 -> i <= 2 * n -> fits i.
Proof. by rewrite /fits; lia. Qed.

Lemma pieceE m k : N.le #(size m) 268435456 -> 2 * k < size m ->
  Packing.piece m #k = Some #(piece m k).
Proof.
move=> /fits_leq_twice small inside.
have room : 2 * k + 1 <= 2 * size m by rewrite addn1 (leq_trans inside) ?leq_pmull.
rewrite /Packing.piece (mulE (i := 2)); last exact/small/(leq_trans (leq_addr _ _) room).
step; rewrite (addE (j := 1)); last exact: small.
step; rewrite ltbE (getE (ord0 : u8) inside).
set upper := (if _ then _ else _); have -> : upper = Some #(nth ord0 m (2 * k + 1)).
  by rewrite /upper; case: ltnP => [/(getE (ord0 : u8))|/(nth_default ord0)] ->.
have sum_fits : fits (piece m k) by apply: N.lt_trans (piece_small m k) _.
step; rewrite (mulE (i := 256)); first exact: addE.
by apply: N.le_lt_trans sum_fits; apply/N.leb_le; rewrite lebE leq_addl.
Qed.

Lemma pieceK m k : U8.of_usize #(piece m (k %/ 2) %/ 2 ^ (8 * (k %% 2))) = nth ord0 m k.
Proof.
apply: ord_inj; rewrite of_usizeE [in RHS](divn_eq k 2) /piece (mulnC 2) (mulnC 256) addnC modn2.
case: (odd k); last by rewrite divn1 modnMDl addn0 modn_small.
by rewrite -[2 ^ _]/256 divnMDl // (divn_small (ltn_ord _)) addn0 modn_small.
Qed.

(** * Layouts *)

Definition fitting (n length : nat) : bool := within_limits n length && (length <= 2 * n).

Definition span (length : nat) : nat := (length + 1) %/ 2.

Definition capacity (n length : nat) : nat := n %/ span length.

Lemma in_span length k : (k < span length) = (2 * k < length).
Proof. by rewrite leq_divRL // mulSn addn1 add2n ltnS mulnC. Qed.

Lemma valid_layoutE n length :
  Packing.valid_layout (Packing.Build_Layout #n #length) = Some (fitting n length).
Proof.
rewrite /Packing.valid_layout valid_sizesE /fitting; step.
case: ifP => // /and4P[_ /N.leb_le /fits_leq_twice small _ _].
by rewrite (mulE (i := 2) (small _ (leqnn _))); step; rewrite lebE.
Qed.

Section Layout.
Variables (n length : nat).
Local Notation layout := (Packing.Build_Layout #n #length).
Local Notation span := (span length).

Definition message_slots (messages : seq message) : seq usize :=
  mkseq (fun slot => #(piece (nth [::] messages (slot %/ span)) (slot %% span))) n.

Definition choice_slots (choices : seq bool) : seq usize :=
  mkseq (fun slot => #(nth false choices (slot %/ span))) n.

Lemma message_slots_small messages : all (fun x => N.ltb x 65536) (message_slots messages).
Proof. by rewrite all_map; apply/all_iotaP => slot _; apply/N.ltb_lt/piece_small. Qed.

Hypothesis fit : fitting n length.

Let small i : i <= 2 * n -> fits i.
Proof. by case/andP: fit => /and4P[_ /N.leb_le limit _ _] _; apply: fits_leq_twice. Qed.

Let short : N.le #length 268435456.
Proof. by case/andP: fit => /and4P[_ _ _ /N.leb_le limit] _; apply: N.le_trans limit _. Qed.

Let span_gt0 : 0 < span.
Proof. by rewrite in_span; case/andP: fit => /and4P[]. Qed.

Lemma capacity_gt0 : 0 < capacity n length.
Proof. by rewrite divn_gt0 // leqNgt in_span -leqNgt; case/andP: fit. Qed.

Lemma spanE : Packing.span layout = Some #span.
Proof.
rewrite /Packing.span (addE (j := 1)); first exact: (divE _ (j := 2)).
by apply: fits_leq_twice short _; rewrite mul2n -addnn leq_add2l; case/andP: fit => /and4P[].
Qed.

Lemma capacityE : Packing.capacity layout = Some #(capacity n length).
Proof. by rewrite /Packing.capacity spanE; apply: divE. Qed.

Lemma pack_messagesE count messages : sized count length messages ->
  Packing.pack_messages layout messages = Some (message_slots messages).
Proof.
move=> shape; apply: for_push => slot v _; rewrite spanE; step; rewrite divE // remE //; step.
rewrite ltbE; case: ltnP => [inside|/(nth_default [::]) ->]; last by rewrite piece_nil.
rewrite (getE [::] inside); step; rewrite (sized_size shape) in inside.
by rewrite pieceE // (sized_nth shape inside) // -in_span ltn_mod.
Qed.

Lemma pack_choicesE choices : Packing.pack_choices layout choices = Some (choice_slots choices).
Proof.
apply: for_push => slot v _; rewrite spanE; step; rewrite divE //; step.
rewrite ltbE; case: ltnP => [/(getE false)|/(nth_default false)] -> //.
by step; rewrite bit_numberE.
Qed.

Lemma unpack_messagesE count messages : sized count length messages -> count <= capacity n length ->
  Packing.unpack_messages layout (message_slots messages) #count = Some messages.
Proof.
move=> shape room; rewrite -[in RHS](mkseq_nth [::] messages) (sized_size shape).
apply: for_push => i v inside; cbv zeta.
rewrite (for_push (f := nth ord0 (nth [::] messages i))).
  by rewrite -(sized_nth shape inside) mkseq_nth.
move=> k bytes within.
have part : k %/ 2 < span by rewrite in_span mulnC (leq_ltn_trans (leq_trunc_div _ _)).
have slot : i * span + k %/ 2 < n.
  by have := leq_trans inside room; rewrite leq_divRL // mulSnr; apply: leq_trans; rewrite ltn_add2l.
have reach := leq_trans (ltnW slot) (@leq_pmull n 2 isT).
rewrite spanE; step; rewrite (mulE (small (leq_trans (leq_addr _ _) reach))).
rewrite (divE _ (j := 2)) // (remE _ (j := 2)) //; step; rewrite (addE (small reach)); step.
rewrite (get_mkseq _ slot) (mulE (i := 8)); last by rewrite modn2; case: (odd k).
step; rewrite shrE; last by rewrite modn2; case: (odd k).
by step; rewrite divnMDl // modnMDl (divn_small part) (modn_small part) addn0 pieceK.
Qed.

End Layout.

Lemma packing_round_trips layout messages : Packing.valid_pack layout messages = Some true ->
  exists packed,
    [/\ Packing.pack_messages layout messages = Some packed,
        all (fun slot => N.ltb slot (N.pow 2 16)) packed,
        Packing.valid_unpack layout packed (Vec.len messages) = Some true
      & Packing.unpack_messages layout packed (Vec.len messages) = Some messages ].
Proof.
case: layout => n length; rewrite -[n]N2Nat.id -[length]N2Nat.id.
move: (N.to_nat n) (N.to_nat length) => {}n {}length.
rewrite /Packing.valid_pack /Packing.valid_unpack has_sizesE.
case batch: (Packing.valid_batch _ _) => [[]|] //; case=> shape; move: batch.
rewrite /Packing.valid_batch valid_layoutE; step; case: ifP => // /andP[fit _].
rewrite (capacityE fit); step; rewrite lebE => -[room].
exists (message_slots n length messages); split.
- exact: pack_messagesE shape.
- exact: message_slots_small.
- by rewrite eqbE size_mkseq eqxx.
- exact: unpack_messagesE.
Qed.
