(* Theorem 1 of the Supersonic paper, as a corollary of Helix's.

   A distinguisher for a party of Supersonic becomes one for that party of Helix at n = 2, by
   renaming the view. It succeeds equally often there, in the real game and in the ideal one. *)

require import AllCore Distr Prelude Common Uniform.
require import HelixGames SupersonicGames BitStrings HelixRuns HelixPrivacy SupersonicIsHelix.
require Helix Supersonic.

(* Back from Helix's terms *)

op as_pair (two : message list) : pair = (picked two 0, picked two 1).

op as_supersonic_coins (coins : Helix.Coins) : Supersonic.Coins =
  {| Supersonic.Coins_keys = as_pair coins.`Helix.Coins_pads;
     Supersonic.Coins_bit = head false coins.`Helix.Coins_bits |}.

op as_sender (view : Helix.SenderView) : Supersonic.SenderView =
  {| Supersonic.SenderView_messages = as_pair view.`Helix.SenderView_messages;
     Supersonic.SenderView_keys = as_pair view.`Helix.SenderView_pads;
     Supersonic.SenderView_q_1 = head false view.`Helix.SenderView_q_s |}.

op as_helper (view : Helix.HelperView) : Supersonic.HelperView =
  {| Supersonic.HelperView_q_2 = head false view.`Helix.HelperView_q_t;
     Supersonic.HelperView_res = as_pair view.`Helix.HelperView_res_t |}.

op as_receiver (view : Helix.ReceiverView) : Supersonic.ReceiverView =
  {| Supersonic.ReceiverView_s = view.`Helix.ReceiverView_index = 1;
     Supersonic.ReceiverView_coins = as_supersonic_coins view.`Helix.ReceiverView_coins;
     Supersonic.ReceiverView_reply = view.`Helix.ReceiverView_res_r |}.

lemma as_listK p : as_pair (as_list p) = p.
proof. by case: p. qed.

lemma views_are_helix messages s coins :
  let run = Supersonic.run messages s coins in
  let run' = Helix.run (as_list messages) (b2i s) (as_helix_coins coins) in
  omap Supersonic.Run_sender run = omap as_sender (omap Helix.Run_sender run') /\
  omap Supersonic.Run_helper run = omap as_helper (omap Helix.Run_helper run') /\
  omap Supersonic.Run_receiver run = omap as_receiver (omap Helix.Run_receiver run').
proof.
rewrite /= -supersonic_is_helix; case: (Supersonic.run messages s coins) => //= run.
rewrite /as_helix /as_helix_coins /as_sender /as_helper /as_receiver /as_supersonic_coins /=.
by rewrite !as_listK /#.
qed.

(* The couplings *)

lemma fitting_twoP length pads bits :
  fitting 2 length pads bits =>
  keys_fit length (as_pair pads) /\ as_list (as_pair pads) = pads /\ [head false bits] = bits.
proof.
rewrite /fitting /sized levels2 Ring.IntID.expr1 => -[[+ +] /size_eq1 [bit ->]].
by case: pads => [|k0 [|k1 [|k2 rest]]] //=; smt(size_ge0).
qed.

lemma coins_coupling (messages : pair) :
  coupling (supersonic_coins (size messages.`1))
    (helix_coins (size (as_list messages)) (width (as_list messages)))
    as_helix_coins as_supersonic_coins.
proof.
have ^ /supersonic_coins_uniform coins /(helix_coins_uniform 2) coins' := size_ge0 messages.`1.
apply: (uniform_coupling _ _ _ _ _ _ coins coins'); rewrite /as_helix_coins /as_supersonic_coins.
+ by case=> keys bit /=; rewrite fitting_of_two as_listK.
by case=> pads bits /= /fitting_twoP.
qed.

op as_lists (x : pair * bool) = (as_list x.`1, [x.`2]).

op as_pairs (x : message list * bool list) = (as_pair x.`1, head false x.`2).

lemma keys_coupling (messages : pair) :
  coupling (pads_and_bits (size (as_list messages)) (width (as_list messages)))
    (keys_and_bit (size messages.`1)) as_pairs as_lists.
proof.
have ^ /(pads_and_bits_uniform 2) pads /keys_and_bit_uniform keys := size_ge0 messages.`1.
apply: (uniform_coupling _ _ _ _ _ _ pads keys); rewrite /as_lists /as_pairs.
+ by case=> two bits /= /fitting_twoP.
by case=> p bit /=; rewrite fitting_of_two as_listK.
qed.

(* The reductions *)

module AsSender (D : SupersonicSender.Distinguisher) = {
  proc guess(view : Helix.SenderView option) : bool = {
    var guess;
    guess <@ D.guess(omap as_sender view);
    return guess;
  }
}.

module AsHelper (D : SupersonicHelper.Distinguisher) = {
  proc guess(view : Helix.HelperView option) : bool = {
    var guess;
    guess <@ D.guess(omap as_helper view);
    return guess;
  }
}.

module AsReceiver (D : SupersonicReceiver.Distinguisher) = {
  proc guess(view : Helix.ReceiverView option) : bool = {
    var guess;
    guess <@ D.guess(omap as_receiver view);
    return guess;
  }
}.

(* The games *)

lemma through (real real' ideal' ideal : real) :
  real' = ideal' => real = real' => ideal' = ideal => real = ideal.
proof. by move=> -> -> ->. qed.

lemma supersonic_sender_private (D <: SupersonicSender.Distinguisher) &m messages s :
  holds (Supersonic.valid_pair messages) =>
  Pr[SupersonicSender.Real(D).main(messages, s) @ &m : res]
  = Pr[SupersonicSender.Ideal(SupersonicSenderSimulator, D).main(messages, s) @ &m : res].
proof.
move=> /(valid_inputs_is_helix _ s) valid.
apply: (through _ _ _ _ (helix_sender_private (AsSender(D)) &m _ _ (b2i_ge0 s) valid));
  byequiv=> //; proc; inline *; wp; call (: true); wp.
+ have [onto [mass into]] := coins_coupling messages; have views := views_are_helix messages s.
  rnd as_helix_coins as_supersonic_coins; auto=> &1 &2 /> _ _ coins /into [-> <-] /=.
  by have /= [#] := views coins.
have [onto [mass into]] := keys_coupling messages.
rnd as_pairs as_lists; auto=> &1 &2 /> _ _ drawn /into [-> <-] /=.
by rewrite /as_sender /= as_listK.
qed.

lemma supersonic_helper_private (D <: SupersonicHelper.Distinguisher) &m messages s :
  holds (Supersonic.valid_pair messages) =>
  Pr[SupersonicHelper.Real(D).main(messages, s) @ &m : res]
  = Pr[SupersonicHelper.Ideal(SupersonicHelperSimulator, D).main(messages, s) @ &m : res].
proof.
move=> /(valid_inputs_is_helix _ s) valid.
apply: (through _ _ _ _ (helix_helper_private (AsHelper(D)) &m _ _ (b2i_ge0 s) valid));
  byequiv=> //; proc; inline *; wp; call (: true); wp.
+ have [onto [mass into]] := coins_coupling messages; have views := views_are_helix messages s.
  rnd as_helix_coins as_supersonic_coins; auto=> &1 &2 /> _ _ coins /into [-> <-] /=.
  by have /= [#] := views coins.
have [onto [mass into]] := keys_coupling messages.
by rnd as_pairs as_lists; auto=> &1 &2 /> _ _ drawn /into [-> <-] /=.
qed.

lemma supersonic_receiver_private (D <: SupersonicReceiver.Distinguisher) &m messages s :
  holds (Supersonic.valid_pair messages) =>
  Pr[SupersonicReceiver.Real(D).main(messages, s) @ &m : res]
  = Pr[SupersonicReceiver.Ideal(SupersonicReceiverSimulator, D).main(messages, s) @ &m : res].
proof.
move=> /(valid_inputs_is_helix _ s) valid.
apply: (through _ _ _ _ (helix_receiver_private (AsReceiver(D)) &m _ _ (b2i_ge0 s) valid));
  byequiv=> //; proc; inline *; wp; call (: true); wp.
+ have [onto [mass into]] := coins_coupling messages; have views := views_are_helix messages s.
  rnd as_helix_coins as_supersonic_coins; auto=> &1 &2 /> _ _ coins /into [-> <-] /=.
  by have /= [#] := views coins.
have [onto [mass into]] := coins_coupling messages.
symmetry; rnd as_helix_coins as_supersonic_coins; auto=> &1 &2 /> _ _ coins /into [-> back] /=.
by rewrite /as_receiver /= -back /=; rewrite /chosen /as_list /#.
qed.
