(** compaction.rs. After some whole blocks, each rank whose position is in one of them has its
    message, and the others have zeros. What has arrived since is at the start of the block. *)

From VerifiedOT.Generated Require Import KernelCompaction.
From VerifiedOT.Library.Select Require Export BlockSteps.

Set Implicit Arguments.
Unset Strict Implicit.

Definition are_rising_slots (n : N) (wanted : seq N) : Prop := rising wanted /\ are_slots n wanted.

(** Between two ranks of a block are only ranks of that block, each with a position of its own. *)
Lemma slots_in_order n e number wanted : are_rising_slots n wanted -> (number + 1) * 2 ^ e <= FILLER ->
  in_order (wants_here e number wanted) (place_of e wanted).
Proof.
move=> [up [once _]] early a a' [_ /N.eqb_eq here] [inside /N.eqb_eq here'] ordered.
have some : 2 ^ e <> 0 by apply: N.pow_nonzero.
have parts rank : wanted@rank = 2 ^ e * (wanted@rank / 2 ^ e) + place_of e wanted rank.
  exact: N.div_mod'.
have ? : place_of e wanted a' < 2 ^ e by apply: N.mod_lt.
move: (parts a) (parts a'); rewrite {}here {}here' => {parts} ? ?.
enough (apart : forall gap, a + gap <= a' -> wanted@a + gap <= wanted@(a + gap)).
  by move: (apart (a' - a)); rewrite (_ : a + _ = a'); lia.
elim/N.peano_ind => [|gap IH ?]; first by rewrite !N.add_0_r; lia.
by move: (up (a + gap) (a + N.succ gap)) (up (a + N.succ gap) a') (once (a + gap) (a + N.succ gap)); lia.
Qed.

Section Invariant.
Variables (n length : N) (wanted : seq N).

(** Of [done] messages of the [stream], [number] blocks of 2 ^ [e] have gone through the network. *)
Definition compacted (e number done : N) (stream : seq u8) (compaction : Compaction) : Prop :=
  let: Build_Compaction shape routes block kept := compaction in
  let taken := number * 2 ^ e in
  [/\ shape = Build_Shape n length,
      [/\ len routes = 2 ^ e, len block = 2 ^ e * length & len kept = len wanted * length],
      done < taken + 2 ^ e /\ (taken <= done < n \/ done = n /\ n <= taken),
      forall p, taken + p < done -> row length block p = row length stream (taken + p)
    & done = 0 \/ are_rising_slots n wanted -> forall rank, rank < len wanted -> row length kept rank =
        if wanted@rank <? N.min n taken then row length stream wanted@rank else zeros length].

Definition compaction_fits (e : N) : Prop :=
  [/\ are_sizes n length, e <= 28, 2 ^ e <= len wanted <= 2 ^ 28 & len wanted * length <= 2 ^ 31].

(** [compaction] has [seen] the first [done] of [n] messages. The [wanted] positions may be invalid. *)
Definition compacting (compaction : Compaction) (done : N) (seen : seq u8) : Prop :=
  exists e number, compaction_fits e /\ compacted e number done seen compaction.

Lemma compacting_kept compaction seen : compacting compaction n seen -> len seen = n * length ->
  len (Compaction_kept compaction) = len wanted * length /\
  (are_rising_slots n wanted -> forall rank, rank < len wanted ->
     row length (Compaction_kept compaction) rank = row length seen wanted@rank).
Proof.
case: compaction => ? ? ? kept [e [number [_ [_ [_ _ ?] ? _ each]]]] size; split=> // valid rank ? /=.
by rewrite each; auto; case: N.ltb_spec => // ?; rewrite (row_past size) //; lia.
Qed.

Lemma compacted_longer e number done seen chunk compaction : len seen = done * length ->
  compacted e number done seen compaction -> compacted e number done (seen ++ chunk) compaction.
Proof.
case: compaction => ? ? block kept size [? ? ? waiting each]; split=> // [p ?|valid rank ?].
  by rewrite waiting // (row_in_cat _ _ size) ifT //; lia.
by rewrite each // (row_in_cat _ _ size); cases.
Qed.

End Invariant.

Lemma compacting_aimed n length old wanted compaction : len wanted = len old ->
  compacting n length old compaction 0 [::] -> compacting n length wanted compaction 0 [::].
Proof.
case: compaction => ? ? ? kept size [e [number [fit [? ? ? ? each]]]]; have [[? _] _ _ _] := fit.
exists e, number; rewrite /compaction_fits /= size; split=> //; split=> // _ rank ?.
by rewrite each; auto; cases.
Qed.

Section On_host.
Context {host : Shell.Host}.

Lemma places_for_ends slots : slots <= 2 ^ 28 -> exists2 places, places_for slots = Some places
  & places <= slots /\ (0 < slots -> exists2 e, e <= 28 & places = 2 ^ e).
Proof.
move=> few; apply/endsP; rewrite /places_for; run; split=> [|some]; first exact: N.le_min_r.
have : 0 < (slots + 1) / 2 <= 2 ^ 28 /\ 2 * ((slots + 1) / 2) <= slots + 1 by lia.
move: (_ / 2) => half [range twice]; have [_ _ low] := leaves_range range.
exists (N.log2_up half) => //; apply: N.min_l.
case: (N.eq_dec half 1) => [->|?]; first by rewrite -[leaves 1]/1; lia.
have [|+ _] := N.log2_up_spec half; first lia.
by rewrite -{2}(N.succ_pred_pos (N.log2_up half)) ?N.pow_succ_r'; [|apply: N.log2_up_pos]; lia.
Qed.

Lemma compaction_reserve_ends n length slots :
  are_sizes n length -> slots <= 2 ^ 28 -> slots * length <= 2 ^ 31 ->
  exists2 compaction, Compaction_reserve (Build_Shape n length) slots = Some (Ok compaction)
    & 0 < slots -> compacting n length (zeros slots) compaction 0 [::].
Proof.
move=> sizes few fit; have [places chosen [short power]] := places_for_ends few.
have ? := N.mul_le_mono_r _ _ length short.
exists (Build_Compaction (Build_Shape n length) (zeros places : seq N) (zeros (places * length))
  (zeros (slots * length))); first by apply: ends_eq; rewrite /Compaction_reserve chosen; run.
case/power=> e low at_e; have [? _] := sizes; have ? : 2 ^ e <> 0 by apply: N.pow_nonzero.
exists e, 0; split; split; rewrite ?len_zeros -?at_e //; try lia.
by move=> _ rank _; rewrite ifF; [apply: eq_tab => ? _; apply: entry_zeros | lia].
Qed.

Section Absorbing.
Variables (n length e : N) (wanted : seq N) (stream : seq u8).
Hypotheses (fit : compaction_fits n length wanted e) (small : all_below (2 ^ 31) wanted).

(** The block is worked as soon as it is full, or the stream ends. *)
Local Lemma arrived_ends number before done routes old block kept :
  compacted n length wanted e number before stream
    (Build_Compaction (Build_Shape n length) routes old kept) ->
  before < done <= n -> done <= (number + 1) * 2 ^ e -> len block = len old ->
  (forall p, number * 2 ^ e + p < done -> row length block p = row length stream (number * 2 ^ e + p)) ->
  let now := Build_Compaction (Build_Shape n length) routes block kept in
  ends (if (done =? (number + 1) * 2 ^ e) || (done =? n)
        then Compaction_take_from_block now wanted number else Some now)
    (fun later => exists number, compacted n length wanted e number done stream later).
Proof.
move=> [_ [places size_old size_kept] counts _ each] more within size waiting /=.
have [[? ?] low slots room] := fit; have some : 2 ^ e <> 0 by apply: N.pow_nonzero.
have {}each := each (or_intror _); branch=> is_full; last first.
  by run; exists number; split=> //; [split=> // | | case=> //]; lia.
have early : (number + 1) * 2 ^ e <= 2 ^ 28.
  rewrite -(N.sub_add e 28) // N.pow_add_r; apply: N.mul_le_mono_r.
  suff : number < 2 ^ (28 - e) by lia.
  by apply/(N.mul_lt_mono_pos_r (2 ^ e)); rewrite -?N.pow_add_r ?N.sub_add //; lia.
have few : number <= 2 ^ 28 by clear -early some; nia.
call (take_from_block_ends low few small slots).
case=> _ keys packed later [-> ? ? ? /= taken]; exists (number + 1).
split=> // [||p ?|[?|valid rank inside]]; try split=> //; try lia.
rewrite (taken (slots_in_order valid early)) // each // /is_here /place_of.
have [_ [_ /(_ _ inside)]] := valid; move: (wanted@rank) => position is_slot.
move: (N.div_mod' position (2 ^ e)) (N.mod_lt position _ some).
move: (_ / _) (_ mod _) => block_of p parts ?.
case: N.eqb_spec parts => [->|?] parts.
  by cases; rewrite zeros_xor ?len_row // waiting; same || lia.
congr (if _ then _ else _).
by case: (N.lt_total block_of number) => [|[//|]] /(row_inside (2 ^ e)); lia.
Qed.

End Absorbing.

Lemma compaction_absorb_ends n length wanted compaction first seen chunk count :
  compacting n length wanted compaction first seen -> all_below (2 ^ 31) wanted ->
  len seen = first * length -> len chunk = count * length -> first + count <= n -> is_bytes chunk ->
  ends (Compaction_absorb compaction wanted first chunk) (fun later =>
    compacting n length wanted later (first + count) (seen ++ chunk)).
Proof.
move=> [e [number [fit before]]] small size_seen size inside short.
have {before}start := compacted_longer chunk size_seen before; have [[? ?] _ slots room] := fit.
have [places shape] : len (Compaction_routes compaction) = 2 ^ e
    /\ Compaction_shape compaction = Build_Shape n length.
  by case: (compaction) start => ? ? ? ? [? []].
have ? : 2 ^ e * length <= len wanted * length by apply: N.mul_le_mono_r; lia.
rewrite /Compaction_absorb places shape /=; run; rewrite size N.div_mul; last lia.
apply: (ends_while (left := fun state => count - state.2) (holds := fun '(now, done) => done <= count /\
  exists number, compacted n length wanted e number (first + done) (seen ++ chunk) now)); side.
  by rewrite N.add_0_r; split; [lia | exists number].
move=> {places shape start compaction number} [[shape routes block kept] done] [within [number now]].
run; case: N.ltb_spec => more; last by run; exists e, number; rewrite (_ : count = done) //; lia.
have [same_shape [_ size_block _] counts waiting _] := now; subst shape.
have [place [at_place in_block]] : exists place, first + done = number * 2 ^ e + place /\ place < 2 ^ e.
  by exists (first + done - number * 2 ^ e); lia.
have [quotient remainder] := row_column number in_block; rewrite -at_place in quotient remainder.
rewrite add_rule /= ?div_rule ?rem_rule /= ?{}quotient ?{}remainder; try arith.
rewrite !sub_rule /=; try lia.
have : let taken := N.min (count - done) (2 ^ e - place) in
  [/\ 0 < taken, done + taken <= count & place + taken <= 2 ^ e] by split; lia.
move: (N.min _ _) => taken [some in_chunk fits]; have ? : number <= 2 ^ 28 by nia.
have ? := N.mul_le_mono_r _ _ length in_chunk; have ? := N.mul_le_mono_r _ _ length fits.
clear counts; run.
apply: (ends_with (eq^~
  ((first + (done + taken) =? (number + 1) * 2 ^ e) || (first + (done + taken) =? n)))).
  by branch=> ?; run => /=; lia.
move=> _ ->; run; call (arrived_ends fit small now).
  move=> p ?; rewrite (@row_in_patch _ _ _ _ _ taken); try linear.
  case: ifP => ?; last by apply: waiting; lia.
  by rewrite row_in_part ?(row_in_cat _ _ size_seen) ?ifF; try lia; same.
by move=> later ?; run; split; [split=> // | rewrite /=]; lia.
Qed.

End On_host.
