(** The draws on a tape. [next_draws] is the spec's model of them. [read_draws] is equal to it, but reads
    word by word, and can stop and go on at any draw. *)

From VerifiedOT.Common Require DrawUniform ShuffleModel TapeModel.
From VerifiedOT.Library.Common Require Export Chunks.

Set Implicit Arguments.
Unset Strict Implicit.

(** The draws of one shuffle and the rest of the tape, unless that runs dry. *)
Definition next_draws (n : N) (tape : seq u8) : option (seq N * seq u8) :=
  let words := (size tape %/ 4)%nat in
  let draws := TapeModel.drawn (N.to_nat n) words tape in
  if len draws =? n
  then Some (draws, drop (TapeModel.used_bytes (N.to_nat n) words tape) tape) else None.

Fixpoint many_draws (n : N) (shuffles : nat) (tape : seq u8) : option (seq (seq N) * seq u8) :=
  if shuffles is fewer.+1 then
    let? (draws, rest) := next_draws n tape in
    let? (others, rest) := many_draws n fewer rest in
    Some (draws :: others, rest)
  else Some ([::], tape).

(** A step has drawn a shuffle from [tape] and left [rest], and [P] holds of the map and its value. *)
Definition drew {T} (n : N) (tape : seq u8) (P : seq N -> T -> Prop)
    (result : seq u8 * result T Error) : Prop :=
  if next_draws n tape is Some (draws, rest)
  then exists2 value, result = (rest, Ok value) & P (ShuffleModel.shuffled draws) value
  else result.2 = Err Error_Dry.

(** * One word *)

Definition draw_of (bound w : N) : option N :=
  if 2 ^ 32 mod bound <=? (w * bound) mod 2 ^ 32 then Some (w * bound / 2 ^ 32) else None.

Lemma draw_of_small bound w draw :
  0 < bound -> w < 2 ^ 32 -> draw_of bound w = Some draw -> draw < bound.
Proof.
move=> ? ?; rewrite /draw_of; case: ifP => // _ [<-].
by apply: N.div_lt_upper_bound; nia.
Qed.

Lemma attempt_draw_of i a b c d rest : #i < 2 ^ 28 ->
  TapeModel.attempt i [:: a; b; c; d] = draw_of #(i.+1) (word [:: a, b, c, d & rest] 0).
Proof.
move=> small; rewrite /TapeModel.attempt (DrawUniform.drawE [tuple a; b; c; d]); last first.
  by rewrite /Messages.within_limits; lia.
have -> : word [:: a, b, c, d & rest] 0 = #(DrawUniform.value [tuple a; b; c; d]).
  by rewrite -[LHS]/(Int.from_le_bytes [:: a; b; c; d]) /DrawUniform.value /= /U8.to_usize; lia.
rewrite /draw_of -[2 ^ 32]/4294967296 -DrawUniform.word_valuesE /DrawUniform.outcome.
move: #|_| DrawUniform.words_gt0 (DrawUniform.value _) => values ? w.
by rewrite -Nat2N.inj_mul -!of_nat_mod // -of_nat_div lebE.
Qed.

(** * Word by word *)

Definition preceded (first : seq N) (later : option (seq N * seq u8)) :=
  let? (draws, rest) := later in Some (first ++ draws, rest).

Lemma preceded_nil later : preceded [::] later = later.
Proof. by case: later => [[]|]. Qed.

Lemma preceded_cat a b later : preceded a (preceded b later) = preceded (a ++ b) later.
Proof. by case: later => [[draws rest]|] //=; rewrite catA. Qed.

Section Reading.
Variable n : N.

(** Draws [from] to [to] − 1 of a run of shuffles of [n] items each, and the rest of the tape. *)
Fixpoint read_draws (from to : N) (tape : seq u8) {struct tape} : option (seq N * seq u8) :=
  if to <=? from then Some ([::], tape) else
  if tape is [:: _, _, _, _ & rest] then
    if draw_of (from mod n + 1) (word tape 0) is Some draw
    then preceded [:: draw] (read_draws (from + 1) to rest) else read_draws from to rest
  else None.

Lemma read_drawsE from to tape : read_draws from to tape =
  if to <=? from then Some ([::], tape) else
  if len tape <? 4 then None else
  let rest := part tape 4 (len tape) in
  if draw_of (from mod n + 1) (word tape 0) is Some draw
  then preceded [:: draw] (read_draws (from + 1) to rest) else read_draws from to rest.
Proof.
rewrite -drop_part; case: tape => [|a [|b [|c [|d rest]]]] //.
by rewrite (_ : len _ <? 4 = false) -?[drop _ _]/(drop 0 rest) ?drop0 //; linear.
Qed.

Lemma read_none from to tape : to <= from -> read_draws from to tape = Some ([::], tape).
Proof. by rewrite read_drawsE => /N.leb_le ->. Qed.

Lemma read_word from to tape k : from < to -> 4 * k + 4 <= len tape ->
  let rest := part tape (4 * (k + 1)) (len tape) in
  read_draws from to (part tape (4 * k) (len tape)) =
  if draw_of (from mod n + 1) (word tape k) is Some draw
  then preceded [:: draw] (read_draws (from + 1) to rest) else read_draws from to rest.
Proof.
move=> /N.leb_gt more long rest; rewrite read_drawsE more len_part ifF; last lia.
have -> : part (part tape (4 * k) (len tape)) 4 (len tape - 4 * k) = rest by rewrite /rest; pointwise.
by rewrite /word (_ : row 4 _ 0 = row 4 tape k) //; pointwise.
Qed.

Lemma tape_ind (P : seq u8 -> Prop) :
  (forall tape, (4 <= len tape -> P (part tape 4 (len tape))) -> P tape) -> forall tape, P tape.
Proof.
move=> step tape; have [most] := ubnP (N.to_nat (len tape)); elim: most tape => // most IH tape ?.
by apply: step => ?; apply: IH; linear.
Qed.

Lemma read_valid from to tape draws rest : read_draws from to tape = Some (draws, rest) ->
  [/\ len draws = to - from, len rest + 4 * (to - from) <= len tape
    & forall k, k < len draws -> draws@k <= (from + k) mod n].
Proof.
elim/tape_ind: tape from draws => tape IH from draws; rewrite read_drawsE.
case: N.leb_spec => [? [<- <-]|?]; first by split=> [||k]; rewrite ?len_nil; lia.
case: N.ltb_spec => // /[dup] ? /IH {}IH /=; case drawn: (draw_of _ _) => [draw|]; last first.
  by case/IH; rewrite len_part => ? ? ?; split=> //; lia.
case: (read_draws _ _ _) (IH (from + 1)) => // -[later left] + [<- same_rest].
rewrite same_rest => /(_ _ erefl) []; rewrite len_part len_cons => ? ? each.
split=> [||k ?]; try lia; rewrite entry_cons; case: N.eqb_spec => [->|?].
  by rewrite N.add_0_r; move: (from mod n) drawn => ? /(draw_of_small _ (word_small _ _)); lia.
by rewrite (_ : from + k = from + 1 + (k - 1)); [apply: each|]; lia.
Qed.

Lemma read_split from middle to tape : from <= middle <= to -> read_draws from to tape
  = let? (first, rest) := read_draws from middle tape in preceded first (read_draws middle to rest).
Proof.
elim/tape_ind: tape from => tape IH from ordered; case: (N.eqb_spec from middle) => [->|?].
  by rewrite (@read_none middle middle) /= ?preceded_nil //; lia.
rewrite read_drawsE (read_drawsE from); do 2![case: N.leb_spec => ?; first lia].
case: N.ltb_spec => // /IH {}IH /=; case: (draw_of _ _) => [draw|]; rewrite IH //; last lia.
by case: (read_draws _ middle _) => // -[first rest]; rewrite [bind _ _]/= preceded_cat.
Qed.

Lemma read_again from to tape : 0 < n -> read_draws (n + from) (n + to) tape = read_draws from to tape.
Proof.
move=> ?; elim/tape_ind: tape from => tape IH from; rewrite read_drawsE (read_drawsE from).
rewrite (_ : n + to <=? n + from = (to <=? from)); last lia.
case: N.ltb_spec => // /IH {}IH; cbv zeta; rewrite -N.add_assoc !IH.
by rewrite -{1}[n]N.mul_1_l (N.add_comm _ from) N.mod_add //; lia.
Qed.

Hypothesis limits : 0 < n <= 2 ^ 28.

Lemma next_drawsE tape : next_draws n tape = read_draws 0 n tape.
Proof.
enough (later : forall words i, (size tape %/ 4 = words)%nat -> #i <= n ->
    let draws := TapeModel.collect (N.to_nat n) i (TapeModel.cut words 4 tape) in
    let used := (TapeModel.spent (N.to_nat n) i (TapeModel.cut words 4 tape) * 4)%nat in
    (if #i + len draws =? n then Some (draws, drop used tape) else None) = read_draws #i n tape).
  exact: (later _ 0%nat erefl (N.le_0_l _)).
cbv zeta => words; elim: words tape => [|words IH] tape i count inside.
  by rewrite read_drawsE /= drop0 /len /=; cases.
rewrite TapeModel.cutS; cbn [TapeModel.collect TapeModel.spent]; case: leqP => more.
  by rewrite read_none ?drop0 ?ifT //; linear.
case: tape count => [|a [|b [|c [|d rest]]]] // count; cbn [take drop read_draws]; rewrite take0 drop0.
have {}count : (size rest %/ 4 = words)%nat by move: count => /=; lia.
have missing : #i < n by clear -more; lia.
move/N.leb_gt: (missing) => ->.
rewrite (attempt_draw_of _ _ _ _ rest); last by clear count IH; lia.
rewrite N.mod_small // N.add_1_r -Nat2N.inj_succ.
case: (draw_of _ _) => [draw|]; rewrite -(IH _ _ count) //; clear IH count; last lia.
by rewrite len_cons; cases.
Qed.

Lemma many_drawsE shuffles tape : read_draws 0 (n * #shuffles) tape
  = let? (each, rest) := many_draws n shuffles tape in Some (flatten each, rest).
Proof.
elim: shuffles tape => [|fewer IH] tape; first by rewrite read_none //; lia.
rewrite (_ : n * _ = n + n * #fewer); last lia.
rewrite (@read_split 0 n) -?next_drawsE; last lia.
cbn [many_draws]; case: (next_draws n tape) => // -[draws rest] /=.
have := read_again 0 (n * #fewer) rest (proj1 limits); rewrite N.add_0_r IH => ->.
by case: (many_draws _ _ _) => [[]|].
Qed.

End Reading.

Lemma next_draws_valid n tape draws rest : 0 < n <= 2 ^ 28 -> next_draws n tape = Some (draws, rest) ->
  [/\ ShuffleModel.are_draws (N.to_nat n) draws, is_order n (ShuffleModel.shuffled draws)
    & len rest <= len tape].
Proof.
move=> limits; rewrite next_drawsE // => /read_valid[]; rewrite N.sub_0_r => count less each.
have valid : ShuffleModel.are_draws (N.to_nat n) draws.
  rewrite /ShuffleModel.are_draws -count Nat2N.id eqxx; apply/allP => i; rewrite mem_iota => inside.
  have {}inside : #i < len draws by rewrite /len; lia.
  have := each _ inside; rewrite N.mod_small ?entry_nat /ShuffleModel.draw_at /zero /zero_number; lia.
split=> //; last lia.
by rewrite -[n]N2Nat.id; apply/is_orderP/ShuffleModel.is_map_shuffled.
Qed.

(** Uses [drew] of one step to prove it of the step that calls it. *)
Lemma drew_cases T n tape P rest (answer : result T Error) :
  0 < n <= 2 ^ 28 -> drew n tape P (rest, answer) ->
  if answer is Ok value
  then exists order, [/\ is_order n order, P order value
    & forall U (Q : seq N -> U -> Prop) final, Q order final -> drew n tape Q (rest, Ok final)]
  else answer = Err Error_Dry /\ forall U (Q : seq N -> U -> Prop), drew n tape Q (rest, Err Error_Dry).
Proof.
move=> limits; rewrite /drew.
case drawn: (next_draws n tape) => [[draws ?]|] /= => [[value [-> ->] ?]|->] //.
have [_ ? _] := next_draws_valid limits drawn.
by exists (ShuffleModel.shuffled draws); split=> // U Q final; exists final.
Qed.
