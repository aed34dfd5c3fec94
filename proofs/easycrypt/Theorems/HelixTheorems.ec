(* Helix OT (Theorem 1). Theorems.ec says how to read a statement. *)

require import AllCore Distr Prelude Common HelixGames.
require Helix Tbcs HelixPrivacy HelixRuns TbcsIndex.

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

(* The premises above admit every size, and the games draw exactly the spec's coins *)

lemma helix_inputs_exact messages index :
  holds (Helix.valid_inputs messages index) <=> is_database messages /\ index < size messages.
proof. exact: HelixRuns.helix_inputs_exact. qed.

lemma helix_coins_exact messages index :
  holds (Helix.valid_inputs messages index) =>
  uniform_on (helix_coins (size messages) (width messages))
    (fun coins => holds (Helix.valid_run messages index coins)).
proof. exact: HelixRuns.helix_coins_exact. qed.
