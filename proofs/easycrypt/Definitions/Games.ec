(* The two games for one party of one protocol. Each party's games are a clone of `Privacy`.

   The party learns nothing but what it `knows` if some simulator makes the two games equally
   likely to return true, for all valid inputs and every distinguisher. No bound is put on a
   distinguisher's time, and it may start with any state, such as a copy of all the inputs. *)

require import AllCore Distr.

abstract theory Privacy.
  type database, picks, coins, view, known.

  (* The coins of a run on this database. *)
  op random : database -> coins distr.

  (* The party's view in the spec's run, or `None` if that panics. *)
  op sees : database -> picks -> coins -> view option.

  (* What the ideal world tells the party: its input, its output and the public sizes. *)
  op knows : database -> picks -> known.

  module type Distinguisher = {
    proc guess(view : view option) : bool
  }.

  module type Simulator = {
    proc simulate(known : known) : view
  }.

  module Real (D : Distinguisher) = {
    proc main(messages : database, picks : picks) : bool = {
      var coins, guess;
      coins <$ random messages;
      guess <@ D.guess(sees messages picks coins);
      return guess;
    }
  }.

  (* `D` never gets `None` here, so it would notice a panic. *)
  module Ideal (S : Simulator) (D : Distinguisher) = {
    proc main(messages : database, picks : picks) : bool = {
      var view, guess;
      view <@ S.simulate(knows messages picks);
      guess <@ D.guess(Some view);
      return guess;
    }
  }.
end Privacy.
