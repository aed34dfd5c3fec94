(** What a layer of switches does, and the keys and items while it is under way.

    No place is in two switches. So at any time some places are [done], and have taken from their
    [origin], and the others are as they were. *)

From VerifiedOT.Generated Require Export KernelLayer.
From VerifiedOT.Library.Common Require Export ByteSteps.
From VerifiedOT.Library.Select Require Import LaneSteps.

Set Implicit Arguments.
Unset Strict Implicit.

Definition crossed (switch : Switch) (low high : N) : bool :=
  if Switch_bit switch is Some bit then N.testbit low bit || N.testbit high bit else high <? low.

Definition origin (switch : Switch) (flip : N) (keys : seq N) (i : N) : N :=
  let j := N.lxor i flip in
  if (j <? len keys) && crossed switch keys@(N.min i j) keys@(N.max i j) then j else i.

Definition suits (switch : Switch) (keys : seq N) : Prop :=
  Switch_key_bits switch < 2 ^ 32 /\
  if Switch_bit switch is Some bit then bit < 32 /\ all_below (2 ^ 32) keys else all_below (2 ^ 31) keys.

Lemma entry_below bound v i : 0 < bound -> all_below bound v -> v@i < bound.
Proof. by move=> some small; case: (N.lt_ge_cases i (len v)) => [/small|/entry_past ->]. Qed.

Lemma blended_same bits a : blended bits a a = a.
Proof. by rewrite /blended N.lxor_nilpotent N.land_0_r N.lxor_0_r. Qed.

Section Layer.
Context {host : Shell.Host}.
Variables (switch : Switch) (flip : N) (keys : seq N) (items : seq u8) (length : N).

Local Notation partner i := (N.lxor i flip).
Local Notation bits := (Switch_key_bits switch).
Local Notation crossing i := (crossed switch keys@(N.min i (partner i)) keys@(N.max i (partner i))).
Implicit Type done : pred N.

Definition source done (i : N) := if done i then origin switch flip keys i else i.
Definition keys_after done := tab (len keys) (fun i => blended bits keys@(source done i) keys@i).
Definition items_after done := grid (len keys) length (fun i j => items@(source done i * length + j)).
Definition state_after done := (keys_after done, items_after done).

(** The places whose switches lie below [bound]. *)
Definition pairs_below (bound : N) : pred N := fun i => N.max i (partner i) <? bound.

Definition and_pair done (low : N) : pred N := fun i => [|| done i, i =? low | i =? partner low].

Lemma eq_items_after done done' : done =1 done' -> items_after done = items_after done'.
Proof. by move=> alike; apply: eq_grid => i j _ _; rewrite /source alike. Qed.

Lemma eq_state_after done done' : done =1 done' -> state_after done = state_after done'.
Proof.
move=> alike; congr pair; last exact: eq_items_after.
by apply: eq_tab => i _; rewrite /source alike.
Qed.

Lemma origin_inside i : partner i < len keys ->
  origin switch flip keys i = if crossing i then partner i else i.
Proof. by rewrite /origin => /N.ltb_lt ->. Qed.

Lemma crossing_partner i : crossing (partner i) = crossing i.
Proof. by rewrite lxorK N.min_comm N.max_comm. Qed.

Lemma key_before done i : i < len keys -> ~~ done i -> (keys_after done)@i = keys@i.
Proof. by rewrite entry_tab /source => /N.ltb_lt -> /negbTE ->; rewrite blended_same. Qed.

Lemma word_before done i : length = 4 -> i < len keys -> ~~ done i ->
  word (items_after done) i = word items i.
Proof. by rewrite /word /items_after => -> ? /negbTE waits; rewrite row_grid // /source waits. Qed.

Hypothesis suited : suits switch keys.

Lemma is_crossed_rule masks i j :
  rule (Switch_is_crossed switch masks keys@i keys@j) True (word_mask (crossed switch keys@i keys@j)).
Proof.
move=> _; case: suited => _; rewrite /Switch_is_crossed /crossed.
case: Switch_bit => [bit [? _]|small]; last by rewrite below_rule //; split; apply: entry_below.
apply: ends_eq; run; rewrite N.mod_pow2_bits_low // N.mul_pow2_bits_high ?N.lor_spec; last lia.
by rewrite (_ : 31 - (31 - bit) = bit) //; lia.
Qed.

Lemma switched_key i : partner i < len keys ->
  blended (N.land (word_mask (crossing i)) bits) keys@(partner i) keys@i =
  blended bits keys@(origin switch flip keys i) keys@i.
Proof.
move=> /origin_inside ->; rewrite masked; last by case: suited.
by case: ifP; rewrite // blended_same /blended N.lxor_0_r.
Qed.

Lemma set_pair done low : low < partner low < len keys ->
  let switched := blended (N.land (word_mask (crossing low)) bits) in
  update (update (keys_after done) low (switched keys@(partner low) keys@low))
    (partner low) (switched keys@low keys@(partner low)) = keys_after (and_pair done low).
Proof.
move=> [ordered inside] /=; rewrite {1}/update !len_tab; apply: eq_tab => i /N.ltb_lt in_i.
rewrite !entry_tab len_tab in_i /source /and_pair; case: N.eqb_spec => [->|_].
  by rewrite !orbT -switched_key ?crossing_partner lxorK //; lia.
by case: N.eqb_spec => [->|_]; rewrite ?orbT ?orbF ?switched_key.
Qed.

Hypotheses (len_items : len items = len keys * length) (addressed : len keys * length < USIZE).

Lemma state_at_first : (keys, items) = state_after (pairs_below 0).
Proof.
have stays i : source (pairs_below 0) i = i by rewrite /source /pairs_below; case: ifP => //; lia.
congr pair; first by rewrite /keys_after; pointwise; rewrite stays blended_same.
apply: (eq_cells len_items); rewrite ?len_grid // => i j /N.ltb_lt inside ?.
by rewrite entry_grid // inside stays.
Qed.

Lemma swap_pair done low : low < partner low < len keys -> ~~ done low -> ~~ done (partner low) ->
  swap_items (word_mask (crossing low)) (items_after done) length low (partner low) =
  Some (items_after (and_pair done low)).
Proof.
move=> [ordered inside] /negbTE low_waits /negbTE high_waits.
have ? := row_inside length ordered; have ? := row_inside length inside.
rewrite swap_items_rule ?len_grid; last lia.
congr Some; apply: (@eq_cells _ _ (len keys) length); rewrite ?len_exchanged ?len_grid //.
move=> i j in_i in_j.
have in_row p : (p * length <=? i * length + j) && (i * length + j <? p * length + length) = (i =? p).
  move: (@row_inside length i p) (@row_inside length p i); clear -in_j.
  by case: (N.eq_dec i p) => [->|]; lia.
rewrite entry_tab len_grid !in_row ifT; last by have := row_inside length in_i; lia.
rewrite entry_grid // /source /and_pair; case: N.eqb_spec => [->|_]; last case: N.eqb_spec => [->|_].
- rewrite orbT origin_inside // [_ + j]N.add_comm N.add_sub [j + _]N.add_comm.
  by case: (crossing low); rewrite /= entry_grid // /source ?low_waits ?high_waits; cases.
- rewrite !orbT origin_inside ?crossing_partner ?lxorK; last lia.
  rewrite [_ + j]N.add_comm N.add_sub [j + _]N.add_comm.
  by case: (crossing low); rewrite /= entry_grid // /source ?low_waits ?high_waits; cases.
by rewrite if_same entry_grid // !orbF.
Qed.

End Layer.
