(** The theorems on the RLWE OT, its extension and Yao's protocol, for all sizes. Theorems.v includes
    them, and says how to read a statement.

    They are about correctness. The paper's security arguments (RLWE, circuit privacy, the quantum
    random oracle, double encryption) are not machine-checked.

    [h] holds the homomorphic scheme, and Definitions/SchemeLaws.v all that is assumed of it. *)

From mathcomp Require Import all_ssreflect.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import PrimitiveLaws SchemeLaws SeedMode YaoOver.
From VerifiedOT.Generated Require Circuit Extension Garbling Packing Pairs Rlwe RlweExtension Yao.
From VerifiedOT.Rlwe Require PackingModel RlweCorrect ToyScheme.
From VerifiedOT.Yao Require GarblingModel RealTransfers YaoCorrect.

Local Notation holds condition := (condition = Some true).

(** * The RLWE OT (Fig. 2) *)

(** Also for an odd length, and for a plaintext with room to spare. *)
Theorem packing_round_trips layout messages :
  holds (Packing.valid_pack layout messages) ->
  exists packed,
    [/\ Packing.pack_messages layout messages = Some packed,
        all (fun slot => N.ltb slot (N.pow 2 16)) packed,
        holds (Packing.valid_unpack layout packed (Vec.len messages))
      & Packing.unpack_messages layout packed (Vec.len messages) = Some messages ].
Proof. exact: PackingModel.packing_round_trips. Qed.

(** Over any number of batches, the receiver obtains the messages that it chose. *)
Theorem rlwe_correct h s messages choices coins :
  scheme_laws h s -> scheme_coins s coins ->
  holds (Rlwe.valid_run h messages choices coins) ->
  exists2 run, Rlwe.run h messages choices coins = Some run
  & Pairs.chosen messages choices = Some (Rlwe.Run_output run).
Proof. exact: RlweCorrect.rlwe_correct. Qed.

(** [valid_run] admits every size within the limits, and asks nothing of the contents. *)
Theorem rlwe_inputs_exact h messages choices coins :
  holds (Rlwe.valid_run h messages choices coins) <->
  exists2 length, holds (Pairs.has_pairs messages (Vec.len choices) (N.of_nat length))
                & rlwe_sizes h (size choices) length coins.
Proof. exact: RlweCorrect.rlwe_inputs_exact. Qed.

(** * Its extension (section 3.2) *)

(** The sender has a pair of keys for each OT, and the receiver the halves that it chose. *)
Theorem rlwe_extension_correct p h s plan choices base :
  iknp_laws p -> scheme_laws h s -> scheme_coins s (RlweExtension.Base_coins base) ->
  holds (RlweExtension.valid_extend h plan choices base) ->
  exists run,
    [/\ RlweExtension.extend p h plan choices base = Some run,
        holds (Pairs.has_pairs (RlweExtension.Extended_pairs run)
                 (Extension.Plan_count plan) (Extension.Plan_length plan))
      & Pairs.chosen (RlweExtension.Extended_pairs run) choices
        = Some (RlweExtension.Extended_keys run) ].
Proof. exact: RealTransfers.rlwe_extension_correct. Qed.

(** * Yao's protocol (Theorem 1, with the garbling of section 4.1)

    Of the cipher they assume only the length of its output. [yao_over] is in Definitions/YaoOver.v. *)

Section Yao.
Variables (aes : Seed.Cipher) (circuit : Circuit.Circuit) (x y : seq bool) (coins : seq Pairs.Pair).
Hypotheses (cipher : returns_blocks aes) (valid : holds (Yao.valid_run circuit x y coins)).

Theorem yao_correct :
  exists2 run, Yao.run aes circuit x y coins = Some run
  & Circuit.compute circuit x y = Some (Yao.Run_output run).
Proof. exact: YaoCorrect.yao_correct. Qed.

(** On the labels that the inputs choose, garbled evaluation is plain evaluation. *)
Theorem yao_garbling_correct :
  exists garbling labels result,
    let tables := Yao.Garbling_tables garbling in
    let decoding := Yao.Garbling_decoding garbling in
    [/\ Yao.garble aes circuit coins = Some garbling,
        Pairs.chosen (Yao.Garbling_labels garbling) (x ++ y) = Some labels,
        holds (Yao.valid_evaluate circuit labels tables decoding),
        Yao.evaluate aes circuit labels tables decoding = Some result
      & Circuit.compute circuit x y = Some result ].
Proof. exact: YaoCorrect.yao_garbling_correct. Qed.

(** By [yao_correct], the right side of these two is not a failure. *)
Theorem yao_over_supersonic ot_coins :
  yao_over (by_supersonic ot_coins) aes circuit x y coins = Circuit.compute circuit x y.
Proof. exact: RealTransfers.yao_over_supersonic. Qed.

(** [rlwe_sizes] needs a y of at least one bit. With none, there is nothing to transfer. *)
Theorem yao_over_rlwe h s ot_coins :
  scheme_laws h s -> scheme_coins s ot_coins -> rlwe_sizes h (size y) 32 ot_coins ->
  yao_over (by_rlwe h ot_coins) aes circuit x y coins = Circuit.compute circuit x y.
Proof. exact: RealTransfers.yao_over_rlwe. Qed.

End Yao.

(** [valid_run] admits every well-formed circuit, with any inputs and coins of the right lengths. *)
Theorem yao_inputs_exact circuit x y coins :
  let wires := size x + size y + size (Circuit.Circuit_gates circuit) in
  holds (Yao.valid_run circuit x y coins) <->
  [/\ holds (Circuit.well_formed circuit),
      Vec.len x = Circuit.Circuit_garbler_inputs circuit,
      Vec.len y = Circuit.Circuit_evaluator_inputs circuit
    & holds (Pairs.has_pairs coins (N.of_nat wires) 32) ].
Proof. exact: YaoCorrect.yao_inputs_exact. Qed.

(** A pad enciphers two blocks, and a block belongs to one gate j, row e, side and half. This is
    about [Garbling.pad] alone, and says nothing of the arguments that [Yao.garble] gives it. *)
Theorem garbling_pads_distinct :
  exists block : usize -> usize -> u8 -> bool -> seq u8,
    [/\ forall aes key j e side, Garbling.pad aes key j e side
          = Some (aes key (block j e side false) ++ aes key (block j e side true)),
        forall j e side half, size (block j e side half) = 16
      & forall j e side half j' e' side' half',
          N.lt j (N.pow 2 64) -> N.lt j' (N.pow 2 64) -> N.lt e 4 -> N.lt e' 4 ->
          block j e side half = block j' e' side' half' ->
          [/\ j = j', e = e', side = side' & half = half'] ].
Proof. exact: GarblingModel.garbling_pads_distinct. Qed.

(** * The hypotheses can be met *)

(** With any number of slots, and by a scheme that takes all coins. *)
Theorem scheme_laws_consistent n :
  exists h s, [/\ slots h = n, scheme_laws h s & forall coins, scheme_coins s coins].
Proof.
exists (ToyScheme.toy n), ToyScheme.toy_meaning.
by split; [|exact: ToyScheme.toy_laws | exact: ToyScheme.toy_coins].
Qed.

(** The extension's 256 base OTs in two batches. *)
Example rlwe_extension_hypotheses :
  let coins := Rlwe.Build_Coins [::] [:: [::]; [::]] [:: [::]; [::]] in
  let base := RlweExtension.Build_Base (nseq 256 true) (nseq 256 (zeros 32, zeros 32)) coins in
  let plan := Extension.Build_Plan (zeros 32) 2 16 in
  holds (RlweExtension.valid_extend (ToyScheme.toy 2048) plan [:: true; false] base).
Proof. by vm_compute. Qed.

(** A gate of each kind: the outputs are x ⊕ y, x ∧ y and ¬(x ∧ y). *)
Example yao_hypotheses :
  let gates := [:: Circuit.Build_Gate Circuit.XOR 0 1; Circuit.Build_Gate Circuit.AND 0 1;
                   Circuit.Build_Gate Circuit.NOT 3 3] in
  let circuit := Circuit.Build_Circuit 1 1 gates (map N.of_nat [:: 2; 3; 4]) in
  all (fun '(x, y) =>
         (Yao.valid_run circuit [:: x] [:: y] (nseq 5 (zeros 32, zeros 32)) == Some true)
         && (Circuit.compute circuit [:: x] [:: y] == Some [:: x (+) y; x && y; ~~ (x && y)]))
    [:: (false, false); (false, true); (true, false); (true, true)].
Proof. by vm_compute. Qed.
