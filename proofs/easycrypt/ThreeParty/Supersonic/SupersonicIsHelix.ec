(* Supersonic OT is Helix at n = 2: the same runs, on the same inputs and coins. *)

require import AllCore IntDiv Distr DBool Prelude Common Runtime Messages Uniform.
require import HelixGames SupersonicGames BitStrings TbcsIndex HelixPhases HelixRuns.
require Helix Message Supersonic Swap Tbcs.

(* Phase by phase *)

lemma setup_is_helix keys s : Helix.setup (as_list keys) (b2i s) = Supersonic.setup keys s.
proof. by case: keys => k0 k1; case: s. qed.

lemma supersonic_gen_queryE s bit : Supersonic.gen_query s bit = Some (bit, s <> bit).
proof. by rewrite /Supersonic.gen_query shareE. qed.

lemma gen_query_of_two s bit : Helix.gen_query 2 (b2i s) [bit] = Some ([bit], [s <> bit]).
proof.
rewrite gen_queryE ?levels2 //= /helper_share /binary /= mkseq1 /= Ring.IntID.expr0.
by case: s.
qed.

lemma fill_tree_of_two messages : Helix.fill_tree (as_list messages) = Some (as_list messages).
proof.
rewrite /Helix.fill_tree /as_list /Vec.get /= leavesE //= levels2 Ring.IntID.expr1 subE //=.
by rewrite nseq0.
qed.

lemma tbcs_of_two bit p : Tbcs.tbcs [bit] (as_list p) = omap as_list (Swap.controlled_swap bit p).
proof.
have two : size (as_list p) = 2 ^ size [bit] by rewrite /= Ring.IntID.expr1.
by rewrite tbcsE // -subtree_root //; move=> {two}; case: p => x y; case: bit.
qed.

lemma gen_res_is_helix messages keys q_1 :
  Helix.gen_res (as_list messages) (as_list keys) [q_1]
  = omap as_list (Supersonic.gen_res messages keys q_1).
proof.
case: messages keys => [m0 m1] [k0 k1]; rewrite /Helix.gen_res /Supersonic.gen_res.
rewrite /Message.xor_each /for_range {1 2 3}/as_list /= 2?range_ltn // range_geq //= /Vec.get /=.
case: (Message.xor m0 k0) => //= e0; case: (Message.xor m1 k1) => //= e1.
exact: (tbcs_of_two q_1 (e0, e1)).
qed.

lemma obl_filter_is_helix p q_2 : Helix.obl_filter (as_list p) [q_2] = Supersonic.obl_filter p q_2.
proof. by rewrite /Helix.obl_filter tbcs_of_two; case: p => x y; case: q_2. qed.

(* This needs no hypothesis: on invalid input, one panics exactly when the other does. *)
lemma supersonic_is_helix messages s coins :
  omap as_helix (Supersonic.run messages s coins)
  = Helix.run (as_list messages) (b2i s) (as_helix_coins coins).
proof.
case: coins => keys bit; rewrite /Supersonic.run /Helix.run /as_helix_coins /=.
rewrite setup_is_helix (: size (as_list messages) = 2) // gen_query_of_two supersonic_gen_queryE.
case: (Supersonic.setup keys s) => //= key; rewrite fill_tree_of_two /= gen_res_is_helix.
case: (Supersonic.gen_res messages keys bit) => //= p; rewrite obl_filter_is_helix.
case: (Supersonic.obl_filter p (s <> bit)) => //= reply.
rewrite /Supersonic.retrieve /Helix.retrieve; case: (Message.xor reply key) => //= output.
by rewrite /as_helix.
qed.

(* The preconditions *)

lemma supersonic_inputs_exact (messages : pair) :
  holds (Supersonic.valid_pair messages) <=> is_database (as_list messages).
proof.
case: messages => m0 m1; rewrite /Supersonic.valid_pair /Message.valid_pad /= valid_sizesE.
by rewrite /is_database /sized /width /as_list /= /#.
qed.

lemma valid_inputs_is_helix messages s :
  holds (Supersonic.valid_pair messages) <=> holds (Helix.valid_inputs (as_list messages) (b2i s)).
proof. by rewrite supersonic_inputs_exact helix_inputs_exact; case: s. qed.

op keys_fit (length : int) (keys : pair) : bool = size keys.`1 = length /\ size keys.`2 = length.

lemma supersonic_valid_runP messages coins :
  holds (Supersonic.valid_run messages coins) <=>
  holds (Supersonic.valid_pair messages) /\
  keys_fit (size messages.`1) coins.`Supersonic.Coins_keys.
proof.
case: messages coins => [m0 m1] [[k0 k1] bit].
rewrite /Supersonic.valid_run /Supersonic.valid_gen_res /Supersonic.valid_pair /Message.valid_pad.
by rewrite /= !valid_sizesE /keys_fit /= /#.
qed.

lemma fitting_of_two length keys bit :
  fitting 2 length (as_list keys) [bit] <=> keys_fit length keys.
proof. by rewrite /fitting levels2 Ring.IntID.expr1 /sized /as_list /keys_fit. qed.

lemma valid_run_is_helix messages s coins :
  holds (Supersonic.valid_run messages coins) <=>
  holds (Helix.valid_run (as_list messages) (b2i s) (as_helix_coins coins)).
proof.
rewrite supersonic_valid_runP valid_runP -valid_inputs_is_helix.
by rewrite -(fitting_of_two _ _ coins.`Supersonic.Coins_bit) /as_helix_coins /width /as_list.
qed.

(* The coins *)

lemma keys_and_bit_uniform length :
  0 <= length => uniform_on (keys_and_bit length) (fun (x : _ * _) => keys_fit length x.`1).
proof.
move=> /dbytes_uniform key; have keys := uniform_on_dprod _ _ _ _ key key.
by apply: (uniform_on_equiv _ _ _ (uniform_on_dprod _ _ _ _ keys dbool_uniform)) => /#.
qed.

lemma supersonic_coins_uniform length :
  0 <= length =>
  uniform_on (supersonic_coins length) (fun c => keys_fit length c.`Supersonic.Coins_keys).
proof.
pose parts c := (c.`Supersonic.Coins_keys, c.`Supersonic.Coins_bit).
by move=> /keys_and_bit_uniform uniform; apply: (uniform_on_dmap _ parts _ _ _ uniform) => /#.
qed.

lemma supersonic_coins_exact messages :
  holds (Supersonic.valid_pair messages) =>
  uniform_on (supersonic_coins (size messages.`1))
    (fun coins => holds (Supersonic.valid_run messages coins)).
proof.
move=> valid; apply: (uniform_on_equiv _ _ _ (supersonic_coins_uniform _ (size_ge0 messages.`1))).
by move=> coins /=; rewrite supersonic_valid_runP valid.
qed.

lemma supersonic_correct messages s coins :
  holds (Supersonic.valid_run messages coins) =>
  omap Supersonic.Run_output (Supersonic.run messages s coins) = Some (chosen messages s).
proof.
move=> /(valid_run_is_helix _ s) /(helix_correct _ _ _ (b2i_ge0 s)); rewrite -supersonic_is_helix.
have -> : picked (as_list messages) (b2i s) = chosen messages s by case: s.
by case: (Supersonic.run messages s coins) => //= run; rewrite /as_helix.
qed.
