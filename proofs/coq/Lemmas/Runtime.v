(** Rules for running generated code on numbers of the form [N.of_nat i], so that the proofs can
    work with [nat]. Limits stay in [N], where nothing can be tempted to count up to them. *)

From mathcomp Require Import all_ssreflect zify.
From VerifiedOT Require Import Prelude.

Set Implicit Arguments.
Unset Strict Implicit.

Notation "# i" := (N.of_nat i) (at level 2, format "# i").

Definition fits (i : nat) : Prop := N.lt #i 18446744073709551616.

(** [simpl] should step through [let?] and leave these to the rules below. *)
Global Arguments N.of_nat : simpl never.
Global Arguments for_range : simpl never.
Global Arguments for_range_until : simpl never.
Global Arguments Vec.len : simpl never.
Global Arguments Vec.get : simpl never.
Global Arguments Vec.set : simpl never.
Global Arguments Vec.slice : simpl never.
Global Arguments Vec.repeat : simpl never.
Global Arguments Vec.range : simpl never.
Global Arguments Usize.add : simpl never.
Global Arguments Usize.sub : simpl never.
Global Arguments Usize.mul : simpl never.
Global Arguments Usize.div : simpl never.
Global Arguments Usize.rem : simpl never.
Global Arguments Usize.shl : simpl never.
Global Arguments Usize.shr : simpl never.
Global Arguments U8.xor : simpl never.
Global Arguments U8.literal : simpl never.

(** Runs each [let?] of a known result. Unlike [simpl], it unfolds no generated function. *)
Ltac step := cbn [bind].

Lemma bind_some A B (first : option A) (rest : A -> option B) b :
  bind first rest = Some b -> exists2 a, first = Some a & rest a = Some b.
Proof. by case: first => // a; exists a. Qed.

(** * Numbers *)

Lemma of_nat_inj : injective N.of_nat. Proof. exact: Nat2N.inj. Qed.
Lemma eqbE i j : N.eqb #i #j = (i == j). Proof. lia. Qed.
Lemma ltbE i j : N.ltb #i #j = (i < j). Proof. lia. Qed.
Lemma lebE i j : N.leb #i #j = (i <= j). Proof. lia. Qed.

Lemma fits_leq i j : fits j -> i <= j -> fits i.
Proof. by rewrite /fits; lia. Qed.

Lemma of_nat_exp2 k : #(2 ^ k) = N.pow 2 #k.
Proof. by elim: k => // k IH; rewrite expnS Nat2N.inj_succ N.pow_succ_r' -IH; lia. Qed.

Lemma of_nat_div i j : #(i %/ j) = N.div #i #j.
Proof.
case: (posnP j) => [->|j_gt0]; first by rewrite divn0; case: #i.
apply: (N.div_unique _ _ _ #(i %% j)); first by have := ltn_pmod i j_gt0; lia.
by move: (i %/ j) (i %% j) (divn_eq i j) => q r; lia.
Qed.

Lemma of_nat_mod i j : 0 < j -> #(i %% j) = N.modulo #i #j.
Proof.
move=> j_gt0; apply: (N.mod_unique _ _ #(i %/ j)); first by have := ltn_pmod i j_gt0; lia.
by move: (i %/ j) (i %% j) (divn_eq i j) => q r; lia.
Qed.

Lemma checkedE i : fits i -> Usize.checked #i = Some #i.
Proof. by rewrite /Usize.checked => /N.ltb_lt ->. Qed.

Lemma addE i j : fits (i + j) -> Usize.add #i #j = Some #(i + j).
Proof. by move/checkedE <-; congr Usize.checked; lia. Qed.

Lemma mulE i j : fits (i * j) -> Usize.mul #i #j = Some #(i * j).
Proof. by move/checkedE <-; congr Usize.checked; lia. Qed.

Lemma subE i j : j <= i -> Usize.sub #i #j = Some #(i - j).
Proof. by rewrite /Usize.sub lebE => ->; congr Some; lia. Qed.

Lemma divE i j : 0 < j -> Usize.div #i #j = Some #(i %/ j).
Proof. by rewrite /Usize.div (eqbE j 0) of_nat_div lt0n => /negbTE ->. Qed.

Lemma remE i j : 0 < j -> Usize.rem #i #j = Some #(i %% j).
Proof. by move=> j_gt0; rewrite /Usize.rem (eqbE j 0) of_nat_mod // eqn0Ngt j_gt0. Qed.

Lemma shl1E k : k < 64 -> Usize.shl 1 #k = Some #(2 ^ k).
Proof.
move=> small; rewrite /Usize.shl (ltbE k 64) small N.mul_1_l of_nat_exp2 N.mod_small //.
by apply: N.pow_lt_mono_r; rewrite /Usize.bits; lia.
Qed.

Lemma shrE i k : k < 64 -> Usize.shr #i #k = Some #(i %/ 2 ^ k).
Proof. by rewrite /Usize.shr (ltbE k 64) of_nat_div of_nat_exp2 => ->. Qed.

(** * Bytes *)

Lemma literalK x : N.lt x 256 -> U8.to_usize (U8.literal x) = x.
Proof.
move=> small; rewrite /U8.literal /U8.to_usize insub_eqE.
by case: insubP => [u _ /= ->|/negP[]]; lia.
Qed.

Lemma to_usize_inj : injective U8.to_usize.
Proof. by move=> a b /of_nat_inj /ord_inj. Qed.

Lemma to_usize_small a : N.lt (U8.to_usize a) 256.
Proof. by have := ltn_ord a; rewrite /U8.to_usize; lia. Qed.

Lemma to_usize_xor a b : U8.to_usize (U8.xor a b) = N.lxor (U8.to_usize a) (U8.to_usize b).
Proof.
apply: literalK; apply/(N.div_small_iff _ (N.pow 2 8)) => //.
by rewrite -N.shiftr_div_pow2 N.shiftr_lxor !N.shiftr_div_pow2 !N.div_small //; apply: to_usize_small.
Qed.

Lemma byte_xorC : commutative U8.xor.
Proof. by move=> a b; rewrite /U8.xor N.lxor_comm. Qed.

Lemma byte_xorK a b : U8.xor (U8.xor a b) b = a.
Proof. by apply: to_usize_inj; rewrite !to_usize_xor N.lxor_assoc N.lxor_nilpotent N.lxor_0_r. Qed.

(** * Lists *)

Lemma all_iotaP (p : pred nat) n : reflect (forall i, i < n -> p i) (all p (iota 0 n)).
Proof. by apply: (iffP allP) => each i; have := each i; rewrite mem_iota. Qed.

Lemma mkseq_rcons T (f : nat -> T) n : mkseq f n.+1 = rcons (mkseq f n) (f n).
Proof. by rewrite /mkseq -addn1 iotaD map_cat cats1. Qed.

Lemma nseq_mkseq T (x : T) n : nseq n x = mkseq (fun=> x) n.
Proof. by rewrite -{1}(size_iota 0 n) /mkseq; elim: (iota 0 n) => //= _ rest ->. Qed.

Lemma eq_in_mkseq T (f g : nat -> T) n : (forall i, i < n -> f i = g i) -> mkseq f n = mkseq g n.
Proof. by move=> same; apply/eq_in_map => i; rewrite mem_iota; apply: same. Qed.

(** * Vectors *)

Lemma lenE T (v : seq T) : Vec.len v = #(size v). Proof. by []. Qed.

Lemma repeatE T (x : T) n : Vec.repeat x #n = nseq n x.
Proof. by rewrite /Vec.repeat Nat2N.id. Qed.

Lemma get_total T (x0 : T) v i : Vec.get v #i = if i < size v then Some (nth x0 v i) else None.
Proof. by rewrite /Vec.get ltbE Nat2N.id; case: ifP => // /(drop_nth x0) ->. Qed.

Lemma getE T (x0 : T) v i : i < size v -> Vec.get v #i = Some (nth x0 v i).
Proof. by rewrite (get_total x0) => ->. Qed.

Lemma get_usize T (x0 : T) v p : N.to_nat p < size v -> Vec.get v p = Some (nth x0 v (N.to_nat p)).
Proof. by move/(getE x0); rewrite N2Nat.id. Qed.

Lemma get_some T (x0 x : T) v i :
  Vec.get v i = Some x -> N.to_nat i < size v /\ nth x0 v (N.to_nat i) = x.
Proof. by rewrite -[X in Vec.get _ X]N2Nat.id (get_total x0); case: ifP => // _ []. Qed.

Lemma get_mkseq T (f : nat -> T) n i : i < n -> Vec.get (mkseq f n) #i = Some (f i).
Proof. by move=> inside; rewrite (getE (f 0)) ?size_mkseq ?nth_mkseq. Qed.

Lemma get_map S T (f : S -> T) v i : Vec.get (map f v) i = omap f (Vec.get v i).
Proof. by rewrite /Vec.get !lenE size_map -map_drop; case: ifP => //; case: (drop _ _). Qed.

Lemma setE T (x0 : T) v i x : i < size v -> Vec.set v #i x = Some (set_nth x0 v i x).
Proof.
move=> inside; rewrite /Vec.set ltbE inside Nat2N.id; congr Some.
by elim: v i inside => // y v IH [|i] //= /IH ->.
Qed.

Lemma set_mkseq T (f g : nat -> T) n i x : i < n ->
  (forall k, k < n -> g k = if k == i then x else f k) ->
  Vec.set (mkseq f n) #i x = Some (mkseq g n).
Proof.
move=> inside updated; rewrite (setE x) ?size_mkseq //; congr Some.
apply: (@eq_from_nth _ x) => [|k]; rewrite size_set_nth !size_mkseq (maxn_idPr inside) // => small.
by rewrite nth_set_nth /= !nth_mkseq ?updated.
Qed.

Lemma sliceE T (v : seq T) i j : i <= j <= size v -> Vec.slice v #i #j = Some (drop i (take j v)).
Proof. by rewrite /Vec.slice !lebE !Nat2N.id => ->. Qed.

(** * Loops *)

Lemma for_range0 S (state : S) body : for_range N0 #0 state body = Some state.
Proof. by []. Qed.

Lemma for_rangeS S n (state : S) body :
  for_range N0 #(n.+1) state body = bind (for_range N0 #n state body) (body #n).
Proof. by rewrite /for_range !N.sub_0_r !Nat2N.id -addn1 iotaD foldl_cat. Qed.

(** A loop whose state after i rounds is [after i]. *)
Lemma for_rangeE S (after : nat -> S) n state body :
  state = after 0 -> (forall i, i < n -> body #i (after i) = Some (after i.+1)) ->
  for_range N0 #n state body = Some (after n).
Proof.
move=> ->; elim: n => // n IH step.
by rewrite for_rangeS IH /= ?step // => i /ltnW /step.
Qed.

(** A loop with an invariant. *)
Lemma for_range_inv S (holds : nat -> S -> Prop) n state body :
  holds 0 state ->
  (forall i s, i < n -> holds i s -> exists2 s', body #i s = Some s' & holds i.+1 s') ->
  exists2 s, for_range N0 #n state body = Some s & holds n s.
Proof.
move=> start; elim: n => [|n IH] step; first by exists state.
have [|s ran /(step n s (ltnSn n))] := IH; first by move=> i s /ltnW; apply: step.
by rewrite for_rangeS ran.
Qed.

(** A loop that pushes [f i] in round i. *)
Lemma for_push T (f : nat -> T) n body :
  (forall i v, i < n -> body #i v = Some (rcons v (f i))) ->
  for_range N0 #n (Vec.new T) body = Some (mkseq f n).
Proof. by move=> step; apply: (for_rangeE (after := mkseq f)) => // i /step ->; rewrite mkseq_rcons. Qed.

(** A loop that pushes [f x] for each x of [xs]. *)
Lemma for_map S T (x0 : S) (f : S -> T) xs body :
  (forall i v, i < size xs -> body #i v = Some (rcons v (f (nth x0 xs i)))) ->
  for_range N0 (Vec.len xs) (Vec.new T) body = Some (map f xs).
Proof. by move/for_push ->; rewrite -[in RHS](mkseq_nth x0 xs) /mkseq -map_comp. Qed.

Lemma for_append (bytes start : seq u8) body :
  (forall k v, k < size bytes -> body #k v = Some (rcons v (nth ord0 bytes k))) ->
  for_range N0 (Vec.len bytes) start body = Some (start ++ bytes).
Proof.
move=> round; rewrite -[in RHS](take_size bytes).
apply: (for_rangeE (after := fun k => start ++ take k bytes)); first by rewrite take0 cats0.
by move=> k inside; rewrite round // (take_nth ord0) // rcons_cat.
Qed.

(** A loop that pushes [f i] in round i, or fails there unless [ok i]. *)
Lemma for_push_checked T (ok : pred nat) (f : nat -> T) n body :
  (forall i v, i < n -> body #i v = if ok i then Some (rcons v (f i)) else None) ->
  for_range N0 #n (Vec.new T) body = if all ok (iota 0 n) then Some (mkseq f n) else None.
Proof.
elim: n => // n IH round; rewrite for_rangeS IH => [|i v /ltnW /round //].
rewrite mkseq_rcons -addn1 iotaD all_cat /= andbT.
by case: (all _ _); rewrite //= round.
Qed.

(** A loop that may return: it returns a result that is [good], or ends with the invariant. *)
Lemma for_until_inv R S (holds : nat -> S -> Prop) (good : R -> Prop) n state body :
  let after i ended := match ended with Return r => good r | Continue s => holds i s end in
  holds 0 state ->
  (forall i s, i < n -> holds i s -> exists2 ended, body #i s = Some ended & after i.+1 ended) ->
  exists2 ended, for_range_until N0 #n state body = Some ended & after n ended.
Proof.
move=> after start round; apply: (for_range_inv (holds := after)) => // i [r|s] inside.
  by exists (Return r).
exact: round.
Qed.

(** The same, if the state after i rounds is [after i], and round i returns unless [ok i]. *)
Lemma for_untilE R S (after : nat -> S) (ok : pred nat) (result : R) n state body :
  state = after 0 ->
  (forall i, i < n -> all ok (iota 0 i) ->
     body #i (after i) = Some (if ok i then Continue (after i.+1) else Return result)) ->
  for_range_until N0 #n state body
  = Some (if all ok (iota 0 n) then Continue (after n) else Return result).
Proof.
move=> -> round; pose ended i := if all ok (iota 0 i) then Continue (after i) else Return result.
apply: (for_rangeE (after := ended)) => // i /round {}round.
rewrite /ended -[i.+1]addn1 iotaD all_cat /= andbT addn1.
by case: (all _ _) round => // ->.
Qed.

(** * Searches *)

Lemma allE T (p : pred T) v test : (forall x, test x = Some (p x)) -> Vec.all v test = Some (all p v).
Proof. by move=> each; elim: v => //= x v ->; rewrite each; case: (p x). Qed.

Lemma all_rangeE (p : pred nat) n test :
  (forall i, i < n -> test #i = Some (p i)) -> Vec.all (Vec.range N0 #n) test = Some (all p (iota 0 n)).
Proof.
move=> each; rewrite /Vec.range N.sub_0_r Nat2N.id.
have /all_iotaP : forall i, i < n -> i < n by [].
by elim: (iota 0 n) => //= i rest IH /andP[/each -> /IH ->]; case: (p i).
Qed.

Global Arguments Vec.all : simpl never.
Global Arguments Vec.any : simpl never.
