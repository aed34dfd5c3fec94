(* Which inputs and coins are valid, and what a whole run of Helix returns, in both orders. *)

require import AllCore Distr DBool DList Prelude Common Runtime Messages Uniform.
require import HelixGames BitStrings TbcsIndex HelixPhases.
require Helix.

op fitting (n length : int) (pads : message list) (bits : bool list) : bool =
  sized (2 ^ levels n) length pads /\ size bits = levels n.

(* The preconditions *)

lemma helix_inputs_exact messages index :
  holds (Helix.valid_inputs messages index) <=> is_database messages /\ index < size messages.
proof. by rewrite /Helix.valid_inputs valid_messagesE /= eqT. qed.

lemma valid_coinsE coins n length :
  n <= 268435456 =>
  Helix.valid_coins coins n length
  = Some (fitting n length coins.`Helix.Coins_pads coins.`Helix.Coins_bits).
proof.
move=> limit; rewrite /Helix.valid_coins leavesE //= has_sizesE heightE //= /fitting.
by case: (sized (2 ^ levels n) length coins.`Helix.Coins_pads).
qed.

lemma valid_runP messages index coins :
  holds (Helix.valid_run messages index coins) <=>
  holds (Helix.valid_inputs messages index) /\
  fitting (size messages) (width messages) coins.`Helix.Coins_pads coins.`Helix.Coins_bits.
proof.
rewrite /Helix.valid_run /Helix.valid_inputs valid_messagesE /=.
case: (is_database messages) => [[limits _]|//]; case: (index < size messages) => [_|//] /=.
by rewrite get_first 1:/# /= valid_coinsE /#.
qed.

(* The coins *)

lemma dbool_uniform : uniform_on {0,1} predT.
proof. by rewrite /uniform_on dbool_ll dbool_uni /= => b; rewrite dbool_fu. qed.

lemma dbits_uniform e : 0 <= e => uniform_on (dlist {0,1} e) (fun bits => size bits = e).
proof.
move=> ge0; apply: (uniform_on_equiv _ _ _ (uniform_on_dlist _ _ _ ge0 dbool_uniform)) => bits /=.
by rewrite all_predT.
qed.

lemma pads_and_bits_uniform n length :
  0 <= length =>
  uniform_on (pads_and_bits n length) (fun (x : _ * _) => fitting n length x.`1 x.`2).
proof.
move=> ge0; have pads := dpads_uniform (2 ^ levels n) length _ ge0; first smt(pow2_gt0).
exact: (uniform_on_dprod _ _ _ _ pads (dbits_uniform _ (levels_ge0 n))).
qed.

lemma helix_coins_uniform n length :
  0 <= length =>
  uniform_on (helix_coins n length)
    (fun c => fitting n length c.`Helix.Coins_pads c.`Helix.Coins_bits).
proof.
pose parts c := (c.`Helix.Coins_pads, c.`Helix.Coins_bits).
by move=> /(pads_and_bits_uniform n) uniform; apply: (uniform_on_dmap _ parts _ _ _ uniform) => /#.
qed.

lemma helix_coins_exact messages index :
  holds (Helix.valid_inputs messages index) =>
  uniform_on (helix_coins (size messages) (width messages))
    (fun coins => holds (Helix.valid_run messages index coins)).
proof.
move=> valid; apply: (uniform_on_equiv _ _ _ (helix_coins_uniform _ (width messages) _)).
+ exact: size_ge0.
by move=> coins /=; rewrite valid_runP valid.
qed.

(* The runs *)

(* The two orders differ only in what the helper gets and in where the receiver's pad is. *)
op outcome messages index coins (res_t : message list) (position : usize) : Helix.Run =
  let pads = coins.`Helix.Coins_pads in
  let bits = coins.`Helix.Coins_bits in
  {| Helix.Run_output = picked messages index;
     Helix.Run_sender = {|
       Helix.SenderView_messages = messages;
       Helix.SenderView_pads = pads;
       Helix.SenderView_q_s = bits |};
     Helix.Run_helper = {|
       Helix.HelperView_q_t = helper_share index bits;
       Helix.HelperView_res_t = res_t |};
     Helix.Run_receiver = {|
       Helix.ReceiverView_n = size messages;
       Helix.ReceiverView_index = index;
       Helix.ReceiverView_coins = coins;
       Helix.ReceiverView_res_r = otp (picked messages index) (picked pads position) |} |}.

(* A valid run's sizes, in the form that the phases ask for. *)
lemma valid_run_sizes messages index coins :
  holds (Helix.valid_run messages index coins) =>
  let e = size coins.`Helix.Coins_bits in
  is_database messages /\ size messages <= 268435456 /\ index < size messages /\ index < 2 ^ e /\
  e = levels (size messages) /\ e <= 28 /\
  sized (2 ^ e) (width messages) (filled messages) /\
  sized (2 ^ e) (width messages) coins.`Helix.Coins_pads.
proof.
rewrite valid_runP helix_inputs_exact => -[[database below] [fit ->]] /=.
have limit : size messages <= 268435456 by case: database => /#.
rewrite database fit sized_filled //=.
by have := levels_limit _ limit; have := levels_enough _ limit => /#.
qed.

lemma runE messages index coins :
  0 <= index => holds (Helix.valid_run messages index coins) =>
  Helix.run messages index coins = Some (outcome messages index coins
    (swapped coins.`Helix.Coins_bits (otp_each (filled messages) coins.`Helix.Coins_pads)) index).
proof.
move=> ge0 /valid_run_sizes /= [#] database limit below in_tree height short fit pads_fit.
have [full _] := fit; have [pads_full _] := pads_fit.
rewrite /Helix.run /= setupE ?pads_full //= gen_queryE //= fill_treeE //=.
rewrite (gen_resE (width messages)) //=.
rewrite obl_filterE ?size_helper_share ?size_swapped ?size_otp_each //= number_helper_share.
rewrite picked_swapped ?size_otp_each ?full ?xor_index_range // xor_indexK //.
rewrite picked_otp_each ?full //.
rewrite retrieveE ?(size_picked _ _ _ _ fit) ?(size_picked _ _ _ _ pads_fit) //.
by rewrite picked_filled.
qed.

lemma run_streamedE messages index coins :
  0 <= index => holds (Helix.valid_run messages index coins) =>
  Helix.run_streamed messages index coins = Some (outcome messages index coins
    (otp_each (swapped coins.`Helix.Coins_bits (filled messages)) coins.`Helix.Coins_pads)
    (xor_index index coins.`Helix.Coins_bits)).
proof.
move=> ge0 /valid_run_sizes /= [#] database limit below in_tree height short fit pads_fit.
have [full _] := fit; have [pads_full _] := pads_fit.
have position := xor_index_range index coins.`Helix.Coins_bits.
rewrite /Helix.run_streamed /= gen_queryE //= composeE ?size_helper_share //= number_helper_share.
rewrite setupE ?pads_full //= fill_treeE //= (gen_res_streamedE (width messages)) //=.
rewrite obl_filterE ?size_helper_share ?size_otp_each ?size_swapped //= number_helper_share.
rewrite picked_otp_each ?size_swapped ?full // picked_swapped ?full // xor_indexK //.
rewrite retrieveE ?(size_picked _ _ _ _ fit) ?(size_picked _ _ _ _ pads_fit) //.
by rewrite picked_filled.
qed.

lemma helix_correct messages index coins :
  0 <= index => holds (Helix.valid_run messages index coins) =>
  omap Helix.Run_output (Helix.run messages index coins) = Some (picked messages index).
proof. by move=> ? ?; rewrite runE // /outcome. qed.
