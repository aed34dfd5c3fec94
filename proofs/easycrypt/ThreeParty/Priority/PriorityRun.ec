(* What the phases and the runs of spec/src/three_party/priority.rs compute. *)

require import AllCore Prelude Common Runtime Messages.
require import PermutationMaps PermutationModel ShuffleModel.
require Priority.

op are_priority_coins (n length : int) (coins : Priority.Coins) : bool =
  sized n length coins.`Priority.Coins_pads /\ are_draws n coins.`Priority.Coins_draws.

(* A correct run in which the sender sends `res_t`. The two orders differ only in that. *)
op priority_outcome messages priorities (coins : Priority.Coins) res_t : Priority.Run =
  let w = shuffled coins.`Priority.Coins_draws in
  {| Priority.Run_output = picked_in_order messages priorities;
     Priority.Run_sender =
       {| Priority.SenderView_messages = messages;
          Priority.SenderView_pads = coins.`Priority.Coins_pads;
          Priority.SenderView_q_s = w |};
     Priority.Run_helper =
       {| Priority.HelperView_q_t = positions w priorities; Priority.HelperView_res_t = res_t |};
     Priority.Run_receiver =
       {| Priority.ReceiverView_priorities = priorities;
          Priority.ReceiverView_coins = coins;
          Priority.ReceiverView_res_r = picked_in_order res_t (positions w priorities) |} |}.

(* The phases *)

lemma priority_setupE pads indices :
  below (size pads) indices => Priority.setup pads indices = Some (picked_in_order pads indices).
proof. exact: selectE. qed.

lemma priority_gen_queryE n w priorities : is_map n w => below n priorities =>
  Priority.gen_query w priorities = Some (w, positions w priorities).
proof.
move=> ^map_w [count _] /belowP inside; have [inverse_count _] := is_map_inverse _ _ map_w.
rewrite /Priority.gen_query (find_eachE n) //=.
rewrite (for_range_push (fun j => index (nth 0 priorities j) w)) ?size_ge0 /=.
+ by move=> j y ?; rewrite (getE 0) //= (getE 0) 1:/# nth_inverse 1:/#.
by rewrite /positions -{3}(mkseq_nth 0 priorities) map_mkseq.
qed.

lemma priority_gen_resE n length messages pads w :
  sized n length messages => sized n length pads => is_map n w =>
  Priority.gen_res messages pads w = Some (picked_in_order (otp_each messages pads) w).
proof.
move=> ^fit [count _] pads_fit map_w.
by rewrite /Priority.gen_res (xor_eachE n length) //= (permuteE n) ?size_otp_each.
qed.

lemma priority_gen_res_streamedE n length messages pads w :
  sized n length messages => sized n length pads => is_map n w =>
  Priority.gen_res_streamed messages pads w = Some (otp_each (picked_in_order messages w) pads).
proof.
move=> ^fit [count _] pads_fit map_w.
by rewrite /Priority.gen_res_streamed (permuteE n) //= (xor_eachE n length) // sized_reordered.
qed.

lemma priority_obl_filterE res_t q_t :
  below (size res_t) q_t => Priority.obl_filter res_t q_t = Some (picked_in_order res_t q_t).
proof. exact: selectE. qed.

lemma priority_retrieveE n length messages pads indices :
  sized n length messages => sized n length pads => below n indices =>
  Priority.retrieve (picked_in_order (otp_each messages pads) indices)
    (picked_in_order pads indices)
  = Some (picked_in_order messages indices).
proof.
move=> ^fit [count _] pads_fit inside; rewrite /Priority.retrieve (xor_eachE (size indices) length).
+ by apply: (sized_picked_in_order n) => //; apply: sized_otp_each.
+ exact: (sized_picked_in_order n).
by rewrite picked_in_order_otp_each ?count // otp_eachK.
qed.

(* The runs *)

lemma priority_runE n length messages priorities coins :
  sized n length messages => below n priorities => are_priority_coins n length coins =>
  Priority.run messages priorities coins = Some (priority_outcome messages priorities coins
    (picked_in_order (otp_each messages coins.`Priority.Coins_pads)
       (shuffled coins.`Priority.Coins_draws))).
proof.
move=> fit inside [^pads_fit [pads_count _] ^valid /is_map_shuffled ^map_w [count _]].
rewrite /Priority.run /priority_outcome priority_setupE ?pads_count //= (shuffleE n) //=.
rewrite (priority_gen_queryE n) //= (priority_gen_resE n length) //=.
rewrite priority_obl_filterE /=; first by rewrite size_picked_in_order count below_positions.
by rewrite (picked_positions n) // (priority_retrieveE n length).
qed.

lemma priority_run_streamedE n length messages priorities coins :
  sized n length messages => below n priorities => are_priority_coins n length coins =>
  Priority.run_streamed messages priorities coins = Some (priority_outcome messages priorities coins
    (otp_each (picked_in_order messages (shuffled coins.`Priority.Coins_draws))
       coins.`Priority.Coins_pads)).
proof.
move=> fit inside [^pads_fit [pads_count _] ^valid /is_map_shuffled ^map_w [count _]].
have query := below_positions _ _ _ map_w inside.
rewrite /Priority.run_streamed /priority_outcome (shuffleE n) //= (priority_gen_queryE n) //=.
rewrite priority_setupE ?pads_count //= (priority_gen_res_streamedE n length) //=.
rewrite priority_obl_filterE /=; first by rewrite size_otp_each size_picked_in_order count.
by rewrite (priority_retrieveE n length) ?sized_reordered //= (picked_positions n).
qed.
