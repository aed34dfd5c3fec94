(** A Supersonic run in Helix's terms: a pair becomes a list of two, and a bit a list of one. *)

From mathcomp Require Import all_ssreflect.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Generated Require Helix Supersonic.

Definition as_helix (r : Supersonic.Run) : Helix.Run :=
  let: Supersonic.Build_Run output
         (Supersonic.Build_SenderView (m0, m1) (k0, k1) q_1)
         (Supersonic.Build_HelperView q_2 (e0, e1))
         (Supersonic.Build_ReceiverView s (Supersonic.Build_Coins (r0, r1) bit) reply) := r in
  Helix.Build_Run output
    (Helix.Build_SenderView [:: m0; m1] [:: k0; k1] [:: q_1])
    (Helix.Build_HelperView [:: q_2] [:: e0; e1])
    (Helix.Build_ReceiverView 2 (N.b2n s) (Helix.Build_Coins [:: r0; r1] [:: bit]) reply).
