(** The coins and the simulators with which the theorems on OT extension are stated. As in Ideal.v,
    only a simulator's arguments matter. None is given the choices. *)

From mathcomp Require Import all_ssreflect.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Real Ideal.
From VerifiedOT.Generated Require Pairs Iknp TwoRound.

(** The spec's [column_bytes]. *)
Definition column_length (count : nat) : nat := (count + 127) %/ 128 * 16.

(** What ideal base OTs draw: [kappa] pairs of masks of [bytes] bytes. *)
Definition mask_space (kappa bytes : nat) := (pad_space kappa bytes * pad_space kappa bytes)%type.

Definition masks_of {kappa bytes} (c : mask_space kappa bytes) : seq Pairs.Pair :=
  zip (pads_of c.1) (pads_of c.2).

(** The masks and the corrections are uniform and independent. *)
Definition iknp_sender_sim (messages : seq Pairs.Pair) (s : seq bool)
    (c : mask_space (size s) (column_length (size messages))) :=
  {| Iknp.SenderView_messages := messages;
     Iknp.SenderView_s := s;
     Iknp.SenderView_masks := pads_of c.1;
     Iknp.SenderView_u := pads_of c.2 |}.

(** * One segment of the two-round extension, with [bytes] bytes of choices *)

(** The masks, which are a block longer, and the blind. *)
Definition proof_space (kappa bytes : nat) :=
  (mask_space kappa (bytes + 16) * 16.-tuple 'I_256)%type.

(** What the sender obtains: its masks from the base OTs, and the receiver's proof. *)
Definition proof_real p digest (k : usize) (s : seq bool) (choices : seq u8)
    (c : proof_space (size s) (size choices)) :=
  let? masks := Pairs.chosen (masks_of c.1) s in
  let? proof := TwoRound.prove p digest k (masks_of c.1) (choices ++ c.2) in
  Some (masks, proof).

(** The masks, the corrections and x are uniform and independent, and t is what passes the check. *)
Definition proof_sim p digest (k : usize) (s : seq bool) (bytes : nat)
    (c : proof_space (size s) bytes) :=
  let masks := pads_of c.1.1 in
  let u := pads_of c.1.2 in
  let key := odflt [::] (TwoRound.challenge p digest k u) in
  let q := odflt [::] (Iknp.matrix_q s masks u) in
  let t i := let hashed := odflt [::] (TwoRound.column_hash p key (nth [::] q i)) in
             if nth false s i then otp hashed c.2 else hashed in
  (masks, TwoRound.Build_Proof u c.2 (mkseq t (size s))).
