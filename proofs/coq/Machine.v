(** What the kernel's language adds to the spec's: see rust-impl/kernel/README.md. The generated
    files use it, so it is trusted, like Prelude.v.

    As there, a computation returns [None] where Rust, with overflow checks, would panic. *)

From mathcomp Require Import ssreflect ssrfun ssrbool seq.
From VerifiedOT Require Import Prelude.

(** The machine that the kernel is compiled for. *)
Class Target := {
  usize_bits : N;
  usize_bits_known : usize_bits = 32%N \/ usize_bits = 64%N
}.

Definition u32 : Type := N.
Definition u64 : Type := N.
Bind Scope N_scope with u32 u64.

Variant result (T E : Type) : Type := Ok (value : T) | Err (error : E).
Arguments Ok {T E}.
Arguments Err {T E}.

(** Unsigned numbers of [w] bits. No operation takes numbers below [2 ^ w] to one that is not.
    Those that need no width are [Usize.sub], [Usize.div], [Usize.rem], and those of [N]. *)
Module Int.
  Local Open Scope N_scope.

  Definition MAX (w : N) : N := 2 ^ w - 1.
  Definition checked (w x : N) : option N := if x <? 2 ^ w then Some x else None.
  Definition cast (w a : N) : N := a mod 2 ^ w.
  Definition of_bool (b : bool) : N := if b then 1 else 0.

  Definition add (w a b : N) := checked w (a + b).
  Definition mul (w a b : N) := checked w (a * b).
  Definition next_power_of_two (w a : N) := checked w (2 ^ N.log2_up a).
  Definition ilog2 (a : N) : option N := if a =? 0 then None else Some (N.log2 a).

  (** A shift panics if the amount is too large, but not if bits are lost. *)
  Definition shl (w a k : N) : option N := if k <? w then Some (cast w (a * 2 ^ k)) else None.
  Definition shr (w a k : N) : option N := if k <? w then Some (a / 2 ^ k) else None.

  Definition not (w a : N) : N := MAX w - a.
  Definition wrapping_add (w a b : N) : N := cast w (a + b).
  Definition wrapping_sub (w a b : N) : N := cast w (a + 2 ^ w - b).
  Definition wrapping_mul (w a b : N) : N := cast w (a * b).
  Definition saturating_sub (a b : N) : N := a - b.

  Fixpoint twos (p : positive) : N := if p is xO half then N.succ (twos half) else 0.
  Definition trailing_zeros (w a : N) : N := if a is Npos p then twos p else w.

  Definition count_ones (w a : N) : N :=
    N.of_nat (count (fun k => N.testbit a (N.of_nat k)) (iota 0 (N.to_nat w))).

  Definition from_le_bytes (bytes : list u8) : N :=
    foldr (fun byte higher => U8.to_usize byte + 256 * higher) 0 bytes.

  (** Of a [u32]. *)
  Definition to_le_bytes (a : N) : list u8 :=
    map (fun k => U8.of_usize (a / 256 ^ k)) [:: 0; 1; 2; 3].
End Int.

Module Byte.
  Definition and (a b : u8) : u8 := U8.literal (N.land (U8.to_usize a) (U8.to_usize b)).
  Definition or (a b : u8) : u8 := U8.literal (N.lor (U8.to_usize a) (U8.to_usize b)).
  Definition not (a : u8) : u8 := U8.literal (Int.not 8 (U8.to_usize a)).
End Byte.

Module Slice.
  (** Writes [new] back where [Vec.slice v from _] was read. Only ever applied where it fits. *)
  Definition put {T} (v : list T) (from : usize) (new : list T) : list T :=
    take (N.to_nat from) v ++ new ++ drop (N.to_nat from + size new) v.

  Definition copy {T} (old new : list T) : option (list T) :=
    if N.eqb (Vec.len old) (Vec.len new) then Some new else None.

  Definition fill {T} (v : list T) (x : T) : list T := nseq (size v) x.

  Definition swap {T} (v : list T) (i j : usize) : option (list T) :=
    let? a := Vec.get v i in
    let? b := Vec.get v j in
    let? half_done := Vec.set v i b in
    Vec.set half_done j a.
End Slice.

Module Loop.
  (** Up to [2 ^ depth] rounds, of which none follows a [Return]. *)
  Fixpoint rounds {R T} (depth : nat) (round : T -> option (flow R T)) (state : T) :=
    if depth is S less then
      let? so_far := rounds less round state in
      if so_far is Continue later then rounds less round later else Some so_far
    else round state.

  Definition within (depth : nat) {R T} (round : T -> option (flow R T)) (state : T) : option R :=
    if rounds depth round state is Some (Return r) then Some r else None.

  (** Fails unless one of the first 2⁶⁴ rounds returns. So a loop that does not fail ends. *)
  Definition run := @within 64.
  Arguments run {R T}.

  Lemma runE : @run = @within 64. Proof. unfold run. reflexivity. Qed.
End Loop.

(** [while test { body }]: threads [state] through the body. *)
Definition while_loop {S} (state : S) (test : S -> option bool) (body : S -> option S) : option S :=
  Loop.run (fun now =>
    let? again := test now in
    if again then let? next := body now in Some (Continue next) else Some (Return now)) state.

(** The same loop, if its body may return. *)
Definition while_until {R S} (state : S) (test : S -> option bool) (body : S -> option (flow R S))
    : option (flow R S) :=
  while_loop (Continue state)
    (fun so_far => if so_far is Continue now then test now else Some false)
    (fun so_far => if so_far is Continue now then body now else Some so_far).

(** Unfolded, 64 doublings would not fit in memory. *)
Arguments Loop.run : simpl never.
Arguments while_loop : simpl never.
Arguments while_until : simpl never.
Strategy opaque [Loop.run].
