(** Lists of indices and permutation maps, with no generated code.

    A map [w] reorders a list [z] into [picked_in_order z w], and [positions w] undoes that. The
    maps of size n are exactly the [map_of w] for the permutations [w] of ['I_n]. *)

From mathcomp Require Import all_ssreflect fingroup perm zify.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Real Ideal.
From VerifiedOT.Lemmas Require Import Runtime Messages.

Set Implicit Arguments.
Unset Strict Implicit.

Definition below (n : nat) (indices : seq N) : bool := all (fun p => N.to_nat p < n) indices.

Definition first_indices (n : nat) : seq N := mkseq N.of_nat n.

Definition is_map (n : nat) (w : seq N) : bool := perm_eq w (first_indices n).

(** Find(w, p) for each p of [indices]. *)
Definition positions (w indices : seq N) : seq N := [seq #(index p w) | p <- indices].

Lemma below_nth n indices j :
  below n indices -> j < size indices -> N.to_nat (nth N0 indices j) < n.
Proof. by move/(all_nthP N0); apply. Qed.

Lemma mem_first_indices n p : (p \in first_indices n) = (N.to_nat p < n).
Proof. by rewrite -{1}(N2Nat.id p) (mem_map of_nat_inj) mem_iota. Qed.

Lemma uniq_first_indices n : uniq (first_indices n).
Proof. exact: mkseq_uniq of_nat_inj. Qed.

Lemma below_first_indices t n : t <= n -> below n (first_indices t).
Proof. by move=> fewer; apply/allP => p; rewrite mem_first_indices => /leq_trans; apply. Qed.

(** * Picking *)

Lemma picked_first_indices z : picked_in_order z (first_indices (size z)) = z.
Proof.
rewrite -[RHS](mkseq_nth [::]) /picked_in_order -map_comp.
by apply: eq_map => i; rewrite /= /picked Nat2N.id.
Qed.

Lemma picked_otp_each ms pads indices :
  picked_in_order (otp_each ms pads) indices
  = otp_each (picked_in_order ms indices) (picked_in_order pads indices).
Proof. by elim: indices => //= p indices ->; rewrite /picked nth_otp_each. Qed.

Lemma sized_picked n length z indices :
  sized n length z -> below n indices -> sized (size indices) length (picked_in_order z indices).
Proof.
move=> shape /allP inside; rewrite /sized size_map eqxx all_map.
by apply/allP => p /inside small; rewrite /= (sized_nth shape).
Qed.

(** * Maps *)

Section Map.
Variables (n : nat) (w : seq N).
Hypothesis map : is_map n w.

Lemma map_size : size w = n.
Proof. by rewrite (perm_size map) size_mkseq. Qed.

Lemma map_distinct : uniq w.
Proof. by rewrite (perm_uniq map) uniq_first_indices. Qed.

Lemma map_mem p : (p \in w) = (N.to_nat p < n).
Proof. by rewrite (perm_mem map) mem_first_indices. Qed.

Lemma map_below : below n w.
Proof. by apply/allP => p; rewrite map_mem. Qed.

Lemma map_index p : (index p w < n) = (N.to_nat p < n).
Proof. by rewrite -map_mem -index_mem map_size. Qed.

Lemma below_positions indices : below n indices -> below n (positions w indices).
Proof. by rewrite /below all_map; apply: sub_all => p; rewrite /= Nat2N.id map_index. Qed.

Lemma positionsK indices :
  below n indices -> [seq nth N0 w (N.to_nat y) | y <- positions w indices] = indices.
Proof.
move/allP=> inside; rewrite -map_comp; apply: map_id_in => p /inside small.
by rewrite /= Nat2N.id nth_index ?map_mem.
Qed.

Lemma picked_positions z indices : below n indices ->
  picked_in_order (picked_in_order z w) (positions w indices) = picked_in_order z indices.
Proof.
move/allP=> inside; rewrite [LHS]/picked_in_order -map_comp; apply/eq_in_map => p /inside small.
by rewrite /= {1}/picked Nat2N.id (nth_map N0) ?nth_index ?index_mem ?map_mem.
Qed.

Lemma sized_reordered length z : sized n length z -> sized n length (picked_in_order z w).
Proof. by move/sized_picked/(_ map_below); rewrite map_size. Qed.

Lemma reorderedK z :
  size z = n -> picked_in_order (picked_in_order z w) (positions w (first_indices n)) = z.
Proof.
by move=> count; rewrite picked_positions ?below_first_indices // -count picked_first_indices.
Qed.

End Map.

(** * Permutations *)

Lemma first_indices_enum n : first_indices n = [seq #(nat_of_ord i) | i <- enum 'I_n].
Proof. by rewrite /first_indices /mkseq -val_enum_ord -map_comp. Qed.

Lemma is_mapP n w : reflect (exists s : {perm 'I_n}, w = map_of s) (is_map n w).
Proof.
have tupleE (s : {perm 'I_n}) : [tuple tnth [tuple #i | i < n] (s i) | i < n] = map_of s :> seq N.
  by apply: eq_map => i; rewrite tnth_mktuple.
rewrite /is_map first_indices_enum.
by apply: (iffP (tuple_permP (t := [tuple #i | i < n]))) => -[s ->]; exists s; rewrite tupleE.
Qed.

Lemma positions_map_of n (w s : {perm 'I_n}) : positions (map_of w) (map_of s) = map_of (s * w^-1).
Proof.
rewrite /positions -map_comp; apply: eq_map => i /=.
rewrite permM -{1}(permKV w (s i)) (index_map (f := fun i => #(w i))) ?index_enum_ord //.
by move=> j k /of_nat_inj /ord_inj /perm_inj.
Qed.

(** Distinct indices are the start of some permutation: append the missing ones. *)
Lemma extend_to_permutation n indices : uniq indices -> below n indices ->
  exists s : {perm 'I_n}, take (size indices) (map_of s) = indices.
Proof.
move=> distinct /allP inside; pose missing := [seq p <- first_indices n | p \notin indices].
suff /is_mapP[s extends] : is_map n (indices ++ missing).
  by exists s; rewrite -extends take_size_cat.
rewrite /is_map perm_sym -(perm_filterC (fun p => p \in indices)) perm_cat2r.
apply: uniq_perm; rewrite ?filter_uniq ?uniq_first_indices // => p.
by rewrite mem_filter mem_first_indices; apply/andb_idr/inside.
Qed.
