(* Priority OT (Theorem 2). Theorems.ec says how to read a statement. *)

require import AllCore Distr Prelude Common PriorityGames.
require Priority Shuffle PriorityCorrect PriorityInputs PriorityPrivacy ShuffleModel.

lemma shuffle_uniform n : 0 <= n => dmap (ddraws n) Shuffle.shuffle = dmap (dpermutation n) Some.
proof. exact: ShuffleModel.shuffle_uniform. qed.

(* Definition 5: the messages come in the order of the priorities. *)
lemma priority_correct messages picks coins :
  holds (Priority.valid_run messages picks coins) => all ((<=) 0) coins.`Priority.Coins_draws =>
  omap Priority.Run_output (Priority.run messages picks coins)
  = Some (picked_in_order messages picks).
proof. exact: PriorityCorrect.priority_correct. qed.

lemma priority_sender_private (D <: PrioritySender.Distinguisher) &m messages picks :
  holds (Priority.valid_inputs messages picks) =>
  Pr[PrioritySender.Real(D).main(messages, picks) @ &m : res]
  = Pr[PrioritySender.Ideal(PrioritySenderSimulator, D).main(messages, picks) @ &m : res].
proof. exact: (PriorityPrivacy.priority_sender_private D). qed.

lemma priority_helper_private (D <: PriorityHelper.Distinguisher) &m messages picks :
  holds (Priority.valid_inputs messages picks) =>
  Pr[PriorityHelper.Real(D).main(messages, picks) @ &m : res]
  = Pr[PriorityHelper.Ideal(PriorityHelperSimulator, D).main(messages, picks) @ &m : res].
proof. exact: (PriorityPrivacy.priority_helper_private D). qed.

lemma priority_receiver_private (D <: PriorityReceiver.Distinguisher) &m messages picks :
  holds (Priority.valid_inputs messages picks) =>
  Pr[PriorityReceiver.Real(D).main(messages, picks) @ &m : res]
  = Pr[PriorityReceiver.Ideal(PriorityReceiverSimulator, D).main(messages, picks) @ &m : res].
proof. exact: (PriorityPrivacy.priority_receiver_private D). qed.

(* The premises above admit every size, and the games draw exactly the spec's coins *)

lemma priority_inputs_exact messages picks :
  holds (Priority.valid_inputs messages picks) <=>
  is_database messages /\ is_priority_list (size messages) picks.
proof. exact: PriorityInputs.priority_inputs_exact. qed.

lemma priority_coins_exact messages picks :
  holds (Priority.valid_inputs messages picks) =>
  uniform_on (priority_coins messages) (fun coins =>
    holds (Priority.valid_run messages picks coins) /\ all ((<=) 0) coins.`Priority.Coins_draws).
proof. exact: PriorityInputs.priority_coins_exact. qed.
