(** permutation.rs computes what it should.

    [find_each] and [permute] both scatter: round i writes one cell, and no two rounds write the
    same one. So after i rounds a cell is filled exactly if its own round is below i. *)

From mathcomp Require Import all_ssreflect zify.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Real Ideal.
From VerifiedOT.Generated Require Message Permutation.
From VerifiedOT.Lemmas Require Import Runtime.
From VerifiedOT.Common Require Import Maps.

Set Implicit Arguments.
Unset Strict Implicit.

(** A loop that writes cell k in round [round k], and cell [cell i] in round i. *)
Lemma for_scatter T (blank : T) (value : nat -> T) (cell round : nat -> nat) n body :
  (forall i, i < n -> cell i < n /\ round (cell i) = i) ->
  (forall k, k < n -> round k < n /\ cell (round k) = k) ->
  (forall i v, i < n -> body #i v = Vec.set v #(cell i) (value (cell i))) ->
  for_range N0 #n (Vec.repeat blank #n) body = Some (mkseq value n).
Proof.
move=> cellK roundK writes.
rewrite (for_rangeE (after := fun i => mkseq (fun k => if round k < i then value k else blank) n)).
- by congr Some; apply/eq_in_map => k; rewrite mem_iota => /roundK[->].
- by rewrite repeatE nseq_mkseq.
move=> i inside; have [small cellKi] := cellK i inside.
rewrite writes //; apply: set_mkseq => // k /roundK[_ roundKk].
case: eqP => [->|other]; first by rewrite cellKi ltnSn.
by rewrite ltnS leq_eqVlt; case: eqP => // same; case: other; rewrite -same.
Qed.

Section Map.
Variables (n : nat) (w : seq N).
Hypothesis map : is_map n w.

Let entry y := N.to_nat (nth N0 w y).
Let find i := index #i w.

Let entryK y : y < n -> entry y < n /\ find (entry y) = y.
Proof.
rewrite -{1}(map_size map) => inside; split; first exact: below_nth (map_below map) inside.
by rewrite /find N2Nat.id index_uniq ?(map_distinct map).
Qed.

Let findK i : i < n -> find i < n /\ entry (find i) = i.
Proof. by move=> inside; rewrite /entry nth_index ?(map_index map) ?(map_mem map) Nat2N.id. Qed.

Lemma find_eachE : Permutation.find_each w = Some (mkseq (fun i => #(index #i w)) n).
Proof.
rewrite /Permutation.find_each lenE (map_size map).
apply: (for_scatter _ entryK findK) => y v inside.
by rewrite (getE N0) ?(map_size map) //= -/(find _) (entryK inside).2 N2Nat.id.
Qed.

Lemma permuteE z : size z = n -> Permutation.permute w z = Some (picked_in_order z w).
Proof.
move=> count; rewrite /Permutation.permute find_eachE lenE count; step.
rewrite -(mkseq_nth N0 w) /picked_in_order -map_comp mkseq_nth (map_size map).
apply: (for_scatter _ findK entryK) => i v inside.
rewrite (getE N0) ?size_mkseq // (getE [::]) ?count //= nth_mkseq //.
by rewrite /picked -/(entry _) (findK inside).2.
Qed.

End Map.

Lemma selectE z indices :
  below (size z) indices -> Permutation.select z indices = Some (picked_in_order z indices).
Proof.
move=> inside; apply: (for_map (x0 := N0)) => j v small.
by rewrite (getE N0) //= (get_usize [::]) // below_nth.
Qed.

(** [seen] marks the indices so far. *)
Lemma valid_indicesE indices n :
  Permutation.valid_indices indices #n
  = Some [&& N.leb #n Message.MAX_MESSAGES, 0 < size indices,
             uniq (indices : seq N) & below n indices].
Proof.
rewrite /Permutation.valid_indices lenE (eqbE _ 0) N.ltb_antisym lt0n.
case: (N.leb _ _) => //; case: (size indices == 0) => //; cbn [negb orb andb].
pose before j : seq N := take j indices.
pose fresh j := (N.to_nat (nth N0 indices j) < n) && (nth N0 indices j \notin before j).
have checked j : j <= size indices -> all fresh (iota 0 j) = uniq (before j) && below n (before j).
  elim: j => [|j IH inside]; first by rewrite /before take0.
  rewrite -{1}addn1 iotaD all_cat IH ?(ltnW inside) // /before (take_nth N0) // rcons_uniq.
  rewrite /below all_rcons /= /fresh /before add0n.
  by case: (uniq _) (all _ _) (_ < n) (_ \in _) => [] [] [] [].
rewrite (@for_untilE _ _ (fun j => mkseq (fun i => #i \in before j) n) fresh false).
- by rewrite checked // /before take_size; case: ifP.
- by rewrite /before take0 repeatE nseq_mkseq.
move=> j inside _; rewrite /fresh (getE N0) //; step; set p := nth N0 indices j.
rewrite -{1}(N2Nat.id p) lebE; case: leqP => small //=.
rewrite (get_usize false) ?size_mkseq //= nth_mkseq // N2Nat.id; case: (p \in _) => //=.
rewrite -(N2Nat.id p) (set_mkseq (g := fun i => #i \in before j.+1)) // => k _.
by rewrite /before (take_nth N0) // mem_rcons inE -/p -(inj_eq of_nat_inj) N2Nat.id.
Qed.
