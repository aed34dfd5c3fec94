(* The results, for every n, t, message length and database that the spec admits.

   Qualified names such as `Helix.run` are generated from spec/. They return `None` where Rust would
   panic, so `… = Some x` also says that nothing panics. A `usize` is an integer here: hence the
   premises that a number is not negative. `Real` and `Ideal` are in Definitions/Games.ec, and each
   party's view, knowledge and simulator in the other files of that folder. *)

require import AllCore Distr Prelude Common HelixGames PriorityGames SupersonicGames.
require import IntDiv KeystreamGames SeededGames.
require Helix HelixSeeded Priority PrioritySeeded Seed Shuffle Supersonic Tbcs.
require HelixPrivacy HelixRuns SupersonicIsHelix SupersonicPrivacy TbcsIndex.
require PriorityCorrect PriorityInputs PriorityPrivacy ShuffleModel.
require DrawsUniform HelixSeededSecurity Keystream PrioritySeededRun PrioritySeededSecurity.

(* Helix OT (Theorem 1) *)

lemma tbcs_xor b messages :
  holds (Tbcs.valid_tbcs b messages) =>
  Tbcs.tbcs b messages = Some (mkseq (fun i => picked messages (xor_index i b)) (size messages)).
proof. exact: TbcsIndex.tbcs_xor. qed.

lemma helix_correct messages index coins :
  0 <= index => holds (Helix.valid_run messages index coins) =>
  omap Helix.Run_output (Helix.run messages index coins) = Some (picked messages index).
proof. exact: HelixRuns.helix_correct. qed.

lemma helix_sender_private (D <: HelixSender.Distinguisher) &m messages index :
  0 <= index => holds (Helix.valid_inputs messages index) =>
  Pr[HelixSender.Real(D).main(messages, index) @ &m : res]
  = Pr[HelixSender.Ideal(HelixSenderSimulator, D).main(messages, index) @ &m : res].
proof. exact: (HelixPrivacy.helix_sender_private D). qed.

lemma helix_helper_private (D <: HelixHelper.Distinguisher) &m messages index :
  0 <= index => holds (Helix.valid_inputs messages index) =>
  Pr[HelixHelper.Real(D).main(messages, index) @ &m : res]
  = Pr[HelixHelper.Ideal(HelixHelperSimulator, D).main(messages, index) @ &m : res].
proof. exact: (HelixPrivacy.helix_helper_private D). qed.

lemma helix_receiver_private (D <: HelixReceiver.Distinguisher) &m messages index :
  0 <= index => holds (Helix.valid_inputs messages index) =>
  Pr[HelixReceiver.Real(D).main(messages, index) @ &m : res]
  = Pr[HelixReceiver.Ideal(HelixReceiverSimulator, D).main(messages, index) @ &m : res].
proof. exact: (HelixPrivacy.helix_receiver_private D). qed.

(* Priority OT (Theorem 2) *)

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

(* Supersonic OT (Theorem 1 of its paper), as a corollary *)

lemma supersonic_is_helix messages s coins :
  omap as_helix (Supersonic.run messages s coins)
  = Helix.run (as_list messages) (b2i s) (as_helix_coins coins).
proof. exact: SupersonicIsHelix.supersonic_is_helix. qed.

lemma supersonic_correct messages s coins :
  holds (Supersonic.valid_run messages coins) =>
  omap Supersonic.Run_output (Supersonic.run messages s coins) = Some (chosen messages s).
proof. exact: SupersonicIsHelix.supersonic_correct. qed.

lemma supersonic_sender_private (D <: SupersonicSender.Distinguisher) &m messages s :
  holds (Supersonic.valid_pair messages) =>
  Pr[SupersonicSender.Real(D).main(messages, s) @ &m : res]
  = Pr[SupersonicSender.Ideal(SupersonicSenderSimulator, D).main(messages, s) @ &m : res].
proof. exact: (SupersonicPrivacy.supersonic_sender_private D). qed.

lemma supersonic_helper_private (D <: SupersonicHelper.Distinguisher) &m messages s :
  holds (Supersonic.valid_pair messages) =>
  Pr[SupersonicHelper.Real(D).main(messages, s) @ &m : res]
  = Pr[SupersonicHelper.Ideal(SupersonicHelperSimulator, D).main(messages, s) @ &m : res].
proof. exact: (SupersonicPrivacy.supersonic_helper_private D). qed.

lemma supersonic_receiver_private (D <: SupersonicReceiver.Distinguisher) &m messages s :
  holds (Supersonic.valid_pair messages) =>
  Pr[SupersonicReceiver.Real(D).main(messages, s) @ &m : res]
  = Pr[SupersonicReceiver.Ideal(SupersonicReceiverSimulator, D).main(messages, s) @ &m : res].
proof. exact: (SupersonicPrivacy.supersonic_receiver_private D). qed.

(* Seed mode *)

lemma helix_seeded_correct aes messages index coins :
  returns_blocks aes => 0 <= index => holds (HelixSeeded.valid_run messages index coins) =>
  omap HelixSeeded.Run_output (HelixSeeded.run aes messages index coins)
  = Some (picked messages index).
proof. exact: HelixSeededSecurity.helix_seeded_correct. qed.

lemma priority_seeded_correct aes messages picks seed :
  returns_blocks aes => holds (PrioritySeeded.valid_run messages picks seed) =>
  exists aborted,
    PrioritySeeded.aborts aes seed (size messages) = Some aborted /\
    omap (omap PrioritySeeded.Run_output) (PrioritySeeded.run aes messages picks seed)
    = Some (if aborted then None else Some (picked_in_order messages picks)).
proof. exact: PrioritySeededRun.priority_seeded_correct. qed.

(* The helper's advantage is that of an explicit adversary against the keystream. *)
lemma helix_seeded_helper_private (D <: HelixHelper.Distinguisher) &m aes messages index :
  returns_blocks aes => 0 <= index => holds (Helix.valid_inputs messages index) =>
  `| Pr[HelixSeededReal(D).main(aes, messages, index) @ &m : res]
     - Pr[HelixHelper.Ideal(HelixHelperSimulator, D).main(messages, index) @ &m : res] |
  = `| Pr[HelixKeystream.Real(HelixReduction(D)).main(aes, messages, index) @ &m : res]
       - Pr[HelixKeystream.Ideal(HelixReduction(D)).main(messages, index) @ &m : res] |.
proof. exact: (HelixSeededSecurity.helix_seeded_helper_private D). qed.

lemma priority_seeded_helper_private (D <: PriorityHelper.Distinguisher) &m aes messages picks :
  returns_blocks aes => holds (Priority.valid_inputs messages picks) =>
  `| Pr[PrioritySeededReal(D).main(aes, messages, picks) @ &m : res]
     - Pr[PriorityHelper.Ideal(PriorityHelperSimulator, D).main(messages, picks) @ &m : res] |
  <= `| Pr[PriorityKeystream.Real(PriorityReduction(D)).main(aes, messages, picks) @ &m : res]
        - Pr[PriorityKeystream.Ideal(PriorityReduction(D)).main(messages, picks) @ &m : res] |
     + dry_probability (size messages).
proof. exact: (PrioritySeededSecurity.priority_seeded_helper_private D). qed.

lemma seeded_abort_rare n : within_limits n 1 => dry_probability n < 2%r ^ (-196).
proof. by case=> limits _; apply: DrawsUniform.seeded_abort_rare. qed.

(* The reductions would hold of a keystream that repeats itself too. This one is counter mode, and
   no block is encrypted twice, within a stream or across the two. *)
lemma keystream_counter_mode aes seed stream count :
  returns_blocks aes => size seed = 32 => 0 <= count < Usize.values =>
  Seed.keystream aes seed stream 0 count
  = Some (mkseq (fun k =>
      nth witness (aes seed (oget (Seed.counter_block stream (k %/ 16)))) (k %% 16)) count).
proof. exact: Keystream.keystream_counter_mode. qed.

lemma counter_blocks_distinct :
  Seed.PAD_STREAM <> Seed.DRAW_STREAM /\
  forall stream stream' i j, 0 <= i < Usize.values => 0 <= j < Usize.values =>
    Seed.counter_block stream i = Seed.counter_block stream' j => stream = stream' /\ i = j.
proof. by split; [exact: Keystream.streams_differ | exact: Keystream.counter_blocks_distinct]. qed.

(* The premises above admit every size, and the games draw exactly the spec's coins *)

lemma helix_inputs_exact messages index :
  holds (Helix.valid_inputs messages index) <=> is_database messages /\ index < size messages.
proof. exact: HelixRuns.helix_inputs_exact. qed.

lemma priority_inputs_exact messages picks :
  holds (Priority.valid_inputs messages picks) <=>
  is_database messages /\ is_priority_list (size messages) picks.
proof. exact: PriorityInputs.priority_inputs_exact. qed.

lemma supersonic_inputs_exact messages :
  holds (Supersonic.valid_pair messages) <=> is_database (as_list messages).
proof. exact: SupersonicIsHelix.supersonic_inputs_exact. qed.

lemma helix_coins_exact messages index :
  holds (Helix.valid_inputs messages index) =>
  uniform_on (helix_coins (size messages) (width messages))
    (fun coins => holds (Helix.valid_run messages index coins)).
proof. exact: HelixRuns.helix_coins_exact. qed.

lemma priority_coins_exact messages picks :
  holds (Priority.valid_inputs messages picks) =>
  uniform_on (priority_coins messages) (fun coins =>
    holds (Priority.valid_run messages picks coins) /\ all ((<=) 0) coins.`Priority.Coins_draws).
proof. exact: PriorityInputs.priority_coins_exact. qed.

lemma supersonic_coins_exact messages :
  holds (Supersonic.valid_pair messages) =>
  uniform_on (supersonic_coins (size messages.`1))
    (fun coins => holds (Supersonic.valid_run messages coins)).
proof. exact: SupersonicIsHelix.supersonic_coins_exact. qed.
