(** Batcher's bitonic network, with the first layer of each merge mirrored, sorts any number of keys.

    By the 0-1 principle, we only ask of each key whether it reaches a threshold. The places past the
    end count as reaching it: then the switches that are left out would have changed nothing.
    If the places that reach it form an [arc] in a block, a layer leaves an arc in each half, and puts
    as many as it can in the upper one. So the layers of all strides bring them all to the end. *)

From VerifiedOT.Library.Select Require Export Partners.

Set Implicit Arguments.
Unset Strict Implicit.

(** The layer of a merge that works on blocks of 2 ^ [bits] places. *)
Definition flip_of (level bits : N) : N := if bits =? level then 2 ^ bits - 1 else 2 ^ (bits - 1).

Section Network.
Variables (n : N) (key : N -> N).

(** An [order] says whose key each place has. *)
Implicit Type order : N -> N.

Definition layer (flip : N) order (i : N) : N :=
  let j := N.lxor i flip in
  order (if (N.max i j <? n) && (key (order (N.max i j)) <? key (order (N.min i j))) then j else i).

(** So many layers of a merge, from that for blocks of 2 ^ [bits] places down. *)
Definition layers (level bits : N) order : N -> N -> N :=
  N.peano_rect _ order (fun passed => layer (flip_of level (bits - passed))).

(** The order after the merges into blocks of 2, 4, …, 2 ^ [e] places, as a function of [e]. *)
Definition merges : N -> N -> N :=
  N.peano_rect _ id (fun done order => layers (done + 1) (done + 1) order (done + 1)).

Lemma layers_next level bits order passed :
  layers level bits order (passed + 1) =
  layer (flip_of level (bits - passed)) (layers level bits order passed).
Proof. by rewrite N.add_1_r /layers N.peano_rect_succ. Qed.

Lemma merges_next done : merges (done + 1) = layers (done + 1) (done + 1) (merges done) (done + 1).
Proof. by rewrite {1}N.add_1_r /merges N.peano_rect_succ. Qed.

Lemma layers_add level bits order a b :
  layers level bits order (a + b) = layers level (bits - a) (layers level bits order a) b.
Proof.
elim/N.peano_ind: b => [|b IH]; first by rewrite N.add_0_r.
by rewrite -N.add_1_r N.add_assoc !layers_next IH N.sub_add_distr.
Qed.

Lemma layers_first level e order :
  layers level (e + 1) order (e + 1) = layers level e (layer (flip_of level (e + 1)) order) e.
Proof. by rewrite {2}(N.add_comm e) layers_add N.add_sub (layers_next _ _ _ 0) N.sub_0_r. Qed.

(** * It permutes *)

Definition permutes order : Prop := (forall i, i < n -> order i < n) /\ injective order.

Lemma layer_permutes flip order : permutes order -> permutes (layer flip order).
Proof.
case=> inside once; split=> [i small|i j /once].
  by apply: inside; case: ifP => //; lia.
case: (N.eq_dec j (N.lxor i flip)) => [->|apart].
  by rewrite lxorK (N.max_comm _ i) (N.min_comm _ i); case: ifP.
by move: (partners flip i j) (partners flip j (N.lxor i flip)); rewrite lxorK; do 2!case: ifP => _; lia.
Qed.

Lemma merges_permute count : permutes (merges count).
Proof.
elim/N.peano_ind: count => [|done IH]; first by split.
rewrite -N.add_1_r merges_next; elim/N.peano_ind: {3}(done + 1) => // passed.
by rewrite -N.add_1_r layers_next; apply: layer_permutes.
Qed.

(** * It sorts *)

Section Threshold.
Variable threshold : N.

Definition reaches order (i : N) : bool := (n <=? i) || (threshold <=? key (order i)).

Lemma reaches_layer flip order low high : N.lxor low flip = high -> low < high ->
  reaches (layer flip order) low = reaches order low && reaches order high /\
  reaches (layer flip order) high = reaches order low || reaches order high.
Proof.
move=> partner ordered; have back : N.lxor high flip = low by rewrite -partner lxorK.
rewrite /reaches /layer partner back (N.max_comm high) (N.min_comm high) N.max_r ?N.min_l; try lia.
by case: ifP; lia.
Qed.

(** In block [q] of 2 ^ [e] places, those that reach the threshold are the [shape]. *)
Definition block order (e q : N) (shape : pred N) : Prop :=
  forall k, k < 2 ^ e -> reaches order (q * 2 ^ e + k) = shape k.

(** So many places from [start] on, going round after [size]. *)
Definition arc (size start count : N) : pred N :=
  fun k => (start <=? k) && (k <? start + count) || (k + size <? start + count).

Definition last_ones (size count : N) : pred N := fun k => size <=? k + count.

Lemma block_halves order e q shape : block order (e + 1) q shape <->
  block order e (2 * q) shape /\ block order e (2 * q + 1) (fun k => shape (2 ^ e + k)).
Proof.
rewrite /block power_next; move: (2 ^ e) => half.
split=> [whole|[lower upper] k ?].
  by split=> k ?; rewrite -whole; try congr reaches; lia.
case: (N.lt_ge_cases k half) => ?; first by rewrite -lower //; congr reaches; lia.
by rewrite (_ : k = half + (k - half)) -?upper; [congr reaches|..]; lia.
Qed.

Lemma cleaning_layer order e q start count : start <= 2 ^ (e + 1) -> count <= 2 ^ (e + 1) ->
  block order (e + 1) q (arc (2 ^ (e + 1)) start count) ->
  exists2 start, start <= 2 ^ e &
    block (layer (2 ^ e) order) e (2 * q) (arc (2 ^ e) start (count - 2 ^ e)) /\
    block (layer (2 ^ e) order) e (2 * q + 1) (arc (2 ^ e) start (N.min count (2 ^ e))).
Proof.
move=> + + /block_halves [lower upper]; rewrite power_next in lower upper * => ? ?.
exists (if start <? 2 ^ e then start else start - 2 ^ e); first by cases; lia.
split=> k small; have [|low high] := reaches_layer order (lxor_stride q small); try lia.
  by rewrite low lower // upper // /arc; clear lower upper low high; cases; lia.
by rewrite high lower // upper // /arc; clear lower upper low high; cases; lia.
Qed.

Lemma mirrored_layer order e q a b : a <= 2 ^ e -> b <= 2 ^ e ->
  block order e (2 * q) (last_ones (2 ^ e) a) -> block order e (2 * q + 1) (last_ones (2 ^ e) b) ->
  let mirrored := layer (2 ^ (e + 1) - 1) order in
  block mirrored e (2 * q) (arc (2 ^ e) (2 ^ e - a) (a + b - 2 ^ e)) /\
  block mirrored e (2 * q + 1) (arc (2 ^ e) (2 ^ e - b) (N.min (a + b) (2 ^ e))).
Proof.
move=> ? ? lower upper.
have partner k : k < 2 ^ e ->
    N.lxor (2 * q * 2 ^ e + k) (2 ^ (e + 1) - 1) = (2 * q + 1) * 2 ^ e + (2 ^ e - 1 - k).
  move=> ?; have -> : 2 * q * 2 ^ e = q * 2 ^ (e + 1) by rewrite power_next; lia.
  by rewrite lxor_inside ?lxor_mirror ?power_next; lia.
split=> k small.
  have [|-> _] := reaches_layer order (partner k small); first lia.
  by rewrite lower ?upper /arc /last_ones; lia.
have mirror_small : 2 ^ e - 1 - k < 2 ^ e by lia.
have [|_] := reaches_layer order (partner _ mirror_small); first lia.
rewrite (_ : 2 ^ e - 1 - (2 ^ e - 1 - k) = k); last lia.
by move=> ->; rewrite lower // upper // /arc /last_ones; lia.
Qed.

Lemma sorted_halves order e q count : count <= 2 ^ (e + 1) ->
  block order e (2 * q) (last_ones (2 ^ e) (count - 2 ^ e)) ->
  block order e (2 * q + 1) (last_ones (2 ^ e) (N.min count (2 ^ e))) ->
  block order (e + 1) q (last_ones (2 ^ (e + 1)) count).
Proof.
rewrite power_next => ? lower upper; apply/block_halves.
by split=> k ?; [rewrite lower // | rewrite upper //]; rewrite /last_ones; lia.
Qed.

Lemma layers_sort_arc level e order q start count : e < level -> start <= 2 ^ e -> count <= 2 ^ e ->
  block order e q (arc (2 ^ e) start count) ->
  block (layers level e order e) e q (last_ones (2 ^ e) count).
Proof.
elim/N.peano_ind: e order q start count => [|e IH] order q start count.
  by move=> _ ? ? single k small; rewrite single // /arc /last_ones; lia.
rewrite -N.add_1_r => later inside few /(cleaning_layer inside few) [next ? [lower upper]].
rewrite layers_first /flip_of ifF ?N.add_sub; last lia.
by have ? := power_next e; apply: sorted_halves => //; apply: (IH _ _ next) => //; lia.
Qed.

Lemma merges_sort_blocks e q :
  exists2 count, count <= 2 ^ e & block (merges e) e q (last_ones (2 ^ e) count).
Proof.
elim/N.peano_ind: e q => [|e IH] q.
  exists (if reaches id (q * 2 ^ 0 + 0) then 1 else 0); first by case: ifP.
  by move=> k ?; rewrite (_ : k = 0) /=; [case: reaches | lia].
have [[a few_a lower] [b few_b upper]] := (IH (2 * q), IH (2 * q + 1)).
have [{}lower {}upper] := mirrored_layer few_a few_b lower upper; have ? := power_next e.
rewrite -N.add_1_r merges_next layers_first /flip_of N.eqb_refl; exists (a + b); first lia.
by apply: sorted_halves; [|apply: layers_sort_arc lower | apply: layers_sort_arc upper]; lia.
Qed.

End Threshold.

Theorem merges_sort e i j : n <= 2 ^ e -> i <= j < n -> key (merges e i) <= key (merges e j).
Proof.
move=> ? ?; have [count _ sorted] := merges_sort_blocks (key (merges e i)) e 0.
by move: (sorted i) (sorted j); rewrite /reaches /last_ones !N.add_0_l; lia.
Qed.

End Network.
