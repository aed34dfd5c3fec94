(** The spec's transcripts in the kernel's terms. In either protocol the sender XORs the pads with its
    messages in a new order, and the helper and the receiver each gather the same positions. *)

From VerifiedOT.Definitions Require Export Library Transcripts.
From VerifiedOT.Generated Require Helix Priority.
From VerifiedOT.Common Require Import ShuffleModel.
From VerifiedOT.Common Require Maps.
From VerifiedOT.Lemmas Require Import Xor BitsModel.
From VerifiedOT.ThreeParty.Helix Require Import Phases.
From VerifiedOT.ThreeParty.Helix Require Runs.
From VerifiedOT.ThreeParty.Priority Require PriorityRun.
From VerifiedOT.Library.Common Require Export Flat ShareSteps.

Set Implicit Arguments.
Unset Strict Implicit.

Definition sent (length : N) (setup : seq u8) (q_s q_t order positions : seq N) (flat pads : seq u8) :=
  let res_t := xor pads (gathered length order flat) in
  let res_r := gathered length positions res_t in
  Build_Transcript setup q_s q_t res_t res_r (xor res_r (gathered length positions pads)).

(** The message that TBCS puts at each position. *)
Definition swapped (count share : N) : seq N := tab count (fun j => N.lxor j share).

Lemma sentE n length setup q_s q_t order positions flat moved pads :
  sized n length moved -> sized n length pads -> Maps.below n positions ->
  gathered #length order flat = flatten moved ->
  let wanted := picked_in_order moved positions in
  sent #length setup q_s q_t order positions flat (flatten pads)
  = Build_Transcript setup q_s q_t (flatten (otp_each moved pads))
      (flatten (otp_each wanted (picked_in_order pads positions))) (flatten wanted).
Proof.
move=> moved_shape pads_shape inside; rewrite /sent => -> /=.
have same_len : len (flatten moved) = len (flatten pads) by rewrite !(@len_flatten n length).
rewrite (flatten_otp moved_shape) // (@flatten_otp (size positions) length) ?(@Maps.sized_picked n) //.
by rewrite !(@flatten_picked n length) // -(xorC same_len) gathered_xor // xorK.
Qed.

Section Helix.
Variables (messages : seq message) (index : usize) (pads : seq message) (bits : seq bool).
Hypothesis valid : Helix.valid_inputs messages index = Some true.
Hypothesis fit : coins_fit messages (Helix.Build_Coins pads bits).
Let q_t := helper_share index bits.
Let share := #(value bits).

Lemma helix_sentE setup :
  sent #(width messages) setup [:: share] [:: N.lxor share index] (swapped (leaves (len messages)) share)
    [:: N.lxor share index] (flatten messages) (flatten pads)
  = Build_Transcript setup [:: spelled bits] [:: spelled q_t]
      (flatten (otp_each (xor_order (value bits) (tree_of messages)) pads))
      (otp (picked messages index) (nth [::] pads (value q_t))) (picked messages index).
Proof.
have /valid_inputsP[formed inside] := valid; have [/= pads_shape height] := fit.
have low := height_low formed; have small := value_small height.
have moved := sized_xor_order (sized_tree formed) small; have /= index_small := Runs.index_small valid fit.
have -> : N.lxor share index = #(value q_t) by rewrite value_helper_share // of_nat_nxor N2Nat.id N.lxor_comm.
have position : (value q_t < 2 ^ height_of messages)%nat by apply: value_small; rewrite size_helper_share.
rewrite (sentE _ _ _ moved) //=; last 2 first.
- by rewrite Nat2N.id position.
- rewrite (@flatten_grid _ _ _ (fun i j => (flatten messages)@(N.lxor i share * #(width messages) + j)) moved).
    rewrite /gathered len_tab [leaves _]/(2 ^ N.log2_up #(size messages)) log2_upE of_nat_exp2.
    by apply: eq_grid => i j /N.ltb_lt in_i _; rewrite entry_tab in_i.
  move=> i j in_i in_j; have {}in_i : (N.to_nat i < 2 ^ height_of messages)%nat by lia.
  rewrite (entry_flatten _ (andP formed).2) // /picked nth_xor_order ?size_mkseq // nth_mkseq ?nxor_small //.
  rewrite /leaf /nxor N2Nat.id -/share; move: (N.to_nat (N.lxor _ _)) => k.
  case: (ltnP k (size messages)) => [?|?]; first by congr entry; apply: set_nth_default.
  by rewrite !nth_default // /entry nth_nseq nth_nil if_same.
rewrite /spelled !composeE ?size_helper_share ?height //= !cats0 /picked Nat2N.id.
rewrite (Runs.nth_helper_share valid fit) ?size_mkseq /= ?height //.
by rewrite /picked nth_tree.
Qed.

Lemma helix_transcriptE :
  omap helix_transcript (Helix.run_streamed messages index (Helix.Build_Coins pads bits))
  = Some (sent #(width messages) (flatten pads) [:: share] [:: N.lxor share index]
      (swapped (leaves (len messages)) share) [:: N.lxor share index] (flatten messages) (flatten pads)).
Proof. by rewrite helix_sentE (Runs.run_streamedE valid fit). Qed.

End Helix.

Section Priority.
Variables (n length : nat) (messages pads : seq message) (priorities draws : seq N).
Hypotheses (shape : sized n length messages) (inside : Maps.below n priorities).
Hypotheses (pads_shape : sized n length pads) (valid : are_draws n draws).
Let order := shuffled draws.

Lemma priority_sentE setup q_s fillers : let q_t := Maps.positions order priorities in
  let output := picked_in_order messages priorities in
  sent #length setup q_s (placed order priorities ++ fillers) order (placed order priorities)
    (flatten messages) (flatten pads)
  = Build_Transcript setup q_s (q_t ++ fillers) (flatten (otp_each (picked_in_order messages order) pads))
      (flatten (otp_each output (picked_in_order pads q_t))) (flatten output).
Proof.
have map := is_map_shuffled valid; rewrite (placed_positions _ inside); last first.
  by rewrite /len (Maps.map_size map).
rewrite (sentE _ _ _ (Maps.sized_reordered map shape)) ?(Maps.picked_positions map) //.
  exact: Maps.below_positions.
by rewrite (flatten_picked shape) ?(Maps.map_below map).
Qed.

Lemma priority_transcriptE fillers :
  omap (priority_transcript fillers)
    (Priority.run_streamed messages priorities (Priority.Build_Coins pads draws))
  = Some (sent #length (flatten pads) order (placed order priorities ++ fillers) order
      (placed order priorities) (flatten messages) (flatten pads)).
Proof. by rewrite priority_sentE (PriorityRun.run_streamedE shape inside pads_shape valid). Qed.

End Priority.
