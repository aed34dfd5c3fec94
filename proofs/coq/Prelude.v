(** What the spec's subset of Rust means. The generated files use only this, so it is trusted, like
    the translator.

    A computation returns [None] exactly where Rust, with overflow checks, would panic. [usize] has
    64 bits. Memory is unbounded. *)

From Coq Require Export NArith.
From mathcomp Require Import ssreflect ssrfun ssrbool eqtype ssrnat seq fintype.

Definition u8 : Type := 'I_256.

(** Binary, so that the model can be run. No operation takes a [usize] below 2⁶⁴ to one above. *)
Definition usize : Type := N.
Bind Scope N_scope with usize.

Definition bind {A B} (first : option A) (rest : A -> option B) : option B :=
  if first is Some a then rest a else None.

Notation "'let?' p ':=' first 'in' rest" := (bind first (fun p => rest))
  (at level 200, p pattern, right associativity).

(** [for i in from..to]: threads [state] through the body. *)
Definition for_range {S} (from to : usize) (state : S) (body : usize -> S -> option S) : option S :=
  foldl (fun so_far k => bind so_far (body (N.add from (N.of_nat k))))
    (Some state) (iota 0 (N.to_nat (N.sub to from))).

(** How a statement that may return has ended: with the function's result, or with its own state. *)
Variant flow (R S : Type) : Type := Return (result : R) | Continue (state : S).
Arguments Return {R S}.
Arguments Continue {R S}.

(** The same loop, if its body may return. No round runs after one that has. *)
Definition for_range_until {R S} (from to : usize) (state : S)
    (body : usize -> S -> option (flow R S)) : option (flow R S) :=
  for_range from to (Continue state) (fun i so_far =>
    if so_far is Continue state then body i state else Some so_far).

Module Usize.
  Local Open Scope N_scope.

  Definition bits : N := 64.
  Definition checked (x : N) : option usize := if x <? N.pow 2 bits then Some x else None.

  Definition add (a b : usize) := checked (N.add a b).
  Definition mul (a b : usize) := checked (N.mul a b).
  Definition sub (a b : usize) : option usize := if b <=? a then Some (N.sub a b) else None.
  Definition div (a b : usize) : option usize := if b =? 0 then None else Some (N.div a b).
  Definition rem (a b : usize) : option usize := if b =? 0 then None else Some (N.modulo a b).

  (** A shift panics if the amount is too large, but not if bits are lost. *)
  Definition shl (a k : usize) : option usize :=
    if k <? bits then Some (N.modulo (N.mul a (N.pow 2 k)) (N.pow 2 bits)) else None.
  Definition shr (a k : usize) : option usize :=
    if k <? bits then Some (N.div a (N.pow 2 k)) else None.
End Usize.

Module U8.
  (** Only ever applied to numbers below 256. *)
  Definition literal (x : N) : u8 := odflt ord0 (insub_eq _ (N.to_nat x)).

  Definition to_usize (a : u8) : usize := N.of_nat (nat_of_ord a).
  Definition of_usize (x : usize) : u8 := literal (N.modulo x 256).
  Definition xor (a b : u8) : u8 := literal (N.lxor (to_usize a) (to_usize b)).
End U8.

Module Vec.
  Definition new (T : Type) : list T := [::].
  Definition len {T} (v : list T) : usize := N.of_nat (size v).
  Definition push {T} (v : list T) (x : T) : list T := rcons v x.
  Definition repeat {T} (x : T) (n : usize) : list T := nseq (N.to_nat n) x.
  Definition concat {T} (parts : list (list T)) : list T := flatten parts.

  Definition get {T} (v : list T) (i : usize) : option T :=
    if N.ltb i (len v) then ohead (drop (N.to_nat i) v) else None.

  Definition set {T} (v : list T) (i : usize) (x : T) : option (list T) :=
    if N.ltb i (len v) then Some (set_nth x v (N.to_nat i) x) else None.

  Definition slice {T} (v : list T) (from to : usize) : option (list T) :=
    if N.leb from to && N.leb to (len v)
    then Some (drop (N.to_nat from) (take (N.to_nat to) v)) else None.

  Definition range (from to : usize) : list usize :=
    map (fun k => N.add from (N.of_nat k)) (iota 0 (N.to_nat (N.sub to from))).

  (** These stop at the first element that decides, so a later one cannot panic. *)
  Fixpoint all {T} (v : list T) (test : T -> option bool) : option bool :=
    if v is x :: rest then let? ok := test x in if ok then all rest test else Some false
    else Some true.

  Fixpoint any {T} (v : list T) (test : T -> option bool) : option bool :=
    if v is x :: rest then let? ok := test x in if ok then Some true else any rest test
    else Some false.
End Vec.

(** For the generated files alone: it would clash with MathComp's brackets. *)
Module Syntax.
  Notation "[ x ; .. ; y ]" := (cons x .. (cons y nil) ..) (at level 0).
  Infix "&&" := andb.
  Infix "||" := orb.
End Syntax.
