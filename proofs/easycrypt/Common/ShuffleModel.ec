(* What the Fisher–Yates shuffle of spec/src/common/shuffle.rs computes: a bijection from its draws to the
   permutation maps. *)

require import AllCore Distr Prelude Common PriorityGames Runtime Uniform PermutationMaps.
require Shuffle.

op are_draws (n : int) (draws : int list) : bool =
  size draws = n /\ forall i, 0 <= i < n => 0 <= nth 0 draws i <= i.

(* One round: the next item takes position j, and the item that was there moves to the end. *)
op swap_in (w : int list) (j : int) : int list = put (rcons w (nth 0 w j)) j (size w).

op shuffled (draws : int list) : int list = foldl swap_in [] draws.

(* The draws that give the map `w`. *)
op unshuffled (w : int list) : int list =
  choiceb (fun draws => are_draws (size w) draws /\ shuffled draws = w) [].

(* Draws *)

lemma valid_drawsP draws n :
  holds (Shuffle.valid_draws draws n) /\ all ((<=) 0) draws <=> are_draws n draws.
proof.
rewrite /Shuffle.valid_draws /are_draws; case: (size draws = n) => //= <-.
rewrite (all_rangeE (fun i => nth 0 draws i <= i)).
+ by move=> i range_i /=; rewrite (getE 0).
by rewrite -(all_nthP _ _ 0) /#.
qed.

lemma are_draws0 draws : are_draws 0 draws <=> draws = [].
proof. by rewrite /are_draws size_eq0 /#. qed.

lemma are_draws_rcons n draws j :
  are_draws (n + 1) (rcons draws j) <=> are_draws n draws /\ 0 <= j <= n.
proof.
rewrite /are_draws size_rcons; split=> [[count bounded]|[[count bounded] ?]].
+ split; last by have := bounded n; rewrite nth_rcons; smt(size_ge0).
  by split=> [/#|i ?]; have := bounded i; rewrite nth_rcons /#.
by split=> [/#|i ?]; rewrite nth_rcons /#.
qed.

lemma are_drawsS n draws : 0 <= n => are_draws (n + 1) draws =>
  exists earlier j, draws = rcons earlier j /\ are_draws n earlier /\ 0 <= j <= n.
proof.
move=> ge0_n; elim/last_ind: draws => [/#|earlier j _ /are_draws_rcons ?].
by exists earlier j.
qed.

lemma ddraws_uniform n : 0 <= n => uniform_on (ddraws n) (are_draws n).
proof.
elim: n => [|n ge0_n ih]; rewrite /ddraws.
+ rewrite mkseq0 djoin_nil; split; first exact: dunit_ll.
  by split=> [|draws]; [apply: dunit_uni | rewrite supp_dunit are_draws0].
rewrite mkseqS // djoin_rcons /=; have next := uniform_on_drange (n + 1) _; first smt().
apply: (uniform_on_dmap _ (fun draws => (take (size draws - 1) draws, last 0 draws)) _ _ _
  (uniform_on_dprod _ _ _ _ ih next)) => [[earlier j]|draws] /=.
+ by rewrite are_draws_rcons size_rcons last_rcons -cats1 take_size_cat /#.
case/(are_drawsS _ _ ge0_n) => earlier j [-> ?].
by rewrite size_rcons last_rcons -(cats1 earlier) take_size_cat //= cats1 /#.
qed.

(* One round *)

lemma size_swap_in w j : size (swap_in w j) = size w + 1.
proof. by rewrite size_put size_rcons. qed.

lemma nth_swap_in w j i : 0 <= j <= size w => 0 <= i <= size w =>
  nth 0 (swap_in w j) i = if i = j then size w else nth 0 w (if i = size w then j else i).
proof. by move=> ? ?; rewrite nth_put ?size_rcons 1:/# nth_rcons /#. qed.

lemma is_map_swap_in n w j : is_map n w => 0 <= j <= n => is_map (n + 1) (swap_in w j).
proof.
rewrite !is_mapP size_swap_in => -[count [inside injective]] range_j; split; first smt().
by split=> [i ?|i k ? ?]; rewrite !nth_swap_in /#.
qed.

lemma swap_in_injective n w w' j j' : is_map n w => is_map n w' => 0 <= j <= n => 0 <= j' <= n =>
  swap_in w j = swap_in w' j' => w = w' /\ j = j'.
proof.
move=> /is_mapP [count [inside _]] /is_mapP [count' [inside' _]] range_j range_j' same.
have entry : forall i, nth 0 (swap_in w j) i = nth 0 (swap_in w' j') i by rewrite same.
have same_draw : j = j' by have := entry j; rewrite !nth_swap_in /#.
split=> //; apply: (eq_from_nth 0) => [/#|i ?].
by have := entry (if i = j then n else i); rewrite !nth_swap_in /#.
qed.

lemma swap_in_onto n u : 0 <= n => is_map (n + 1) u =>
  exists w j, is_map n w /\ 0 <= j <= n /\ swap_in w j = u.
proof.
move=> ge0_n map_u; have := index_of_item _ _ n map_u _; first smt().
move: (index n u) map_u => j /is_mapP [count [inside injective]] [range_j at_j].
pose w := mkseq (fun i => nth 0 u (if i = j then n else i)) n.
have size_w : size w = n by rewrite size_mkseq /#.
exists w j; rewrite (: 0 <= j <= n) 1:/# /=; split.
+ by rewrite is_mapP size_w /=; split=> [i ?|i k ? ?]; rewrite !nth_mkseq //= /#.
apply: (eq_from_nth 0); rewrite size_swap_in size_w ?count // => i range_i.
by rewrite nth_swap_in 1,2:/# size_w nth_mkseq_if /#.
qed.

(* All the rounds *)

lemma shuffled_rcons draws j : shuffled (rcons draws j) = swap_in (shuffled draws) j.
proof. exact: foldl_rcons. qed.

lemma size_shuffled draws : size (shuffled draws) = size draws.
proof.
by elim/last_ind: draws => // draws j ih; rewrite shuffled_rcons size_swap_in size_rcons ih.
qed.

lemma is_map_shuffled n draws : are_draws n draws => is_map n (shuffled draws).
proof.
move=> ^[<- _]; elim/last_ind: draws => // draws j ih.
by rewrite size_rcons are_draws_rcons shuffled_rcons => -[/ih]; apply: is_map_swap_in.
qed.

lemma shuffled_injective n : 0 <= n => forall draws draws',
  are_draws n draws => are_draws n draws' => shuffled draws = shuffled draws' => draws = draws'.
proof.
elim: n => [|n ge0_n ih] draws draws'; first by rewrite !are_draws0 => -> ->.
case/(are_drawsS _ _ ge0_n) => earlier j [-> [valid range_j]].
case/(are_drawsS _ _ ge0_n) => earlier' j' [-> [valid' range_j']]; rewrite !shuffled_rcons => same.
have [] := swap_in_injective n _ _ _ _ _ _ range_j range_j' same; 1,2: exact: is_map_shuffled.
by move=> /(ih _ _ valid valid') -> ->.
qed.

lemma shuffled_onto n : 0 <= n =>
  forall w, is_map n w => exists draws, are_draws n draws /\ shuffled draws = w.
proof.
elim: n => [w [/size_eq0 -> _]|n ge0_n ih u]; first by exists []; rewrite are_draws0.
case/(swap_in_onto _ _ ge0_n) => w j [/ih [draws [valid <-]] [range_j <-]].
by exists (rcons draws j); rewrite are_draws_rcons shuffled_rcons.
qed.

lemma unshuffledK n w : is_map n w => are_draws n (unshuffled w) /\ shuffled (unshuffled w) = w.
proof.
move=> ^[<- _] /(shuffled_onto _ (size_ge0 w)).
exact: (choicebP (fun draws => are_draws (size w) draws /\ shuffled draws = w)).
qed.

lemma shuffledK n draws : are_draws n draws => unshuffled (shuffled draws) = draws.
proof.
move=> ^valid ^[count _] /is_map_shuffled /unshuffledK [valid' same].
by apply: (shuffled_injective n) => //; rewrite -count size_ge0.
qed.

(* The spec's loops *)

lemma shuffleE n draws : are_draws n draws => Shuffle.shuffle draws = Some (shuffled draws).
proof.
move=> [count bounded]; have ge0_n : 0 <= n by rewrite -count size_ge0.
rewrite /Shuffle.shuffle count /= (for_range_push (fun i => i)) //=.
rewrite (for_rangeE (fun i => shuffled (take i draws) ++ range i n)) //=; first last.
+ move=> i range_i; rewrite (getE 0) ?count //= (take_nth 0) ?count // shuffled_rcons.
  have : size (shuffled (take i draws)) = i by rewrite size_shuffled size_take /#.
  move: (shuffled _) (nth 0 draws i) (bounded i range_i) => w j range_j size_w.
  rewrite (range_ltn i) 1:/# -cat_rcons; move: (range _ _) => rest.
  have size_all : i < size (rcons w i ++ rest) by rewrite size_cat size_rcons; smt(size_ge0).
  rewrite !(getE 0) 1,2:/# /= setE 1:/# /= setE ?size_put 1:/# /=.
  rewrite !nth_cat put_cat size_rcons size_w (: j < i + 1) 1:/# ltzS /=.
  rewrite put_cat size_put size_rcons size_w ltzS /=; congr.
  apply: (eq_from_nth 0); rewrite !size_put !size_rcons // => k range_k.
  by rewrite !nth_put ?size_put ?size_rcons 1..3:/# !nth_rcons /#.
+ by rewrite -count take_size range_geq // cats0.
by rewrite take0 /shuffled /= /mkseq /range map_id.
qed.

lemma shuffle_uniform n :
  0 <= n => dmap (ddraws n) Shuffle.shuffle = dmap (dpermutation n) Some.
proof.
move=> ge0_n; have draws_uniform := ddraws_uniform n ge0_n.
have <- : dmap (ddraws n) shuffled = dpermutation n.
+ apply: (uniform_on_eq _ _ _ _ (dpermutation_uniform n ge0_n)).
  apply: (uniform_on_dmap _ unshuffled _ _ _ draws_uniform) => [draws valid|].
  + by rewrite is_map_shuffled // (shuffledK n).
  exact: unshuffledK.
by rewrite dmap_comp; apply: eq_dmap_in => draws; case: draws_uniform => _ [_ ->] /shuffleE.
qed.
