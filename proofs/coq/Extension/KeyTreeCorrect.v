(** In key_tree.rs, the receiver's keys lead to the pad of its leaf. *)

From mathcomp Require Import all_ssreflect.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Real Ideal PrimitiveLaws.
From VerifiedOT.Generated Require KeyTree.
From VerifiedOT.Lemmas Require Import Runtime Messages BitsModel Strings PairsModel.

Set Implicit Arguments.
Unset Strict Implicit.

Definition levels (n : nat) : nat := if n <= 1 then 1 else up_log 2 n.

Lemma pathE n length i : within_limits n length -> KeyTree.path #n #i = Some (bits_of (levels n) i).
Proof.
move/limits_height=> low; rewrite /KeyTree.path /levels (lebE _ 1) (heightE low).
by case: ifP => _; [apply: (decomposeE _ (e := 1)) | apply: decomposeE].
Qed.

Section Tree.
Variables (p : Primitives.Primitives) (session : seq u8) (tree : usize).
Hypothesis hashes : hash_law p.

Let leaf_pad keys length := odflt [::] (KeyTree.pad p session tree keys #length).

Let padP keys length :
  KeyTree.pad p session tree keys #length = Some (leaf_pad keys length)
  /\ size (leaf_pad keys length) = length.
Proof.
rewrite /leaf_pad /KeyTree.pad -[tree]N2Nat.id lenE; set body := (X in for_range _ _ _ X).
have [//||node -> _] :=
  @for_range_inv _ (fun _ _ => True) (size keys) (Vec.repeat (U8.literal 0) Bytes.WIDTH) body.
  by move=> i node inside _; rewrite /body (getE [::]) //; step; rewrite oracle_inputE; eexists.
by step; rewrite oracle_inputE; split; last apply: hashes.
Qed.

Lemma key_tree_correct pairs messages index :
  KeyTree.valid_encrypt session pairs messages = Some true -> N.lt index (Vec.len messages) ->
  exists e choices keys,
    [/\ KeyTree.encrypt p session tree pairs messages = Some e,
        KeyTree.path (Vec.len messages) index = Some choices,
        Pairs.chosen pairs choices = Some keys,
        KeyTree.valid_decrypt session keys index e = Some true
      & KeyTree.decrypt p session tree keys index e = Some (picked messages index)].
Proof.
rewrite /KeyTree.valid_encrypt /KeyTree.valid_decrypt /picked valid_sessionE valid_messagesE !lenE.
rewrite -[index]N2Nat.id Nat2N.id; move: (N.to_nat index) => i; step.
case: (size session == 32) => //; step; case: ifP => // /andP[limits formed].
rewrite (pathE 0 limits); step; rewrite lenE size_bits_of (has_pairsE _ _ 32) => -[shape].
move/N.ltb_lt; rewrite ltbE => inside; set n := size messages in limits formed shape inside *.
pose keys j := halves pairs (bits_of (levels n) j).
have keysE j : Pairs.chosen pairs (bits_of (levels n) j) = Some (keys j).
  by rewrite chosenE // size_bits_of (paired_size shape).
pose e := mkseq (fun j => otp (nth [::] messages j) (leaf_pad (keys j) (width messages))) n.
have e_shape : sized n (width messages) e.
  apply: sizedP => [|j leaf]; first exact: size_mkseq.
  by rewrite nth_mkseq // size_otp (padP _ _).2 (sized_nth formed) ?minnn.
exists e, (bits_of (levels n) i), (keys i); split; [|exact: pathE limits|exact: keysE| |].
- apply: for_push => j v leaf; rewrite (pathE _ limits); step; rewrite keysE (getE [::]) //; step.
  rewrite lenE (sized_nth formed leaf) (padP _ _).1; step.
  by rewrite xorE // (padP _ _).2 (sized_nth formed leaf).
- rewrite valid_messagesE (sized_well_formed limits e_shape) lenE (sized_size e_shape) ltbE inside.
  rewrite (pathE _ limits); step; rewrite lenE size_bits_of (has_sizesE _ _ 32).
  by rewrite (sized_halves shape) ?size_bits_of.
rewrite /KeyTree.decrypt (getE [::]) ?(sized_size e_shape) //; step.
rewrite lenE (sized_nth e_shape inside) (padP _ _).1; step.
rewrite xorE ?(padP _ _).2 ?(sized_nth e_shape inside) // nth_mkseq //.
by rewrite otpK // (padP _ _).2 (sized_nth formed inside).
Qed.

End Tree.
