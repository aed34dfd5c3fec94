(** gather.rs. The ranks below [found] are those whose positions have gone by. *)

From VerifiedOT.Generated Require Import KernelRanked.
From VerifiedOT.Generated Require Export KernelGather.
From VerifiedOT.Library.Common Require Export Rows.
From VerifiedOT.Library.Select Require Export RankedSteps.

Set Implicit Arguments.
Unset Strict Implicit.

Section On_host.
Context {host : Shell.Host}.
Variables (n length : N) (positions : seq N) (ranked : Ranked).
Hypotheses (sizes : are_sizes n length) (inside : all_below n positions) (sorted : ranks ranked positions).
Hypothesis few : len positions <= 2 ^ 28.
Local Notation t := (len positions).
Local Notation position rank := ((Ranked_positions ranked)@rank).
Local Notation slot rank := ((slots_of ranked)@rank).

Definition copied (kept : seq u8) (found done : N) (seen : seq u8) : Prop :=
  [/\ len kept = t * length, found <= t
    & forall rank, rank < found ->
        position rank < done /\ row length kept (slot rank) = row length seen (position rank)].

Definition gathering (gather : Gather) (done : N) (seen : seq u8) : Prop := exists found kept,
  [/\ gather = Build_Gather (Build_Stream n length done) ranked found kept,
      [/\ done <= n, len seen = done * length & t * length <= 2 ^ 31], copied kept found done seen
    & forall rank, found <= rank < t -> done <= position rank].

Local Lemma len_sorted : len (Ranked_positions ranked) = t.
Proof. by case: sorted => _ _ -> _; rewrite len_tab. Qed.

Lemma gather_new_ends : ends (Gather_new (Build_Shape n length) ranked)
  (answers (t * length <= 2 ^ 31) (fun gather => gathering gather 0 [::])).
Proof.
have [_ [? _]] := sizes; rewrite /Gather_new len_sorted; run.
call reply_len_ends => -[_ [? ->]|//]; run; split=> //; exists 0, (zeros (t * length)).
by split=> //; try split=> //; try linear; move=> *; lia.
Qed.

Local Lemma copy_wanted_ends done count seen chunk found kept :
  len seen = done * length -> len chunk = count * length -> is_bytes chunk -> t * length <= 2 ^ 31 ->
  copied kept found done seen -> (forall rank, found <= rank < t -> done <= position rank) ->
  let at_ := Build_Gather (Build_Stream n length (done + count)) ranked in
  ends (Gather_copy_wanted (at_ found kept) done chunk length) (fun gather => exists found kept,
    [/\ gather = at_ found kept, copied kept found (done + count) (seen ++ chunk)
      & forall rank, found <= rank < t -> done + count <= position rank]).
Proof.
move=> len_seen len_chunk short small [len_kept some old] ahead at_.
have [room [_ slots once] _ rise] := sorted; have := len_sorted; rewrite /Gather_copy_wanted /= => count_t.
run; apply: (ends_while (left := fun s => t - s.2) (holds := fun s => exists kept',
  [/\ s.1 = at_ found kept', found <= s.2 & copied kept' s.2 (done + count) (seen ++ chunk)])); side.
  exists kept; split=> //=; [lia | split=> // rank /old[/[dup] /(row_inside length) ? ? ->]].
  by split; [linear | pointwise].
move=> [_ rank] [now [/= -> ? [len_now ? each]]]; branch=> ?; run; last first.
  by exists rank, now; split=> // *; arith.
case: N.ltb_spec => [here|later]; last first.
  by run; exists rank, now; split=> // other ?; apply/(N.le_trans _ _ _ later)/rise; arith.
have in_t : rank < len (slots_of ranked) by rewrite len_tab; arith.
have [from past] : position rank - done < count /\ done <= position rank by have := ahead rank; arith.
have ? := row_inside length from; have := row_inside length (slots _ in_t).
have slotE : word (Ranked_slots ranked) rank = slot rank by rewrite entry_tab ifT //; arith.
rewrite -slotE => ?; run; rewrite /= slotE; split; last arith.
eexists; split; [reflexivity | arith | split; [linear | arith |]] => other.
case: (N.eq_dec other rank) => [-> _|differ ?].
  have := N.mul_le_mono_r _ _ length past; rewrite -slotE => ?.
  by split=> //; rewrite N.mul_sub_distr_r in from *; pointwise.
have [|? <-] := each other; [lia | split=> //].
by apply: row_elsewhere; [linear | have := once other rank; rewrite len_tab; arith].
Qed.

Lemma gather_absorbs : absorbs n length Gather_absorb Gather_stream gathering.
Proof.
have [? ?] := sizes; split=> [? ? ? [? [? [-> []]]] //|gather done seen chunk now short].
have [found [kept [state [? len_seen small] old ahead]]] := now; rewrite state in now *.
rewrite /Gather_absorb; run; call advance_ends => -[stream [first [count [size ? [[->] ->]]]|e [-> ?]]]; run => //.
rewrite /Gather_with_stream; cbn [Gather_stream Gather_wanted Gather_found Gather_kept Stream_unit].
rewrite specialised.
call (copy_wanted_ends len_seen size short small old ahead) => _ [found' [kept' [-> ? ?]]]; run.
by exists count; split=> //; exists found', kept'; split=> //; split=> //; linear.
Qed.

Lemma gather_finish_ends gather done seen : gathering gather done seen ->
  ends (Gather_finish gather) (answers (done = n) (eq^~ (gathered length positions seen))).
Proof.
move=> [found [kept [-> _ [len_kept _ each] ahead]]]; rewrite /Gather_finish; run.
call finish_ends => -[? [all _]|//]; run; split=> //=; have [_ order byslot _] := sorted.
apply: (eq_cells len_kept) => [|i j /[dup] in_i /(order_onto order)[rank in_t slotE] in_j]; first linear.
have positionE : position rank = positions@i by rewrite byslot entry_tab slotE ifT //; lia.
have [|_ /(congr1 (entry^~ j))] := each rank; first by have := ahead rank; have := inside in_i; arith.
by rewrite slotE positionE entry_grid // !entry_tab; cases.
Qed.

End On_host.
