(* What each phase of Helix computes. *)

require import AllCore Prelude Common Runtime Messages HelixGames BitStrings TbcsIndex.
require Helix Sharing.

(* q_T, when q_S is `bits`. *)
op helper_share (index : usize) (bits : bool list) : bool list =
  xor_bits (binary (size bits) index) bits.

(* The messages, and blanks up to a power of two. *)
op filled (messages : message list) : message list =
  messages ++ nseq (2 ^ levels (size messages) - size messages)
                   (nseq (width messages) (U8.of_usize 0)).

(* The shares *)

lemma size_helper_share index bits : size (helper_share index bits) = size bits.
proof. by rewrite size_xor_bits ?size_binary ?size_ge0. qed.

lemma helper_shareK index bits : helper_share index (helper_share index bits) = bits.
proof.
rewrite {1}/helper_share size_helper_share /helper_share xor_bitsC (xor_bitsC _ bits).
by rewrite xor_bitsK // size_binary ?size_ge0.
qed.

lemma number_helper_share index bits : number (helper_share index bits) = xor_index index bits.
proof. by []. qed.

(* The tree *)

lemma sized_filled messages :
  is_database messages => sized (2 ^ levels (size messages)) (width messages) (filled messages).
proof.
move=> [limits [_ fit]]; have enough := levels_enough (size messages) _; first smt().
by rewrite /sized /filled size_cat all_cat fit all_nseq /= !size_nseq /#.
qed.

lemma picked_filled messages i :
  i < size messages => picked (filled messages) i = picked messages i.
proof. by rewrite /picked /filled nth_cat => ->. qed.

(* The phases *)

lemma setupE pads index :
  0 <= index < size pads => Helix.setup pads index = Some (picked pads index).
proof. exact: getE. qed.

lemma shareE secret coin : Sharing.share secret [coin] = Some [coin; secret <> coin].
proof.
by rewrite /Sharing.share /Sharing.reconstruct /for_range /= rangeS /Vec.get /= /#.
qed.

lemma gen_queryE n index bits :
  n <= 268435456 => size bits = levels n =>
  Helix.gen_query n index bits = Some (bits, helper_share index bits).
proof.
move=> ^limit /levels_limit short count; have count' := size_helper_share index bits.
rewrite /Helix.gen_query heightE //= decomposeE //= -count size_binary ?size_ge0.
rewrite (for_rangeE (fun j => (take j bits, take j (helper_share index bits)))) ?size_ge0 /=.
+ by rewrite !take0.
+ move=> j range_j; rewrite !(getE false _ j) ?size_binary ?size_ge0 //= shareE /Vec.get /=.
  by rewrite !(take_nth false) ?count' // nth_xor_bits ?size_binary ?size_ge0.
by rewrite -{2}count' !take_size.
qed.

lemma fill_treeE messages :
  is_database messages => Helix.fill_tree messages = Some (filled messages).
proof.
move=> [limits _]; have limit : size messages <= 268435456 by smt().
have := pow2_limit _ (levels_limit _ limit); have := levels_enough _ limit => ? ?.
rewrite /Helix.fill_tree get_first 1:/# /= leavesE //= subE 1:/# /=.
by rewrite flatten_cons flatten_seq1.
qed.

lemma gen_resE length tree pads q_s :
  size q_s <= 28 => sized (2 ^ size q_s) length tree => sized (2 ^ size q_s) length pads =>
  Helix.gen_res tree pads q_s = Some (swapped q_s (otp_each tree pads)).
proof.
move=> short ^fit [full _] pads_fit.
by rewrite /Helix.gen_res (xor_eachE _ _ _ _ fit pads_fit) /= tbcsE ?size_otp_each.
qed.

lemma gen_res_streamedE length tree pads q_s :
  size q_s <= 28 => sized (2 ^ size q_s) length tree => sized (2 ^ size q_s) length pads =>
  Helix.gen_res_streamed tree pads q_s = Some (otp_each (swapped q_s tree) pads).
proof.
move=> short ^ /sized_swapped fit [full _] pads_fit.
by rewrite /Helix.gen_res_streamed tbcsE //= (xor_eachE _ _ _ _ fit pads_fit).
qed.

lemma obl_filterE res_t q_t :
  size q_t <= 28 => size res_t = 2 ^ size q_t =>
  Helix.obl_filter res_t q_t = Some (picked res_t (number q_t)).
proof.
move=> short full; have some : 0 <= 0 < size res_t by rewrite full pow2_gt0.
by rewrite /Helix.obl_filter tbcsE //= (getE []) ?size_swapped // -xor_index0 -picked_swapped.
qed.

lemma retrieveE m pad : size m = size pad => Helix.retrieve (otp m pad) pad = Some m.
proof. by move=> same; rewrite /Helix.retrieve xorE ?size_otp // otpK. qed.
