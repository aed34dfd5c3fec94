(* Theorem 1: each party's real and ideal games are equivalent.

   Each proof couples the coins of the run with those of the simulator so that the views are equal.
   For the helper the coupling is the map from coins to views, which has an inverse. *)

require import AllCore Distr Prelude Common Messages Uniform.
require import HelixGames BitStrings TbcsIndex HelixPhases HelixRuns.
require Helix.

op coins_of (x : message list * bool list) = {| Helix.Coins_pads = x.`1; Helix.Coins_bits = x.`2 |}.

op parts_of (coins : Helix.Coins) = (coins.`Helix.Coins_pads, coins.`Helix.Coins_bits).

(* The couplings *)

lemma parts_coupling n length :
  0 <= length => coupling (helix_coins n length) (pads_and_bits n length) parts_of coins_of.
proof.
move=> ^ /(helix_coins_uniform n) coins /(pads_and_bits_uniform n) parts.
by apply: (uniform_coupling _ _ _ _ _ _ coins parts) => /#.
qed.

(* `encrypt q_s` takes the pads to what the sender gives the helper. *)
op to_helper (encrypt : bool list -> message list -> message list) index coins =
  let (pads, q_s) = parts_of coins in (encrypt q_s pads, helper_share index q_s).

op from_helper (recover : bool list -> message list -> message list) index (view : _ * _) =
  let q_s = helper_share index view.`2 in coins_of (recover q_s view.`1, q_s).

lemma helper_coupling encrypt recover n length index :
  0 <= length =>
  (forall q_s x, size q_s = levels n => sized (2 ^ levels n) length x =>
     sized (2 ^ levels n) length (encrypt q_s x) /\ recover q_s (encrypt q_s x) = x /\
     sized (2 ^ levels n) length (recover q_s x) /\ encrypt q_s (recover q_s x) = x) =>
  coupling (helix_coins n length) (pads_and_bits n length)
    (to_helper encrypt index) (from_helper recover index).
proof.
move=> ^ /(helix_coins_uniform n) coins /(pads_and_bits_uniform n) parts inverse.
apply: (uniform_coupling _ _ _ _ _ _ coins parts);
  rewrite /fitting /to_helper /from_helper /coins_of /parts_of.
+ case=> pads q_s /= [fit count]; rewrite helper_shareK size_helper_share.
  by have [#] -> -> := inverse q_s pads count fit.
case=> res_t q_t /= [fit count]; rewrite helper_shareK size_helper_share.
have := inverse (helper_share index q_t) res_t _ fit; first by rewrite size_helper_share.
by move=> [#] _ _ -> ->.
qed.

(* The games *)

lemma helix_sender_private (D <: HelixSender.Distinguisher) &m messages index :
  0 <= index => holds (Helix.valid_inputs messages index) =>
  Pr[HelixSender.Real(D).main(messages, index) @ &m : res]
  = Pr[HelixSender.Ideal(HelixSenderSimulator, D).main(messages, index) @ &m : res].
proof.
move=> ge0 /helix_coins_exact [_ [_ valid]].
have [onto [mass into]] := parts_coupling (size messages) (width messages) (size_ge0 _).
byequiv (: ={glob D, arg} /\ arg{1} = (messages, index) ==> ={res}) => //.
proc; inline *; call (: true); wp; rnd parts_of coins_of; auto=> &1 &2 />.
move=> _ _ coins ^ /into [-> <-] /valid fits /=.
by rewrite runE // /outcome.
qed.

lemma helix_helper_private (D <: HelixHelper.Distinguisher) &m messages index :
  0 <= index => holds (Helix.valid_inputs messages index) =>
  Pr[HelixHelper.Real(D).main(messages, index) @ &m : res]
  = Pr[HelixHelper.Ideal(HelixHelperSimulator, D).main(messages, index) @ &m : res].
proof.
move=> ge0 ^ /helix_inputs_exact [/sized_filled tree _] /helix_coins_exact [_ [_ valid]].
pose encrypt q_s pads := swapped q_s (otp_each (filled messages) pads).
pose recover q_s res_t := otp_each (filled messages) (swapped q_s res_t).
have := helper_coupling encrypt recover (size messages) (width messages) index (size_ge0 _) _.
+ move=> q_s x count; move: tree; rewrite -count /encrypt /recover => ^tree [full _] ^fit [? _].
  rewrite sized_swapped ?sized_otp_each // swappedK ?size_otp_each //.
  by rewrite !(otp_each_involutive _ _ _ _ tree) ?sized_swapped // swappedK.
move=> [onto [mass into]].
byequiv (: ={glob D, arg} /\ arg{1} = (messages, index) ==> ={res}) => //.
proc; inline *; call (: true); wp; rnd (to_helper encrypt index) (from_helper recover index).
auto=> &1 &2 /> _ _ coins ^ /into [-> <-] /valid fits /=.
by rewrite runE // /outcome.
qed.

lemma helix_streamed_helper_private (D <: HelixStreamedHelper.Distinguisher) &m messages index :
  0 <= index => holds (Helix.valid_inputs messages index) =>
  Pr[HelixStreamedHelper.Real(D).main(messages, index) @ &m : res]
  = Pr[HelixStreamedHelper.Ideal(HelixHelperSimulator, D).main(messages, index) @ &m : res].
proof.
move=> ge0 ^ /helix_inputs_exact [/sized_filled tree _] /helix_coins_exact [_ [_ valid]].
pose encrypt q_s := otp_each (swapped q_s (filled messages)).
have := helper_coupling encrypt encrypt (size messages) (width messages) index (size_ge0 _) _.
+ move=> q_s x count; move: tree; rewrite -count /encrypt => /sized_swapped tree fit.
  by rewrite sized_otp_each // (otp_each_involutive _ _ _ _ tree).
move=> [onto [mass into]].
byequiv (: ={glob D, arg} /\ arg{1} = (messages, index) ==> ={res}) => //.
proc; inline *; call (: true); wp; rnd (to_helper encrypt index) (from_helper encrypt index).
auto=> &1 &2 /> _ _ coins ^ /into [-> <-] /valid fits /=.
by rewrite run_streamedE // /outcome.
qed.

lemma helix_receiver_private (D <: HelixReceiver.Distinguisher) &m messages index :
  0 <= index => holds (Helix.valid_inputs messages index) =>
  Pr[HelixReceiver.Real(D).main(messages, index) @ &m : res]
  = Pr[HelixReceiver.Ideal(HelixReceiverSimulator, D).main(messages, index) @ &m : res].
proof.
move=> ge0 /helix_coins_exact [_ [_ valid]].
byequiv (: ={glob D, arg} /\ arg{1} = (messages, index) ==> ={res}) => //.
proc; inline *; call (: true); auto=> &1 &2 /> coins /valid fits.
by rewrite runE // /outcome.
qed.
