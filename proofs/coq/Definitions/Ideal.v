(** The ideal world: the functionality of section 4, and the simulators of Figs. 3 to 8.

    A simulator's arguments are all that it knows: its party's input and output, and the public
    sizes. Its last argument is its own uniform coins. Only these types matter to a theorem; a wrong
    body would just make it false. *)

From mathcomp Require Import all_ssreflect fingroup perm.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Real.
From VerifiedOT.Generated Require Bits Shuffle Helix Priority Supersonic.

(** * The functionality *)

Definition picked (messages : seq message) (index : usize) : message :=
  nth [::] messages (N.to_nat index).

Definition picked_in_order (messages : seq message) (priorities : seq usize) : seq message :=
  [seq picked messages index | index <- priorities].

(** * Tools of the simulators *)

Definition otp (m pad : message) : message := [seq U8.xor p.1 p.2 | p <- zip m pad].

Definition otp_each (ms pads : seq message) : seq message := [seq otp p.1 p.2 | p <- zip ms pads].

Definition map_of {n} (w : {perm 'I_n}) : seq usize :=
  [seq N.of_nat (nat_of_ord (w i)) | i <- enum 'I_n].

(** * Helix *)

(** Fig. 3. *)
Definition helix_sender_sim (messages : seq message)
    (c : helix_space (size messages) (width messages)) :=
  {| Helix.SenderView_messages := messages;
     Helix.SenderView_pads := pads_of c.1;
     Helix.SenderView_q_s := c.2 |}.

(** Fig. 4. *)
Definition helix_helper_sim (n length : nat) (c : helix_space n length) :=
  {| Helix.HelperView_q_t := c.2; Helix.HelperView_res_t := pads_of c.1 |}.

(** Fig. 5. *)
Definition helix_receiver_sim (n length : nat) (index : usize) (output : message)
    (c : helix_space n length) :=
  {| Helix.ReceiverView_n := N.of_nat n;
     Helix.ReceiverView_index := index;
     Helix.ReceiverView_coins := helix_coins c;
     Helix.ReceiverView_res_r := otp output (picked (pads_of c.1) index) |}.

(** Fig. 5 for the streamed order, in which the kept pad is elsewhere. *)
Definition helix_streamed_receiver_sim (n length : nat) (index : usize) (output : message)
    (c : helix_space n length) :=
  let position := N.lxor index (odflt N0 (Bits.compose c.2)) in
  {| Helix.ReceiverView_n := N.of_nat n;
     Helix.ReceiverView_index := index;
     Helix.ReceiverView_coins := helix_coins c;
     Helix.ReceiverView_res_r := otp output (picked (pads_of c.1) position) |}.

(** * Priority *)

(** Fig. 6. It is not given t. *)
Definition priority_sender_sim (messages : seq message)
    (c : pad_space (size messages) (width messages) * {perm 'I_(size messages)}) :=
  {| Priority.SenderView_messages := messages;
     Priority.SenderView_pads := pads_of c.1;
     Priority.SenderView_q_s := map_of c.2 |}.

(** Fig. 7, with the t positions drawn without replacement. *)
Definition priority_helper_sim (n length t : nat) (c : pad_space n length * {perm 'I_n}) :=
  {| Priority.HelperView_q_t := take t (map_of c.2); Priority.HelperView_res_t := pads_of c.1 |}.

(** Fig. 8. *)
Definition priority_receiver_sim (n length : nat) (priorities : seq usize) (output : seq message)
    (c : priority_space n length) :=
  {| Priority.ReceiverView_priorities := priorities;
     Priority.ReceiverView_coins := priority_coins c;
     Priority.ReceiverView_res_r := otp_each output (picked_in_order (pads_of c.1) priorities) |}.

(** Fig. 8 for the streamed order. *)
Definition priority_streamed_receiver_sim (n length : nat) (priorities : seq usize)
    (output : seq message) (c : priority_space n length) :=
  let w : seq N := odflt [::] (Shuffle.shuffle (draws_of c.2)) in
  let positions := [seq N.of_nat (index p w) | p : N <- priorities] in
  {| Priority.ReceiverView_priorities := priorities;
     Priority.ReceiverView_coins := priority_coins c;
     Priority.ReceiverView_res_r := otp_each output (picked_in_order (pads_of c.1) positions) |}.

(** * Supersonic (section 4.3 of its paper) *)

Definition supersonic_sender_sim (messages : message * message)
    (c : supersonic_space (size messages.1)) :=
  {| Supersonic.SenderView_messages := messages;
     Supersonic.SenderView_keys := (tval c.1.1, tval c.1.2);
     Supersonic.SenderView_q_1 := c.2 |}.

Definition supersonic_helper_sim (length : nat) (c : supersonic_space length) :=
  {| Supersonic.HelperView_q_2 := c.2; Supersonic.HelperView_res := (tval c.1.1, tval c.1.2) |}.

Definition supersonic_receiver_sim (length : nat) (s : bool) (output : message)
    (c : supersonic_space length) :=
  {| Supersonic.ReceiverView_s := s;
     Supersonic.ReceiverView_coins := supersonic_coins c;
     Supersonic.ReceiverView_reply := otp output (if s then c.1.2 else c.1.1) |}.
