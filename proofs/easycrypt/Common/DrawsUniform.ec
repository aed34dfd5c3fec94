(* Uniform bytes give uniform draws unless they run dry, and that is rare. *)

require import AllCore IntDiv Distr DList SDist StdOrder Prelude Common.
require import PriorityGames KeystreamGames Uniform ShuffleModel TapePads DrawUniform TapeDraws.
import RealOrder.

(* An event that splits on the first element. *)
lemma mu_dlist_first ['a] (p q : 'a -> bool) (after_p after_q : 'a list -> bool) d k event :
  0 <= k => (forall x, p x => ! q x) =>
  (forall x xs, event (x :: xs) <=> p x /\ after_p xs \/ q x /\ after_q xs) =>
  mu (dlist d (k + 1)) event = mu d p * mu (dlist d k) after_p + mu d q * mu (dlist d k) after_q.
proof.
move=> ge0_k apart splits; rewrite dlistS //= dmapE -!dprodE -mu_disjointL 1:/#.
by apply: mu_eq => -[x xs] /#.
qed.

(* No bias *)

op yields (n k i : int) (draws : int list) : real =
  mu (dlist dword k) (fun words => collect n i words = draws).

lemma yieldsS n k i number rest :
  n <= 268435456 => 0 <= k => i < n => 0 <= number <= i =>
  yields n (k + 1) i (number :: rest)
  = chance (i + 1) * yields n k (i + 1) rest
    + mu dword (predC (accepts (i + 1))) * yields n k i (number :: rest).
proof.
move=> limit ge0_k open range_number; rewrite -(accepted_chance _ number) 1,2:/#.
by apply: mu_dlist_first => //= /#.
qed.

lemma yields_alike n k : n <= 268435456 => 0 <= k => forall i draws draws',
  in_bounds n i draws => in_bounds n i draws' => size draws = size draws' =>
  yields n k i draws = yields n k i draws'.
proof.
move=> limit; elim: k => [|k ge0_k ih] i [|number rest] [|number' rest'] //; 1,2,4,5: smt(size_ge0).
+ by rewrite /yields !dlist0E.
move=> bounds bounds' same; rewrite !yieldsS // 1..4:/#.
by rewrite (ih i _ _ bounds bounds' same) (ih (i + 1) rest rest') // /#.
qed.

(* Running dry *)

op dry (n k i : int) : real = mu (dlist dword k) (fun words => i + size (collect n i words) < n).

lemma dryS n k i :
  0 <= k => 0 <= i < n => n <= 268435456 => dry n (k + 1) i <= dry n k (i + 1) + dry n k i / 16%r.
proof.
move=> ge0_k range_i limit.
have -> : dry n (k + 1) i
  = mu dword (accepts (i + 1)) * dry n k (i + 1) + mu dword (predC (accepts (i + 1))) * dry n k i.
+ apply: mu_dlist_first => // word words /=; rewrite lezNgt (_ : i < n) 1:/# /predC /=.
  by case: (accepts _ _) => /#.
apply: ler_add; first by apply: ler_pimull; [apply: ge0_mu | apply: le1_mu].
rewrite (RField.mulrC (dry _ _ _)); apply: ler_wpmul2r; first exact: ge0_mu.
by have := rejection_rare (i + 1) => /#.
qed.

lemma dry_bound n k : n <= 268435456 => 0 <= k =>
  forall i, 0 <= i => dry n k i <= 2%r ^ (4 * (n - i - 1) - 3 * k).
proof.
move=> limit; have full : forall k i e, n <= i => dry n k i <= 2%r ^ e.
+ by move=> k' i e ?; rewrite /dry mu0_false ?expr_ge0 //; smt(size_ge0).
elim: k => [|k ge0_k ih] i ge0_i; (case: (n <= i) => [/full -> //|open]).
+ by apply: (ler_trans 1%r); [apply: le1_mu | apply: exprn_ege1 => /#].
have := dryS n k i ge0_k _ limit; first smt().
have := ih i ge0_i; have := ih (i + 1) _; first smt().
pose e := 4 * (n - (i + 1) - 1) - 3 * k.
have -> : 4 * (n - i - 1) - 3 * k = e + 4 by smt().
have -> : 4 * (n - i - 1) - 3 * (k + 1) = e + 1 by smt().
move: e => e; rewrite !(RField.exprD _ e) // RField.expr1 (_ : 2%r ^ 4 = 16%r); first by ring.
by move: (2%r ^ e) => x /#.
qed.

(* The spec's draws *)

lemma draws_of_bytesE n :
  1 <= n <= 268435456 => draws_of_bytes n = dmap (dbytes (draw_words n * 4)) (tape_draws n).
proof.
move=> limits; rewrite /draws_of_bytes draw_bytesE //=; apply: eq_dmap_in => tape in_tape /=.
have fit : size tape = draw_words n * 4 by apply: size_tape in_tape => /#.
by have [used ->] := tape_drawsE n tape limits fit.
qed.

lemma draws_of_words n :
  1 <= n <= 268435456 => draws_of_bytes n = dmap (dlist dword (draw_words n)) (collect n 0).
proof. by move=> limits; rewrite draws_of_bytesE // -words_uniform 1:/# dmap_comp. qed.

lemma draws_of_bytes_ll n : 1 <= n <= 268435456 => is_lossless (draws_of_bytes n).
proof. by move=> limits; rewrite draws_of_words //; apply/dmap_ll/dlist_ll/dword_ll. qed.

lemma seeded_abort_rare n : 1 <= n <= 268435456 => dry_probability n < 2%r ^ (-196).
proof.
move=> limits; rewrite /dry_probability draws_of_words // dmapE.
apply: (ler_lt_trans _ _ _ (dry_bound n (draw_words n) _ _ 0 _)) => //; 1,2: smt().
rewrite (_ : 4 * (n - 0 - 1) - 3 * draw_words n = -196 + - 2 * n) 1:/# RField.exprD //.
rewrite gtr_pmulr ?expr_gt0 // RField.exprN invr_lt1 ?gtr_eqF ?expr_gt0 //.
by rewrite (_ : 2 * n = 2 * n - 1 + 1) // RField.exprS 1:/#; smt(exprn_ege1).
qed.

lemma are_draws_in_bounds n draws : are_draws n draws <=> in_bounds n 0 draws /\ n <= size draws.
proof. by rewrite in_boundsP /#. qed.

lemma tape_draws_uniform n :
  1 <= n <= 268435456 => dcond (draws_of_bytes n) (fun draws => n <= size draws) = ddraws n.
proof.
move=> limits; pose d := dcond _ _.
have lossless : is_lossless d.
+ apply: dcond_ll; rewrite (mu_eq _ _ (predC (fun (draws : int list) => size draws < n))).
  + by move=> draws @/predC /=; rewrite lezNgt.
  rewrite mu_not draws_of_bytes_ll // subr_gt0.
  apply: (ltr_le_trans _ _ _ (seeded_abort_rare n limits)).
  by rewrite (RField.exprN _ 196) invr_le1 ?gtr_eqF ?expr_gt0 // exprn_ege1.
have valid : forall draws, draws \in d => are_draws n draws.
+ move=> draws; rewrite dcond_supp draws_of_bytesE // supp_dmap are_draws_in_bounds /=.
  case=> -[tape [in_tape ->]] -> /=; apply: tape_draws_in_bounds; first smt().
  by apply: size_tape in_tape => /#.
have alike : forall x y, are_draws n x => are_draws n y => mu1 d x = mu1 d y.
+ move=> x y ^[size_x _] + ^[size_y _]; rewrite !are_draws_in_bounds => -[? _] [? _].
  rewrite !dcond1E /= size_x size_y /=; congr; rewrite draws_of_words // !dmap1E.
  by apply: (yields_alike n (draw_words n) _ _ 0 x y) => /#.
apply: (uniform_on_eq _ _ _ _ (ddraws_uniform n _)); last smt().
split=> //; split=> [x y /valid + /valid|x]; first exact: alike.
split=> [/valid //|valid_x]; have [y [_ in_y]] : exists y, predT y /\ y \in d.
+ by rewrite -witness_support lossless.
by rewrite /support (alike x y) // valid.
qed.

lemma draws_close n :
  1 <= n <= 268435456 => sdist (draws_of_bytes n) (ddraws n) <= dry_probability n.
proof.
move=> limits; rewrite -tape_draws_uniform //; apply: sdist_le_ub => event.
pose enough := fun (draws : int list) => n <= size draws.
have rest : mu (draws_of_bytes n) (predC enough) = dry_probability n by apply: mu_eq => draws /#.
have := rest; rewrite mu_not draws_of_bytes_ll // => total.
have kept : mu (draws_of_bytes n) (predI event enough)
  = mu (dcond (draws_of_bytes n) enough) event * (1%r - dry_probability n).
+ rewrite dcondE predIC (_ : 1%r - _ = mu (draws_of_bytes n) enough) 1:/#.
  case: (mu (draws_of_bytes n) enough = 0%r) => [never|?]; last by field.
  have : mu (draws_of_bytes n) (predI enough event) <= mu (draws_of_bytes n) enough.
  + by apply: mu_le => /#.
  by rewrite never /=; smt(ge0_mu).
have : 0%r <= mu (draws_of_bytes n) (predI event (predC enough)) <= dry_probability n.
+ by rewrite ge0_mu -rest /=; apply: mu_le => /#.
rewrite (mu_split _ event enough) kept RField.mulrBr /=.
have : 0%r <= mu (dcond (draws_of_bytes n) enough) event * dry_probability n <= dry_probability n.
+ by rewrite mulr_ge0 ?ge0_mu /=; apply: ler_pimull; [apply: ge0_mu | apply: le1_mu].
move: (mu (dcond _ _) _) (mu _ (predI _ (predC _))) (dry_probability n) => p lost slack.
by clear; move: (p * slack) => gained /#.
qed.
