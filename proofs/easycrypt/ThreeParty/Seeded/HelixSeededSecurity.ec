(* Helix in seed mode is the streamed run on the seed's pads, and its helper's advantage is that of
   the reduction. *)

require import AllCore Distr DBool DList Prelude Common HelixGames KeystreamGames SeededGames.
require import Runtime Messages Uniform BitStrings TbcsIndex HelixPhases HelixRuns HelixPrivacy.
require import Keystream TapePads.
require Seed Tape Helix HelixSeeded.

lemma tree_limits messages :
  is_database messages => within_limits (2 ^ levels (size messages)) (width messages).
proof.
by move=> [limits _]; have /# := pow2_limit _ (levels_limit (size messages) _); smt().
qed.

lemma helix_seeded_runE aes messages index seed bits :
  returns_blocks aes => 0 <= index => holds (Helix.valid_inputs messages index) =>
  size seed = 32 => size bits = levels (size messages) =>
  let pads = seed_pads aes seed (2 ^ levels (size messages)) (width messages) in
  exists run,
    HelixSeeded.run aes messages index
      {| HelixSeeded.Coins_seed = seed; HelixSeeded.Coins_bits = bits |} = Some run
    /\ run.`HelixSeeded.Run_output = picked messages index
    /\ omap Helix.Run_helper (Helix.run_streamed messages index
         {| Helix.Coins_pads = pads; Helix.Coins_bits = bits |}) = Some run.`HelixSeeded.Run_helper.
proof.
move=> cipher ge0 inputs key count /=.
have /helix_inputs_exact [/tree_limits limits _] := inputs.
have valid : holds (Helix.valid_run messages index
  {| Helix.Coins_pads = seed_pads aes seed (2 ^ levels (size messages)) (width messages);
     Helix.Coins_bits = bits |}) by rewrite valid_runP inputs /fitting /= sized_seed_pads.
rewrite run_streamedE // /outcome /=; move: limits (valid_run_sizes _ _ _ valid); rewrite /= -count.
move=> limits [#] database limit below in_tree _ short fit pads_fit; have [full _] := fit.
have position := xor_index_range index bits.
rewrite /HelixSeeded.run /= gen_queryE //= fill_treeE //= /HelixSeeded.gen_res get_first 1:/# /=.
rewrite -/(width _) (sized_width _ _ _ (pow2_gt0 _) fit) full padsE //=.
rewrite (gen_res_streamedE (width messages)) //=.
rewrite obl_filterE ?size_helper_share ?size_otp_each ?size_swapped //=.
rewrite composeE ?size_helper_share //= number_helper_share.
rewrite picked_otp_each ?size_swapped ?full // picked_swapped ?full // xor_indexK //.
rewrite size_otp (size_picked _ _ _ _ fit) // (pad_atE _ _ (2 ^ size bits)) //=.
rewrite retrieveE ?(size_picked _ _ _ _ fit) ?(size_picked _ _ _ _ pads_fit) //= picked_filled //.
smt().
qed.

lemma helix_seeded_correct aes messages index coins :
  returns_blocks aes => 0 <= index => holds (HelixSeeded.valid_run messages index coins) =>
  omap HelixSeeded.Run_output (HelixSeeded.run aes messages index coins)
  = Some (picked messages index).
proof.
move=> cipher ge0; rewrite /HelixSeeded.valid_run /Seed.valid_seed /Seed.SEED_BYTES.
have := helix_seeded_runE aes messages index
  coins.`HelixSeeded.Coins_seed coins.`HelixSeeded.Coins_bits.
have := helix_inputs_exact messages index.
case: (Helix.valid_inputs _ _) => [|[]] //= [[limits _] _].
by rewrite heightE /#.
qed.

lemma helix_coins_of_bytes n length :
  within_limits (2 ^ levels n) length =>
  helix_coins n length
  = dlet (dbytes (2 ^ levels n * length)) (fun tape => dlet (dbytes 0) (fun _ =>
      dmap (dlist {0,1} (levels n)) (fun bits =>
        {| Helix.Coins_pads = oget (Tape.pads_from_tape tape (2 ^ levels n) length);
           Helix.Coins_bits = bits |}))).
proof.
move=> limits; rewrite /helix_coins /pads_and_bits dmap_dprodE -oget_tape_pads // dlet_dmap.
by apply: eq_dlet => // tape /=; rewrite /dbytes (dlist0 _ 0) // dlet_unit.
qed.

section.
declare module D <: HelixHelper.Distinguisher.

lemma helix_on_keystream &m cipher database pick :
  returns_blocks cipher => 0 <= pick => holds (Helix.valid_inputs database pick) =>
  Pr[HelixSeededReal(D).main(cipher, database, pick) @ &m : res]
  = Pr[HelixKeystream.Real(HelixReduction(D)).main(cipher, database, pick) @ &m : res].
proof.
move=> blocks ge0 ^inputs /helix_inputs_exact [/tree_limits limits _].
byequiv (: ={glob D, arg} /\ arg{1} = (cipher, database, pick) ==> ={res}) => //.
proc; inline *; wp; call (: true); auto => /> seed /size_seed key bits in_bits.
have count := supp_dlist_size _ _ _ (levels_ge0 _) in_bits.
have /= [run [-> [_]]] := helix_seeded_runE _ _ _ _ _ blocks ge0 inputs key count.
by rewrite pad_streamE //= => ->.
qed.

lemma helix_on_uniform_bytes &m database pick :
  holds (Helix.valid_inputs database pick) =>
  Pr[HelixKeystream.Ideal(HelixReduction(D)).main(database, pick) @ &m : res]
  = Pr[HelixStreamedHelper.Real(D).main(database, pick) @ &m : res].
proof.
case/helix_inputs_exact => /tree_limits limits _.
byequiv (: ={glob D, arg} /\ arg{1} = (database, pick) ==> ={res}) => //.
proc; inline *; wp; call (: true).
swap {1} [3..4] -2; sp; rndsem* {1} 0.
conseq (: _ ==> ={coins}) => //; rnd; skip => &1 &2 [#] *; subst.
by rewrite helix_coins_of_bytes.
qed.

lemma helix_seeded_helper_private &m aes messages index :
  returns_blocks aes => 0 <= index => holds (Helix.valid_inputs messages index) =>
  `| Pr[HelixSeededReal(D).main(aes, messages, index) @ &m : res]
     - Pr[HelixHelper.Ideal(HelixHelperSimulator, D).main(messages, index) @ &m : res] |
  = `| Pr[HelixKeystream.Real(HelixReduction(D)).main(aes, messages, index) @ &m : res]
       - Pr[HelixKeystream.Ideal(HelixReduction(D)).main(messages, index) @ &m : res] |.
proof.
move=> cipher ge0 inputs.
rewrite helix_on_keystream // helix_on_uniform_bytes // (helix_streamed_helper_private D) //.
by do 3! congr; byequiv => //; sim.
qed.
end section.
