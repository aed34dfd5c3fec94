(* Seed mode: the helper's real games, and the reductions to the keystream games. The ideal games
   and the simulators are those without seeds.

   EasyCrypt is not asked about running time, so it is for the reader to see that a reduction costs
   one run of the protocol and one of the distinguisher. *)

require import AllCore Distr DBool DList Prelude Common HelixGames PriorityGames KeystreamGames.
require Seed Tape Helix Priority HelixSeeded PrioritySeeded.

(* Helix *)

module HelixSeededReal (D : HelixHelper.Distinguisher) = {
  proc main(aes : Seed.Cipher, messages : message list, index : usize) : bool = {
    var seed, bits, run, guess;
    seed <$ dseed;
    bits <$ dlist {0,1} (levels (size messages));
    run <- HelixSeeded.run aes messages index
             {| HelixSeeded.Coins_seed = seed; HelixSeeded.Coins_bits = bits |};
    guess <@ D.guess(omap HelixSeeded.Run_helper run);
    return guess;
  }
}.

clone KeystreamGames as HelixKeystream with
  type picks <- usize,
  op pad_bytes <- fun messages => 2 ^ levels (size messages) * width messages,
  op draw_bytes <- fun _ => 0.

(* Takes its pads from the tape, and runs the protocol without a seed. *)
module HelixReduction (D : HelixHelper.Distinguisher) : HelixKeystream.Adversary = {
  proc guess(messages : message list, index : usize, pad_tape draw_tape : u8 list) : bool = {
    var pads, bits, coins, guess;
    pads <- oget (Tape.pads_from_tape pad_tape (2 ^ levels (size messages)) (width messages));
    bits <$ dlist {0,1} (levels (size messages));
    coins <- {| Helix.Coins_pads = pads; Helix.Coins_bits = bits |};
    guess <@ D.guess(omap Helix.Run_helper (Helix.run_streamed messages index coins));
    return guess;
  }
}.

(* Priority *)

(* `D` gets `None` if the receiver aborts. The simulator never does. *)
module PrioritySeededReal (D : PriorityHelper.Distinguisher) = {
  proc main(aes : Seed.Cipher, messages : message list, priorities : usize list) : bool = {
    var seed, run, guess;
    seed <$ dseed;
    run <- PrioritySeeded.run aes messages priorities seed;
    guess <@ D.guess(run >>= omap PrioritySeeded.Run_helper);
    return guess;
  }
}.

clone KeystreamGames as PriorityKeystream with
  type picks <- usize list,
  op pad_bytes <- fun messages => size messages * width messages,
  op draw_bytes <- fun (messages : message list) => oget (Seed.draw_bytes (size messages)).

(* Takes its pads and its draws from the tapes, and runs the protocol without a seed. *)
module PriorityReduction (D : PriorityHelper.Distinguisher) : PriorityKeystream.Adversary = {
  proc guess(messages : message list, priorities : usize list, pad_tape draw_tape : u8 list)
      : bool = {
    var pads, draws, view, guess;
    pads <- oget (Tape.pads_from_tape pad_tape (size messages) (width messages));
    draws <- (oget (Tape.draws_from_tape draw_tape (size messages))).`1;
    view <- if size draws < size messages then None else
      omap Priority.Run_helper (Priority.run_streamed messages priorities
        {| Priority.Coins_pads = pads; Priority.Coins_draws = draws |});
    guess <@ D.guess(view);
    return guess;
  }
}.
