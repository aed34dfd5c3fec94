(* Definition 5: no run panics, and the messages arrive in the order of the priorities. *)

require import AllCore Prelude Common PriorityRun PriorityInputs.
require Priority.

lemma priority_correct messages priorities coins :
  holds (Priority.valid_run messages priorities coins) =>
  all ((<=) 0) coins.`Priority.Coins_draws =>
  omap Priority.Run_output (Priority.run messages priorities coins)
  = Some (picked_in_order messages priorities).
proof.
move=> valid unsigned; have := priority_valid_runP messages priorities coins.
rewrite valid unsigned /= => -[/priority_inputsP [fit inside] coins_fit].
by rewrite (priority_runE _ _ _ _ _ fit inside coins_fit) /priority_outcome.
qed.
