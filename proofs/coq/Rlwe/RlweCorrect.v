(** In each slot, m₀·(1 − b) + m₁·b is the chosen piece. So each batch delivers, and so does a run. *)

From mathcomp Require Import all_ssreflect.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Real SchemeLaws.
From VerifiedOT.Generated Require Rlwe.
From VerifiedOT.Lemmas Require Import Runtime Messages Strings PairsModel.
From VerifiedOT.Rlwe Require Import PackingModel.

Set Implicit Arguments.
Unset Strict Implicit.

(** * Slots *)

Lemma slotwise_mkseq p op f g n :
  slotwise p op (mkseq f n) (mkseq g n) = mkseq (fun i => N.modulo (op (f i) (g i)) p) n.
Proof. by rewrite /slotwise /mkseq zip_map -map_comp. Qed.

Lemma select_slot (p x y : N) (b : bool) : N.lt 1 p -> N.lt x p -> N.lt y p ->
  N.modulo (N.add (N.modulo (N.mul x (N.modulo (N.sub (N.add 1 p) #b) p)) p)
                  (N.modulo (N.mul y #b) p)) p
  = if b then y else x.
Proof.
move=> one x_small y_small; have nonzero : p <> N0 by case: (p) one.
have zero := N.mod_small _ _ (N.lt_trans N0 1 _ erefl one).
case: b.
  rewrite N.add_comm (N.add_comm 1) N.add_sub -(N.mod_unique p p 1 0) ?N.mul_1_r ?N.add_0_r //.
    by rewrite N.mul_0_r zero N.add_0_r !(N.mod_small y).
  exact: N.lt_trans one.
rewrite N.sub_0_r -(N.mod_unique (1 + p) p 1 1) ?N.mul_1_r //; last exact: N.add_comm.
by rewrite N.mul_0_r zero N.add_0_r !(N.mod_small x).
Qed.

Lemma layout_ofE h length :
  Rlwe.layout_of h length = Some (Packing.Build_Layout #(N.to_nat (slots h)) length).
Proof. by rewrite N2Nat.id. Qed.

Lemma first_widthE count length pairs : paired count length pairs -> 0 < count ->
  exists2 first, Vec.get pairs N0 = Some first & Vec.len first.1 = #length.
Proof.
move=> shape some; exists (nth no_pair pairs 0); last by rewrite lenE (paired_nth false shape some).
by rewrite (getE no_pair (i := 0)) ?(paired_size shape).
Qed.

(** * One batch *)

Section Batch.
Variables (h : Homomorphic.Scheme) (s : meaning) (length : nat).
Local Notation n := (N.to_nat (slots h)).
Local Notation p := (modulus s).
Hypotheses (laws : scheme_laws h s) (fit : fitting n length).

Let below x : N.lt x 65536 -> N.lt x p.
Proof. by move/N.lt_le_trans; apply; apply: (modulus_large _ _ laws). Qed.

Let plain (f : nat -> N) : (forall i, N.lt (f i) 65536) -> plaintext h p (mkseq f n).
Proof.
move=> small; split; first by rewrite lenE size_mkseq N2Nat.id.
by rewrite all_map; apply/all_iotaP => i _; apply/N.ltb_lt/below/small.
Qed.

Lemma batch_correct count messages choices secret coins coins' :
  paired count length messages -> size choices = count -> 0 < count -> count <= capacity n length ->
  is_secret s secret -> is_encrypt_coins s coins -> is_sanitize_coins s coins' ->
  exists query reply,
    [/\ Rlwe.choose h secret #length choices coins = Some query,
        Rlwe.transfer h (public_key h secret) messages query coins' = Some reply
      & Rlwe.retrieve h secret #length #count reply = Some (halves messages choices) ].
Proof.
move=> shape counted some room keyed random random'; have total := paired_size shape.
have side b := sized_halves shape (size_nseq count b).
pose query := encrypt h secret (choice_slots n length choices) coins.
exists query; eexists; split; first by rewrite /Rlwe.choose layout_ofE; step; rewrite pack_choicesE.
  rewrite /Rlwe.transfer; have [first -> width] := first_widthE shape some.
  step; rewrite width layout_ofE lenE total !repeatE !chosenE ?size_nseq ?total //; step.
  by rewrite !(pack_messagesE fit (side _)); step; reflexivity.
rewrite /Rlwe.retrieve layout_ofE; step.
rewrite -(unpack_messagesE fit (sized_halves shape counted) room); congr Packing.unpack_messages.
have -> : Vec.repeat (Npos 1) (slots h) = mkseq (fun=> Npos 1) n.
  by rewrite /Vec.repeat /mkseq; elim: n 0 => //= k IH i; rewrite -IH.
have fresh : encrypts s secret 0 query (choice_slots n length choices).
  by apply: (encrypt_law _ _ laws) => //; apply: plain => i; case: (nth _ _ _).
have negated := subtract_law _ _ laws _ _ _ _ (@plain (fun=> Npos 1) (fun=> erefl)) fresh.
have times ms := multiply_law _ _ laws secret (message_slots n length ms) _ _
  (plain (fun=> piece_small _ _)).
have sum := sum_law _ _ laws _ _ _ _ _ (times _ _ _ negated)
  (times _ _ _ (depth_law _ _ laws _ 0 _ _ isT fresh)).
rewrite (decrypt_law _ _ laws _ _ _ _ (sum _ _) random') !slotwise_mkseq; apply: eq_mkseq => slot.
rewrite select_slot; try apply: below; try exact: piece_small; last by [].
move: (slot %/ _) => i; case: (ltnP i count) => [inside|outside].
  by rewrite !nth_mkseq ?size_nseq ?counted // !nth_nseq inside; case: (nth false choices i).
by rewrite !nth_default ?size_mkseq ?size_nseq ?counted.
Qed.

End Batch.

(** * The sizes of a run *)

Definition batch_count (n length count : nat) : nat := (count - 1) %/ capacity n length + 1.

Lemma in_batches n length count k : fitting n length -> 0 < count ->
  (k < batch_count n length count) = (k * capacity n length < count).
Proof.
by move=> fit; case: count => // count _; rewrite /batch_count addn1 subn1 !ltnS leq_divRL ?capacity_gt0.
Qed.

Lemma batchesE n length count : fitting n length -> within_limits count length ->
  Rlwe.batches (Packing.Build_Layout #n #length) #count = Some #(batch_count n length count).
Proof.
move=> fit /and4P[some /N.leb_le small _ _].
rewrite /Rlwe.batches (subE (j := 1) some) (capacityE fit); step; rewrite divE ?capacity_gt0 //.
apply: (addE (j := 1)); apply: fits_leq_twice small (leq_trans _ (@leq_pmull _ 2 isT)).
by rewrite addn1 (leq_ltn_trans (leq_div _ _)) // subn1 ltn_predL.
Qed.

Lemma rlwe_sizesP h count length coins (n := N.to_nat (slots h)) :
  rlwe_sizes h count length coins <->
  [/\ within_limits count length, fitting n length,
      size (Rlwe.Coins_encrypt coins) = batch_count n length count,
      size (Rlwe.Coins_sanitize coins) = batch_count n length count
    & N.leb #(batch_count n length count) Rlwe.MAX_BATCHES ].
Proof.
rewrite /rlwe_sizes valid_sizesE /fitting [within_limits n _]/within_limits N2Nat.id -/n; split.
  case=> -[limits] [/N.leb_le small room] /N.leb_le few ? ?; split=> //.
  have /and4P[_ _ some short] := limits.
  by rewrite room some short [N.leb _ _]small; have := leq_trans some room; rewrite muln_gt0 /= => ->.
by case=> -> /andP[/and4P[_ /N.leb_le ? _ _] ?] ? ? /N.leb_le ?.
Qed.

Lemma rlwe_inputs_exact h messages choices coins :
  Rlwe.valid_run h messages choices coins = Some true <->
  exists2 length, Pairs.has_pairs messages (Vec.len choices) #length = Some true
                & rlwe_sizes h (size choices) length coins.
Proof.
rewrite /Rlwe.valid_run valid_pairsE !lenE !eqbE; step; split.
  case: ifP => // /andP[/andP[limits shape] /eqP counted]; have /andP[some _] := limits.
  have [first -> width] := first_widthE shape some; step; rewrite width layout_ofE; step.
  rewrite valid_layoutE; step; case: ifP => // fit; rewrite (batchesE fit limits); step.
  rewrite eqbE => -[/andP[/andP[/eqP enough /eqP same] few]].
  exists (pair_width messages); rewrite counted; first by rewrite has_pairsE shape.
  by apply/rlwe_sizesP; rewrite -enough.
case=> length; rewrite has_pairsE => -[shape] /rlwe_sizesP[limits fit -> -> few].
have /andP[some _] := limits; have [first -> width] := first_widthE shape some.
rewrite /well_paired /pair_width (paired_nth false shape some) (paired_size shape) limits shape.
rewrite !eqxx; cbn [bind andb]; rewrite width layout_ofE; step; rewrite valid_layoutE fit; step.
by rewrite (batchesE fit limits); step; rewrite eqbE eqxx few.
Qed.

(** * A run *)

Lemma paired_slice count length pairs from to : paired count length pairs -> to <= count ->
  paired (to - from) length (drop from (take to pairs)).
Proof.
case/andP=> /eqP <- each inside; rewrite /paired size_drop size_takel // eqxx; move: each.
by rewrite -{1}(cat_take_drop to pairs) -{1}(cat_take_drop from (take _ _)) !all_cat => /andP[/andP[]].
Qed.

Lemma halves_slice pairs choices from to : size choices = size pairs -> to <= size pairs ->
  halves (drop from (take to pairs)) (drop from (take to choices))
  = drop from (take to (halves pairs choices)).
Proof.
move=> counted inside; apply: (@eq_from_nth _ [::]) => [|i].
  by rewrite size_mkseq !size_drop !size_takel ?size_mkseq ?counted.
rewrite size_mkseq => within; rewrite nth_mkseq //; move: within.
rewrite size_drop size_takel ?counted // ltn_subRL => within.
by rewrite !nth_drop !nth_take // nth_mkseq // counted (leq_trans within).
Qed.

Lemma rlwe_correct h s messages choices coins : scheme_laws h s -> scheme_coins s coins ->
  Rlwe.valid_run h messages choices coins = Some true ->
  exists2 run, Rlwe.run h messages choices coins = Some run
  & Pairs.chosen messages choices = Some (Rlwe.Run_output run).
Proof.
move=> laws [keyed /(all_nthP [::]) random /(all_nthP [::]) random'] /rlwe_inputs_exact[length].
rewrite has_pairsE => -[shape] /rlwe_sizesP[limits fit enough enough' _].
have /and4P[some /N.leb_le small _ _] := limits; have total := paired_size shape.
rewrite chosenE ?total // /Rlwe.run /Rlwe.setup; have [first -> width] := first_widthE shape some.
step; rewrite width layout_ofE lenE total; step; rewrite (batchesE fit limits); step.
rewrite (capacityE fit); set gamma := capacity _ _; set body := (X in for_range _ _ _ X).
set batches := batch_count _ _ _ in enough enough' *; set count := size choices in shape total small *.
pose holds k (state : seq (seq u8) * seq (seq u8) * seq message) :=
  state.2 = take (minn (k * gamma) count) (halves messages choices).
have [||[[queries replies] output] -> all_sent] :=
  @for_range_inv _ holds batches (Vec.new _, Vec.new _, Vec.new _) body.
- by rewrite /holds mul0n min0n take0.
- move=> k [[queries replies] output] inside; rewrite /holds; cbn [snd] => ->.
  have begun : k * gamma < count by rewrite -in_batches.
  have full_fits : fits (k * gamma + gamma).
    case/andP: fit => /and4P[_ /N.leb_le few _ _] _; rewrite /fits Nat2N.inj_add.
    apply: N.le_lt_trans (N.add_le_mono _ _ _ _ (N.le_trans _ _ _ _ small) (N.le_trans _ _ _ _ few)) _;
      by [apply/N.leb_le; rewrite lebE ?leq_div // ltnW |].
  rewrite /body; step; rewrite mulE; last first.
    exact: fits_leq_twice small (leq_trans (ltnW begun) (@leq_pmull _ 2 isT)).
  step; rewrite (addE full_fits) mulSnr (minn_idPl (ltnW begun)); step.
  set to := minn _ _; rewrite ltbE (_ : (if _ then _ else _) = Some #to); last first.
    by rewrite /to /minn; case: ifP.
  have ahead : k * gamma < to by rewrite leq_min begun -addn1 leq_add2l capacity_gt0.
  have within : to <= count := geq_minr _ _.
  have [||||query [reply [chose sent got]]] := @batch_correct h s length laws fit _ _
    (drop (k * gamma) (take to choices)) _ (nth [::] (Rlwe.Coins_encrypt coins) k)
    (nth [::] (Rlwe.Coins_sanitize coins) k) (paired_slice (k * gamma) shape within) _ _ _ keyed _
    (random' k (leq_trans inside (eq_leq (esym enough')))).
  + by rewrite size_drop size_takel.
  + by rewrite subn_gt0.
  + by rewrite leq_subLR geq_minl.
  + by rewrite random ?enough.
  step; rewrite !sliceE ?total ?(ltnW ahead) // !(getE [::]) ?enough ?enough' //; step.
  rewrite chose; step; rewrite sent (subE (ltnW ahead)); step; rewrite got; step.
  eexists; first reflexivity.
  rewrite halves_slice ?total // -[RHS](cat_take_drop (k * gamma)) /Vec.concat /= cats0.
  congr cat; rewrite -{1}(cat_take_drop to (halves _ _)) takel_cat //.
  by rewrite size_takel ?size_mkseq // ltnW.
eexists; first reflexivity.
rewrite [Rlwe.Run_output _]all_sent take_oversize // size_mkseq leq_min leqnn andbT.
by rewrite leqNgt -in_batches // ltnn.
Qed.
