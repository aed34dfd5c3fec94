(** shape.rs, stream.rs and memory.rs. *)

From VerifiedOT.Generated Require Export KernelError KernelShape KernelStream.
From VerifiedOT.Generated Require Import KernelMemory.
From VerifiedOT.Library.Logic Require Export Loops Indices.

Set Implicit Arguments.
Unset Strict Implicit.

(** The step succeeds exactly if its input is [valid], and then [P] holds of its value. *)
Definition answers {T} (valid : Prop) (P : T -> Prop) (answer : result T Error) : Prop :=
  if answer is Ok value then valid /\ P value else ~ valid.

(** A number of messages and their length, within the limits of the spec. *)
Definition are_sizes (n length : N) : Prop := 0 < n <= 2 ^ 28 /\ 0 < length <= 2 ^ 26 + 1.

(** The library also limits their product. *)
Definition is_shape (n length : N) : Prop := are_sizes n length /\ n * length <= 2 ^ 36.

Notation leaves n := (2 ^ N.log2_up n).

Lemma leaves_range n : 0 < n <= 2 ^ 28 -> [/\ n <= leaves n, leaves n <= 2 ^ 28 & N.log2_up n <= 28].
Proof.
move=> [some small]; have low : N.log2_up n <= 28 by apply/N.log2_up_le_pow2.
by split=> //; [apply/N.log2_up_le_pow2; lia | apply: N.pow_le_mono_r].
Qed.

(** A chunk of so many [bytes] arrives after [done] of the [units] of a stream. It is accepted, and
    [accepted] holds of its number of units, exactly if they are whole and not too many. *)
Definition advances {T} (units unit done bytes : N) (answer : result T Error)
    (accepted : N -> Prop) (refused : Prop) : Prop :=
  if answer is Ok _
  then exists count, [/\ bytes = count * unit, done + count <= units & accepted count]
  else refused /\ forall count, bytes = count * unit -> units < done + count.

Section On_host.
Context {host : Shell.Host}.

(** * Shapes *)

Lemma shape_new_ends n length :
  ends (Shape_new n length) (answers (is_shape n length) (eq^~ (Build_Shape n length))).
Proof.
rewrite /Shape_new /MAX_MESSAGES /MAX_RECORD_BYTES /MAX_TOTAL_BYTES /answers /is_shape /are_sizes.
do 4![branch=> ?; run; first lia]; first nia.
by branch=> ?; run; [|split=> //]; lia.
Qed.

Lemma leaves_rule shape :
  rule (Shape_leaves shape) (Shape_count shape <= 2 ^ 28) (leaves (Shape_count shape)).
Proof. by move=> small; apply: next_power_rule; lia. Qed.

Lemma height_rule shape :
  rule (Shape_height shape) (Shape_count shape <= 2 ^ 28) (N.log2_up (Shape_count shape)).
Proof.
move=> small; rewrite /Shape_height leaves_rule //= ilog2_rule ?N.log2_pow2 //; first lia.
exact: N.pow_nonzero.
Qed.

Lemma reply_len_ends n length t : 0 < length ->
  ends (Shape_reply_len (Build_Shape n length) t) (answers (t * length <= 2 ^ 31) (eq^~ (t * length))).
Proof.
move=> some; rewrite /Shape_reply_len /MAX_REPLY_BYTES /=; run.
have limit : t * length <= 2 ^ 31 <-> t <= 2147483648 / length.
  by split=> [?|]; [apply: N.div_le_lower_bound | have := N.mul_div_le 2147483648 length]; nia.
by move: (_ / _) limit => most limit; branch=> ?; run => /=; lia.
Qed.

Lemma require_same_ends a b : ends (Shape_require_same a b) (answers (a = b) (fun=> True)).
Proof.
case: a b => [n length] [n' length']; rewrite /Shape_require_same /=.
by branch=> ?; run => /=; [case; lia | split=> //; congr Build_Shape; lia].
Qed.

(** * Streams *)

Lemma whole_units_ends bytes unit : 0 < unit ->
  ends (whole_units bytes unit) (answers (exists count, bytes = count * unit) (fun count => bytes = count * unit)).
Proof.
move=> some; rewrite /whole_units; run; branch=> /N.eqb_spec whole; run => /=.
  have exact_units : bytes = bytes / unit * unit by rewrite N.mul_comm; apply/N.div_exact => //; lia.
  by split=> //; exists (bytes / unit).
by case=> count exact_units; apply: whole; rewrite exact_units N.mod_mul //; lia.
Qed.

Lemma stream_new_rule units unit : rule (Stream_new units unit) True (Build_Stream units unit 0).
Proof. by []. Qed.

Lemma advance_ends units unit done bytes : 0 < unit -> done <= units < USIZE ->
  ends (Stream_advance (Build_Stream units unit done) bytes) (fun '(stream, answer) =>
    advances units unit done bytes answer
      (fun count => answer = Ok done /\ stream = Build_Stream units unit (done + count))
      (stream = Build_Stream units unit done)).
Proof.
move=> some inside; rewrite /Stream_advance /=; run.
call whole_units_ends => -[count [_ ->]|? ragged]; run; last first.
  by split=> // count whole; case: ragged; exists count.
branch=> ?; run; last by exists count; split=> //; lia.
by split=> // other /N.mul_cancel_r; lia.
Qed.

(** The units that the next chunk has, in a buffer with this much [room]. *)
Definition next_count (units unit done room : N) : N := N.min (units - done) (room / unit).

Lemma next_count_range units unit done room : 0 < unit -> done <= units ->
  next_count units unit done room * unit <= room /\ done + next_count units unit done room <= units.
Proof.
by move=> some ?; have := N.mul_div_le room unit; rewrite /next_count; move: (_ / _) => most; nia.
Qed.

Lemma next_len_ends units unit done room : 0 < unit -> done <= units -> room < USIZE ->
  ends (Stream_next_len (Build_Stream units unit done) room)
    (answers (done = units \/ unit <= room) (eq^~ (next_count units unit done room * unit))).
Proof.
move=> some inside small; have [+ _] := next_count_range room some inside.
rewrite /Stream_next_len /next_count /= => fit; branch=> ?; run => /=; first lia.
by split=> //; lia.
Qed.

Lemma finish_ends units unit done :
  ends (Stream_finish (Build_Stream units unit done)) (answers (done = units) (eq^~ tt)).
Proof. by rewrite /Stream_finish /=; branch=> ?; run => /=; [split=> //|]; lia. Qed.

(** * Memory *)

Lemma zero_bytes_rule n : rule (zero_bytes n) True (Ok (zeros n)).
Proof. by rewrite /zero_bytes /= repeat_tab. Qed.

Lemma zero_words_rule n : rule (zero_words n) True (Ok (zeros n : seq N)).
Proof. by rewrite /zero_words /= repeat_tab. Qed.

Lemma identity_rule n : rule (identity n) (n < 2 ^ 32) (Ok (tab n id)).
Proof. by move=> small; rewrite /identity /= cast_small // /Vec.range N.sub_0_r. Qed.

Lemma copy_of_rule words : rule (copy_of words) True (Ok words).
Proof. by move=> _; apply: ends_eq; rewrite /copy_of zero_words_rule //; run. Qed.

End On_host.

Lemma word_rule value : rule (Shell.word value) True value. Proof. by []. Qed.
Lemma classify_rule words : rule (Shell.classify words) True words. Proof. by []. Qed.
Lemma declassified_rule word : rule (Shell.declassified word) True word. Proof. by []. Qed.
Lemma prefetch_rule T (items : seq T) i : rule (Shell.prefetch items i) True tt. Proof. by []. Qed.

Lemma array_rule : rule Shell.array True (zeros 32).
Proof. by rewrite /Shell.array repeat_tab. Qed.

#[global] Hint Resolve leaves_rule height_rule stream_new_rule zero_bytes_rule zero_words_rule
  identity_rule copy_of_rule word_rule classify_rule declassified_rule prefetch_rule array_rule : rules.
