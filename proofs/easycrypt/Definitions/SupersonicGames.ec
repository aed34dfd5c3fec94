(* Supersonic OT: the coins, each party's games, and the simulators of section 4.3 of its paper.
   Then how a run of it reads as a run of Helix. *)

require import AllCore Distr DBool Prelude Common.
require Games Helix Supersonic.

type pair = message * message.

(* The functionality. *)
op chosen (messages : pair) (s : bool) : message = if s then messages.`2 else messages.`1.

op keys_and_bit (length : int) : (pair * bool) distr = (dbytes length `*` dbytes length) `*` {0,1}.

op supersonic_coins (length : int) : Supersonic.Coins distr =
  dmap (keys_and_bit length)
    (fun (x : _ * _) => {| Supersonic.Coins_keys = x.`1; Supersonic.Coins_bit = x.`2 |}).

(* What all the games share. *)
abstract theory SupersonicParty.
  clone include Games.Privacy with
    type database <- pair,
    type picks <- bool,
    type coins <- Supersonic.Coins,
    op random <- fun (messages : pair) => supersonic_coins (size messages.`1).
end SupersonicParty.

(* The sender knows its messages. *)
clone SupersonicParty as SupersonicSender with
  type view <- Supersonic.SenderView,
  type known <- pair,
  op sees <- fun messages s coins => omap Supersonic.Run_sender (Supersonic.run messages s coins),
  op knows <- fun messages _ => messages.

module SupersonicSenderSimulator : SupersonicSender.Simulator = {
  proc simulate(messages : pair) : Supersonic.SenderView = {
    var keys, q_1;
    (keys, q_1) <$ keys_and_bit (size messages.`1);
    return {| Supersonic.SenderView_messages = messages;
              Supersonic.SenderView_keys = keys;
              Supersonic.SenderView_q_1 = q_1 |};
  }
}.

(* The helper knows the length. *)
clone SupersonicParty as SupersonicHelper with
  type view <- Supersonic.HelperView,
  type known <- int,
  op sees <- fun messages s coins => omap Supersonic.Run_helper (Supersonic.run messages s coins),
  op knows <- fun (messages : pair) _ => size messages.`1.

module SupersonicHelperSimulator : SupersonicHelper.Simulator = {
  proc simulate(length : int) : Supersonic.HelperView = {
    var ciphertexts, q_2;
    (ciphertexts, q_2) <$ keys_and_bit length;
    return {| Supersonic.HelperView_q_2 = q_2; Supersonic.HelperView_res = ciphertexts |};
  }
}.

(* The receiver knows the length, its choice and the chosen message. *)
clone SupersonicParty as SupersonicReceiver with
  type view <- Supersonic.ReceiverView,
  type known <- int * bool * message,
  op sees <- fun messages s coins => omap Supersonic.Run_receiver (Supersonic.run messages s coins),
  op knows <- fun (messages : pair) s => (size messages.`1, s, chosen messages s).

module SupersonicReceiverSimulator : SupersonicReceiver.Simulator = {
  proc simulate(length : int, s : bool, output : message) : Supersonic.ReceiverView = {
    var coins, reply;
    coins <$ supersonic_coins length;
    reply <- otp output (chosen coins.`Supersonic.Coins_keys s);
    return {| Supersonic.ReceiverView_s = s;
              Supersonic.ReceiverView_coins = coins;
              Supersonic.ReceiverView_reply = reply |};
  }
}.

(* In Helix's terms a pair is a list of two, and a bit a list of one. *)
op as_list (p : pair) : message list = [p.`1; p.`2].

op as_helix_coins (coins : Supersonic.Coins) : Helix.Coins =
  {| Helix.Coins_pads = as_list coins.`Supersonic.Coins_keys;
     Helix.Coins_bits = [coins.`Supersonic.Coins_bit] |}.

op as_helix (run : Supersonic.Run) : Helix.Run =
  let sender = run.`Supersonic.Run_sender in
  let helper = run.`Supersonic.Run_helper in
  let receiver = run.`Supersonic.Run_receiver in
  {| Helix.Run_output = run.`Supersonic.Run_output;
     Helix.Run_sender = {|
       Helix.SenderView_messages = as_list sender.`Supersonic.SenderView_messages;
       Helix.SenderView_pads = as_list sender.`Supersonic.SenderView_keys;
       Helix.SenderView_q_s = [sender.`Supersonic.SenderView_q_1] |};
     Helix.Run_helper = {|
       Helix.HelperView_q_t = [helper.`Supersonic.HelperView_q_2];
       Helix.HelperView_res_t = as_list helper.`Supersonic.HelperView_res |};
     Helix.Run_receiver = {|
       Helix.ReceiverView_n = 2;
       Helix.ReceiverView_index = b2i receiver.`Supersonic.ReceiverView_s;
       Helix.ReceiverView_coins = as_helix_coins receiver.`Supersonic.ReceiverView_coins;
       Helix.ReceiverView_res_r = receiver.`Supersonic.ReceiverView_reply |} |}.
