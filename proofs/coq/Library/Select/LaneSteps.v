(** The small functions of layer.rs. Eight lanes are always a [tab 8]. *)

From VerifiedOT.Generated Require Export KernelLayer.
From VerifiedOT.Library.Common Require Export ByteSteps.

Set Implicit Arguments.
Unset Strict Implicit.

(** * Exchanging bytes *)

(** If [test], the [count] bytes from [a] on change places with those from [b] on. *)
Definition exchanged (test : bool) (v : seq u8) (a b count : N) : seq u8 :=
  tab (len v) (fun k => v@(if ~~ test then k else
    if (a <=? k) && (k <? a + count) then b + (k - a) else
    if (b <=? k) && (k <? b + count) then a + (k - b) else k)).

Lemma len_exchanged test v a b count : len (exchanged test v a b count) = len v.
Proof. exact: len_tab. Qed.

Lemma exchanged_none test v a b : exchanged test v a b 0 = v.
Proof. by rewrite /exchanged; pointwise. Qed.

Lemma exchanged_more test v a b count more : a + count + more <= b -> b + count + more <= len v ->
  exchanged test (exchanged test v a b count) (a + count) (b + count) more =
  exchanged test v a b (count + more).
Proof.
move=> apart inside; rewrite {1}/exchanged len_exchanged; apply: eq_tab => k small.
by rewrite entry_tab; case: test => /=; cases; same.
Qed.

Lemma byte_exchange test a b : let difference := Byte.and (U8.xor a b) (byte_mask test) in
  (U8.xor a difference = if test then b else a) * (U8.xor b difference = if test then a else b).
Proof.
rewrite /= byte_masked; case: test; rewrite ?byte_xor0 //.
by rewrite {1}(byte_xorC a b) (byte_xorC a (U8.xor b a)) (byte_xorC b (U8.xor a b)) !byte_xorK.
Qed.

Lemma lane_small k flip : k < 8 -> flip < 8 -> N.lxor k flip < 8.
Proof. exact: (@lxor_small 3). Qed.

Lemma entry_lanes (f : N -> N) k : k < 8 -> (tab 8 f)@k = f k.
Proof. by rewrite entry_tab => /N.ltb_lt ->. Qed.

Section On_host.
Context {host : Shell.Host}.

Lemma swap_blocks_rule test items a b : rule (swap_blocks (byte_mask test) items a b)
  (a + 16 <= b /\ b + 16 <= len items /\ len items < USIZE) (exchanged test items a b 16).
Proof.
move=> inside; apply: ends_eq; rewrite /swap_blocks /KernelBytes.BLOCK; run.
pose (block own other i := tab 16 (fun k => items@((if test && (k <? i) then other else own) + k))).
apply: (ends_for_at (before := fun i => (block a b i, block b a i))) => [||i ?|]; rewrite /block //.
- by congr pair; pointwise.
- run; rewrite !entry_tab N.ltb_irrefl andbF (_ : i <? 16 = true) ?byte_exchange; last lia.
  by case: (test); congr pair; pointwise.
by run; rewrite /exchanged; case: (test); pointwise.
Qed.

Lemma swap_items_rule test items length low high :
  rule (swap_items (word_mask test) items length low high)
    (low * length + length <= high * length /\ high * length + length <= len items /\ len items < USIZE)
    (exchanged test items (low * length) (high * length) length).
Proof.
move=> inside; apply: ends_eq; rewrite /swap_items /KernelBytes.BLOCK mask_narrow; run.
move: (low * length) (high * length) inside => a b inside.
apply: (ends_for_at (before := fun i => exchanged test items a b (i * 16))) => [||i ?|].
- exact: N.le_0_l.
- by rewrite exchanged_none.
- by run; call swap_blocks_rule; rewrite exchanged_more ?N.mul_add_distr_r //; lia.
run; apply: (ends_for_at (before := exchanged test items a b)) => [||i [_ ?]|] //; first lia.
rewrite -exchanged_more; try lia.
move: (exchanged _ _ _ _ i) (len_exchanged test items a b i) => v ?; run.
have -> : forall x, (update v (a + i) x)@(b + i) = v@(b + i) by move=> x; entries; cases.
by rewrite !byte_exchange /exchanged; case: test; pointwise.
Qed.

Lemma keys_of_rule keys run : rule (keys_of keys run) (run * 8 + 8 <= len keys /\ len keys < USIZE)
  (tab 8 (fun k => keys@(run * 8 + k))).
Proof.
by move=> inside; apply: ends_eq; rewrite /keys_of /LANES; run; rewrite (@part_row _ _ 8 _ run).
Qed.

Lemma items_of_rule items run : rule (items_of items run)
  (32 * run + 32 <= len items /\ len items < USIZE) (tab 8 (fun k => word items (run * 8 + k))).
Proof.
move=> inside; apply: ends_eq; rewrite /items_of /LANES; run.
apply: (ends_each (f := fun k => word items (run * 8 + k))); rewrite ?patch_all ?len_tab //.
by move=> k lanes ? ? _; run; congr (update _ _ (Int.from_le_bytes _)); pointwise.
Qed.

Lemma set_items_rule bytes f : rule (set_items bytes (tab 8 f)) (len bytes = 32)
  (grid 8 4 (fun k => entry (Int.to_le_bytes (f k)))).
Proof.
move=> count; apply: ends_eq; rewrite /set_items /LANES.
apply: (ends_rows (length := 4) (f := fun k => entry (Int.to_le_bytes (f k)))) => [|k w ? ? ? _|].
- lia.
- by run; rewrite entry_lanes // /with_word N.mul_comm; congr patch.
by rewrite patch_all // len_grid.
Qed.

Lemma flipped_rule f flip :
  rule (flipped (tab 8 f) flip) (flip < 8) (tab 8 (fun k => f (N.lxor k flip))).
Proof.
move=> small; apply: ends_eq; rewrite /flipped /LANES; run.
apply: (ends_each (f := fun k => f (N.lxor k flip))); rewrite ?patch_all ?len_tab //.
by move=> k lanes inside ? _; have ? := lane_small inside small; run; rewrite entry_lanes.
Qed.

Lemma blend_rule masks bits other own : rule (blend (tab 8 masks) bits (tab 8 other) (tab 8 own)) True
  (tab 8 (fun k => blended (N.land (masks k) bits) (other k) (own k))).
Proof.
move=> _; apply: ends_eq; rewrite /blend /LANES; run.
apply: (ends_each (f := fun k => blended (N.land (masks k) bits) (other k) (own k)));
  rewrite ?patch_all ?len_tab //.
by move=> k lanes ? ? _; run; rewrite !entry_lanes.
Qed.

End On_host.

#[global] Hint Resolve set_items_rule flipped_rule blend_rule : rules.
