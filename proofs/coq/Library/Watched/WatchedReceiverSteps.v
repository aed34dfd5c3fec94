(** watched_receiver.rs. *)

From VerifiedOT.Generated Require Import KernelKeep KernelPriority.
From VerifiedOT.Library.Select Require Export KeepSteps.
From VerifiedOT.Library.Locate Require Export InverseSteps.
From VerifiedOT.Library.Parties Require Import PrioritySteps SeedSteps.
From VerifiedOT.Library.Watched Require Export FitSteps.
From VerifiedOT.Generated Require Export KernelWatchedReceiver.

Set Implicit Arguments.
Unset Strict Implicit.

Lemma placed_padded order picks slots :
  len order <= FILLER -> placed order (padded picks slots) = padded (placed order picks) slots.
Proof.
move=> short; rewrite /padded len_placed /placed map_cat /Vec.repeat map_nseq ifF //.
exact/N.ltb_ge.
Qed.

Section On_host.
Context {host : Shell.Host}.
Variables (n length : N) (picks : seq N) (slots : N).
Hypotheses (sizes : are_sizes n length) (valid : are_picks n picks) (most : slots <= n).
Local Notation shape := (Build_Shape n length).
Local Notation fitted := (Build_Fitted shape (len picks) (padded picks slots)).
Local Notation query order := (padded (placed order picks) slots).

Local Lemma slots_range : 0 < len (padded picks slots) <= 2 ^ 28.
Proof. by have := picks_range valid; case: valid sizes => ? _ _ [? _]; rewrite len_padded; lia. Qed.

Local Lemma placed_query tape draws rest : next_draws n tape = Some (draws, rest) ->
  let order := ShuffleModel.shuffled draws in placed order (padded picks slots) = query order.
Proof.
by case: sizes => few _ /(next_draws_valid few)[_ [size _ _] _]; apply: placed_padded; rewrite [len _]size; lia.
Qed.

Lemma receiver_new_ends tape : any_tape tape ->
  ends (Receiver_new fitted tape) (fun result =>
    if len (padded picks slots) * length <=? 2 ^ 31
    then drew n tape (fun order made => exists2 pads, keeping n length (query order) pads 0 [::]
      & made = (Build_Receiver (len picks) pads, Build_SenderQuery shape order,
                Build_PaddedQuery (len picks) (query order))) result
    else exists e, result.2 = Err e).
Proof.
have [few _] := sizes; have range := slots_range => short; rewrite /Receiver_new; run.
call (keep_reserve_ends sizes range) => -[keep [/N.leb_le -> start]|e /N.leb_nle ->]; run; last by exists e.
call (map_and_positions_ends few range.2 (padded_slots slots few.2 valid) short) => -[rest answer].
rewrite /drew; case drawn: (next_draws n tape) => [[draws later]|] /=; last by move->.
case=> _ [-> ->] ->; rewrite (placed_query drawn); have [_ order _] := next_draws_valid few drawn.
have [_ each] := padded_slots slots few.2 (placed_picks order valid).
have same_len : len (query (ShuffleModel.shuffled draws)) = len (zeros (len (padded picks slots)) : seq N).
  by rewrite len_zeros !len_padded len_placed.
run; call (keep_aim_ends start same_len) => [|[aimed ?] [? _]]; first by move=> i /each; lia.
by run; eexists; first reflexivity; exists aimed.
Qed.

Lemma next_padsE : Receiver_next_pads = drawing Receiver_pads Receiver_with_pads Keep_stream Keep_absorb.
Proof. reflexivity. Qed.

Lemma sent_seed_ends tape : ends (with_sent_seed fitted tape) (fun result =>
  seeded_by n tape (fun seed order made =>
    made = (awaits length seed (query order) (len picks), seed, Build_PaddedQuery (len picks) (query order)))
  result.2).
Proof.
have [few _] := sizes; rewrite /with_sent_seed draw_seedE /seeded_by; case: ifP => _; run => //.
call (shuffle_sourceE (seed_of_tape tape)); run.
call (positions_alone_ends few slots_range.2 (padded_slots slots few.2 valid) (draw_stream_short _ few.2)).
case=> rest answer; rewrite /drew /seed_drew; case drawn: (next_draws _ _) => [[draws later]|]; last by move=> /= ->.
by case=> _ [_ ->] ->; run; rewrite (placed_query drawn) awaitingE; eexists.
Qed.

Lemma own_seed_ends tape : ends (with_own_seed fitted tape) (fun result =>
  seeded_by n tape (fun seed order made => exists2 expansion, expanding seed n length expansion 0 &
    made = (awaits length seed (query order) (len picks), expansion, Build_SenderQuery shape order,
            Build_PaddedQuery (len picks) (query order)))
  result.2).
Proof.
have [few _] := sizes; rewrite /with_own_seed draw_seedE /seeded_by; case: ifP => _; run => //.
call (shuffle_sourceE (seed_of_tape tape)); run.
call (map_and_positions_ends few slots_range.2 (padded_slots slots few.2 valid) (draw_stream_short _ few.2)).
case=> rest answer; rewrite /drew /seed_drew; case drawn: (next_draws _ _) => [[draws later]|]; last by move=> /= ->.
case=> _ [_ ->] ->; run; rewrite (placed_query drawn) awaitingE.
by eexists; first reflexivity; eexists; last reflexivity; split=> //; apply: N.le_0_l.
Qed.

End On_host.

Lemma receiver_finish_ends {host : Shell.Host} n length positions count pads done seen :
  keeping n length positions pads done seen ->
  ends (Receiver_finish (Build_Receiver count pads)) (answers (done = n) (fun retrieval => exists kept,
    [/\ retrieving length count kept retrieval 0, len kept = len positions * length
      & are_slots n positions -> kept = gathered length positions seen])).
Proof.
move=> now; have [stream _ _] := absorbs_stream (keep_absorbs _ _ _) now.
rewrite /Receiver_finish; run; call (keep_finish_ends now) => -[kept [? [? ?]]|//]; run.
by rewrite /= stream; split=> //; exists kept; do 2!split=> //; apply: N.le_0_l.
Qed.
