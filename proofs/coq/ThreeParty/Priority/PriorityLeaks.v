(** What Priority OT does not survive. Each proof writes down the attack, and runs it on the closed
    form of the run. *)

From mathcomp Require Import all_ssreflect.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Distribution Real Ideal Sizes.
From VerifiedOT.Generated Require Priority.
From VerifiedOT.Lemmas Require Import Runtime Counting Messages.
From VerifiedOT.Common Require Import Maps ShuffleModel.
From VerifiedOT.ThreeParty.Priority Require Import PriorityRun PriorityInputs.

(** The helper checks whether its positions are distinct: they are if the priorities are. *)
Theorem repeated_pick_leaks n length t messages :
  database n length messages -> 2 <= t <= n ->
  exists priorities priorities',
  [/\ size priorities = t, size priorities' = t,
      all (fun p => N.to_nat p < n) (priorities ++ priorities')
    & distinguishable (priority_real Priority.run Priority.Run_helper messages priorities)
                      (priority_real Priority.run Priority.Run_helper messages priorities') ].
Proof.
case/databaseP/andP=> limits given /andP[repeats fewer]; have /andP[n_gt0 _] := limits.
have /andP[_ shape] := sized_well_formed limits given.
rewrite -(sized_size given) in n_gt0 fewer *.
have inside := below_first_indices fewer.
have inside' : below (size messages) (nseq t N0) by rewrite /below all_nseq n_gt0 orbT.
exists (first_indices t), (nseq t N0); rewrite size_mkseq size_nseq all_cat.
split=> //; first exact/andP.
pose test view := uniq (Priority.HelperView_q_t view : seq N).
apply: (distinguished_by (test := test) (a' := priority_space_inhabited _ _)) => [c|c|];
  rewrite /priority_real run_on_space //.
  apply: (@map_uniq _ _ (fun y => nth N0 (shuffled (draws_of c.2)) (N.to_nat y))).
  by rewrite (positionsK (is_map_shuffled (are_draws_of c.2))) ?uniq_first_indices.
by rewrite -(subnKC repeats) /= /test /= inE eqxx.
Qed.

(** They look up the helper's positions in the sender's map. *)
Theorem priority_sender_helper_collusion :
  exists recover, forall messages priorities,
  Priority.valid_inputs messages priorities = Some true -> forall c,
  priority_real Priority.run (fun r => recover (Priority.Run_sender r) (Priority.Run_helper r))
    messages priorities c
  = Some priorities.
Proof.
exists (fun sender helper =>
  [seq nth N0 (Priority.SenderView_q_s sender) (N.to_nat y)
  | y <- Priority.HelperView_q_t helper]).
move=> messages priorities /priority_inputsP[shape inside _] c.
by rewrite /priority_real run_on_space //= (positionsK (is_map_shuffled (are_draws_of c.2))).
Qed.

(** They undo the shuffle on the helper's ciphertexts, and decrypt with the receiver's pads. *)
Theorem priority_receiver_helper_collusion :
  exists recover, forall messages priorities,
  Priority.valid_inputs messages priorities = Some true -> forall c,
  priority_real Priority.run (fun r => recover (Priority.Run_receiver r) (Priority.Run_helper r))
    messages priorities c
  = Some messages.
Proof.
exists (fun receiver helper =>
  let: Priority.Build_Coins pads draws := Priority.ReceiverView_coins receiver in
  let inverse := positions (shuffled draws) (first_indices (size draws)) in
  otp_each (picked_in_order (Priority.HelperView_res_t helper) inverse) pads).
move=> messages priorities /priority_inputsP[shape inside _] c.
have pads_shape := sized_pads_of c.1.
rewrite /priority_real run_on_space //= size_draws_of picked_otp_each.
rewrite !(reorderedK (is_map_shuffled (are_draws_of c.2))) ?(sized_size pads_shape) //.
by rewrite (otp_eachK shape pads_shape).
Qed.

(** The helper compares the two ciphertexts that it forwards: they are under the same pad. *)
Theorem priority_pad_reuse_leaks n length messages :
  database n length messages ->
  let twice second (c : priority_space n length * priority_space n length) :=
    let? a := Priority.run messages [:: N0] (priority_coins c.1) in
    let? b := Priority.run second [:: N0] (@priority_coins n length (c.1.1, c.2.2)) in
    Some (Priority.Run_helper a, Priority.Run_helper b) in
  exists2 changed, database n length changed & distinguishable (twice messages) (twice changed).
Proof.
move=> held twice; have [changed held' differs] := another_database held.
exists changed => //.
have /databaseP/andP[/andP[n_gt0 _] shape] := held; have /databaseP/andP[_ shape'] := held'.
have inside : below n [:: N0] by rewrite /= andbT.
pose forwarded view :=
  picked_in_order (Priority.HelperView_res_t view) (Priority.HelperView_q_t view).
pose test views := forwarded views.1 == forwarded views.2.
have testE second c : sized n length second ->
    let pad := picked (pads_of c.1.1) N0 in
    oapp test false (twice second c)
    = (otp (picked messages N0) pad == otp (picked second N0) pad).
  move=> second_shape; rewrite /twice !run_on_space //; step.
  rewrite /oapp /test /forwarded /outcome; cbn -[picked_in_order positions eq_op pads_of].
  rewrite !picked_otp_each !(picked_positions (is_map_shuffled (are_draws_of _))) //=.
  by rewrite eqseq_cons andbT.
pose c := priority_space_inhabited n length.
apply: (distinguished_by (test := test) (a' := (c, c))) => [coins|coins|]; rewrite ?testE //.
  by rewrite /twice !run_on_space.
apply: contra_neq differs => /(congr1 (otp^~ (picked (pads_of c.1) N0))).
by rewrite !otpK // (sized_nth (sized_pads_of c.1)) ?(sized_nth shape) ?(sized_nth shape').
Qed.
