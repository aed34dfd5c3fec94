(** tape.rs computes what it should: it cuts the tape into bits, into pads, or into words that it
    draws from. *)

From mathcomp Require Import all_ssreflect zify.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Real SeedMode.
From VerifiedOT.Generated Require Shuffle Tape.
From VerifiedOT.Lemmas Require Import Runtime Messages Counting.
From VerifiedOT.Common Require DrawUniform.
From VerifiedOT.Common Require Import ShuffleModel.

Set Implicit Arguments.
Unset Strict Implicit.

Definition zero_bytes count : byte_space count := [tuple of nseq count ord0].

Lemma slice_restE (tape : seq u8) from : from <= size tape ->
  Vec.slice tape #from (Vec.len tape) = Some (drop from tape).
Proof. by move=> long; rewrite sliceE ?take_size // long /=. Qed.

(** * Bits *)

Definition low_bits (tape : seq u8) : seq bool := [seq odd (nat_of_ord byte) | byte <- tape].

Lemma bits_from_tapeE count tape : count <= size tape ->
  Tape.bits_from_tape tape #count = Some (low_bits (take count tape)).
Proof.
move=> long; apply: (for_rangeE (after := fun j => low_bits (take j tape))) => [|j inside].
  by rewrite take0.
have present := leq_trans inside long; rewrite (getE ord0) // (take_nth ord0) //; step.
by rewrite (remE _ (j := 2)) //; step; rewrite (eqbE _ 1) modn2 eqb1 /low_bits map_rcons.
Qed.

(** * Pads *)

Definition piece (length : nat) (tape : seq u8) (i : nat) : message :=
  drop (i * length) (take (i.+1 * length) tape).

Definition cut (n length : nat) (tape : seq u8) : seq message := mkseq (piece length tape) n.

Lemma size_piece n length tape i :
  n * length <= size tape -> i < n -> size (piece length tape i) = length.
Proof. by move=> long inside; rewrite size_drop size_takel ?mulSn ?addnK //; nia. Qed.

Lemma sized_cut n length tape : n * length <= size tape -> sized n length (cut n length tape).
Proof.
by move=> long; apply: sizedP => [|i inside]; rewrite ?size_mkseq ?nth_mkseq ?(size_piece long).
Qed.

Lemma flatten_cut n length tape : flatten (cut n length tape) = take (n * length) tape.
Proof.
elim: n => [|n IH]; first by rewrite take0.
by rewrite /cut mkseq_rcons flatten_rcons IH /piece mulSn -take_drop -takeD addnC.
Qed.

Lemma pieceE length tape i : piece length tape i = take length (drop (i * length) tape).
Proof. by rewrite take_drop. Qed.

Lemma cutS n length tape :
  cut n.+1 length tape = take length tape :: cut n length (drop length tape).
Proof.
rewrite /cut /mkseq /= (iotaDl 1 0) -map_comp pieceE drop0; congr cons.
by apply: eq_map => i; rewrite /= !pieceE drop_drop add1n mulSnr.
Qed.

Lemma cutD n more length tape :
  cut (n + more) length tape = cut n length tape ++ cut more length (drop (n * length) tape).
Proof.
elim: n tape => [|n IH] tape; first by rewrite drop0.
by rewrite addSn !cutS IH drop_drop mulSnr.
Qed.

Lemma cut_cat n length tape more :
  n * length <= size tape -> cut n length (tape ++ more) = cut n length tape.
Proof.
move=> long; apply: eq_in_mkseq => i inside.
by rewrite /piece takel_cat // (leq_trans _ long) ?leq_mul.
Qed.

Lemma valid_pads_tapeE n length tape : within_limits n length ->
  Tape.valid_pads_tape tape #n #length = Some (n * length <= size tape).
Proof.
move=> limits; rewrite /Tape.valid_pads_tape valid_sizesE limits (mulE (fits_pads limits)).
by step; rewrite lebE.
Qed.

Lemma pads_from_tapeE n length tape : within_limits n length -> n * length <= size tape ->
  Tape.pads_from_tape tape #n #length = Some (cut n length tape).
Proof.
move=> limits long; have small := fits_leq (fits_pads limits); have /and4P[_ _ wide _] := limits.
apply: for_push => i pads inside.
rewrite mulE; last by apply: small; nia.
rewrite (addE (j := 1)) addn1; last by apply: small; nia.
step; rewrite mulE; last by apply: small; nia.
by step; rewrite sliceE //; nia.
Qed.

Definition cut_pads n length (tape : byte_space (n * length)) : pad_space n length :=
  to_pads n length (cut n length (tval tape)).

Lemma cut_padsE n length (tape : byte_space (n * length)) :
  pads_of (cut_pads tape) = cut n length (tval tape).
Proof. by rewrite to_padsK // sized_cut ?size_tuple. Qed.

Lemma cut_pads_bij n length : bijective (@cut_pads n length).
Proof.
apply: injective_bijective; last by rewrite !card_tuple -expnM mulnC.
move=> tape tape' /(congr1 (flatten \o pads_of)) /=.
by rewrite !cut_padsE !flatten_cut !take_oversize ?size_tuple // => /val_inj.
Qed.

(** * Draws *)

(** One attempt at draw [i]: its number, unless the word is rejected. *)
Definition attempt (i : nat) (word : seq u8) : option N :=
  if Shuffle.draw word #(i.+1) is Some (true, number) then Some number else None.

Arguments attempt : simpl never.

(** Draws [i] to [n] − 1, as far as the words last. *)
Fixpoint collect (n i : nat) (words : seq (seq u8)) : seq N :=
  if words is word :: rest then
    if n <= i then [::] else
    if attempt i word is Some number then number :: collect n i.+1 rest else collect n i rest
  else [::].

Lemma collect_done n i words : n <= i -> collect n i words = [::].
Proof. by case: words => //= word rest ->. Qed.

Lemma collect_rcons n i words word : collect n i (rcons words word)
  = collect n i words ++ collect n (i + size (collect n i words)) [:: word].
Proof.
elim: words i => [|first words IH] i; first by rewrite addn0.
rewrite rcons_cons; move: (rcons _ _) [:: word] IH => longer final IH /=.
case: ifP => [full|_]; first by rewrite addn0 collect_done.
by case: (attempt i first) => [number|]; rewrite IH //= addSnnS.
Qed.

Lemma collect_cat n i words more : n <= i + size (collect n i words) ->
  collect n i (words ++ more) = collect n i words.
Proof.
move=> full; elim/last_ind: more => [|more word IH]; first by rewrite cats0.
by rewrite -rcons_cat collect_rcons IH (collect_done _ full) cats0.
Qed.

(** The number of words that [collect] reads. *)
Fixpoint spent (n i : nat) (words : seq (seq u8)) : nat :=
  if words is word :: rest then
    if n <= i then 0 else (spent n (if attempt i word then i.+1 else i) rest).+1
  else 0.

Lemma spent_done n i words : n <= i -> spent n i words = 0.
Proof. by case: words => //= word rest ->. Qed.

Lemma spent_cat n i words more :
  spent n i (words ++ more) = spent n i words + spent n (i + size (collect n i words)) more.
Proof.
elim: words i => [|word words IH] i /=; first by rewrite addn0.
case: ifP => [full|_]; first by rewrite addn0 spent_done.
by case: (attempt i word) => [number|]; rewrite IH //= addSnnS.
Qed.

Lemma spent_bounds n i words : size (collect n i words) <= spent n i words <= size words.
Proof.
elim: words i => //= word words IH i; case: ifP => // _.
by case: (attempt i word) (IH i) (IH i.+1) => [number|] /=; lia.
Qed.

Section Draws.
Variable n : nat.
Hypothesis limits : within_limits n 1.

Lemma valid_bound i : i < n -> Message.valid_sizes #(i.+1) 1 = Some true.
Proof.
move=> inside; rewrite (valid_sizesE _ 1); congr Some.
by move: limits; rewrite /within_limits; lia.
Qed.

Lemma drawE i (word : seq u8) : i < n -> size word = 4 -> exists accepted number,
  Shuffle.draw word #(i.+1) = Some (accepted, number) /\ N.lt number #(i.+1).
Proof. by move=> /valid_bound /DrawUniform.draw_in_range total /eqP four; apply: (total (Tuple four)). Qed.

Lemma attempt_small i word number :
  i < n -> size word = 4 -> attempt i word = Some number -> N.to_nat number <= i.
Proof. by move=> inside /(drawE inside)[[] [v []]]; rewrite /attempt => -> // small [<-]; lia. Qed.

(** Draws [i] to [n] − 1, all of them. *)
Fixpoint draws_from (i : nat) (draws : seq N) : bool :=
  if draws is number :: rest then [&& i < n, N.to_nat number <= i & draws_from i.+1 rest]
  else i == n.

Lemma draws_from0 draws : draws_from 0 draws = are_draws n draws.
Proof.
suff -> : forall i, draws_from i draws
    = (i + size draws == n) && all (fun j => draw_at draws j <= i + j) (iota 0 (size draws)) by [].
elim: draws => [|number rest IH] i /=; first by rewrite addn0 andbT.
rewrite IH (iotaDl 1 0) all_map addn0 addSnnS.
rewrite (@eq_all _ (preim _ _) (fun j => draw_at rest j <= i.+1 + j)) => [|j]; last first.
  by rewrite addSnnS.
by rewrite -[draw_at _ 0]/(N.to_nat number); case: (all _ _); lia.
Qed.

Lemma collect_complete words i : all (fun word => size word == 4) words -> i <= n ->
  n <= i + size (collect n i words) -> draws_from i (collect n i words).
Proof.
elim: words i => [|word words IH] i /=; first by lia.
case/andP=> /eqP four /IH {}IH; case: (leqP n i) => [|inside _] /=; first by lia.
case accepted: (attempt i word) => [number|] /=; last exact/IH/ltnW.
by rewrite inside (attempt_small inside four accepted) -addSnnS; apply: IH.
Qed.

Definition drawn (words : nat) (tape : seq u8) : seq N := collect n 0 (cut words 4 tape).

Lemma are_draws_drawn words tape :
  size tape = words * 4 -> (size (drawn words tape) < n) = ~~ are_draws n (drawn words tape).
Proof.
move=> count; rewrite ltnNge; congr negb; apply/idP/idP => [|/draws_size -> //].
have /andP[_ each] := sized_cut (eq_leq (esym count)).
by rewrite -draws_from0; apply: (collect_complete (i := 0)).
Qed.

(** The number of bytes that those draws take. *)
Definition used_bytes (words : nat) (tape : seq u8) : nat := spent n 0 (cut words 4 tape) * 4.

Lemma used_bytes_le words tape : used_bytes words tape <= words * 4.
Proof.
by have /andP[_] := spent_bounds n 0 (cut words 4 tape); rewrite size_mkseq leq_pmul2r.
Qed.

Lemma draws_from_any_tapeE tape : fits (size tape) -> let words := size tape %/ 4 in
  Tape.draws_from_tape tape #n = Some (drawn words tape, #(used_bytes words tape)).
Proof.
move=> /fits_leq small words; rewrite /Tape.draws_from_tape lenE (divE _ (j := 4)) // -/words.
have long : words * 4 <= size tape := leq_trunc_div _ _.
pose holds k (s : seq usize * usize) :=
  s = (drawn k tape, #(k * 4)) /\ spent n 0 (cut k 4 tape) = k.
pose good (s : seq usize * usize) := s = (drawn words tape, #(used_bytes words tape)).
move: (words) long @good => {}words long good; step; set body := (X in for_range_until _ _ _ X).
have [//||[s|s] -> /=] := @for_until_inv _ _ holds good words ([::], N0) body; last 2 first.
- by move ->.
- by rewrite /used_bytes => -[-> ->].
move=> k _ inside [-> read]; rewrite /body lenE lebE; case: leqP => [full|more].
  eexists; first reflexivity.
  rewrite /good /used_bytes /drawn -(subnKC (ltnW inside)) cutD collect_cat // spent_cat read.
  by rewrite spent_done ?addn0.
rewrite (addE (j := 4)) -mulSnr; last by apply: small; lia.
step; rewrite sliceE -/(piece 4 tape k); last by lia.
rewrite (addE (j := 1)) addn1; last by move: limits; rewrite /fits /within_limits; lia.
have [accepted [number [ran _]]] := drawE more (size_piece long inside).
have read_next : spent n 0 (cut k.+1 4 tape) = k.+1.
  by rewrite /cut mkseq_rcons -cats1 spent_cat read /= add0n leqNgt more addn1.
step; rewrite ran /holds read_next [drawn k.+1 _]/drawn /cut mkseq_rcons collect_rcons.
rewrite -/(drawn k tape) add0n /= leqNgt more /attempt ran.
by case: (accepted); (eexists; first reflexivity); rewrite /= ?cats1 ?cats0.
Qed.

Lemma draws_from_tapeE words tape : size tape = words * 4 -> fits (words * 4) ->
  exists used, Tape.draws_from_tape tape #n = Some (drawn words tape, used).
Proof.
by move=> count; rewrite -count => /draws_from_any_tapeE ->; rewrite count mulnK //; eexists.
Qed.

End Draws.
