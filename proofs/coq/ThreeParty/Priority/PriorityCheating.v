(** Whatever pads and queries a receiver sends, its reply depends on at most t messages.

    Nothing is assumed of the pads or the queries, so any step may fail. The proof works back from
    the helper, which reads the cells that its query names. Encryption keeps each cell in place,
    and [permute] fills each cell from at most one other, whatever the map. Whether a step fails
    depends only on the lengths of the messages. *)

From mathcomp Require Import all_ssreflect.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Real Ideal Sizes.
From VerifiedOT.Generated Require Message Permutation Priority.
From VerifiedOT.Lemmas Require Import Runtime Messages.
From VerifiedOT.Common Require Import Maps.

Set Implicit Arguments.
Unset Strict Implicit.

(** * The steps, on any arguments *)

Lemma select_total z indices :
  Permutation.select z indices
  = if below (size z) indices then Some (picked_in_order z indices) else None.
Proof.
rewrite -[in RHS](mkseq_nth N0 indices) /below /picked_in_order all_map -map_comp.
apply: for_push_checked => j v inside; rewrite (getE N0) //=.
by rewrite -{1}[nth _ _ _]N2Nat.id (get_total [::]); case: ifP.
Qed.

(** Each cell has a source that the map alone decides. The source of a blank cell is n. *)
Lemma permute_total w n : exists sources : option (seq N),
  forall z, size z = n -> Permutation.permute w z = omap (picked_in_order z) sources.
Proof.
exists (let? y := Permutation.find_each w in
        for_range N0 #n (nseq n #n) (fun i x => let? cell := Vec.get y i in Vec.set x cell i)).
move=> z count; rewrite /Permutation.permute; case: (Permutation.find_each w) => //= y.
rewrite lenE count repeatE; elim: {1 3 5}n (leqnn n) => [_|k IH inside].
  by rewrite !for_range0 /= /picked_in_order map_nseq /picked Nat2N.id nth_default ?count.
rewrite !for_rangeS IH ?(ltnW inside) //; case: (for_range _ _ _ _) => //= x.
case: (Vec.get y _) => //= cell; rewrite (getE [::]) ?count //= /Vec.set !lenE size_map.
rewrite -[cell]N2Nat.id ltbE Nat2N.id; case: ifP => //= fits; congr Some.
have -> : nth [::] z k = picked z #k by rewrite /picked Nat2N.id.
by elim: x (N.to_nat cell) fits => // p x IHx [|i] //= /IHx ->.
Qed.

(** * Reading few cells *)

Definition agree_on (seen : seq N) (z z' : seq message) : Prop :=
  shape z = shape z' /\ picked_in_order z seen = picked_in_order z' seen.

(** On lists of n messages, [reply] sees their lengths and the cells [seen], and nothing else. *)
Definition reads R (n : nat) (seen : seq N) (reply : seq message -> option R) : Prop :=
  forall z z', size z = n -> agree_on seen z z' -> reply z = reply z'.

Definition reads_at_most R (t : nat) (reply : seq message -> option R) : Prop :=
  forall n, exists2 seen, size seen <= t & reads n seen reply.

Lemma agree_size seen z z' : agree_on seen z z' -> size z' = size z.
Proof. by case=> /(congr1 size); rewrite !size_map. Qed.

Lemma select_reads q_t : reads_at_most (size q_t) (Permutation.select^~ q_t).
Proof.
by move=> n; exists q_t => // z z' _ agree; rewrite !select_total (agree_size agree) agree.2.
Qed.

Lemma xor_each_reads R t pads (rest : seq message -> option R) :
  reads_at_most t rest -> reads_at_most t (fun z => bind (Message.xor_each z pads) rest).
Proof.
move=> bounded n; have [seen few rest_reads] := bounded n; exists seen => // z z' count agree.
rewrite !xor_each_total (agree_size agree); case: agree => lengths /eq_in_map cells.
rewrite -lengths; case: ifP => //= _; apply: rest_reads; first by rewrite size_mkseq.
split.
  by rewrite /shape -!map_comp; apply: eq_map => i; rewrite /= !size_otp -!nth_shape lengths.
apply/eq_in_map => p /cells; rewrite /picked => same.
case: (ltnP (N.to_nat p) (size z)) => [inside|outside]; first by rewrite !nth_mkseq ?same.
by rewrite !nth_default ?size_mkseq.
Qed.

Lemma permute_reads R t w (rest : seq message -> option R) :
  reads_at_most t rest -> reads_at_most t (fun z => bind (Permutation.permute w z) rest).
Proof.
move=> bounded n; have [[sources|] permuted] := permute_total w n; last first.
  by exists [::] => // z z' count /agree_size count'; rewrite !permuted ?count'.
have [seen few rest_reads] := bounded (size sources).
exists [seq nth #n sources (N.to_nat p) | p <- seen] => [|z z' count agree].
  by rewrite size_map.
have count' : size z' = n by rewrite (agree_size agree).
have traced v : size v = n -> picked_in_order (picked_in_order v sources) seen
                = picked_in_order v [seq nth #n sources (N.to_nat p) | p <- seen].
  move=> v_count; rewrite [RHS]/picked_in_order -map_comp.
  apply: eq_map => p; rewrite /= {1}/picked.
  case: (ltnP (N.to_nat p) (size sources)) => [inside|outside]; first exact: nth_map.
  by rewrite /picked !nth_default ?size_map // Nat2N.id v_count.
rewrite !permuted //=; apply: rest_reads; first by rewrite size_map.
case: agree => lengths cells; split; last by rewrite !traced.
by rewrite /shape -!map_comp; apply: eq_map => p; rewrite /= -!nth_shape lengths.
Qed.

Lemma reads_depends R t (reply reply' : seq message -> option R) :
  reads_at_most t reply -> reply =1 reply' -> depends_on_at_most t reply'.
Proof.
have shapeE n length z : database n length z -> shape z = nseq n length.
  by case=> _ _ <- each; rewrite -(size_map size); apply/all_pred1P; rewrite all_map.
move=> bounded same n length; have [seen few reply_reads] := bounded n.
exists seen => // z z' held held' cells; rewrite -!same; apply: reply_reads; first by case: held.
by split; rewrite // !(shapeE n length).
Qed.

Theorem priority_cheating_receiver_bounded pads q_s q_t gen_res :
  gen_res = Priority.gen_res \/ gen_res = Priority.gen_res_streamed ->
  depends_on_at_most (size q_t) (fun messages =>
    let? res_t := gen_res messages pads q_s in
    Priority.obl_filter res_t q_t).
Proof.
case=> ->.
  apply: (reads_depends (xor_each_reads pads (permute_reads q_s (select_reads q_t)))) => z.
  by rewrite /Priority.gen_res; case: (Message.xor_each _ _).
apply: (reads_depends (permute_reads q_s (xor_each_reads pads (select_reads q_t)))) => z.
by rewrite /Priority.gen_res_streamed; case: (Permutation.permute _ _).
Qed.
