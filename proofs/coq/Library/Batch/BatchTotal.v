(** No function of a batch panics, whatever a peer sends, and each keeps its party's invariant even
    when it refuses. *)

From VerifiedOT.Library.Total Require Export CommonTotal.
From VerifiedOT.Library.Batch Require Export BatchSenderSteps BatchReceiverSteps.
From VerifiedOT.Generated Require Import KernelBatchSender KernelBatchFilter.

Set Implicit Arguments.
Unset Strict Implicit.

Section On_host.
Context {host : Shell.Host}.

(** * Invariants. A plan has [is_plan]. *)

Definition is_batch_sender_query (query : Query) : Prop :=
  let: Build_Query plan entries := query in is_plan plan /\ fits_sender plan entries.

Definition is_batch_helper_query (query : Query) : Prop :=
  let: Build_Query plan entries := query in is_plan plan /\ fits_helper plan entries.

Definition is_batch_sender (sender : Sender) : Prop := exists plan entries flat database done,
  [/\ is_plan plan, fits_sender plan entries,
      stores (count_of plan * Plan_transfers plan) (length_of plan) flat database
    & encrypting plan entries database sender done].

Definition is_batch_helper (helper : Helper) : Prop := exists plan entries done seen,
  [/\ is_plan plan, fits_helper plan entries & filtering plan entries helper done seen].

Definition is_batch_receiver (receiver : Receiver) : Prop := is_batch_helper (Receiver_pads receiver).

(** * Plans and queries *)

Lemma plan_helix_total : (is_valid_shape --> any_usize --> returns (if_ok is_plan)) Plan_helix.
Proof.
move=> [n length] shape transfers _; rewrite /returns /Plan_helix.
by call plan_new_ends => // -[_ [? ->]|].
Qed.

Lemma plan_priority_total :
  (is_valid_shape --> any_usize --> any_usize --> returns (if_ok is_plan)) Plan_priority.
Proof.
move=> [n length] shape t _ transfers _; rewrite /returns /Plan_priority.
by call plan_new_ends => // -[_ [? ->]|].
Qed.

Lemma plan_stream_total : (is_plan --> returns anything) Plan_stream.
Proof. by move=> plan valid; rewrite plan_stream_rule. Qed.

Lemma for_sender_total :
  (is_plan --> any_words --> returns (if_ok is_batch_sender_query)) Query_for_sender.
Proof. by move=> plan valid entries _; rewrite /returns; call for_sender_ends => -[_ [? ->]|]. Qed.

Lemma for_helper_total :
  (is_plan --> any_words --> returns (if_ok is_batch_helper_query)) Query_for_helper.
Proof. by move=> plan valid entries _; rewrite /returns; call for_helper_ends => -[_ [? ->]|]. Qed.

(** * The sender *)

Lemma batch_sender_new_total :
  (is_database --> is_batch_sender_query --> returns (if_ok is_batch_sender)) Sender_new.
Proof.
move=> database [n [length [flat stored]]] [plan entries] [valid fit]; rewrite /returns.
call sender_new_ends => -[sender [+ start]|//]; have [-> _ _] := stores_shape stored.
by case=> count same_length; exists plan, entries, flat, database, 0; rewrite -count -same_length.
Qed.

Lemma batch_encrypt_total :
  (is_batch_sender --> is_bytes --> returns (is_batch_sender ** anything ** anything)) Sender_encrypt.
Proof.
move=> sender [plan [entries [flat [database [done [valid fit stored now]]]]]] chunk short.
apply: ends_with (xors_total (sender_xors valid fit stored) now short) _ => result [later ?].
by do 2!split=> //; exists plan, entries, flat, database, later.
Qed.

(** * The helper *)

Lemma batch_helper_new_total : (is_batch_helper_query --> returns (if_ok is_batch_helper)) Helper_new.
Proof.
move=> [plan entries] [valid fit]; have [helper -> start] := helper_new_ends valid fit.
by exists plan, entries, 0, [::].
Qed.

Lemma batch_absorb_total :
  (is_batch_helper --> is_bytes --> returns (is_batch_helper ** anything)) Helper_absorb.
Proof.
move=> helper [plan [entries [done [seen [valid fit now]]]]] chunk short.
apply: ends_with (absorbs_total (helper_absorbs valid fit) now short) _ => result [later [more ?]].
by split=> //; exists plan, entries, later, more.
Qed.

Lemma batch_finish_total : (is_batch_helper --> returns anything) Helper_finish.
Proof. by move=> helper [? [? [? [? [_ _ /helper_finish_ends /ends_total]]]]]. Qed.

(** * The receiver *)

Lemma batch_receiver_new_total : (is_plan --> any_indices --> any_tape -->
  returns (anything ** if_ok (is_batch_receiver ** is_batch_sender_query ** is_batch_helper_query)))
  Receiver_new.
Proof.
move=> plan valid picks _ tape finite; apply: ends_with (receiver_new_ends valid picks finite) _.
case=> rest [? [wanted [q_s /(drawn_query_fits valid) fit [pads -> start]]]|//].
have also_fit := helper_query_fits valid fit wanted; do 3!split=> //; last first.
  by split=> //; apply: sender_plan.
by exists plan, (helper_query plan q_s picks), 0, [::].
Qed.

Lemma batch_next_pads_total : (is_batch_receiver --> any_tape --> is_bytes -->
  returns (is_batch_receiver ** anything ** anything ** anything)) Receiver_next_pads.
Proof.
move=> receiver [plan [entries [done [seen [valid fit now]]]]] tape _ buffer short.
have [[_ [_ [_ [some _]]]] _] := plan_sizes valid; rewrite /returns next_padsE.
have := drawing_total (pads := Receiver_pads) (with_pads := Receiver_with_pads) (aside := anything)
  (helper_absorbs (host := host) valid fit) some (fun _ _ => conj erefl id) tape I now short.
move/ends_with; apply.
by move=> result [_ [later [more ?]]]; do 3!split=> //; exists plan, entries, later, more.
Qed.

Lemma batch_retrieve_total : (is_batch_receiver --> is_bytes --> returns anything) Receiver_retrieve.
Proof.
move=> [pads] [? [? [? [? [_ _ now]]]]] reply short.
by apply: ends_total (retrieve_ends now _); arith.
Qed.

End On_host.
