(** The theorems, for every n, t, message length and database that the spec admits.

    Qualified names such as [Helix.run] are generated from spec/. They return [None] where Rust would
    panic, so [… = Some x] also says that nothing panics. The few other notions are in Definitions/:
    [same_distribution] in Distribution.v, the coins and [helix_real] in Real.v, [picked] and the
    simulators in Ideal.v. Seed mode adds SeedMode.v, Probability.v and Reductions.v. *)

From mathcomp Require Import all_ssreflect fingroup perm ssralg ssrnum rat.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Distribution Real Ideal Sizes Renaming Repetition.
From VerifiedOT.Definitions Require Import SeedMode Probability Reductions.
From VerifiedOT.Generated Require Bits Message Permutation Records Seed Sharing Shuffle Tape Tbcs.
From VerifiedOT.Generated Require Helix Priority Supersonic HelixSeeded PrioritySeeded.
From VerifiedOT.Lemmas Require Composition.
From VerifiedOT.Common Require DrawUniform SharingPrivate ShuffleModel Keystream TapeUniform.
From VerifiedOT.ThreeParty Require RecordsTransfer SupersonicIsHelix.
From VerifiedOT.ThreeParty.Helix Require Cheating Exactness Leaks Security TbcsModel.
From VerifiedOT.ThreeParty.Priority Require PriorityCheating PriorityCorrect PriorityInputs.
From VerifiedOT.ThreeParty.Priority Require PriorityLeaks PriorityPrivacy PriorityRun.
From VerifiedOT.ThreeParty.Seeded Require HelixSeededSecurity PrioritySeededSecurity SeededViews.
From VerifiedOT Require TwoPartyTheorems PostQuantumTheorems.

(** The two-party protocols have files of their own. *)
Include TwoPartyTheorems.
Include PostQuantumTheorems.

Local Notation holds condition := (condition = Some true).

(** * Helix OT (Theorem 1) *)

Section Helix.
Variables (messages : seq message) (index : usize).
Hypothesis valid : holds (Helix.valid_inputs messages index).
Let n := size messages.
Let length := width messages.

Theorem helix_correct coins :
  holds (Helix.valid_run messages index coins) ->
  omap Helix.Run_output (Helix.run messages index coins) = Some (picked messages index).
Proof. exact: Security.helix_correct. Qed.

Theorem helix_sender_private :
  same_distribution (helix_real Helix.run Helix.Run_sender messages index)
    (helix_sender_sim messages).
Proof. exact: Security.helix_sender_private. Qed.

Theorem helix_helper_private :
  same_distribution (helix_real Helix.run Helix.Run_helper messages index)
    (helix_helper_sim n length).
Proof. exact: Security.helix_helper_private. Qed.

Theorem helix_receiver_private :
  same_distribution (helix_real Helix.run Helix.Run_receiver messages index)
    (helix_receiver_sim n length index (picked messages index)).
Proof. exact: Security.helix_receiver_private. Qed.

(** Definition 4: the receiver downloads one message. *)
Theorem helix_download coins :
  holds (Helix.valid_run messages index coins) ->
  omap (size \o Helix.ReceiverView_res_r \o Helix.Run_receiver) (Helix.run messages index coins)
  = Some length.
Proof. exact: Security.helix_download. Qed.

(** The same holds in the order in which the fast implementation works. *)
Theorem helix_streamed_secure :
  let real {V} view := @helix_real V Helix.run_streamed view messages index in
  [/\ forall c, real Helix.Run_output c = Some (picked messages index),
      same_distribution (real Helix.Run_sender) (helix_sender_sim messages),
      same_distribution (real Helix.Run_helper) (helix_helper_sim n length)
    & same_distribution (real Helix.Run_receiver)
        (helix_streamed_receiver_sim n length index (picked messages index)) ].
Proof. exact: Security.helix_streamed_secure. Qed.

End Helix.

(** * Priority OT (Theorems 2 and 3) *)

Section Priority.
Variables (messages : seq message) (priorities : seq usize).
Hypothesis valid : holds (Priority.valid_inputs messages priorities).
Let n := size messages.
Let length := width messages.
Let t := size priorities.

(** Definition 5: the messages come in the order of the priorities. *)
Theorem priority_correct coins :
  holds (Priority.valid_run messages priorities coins) ->
  omap Priority.Run_output (Priority.run messages priorities coins)
  = Some (picked_in_order messages priorities).
Proof. exact: PriorityCorrect.priority_correct. Qed.

Theorem priority_sender_private :
  same_distribution (priority_real Priority.run Priority.Run_sender messages priorities)
    (priority_sender_sim messages).
Proof. exact: PriorityPrivacy.priority_sender_private. Qed.

Theorem priority_helper_private :
  same_distribution (priority_real Priority.run Priority.Run_helper messages priorities)
    (priority_helper_sim n length t).
Proof. exact: PriorityPrivacy.priority_helper_private. Qed.

Theorem priority_receiver_private :
  same_distribution (priority_real Priority.run Priority.Run_receiver messages priorities)
    (priority_receiver_sim n length priorities (picked_in_order messages priorities)).
Proof. exact: PriorityPrivacy.priority_receiver_private. Qed.

(** Definition 4: the receiver downloads t messages. *)
Theorem priority_download coins :
  holds (Priority.valid_run messages priorities coins) ->
  omap (map size \o Priority.ReceiverView_res_r \o Priority.Run_receiver)
    (Priority.run messages priorities coins) = Some (nseq t length).
Proof. exact: PriorityCorrect.priority_download. Qed.

Theorem priority_streamed_secure :
  let real {V} view := @priority_real V Priority.run_streamed view messages priorities in
  [/\ forall c, real Priority.Run_output c = Some (picked_in_order messages priorities),
      same_distribution (real Priority.Run_sender) (priority_sender_sim messages),
      same_distribution (real Priority.Run_helper) (priority_helper_sim n length t)
    & same_distribution (real Priority.Run_receiver)
        (priority_streamed_receiver_sim n length priorities (picked_in_order messages priorities)) ].
Proof. exact: PriorityPrivacy.priority_streamed_secure. Qed.

End Priority.

(** * Supersonic OT (Theorem 1 of its paper) *)

Theorem supersonic_is_helix m0 m1 s k0 k1 bit :
  omap as_helix (Supersonic.run (m0, m1) s (Supersonic.Build_Coins (k0, k1) bit))
  = Helix.run [:: m0; m1] (N.b2n s) (Helix.Build_Coins [:: k0; k1] [:: bit]).
Proof. exact: SupersonicIsHelix.supersonic_is_helix. Qed.

Theorem supersonic_secure messages s :
  holds (Supersonic.valid_pair messages) ->
  let length := size messages.1 in
  let output := if s then messages.2 else messages.1 in
  let real {V} view := @supersonic_real V view messages s in
  [/\ forall c, real Supersonic.Run_output c = Some output,
      same_distribution (real Supersonic.Run_sender) (supersonic_sender_sim messages),
      same_distribution (real Supersonic.Run_helper) (supersonic_helper_sim length)
    & same_distribution (real Supersonic.Run_receiver) (supersonic_receiver_sim length s output) ].
Proof. exact: SupersonicIsHelix.supersonic_secure. Qed.

(** * Seed mode *)

Section SeedMode.
Variables (aes : Seed.Cipher) (messages : seq message).
Hypothesis cipher : returns_blocks aes.
Let n := size messages.
Let length := width messages.

(** Only Priority can abort, and [aborts] is not given the picks. *)
Theorem seeded_correct :
  (forall index coins, holds (HelixSeeded.valid_run messages index coins) ->
   omap HelixSeeded.Run_output (HelixSeeded.run aes messages index coins)
   = Some (picked messages index))
  /\
  (forall priorities seed, holds (PrioritySeeded.valid_run messages priorities seed) ->
   exists2 aborted, PrioritySeeded.aborts aes seed (Vec.len messages) = Some aborted &
   omap (omap PrioritySeeded.Run_output) (PrioritySeeded.run aes messages priorities seed)
   = Some (if aborted then None else Some (picked_in_order messages priorities))).
Proof. split=> ? ?; [exact: HelixSeededSecurity.correct | exact: PrioritySeededSecurity.correct]. Qed.

(** Privacy against the sender and the receiver is still perfect, however weak the cipher. *)
Theorem seeded_sender_private :
  (forall index, holds (Helix.valid_inputs messages index) ->
   same_distribution (helix_seeded_real aes HelixSeeded.Run_sender messages index)
     (helix_seeded_sender_sim messages))
  /\
  (forall priorities, holds (Priority.valid_inputs messages priorities) ->
   same_distribution (priority_seeded_real aes PrioritySeeded.Run_sender messages priorities)
     (priority_seeded_sender_sim aes messages)).
Proof.
split=> picks; first exact: HelixSeededSecurity.sender_private.
exact: PrioritySeededSecurity.sender_private.
Qed.

Theorem seeded_receiver_private :
  (forall index, holds (Helix.valid_inputs messages index) ->
   same_distribution (helix_seeded_real aes HelixSeeded.Run_receiver messages index)
     (helix_seeded_receiver_sim aes n length index (picked messages index)))
  /\
  (forall priorities, holds (Priority.valid_inputs messages priorities) ->
   same_distribution (priority_seeded_real aes PrioritySeeded.Run_receiver messages priorities)
     (priority_seeded_receiver_sim aes n length priorities (picked_in_order messages priorities))).
Proof.
split=> picks; first exact: HelixSeededSecurity.receiver_private.
exact: PrioritySeededSecurity.receiver_private.
Qed.

(** A test that tells the helper's view from the simulator's gives, through the reduction, one that
    tells the keystream from uniform bytes. Priority's simulator never aborts; [seeded_abort_rare]
    bounds what that costs. *)
Theorem seeded_helper_private :
  (forall index test, holds (Helix.valid_inputs messages index) ->
   let pad_bytes := 2 ^ up_log 2 n * length in
   (advantage test (helix_seeded_real aes HelixSeeded.Run_helper messages index)
      (helix_helper_sim n length)
    <= keystream_advantage aes pad_bytes 0 (helix_reduction messages index test))%R)
  /\
  (forall priorities test, holds (Priority.valid_inputs messages priorities) ->
   let pad_bytes := n * length in
   (advantage test (priority_seeded_real aes PrioritySeeded.Run_helper messages priorities)
      (Some \o priority_helper_sim n length (size priorities))
    <= keystream_advantage aes pad_bytes (draw_bytes n) (priority_reduction messages priorities test)
       + dry_probability n (draw_bytes n))%R).
Proof.
split=> picks test valid; first exact: HelixSeededSecurity.helper_private.
exact: PrioritySeededSecurity.helper_private.
Qed.

End SeedMode.

Theorem seeded_abort_rare n :
  holds (Message.valid_sizes (N.of_nat n) 1) -> (dry_probability n (draw_bytes n) < 2%:R ^- 196)%R.
Proof. exact: TapeUniform.seeded_abort_rare. Qed.

(** The reductions would hold of a keystream that repeats itself too. This one is counter mode, and
    no block is encrypted twice, within a stream or across the two. *)
Theorem keystream_counter_mode :
  Seed.PAD_STREAM <> Seed.DRAW_STREAM /\
  exists2 block : u8 -> usize -> seq u8,
    forall stream stream' i j, N.lt i (N.pow 2 64) -> N.lt j (N.pow 2 64) ->
      block stream i = block stream' j -> stream = stream' /\ i = j
  & forall aes (seed : seed_space) stream count,
      returns_blocks aes -> N.lt (N.of_nat count) (N.pow 2 64) ->
      let byte k := nth ord0 (aes (tval seed) (block stream (N.of_nat (k %/ 16)))) (k %% 16) in
      Seed.keystream aes (tval seed) stream N0 (N.of_nat count) = Some (mkseq byte count).
Proof. exact: Keystream.keystream_counter_mode. Qed.

(** * Records of unequal length

    A padded record depends on that record and the longest length, and on nothing else. So that
    length is all that the simulators above need to be told about the other records. *)

Theorem records_transfer :
  exists pad : nat -> message -> message, forall records : seq message,
  holds (Records.valid_records records) ->
  let longest := \max_(record <- records) size record in
  let messages := map (pad longest) records in
  [/\ Records.pad_records records = Some messages,
      database (size records) longest.+1 messages,
      all (fun m => Records.is_padded m == Some true) messages,
      forall index coins, holds (Helix.valid_run messages index coins) ->
        omap (Records.unpad \o Helix.Run_output) (Helix.run messages index coins)
        = Some (Some (picked records index))
    & forall priorities coins, holds (Priority.valid_run messages priorities coins) ->
        omap (map Records.unpad \o Priority.Run_output) (Priority.run messages priorities coins)
        = Some (map Some (picked_in_order records priorities)) ].
Proof. exact: RecordsTransfer.records_transfer. Qed.

(** * Many runs, and batches *)

(** Whatever is private once is private any number of times: also a mixture of protocols, or the
    streamed order. *)
Theorem independent_runs_compose Input View (A B : Input -> finType) (valid : Input -> Prop)
    (real : forall x, A x -> option View) (simulated : forall x, B x -> View) :
  (forall x, valid x -> same_distribution (real x) (simulated x)) ->
  private_when_repeated valid real simulated.
Proof. exact: Composition.independent_runs_compose. Qed.

(** For the two protocols and each party. An input [x] is the messages and the picks. *)
Theorem runs_compose :
  (let valid x := holds (Helix.valid_inputs x.1 x.2) in
   let real {V} view x := @helix_real V Helix.run view x.1 x.2 in
   [/\ private_when_repeated valid (real Helix.Run_sender) (fun x => helix_sender_sim x.1),
       private_when_repeated valid (real Helix.Run_helper)
         (fun x => helix_helper_sim (size x.1) (width x.1))
     & private_when_repeated valid (real Helix.Run_receiver)
         (fun x => helix_receiver_sim (size x.1) (width x.1) x.2 (picked x.1 x.2)) ]) /\
  (let valid x := holds (Priority.valid_inputs x.1 x.2) in
   let real {V} view x := @priority_real V Priority.run view x.1 x.2 in
   [/\ private_when_repeated valid (real Priority.Run_sender) (fun x => priority_sender_sim x.1),
       private_when_repeated valid (real Priority.Run_helper)
         (fun x => priority_helper_sim (size x.1) (width x.1) (size x.2))
     & private_when_repeated valid (real Priority.Run_receiver)
         (fun x => priority_receiver_sim (size x.1) (width x.1) x.2 (picked_in_order x.1 x.2)) ]).
Proof.
split; split; apply: independent_runs_compose => x.
- exact: helix_sender_private.
- exact: helix_helper_private.
- exact: helix_receiver_private.
- exact: priority_sender_private.
- exact: priority_helper_private.
- exact: priority_receiver_private.
Qed.

(** * The hypotheses above admit every size, and the coins are the spec's *)

Theorem helix_inputs_exact messages index :
  holds (Helix.valid_inputs messages index) <->
  exists n length, database n length messages /\ N.to_nat index < n.
Proof. exact: Exactness.helix_inputs_exact. Qed.

Theorem priority_inputs_exact messages priorities :
  holds (Priority.valid_inputs messages priorities) <->
  exists n length, database n length messages /\
    let p := map N.to_nat priorities in [&& 0 < size p, uniq p & all (fun i => i < n) p].
Proof. exact: PriorityInputs.priority_inputs_exact. Qed.

Theorem records_inputs_exact (records : seq message) :
  holds (Records.valid_records records) <->
  exists messages, database (size records) (\max_(record <- records) size record).+1 messages.
Proof. exact: RecordsTransfer.records_inputs_exact. Qed.

Theorem helix_coins_exact messages index coins :
  holds (Helix.valid_inputs messages index) ->
  holds (Helix.valid_run messages index coins) <->
  exists! c : helix_space (size messages) (width messages), helix_coins c = coins.
Proof. exact: Exactness.helix_coins_exact. Qed.

Theorem priority_coins_exact messages priorities coins :
  holds (Priority.valid_inputs messages priorities) ->
  holds (Priority.valid_run messages priorities coins) <->
  exists! c : priority_space (size messages) (width messages), priority_coins c = coins.
Proof. exact: PriorityInputs.priority_coins_exact. Qed.

(** * The views leave nothing out

    Each message that a party sends, and the output, is the result of a phase on its view alone. *)

Theorem views_complete :
  (forall messages index coins s h r output,
   Helix.run messages index coins = Some (Helix.Build_Run output s h r) ->
   let: Helix.Build_SenderView held pads q_s := s in
   let: Helix.Build_HelperView q_t res_t := h in
   let: Helix.Build_ReceiverView n pick (Helix.Build_Coins drawn bits) res_r := r in
   [/\ (held, pick, Helix.Build_Coins drawn bits) = (messages, index, coins),
       drawn = pads /\ Helix.gen_query n pick bits = Some (q_s, q_t),
       (let? tree := Helix.fill_tree held in Helix.gen_res tree pads q_s) = Some res_t,
       Helix.obl_filter res_t q_t = Some res_r
     & (let? pad := Helix.setup drawn pick in Helix.retrieve res_r pad) = Some output ])
  /\
  (forall messages priorities coins s h r output,
   Priority.run messages priorities coins = Some (Priority.Build_Run output s h r) ->
   let: Priority.Build_SenderView held pads q_s := s in
   let: Priority.Build_HelperView q_t res_t := h in
   let: Priority.Build_ReceiverView picks (Priority.Build_Coins drawn draws) res_r := r in
   [/\ (held, picks, Priority.Build_Coins drawn draws) = (messages, priorities, coins),
       drawn = pads /\
         (let? w := Shuffle.shuffle draws in Priority.gen_query w picks) = Some (q_s, q_t),
       Priority.gen_res held pads q_s = Some res_t,
       Priority.obl_filter res_t q_t = Some res_r
     & (let? kept := Priority.setup drawn picks in Priority.retrieve res_r kept) = Some output ]).
Proof.
split; first exact: Exactness.helix_views_complete.
exact: PriorityRun.priority_views_complete.
Qed.

Theorem seeded_views_complete aes messages :
  (forall index coins s h r output,
   HelixSeeded.run aes messages index coins = Some (HelixSeeded.Build_Run output s h r) ->
   let: HelixSeeded.Build_SenderView held seed q_s := s in
   let: Helix.Build_HelperView q_t res_t := h in
   let: HelixSeeded.Build_ReceiverView n pick (HelixSeeded.Build_Coins drawn bits) res_r := r in
   [/\ (held, pick, HelixSeeded.Build_Coins drawn bits) = (messages, index, coins),
       drawn = seed /\ Helix.gen_query n pick bits = Some (q_s, q_t),
       (let? tree := Helix.fill_tree held in HelixSeeded.gen_res aes tree seed q_s) = Some res_t,
       Helix.obl_filter res_t q_t = Some res_r
     & (let? i := Bits.compose q_t in let? pad := Seed.pad_at aes drawn i (Vec.len res_r) in
        Helix.retrieve res_r pad) = Some output ]) /\
  (forall priorities coins s h r output,
   PrioritySeeded.run aes messages priorities coins
   = Some (Some (PrioritySeeded.Build_Run output s h r)) ->
   let: PrioritySeeded.Build_SenderView held seed := s in
   let: Priority.Build_HelperView q_t res_t := h in
   let: PrioritySeeded.Build_ReceiverView n picks drawn res_r := r in
   [/\ (held, picks, drawn) = (messages, priorities, coins),
       drawn = seed /\ PrioritySeeded.gen_query aes drawn n picks = Some q_t,
       PrioritySeeded.gen_res aes held seed = Some res_t,
       Priority.obl_filter res_t q_t = Some res_r
     & (let? e := Vec.get res_r N0 in let? kept := PrioritySeeded.setup aes drawn q_t (Vec.len e) in
        Priority.retrieve res_r kept) = Some output ]).
Proof. split; [exact: SeededViews.helix_complete | exact: SeededViews.priority_complete]. Qed.

(** * The streamed order

    A bijection of coins reorders the pads as the sender reorders the messages. Under it, the
    streamed run is the paper's run with only the pads replaced. *)

Theorem stream_order :
  (forall messages index,
   holds (Helix.valid_inputs messages index) ->
   let space := helix_space (size messages) (width messages) in
   exists2 reorder : space -> space, bijective reorder & forall c,
     let coins := helix_coins (reorder c) in
     exists output pads q_s helper n res_r,
     [/\ Helix.run messages index (helix_coins c) = Some (Helix.Build_Run output
           (Helix.Build_SenderView messages pads q_s) helper
           (Helix.Build_ReceiverView n index (helix_coins c) res_r)),
         Helix.run_streamed messages index coins = Some (Helix.Build_Run output
           (Helix.Build_SenderView messages (Helix.Coins_pads coins) q_s) helper
           (Helix.Build_ReceiverView n index coins res_r))
       & Tbcs.tbcs q_s pads = Some (Helix.Coins_pads coins) ])
  /\
  (forall messages priorities,
   holds (Priority.valid_inputs messages priorities) ->
   let space := priority_space (size messages) (width messages) in
   exists2 reorder : space -> space, bijective reorder & forall c,
     let coins := priority_coins (reorder c) in
     exists output pads q_s helper res_r,
     [/\ Priority.run messages priorities (priority_coins c) = Some (Priority.Build_Run output
           (Priority.Build_SenderView messages pads q_s) helper
           (Priority.Build_ReceiverView priorities (priority_coins c) res_r)),
         Priority.run_streamed messages priorities coins = Some (Priority.Build_Run output
           (Priority.Build_SenderView messages (Priority.Coins_pads coins) q_s) helper
           (Priority.Build_ReceiverView priorities coins res_r))
       & Permutation.permute q_s pads = Some (Priority.Coins_pads coins) ]).
Proof.
split; first exact: Security.helix_stream_order.
exact: PriorityPrivacy.priority_stream_order.
Qed.

(** * A receiver that cheats *)

Theorem cheating_receiver_bounded :
  (forall pads q_s q_t gen_res,
   gen_res = Helix.gen_res \/ gen_res = Helix.gen_res_streamed ->
   depends_on_at_most 1 (fun messages =>
     let? tree := Helix.fill_tree messages in
     let? res_t := gen_res tree pads q_s in
     Helix.obl_filter res_t q_t))
  /\
  (forall pads q_s q_t gen_res,
   gen_res = Priority.gen_res \/ gen_res = Priority.gen_res_streamed ->
   depends_on_at_most (size q_t) (fun messages =>
     let? res_t := gen_res messages pads q_s in
     Priority.obl_filter res_t q_t)).
Proof.
split; first exact: Cheating.helix_cheating_receiver_bounded.
exact: PriorityCheating.priority_cheating_receiver_bounded.
Qed.

(** * The building blocks *)

(** Position i of TBCS(b, m) holds m[i xor b]. At i = 0 this is the claim of section 5.1. *)
Theorem tbcs_xor b messages :
  holds (Tbcs.valid_tbcs b messages) ->
  exists2 k, Bits.compose b = Some k &
  Tbcs.tbcs b messages
  = Some (mkseq (fun i => picked messages (N.lxor (N.of_nat i) k)) (size messages)).
Proof. exact: TbcsModel.tbcs_xor. Qed.

Theorem tbcs_first b messages index :
  holds (Tbcs.valid_tbcs b messages) -> N.to_nat index < size messages ->
  Bits.decompose index (Vec.len b) = Some b ->
  omap (head [::]) (Tbcs.tbcs b messages) = Some (picked messages index).
Proof. exact: TbcsModel.tbcs_first. Qed.

Theorem tbcs_compose a b messages :
  holds (Tbcs.valid_tbcs b messages) -> size a = size b ->
  exists2 w, Tbcs.tbcs [seq xorb p.1 p.2 | p <- zip a b] messages = Some w &
  (let? between := Tbcs.tbcs b messages in Tbcs.tbcs a between) = Some w.
Proof. exact: TbcsModel.tbcs_compose. Qed.

(** k + 1 shares reconstruct the secret, and any k of them are uniform. *)
Theorem sharing_private k secret :
  (forall coins : k.-tuple bool, exists2 shares,
     Sharing.share secret coins = Some shares
     & size shares = k.+1 /\ Sharing.reconstruct shares = Some secret) /\
  forall missing, missing <= k ->
    same_distribution
      (fun coins : k.-tuple bool =>
         omap (fun shares => take missing shares ++ drop missing.+1 shares)
           (Sharing.share secret coins))
      (fun bits : k.-tuple bool => tval bits).
Proof. exact: SharingPrivate.sharing_private. Qed.

Theorem shuffle_uniform n :
  exists2 f : draw_space n -> {perm 'I_n},
    bijective f & forall draws, Shuffle.shuffle (draws_of draws) = Some (map_of (f draws)).
Proof. exact: ShuffleModel.shuffle_uniform. Qed.

(** A draw is below the bound, and each number below it is accepted for equally many words. *)
Theorem draw_uniform bound :
  holds (Message.valid_sizes bound 1) ->
  (forall word : 4.-tuple 'I_256, exists accepted number,
     Shuffle.draw word bound = Some (accepted, number) /\ N.lt number bound) /\
  forall number, N.lt number bound ->
    N.of_nat #|[pred word : 4.-tuple 'I_256 |
                Shuffle.draw word bound == Some (true, number) :> option (bool * N)]|
    = N.div (N.pow 2 32) bound.
Proof. exact: DrawUniform.draw_uniform. Qed.

(** Uniform bytes give uniform pads. They give uniform draws too, unless they run dry. *)
Theorem tape_uniform n :
  (forall length, holds (Message.valid_sizes (N.of_nat n) (N.of_nat length)) ->
   same_distribution (fun tape : byte_space (n * length) =>
     Tape.pads_from_tape (tval tape) (N.of_nat n) (N.of_nat length)) (@pads_of n length))
  /\
  (forall words (draws : draw_space n),
   holds (Message.valid_sizes (N.of_nat n) 1) -> N.lt (N.of_nat (words * 4)) (N.pow 2 64) ->
   let drawn tape : option (seq N) := omap fst (Tape.draws_from_tape tape (N.of_nat n)) in
   probability (fun tape : byte_space (words * 4) => drawn (tval tape) == Some (draws_of draws))
   = ((1 - dry_probability n (words * 4)) / n`!%:R)%R).
Proof. split; [exact: TapeUniform.pads_uniform | exact: TapeUniform.draws_uniform]. Qed.

(** * What the protocols do not survive *)

(** Definition 1 allows a repeated index, and the helper sees it. *)
Theorem repeated_pick_leaks n length t messages :
  database n length messages -> 2 <= t <= n ->
  exists priorities priorities',
  [/\ size priorities = t, size priorities' = t,
      all (fun p => N.to_nat p < n) (priorities ++ priorities')
    & distinguishable (priority_real Priority.run Priority.Run_helper messages priorities)
                      (priority_real Priority.run Priority.Run_helper messages priorities') ].
Proof. exact: PriorityLeaks.repeated_pick_leaks. Qed.

(** The sender and the helper together recover the picks, from any run. *)
Theorem sender_helper_collusion :
  (exists recover, forall messages index,
   holds (Helix.valid_inputs messages index) -> forall c,
   let together r := recover (Helix.Run_sender r) (Helix.Run_helper r) in
   helix_real Helix.run together messages index c = Some index)
  /\
  (exists recover, forall messages priorities,
   holds (Priority.valid_inputs messages priorities) -> forall c,
   let together r := recover (Priority.Run_sender r) (Priority.Run_helper r) in
   priority_real Priority.run together messages priorities c = Some priorities).
Proof.
split; first exact: Leaks.helix_sender_helper_collusion.
exact: PriorityLeaks.priority_sender_helper_collusion.
Qed.

(** The receiver and the helper together recover the whole database, from any run. *)
Theorem receiver_helper_collusion :
  (exists recover, forall messages index,
   holds (Helix.valid_inputs messages index) -> forall c,
   let together r := recover (Helix.Run_receiver r) (Helix.Run_helper r) in
   helix_real Helix.run together messages index c = Some messages)
  /\
  (exists recover, forall messages priorities,
   holds (Priority.valid_inputs messages priorities) -> forall c,
   let together r := recover (Priority.Run_receiver r) (Priority.Run_helper r) in
   priority_real Priority.run together messages priorities c = Some messages).
Proof.
split; first exact: Leaks.helix_receiver_helper_collusion.
exact: PriorityLeaks.priority_receiver_helper_collusion.
Qed.

(** Two runs that share their pads, with all other coins fresh: the helper can tell whether the
    database changed in between. *)
Theorem pad_reuse_leaks :
  (forall n length messages,
   database n length messages ->
   let twice second (c : helix_space n length * helix_space n length) :=
     let? a := Helix.run messages N0 (helix_coins c.1) in
     let? b := Helix.run second N0 (@helix_coins n length (c.1.1, c.2.2)) in
     Some (Helix.Run_helper a, Helix.Run_helper b) in
   exists2 changed, database n length changed & distinguishable (twice messages) (twice changed))
  /\
  (forall n length messages,
   database n length messages ->
   let twice second (c : priority_space n length * priority_space n length) :=
     let? a := Priority.run messages [:: N0] (priority_coins c.1) in
     let? b := Priority.run second [:: N0] (@priority_coins n length (c.1.1, c.2.2)) in
     Some (Priority.Run_helper a, Priority.Run_helper b) in
   exists2 changed, database n length changed & distinguishable (twice messages) (twice changed)).
Proof.
split; first exact: Leaks.helix_pad_reuse_leaks.
exact: PriorityLeaks.priority_pad_reuse_leaks.
Qed.

(** * The hypotheses can be met *)

Section Witnesses.
Let a : message := [:: U8.literal 1].
Let b : message := [:: U8.literal 2].

Example helix_hypotheses :
  holds (Helix.valid_inputs [:: a; b; a] 2) /\
  holds (Helix.valid_run [:: a; b; a] 2 (Helix.Build_Coins [:: b; b; a; b] [:: true; false])).
Proof. by vm_compute. Qed.

Example priority_hypotheses :
  let numbers := map N.of_nat in
  holds (Priority.valid_inputs [:: a; b; a] (numbers [:: 2; 0])) /\
  holds (Priority.valid_run [:: a; b; a] (numbers [:: 2; 0])
           (Priority.Build_Coins [:: b; b; a] (numbers [:: 0; 0; 1]))).
Proof. by vm_compute. Qed.

(** With the identity for a cipher, Priority delivers; with one that returns zeros, it aborts. *)
Example seeded_hypotheses :
  let seed := nseq 32 (U8.literal 7) in
  let identity (_ block : seq u8) := block in
  let zeros (_ _ : seq u8) := nseq 16 (U8.literal 0) in
  let picks := map N.of_nat [:: 2; 0] in
  [/\ returns_blocks identity /\ returns_blocks zeros,
      holds (HelixSeeded.valid_run [:: a; b; a] 2 (HelixSeeded.Build_Coins seed [:: true; false])),
      holds (PrioritySeeded.valid_run [:: a; b; a] picks seed),
      PrioritySeeded.aborts identity seed 3 = Some false
    & PrioritySeeded.aborts zeros seed 3 = Some true ].
Proof. by split; [split | vm_compute..]. Qed.

Example other_hypotheses :
  [/\ holds (Supersonic.valid_pair (a, b)),
      holds (Records.valid_records [:: [::]; a; a ++ b]),
      holds (Tbcs.valid_tbcs [:: true] [:: a; b]) /\ Bits.decompose 1 1 = Some [:: true],
      holds (Message.valid_sizes Message.MAX_MESSAGES 1)
    & database 2 1 [:: a; b] ].
Proof. by vm_compute. Qed.

End Witnesses.
