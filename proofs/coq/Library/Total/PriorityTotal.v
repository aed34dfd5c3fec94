(** The parties of Priority on the direct path never panic, with full pads or in seed mode. *)

From VerifiedOT.Library.Total Require Export CommonTotal.
From VerifiedOT.Library.Total Require HelixTotal.
From VerifiedOT.Library.Parties Require Import SeedSteps PrioritySteps.

Set Implicit Arguments.
Unset Strict Implicit.

(** A step that draws a shuffle keeps an invariant, if it does so for every order. *)
Lemma drew_total T n tape P (invariant : T -> Prop) result : 0 < n <= 2 ^ 28 ->
  drew n tape P result -> (forall order value, is_order n order -> P order value -> invariant value) ->
  if_ok invariant result.2.
Proof.
case: result => rest [value|//] few /(drew_cases few)[order [ordered ? _]] implies.
exact: implies ordered _.
Qed.

Section On_host.
Context {host : Shell.Host}.

Lemma seed_drew_total T n seed P (invariant : T -> Prop) answer : 0 < n <= 2 ^ 28 ->
  seed_drew n seed P answer -> (forall order value, is_order n order -> P order value -> invariant value) ->
  if_ok invariant answer.
Proof.
rewrite /seed_drew => few; case drawn: (next_draws _ _) => [[draws rest]|]; last by move->.
by have [_ ordered _] := next_draws_valid few drawn; case=> value -> ? /(_ _ _ ordered); apply.
Qed.

Lemma seeded_total T n tape P (invariant : T -> Prop) answer : 0 < n <= 2 ^ 28 -> seeded_by n tape P answer ->
  (forall seed order value, any_seed seed -> is_order n order -> P seed order value -> invariant value) ->
  if_ok invariant answer.
Proof.
rewrite /seeded_by => few; case: ifP => [_ /(seed_drew_total few) each implies|_ -> //].
by apply: each => order value; apply/implies/seed_of_tape.
Qed.

(** * The queries *)

Definition is_sender_query (query : SenderQuery) : Prop :=
  is_order (Shape_count (SenderQuery_shape query)) (SenderQuery_map query).

Definition is_helper_query (query : HelperQuery) : Prop :=
  let: Build_HelperQuery (Build_Shape n length) positions := query in are_sizes n length /\ are_picks n positions.

Lemma sender_query_total : (is_valid_shape --> any_words --> returns (if_ok is_sender_query)) SenderQuery_new.
Proof. by move=> [n length] [sizes _] map _; apply: answers_total (sender_query_ends sizes _) _ => _ ? ->. Qed.

Lemma helper_query_total : (is_valid_shape --> any_words --> returns (if_ok is_helper_query)) HelperQuery_new.
Proof. by move=> [n length] [sizes _] map _; apply: answers_total (helper_query_ends sizes _) _ => _ [? _] ->. Qed.

(** * The sender *)

Definition is_sender (sender : Sender) : Prop := exists n length flat database order,
  [/\ stores n length flat database, is_order n order & exists done, sending n length database order sender done].

Lemma sender_total : (is_database --> is_sender_query --> returns (if_ok is_sender)) Sender_new.
Proof.
move=> database [n [length [flat stored]]] [shape order] ordered.
apply: answers_total (sender_new_ends order stored shape) _ => sender same ?; subst shape.
by exists n, length, flat, database, order; split=> //; exists 0.
Qed.

Lemma encrypt_total : (is_sender --> is_bytes --> returns (is_sender ** anything ** anything)) Sender_encrypt.
Proof.
move=> sender [n [length [flat [database [order [stored ordered [done now]]]]]]] chunk short.
have [_ [sizes _] _] := stores_shape stored.
apply: ends_with (xors_total (sender_xors sizes stored ordered) now short) _.
by move=> result ?; do 2!split=> //; exists n, length, flat, database, order.
Qed.

(** * The helper *)

Definition keeps (count : N) (helper : Helper) : Prop := exists n length positions,
  [/\ are_sizes n length, are_picks n positions, count = len positions
    & exists done seen, helping n length positions helper done seen].

Definition is_helper (helper : Helper) : Prop := exists count, keeps count helper.

Lemma helper_total : (is_helper_query --> returns (if_ok is_helper)) Helper_new.
Proof.
move=> [[n length] positions] [sizes valid]; apply: answers_total (helper_new_ends sizes valid) _ => helper _ ?.
by exists (len positions), n, length, positions; split=> //; exists 0, [::].
Qed.

Lemma absorb_total : (is_helper --> is_bytes --> returns (is_helper ** anything)) Helper_absorb.
Proof.
move=> helper [_ [n [length [positions [sizes valid _ [done [seen now]]]]]]] chunk short.
apply: ends_with (absorbs_total (helper_absorbs sizes valid) now short) _.
by move=> result ?; split=> //; exists (len positions), n, length, positions.
Qed.

Lemma finish_total : (is_helper --> returns anything) Helper_finish.
Proof.
move=> helper [_ [n [length [positions [sizes valid _ [done [seen now]]]]]]].
exact: ends_total (helper_finish_ends sizes valid now).
Qed.

(** * The receiver *)

Definition is_receiver (receiver : Receiver) : Prop :=
  keeps (Receiver_count receiver) (Build_Helper (Receiver_pads receiver)).

Definition is_retrieval (retrieval : Retrieval) : Prop := exists n length count pads,
  [/\ are_sizes n length, count * length <= len pads, count * length <= 2 ^ 31
    & exists done, retrieving length count pads retrieval done].

Lemma receiver_total : (is_picks --> any_tape -->
  returns (anything ** if_ok (is_receiver ** is_sender_query ** is_helper_query))) Receiver_new.
Proof.
move=> [[n length] picks] [sizes valid small] tape short.
apply: ends_with (receiver_new_ends sizes valid small short) _ => result /(drew_total sizes.1) each.
split=> //; apply: each => order _ /[dup] ordered /placed_picks/(_ valid) ? [pads ? ->].
do 2!split=> //; exists n, length, (placed order picks); split; rewrite ?len_placed //.
by exists 0, [::].
Qed.

Lemma next_pads_total : (is_receiver --> any_tape --> is_bytes -->
  returns (is_receiver ** anything ** anything ** anything)) Receiver_next_pads.
Proof.
move=> receiver [n [length [positions [sizes valid count [done [seen now]]]]]] tape _ buffer short; rewrite next_padsE.
apply: ends_with (drawing_total (pads := Receiver_pads) (aside := fun r => Receiver_count r = len positions)
  (kept_absorbs sizes valid) sizes.2.1 _ tape count now short) _ => //.
by move=> result [? ?]; do 3!split=> //; exists n, length, positions.
Qed.

Lemma receiver_finish_total : (is_receiver --> returns (if_ok is_retrieval)) Receiver_finish.
Proof.
move=> [_ pads] [n [length [positions [sizes valid /= -> [done [seen now]]]]]].
have [? _ [? [? [_ [_ _ small] _ _]]]] := now.
apply: answers_total (receiver_finish_ends sizes _ valid now) _ => retrieval _ start.
exists n, length, (len positions), (gathered length positions seen); split; rewrite ?len_gathered //; first lia.
by exists 0.
Qed.

Lemma retrieve_total :
  (is_retrieval --> is_bytes --> returns (is_retrieval ** anything ** anything)) Retrieval_retrieve.
Proof.
move=> retrieval [n [length [count [pads [sizes enough small [done now]]]]]] chunk short.
apply: ends_with (xors_total (retrieval_xors sizes enough small) now short) _.
by move=> result ?; do 2!split=> //; exists n, length, count, pads.
Qed.

Lemma retrieval_finish_total : (is_retrieval --> returns anything) Retrieval_finish.
Proof. by move=> [? [? ? ?]] _; apply: ends_total (finish_ends _ _ _). Qed.

(** * Seed mode *)

Definition is_seeded_receiver (receiver : PriorityReceiver) : Prop := exists seed n length wanted fillers,
  [/\ any_seed seed, are_sizes n length, are_picks n wanted
    & exists done, awaiting seed length (wanted ++ fillers) (len wanted) receiver done].

Lemma awaits_total n length seed order picks fillers :
  are_sizes n length -> any_seed seed -> is_order n order -> are_picks n picks ->
  is_seeded_receiver (awaits length seed (placed order picks ++ fillers) (len picks)).
Proof.
move=> sizes key /placed_picks/[apply] valid; exists seed, n, length, (placed order picks), fillers.
by split=> //; exists 0; rewrite len_placed; split=> //; lia.
Qed.

Lemma seeded_receiver_total : (is_picks --> any_tape -->
  returns (anything ** if_ok (is_seeded_receiver ** any_seed ** is_helper_query))) PriorityReceiver_new.
Proof.
move=> [[n length] picks] [sizes valid _] tape _.
apply: ends_with (priority_receiver_ends sizes tape valid) _ => result /(seeded_total sizes.1) each.
split=> //; apply: each => seed order _ key ordered ->; do 2!split=> //; last exact: placed_picks.
by rewrite -[placed _ _]cats0; apply: awaits_total sizes key ordered valid.
Qed.

Lemma seeded_retrieve_total : (is_seeded_receiver --> is_bytes -->
  returns (is_seeded_receiver ** anything ** anything)) PriorityReceiver_retrieve.
Proof.
move=> receiver [seed [n [length [wanted [fillers [key sizes valid [done now]]]]]]] chunk short.
have [_ inside _] := valid; have few : len wanted <= 2 ^ 28 by have := picks_range valid; case: sizes; lia.
apply: ends_with (xors_total (receiver_xors key sizes few inside) now short) _.
by move=> result ?; do 2!split=> //; exists seed, n, length, wanted, fillers.
Qed.

Lemma seeded_finish_total : (is_seeded_receiver --> returns anything) PriorityReceiver_finish.
Proof. by move=> [? ? [? ? ?]] _; apply: ends_total (finish_ends _ _ _). Qed.

Lemma expansion_total : (is_valid_shape --> any_seed -->
  returns (if_ok (HelixTotal.is_expansion ** is_sender_query))) Pads_priority.
Proof.
move=> [n length] [/= sizes _] seed key.
apply: ends_with (pads_priority_ends sizes key) _ => answer /(seed_drew_total sizes.1); apply=> order _ ? ->.
by split=> //; exists seed, n, length, 0; split=> //; split=> //; lia.
Qed.

End On_host.
