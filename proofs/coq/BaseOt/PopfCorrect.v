(** Each POPF takes the value that it was programmed to. *)

From mathcomp Require Import all_ssreflect zify.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Ideal PrimitiveLaws BaseOt.
From VerifiedOT.Generated Require Popf Primitives.
From VerifiedOT.Lemmas Require Import Runtime Messages Strings.
From VerifiedOT.BaseOt Require Import Elements.

Set Implicit Arguments.
Unset Strict Implicit.

Lemma add_ifK s t x : size s = 32 -> size t = 32 ->
  exists v, [/\ Popf.add_if s t x = Some v, size v = 32 & Popf.add_if v t x = Some s].
Proof.
case: x => width width'; last by exists s.
by exists (otp s t); rewrite /Popf.add_if !xorE ?otpK ?size_otp ?width ?width'.
Qed.

Section Popf.
Variables (p : Primitives.Primitives) (f : Popf.Popf).

Local Notation kind := (Popf.Popf_kind f).
Local Notation on_elements := (Popf.Popf_on_elements f).
Local Notation value := (is_value p on_elements).

(** φ has the right length, and [ok] holds of the values in it. *)
Definition shaped (ok : pred (seq u8)) (phi : seq u8) : bool :=
  match kind with
  | Popf.Kind_IdealCipher | Popf.Kind_EvenMansour => size phi == 32
  | Popf.Kind_MasnyRindal => [&& size phi == 64, ok (take 32 phi) & ok (drop 32 phi)]
  | Popf.Kind_Feistel => (size phi == 64) && ok (drop 32 phi)
  end.

Lemma accepts_valueE v : Popf.accepts_value p f v = Some (accepted p on_elements v).
Proof.
rewrite /Popf.accepts_value accepts_elementE has_widthE.
by case: on_elements; rewrite ?accepted_string.
Qed.

Lemma accepts_phiE phi : Popf.accepts_phi p f phi = Some (shaped (accepted p on_elements) phi).
Proof.
rewrite /Popf.accepts_phi /shaped has_widthE twice_widthE; step; rewrite (eqbE _ 64).
case: (size phi =P 64) => long; last by case: kind.
rewrite first_halfE ?second_halfE ?long //; step; rewrite !accepts_valueE.
by case: kind => //; step; case: (accepted _ _ (take _ _)).
Qed.

Hypothesis valid : Popf.valid_popf f = Some true.

Local Lemma kinds :
  if kind is (Popf.Kind_IdealCipher | Popf.Kind_EvenMansour) then ~~ on_elements else true.
Proof.
by move: valid; rewrite /Popf.valid_popf valid_sessionE; case: eqP => // _; case: kind => // -[].
Qed.

Lemma shaped_accepted phi :
  shaped (accepted p on_elements) phi = shaped value phi && ~~ holds_identity f phi.
Proof.
move: kinds; rewrite /shaped /holds_identity /accepted.
move: (size phi == 32) (size phi == 64) (value (take 32 phi)) (value (drop 32 phi)).
by move: kind (take 32 phi == _) (drop 32 phi == _) on_elements; do 8!case.
Qed.

Variables (order : nat) (multiple : nat -> seq u8).
Hypotheses (hashes : hash_law p) (cipher : cipher_law p) (group : group_laws p order multiple).

Lemma sample_value bytes : size bytes = 64 -> exists2 v, Popf.sample p f bytes = Some v & value v.
Proof.
move=> long; rewrite /Popf.sample first_halfE ?long //; case: on_elements; eexists; try reflexivity.
  by apply/(elementP _ group); apply: derive_law group _ long.
by rewrite string_value // size_takel ?long.
Qed.

Lemma mask_value x u : exists2 v, Popf.mask p f x u = Some v & value v.
Proof.
rewrite /Popf.mask bit_numberE; step; rewrite oracle_inputE; step.
by apply: sample_value; apply: (hashes _ 64).
Qed.

Lemma cipher_key_size x : exists2 key, Popf.cipher_key p f x = Some key & size key = 32.
Proof.
rewrite /Popf.cipher_key bit_numberE.
by case: kind; step; rewrite oracle_inputE; (eexists; [reflexivity | apply: (hashes _ 32)]).
Qed.

Lemma combine_value a b : value a -> value b -> exists2 v, Popf.combine p f a b = Some v & value v.
Proof.
rewrite /Popf.combine; case: on_elements.
  move=> /(elementP _ group) [i ->] /(elementP _ group) [j ->].
  by exists (multiple (i + j)); rewrite ?(add_law _ _ _ group) ?(multiple_value _ group).
move=> /size_value width /size_value width'.
by exists (otp a b); rewrite ?xorE ?string_value ?size_otp ?width ?width'.
Qed.

Lemma removeK a b : value a -> value b ->
  exists v, [/\ Popf.remove p f a b = Some v, value v & Popf.combine p f v b = Some a].
Proof.
rewrite /Popf.remove /Popf.combine; case: on_elements; last first.
  move=> /size_value width /size_value width'.
  by have [v [? /(string_value p) ? ?]] := add_ifK true width width'; exists v.
move=> /(elementP _ group) [i ->] /(elementP _ group) [j ->].
have -> : multiple i = multiple (i + j * order.-1 + j).
  apply/(multiple_eq _ _ _ group).
  by rewrite -addnA -mulnSr prednK ?(order_positive _ _ _ group) // addnC modnMDl.
exists (multiple (i + j * order.-1)).
by rewrite (sub_law _ _ _ group) (add_law _ _ _ group) (multiple_value _ group).
Qed.

Lemma eval_value phi x : shaped value phi -> exists2 v, Popf.eval p f phi x = Some v & value v.
Proof.
have deciphered y block : ~~ on_elements -> size block = 32 ->
    exists2 v, (let? key := Popf.cipher_key p f y in Some (decipher p key block)) = Some v & value v.
  move=> /negbTE-> width.
  have [key -> /cipher /(_ width) [_ /(string_value p) plain _]] := cipher_key_size y.
  by exists (decipher p key block).
have masked a u : value a ->
    exists2 v, (let? h := Popf.mask p f x u in Popf.combine p f a h) = Some v & value v.
  by have [h -> mask] := mask_value x u; move/combine_value; apply.
move: kinds; rewrite /shaped /Popf.eval twice_widthE; step; case: kind.
- by move=> strings /eqP; apply: deciphered.
- move=> strings /eqP /(add_ifK x) /(_ (size_wide 1)) [v [added width _]].
  by rewrite (widenE 1); step; rewrite added; apply: deciphered.
- move=> _ /and3P[/eqP long first second]; rewrite first_halfE ?second_halfE ?long //; step.
  by case: x masked => masked; apply: masked.
move=> _ /andP[/eqP long second]; rewrite first_halfE ?second_halfE ?long //; step.
have [|v [-> _ _]] := @add_ifK (take 32 phi) _ x _ (size_value second); last exact: masked.
by rewrite size_takel ?long.
Qed.

Lemma program_value x y coins : value y -> size coins = 64 ->
  exists phi,
    [/\ Popf.program p f x y coins = Some phi, shaped value phi & Popf.eval p f phi x = Some y].
Proof.
move=> target long; have width := size_value target.
rewrite /shaped /Popf.program /Popf.eval twice_widthE; case: kind.
- have [key -> /cipher /(_ width) [/eqP block _ back]] := cipher_key_size x.
  by exists (encipher p key y); step; rewrite back.
- have [key -> /cipher /(_ width) [block _ back]] := cipher_key_size false.
  have [phi [added /eqP fitting removed]] := add_ifK x block (size_wide 1).
  by exists phi; rewrite (widenE 1); step; rewrite removed; step; rewrite back.
- have [other -> is_other] := sample_value long; step.
  have [h masked /(removeK target) [own [removed is_own combined]]] := mask_value x other.
  have [own_width other_width] := (size_value is_own, size_value is_other).
  rewrite masked; step; rewrite removed; step; rewrite -fun_if; eexists; split; first reflexivity.
    by case: x {masked}; rewrite concat2E size_cat take_size_cat ?drop_size_cat
      ?own_width ?other_width ?is_own ?is_other.
  by case: x masked => masked; rewrite concat2E first_of_two ?second_of_two //; step; rewrite masked.
rewrite first_halfE ?long //; step.
have [h masked /(removeK target) [t [removed is_t combined]]] := mask_value x (take 32 coins).
have t_width := size_value is_t.
have [|s [added s_width back]] := @add_ifK (take 32 coins) t x _ t_width.
  by rewrite size_takel ?long.
rewrite masked; step; rewrite removed; step; rewrite added; step; exists (s ++ t).
rewrite concat2E size_cat drop_size_cat // first_of_two ?second_of_two // s_width t_width is_t; step.
by rewrite back; step; rewrite masked.
Qed.

End Popf.

Lemma popf_correct p f x y coins : base_ot_laws p -> Popf.valid_program p f y coins = Some true ->
  exists phi, [/\ Popf.program p f x y coins = Some phi,
                  Popf.accepts_phi p f phi = Some (~~ holds_identity f phi)
                & Popf.eval p f phi x = Some y].
Proof.
case=> hashes cipher [order [multiple group]] _; rewrite /Popf.valid_program accepts_valueE (eqbE _ 64).
case valid: (Popf.valid_popf f) => [[]|] //; step => -[/andP[/accepted_value target /eqP long]].
have [phi [programmed shape evaluated]] := program_value hashes cipher group x target long.
by exists phi; rewrite accepts_phiE shaped_accepted // shape.
Qed.
