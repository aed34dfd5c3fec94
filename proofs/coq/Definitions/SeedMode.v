(** Seed mode: its real world, and the simulators of its sender and its receiver. The helper's are
    those of Ideal.v. As there, only a simulator's arguments matter. The cipher is public. *)

From mathcomp Require Import all_ssreflect.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Real Ideal.
From VerifiedOT.Generated Require Bits Seed HelixSeeded PrioritySeeded.

(** All that any theorem assumes of the cipher. *)
Definition returns_blocks (aes : Seed.Cipher) : Prop :=
  forall key block, size key = 32 -> size block = 16 -> size (aes key block) = 16.

Definition byte_space (count : nat) := count.-tuple 'I_256.

Definition seed_space := byte_space 32.

(** * Helix *)

(** A seed, and a bit for each level of the tree. *)
Definition helix_seeded_space (n : nat) := (seed_space * (up_log 2 n).-tuple bool)%type.

Definition helix_seeded_coins {n} (c : helix_seeded_space n) :=
  {| HelixSeeded.Coins_seed := tval c.1; HelixSeeded.Coins_bits := c.2 |}.

Definition helix_seeded_real {V} aes (view : HelixSeeded.Run -> V) messages (index : usize)
    (c : helix_seeded_space (size messages)) : option V :=
  omap view (HelixSeeded.run aes messages index (helix_seeded_coins c)).

Definition helix_seeded_sender_sim (messages : seq message)
    (c : helix_seeded_space (size messages)) :=
  {| HelixSeeded.SenderView_messages := messages;
     HelixSeeded.SenderView_seed := tval c.1;
     HelixSeeded.SenderView_q_s := c.2 |}.

Definition helix_seeded_receiver_sim aes (n length : nat) (index : usize) (output : message)
    (c : helix_seeded_space n) :=
  let position := N.lxor index (odflt N0 (Bits.compose c.2)) in
  let pad := odflt [::] (Seed.pad_at aes (tval c.1) position (N.of_nat length)) in
  {| HelixSeeded.ReceiverView_n := N.of_nat n;
     HelixSeeded.ReceiverView_index := index;
     HelixSeeded.ReceiverView_coins := helix_seeded_coins c;
     HelixSeeded.ReceiverView_res_r := otp output pad |}.

(** * Priority

    A view is [None] if the run is aborted. So a real view is [Some None] then, and [None] only if
    something panics. *)

Definition priority_seeded_real {V} aes (view : PrioritySeeded.Run -> V) messages
    (priorities : seq usize) (seed : seed_space) : option (option V) :=
  omap (omap view) (PrioritySeeded.run aes messages priorities (tval seed)).

Definition unless_aborted {V} aes (seed : seed_space) (n : nat) (view : V) : option V :=
  if PrioritySeeded.aborts aes (tval seed) (N.of_nat n) is Some false then Some view else None.

(** It is not given t. *)
Definition priority_seeded_sender_sim aes (messages : seq message) (seed : seed_space) :=
  unless_aborted aes seed (size messages)
    {| PrioritySeeded.SenderView_messages := messages;
       PrioritySeeded.SenderView_seed := tval seed |}.

Definition priority_seeded_receiver_sim aes (n length : nat) (priorities : seq usize)
    (output : seq message) (seed : seed_space) :=
  let kept := let? q_t := PrioritySeeded.gen_query aes (tval seed) (N.of_nat n) priorities in
              PrioritySeeded.setup aes (tval seed) q_t (N.of_nat length) in
  unless_aborted aes seed n
    {| PrioritySeeded.ReceiverView_n := N.of_nat n;
       PrioritySeeded.ReceiverView_priorities := priorities;
       PrioritySeeded.ReceiverView_seed := tval seed;
       PrioritySeeded.ReceiverView_res_r := otp_each output (odflt [::] kept) |}.
