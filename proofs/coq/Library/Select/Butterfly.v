(** Why a butterfly network can pack items in their order.

    A traveller is numbered by its rank. It starts at its [source], and ends at the place of its
    rank, counting round the end. Before layer b its [wire] has the lower b bits of that place, and
    the other bits of the source. If the travellers are [in_order], no two are ever on one wire, so
    two that meet at a switch want the same of it.

    The invariants [carries] and [brings] each speak of one place. So it does not matter in which
    order the switches of different tiles are worked. *)

From VerifiedOT.Library.Common Require Export MaskSteps.
From VerifiedOT.Library.Select Require Import Partners.

Set Implicit Arguments.
Unset Strict Implicit.

(** * Bits *)

Lemma high_bit e a k : a < 2 ^ e -> e <= k -> N.testbit a k = false.
Proof. by move=> /N.mod_small <-; apply: N.mod_pow2_bits_high. Qed.

Lemma few_bits e a : (forall k, e <= k -> N.testbit a k = false) -> a < 2 ^ e.
Proof.
move=> high; apply/N.mod_small_iff/N.bits_inj => [|k]; first exact: N.pow_nonzero.
case: (N.lt_ge_cases k e) => ?; first exact: N.mod_pow2_bits_low.
by rewrite high // N.mod_pow2_bits_high.
Qed.

Lemma mod_bit a e k : N.testbit (a mod 2 ^ e) k = (k <? e) && N.testbit a k.
Proof. by case: N.ltb_spec => ?; [apply: N.mod_pow2_bits_low | apply: N.mod_pow2_bits_high]. Qed.

Lemma blended_low_bit b low high k :
  N.testbit (blended (2 ^ b - 1) low high) k = N.testbit (if k <? b then low else high) k.
Proof.
rewrite /blended N.land_comm land_low N.lxor_spec mod_bit N.lxor_spec.
by case: ifP; case: (N.testbit low k); case: (N.testbit high k).
Qed.

(** Where a switch of layer [b] leads from the place [p]. *)
Definition across (b : N) (is_crossed : bool) (p : N) : N :=
  if is_crossed then N.lxor p (2 ^ b) else p.

Lemma across_across b s t p : across b s (across b t p) = across b (s (+) t) p.
Proof. by case: s; case: t; rewrite /= ?lxorK. Qed.

Lemma across_small e b s p : b < e -> p < 2 ^ e -> across b s p < 2 ^ e.
Proof. by case: s => // low small; apply/lxor_small/N.pow_lt_mono_r. Qed.

(** The lower layers stay within a tile. *)
Lemma across_tile e b s number p : b < e -> p < 2 ^ e ->
  across b s (number * 2 ^ e + p) = number * 2 ^ e + across b s p.
Proof. by case: s => // low small; apply/lxor_inside/N.pow_lt_mono_r. Qed.

(** * The network *)

Section Network.
Variables (levels : N) (travels : N -> Prop) (source : N -> N).
Hypothesis inside : forall a, travels a -> source a < 2 ^ levels.

Definition route (a : N) : N := N.lxor (source a) (a mod 2 ^ levels).
Definition wire (b a : N) : N := blended (2 ^ b - 1) (a mod 2 ^ levels) (source a).

Definition in_order : Prop :=
  forall a a', travels a -> travels a' -> a <= a' -> source a + (a' - a) <= source a'.

Lemma wire_first a : wire 0 a = source a.
Proof. by apply: N.bits_inj => k; rewrite blended_low_bit ifF //; case: k. Qed.

Lemma wire_last b a : travels a -> levels <= b -> wire b a = a mod 2 ^ levels.
Proof.
move=> /inside/high_bit high late; apply: N.bits_inj => k; rewrite blended_low_bit.
by case: N.ltb_spec => // ?; rewrite high ?N.mod_pow2_bits_high //; lia.
Qed.

Let wire_step b a : wire b a = across b (N.testbit (route a) b) (wire (b + 1) a).
Proof.
apply: N.bits_inj => k; rewrite /across (fun_if (N.testbit^~ k)) !(blended_low_bit, N.lxor_spec).
rewrite N.pow2_bits_eqb; case: N.eqb_spec => [<-|?]; last first.
  by rewrite Bool.xorb_false_r if_same; congr (N.testbit (if _ then _ else _) _); lia.
by rewrite N.ltb_irrefl (_ : b <? b + 1); [case: (N.testbit _ b); case: (N.testbit _ b) | lia].
Qed.

(** Their sources would be less than 2 ^ b apart, and their ranks a multiple of that. *)
Let wires_apart b a a' : in_order -> travels a -> travels a' -> wire b a = wire b a' -> a = a'.
Proof.
move=> order; wlog early : b / b <= levels => [early one other|one other met].
  case: (N.le_ge_cases b levels) => ?; first exact: early.
  by move=> met; apply: (early levels) => //; move: met; rewrite ?wire_last //; lia.
have {met}bit k := f_equal (N.testbit^~ k) met.
have ranks : a mod 2 ^ b = a' mod 2 ^ b.
  apply: N.bits_inj => k; move: (bit k); rewrite !blended_low_bit !mod_bit.
  by case: N.ltb_spec => // ?; rewrite !N.mod_pow2_bits_low //; lia.
have sources : source a / 2 ^ b = source a' / 2 ^ b.
  by apply: N.bits_inj => k; move: (bit (k + b)); rewrite !blended_low_bit !N.div_pow2_bits !ifF //; lia.
have some : 2 ^ b <> 0 by apply: N.pow_nonzero.
move: (2 ^ b) some ranks sources (order _ _ one other) (order _ _ other one); clear=> m some.
move: (N.div_mod' a m) (N.div_mod' a' m) (N.div_mod' (source a) m) (N.div_mod' (source a') m).
move: (N.mod_lt (source a) m some) (N.mod_lt (source a') m some) => + + + + + + ranks sources.
rewrite ranks sources; move: (a / m) (a' / m) (source a' / m) => q q' ?.
by move: (a' mod m) (source a mod m) (source a' mod m) => ? ? ?; case: (N.lt_total q q'); nia.
Qed.

(** The [key] at place [p], once the routes have gone backwards as far as layer [b]. Bit k of a
    route moves with its traveller's wire, until it is left at the switch of layer k. *)
Definition carries (b p key : N) : Prop :=
  key < 2 ^ 32 /\ (in_order -> forall k, N.testbit key k <->
    exists a, [/\ travels a, wire (N.max b (k + 1)) a = p & N.testbit (route a) k]).

(** The [item] at place [p] before layer [b], if the places had the items [first] at the start. *)
Definition brings T (first : N -> T) (b p : N) (item : T) : Prop :=
  in_order -> forall a, travels a -> wire b a = p -> item = first (source a).

Section Switch.
Variables (set b p here there : N).
Hypotheses (passed : set <= b + 1) (at_here : carries set p here).
Hypothesis at_there : carries set (across b true p) there.

Let is_crossed := N.testbit here b || N.testbit there b.

Lemma switch_obeys a s : in_order -> travels a -> wire (b + 1) a = across b s p ->
  is_crossed = N.testbit (route a) b.
Proof.
move=> order one on_wire; have [[_ /(_ order b) at_p] [_ /(_ order b) at_q]] := (at_here, at_there).
rewrite N.max_r // in at_p at_q; apply/orP/idP => [set_by|turns]; last first.
  by case: s on_wire => ?; [right; apply/at_q | left; apply/at_p]; exists a.
have [t [a' [other on_other turns]]] : exists t a',
    [/\ travels a', wire (b + 1) a' = across b t p & N.testbit (route a') b].
  by case: set_by => [/at_p|/at_q]; [exists false | exists true].
apply: contraT => /negbTE straight; suff same_one : a = a' by rewrite same_one turns in straight.
case: (s =P t) => [same_side|sides].
  by apply: (@wires_apart (b + 1)); rewrite // on_wire same_side.
apply: (@wires_apart b); rewrite // !(wire_step b) on_wire on_other turns straight !across_across.
by case: (s) (t) sides => -[].
Qed.

Lemma brings_on T (first : N -> T) item :
  brings first b (across b is_crossed p) item -> brings first (b + 1) p item.
Proof.
move=> before order a one on_wire; apply: before => //.
by rewrite wire_step (@switch_obeys a false) // on_wire.
Qed.

Lemma carries_back :
  set = b + 1 -> carries b p (blended (2 ^ b - 1) (if is_crossed then there else here) here).
Proof.
move=> just; set moved := if _ then _ else _.
have [small at_moved] : carries set (across b is_crossed p) moved by rewrite /moved; case: ifP.
have [small_here at_p] := at_here; split=> [|order k].
  by apply: few_bits => k; rewrite blended_low_bit; case: ifP => _; apply: high_bit.
rewrite blended_low_bit; case: N.ltb_spec => low; last by rewrite at_p // just !N.max_r //; lia.
rewrite at_moved // just !N.max_l; try lia.
split=> -[a [one on_wire turns]]; exists a; split=> //.
  by rewrite wire_step -(switch_obeys order one on_wire) on_wire across_across addbb.
have back : wire (b + 1) a = across b (N.testbit (route a) b) p.
  by rewrite -on_wire (wire_step b) across_across addbb.
by rewrite (switch_obeys order one back).
Qed.

End Switch.
End Network.
