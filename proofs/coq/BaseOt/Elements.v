(** Elements of the group, and the checks of group.rs. *)

From mathcomp Require Import all_ssreflect.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import PrimitiveLaws BaseOt.
From VerifiedOT.Generated Require Group Primitives.
From VerifiedOT.Lemmas Require Import Runtime Strings.

Set Implicit Arguments.
Unset Strict Implicit.

Section Elements.
Variable p : Primitives.Primitives.

(** A string of 32 bytes, or an element. It may be the identity. *)
Definition is_value (on_elements : bool) (v : seq u8) : bool :=
  (size v == 32) && (on_elements ==> Primitives.Primitives_is_element p v).

Definition accepted (on_elements : bool) (v : seq u8) : bool :=
  is_value on_elements v && ~~ (on_elements && (v == identity_element)).

Lemma size_value on_elements v : is_value on_elements v -> size v = 32.
Proof. by case/andP=> /eqP. Qed.

Lemma string_value v : size v = 32 -> is_value false v.
Proof. by rewrite /is_value => ->. Qed.

Lemma accepted_value on_elements v : accepted on_elements v -> is_value on_elements v.
Proof. by case/andP. Qed.

Lemma accepted_string v : accepted false v = (size v == 32).
Proof. by rewrite /accepted /is_value !andbT. Qed.

Lemma accepts_elementE v : Group.accepts_element p v = Some (accepted true v).
Proof.
rewrite /Group.accepts_element has_widthE is_zeroE /accepted /is_value implyTb.
by case: ifP => // /andP[/eqP-> _].
Qed.

Lemma accepts_elementsE vs : Group.accepts_elements p vs = Some (all (accepted true) vs).
Proof. exact/allE/accepts_elementE. Qed.

Lemma all_accepted vs :
  all (is_value true) vs -> all (accepted true) vs = (identity_element \notin vs).
Proof.
elim: vs => // v vs IH /andP[element /IH rest].
by rewrite in_cons negb_or -rest eq_sym -[all _ (_ :: _)]/(accepted true v && _) {1}/accepted element.
Qed.

Lemma elementP order multiple v :
  group_laws p order multiple -> reflect (exists k, v = multiple k) (is_value true v).
Proof.
move=> group; apply: (iffP andP) => [[/eqP width]|[k ->]].
  by move/(is_element_law _ _ _ group _ width).
have width := size_multiple _ _ _ group k.
by split; [apply/eqP | apply/(is_element_law _ _ _ group _ width); exists k].
Qed.

Lemma multiple_value order multiple k : group_laws p order multiple -> is_value true (multiple k).
Proof. by move=> group; apply/(elementP _ group); exists k. Qed.

Lemma accepts_ladder a u : curve_laws p -> size a = 32 -> size u = 32 ->
  Group.accepts_abscissa p (ladder p a u) = Some (~~ small_order p (ladder p a u)).
Proof.
move=> curve scalar point; have width := size_ladder _ curve _ _ scalar point.
rewrite /Group.accepts_abscissa has_widthE width eqxx (widenE 1) (widenE 8); step.
rewrite equalE ladder_1 // eqxx; step.
by rewrite is_zeroE size_ladder ?size_wide.
Qed.

End Elements.
