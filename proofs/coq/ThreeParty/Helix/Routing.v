(** TBCS never looks at the messages that it moves, even when the sizes are wrong and it fails.

    So its result on any messages is given by its result on labels ([tbcs_route]). The proof follows
    the code, and shows that each loop commutes with a map over the messages. *)

From mathcomp Require Import all_ssreflect.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Real.
From VerifiedOT.Generated Require Tbcs.
From VerifiedOT.Lemmas Require Import Runtime.
From VerifiedOT.ThreeParty.Helix Require Import TbcsModel.

Set Implicit Arguments.
Unset Strict Implicit.

Lemma for_range_map S T (f : S -> T) from to state body body' :
  (forall i s, body' i (f s) = omap f (body i s)) ->
  for_range from to (f state) body' = omap f (for_range from to state body).
Proof.
move=> commutes; rewrite /for_range; elim/last_ind: (iota _ _) => // rounds k IH.
by rewrite !foldl_rcons IH; case: (foldl _ _ _) => //= s; apply: commutes.
Qed.

Lemma swap_level_map (f : message -> message) x nodes :
  Tbcs.swap_level x (map (map f) nodes) = omap (map (map f)) (Tbcs.swap_level x nodes).
Proof.
rewrite /Tbcs.swap_level !lenE size_map; case: (Usize.div _ _) => // pairs; step.
apply: (for_range_map (f := map (map f)) _ _ [::]) => i parents.
case: (Usize.mul _ _) => // j; step; rewrite get_map; case: (Vec.get _ j) => // first; step.
case: (Usize.add _ _) => // k; step; rewrite get_map; case: (Vec.get _ k) => // second.
by case: x; rewrite /= map_rcons !map_cat.
Qed.

Lemma tbcs_map (f : message -> message) b messages :
  Tbcs.tbcs b (map f messages) = omap (map f) (Tbcs.tbcs b messages).
Proof.
rewrite /Tbcs.tbcs !lowest_levelE; step; set body := fun _ _ => bind _ _.
have -> : [seq [:: m] | m <- map f messages] = map (map f) [seq [:: m] | m <- messages].
  by rewrite -!map_comp.
rewrite (for_range_map _ _ _ (body := body)) => [|climbed nodes].
  by case: (for_range _ _ _ _) => // nodes; apply: get_map.
rewrite /body; case: (Usize.sub _ climbed) => // h; step; case: (Usize.sub _ _) => // j; step.
by case: (Vec.get _ _) => // x; apply: swap_level_map.
Qed.

(** Where each output of TBCS comes from. The label of position i is a message of i bytes. *)
Definition route (b : seq bool) (n : nat) : option (seq nat) :=
  omap (map size) (Tbcs.tbcs b (mkseq (fun i => nseq i ord0) n)).

Lemma tbcs_route b (f : nat -> message) n : Tbcs.tbcs b (mkseq f n) = omap (map f) (route b n).
Proof.
have -> : mkseq f n = map (f \o size) (mkseq (fun i => nseq i (ord0 : u8)) n).
  by rewrite -map_comp; apply: eq_map => i; rewrite /= size_nseq.
by rewrite tbcs_map /route; case: (Tbcs.tbcs _ _) => //= labels; rewrite map_comp.
Qed.
