(* Priority's helper in seed mode: from the keystream to uniform bytes, and from those to uniform
   coins. *)

require import AllCore Distr SDist StdOrder Prelude Common.
require import PriorityGames KeystreamGames SeededGames Uniform.
require import ShuffleModel PriorityInputs PriorityPrivacy.
require import Keystream TapePads TapeDraws DrawsUniform PrioritySeededRun.
require Seed Tape Priority PrioritySeeded.
import RealOrder.

op view_of messages priorities pads (draws : usize list) : Priority.HelperView option =
  if size draws < size messages then None else
  omap Priority.Run_helper (Priority.run_streamed messages priorities
    {| Priority.Coins_pads = pads; Priority.Coins_draws = draws |}).

(* The helper's view with uniform pads, and draws from `d`. *)
op views messages priorities (d : usize list distr) : Priority.HelperView option distr =
  dlet d (fun draws => dmap (dpads (size messages) (width messages)) (fun pads =>
    view_of messages priorities pads draws)).

lemma views_of_bytes messages priorities :
  within_limits (size messages) (width messages) =>
  views messages priorities (draws_of_bytes (size messages))
  = dlet (dbytes (size messages * width messages)) (fun pad_tape =>
      dmap (dbytes (oget (Seed.draw_bytes (size messages)))) (fun draw_tape =>
        view_of messages priorities
          (oget (Tape.pads_from_tape pad_tape (size messages) (width messages)))
          (oget (Tape.draws_from_tape draw_tape (size messages))).`1)).
proof.
move=> limits; rewrite /views -oget_tape_pads // dlet_dmap /= eq_sym /dmap dlet_swap.
apply: eq_dlet => // draw_tape /=; rewrite dlet_dlet.
by apply: eq_dlet => // tape; rewrite /(\o) /= dlet_unit.
qed.

lemma views_of_coins messages priorities :
  views messages priorities (ddraws (size messages))
  = dmap (priority_coins messages)
      (fun coins => omap Priority.Run_helper (Priority.run_streamed messages priorities coins)).
proof.
rewrite /priority_coins dmap_comp dmap_dprodE_swap; apply: in_eq_dlet => draws.
have [_ [_ -> [count _]]] := ddraws_uniform _ (size_ge0 messages).
by rewrite /view_of /(\o) /= count ltzz.
qed.

section.
declare module D <: PriorityHelper.Distinguisher.

local clone Dist as Views with type a <- Priority.HelperView option proof *.

lemma priority_on_keystream &m cipher database wanted :
  returns_blocks cipher => holds (Priority.valid_inputs database wanted) =>
  Pr[PrioritySeededReal(D).main(cipher, database, wanted) @ &m : res]
  = Pr[PriorityKeystream.Real(PriorityReduction(D)).main(cipher, database, wanted) @ &m : res].
proof.
move=> blocks ^inputs /priority_inputs_exact [[limits _] _].
have count : 1 <= size database <= 268435456 by smt().
byequiv (: ={glob D, arg} /\ arg{1} = (cipher, database, wanted) ==> ={res}) => //.
proc; inline *; wp; call (: true); auto => /> seed /size_seed key.
rewrite pad_streamE // draw_bytesE //=.
have [tape used [-> /= -> /=]] := draw_streamE _ _ _ blocks key count.
have /= := priority_seeded_runE _ _ _ _ blocks inputs key.
case: (size (seed_draws cipher seed (size database)) < size database) => [_ -> //|_].
by case=> run [-> [_ ->]].
qed.

local lemma on_uniform_bytes &m database wanted :
  within_limits (size database) (width database) =>
  Pr[PriorityKeystream.Ideal(PriorityReduction(D)).main(database, wanted) @ &m : res]
  = Pr[Views.Sample(D).main(views database wanted (draws_of_bytes (size database))) @ &m : res].
proof.
move=> limits; byequiv => //; proc; inline *; wp; call (: true); rndsem* {1} 0.
by rnd; skip => />; rewrite views_of_bytes.
qed.

local module Streamed = {
  proc main(messages : message list, priorities : usize list) : bool = {
    var coins, view, guess;
    coins <$ priority_coins messages;
    view <- omap Priority.Run_helper (Priority.run_streamed messages priorities coins);
    guess <@ D.guess(view);
    return guess;
  }
}.

local lemma on_uniform_coins &m database wanted :
  Pr[PriorityStreamedHelper.Real(D).main(database, wanted) @ &m : res]
  = Pr[Views.Sample(D).main(views database wanted (ddraws (size database))) @ &m : res].
proof.
have -> : Pr[PriorityStreamedHelper.Real(D).main(database, wanted) @ &m : res]
  = Pr[Streamed.main(database, wanted) @ &m : res] by byequiv => //; proc; call (: true); auto.
byequiv => //; proc; call (: true); rndsem* {1} 0.
by rnd; skip => />; rewrite views_of_coins.
qed.

lemma priority_on_uniform_bytes &m messages priorities :
  holds (Priority.valid_inputs messages priorities) =>
  `| Pr[PriorityKeystream.Ideal(PriorityReduction(D)).main(messages, priorities) @ &m : res]
     - Pr[PriorityHelper.Ideal(PriorityHelperSimulator, D).main(messages, priorities) @ &m : res] |
  <= dry_probability (size messages).
proof.
move=> ^inputs /priority_inputs_exact [[limits _] _].
have -> : Pr[PriorityHelper.Ideal(PriorityHelperSimulator, D).main(messages, priorities) @ &m : res]
  = Pr[PriorityStreamedHelper.Real(D).main(messages, priorities) @ &m : res].
+ by rewrite (priority_streamed_helper_private D) //; byequiv => //; sim.
rewrite on_uniform_bytes // on_uniform_coins; apply: (ler_trans _ _ _ (Views.adv_sdist D &m _ _)).
by apply: (ler_trans _ _ _ (sdist_dlet _ _ _)); apply: draws_close => /#.
qed.

lemma priority_seeded_helper_private &m aes messages priorities :
  returns_blocks aes => holds (Priority.valid_inputs messages priorities) =>
  `| Pr[PrioritySeededReal(D).main(aes, messages, priorities) @ &m : res]
     - Pr[PriorityHelper.Ideal(PriorityHelperSimulator, D).main(messages, priorities) @ &m : res] |
  <= `| Pr[PriorityKeystream.Real(PriorityReduction(D)).main(aes, messages, priorities) @ &m : res]
        - Pr[PriorityKeystream.Ideal(PriorityReduction(D)).main(messages, priorities) @ &m : res] |
     + dry_probability (size messages).
proof.
move=> cipher inputs; rewrite priority_on_keystream //.
by have := priority_on_uniform_bytes &m _ _ inputs => /#.
qed.
end section.
