(** TBCS moves the message at i xor b to position i.

    After k levels, each node holds its block of 2ᵏ messages, reordered by the last k bits of b.
    Swapping two siblings or not then XORs one more bit into each position ([node_parent]). *)

From mathcomp Require Import all_ssreflect zify.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Real Ideal.
From VerifiedOT.Generated Require Bits Tbcs.
From VerifiedOT.Lemmas Require Import Runtime Messages Xor BitsModel.

Set Implicit Arguments.
Unset Strict Implicit.

(** Node number [f] of the level that the bits [low] have led to. *)
Definition node (messages : seq message) (low : seq bool) (f : nat) : seq message :=
  mkseq (fun i => nth [::] messages (f * 2 ^ size low + nxor i (value low))) (2 ^ size low).

Lemma node_parent messages x low f :
  node messages (x :: low) f = node messages low (2 * f + x) ++ node messages low (2 * f + ~~ x).
Proof.
have half (y : bool) :
    [seq nth [::] messages (f * 2 ^ (size low).+1 + nxor i (value (x :: low)))
       | i <- iota (y * 2 ^ size low + 0) (2 ^ size low)] = node messages low (2 * f + xorb y x).
  rewrite iotaDl -map_comp; apply/eq_in_map => i; rewrite mem_iota /= => inside.
  by rewrite nxor_split ?value_small // nxor_bool expnS mulnDl addnA mulnCA mulnA.
have -> : node messages low (2 * f + x) = node messages low (2 * f + xorb false x) by case: (x).
by rewrite -[~~ x]/(xorb true x) -!half -map_cat mul1n !addn0 mul0n -(iotaD 0) addnn -mul2n -expnS.
Qed.

(** * The generated functions *)

Lemma lowest_levelE messages : Tbcs.lowest_level messages = Some [seq [:: m] | m <- messages].
Proof. by apply: (for_map (x0 := [::])) => i nodes inside; rewrite (getE [::]). Qed.

Lemma swap_levelE x (nodes : nat -> seq message) n : fits (2 * n) ->
  Tbcs.swap_level x (mkseq nodes (2 * n))
  = Some (mkseq (fun f => nodes (2 * f + x) ++ nodes (2 * f + ~~ x)) n).
Proof.
rewrite /fits /Tbcs.swap_level lenE size_mkseq (@divE _ 2) // mulKn //; step; move=> fit.
apply: for_push => f parents inside.
rewrite (@mulE 2); step; rewrite ?(@addE _ 1) /fits; step; try lia.
rewrite !(getE [::]) ?size_mkseq ?nth_mkseq; try lia.
by case: x; rewrite /= cats0 addn0.
Qed.

Lemma tbcsE b messages : size b <= 28 -> size messages = 2 ^ size b ->
  Tbcs.tbcs b messages = Some (xor_order (value b) messages).
Proof.
move=> low count; rewrite /Tbcs.tbcs lowest_levelE lenE; step.
pose level h := mkseq (node messages (drop h b)) (2 ^ h).
rewrite (for_rangeE (after := fun climbed => level (size b - climbed))).
- by rewrite subnn /level drop0 /xor_order count.
- rewrite subn0 /level drop_size -count -[in LHS](mkseq_nth [::] messages) /mkseq -map_comp.
  by apply: eq_map => f; rewrite /node /mkseq /= muln1 addn0.
move=> climbed inside; rewrite subE ?(ltnW inside) // -(subnSK inside); step.
have : size b - climbed.+1 < size b by lia.
move: (size b - _) => h above; rewrite (@subE _ 1) // subn1; step; rewrite (getE false) //; step.
rewrite /level expnS swap_levelE; last by rewrite -expnS; apply: fits_tree (leq_trans above low) _.
by congr Some; apply: eq_mkseq => f; rewrite (drop_nth false above) node_parent.
Qed.

Lemma valid_tbcsP b messages : Tbcs.valid_tbcs b messages = Some true <->
  [/\ well_formed messages, size b <= 28 & size messages = 2 ^ size b].
Proof.
rewrite /Tbcs.valid_tbcs valid_messagesE /Bits.valid_height (lebE _ 28).
case: (well_formed _); step; last by split=> [|[]].
case: ifP => [low|_]; last by split=> [|[]].
by rewrite shl1E ?(leq_ltn_trans low) //= eqbE; split=> [[/eqP]|[_ _ ->]] //; rewrite eqxx.
Qed.

(** * The theorems *)

Theorem tbcs_xor b messages :
  Tbcs.valid_tbcs b messages = Some true ->
  exists2 k, Bits.compose b = Some k &
  Tbcs.tbcs b messages
  = Some (mkseq (fun i => picked messages (N.lxor (N.of_nat i) k)) (size messages)).
Proof. by case/valid_tbcsP=> _ low count; exists #(value b); [apply: composeE | apply: tbcsE]. Qed.

Theorem tbcs_first b messages index :
  Tbcs.valid_tbcs b messages = Some true -> N.to_nat index < size messages ->
  Bits.decompose index (Vec.len b) = Some b ->
  omap (head [::]) (Tbcs.tbcs b messages) = Some (picked messages index).
Proof.
case/valid_tbcsP=> _ low count inside; rewrite -{1}(N2Nat.id index) decomposeE // => -[spelled].
rewrite tbcsE //= -nth0 nth_xor_order ?(leq_ltn_trans _ inside) //.
by rewrite nxor0n -spelled bits_ofK -?count.
Qed.

Theorem tbcs_compose a b messages :
  Tbcs.valid_tbcs b messages = Some true -> size a = size b ->
  exists2 w, Tbcs.tbcs [seq xorb p.1 p.2 | p <- zip a b] messages = Some w &
  (let? between := Tbcs.tbcs b messages in Tbcs.tbcs a between) = Some w.
Proof.
case/valid_tbcsP=> _ low count same; exists (xor_order (value (xor_bits a b)) messages).
  by apply: tbcsE; rewrite size_xor_bits same minnn.
rewrite tbcsE //; step; rewrite tbcsE ?size_xor_order ?same //.
by rewrite (xor_order_comp _ count) ?value_small ?value_xor_bits.
Qed.
