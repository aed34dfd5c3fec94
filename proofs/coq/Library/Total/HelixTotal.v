(** The parties of Helix never panic, with full pads or in seed mode. *)

From VerifiedOT.Library.Total Require Export CommonTotal.
From VerifiedOT.Library.Parties Require Import SeedSteps HelixSteps.

Set Implicit Arguments.
Unset Strict Implicit.

Section On_host.
Context {host : Shell.Host}.

Definition is_share (share : Share) : Prop := is_valid_shape (Share_shape share).

Lemma share_total : (is_valid_shape --> any_u32 --> returns (if_ok is_share)) Share_new.
Proof. by move=> [n length] valid bits _; apply: answers_total (share_new_ends valid.1 _) _ => _ _ ->. Qed.

(** * The sender *)

Definition is_sender (sender : Sender) : Prop := exists n length flat database bits,
  stores n length flat database /\ exists done, sending n length database bits sender done.

Lemma sender_total : (is_database --> is_share --> returns (if_ok is_sender)) Sender_new.
Proof.
move=> database [n [length [flat stored]]] [shape bits] _; have [_ [sizes _] _] := stores_shape stored.
apply: answers_total (sender_new_ends sizes bits stored shape) _ => sender _ ?.
by exists n, length, flat, database, bits; split=> //; exists 0.
Qed.

Lemma encrypt_total : (is_sender --> is_bytes --> returns (is_sender ** anything ** anything)) Sender_encrypt.
Proof.
move=> sender [n [length [flat [database [bits [stored [done now]]]]]]] chunk short.
have [_ [sizes _] _] := stores_shape stored; apply: ends_with (xors_total (sender_xors sizes stored) now short) _.
by move=> result ?; do 2!split=> //; exists n, length, flat, database, bits.
Qed.

(** * The helper *)

Definition is_helper (helper : Helper) : Prop := exists n length position,
  are_sizes n length /\ exists done seen, helping n length position helper done seen.

Lemma helper_total : (is_share --> returns (if_ok is_helper)) Helper_new.
Proof.
move=> [[n length] position] [sizes _]; case: (helper_newE sizes position) => helper -> ?.
by exists n, length, position; split=> //; exists 0, [::].
Qed.

Lemma absorb_total : (is_helper --> is_bytes --> returns (is_helper ** anything)) Helper_absorb.
Proof.
move=> helper [n [length [position [sizes [done [seen now]]]]]] chunk short.
apply: ends_with (absorbs_total (helper_absorbs sizes _) now short) _.
by move=> result ?; split=> //; exists n, length, position.
Qed.

Lemma finish_total : (is_helper --> returns anything) Helper_finish.
Proof. by move=> helper [? [? [? [_ [? [? /helper_finish_ends /ends_total]]]]]]. Qed.

(** * The receiver *)

Definition is_receiver (receiver : Receiver) : Prop := is_helper (Receiver_pads receiver).

Lemma receiver_total :
  (is_pick --> any_tape --> returns (anything ** if_ok (is_receiver ** is_share ** is_share))) Receiver_new.
Proof.
move=> [[n length] index] [/[dup] valid [sizes _] _] tape _; case: (receiver_newE sizes index tape) => pads start ->.
case: ifP => // _; do 3!split=> //.
by exists n, length; eexists; split=> //; exists 0, [::]; apply: start.
Qed.

Lemma next_pads_total : (is_receiver --> any_tape --> is_bytes -->
  returns (is_receiver ** anything ** anything ** anything)) Receiver_next_pads.
Proof.
move=> receiver [n [length [position [sizes [done [seen now]]]]]] tape _ buffer short; rewrite next_padsE.
apply: ends_with (drawing_total (aside := anything) (helper_absorbs sizes _) sizes.2.1 _ tape I now short) _ => //.
by move=> result [_ ?]; do 3!split=> //; exists n, length, position.
Qed.

Lemma retrieve_total : (is_receiver --> is_bytes --> returns anything) Receiver_retrieve.
Proof.
move=> [pads] [? [? [? [_ [? [? now]]]]]] reply short.
by apply: ends_total (retrieve_ends now _); arith.
Qed.

(** * Seed mode *)

Definition is_seeded_receiver (receiver : HelixReceiver) : Prop := exists n length seed position,
  [/\ receiver = helix_awaits length seed position, are_sizes n length, any_seed seed & position < leaves n].

Lemma seeded_receiver_total : (is_pick --> any_tape -->
  returns (anything ** if_ok (is_seeded_receiver ** any_seed ** is_share ** is_share))) HelixReceiver_new.
Proof.
move=> [[n length] index] [/[dup] valid [sizes _] inside] tape _.
apply: ends_with (helix_receiver_ends sizes index tape) _ => result made; split=> //; rewrite made; case: ifP => // _.
have key : any_seed (part tape (N.log2_up n) (N.log2_up n + 32)) by rewrite /any_seed len_part; lia.
do 3!split=> //; exists n, length; do 2!eexists; split; first reflexivity; try done.
exact: (shares_small sizes tape inside).2.
Qed.

Lemma seeded_retrieve_total : (is_seeded_receiver --> is_bytes --> returns anything) HelixReceiver_retrieve.
Proof.
move=> _ [n [length [seed [position [-> sizes key inside]]]]] reply _.
exact: ends_total (helix_retrieve_ends sizes reply key inside).
Qed.

Definition is_expansion (pads : Pads) : Prop := exists seed units length done,
  [/\ any_seed seed, are_sizes units length & expanding seed units length pads done].

Lemma expansion_total : (is_valid_shape --> any_seed --> returns is_expansion) Pads_helix.
Proof.
move=> [n length] [/= sizes _] seed key; have [few ?] := sizes; have [? ? _] := leaves_range few.
by rewrite (pads_helixE sizes); exists seed, (leaves n), length, 0; split=> //; split=> //; lia.
Qed.

Lemma expand_total : (is_expansion --> is_bytes --> returns (is_expansion ** anything ** anything)) Pads_next_pads.
Proof.
move=> pads [seed [units [length [done [key sizes now]]]]] buffer short.
apply: ends_with (next_pads_ends key sizes now short) _ => -[[later filled] [? [_ ? _]|? [? _]]].
all: by do 2!split=> //; exists seed, units, length; eexists; split; eassumption.
Qed.

End On_host.
