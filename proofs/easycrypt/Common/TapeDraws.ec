(* What `Tape.draws_from_tape` computes, as a function of the tape's words. *)

require import AllCore IntDiv Distr DList Prelude Common Runtime Messages TapePads DrawUniform.
require Seed Shuffle Tape.

(* Draws i, …, n − 1, as far as the words last. *)
op collect (n i : int) (words : int list) : int list =
  with words = [] => []
  with words = word :: rest =>
    if n <= i then []
    else if accepts (i + 1) word then scaled (i + 1) word :: collect n (i + 1) rest
    else collect n i rest.

lemma collect_rcons n i words word :
  collect n i (rcons words word)
  = collect n i words ++ collect n (i + size (collect n i words)) [word].
proof.
elim: words i => [|head' words ih] i //=; case: (n <= i) => [-> //|_].
by case: (accepts (i + 1) head') => _; rewrite ih //= !addzA.
qed.

(* The start of draws i, …, n − 1. *)
op in_bounds (n i : int) (draws : int list) : bool =
  with draws = [] => i <= n
  with draws = number :: rest => i < n /\ 0 <= number <= i /\ in_bounds n (i + 1) rest.

lemma in_boundsP n i draws :
  in_bounds n i draws <=>
  i + size draws <= n /\ forall k, 0 <= k < size draws => 0 <= nth 0 draws k <= i + k.
proof.
elim: draws i => [/#|number rest ih] i /=; rewrite ih; split; first smt().
case=> room bounds; have := size_ge0 rest; have := bounds 0; move=> ? ?; do! split; ~-1: smt().
by move=> k ?; have := bounds (k + 1) => /#.
qed.

lemma collect_in_bounds n i words :
  0 <= i <= n => all (fun word => 0 <= word < 4294967296) words =>
  in_bounds n i (collect n i words).
proof.
elim: words i => [/#|word words ih] i range_i /= [range_word later].
by have := scaled_range (i + 1) word; have := ih i; have := ih (i + 1) => /#.
qed.

op words_of (tape : u8 list) (count : int) : int list = map word_of (cut tape count 4).

lemma words_uniform count :
  0 <= count => dmap (dbytes (count * 4)) (fun tape => words_of tape count) = dlist dword count.
proof. by move=> ge0; rewrite -word_uniform dlist_dmap -/(dpads _ _) -cut_uniform // dmap_comp. qed.

lemma words_range tape count :
  0 <= count => size tape = count * 4 =>
  all (fun word => 0 <= word < 4294967296) (words_of tape count).
proof.
move=> ge0 fit; have [_ /allP four] := sized_cut tape count 4 ge0 _ fit => //.
by rewrite all_map; apply/allP => bytes /four /word_range.
qed.

lemma collect_full n tape k count :
  0 <= k <= count => n <= size (collect n 0 (words_of tape k)) =>
  collect n 0 (words_of tape count) = collect n 0 (words_of tape k).
proof.
move=> [ge0_k le_k] full.
have [more [+ ->]] : exists more, 0 <= more /\ count = k + more by exists (count - k) => /#.
elim: more => // more ge0 ih; rewrite addzA {1}/words_of /cut mkseqS 1:/# map_rcons collect_rcons.
by rewrite -/(cut _ _ _) -/(words_of _ _) ih /= full /= cats0.
qed.

lemma draws_from_tapeE tape count n :
  n <= 268435456 => 0 <= count <= 4294967296 => size tape = count * 4 =>
  exists used, Tape.draws_from_tape tape n = Some (collect n 0 (words_of tape count), used).
proof.
move=> limit range_count fit.
rewrite /Tape.draws_from_tape /Shuffle.WORD_BYTES divE //= fit mulzK //.
pose loop := for_range_until _ _ _ _.
pose reached k (s : int list * int) := s = (collect n 0 (words_of tape k), k * 4).
suff: ends (reached count) (fun (s : int list * int) => s.`1 = collect n 0 (words_of tape count)) loop.
+ by case: loop => [|[] [draws used]] @/ends @/reached //= /#.
apply: for_until_invariant => [/#||k [draws used] range_k @/reached /= [so_far ->]].
+ by rewrite /reached /words_of /cut mkseq0.
have ge0 := size_ge0 draws; case: (n <= size draws) => [full|open].
+ by rewrite /ends /= (collect_full _ _ k) 1:/# -so_far.
rewrite addE 1:/# /= sliceE 1:/# /= addE 1:/# /= drawE 2:/# /=.
+ by rewrite size_drop 1:/# size_take /#.
rewrite {1}/words_of /cut mkseqS 1:/# map_rcons collect_rcons.
rewrite -/(cut _ _ _) -/(words_of _ _) -so_far /= open /=.
by case: (accepts _ _) => @/ends /=; rewrite ?cats0 ?cats1 /#.
qed.

op draw_words (n : int) : int = 2 * n + 64.

lemma draw_bytesE n : 1 <= n <= 268435456 => Seed.draw_bytes n = Some (draw_words n * 4).
proof. by move=> ?; rewrite /Seed.draw_bytes mulE 1:/# /= addE 1:/# /= mulE 1:/#. qed.

op tape_draws (n : int) (tape : u8 list) : int list = collect n 0 (words_of tape (draw_words n)).

lemma tape_drawsE n tape :
  1 <= n <= 268435456 => size tape = draw_words n * 4 =>
  exists used, Tape.draws_from_tape tape n = Some (tape_draws n tape, used).
proof. by move=> limits fit; apply: draws_from_tapeE => // /#. qed.

lemma tape_draws_in_bounds n tape :
  0 <= n => size tape = draw_words n * 4 => in_bounds n 0 (tape_draws n tape).
proof. by move=> ge0 fit; apply: collect_in_bounds => //; apply: words_range => // /#. qed.
