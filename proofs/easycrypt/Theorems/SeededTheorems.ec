(* Helix and Priority in seed mode. Theorems.ec says how to read a statement. *)

require import AllCore IntDiv Distr Prelude Common.
require import HelixGames PriorityGames KeystreamGames SeededGames.
require Helix HelixSeeded Priority PrioritySeeded Seed.
require DrawsUniform HelixSeededSecurity Keystream PrioritySeededRun PrioritySeededSecurity.

lemma helix_seeded_correct aes messages index coins :
  returns_blocks aes => 0 <= index => holds (HelixSeeded.valid_run messages index coins) =>
  omap HelixSeeded.Run_output (HelixSeeded.run aes messages index coins)
  = Some (picked messages index).
proof. exact: HelixSeededSecurity.helix_seeded_correct. qed.

lemma priority_seeded_correct aes messages picks seed :
  returns_blocks aes => holds (PrioritySeeded.valid_run messages picks seed) =>
  exists aborted,
    PrioritySeeded.aborts aes seed (size messages) = Some aborted /\
    omap (omap PrioritySeeded.Run_output) (PrioritySeeded.run aes messages picks seed)
    = Some (if aborted then None else Some (picked_in_order messages picks)).
proof. exact: PrioritySeededRun.priority_seeded_correct. qed.

(* The helper's advantage is that of an explicit adversary against the keystream. *)
lemma helix_seeded_helper_private (D <: HelixHelper.Distinguisher) &m aes messages index :
  returns_blocks aes => 0 <= index => holds (Helix.valid_inputs messages index) =>
  `| Pr[HelixSeededReal(D).main(aes, messages, index) @ &m : res]
     - Pr[HelixHelper.Ideal(HelixHelperSimulator, D).main(messages, index) @ &m : res] |
  = `| Pr[HelixKeystream.Real(HelixReduction(D)).main(aes, messages, index) @ &m : res]
       - Pr[HelixKeystream.Ideal(HelixReduction(D)).main(messages, index) @ &m : res] |.
proof. exact: (HelixSeededSecurity.helix_seeded_helper_private D). qed.

lemma priority_seeded_helper_private (D <: PriorityHelper.Distinguisher) &m aes messages picks :
  returns_blocks aes => holds (Priority.valid_inputs messages picks) =>
  `| Pr[PrioritySeededReal(D).main(aes, messages, picks) @ &m : res]
     - Pr[PriorityHelper.Ideal(PriorityHelperSimulator, D).main(messages, picks) @ &m : res] |
  <= `| Pr[PriorityKeystream.Real(PriorityReduction(D)).main(aes, messages, picks) @ &m : res]
        - Pr[PriorityKeystream.Ideal(PriorityReduction(D)).main(messages, picks) @ &m : res] |
     + dry_probability (size messages).
proof. exact: (PrioritySeededSecurity.priority_seeded_helper_private D). qed.

lemma seeded_abort_rare n : within_limits n 1 => dry_probability n < 2%r ^ (-196).
proof. by case=> limits _; apply: DrawsUniform.seeded_abort_rare. qed.

(* The reductions would hold of a keystream that repeats itself too. This one is counter mode, and
   no block is encrypted twice, within a stream or across the two. *)
lemma keystream_counter_mode aes seed stream count :
  returns_blocks aes => size seed = 32 => 0 <= count < Usize.values =>
  Seed.keystream aes seed stream 0 count
  = Some (mkseq (fun k =>
      nth witness (aes seed (oget (Seed.counter_block stream (k %/ 16)))) (k %% 16)) count).
proof. exact: Keystream.keystream_counter_mode. qed.

lemma counter_block_injective stream stream' i j :
  0 <= i < Usize.values => 0 <= j < Usize.values =>
  Seed.counter_block stream i = Seed.counter_block stream' j => stream = stream' /\ i = j.
proof. exact: Keystream.counter_blocks_distinct. qed.

lemma streams_differ : Seed.PAD_STREAM <> Seed.DRAW_STREAM.
proof. exact: Keystream.streams_differ. qed.

(* The last two, joined. *)
lemma counter_blocks_distinct :
  Seed.PAD_STREAM <> Seed.DRAW_STREAM /\
  forall stream stream' i j, 0 <= i < Usize.values => 0 <= j < Usize.values =>
    Seed.counter_block stream i = Seed.counter_block stream' j => stream = stream' /\ i = j.
proof. by split; [exact: streams_differ | exact: counter_block_injective]. qed.
