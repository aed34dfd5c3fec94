(* TBCS moves the message at i ⊕ b to position i. *)

require import AllCore IntDiv Prelude Common Runtime Messages HelixGames BitStrings.
require Bits Swap Tbcs.

op swapped (b : bool list) (messages : message list) : message list =
  mkseq (fun i => picked messages (xor_index i b)) (size messages).

(* The leaves under node `f` of a level, after the swaps that `below` controls under it. *)
op subtree (messages : message list) (below : bool list) (f : int) : message list =
  with below = [] => [picked messages f]
  with below = bit :: rest =>
    subtree messages rest (2 * f + b2i bit) ++ subtree messages rest (2 * f + b2i (!bit)).

lemma size_subtree messages below f : size (subtree messages below f) = 2 ^ size below.
proof.
elim: below f => [|bit rest ih] f /=; first by rewrite Ring.IntID.expr0.
by rewrite size_cat !ih (addzC 1) pow2S ?size_ge0 /#.
qed.

(* Who walks down along `path` turns the other way at each swap. *)
lemma picked_subtree messages below path f :
  size path = size below =>
  picked (subtree messages below f) (number path)
  = picked messages (foldl (fun high bit => 2 * high + b2i bit) f (xor_bits path below)).
proof.
rewrite /xor_bits; elim: below path f => [|bit rest ih] [|turn path] f //=; 1,2: smt(size_ge0).
move=> /addzI same; rewrite -ih // /picked nth_cat size_subtree number_cons -same.
have := number_range path; move: (2 ^ _) (number path) => half i range_i.
by case: turn; case: bit => _ _ /= /#.
qed.

lemma subtree_root messages b :
  size messages = 2 ^ size b => subtree messages b 0 = swapped b messages.
proof.
move=> full; apply: eq_from_picked; rewrite size_subtree ?size_mkseq; first smt(size_ge0).
move=> i range_i; rewrite -{1}(binaryK (size b) i) ?size_ge0 //.
by rewrite picked_subtree ?size_binary ?size_ge0 // {2}/picked nth_mkseq ?full.
qed.

(* The spec *)

lemma controlled_swapE ['a] s (x y : 'a) :
  Swap.controlled_swap s (x, y) = Some (if s then (y, x) else (x, y)).
proof. by case: s. qed.

lemma lowest_levelE messages :
  Tbcs.lowest_level messages = Some (mkseq (subtree messages []) (size messages)).
proof.
rewrite /Tbcs.lowest_level /=; apply: for_range_push; first exact: size_ge0.
by move=> i nodes range_i /=; rewrite (getE []).
qed.

lemma swap_levelE messages bit below parents :
  0 <= parents <= 268435456 =>
  Tbcs.swap_level bit (mkseq (subtree messages below) (2 * parents))
  = Some (mkseq (subtree messages (bit :: below)) parents).
proof.
move=> limit; rewrite /Tbcs.swap_level /= size_mkseq divE //= (: max 0 _ %/ 2 = parents) 1:/#.
apply: for_range_push => [/#|f nodes range_f /=].
rewrite mulE 1:/# /= addE 1:/# /= !(getE []) ?size_mkseq 1,2:/# /= !nth_mkseq 1,2:/#.
by rewrite controlled_swapE; case: bit => _ @/b2i /=; rewrite flatten_cons flatten_seq1.
qed.

lemma tbcsE b messages :
  size b <= 28 => size messages = 2 ^ size b => Tbcs.tbcs b messages = Some (swapped b messages).
proof.
move=> short full; rewrite /Tbcs.tbcs /= lowest_levelE /=.
pose level h := mkseq (subtree messages (drop h b)) (2 ^ h).
rewrite (for_rangeE (fun climbed => level (size b - climbed))) ?size_ge0 /level /=.
+ by rewrite drop_size full.
+ move=> climbed in_range; rewrite subE 1:/# /= subE 1:/# /= (getE false) 1:/# /=.
  pose h := size b - climbed - 1; rewrite (: size b - (climbed + 1) = h) 1:/#.
  rewrite (: size b - climbed = h + 1) 1:/# (drop_nth false h) 1:/# pow2S 1:/#.
  by apply: swap_levelE; have := pow2_limit h; smt().
by rewrite Ring.IntID.expr0 mkseq1 drop0 subtree_root.
qed.

lemma tbcs_xor b messages :
  holds (Tbcs.valid_tbcs b messages) =>
  Tbcs.tbcs b messages = Some (mkseq (fun i => picked messages (xor_index i b)) (size messages)).
proof.
rewrite /Tbcs.valid_tbcs valid_messagesE /Bits.valid_height /Bits.MAX_HEIGHT /=.
case: (is_database messages) => //= _; case: (size b <= 28) => //= short.
by rewrite shl1E ?size_ge0 //= => /eqT; apply: tbcsE.
qed.

(* Swapping permutes *)

lemma size_swapped b messages : size (swapped b messages) = size messages.
proof. by rewrite size_mkseq; smt(size_ge0). qed.

lemma picked_swapped b messages i :
  0 <= i < size messages => picked (swapped b messages) i = picked messages (xor_index i b).
proof. by move=> ?; rewrite {1}/picked nth_mkseq. qed.

lemma sized_swapped b length messages :
  sized (2 ^ size b) length messages => sized (2 ^ size b) length (swapped b messages).
proof.
move=> ^fit [full _]; rewrite /swapped full; apply: sized_mkseq => [|i _ /=]; first smt(pow2_gt0).
by rewrite (size_picked _ _ _ _ fit) ?xor_index_range.
qed.

lemma swappedK b messages : size messages = 2 ^ size b => swapped b (swapped b messages) = messages.
proof.
move=> full; apply: eq_from_picked; rewrite !size_swapped // full => i range_i.
by rewrite !picked_swapped ?size_swapped ?full ?xor_index_range // xor_indexK.
qed.
