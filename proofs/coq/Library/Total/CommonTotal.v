(** Shapes, picks and bounds never panic. *)

From VerifiedOT.Library.Watched Require Export FitSteps.
From VerifiedOT.Library.Select Require Import KeepSteps.

Set Implicit Arguments.
Unset Strict Implicit.

(** A lemma about a step gives its signature, if what it says of the value implies the invariant. *)
Lemma answers_total T (c : outcome T) valid (P invariant : T -> Prop) :
  ends c (answers valid P) -> (forall value, valid -> P value -> invariant value) ->
  returns (if_ok invariant) c.
Proof. by move=> step implies; apply: ends_with step _ => -[value []|] //; apply: implies. Qed.

Lemma ends_total T (c : option T) P : ends c P -> returns anything c.
Proof. by move/ends_with; apply. Qed.

Definition is_valid_shape (shape : Shape) : Prop := is_shape (Shape_count shape) (Shape_length shape).

Section On_host.
Context {host : Shell.Host}.

Lemma shape_total : (any_usize --> any_usize --> returns (if_ok is_valid_shape)) Shape_new.
Proof. by move=> n _ length _; apply: answers_total (shape_new_ends _ _) _ => _ ? ->. Qed.

Lemma leaves_total : (is_valid_shape --> returns anything) Shape_leaves.
Proof. by move=> shape [[[_ ?] _] _]; rewrite leaves_rule. Qed.

(** * Picks *)

Definition is_pick (pick : KernelPicks.Pick) : Prop :=
  is_valid_shape (Pick_shape pick) /\ Pick_index pick < Shape_count (Pick_shape pick).

Definition is_picks (picks : Picks) : Prop :=
  let: Build_Picks (Build_Shape n length) indices := picks in
  [/\ are_sizes n length, are_picks n indices & len indices * length <= 2 ^ 31].

Lemma pick_total : (is_valid_shape --> any_usize --> returns (if_ok is_pick)) Pick_new.
Proof.
move=> [n length] /[dup] valid [[[_ few] _] _] index _.
by apply: answers_total (pick_new_ends _ _ few) _ => _ ? ->.
Qed.

Lemma picks_total : (is_valid_shape --> any_indices --> returns (if_ok is_picks)) Picks_new.
Proof.
by move=> [n length] [sizes _] indices _; apply: answers_total (picks_new_ends _ sizes) _ => _ [? ?] ->.
Qed.

(** * Bounds *)

Definition is_bound (bound : Bound) : Prop :=
  let: Build_Bound shape max_picks slots := bound in
  [/\ is_valid_shape shape, 0 < slots <= max_picks & max_picks <= Shape_count shape].

Lemma bound_total : (is_valid_shape --> any_usize --> returns is_bound) Bound_new.
Proof.
move=> [n length] /[dup] valid [sizes _] allowed _; rewrite (bound_newE sizes).
have [/= ? _] := sizes; have [|? _] := @usual_slots_range n length sizes (N.min (N.max allowed 1) n); first lia.
by split=> //=; lia.
Qed.

Lemma covering_total : (is_bound --> any_usize --> returns is_bound) Bound_covering.
Proof. by move=> [[n length] most slots] [? ? ?] picks _; rewrite coveringE; split=> //; lia. Qed.

Lemma helper_bytes_total : (is_bound --> returns anything) Bound_helper_bytes.
Proof.
move=> [[n length] most slots] [[sizes _] ? /= ?]; have [/= ? _] := sizes.
by rewrite /returns /Bound_helper_bytes; run; call (keep_bytes_ends sizes) => bytes ?; run.
Qed.

Definition is_fitted (fitted : Fitted) : Prop := exists n length picks slots,
  [/\ fitted = Build_Fitted (Build_Shape n length) (len picks) (padded picks slots), is_shape n length,
      are_picks n picks & slots <= n].

Lemma fitted_total : (is_bound --> any_indices --> returns (if_ok (is_fitted ** anything))) Fitted_new.
Proof.
move=> [[n length] most slots] [valid range /= few] indices [_ /Forall_below words].
rewrite /returns; call (fitted_new_ends valid.1 range few) => [i /words|_ [picks [? [-> [? _ _] _ _]]]]; first arith.
by split=> //; exists n, length, picks, slots; split=> //; lia.
Qed.

Lemma firstE shape picks slots : 0 < len picks ->
  Fitted_first (Build_Fitted shape (len picks) (padded picks slots)) = Some (Build_Pick shape picks@0).
Proof. by case: picks. Qed.

Lemma first_total : (is_fitted --> returns is_pick) Fitted_first.
Proof.
move=> _ [n [length [picks [slots [-> ? [some inside _] _]]]]].
by rewrite firstE //; split=> //; apply: inside.
Qed.

End On_host.
