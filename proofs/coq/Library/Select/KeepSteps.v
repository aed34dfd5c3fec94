(** keep.rs. Either the scan has the positions as they are, or the compaction has them by rank, and
    the messages go back to their slots in the end. *)

From VerifiedOT.Generated Require Import KernelKeep KernelScan KernelCompaction KernelRanked.
From VerifiedOT.Library.Common Require Export Chunks.
From VerifiedOT.Library.Select Require Import CompactionSteps RankedSteps ScanSteps.

Set Implicit Arguments.
Unset Strict Implicit.

Lemma ranked_slots n ranked positions :
  ranks ranked positions -> are_slots n positions -> are_rising_slots n (Ranked_positions ranked).
Proof.
case=> _ + ->; move: (slots_of _) => order [count + +] up [once slots].
rewrite /all_below /distinct count => inside apart; split=> //.
split=> [i j|i]; rewrite len_tab !entry_tab => in_i; last by cases; auto.
by move=> in_j; cases => /once[]; auto.
Qed.

Section On_host.
Context {host : Shell.Host}.

(** [keep] is aimed at [positions], which may be invalid, and has [seen] [done] of [n] messages. *)
Definition keeping (n length : N) (positions : seq N) (keep : Keep) (done : N) (seen : seq u8) : Prop :=
  let: Build_Keep stream ranked is_scanned scan compaction := keep in
  [/\ [/\ are_sizes n length, 0 < len positions <= 2 ^ 28 & len positions * length <= 2 ^ 31],
      [/\ stream = Build_Stream n length done, done <= n & len seen = done * length],
      is_ranked (len positions) ranked
    & if is_scanned then scanning n length positions scan done seen
      else compacting n length (Ranked_positions ranked) compaction done seen
           /\ (are_slots n positions -> ranks ranked positions)].

Lemma keeping_sizes n length positions keep done seen : keeping n length positions keep done seen ->
  [/\ are_sizes n length, 0 < len positions <= 2 ^ 28 & len positions * length <= 2 ^ 31].
Proof. by case: keep => ? ? ? ? ? []. Qed.

Lemma keep_bytes_ends n length slots : are_sizes n length -> slots <= 2 ^ 28 ->
  ends (keep_bytes (Build_Shape n length) slots) (fun bytes => bytes < 2 ^ 60).
Proof.
move=> [_ ?] few; rewrite /keep_bytes /ROW_BYTES; run.
apply: (ends_with (fun '(messages, each) => messages <= 2 ^ 29 /\ each <= 2 ^ 27)).
  by have [places -> [? _]] := places_for_ends few; branch=> _; run => /=; lia.
move=> [messages each] [? ?]; have ? : messages * each <= 2 ^ 29 * 2 ^ 27 by apply: N.mul_le_mono.
by run; lia.
Qed.

Lemma keep_reserve_ends n length slots : are_sizes n length -> 0 < slots <= 2 ^ 28 ->
  ends (Keep_reserve (Build_Shape n length) slots)
    (answers (slots * length <= 2 ^ 31) (fun keep => keeping n length (zeros slots) keep 0 [::])).
Proof.
move=> sizes range; have [_ [some _]] := sizes; rewrite /Keep_reserve; run.
call (reply_len_ends n slots some) => -[_ [fit _]|//]; cbv iota zeta.
rewrite -(fun_if Some) /=; set scanned := if _ then slots else 0.
have [few within] : scanned <= 16 /\ scanned <= slots by rewrite /scanned /MOST_SCANNED; cases; lia.
have [scan [-> unaimed /(_ (zeros slots)) scans]] := scan_reserve_ends sizes few.
have [||compaction reserved compacts] := compaction_reserve_ends (slots := slots - scanned) sizes;
  try nia.
rewrite /= sub_rule //= reserved; run; split=> //; split; rewrite ?len_zeros //.
- by split=> //; lia.
- exact: unset_is_ranked.
move: unaimed scans compacts; rewrite /scanned /MOST_SCANNED len_zeros; case: N.leb_spec => many.
  by move=> <- /(_ erefl); case: (scan).
rewrite N.sub_0_r => _ _ compacts; split=> [|[/(_ 0 1) + _]]; first by apply: compacts; lia.
by rewrite len_zeros !entry_zeros /zero /zero_number; lia.
Qed.

Lemma keep_aim_ends n length old keep positions :
  keeping n length old keep 0 [::] -> len positions = len old -> all_below (2 ^ 31) positions ->
  ends (Keep_aim keep positions) (fun '(aimed, mask) => keeping n length positions aimed 0 [::] /\
    exists2 test : bool, mask = word_mask test & test <-> only_fillers_repeat positions).
Proof.
case: keep => stream ranked is_scanned scan compaction [+ counted + method] size small.
rewrite -size => sizes was_ranked; have [_ [_ few] _] := sizes; rewrite /Keep_aim /=; run.
pose (aimed := if is_scanned then Scan_with_positions scan positions else scan).
apply: (ends_with (eq^~ (Build_Keep stream ranked is_scanned aimed compaction))) => [|_ ->].
  by case: is_scanned @aimed method => //= /scanning_positions ->; run.
run; call ranked_set_ends => sorted /= ranking; have now_ranked := ranks_is_ranked ranking few small.
run; call (are_distinct_ends ranking) => mask tested; run; split=> //; split=> //=.
case: is_scanned @aimed method => /= [/scanning_aimed|[/compacting_aimed compacts _]]; first exact.
by split=> //; apply: compacts; case: was_ranked now_ranked => -> _ _ _ [].
Qed.

Lemma keep_absorbs n length positions :
  absorbs n length Keep_absorb Keep_stream (keeping n length positions).
Proof.
split=> -[stream ranked is_scanned scan compaction] done seen => [[] //|chunk now short].
have [sizes [same_stream inside size] is_ranked method] := now; subst stream.
have [[? ?] _ _] := sizes; rewrite /Keep_absorb; run; call advance_ends.
move=> [later [first [count [whole within [[->] ->]]]|? [-> ?]]]; run => //=.
have counted : [/\ Build_Stream n length (done + count) = Build_Stream n length (done + count),
  done + count <= n & len (seen ++ chunk) = (done + count) * length] by split=> //; linear.
case: is_scanned {now} method => [scans|[compacts ranking]]; run.
  by call (scan_absorb_ends scans whole) => ? ?; run; exists count.
have [_ _ small _] := is_ranked.
by call (compaction_absorb_ends compacts small size whole) => ? ?; run; exists count.
Qed.

Lemma keep_finish_ends n length positions keep done seen : keeping n length positions keep done seen ->
  ends (Keep_finish keep) (answers (done = n) (fun kept => len kept = len positions * length /\
    (are_slots n positions -> kept = gathered length positions seen))).
Proof.
case: keep => ? ranked is_scanned scan compaction [[[? ?] ? ?] [-> _ size] is_ranked method].
rewrite /Keep_finish; run; call finish_ends => -[_ [complete _]|//]; subst done.
case: is_scanned method => /= [/scan_finishE ->|[/compacting_kept/(_ size) + ranking]].
  by run; split=> //; rewrite len_gathered.
have [-> _ _ _] := is_ranked; move=> [size_kept by_rank]; run.
call (restore_ends is_ranked) => restored [size_restored by_slot].
run; split=> //; split=> [|valid]; first lia.
have [_ order sorted _] := ranking valid; have {}by_rank := by_rank (ranked_slots (ranking valid) valid).
apply: (@eq_by_rows _ _ length (len positions)) => [||slot inside]; try linear.
rewrite row_in_gathered //; have [rank in_range <-] := order_onto order inside.
by rewrite by_slot // by_rank // sorted entry_tab ifT //; apply/N.ltb_lt.
Qed.

End On_host.
