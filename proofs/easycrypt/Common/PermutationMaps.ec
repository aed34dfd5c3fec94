(* Permutation maps as lists: positions in a map, and reordering by one. *)

require import AllCore Distr Perms Prelude Common PriorityGames Messages.

op below (n : int) (indices : int list) : bool = all (fun i => 0 <= i < n) indices.

op is_map (n : int) (w : int list) : bool = size w = n /\ uniq w /\ below n w.

(* Where each of `items` stands in `w`. *)
op positions (w items : int list) : int list = map (fun item => index item w) items.

op inverse (w : int list) : int list = mkseq (fun item => index item w) (size w).

lemma belowP n indices :
  below n indices <=> forall j, 0 <= j < size indices => 0 <= nth 0 indices j < n.
proof. by rewrite /below -(all_nthP _ _ 0). qed.

lemma below_mem n indices : below n indices <=> forall i, i \in indices => 0 <= i < n.
proof. exact: allP. qed.

lemma uniq_nthP (w : int list) :
  uniq w <=> forall i j, 0 <= i < size w => 0 <= j < size w => nth 0 w i = nth 0 w j => i = j.
proof.
split=> [distinct i j ? ? same|injective].
+ by rewrite -(index_uniq 0 i w) // same index_uniq.
by apply: nth_uniq => i j ? ?; rewrite !(nth_change_dfl 0 witness) // /#.
qed.

lemma is_mapP n w : is_map n w <=>
  size w = n /\ (forall i, 0 <= i < n => 0 <= nth 0 w i < n)
  /\ forall i j, 0 <= i < n => 0 <= j < n => nth 0 w i = nth 0 w j => i = j.
proof. by rewrite /is_map belowP uniq_nthP /#. qed.

lemma is_map_perm n w : 0 <= n => is_map n w <=> perm_eq w (range 0 n).
proof.
move=> ge0_n; rewrite /is_map below_mem; split=> [[count [distinct inside]]|same].
+ by apply: uniq_le_perm_eq => // [i /inside|]; rewrite ?mem_range // size_range /#.
rewrite (perm_eq_size _ _ same) (perm_eq_uniq _ _ same) range_uniq size_range.
by split=> [/#|/= i]; rewrite (perm_eq_mem _ _ same) mem_range.
qed.

lemma mem_of_map n w i : is_map n w => i \in w <=> 0 <= i < n.
proof.
move=> ^[count _]; rewrite is_map_perm -?count ?size_ge0 => /perm_eq_mem ->.
exact: mem_range.
qed.

lemma dpermutation_uniform n : 0 <= n => uniform_on (dpermutation n) (is_map n).
proof.
move=> ge0_n; split.
+ apply: duniform_ll; have := allpermsP (range 0 n) (range 0 n).
  by rewrite perm_eq_refl; case: (allperms _).
split=> [|w]; first exact: duniform_uni.
by rewrite supp_duniform allpermsP is_map_perm // perm_eq_sym.
qed.

(* Positions *)

lemma index_of_item n w item :
  is_map n w => 0 <= item < n => 0 <= index item w < n /\ nth 0 w (index item w) = item.
proof.
move=> ^map_w [count _] /(mem_of_map _ _ _ map_w) present.
by rewrite index_ge0 nth_index // -count index_mem.
qed.

lemma item_at n w i : is_map n w => 0 <= i < n => 0 <= nth 0 w i < n /\ index (nth 0 w i) w = i.
proof. by move=> [count [distinct /belowP inside]] ?; rewrite index_uniq /#. qed.

lemma size_positions w items : size (positions w items) = size items.
proof. exact: size_map. qed.

lemma nth_positions w items j :
  0 <= j < size items => nth 0 (positions w items) j = index (nth 0 items j) w.
proof. by move=> ?; rewrite (nth_map 0). qed.

lemma below_positions n w items : is_map n w => below n items => below n (positions w items).
proof.
move=> /index_of_item found; rewrite !belowP size_positions => inside j range_j.
by rewrite nth_positions // /#.
qed.

lemma uniq_positions n w items :
  is_map n w => below n items => uniq items => uniq (positions w items).
proof. by move=> /index_of_item found /below_mem inside; rewrite map_inj_in_uniq // /#. qed.

lemma is_map_positions n w s : is_map n w => is_map n s => is_map n (positions w s).
proof.
move=> map_w [count [distinct inside]].
by rewrite /is_map size_positions (uniq_positions n) // below_positions.
qed.

lemma inverseE w : inverse w = positions w (range 0 (size w)).
proof. by rewrite /inverse /positions /mkseq /range. qed.

lemma is_map_inverse n w : is_map n w => is_map n (inverse w).
proof.
move=> ^map_w [count _]; rewrite inverseE is_map_positions // count.
by rewrite is_map_perm -?count ?size_ge0 perm_eq_refl.
qed.

lemma nth_inverse w item : 0 <= item < size w => nth 0 (inverse w) item = index item w.
proof. by move=> ?; rewrite nth_mkseq. qed.

(* The map in which the items of `s` stand at the positions `u`. *)
op placed (s u : int list) : int list = mkseq (fun i => nth 0 s (index i u)) (size u).

lemma is_map_placed n s u : is_map n s => is_map n u => is_map n (placed s u).
proof.
move=> /is_mapP [_ [inside injective]] ^/index_of_item found [count _].
rewrite is_mapP size_mkseq count; split; first smt(size_ge0).
by split=> [i ?|i j ? ?]; rewrite !nth_mkseq ?count //= /#.
qed.

lemma positionsK n s w : is_map n s => is_map n w => placed s (positions w s) = w.
proof.
move=> map_s map_w; have map_u := is_map_positions _ _ _ map_w map_s.
have [count _] := is_map_placed _ _ _ map_s map_u.
apply: (eq_from_nth 0) => [/#|i]; rewrite count => range_i; rewrite nth_mkseq 1:/# /=.
have [range_j] := index_of_item _ _ _ map_u range_i; move: (index i _) range_j => j range_j.
rewrite nth_positions 1:/# => <-; have [inside _] := item_at _ _ _ map_s range_j.
by have [_ ->] := index_of_item _ _ _ map_w inside.
qed.

lemma placedK n s u : is_map n s => is_map n u => positions (placed s u) s = u.
proof.
move=> map_s map_u; have map_w := is_map_placed _ _ _ map_s map_u.
have [count _] := map_s.
apply: (eq_from_nth 0); rewrite size_positions count; first smt().
move=> j range_j; have [inside found] := item_at _ _ _ map_u range_j.
have [_] := item_at _ _ _ map_w inside.
by rewrite nth_positions 1:/# nth_mkseq 1:/# /= found.
qed.

(* Distinct indices are the start of some map. *)
lemma extend_to_map n items :
  0 <= n => uniq items => below n items => exists s, is_map n s /\ take (size items) s = items.
proof.
move=> ge0_n distinct /below_mem inside.
exists (items ++ filter (predC (mem items)) (range 0 n)); rewrite take_size_cat //= is_map_perm //.
apply: uniq_perm_eq; [|exact: range_uniq|by move=> i; rewrite mem_cat mem_filter mem_range /#].
by rewrite cat_uniq filter_uniq ?range_uniq hasPn distinct /= => i; rewrite mem_filter /#.
qed.

(* Reordering messages *)

lemma size_picked_in_order messages indices :
  size (picked_in_order messages indices) = size indices.
proof. exact: size_map. qed.

lemma picked_picked_in_order messages indices j : 0 <= j < size indices =>
  picked (picked_in_order messages indices) j = picked messages (nth 0 indices j).
proof. by move=> ?; rewrite {1}/picked (nth_map 0). qed.

lemma sized_picked_in_order n length messages indices :
  sized n length messages => below n indices =>
  sized (size indices) length (picked_in_order messages indices).
proof.
move=> fit /below_mem inside; rewrite /sized size_picked_in_order all_map allP /= => i /inside.
exact: size_picked.
qed.

lemma sized_reordered n length messages w :
  is_map n w => sized n length messages => sized n length (picked_in_order messages w).
proof. by move=> [count [_ inside]] fit; rewrite -count (sized_picked_in_order n). qed.

lemma picked_positions n w messages items : is_map n w => below n items =>
  picked_in_order (picked_in_order messages w) (positions w items) = picked_in_order messages items.
proof.
move=> ^/index_of_item found [count _] /below_mem inside.
rewrite {1}/picked_in_order -map_comp; apply/eq_in_map => item /inside /found [? same].
by rewrite /(\o) /= picked_picked_in_order 1:/# same.
qed.

lemma reorderK n w messages : is_map n w => size messages = n =>
  picked_in_order (picked_in_order messages w) (inverse w) = messages.
proof.
move=> ^map_w [count _] same; rewrite inverseE (picked_positions n) //.
+ by rewrite below_mem => i /mem_range /#.
by rewrite count -same; apply: map_nth_range.
qed.

lemma reorder_inverseK n w messages : is_map n w => size messages = n =>
  picked_in_order (picked_in_order messages (inverse w)) w = messages.
proof.
move=> ^map_w [count _] same; have [inverse_count _] := is_map_inverse _ _ map_w.
apply: eq_from_picked; rewrite size_picked_in_order count ?same // => i range_i.
have [inside found] := item_at _ _ _ map_w range_i.
by rewrite !picked_picked_in_order 1,2:/# nth_inverse 1:/# found.
qed.

lemma picked_in_order_otp_each messages pads indices : below (size messages) indices =>
  picked_in_order (otp_each messages pads) indices
  = otp_each (picked_in_order messages indices) (picked_in_order pads indices).
proof.
move=> /belowP inside; apply: eq_from_picked; rewrite ?size_otp_each !size_picked_in_order //.
move=> j range_j; rewrite picked_otp_each ?size_picked_in_order // !picked_picked_in_order //.
by rewrite picked_otp_each ?inside.
qed.
