(** Whatever pads and queries a receiver sends, its reply depends on at most one message.

    Nothing is assumed of the pads or the queries, so any step may fail. But whether it does, and
    which leaf reaches the receiver under which pad, is decided by the sizes and the queries alone:
    TBCS routes blindly, and encryption keeps each message in place. *)

From mathcomp Require Import all_ssreflect.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Real Ideal Sizes.
From VerifiedOT.Generated Require Message Helix.
From VerifiedOT.Lemmas Require Import Runtime Messages.
From VerifiedOT.ThreeParty.Helix Require Import Phases Routing.

Set Implicit Arguments.
Unset Strict Implicit.

(** The position that the helper forwards. *)
Definition filtered (q_t : seq bool) (n : nat) : option nat :=
  let? sources := route q_t n in Vec.get sources N0.

Lemma obl_filter_route (f : nat -> message) n q_t :
  Helix.obl_filter (mkseq f n) q_t = omap f (filtered q_t n).
Proof.
by rewrite /Helix.obl_filter /filtered tbcs_route; case: (route _ _) => // sources; apply: get_map.
Qed.

(** Whether there are pads for n messages of this length. *)
Definition covers (pads : seq message) (n length : nat) : bool :=
  all (fun i => (i < size pads) && (length <= size (nth [::] pads i))) (iota 0 n).

Lemma xor_each_covers (f : nat -> message) n length pads : (forall i, size (f i) = length) ->
  Message.xor_each (mkseq f n) pads
  = if covers pads n length then Some (mkseq (fun i => otp (f i) (nth [::] pads i)) n) else None.
Proof.
move=> lengths; rewrite xor_each_total size_mkseq; congr (if _ then Some _ else _).
  by apply: eq_in_all => i; rewrite mem_iota => inside; rewrite nth_shape nth_mkseq ?lengths.
by apply/eq_in_map => i; rewrite mem_iota => inside; rewrite nth_mkseq.
Qed.

(** On trees of these sizes, the reply is always one leaf under one pad, or always a failure. *)
Lemma reply_is_one_leaf pads q_s q_t gen_res n length :
  gen_res = Helix.gen_res \/ gen_res = Helix.gen_res_streamed ->
  exists chosen : option (nat * message), forall f, (forall i, size (f i) = length) ->
  (let? res_t := gen_res (mkseq f n) pads q_s in Helix.obl_filter res_t q_t)
  = omap (fun p => otp (f p.1) p.2) chosen.
Proof.
have mapE (f : nat -> message) s : map f s = mkseq (f \o nth 0 s) (size s).
  by rewrite /mkseq map_comp -/(mkseq _ _) mkseq_nth.
case=> ->; rewrite /Helix.gen_res /Helix.gen_res_streamed.
  exists (let? sources := if covers pads n length then route q_s n else None in
          let? j := filtered q_t (size sources) in
          Some (nth 0 sources j, nth [::] pads (nth 0 sources j))).
  move=> f lengths; rewrite (xor_each_covers _ _ lengths); case: ifP => // _; step.
  rewrite tbcs_route; case: (route _ _) => // sources; cbn [omap obind oapp bind].
  by rewrite mapE obl_filter_route; case: (filtered _ _).
exists (let? sources := route q_s n in
        let? j := if covers pads (size sources) length then filtered q_t (size sources) else None in
        Some (nth 0 sources j, nth [::] pads j)).
move=> f lengths; rewrite tbcs_route; case: (route _ _) => // sources; cbn [omap obind oapp bind].
rewrite mapE (@xor_each_covers _ _ length) => [|i]; last exact: lengths.
by case: ifP => // _; step; rewrite obl_filter_route; case: (filtered _ _).
Qed.

Theorem helix_cheating_receiver_bounded pads q_s q_t gen_res :
  gen_res = Helix.gen_res \/ gen_res = Helix.gen_res_streamed ->
  depends_on_at_most 1 (fun messages =>
    let? tree := Helix.fill_tree messages in
    let? res_t := gen_res tree pads q_s in
    Helix.obl_filter res_t q_t).
Proof.
move=> either n length.
have [chosen replyE] := reply_is_one_leaf pads q_s q_t (2 ^ up_log 2 n) length either.
have treeE messages : database n length messages ->
    [/\ Helix.fill_tree messages = Some (mkseq (leaf messages) (2 ^ up_log 2 n)),
        forall i, size (leaf messages i) = length & size messages = n /\ width messages = length].
  case/databaseP/andP=> limits shape; have formed := sized_well_formed limits shape.
  case/andP: limits => /(sized_width shape) <- _; rewrite -(sized_size shape).
  by split=> // [|i]; [apply: fill_treeE | apply: size_leaf].
exists [:: #(oapp fst 0 chosen)] => // messages messages'.
move=> /treeE[-> lengths [count wide]] /treeE[-> lengths' [count' wide']] []; step.
rewrite !replyE // /picked Nat2N.id; case: (chosen) => //= -[i pad] /= same; rewrite /leaf.
case: (ltnP i n) => [inside|outside]; last by rewrite !nth_default ?count ?count' ?wide ?wide'.
by rewrite !(set_nth_default [::] (nseq _ _)) ?same ?count ?count'.
Qed.
