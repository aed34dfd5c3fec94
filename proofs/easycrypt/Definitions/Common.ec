(* Databases, the ideal functionality, and uniform bytes. *)

require import AllCore Distr DList Prelude.

type message = u8 list.

(* The spec's preconditions are computations too. *)
abbrev holds (condition : bool option) = condition = Some true.

(* The common length of the messages. Their number is `size messages`. *)
op width (messages : message list) : int = size (head [] messages).

op sized (n length : int) (messages : message list) : bool =
  size messages = n /\ all (fun (m : message) => size m = length) messages.

(* At most 2²⁸ messages, of at most 2²⁶ + 1 bytes. *)
op within_limits (n length : int) : bool = 1 <= n <= 268435456 /\ 1 <= length <= 67108865.

op is_database (messages : message list) : bool =
  within_limits (size messages) (width messages) /\ sized (size messages) (width messages) messages.

(* The functionality of section 4. *)
op picked (messages : message list) (index : usize) : message = nth [] messages index.

op picked_in_order (messages : message list) (priorities : usize list) : message list =
  map (picked messages) priorities.

(* The simulators' one-time pad. *)
op otp (m pad : message) : message =
  mkseq (fun i => U8.xor (nth witness m i) (nth witness pad i)) (size m).

op otp_each (messages pads : message list) : message list =
  mkseq (fun i => otp (picked messages i) (picked pads i)) (size messages).

op dbyte : u8 distr = dmap (drange 0 256) U8.of_usize.

op dbytes (length : int) : message distr = dlist dbyte length.

op dpads (n length : int) : message list distr = dlist (dbytes length) n.

(* `d` is the uniform distribution on the values that `valid` admits, and there is one. *)
op uniform_on ['a] (d : 'a distr) (valid : 'a -> bool) : bool =
  is_lossless d /\ is_uniform d /\ forall x, x \in d <=> valid x.
