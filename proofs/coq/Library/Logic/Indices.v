(** Lists of indices. *)

From VerifiedOT.Common Require Maps.
From VerifiedOT.Library.Logic Require Export Slices.

Set Implicit Arguments.
Unset Strict Implicit.

Definition all_below (bound : N) (v : seq N) : Prop := forall i, i < len v -> v@i < bound.
Definition distinct (v : seq N) : Prop := forall i j, i < len v -> j < len v -> v@i = v@j -> i = j.
Definition rising (v : seq N) : Prop := forall i j, i <= j < len v -> v@i <= v@j.

(** 0, …, [n] − 1, in some order. *)
Definition is_order (n : N) (v : seq N) : Prop := [/\ len v = n, all_below n v & distinct v].

(** Stands in a slot that wants no message. *)
Notation FILLER := 268435456 (only parsing).

Definition only_fillers_repeat (v : seq N) : Prop :=
  forall i j, i < len v -> j < len v -> v@i = v@j -> i = j \/ v@i = FILLER.

(** Distinct indices below [n], with any number of fillers. *)
Definition are_slots (n : N) (v : seq N) : Prop :=
  only_fillers_repeat v /\ forall i, i < len v -> v@i < n \/ v@i = FILLER.

(** Where each of [items] is in [order]. A filler stays a filler. *)
Definition placed (order items : seq N) : seq N :=
  [seq if p <? len order then #(index p order) else p | p <- items].

Lemma entry_nat T (z : Zero T) (v : seq T) i : v@#i = nth zero v i.
Proof. by rewrite /entry Nat2N.id. Qed.

Lemma memP (v : seq N) p : reflect (exists2 i, i < len v & v@i = p) (p \in v).
Proof.
rewrite /len; apply: (iffP (nthP 0)) => -[i inside <-].
  by exists #i; rewrite ?entry_nat //; linear.
by exists (N.to_nat i) => //; linear.
Qed.

Lemma all_belowP n v : reflect (all_below #n v) (Maps.below n v).
Proof.
apply: (iffP allP) => [each i inside|each p /memP[i /each small <-]]; last linear.
have /each : v@i \in v by apply/memP; exists i.
linear.
Qed.

Lemma distinctP v : reflect (distinct v) (uniq v).
Proof.
rewrite /distinct /len; apply: (iffP (uniqP 0)) => once i j; rewrite ?inE => ? ? same_entry.
  by apply/N2Nat.inj/once; rewrite ?inE //; linear.
by apply/Nat2N.inj/once; rewrite ?entry_nat //; linear.
Qed.

Lemma is_orderP n v : reflect (is_order #n v) (Maps.is_map n v).
Proof.
apply: (iffP idP) => [map|[/Nat2N.inj count /all_belowP/allP inside /distinctP once]].
  split; first by rewrite /len (Maps.map_size map).
    exact/all_belowP/Maps.map_below.
  exact/distinctP/(Maps.map_distinct map).
apply: uniq_perm; rewrite ?Maps.uniq_first_indices //.
have [||//] := @uniq_min_size _ v (Maps.first_indices n) once; last by rewrite size_mkseq count.
by move=> p /inside; rewrite Maps.mem_first_indices.
Qed.

Lemma order_mem n v p : is_order n v -> p < n -> p \in v.
Proof. by rewrite -[n]N2Nat.id => /is_orderP /Maps.map_mem ->; linear. Qed.

Lemma order_onto n v p : is_order n v -> p < n -> exists2 i, i < n & v@i = p.
Proof. by move=> order /(order_mem order) /memP; case: order => ->. Qed.

Lemma distinct_few n v : all_below n v -> distinct v -> len v <= n.
Proof.
rewrite -[n]N2Nat.id => /all_belowP/allP inside /distinctP once.
suff : (size v <= size (Maps.first_indices (N.to_nat n)))%nat by rewrite size_mkseq /len; linear.
by apply: uniq_leq_size once _ => p /inside; rewrite Maps.mem_first_indices.
Qed.

Lemma len_placed order items : len (placed order items) = len items.
Proof. exact: len_map. Qed.

(** [placed] inverts the order. *)
Lemma entry_placed n order items i : is_order n order -> i < len items ->
  let position := (placed order items)@i in
  if items@i <? n then position < n /\ order@position = items@i else position = items@i.
Proof.
move=> is_order /N.ltb_lt inside; have [count _ _] := is_order.
rewrite /= (entry_map zero_number) inside count; case: N.ltb_spec => // /(order_mem is_order) found.
by rewrite entry_nat nth_index // -count /len; move: found; rewrite -index_mem; split=> //; linear.
Qed.

Lemma placed_positions n order items :
  len order = #n -> Maps.below n items -> placed order items = Maps.positions order items.
Proof. by move=> count /allP inside; apply/eq_in_map => p /inside small; rewrite ifT //; linear. Qed.

Lemma placed_slots n order items :
  n <= FILLER -> is_order n order -> are_slots n items -> are_slots n (placed order items).
Proof.
move=> small is_order [once inside]; have at_ := entry_placed (items := items) is_order.
split=> [i j|i]; rewrite len_placed => in_i; move: (at_ i in_i) (inside i in_i) => /=.
  move=> + + in_j; move: (at_ j in_j) (inside j in_j) (once i j in_i in_j) => /= + + + + + same_place.
  by rewrite -same_place; cases; linear.
by cases; linear.
Qed.
