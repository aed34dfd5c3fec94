(** The views of seed mode leave nothing out. *)

From mathcomp Require Import all_ssreflect.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Generated Require Bits Seed Helix Priority HelixSeeded PrioritySeeded.
From VerifiedOT.Lemmas Require Import Runtime.

Theorem helix_complete aes messages index coins s h r output :
  HelixSeeded.run aes messages index coins = Some (HelixSeeded.Build_Run output s h r) ->
  let: HelixSeeded.Build_SenderView held seed q_s := s in
  let: Helix.Build_HelperView q_t res_t := h in
  let: HelixSeeded.Build_ReceiverView n pick (HelixSeeded.Build_Coins drawn bits) res_r := r in
  [/\ (held, pick, HelixSeeded.Build_Coins drawn bits) = (messages, index, coins),
      drawn = seed /\ Helix.gen_query n pick bits = Some (q_s, q_t),
      (let? tree := Helix.fill_tree held in HelixSeeded.gen_res aes tree seed q_s) = Some res_t,
      Helix.obl_filter res_t q_t = Some res_r
    & (let? position := Bits.compose q_t in
       let? pad := Seed.pad_at aes drawn position (Vec.len res_r) in
       Helix.retrieve res_r pad) = Some output ].
Proof.
case: coins => seed bits; rewrite /HelixSeeded.run.
cbn [HelixSeeded.Coins_seed HelixSeeded.Coins_bits].
case gen_query: (Helix.gen_query _ _ _) => [[q_s q_t]|] //; step.
case fill_tree: (Helix.fill_tree _) => [tree|] //; step.
case gen_res: (HelixSeeded.gen_res _ _ _ _) => [res_t|] //; step.
case obl_filter: (Helix.obl_filter _ _) => [res_r|] //; step.
case compose: (Bits.compose _) => [position|] //; step.
case pad_at: (Seed.pad_at _ _ _ _) => [pad|] //; step.
case retrieve: (Helix.retrieve _ _) => [m|] // [<- <- <- <-].
by rewrite fill_tree compose; step; rewrite pad_at.
Qed.

Theorem priority_complete aes messages priorities coins s h r output :
  PrioritySeeded.run aes messages priorities coins
  = Some (Some (PrioritySeeded.Build_Run output s h r)) ->
  let: PrioritySeeded.Build_SenderView held seed := s in
  let: Priority.Build_HelperView q_t res_t := h in
  let: PrioritySeeded.Build_ReceiverView n picks drawn res_r := r in
  [/\ (held, picks, drawn) = (messages, priorities, coins),
      drawn = seed /\ PrioritySeeded.gen_query aes drawn n picks = Some q_t,
      PrioritySeeded.gen_res aes held seed = Some res_t,
      Priority.obl_filter res_t q_t = Some res_r
    & (let? first := Vec.get res_r N0 in
       let? kept := PrioritySeeded.setup aes drawn q_t (Vec.len first) in
       Priority.retrieve res_r kept) = Some output ].
Proof.
rewrite /PrioritySeeded.run; case: (PrioritySeeded.aborts _ _ _) => [[]|] //; step.
case gen_query: (PrioritySeeded.gen_query _ _ _ _) => [q_t|] //; step.
case gen_res: (PrioritySeeded.gen_res _ _ _) => [res_t|] //; step.
case obl_filter: (Priority.obl_filter _ _) => [res_r|] //; step.
case get: (Vec.get _ _) => [reply|] //; step.
case setup: (PrioritySeeded.setup _ _ _ _) => [kept|] //; step.
case retrieve: (Priority.retrieve _ _) => [m|] // [<- <- <- <-].
by rewrite get; step; rewrite setup.
Qed.
