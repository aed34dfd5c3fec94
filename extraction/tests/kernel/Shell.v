(** The meaning of shell.rs, for the tests alone. *)

From mathcomp Require Import ssreflect seq.
From VerifiedOT Require Import Prelude Machine.

Class Host := { host_target : Target }.
#[global] Existing Instance host_target.

Definition host32 : Host := Build_Host (Build_Target 32 (or_introl eq_refl)).
Definition host64 : Host := Build_Host (Build_Target 64 (or_intror eq_refl)).

Definition Source : Type := list u8.
Definition Key : Type := u8.

Definition Source_fill (source : Source) (bytes : list u8) :=
  Some (if N.leb (Vec.len bytes) (Vec.len source)
        then (drop (size bytes) source, take (size bytes) source, true)
        else (source, bytes, false)).

Definition bytes (len : usize) :=
  Some (if N.leb len 4 then Some (Vec.repeat (U8.literal 0) len) else None).
Definition word (value : u32) := Some value.
Definition draws (bytes : list u8) : option Source := Some bytes.
Definition key (byte : u8) : option Key := Some byte.
Definition apply (key : Key) (bytes : list u8) := Some (Byte.not key, map (U8.xor key) bytes).
Definition prefetch {T} (items : list T) (index : usize) := Some tt.
