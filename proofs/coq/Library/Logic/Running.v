(** A logic for the kernel's generated code: [ends c Q] says that [c] neither panics nor loops for
    ever, and that [Q] holds of its result. The tactic [run] steps through straight code. *)

From VerifiedOT Require Shell.
From VerifiedOT.Definitions Require Export Steps.
From VerifiedOT.Library.Logic Require Export Slices.

Set Implicit Arguments.
Unset Strict Implicit.

Global Arguments ends : simpl never.

Lemma usize_range {target : Target} : 2 ^ 32 <= USIZE <= 2 ^ 64 /\ 32 <= usize_bits <= 64.
Proof. by case: usize_bits_known => ->. Qed.

(** Linear arithmetic, for either width of [usize]. *)
Ltac arith := try pose proof usize_range; unfold is_bytes, is_words in *; linear.

(** * Sequences *)

Section Sequences.
Variables A B : Type.
Implicit Types (c : option A) (P Q : A -> Prop).

Lemma endsP c Q : ends c Q <-> exists2 a, c = Some a & Q a.
Proof. by case: c => [a|]; split=> [|[? //]] //; [exists a | case=> <-]. Qed.

Lemma ends_eq c a : ends c (eq^~ a) -> c = Some a.
Proof. by case/endsP => _ /[swap] ->. Qed.

Lemma ends_some a Q : Q a -> ends (Some a) Q.
Proof. by []. Qed.

Lemma ends_bind c (rest : A -> option B) R : ends c (fun a => ends (rest a) R) -> ends (bind c rest) R.
Proof. by case: c. Qed.

Lemma ends_at c a Q : c = Some a -> Q a -> ends c Q.
Proof. by move=> ->. Qed.

(** Also joins the branches of [c], so that what follows it is proved once. *)
Lemma ends_with P c Q : ends c P -> (forall a, P a -> Q a) -> ends c Q.
Proof. by case: c => // a /[swap]; apply. Qed.

End Sequences.

Arguments ends_with [A] P [c Q].

(** * Operations

    [run] takes a step by any [rule] in the hint database [rules]. *)

Definition rule {A} (c : option A) (needs : Prop) (result : A) : Prop := needs -> c = Some result.

Create HintDb rules discriminated.
#[global] Hint Constants Opaque : rules.
#[global] Hint Transparent u32 u64 usize Shell.Source : rules.

Lemma ends_rule A (c : option A) needs result (Q : A -> Prop) :
  rule c needs result -> needs -> Q result -> ends c Q.
Proof. by move=> /[apply] ->. Qed.

Lemma checked_rule w a : rule (Int.checked w a) (a < 2 ^ w) a.
Proof. by rewrite /Int.checked => /N.ltb_lt ->. Qed.

Lemma add_rule w a b : rule (Int.add w a b) (a + b < 2 ^ w) (a + b).
Proof. exact: checked_rule. Qed.

Lemma mul_rule w a b : rule (Int.mul w a b) (a * b < 2 ^ w) (a * b).
Proof. exact: checked_rule. Qed.

Lemma sub_rule a b : rule (Usize.sub a b) (b <= a) (a - b).
Proof. by rewrite /Usize.sub => /N.leb_le ->. Qed.

Lemma div_rule a b : rule (Usize.div a b) (b <> 0) (a / b).
Proof. by rewrite /Usize.div => /N.eqb_neq ->. Qed.

Lemma rem_rule a b : rule (Usize.rem a b) (b <> 0) (a mod b).
Proof. by rewrite /Usize.rem => /N.eqb_neq ->. Qed.

Lemma shl_rule w a k : rule (Int.shl w a k) (k < w) (Int.cast w (a * 2 ^ k)).
Proof. by rewrite /Int.shl => /N.ltb_lt ->. Qed.

Lemma bit_rule w k : rule (Int.shl w 1 k) (k < w) (2 ^ k).
Proof.
by move=> small; rewrite shl_rule // /Int.cast N.mul_1_l N.mod_small //; apply: N.pow_lt_mono_r.
Qed.

Lemma shr_rule w a k : rule (Int.shr w a k) (k < w) (a / 2 ^ k).
Proof. by rewrite /Int.shr => /N.ltb_lt ->. Qed.

Lemma ilog2_rule a : rule (Int.ilog2 a) (a <> 0) (N.log2 a).
Proof. by rewrite /Int.ilog2 => /N.eqb_neq ->. Qed.

Lemma next_power_rule {target : Target} a :
  rule (Int.next_power_of_two usize_bits a) (a <= 2 ^ 31) (2 ^ N.log2_up a).
Proof.
move=> /N.log2_up_le_mono; rewrite N.log2_up_pow2 // => small.
by apply/checked_rule/N.pow_lt_mono_r; arith.
Qed.

Lemma cast_small w a : a < 2 ^ w -> Int.cast w a = a.
Proof. exact: N.mod_small. Qed.

Section Slices.
Context {T : Type} {z : Zero T}.
Implicit Types v new : seq T.

Lemma get_rule v i : rule (Vec.get v i) (i < len v) v@i.
Proof. by rewrite /len => inside; apply: get_usize; lia. Qed.

Lemma set_rule v i x : rule (Vec.set v i x) (i < len v) (update v i x).
Proof.
rewrite -{1}(tab_entries v) -{1}[i]N2Nat.id => inside; apply: set_mkseq => [|k _]; first lia.
by congr (if _ then _ else _); lia.
Qed.

Lemma slice_rule v from to : rule (Vec.slice v from to) (from <= to <= len v) (part v from to).
Proof.
move=> inside; rewrite /Vec.slice ifT ?take_part ?drop_part; try lia.
by congr Some; pointwise.
Qed.

Lemma copy_rule v new : rule (Slice.copy v new) (len v = len new) new.
Proof. by rewrite /Slice.copy => /N.eqb_eq ->. Qed.

Lemma swap_rule v i j :
  rule (Slice.swap v i j) (i < len v /\ j < len v) (update (update v i v@j) j v@i).
Proof. by case=> ? ?; rewrite /Slice.swap !get_rule //= set_rule //= set_rule ?len_update. Qed.

Lemma fill_tab v x : Slice.fill v x = tab (len v) (fun=> x).
Proof. by rewrite -repeat_tab /Vec.repeat Nat2N.id. Qed.

End Slices.

#[global] Hint Resolve add_rule mul_rule sub_rule div_rule rem_rule shr_rule ilog2_rule bit_rule
  next_power_rule : rules.
#[global] Hint Resolve shl_rule | 5 : rules.
#[global] Hint Extern 0 (rule (Vec.get _ _) _ _) => apply: get_rule : rules.
#[global] Hint Extern 0 (rule (Vec.set _ _ _) _ _) => apply: set_rule : rules.
#[global] Hint Extern 0 (rule (Vec.slice _ _ _) _ _) => apply: slice_rule : rules.
#[global] Hint Extern 0 (rule (Slice.copy _ _) _ _) => apply: copy_rule : rules.
#[global] Hint Extern 0 (rule (Slice.swap _ _ _) _ _) => apply: swap_rule : rules.

(** * Tactics *)

(** Proves a side condition if it is linear, and otherwise leaves it. *)
Ltac side :=
  lazymatch goal with
  | |- context [ends _ _] => idtac
  | _ => try solve [assumption | exact I | simpl; arith]
  end.

(** Reduces the projections in the arguments of a call, but not in the bodies of loops. *)
Ltac reduced call :=
  lazymatch call with
  | ?f (fun x => @?body x) => let f := reduced f in eval cbv beta in (f body)
  | ?f ?argument => let f := reduced f in let a := eval simpl in argument in constr:(f a)
  | _ => call
  end.

(** Brings the values that are known so far into the forms of Slices.v. *)
Ltac tidy :=
  cbv beta iota zeta; rewrite ?repeat_tab ?fill_tab;
  repeat match goal with
  | |- context [Slice.put ?v ?from ?new] =>
      rewrite (@put_patch _ _ v from new); last by simpl; arith
  | |- context [Int.cast ?w ?a] => rewrite (@cast_small w a); last by simpl; arith
  end.

Ltac run_step :=
  lazymatch goal with
  | |- ends (bind _ _) _ => apply ends_bind
  | |- ends (Some _) _ => apply ends_some; tidy
  | |- ends (if ?test then _ else _) _ =>
      let known := fresh in
      first [ have known : test = true by simpl; arith | have known : test = false by simpl; arith ];
      rewrite known; clear known; cbv iota
  | |- ends ?call ?Q =>
      let call := reduced call in change (ends call Q);
      notypeclasses refine (ends_rule _ _ _); [solve [typeclasses eauto with rules] | side | tidy]
  end.

(** Runs until a loop, a call with no rule, or a branch that arithmetic does not settle. The side
    conditions that it could not prove come first among the goals. *)
Ltac run :=
  lazymatch goal with
  | |- ends _ _ => unfold u32, u64, usize, Shell.Source in *; tidy; once repeat run_step
  | _ => idtac
  end.

(** Takes both branches of an [if], each under its condition, which is left as a premise. *)
Ltac branch :=
  lazymatch goal with |- ends (if ?test then _ else _) _ =>
    let known := fresh in destruct test eqn:known; simpl in known; revert known
  end.

(** Takes a call by a lemma [… -> f x = Some y] or [… -> ends (f x) P]. In the second case the last
    goal begins with the result, and [P] of it. *)
Tactic Notation "call" uconstr(lemma) :=
  lazymatch goal with |- ends ?c ?Q => let c := reduced c in change (ends c Q) end;
  first [ eapply ends_at; [eapply lemma | tidy] | eapply ends_with; [eapply lemma | cbv beta] ];
  lazymatch goal with |- ends _ _ => idtac | |- forall _, _ => idtac | _ => side end.
