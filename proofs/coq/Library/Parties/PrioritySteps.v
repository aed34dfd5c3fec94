(** priority.rs, step by step. *)

From VerifiedOT.Generated Require Import KernelRanked KernelMarks.
From VerifiedOT.Generated Require Export KernelPriority.
From VerifiedOT.Library.Common Require Export Rows DatabaseSteps.
From VerifiedOT.Library.Select Require Export GatherSteps.
From VerifiedOT.Library.Select Require Import CountedSteps.
From VerifiedOT.Library.Locate Require Export MarkSteps.
From VerifiedOT.Library.Parties Require Export PickSteps.

Set Implicit Arguments.
Unset Strict Implicit.

Lemma placed_picks n order picks : is_order n order -> are_picks n picks -> are_picks n (placed order picks).
Proof.
move=> is_order [some inside once]; have at_ i (in_i : i < len picks) := entry_placed is_order in_i.
split=> [|i|i j]; rewrite len_placed // => in_i; move: (at_ i in_i) (inside i in_i) => /=.
  by move=> + /N.ltb_lt small; rewrite small => -[].
move=> + + in_j; move: (at_ j in_j) (inside j in_j) => /= + /N.ltb_lt small_j + /N.ltb_lt small_i same_place.
by rewrite small_i small_j same_place => -[_ ->] [_ /esym]; apply: once.
Qed.

Section On_host.
Context {host : Shell.Host}.
Variables n length : N.
Hypothesis sizes : are_sizes n length.
Local Notation shape := (Build_Shape n length).

(** * The queries *)

Lemma sender_query_ends map :
  ends (SenderQuery_new shape map) (answers (is_order n map) (eq^~ (Build_SenderQuery shape map))).
Proof.
have [? _] := sizes; rewrite /SenderQuery_new; branch=> count; run; first by case; arith.
call check_query_ends => -[? [[_ ? ?] _]|? invalid]; run; first by do 2!split=> //; arith.
by case=> ? ? ?; apply: invalid; split=> //; arith.
Qed.

Lemma helper_query_ends positions : ends (HelperQuery_new shape positions)
  (answers (are_picks n positions /\ len positions * length <= 2 ^ 31)
     (eq^~ (Build_HelperQuery shape positions))).
Proof.
have [? ?] := sizes; rewrite /HelperQuery_new; run; call reply_len_ends => -[? [? _]|? ?]; run; last by case.
by call check_query_ends => -[? [? _]|? ?]; run => // -[].
Qed.

(** * The sender *)

Section Sender.
Variables (flat : seq u8) (database : Database) (order : seq N).
Hypotheses (stored : stores n length flat database) (ordered : is_order n order).
Let key := gathered length order flat.

Local Lemma encrypt_mapped_ends first count pads :
  len pads = count * length -> first + count <= n -> is_bytes pads ->
  ends (encrypt_mapped database (part order first (len order)) pads)
    (eq^~ (xor pads (part key (first * length) (first * length + len pads)))).
Proof.
have [? ?] := sizes; have [same_shape _ _] := stores_shape stored; have [? each _] := ordered.
move=> size inside short; rewrite /encrypt_mapped same_shape /KernelPriority.LOOKAHEAD; run.
rewrite /= (_ : len pads / length = count); last by rewrite size N.div_mul; lia.
apply: (@ends_xor_rows length key first) => // i w ? ? ?; run.
apply: (ends_with (fun=> True)) => [|_ _].
  by branch; rewrite len_part => ?; run => //; rewrite (prefetchE _ stored).
run; rewrite entry_tab ifT ?row_in_gathered; try lia.
by call (encryptE stored); [apply: each; lia | run; rewrite (@part_row _ _ length _ i) //; lia].
Qed.

Definition sending (sender : Sender) (done : N) : Prop :=
  sender = Build_Sender database order (Build_Stream n length done) /\ done <= n.

Lemma sender_xors : xors n length Sender_encrypt key sending.
Proof.
have [? ?] := sizes; have [? _ _] := ordered.
move=> _ done chunk [-> ?] short; rewrite /Sender_encrypt; run.
call advance_ends => -[stream [first [count [size inside [[->] ->]]]|e [-> ?]]]; run => //.
cbn [Sender_with_stream Sender_database Sender_map].
do 2 try (call is_fixed_at_ends => -[/(_ isT) ->|_]; run).
all: by call (encrypt_mapped_ends size) => _ ->; run; exists count.
Qed.

Lemma sender_new_ends other : ends (Sender_new database (Build_SenderQuery other order))
  (answers (shape = other) (sending^~ 0)).
Proof.
rewrite /Sender_new; have [-> _ _] := stores_shape stored.
by run; call require_same_ends => -[? [? _]|//]; run; do 2!split=> //; lia.
Qed.

End Sender.

(** * The helper *)

Definition helping (positions : seq N) (helper : Helper) (done : N) (seen : seq u8) : Prop :=
  exists2 ranked, ranks ranked positions
    & gathering n length positions ranked (Helper_ciphertexts helper) done seen.

Section Helper.
Variable positions : seq N.
Hypothesis valid : are_picks n positions.

Local Lemma few : len positions <= 2 ^ 28.
Proof. by have := picks_range valid; case: sizes; lia. Qed.

Local Lemma rank_ends : ends (rank positions n) (answers True (ranks^~ positions)).
Proof.
have ? := few; have [[_ small] _] := sizes; have [_ inside once] := valid; rewrite /rank; run.
branch=> _; first exact: rank_by_counting_ends.
by run; call ranked_set_ends => [||//]; [apply: unset_is_ranked | move=> i /inside; lia].
Qed.

Lemma helper_new_ends : ends (Helper_new (Build_HelperQuery shape positions))
  (answers (len positions * length <= 2 ^ 31) (fun helper => helping positions helper 0 [::])).
Proof.
have ? := few; rewrite /Helper_new; run; call rank_ends => -[ranked [_ sorted]|[]//].
by run; call (gather_new_ends sizes sorted) => -[gather [? ?]|//]; run; split=> //; exists ranked.
Qed.

Lemma kept_absorbs : absorbs n length Gather_absorb Gather_stream (helping positions \o Build_Helper).
Proof.
have law ranked sorted := @gather_absorbs host n length positions ranked sizes sorted few.
split=> [? ? ? [? /law /absorbs_stream /[apply]] //|gather done seen chunk [ranked sorted now] short].
call (absorbs_step (law _ sorted) now) => -[later [? [count [? ? ?]]|? [? ?]]].
  by exists count; split=> //; exists ranked.
by split=> //; exists ranked.
Qed.

Lemma helper_absorbs :
  absorbs n length Helper_absorb (Gather_stream \o Helper_ciphertexts) (helping positions).
Proof.
split=> -[gather] done seen; first exact: (absorbs_stream kept_absorbs).
by move=> chunk now short; rewrite /Helper_absorb; run; call (absorbs_step kept_absorbs now) => -[].
Qed.

Lemma helper_finish_ends helper done seen : helping positions helper done seen ->
  ends (Helper_finish helper) (answers (done = n) (eq^~ (gathered length positions seen))).
Proof.
have [_ inside _] := valid => -[ranked sorted now]; have ? := few.
by rewrite /Helper_finish; eapply gather_finish_ends; eassumption.
Qed.

End Helper.

(** * The receiver *)

Definition retrieving (count : N) (pads : seq u8) (retrieval : Retrieval) (done : N) : Prop :=
  retrieval = Build_Retrieval pads (Build_Stream count length done) /\ done <= count.

Lemma retrieval_xors count pads : count * length <= len pads -> count * length <= 2 ^ 31 ->
  xors count length Retrieval_retrieve pads (retrieving count pads).
Proof.
have [_ ?] := sizes => enough small _ done chunk [-> ?] short; rewrite /Retrieval_retrieve.
have ? : count <= count * length by nia.
run; call advance_ends => -[stream [first [more [size inside [[->] ->]]]|e [-> ?]]]; last by run.
have ? := N.mul_le_mono_r _ _ length inside; run.
call decrypt_ends => -[output [? [_ ->]|? /=]]; last linear.
by run; exists more; do 2!split=> //=; same.
Qed.

Lemma receiver_new_ends picks tape : are_picks n picks -> len picks * length <= 2 ^ 31 -> any_tape tape ->
  ends (Receiver_new (Build_Picks shape picks) tape) (drew n tape (fun order made => exists2 pads,
    helping (placed order picks) (Build_Helper pads) 0 [::]
    & made = (Build_Receiver (len picks) pads, Build_SenderQuery shape order,
              Build_HelperQuery shape (placed order picks)))).
Proof.
move=> [_ inside once] small short; have [? _] := sizes; rewrite /Receiver_new; run.
call shuffle_and_find_ends => -[rest answer]; rewrite /drew.
case: (next_draws n tape) => [[draws later] [found [-> ->] [map positions sorted]]|/= -> //].
have ? : len (placed (ShuffleModel.shuffled draws) picks) <= 2 ^ 28.
  by rewrite len_placed; have := distinct_few inside once; lia.
run; call (gather_new_ends sizes sorted); rewrite len_placed => -[pads [_ ?]|? []//]; run.
by eexists; first reflexivity; exists pads; [exists (Found_ranked found) | rewrite map positions].
Qed.

Lemma next_padsE : Receiver_next_pads = drawing Receiver_pads Receiver_with_pads Gather_stream Gather_absorb.
Proof. reflexivity. Qed.

Lemma receiver_finish_ends positions count pads done seen :
  are_picks n positions -> helping positions (Build_Helper pads) done seen ->
  ends (Receiver_finish (Build_Receiver count pads))
    (answers (done = n) (retrieving count (gathered length positions seen)^~ 0)).
Proof.
move=> valid now; have [/= stream _ _] := absorbs_stream (helper_absorbs valid) now.
rewrite /Receiver_finish; run; call (helper_finish_ends valid now) => -[_ [? ->]|//]; run.
by rewrite /= stream; do 2!split=> //; lia.
Qed.

End On_host.
