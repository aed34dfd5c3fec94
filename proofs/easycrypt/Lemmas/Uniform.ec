(* Uniform distributions: of bytes, of pads, and under bijections. *)

require import AllCore IntDiv Distr DList DBool Prelude Common.

(* Bytes *)

lemma to_usize_range a : 0 <= U8.to_usize a < 256.
proof. by case: a => * /=; smt(). qed.

lemma digit x weight : 0 < weight => b2i (x %/ weight %% 2 = 1) = x %/ weight - 2 * (x %/ (weight * 2)).
proof. by move=> ?; rewrite divz_mul 1:/#; move: (x %/ weight) => y /#. qed.

lemma of_usizeK x : U8.to_usize (U8.of_usize x) = x %% 256.
proof.
rewrite /U8.of_usize /= !digit //=.
by have /= -> := digit x 1 _; smt().
qed.

lemma to_usize_injective : injective U8.to_usize.
proof.
by case=> a0 a1 a2 a3 a4 a5 a6 a7 [] b0 b1 b2 b3 b4 b5 b6 b7 /=; smt().
qed.

lemma to_usizeK a : U8.of_usize (U8.to_usize a) = a.
proof. by apply: to_usize_injective; rewrite of_usizeK pmod_small ?to_usize_range. qed.

(* Building uniform distributions *)

lemma uniform_on_eq ['a] (d d' : 'a distr) valid : uniform_on d valid => uniform_on d' valid => d = d'.
proof.
move=> [ll [uni in_d]] [ll' [uni' in_d']].
have same : support d = support d' by apply: fun_ext => x; rewrite in_d in_d'.
by apply: eq_distr => x; rewrite !mu1_uni_ll // same.
qed.

lemma uniform_on_dmap ['a 'b] (f : 'a -> 'b) (g : 'b -> 'a) d valid valid' :
  uniform_on d valid =>
  (forall x, valid x => valid' (f x) /\ g (f x) = x) =>
  (forall y, valid' y => valid (g y) /\ f (g y) = y) =>
  uniform_on (dmap d f) valid'.
proof.
move=> [ll [uni support]] forth back; split; first exact: dmap_ll.
split; first by apply: dmap_uni_in_inj => // x y /support + /support; smt().
by move=> y; rewrite supp_dmap; smt().
qed.

lemma uniform_on_dprod ['a 'b] (a : 'a distr) (b : 'b distr) p q :
  uniform_on a p => uniform_on b q => uniform_on (a `*` b) (fun (x : 'a * 'b) => p x.`1 /\ q x.`2).
proof.
move=> [? [? in_a]] [? [? in_b]]; split; first exact: dprod_ll_auto.
by split=> [|x]; [apply: dprod_uni | rewrite supp_dprod in_a in_b].
qed.

(* Two draws in a row, as `rndsem` writes them. *)
lemma dlet_pair ['a 'b] (a : 'a distr) (b : 'b distr) :
  dlet a (fun x => dmap b (fun y => (x, y))) = a `*` b.
proof. by rewrite dprod_dlet. qed.

lemma uniform_on_dlist ['a] (d : 'a distr) valid n :
  0 <= n => uniform_on d valid => uniform_on (dlist d n) (fun xs => size xs = n /\ all valid xs).
proof.
move=> ge0_n [? [? in_d]]; split; first exact: dlist_ll.
by split=> [|xs]; [apply: dlist_uni | rewrite supp_dlist //= (eq_all _ valid)].
qed.

lemma uniform_on_equiv ['a] (d : 'a distr) (p q : 'a -> bool) :
  uniform_on d p => (forall x, p x <=> q x) => uniform_on d q.
proof. by move=> [? [? ?]] ?; do! split=> //; smt(). qed.

lemma uniform_on_drange n : 0 < n => uniform_on (drange 0 n) (fun i => 0 <= i < n).
proof. by move=> ?; rewrite /uniform_on drange_ll // drange_uni /= => i; rewrite supp_drange. qed.

lemma dbyte_uniform : uniform_on dbyte predT.
proof.
apply: (uniform_on_dmap _ U8.to_usize _ _ _ (uniform_on_drange 256 _)) => // [x|a] /=.
+ by rewrite of_usizeK /#.
by rewrite to_usize_range to_usizeK.
qed.

lemma dbytes_uniform length : 0 <= length => uniform_on (dbytes length) (fun m => size m = length).
proof.
move=> ge0; apply: (uniform_on_equiv _ _ _ (uniform_on_dlist _ _ _ ge0 dbyte_uniform)) => m /=.
by rewrite all_predT.
qed.

lemma dpads_uniform n length : 0 <= n => 0 <= length => uniform_on (dpads n length) (sized n length).
proof. by move=> ge0_n /dbytes_uniform; apply: uniform_on_dlist. qed.

(* Couplings *)

(* What `rnd f g` asks of two samplings. *)
op coupling ['a 'b] (d : 'a distr) (d' : 'b distr) (f : 'a -> 'b) (g : 'b -> 'a) : bool =
  (forall y, y \in d' => y = f (g y)) /\
  (forall y, y \in d' => mu1 d' y = mu1 d (g y)) /\
  (forall x, x \in d => f x \in d' /\ x = g (f x)).

lemma uniform_coupling ['a 'b] (f : 'a -> 'b) (g : 'b -> 'a) d d' valid valid' :
  uniform_on d valid => uniform_on d' valid' =>
  (forall x, valid x => valid' (f x) /\ g (f x) = x) =>
  (forall y, valid' y => valid (g y) /\ f (g y) = y) =>
  coupling d d' f g.
proof.
move=> uniform uniform' forth back.
have image := uniform_on_eq _ _ _ uniform' (uniform_on_dmap f g _ _ _ uniform forth back).
have [_ [_ in_d]] := uniform; have [_ [_ in_d']] := uniform'.
split; first smt().
split=> [y /in_d' /back [_ cancels]|]; last smt().
by rewrite image (in_dmap1E_can _ _ g) //; smt().
qed.
