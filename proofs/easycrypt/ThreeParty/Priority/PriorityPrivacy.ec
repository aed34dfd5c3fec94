(* Theorem 2. Each proof couples the real coins with the simulator's so that the views are equal. *)

require import AllCore Distr Prelude Common PriorityGames Messages Uniform.
require import PermutationMaps ShuffleModel PriorityRun PriorityInputs PriorityCouplings.
require Priority.

lemma priority_sender_private (D <: PrioritySender.Distinguisher) &m database priorities :
  holds (Priority.valid_inputs database priorities) =>
  Pr[PrioritySender.Real(D).main(database, priorities) @ &m : res]
  = Pr[PrioritySender.Ideal(PrioritySenderSimulator, D).main(database, priorities) @ &m : res].
proof.
case/priority_inputsP => fit inside.
byequiv (: ={glob D, arg} /\ arg{1} = (database, priorities) ==> ={res}) => //.
proc; inline *; call (: true); wp; sp; rndsem* {2} 0.
rnd to_sender from_sender; skip => />; rewrite dlet_pair.
have [onto [mass into]] := priority_sender_coupling database.
split=> // _; split=> // _ coins ^/into [-> <-] /supp_priority_coins ok.
by rewrite /= (priority_runE _ _ _ _ _ fit inside ok) /priority_outcome /to_sender.
qed.

lemma priority_streamed_helper_private
    (D <: PriorityStreamedHelper.Distinguisher) &m database priorities :
  holds (Priority.valid_inputs database priorities) =>
  Pr[PriorityStreamedHelper.Real(D).main(database, priorities) @ &m : res]
  = Pr[PriorityStreamedHelper.Ideal(PriorityHelperSimulator, D).main(database, priorities)
       @ &m : res].
proof.
move=> ^/priority_inputs_exact [_ [_ [distinct _]]] /priority_inputsP [fit inside].
have [s [map_s starts]] := extend_to_map _ _ (size_ge0 database) distinct inside.
byequiv (: ={glob D, arg} /\ arg{1} = (database, priorities) ==> ={res}) => //.
proc; inline *; call (: true); wp; sp; rndsem* {2} 0.
rnd (to_helper database s) (from_helper database s); skip => />; rewrite dlet_pair.
have [onto [mass into]] := priority_helper_coupling _ _ fit map_s.
split=> // _; split=> // _ coins ^/into [-> <-] /supp_priority_coins ok.
rewrite /= (priority_run_streamedE _ _ _ _ _ fit inside ok) /priority_outcome /to_helper /=.
by rewrite /positions -map_take starts.
qed.

(* The helper cannot tell the two orders apart. *)
lemma priority_helper_order (D <: PriorityHelper.Distinguisher) &m database priorities :
  holds (Priority.valid_inputs database priorities) =>
  Pr[PriorityHelper.Real(D).main(database, priorities) @ &m : res]
  = Pr[PriorityStreamedHelper.Real(D).main(database, priorities) @ &m : res].
proof.
case/priority_inputsP => fit inside.
byequiv (: ={glob D, arg} /\ arg{1} = (database, priorities) ==> ={res}) => //.
proc; call (: true); rnd to_streamed from_streamed; skip => />.
have [onto [mass into]] := priority_streamed_coupling database.
split=> // _; split=> // _ coins ^/into [^/supp_priority_coins ok' -> <-].
move=> /supp_priority_coins ^ok [_ /is_map_shuffled [_ [_ below_w]]] /=.
rewrite (priority_runE _ _ _ _ _ fit inside ok) (priority_run_streamedE _ _ _ _ _ fit inside ok').
by rewrite /priority_outcome /to_streamed /coins_of /= picked_in_order_otp_each.
qed.

lemma priority_helper_private (D <: PriorityHelper.Distinguisher) &m database priorities :
  holds (Priority.valid_inputs database priorities) =>
  Pr[PriorityHelper.Real(D).main(database, priorities) @ &m : res]
  = Pr[PriorityHelper.Ideal(PriorityHelperSimulator, D).main(database, priorities) @ &m : res].
proof.
move=> valid; rewrite (priority_helper_order D) // (priority_streamed_helper_private D) //.
by byequiv => //; sim.
qed.

lemma priority_receiver_private (D <: PriorityReceiver.Distinguisher) &m database priorities :
  holds (Priority.valid_inputs database priorities) =>
  Pr[PriorityReceiver.Real(D).main(database, priorities) @ &m : res]
  = Pr[PriorityReceiver.Ideal(PriorityReceiverSimulator, D).main(database, priorities) @ &m : res].
proof.
case/priority_inputsP => fit inside.
byequiv (: ={glob D, arg} /\ arg{1} = (database, priorities) ==> ={res}) => //.
proc; inline *; call (: true); wp; sp; rndsem* {2} 0.
rnd to_receiver from_receiver; skip => />; rewrite dlet_pair.
have [onto [mass into]] := priority_receiver_coupling database.
split=> // _; split=> // _ coins ^/into [-> <-] /supp_priority_coins ok.
have [_ /is_map_shuffled map_w] := ok.
rewrite /= (priority_runE _ _ _ _ _ fit inside ok) /priority_outcome /to_receiver /=.
by rewrite (picked_positions _ _ _ _ map_w inside) picked_in_order_otp_each // /#.
qed.
