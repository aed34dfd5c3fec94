(** The spec has lists of messages where the kernel has one string of bytes. *)

From VerifiedOT.Definitions Require Export Real Ideal.
From VerifiedOT.Lemmas Require Export Messages.
From VerifiedOT.Common Require Maps TapeModel.
From VerifiedOT.Library.Common Require Export ByteSteps.

Set Implicit Arguments.
Unset Strict Implicit.

Lemma limits_sizes n length : within_limits n length -> are_sizes #n #length.
Proof. by rewrite /within_limits /are_sizes; lia. Qed.

Lemma len_flatten n length messages : sized n length messages -> len (flatten messages) = #n * #length.
Proof.
case/andP=> /eqP <-; elim: messages => // m messages IH /andP[/eqP size_m /IH].
by rewrite /= len_cat /len size_m => ->; lia.
Qed.

(** Past the last message, both sides are zero. *)
Lemma entry_flatten n length messages i j : sized n length messages -> j < #length ->
  (flatten messages)@(i * #length + j) = (picked messages i)@j.
Proof.
case/andP=> _ + inside; rewrite /picked; elim: messages i => [i _|m messages IH i].
  by rewrite nth_nil /entry !nth_nil.
case/andP=> /eqP size_m /IH {}IH; rewrite /= entry_cat /len size_m.
case: (N.zero_or_succ i) => [->|[k ->]]; first by cases; same.
by rewrite N2Nat.inj_succ /= -IH; cases; same.
Qed.

Lemma flatten_grid n length messages (f : N -> N -> u8) : sized n length messages ->
  (forall i j, i < #n -> j < #length -> (picked messages i)@j = f i j) ->
  flatten messages = grid #n #length f.
Proof.
move=> shape each; apply: (eq_cells (len_flatten shape)) => [|i j ? ?]; first exact: len_grid.
by rewrite (entry_flatten _ shape) // entry_grid // each //; cases.
Qed.

Lemma otp_xor a b : len a = len b -> otp a b = xor a b.
Proof.
move=> /Nat2N.inj same_size; have size_a : len (otp a b) = len a by rewrite /len size_otp same_size minnn.
apply: eq_entries => [|i]; rewrite size_a ?len_xor // entry_tab => /[dup] /N.ltb_lt -> inside.
rewrite /entry (nth_map (zero, zero)) ?nth_zip // size_zip -same_size minnn.
by move: inside; rewrite /len; lia.
Qed.

Lemma flatten_otp n length a b : sized n length a -> sized n length b ->
  flatten (otp_each a b) = xor (flatten a) (flatten b).
Proof.
move=> shape_a shape_b; have shape := sized_otp_each shape_a shape_b.
apply: (eq_cells (len_flatten shape)) => [|i j in_i ?]; first by rewrite len_xor (len_flatten shape_a).
have row c : sized n length c -> len (picked c i) = #length by move/sized_nth => h; rewrite /len h //; lia.
have ? := row_inside #length in_i; rewrite entry_tab (len_flatten shape_a) !(@entry_flatten n) //.
by rewrite [picked _ _]nth_otp_each -!/(picked _ _) otp_xor ?entry_tab ?row //; cases.
Qed.

Lemma flatten_picked n length messages positions : sized n length messages -> Maps.below n positions ->
  flatten (picked_in_order messages positions) = gathered #length positions (flatten messages).
Proof.
move=> shape inside; apply: (flatten_grid (Maps.sized_picked shape inside)) => i j ? ?.
by rewrite (entry_flatten _ shape) // {1}/picked (nth_map 0) //; linear.
Qed.

Lemma flatten_cut_part n length tape : #n * #length <= len tape ->
  flatten (TapeModel.cut n length tape) = part tape 0 (#n * #length).
Proof. by move=> long; rewrite TapeModel.flatten_cut -take_part //; congr take; lia. Qed.

Lemma gathered_xor length positions a b : len a = len b ->
  gathered length positions (xor a b) = xor (gathered length positions a) (gathered length positions b).
Proof.
move=> same_len; rewrite /gathered /grid; pointwise.
by move: (_ + _) known0 => k ?; rewrite (@entry_past _ _ a) ?(@entry_past _ _ b) //; linear.
Qed.
