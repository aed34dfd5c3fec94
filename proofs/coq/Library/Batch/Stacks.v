(** A string of a batch has a row for each transfer. So strings are compared row by row. *)

From VerifiedOT.Library.Common Require Export Rows.
From VerifiedOT.Library.Logic Require Export RowRanges.

Set Implicit Arguments.
Unset Strict Implicit.

Section Rows.
Context {T : Type} {z : Zero T}.
Implicit Types (v new : seq T) (f : N -> seq T).

Definition stack (count unit : N) f : seq T := grid count unit (fun k => entry (f k)).

Lemma len_stack count unit f : len (stack count unit f) = count * unit.
Proof. exact: len_grid. Qed.

Lemma row_stack count unit f k : k < count -> len (f k) = unit -> row unit (stack count unit f) k = f k.
Proof. by move=> inside <-; rewrite row_grid // tab_entries. Qed.

Lemma entry_row unit v k j : j < unit -> (row unit v k)@j = v@(k * unit + j).
Proof. by rewrite entry_tab => /N.ltb_lt ->. Qed.


Lemma row_one v k : row 1 v k = [:: v@k].
Proof. by rewrite -[in RHS](N.mul_1_r k) -[k * 1]N.add_0_r. Qed.


Lemma row_row count unit v k j :
  row unit (row (count * unit) v k) j = if j <? count then row unit v (k * count + j) else zeros unit.
Proof.
case: N.ltb_spec => [/(row_inside unit) ?|?]; first by pointwise.
by rewrite (row_past (len_row _ _ _)).
Qed.

Lemma row_patched unit i v new k : len new = unit -> i * unit + unit <= len v ->
  row unit (patch v (i * unit) new) k = if k =? i then new else row unit v k.
Proof.
move=> whole room; rewrite (row_in_patch (count := 1)); try lia.
by cases => //; pointwise.
Qed.

Lemma flatten_stack count unit (f : nat -> seq T) : (forall k, (k < count)%nat -> len (f k) = unit) ->
  flatten (mkseq f count) = stack #count unit (fun k => f (N.to_nat k)).
Proof.
elim: count => // count IH each; rewrite mkseq_rcons flatten_rcons IH => [|k ?]; last first.
  by apply: each; lia.
have last := each count (ltnSn _); apply: (@eq_by_rows _ _ unit #(count.+1)) => [||k inside].
- by rewrite len_cat len_stack; lia.
- exact: len_stack.
rewrite (row_in_cat _ _ (len_stack _ _ _)) [RHS]row_stack ?each //; last lia.
case: N.ltb_spec => ?; first by rewrite row_stack ?each //; lia.
by rewrite (_ : k = #count) ?Nat2N.id; [pointwise | lia].
Qed.

Lemma flatten_rows count unit v (f : nat -> seq T) : len v = #count * unit ->
  (forall k, (k < count)%nat -> f k = row unit v #k) -> flatten (mkseq f count) = v.
Proof.
move=> whole each; rewrite (@flatten_stack _ unit) => [|k /each ->]; last exact: len_row.
apply: (eq_by_rows (len_stack _ _ _) whole) => k inside.
by rewrite row_stack // each ?N2Nat.id ?len_row //; lia.
Qed.

(** Round [k] sets row [k] to [f k]. *)
Lemma ends_stack unit f count v body (Q : seq T -> Prop) : len v = count * unit ->
  (forall k w, k < count -> k * unit + unit <= count * unit -> len w = count * unit ->
     row unit w k = row unit v k ->
     ends (body k w) (fun later => later = patch w (k * unit) (f k) /\ len (f k) = unit)) ->
  Q (stack count unit f) -> ends (for_range 0 count v body) Q.
Proof.
move=> whole round last; apply: (@ends_rows _ _ unit (fun k => entry (f k))) => [|k w ? ? ? ?|].
- lia.
- by call round => _ [-> <-]; rewrite tab_entries.
by rewrite patch_all ?len_grid.
Qed.

End Rows.

Lemma row_xor unit a b k :
  k * unit + unit <= len a -> row unit (xor a b) k = xor (row unit a k) (row unit b k).
Proof. by move=> room; pointwise. Qed.

Lemma gathered_zeros length positions count :
  gathered length positions (zeros count : seq u8) = zeros (len positions * length).
Proof. by apply: eq_tab => k _; rewrite entry_zeros. Qed.

Lemma le_times a b : 0 < b -> a <= a * b.
Proof. by nia. Qed.
