(** What the two-party theorems assume of the primitives. No law is about hardness, and none speaks
    of an argument of the wrong length. [base_ot_laws_consistent] and [extension_laws_consistent]
    show that all can be met. *)

From mathcomp Require Import all_ssreflect.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Ideal.
From VerifiedOT.Generated Require Primitives.

(** * Strings as numbers, with the lowest byte first *)

Definition zeros (length : nat) : seq u8 := nseq length (U8.literal 0).

Definition number (bytes : seq u8) : nat := foldr (fun (b : u8) rest => b + rest * 256) 0 bytes.

(** The lowest [length] bytes of [n]. *)
Definition digits (length n : nat) : seq u8 :=
  mkseq (fun k => U8.of_usize (N.of_nat (n %/ 256 ^ k))) length.

(** The spec's [widen]. *)
Definition wide (n : nat) : seq u8 := digits 8 n ++ zeros 24.

(** The last of 32 bytes. *)
Definition top_byte (bytes : seq u8) : nat := nth ord0 bytes 31.

(** * The laws *)

Notation hash := Primitives.Primitives_hash.
Notation encipher := Primitives.Primitives_encipher.
Notation decipher := Primitives.Primitives_decipher.
Notation ladder := Primitives.Primitives_ladder.

Definition hash_law (p : Primitives.Primitives) : Prop :=
  forall input length, size (hash p input (N.of_nat length)) = length.

Definition cipher_law (p : Primitives.Primitives) : Prop :=
  forall key block, size key = 32 -> size block = 32 ->
  [/\ size (encipher p key block) = 32, size (decipher p key block) = 32
    & decipher p key (encipher p key block) = block ].

(** A group of [order] elements with a generator B, in which [multiple k] is the encoding of kB.
    That of ristretto255 is prime, but no theorem needs this. A scalar may exceed the order. *)
Record group_laws (p : Primitives.Primitives) (order : nat) (multiple : nat -> seq u8) : Prop := {
  order_positive : 0 < order;
  order_small : N.le (N.of_nat order) (N.pow 256 32);
  multiple_eq i j : multiple i = multiple j <-> i = j %[mod order];
  size_multiple k : size (multiple k) = 32;
  multiple_0 : multiple 0 = zeros 32;
  is_element_law bytes : size bytes = 32 ->
    Primitives.Primitives_is_element p bytes <-> exists k, bytes = multiple k;
  add_law i j : Primitives.Primitives_add p (multiple i) (multiple j) = multiple (i + j);
  sub_law i j : Primitives.Primitives_sub p (multiple (i + j)) (multiple j) = multiple i;
  mul_law x k : size x = 32 -> Primitives.Primitives_mul p x (multiple k) = multiple (number x * k);
  mul_base_law x : size x = 32 -> Primitives.Primitives_mul_base p x = multiple (number x);
  derive_law bytes : size bytes = 64 ->
    exists k, Primitives.Primitives_derive_element p bytes = multiple k;
}.

(** The ladder's result is reduced. Elligator is inverted on the curve, which [wide 6] generates,
    but not on the twist. *)
Record curve_laws (p : Primitives.Primitives) : Prop := {
  size_ladder a u : size a = 32 -> size u = 32 -> size (ladder p a u) = 32;
  ladder_top a u : size a = 32 -> size u = 32 -> top_byte (ladder p a u) < 128;
  ladder_1 a u : size a = 32 -> size u = 32 -> ladder p (wide 1) (ladder p a u) = ladder p a u;
  ladder_commutes a b u : size a = 32 -> size b = 32 -> size u = 32 ->
    ladder p a (ladder p b u) = ladder p b (ladder p a u);
  elligator_law b flag :
    let u := ladder p b (wide 6) in
    let r := Primitives.Primitives_representative p u flag in
    size b = 32 -> size r = 32 -> top_byte r < 64 /\ Primitives.Primitives_elligator p r = u;
}.

(** All that the base OTs use. *)
Definition base_ot_laws (p : Primitives.Primitives) : Prop :=
  [/\ hash_law p, cipher_law p, exists order multiple, group_laws p order multiple & curve_laws p].

(** * The laws of OT extension *)

Notation sha256 := Primitives.Primitives_sha256.
Notation polyval := Primitives.Primitives_polyval.

(** All that IKNP uses: the lengths of outputs. *)
Record iknp_laws (p : Primitives.Primitives) : Prop := {
  size_hash : hash_law p;
  size_sha256 input : size (sha256 p input) = 32;
  size_aes key block : size key = 16 \/ size key = 32 -> size block = 16 ->
    size (Primitives.Primitives_aes p key block) = 16;
}.

(** On whole blocks, POLYVAL returns a block and takes an XOR to an XOR. *)
Definition polyval_law (p : Primitives.Primitives) : Prop :=
  forall key a, size key = 16 -> 16 %| size a ->
  size (polyval p key a) = 16 /\
  forall b, size b = size a -> polyval p key (otp a b) = otp (polyval p key a) (polyval p key b).
