(* Helix OT: indices as bit strings, the coins, and each party's games and simulator. *)

require import AllCore IntDiv IntMin Distr DBool DList Prelude Common.
require Games Helix.

(* Bit strings have their most significant bit first. *)
op binary (e : int) (i : int) : bool list = mkseq (fun j => i %/ 2 ^ (e - 1 - j) %% 2 = 1) e.

op number (bits : bool list) : int = foldl (fun high bit => 2 * high + b2i bit) 0 bits.

op xor_bits (a b : bool list) : bool list = map (fun (x : _ * _) => x.`1 <> x.`2) (zip a b).

(* i ⊕ b, for an index i with no more bits than b. *)
op xor_index (i : int) (b : bool list) : int = number (xor_bits (binary (size b) i) b).

(* The height of the tree over n messages: the least e with n ≤ 2ᵉ. *)
op levels (n : int) : int = argmin (fun e => 2 ^ e) (fun leaves => n <= leaves).

(* A pad for each leaf of the tree, and a bit for each level. *)
op pads_and_bits (n length : int) : (message list * bool list) distr =
  dpads (2 ^ levels n) length `*` dlist {0,1} (levels n).

op helix_coins (n length : int) : Helix.Coins distr =
  dmap (pads_and_bits n length)
    (fun (x : _ * _) => {| Helix.Coins_pads = x.`1; Helix.Coins_bits = x.`2 |}).

(* What all the games share. *)
abstract theory HelixParty.
  clone include Games.Privacy with
    type database <- message list,
    type picks <- usize,
    type coins <- Helix.Coins,
    op random <- fun messages => helix_coins (size messages) (width messages).
end HelixParty.

(* The sender knows its messages. *)
clone HelixParty as HelixSender with
  type view <- Helix.SenderView,
  type known <- message list,
  op sees <- fun messages index coins => omap Helix.Run_sender (Helix.run messages index coins),
  op knows <- fun messages _ => messages.

(* Fig. 3. *)
module HelixSenderSimulator : HelixSender.Simulator = {
  proc simulate(messages : message list) : Helix.SenderView = {
    var pads, q_s;
    (pads, q_s) <$ pads_and_bits (size messages) (width messages);
    return {| Helix.SenderView_messages = messages;
              Helix.SenderView_pads = pads;
              Helix.SenderView_q_s = q_s |};
  }
}.

(* The helper knows the sizes. *)
clone HelixParty as HelixHelper with
  type view <- Helix.HelperView,
  type known <- int * int,
  op sees <- fun messages index coins => omap Helix.Run_helper (Helix.run messages index coins),
  op knows <- fun messages _ => (size messages, width messages).

(* Fig. 4. *)
module HelixHelperSimulator : HelixHelper.Simulator = {
  proc simulate(n length : int) : Helix.HelperView = {
    var res_t, q_t;
    (res_t, q_t) <$ pads_and_bits n length;
    return {| Helix.HelperView_q_t = q_t; Helix.HelperView_res_t = res_t |};
  }
}.

(* The receiver knows the sizes, its index and the message at that index. *)
clone HelixParty as HelixReceiver with
  type view <- Helix.ReceiverView,
  type known <- int * int * usize * message,
  op sees <- fun messages index coins => omap Helix.Run_receiver (Helix.run messages index coins),
  op knows <- fun messages index => (size messages, width messages, index, picked messages index).

(* Fig. 5. *)
module HelixReceiverSimulator : HelixReceiver.Simulator = {
  proc simulate(n length : int, index : usize, output : message) : Helix.ReceiverView = {
    var coins;
    coins <$ helix_coins n length;
    return {| Helix.ReceiverView_n = n;
              Helix.ReceiverView_index = index;
              Helix.ReceiverView_coins = coins;
              Helix.ReceiverView_res_r = otp output (picked coins.`Helix.Coins_pads index) |};
  }
}.

(* The helper in the streamed order, on which seed mode builds. Its simulator is the same. *)
clone HelixParty as HelixStreamedHelper with
  type view <- Helix.HelperView,
  type known <- int * int,
  op sees <- fun messages index coins =>
    omap Helix.Run_helper (Helix.run_streamed messages index coins),
  op knows <- fun messages _ => (size messages, width messages).
