(** One uniform tape gives Helix uniform coins, so what holds on those holds on the tape. *)

From mathcomp Require Import all_ssreflect zify.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Distribution Real Ideal SeedMode OneTape.
From VerifiedOT.Generated Require Message Tape Helix.
From VerifiedOT.Lemmas Require Import Runtime Messages BitsModel Sampling.
From VerifiedOT.Common Require Import TapeModel TapeCounting.
From VerifiedOT.ThreeParty.Helix Require Import Phases.
From VerifiedOT.ThreeParty.Helix Require Security.

Set Implicit Arguments.
Unset Strict Implicit.

Lemma limits_leaves n length : within_limits n length -> within_limits (2 ^ up_log 2 n) length.
Proof.
move=> limits; have /and4P[_ _ some wide] := limits.
rewrite /within_limits expn_gt0 some wide of_nat_exp2 /= andbT; apply/N.leb_le.
by apply: (N.pow_le_mono_r 2 _ 28) => //; have := limits_height limits; lia.
Qed.

Section Coins.
Variables n length : nat.
Hypothesis limits : within_limits n length.
Local Notation e := (up_log 2 n).

Let low : e <= 28. Proof. exact: limits_height limits. Qed.

Lemma helix_valid_tapeE tape :
  Helix.valid_tape tape #n #length = Some (helix_tape_bytes n length <= size tape).
Proof.
rewrite /Helix.valid_tape valid_sizesE limits heightE // leavesE // /Tape.valid_bits_tape; step.
rewrite lebE /helix_tape_bytes; case: (leqP e) => [long|short]; last by congr Some; lia.
by rewrite slice_restE //; step; rewrite valid_pads_tapeE ?limits_leaves // size_drop leq_subRL.
Qed.

Definition helix_tape_coins (tape : seq u8) : helix_space n length :=
  (to_pads _ _ (cut (2 ^ e) length (drop e tape)),
   insubd (nseq_tuple e false) (low_bits (take e tape))).

Lemma helix_tape_bitsE tape :
  e <= size tape -> tval (helix_tape_coins tape).2 = low_bits (take e tape).
Proof. by move=> long; rewrite [LHS]val_insubd size_map size_takel ?eqxx. Qed.

Lemma helix_coins_from_tapeE tape : helix_tape_bytes n length <= size tape ->
  Helix.coins_from_tape tape #n #length = Some (helix_coins (helix_tape_coins tape)).
Proof.
move=> long; have bits : e <= size tape := leq_trans (leq_addr _ _) long.
have pads : 2 ^ e * length <= size (drop e tape) by rewrite size_drop leq_subRL.
rewrite /Helix.coins_from_tape heightE // leavesE //; step.
rewrite bits_from_tapeE // slice_restE //; step; rewrite pads_from_tapeE ?limits_leaves //.
by rewrite /helix_coins helix_tape_bitsE // to_padsK ?sized_cut.
Qed.

Lemma helix_tape_uniform count : helix_tape_bytes n length <= count ->
  same_distribution (fun tape : byte_space count => Helix.coins_from_tape (tval tape) #n #length)
    (@helix_coins n length).
Proof.
move=> long; have bits : e <= count := leq_trans (leq_addr _ _) long.
have room : 2 ^ e * length <= count - e by rewrite leq_subRL.
apply: (same_by_preimages (f := fun tape => helix_tape_coins (tval tape))
  (k := 128 ^ e * #|{: byte_space (count - e - 2 ^ e * length)}|)) => [|[pads b]|tape].
- exact: some_tapes.
- rewrite (tapesE _ (fun tape => helix_tape_coins tape == (pads, b))) -{1}(subnKC bits).
  rewrite (@tapes_split _ _ _ (fun tape => low_bits tape == b) (starts_with_pads pads)).
    by rewrite tapes_pads room; congr (_ * _); have := tapes_bits b; rewrite size_tuple.
  move=> start rest exact left; rewrite -pair_eqE /pair_eq andbC -val_eqE.
  rewrite [val _]helix_tape_bitsE ?size_cat ?exact ?leq_addr // take_size_cat //.
  by rewrite /starts_with_pads left room /= drop_size_cat.
by rewrite helix_coins_from_tapeE ?size_tuple.
Qed.

End Coins.

Section Runs.
Variables (messages : seq message) (index : usize).
Hypothesis valid : Helix.valid_inputs messages index = Some true.
Local Notation n := (size messages).
Local Notation length := (width messages).

Let limits : within_limits n length. Proof. by case/valid_inputsP: valid => /andP[]. Qed.

Lemma helix_on_tapeE V (view : Helix.Run -> V) tape : helix_tape_bytes n length <= size tape ->
  helix_on_tape view messages index tape
  = helix_real Helix.run_streamed view messages index (helix_tape_coins n length tape).
Proof. by move=> long; rewrite /helix_on_tape helix_coins_from_tapeE. Qed.

Lemma helix_tape_correct tape : helix_tape_bytes n length <= size tape ->
  helix_on_tape Helix.Run_output messages index tape = Some (picked messages index).
Proof. by move/helix_on_tapeE ->; apply: Security.helix_streamed_correct. Qed.

(** Whatever is simulated on ideal coins is simulated on a tape. *)
Lemma helix_tape_private V (view : Helix.Run -> V) (B : finType) (simulated : B -> V) count :
  helix_tape_bytes n length <= count ->
  same_distribution (helix_real Helix.run_streamed view messages index) simulated ->
  same_distribution (fun tape : byte_space count => helix_on_tape view messages index (tval tape))
    simulated.
Proof.
move/(helix_tape_uniform limits) => uniform.
exact: (same_bind (run := fun coins => omap view (Helix.run_streamed messages index coins)) uniform).
Qed.

End Runs.
