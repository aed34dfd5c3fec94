(** scan.rs. The stream is read as rows of 2 ^ e messages. Each slot holds the row that has its
    message, as far as that has arrived, and zeros after that. Since a slice has zeros past its end,
    this is simply a row of what has been seen. *)

From VerifiedOT.Generated Require Import KernelScan.
From VerifiedOT.Library.Common Require Export ByteSteps.

Set Implicit Arguments.
Unset Strict Implicit.

Lemma entry_nil T (z : Zero T) i : ([::] : seq T)@i = zero.
Proof. exact: nth_nil. Qed.

Lemma entry_arrived (seen bytes : seq u8) taken k : (seen ++ part bytes 0 taken)@k
  = U8.xor seen@k (if (len seen <=? k) && (k <? len seen + taken) then bytes@(k - len seen) else zero).
Proof. by entries; cases; rewrite ?byte_xor0 // (@entry_past _ _ seen) ?byte_0xor //; lia. Qed.

Lemma rows_ordered length a b :
  [\/ a < b /\ a * length + length <= b * length, a = b /\ a * length = b * length
    | b < a /\ b * length + length <= a * length].
Proof. by case: (N.lt_total a b) => [|[]] ?; [apply: Or31 | apply: Or32 | apply: Or33]; nia. Qed.

(** [ends_rows], if the slice is a field of the state. *)
Lemma ends_rows_of S (state : seq u8 -> S) length (f : N -> N -> u8) n v body (Q : S -> Prop) :
  len v = n * length ->
  (forall i w, i < n -> i * length + length <= n * length -> len w = n * length ->
     (forall j, j < length -> w@(i * length + j) = v@(i * length + j)) ->
     ends (body i (state w)) (eq^~ (state (patch w (i * length) (tab length (f i)))))) ->
  Q (state (grid n length f)) -> ends (for_range 0 n (state v) body) Q.
Proof.
move=> size round last; pose (before i := patch v 0 (part (grid n length f) 0 (i * length))).
apply: (ends_for_at (before := state \o before)) => [||i [_ inside]|]; rewrite /before /=; first lia.
- by congr state; pointwise.
- have ? := row_inside length inside; call round => [j ?|_ ->]; first by entries; cases.
  rewrite -(row_grid length f inside); congr state; move: (grid _ _ _) => all.
  by clear -size; pointwise.
by rewrite part_all ?patch_all ?len_grid.
Qed.

Definition scan_after (length e : N) (positions : seq N) (seen : seq u8) : Scan :=
  let row_len := 2 ^ e * length in
  Build_Scan positions length (2 ^ e)
    (grid (len positions) row_len (fun slot j => seen@(positions@slot / 2 ^ e * row_len + j)))
    (zeros (if 2 ^ e =? 1 then 0 else len positions * length)).

Definition scan_fits (length e slots : N) : Prop :=
  [/\ e <= 27, 0 < 2 ^ e * length <= 2 ^ 27 & slots <= 16].

(** [scan] wants [positions] of [n] messages, and has [seen] the first [done] of them. *)
Definition scanning (n length : N) (positions : seq N) (scan : Scan) (done : N) (seen : seq u8) : Prop :=
  [/\ are_sizes n length, done <= n & len seen = done * length] /\
  exists2 e, scan_fits length e (len positions) & scan = scan_after length e positions seen.

Lemma scanning_sizes n length positions scan done seen : scanning n length positions scan done seen ->
  [/\ are_sizes n length, done <= n & len seen = done * length].
Proof. by case. Qed.

Lemma scanning_positions n length positions scan done seen :
  scanning n length positions scan done seen -> Scan_positions scan = positions.
Proof. by case=> _ [e _ ->]. Qed.

Lemma scanning_aimed n length old scan positions :
  scanning n length old scan 0 [::] -> len positions = len old ->
  scanning n length positions (Scan_with_positions scan positions) 0 [::].
Proof.
move=> [sizes [e fit ->]] size; split=> //; exists e; rewrite /scan_after size //.
by congr Build_Scan; apply: eq_grid => ? ? _ _; rewrite !entry_nil.
Qed.

Section On_host.
Context {host : Shell.Host}.

Lemma select_rule kept messages count position : rule (select kept messages count position)
  (count * len kept <= len messages /\ len messages < USIZE /\ count <= 2 ^ 28)
  (if position <? count then xor kept (row (len kept) messages position) else kept).
Proof.
move=> sizes; apply: ends_eq; rewrite /select; run.
pose (before k := if position <? k then xor kept (row (len kept) messages position) else kept).
apply: (ends_for_at (before := before)) => // [||k [_ inside]]; rewrite /before; [lia | by cases |].
have ? := row_inside (len kept) inside.
case: N.ltb_spec => ?; run; cases => //.
by rewrite (@part_row _ _ (len kept) _ position) //; nia.
Qed.

Let look_at_rule kept piece number wanted : rule (look_at kept piece number wanted)
  (len kept = len piece)
  (tab (len kept) (fun k => U8.xor kept@k (if number =? wanted then piece@k else zero))).
Proof.
move=> size; apply: ends_eq; rewrite /look_at; run; set f := (f in tab _ f).
apply: (ends_each (f := f)) => [|i w ? ? old|]; rewrite ?patch_all ?len_tab //; first lia.
by run; rewrite old byte_masked.
Qed.

Let look_at_four_rule kept rows number wanted : rule (look_at_four kept rows number wanted)
  (4 * len kept <= len rows /\ len rows < USIZE /\ number <= 2 ^ 28)
  (tab (len kept) (fun k => U8.xor kept@k (if (number <=? wanted) && (wanted <? number + 4)
     then rows@(wanted * len kept - number * len kept + k) else zero))).
Proof.
move=> sizes; apply: ends_eq; rewrite /look_at_four; run; set f := (f in tab _ f).
apply: (ends_each (f := f)) => [|i w inside size old|]; rewrite ?patch_all ?len_tab //; first lia.
run; rewrite old !byte_masked /f -N.mul_sub_distr_r; congr (update _ _ (U8.xor _ _)).
case: sizes => room _; clear -room inside.
do 4![case: N.eqb_spec => [?|?]; try lia]; rewrite ?byte_xor0 ?byte_0xor; cases => //.
all: by subst wanted; entries; cases; congr entry; nia.
Qed.

Lemma scan_reserve_ends n length slots : are_sizes n length -> slots <= 16 ->
  exists scan, [/\ Scan_reserve n length slots = Some (Ok scan), Scan_positions scan = zeros slots
    & forall positions, len positions = slots ->
        scanning n length positions (Scan_with_positions scan positions) 0 [::]].
Proof.
move=> sizes few; have [? ?] := sizes; pose (most := N.max (ROW_BYTES / length) 1).
have [some short] : 0 < most /\ most * length <= 2 ^ 27.
  by have := N.mul_div_le ROW_BYTES length; rewrite /most /ROW_BYTES; move: (_ / _); nia.
have low : N.log2 most <= 27 by apply: (N.log2_le_mono _ (2 ^ 27)); nia.
pose (e := N.min (N.log2 most) (N.log2_up n)).
have columns : N.min (2 ^ N.log2 most) (leaves n) = 2 ^ e.
  by apply: N.min_monotone => a b; apply: N.pow_le_mono_r.
have fit : scan_fits length e slots.
  have [+ _] := N.log2_spec _ some; have := N.pow_nonzero 2 e; split=> //; first lia.
  by move: (2 ^ e) columns => ? ?; nia.
clearbody e; exists (scan_after length e (zeros slots) [::]); split=> // [|positions size].
  apply: ends_eq; rewrite /Scan_reserve div_rule /= -/most; last lia.
  rewrite ilog2_rule /= ?bit_rule /= ?next_power_rule /= ?columns; try arith.
  rewrite /scan_after len_zeros; case: fit => _ + _; move: (2 ^ e) => width fit; clear -fit few.
  have [? ?] : 0 < width /\ 0 < length by lia.
  have [? ?] : slots * width <= 2 ^ 31 /\ slots * width * length <= 2 ^ 31 by nia.
  have ? : slots * length <= 2 ^ 31 by nia.
  run; case: ifP => _; run; congr (Ok (Build_Scan _ _ _ _ _)); rewrite -N.mul_assoc;
    by apply: eq_tab => ? _; rewrite entry_nil.
apply: (@scanning_aimed _ _ (zeros slots)); rewrite ?len_zeros //.
by split; [split=> //; lia | exists e; rewrite ?len_zeros].
Qed.

Let take_ends length e positions seen bytes number offset :
  scan_fits length e (len positions) -> len seen = number * (2 ^ e * length) + offset ->
  number <= 2 ^ 28 -> offset < 2 ^ e * length -> 0 < len bytes -> is_bytes bytes ->
  ends (Scan_take (scan_after length e positions seen) bytes number offset) (fun '(later, taken) =>
    0 < taken <= len bytes /\ later = scan_after length e positions (seen ++ part bytes 0 taken)).
Proof.
move=> [low short few] arrived early inside some small; rewrite /Scan_take /scan_after /=.
have ? : 2 ^ e <> 0 by apply: N.pow_nonzero.
move: (zeros _) => kept; run.
move: (2 ^ e * length) short arrived inside => row_len short arrived inside.
have ? : len positions * row_len <= 2 ^ 31 by clear -short few; nia.
apply: (ends_with (fun four : bool => four -> offset = 0 /\ 4 * row_len <= len bytes)).
  by branch=> ?; run; lia.
move=> four whole; run; set piece := N.min _ PIECE_BYTES.
have : 0 < piece <= len bytes /\ offset + piece <= row_len by rewrite /piece /PIECE_BYTES; lia.
move: piece => piece ?; pose (later := seen ++ part bytes 0 (if four then 4 * row_len else piece)).
apply: (@ends_rows_of _ (fun rows => Build_Scan positions length (2 ^ e) rows kept) row_len
  (fun slot j => later@(positions@slot / 2 ^ e * row_len + j))); rewrite ?len_grid // {}/later;
  last by case: four whole => whole; run; split=> //; lia.
move=> slot rows in_slots room size old; rewrite /= get_rule // ilog2_rule //= N.log2_pow2; last lia.
rewrite shr_rule /=; last lia.
have {}old k : slot * row_len <= k < slot * row_len + row_len ->
    rows@k = seen@(positions@slot / 2 ^ e * row_len + (k - slot * row_len)).
  move=> ?; have := old (k - slot * row_len); rewrite entry_grid ?ifT; try lia.
  by move=> <-; [same | lia].
move: (positions@slot / _) old => wanted old.
have looked m taken (shown : N -> u8) : offset + m <= row_len ->
    (forall j, j < row_len -> let k := wanted * row_len + j in
       (if (offset <=? j) && (j <? offset + m) then shown (j - offset) else zero)
       = if (len seen <=? k) && (k <? len seen + taken) then bytes@(k - len seen) else zero) ->
    let start := slot * row_len + offset in let held := part rows start (start + m) in
    patch rows start (tab (len held) (fun k => U8.xor held@k (shown k)))
    = patch rows (slot * row_len) (tab row_len (fun j =>
        (seen ++ part bytes 0 taken)@(wanted * row_len + j))).
  clear -old => /= fit each; rewrite (eq_tab (fun j _ => entry_arrived _ _ _ _)).
  apply: eq_entries => [|k]; rewrite !len_patch // => ?; entries.
  have := each (k - slot * row_len); move: (if _ then bytes@_ else _) => new.
  by cases => // <-; rewrite ?byte_xor0 ?old; try lia; same.
have order := rows_ordered row_len wanted number.
case: four whole => [/(_ isT) [? ?]|_]; run; congr Build_Scan; apply: looked => [|j ? /=]; try lia.
  rewrite len_part (_ : _ + row_len - _ = row_len); last lia.
  by case: order (rows_ordered row_len wanted (number + 4)) => ? [] ?; try lia; cases; same.
by entries; case: order => ?; cases; same.
Qed.

Lemma scan_absorb_ends n length positions scan done seen chunk count :
  scanning n length positions scan done seen ->
  len chunk = count * length -> done + count <= n -> is_bytes chunk ->
  ends (Scan_absorb scan done chunk) (fun later =>
    scanning n length positions later (done + count) (seen ++ chunk)).
Proof.
move=> [[sizes _ arrived] [e fit ->]] size inside small; have [[? ?] [_ short _]] := (sizes, fit).
have take := take_ends fit; rewrite /Scan_absorb /=; have some : 2 ^ e <> 0 by apply: N.pow_nonzero.
rewrite div_rule // rem_rule //; move: (N.div_mod' done (2 ^ e)) (N.mod_lt done _ some).
move: (done / _) (done mod _) => first column.
move: (2 ^ e) short some take => width short some take parts in_columns.
have [in_row ?] : column * length < width * length /\ first <= 2 ^ 28 by nia.
have start : len seen = first * (width * length) + column * length by rewrite arrived parts; lia.
have total : len seen + len chunk <= 2 ^ 28 * (width * length) by nia.
run; move: (width * length) short take start total in_row => row_len short take start total in_row.
clear parts in_columns.
apply: (ends_while (left := fun state => len chunk - state.2) (holds := fun '(scan, number, offset, k) =>
  [/\ scan = scan_after length e positions (seen ++ part chunk 0 k), k <= len chunk, offset < row_len
    & len seen + k = number * row_len + offset])); side.
  by split; rewrite ?cats0 //; lia.
move=> [[[_ number] offset] k] [-> within ? at_]; run; case: N.ltb_spec => more; run; last first.
  by rewrite part_all; [split; [split=> //; linear | exists e] | lia].
have early : number <= 2 ^ 28 by clear -at_ total within short; nia.
call take => -[_ taken] [+ ->]; rewrite len_part => ?.
have some_row : row_len <> 0 by lia.
rewrite add_rule /=; last arith.
rewrite add_rule /= ?div_rule ?rem_rule //=; last arith.
move: (N.div_mod' (offset + taken) row_len) (N.mod_lt (offset + taken) _ some_row).
move: (_ / _) (_ mod _) => passed next ? ?.
have ? : number + passed <= 2 ^ 28 by apply/(N.mul_le_mono_pos_r _ _ row_len); lia.
run; split; [split | rewrite /=]; try lia.
by rewrite -catA; do 2!f_equal; pointwise.
Qed.

Lemma scan_finishE n length positions scan seen : scanning n length positions scan n seen ->
  Scan_finish scan = Some (gathered length positions seen).
Proof.
move=> [[[_ some] _ _] [e [low short few] ->]]; apply: ends_eq; rewrite /Scan_finish /scan_after /=.
case: N.eqb_spec => [->|_]; run.
  by rewrite N.mul_1_l; apply: eq_grid => ? ? _ _; rewrite N.div_1_r.
have column := land_low^~ e; move: (2 ^ e) short column => width short column.
have [? ?] : 0 < width <= 2 ^ 27 /\ len positions * (width * length) <= 2 ^ 31 by nia.
set rows := grid _ _ _; have size : len rows = len positions * (width * length) by apply: len_grid.
apply: (@ends_rows_of _ (Build_Scan positions length width rows) length
  (fun slot j => seen@(positions@slot * length + j))); rewrite ?len_zeros //.
move=> slot kept inside room size_kept old; have ? := row_inside (width * length) inside.
have ? : len positions * length <= 2 ^ 31 /\ slot * width <= 2 ^ 31 by nia.
have row_len : (slot + 1) * length - slot * length = length by lia.
rewrite /=; run.
call select_rule; rewrite len_part row_len; try arith.
have in_row : positions@slot mod width < width by apply: N.mod_lt; lia.
rewrite column ifT; last exact/N.ltb_lt.
have := N.div_mod' (@entry _ zero_number positions slot) width.
move: (_ mod _) in_row => c /(row_inside length) in_row parts; clear short row_len.
run; congr (Build_Scan _ _ _ _ (patch _ _ _)); apply: eq_entries => [|j]; rewrite ?lengths; first lia.
move=> ?; have cell : rows@(slot * width * length + (c * length + j))
    = seen@(positions@slot * length + j).
  by rewrite -N.mul_assoc entry_grid ?ifT; try lia; rewrite [in RHS]parts; same.
by clearbody rows; entries; cases; rewrite old ?entry_zeros ?byte_0xor //; lia.
Qed.

End On_host.

#[global] Hint Resolve select_rule : rules.
