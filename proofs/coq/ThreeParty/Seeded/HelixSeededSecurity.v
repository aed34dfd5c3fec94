(** Helix in seed mode is the streamed run, on the pads that the seed expands to.

    So the reduction, given the keystream, tests the real view. Given uniform bytes it tests the
    view of a streamed run on uniform coins, which is the simulator's. *)

From mathcomp Require Import all_ssreflect ssralg ssrnum rat zify.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Distribution Real Ideal Probability SeedMode Reductions.
From VerifiedOT.Generated Require Helix HelixSeeded.
From VerifiedOT.Lemmas Require Import Runtime Messages Counting Averages Xor BitsModel.
From VerifiedOT.Common Require Import TapeModel Keystream.
From VerifiedOT.ThreeParty.Helix Require Import Phases Runs.
From VerifiedOT.ThreeParty.Helix Require Security.

Section Security.
Variables (aes : Seed.Cipher) (messages : seq message) (index : usize).
Hypothesis cipher : returns_blocks aes.
Hypothesis valid : Helix.valid_inputs messages index = Some true.
Local Notation n := (size messages).
Local Notation length := (width messages).
Local Notation leaves := (2 ^ up_log 2 n).
Local Notation real view := (helix_seeded_real aes view messages index).

Let formed : well_formed messages. Proof. by case/valid_inputsP: valid. Qed.

Lemma tree_limits : within_limits leaves length.
Proof.
have /andP[/and4P[_ _ wide narrow] _] := formed.
rewrite /within_limits expn_gt0 wide narrow of_nat_exp2 !andbT; apply/N.leb_le.
by apply: (N.pow_le_mono_r 2 _ 28) => //; have := height_low formed; rewrite /height_of; lia.
Qed.

Definition expand (c : helix_seeded_space n) : Helix.Coins :=
  Helix.Build_Coins (seed_pads aes (tval c.1) leaves length) c.2.

Lemma expand_fit c : coins_fit messages (expand c).
Proof. by split; [apply: sized_seed_pads | apply: size_tuple]. Qed.

Lemma position_small (c : helix_seeded_space n) : value (helper_share index c.2) < leaves.
Proof. by rewrite value_small // size_helper_share size_tuple. Qed.

Lemma seeded_runE (c : helix_seeded_space n) :
  let pads := Helix.Coins_pads (expand c) in
  let q_t := helper_share index c.2 in
  HelixSeeded.run aes messages index (helix_seeded_coins c)
  = Some (HelixSeeded.Build_Run (picked messages index)
      (HelixSeeded.Build_SenderView messages (tval c.1) c.2)
      (Helix.Build_HelperView q_t (otp_each (xor_order (value c.2) (tree_of messages)) pads))
      (HelixSeeded.Build_ReceiverView #n index (helix_seeded_coins c)
         (otp (picked messages index) (nth [::] pads (value q_t))))).
Proof.
move=> pads q_t; have fit := expand_fit c; have key := size_tuple c.1.
have /valid_inputsP[/andP[_ shape] inside] := valid.
have low : size c.2 <= 28 by rewrite size_tuple height_low.
have tree_shape : sized (2 ^ size c.2) length (tree_of messages) by rewrite size_tuple sized_tree.
have pads_shape : sized (2 ^ size c.2) length pads by rewrite size_tuple sized_seed_pads.
have count := sized_size (sized_otp_each (sized_xor_order tree_shape (value_small erefl)) pads_shape).
rewrite /HelixSeeded.run (gen_queryE _ (height_low formed) (size_tuple c.2)) (fill_treeE formed); step.
rewrite /HelixSeeded.gen_res (getE [::] (i := 0)) ?size_mkseq ?expn_gt0 //; step.
rewrite !lenE size_mkseq (sized_nth tree_shape) ?expn_gt0 // (padsE cipher key tree_limits); step.
rewrite (gen_res_streamedE low tree_shape pads_shape); step.
rewrite obl_filterE ?composeE ?size_helper_share //; step.
rewrite nth_otp_each (nth_helper_share valid fit (sized_size tree_shape)) {1 2 3}/picked nth_tree //.
rewrite lenE (size_picked_pad valid fit) ?size_tuple ?position_small //.
rewrite (pad_atE cipher key tree_limits (position_small c)); step.
by rewrite retrieveE // (sized_nth shape) // (sized_nth (sized_seed_pads _ _ _ _)) ?position_small.
Qed.

Lemma correct_on_inputs coins :
  HelixSeeded.valid_run messages index coins = Some true ->
  omap HelixSeeded.Run_output (HelixSeeded.run aes messages index coins)
  = Some (picked messages index).
Proof.
rewrite /HelixSeeded.valid_run valid valid_seedE (heightE (height_low formed)); step.
case: coins => seed bits; case: ifP => // key []; rewrite eqbE => levels.
by rewrite (seeded_runE (Tuple key, Tuple levels)).
Qed.

Let zero : helix_seeded_space n := (zero_bytes 32, [tuple of nseq _ false]).

Theorem sender_private :
  same_distribution (real HelixSeeded.Run_sender) (helix_seeded_sender_sim messages).
Proof. by apply: (same_coins zero) => c; rewrite /helix_seeded_real seeded_runE. Qed.

Theorem receiver_private :
  same_distribution (real HelixSeeded.Run_receiver)
    (helix_seeded_receiver_sim aes n length index (picked messages index)).
Proof.
apply: (same_coins zero) => c; rewrite /helix_seeded_real seeded_runE /helix_seeded_receiver_sim.
have -> : N.lxor index (odflt N0 (Bits.compose c.2)) = #(value (helper_share index c.2)).
  rewrite value_helper_share ?(index_small valid (expand_fit c)) // of_nat_nxor N2Nat.id.
  by rewrite composeE ?size_tuple ?height_low.
by rewrite (pad_atE cipher (size_tuple c.1) tree_limits (position_small c)).
Qed.

Lemma helper_advantage test :
  advantage test (real HelixSeeded.Run_helper) (helix_helper_sim n length)
  = keystream_advantage aes (leaves * length) 0 (helix_reduction messages index test).
Proof.
rewrite (keystream_advantageE _ cipher (fits_pads tree_limits)) //; congr (`|_ - _|)%R.
  apply: eq_probability => c; rewrite /helix_seeded_real seeded_runE /helix_reduction.
  rewrite (pads_from_tapeE tree_limits) ?size_stream_of //; step.
  by rewrite (run_streamedE valid (expand_fit c)).
rewrite -(same_probability test (Security.helix_streamed_helper_private _ _ valid)).
rewrite !probabilityE [LHS]mean_pair [RHS]mean_pair; apply: eq_mean => bits.
rewrite (mean_reindex _ (cut_pads_bij leaves length)) mean_pair -[LHS](mean_const (zero_bytes 0)).
apply: eq_mean => no_draws; apply: eq_mean => tape.
rewrite /helix_reduction (pads_from_tapeE tree_limits) ?size_tuple // -cut_padsE.
by rewrite /helix_real; step; case: (Helix.run_streamed _ _ _).
Qed.

Theorem helper_private test :
  (advantage test (real HelixSeeded.Run_helper) (helix_helper_sim n length)
   <= keystream_advantage aes (leaves * length) 0 (helix_reduction messages index test))%R.
Proof. by rewrite helper_advantage; apply: Order.POrderTheory.lexx. Qed.

End Security.

Theorem correct aes messages index coins :
  returns_blocks aes -> HelixSeeded.valid_run messages index coins = Some true ->
  omap HelixSeeded.Run_output (HelixSeeded.run aes messages index coins)
  = Some (picked messages index).
Proof.
move=> cipher valid; apply: (correct_on_inputs _ _ _ cipher _ _ valid).
by move: valid; rewrite /HelixSeeded.valid_run; case: (Helix.valid_inputs _ _) => [[]|].
Qed.
