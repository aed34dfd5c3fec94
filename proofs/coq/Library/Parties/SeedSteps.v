(** seeded.rs, step by step. *)

From VerifiedOT.Generated Require Seed.
From VerifiedOT.Generated Require Import KernelMarks KernelHelix KernelPriority.
From VerifiedOT.Generated Require Export KernelSeeded.
From VerifiedOT.Common Require Keystream.
From VerifiedOT.Library.Locate Require Export SwapSteps ChainSteps MarkSteps.
From VerifiedOT.Library.Parties Require Export PickSteps HelixSteps.

Set Implicit Arguments.
Unset Strict Implicit.

Section On_host.
Context {host : Shell.Host}.

(** * The keystreams *)

Definition expanded (seed : seq u8) (name : u8) (count : N) : seq u8 :=
  Keystream.stream_of Shell.aes seed name (N.to_nat count).

Definition pad_stream (seed : seq u8) := expanded seed Seed.PAD_STREAM.
Definition draw_stream (seed : seq u8) (n : N) := expanded seed Seed.DRAW_STREAM (4 * (2 * n + 64)).
Local Notation pads_from seed := (Shell.Build_Keystream seed PAD_STREAM).

Lemma len_expanded seed name count : len (expanded seed name count) = count.
Proof. by rewrite /len size_mkseq N2Nat.id. Qed.

Lemma keystreamE seed name total from count : any_seed seed -> from + count <= total < 2 ^ 64 ->
  Seed.keystream Shell.aes seed name from count = Some (part (expanded seed name total) from (from + count)).
Proof.
rewrite /any_seed /len => key inside; rewrite -{1}[from]N2Nat.id -{1}[count]N2Nat.id.
rewrite (Keystream.keystream_fromE Shell.aes_returns_blocks) /fits; try lia.
rewrite /part /tab (_ : from + count - from = count); last lia.
by congr Some; apply: eq_in_mkseq => k ?; rewrite /entry nth_mkseq; [congr Keystream.stream_byte|]; lia.
Qed.

Lemma shuffle_sourceE seed n : any_seed seed -> n <= 2 ^ 28 -> shuffle_source seed n = Some (draw_stream seed n).
Proof.
move=> key small; apply: ends_eq; rewrite /shuffle_source; run.
by rewrite /Shell.draws (@keystreamE _ _ (4 * (2 * n + 64))) ?part_all ?len_expanded //; lia.
Qed.

Lemma draw_stream_short seed n : n <= 2 ^ 28 -> any_tape (draw_stream seed n).
Proof. by rewrite /any_tape len_expanded; lia. Qed.

Lemma draw_seedE tape : draw_seed tape = Some
  (if 32 <=? len tape then (part tape 32 (len tape), Ok (part tape 0 32)) else (tape, Err Error_Dry)).
Proof.
apply: ends_eq; rewrite /draw_seed; run; rewrite len_part N.sub_0_r.
by case: N.leb_spec => ?; run; rewrite // patch_all //; linear.
Qed.

Lemma seed_of_tape (tape : seq u8) : any_seed (part tape 0 32).
Proof. exact: len_part. Qed.

Section Seed.
Variables (seed : seq u8) (units length : N).
Hypotheses (key : any_seed seed) (sizes : are_sizes units length).
Local Notation pads := (pad_stream seed (units * length)).

Local Lemma total_small : units * length < 2 ^ 64.
Proof. by case: sizes => ? ?; nia. Qed.

Lemma decrypt_atE position message : position < units -> len message = length ->
  decrypt_at (pads_from seed) position message = Some (pads_from seed, xor message (row length pads position)).
Proof.
move=> /(row_inside length) inside size; have ? := total_small; apply: ends_eq; rewrite /decrypt_at size; run.
rewrite /Shell.apply /Shell.write size /= (@keystreamE _ _ (units * length)); side.
by rewrite (@part_row _ _ length _ position) // -otp_xor ?len_row.
Qed.

(** * The sender's pads *)

Definition expanding (expansion : Pads) (done : N) : Prop :=
  expansion = Build_Pads (pads_from seed) (Build_Stream units length done) /\ done <= units.

Lemma next_pads_ends expansion done buffer : expanding expansion done -> is_bytes buffer ->
  let count := next_count units length done (len buffer) in
  ends (Pads_next_pads expansion buffer) (fun '(later, filled, answer) =>
    if answer is Ok bytes
    then [/\ bytes = count * length, expanding later (done + count)
           & filled = patch buffer 0 (part pads (done * length) (done * length + count * length))]
    else expanding later done /\ len buffer < length).
Proof.
have [? [some ?]] := sizes; move=> [-> inside] short; have [] := next_count_range (len buffer) some inside.
move=> room within; cbv zeta; rewrite /Pads_next_pads; run.
call next_len_ends => -[_ [_ ->]|? /= ?]; run; last by split=> //; lia.
move: (next_count _ _ _ _) room within => count room within; have ? := total_small.
have ? := N.mul_le_mono_r _ _ length within; call stream_advanced; run.
rewrite /Shell.write /= (@keystreamE _ _ (units * length)) // len_part N.sub_0_r; last lia.
by run.
Qed.

Lemma pads_produce : produces units length Pads_next_pads pads expanding.
Proof.
have [_ [some _]] := sizes; move=> expansion done buffer now inside _ short long; cbv zeta.
have [] := next_count_range (len buffer) some inside; move=> room /(N.mul_le_mono_r _ _ length) within.
call (next_pads_ends now short); rewrite len_expanded; move: (next_count _ _ _ _) room within => count ? ?.
case=> -[later filled] [_ [-> ? ->]|? [_ ?]]; last lia.
by cases; split=> //; [linear | apply: part_patch; linear].
Qed.

(** * The receiver of Priority *)

Definition awaiting (positions : seq N) (count : N) (receiver : PriorityReceiver) (done : N) : Prop :=
  receiver = Build_PriorityReceiver (pads_from seed) positions (Build_Stream count length done)
  /\ done <= count.

Lemma awaitingE positions count : PriorityReceiver_awaiting seed positions count length
  = Some (Ok (Build_PriorityReceiver (pads_from seed) positions (Build_Stream count length 0))).
Proof. by rewrite /PriorityReceiver_awaiting copy_of_rule. Qed.

Lemma receiver_xors wanted fillers : len wanted <= 2 ^ 28 -> all_below units wanted ->
  xors (len wanted) length PriorityReceiver_retrieve (gathered length wanted pads)
    (awaiting (wanted ++ fillers) (len wanted)).
Proof.
have [_ ?] := sizes => few each _ done chunk [-> ?] short; rewrite /PriorityReceiver_retrieve; run.
call advance_ends => -[stream [first [count [size inside [[->] ->]]]|e [-> ?]]]; run => //.
rewrite /PriorityReceiver_with_reply; cbn [PriorityReceiver_pads PriorityReceiver_positions PriorityReceiver_reply
  Stream_done Stream_unit]; set self := Build_PriorityReceiver _ _ _;
    rewrite (_ : done + count - done = count); last lia.
apply: (ends_for_at (before := fun k => (self, xored length (gathered length wanted pads) done chunk k))).
- exact: N.le_0_l.
- by rewrite -xored_none.
- move=> k [_ /[dup] /(row_inside length) ? ?]; rewrite -xored_next row_in_gathered; last lia.
  have : len (xored length (gathered length wanted pads) done chunk k) = len chunk by apply: len_tab.
  move: (xored _ _ _ _ _) => w ?; have ? : count <= len chunk by nia.
  run; rewrite /= entry_cat ifT; last lia.
  by call decrypt_atE; [apply: each; lia | run; rewrite (@part_row _ _ length _ k) //; lia].
by run; exists count; rewrite (xored_all _ _ size).
Qed.

End Seed.

Section Shape.
Variables n length : N.
Hypothesis sizes : are_sizes n length.
Local Notation shape := (Build_Shape n length).

Lemma pads_helixE seed :
  Pads_helix shape seed = Some (Build_Pads (pads_from seed) (Build_Stream (leaves n) length 0)).
Proof. by rewrite /Pads_helix leaves_rule //=; case: sizes; lia. Qed.

(** As [drew], on the seed's keystream. *)
Definition seed_drew {T} (seed : seq u8) (P : seq N -> T -> Prop) (answer : result T Error) : Prop :=
  if next_draws n (draw_stream seed n) is Some (draws, _)
  then exists2 value, answer = Ok value & P (ShuffleModel.shuffled draws) value
  else answer = Err Error_Dry.

Lemma pads_priority_ends seed : any_seed seed -> ends (Pads_priority shape seed) (seed_drew seed (fun order made =>
  made = (Build_Pads (pads_from seed) (Build_Stream n length 0), Build_SenderQuery shape order))).
Proof.
have [few _] := sizes => key; rewrite /Pads_priority; run; call shuffle_sourceE; run.
call (draw_map_ends few (draw_stream_short seed few.2)) => -[rest answer]; rewrite /drew /seed_drew.
by case: (next_draws _ _) => [[draws later] [map [_ ->] ->]|/= -> //]; eexists.
Qed.

Lemma positions_of_ends picks seed : are_picks n picks -> any_seed seed ->
  ends (positions_of (Build_Picks shape picks) seed)
    (seed_drew seed (fun order positions => positions = placed order picks)).
Proof.
have [few _] := sizes => -[_ inside once] key; have short := draw_stream_short seed few.2.
rewrite /positions_of /MOST_MAPPED; run; call shuffle_sourceE; run; branch=> _; run.
  call (shuffle_and_find_ends few inside once short) => -[rest answer]; rewrite /drew /seed_drew.
  by case: (next_draws _ _) => [[draws later] [found [_ ->] [_ <- _]]|/= -> //]; eexists.
call (follow_ends few inside once short) => -[rest answer]; rewrite /drew /seed_drew.
by case: (next_draws _ _) => [[draws later] [positions [_ ->] <-]|/= -> //]; eexists.
Qed.

(** A step has taken a seed from [tape], and [P] holds of that, of its map and of the step's value. *)
Definition seeded_by {T} (tape : seq u8) (P : seq u8 -> seq N -> T -> Prop) (answer : result T Error) :=
  let seed := part tape 0 32 in
  if 32 <=? len tape then seed_drew seed (P seed) answer else answer = Err Error_Dry.

Definition awaits seed (positions : seq N) (count : N) :=
  Build_PriorityReceiver (pads_from seed) positions (Build_Stream count length 0).

Lemma priority_receiver_ends picks tape : are_picks n picks ->
  ends (PriorityReceiver_new (Build_Picks shape picks) tape) (fun result =>
    seeded_by tape (fun seed order made => let positions := placed order picks in
      made = (awaits seed positions (len picks), seed, Build_HelperQuery shape positions)) result.2).
Proof.
move=> valid; rewrite /PriorityReceiver_new draw_seedE /seeded_by; case: ifP => _; run => //.
call (positions_of_ends valid (seed_of_tape tape)) => answer; rewrite /seed_drew.
case: (next_draws _ _) => [[draws _] [_ -> ->]|-> //]; run.
by rewrite awaitingE len_placed; eexists.
Qed.

(** * The receiver of Helix *)

Definition helix_awaits seed (position : N) :=
  Build_HelixReceiver (pads_from seed) position (Build_Stream 1 length 0).

Lemma helix_receiver_ends index tape :
  let height := N.log2_up n in let seed := part tape height (height + 32) in
  let position := N.lxor (sender_share n tape) index in
  ends (HelixReceiver_new (Build_Pick shape index) tape) (fun result => result.2 =
    if height + 32 <=? len tape
    then Ok (helix_awaits seed position, seed, Build_Share shape (sender_share n tape), Build_Share shape position)
    else Err Error_Dry).
Proof.
cbv zeta; rewrite /HelixReceiver_new splitE //; case: N.leb_spec => ?; run; last by cases.
rewrite draw_seedE len_part; case: N.leb_spec => ?; last by run; cases.
rewrite (_ : part (part _ _ _) 0 32 = part tape (N.log2_up n) (N.log2_up n + 32)); last by pointwise.
by cases.
Qed.

Lemma helix_retrieve_ends seed position reply : any_seed seed -> position < leaves n ->
  ends (HelixReceiver_retrieve (helix_awaits seed position) reply) (fun '(output, answer) =>
    answers (len reply = length)
      (fun=> output = xor reply (gathered length [:: position] (pad_stream seed (leaves n * length)))) answer).
Proof.
have [few ?] := sizes; have [? ? _] := leaves_range few => key inside; rewrite /HelixReceiver_retrieve; run.
call advance_ends => -[stream [first [count [size ? [_ ->]]]|e [_ /(_ 1) ?]]]; run; last by simpl; lia.
call finish_ends => -[? [? _]|? /= ?]; run; last by simpl; nia.
have whole : len reply = length by nia.
by rewrite gathered_one; call (@decrypt_atE seed (leaves n) length); [split; lia | run].
Qed.

End Shape.
End On_host.
