(* What the spec's subset of Rust means. The generated files use only this, so it is trusted, like
   the translator.

   A computation returns `None` exactly where Rust, with overflow checks, would panic. `usize` has
   64 bits. Memory is unbounded. *)

require export Int List.
require import AllCore IntDiv.

(* Its bits, the lowest first. *)
type u8 = [ Byte of bool & bool & bool & bool & bool & bool & bool & bool ].

(* No operation takes numbers in 0, …, 2⁶⁴ − 1 to one outside. The type has other values, so a
   theorem must say that an input is not negative unless the spec's precondition implies it. *)
type usize = int.

op (>>=) ['a 'b] (first' : 'a option) (rest : 'a -> 'b option) : 'b option =
  with first' = None => None
  with first' = Some a => rest a.

(* `for i in start..stop`: threads `state` through the body. *)
op for_range ['s] (start stop : usize) (state : 's) (body : usize -> 's -> 's option) : 's option =
  foldl (fun so_far i => so_far >>= body i) (Some state) (range start stop).

(* How a statement that may return has ended: with the function's result, or with its own state. *)
type ('r, 's) flow = [ Return of 'r | Continue of 's ].

(* The same loop, if its body may return. No round runs after one that has. *)
op for_range_until ['r 's] (start stop : usize) (state : 's)
    (body : usize -> 's -> ('r, 's) flow option) : ('r, 's) flow option =
  for_range start stop (Continue state) (fun i (so_far : ('r, 's) flow) =>
    match so_far with Return _ => Some so_far | Continue s => body i s end).

theory Usize.
  op values : int = 18446744073709551616.
  op checked (x : int) : usize option = if 0 <= x < values then Some x else None.

  op add (a b : usize) = checked (a + b).
  op sub (a b : usize) = checked (a - b).
  op mul (a b : usize) = checked (a * b).
  op div (a b : usize) : usize option = if b = 0 then None else Some (a %/ b).
  op rem (a b : usize) : usize option = if b = 0 then None else Some (a %% b).

  (* A shift panics if the amount is too large, but not if bits are lost. *)
  op shl (a k : usize) : usize option = if k < 64 then Some (a * 2 ^ k %% values) else None.
  op shr (a k : usize) : usize option = if k < 64 then Some (a %/ 2 ^ k) else None.
end Usize.

theory U8.
  op of_usize (x : usize) : u8 =
    let bit = fun weight => x %/ weight %% 2 = 1 in
    Byte (bit 1) (bit 2) (bit 4) (bit 8) (bit 16) (bit 32) (bit 64) (bit 128).

  op to_usize (a : u8) : usize =
    with a = Byte a0 a1 a2 a3 a4 a5 a6 a7 =>
      b2i a0 + 2 * b2i a1 + 4 * b2i a2 + 8 * b2i a3
      + 16 * b2i a4 + 32 * b2i a5 + 64 * b2i a6 + 128 * b2i a7.

  op xor (a b : u8) : u8 =
    with a = Byte a0 a1 a2 a3 a4 a5 a6 a7, b = Byte b0 b1 b2 b3 b4 b5 b6 b7 =>
      Byte (a0 <> b0) (a1 <> b1) (a2 <> b2) (a3 <> b3) (a4 <> b4) (a5 <> b5) (a6 <> b6) (a7 <> b7).
end U8.

theory Vec.
  abbrev len ['a] (v : 'a list) : usize = size v.
  abbrev push ['a] (v : 'a list) (x : 'a) = rcons v x.
  abbrev repeat ['a] (x : 'a) (n : usize) = nseq n x.
  abbrev concat ['a] (parts : 'a list list) = flatten parts.
  op range (start stop : usize) : usize list = List.Range.range start stop.

  op get ['a] (v : 'a list) (i : usize) : 'a option = onth v i.

  op set ['a] (v : 'a list) (i : usize) (x : 'a) : 'a list option =
    if 0 <= i < size v then Some (put v i x) else None.

  op slice ['a] (v : 'a list) (start stop : usize) : 'a list option =
    if 0 <= start <= stop <= size v then Some (drop start (take stop v)) else None.

  (* These stop at the first element that decides, so a later one cannot panic. They are
     hidden from the solvers, since EasyCrypt cannot hand them a recursive call under a `fun`. *)
  op [smt_opaque] all ['a] (v : 'a list) (test : 'a -> bool option) : bool option =
    with v = [] => Some true
    with v = x :: rest => test x >>= fun ok => if ok then all rest test else Some false.

  op [smt_opaque] any ['a] (v : 'a list) (test : 'a -> bool option) : bool option =
    with v = [] => Some false
    with v = x :: rest => test x >>= fun ok => if ok then Some true else any rest test.
end Vec.
