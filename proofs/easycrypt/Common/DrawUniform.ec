(* `Shuffle.draw` has no bias: each number below the bound is accepted for equally many words. *)

require import AllCore IntDiv Distr DList StdOrder StdBigop Prelude Common Runtime Uniform.
require Shuffle.
import IntOrder.

op word_of (bytes : u8 list) : int = foldr (fun byte high => U8.to_usize byte + 256 * high) 0 bytes.

op dword : int distr = drange 0 Shuffle.WORD_VALUES.

lemma four_bytes (bytes : u8 list) : size bytes = 4 => exists a b c d, bytes = [a; b; c; d].
proof.
case: bytes => // a [] // b [] // c [] // d [|e rest] /=; last smt(size_ge0).
by exists a b c d.
qed.

lemma word_range bytes : size bytes = 4 => 0 <= word_of bytes < Shuffle.WORD_VALUES.
proof. by case/four_bytes => a b c d -> @/word_of /=; smt(to_usize_range). qed.

lemma of_usize_low a high : U8.of_usize (U8.to_usize a + 256 * high) = a.
proof. by apply: to_usize_injective; rewrite of_usizeK; smt(to_usize_range). qed.

lemma word_uniform : dmap (dbytes 4) word_of = dword.
proof.
apply: (uniform_on_eq _ _ _ _ (uniform_on_drange Shuffle.WORD_VALUES _)) => //.
pose bytes_of w := map U8.of_usize [w; w %/ 256; w %/ 256 %/ 256; w %/ 256 %/ 256 %/ 256].
apply: (uniform_on_dmap _ bytes_of _ _ _ (dbytes_uniform 4 _)) => // [bytes|w] /=.
+ move=> ^/word_range -> /four_bytes [a b c d ->] @/word_of @/bytes_of /=.
  have high : forall x y, (U8.to_usize x + 256 * y) %/ 256 = y by smt(to_usize_range).
  by rewrite !high !of_usize_low to_usizeK.
by rewrite /word_of /bytes_of /= !of_usizeK /#.
qed.

op scaled (bound word : int) : int = word * bound %/ 4294967296.

op accepts (bound word : int) : bool = 4294967296 %% bound <= word * bound %% 4294967296.

lemma drawE bytes bound :
  size bytes = 4 => 1 <= bound <= 268435456 =>
  Shuffle.draw bytes bound = Some (accepts bound (word_of bytes), scaled bound (word_of bytes)).
proof.
move=> ^/word_range + + range_bound - + /four_bytes [a b c d ->>].
rewrite /Shuffle.draw /Vec.get /word_of /Shuffle.WORD_VALUES /=.
move: (to_usize_range a) (to_usize_range b) (to_usize_range c) (to_usize_range d).
move: (U8.to_usize a) (U8.to_usize b) (U8.to_usize c) (U8.to_usize d) => {a b c d} a b c d ? ? ? ?.
do 3! rewrite mulE 1:/# /= addE 1:/# /=.
move: (a + _) => word range_word; rewrite mulE /=.
+ rewrite mulr_ge0 1,2:/# /=.
  by apply: (ler_lt_trans (4294967296 * 268435456)) => //; apply: ler_pmul => /#.
by rewrite !remE 1,2:/# /= divE.
qed.

lemma scaled_range bound word :
  0 < bound => 0 <= word < 4294967296 => 0 <= scaled bound word < bound.
proof.
move=> positive [? ?]; rewrite /scaled divz_ge0 // mulr_ge0 1,2:/# ltz_divLR //=.
by rewrite (mulzC bound) ltr_pmul2r.
qed.

(* The words that give `number` are consecutive. *)
lemma accepted_words bound number :
  0 < bound => exists first', forall word,
  accepts bound word /\ scaled bound word = number
  <=> first' <= word < first' + 4294967296 %/ bound.
proof.
move=> positive; pose below := number * 4294967296 + 4294967296 %% bound - 1.
exists (below %/ bound + 1) => word.
have := ltz_divLR below word bound positive.
have := ltz_divLR below (word - 4294967296 %/ bound) bound positive.
have := divz_eq 4294967296 bound; have := modz_ge0 4294967296 bound _; first smt().
rewrite /accepts /scaled mulrBl; move: (below %/ bound) => start @/below.
move: (word * bound) (4294967296 %/ bound * bound) => product whole.
by move: (4294967296 %/ bound) (4294967296 %% bound) => share surplus /#.
qed.

op chance (bound : int) : real = (4294967296 %/ bound)%r / 4294967296%r.

lemma accepted_chance bound number :
  bound <= 268435456 => 0 <= number < bound =>
  mu dword (fun word => accepts bound word /\ scaled bound word = number) = chance bound.
proof.
move=> limit range_number; have positive : 0 < bound by smt().
have [start words] := accepted_words bound number positive.
have inside : forall word, start <= word < start + 4294967296 %/ bound => 0 <= word < 4294967296.
+ move=> word /words [_ @/scaled is_number].
  rewrite -(divz_ge0 _ 1) //= -(pmulr_lge0 bound) // -(ltr_pmul2r bound positive word).
  by move: (word * bound) is_number => product /#.
rewrite (mu_eq _ _ (mem (range start (start + 4294967296 %/ bound)))).
+ by move=> word /=; rewrite mem_range words.
rewrite mu_mem_uniq 1:range_uniq (Bigreal.BRA.eq_big_int _ _ _ (fun _ => 1%r / 4294967296%r)).
+ by move=> word /inside ? /=; rewrite drange1E /Shuffle.WORD_VALUES ifT.
have : 0 <= 4294967296 %/ bound by rewrite divz_ge0.
by rewrite /chance; move: (4294967296 %/ bound) => share ?; rewrite Bigreal.sumri_const /#.
qed.

lemma dword_ll : is_lossless dword.
proof. exact: drange_ll. qed.

lemma rejection_rare bound :
  1 <= bound <= 268435456 => mu dword (predC (accepts bound)) <= 1%r / 16%r.
proof.
move=> limits.
have below : forall k, 0 <= k => k <= bound =>
  mu dword (fun word => accepts bound word /\ 0 <= scaled bound word < k) = k%r * chance bound.
+ elim=> [|k ge0_k ih] le_k; first by rewrite mu0_false // /#.
  rewrite fromintD RField.mulrDl -ih 1:/# /= -(accepted_chance bound k) 1,2:/# -mu_disjointL 1:/#.
  by apply: mu_eq => word /#.
have : bound%r * chance bound <= mu dword (accepts bound) by rewrite -below 1,2:/#; apply: mu_le.
rewrite mu_not dword_ll /chance RField.mulrA -fromintM mulzC divzE.
by have := ltz_pmod 4294967296 bound; move: (4294967296 %% bound) => surplus /#.
qed.
