(** layer.rs: each place takes the item, and some bits of the key, of its [origin].

    Every loop works the switches in the order of their higher places, or of the higher runs of eight.
    So between two rounds, the places that are done are the [pairs_below] some bound. *)

From VerifiedOT.Library.Select Require Export LayerStates.
From VerifiedOT.Library.Select Require Import Partners LaneSteps.

Set Implicit Arguments.
Unset Strict Implicit.

Definition is_flip (flip : N) : Prop := exists2 e, e < 28 & flip = 2 ^ e \/ flip = 2 ^ (e + 1) - 1.

(** The cases that [runs] tells apart. *)
Lemma flip_cases flip : is_flip flip -> flip = 1 \/ flip = 2 \/ flip = 3 \/ flip = 4 \/ flip = 7 \/
  8 <= flip < 2 ^ 28 /\ (flip mod 8 = 0 \/ flip mod 8 = 7).
Proof.
case=> e low; have [|[|[|large]]] : e = 0 \/ e = 1 \/ e = 2 \/ e = e - 3 + 3 by lia.
1-3: by move=> ->; lia.
have : 2 ^ e <= 2 ^ 27 by apply: N.pow_le_mono_r; lia.
by rewrite power_next large N.pow_add_r; move: (2 ^ (e - 3)) (power_positive (e - 3)); clear; lia.
Qed.

Section On_host.
Context {host : Shell.Host}.

Lemma tile_levels_ends length :
  length <= 2 ^ 27 -> exists2 levels, tile_levels length = Some levels & levels <= 24.
Proof.
move=> small; apply/endsP; rewrite /tile_levels; run.
have : TILE_BYTES / (length + 4) <= 2 ^ 24.
  by apply: N.div_le_upper_bound; rewrite /TILE_BYTES; lia.
by move: (_ / _) => places few; rewrite -(N.log2_pow2 24) //; apply: N.log2_le_mono; lia.
Qed.

Section Layer.
Variables (switch : Switch) (flip : N) (keys : seq N) (items : seq u8) (length : N).
Hypotheses (suited : suits switch keys) (moves : flip <> 0) (few : len keys <= 2 ^ 28).
Hypotheses (len_items : len items = len keys * length) (addressed : len keys * length < USIZE).

Local Notation partner i := (N.lxor i flip).
Local Notation bits := (Switch_key_bits switch).
Local Notation crossing i := (crossed switch keys@(N.min i (partner i)) keys@(N.max i (partner i))).
Local Notation keys_after := (keys_after switch flip keys).
Local Notation items_after := (items_after switch flip keys items length).
Local Notation state_after := (state_after switch flip keys items length).
Local Notation pairs_below := (pairs_below flip).
Implicit Type done : pred N.

(** * Eight switches *)

Definition and_run done (r : N) : pred N := fun i => done i || (r * 8 <=? i) && (i <? r * 8 + 8).

Section Runs.
Variables run_flip lane_flip : N.
Hypotheses (flipE : flip = run_flip * 8 + lane_flip) (lane_flip_small : lane_flip < 8).

Local Notation other r := (N.lxor r run_flip).

Lemma partner_lane r k : k < 8 -> partner (r * 8 + k) = other r * 8 + N.lxor k lane_flip.
Proof. by move=> small; rewrite flipE; apply: (@lxor_blocks 3). Qed.

Lemma by_lanes (P : N -> Prop) :
  (forall r k, k < 8 -> N.lxor k lane_flip < 8 -> P (r * 8 + k)) -> forall i, P i.
Proof.
move=> each i; have small : i mod 8 < 8 by apply: N.mod_lt.
by rewrite (N.div_mod' i 8) N.mul_comm; apply/each/lane_small.
Qed.

Definition run_waits done (r : N) : Prop :=
  r * 8 + 8 <= len keys /\ forall k, k < 8 -> ~~ done (r * 8 + k).

Lemma run_waits_below bound r : bound <= N.max r (other r) -> r * 8 + 8 <= len keys ->
  run_waits (pairs_below (bound * 8)) r.
Proof. by move=> later; split=> // k ?; rewrite /pairs_below partner_lane //; clear -later; lia. Qed.

Lemma keys_of_waiting done r : run_waits done r ->
  keys_of (keys_after done) r = Some (tab 8 (fun k => keys@(r * 8 + k))).
Proof.
case=> inside waits; rewrite keys_of_rule; last arith.
by congr Some; apply: eq_tab => k small; rewrite key_before ?waits //; lia.
Qed.

Lemma items_of_waiting done r : length = 4 -> run_waits done r ->
  items_of (items_after done) r = Some (tab 8 (fun k => word items (r * 8 + k))).
Proof.
move=> four [inside waits]; rewrite items_of_rule; last by rewrite len_grid four; arith.
by congr Some; apply: eq_tab => k small; rewrite word_before ?waits //; lia.
Qed.

Lemma patch_keys done r f : other r * 8 + 8 <= len keys ->
  (forall k, k < 8 -> let i := r * 8 + k in
     f k = blended (N.land (word_mask (crossing i)) bits) keys@(partner i) keys@i) ->
  patch (keys_after done) (r * 8) (tab 8 f) = keys_after (and_run done r).
Proof.
move=> inside each; rewrite /patch !len_tab; apply: eq_tab => i /N.ltb_lt in_i.
rewrite /source /and_run; case: ifP => in_run; last by rewrite orbF entry_tab in_i.
have [k small ->] : exists2 k, k < 8 & i = r * 8 + k by exists (i - r * 8); lia.
rewrite orbT {1}N.add_comm N.add_sub entry_lanes // each // switched_key // partner_lane //.
by have := lane_small small lane_flip_small; lia.
Qed.

Lemma patch_items done r f : length = 4 -> other r * 8 + 8 <= len keys ->
  (forall k, k < 8 -> let i := r * 8 + k in
     f k = blended (N.land (word_mask (crossing i)) (Int.MAX 32))
             (word items (partner i)) (word items i)) ->
  patch (items_after done) (4 * (r * 8)) (grid 8 4 (fun k => entry (Int.to_le_bytes (f k)))) =
  items_after (and_run done r).
Proof.
rewrite /items_after => -> inside each; apply: (@eq_cells _ _ (len keys) 4); rewrite ?lengths //.
move=> i j in_i in_j; rewrite entry_tab !len_grid ifT; last lia.
move/N.ltb_lt: in_i => in_i; rewrite !entry_grid // in_i /source /and_run.
case: ifP => in_run; last by rewrite (_ : _ && _ = false) ?orbF //; lia.
have [k small ->] : exists2 k, k < 8 & i = r * 8 + k by exists (i - r * 8); lia.
have -> : (r * 8 + k) * 4 + j - 4 * (r * 8) = k * 4 + j by lia.
rewrite entry_grid // ifT 1?ifT; try lia.
rewrite each // mask_max mask_and andbT blended_mask; try exact: word_small.
rewrite origin_inside; first by rewrite -fun_if word_bytes entry_tab ifT //; lia.
by rewrite partner_lane //; have := lane_small small lane_flip_small; lia.
Qed.

(** The loop that exchanges the items of a run, and of its partner, one by one. *)
Lemma swap_runs done r body : r <= other r -> run_waits done r -> run_waits done (other r) ->
  (forall k v, k < 8 -> let i := r * 8 + k in body k v =
     if i <? partner i then swap_items (word_mask (crossing i)) v length i (partner i) else Some v) ->
  ends (for_range 0 8 (items_after done) body) (eq^~ (items_after (and_run (and_run done r) (other r)))).
Proof.
move=> ordered [_ low_waits] [inside high_waits] each.
pose (swapped k i := done i || (r * 8 <=? N.min i (partner i)) && (N.min i (partner i) <? r * 8 + k)).
apply: (ends_for_at (before := fun k => items_after (swapped k))) => [||k [_ small]|] //.
- by apply: eq_items_after => i; rewrite /swapped; clear; lia.
- have lane := lane_small small lane_flip_small; rewrite each //; cbv zeta.
  case: N.ltb_spec => lower.
    rewrite (swap_pair _ len_items addressed).
    + apply: eq_items_after => i; rewrite /and_pair /swapped.
      by move: (partners flip i (r * 8 + k)); clear -lower; lia.
    + by split; rewrite // partner_lane //; lia.
    + by rewrite /swapped (negbTE (low_waits _ small)); clear -lower; lia.
    by rewrite /swapped lxorK {1}partner_lane // (negbTE (high_waits _ lane)); clear -lower; lia.
  apply: eq_items_after => i; rewrite /swapped; move: (@lxor_moves i _ moves).
  by move: (partners flip i (r * 8 + k)); clear -lower; lia.
apply: eq_items_after; apply: by_lanes => q k small lane; rewrite /swapped /and_run partner_lane //.
by move: (partners run_flip q r); clear -ordered small lane; lia.
Qed.

(** A round does the pair of runs whose higher one is [high]. *)
Lemma runs_advance high : other high <= high ->
  state_after (pairs_below ((high + 1) * 8)) =
  state_after (and_run (and_run (pairs_below (high * 8)) (other high)) high).
Proof.
move=> ordered; apply: eq_state_after; apply: by_lanes => r k small lane.
rewrite /and_run /pairs_below partner_lane //.
by move: (partners run_flip r high); clear -ordered small lane; lia.
Qed.

(** No pair has its higher run among those that [between] passes over. *)
Lemma runs_skip from high to : first_higher run_flip from high -> run_flip <> 0 -> from <= to <= high ->
  state_after (pairs_below (from * 8)) = state_after (pairs_below (to * 8)).
Proof.
move=> [_ _ lower] /lxor_moves apart inside; apply: eq_state_after; apply: by_lanes => r k small lane.
rewrite /pairs_below partner_lane //; move: (apart r) (lower r) (lower (other r)); rewrite lxorK.
by clear -inside small lane; lia.
Qed.

Lemma within_ends : run_flip = 0 ->
  ends (within switch lane_flip keys items length) (eq^~ (state_after (pairs_below (len keys / 8 * 8)))).
Proof.
move=> same_run; have own r : other r = r by rewrite same_run N.lxor_0_r.
rewrite /within /LANES; run.
apply: (ends_for_at (before := fun r => state_after (pairs_below (r * 8)))) => [||r [_ whole]|] //.
- exact: N.le_0_l.
- exact: state_at_first.
have {whole} inside : r * 8 + 8 <= len keys by clear -whole; lia.
have waits : run_waits (pairs_below (r * 8)) r by apply: run_waits_below; lia.
rewrite runs_advance own; last exact: N.le_refl.
move: (pairs_below _) waits => done waits.
have twice : and_run (and_run done r) r =1 and_run done r by move=> i; rewrite /and_run -orbA orbb.
rewrite (eq_state_after _ _ _ _ _ twice) /state_after keys_of_waiting //; run.
apply: (ends_each (f := fun k => word_mask (crossing (r * 8 + k)))); rewrite ?patch_all ?len_tab //.
  move=> k lanes small ? _; have ? := lane_small small lane_flip_small.
  run; rewrite !entry_lanes; try lia.
  by rewrite is_crossed_rule //; run; rewrite partner_lane // own N.add_min_distr_l N.add_max_distr_l.
run; rewrite patch_keys ?own // => [|k small]; last by rewrite /= partner_lane // own.
apply: (ends_with (eq^~ (items_after (and_run done r)))) => [|_ -> //].
case: N.eqb_spec => [four|_].
  have ? : len keys * length = len keys * 4 by rewrite four.
  rewrite items_of_waiting //; run.
  by apply: patch_items; rewrite ?own // => k small; rewrite /= partner_lane // own.
rewrite -(eq_items_after _ _ _ _ _ twice) -[in X in and_run (and_run _ _) X](own r).
apply: swap_runs => [|||k v small /=]; rewrite ?own //; first exact: N.le_refl.
have ? := lane_small small lane_flip_small.
rewrite get_rule ?add_rule; [cbn [bind] | arith..].
by rewrite entry_lanes // partner_lane // own; congr (if _ then _ else _); lia.
Qed.

Lemma between_ends : run_flip <> 0 -> run_flip < 2 ^ 28 ->
  ends (between switch run_flip lane_flip keys items length)
    (eq^~ (state_after (pairs_below (len keys / 8 * 8)))).
Proof.
move=> apart ?; have ? : N.log2 run_flip < 28 by apply/N.log2_lt_pow2; lia.
rewrite /between /LANES; run.
apply: (ends_while (left := fun '(_, high) => len keys - high) (holds := fun '(state, high) =>
  exists from, [/\ state = state_after (pairs_below (from * 8)), from <= len keys / 8
                 & first_higher run_flip from high])) => [||[_ high] [from [-> inside next]]].
- by exists 0; split; [apply: state_at_first | apply: N.le_0_l | apply: (@first_higher_lor _ 0); auto].
- by move: (2 ^ N.log2 _) => ?; lia.
have [? ordered _] := next; rewrite {1}/state_after; run; rewrite len_tab.
case: N.ltb_spec => more; last by run; apply: (runs_skip next).
rewrite (runs_skip (to := high) next) //; last lia.
pose following := N.lor (high + 1) (2 ^ N.log2 run_flip).
apply: (ends_with (eq^~ (state_after (pairs_below ((high + 1) * 8)), following))); last first.
  move=> _ ->; have later : first_higher run_flip (high + 1) following.
    by apply: first_higher_lor; rewrite ?N.add_sub; auto.
  by split; [exists (high + 1); split=> // | case: later]; lia.
have {more next} {}inside : high * 8 + 8 <= len keys by clear -more; lia.
have high_waits : run_waits (pairs_below (high * 8)) high by apply: run_waits_below; lia.
have low_waits : run_waits (pairs_below (high * 8)) (other high).
  by apply: run_waits_below; rewrite ?lxorK; lia.
rewrite runs_advance; last lia.
move: (pairs_below _) high_waits low_waits => done high_waits low_waits.
have lower k : k < 8 -> other high * 8 + k < high * 8 + N.lxor k lane_flip by clear -ordered; lia.
have mirrored k : k < 8 -> crossing (other high * 8 + N.lxor k lane_flip) = crossing (high * 8 + k).
  by move=> small; rewrite -partner_lane // crossing_partner.
rewrite /state_after !keys_of_waiting //; run.
apply: (ends_each (f := fun k => word_mask (crossing (other high * 8 + k))));
  rewrite ?patch_all ?len_tab //.
  move=> k lanes small ? _; run; rewrite !entry_lanes // is_crossed_rule //; run.
  by rewrite partner_lane // lxorK N.min_l ?N.max_r //; apply/N.lt_le_incl/lower.
run; rewrite patch_keys ?lxorK // => [|k small]; last by rewrite /= partner_lane // lxorK.
rewrite patch_keys => [||k small]; [|lia | by rewrite /= mirrored // partner_lane // lxorK].
apply: (ends_with (eq^~ (items_after (and_run (and_run done (other high)) high)))); last first.
  by move=> _ ->; run.
case: N.eqb_spec => [four|_].
  have ? : len keys * length = len keys * 4 by rewrite four.
  rewrite !items_of_waiting //; run.
  rewrite patch_items ?lxorK // => [|k small]; last by rewrite /= partner_lane // lxorK.
  by apply: patch_items => [||k small] //; [lia | rewrite /= mirrored // partner_lane // lxorK].
rewrite -[in X in and_run (and_run _ _) X](lxorK high run_flip).
apply: swap_runs => [|||k v small /=]; rewrite ?lxorK //; first exact: N.lt_le_incl.
have ? := lane_small small lane_flip_small.
rewrite get_rule ?add_rule; [cbn [bind] | arith..].
by rewrite entry_lanes // partner_lane // lxorK ifT //; apply/N.ltb_lt/lower.
Qed.

End Runs.

(** * The whole layer *)

Lemma runs_ends : is_flip flip ->
  ends (runs switch flip keys items length) (eq^~ (state_after (pairs_below (len keys / 8 * 8)))).
Proof.
move=> /flip_cases kinds; rewrite /runs /LANES.
do 5![case: N.eqb_spec => [flipE|?]; first by apply: (@within_ends 0)].
by run; case: N.eqb_spec => ?; run; apply: between_ends; lia.
Qed.

Lemma run_layer_ends : is_flip flip ->
  ends (run_layer switch flip keys items length) (eq^~ (state_after (pairs_below (len keys)))).
Proof.
move=> valid; rewrite /run_layer /LANES.
rewrite (_ : (if length =? 4 then _ else _) = runs switch flip keys items length); last first.
  by do 2![case: N.eqb_spec => [-> //|_]].
rewrite (ends_eq (runs_ends valid)) {1}/state_after; run; rewrite len_tab.
apply: (ends_for_at (before := fun high => state_after (pairs_below high))) => [||high [_ inside]|] //.
  by clear; lia.
rewrite {1}/state_after; case: N.ltb_spec => ordered; last first.
  apply: eq_state_after => i; move: (partners flip i high) (@lxor_moves i _ moves).
  by rewrite /pairs_below; clear -ordered; lia.
have -> : state_after (pairs_below (high + 1)) =
          state_after (and_pair flip (pairs_below high) (partner high)).
  apply: eq_state_after => i; move: (partners flip i high).
  by rewrite /and_pair /pairs_below lxorK; clear -ordered; lia.
have [] : ~~ pairs_below high high /\ ~~ pairs_below high (partner high).
  by rewrite /pairs_below lxorK; clear; lia.
move: (pairs_below high) (partner high) (lxorK high flip) ordered inside => done low <- ordered inside.
move=> high_waits low_waits; have low_inside : low < len keys by lia.
run; rewrite !key_before // is_crossed_rule //.
have -> : crossed switch keys@low keys@(partner low) = crossing low by rewrite N.min_l ?N.max_r //; lia.
by run; rewrite set_pair // swap_pair.
Qed.

End Layer.

Lemma run_layerE switch flip keys items length :
  is_flip flip -> suits switch keys -> len keys <= 2 ^ 28 ->
  len items = len keys * length -> len items < USIZE ->
  run_layer switch flip keys items length = Some
    (tab (len keys) (fun i => blended (Switch_key_bits switch) keys@(origin switch flip keys i) keys@i),
     gathered length (tab (len keys) (origin switch flip keys)) items).
Proof.
move=> valid suited few len_items addressed; have moves : flip <> 0 by move/flip_cases: valid; lia.
apply: ends_eq; call run_layer_ends => _ ->.
have whole i : i < len keys ->
    source switch flip keys (pairs_below flip (len keys)) i = origin switch flip keys i.
  by rewrite /source /pairs_below /origin; case: ifP => // ? ?; rewrite ifF //; lia.
congr pair; first by apply: eq_tab => i /whole ->.
by rewrite /gathered len_tab; apply: eq_grid => i j inside _; rewrite entry_tab whole // ifT //; lia.
Qed.

End On_host.
