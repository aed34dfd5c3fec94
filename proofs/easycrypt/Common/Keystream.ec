(* `Seed.keystream` is counter mode, and no block is encrypted twice. *)

require import AllCore IntDiv Distr Prelude Common KeystreamGames Runtime Uniform.
require Seed.

op big_endian (number : int) : u8 list =
  mkseq (fun k => U8.of_usize (number %/ 2 ^ (56 - 8 * k))) 8.

op block_of (stream : u8) (number : int) : u8 list =
  stream :: nseq 7 (U8.of_usize 0) ++ big_endian number.

lemma counter_blockE stream number :
  Seed.counter_block stream number = Some (block_of stream number).
proof.
rewrite /Seed.counter_block /block_of /big_endian; move: (U8.of_usize 0) => zero /=.
pose byte k := U8.of_usize (number %/ 2 ^ (56 - 8 * k)).
apply: (for_rangeE (fun i => stream :: (nseq 7 zero ++ mkseq byte i))) => //=.
+ rewrite mkseq0 cats0 (nseqS 6) // (nseqS 5) // (nseqS 4) //.
  by rewrite (nseqS 3) // (nseqS 2) // (nseqS 1) // nseq1.
move=> k range_k; rewrite mulE 1:/# /= subE 1:/# /= shrE 1:/# /=.
by rewrite mkseqS 1:/# rcons_cat.
qed.

lemma size_block_of stream number : size (block_of stream number) = 16.
proof. by rewrite /block_of /= size_cat size_nseq size_mkseq. qed.

lemma big_endian_injective i j :
  0 <= i < Usize.values => 0 <= j < Usize.values => big_endian i = big_endian j => i = j.
proof.
move=> range_i range_j same.
have prefix : forall k, 0 <= k => k <= 8 => i %/ 2 ^ (64 - 8 * k) = j %/ 2 ^ (64 - 8 * k).
+ elim=> [_|k ge0_k ih le8_k] /=.
  + have -> : 2 ^ 64 = Usize.values by rewrite /Usize.values; ring.
    by rewrite !pdiv_small.
  have : U8.to_usize (nth witness (big_endian i) k) = U8.to_usize (nth witness (big_endian j) k).
  + by rewrite same.
  rewrite !nth_mkseq 1,2:/# /= !of_usizeK; have := ih _; first smt().
  have -> : 64 - 8 * (k + 1) = 56 - 8 * k by ring.
  have -> : 2 ^ (64 - 8 * k) = 2 ^ (56 - 8 * k) * 256.
  + by rewrite (_ : 64 - 8 * k = 56 - 8 * k + 8) 1:/# exprD_nneg 1,2:/#; congr; ring.
  have positive : 0 <= 2 ^ (56 - 8 * k) by apply: StdOrder.IntOrder.expr_ge0.
  rewrite !(divz_mul _ _ _ positive).
  by move: (i %/ _) (j %/ _) => x y /#.
by have /= := prefix 8; rewrite ?expr0.
qed.

lemma streams_differ : Seed.PAD_STREAM <> Seed.DRAW_STREAM.
proof. by rewrite /Seed.PAD_STREAM /Seed.DRAW_STREAM /U8.of_usize. qed.

lemma counter_blocks_distinct stream stream' i j :
  0 <= i < Usize.values => 0 <= j < Usize.values =>
  Seed.counter_block stream i = Seed.counter_block stream' j => stream = stream' /\ i = j.
proof.
move=> range_i range_j; rewrite !counter_blockE /block_of /= => -[-> /=].
by rewrite eqseq_cat //=; apply: big_endian_injective.
qed.

op stream_byte (aes : Seed.Cipher) (seed : u8 list) (stream : u8) (position : int) : u8 =
  nth witness (aes seed (block_of stream (position %/ 16))) (position %% 16).

lemma keystreamE aes seed stream start count :
  returns_blocks aes => size seed = 32 => 0 <= start => 0 <= count =>
  start + count <= Usize.values =>
  Seed.keystream aes seed stream start count
  = Some (mkseq (fun k => stream_byte aes seed stream (start + k)) count).
proof.
move=> cipher key ge0_start ge0_count @/Usize.values fits.
rewrite /Seed.keystream /Seed.BLOCK_BYTES /=; apply: for_range_push => // k bytes range_k /=.
rewrite addE 1:/# /= divE //= counter_blockE /= remE //= (getE witness) //.
by rewrite cipher ?size_block_of // /#.
qed.

op stream_start aes seed stream (count : int) : u8 list = mkseq (stream_byte aes seed stream) count.

lemma stream_startE aes seed stream count :
  returns_blocks aes => size seed = 32 => 0 <= count <= Usize.values =>
  Seed.keystream aes seed stream 0 count = Some (stream_start aes seed stream count).
proof. by move=> cipher key fits; rewrite keystreamE // /#. qed.

lemma size_stream_start aes seed stream count :
  0 <= count => size (stream_start aes seed stream count) = count.
proof. by rewrite size_mkseq /#. qed.

lemma keystream_counter_mode aes seed stream count :
  returns_blocks aes => size seed = 32 => 0 <= count < Usize.values =>
  Seed.keystream aes seed stream 0 count
  = Some (mkseq (fun k =>
      nth witness (aes seed (oget (Seed.counter_block stream (k %/ 16)))) (k %% 16)) count).
proof.
move=> cipher key fits; rewrite stream_startE // 1:/# /=.
by apply: eq_mkseq => k /=; rewrite counter_blockE.
qed.

lemma size_seed seed : seed \in dseed => size seed = 32.
proof. by have [_ [_ ->]] := dbytes_uniform 32 _. qed.
