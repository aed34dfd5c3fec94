(** Strings as numbers (bytes.rs), and the oracle's inputs (oracle.rs). *)

From mathcomp Require Import all_ssreflect zify.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import PrimitiveLaws.
From VerifiedOT.Generated Require Bytes Oracle.
From VerifiedOT.Lemmas Require Import Runtime.

Set Implicit Arguments.
Unset Strict Implicit.

Global Arguments zeros : simpl never.
Global Arguments digits : simpl never.
Global Arguments wide : simpl never.

(** * Comparisons *)

Lemma byte_eqE (a b : u8) : N.eqb (U8.to_usize a) (U8.to_usize b) = (a == b).
Proof. exact: eqbE. Qed.

Lemma equalE a b : Bytes.equal a b = Some (a == b).
Proof.
rewrite /Bytes.equal !lenE eqbE; case: eqP => [same|differ]; last by case: eqP differ => // ->.
rewrite (all_rangeE (p := fun i => nth ord0 a i == nth ord0 b i)) => [|i inside].
  congr Some; apply/all_iotaP/eqP => [each|<- //].
  by apply: (eq_from_nth (x0 := ord0)) => // i /each /eqP.
by rewrite !(getE ord0) -?same //; step; rewrite byte_eqE.
Qed.

Lemma size_zeros length : size (zeros length) = length.
Proof. exact: size_nseq. Qed.

Lemma is_zeroE bytes : Bytes.is_zero bytes = Some (bytes == zeros (size bytes)).
Proof. by rewrite /Bytes.is_zero equalE repeatE. Qed.

Lemma has_widthE T (v : seq T) : N.eqb (Vec.len v) Bytes.WIDTH = (size v == 32).
Proof. exact: (eqbE _ 32). Qed.

(** * Two strings of 32 bytes in one *)

Lemma twice_widthE : Usize.mul 2 Bytes.WIDTH = Some #64. Proof. by []. Qed.

Lemma concat2E (a b : seq u8) : Vec.concat [:: a; b] = a ++ b.
Proof. by rewrite /= cats0. Qed.

Lemma first_halfE (v : seq u8) : 32 <= size v -> Vec.slice v N0 Bytes.WIDTH = Some (take 32 v).
Proof. by move=> long; rewrite (sliceE (i := 0) (j := 32)) ?drop0. Qed.

Lemma second_halfE (v : seq u8) : size v = 64 -> Vec.slice v Bytes.WIDTH #64 = Some (drop 32 v).
Proof. by move=> long; rewrite (sliceE (i := 32)) ?take_oversize ?long. Qed.

Lemma first_of_two (a b : seq u8) : size a = 32 -> Vec.slice (a ++ b) N0 Bytes.WIDTH = Some a.
Proof. by move=> width; rewrite first_halfE ?take_size_cat // size_cat width leq_addr. Qed.

Lemma second_of_two (a b : seq u8) :
  size a = 32 -> size b = 32 -> Vec.slice (a ++ b) Bytes.WIDTH #64 = Some b.
Proof. by move=> width width'; rewrite second_halfE ?drop_size_cat // size_cat width width'. Qed.

(** * Numbers *)

Lemma bit_numberE (x : bool) : (if x then Some (Npos 1) else Some N0) = Some #x.
Proof. by case: x. Qed.

Lemma of_usizeE n : U8.of_usize #n = n %% 256 :> nat.
Proof.
apply: of_nat_inj; rewrite of_nat_mod //.
by apply: literalK; apply: N.mod_upper_bound.
Qed.

Lemma size_digits length n : size (digits length n) = length.
Proof. exact: size_mkseq. Qed.

Lemma digitsS length n : digits length.+1 n = U8.of_usize #n :: digits length (n %/ 256).
Proof.
rewrite /digits /mkseq /= divn1 (iotaDl 1 0) -map_comp; congr cons.
by apply: eq_map => k /=; rewrite add1n expnS divnMA.
Qed.

Lemma digitsK length n : N.lt #n (N.pow 256 #length) -> number (digits length n) = n.
Proof.
elim: length n => [|length IH] n; first by case: n => // n; rewrite N.pow_0_r; lia.
rewrite Nat2N.inj_succ N.pow_succ_r' digitsS => small.
rewrite -[LHS]/(U8.of_usize #n + number (digits length (n %/ 256)) * 256) of_usizeE IH.
  by rewrite addnC -divn_eq.
by move: (N.pow _ _) small {IH} => bound; lia.
Qed.

Lemma digits_inj i j : fits i -> fits j -> digits 8 i = digits 8 j -> i = j.
Proof. by move=> small small' same; rewrite -(@digitsK 8 i small) same digitsK. Qed.

Lemma little_endianE n : Bytes.little_endian #n = Some (digits 8 n).
Proof.
apply: (for_push (n := 8)) => k v small.
rewrite (mulE (i := 8)); last by rewrite /fits; lia.
by step; rewrite shrE ?expnM //; lia.
Qed.

Lemma size_wide n : size (wide n) = 32.
Proof. by rewrite size_cat size_digits size_zeros. Qed.

Lemma widenE n : Bytes.widen #n = Some (wide n).
Proof. by rewrite /Bytes.widen little_endianE. Qed.

(** * The oracle's inputs *)

Lemma valid_sessionE session : Oracle.valid_session session = Some (size session == 32).
Proof. by rewrite /Oracle.valid_session has_widthE. Qed.

Definition purpose_byte (purpose : Oracle.Purpose) : u8 :=
  last ord0 (odflt [::] (Oracle.oracle_input purpose [::] N0 [::])).

Lemma purpose_byte_inj : injective purpose_byte.
Proof. by move=> a b /(congr1 U8.to_usize); case: a; case: b; vm_compute. Qed.

Definition query purpose (session : seq u8) (instance : nat) (data : seq u8) : seq u8 :=
  data ++ session ++ digits 8 instance ++ [:: purpose_byte purpose].

Global Arguments query : simpl never.

Lemma oracle_inputE purpose session instance data :
  Oracle.oracle_input purpose session #instance data = Some (query purpose session instance data).
Proof. by rewrite /Oracle.oracle_input little_endianE; case: purpose. Qed.

Lemma cat_inj_right (a b a' b' : seq u8) :
  size b = size b' -> a ++ b = a' ++ b' -> a = a' /\ b = b'.
Proof.
move=> sizes same; have /eqP := congr1 size same; rewrite !size_cat sizes eqn_add2r => /eqP heads.
by move/eqP: same; rewrite eqseq_cat // => /andP[/eqP-> /eqP->].
Qed.

Lemma query_inj purpose session i data purpose' session' i' data' :
  size session = 32 -> size session' = 32 -> fits i -> fits i' ->
  query purpose session i data = query purpose' session' i' data' ->
  [/\ purpose = purpose', session = session', i = i' & data = data'].
Proof.
move=> named named' small small'; rewrite /query !catA.
case/cat_inj_right=> [//|/cat_inj_right[|/cat_inj_right[|-> ->]]]; rewrite ?size_digits ?named //.
by move=> /(digits_inj small small') -> /(congr1 (head ord0)) /purpose_byte_inj.
Qed.

Lemma purposes_differ purpose purpose' session instance data :
  Oracle.oracle_input purpose session instance data
  = Oracle.oracle_input purpose' session instance data -> purpose = purpose'.
Proof.
rewrite -[instance]N2Nat.id !oracle_inputE => /Some_inj /(congr1 (last ord0)).
by rewrite /query !last_cat => /purpose_byte_inj.
Qed.
