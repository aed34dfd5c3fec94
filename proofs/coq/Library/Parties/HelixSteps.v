(** helix.rs, step by step. *)

From VerifiedOT.Generated Require Import KernelScan.
From VerifiedOT.Generated Require Export KernelPicks KernelHelix.
From VerifiedOT.Library.Common Require Export Rows DatabaseSteps.
From VerifiedOT.Library.Select Require Import ScanSteps.
From VerifiedOT.Library.Parties Require Export Sent.

Set Implicit Arguments.
Unset Strict Implicit.

Section On_host.
Context {host : Shell.Host}.
Variables n length : N.
Hypothesis sizes : are_sizes n length.
Local Notation shape := (Build_Shape n length).
Local Notation height := (N.log2_up n).

Ltac known_sizes := have [few ?] := sizes; have [? ? ?] := leaves_range few.

(** * The query *)

Lemma share_new_ends bits :
  ends (Share_new shape bits) (answers (bits < leaves n) (eq^~ (Build_Share shape bits))).
Proof.
known_sizes; have small := N.div_small_iff bits (leaves n).
by rewrite /Share_new; run; simpl; move: (bits / _) small => high small; branch=> ?; run => /=; [|split=> //]; lia.
Qed.

Definition sender_share (tape : seq u8) : N := share (part tape 0 height).

Lemma shares_small tape index : index < n ->
  sender_share tape < leaves n /\ N.lxor (sender_share tape) index < leaves n.
Proof.
known_sizes; have : sender_share tape < 2 ^ len (part tape 0 height) by apply: share_small.
by rewrite len_part N.sub_0_r => small inside; split=> //; apply: lxor_small => //; lia.
Qed.

Lemma splitE index tape : KernelHelix.split (Build_Pick shape index) tape = Some
  (if height <=? len tape
   then (part tape height (len tape),
         Ok (Build_Share shape (sender_share tape), Build_Share shape (N.lxor (sender_share tape) index)))
   else (tape, Err Error_Dry)).
Proof.
known_sizes; apply: ends_eq; rewrite /KernelHelix.split; run; rewrite len_part N.sub_0_r /=.
case: N.leb_spec => ?; run => //.
by rewrite part_patch //; linear.
Qed.

(** * The sender *)

Section Sender.
Variables (flat : seq u8) (database : Database) (bits : N).
Hypothesis stored : stores n length flat database.
Let key := gathered length (swapped (leaves n) bits) flat.

Local Lemma encrypt_atE first count pads k :
  len pads = count * length -> first + count <= leaves n -> is_bytes pads -> k < count ->
  encrypt_at database bits first k (xored length key first pads k)
  = Some (xored length key first pads (k + 1)).
Proof.
known_sizes; have [same_shape _ whole] := stores_shape stored => size inside short in_k.
have ? := row_inside length in_k; rewrite -xored_next row_in_gathered ?len_tab ?entry_tab ?ifT; try lia.
have : len (xored length key first pads k) = len pads by apply: len_tab.
move: (xored _ _ _ _ _) => w ?; apply: ends_eq; rewrite /encrypt_at same_shape; run.
move: (N.lxor _ _) => index; branch=> ?; run.
  by call (encryptE stored); run; rewrite (@part_row _ _ length _ k) //=; lia.
have past : n * length <= index * length by apply: N.mul_le_mono_r; lia.
by pointwise; rewrite (@entry_past _ _ flat) ?byte_xor0; [same | lia].
Qed.

Local Lemma encrypt_swapped_ends first count pads :
  len pads = count * length -> first + count <= leaves n -> is_bytes pads ->
  ends (encrypt_swapped database bits first pads)
    (eq^~ (xor pads (part key (first * length) (first * length + len pads)))).
Proof.
known_sizes; have [same_shape _ _] := stores_shape stored => size inside short.
have each := encrypt_atE size inside short; rewrite -(xored_all _ _ size).
rewrite /encrypt_swapped same_shape /PREFETCH_BLOCK /GROUP /CACHE_LINE; run.
rewrite /= (_ : len pads / length = count); last by rewrite size N.div_mul; lia.
pose (after := xored length key first pads); clear size.
apply: (ends_for_at (before := fun i => after (i * 4))) => [||i ?|]; [lia | exact: xored_none | |].
  apply: (ends_for_at (before := fun j => after (i * 4 + j))) => [||j [_ member]|]; [lia | same | | same].
  have ? := row_inside length member; run.
  apply: (ends_with (fun=> True)) => [|_ _]; last by rewrite N.add_assoc each //; lia.
  by branch=> _; run => //; rewrite (prefetchE _ stored).
by run; apply: (ends_for_at (before := after)) => // [|k ?]; [|rewrite each //]; lia.
Qed.

Definition sending (sender : Sender) (done : N) : Prop :=
  sender = Build_Sender database bits (Build_Stream (leaves n) length done) /\ done <= leaves n.

Lemma sender_xors : xors (leaves n) length Sender_encrypt key sending.
Proof.
known_sizes; move=> _ done chunk [-> ?] short; rewrite /Sender_encrypt; run.
call advance_ends => -[stream [first [count [size inside [[->] ->]]]|e [-> ?]]]; run => //.
cbn [Sender_with_stream Sender_database Sender_share].
do 2 try (call is_fixed_at_ends => -[/(_ isT) ->|_]; run).
all: by call (encrypt_swapped_ends size) => _ ->; run; exists count.
Qed.

Lemma sender_new_ends other : ends (Sender_new database (Build_Share other bits))
  (answers (shape = other) (sending^~ 0)).
Proof.
known_sizes; rewrite /Sender_new; have [-> _ _] := stores_shape stored.
by run; call require_same_ends => -[? [? _]|//]; run; do 2!split=> //; lia.
Qed.

End Sender.

(** * The helper *)

Definition helping (position : N) (helper : Helper) (done : N) (seen : seq u8) : Prop :=
  Helper_stream helper = Build_Stream (leaves n) length done
  /\ scanning (leaves n) length [:: position] (Helper_scan helper) done seen.

Lemma helper_newE position : exists2 helper,
  Helper_new (Build_Share shape position) = Some (Ok helper) & helping position helper 0 [::].
Proof.
known_sizes; have [||scan [reserved empty /(_ [:: position] erefl) start]] // :=
  @scan_reserve_ends _ (leaves n) length 1; first by split; lia.
exists (Build_Helper (Build_Stream (leaves n) length 0) (Scan_with_positions scan [:: position])) => //.
by apply: ends_eq; rewrite /Helper_new; run; rewrite /= reserved; run; rewrite empty.
Qed.

Lemma helper_absorbs position : absorbs (leaves n) length Helper_absorb Helper_stream (helping position).
Proof.
known_sizes; split=> [? ? ? [-> /scanning_sizes[]] //|[_ scan] done seen chunk [/= -> now] short].
have [_ ? _] := scanning_sizes now; rewrite /Helper_absorb; run.
call advance_ends => -[stream [first [count [size inside [[->] ->]]]|e [-> ?]]]; run => //.
by call (scan_absorb_ends now size) => later ?; run; exists count.
Qed.

Lemma helper_finish_ends position helper done seen : helping position helper done seen ->
  ends (Helper_finish helper) (answers (done = leaves n) (eq^~ (gathered length [:: position] seen))).
Proof.
rewrite /Helper_finish => -[-> now]; run; call finish_ends => -[? [all _]|//].
by rewrite all in now; rewrite (scan_finishE now); run.
Qed.

(** * The receiver *)

Lemma receiver_newE index tape : let position := N.lxor (sender_share tape) index in
  exists2 pads, helping position pads 0 [::] & Receiver_new (Build_Pick shape index) tape = Some
    (if height <=? len tape
     then (part tape height (len tape),
           Ok (Build_Receiver pads, Build_Share shape (sender_share tape), Build_Share shape position))
     else (tape, Err Error_Dry)).
Proof.
move=> position; have [pads made start] := helper_newE position; exists pads => //.
by rewrite /Receiver_new splitE; case: ifP => //= _; rewrite made.
Qed.

Lemma next_padsE : Receiver_next_pads = drawing Receiver_pads Receiver_with_pads Helper_stream Helper_absorb.
Proof. reflexivity. Qed.

Lemma retrieve_ends position pads done seen reply : helping position pads done seen -> len reply < USIZE ->
  ends (Receiver_retrieve (Build_Receiver pads) reply) (fun '(output, answer) =>
    answers (done = leaves n /\ len reply = length)
      (fun=> output = xor reply (gathered length [:: position] seen)) answer).
Proof.
move=> now short; rewrite /Receiver_retrieve; run.
call (helper_finish_ends now) => -[_ [? ->]|? /= ?]; run; last by case.
by call decrypt_ends => -[output [? [+ ?]|?]] /=; rewrite len_gathered -[len [:: _]]/1; [split=> //|]; lia.
Qed.

End On_host.
