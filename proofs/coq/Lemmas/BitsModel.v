(** bits.rs computes what it should: [height] is [up_log 2], and [compose] and [decompose] convert
    between bit strings and numbers, taking the XOR of one to the XOR of the other. *)

From mathcomp Require Import all_ssreflect zify.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Generated Require Bits.
From VerifiedOT.Lemmas Require Import Runtime Messages Xor.

Set Implicit Arguments.
Unset Strict Implicit.

(** * Bit strings, most significant bit first *)

Fixpoint value (b : seq bool) : nat := if b is x :: rest then x * 2 ^ size rest + value rest else 0.

Definition bits_of (e i : nat) : seq bool := mkseq (fun j => odd (i %/ 2 ^ (e - 1 - j))) e.

Definition xor_bits (a b : seq bool) : seq bool := [seq xorb p.1 p.2 | p <- zip a b].

Lemma value_small e b : size b = e -> value b < 2 ^ e.
Proof. by move <-; elim: b => //= -[] b; rewrite expnS; move: (2 ^ _) => k; lia. Qed.

Lemma value_rcons b x : value (rcons b x) = 2 * value b + x.
Proof.
elim: b => [|y b IH] /=; first by case: x.
by rewrite size_rcons IH expnS mulnDr addnA mulnCA.
Qed.

Lemma size_bits_of e i : size (bits_of e i) = e.
Proof. exact: size_mkseq. Qed.

Lemma bits_ofS e i : bits_of e.+1 i = rcons (bits_of e (i %/ 2)) (odd i).
Proof.
rewrite /bits_of mkseq_rcons subn1 /= subnn divn1; congr rcons; apply/eq_in_map => j.
by rewrite mem_iota -divnMA -expnS => inside; congr (odd (_ %/ 2 ^ _)); lia.
Qed.

Lemma bits_ofK e i : i < 2 ^ e -> value (bits_of e i) = i.
Proof.
elim: e i => [[]|e IH i small] //; rewrite bits_ofS value_rcons IH ?ltn_divLR -?expnSr //.
by rewrite -modn2 mulnC -divn_eq.
Qed.

Lemma size_xor_bits a b : size (xor_bits a b) = minn (size a) (size b).
Proof. by rewrite size_map size_zip. Qed.

Lemma xor_bitsK a b : size a = size b -> xor_bits (xor_bits a b) b = a.
Proof.
by elim: a b => [|x a IH] [|y b] //= [/IH]; rewrite /xor_bits /= => ->; case: x; case: y.
Qed.

Lemma value_xor_bits a b : size a = size b -> value (xor_bits a b) = nxor (value a) (value b).
Proof.
elim: a b => [|x a IH] [|y b] //= [same]; rewrite -/(xor_bits a b) IH // size_xor_bits same minnn.
by rewrite nxor_split ?nxor_bool ?value_small.
Qed.

(** * The limits *)

Lemma ltn_up_log n e : (e < up_log 2 n) = (2 ^ e < n).
Proof.
rewrite !ltnNge; congr negb; apply/idP/idP => [low|]; last exact: up_log_min.
by apply: leq_trans (@up_logP 2 n isT) _; rewrite leq_exp2l.
Qed.

Lemma limits_height n length : within_limits n length -> up_log 2 n <= 28.
Proof.
by case/and4P=> _ small _ _; rewrite leqNgt ltn_up_log -leqNgt -lebE of_nat_exp2.
Qed.

Lemma fits_tree e i : e <= 28 -> i <= 2 ^ e -> fits i.
Proof.
move=> low; rewrite -lebE of_nat_exp2 => /N.leb_le small; apply: N.le_lt_trans small _.
by apply: (N.pow_lt_mono_r 2 _ 64); lia.
Qed.

(** * The generated functions *)

Lemma heightE n : up_log 2 n <= 28 -> Bits.height #n = Some #(up_log 2 n).
Proof.
move=> low; rewrite /Bits.height -[Bits.MAX_HEIGHT]/#28; set body := (X in for_range_until _ _ _ X).
have [//||[e|[]] -> /=] :=
  @for_until_inv _ _ (fun i _ => i <= up_log 2 n) (fun e => e = #(up_log 2 n)) 28 tt body.
- move=> i [] inside reached; rewrite /body shl1E; last lia.
  step; rewrite lebE leqNgt -ltn_up_log.
  by case: ltnP => below; (eexists; first reflexivity) => /=; lia.
- by move ->.
by move=> high; congr Some; lia.
Qed.

Lemma leavesE n : up_log 2 n <= 28 -> Bits.leaves #n = Some #(2 ^ up_log 2 n).
Proof.
by move=> low; rewrite /Bits.leaves heightE //; step; rewrite shl1E // (leq_ltn_trans low).
Qed.

Lemma decomposeE i e : e <= 28 -> Bits.decompose #i #e = Some (bits_of e i).
Proof.
move=> low; apply: for_push => j bits inside.
rewrite (@subE e 1); step; rewrite ?subE; step; rewrite ?shrE; step; try lia.
by rewrite (@remE _ 2) //; step; rewrite (eqbE _ 1) modn2 eqb1.
Qed.

Lemma composeE b : size b <= 28 -> Bits.compose b = Some #(value b).
Proof.
move=> low; rewrite -[in RHS](take_size b).
apply: (for_rangeE (after := fun j => #(value (take j b)))) => [|j inside]; first by rewrite take0.
have /ltnW/(fits_tree (leq_trans inside low)) := value_small (size_takel inside).
rewrite (take_nth false) // value_rcons => fit.
rewrite (@mulE 2) ?(getE false) //; step; last by move: fit; rewrite /fits; lia.
by rewrite -addE //; case: (nth _ _ _).
Qed.
