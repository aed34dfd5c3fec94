(** watched_helper.rs. *)

From VerifiedOT.Generated Require Import KernelRanked KernelKeep.
From VerifiedOT.Generated Require Export KernelWatchedHelper.
From VerifiedOT.Library.Common Require Export Rows.
From VerifiedOT.Library.Select Require Export KeepSteps.
From VerifiedOT.Library.Watched Require Export FitSteps.

Set Implicit Arguments.
Unset Strict Implicit.

Lemma gathered_padded length picks slots (v : seq u8) :
  part (gathered length (padded picks slots) v) 0 (len picks * length) = gathered length picks v.
Proof. by rewrite gathered_cat; pointwise. Qed.

Section On_host.
Context {host : Shell.Host}.
Variables n length : N.
Hypothesis sizes : are_sizes n length.

(** The first [t] positions are below [n], and the others are fillers. *)
Definition uses (positions : seq N) (t : N) : Prop :=
  t <= len positions /\ forall i, i < len positions -> if i <? t then positions@i < n else positions@i = FILLER.

Local Lemma count_used_ends positions : len positions <= 2 ^ 28 -> all_below (2 ^ 32) positions ->
  ends (count_used positions n) (fun '(cleared, count) =>
    [/\ len cleared = len positions, all_below (2 ^ 31) cleared, count <= len positions
      & forall t, uses positions t -> cleared = positions /\ count = t]).
Proof.
have [? _] := sizes => few words; rewrite /count_used /KernelRanked.FILLER; run.
pose (before i := tab (len positions) (fun k => if k <? i then positions@k mod 2 ^ 31 else positions@k)).
apply: (ends_for (holds := fun i s => exists count valid used,
  [/\ s = (before i, count, word_mask valid, word_mask used), count <= i
    & forall t, uses positions t -> [/\ valid, used = (i <=? t) & count = N.min i t]])).
- exists 0, true, true; split=> [|//|t _]; last by split; lia.
  by congr (_, _, _, _); rewrite /before; pointwise.
- move=> i _ [_ inside] [count [valid [used [-> ? so_far]]]]; have word := words _ inside.
  have here : (before i)@i = positions@i by rewrite entry_tab; cases.
  have ? : len (before i) = len positions by apply: len_tab.
  have next : update (before i) i (positions@i mod 2 ^ 31) = before (i + 1) by rewrite /before; pointwise.
  have there : (before (i + 1))@i = positions@i mod 2 ^ 31 by rewrite entry_tab; cases.
  rewrite !get_rule; side; cbn [bind]; rewrite top_bit_rule // here (land_low _ 31) set_rule; side.
  cbn [bind]; rewrite next get_rule ?len_tab //; cbn [bind]; rewrite there top_bitE //; run.
  rewrite !(mask_not, mask_and, mask_or) masked // /Int.wrapping_add cast_small; last by cases; lia.
  do 3!eexists; split; [reflexivity | by cases; lia |].
  move=> t /[dup] /so_far[-> -> ->] [_ /(_ _ inside)].
  by move: (positions@i) word => x ?; case: N.ltb_spec => ? ?; split; cases; arith.
rewrite N.max_r; last lia.
move=> _ [count [valid [used [-> ? so_far]]]]; run; rewrite N.land_comm masked; last arith.
split=> [|i||t /[dup] /so_far[-> _ ->] [? each]]; rewrite ?len_tab //; [|by case: (valid); arith|].
  by move=> ?; rewrite entry_tab; cases; lia.
split; last arith.
by rewrite /before; apply: eq_entries => [|i]; rewrite len_tab // entry_tab => /[dup] /each; cases; arith.
Qed.

(** It is aimed at [positions], and will reply with [count] messages. *)
Definition helping (positions : seq N) (count : N) (helper : Helper) (done : N) (seen : seq u8) : Prop :=
  [/\ len (Helper_positions helper) = len positions, Helper_count helper = count, count <= len positions
    & keeping n length positions (Helper_ciphertexts helper) done seen].

Lemma helper_new_ends max_picks slots : 0 < slots <= 2 ^ 28 ->
  ends (Helper_new (Build_Bound (Build_Shape n length) max_picks slots))
    (answers (slots * length <= 2 ^ 31) (fun helper => helping (zeros slots) 0 helper 0 [::])).
Proof.
move=> range; rewrite /Helper_new; run; call keep_reserve_ends => -[keep [? ?]|//]; run.
by do 2!split=> //; apply: N.le_0_l.
Qed.

Lemma query_ends old count helper done seen entries :
  helping old count helper done seen -> all_below (2 ^ 32) entries ->
  ends (Helper_query helper entries) (fun '(later, answer) =>
    if (len old <? len entries) || (0 <? done) then later = helper else
    answer = Ok tt /\ exists positions count, helping positions count later 0 [::] /\
      forall picks, are_picks n picks -> padded entries (len old) = padded picks (len old) ->
        positions = padded picks (len old) /\ count = len picks).
Proof.
have [few _] := sizes; case: helper => stored keep ? [/= size _ _ now] words.
have [stream _ len_seen] := absorbs_stream (keep_absorbs _ _ _) now; have [_ ? _] := keeping_sizes now.
rewrite /Helper_query /KernelRanked.FILLER; cbn [Helper_positions Helper_ciphertexts].
rewrite stream size; cbn [Stream_done]; case: ifP => // early; run; rewrite /=.
set all := patch (patch _ _ _) _ _.
have -> : all = padded entries (len old) by rewrite /all /padded repeat_tab; unfold u32 in *; pointwise.
have len_all : len (padded entries (len old)) = len old by rewrite len_padded; arith.
call (count_used_ends (positions := padded entries (len old))) => [||[cleared t] [size' small ? honest]].
  by rewrite len_all; lia.
  by move=> i; rewrite len_padded => ?; rewrite entry_padded //; have := words i; cases; arith.
have ? : done = 0 by lia.
subst done; rewrite (len0_nil len_seen) in now; run.
call (keep_aim_ends now) => -[aimed mask] [later [test -> once]]; run; split=> //.
rewrite /= N.land_comm masked; last arith.
exists cleared, (if test then t else 0); split=> [|picks valid same_query].
  by split=> //; case: (test); arith.
have [|same_positions ->] := honest (len picks).
  rewrite same_query; split=> [|i]; rewrite len_padded; first lia.
  by move=> ?; rewrite entry_padded //; case: valid => _ /(_ i) ? _; cases; arith.
rewrite same_positions same_query in once *; rewrite ifT //.
by apply/once; case: (padded_slots (len old) few.2 valid).
Qed.

Lemma helper_absorbs positions count :
  absorbs n length Helper_absorb (Keep_stream \o Helper_ciphertexts) (helping positions count).
Proof.
have law := keep_absorbs (host := host) n length positions.
split=> [? ? ? [_ _ _ /(absorbs_stream law)] //|helper done seen chunk [? ? ? now] short].
rewrite /Helper_absorb; run; call (absorbs_step law now) => -[later [? [more [? ? ?]]|? [? ?]]]; run => //.
by exists more.
Qed.

Lemma helper_finish_ends positions count helper done seen : helping positions count helper done seen ->
  ends (Helper_finish helper) (answers (done = n /\ 0 < count) (fun reply =>
    are_slots n positions -> reply = part (gathered length positions seen) 0 (count * length))).
Proof.
move=> [_ stored /(N.mul_le_mono_r _ _ length) ? now]; have [_ _ ?] := keeping_sizes now.
have [stream _ _] := absorbs_stream (keep_absorbs _ _ _) now; rewrite /Helper_finish stream stored; run.
call (keep_finish_ends now) => -[kept [? [? value]]|? ?]; run; last by case.
by rewrite /Shell.truncate; branch=> ?; run => /=; [lia | split=> [|/value <-] //; lia].
Qed.

End On_host.
