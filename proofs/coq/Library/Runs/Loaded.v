(** What the runs of both protocols share: the database, and the two ways to make the pads. *)

From VerifiedOT.Generated Require Message.
From VerifiedOT.Library.Parties Require Export Sent.
From VerifiedOT.Library.Parties Require Import SeedSteps.

Set Implicit Arguments.
Unset Strict Implicit.

Lemma bindE A B (a : A) (rest : A -> option B) : bind (Some a) rest = rest a.
Proof. by []. Qed.

Lemma mutating_ok S A (state : S) (a : A) : mutating (Some (state, Ok a)) = Some (Ok (state, a)).
Proof. by []. Qed.

Lemma accepted T (c : outcome T) valid P :
  ends c (answers valid P) -> valid -> exists2 value, c = Some (Ok value) & P value.
Proof. by case: c => [[a [_ ?]|]|] //; exists a. Qed.

Lemma mutated S (c : option (S * result unit Error)) valid P :
  ends c (fun '(state, answer) => answers valid (P state) answer) -> valid ->
  exists2 state, mutating c = Some (Ok (state, tt)) & P state tt.
Proof. by case: c => [[state [[] [_ ?]|]]|] //; exists state. Qed.

Lemma returned A (c : option A) Q : ends c Q -> exists2 a, c = Some a & Q a.
Proof. by move/endsP. Qed.

Section On_host.
Context {host : Shell.Host}.

Definition loads (store : Store) (n length : N) (flat : seq u8) : Prop :=
  exists2 database, load store = Some (Ok database) & stores n length flat database.

Lemma loads_shape store n length flat : loads store n length flat -> is_shape n length.
Proof. by case=> ? _ /stores_shape[]. Qed.

Lemma loaded_shape store n length flat :
  loads store n length flat -> Shape_new n length = Some (Ok (Build_Shape n length)).
Proof. by move/loads_shape; apply/answered/shape_new_ends. Qed.

Lemma served_loads store messages : serves store messages -> well_formed messages ->
  loads store (len messages) #(width messages) (flatten messages).
Proof. by move=> served formed; apply: load_ends served _; rewrite valid_messagesE formed. Qed.

Lemma pads_drawn R K (pads : R -> K) with_pads stream absorb units unit holds tape receiver buffers :
  absorbs units unit absorb stream holds -> 0 < unit -> holds (pads receiver) 0 [::] ->
  are_enough units unit buffers -> forall aside : R -> Prop,
  (forall r k, pads (with_pads r k) = k /\ (aside r -> aside (with_pads r k))) -> aside receiver ->
  let made := produce (uncurry (drawing pads with_pads stream absorb)) unit (units * unit) (receiver, tape) buffers in
  let drawn := part tape 0 (units * unit) in
  if units * unit <=? len tape
  then exists last rest, [/\ made = Some (Ok (last, rest, drawn)), aside last & holds (pads last) units drawn]
  else made = Some (Err Error_Dry).
Proof.
move=> law some start enough aside updated others; cbv zeta.
have := produce_ends (s := (receiver, tape)) (drawing_produces (tape := tape) law some updated) _ some enough.
cbv zeta; rewrite (@part_all _ _ tape (len tape)) // => /(_ (And3 others start erefl)); case: ifP => // _.
by case=> -[last rest] ? [? ? _]; exists last, rest.
Qed.

Lemma pad_streamE seed n length :
  pad_stream seed #(n * length) = flatten (Keystream.seed_pads Shell.aes seed n length).
Proof.
by rewrite TapeModel.flatten_cut take_oversize ?Keystream.size_stream_of // /pad_stream /expanded Nat2N.id.
Qed.

Lemma pads_expanded seed units length buffers :
  any_seed seed -> are_sizes units length -> are_enough units length buffers ->
  exists last, produce Pads_next_pads length (units * length)
      (Build_Pads (Shell.Build_Keystream seed PAD_STREAM) (Build_Stream units length 0)) buffers
    = Some (Ok (last, pad_stream seed (units * length))).
Proof.
move=> key sizes enough; have [_ [some _]] := sizes.
have := produce_ends (pads_produce key sizes) (conj erefl (N.le_0_l _)) some enough.
by rewrite len_expanded N.leb_refl part_all ?len_expanded // => -[last ? _]; exists last.
Qed.

End On_host.
