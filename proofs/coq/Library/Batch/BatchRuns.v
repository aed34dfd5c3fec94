(** A batch sends what the spec's runs do, each on its own coins. *)

From VerifiedOT.Library.Batch Require Export BatchCoins.
From VerifiedOT.ThreeParty.Helix Require Phases.
From VerifiedOT.ThreeParty.Priority Require Import PriorityInputs.

Set Implicit Arguments.
Unset Strict Implicit.

Lemma inputP protocol n length t messages picks : is_input protocol n length t (messages, picks) ->
  [/\ within_limits (N.to_nat n) (N.to_nat length), sized (N.to_nat n) (N.to_nat length) messages,
      len picks = t, are_picks n picks & protocol = ByHelix -> t = 1].
Proof.
case; rewrite -{1}[n]N2Nat.id -{1}[length]N2Nat.id has_sizesE => -[shape] <- accepted.
have [/andP[limits _] wanted single] :
    [/\ well_formed messages, are_picks (len messages) picks & protocol = ByHelix -> len picks = 1].
  case: protocol accepted => [[index -> /Phases.valid_inputsP[? ?]]|].
    by split=> //; apply: one_pick; rewrite -[index]N2Nat.id; apply/N.ltb_lt; rewrite ltbE.
  rewrite priority_inputsE => -[/and4P[? some /distinctP ? /all_belowP ?]].
  by split=> //; split=> //; rewrite /len; lia.
move: limits wanted; rewrite {1}/len (sized_size shape) N2Nat.id => /[dup] /andP[some _].
by rewrite (sized_width shape).
Qed.

Lemma sized_inputs protocol n length t (inputs : seq Input) :
  (forall input, input \in inputs -> is_input protocol n length t input) ->
  sized (N.to_nat (n * len inputs)) (N.to_nat length) (flatten (map fst inputs)).
Proof.
elim: inputs => [|[messages picks] inputs IH] each; first by rewrite N.mul_0_r.
have /inputP[_ /andP[/eqP count first] _ _ _] := each _ (mem_head _ _).
have /IH/andP[/eqP total others] : forall input, input \in inputs -> is_input protocol n length t input.
  by move=> input found; apply: each; rewrite inE found orbT.
by rewrite /sized /= size_cat all_cat count total first others len_cons; lia.
Qed.

Section Plan.
Variable plan : Plan.
Hypothesis valid : is_plan plan.
Local Notation n := (count_of plan).
Local Notation length := (length_of plan).
Local Notation t := (Plan_picks_each plan).
Local Notation transfers := (Plan_transfers plan).
Local Notation unit := (unit_of plan).
Local Notation protocol := (protocol_of plan).

Let spec_runE messages own coins flat picks q_s pads k :
  k < transfers -> is_input protocol n length t (messages, own) ->
  row (n * length) flat k = flatten messages -> row t picks k = own ->
  makes plan coins (row (sender_each plan) q_s k) ->
  spec_run (messages, own) (coins, pads_in plan (row unit pads k))
  = Some (transfer_sent plan flat q_s (helper_query plan q_s picks) pads k).
Proof.
move=> inside input own_messages own_picks; have [/andP[some _] shape _ [_ below _] _] := inputP input.
have [pads_shape same_pads] := pads_inP (len_row unit pads k); have [_ _ _ _] := valid.
have [_ _] := input.
rewrite /transfer_sent row_helper_query // own_messages /order_of /positions_of.
rewrite /protocol_of /sender_each.
case: coins => [bits|draws] + + [kind fit]; rewrite kind; last first.
  move=> _ square; rewrite square in pads_shape same_pads * => ->.
  rewrite /spec_run (priority_transcriptE shape _ pads_shape fit) ?same_pads ?cats0 ?own_picks
    ?N2Nat.id //.
  by apply/all_belowP; rewrite N2Nat.id.
move=> [index one accepted] [tree single].
move: own_picks; rewrite one single !row_one => -[->] [->].
have count : len messages = n by rewrite /len (sized_size shape) N2Nat.id.
rewrite /spec_run helix_transcriptE ?same_pads ?count ?(sized_width shape) ?N2Nat.id -?tree //.
rewrite /Phases.coins_fit /Phases.height_of (sized_width shape) // (sized_size shape); split=> //.
by rewrite -[(2 ^ _)%nat]Nat2N.id of_nat_exp2 -log2_upE N2Nat.id -tree.
Qed.

Variable inputs : seq Input.
Hypothesis count : len inputs = transfers.
Hypothesis each_valid : forall input, input \in inputs -> is_input protocol n length t input.
Local Notation input k := (nth ([::], [::]) inputs k).
Local Notation all_messages := (flatten (map fst inputs)).
Local Notation all_picks := (flatten (map snd inputs)).

Let total : size inputs = N.to_nat transfers. Proof. by rewrite -count Nat2N.id. Qed.

Let input_valid k : #k < transfers -> is_input protocol n length t ((input k).1, (input k).2).
Proof. by rewrite -surjective_pairing => ?; apply/each_valid/mem_nth; rewrite total; lia. Qed.

Let rows_of T (z : Zero T) (field : Input -> seq T) each :
  (forall k, #k < transfers -> len (field (input k)) = each) -> let v := flatten (map field inputs) in
  len v = transfers * each /\ forall k, #k < transfers -> row each v #k = field (input k).
Proof.
move=> whole; rewrite /= -{1 2}(mkseq_nth ([::], [::]) inputs) /mkseq -map_comp.
rewrite total [flatten _](@flatten_stack _ _ _ each) ?N2Nat.id => [|k ?]; last by apply: whole; lia.
by rewrite len_stack; split=> // k inside; rewrite row_stack /= ?Nat2N.id ?whole.
Qed.

Let own_picks :
  len all_picks = transfers * t /\ forall k, #k < transfers -> row t all_picks #k = (input k).2.
Proof. by apply: rows_of => k /input_valid /inputP[]. Qed.

Let own_messages k : #k < transfers -> row (n * length) (flatten all_messages) #k = flatten (input k).1.
Proof.
have -> : flatten all_messages = flatten [seq flatten x.1 | x <- inputs].
  by elim: (inputs) => //= x others <-; rewrite flatten_cat.
move: k; apply: (rows_of _ (field := fun x => flatten x.1) _).2
  => k /input_valid /inputP[_ /len_flatten].
by rewrite !N2Nat.id.
Qed.

Context {host : Shell.Host}.

Let loaded store :
  serves store all_messages -> loads store (n * transfers) length (flatten all_messages).
Proof.
have := sized_inputs each_valid; rewrite count => shape.
have [[sizes _] _ _ _ _] := valid.
have limits : within_limits (N.to_nat (n * transfers)) (N.to_nat length).
  by move: sizes; rewrite /are_sizes /within_limits; lia.
move/served_loads/(_ (sized_well_formed limits shape)); rewrite {1}/len (sized_size shape).
by rewrite (sized_width shape) ?N2Nat.id //; case/andP: limits.
Qed.

Lemma plan_refines store cutting tape :
  serves store all_messages -> is_cutting transfers unit 0 cutting -> any_tape tape ->
  refines (batch_library protocol n length t transfers store cutting all_picks tape)
    (batch_coins protocol n length (size inputs) tape) (batch_spec protocol n length inputs tape).
Proof.
move=> /loaded stored cut finite.
have wanted : are_rows n t transfers all_picks.
  split=> [|k]; first exact: own_picks.1.
  by rewrite -[k]N2Nat.id => /[dup] /own_picks.2 -> /input_valid /inputP[].
rewrite (batch_libraryE valid stored) // /batch_spec /batch_coins total.
case drawn: (drawn_query plan tape) (read_queries valid finite) => [[q_s rest]|]
  => [[coins -> making]|-> //].
cbn [bind]; rewrite (in_turn_rows (read_padsE valid)) N2Nat.id; case: N.leb_spec => // long.
cbn [bind]; set pads := part rest 0 _; set runs := map (uncurry _) _.
have -> : runs = map Some (mkseq (fun k =>
    transfer_sent plan (flatten all_messages) q_s (helper_query plan q_s all_picks) pads #k)
      (N.to_nat transfers)).
  rewrite /runs -{1}(mkseq_nth ([::], [::]) inputs) total /mkseq !zip_map -!map_comp.
  apply: eq_in_mkseq => k in_batch; have inside : #k < transfers by lia.
  have ? := row_inside unit inside; cbn [comp uncurry].
  rewrite (_ : row unit rest #k = row unit pads #k); last by rewrite /pads; pointwise.
  rewrite [nth _ _ _]surjective_pairing.
  exact: spec_runE inside (input_valid inside) (own_messages inside) (own_picks.2 _ inside)
    (making _ inside).
rewrite all_map (@eq_all _ _ predT) // all_predT map_pK //.
rewrite batch_sentE ?len_stack ?len_part ?N.sub_0_r //.
  by eexists.
exact: (drawn_query_fits valid drawn).1.
Qed.

End Plan.

Lemma batch_refines {host : Shell.Host} protocol n length t (inputs : seq Input) store cutting tape :
  (forall input, input \in inputs -> is_input protocol n length t input) ->
  admits_batch protocol n length t (len inputs) -> serves store (flatten (map fst inputs)) ->
  is_cutting (len inputs) (batch_unit protocol n length) 0 cutting -> any_tape tape ->
  refines (batch_library protocol n length t (len inputs) store cutting (flatten (map snd inputs)) tape)
    (batch_coins protocol n length (size inputs) tape) (batch_spec protocol n length inputs tape).
Proof.
move=> each_valid [some few reply chunk] served.
pose (plan := planned (if protocol is ByHelix then true else false) n length t (len inputs)).
enough (valid : is_plan plan).
  move: (plan_refines valid (inputs := inputs) erefl) each_valid; rewrite /plan.
  by case: (protocol) => + ?; apply.
have shape := sized_inputs each_valid.
have /each_valid : nth ([::], [::]) inputs 0 \in inputs by apply: mem_nth; case: (inputs) some.
case: (nth _ _ _) => messages picks /inputP[/limits_sizes + _ count [+ _ _] single].
rewrite !N2Nat.id count => -[? ?] ?; have [+ _] := served.
rewrite {1}/len (sized_size shape) (sized_width shape) ?N2Nat.id => [total|]; last lia.
have all_shape : is_shape (n * len inputs) length by do 2!split=> //; lia.
by rewrite /plan; case: (protocol) chunk single => ? single; split=> //; split=> //; apply: single.
Qed.
