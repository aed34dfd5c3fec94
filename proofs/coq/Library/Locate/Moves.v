(** Where a run of swaps takes a position. Over a whole shuffle this is the spec's [follow], and so the
    inverse of the permutation map. *)

From VerifiedOT.Common Require Keystream.
From VerifiedOT.Library.Locate Require Export DrawSteps.

Set Implicit Arguments.
Unset Strict Implicit.

Definition transposed (step target p : N) : N :=
  if p =? step then target else if p =? target then step else p.

(** Draw [k] is the target of step [first + k]. *)
Fixpoint moved (first : N) (draws : seq N) (p : N) : N :=
  if draws is target :: later then moved (first + 1) later (transposed first target p) else p.

Lemma transposedK step target : involutive (transposed step target).
Proof. by move=> p; rewrite /transposed; cases; lia. Qed.

Lemma moved_cat first a b p : moved first (a ++ b) p = moved (first + len a) b (moved first a p).
Proof.
by elim: a first p => [|target a IH] first p /=; rewrite ?IH; congr moved; linear.
Qed.

Lemma moved_next first draws k p : moved first (part draws 0 (k + 1)) p
  = transposed (first + k) draws@k (moved first (part draws 0 k) p).
Proof.
rewrite -(@cat_parts _ _ draws 0 k) ?moved_cat ?len_part ?N.sub_0_r; last lia.
by rewrite (_ : part draws k _ = [:: draws@k]) //; pointwise; rewrite entry_cons; cases; same.
Qed.

Lemma moved_inj first draws : injective (moved first draws).
Proof.
by elim: draws first => [? ? ? //|target draws IH first p q] /IH /(inv_inj (transposedK _ _)).
Qed.

(** Swaps below [bound] keep each position on its side of it, and move none beyond it. *)
Lemma moved_range first draws k bound p :
  are_swaps first draws -> k <= len draws -> first + k <= bound ->
  let q := moved first (part draws 0 k) p in if p <? bound then q < bound else q = p.
Proof.
move=> swaps; cbv zeta; elim/N.peano_ind: k => [|k IH] ? ?; first by rewrite /=; cases; lia.
rewrite -N.add_1_r moved_next; move: (moved _ _ _) IH (swaps k) => q.
by rewrite /transposed; cases; lia.
Qed.

Lemma moved_below first draws bound p :
  are_swaps first draws -> first + len draws <= bound -> p < bound -> moved first draws p < bound.
Proof.
move=> swaps inside /N.ltb_lt small; have := moved_range p swaps (N.le_refl _) inside.
by rewrite part_all // small.
Qed.

(** The swaps have made [new] of [old]. *)
Definition rearranged (first : N) (draws old new : seq N) : Prop :=
  len new = len old /\ forall p, new@(moved first draws p) = old@p.

Lemma rearranged_cat a b old halfway new :
  rearranged 0 a old halfway -> rearranged (len a) b halfway new -> rearranged 0 (a ++ b) old new.
Proof. by move=> [? first] [? second]; split=> [|p]; rewrite ?moved_cat ?second //; lia. Qed.

Section Shuffle.
Variables (n : N) (tape rest : seq u8) (draws : seq N).
Hypotheses (limits : 0 < n <= 2 ^ 28) (drawn : next_draws n tape = Some (draws, rest)).
Let order := ShuffleModel.shuffled draws.

Let follow_moved p : Seed.follow draws p = Some (moved 0 draws p).
Proof.
apply: ends_eq; rewrite /Seed.follow; run.
apply: (ends_for_at (before := fun k => moved 0 (part draws 0 k) p)) => [||k ?|] //; side.
  by rewrite moved_next /transposed N.add_0_l; branch=> _; run => //; branch=> _; run.
by rewrite part_all.
Qed.

Lemma moved_index p : moved 0 draws p = if p <? n then #(index p order) else p.
Proof.
have [valid _ _] := next_draws_valid limits drawn; case: N.ltb_spec => inside.
  by apply: Some_inj; rewrite -follow_moved (Keystream.followE valid) //; lia.
have count : len draws = n by rewrite /len (ShuffleModel.draws_size valid); lia.
have swaps : are_swaps 0 draws.
  move=> k _; have : (N.to_nat draws@k <= N.to_nat k)%nat by apply: ShuffleModel.draw_at_le valid _.
  by lia.
by have := @moved_range 0 draws n n p swaps; rewrite part_all //=; cases; lia.
Qed.

Lemma moved_placed items : map (moved 0 draws) items = placed order items.
Proof.
have [_ [count _ _] _] := next_draws_valid limits drawn.
by apply: eq_map => p; rewrite moved_index count.
Qed.

Lemma rearranged_order old new : len old <= n -> rearranged 0 draws old new ->
  new = tab (len old) (fun k => old@(order@k)).
Proof.
have [_ [count inside /distinctP once] _] := next_draws_valid limits drawn.
move=> ? [? each]; pointwise; rewrite -each moved_index ifT ?index_uniq ?N2Nat.id //.
  by unfold order, len in *; linear.
by apply/N.ltb_lt/inside; lia.
Qed.

End Shuffle.
