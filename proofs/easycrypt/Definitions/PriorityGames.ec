(* Priority OT: its coins, each party's games, and the simulators of Figs. 6 to 8. *)

require import AllCore Distr Perms Prelude Common.
require Games Priority.

(* The receiver's input: at least one index, and none twice. *)
op is_priority_list (n : int) (priorities : usize list) : bool =
  priorities <> [] /\ uniq priorities /\ all (fun i => 0 <= i < n) priorities.

(* A uniformly random order of 0, …, n − 1. *)
op dpermutation (n : int) : usize list distr = duniform (allperms (range 0 n)).

(* Draw i is one of 0, …, i. *)
op ddraws (n : int) : usize list distr = djoin (mkseq (fun i => drange 0 (i + 1)) n).

op priority_coins (messages : message list) : Priority.Coins distr =
  dmap (dpads (size messages) (width messages) `*` ddraws (size messages))
    (fun (c : _ * _) => {| Priority.Coins_pads = c.`1; Priority.Coins_draws = c.`2 |}).

(* What all the games share. *)
abstract theory PriorityParty.
  clone include Games.Privacy with
    type database <- message list,
    type picks <- usize list,
    type coins <- Priority.Coins,
    op random <- priority_coins.
end PriorityParty.

(* The sender knows its messages. It is not told t. *)
clone PriorityParty as PrioritySender with
  type view <- Priority.SenderView,
  type known <- message list,
  op sees <- fun messages priorities coins =>
    omap Priority.Run_sender (Priority.run messages priorities coins),
  op knows <- fun messages _ => messages.

(* Fig. 6. *)
module PrioritySenderSimulator = {
  proc simulate(messages : message list) : Priority.SenderView = {
    var pads, w;
    pads <$ dpads (size messages) (width messages);
    w <$ dpermutation (size messages);
    return {| Priority.SenderView_messages = messages;
              Priority.SenderView_pads = pads;
              Priority.SenderView_q_s = w |};
  }
}.

(* The helper knows n, the length and t. *)
clone PriorityParty as PriorityHelper with
  type view <- Priority.HelperView,
  type known <- int * int * int,
  op sees <- fun messages priorities coins =>
    omap Priority.Run_helper (Priority.run messages priorities coins),
  op knows <- fun (messages : message list) (priorities : usize list) =>
    (size messages, width messages, size priorities).

(* Fig. 7, with the t positions drawn without replacement. *)
module PriorityHelperSimulator = {
  proc simulate(n length t : int) : Priority.HelperView = {
    var ciphertexts, positions;
    ciphertexts <$ dpads n length;
    positions <$ dpermutation n;
    return {| Priority.HelperView_q_t = take t positions;
              Priority.HelperView_res_t = ciphertexts |};
  }
}.

(* The receiver knows n, the length, its priorities and its output. *)
clone PriorityParty as PriorityReceiver with
  type view <- Priority.ReceiverView,
  type known <- int * int * usize list * message list,
  op sees <- fun messages priorities coins =>
    omap Priority.Run_receiver (Priority.run messages priorities coins),
  op knows <- fun (messages : message list) priorities =>
    (size messages, width messages, priorities, picked_in_order messages priorities).

(* Fig. 8. *)
module PriorityReceiverSimulator = {
  proc simulate(n length : int, priorities : usize list, output : message list)
      : Priority.ReceiverView = {
    var pads, draws;
    pads <$ dpads n length;
    draws <$ ddraws n;
    return {| Priority.ReceiverView_priorities = priorities;
              Priority.ReceiverView_coins =
                {| Priority.Coins_pads = pads; Priority.Coins_draws = draws |};
              Priority.ReceiverView_res_r = otp_each output (picked_in_order pads priorities) |};
  }
}.

(* The helper's games for the streamed order, on which seed mode builds. *)
clone PriorityParty as PriorityStreamedHelper with
  type view <- Priority.HelperView,
  type known <- int * int * int,
  op sees <- fun messages priorities coins =>
    omap Priority.Run_helper (Priority.run_streamed messages priorities coins),
  op knows <- fun (messages : message list) (priorities : usize list) =>
    (size messages, width messages, size priorities).
