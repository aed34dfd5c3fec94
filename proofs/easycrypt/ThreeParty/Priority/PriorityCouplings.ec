(* The bijections between a run's coins and a simulator's that the privacy proofs use. *)

require import AllCore Distr Prelude Common PriorityGames Messages Uniform.
require import PermutationMaps ShuffleModel PriorityRun PriorityInputs.
require Priority.

op coins_of (pads : message list) (draws : usize list) : Priority.Coins =
  {| Priority.Coins_pads = pads; Priority.Coins_draws = draws |}.

lemma coins_ofK coins : coins_of coins.`Priority.Coins_pads coins.`Priority.Coins_draws = coins.
proof. smt(). qed.

lemma are_coins_of n length pads draws :
  are_priority_coins n length (coins_of pads draws) <=> sized n length pads /\ are_draws n draws.
proof. by rewrite /are_priority_coins /coins_of. qed.

lemma pads_and_map_uniform messages :
  uniform_on (dpads (size messages) (width messages) `*` dpermutation (size messages))
    (fun (c : _ * _) => sized (size messages) (width messages) c.`1 /\ is_map (size messages) c.`2).
proof.
have pads := dpads_uniform (size messages) (width messages) _ _; 1,2: exact: size_ge0.
exact: (uniform_on_dprod _ _ _ _ pads (dpermutation_uniform _ (size_ge0 messages))).
qed.

(* The sender sees the pads and the map, and the shuffle is a bijection. *)

op to_sender (coins : Priority.Coins) : message list * usize list =
  (coins.`Priority.Coins_pads, shuffled coins.`Priority.Coins_draws).

op from_sender (view : message list * usize list) : Priority.Coins =
  coins_of view.`1 (unshuffled view.`2).

lemma priority_sender_coupling messages :
  coupling (priority_coins messages)
    (dpads (size messages) (width messages) `*` dpermutation (size messages)) to_sender from_sender.
proof.
apply: (uniform_coupling _ _ _ _ _ _ (priority_coins_uniform _) (pads_and_map_uniform _)).
+ move=> coins [pads_fit valid]; rewrite /from_sender /to_sender /=.
  by rewrite is_map_shuffled // (shuffledK _ _ valid) coins_ofK.
move=> [pads w] /= [pads_fit /unshuffledK [valid same]].
by rewrite /from_sender are_coins_of /to_sender /coins_of /= same.
qed.

(* In the streamed order the helper sees ciphertexts, which for a fixed map are a bijection of the
   pads, and the positions of the priorities. If these start the map `s`, they start the positions
   of all of `s`, which are a bijection of the map. *)

op to_helper messages s (coins : Priority.Coins) : message list * usize list =
  let w = shuffled coins.`Priority.Coins_draws in
  (otp_each (picked_in_order messages w) coins.`Priority.Coins_pads, positions w s).

op from_helper messages s (view : message list * usize list) : Priority.Coins =
  let w = placed s view.`2 in
  coins_of (otp_each (picked_in_order messages w) view.`1) (unshuffled w).

lemma priority_helper_coupling messages s :
  sized (size messages) (width messages) messages => is_map (size messages) s =>
  coupling (priority_coins messages)
    (dpads (size messages) (width messages) `*` dpermutation (size messages))
    (to_helper messages s) (from_helper messages s).
proof.
move=> fit map_s.
apply: (uniform_coupling _ _ _ _ _ _ (priority_coins_uniform _) (pads_and_map_uniform _)).
+ move=> coins [pads_fit ^valid /is_map_shuffled map_w]; rewrite /from_helper /to_helper /=.
  have sent := sized_reordered _ _ _ _ map_w fit.
  rewrite sized_otp_each // is_map_positions // (positionsK _ _ _ map_s map_w).
  by rewrite (otp_each_involutive _ _ _ _ sent pads_fit) (shuffledK _ _ valid) coins_ofK.
move=> [ciphertexts u] /= [ciphertexts_fit map_u].
have ^map_w /unshuffledK [valid same] := is_map_placed _ _ _ map_s map_u.
have sent := sized_reordered _ _ _ _ map_w fit.
rewrite /from_helper /= are_coins_of sized_otp_each // valid /to_helper /coins_of /= same.
by rewrite (otp_each_involutive _ _ _ _ sent ciphertexts_fit) (placedK _ _ _ map_s map_u).
qed.

(* The paper's order becomes the streamed one when the pads are permuted like the messages. *)

op to_streamed (coins : Priority.Coins) : Priority.Coins =
  let draws = coins.`Priority.Coins_draws in
  coins_of (picked_in_order coins.`Priority.Coins_pads (shuffled draws)) draws.

op from_streamed (coins : Priority.Coins) : Priority.Coins =
  let draws = coins.`Priority.Coins_draws in
  coins_of (picked_in_order coins.`Priority.Coins_pads (inverse (shuffled draws))) draws.

lemma priority_streamed_coupling messages :
  coupling (priority_coins messages) (priority_coins messages) to_streamed from_streamed.
proof.
apply: (uniform_coupling _ _ _ _ _ _ (priority_coins_uniform _) (priority_coins_uniform _))
  => coins [^pads_fit [count _] ^valid /is_map_shuffled map_w];
  rewrite /to_streamed /from_streamed /= are_coins_of sized_reordered ?is_map_inverse //.
+ by rewrite /coins_of /= (reorderK _ _ _ map_w count) /#.
by rewrite /coins_of /= (reorder_inverseK _ _ _ map_w count) /#.
qed.

(* The receiver's simulator draws the same coins. *)

op to_receiver (coins : Priority.Coins) : message list * usize list =
  (coins.`Priority.Coins_pads, coins.`Priority.Coins_draws).

op from_receiver (view : message list * usize list) : Priority.Coins = coins_of view.`1 view.`2.

lemma priority_receiver_coupling messages :
  coupling (priority_coins messages)
    (dpads (size messages) (width messages) `*` ddraws (size messages)) to_receiver from_receiver.
proof.
have pads := dpads_uniform (size messages) (width messages) _ _; 1,2: exact: size_ge0.
have pairs := uniform_on_dprod _ _ _ _ pads (ddraws_uniform _ (size_ge0 messages)).
by apply: (uniform_coupling _ _ _ _ _ _ (priority_coins_uniform _) pairs) => [coins|[]] /#.
qed.
