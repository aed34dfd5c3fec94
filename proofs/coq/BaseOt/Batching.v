(** Naive batching repeats keys. Ours hashes a different input for each instance. *)

From mathcomp Require Import all_ssreflect.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Real Ideal PrimitiveLaws BaseOt.
From VerifiedOT.Generated Require Endemic Group Naive Oracle Simplest.
From VerifiedOT.Lemmas Require Import Runtime Strings PairsModel.
From VerifiedOT.BaseOt Require Import Elements PopfCorrect SimplestKeys EndemicRun.

Set Implicit Arguments.
Unset Strict Implicit.

Lemma for_repeat S T (x : S) (y : T) count body :
  (forall i v, Vec.get (nseq count x) #i = Some x -> body #i v = Some (rcons v y)) ->
  for_range N0 (Vec.len (nseq count x)) (Vec.new T) body = Some (nseq count y).
Proof.
move=> round; rewrite (for_map (x0 := x) (f := fun=> y)) ?map_nseq // => i v inside.
by apply: round; rewrite (getE x) // nth_nseq if_same.
Qed.

Lemma naive_simplest_broken p session y r n length count :
  Group.accepts_element p r = Some true ->
  Group.accepts_elements p (nseq count r) = Some true /\
  exists keys, Naive.simplest_keys p session y (nseq count r) n length = Some (nseq count keys).
Proof.
rewrite accepts_elementE accepts_elementsE all_nseq => -[->]; rewrite orbT -[n]N2Nat.id; split=> //.
exists (keys_at p session 0 y r (N.to_nat n) length); apply: for_repeat => i v ->.
by step; rewrite (instance_keysE _ _ 0).
Qed.

Lemma naive_endemic_broken p batch a phi length count :
  base_ot_laws p -> Endemic.valid_batch batch = Some true ->
  Endemic.accepts_phis p batch [:: phi] = Some true ->
  Endemic.accepts_phis p batch (nseq count phi) = Some true /\
  exists pair, Naive.endemic_keys p batch a (nseq count phi) length = Some (nseq count pair).
Proof.
move=> laws valid; rewrite !accepts_phisE // all_nseq all_seq1 => -[fine].
rewrite fine orbT; split=> //; exists (key_pair p batch a length 0 phi); apply: for_repeat => i v ->.
by case/andP: fine => shape _; step; rewrite !(sender_keyE laws valid _ 0).
Qed.

Lemma query_only_for purpose session i data : Oracle.valid_session session = Some true ->
  N.lt i (N.pow 2 64) -> only_for purpose session i (query purpose session (N.to_nat i) data).
Proof.
rewrite valid_sessionE => -[/eqP named] small; split.
  by exists data; rewrite -oracle_inputE N2Nat.id.
move=> purpose' session' i' data'; rewrite valid_sessionE => -[/eqP named'] small'.
rewrite -[X in Oracle.oracle_input _ _ X]N2Nat.id oracle_inputE => /Some_inj /query_inj.
by rewrite /fits !N2Nat.id => /(_ named' named small' small) [-> -> /N2Nat.inj].
Qed.

Lemma simplest_inputs_differ p session y rs n length i r j :
  Oracle.valid_session session = Some true ->
  N.lt i (N.pow 2 64) -> Vec.get rs i = Some r -> N.lt j n ->
  exists keys input,
    [/\ Simplest.sender_keys p session y rs n length = Some keys,
        simplest_input p session i j y r = Some input,
        picked (nth [::] keys (N.to_nat i)) j = hash p input length
      & only_for Oracle.Purpose_SimplestKey session i input].
Proof.
move=> named small /(get_some [::]) [inside found] /N.ltb_lt below.
exists (all_keys p session y rs (N.to_nat n) length).
exists (query Oracle.Purpose_SimplestKey session (N.to_nat i) (key_data p y r (N.to_nat j))); split.
- by rewrite -sender_keysE N2Nat.id.
- by rewrite /simplest_input -[X in Bytes.widen X]N2Nat.id widenE -oracle_inputE N2Nat.id.
- by rewrite /picked !nth_mkseq ?found // -ltbE !N2Nat.id.
- exact: query_only_for.
Qed.

Lemma endemic_inputs_differ p batch a phis length i phi j :
  base_ot_laws p -> Endemic.valid_batch batch = Some true ->
  Endemic.accepts_phis p batch phis = Some true ->
  N.lt i (N.pow 2 64) -> Vec.get phis i = Some phi ->
  exists pairs input,
    [/\ Endemic.sender_keys p batch a phis length = Some pairs,
        endemic_input p batch i j a phi = Some input,
        omap (if j then snd else fst) (Vec.get pairs i) = Some (hash p input length)
      & only_for Oracle.Purpose_AgreedKey (Endemic.Batch_session batch) i input].
Proof.
move=> laws valid; rewrite accepts_phisE // all_predI => -[/andP[shapes _]] small.
move=> /(get_some [::]) [inside found]; have /(all_nthP [::]) /(_ _ inside) := shapes.
rewrite found => shape.
exists (key_pairs p batch a length phis), (sender_input p batch a (N.to_nat i) j phi); split.
- exact: endemic_sender_keysE.
- by rewrite -endemic_inputE ?N2Nat.id.
- by rewrite -[X in Vec.get _ X]N2Nat.id get_mkseq // found; case: j.
- have [data ->] := sender_input_query p batch a (N.to_nat i) j phi.
  apply: query_only_for small; move: (valid_batch_popf valid).
  by rewrite /Popf.valid_popf valid_sessionE; case: (_ == 32).
Qed.
