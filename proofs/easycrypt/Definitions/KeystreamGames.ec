(* What seed mode asks of the cipher: the games that tell its keystream from uniform bytes. *)

require import AllCore Distr Prelude Common.
require Seed Tape.

(* All that any theorem assumes of the cipher. *)
op returns_blocks (aes : Seed.Cipher) : bool =
  forall key block, size key = 32 => size block = 16 => size (aes key block) = 16.

op dseed : u8 list distr = dbytes 32.

abstract theory KeystreamGames.
  type picks.

  (* How much of each stream a run on this database uses. *)
  op pad_bytes : message list -> int.
  op draw_bytes : message list -> int.

  (* It is told the inputs of the run, and is given neither the seed nor the cipher. *)
  module type Adversary = {
    proc guess(messages : message list, picks : picks, pad_tape draw_tape : u8 list) : bool
  }.

  (* The starts of the two streams of one seed. By `keystream_counter_mode`, neither panics. *)
  module Real (A : Adversary) = {
    proc main(aes : Seed.Cipher, messages : message list, picks : picks) : bool = {
      var seed, pad_tape, draw_tape, guess;
      seed <$ dseed;
      pad_tape <- oget (Seed.keystream aes seed Seed.PAD_STREAM 0 (pad_bytes messages));
      draw_tape <- oget (Seed.keystream aes seed Seed.DRAW_STREAM 0 (draw_bytes messages));
      guess <@ A.guess(messages, picks, pad_tape, draw_tape);
      return guess;
    }
  }.

  module Ideal (A : Adversary) = {
    proc main(messages : message list, picks : picks) : bool = {
      var pad_tape, draw_tape, guess;
      pad_tape <$ dbytes (pad_bytes messages);
      draw_tape <$ dbytes (draw_bytes messages);
      guess <@ A.guess(messages, picks, pad_tape, draw_tape);
      return guess;
    }
  }.
end KeystreamGames.

(* The spec's draws for a shuffle of `n` items, from as many uniform bytes as it allows. *)
op draws_of_bytes (n : int) : usize list distr =
  dmap (dbytes (oget (Seed.draw_bytes n))) (fun tape => (oget (Tape.draws_from_tape tape n)).`1).

(* The probability that those bytes run dry. *)
op dry_probability (n : int) : real = mu (draws_of_bytes n) (fun draws => size draws < n).
