(** What Helix does not survive: two parties that pool their views, and pads that are used twice. *)

From mathcomp Require Import all_ssreflect.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Distribution Real Ideal Sizes.
From VerifiedOT.Generated Require Helix.
From VerifiedOT.Lemmas Require Import Runtime Messages Counting Xor BitsModel.
From VerifiedOT.ThreeParty.Helix Require Import Phases Runs Security.

(** The two shares add up to the index. *)
Theorem helix_sender_helper_collusion :
  exists recover, forall messages index, Helix.valid_inputs messages index = Some true -> forall c,
  helix_real Helix.run (fun r => recover (Helix.Run_sender r) (Helix.Run_helper r)) messages index c
  = Some index.
Proof.
exists (fun s h => #(nxor (value (Helix.HelperView_q_t h)) (value (Helix.SenderView_q_s s)))).
move=> messages index valid c; rewrite helix_realE //=.
by rewrite value_helper_share ?(index_small valid (helix_coins_fit c)) // nxornK N2Nat.id.
Qed.

(** The receiver's coins undo the sender's reordering and decrypt every ciphertext. *)
Theorem helix_receiver_helper_collusion :
  exists recover, forall messages index, Helix.valid_inputs messages index = Some true -> forall c,
  helix_real Helix.run (fun r => recover (Helix.Run_receiver r) (Helix.Run_helper r))
    messages index c
  = Some messages.
Proof.
exists (fun r h =>
  let: Helix.Build_ReceiverView n _ (Helix.Build_Coins pads bits) _ := r in
  take (N.to_nat n) (otp_each (xor_order (value bits) (Helix.HelperView_res_t h)) pads)).
move=> messages index valid c; rewrite helix_realE //=.
have /valid_inputsP[/sized_tree tree_shape _] := valid; have pads_shape := sized_pads_of c.1.
rewrite (xor_orderK (sized_size (sized_otp_each tree_shape pads_shape))) ?value_tuple //.
by rewrite (otp_eachK tree_shape pads_shape) Nat2N.id tree_of_cat take_size_cat.
Qed.

(** The ciphertext that the helper forwards. *)
Definition forwarded (h : Helix.HelperView) : message :=
  nth [::] (Helix.HelperView_res_t h) (value (Helix.HelperView_q_t h)).

Lemma forwarded_first {n length messages} (c : helix_space n length) : database n length messages ->
  exists2 r, Helix.run messages N0 (helix_coins c) = Some r &
    forwarded (Helix.Run_helper r) = otp (nth [::] messages 0) (nth [::] (pads_of c.1) 0).
Proof.
case/databaseP/andP=> limits shape; have /andP[some _] := limits.
have formed := sized_well_formed limits shape.
move: (sized_size shape) (sized_width shape some) => ? ?; subst n length.
have valid : Helix.valid_inputs messages N0 = Some true by apply/valid_inputsP.
have fit := helix_coins_fit c; rewrite (runE valid fit); eexists; first by [].
rewrite /forwarded (nth_helper_share valid fit); first by rewrite /picked nth_otp_each nth_tree.
by rewrite (sized_size (sized_otp_each (sized_tree formed) fit.1)) size_tuple.
Qed.

(** On the same pad, the helper forwards the same ciphertext only for the same message. *)
Theorem helix_pad_reuse_leaks n length messages :
  database n length messages ->
  let twice second (c : helix_space n length * helix_space n length) :=
    let? a := Helix.run messages N0 (helix_coins c.1) in
    let? b := Helix.run second N0 (@helix_coins n length (c.1.1, c.2.2)) in
    Some (Helix.Run_helper a, Helix.Run_helper b) in
  exists2 changed, database n length changed & distinguishable (twice messages) (twice changed).
Proof.
move=> held twice; pose test views := forwarded views.1 == forwarded views.2.
have [[some _] _ _ _] := held; have /databaseP/andP[_ shape] := held.
have testE second c : database n length second ->
    omap test (twice second c) = Some (nth [::] messages 0 == nth [::] second 0).
  move=> held'; have /databaseP/andP[_ shape'] := held'; rewrite /twice.
  have [a -> aE] := forwarded_first c.1 held.
  have [b -> bE] := forwarded_first ((c.1.1, c.2.2) : helix_space n length) held'.
  rewrite /test [LHS]/= aE bE; congr Some; apply/eqP/eqP => [|-> //].
  move/(congr1 (otp^~ (nth [::] (pads_of c.1.1) 0))).
  rewrite !otpK // (sized_nth (sized_pads_of _)) ?expn_gt0 //.
    by rewrite (sized_nth shape').
  by rewrite (sized_nth shape).
have [other changed differs] := another_database held.
exists other => //; pose zero := zero_coins n length.
apply: (distinguished_by (test := test) (a' := (zero, zero))) => [c|c|].
- by case: (twice _ _) (testE _ c held) => //= views [->].
- by case: (twice _ _) (testE _ c changed).
case: (twice _ _) (testE _ (zero, zero) changed) => // views [testE']; rewrite [oapp _ _ _]testE'.
by rewrite eq_sym.
Qed.
