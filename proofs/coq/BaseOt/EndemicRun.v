(** The batch endemic OT gives the receiver the keys that it chose. *)

From mathcomp Require Import all_ssreflect.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Real PrimitiveLaws BaseOt.
From VerifiedOT.Generated Require Endemic KeyAgreement Oracle Pairs Popf Primitives.
From VerifiedOT.Lemmas Require Import Runtime Messages Strings PairsModel.
From VerifiedOT.BaseOt Require Import Elements PopfCorrect Agreement.

Set Implicit Arguments.
Unset Strict Implicit.

Definition no_coins := Endemic.Build_Coins (KeyAgreement.Build_Secret [::] ord0) [::].

Section Batch.
Variables (p : Primitives.Primitives) (batch : Endemic.Batch).

Local Notation agreement := (Endemic.Batch_agreement batch).
Local Notation on_elements := (in_group agreement).

Definition batch_popf : Popf.Popf :=
  Popf.Build_Popf (Endemic.Batch_popf batch) on_elements (Endemic.Batch_session batch).

Local Notation f := batch_popf.
Local Notation well_shaped := (shaped f (is_value p on_elements)).

Lemma popf_ofE : Endemic.popf_of batch = Some f.
Proof. by rewrite /Endemic.popf_of /batch_popf; case: agreement. Qed.

Lemma valid_batch_popf : Endemic.valid_batch batch = Some true -> Popf.valid_popf f = Some true.
Proof. by rewrite /Endemic.valid_batch popf_ofE. Qed.

Lemma valid_batch_total : exists ok, Endemic.valid_batch batch = Some ok.
Proof.
rewrite /Endemic.valid_batch popf_ofE; step; rewrite /Popf.valid_popf valid_sessionE; step.
by case: (Popf.Popf_kind _); case: ifP; eexists.
Qed.

Lemma valid_chooseP choices coins : Endemic.valid_choose p batch choices coins = Some true ->
  [/\ Endemic.valid_batch batch = Some true, within_limits (size choices) 1, size coins = size choices
    & forall i, i < size choices ->
      KeyAgreement.valid_secret p agreement (Endemic.Coins_secret (nth no_coins coins i)) = Some true
      /\ size (Endemic.Coins_popf (nth no_coins coins i)) = 64].
Proof.
pose fine c := (KeyAgreement.valid_secret p agreement (Endemic.Coins_secret c) == Some true)
               && (size (Endemic.Coins_popf c) == 64).
rewrite /Endemic.valid_choose (valid_sizesE _ 1); have [ok ->] := valid_batch_total.
case: ok => //; step; case: ifP => // limits; rewrite (allE (p := fine)) => [|c]; last first.
  rewrite /fine (eqbE _ 64).
  by have [[] ->] := valid_secret_total p agreement (Endemic.Coins_secret c).
step; rewrite eqbE => -[/andP[/(all_nthP no_coins) each /eqP counted]].
by split=> // i; rewrite -counted => /each /andP[/eqP ? /eqP].
Qed.

Definition tagged_input i (j : bool) (m_1 m_2 shared : seq u8) : seq u8 :=
  odflt [::] (Endemic.key_input batch #i j m_1 m_2 shared).

Lemma key_input_query i j m_1 m_2 shared : exists data,
  Endemic.key_input batch #i j m_1 m_2 shared
  = Some (query Oracle.Purpose_AgreedKey (Endemic.Batch_session batch) i data).
Proof.
rewrite /Endemic.key_input -fun_if.
by case: (Endemic.Batch_popf _); case: agreement; step; rewrite oracle_inputE; eexists.
Qed.

Lemma key_inputE i j m_1 m_2 shared :
  Endemic.key_input batch #i j m_1 m_2 shared = Some (tagged_input i j m_1 m_2 shared).
Proof. by rewrite /tagged_input; have [data ->] := key_input_query i j m_1 m_2 shared. Qed.

Definition value_at (phi : seq u8) (j : bool) : seq u8 := odflt [::] (Popf.eval p f phi j).

Definition sender_input a i j phi : seq u8 :=
  let shared := odflt [::] (KeyAgreement.shared_1 p agreement a (value_at phi j)) in
  tagged_input i j (first_message p agreement a) (value_at phi j) shared.

Lemma sender_input_query a i j phi : exists data,
  sender_input a i j phi = query Oracle.Purpose_AgreedKey (Endemic.Batch_session batch) i data.
Proof.
rewrite /sender_input /tagged_input; move: (odflt _ (KeyAgreement.shared_1 _ _ _ _)) => shared.
have [data ->] := key_input_query i j (first_message p agreement a) (value_at phi j) shared.
by exists data.
Qed.

Definition key_pair a length i phi : Pairs.Pair :=
  (hash p (sender_input a i false phi) length, hash p (sender_input a i true phi) length).

Definition key_pairs a length (phis : seq (seq u8)) : seq Pairs.Pair :=
  mkseq (fun i => key_pair a length i (nth [::] phis i)) (size phis).

Definition accepted_phi (phi : seq u8) : bool := well_shaped phi && ~~ meets_identity p f phi.

Hypotheses (laws : base_ot_laws p) (valid : Endemic.valid_batch batch = Some true).

Lemma value_atP phi j : well_shaped phi ->
  Popf.eval p f phi j = Some (value_at phi j) /\ is_value p on_elements (value_at phi j).
Proof.
have [hashes cipher [order [multiple group]] _] := laws; rewrite /value_at.
by case/(eval_value (valid_batch_popf valid) hashes cipher group j) => v ->.
Qed.

Lemma accepts_phisE phis : Endemic.accepts_phis p batch phis = Some (all accepted_phi phis).
Proof.
rewrite /Endemic.accepts_phis popf_ofE; apply: allE => phi.
rewrite accepts_phiE (shaped_accepted p (valid_batch_popf valid)) /accepted_phi /meets_identity; step.
case shape: (shaped _ _ _) => //; case: (holds_identity f phi) => //.
have [[-> first] [-> second]] := (value_atP false shape, value_atP true shape); step.
rewrite !accepts_message_2E /accepted first second !inE !(inj_eq Some_inj) /=.
by rewrite ![identity_element == _]eq_sym; case: on_elements; case: (value_at phi false == _).
Qed.

Lemma endemic_inputE a i j phi :
  well_shaped phi -> endemic_input p batch #i j a phi = Some (sender_input a i j phi).
Proof.
case/(value_atP j) => evaluated /size_value /(shared_1_total p agreement a) [shared agreed].
rewrite /endemic_input /sender_input message_1E popf_ofE; step; rewrite evaluated; step.
by rewrite agreed; apply: key_inputE.
Qed.

Lemma sender_keyE a i j phi length : well_shaped phi ->
  Endemic.sender_key p batch #i j a phi length = Some (hash p (sender_input a i j phi) length).
Proof.
case/(value_atP j) => evaluated /size_value /(shared_1_total p agreement a) [shared agreed].
rewrite /Endemic.sender_key /sender_input message_1E popf_ofE; step; rewrite evaluated; step.
by rewrite agreed; step; rewrite key_inputE.
Qed.

Lemma endemic_sender_keysE a phis length : all well_shaped phis ->
  Endemic.sender_keys p batch a phis length = Some (key_pairs a length phis).
Proof.
move/(all_nthP [::]) => each; apply: for_push => i v inside.
by rewrite (getE [::]) //; step; rewrite !sender_keyE ?each.
Qed.

Lemma paired_key_pairs a length phis : paired (size phis) length (key_pairs a #length phis).
Proof. by have [hashes _ _ _] := laws; apply: paired_mkseq => i [] _; apply: hashes. Qed.

Section Honest.
Variables (choices : seq bool) (coins : seq Endemic.Coins) (a : seq u8).
Hypotheses (fitting : Endemic.valid_choose p batch choices coins = Some true) (scalar : size a = 32).

Let secret i := Endemic.Coins_secret (nth no_coins coins i).

Definition honest_phi i : seq u8 :=
  let m_2 := odflt [::] (KeyAgreement.message_2 p agreement (secret i)) in
  odflt [::] (Popf.program p f (nth false choices i) m_2 (Endemic.Coins_popf (nth no_coins coins i))).

Definition honest_phis : seq (seq u8) := mkseq honest_phi (size choices).

Lemma honest_instance i : i < size choices ->
  let choice := nth false choices i in
  let m_2 := value_at (honest_phi i) choice in
  [/\ KeyAgreement.message_2 p agreement (secret i) = Some m_2,
      Popf.program p f choice m_2 (Endemic.Coins_popf (nth no_coins coins i)) = Some (honest_phi i),
      well_shaped (honest_phi i)
    & KeyAgreement.shared_2 p agreement (secret i) (first_message p agreement a)
      = Some (odflt [::] (KeyAgreement.shared_1 p agreement a m_2))].
Proof.
have [hashes cipher [order [multiple group]] curve] := laws.
have [_ _ _ each] := valid_chooseP fitting; case/each => usable long.
have [m_2 [shared [sent value one two]]] := shared_agree group curve scalar usable.
have [phi [programmed shape evaluated]] :=
  program_value (f := f) hashes cipher group (nth false choices i) value long.
have -> : honest_phi i = phi by rewrite /honest_phi sent; cbn [oapp]; rewrite programmed.
by cbv zeta; rewrite /value_at evaluated; cbn [oapp]; rewrite one.
Qed.

Lemma honest_shaped : all well_shaped honest_phis.
Proof. by rewrite all_map; apply/all_iotaP => i /honest_instance[]. Qed.

Lemma endemic_chooseE : Endemic.choose p batch choices coins = Some honest_phis.
Proof.
have [_ _ counted _] := valid_chooseP fitting; apply: for_push => i v inside.
have [sent programmed _ _] := honest_instance inside.
rewrite (getE no_coins) ?counted // (getE false) // popf_ofE; step.
by rewrite sent; step; rewrite programmed.
Qed.

Lemma endemic_receiver_keysE length :
  Endemic.receiver_keys p batch (first_message p agreement a) choices coins length
  = Some (halves (key_pairs a length honest_phis) choices).
Proof.
have [_ _ counted _] := valid_chooseP fitting; apply: for_push => i v inside.
have [sent _ _ agreed] := honest_instance inside.
rewrite (getE no_coins) ?counted // (getE false) //; step; rewrite sent agreed; step.
by rewrite key_inputE !nth_mkseq ?size_mkseq //; case: (nth false choices i).
Qed.

Lemma honest_accepted : all accepted_phi honest_phis = ~~ has (meets_identity p f) honest_phis.
Proof. by rewrite (all_predI well_shaped (predC _)) honest_shaped all_predC. Qed.

End Honest.
End Batch.

Lemma endemic_correct p batch choices length a coins : base_ot_laws p ->
  Endemic.run'requires p batch choices length a coins = Some true ->
  let agreement := Endemic.Batch_agreement batch in
  exists f m_1 phis pairs keys,
    [/\ [/\ Endemic.popf_of batch = Some f, KeyAgreement.message_1 p agreement a = Some m_1
          & Endemic.choose p batch choices coins = Some phis],
        Endemic.run p batch choices length a coins
        = Some (if degenerate p agreement m_1 || has (meets_identity p f) phis then None
                else Some (Endemic.Build_Run pairs keys m_1 phis)),
        Pairs.has_pairs pairs (Vec.len choices) length = Some true
      & Pairs.chosen pairs choices = Some keys].
Proof.
move=> laws; have [_ _ [order [multiple group]] curve] := laws.
rewrite /Endemic.run'requires has_widthE -[length]N2Nat.id; move: (N.to_nat length) => {}length.
case: eqP => // scalar fitting; set agreement := Endemic.Batch_agreement batch.
have [valid _ _ _] := valid_chooseP fitting.
pose phis := honest_phis p batch choices coins; pose pairs := key_pairs p batch a #length phis.
have programmed := endemic_chooseE laws fitting scalar.
have shape : paired (size choices) length pairs.
  by have := paired_key_pairs batch laws a length phis; rewrite size_mkseq.
exists (batch_popf batch), (first_message p agreement a), phis, pairs, (halves pairs choices).
split; [by rewrite popf_ofE message_1E | | by rewrite has_pairsE shape |]; last first.
  by rewrite chosenE ?(paired_size shape).
rewrite /Endemic.run message_1E programmed; step.
rewrite (accepts_first_message _ group) // accepts_phisE // (honest_accepted laws fitting scalar).
rewrite endemic_sender_keysE ?(honest_shaped laws fitting scalar) // endemic_receiver_keysE //.
by case: (degenerate _ _ _); case: (has _ _).
Qed.
