(** Strings of bytes as strings of bits: [Bytes.bit] and [Bytes.pack] compute what they should. *)

From mathcomp Require Import all_ssreflect.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Real Ideal.
From VerifiedOT.Generated Require Bytes.
From VerifiedOT.Lemmas Require Import Runtime Messages.

Set Implicit Arguments.
Unset Strict Implicit.

(** * The bits of a byte *)

Definition bit_of (a : u8) (k : nat) : bool := N.testbit (U8.to_usize a) #k.

Lemma bit_of0 k : bit_of ord0 k = false.
Proof. exact: N.bits_0. Qed.

Lemma bit_of_xor a b k : bit_of (U8.xor a b) k = bit_of a k (+) bit_of b k.
Proof. by rewrite /bit_of to_usize_xor N.lxor_spec; do 2!case: (N.testbit _ _). Qed.

Lemma bit_of_power m k : m < 8 -> bit_of (U8.of_usize #(2 ^ m)) k = (k == m).
Proof.
rewrite -ltbE => /N.ltb_lt /(N.pow_lt_mono_r 2 _ _ erefl) small.
by rewrite /bit_of /U8.of_usize of_nat_exp2 N.mod_small // literalK // N.pow2_bits_eqb eqbE eq_sym.
Qed.

Lemma bit_of_inj a b : (forall k, k < 8 -> bit_of a k = bit_of b k) -> a = b.
Proof.
move=> same; apply/to_usize_inj/N.bits_inj => k; rewrite -[k]N2Nat.id.
case: (ltnP (N.to_nat k) 8) => [/same //|]; rewrite -lebE => /N.leb_le high.
rewrite -(N.mod_small _ (N.pow 2 8) (to_usize_small a)).
by rewrite -(N.mod_small _ (N.pow 2 8) (to_usize_small b)) !N.mod_pow2_bits_high.
Qed.

(** * The bits of a string. Past its end they are zero. *)

Definition bit_at (bytes : seq u8) (j : nat) : bool := bit_of (nth ord0 bytes (j %/ 8)) (j %% 8).

Lemma bit_at_inj a b : size a = size b -> bit_at a =1 bit_at b -> a = b.
Proof.
move=> sizes same; apply: (eq_from_nth (x0 := ord0) sizes) => i _; apply: bit_of_inj => k small.
by have := same (i * 8 + k); rewrite /bit_at divnMDl // modnMDl divn_small // modn_small // addn0.
Qed.

Lemma bit_at_otp a b j : size a = size b -> bit_at (otp a b) j = bit_at a j (+) bit_at b j.
Proof.
rewrite /bit_at; elim: a b (j %/ 8) => [|x a IH] [|y b] i //; first by rewrite nth_nil bit_of0.
by case: i => [_|i [/(IH _ i)]] //; apply: bit_of_xor.
Qed.

Lemma bit_at_cat a b j : j < 8 * size a -> bit_at (a ++ b) j = bit_at a j.
Proof. by rewrite /bit_at nth_cat ltn_divLR // mulnC => ->. Qed.

Lemma bit_at_flip bytes i j :
  let flipped := U8.xor (nth ord0 bytes (i %/ 8)) (U8.of_usize #(2 ^ (i %% 8))) in
  bit_at (set_nth ord0 bytes (i %/ 8) flipped) j = bit_at bytes j (+) (j == i).
Proof.
cbv zeta; rewrite /bit_at nth_set_nth /=; case: eqP => [same|other].
  have -> : (j == i) = (j %% 8 == i %% 8).
    by rewrite {1}(divn_eq j 8) same {2}(divn_eq i 8) eqn_add2l.
  by rewrite bit_of_xor bit_of_power ?ltn_mod // same.
by case: eqP other => [->|]; rewrite ?addbF.
Qed.

Lemma bitE bytes j : j < 8 * size bytes -> Bytes.bit bytes #j = Some (bit_at bytes j).
Proof.
move=> inside; rewrite /Bytes.bit (divE _ (j := 8)) // (remE _ (j := 8)) //; step.
rewrite (getE (ord0 : u8)); last by rewrite ltn_divLR // mulnC.
step; rewrite shrE; last by apply: (@ltn_trans 8); rewrite ?ltn_mod.
step; rewrite (remE _ (j := 2)) //; step.
by rewrite /bit_at /bit_of N.testbit_eqb (of_nat_mod _ (j := 2)) // of_nat_div of_nat_exp2.
Qed.

Definition packed (bits : seq bool) (length : nat) : seq u8 := odflt [::] (Bytes.pack bits #length).
Arguments packed : simpl never.

Section Pack.
Variables (bits : seq bool) (length : nat).
Hypothesis room : size bits <= 8 * length.

Let packP : exists2 bytes, Bytes.pack bits #length = Some bytes &
  size bytes = length /\ forall j, bit_at bytes j = (j < size bits) && nth false bits j.
Proof.
apply: (for_range_inv (holds := fun i bytes =>
  size bytes = length /\ forall j, bit_at bytes j = (j < i) && nth false bits j)).
  rewrite repeatE size_nseq; split=> // j; rewrite /bit_at nth_nseq.
  by case: ifP => _; rewrite ?bit_of0 // /bit_of literalK.
move=> i bytes inside [sized so_far]; rewrite (getE false) //; step.
have within : i %/ 8 < size bytes by rewrite sized ltn_divLR // mulnC (leq_trans inside).
case set: (nth false bits i); last first.
  exists bytes => //; split=> // j; rewrite so_far ltnS.
  by case: ltngtP => // ->; rewrite set.
rewrite (divE _ (j := 8)) // (remE _ (j := 8)) //; step; rewrite (getE (ord0 : u8)) //; step.
rewrite shl1E; last by apply: (@ltn_trans 8); rewrite ?ltn_mod.
step; rewrite (setE (ord0 : u8)) //; eexists; first by [].
split=> [|j]; first by rewrite size_set_nth (maxn_idPr within).
by rewrite bit_at_flip so_far ltnS; case: ltngtP => [||->]; rewrite ?addbF ?set.
Qed.

Lemma packE : Bytes.pack bits #length = Some (packed bits length).
Proof. by rewrite /packed; have [bytes ->] := packP. Qed.

Lemma size_packed : size (packed bits length) = length.
Proof. by rewrite /packed; have [bytes -> []] := packP. Qed.

Lemma bit_at_packed j : bit_at (packed bits length) j = nth false bits j.
Proof.
rewrite /packed; have [bytes -> [_ ->]] := packP.
by case: ltnP => // /(nth_default false) ->.
Qed.

End Pack.

(** * XOR on strings of one length *)

Lemma size_otp_same length a b : size a = length -> size b = length -> size (otp a b) = length.
Proof. by rewrite size_otp => -> ->; apply: minnn. Qed.

Lemma otpA : associative otp.
Proof.
elim=> [|x a IH] [|y b] [|z c] //; congr cons; last exact: IH.
by apply: bit_of_inj => k _; rewrite /= !bit_of_xor addbA.
Qed.

Lemma otpKl a b : size b <= size a -> otp a (otp a b) = b.
Proof. by move=> long; rewrite otpC (otpC a) otpK. Qed.

Lemma otpACA : interchange otp otp.
Proof. by move=> a b c d; rewrite -!otpA (otpA b) (otpC b) -otpA. Qed.

Lemma otp_cat a b c d : size a = size c -> otp (a ++ b) (c ++ d) = otp a c ++ otp b d.
Proof. by move=> same; rewrite /otp zip_cat // map_cat. Qed.
