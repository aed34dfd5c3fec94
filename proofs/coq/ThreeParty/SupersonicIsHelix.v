(** Supersonic OT is Helix OT on two messages, so Helix's theorems carry over. *)

From mathcomp Require Import all_ssreflect.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Distribution Real Ideal Sizes Renaming.
From VerifiedOT.Generated Require Helix Supersonic.
From VerifiedOT.Lemmas Require Import Runtime Counting Messages.
From VerifiedOT.ThreeParty.Helix Require Import Exactness Security.

Lemma tbcs_two b e0 e1 : Tbcs.tbcs [:: b] [:: e0; e1] = Some (if b then [:: e1; e0] else [:: e0; e1]).
Proof. by case: b. Qed.

Lemma xor_each_two m0 m1 k0 k1 : Message.xor_each [:: m0; m1] [:: k0; k1]
  = let? e0 := Message.xor m0 k0 in let? e1 := Message.xor m1 k1 in Some [:: e0; e1].
Proof.
rewrite /Message.xor_each lenE !for_rangeS for_range0; step; rewrite !(getE [::]) //; cbn [bind nth].
by case: (Message.xor m0 k0).
Qed.

Lemma supersonic_is_helix m0 m1 s k0 k1 bit :
  omap as_helix (Supersonic.run (m0, m1) s (Supersonic.Build_Coins (k0, k1) bit))
  = Helix.run [:: m0; m1] (N.b2n s) (Helix.Build_Coins [:: k0; k1] [:: bit]).
Proof.
rewrite /Helix.run /Helix.gen_res /Helix.obl_filter /Helix.retrieve.
rewrite /Supersonic.run /Supersonic.gen_res /Supersonic.retrieve.
cbn [Helix.Coins_pads Helix.Coins_bits Supersonic.Coins_keys Supersonic.Coins_bit fst snd].
have -> : Helix.setup [:: k0; k1] (N.b2n s) = Some (if s then k1 else k0) by case: s.
have -> : Supersonic.setup (k0, k1) s = Some (if s then k1 else k0) by case: s.
have -> : Helix.gen_query (Vec.len [:: m0; m1]) (N.b2n s) [:: bit] = Some ([:: bit], [:: xorb bit s]).
  by case: s; case: bit.
have -> : Supersonic.gen_query s bit = Some (bit, xorb bit s) by case: s; case: bit.
have -> : Helix.fill_tree [:: m0; m1] = Some [:: m0; m1] by [].
step; rewrite xor_each_two.
case: (Message.xor m0 k0) => [e0|]; last by [].
case: (Message.xor m1 k1) => [e1|]; last by [].
step; rewrite tbcs_two; step.
by case: bit; rewrite tbcs_two; case: s; rewrite /= /Vec.get /=; case: (Message.xor _ _).
Qed.

Definition pair_of (messages : seq message) := (nth [::] messages 0, nth [::] messages 1).

Section Coins.
Context {length : nat}.

Definition lift (c : supersonic_space length) : helix_space 2 length :=
  (to_pads _ _ [:: tval c.1.1; tval c.1.2], [tuple of nseq _ c.2]).

Lemma lift_pads c : pads_of (lift c).1 = [:: tval c.1.1; tval c.1.2].
Proof. by rewrite to_padsK // /sized up_lognn //= !size_tuple !eqxx. Qed.

Lemma lift_bits c : (lift c).2 = [:: c.2] :> seq bool.
Proof. by []. Qed.

Lemma lift_bij : bijective lift.
Proof.
apply: inj_card_bij => [[[k0 k1] b] [[k0' k1'] b'] same|].
  move: (lift_pads (k0, k1, b)) (lift_bits (k0, k1, b)); rewrite same lift_pads lift_bits.
  by move=> -[/val_inj -> /val_inj ->] [->].
by rewrite !card_prod !card_tuple up_lognn // !expn1 mulnn.
Qed.

End Coins.

Lemma real_by_helix {V W} {view : Supersonic.Run -> V} (helix_view : Helix.Run -> W) h m0 m1 s c :
  (forall r, view r = h (helix_view (as_helix r))) ->
  supersonic_real view (m0, m1) s c
  = omap h (helix_real Helix.run helix_view [:: m0; m1] (N.b2n s) (lift c)).
Proof.
move=> renamed; rewrite /helix_real /helix_coins (@lift_pads (size m0)) (@lift_bits (size m0)).
rewrite -supersonic_is_helix /supersonic_real /supersonic_coins.
by case: (Supersonic.run _ _ _) => //= r; rewrite renamed.
Qed.

Lemma valid_pair_helix m0 m1 s :
  Supersonic.valid_pair (m0, m1) = Some true -> Helix.valid_inputs [:: m0; m1] (N.b2n s) = Some true.
Proof.
rewrite /Supersonic.valid_pair /Message.valid_pad (valid_sizesE 1) eqbE /= => -[/andP[limits same]].
by rewrite /Helix.valid_inputs valid_messagesE /well_formed /sized /= eqxx same [within_limits _ _]limits; case: s.
Qed.

Local Ltac destruct_run := case=> ? [[? ?] [? ?] ?] [? [? ?]] [[] [[? ?] ?] ?].

Section Security.
Variables (m0 m1 : message) (s : bool).
Hypothesis valid_pair : Supersonic.valid_pair (m0, m1) = Some true.
Local Notation real view := (supersonic_real view (m0, m1) s).
Local Notation output := (if s then m1 else m0).

Let valid := valid_pair_helix _ _ s valid_pair.
Let bij := @lift_bij (size m0).
Let padsE := @lift_pads (size m0).
Let bitsE := @lift_bits (size m0).
Let outputE : picked [:: m0; m1] (N.b2n s) = output. Proof. by case: (s). Qed.

Lemma correct c : real Supersonic.Run_output c = Some output.
Proof.
rewrite (real_by_helix Helix.Run_output id); last by destruct_run.
rewrite /helix_real helix_correct ?outputE //; apply/(helix_coins_exact _ _ _ valid).
by exists (lift c); split=> // -[p b]; case: (lift c) => p' b' [/pads_of_inj -> /val_inj ->].
Qed.

Lemma sender_private :
  same_distribution (real Supersonic.Run_sender) (supersonic_sender_sim (m0, m1)).
Proof.
pose h v := Supersonic.Build_SenderView (pair_of (Helix.SenderView_messages v))
  (pair_of (Helix.SenderView_pads v)) (head false (Helix.SenderView_q_s v)).
apply: (same_transport (h := h) bij bij _ _ (helix_sender_private _ _ valid)) => c.
  by apply: real_by_helix; destruct_run.
by rewrite /helix_sender_sim padsE bitsE.
Qed.

Lemma helper_private :
  same_distribution (real Supersonic.Run_helper) (supersonic_helper_sim (size m0)).
Proof.
pose h v := Supersonic.Build_HelperView (head false (Helix.HelperView_q_t v))
  (pair_of (Helix.HelperView_res_t v)).
apply: (same_transport (h := h) bij bij _ _ (helix_helper_private _ _ valid)) => c.
  by apply: real_by_helix; destruct_run.
by rewrite /helix_helper_sim padsE bitsE.
Qed.

Lemma receiver_private :
  same_distribution (real Supersonic.Run_receiver) (supersonic_receiver_sim (size m0) s output).
Proof.
pose h v := let: Helix.Build_ReceiverView _ index (Helix.Build_Coins pads bits) reply := v in
  Supersonic.Build_ReceiverView (N.odd index)
    (Supersonic.Build_Coins (pair_of pads) (head false bits)) reply.
apply: (same_transport (h := h) bij bij _ _ (helix_receiver_private _ _ valid)) => c.
  by apply: real_by_helix; destruct_run.
by rewrite /helix_receiver_sim /helix_coins outputE padsE bitsE; case: (s).
Qed.

End Security.
