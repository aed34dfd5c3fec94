(** The theorems on the two-party protocols, for all sizes. Theorems.v includes them, and says how to
    read a statement.

    [p] holds the primitives, and Definitions/PrimitiveLaws.v all that is assumed of them. Nothing
    here rests on hardness: the computational reductions are the papers' own, and the two-round
    extension has none. A run returns [Some None] if a party aborts. The other notions are in
    Definitions/BaseOt.v. *)

From mathcomp Require Import all_ssreflect.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Distribution Real Ideal PrimitiveLaws BaseOt OtExtension.
From VerifiedOT.Generated Require Bytes Group Message Oracle Pairs Robust Simplest Endemic.
From VerifiedOT.Generated Require KeyAgreement Naive Popf Extension Iknp KeyTree Seed TwoRound.
From VerifiedOT.Common Require ToyPrimitives.
From VerifiedOT.BaseOt Require Encryption SimplestKeys SimplestRun Agreement Batching EndemicRun.
From VerifiedOT.BaseOt Require PopfCorrect.
From VerifiedOT.Extension Require Consistency ExtensionCorrect IknpSecurity KeyTreeCorrect.
From VerifiedOT.Extension Require TwoRoundCorrect.

Local Notation holds condition := (condition = Some true).

(** * Simplest OT *)

Section Simplest.
Variables (p : Primitives.Primitives) (order : nat) (multiple : nat -> seq u8).
Hypotheses (group : group_laws p order multiple) (hashes : hash_law p).

(** Random OT: in each instance the sender has n keys, and the receiver the one that it chose. *)
Theorem simplest_random_correct session y choices x n length :
  holds (Simplest.setup'requires p y) ->
  holds (Message.has_sizes x (Vec.len choices) Bytes.WIDTH) ->
  all (fun choice => N.ltb choice n) choices ->
  exists s r keys,
    [/\ Simplest.setup p y = Some s,
        Simplest.choose p s choices x = Some r,
        Simplest.sender_keys p session y r n length = Some keys,
        holds (Simplest.has_lists keys (Vec.len choices) n length)
      & Simplest.receiver_keys p session s choices x length = Some (picked_each keys choices) ].
Proof. exact: (SimplestKeys.simplest_random_correct group session length hashes). Qed.

(** The run aborts if S or some Rⁱ is the identity. If not, it returns the chosen messages. *)
Theorem simplest_correct session messages choices coins :
  holds (Simplest.valid_run session messages choices coins) ->
  exists s r,
    [/\ Simplest.setup p (Simplest.Coins_y coins) = Some s,
        Simplest.choose p s choices (Simplest.Coins_x coins) = Some r
      & omap (omap Simplest.Run_output) (Simplest.run p session messages choices coins)
        = Some (if identity_element \in s :: r then None else Some (picked_each messages choices)) ].
Proof. exact: SimplestRun.simplest_correct group hashes. Qed.

(** Lemma 1: whatever S the sender gets accepted, the Rⁱ are uniform and independent elements. They
    are all that the receiver sends. *)
Theorem simplest_receiver_private s choices :
  holds (Group.accepts_element p s) ->
  same_distribution
    (fun x : scalar_space (size choices) order => Simplest.choose p s choices (scalars_of x))
    (fun ks : scalar_space (size choices) order => [seq multiple (nat_of_ord k) | k <- ks]).
Proof. exact: (SimplestKeys.simplest_receiver_private group). Qed.

End Simplest.

(** * Its encryption (Lemma 3) *)

Theorem robust_correct key m :
  holds (Robust.valid_key key m) ->
  exists e,
    [/\ Robust.encrypt key m = Some e, holds (Robust.opens key e) & Robust.decrypt key e = Some m].
Proof. exact: Encryption.robust_correct. Qed.

(** Definition 1: a uniform ciphertext, drawn before the message is known, can be explained. *)
Theorem robust_non_committing (m : message) :
  same_distribution
    (fun key : (size m + 16).-tuple 'I_256 => omap (fun e => (e, tval key)) (Robust.encrypt key m))
    (fun e : (size m + 16).-tuple 'I_256 => (tval e, explain e m)).
Proof. exact: Encryption.robust_non_committing. Qed.

(** For Definition 2: two keys open one ciphertext only if their tags of 128 bits collide. *)
Theorem robust_one_tag key key' e :
  holds (Robust.opens key e) -> holds (Robust.opens key' e) -> tag_of key = tag_of key'.
Proof. exact: Encryption.robust_one_tag. Qed.

(** * Batch endemic OT *)

Section Endemic.
Variable p : Primitives.Primitives.
Hypothesis laws : base_ot_laws p.

(** For each of the four POPFs, on strings and on elements. *)
Theorem popf_correct f x y coins :
  holds (Popf.valid_program p f y coins) ->
  exists phi,
    [/\ Popf.program p f x y coins = Some phi,
        Popf.accepts_phi p f phi = Some (~~ holds_identity f phi)
      & Popf.eval p f phi x = Some y ].
Proof. exact: PopfCorrect.popf_correct laws. Qed.

(** For each of the three key agreements. *)
Theorem agreement_correct agreement a secret :
  holds (KeyAgreement.valid_scalar agreement a) ->
  holds (KeyAgreement.valid_secret p agreement secret) ->
  exists m_1 m_2 shared,
    [/\ KeyAgreement.message_1 p agreement a = Some m_1
        /\ KeyAgreement.message_2 p agreement secret = Some m_2,
        KeyAgreement.accepts_message_1 p agreement m_1 = Some (~~ degenerate p agreement m_1),
        KeyAgreement.accepts_message_2 p agreement m_2
        = Some (~~ ((agreement == KeyAgreement.DIFFIE_HELLMAN) && (m_2 == identity_element))),
        KeyAgreement.shared_1 p agreement a m_2 = Some shared
      & KeyAgreement.shared_2 p agreement secret m_1 = Some shared ].
Proof. exact: Agreement.agreement_correct laws. Qed.

(** The run aborts on the identity or on a point of small order. If it meets none, the receiver has
    the chosen key of each pair. *)
Theorem endemic_correct batch choices length a coins :
  holds (Endemic.run'requires p batch choices length a coins) ->
  let agreement := Endemic.Batch_agreement batch in
  exists f m_1 phis pairs keys,
    [/\ [/\ Endemic.popf_of batch = Some f,
            KeyAgreement.message_1 p agreement a = Some m_1
          & Endemic.choose p batch choices coins = Some phis ],
        Endemic.run p batch choices length a coins
        = Some (if degenerate p agreement m_1 || has (meets_identity p f) phis then None
                else Some {| Endemic.Run_pairs := pairs; Endemic.Run_keys := keys;
                             Endemic.Run_m_1 := m_1; Endemic.Run_phis := phis |}),
        holds (Pairs.has_pairs pairs (Vec.len choices) length)
      & Pairs.chosen pairs choices = Some keys ].
Proof. exact: EndemicRun.endemic_correct laws. Qed.

End Endemic.

(** * Batching *)

(** A receiver may repeat any message that the sender accepts. A naive sender then has the same keys
    in every instance, whatever its hash. *)
Theorem naive_batching_broken p length count :
  (forall session y r n,
     holds (Group.accepts_element p r) ->
     holds (Group.accepts_elements p (nseq count r)) /\
     exists keys, Naive.simplest_keys p session y (nseq count r) n length = Some (nseq count keys))
  /\
  (forall batch a phi,
     base_ot_laws p -> holds (Endemic.valid_batch batch) ->
     holds (Endemic.accepts_phis p batch [:: phi]) ->
     holds (Endemic.accepts_phis p batch (nseq count phi)) /\
     exists pair, Naive.endemic_keys p batch a (nseq count phi) length = Some (nseq count pair)).
Proof.
by split=> *; [apply: Batching.naive_simplest_broken | apply: Batching.naive_endemic_broken].
Qed.

(** Whatever the receiver sends, each key of instance i is the hash of an input that no other
    instance, session or purpose has. *)
Theorem batch_inputs_differ p length i :
  N.lt i (N.pow 2 64) ->
  (forall session y rs n r j,
     holds (Oracle.valid_session session) -> Vec.get rs i = Some r -> N.lt j n ->
     exists keys input,
       [/\ Simplest.sender_keys p session y rs n length = Some keys,
           simplest_input p session i j y r = Some input,
           picked (nth [::] keys (N.to_nat i)) j = hash p input length
         & only_for Oracle.SIMPLEST_KEY session i input ])
  /\
  (forall batch a phis phi j,
     base_ot_laws p -> holds (Endemic.valid_batch batch) ->
     holds (Endemic.accepts_phis p batch phis) -> Vec.get phis i = Some phi ->
     exists pairs input,
       [/\ Endemic.sender_keys p batch a phis length = Some pairs,
           endemic_input p batch i j a phi = Some input,
           omap (if j then snd else fst) (Vec.get pairs i) = Some (hash p input length)
         & only_for Oracle.AGREED_KEY (Endemic.Batch_session batch) i input ]).
Proof.
by split=> *; [apply: Batching.simplest_inputs_differ | apply: Batching.endemic_inputs_differ].
Qed.

Theorem purposes_differ :
  uniq [:: Oracle.SIMPLEST_KEY; Oracle.AGREED_KEY; Oracle.POPF_CIPHER; Oracle.POPF_MASK;
           Oracle.ROW_KEY; Oracle.TRANSCRIPT; Oracle.CHALLENGE; Oracle.TREE_NODE; Oracle.TREE_LEAF].
Proof. by vm_compute. Qed.

(** * OT extension

    The coins and the simulators are in Definitions/OtExtension.v. κ is 128 or 256, but only 128
    in the two-round extension. *)

Section Extension.
Variable p : Primitives.Primitives.
Hypothesis laws : iknp_laws p.

(** Over ideal base OTs, whatever their masks, the receiver obtains the messages that it chose. *)
Theorem iknp_correct session messages choices s masks :
  holds (Iknp.valid_run messages choices s masks) ->
  exists2 run, Iknp.run p session messages choices s masks = Some run
  & Pairs.chosen messages choices = Some (Iknp.Run_output run).
Proof. exact: IknpSecurity.iknp_correct. Qed.

(** Over uniform masks, the sender's view does not depend on the choices, however it picks s.
    This is [Iknp.run] only: neither [Extension.run] nor [TwoRound.run] is proved private. *)
Theorem iknp_receiver_private session messages choices s :
  holds (Pairs.valid_pairs messages) -> size choices = size messages ->
  holds (Iknp.valid_kappa (Vec.len s)) ->
  same_distribution
    (fun c : mask_space (size s) (column_length (size messages)) =>
       omap Iknp.Run_sender (Iknp.run p session messages choices s (masks_of c)))
    (iknp_sender_sim messages s).
Proof. exact: IknpSecurity.iknp_receiver_private. Qed.

(** That space holds each valid list of masks exactly once. *)
Theorem iknp_masks_exact kappa bytes :
  injective (@masks_of kappa bytes) /\ forall masks,
  holds (Pairs.has_pairs masks (N.of_nat kappa) (N.of_nat bytes))
  <-> exists c : mask_space kappa bytes, masks = masks_of c.
Proof. exact: IknpSecurity.iknp_masks_exact. Qed.

(** From seeds, over all segments: the sender has a pair of keys for each OT, and the receiver the
    halves that it chose. *)
Theorem extension_correct plan choices s seeds :
  holds (Extension.run'requires p plan choices s seeds) ->
  exists run,
    [/\ Extension.run p plan choices s seeds = Some run,
        holds (Pairs.has_pairs (Extension.Run_pairs run)
                 (Extension.Plan_count plan) (Extension.Plan_length plan))
      & Pairs.chosen (Extension.Run_pairs run) choices = Some (Extension.Run_keys run)].
Proof. exact: ExtensionCorrect.extension_correct. Qed.

(** The same in two rounds. The run is aborted exactly if the base OTs are, so an honest receiver
    never fails the consistency check. *)
Theorem two_round_correct batch plan choices s sender receiver :
  base_ot_laws p -> polyval_law p ->
  holds (TwoRound.run'requires p batch plan choices s sender receiver) ->
  exists base run,
    [/\ Endemic.run p batch s Seed.SEED_BYTES (TwoRound.ReceiverCoins_a receiver) sender = Some base,
        TwoRound.run p batch plan choices s sender receiver
        = Some (if base is Some _ then Some run else None),
        holds (Pairs.has_pairs (TwoRound.Run_pairs run)
                 (Extension.Plan_count plan) (Extension.Plan_length plan))
      & Pairs.chosen (TwoRound.Run_pairs run) choices = Some (TwoRound.Run_keys run)].
Proof. by move=> base_laws; apply: TwoRoundCorrect.two_round_correct. Qed.

End Extension.

(** Over uniform masks and a uniform blind, the sender's masks and one segment's proof do not depend
    on its column of choices. [proof_real] is written by hand around [TwoRound.prove], so this says
    nothing of how [TwoRound.reply] makes the masks or appends the blind. *)
Theorem two_round_proof_private p digest k s choices :
  hash_law p -> polyval_law p -> 16 %| size choices ->
  same_distribution (proof_real p digest k s choices) (proof_sim p digest k s (size choices)).
Proof. exact: Consistency.two_round_proof_private. Qed.

(** 1-out-of-n, for any n ≥ 1: the keys that [path] chooses decrypt the message at the index. *)
Theorem key_tree_correct p session tree pairs messages index :
  hash_law p -> holds (KeyTree.valid_encrypt session pairs messages) ->
  N.lt index (Vec.len messages) ->
  exists e choices keys,
    [/\ KeyTree.encrypt p session tree pairs messages = Some e,
        KeyTree.path (Vec.len messages) index = Some choices,
        Pairs.chosen pairs choices = Some keys,
        holds (KeyTree.valid_decrypt session keys index e)
      & KeyTree.decrypt p session tree keys index e = Some (picked messages index)].
Proof. by move=> hashes; apply: KeyTreeCorrect.key_tree_correct. Qed.

(** * The hypotheses can be met *)

Theorem base_ot_laws_consistent : base_ot_laws ToyPrimitives.toy.
Proof. exact: ToyPrimitives.toy_laws. Qed.

Theorem extension_laws_consistent : iknp_laws ToyPrimitives.toy /\ polyval_law ToyPrimitives.toy.
Proof. exact: ToyPrimitives.toy_extension_laws. Qed.

Section Witnesses.
Let p := ToyPrimitives.toy.
Let bytes (first : N) (length : nat) := U8.literal first :: zeros length.-1.
Let session := zeros 32.

Example simplest_completes :
  let messages := [:: [:: bytes 1 2; bytes 2 2; bytes 3 2]; [:: bytes 4 2; bytes 5 2; bytes 6 2]] in
  let choices := map N.of_nat [:: 2; 0] in
  let coins := Simplest.Build_Coins (bytes 2 32) [:: bytes 1 32; bytes 3 32] in
  holds (Simplest.valid_run session messages choices coins) /\
  holds (omap isSome (Simplest.run p session messages choices coins)).
Proof. by vm_compute. Qed.

(** Ten pairs of a POPF and a key agreement are valid, and each has a run that is not aborted. *)
Example endemic_completes :
  let coins := [:: Endemic.Build_Coins (KeyAgreement.Build_Secret (bytes 3 32) (U8.literal 193))
                                       (bytes 1 64)] in
  let completes batch :=
    (Endemic.run'requires p batch [:: true] 16 (bytes 2 32) coins == Some true)
    && (omap isSome (Endemic.run p batch [:: true] 16 (bytes 2 32) coins) == Some true) in
  let tags count := [seq U8.literal (N.of_nat k) | k <- iota 0 count] in
  count completes [seq Endemic.Build_Batch popf agreement session | popf <- tags 4, agreement <- tags 3]
  = 10.
Proof. by vm_compute. Qed.

(** The two-round extension has valid inputs on which its base OTs, and so its run, are not aborted. *)
Example two_round_completes :
  let batch := Endemic.Build_Batch Popf.FEISTEL KeyAgreement.MOELLER session in
  let plan := Extension.Build_Plan session 2 16 in
  let s := nseq 128 true in
  let secret := KeyAgreement.Build_Secret (bytes 3 32) (U8.literal 193) in
  let sender := nseq 128 (Endemic.Build_Coins secret (bytes 1 64)) in
  let receiver := TwoRound.Build_ReceiverCoins (bytes 2 32) [:: bytes 5 16] in
  holds (TwoRound.run'requires p batch plan [:: true; false] s sender receiver) /\
  holds (omap isSome (Endemic.run p batch s Seed.SEED_BYTES (bytes 2 32) sender)).
Proof. by vm_compute. Qed.

End Witnesses.
