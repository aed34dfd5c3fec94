(* Supersonic OT (Theorem 1 of its paper). Theorems.ec says how to read a statement. *)

require import AllCore Distr Prelude Common SupersonicGames.
require Helix Supersonic SupersonicIsHelix SupersonicPrivacy.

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

(* The premises above admit every size, and the games draw exactly the spec's coins *)

lemma supersonic_inputs_exact messages :
  holds (Supersonic.valid_pair messages) <=> is_database (as_list messages).
proof. exact: SupersonicIsHelix.supersonic_inputs_exact. qed.

lemma supersonic_coins_exact messages :
  holds (Supersonic.valid_pair messages) =>
  uniform_on (supersonic_coins (size messages.`1))
    (fun coins => holds (Supersonic.valid_run messages coins)).
proof. exact: SupersonicIsHelix.supersonic_coins_exact. qed.
