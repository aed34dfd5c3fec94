(** Under its precondition no function of Priority panics, and the runs meet those of the phases. *)

From mathcomp Require Import all_ssreflect zify.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Real Ideal Contract.
From VerifiedOT.Generated Require Permutation Priority.
From VerifiedOT.Lemmas Require Import Runtime Messages.
From VerifiedOT.Common Require Import Maps ShuffleModel Contracts.
From VerifiedOT.ThreeParty.Priority Require Import PermutationModel PriorityRun PriorityInputs.

Set Implicit Arguments.
Unset Strict Implicit.

(** * Indices and maps *)

Lemma distinct_few n (indices : seq N) : uniq indices -> below n indices -> size indices <= n.
Proof.
move=> distinct /allP inside; rewrite -[n](size_mkseq N.of_nat).
by apply: uniq_leq_size => // p /inside; rewrite mem_first_indices.
Qed.

Lemma valid_indicesP (indices : seq N) n : Permutation.valid_indices indices #n = Some true <->
  [/\ within_limits n 1, 0 < size indices, uniq indices & below n indices].
Proof.
rewrite valid_indicesE; split=> [[/and4P[few some distinct inside]]|[/and3P[_ -> _] -> -> ->] //].
by split=> //; rewrite /within_limits few (leq_trans some) ?distinct_few.
Qed.

Lemma is_permutationP w n :
  Permutation.is_permutation w #n = Some true <-> within_limits n 1 /\ is_map n w.
Proof.
rewrite /Permutation.is_permutation eqbE; split=> [|[limits map]].
  case: eqP => // count /valid_indicesP[limits _ distinct /allP inside]; split=> //.
  have among : {subset (w : seq N) <= first_indices n} by move=> p /inside; rewrite mem_first_indices.
  apply: uniq_perm; rewrite ?uniq_first_indices //.
  by case: (uniq_min_size distinct among); rewrite // size_mkseq count.
rewrite (map_size map) eqxx; apply/valid_indicesP; have /andP[some _] := limits.
by rewrite (map_size map) (map_distinct map) (map_below map).
Qed.

(** * No panic *)

Lemma find_each_safe w : guards (Permutation.find_each'requires w) (Permutation.find_each w).
Proof. by case/is_permutationP=> _ /find_eachE ->. Qed.

Lemma permute_safe w z : guards (Permutation.permute'requires w z) (Permutation.permute w z).
Proof. by case/is_permutationP=> _ /permuteE ->. Qed.

Lemma select_safe z indices :
  guards (Permutation.select'requires z indices) (Permutation.select z indices).
Proof. by case/valid_indicesP=> _ _ _ /selectE ->. Qed.

Lemma setup_safe pads indices :
  guards (Priority.setup'requires pads indices) (Priority.setup pads indices).
Proof. exact: select_safe. Qed.

Lemma gen_query_safe w priorities :
  guards (Priority.gen_query'requires w priorities) (Priority.gen_query w priorities).
Proof.
by case/both_hold=> /is_permutationP[_ map] /valid_indicesP[_ _ _ /(gen_queryE map) ->].
Qed.

Lemma valid_gen_resP messages pads w : Priority.valid_gen_res messages pads w = Some true ->
  [/\ sized (size messages) (width messages) messages, sized (size messages) (width messages) pads
    & is_map (size messages) w].
Proof.
by case/both_hold; rewrite valid_padsE => -[/andP[/andP[_ shape] fit]] /is_permutationP[].
Qed.

Lemma gen_res_safe messages pads w :
  guards (Priority.gen_res'requires messages pads w) (Priority.gen_res messages pads w).
Proof. by case/valid_gen_resP=> shape fit map; rewrite (gen_resE shape fit map). Qed.

Lemma gen_res_streamed_safe messages pads w :
  guards (Priority.gen_res_streamed'requires messages pads w)
    (Priority.gen_res_streamed messages pads w).
Proof. by case/valid_gen_resP=> shape fit map; rewrite (gen_res_streamedE shape fit map). Qed.

Lemma obl_filter_safe res_t q_t :
  guards (Priority.obl_filter'requires res_t q_t) (Priority.obl_filter res_t q_t).
Proof. by case/both_hold=> _; apply: select_safe. Qed.

Lemma retrieve_safe res_r pads :
  guards (Priority.retrieve'requires res_r pads) (Priority.retrieve res_r pads).
Proof. exact: xor_each_safe. Qed.

Lemma coins_from_tape_safe tape n length :
  guards (Priority.coins_from_tape'requires tape n length) (Priority.coins_from_tape tape n length).
Proof.
rewrite /Priority.coins_from_tape'requires /Priority.valid_tape /Priority.coins_from_tape.
case: (Message.valid_sizes n length) => [[]|] //; step.
case: (Tape.draws_from_tape tape n) => [[draws used]|] //; step; case: ifP => // _.
case: (Vec.slice tape _ _) => // rest /pads_from_tape_safe; step.
by case: (Tape.pads_from_tape _ _ _).
Qed.

#[export] Hint Resolve find_each_safe permute_safe select_safe setup_safe gen_query_safe
  gen_res_safe gen_res_streamed_safe obl_filter_safe retrieve_safe coins_from_tape_safe : no_panic.

(** * The runs *)

Section Runs.
Variables (messages pads : seq message) (priorities w : seq N).
Local Notation n := (size messages).
Local Notation length := (width messages).
Local Notation q_t := (positions w priorities).
Hypothesis valid : Priority.valid_inputs messages priorities = Some true.
Hypotheses (pads_shape : sized n length pads) (map : is_map n w).

Let shape : sized n length messages. Proof. by case/priority_inputsP: valid. Qed.
Let inside : below n priorities. Proof. by case/priority_inputsP: valid. Qed.

Lemma inputs_limits : within_limits n length.
Proof. by move: valid; rewrite priority_inputsE => -[/andP[/andP[]]]. Qed.

Lemma picks_valid : Permutation.valid_indices priorities #n = Some true.
Proof. by case/both_hold: valid. Qed.

Lemma picks_limits : within_limits (size priorities) length.
Proof.
have /valid_indicesP[_ some distinct _] := picks_valid.
by apply: limits_fewer inputs_limits _; rewrite some distinct_few.
Qed.

Lemma positions_valid : Permutation.valid_indices q_t #n = Some true.
Proof.
have /valid_indicesP[limits some distinct _] := picks_valid; apply/valid_indicesP.
split; rewrite ?size_map ?(below_positions map) //.
by apply: (@map_uniq _ _ (fun y => nth N0 w (N.to_nat y))); rewrite (positionsK map).
Qed.

Let map_valid : Permutation.is_permutation w #n = Some true.
Proof. by apply/is_permutationP; rewrite (limits_one_byte inputs_limits). Qed.

Lemma setup_ready indices : Permutation.valid_indices indices #n = Some true ->
  Priority.setup'requires pads indices = Some true.
Proof. by rewrite -(sized_size pads_shape). Qed.

Lemma gen_query_ready : Priority.gen_query'requires w priorities = Some true.
Proof.
rewrite /Priority.gen_query'requires /Priority.valid_gen_query lenE (map_size map).
by rewrite map_valid picks_valid.
Qed.

Lemma gen_res_ready : Priority.valid_gen_res messages pads w = Some true.
Proof. by rewrite /Priority.valid_gen_res (valid_pads_of inputs_limits shape pads_shape). Qed.

Lemma obl_filter_ready :
  Priority.obl_filter'requires (otp_each (picked_in_order messages w) pads) q_t = Some true.
Proof.
have sent := sized_otp_each (sized_reordered map shape) pads_shape.
rewrite /Priority.obl_filter'requires /Priority.valid_obl_filter valid_messagesE.
by rewrite (sized_well_formed inputs_limits sent) lenE (sized_size sent) positions_valid.
Qed.

Lemma retrieve_ready indices : size indices = size priorities -> below n indices ->
  let kept := picked_in_order pads indices in
  Priority.retrieve'requires (otp_each (picked_in_order messages priorities) kept) kept = Some true.
Proof.
move=> count /(sized_picked pads_shape); rewrite count => kept_shape.
exact: valid_pads_of picks_limits (sized_otp_each (sized_picked shape inside) kept_shape) kept_shape.
Qed.

End Runs.
