(** The receiver and the helper of Priority that a sender may watch never panic. *)

From VerifiedOT.Library.Total Require Import PriorityTotal.
From VerifiedOT.Library.Total Require HelixTotal.
From VerifiedOT.Library.Parties Require Import SeedSteps.
From VerifiedOT.Library.Watched Require Import WatchedHelperSteps WatchedReceiverSteps.

Set Implicit Arguments.
Unset Strict Implicit.

Section On_host.
Context {host : Shell.Host}.

(** * The helper *)

Definition is_helper (helper : Helper) : Prop := exists n length positions count,
  are_sizes n length /\ exists done seen, helping n length positions count helper done seen.

Lemma helper_total : (is_bound --> returns (if_ok is_helper)) Helper_new.
Proof.
move=> [[n length] most slots] [[/= sizes _] ? ?]; have range : 0 < slots <= 2 ^ 28 by case: sizes; lia.
apply: answers_total (helper_new_ends sizes most range) _ => helper _ ?.
by exists n, length, (zeros slots), 0; split=> //; exists 0, [::].
Qed.

Lemma query_total : (is_helper --> any_words --> returns (is_helper ** anything)) Helper_query.
Proof.
move=> helper /[dup] before [n [length [old [count [sizes [done [seen now]]]]]]] entries [_ /Forall_below words].
apply: ends_with (query_ends sizes now words) _ => -[later answer].
case: ifP => [_ -> //|_ [_ [positions [t [? _]]]]].
by split=> //; exists n, length, positions, t; split=> //; exists 0, [::].
Qed.

Lemma absorb_total : (is_helper --> is_bytes --> returns (is_helper ** anything)) Helper_absorb.
Proof.
move=> helper [n [length [positions [count [sizes [done [seen now]]]]]]] chunk short.
apply: ends_with (absorbs_total (helper_absorbs _ _ _ _) now short) _.
by move=> result ?; split=> //; exists n, length, positions, count.
Qed.

Lemma finish_total : (is_helper --> returns anything) Helper_finish.
Proof. by move=> helper [? [? [? [? [_ [? [? /helper_finish_ends /ends_total]]]]]]]. Qed.

(** * The receiver *)

Definition is_receiver (receiver : Receiver) : Prop := exists n length positions,
  Receiver_count receiver <= len positions
  /\ exists done seen, keeping n length positions (Receiver_pads receiver) done seen.

Lemma receiver_total : (is_fitted --> any_tape -->
  returns (anything ** if_ok (is_receiver ** is_sender_query ** anything))) Receiver_new.
Proof.
move=> _ [n [length [picks [slots [-> [sizes _] valid most]]]]] tape short.
apply: ends_with (receiver_new_ends sizes valid most short) _ => result made; split=> //.
case: ifP made => [_ /(drew_total sizes.1)|_ [? -> //]]; apply=> order _ ? [pads start ->].
do 2!split=> //; exists n, length, (padded (placed order picks) slots); split; last by exists 0, [::].
by rewrite len_padded len_placed; apply: N.le_max_l.
Qed.

Lemma next_pads_total : (is_receiver --> any_tape --> is_bytes -->
  returns (is_receiver ** anything ** anything ** anything)) Receiver_next_pads.
Proof.
move=> receiver [n [length [positions [count [done [seen now]]]]]] tape _ buffer short.
have [sizes _ _] := keeping_sizes now; rewrite next_padsE.
apply: ends_with (drawing_total (pads := Receiver_pads) (aside := fun r => Receiver_count r <= len positions)
  (keep_absorbs _ _ _) sizes.2.1 _ tape count now short) _ => //.
by move=> result [? ?]; do 3!split=> //; exists n, length, positions.
Qed.

Lemma receiver_finish_total : (is_receiver --> returns (if_ok is_retrieval)) Receiver_finish.
Proof.
move=> [count pads] [n [length [positions [/= /(N.mul_le_mono_r _ _ length) ? [done [seen now]]]]]].
have [sizes _ ?] := keeping_sizes now.
apply: answers_total (receiver_finish_ends _ now) _ => retrieval _ [kept [start size _]].
by exists n, length, count, kept; split=> //; [arith | arith | exists 0].
Qed.

Lemma sent_seed_total : (is_fitted --> any_tape -->
  returns (anything ** if_ok (is_seeded_receiver ** any_seed ** anything))) with_sent_seed.
Proof.
move=> _ [n [length [picks [slots [-> [sizes _] valid most]]]]] tape _.
apply: ends_with (sent_seed_ends sizes valid most tape) _ => result /(seeded_total sizes.1) each.
split=> //; apply: each => seed order _ key ordered ->; do 2!split=> //.
exact: awaits_total sizes key ordered valid.
Qed.

Lemma own_seed_total : (is_fitted --> any_tape --> returns (anything **
  if_ok (is_seeded_receiver ** HelixTotal.is_expansion ** is_sender_query ** anything))) with_own_seed.
Proof.
move=> _ [n [length [picks [slots [-> [sizes _] valid most]]]]] tape _.
apply: ends_with (own_seed_ends sizes valid most tape) _ => result /(seeded_total sizes.1) each.
split=> //; apply: each => seed order _ key ordered [expansion ? ->]; do 3!split=> //.
  exact: awaits_total sizes key ordered valid.
by exists seed, n, length, 0.
Qed.

End On_host.
