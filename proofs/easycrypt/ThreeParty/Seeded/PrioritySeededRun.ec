(* Unless it aborts, Priority in seed mode is the streamed run on the seed's pads and draws. *)

require import AllCore Prelude Common PriorityGames KeystreamGames Runtime Messages.
require import PermutationMaps ShuffleModel PriorityRun PriorityInputs.
require import Keystream TapePads TapeDraws DrawsUniform.
require Seed Tape Priority PrioritySeeded.

lemma followE n draws item :
  are_draws n draws => 0 <= item < n => Seed.follow draws item = Some (index item (shuffled draws)).
proof.
move=> ^/is_map_shuffled map_w [count bounded] range_item; rewrite /Seed.follow count /=.
pose loop := for_range _ _ _ _.
pose tracks i position :=
  if item < i then 0 <= position < i /\ nth 0 (shuffled (take i draws)) position = item
  else position = item.
have : exists position, loop = Some position /\ tracks n position.
+ apply: for_range_invariant => [/#|/#|i position range_i @/tracks /=].
  rewrite (getE 0) ?count //= (take_nth 0) ?count // shuffled_rcons.
  have : size (shuffled (take i draws)) = i by rewrite size_shuffled size_take /#.
  move: (shuffled (take i draws)) (nth 0 draws i) (bounded i range_i) => w j range_j size_w tracked.
  exists (if position = i then j else if position = j then i else position).
  by split=> [/#|]; case: (item < i + 1) => ?; [rewrite nth_swap_in /# | smt()].
case=> position [->]; rewrite /tracks ifT 1:/# -{2}count take_size => -[inside <-].
by have [_ ->] := item_at _ _ _ map_w inside.
qed.

op seed_draws aes seed (n : int) : usize list =
  tape_draws n (stream_start aes seed Seed.DRAW_STREAM (draw_words n * 4)).

lemma draw_streamE aes seed n :
  returns_blocks aes => size seed = 32 => 1 <= n <= 268435456 =>
  exists tape used,
    Seed.keystream aes seed Seed.DRAW_STREAM 0 (draw_words n * 4) = Some tape
    /\ Tape.draws_from_tape tape n = Some (seed_draws aes seed n, used).
proof.
move=> cipher key limits; rewrite stream_startE // 1:/# /seed_draws.
have := size_stream_start aes seed Seed.DRAW_STREAM (draw_words n * 4) _; first smt().
by move: (stream_start _ _ _ _) => tape /(tape_drawsE _ _ limits) [used ?]; exists tape used.
qed.

lemma drawsE aes seed n :
  returns_blocks aes => size seed = 32 => 1 <= n <= 268435456 =>
  Seed.draws aes seed n = Some (seed_draws aes seed n).
proof.
move=> cipher key limits; rewrite /Seed.draws draw_bytesE //=.
by have [tape used [-> /= ->]] := draw_streamE _ _ _ cipher key limits.
qed.

lemma are_seed_draws aes seed n :
  0 <= n => n <= size (seed_draws aes seed n) => are_draws n (seed_draws aes seed n).
proof.
by move=> ge0 enough; rewrite are_draws_in_bounds tape_draws_in_bounds // size_stream_start /#.
qed.

lemma seeded_gen_queryE aes seed n draws priorities :
  Seed.draws aes seed n = Some draws => are_draws n draws => below n priorities =>
  PrioritySeeded.gen_query aes seed n priorities = Some (positions (shuffled draws) priorities).
proof.
move=> @/PrioritySeeded.gen_query -> valid /belowP inside /=.
rewrite /positions -{3}(mkseq_nth 0 priorities) map_mkseq.
apply: for_range_push => [|j y range_j /=]; first exact: size_ge0.
by rewrite (getE 0) //= (followE n) ?inside.
qed.

lemma seeded_setupE aes seed n length q_t :
  returns_blocks aes => size seed = 32 => within_limits n length => below n q_t =>
  PrioritySeeded.setup aes seed q_t length
  = Some (picked_in_order (seed_pads aes seed n length) q_t).
proof.
move=> cipher key limits /belowP inside.
rewrite /picked_in_order -{2}(mkseq_nth 0 q_t) map_mkseq /PrioritySeeded.setup /=.
apply: for_range_push => [|j kept range_j /=]; first exact: size_ge0.
by rewrite (getE 0) //= (pad_atE _ _ n) ?inside.
qed.

lemma priority_seeded_runE aes messages priorities seed :
  returns_blocks aes => holds (Priority.valid_inputs messages priorities) => size seed = 32 =>
  let pads = seed_pads aes seed (size messages) (width messages) in
  let draws = seed_draws aes seed (size messages) in
  if size draws < size messages then PrioritySeeded.run aes messages priorities seed = Some None
  else exists run,
    PrioritySeeded.run aes messages priorities seed = Some (Some run)
    /\ run.`PrioritySeeded.Run_output = picked_in_order messages priorities
    /\ omap Priority.Run_helper (Priority.run_streamed messages priorities
         {| Priority.Coins_pads = pads; Priority.Coins_draws = draws |})
       = Some run.`PrioritySeeded.Run_helper.
proof.
move=> cipher /priority_inputs_exact [[limits fit] [some [_]]].
rewrite -/(below _ _) => inside key /=.
have drawn := drawsE aes seed (size messages) cipher key _; first smt().
rewrite /PrioritySeeded.run /PrioritySeeded.aborts /= drawn /=.
case: (size (seed_draws aes seed (size messages)) < size messages) => //= /lezNgt.
move/(are_seed_draws _ _ _ (size_ge0 _)); move: (seed_draws _ _ _) drawn => draws drawn valid.
have ^map_w [count _] := is_map_shuffled _ _ valid.
have query := below_positions _ _ _ map_w inside.
have pads_fit := sized_seed_pads aes seed _ _ limits.
have reordered := sized_reordered _ _ _ _ map_w fit.
rewrite (priority_run_streamedE _ _ _ _ _ fit inside) 1:/# /priority_outcome /=.
rewrite (seeded_gen_queryE _ _ _ draws) //= /PrioritySeeded.gen_res /= drawn /=.
rewrite (shuffleE _ _ valid) /= get_first 1:/# /= -/(width _) padsE //=.
rewrite (priority_gen_res_streamedE _ _ _ _ _ fit pads_fit map_w) /=.
rewrite priority_obl_filterE /=; first by rewrite size_otp_each size_picked_in_order count.
have reply := sized_picked_in_order _ _ _ _
  (sized_otp_each _ _ _ (seed_pads aes seed (size messages) (width messages)) reordered) query.
have picks : 0 < size (positions (shuffled draws) priorities).
+ by rewrite size_positions; smt(size_ge0 size_eq0).
rewrite get_first /=; first by rewrite size_picked_in_order /#.
rewrite -/(width _) (sized_width _ _ _ picks reply) (seeded_setupE _ _ (size messages)) //=.
rewrite (priority_retrieveE _ _ _ _ _ reordered pads_fit query) /=.
by rewrite (picked_positions (size messages)) // /#.
qed.

lemma priority_seeded_correct aes messages priorities seed :
  returns_blocks aes => holds (PrioritySeeded.valid_run messages priorities seed) =>
  exists aborted,
    PrioritySeeded.aborts aes seed (size messages) = Some aborted /\
    omap (omap PrioritySeeded.Run_output) (PrioritySeeded.run aes messages priorities seed)
    = Some (if aborted then None else Some (picked_in_order messages priorities)).
proof.
move=> cipher valid.
have [^inputs /priority_inputs_exact [[limits _] _] key] :
  holds (Priority.valid_inputs messages priorities) /\ size seed = 32.
+ by move: valid => @/PrioritySeeded.valid_run; case: (Priority.valid_inputs _ _) => /#.
exists (size (seed_draws aes seed (size messages)) < size messages).
rewrite /PrioritySeeded.aborts drawsE // 1:/# /=.
have /= := priority_seeded_runE _ _ _ _ cipher inputs key.
by case: (size (seed_draws aes seed (size messages)) < size messages) => [_ ->|_ [run [-> [<- _]]]].
qed.
