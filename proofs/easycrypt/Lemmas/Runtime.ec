(* When the prelude's operations do not panic, and what they return then. *)

require import AllCore IntDiv Prelude.

(* Arithmetic *)

lemma addE a b : 0 <= a + b < 18446744073709551616 => Usize.add a b = Some (a + b).
proof. by rewrite /Usize.add /Usize.checked /Usize.values => ->. qed.

lemma subE a b : 0 <= a - b < 18446744073709551616 => Usize.sub a b = Some (a - b).
proof. by rewrite /Usize.sub /Usize.checked /Usize.values => ->. qed.

lemma mulE a b : 0 <= a * b < 18446744073709551616 => Usize.mul a b = Some (a * b).
proof. by rewrite /Usize.mul /Usize.checked /Usize.values => ->. qed.

lemma divE a b : b <> 0 => Usize.div a b = Some (a %/ b).
proof. by rewrite /Usize.div => ->. qed.

lemma remE a b : b <> 0 => Usize.rem a b = Some (a %% b).
proof. by rewrite /Usize.rem => ->. qed.

lemma shrE a k : k < 64 => Usize.shr a k = Some (a %/ 2 ^ k).
proof. by rewrite /Usize.shr => ->. qed.

(* Vectors *)

lemma getE ['a] (default : 'a) v i : 0 <= i < size v => Vec.get v i = Some (nth default v i).
proof. exact: onth_nth. qed.

lemma setE ['a] v i (x : 'a) : 0 <= i < size v => Vec.set v i x = Some (put v i x).
proof. by rewrite /Vec.set => ->. qed.

lemma sliceE ['a] (v : 'a list) start stop :
  0 <= start <= stop <= size v => Vec.slice v start stop = Some (drop start (take stop v)).
proof. by rewrite /Vec.slice => ->. qed.

(* Loops *)

lemma for_range0 ['s] (state : 's) body : for_range 0 0 state body = Some state.
proof. by rewrite /for_range range_geq. qed.

lemma for_rangeS ['s] n (state : 's) body :
  0 <= n => for_range 0 (n + 1) state body = for_range 0 n state body >>= body n.
proof. by move=> ge0_n; rewrite /for_range rangeSr // foldl_rcons. qed.

lemma for_range_invariant ['s] (invariant : int -> 's -> bool) n state body :
  0 <= n => invariant 0 state =>
  (forall i s, 0 <= i < n => invariant i s => exists s', body i s = Some s' /\ invariant (i + 1) s') =>
  exists s, for_range 0 n state body = Some s /\ invariant n s.
proof.
move=> + start; elim: n => [|n ge0_n ih] step; first by exists state; rewrite for_range0.
have [s [run reached]] := ih _; first by move=> i s ?; apply: step => /#.
by rewrite for_rangeS // run /=; apply: step => // /#.
qed.

(* `after i` is the state after i rounds. *)
lemma for_rangeE ['s] (after : int -> 's) n state body :
  0 <= n => state = after 0 =>
  (forall i, 0 <= i < n => body i (after i) = Some (after (i + 1))) =>
  for_range 0 n state body = Some (after n).
proof.
move=> ge0_n start step.
have := for_range_invariant (fun i s => s = after i) n state body ge0_n start _; last by case=> s [-> ->].
by move=> i s range_i /= ->; exists (after (i + 1)); rewrite step.
qed.

lemma for_range_push ['a] (entry : int -> 'a) n body :
  0 <= n => (forall i v, 0 <= i < n => body i v = Some (rcons v (entry i))) =>
  for_range 0 n [] body = Some (mkseq entry n).
proof.
move=> ge0_n step; apply: (for_rangeE (mkseq entry)); rewrite ?mkseq0 //.
by move=> i range_i; rewrite step // mkseqS /#.
qed.

(* For loops that may return, or panic. *)
lemma for_until_outcome ['r 's] (p : int -> ('r, 's) flow option -> bool) n state body :
  0 <= n => p 0 (Some (Continue state)) =>
  (forall i, 0 <= i < n =>
     (p i None => p (i + 1) None)
     /\ (forall r, p i (Some (Return r)) => p (i + 1) (Some (Return r)))
     /\ (forall s, p i (Some (Continue s)) => p (i + 1) (body i s))) =>
  p n (for_range_until 0 n state body).
proof.
move=> + start @/for_range_until; elim: n => [|n ge0_n ih] step; first by rewrite for_range0.
have [panicked [returned continued]] := step n _; first smt().
rewrite for_rangeS //; have := ih _; first by move=> i ?; apply: step => /#.
by case: (for_range _ _ _ _) => [|[r|s]] /=; [exact: panicked | exact: returned | exact: continued].
qed.

(* It returns a result that is `good`, or goes on in a state that meets the invariant. *)
op ends ['r 's] (invariant : 's -> bool) (good : 'r -> bool) (outcome : ('r, 's) flow option) : bool =
  oapp (fun (ended : ('r, 's) flow) =>
    match ended with Return r => good r | Continue s => invariant s end) false outcome.

lemma for_until_invariant ['r 's] (invariant : int -> 's -> bool) (good : 'r -> bool) n state body :
  0 <= n => invariant 0 state =>
  (forall i s, 0 <= i < n => invariant i s => ends (invariant (i + 1)) good (body i s)) =>
  ends (invariant n) good (for_range_until 0 n state body).
proof.
move=> ge0_n start step; apply: (for_until_outcome (fun i => ends (invariant i) good)) => //= i range_i.
by rewrite /ends /= => s /(step _ _ range_i).
qed.

(* Searches *)

lemma allE ['a] (p : 'a -> bool) v test :
  (forall x, x \in v => test x = Some (p x)) => Vec.all v test = Some (all p v).
proof.
elim: v => //= x v ih each; rewrite each //= ih; first by move=> y inside; apply: each; right.
by case: (p x).
qed.

lemma all_rangeE (p : int -> bool) n test :
  (forall i, 0 <= i < n => test i = Some (p i)) =>
  Vec.all (Vec.range 0 n) test = Some (forall i, 0 <= i < n => p i).
proof. by move=> each; rewrite (allE p) /Vec.range ?allP; smt(mem_range). qed.
