(** In each key agreement, both parties compute the same point. *)

From mathcomp Require Import all_ssreflect zify.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import PrimitiveLaws BaseOt.
From VerifiedOT.Generated Require KeyAgreement Primitives.
From VerifiedOT.Lemmas Require Import Runtime Strings.
From VerifiedOT.BaseOt Require Import Elements.

Set Implicit Arguments.
Unset Strict Implicit.

(** * The spare bits of a second message *)

Definition topped (bytes : seq u8) (unit : nat) (top : u8) : seq u8 :=
  set_nth ord0 bytes 31 (U8.of_usize #(top_byte bytes %% unit + top %/ unit * unit)).

Lemma size_topped bytes unit top : size bytes = 32 -> size (topped bytes unit top) = 32.
Proof. by rewrite size_set_nth => ->. Qed.

Lemma with_topE unit bytes top :
  0 < unit -> size bytes = 32 -> KeyAgreement.with_top bytes #unit top = Some (topped bytes unit top).
Proof.
move=> positive width; have small (i : nat) : i <= 256 + 256 -> fits i by rewrite /fits; lia.
have high : top %/ unit * unit <= 256 by apply: leq_trans (leq_trunc_div _ _) (ltnW _).
rewrite /KeyAgreement.with_top (subE (i := 32) (j := 1)) //; step; rewrite (getE ord0) ?width //; step.
rewrite remE // divE //; step; rewrite mulE; last by apply: small; apply: leq_trans high _.
step; rewrite addE; first by step; rewrite (setE ord0) ?width.
by apply: small; apply: leq_add high; apply: leq_trans (leq_mod _ _) (ltnW _).
Qed.

Lemma toppedK bytes unit top : unit %| 256 -> size bytes = 32 -> top_byte bytes < unit ->
  topped (topped bytes unit top) unit (U8.literal 0) = bytes.
Proof.
move=> divides width small; apply: (eq_from_nth (x0 := ord0)) => [|i _]; first by rewrite !size_topped.
rewrite /topped /top_byte !nth_set_nth /= !nth_set_nth /=; case: eqP => // ->; apply: ord_inj.
rewrite !of_usizeE div0n addn0 (modn_dvdm _ divides) addnC modnMDl modn_mod.
by rewrite (modn_small small) modn_small ?ltn_ord.
Qed.

Section Agreement.
Variables (p : Primitives.Primitives) (agreement : KeyAgreement.Agreement) (a : seq u8).

Local Notation on_elements := (in_group agreement).

Definition first_message : seq u8 :=
  match agreement with
  | KeyAgreement.Agreement_DiffieHellman => Primitives.Primitives_mul_base p a
  | KeyAgreement.Agreement_Elligator => ladder p a (wide 6)
  | KeyAgreement.Agreement_Moeller => ladder p a (wide 6) ++ ladder p a (wide 3)
  end.

Lemma message_1E : KeyAgreement.message_1 p agreement a = Some first_message.
Proof.
rewrite /KeyAgreement.message_1 /first_message (widenE 6) (widenE 3); step.
by rewrite concat2E; case: (agreement).
Qed.

Lemma accepts_message_2E m_2 :
  KeyAgreement.accepts_message_2 p agreement m_2 = Some (accepted p on_elements m_2).
Proof.
rewrite /KeyAgreement.accepts_message_2 accepts_elementE has_widthE.
by case: (agreement); rewrite ?accepted_string.
Qed.

Lemma coin_total secret : exists coin, KeyAgreement.coin secret = Some coin.
Proof. by rewrite /KeyAgreement.coin (remE _ (j := 2)) //; eexists. Qed.

Lemma valid_secret_total secret : exists ok, KeyAgreement.valid_secret p agreement secret = Some ok.
Proof.
rewrite /KeyAgreement.valid_secret /KeyAgreement.valid_scalar /KeyAgreement.representative (widenE 6).
by have [coin ->] := coin_total secret; step; case: ifP; case: (agreement); eexists.
Qed.

Lemma shared_1_total m_2 :
  size m_2 = 32 -> exists shared, KeyAgreement.shared_1 p agreement a m_2 = Some shared.
Proof.
move=> width; rewrite /KeyAgreement.shared_1 (@with_topE 64) // (@with_topE 128) //; step.
by case: (agreement); eexists.
Qed.

Variables (order : nat) (multiple : nat -> seq u8).
Hypotheses (group : group_laws p order multiple) (curve : curve_laws p) (scalar : size a = 32).

Let width b n : size b = 32 -> size (ladder p b (wide n)) = 32.
Proof. by move=> ?; rewrite size_ladder ?size_wide. Qed.

Lemma accepts_first_message :
  KeyAgreement.accepts_message_1 p agreement first_message
  = Some (~~ degenerate p agreement first_message).
Proof.
rewrite /KeyAgreement.accepts_message_1 /degenerate /first_message; case: (agreement).
- by rewrite accepts_elementE /accepted (mul_base_law _ _ _ group) // (multiple_value _ group).
- by rewrite accepts_ladder ?size_wide.
rewrite twice_widthE; step; rewrite (eqbE _ 64) size_cat first_of_two ?second_of_two ?width //.
rewrite take_size_cat ?drop_size_cat ?width //; step; rewrite !accepts_ladder ?size_wide //.
by case: (small_order _ _).
Qed.

Lemma shared_agree secret : KeyAgreement.valid_secret p agreement secret = Some true ->
  exists m_2 shared,
    [/\ KeyAgreement.message_2 p agreement secret = Some m_2, is_value p on_elements m_2,
        KeyAgreement.shared_1 p agreement a m_2 = Some shared
      & KeyAgreement.shared_2 p agreement secret first_message = Some shared].
Proof.
have [coin tossed] := coin_total secret.
rewrite /KeyAgreement.valid_secret /KeyAgreement.valid_scalar has_widthE; step.
case: eqP => //; set b := KeyAgreement.Secret_b secret => b_scalar.
rewrite /KeyAgreement.message_2 /KeyAgreement.shared_1 /KeyAgreement.shared_2 /first_message.
rewrite /KeyAgreement.representative tossed (widenE 6) twice_widthE -/b; step.
case: (agreement) => [_||_]; cbn [in_group].
- exists (multiple (number b)), (multiple (number a * number b)).
  by rewrite !(mul_base_law _ _ _ group) // !(mul_law _ _ _ group) // (multiple_value _ group) mulnC.
- rewrite has_widthE => -[/eqP found]; have [small back] := elligator_law _ curve _ _ b_scalar found.
  rewrite (@with_topE 64) //; eexists; exists (ladder p a (ladder p b (wide 6))).
  split; first reflexivity.
  + by rewrite string_value ?size_topped.
  + by rewrite (@with_topE 64) ?size_topped // toppedK //; step; rewrite back.
  + by rewrite first_halfE ?take_oversize ?width //; step; rewrite ladder_commutes ?size_wide.
pose generator := if coin then 3 else 6.
have -> : (if coin then Some KeyAgreement.TWIST_GENERATOR else Some KeyAgreement.CURVE_GENERATOR)
          = Some #generator by rewrite /generator; case: (coin).
step; rewrite widenE; step; rewrite (@with_topE 128) ?width //.
eexists; exists (ladder p a (ladder p b (wide generator))); split; first reflexivity.
- by rewrite string_value ?size_topped ?width.
- by rewrite (@with_topE 128) ?size_topped ?toppedK ?width ?ladder_top ?size_wide.
- rewrite first_of_two ?second_of_two ?width //; step.
  by rewrite (ladder_commutes _ curve a) ?size_wide // /generator; case: (coin).
Qed.

End Agreement.

Lemma agreement_correct p agreement a secret : base_ot_laws p ->
  KeyAgreement.valid_scalar a = Some true ->
  KeyAgreement.valid_secret p agreement secret = Some true ->
  exists m_1 m_2 shared,
    [/\ KeyAgreement.message_1 p agreement a = Some m_1
        /\ KeyAgreement.message_2 p agreement secret = Some m_2,
        KeyAgreement.accepts_message_1 p agreement m_1 = Some (~~ degenerate p agreement m_1),
        KeyAgreement.accepts_message_2 p agreement m_2
        = Some (~~ (in_group agreement && (m_2 == identity_element))),
        KeyAgreement.shared_1 p agreement a m_2 = Some shared
      & KeyAgreement.shared_2 p agreement secret m_1 = Some shared].
Proof.
case=> _ _ [order [multiple group]] curve; rewrite /KeyAgreement.valid_scalar has_widthE.
move=> -[/eqP scalar] /(shared_agree group curve scalar) [m_2 [shared [sent value ? ?]]].
exists (first_message p agreement a), m_2, shared.
by rewrite message_1E (accepts_first_message _ group) // accepts_message_2E /accepted value.
Qed.
