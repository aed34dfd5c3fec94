(* Pads cut from a tape: those of uniform bytes are uniform, and `Seed.pad_at` finds one of them. *)

require import AllCore IntDiv Distr DList StdOrder Prelude Common KeystreamGames.
require import Runtime Messages Uniform Keystream.
require Seed Tape.
import IntOrder.

op cut (tape : u8 list) (n length : int) : message list =
  mkseq (fun i => drop (i * length) (take (i * length + length) tape)) n.

lemma piece_inside (n length i : int) :
  0 <= length => 0 <= i < n => 0 <= i * length /\ i * length + length <= n * length.
proof.
move=> ge0 range_i; rewrite mulr_ge0 1,2:/# /=.
by have := ler_wpmul2r length ge0 (i + 1) n _; [smt() | rewrite mulzDl].
qed.

lemma total_fits n length : within_limits n length => 0 <= n * length < Usize.values.
proof.
move=> limits; rewrite mulr_ge0 1,2:/# /=.
by apply: (ler_lt_trans (268435456 * 67108865)) => //; apply: ler_pmul => /#.
qed.

lemma sized_cut tape n length :
  0 <= n => 0 <= length => size tape = n * length => sized n length (cut tape n length).
proof.
move=> ge0_n ge0 fit; apply: sized_mkseq => // i /(piece_inside _ _ _ ge0) /=.
by rewrite -fit; move: (i * length) => start ?; rewrite size_drop 1:/# size_take /#.
qed.

lemma pads_from_tapeE tape n length :
  within_limits n length => size tape = n * length =>
  Tape.pads_from_tape tape n length = Some (cut tape n length).
proof.
move=> limits fit; rewrite /Tape.pads_from_tape /=; apply: for_range_push => [/#|i pads range_i /=].
have := piece_inside n length i _ range_i; first smt().
have := total_fits _ _ limits; rewrite -fit /Usize.values /Usize.mul addE 1:/# /= mulzDl /=.
move: (i * length) => start total inside; rewrite /Usize.checked /Usize.values.
by rewrite ifT 1:/# /= ifT 1:/# /= sliceE 1:/#.
qed.

lemma cut_flatten length pads :
  0 <= length => all (fun (m : message) => size m = length) pads =>
  cut (flatten pads) (size pads) length = pads.
proof.
move=> ge0; elim: pads => [|pad pads ih] /=; first by rewrite /cut mkseq0.
case=> fit /ih rest; rewrite flatten_cons /cut addzC mkseqSr ?size_ge0 /=.
rewrite drop0 take_size_cat //= -{3}rest; apply: eq_in_mkseq => i range_i @/(\o) /=.
have := piece_inside _ _ _ ge0 range_i; rewrite mulzDl /=; move: (i * length) => start [? _].
by rewrite take_cat ifF 1:/# drop_cat ifF 1:/#; congr; [|congr]; smt().
qed.

lemma cut_uniform n length :
  0 <= n => 0 <= length =>
  dmap (dbytes (n * length)) (fun tape => cut tape n length) = dpads n length.
proof.
move=> ge0_n ge0; rewrite /dbytes mulzC -dlist_dlist // dmap_comp; apply: dmap_id_eq_in => pads.
by have [_ [_ -> [<- fit]]] := dpads_uniform n length ge0_n ge0; apply: cut_flatten.
qed.

lemma size_tape count tape : 0 <= count => tape \in dbytes count => size tape = count.
proof. exact: supp_dlist_size. qed.

lemma tape_pads_uniform n length :
  within_limits n length =>
  dmap (dbytes (n * length)) (fun tape => Tape.pads_from_tape tape n length)
  = dmap (dpads n length) Some.
proof.
move=> limits; rewrite -cut_uniform 1,2:/# dmap_comp; apply: eq_dmap_in => tape in_tape /=.
by apply: pads_from_tapeE => //; apply: size_tape in_tape; case: (total_fits _ _ limits).
qed.

lemma oget_tape_pads n length :
  within_limits n length =>
  dmap (dbytes (n * length)) (fun tape => oget (Tape.pads_from_tape tape n length))
  = dpads n length.
proof.
move=> /tape_pads_uniform /(congr1 (fun d => dmap d oget)) /=.
by rewrite !dmap_comp /(\o) /= dmap_id.
qed.

(* The pads of a seed *)

op seed_pads aes seed (n length : int) : message list =
  cut (stream_start aes seed Seed.PAD_STREAM (n * length)) n length.

lemma sized_seed_pads aes seed n length :
  within_limits n length => sized n length (seed_pads aes seed n length).
proof.
move=> limits; apply: sized_cut; 1,2: smt().
by apply: size_stream_start; case: (total_fits _ _ limits).
qed.

lemma pad_streamE aes seed n length :
  returns_blocks aes => size seed = 32 => within_limits n length =>
  Tape.pads_from_tape (oget (Seed.keystream aes seed Seed.PAD_STREAM 0 (n * length))) n length
  = Some (seed_pads aes seed n length).
proof.
move=> cipher key limits; have [ge0 /ltzW fits] := total_fits _ _ limits.
by rewrite stream_startE //= pads_from_tapeE ?size_stream_start.
qed.

lemma padsE aes seed n length :
  returns_blocks aes => size seed = 32 => within_limits n length =>
  Seed.pads aes seed n length = Some (seed_pads aes seed n length).
proof.
move=> cipher key limits; have ^total [ge0 /ltzW fits] := total_fits _ _ limits.
by rewrite -pad_streamE // /Seed.pads mulE //= stream_startE.
qed.

lemma pad_atE aes seed n length position :
  returns_blocks aes => size seed = 32 => within_limits n length => 0 <= position < n =>
  Seed.pad_at aes seed position length = Some (picked (seed_pads aes seed n length) position).
proof.
move=> cipher key limits inside; rewrite /picked nth_mkseq //= /Seed.pad_at /Usize.mul.
have := piece_inside n length position _ inside; first smt().
have := total_fits _ _ limits; move: (position * length) (n * length) => start total ? ?.
rewrite /Usize.checked ifT 1:/# /= keystreamE // 1..3:/# /= take_mkseq 1:/# drop_mkseq 1:/#.
by rewrite (_ : start + length - start = length) 1:/#.
qed.
