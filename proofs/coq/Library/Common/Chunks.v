(** The three ways in which a party handles a stream, and what each comes to over a whole cutting. *)

From VerifiedOT.Definitions Require Export Library Signatures.
From VerifiedOT.Generated Require Import KernelCoins.
From VerifiedOT.Library.Common Require Export ByteSteps.

Set Implicit Arguments.
Unset Strict Implicit.

Lemma then_ok A B (a : A) (rest : A -> outcome B) : and_then (Some (Ok a)) rest = rest a.
Proof. by []. Qed.

(** Uses a lemma about a step on valid input. *)
Lemma answered T (c : outcome T) valid value :
  ends c (answers valid (eq^~ value)) -> valid -> c = Some (Ok value).
Proof. by case: c => [[a [_ ->]|]|]. Qed.

Lemma Forall_below bound v : List.Forall (fun x => x < bound) v <-> all_below bound v.
Proof.
elim: v => [|x v IH]; first by split=> // _ i; rewrite len_nil; lia.
rewrite List.Forall_cons_iff IH; split=> [[? each] i|each].
  by rewrite len_cons entry_cons; cases => // ?; apply: each; lia.
split=> [|i ?]; [have := each 0 | have := each (i + 1)]; rewrite len_cons entry_cons; cases.
  by apply; lia.
by rewrite N.add_sub; apply; lia.
Qed.

Lemma chunked_cons unit count counts (bytes : seq u8) : count * unit <= len bytes ->
  chunked unit (count :: counts) bytes
  = part bytes 0 (count * unit) :: chunked unit counts (part bytes (count * unit) (len bytes)).
Proof. by move=> inside; rewrite /chunked /= take_part ?drop_part. Qed.


Section On_host.
Context {host : Shell.Host}.

Lemma draw_bytes_rule tape bytes : rule (draw_bytes tape bytes) True
  (if len bytes <=? len tape
   then (part tape (len bytes) (len tape), part tape 0 (len bytes), Ok tt)
   else (tape, bytes, Err Error_Dry)).
Proof.
rewrite /draw_bytes /Shell.Source_fill => _; case: N.leb_spec => //= enough.
by rewrite -take_part // -drop_part Nat2N.id.
Qed.

Section Stream.
Variables (S : Type) (units unit : N).

(** * Absorbing: [holds state done seen] after [done] units, which were [seen] *)

Record absorbs (absorb : S -> seq u8 -> option (S * result Datatypes.unit Error))
    (stream : S -> Stream) (holds : S -> N -> seq u8 -> Prop) : Prop := {
  absorbs_stream : forall s done seen, holds s done seen ->
    [/\ stream s = Build_Stream units unit done, done <= units & len seen = done * unit];
  absorbs_step : forall s done seen chunk, holds s done seen -> is_bytes chunk ->
    ends (absorb s chunk) (fun '(later, answer) => advances units unit done (len chunk) answer
      (fun count => holds later (done + count) (seen ++ chunk)) (holds later done seen))
}.

Lemma advanced T done count bytes (answer : result T Error) accepted refused :
  advances units unit done bytes answer accepted refused ->
  0 < unit -> bytes = count * unit -> done + count <= units ->
  (exists value, answer = Ok value) /\ accepted count.
Proof.
move=> + some whole inside; rewrite whole; case: answer => [value|? [_ /(_ _ erefl)]]; last lia.
case=> other [same_bytes _]; have -> : other = count by nia.
by split=> //; exists value.
Qed.

Lemma consume_ends absorb stream holds s counts bytes :
  absorbs absorb stream holds -> holds s 0 [::] -> 0 < unit ->
  add_up units unit counts -> len bytes = units * unit ->
  exists2 last, consume absorb s (chunked unit counts bytes) = Some (Ok last) & holds last units bytes.
Proof.
move=> [_ step] start some [total short] size.
suff /(_ 0 [::]) : forall done seen, holds s done seen -> done + foldr N.add 0 counts = units ->
    done * unit + len bytes = units * unit -> exists2 last,
    consume absorb s (chunked unit counts bytes) = Some (Ok last) & holds last units (seen ++ bytes).
  exact.
elim: counts s bytes short {start total size} => [|count counts IH] s bytes short done seen now;
  cbn [foldr] => total size.
  by exists s => //; rewrite (@len0_nil _ bytes) ?cats0 -?total ?N.add_0_r //; lia.
have inside : count * unit <= len bytes by nia.
rewrite chunked_cons //; cbn [consume transform]; set chunk := part bytes 0 _.
have /(step _ _ _ _ now)/endsP[[later answer] ->] : is_bytes chunk.
  by rewrite /is_bytes len_part N.sub_0_r; apply/short/mem_head.
case/(advanced (count := count)) => [|||[[] ->] /IH next]; rewrite ?len_part; try lia.
have [|||last /= -> end_] := next (part bytes (count * unit) (len bytes)); rewrite ?len_part; try lia.
  by move=> other found; apply: short; rewrite inE found orbT.
by exists last => //; move: end_; rewrite -catA cat_parts ?part_all //; lia.
Qed.

Lemma absorbs_total absorb stream holds : absorbs absorb stream holds ->
  forall s done seen chunk, holds s done seen -> is_bytes chunk ->
  ends (absorb s chunk) (fun result => exists done seen, holds result.1 done seen).
Proof.
move=> [_ step] s done seen chunk now short; call (step _ _ _ _ now short).
by case=> later [? [count [_ _ ?]]|? [? _]]; do 2!eexists; eassumption.
Qed.

(** * XORing [key] into it: [holds state done] after [done] units *)

Definition xors (step : S -> seq u8 -> option (S * seq u8 * result Datatypes.unit Error))
    (key : seq u8) (holds : S -> N -> Prop) : Prop :=
  forall s done chunk, holds s done -> is_bytes chunk ->
  ends (step s chunk) (fun '(later, changed, answer) => advances units unit done (len chunk) answer
    (fun count => holds later (done + count)
       /\ changed = xor chunk (part key (done * unit) (done * unit + len chunk)))
    (holds later done)).

Lemma transform_ends step key holds s counts bytes :
  xors step key holds -> holds s 0 -> 0 < unit -> add_up units unit counts -> len bytes = units * unit ->
  exists2 last, transform step s (chunked unit counts bytes) = Some (Ok (last, xor bytes key))
    & holds last units.
Proof.
move=> each start some [total short] size.
enough (later : forall done, holds s done -> done + foldr N.add 0 counts = units ->
    done * unit + len bytes = units * unit -> exists2 last, transform step s (chunked unit counts bytes)
    = Some (Ok (last, xor bytes (part key (done * unit) (units * unit)))) & holds last units).
  by move: (later 0); rewrite (_ : xor bytes (part _ _ _) = xor bytes key); [apply | pointwise].
elim: counts s bytes short {start total size} => [|count counts IH] s bytes short done now; cbn [foldr] => total size.
  by exists s; [rewrite (@len0_nil _ bytes) //; lia | rewrite -total N.add_0_r].
have inside : count * unit <= len bytes by nia.
rewrite chunked_cons //; cbn [consume transform]; set chunk := part bytes 0 _.
have /(each _ _ _ now)/endsP[[[later changed] answer] ->] : is_bytes chunk.
  by rewrite /is_bytes len_part N.sub_0_r; apply/short/mem_head.
case/(advanced (count := count)) => [||| [[] ->] [/IH next ->]]; rewrite ?len_part; try lia.
have [|||last /= -> end_] := next (part bytes (count * unit) (len bytes)); rewrite ?len_part; try lia.
  by move=> other found; apply: short; rewrite inE found orbT.
by exists last => //=; do 3!f_equal; rewrite /chunk; clear -size inside; pointwise.
Qed.

Lemma xors_total step key holds : xors step key holds ->
  forall s done chunk, holds s done -> is_bytes chunk ->
  ends (step s chunk) (fun result => exists done, holds result.1.1 done).
Proof.
move=> each s done chunk now short; call (each _ _ _ now short).
by case=> -[later ?] [? [count [_ _ [? _]]]|? [? _]]; eexists; eassumption.
Qed.

(** * Producing it from a [supply], which may be too short *)

Definition produces (next : S -> seq u8 -> option (S * seq u8 * result usize Error))
    (supply : seq u8) (holds : S -> N -> Prop) : Prop :=
  forall s done buffer, holds s done -> done <= units -> done * unit <= len supply ->
  is_bytes buffer -> unit <= len buffer ->
  let count := next_count units unit done (len buffer) in
  ends (next s buffer) (fun '(later, filled, answer) =>
    if done * unit + count * unit <=? len supply
    then [/\ answer = Ok (count * unit), holds later (done + count), len filled = len buffer
           & part filled 0 (count * unit) = part supply (done * unit) (done * unit + count * unit)]
    else answer = Err Error_Dry).

Lemma produce_ends next supply holds s buffers :
  produces next supply holds -> holds s 0 -> 0 < unit -> are_enough units unit buffers ->
  let made := produce next unit (units * unit) s buffers in
  if units * unit <=? len supply
  then exists2 last, made = Some (Ok (last, part supply 0 (units * unit))) & holds last units
  else made = Some (Err Error_Dry).
Proof.
move=> each start some [total fit]; cbv zeta.
enough (later : forall done, holds s done -> done <= units -> done * unit <= len supply ->
    units <= done + foldr N.add 0 [seq len buffer / unit | buffer <- buffers] ->
    let made := produce next unit ((units - done) * unit) s buffers in
    if units * unit <=? len supply then
      exists2 last, made = Some (Ok (last, part supply (done * unit) (units * unit))) & holds last units
    else made = Some (Err Error_Dry)).
  by move: (later 0); rewrite N.sub_0_r; apply=> //; apply: N.le_0_l.
elim: buffers s fit {total start} => [|buffer buffers IH] s fit done now inside left /= total.
  have -> : units = done by lia.
  by rewrite ifT; [exists s => //; rewrite /part N.sub_diag | lia].
have [long short] := fit _ (mem_head _ _); have [room within] := next_count_range (len buffer) some inside.
have /endsP[[[later filled] answer] ->] := each _ _ _ now inside left short long.
have filling : N.min ((units - done) * unit) (len buffer / unit * unit)
    = next_count units unit done (len buffer) * unit by apply: N.mul_min_distr_r.
have {}total : units <= done + next_count units unit done (len buffer)
    + foldr N.add 0 [seq len buffer / unit | buffer <- buffers].
  by move: total; rewrite /next_count; move: (len buffer / unit) (foldr _ _ _); clear; lia.
rewrite {}filling; move: (next_count _ _ _ _) room within total => count room within total.
have ? : done * unit + count * unit <= units * unit by clear -within; nia.
case: N.leb_spec => [? [-> /IH next_ones size first]|? ->]; last by rewrite ifF //; lia.
rewrite /= N.eqb_refl /= -N.mul_sub_distr_r -N.sub_add_distr take_part ?first; last lia.
move: next_ones; cbv zeta; case: ifP => _ next_ones; [case: next_ones | rewrite next_ones] => //; try lia.
- by move=> other found; apply: fit; rewrite inE found orbT.
- by move=> last -> end_; exists last; rewrite //= N.mul_add_distr_r cat_parts //; lia.
by move=> other found; apply: fit; rewrite inE found orbT.
Qed.

End Stream.

(** * A receiver, which draws its pads and absorbs them *)

Section Drawing.
Variables (R K : Type) (pads : R -> K) (with_pads : R -> K -> R) (stream : K -> Stream).
Variable absorb : K -> seq u8 -> option (K * result unit Error).

(** Each generated [Receiver_next_pads] is this by conversion. *)
Definition drawing (self : R) (source buffer : seq u8) :=
  let? (source, buffer, drawn) := draw_pads (stream (pads self)) source buffer in
  match drawn with
  | Err e => Some (self, source, buffer, Err e)
  | Ok count =>
    let? chunk := Vec.slice buffer 0 count in
    let? (later, answer) := absorb (pads self) chunk in
    match answer with
    | Err e => Some (with_pads self later, source, buffer, Err e)
    | Ok _ => Some (with_pads self later, source, buffer, Ok count)
    end
  end.

Variables (units unit : N) (holds : K -> N -> seq u8 -> Prop).
Hypotheses (law : absorbs units unit absorb stream holds) (some : 0 < unit).

(** [aside] is true of the receiver's other fields. *)
Variable aside : R -> Prop.
Hypothesis updated : forall r k, pads (with_pads r k) = k /\ (aside r -> aside (with_pads r k)).

Let draw_pads_ends done tape buffer : done <= units -> is_bytes buffer ->
  let bytes := next_count units unit done (len buffer) * unit in
  ends (draw_pads (Build_Stream units unit done) tape buffer) (fun '(rest, filled, answer) =>
    if answer is Ok count
    then [/\ count = bytes, bytes <= len tape, rest = part tape bytes (len tape)
           & filled = patch buffer 0 (part tape 0 bytes)]
    else unit <= len buffer -> answer = Err Error_Dry /\ len tape < bytes).
Proof.
move=> inside short; have [room _] := next_count_range (len buffer) some inside.
cbv zeta; rewrite /draw_pads; run; call next_len_ends => -[_ [_ ->]|? /= ?]; run; last lia.
move: (next_count _ _ _ _ * _) room => bytes room; branch=> ?; run; last first.
  by split; try lia; pointwise.
call draw_bytes_rule; rewrite len_part N.sub_0_r; case: N.leb_spec => ?; run => //.
Qed.

Lemma drawing_produces tape :
  produces units unit (fun '(r, source) => drawing r source) tape (fun '(r, source) done =>
    [/\ aside r, holds (pads r) done (part tape 0 (done * unit))
      & source = part tape (done * unit) (len tape)]).
Proof.
move=> [r _] done buffer [others now ->] inside left short long; cbv zeta; rewrite /drawing.
have [-> _ _] := absorbs_stream law now; have [] := next_count_range (len buffer) some inside.
move=> room within; run; call draw_pads_ends; move: (next_count _ _ _ _) room within => count ? ?.
case=> -[rest filled] [_ [-> + -> ->]|e /(_ long) [-> +]]; rewrite len_part => ?; run; last by cases.
rewrite part_patch ?len_part; try lia.
call (absorbs_step law now) => -[later answer] /(advanced (count := count))[]; try linear.
move=> [[] ->] next; run; cases; have [-> /(_ others) ?] := updated r later.
split=> //; [split=> // | linear | ]; try by pointwise.
  by congr holds: next; pointwise.
Qed.

Lemma drawing_total r done seen tape buffer : aside r -> holds (pads r) done seen -> is_bytes buffer ->
  ends (drawing r tape buffer) (fun result =>
    aside result.1.1.1 /\ exists done seen, holds (pads result.1.1.1) done seen).
Proof.
move=> others now short; rewrite /drawing; have [-> inside _] := absorbs_stream law now.
have [+ _] := next_count_range (len buffer) some inside; move=> room; run; call draw_pads_ends.
move: (next_count _ _ _ _ * _) room => bytes ? [[rest filled] [_ [-> _ _ ->]|e _]]; run; last by eauto.
call (absorbs_total law now) => -[later answer] /= ?; have [same_pads /(_ others) ?] := updated r later.
by case: answer => ?; run; rewrite /= same_pads.
Qed.

End Drawing.
End On_host.

#[global] Hint Resolve draw_bytes_rule : rules.
