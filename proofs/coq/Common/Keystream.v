(** seed.rs computes what it should, for any cipher that returns blocks. *)

From mathcomp Require Import all_ssreflect zify.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Real Ideal Probability SeedMode Reductions.
From VerifiedOT.Generated Require Seed.
From VerifiedOT.Lemmas Require Import Runtime Messages Averages.
From VerifiedOT.Common Require Import Maps ShuffleModel TapeModel.

Set Implicit Arguments.
Unset Strict Implicit.

(** * Counter blocks *)

Definition counter_byte (number : N) (k : nat) : u8 := U8.of_usize (N.shiftr number #(56 - 8 * k)).

Definition block (stream : u8) (number : N) : seq u8 :=
  stream :: nseq 7 (U8.literal 0) ++ mkseq (counter_byte number) 8.

Lemma counter_blockE stream number : Seed.counter_block stream number = Some (block stream number).
Proof.
pose after k := (stream :: nseq 7 (U8.literal 0)) ++ mkseq (counter_byte number) k.
apply: (for_rangeE (n := 8) (after := after)) => // k inside.
rewrite (mulE (i := 8)) /fits; last by lia.
step; rewrite (subE (i := 56)); last by lia.
step; rewrite /Usize.shr (ltbE _ 64) ifT -?N.shiftr_div_pow2; last by lia.
by rewrite /after mkseq_rcons -rcons_cat.
Qed.

(** The bytes settle ever longer prefixes of the number. *)
Lemma counter_inj a b : N.lt a (N.pow 2 64) -> N.lt b (N.pow 2 64) ->
  mkseq (counter_byte a) 8 = mkseq (counter_byte b) 8 -> a = b.
Proof.
move=> a_small b_small /eq_in_map same.
suff /(_ 8 isT) : forall k, k <= 8 -> N.shiftr a #(64 - 8 * k) = N.shiftr b #(64 - 8 * k).
  by rewrite !N.shiftr_0_r.
elim=> [_|k IH inside]; first by rewrite !N.shiftr_div_pow2 !N.div_small.
have /(congr1 U8.to_usize) : counter_byte a k = counter_byte b k by apply: same; rewrite mem_iota.
have := IH (ltnW inside); rewrite !literalK; try exact: N.mod_lt.
have -> : #(64 - 8 * k) = N.add #(56 - 8 * k) 8 by lia.
have -> : 64 - 8 * k.+1 = 56 - 8 * k by lia.
rewrite -!N.shiftr_shiftr; move: (N.shiftr a _) (N.shiftr b _) => x y.
by rewrite !N.shiftr_div_pow2 => high low; rewrite (N.div_mod' x 256) (N.div_mod' y 256) low high.
Qed.

Lemma block_inj stream stream' a b : N.lt a (N.pow 2 64) -> N.lt b (N.pow 2 64) ->
  block stream a = block stream' b -> stream = stream' /\ a = b.
Proof.
move=> a_small b_small same; split; first exact: (congr1 (head ord0) same).
exact: counter_inj (congr1 (drop 8) same).
Qed.

Lemma streams_differ : Seed.PAD_STREAM <> Seed.DRAW_STREAM.
Proof. by move/(congr1 U8.to_usize); rewrite !literalK. Qed.

(** * The keystream *)

Lemma valid_seedE seed : Seed.valid_seed seed = Some (size seed == 32).
Proof. by rewrite /Seed.valid_seed (eqbE _ 32). Qed.

Definition draw_words (n : nat) : nat := 2 * n + 64.

Lemma fits_draws n : within_limits n 1 -> fits (draw_words n * 4).
Proof. by rewrite /fits /within_limits /draw_words; lia. Qed.

Lemma seed_draw_bytesE n : within_limits n 1 -> Seed.draw_bytes #n = Some #(draw_words n * 4).
Proof.
move/fits_draws/fits_leq; rewrite /Seed.draw_bytes /draw_words => small.
rewrite (mulE (i := 2)); last by apply: small; lia.
step; rewrite (addE (j := 64)); last by apply: small; lia.
exact: (mulE (j := 4)) (small _ _).
Qed.

Lemma draw_bytesE n : within_limits n 1 -> draw_bytes n = draw_words n * 4.
Proof. by rewrite /draw_bytes => /seed_draw_bytesE ->; apply: Nat2N.id. Qed.

Section Keystream.
Variables (aes : Seed.Cipher) (seed : seq u8).

Definition stream_byte (stream : u8) (position : nat) : u8 :=
  nth ord0 (aes seed (block stream #(position %/ 16))) (position %% 16).

Definition stream_of (stream : u8) (count : nat) : seq u8 := mkseq (stream_byte stream) count.

Lemma size_stream_of stream count : size (stream_of stream count) = count.
Proof. exact: size_mkseq. Qed.

Definition seed_pads (n length : nat) : seq message :=
  cut n length (stream_of Seed.PAD_STREAM (n * length)).

Definition seed_draws (n : nat) : seq N :=
  drawn n (draw_words n) (stream_of Seed.DRAW_STREAM (draw_words n * 4)).

Lemma sized_seed_pads n length : sized n length (seed_pads n length).
Proof. by rewrite sized_cut ?size_stream_of. Qed.

Hypotheses (cipher : returns_blocks aes) (key : size seed = 32).

Lemma keystream_fromE stream from count : fits (from + count) ->
  Seed.keystream aes seed stream #from #count
  = Some (mkseq (fun k => stream_byte stream (from + k)) count).
Proof.
move/fits_leq=> small; apply: for_push => k bytes inside.
rewrite addE; last by apply: small; lia.
step; rewrite (divE _ (j := 16)) // (remE _ (j := 16)) //; step; rewrite counter_blockE; step.
by rewrite (getE (ord0 : u8)) // cipher // ltn_mod.
Qed.

Lemma keystreamE stream count :
  fits count -> Seed.keystream aes seed stream N0 #count = Some (stream_of stream count).
Proof. exact: (@keystream_fromE stream 0). Qed.

Lemma padsE n length :
  within_limits n length -> Seed.pads aes seed #n #length = Some (seed_pads n length).
Proof.
move=> limits; have small := fits_pads limits; rewrite /Seed.pads (mulE small); step.
by rewrite (keystreamE _ small); step; rewrite pads_from_tapeE ?size_stream_of.
Qed.

Lemma pad_atE n length i : within_limits n length -> i < n ->
  Seed.pad_at aes seed #i #length = Some (nth [::] (seed_pads n length) i).
Proof.
move=> /fits_pads/fits_leq small inside; rewrite /Seed.pad_at mulE; last by apply: small; nia.
step; rewrite keystream_fromE; last by apply: small; nia.
rewrite nth_mkseq // /piece -map_take -map_drop take_iota drop_iota (minn_idPl _); last by nia.
by rewrite mulSn addnK addnC iotaDl -map_comp.
Qed.

Lemma drawsE n : within_limits n 1 -> Seed.draws aes seed #n = Some (seed_draws n).
Proof.
move=> limits; have small := fits_draws limits; rewrite /Seed.draws (seed_draw_bytesE limits); step.
rewrite (keystreamE _ small); step.
by have [used ->] := draws_from_tapeE limits (size_stream_of Seed.DRAW_STREAM _) small.
Qed.

End Keystream.

(** Both sides of the game, with the adversary's coins outermost. *)
Lemma keystream_advantageE (Coins : finType) aes a b (adversary : Coins -> challenge -> bool) :
  returns_blocks aes -> fits a -> fits b ->
  let streams (seed : seed_space) := Build_challenge
    (stream_of aes (tval seed) Seed.PAD_STREAM a) (stream_of aes (tval seed) Seed.DRAW_STREAM b) in
  keystream_advantage aes a b adversary
  = advantage id (fun c : seed_space * Coins => Some (adversary c.2 (streams c.1)))
      (fun c : byte_space a * byte_space b * Coins =>
         adversary c.2 (Build_challenge (tval c.1.1) (tval c.1.2))).
Proof.
move=> cipher a_fits b_fits streams; rewrite /keystream_advantage /advantage.
set left := probability _; rewrite (_ : left = probability (fun c => adversary c.2 (streams c.1))) //.
by apply: eq_probability => c; rewrite !(keystreamE cipher (size_tuple c.1)).
Qed.

(** * Following one item through the shuffle *)

Lemma followE n draws (p : N) : are_draws n draws -> N.to_nat p < n ->
  Seed.follow draws p = Some #(index p (shuffled draws)).
Proof.
move=> valid inside; rewrite /Seed.follow lenE (draws_size valid); set body := (X in for_range _ _ _ X).
pose holds i (position : usize) := exists2 k, position = #k & entry_after draws i k = N.to_nat p.
have [||_ -> [k -> found]] := @for_range_inv _ holds n p body.
- by exists (N.to_nat p); rewrite ?N2Nat.id.
- move=> i _ small [k -> found]; exists #(transpose i (draw_at draws i) k).
    rewrite /body (getE N0) ?(draws_size valid) // -[nth _ _ _]N2Nat.id -/(draw_at _ _) /= !eqbE.
    by rewrite /transpose; do 2!case: ifP => //.
  by exists (transpose i (draw_at draws i) k); rewrite //= transposeK.
have small : k < n.
  by rewrite ltnNge; apply: contraTN inside => out; rewrite -found (entry_after_untouched valid) -?leqNgt.
have map := is_map_shuffled valid.
have -> : p = nth N0 (shuffled draws) k by rewrite nth_mkseq (draws_size valid) // found N2Nat.id.
by rewrite index_uniq ?(map_size map) ?(map_distinct map).
Qed.
