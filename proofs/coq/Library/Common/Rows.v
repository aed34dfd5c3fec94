(** Working on a chunk message by message. *)

From VerifiedOT.Library.Logic Require Export RowRanges.
From VerifiedOT.Library.Common Require Export Chunks.

Set Implicit Arguments.
Unset Strict Implicit.

Lemma row_elsewhere length (v new : seq u8) i j :
  len new = length -> j <> i -> row length (patch v (i * length) new) j = row length v j.
Proof.
move=> size differ; have : j + 1 <= i \/ i + 1 <= j by lia.
by case=> /(N.mul_le_mono_r _ _ length) ?; pointwise; rewrite entry_past //; lia.
Qed.

Lemma gathered_one length position (v : seq u8) : gathered length [:: position] v = row length v position.
Proof.
rewrite -(@row_in_gathered _ _ length [:: position] v 0) //.
by rewrite -(@part_row _ _ length _ 0 0 length) ?part_all //; linear.
Qed.

Lemma gathered_cat length a b (v : seq u8) :
  gathered length (a ++ b) v = gathered length a v ++ gathered length b v.
Proof.
apply: (@eq_cells _ _ (len a + len b) length) => [||i j in_i in_j]; try linear.
rewrite entry_grid // len_cat !entry_cat len_gathered; case: (N.ltb_spec i (len a)) => side.
  by have ? := row_inside length side; rewrite entry_grid //; cases.
rewrite (_ : i * length + j - _ = (i - len a) * length + j) ?entry_grid //; last nia.
by have ? := N.mul_le_mono_r _ _ length side; cases.
Qed.

(** [chunk], once the rows of [key] from [first] on have been XORed into its first [done] rows. *)
Definition xored (length : N) (key : seq u8) (first : N) (chunk : seq u8) (done : N) : seq u8 :=
  tab (len chunk) (fun k =>
    if k <? done * length then U8.xor chunk@k key@(first * length + k) else chunk@k).

Section Xored.
Variables (length : N) (key : seq u8) (first : N) (chunk : seq u8).
Local Notation after := (xored length key first chunk).

Lemma xored_none : chunk = after 0.
Proof. by rewrite /xored; pointwise. Qed.

Lemma xored_next i : patch (after i) (i * length)
  (xor (row length (after i) i) (row length key (first + i))) = after (i + 1).
Proof. by rewrite /xored; pointwise. Qed.

Lemma xored_all count : len chunk = count * length ->
  after count = xor chunk (part key (first * length) (first * length + len chunk)).
Proof. by rewrite /xored => ?; pointwise. Qed.

Lemma ends_xor_rows count body (Q : seq u8 -> Prop) :
  len chunk = count * length ->
  (forall i w, i < count -> i * length + length <= len chunk -> len w = len chunk ->
     ends (body i w) (eq^~ (patch w (i * length) (xor (row length w i) (row length key (first + i)))))) ->
  Q (xor chunk (part key (first * length) (first * length + len chunk))) ->
  ends (for_range 0 count chunk body) Q.
Proof.
move=> size round; rewrite -(xored_all size); apply: (ends_for_at _ xored_none) => [|i [_ inside]].
  exact: N.le_0_l.
by rewrite -xored_next; apply: round; rewrite ?len_tab ?size ?row_inside //; apply: row_inside.
Qed.

End Xored.

(** The kernel passes a common size as a constant, for the compiler's sake. *)
Lemma specialised T (work : N -> T) size common : (if size =? common then work common else work size) = work size.
Proof. by case: N.eqb_spec => // ->. Qed.

Lemma stream_advanced {host : Shell.Host} units unit done count : 0 < unit -> done + count <= units < USIZE ->
  Stream_advance (Build_Stream units unit done) (count * unit)
  = Some (Build_Stream units unit (done + count), Ok done).
Proof.
move=> some inside; apply: ends_eq; call advance_ends => -[stream answer].
by case/(advanced (count := count)) => // [|_ [-> ->]] //; lia.
Qed.
