(* The preconditions of Priority OT admit every size, and the games draw just the valid coins. *)

require import AllCore Distr Prelude Common PriorityGames Runtime Messages Uniform.
require import PermutationMaps PermutationModel ShuffleModel PriorityRun.
require Priority.

lemma priority_inputs_exact messages priorities :
  holds (Priority.valid_inputs messages priorities) <=>
  is_database messages /\ is_priority_list (size messages) priorities.
proof.
rewrite /Priority.valid_inputs valid_messagesE /=; case: (is_database messages) => //= -[limits _].
by rewrite valid_indicesP ?size_ge0 /#.
qed.

lemma priority_inputsP messages priorities : holds (Priority.valid_inputs messages priorities) =>
  sized (size messages) (width messages) messages /\ below (size messages) priorities.
proof. by case/priority_inputs_exact => [[_ ->] [_ []]]. qed.

lemma priority_valid_runP messages priorities coins :
  holds (Priority.valid_run messages priorities coins) /\ all ((<=) 0) coins.`Priority.Coins_draws
  <=> holds (Priority.valid_inputs messages priorities)
      /\ are_priority_coins (size messages) (width messages) coins.
proof.
rewrite /Priority.valid_run; have := priority_inputs_exact messages priorities.
case: (Priority.valid_inputs _ _) => [|[]] //= [[limits _] _].
rewrite get_first 1:/# /= /Priority.valid_coins has_sizesE /are_priority_coins -valid_drawsP /=.
by rewrite /width; case: (sized _ _ _).
qed.

lemma priority_coins_uniform messages :
  uniform_on (priority_coins messages) (are_priority_coins (size messages) (width messages)).
proof.
have pads := dpads_uniform (size messages) (width messages) _ _; 1,2: exact: size_ge0.
have draws := ddraws_uniform _ (size_ge0 messages).
apply: (uniform_on_dmap _ (fun c => (Priority.Coins_pads c, Priority.Coins_draws c)) _ _ _
  (uniform_on_dprod _ _ _ _ pads draws)) => [[]|coins] /#.
qed.

lemma supp_priority_coins messages coins :
  coins \in priority_coins messages <=> are_priority_coins (size messages) (width messages) coins.
proof. by have [_ [_ ->]] := priority_coins_uniform messages. qed.

(* `valid_run` does not say that a draw is not negative, since no `usize` is. *)
lemma priority_coins_exact messages priorities :
  holds (Priority.valid_inputs messages priorities) =>
  uniform_on (priority_coins messages) (fun coins =>
    holds (Priority.valid_run messages priorities coins)
    /\ all ((<=) 0) coins.`Priority.Coins_draws).
proof.
move=> valid; apply: (uniform_on_equiv _ _ _ (priority_coins_uniform messages)) => coins /=.
by rewrite priority_valid_runP valid.
qed.
