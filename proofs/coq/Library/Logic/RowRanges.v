(** The rows of a slice that is read or written some whole rows at a time. *)

From VerifiedOT.Library.Logic Require Export Slices.

Set Implicit Arguments.
Unset Strict Implicit.

Section Rows.
Context {T : Type} {z : Zero T}.
Variable length : N.
Implicit Types v new : seq T.

Lemma row_in_part v first past i : first + i < past ->
  row length (part v (first * length) (past * length)) i = row length v (first + i).
Proof. by move=> /(row_inside length) ?; pointwise. Qed.

Lemma row_in_patch v first count new i :
  len new = count * length -> (first + count) * length <= len v ->
  row length (patch v (first * length) new) i
  = if (first <=? i) && (i <? first + count) then row length new (i - first) else row length v i.
Proof.
move=> size room; have past k : len v <= k -> zero = v@k by move/entry_past.
case: N.leb_spec => [/(N.mul_le_mono_r _ _ length)|/(row_inside length)] ? /=; last by pointwise.
case: N.ltb_spec => [/(row_inside length)|/(N.mul_le_mono_r _ _ length)] ?; pointwise.
  by rewrite N.mul_sub_distr_r; same.
by apply: past; lia.
Qed.

Lemma row_in_gathered positions v i :
  i < len positions -> row length (gathered length positions v) i = row length v positions@i.
Proof. exact: row_grid. Qed.

Lemma row_in_cat v new count i : len v = count * length ->
  row length (v ++ new) i = if i <? count then row length v i else row length new (i - count).
Proof.
move=> size; case: N.ltb_spec => [/(row_inside length)|/(N.mul_le_mono_r _ _ length)] ?; pointwise.
by rewrite N.mul_sub_distr_r; same.
Qed.

Lemma row_past v count i : len v = count * length -> count <= i -> row length v i = zeros length.
Proof. by move=> size /(N.mul_le_mono_r _ _ length) ?; apply: eq_tab => j _; apply: entry_past; lia. Qed.

Lemma eq_by_rows n (a b : seq T) : len a = n * length -> len b = n * length ->
  (forall i, i < n -> row length a i = row length b i) -> a = b.
Proof.
move=> len_a len_b each; apply: (eq_cells len_a len_b) => i j /each/(f_equal (entry^~ j)).
by rewrite !entry_tab => /[swap] /N.ltb_lt ->.
Qed.

End Rows.
