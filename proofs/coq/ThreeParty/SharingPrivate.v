(** XOR sharing. The secret and any k shares determine the last one, so dropping a share is an
    injection, and hence a bijection, from the k coins to k bits. *)

From mathcomp Require Import all_ssreflect zify.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Distribution.
From VerifiedOT.Generated Require Sharing.
From VerifiedOT.Lemmas Require Import Runtime Counting.

Definition parity (bits : seq bool) : bool := odd (count id bits).

Lemma parity_rcons bits b : parity (rcons bits b) = xorb (parity bits) b.
Proof. by rewrite /parity -cats1 count_cat oddD; case: (odd _); case: b. Qed.

Lemma reconstructE shares : Sharing.reconstruct shares = Some (parity shares).
Proof.
rewrite -[in RHS](take_size shares).
apply: (for_rangeE (after := fun i => parity (take i shares))) => [|i inside]; first by rewrite take0.
by rewrite (getE false) // (take_nth false) // parity_rcons.
Qed.

Definition shares_of secret coins := rcons coins (xorb (parity coins) secret).

Lemma shareE secret coins : Sharing.share secret coins = Some (shares_of secret coins).
Proof. by rewrite /Sharing.share reconstructE. Qed.

Lemma parity_shares secret coins : parity (shares_of secret coins) = secret.
Proof. by rewrite parity_rcons; case: (parity _); case: secret. Qed.

Definition without missing (shares : seq bool) := take missing shares ++ drop missing.+1 shares.

Lemma without_inj missing s s' : missing < size s -> missing < size s' ->
  parity s = parity s' -> without missing s = without missing s' -> s = s'.
Proof.
move=> inside inside' same_parity /eqP; rewrite eqseq_cat ?size_take ?inside ?inside' //.
case/andP=> /eqP before /eqP after; move: same_parity.
rewrite -(cat_take_drop missing s) -(cat_take_drop missing s').
rewrite (drop_nth false inside) (drop_nth false inside') before after /parity !count_cat /= !oddD.
by do 2 case: (nth _ _ _); do 2 case: (odd (count _ _)).
Qed.

Lemma size_shares k secret (coins : k.-tuple bool) : size (shares_of secret coins) = k.+1.
Proof. by rewrite size_rcons size_tuple. Qed.

Lemma sharing_correct k secret (coins : k.-tuple bool) :
  exists2 shares, Sharing.share secret coins = Some shares
  & size shares = k.+1 /\ Sharing.reconstruct shares = Some secret.
Proof.
by exists (shares_of secret coins); rewrite ?shareE ?reconstructE ?parity_shares ?size_shares.
Qed.

Lemma sharing_hides k secret missing : missing <= k ->
  same_distribution
    (fun coins : k.-tuple bool => omap (without missing) (Sharing.share secret coins))
    (fun bits : k.-tuple bool => tval bits).
Proof.
move=> inside.
have rest (coins : k.-tuple bool) : size (without missing (shares_of secret coins)) == k.
  by rewrite size_cat size_take size_drop size_shares ltnS inside; lia.
apply: (same_by_bijection (f := fun coins => Tuple (rest coins))) => [||coins].
- by rewrite card_tuple card_bool expn_gt0.
- apply: injF_bij => coins coins' [] /without_inj; rewrite !size_shares !parity_shares.
  by move=> /(_ inside inside erefl) /rcons_inj[/val_inj].
- by rewrite shareE.
Qed.
