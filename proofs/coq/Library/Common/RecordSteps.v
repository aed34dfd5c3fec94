(** The kernel's padding and unpadding are the spec's. Both look for the last byte that is not zero:
    the kernel from the end, and the spec from the start. *)

From VerifiedOT.Generated Require Records.
From VerifiedOT.Library.Common Require Import Flat DatabaseSteps.

Set Implicit Arguments.
Unset Strict Implicit.

Lemma last_nonzero_rule message stop :
  rule (Records.last_nonzero message) (stops_at message stop) (stop - 1).
Proof.
case=> inside nonzero blank; apply: ends_eq.
rewrite /Records.last_nonzero [U8.to_usize (U8.literal 0)]literalK //; run.
apply: (ends_for (holds := fun i position => stop <= i \/ stop = 0 -> position = stop - 1)); try lia.
move=> i position ? known; run; have := blank i.
by case: (N.eqb_spec i (stop - 1)) => [same_place|?] ?; branch=> ?; run; try subst i; lia.
Qed.

Lemma is_paddedE message stop : stops_at message stop ->
  Records.is_padded message
  = Some ((0 <? stop) && (U8.to_usize message@(stop - 1) =? U8.to_usize MARKER)).
Proof.
move=> /[dup] stops [inside _ /(_ 0) blank]; apply: ends_eq.
rewrite /Records.is_padded (last_nonzero_rule stops); branch=> ?; run; last lia.
by case: N.ltb_spec => // ?; rewrite (_ : stop - 1 = 0) ?blank ?literalK //; lia.
Qed.

Section On_host.
Context {host : Shell.Host}.

Lemma padding_refines records messages :
  Records.valid_records records = Some true -> serves (Unpadded records) messages ->
  exists database, [/\ load (Unpadded records) = Some (Ok database),
    Database_shape database = Build_Shape (len messages) #(width messages)
    & forall i message pad, Vec.get messages i = Some message -> size pad = size message ->
        Database_encrypt database i pad = Some (otp message pad)].
Proof.
rewrite Padding.valid_recordsE => -[limits] /[dup] served [_ [_]]; rewrite Padding.pad_recordsE => -[].
move: (Padding.sized_padded records) => /[swap] -> /(sized_well_formed limits) formed.
have [|database loaded stored] := load_ends served; first by rewrite valid_messagesE formed.
exists database; split=> // [|i message pad /(get_some [::])[inside <-]]; first by case: stored.
case/andP: formed => _ shape; have below : i < len messages by rewrite /len; lia.
rewrite -/(picked _ _) => /(congr1 N.of_nat); rewrite -!lenE -(row_flatten shape below) => fits.
by rewrite otpC otp_xor // (encryptE stored) // fits len_row.
Qed.

Lemma unpadding_refines message : is_bytes message ->
  exists padded record, [/\ Records.is_padded message = Some padded, Records.unpad message = Some record
    & unpad message = Some (if padded then Ok record else Err Error_BadPadding)].
Proof.
case/unpad_ends/endsP=> _ /[swap] -[stop stops ->] ->;
do 2!eexists; split; [exact: is_paddedE stops | | by []].
by rewrite /Records.unpad (last_nonzero_rule stops) /= slice_rule //; case: stops; lia.
Qed.

Lemma records_refine :
  (forall records messages,
     Records.valid_records records = Some true -> serves (Unpadded records) messages ->
     exists database, [/\ load (Unpadded records) = Some (Ok database),
       Database_shape database = Build_Shape (len messages) #(width messages)
       & forall i message pad, Vec.get messages i = Some message -> size pad = size message ->
           Database_encrypt database i pad = Some (otp message pad)])
  /\ (forall message, is_bytes message -> exists padded record,
        [/\ Records.is_padded message = Some padded, Records.unpad message = Some record
          & unpad message = Some (if padded then Ok record else Err Error_BadPadding)]).
Proof. by split; [apply: padding_refines | apply: unpadding_refines]. Qed.

End On_host.
