(** A whole batch in the kernel's terms: it sends what its transfers would, back to back. *)

From VerifiedOT.Library.Runs Require Export Loaded.
From VerifiedOT.Library.Batch Require Export BatchSenderSteps BatchReceiverSteps.
From VerifiedOT.Definitions Require Export LibraryBatch.
From VerifiedOT.Generated Require Import KernelBatchSender KernelBatchFilter.

Set Implicit Arguments.
Unset Strict Implicit.

Definition protocol_of (plan : Plan) : Protocol := if Plan_is_helix plan then ByHelix else ByPriority.

Lemma pads_eachE plan : is_plan plan -> pads_each (protocol_of plan) (count_of plan) = Plan_width plan.
Proof. by rewrite /protocol_of => -[_ _ _ _]; case: Plan_is_helix => [[]|]. Qed.

Lemma plan_shape plan : is_plan plan -> is_shape (count_of plan) (length_of plan).
Proof.
move=> /[dup] /plan_sizes[? [[[some _] _] _]] [[[_ ?] total] _ _ _ _]; split; first by split; lia.
by apply: N.le_trans total; apply/N.mul_le_mono_r/le_times.
Qed.

Lemma plan_forE {host : Shell.Host} plan : is_plan plan ->
  plan_for (protocol_of plan) (count_of plan) (length_of plan) (Plan_transfers plan)
    (Plan_picks_each plan)
  = Some (Ok plan).
Proof.
move=> /[dup] /plan_shape shape valid; rewrite /plan_for (answered (shape_new_ends _ _) shape) then_ok.
have [_ _ _ _] := valid; case: plan shape valid => -[] [n length] width t transfers shape + /= layout.
  by case: layout => -> ->; apply: answered (plan_new_ends _ shape _).
by rewrite layout; apply: answered (@plan_new_ends _ false _ _ _ _ shape _).
Qed.

Section Batch.
Variables (plan : Plan) (flat : seq u8).
Hypothesis valid : is_plan plan.
Local Notation n := (count_of plan).
Local Notation length := (length_of plan).
Local Notation t := (Plan_picks_each plan).
Local Notation transfers := (Plan_transfers plan).
Local Notation unit := (unit_of plan).
Local Notation protocol := (protocol_of plan).

Definition batch_sent (q_s q_t : seq N) (pads : seq u8) : Transcript :=
  let res_t := xor pads (batch_key plan q_s flat) in
  let res_r := filtered plan transfers q_t res_t in
  Build_Transcript pads q_s q_t res_t res_r (xor res_r (filtered plan transfers q_t pads)).

Definition transfer_sent (q_s q_t : seq N) (pads : seq u8) (k : N) : Transcript :=
  sent length (row unit pads k) (row (sender_each plan) q_s k) (row t q_t k) (order_of plan q_s k)
    (row t q_t k) (row (n * length) flat k) (row unit pads k).

Lemma batch_sentE q_s q_t pads :
  len q_s = transfers * sender_each plan -> len q_t = transfers * t -> len pads = transfers * unit ->
  back_to_back (mkseq (fun k => transfer_sent q_s q_t pads #k) (N.to_nat transfers))
  = batch_sent q_s q_t pads.
Proof.
move=> count_s count_t whole.
have field T (z : Zero T) (f : Transcript -> seq T) each v : len v = transfers * each ->
    (forall k, k < transfers -> f (transfer_sent q_s q_t pads k) = row each v k) ->
    flatten (map f (mkseq (fun k => transfer_sent q_s q_t pads #k) (N.to_nat transfers))) = v.
  move=> size rows; rewrite /mkseq -map_comp; apply: (@flatten_rows _ _ _ each) => [|k ?].
    by rewrite N2Nat.id.
  by apply: rows; lia.
have encrypted k : k < transfers -> row unit (xor pads (batch_key plan q_s flat)) k
    = res_t (transfer_sent q_s q_t pads k).
  by move=> inside; rewrite row_xor ?row_key // whole; apply: row_inside.
congr Build_Transcript.
- exact: field whole _.
- exact: field count_s _.
- exact: field count_t _.
- by apply: (field _ _ _ unit) => [|k /encrypted //]; rewrite len_xor.
- by apply: field (len_filtered _ _ _ _) _ => k inside; rewrite row_filtered ?encrypted.
apply: (field _ _ _ (t * length)) => [|k inside]; first by rewrite len_xor len_filtered.
by rewrite row_xor ?row_filtered ?encrypted // len_filtered; apply: row_inside.
Qed.

Context {host : Shell.Host}.
Variables (store : Store) (cutting : Cutting).
Hypothesis loaded : loads store (n * transfers) length flat.
Hypothesis cut : is_cutting transfers unit 0 cutting.

Let some : 0 < unit. Proof. by have [? _] := plan_sizes valid; lia. Qed.

Let batch_senderE q_s pads : fits_sender plan q_s -> len pads = transfers * unit ->
  batch_sender protocol n length transfers store cutting q_s pads
  = Some (Ok (xor pads (batch_key plan q_s flat))).
Proof.
move=> fit whole; have own := sender_plan valid; have [_ chunks _ _] := cut.
rewrite /batch_sender /batch_unit pads_eachE // [plan_for _ _ _ _ _](plan_forE own).
have [database -> stored] := loaded; rewrite !then_ok.
rewrite (answered (for_sender_ends _ own) fit) then_ok; have [shape _ _] := stores_shape stored.
have [sender -> start] := accepted (sender_new_ends (host := host) q_s database own) shape.
have [last sent _] := transform_ends (sender_xors own fit stored) start some chunks whole.
by rewrite then_ok [transform _ _ _]sent.
Qed.

Let batch_helperE q_t res_t : fits_helper plan q_t -> len res_t = transfers * unit ->
  batch_helper protocol n length t transfers cutting q_t res_t
  = Some (Ok (filtered plan transfers q_t res_t)).
Proof.
move=> fit whole; have [_ _ chunks _] := cut.
have [helper made start] := helper_new_ends (host := host) valid fit.
have [last absorbed full] := consume_ends (helper_absorbs valid fit) start some chunks whole.
rewrite /batch_helper /batch_unit pads_eachE // plan_forE // then_ok.
rewrite (answered (for_helper_ends _ valid) fit) then_ok made then_ok absorbed then_ok.
exact: answered (helper_finish_ends full) _.
Qed.

Lemma batch_libraryE picks tape : are_rows n t transfers picks -> any_tape tape ->
  batch_library protocol n length t transfers store cutting picks tape = Some
    (if drawn_query plan tape is Some (q_s, rest) then
       if transfers * unit <=? len rest
       then Ok (batch_sent q_s (helper_query plan q_s picks) (part rest 0 (transfers * unit)))
       else Err Error_Dry
     else Err Error_Dry).
Proof.
move=> wanted finite; rewrite /batch_library /batch_unit pads_eachE // plan_forE // then_ok.
have /endsP[[rest [made|e]] ->] := receiver_new_ends (host := host) valid picks finite; last first.
  by case/(_ wanted) => -> ->.
case=> _ [q_s /[dup] /(drawn_query_fits valid) fit_s -> [pads -> start]].
move: (helper_query _ _ _) (helper_query_fits valid fit_s wanted) start => q_t fit_t start.
have [enough _ _ _] := cut; rewrite mutating_ok then_ok next_padsE; cbn [fst].
have := pads_drawn (pads := Receiver_pads) (with_pads := Receiver_with_pads) (aside := anything) rest
  (receiver := Build_Receiver pads) (helper_absorbs (host := host) valid fit_t) some start enough
  (fun _ _ => conj erefl id) I.
cbv zeta; case: ifP => [_ [[full] [? [-> _ now]]]|_ -> //].
rewrite then_ok batch_senderE ?then_ok ?batch_helperE ?then_ok ?len_xor ?len_part ?N.sub_0_r //.
set res_r := filtered _ _ _ _; have [_ [_ ?]] := plan_sizes valid.
have short : len res_r < USIZE by rewrite len_filtered; arith.
by have [|output -> ->] := mutated (retrieve_ends now short); rewrite ?len_filtered.
Qed.

End Batch.
