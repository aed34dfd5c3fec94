(** Simplest OT as a random OT: the keys agree, and the receiver's points are uniform. *)

From mathcomp Require Import all_ssreflect.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Distribution Real Ideal PrimitiveLaws BaseOt.
From VerifiedOT.Generated Require Oracle Primitives Simplest.
From VerifiedOT.Lemmas Require Import Runtime Messages Counting Strings.
From VerifiedOT.BaseOt Require Import Elements.

Set Implicit Arguments.
Unset Strict Implicit.

Definition listed (count n length : nat) (lists : seq (seq message)) : bool :=
  (size lists == count) && all (sized n length) lists.

Lemma has_listsE lists count n length :
  Simplest.has_lists lists #count #n #length = Some (listed count n length lists).
Proof.
rewrite /Simplest.has_lists /listed eqbE; case: eqP => // _.
by apply: allE => list; apply: has_sizesE.
Qed.

Lemma listed_size count n length lists : listed count n length lists -> size lists = count.
Proof. by case/andP=> /eqP. Qed.

Lemma listed_nth count n length lists i :
  listed count n length lists -> i < count -> sized n length (nth [::] lists i).
Proof. by case/andP=> /eqP <- /(all_nthP [::]); apply. Qed.

Definition choice_at (choices : seq usize) (i : nat) : nat := N.to_nat (nth N0 choices i).

Lemma get_choice choices i : i < size choices -> Vec.get choices #i = Some #(choice_at choices i).
Proof. by rewrite N2Nat.id; apply: getE. Qed.

Lemma choice_below choices n i :
  all (fun c => N.ltb c #n) choices -> i < size choices -> choice_at choices i < n.
Proof. by move=> /(all_nthP N0) each /each; rewrite -ltbE N2Nat.id. Qed.

Lemma picked_eachE lists choices : size lists = size choices ->
  picked_each lists choices
  = mkseq (fun i => nth [::] (nth [::] lists i) (choice_at choices i)) (size choices).
Proof.
move=> same; rewrite /picked_each -[zip _ _](mkseq_nth ([::], N0)) size_zip same minnn -map_comp.
by apply: eq_map => i /=; rewrite nth_zip.
Qed.

Section Keys.
Variable p : Primitives.Primitives.

Local Notation mul := (Primitives.Primitives_mul p).
Local Notation mul_base := (Primitives.Primitives_mul_base p).

Definition point (s : seq u8) (choice : nat) (x : seq u8) : seq u8 :=
  Primitives.Primitives_add p (mul (wide choice) s) (mul_base x).

Definition points s choices (x : seq (seq u8)) : seq (seq u8) :=
  mkseq (fun i => point s (choice_at choices i) (nth [::] x i)) (size choices).

Definition key_data (y r : seq u8) (j : nat) : seq u8 :=
  let shared := Primitives.Primitives_sub p (mul y r) (mul (wide j) (mul y (mul_base y))) in
  Vec.concat [:: mul_base y; r; shared].

Definition keys_at session i y r n length : seq message :=
  mkseq (fun j => hash p (query Oracle.Purpose_SimplestKey session i (key_data y r j)) length) n.

Definition all_keys session y (r : seq (seq u8)) n length : seq (seq message) :=
  mkseq (fun i => keys_at session i y (nth [::] r i) n length) (size r).

Lemma size_points s choices x : size (points s choices x) = size choices.
Proof. exact: size_mkseq. Qed.

Lemma chooseE s choices x :
  size x = size choices -> Simplest.choose p s choices x = Some (points s choices x).
Proof.
move=> counted; apply: for_push => i v inside.
by rewrite get_choice //; step; rewrite widenE (getE [::]) ?counted.
Qed.

Lemma instance_keysE session i y r n length :
  Simplest.instance_keys p session #i y r #n length = Some (keys_at session i y r n length).
Proof.
rewrite /Simplest.instance_keys /Simplest.setup; step; apply: for_push => j v _.
by rewrite widenE; step; rewrite /Simplest.key_input oracle_inputE.
Qed.

Lemma sender_keysE session y r n length :
  Simplest.sender_keys p session y r #n length = Some (all_keys session y r n length).
Proof. by apply: for_push => i v inside; rewrite (getE [::]) //; step; rewrite instance_keysE. Qed.

Lemma listed_all_keys session y r n length :
  hash_law p -> listed (size r) n length (all_keys session y r n #length).
Proof.
move=> hashes; rewrite /listed size_mkseq eqxx all_map; apply/all_iotaP => i _.
by apply: sizedP => [|j inside]; rewrite ?size_mkseq ?nth_mkseq.
Qed.

Variables (order : nat) (multiple : nat -> seq u8).
Hypothesis group : group_laws p order multiple.

Let mulE := mul_law _ _ _ group.
Let mul_baseE := mul_base_law _ _ _ group.

Lemma pointE k choice x :
  size x = 32 -> point (multiple k) choice x = multiple (number (wide choice) * k + number x).
Proof. by move=> scalar; rewrite /point mulE ?size_wide // mul_baseE // (add_law _ _ _ group). Qed.

(** y(cS + xB) − c(yS) = xS. *)
Lemma key_data_chosen y choice x : size y = 32 -> size x = 32 ->
  let r := point (mul_base y) choice x in
  key_data y r choice = Vec.concat [:: mul_base y; r; mul x (mul_base y)].
Proof.
move=> y_scalar x_scalar; rewrite /key_data mul_baseE //; cbv zeta.
rewrite pointE // !mulE ?size_wide //.
rewrite mulnDr [X in multiple (X + _ * number x)]mulnCA [_ + number y * number x]addnC.
by rewrite (sub_law _ _ _ group) [number y * number x]mulnC.
Qed.

Section Honest.
Variables (y : seq u8) (choices : seq usize) (x : seq (seq u8)) (n : nat).
Hypotheses (y_scalar : size y = 32) (x_scalars : sized (size choices) 32 x).
Hypothesis in_range : all (fun c => N.ltb c #n) choices.

Let r := points (mul_base y) choices x.

Lemma honest_elements : all (is_value p true) (mul_base y :: r).
Proof.
apply/andP; rewrite /r mul_baseE //; split; first exact: multiple_value group.
rewrite -/(all _ _) all_map; apply/all_iotaP => i inside.
by rewrite /= pointE ?(sized_nth x_scalars) //; apply: multiple_value group.
Qed.

Lemma receiver_keysE session length :
  Simplest.receiver_keys p session (mul_base y) choices x length
  = Some (picked_each (all_keys session y r n length) choices).
Proof.
rewrite /Simplest.receiver_keys chooseE ?(sized_size x_scalars) // picked_eachE ?size_mkseq //; step.
apply: for_push => i v inside.
rewrite !(getE [::]) ?size_mkseq ?(sized_size x_scalars) //; step.
rewrite /Simplest.key_input oracle_inputE !nth_mkseq ?size_mkseq ?choice_below //.
by rewrite key_data_chosen ?(sized_nth x_scalars).
Qed.

End Honest.

Lemma simplest_random_correct session y choices x n length : hash_law p ->
  Simplest.setup'requires p y = Some true ->
  Message.has_sizes x (Vec.len choices) Bytes.WIDTH = Some true ->
  all (fun c => N.ltb c n) choices ->
  exists s r keys,
    [/\ Simplest.setup p y = Some s, Simplest.choose p s choices x = Some r,
        Simplest.sender_keys p session y r n length = Some keys,
        Simplest.has_lists keys (Vec.len choices) n length = Some true
      & Simplest.receiver_keys p session s choices x length = Some (picked_each keys choices)].
Proof.
rewrite -[n]N2Nat.id -[length]N2Nat.id /Simplest.setup'requires has_widthE (has_sizesE _ _ 32).
move: (N.to_nat n) (N.to_nat length) => {}n {}length hashes [/eqP y_scalar] [x_scalars] in_range.
pose r := points (mul_base y) choices x; exists (mul_base y), r, (all_keys session y r n #length).
rewrite chooseE ?(sized_size x_scalars) // sender_keysE (receiver_keysE y_scalar x_scalars in_range).
by have := listed_all_keys session y r n length hashes; rewrite has_listsE size_mkseq => ->.
Qed.

(** Adding cS permutes the group. *)
Lemma simplest_receiver_private s choices : Group.accepts_element p s = Some true ->
  same_distribution
    (fun x : scalar_space (size choices) order => Simplest.choose p s choices (scalars_of x))
    (fun logs : scalar_space (size choices) order => [seq multiple (nat_of_ord k) | k <- logs]).
Proof.
rewrite accepts_elementE => -[/accepted_value /(elementP _ group) [k ->]].
have positive := order_positive _ _ _ group.
pose shifted i (x : 'I_order) :=
  Ordinal (ltn_pmod (number (wide (choice_at choices i)) * k + x) positive).
pose shift (x : scalar_space (size choices) order) := [tuple shifted i (tnth x i) | i < size choices].
apply: (same_by_bijection (f := shift)) => [||x].
- by apply/card_gt0P; exists (nseq_tuple _ (Ordinal positive)).
- apply: injF_bij => x x' same; apply: eq_from_tnth => i; apply: ord_inj.
  move/(congr1 (fun t => nat_of_ord (tnth t i))): same; rewrite !tnth_mktuple => /eqP.
  by rewrite [_ == _]eqn_modDl !modn_small // => /eqP.
rewrite chooseE ?size_map ?size_tuple //; congr Some.
rewrite /points /mkseq -val_enum_ord -!map_comp; apply: eq_map => i.
rewrite /comp (nth_map (Ordinal positive)) ?size_tuple ?ltn_ord // -tnth_nth pointE ?size_digits //.
rewrite digitsK; first by apply/(multiple_eq _ _ _ group); rewrite modn_mod.
apply: (N.lt_le_trans _ #order); last exact: order_small group.
by apply/N.ltb_lt; rewrite ltbE ltn_ord.
Qed.

End Keys.
