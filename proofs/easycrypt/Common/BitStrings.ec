(* Indices as bit strings, and what spec/src/common/bits.rs computes. *)

require import AllCore IntDiv IntMin StdOrder BitEncoding Prelude Runtime HelixGames.
require Bits.
import IntOrder BS2Int.

(* Powers of two *)

lemma pow2_gt0 e : 0 < 2 ^ e.
proof. exact: expr_gt0. qed.

lemma pow2S e : 0 <= e => 2 ^ (e + 1) = 2 * 2 ^ e.
proof. exact: Ring.IntID.exprS. qed.

lemma pow2_le e e' : 0 <= e <= e' => 2 ^ e <= 2 ^ e'.
proof. exact: ler_weexpn2l. qed.

lemma pow2_28 : 2 ^ 28 = 268435456.
proof. by do 28! rewrite Ring.IntID.expr_pred 1:// /=; rewrite Ring.IntID.expr0. qed.

lemma pow2_limit e : 0 <= e <= 28 => 1 <= 2 ^ e <= 268435456.
proof. by move=> /pow2_le; rewrite pow2_28; smt(pow2_gt0). qed.

lemma shl1E e : 0 <= e <= 28 => Usize.shl 1 e = Some (2 ^ e).
proof. by move=> ^? /pow2_limit ?; rewrite /Usize.shl /Usize.values /= pmod_small /#. qed.

(* From numbers to bits and back *)

lemma number_rcons bits bit : number (rcons bits bit) = 2 * number bits + b2i bit.
proof. by rewrite /number foldl_rcons. qed.

lemma number_bs2int bits : number bits = bs2int (rev bits).
proof.
elim/last_ind: bits => [|bits bit ih]; first by rewrite rev_nil bs2int_nil.
by rewrite number_rcons rev_rcons bs2int_cons ih /#.
qed.

lemma number_cons bit bits :
  number (bit :: bits) = (if bit then 2 ^ size bits else 0) + number bits.
proof. by rewrite !number_bs2int rev_cons bs2int_rcons size_rev; case: bit => _ @/b2i /= /#. qed.

lemma number_range bits : 0 <= number bits < 2 ^ size bits.
proof. by rewrite number_bs2int bs2int_ge0 -size_rev bs2int_le2Xs. qed.

lemma size_binary e i : 0 <= e => size (binary e i) = e.
proof. by rewrite size_mkseq /#. qed.

lemma binary_int2bs e i : 0 <= e => binary e i = rev (int2bs e i).
proof.
move=> ge0_e; have count : size (int2bs e i) = e by rewrite size_int2bs /#.
apply: (eq_from_nth false); rewrite size_binary ?size_rev ?count // => j range_j.
rewrite nth_rev count // !nth_mkseq //= 1:/# (: e - (j + 1) = e - 1 - j) 1:/#.
by move: (i %/ _) => high /#.
qed.

lemma binaryK e i : 0 <= e => 0 <= i < 2 ^ e => number (binary e i) = i.
proof. by move=> ? ?; rewrite number_bs2int binary_int2bs // revK int2bsK. qed.

lemma numberK bits : binary (size bits) (number bits) = bits.
proof. by rewrite binary_int2bs ?size_ge0 number_bs2int -size_rev bs2intK revK. qed.

(* XOR *)

lemma size_xor_bits a b : size a = size b => size (xor_bits a b) = size b.
proof. by rewrite size_map size_zip /#. qed.

lemma nth_xor_bits a b j :
  size a = size b => nth false (xor_bits a b) j = (nth false a j <> nth false b j).
proof. by rewrite /xor_bits; elim: a b j => [|x a ih] [|y b] j //=; smt(size_ge0). qed.

lemma xor_bitsC a b : xor_bits a b = xor_bits b a.
proof. by rewrite /xor_bits; elim: a b => [|x a ih] [|y b] //=; rewrite ih /#. qed.

lemma xor_bitsK a b : size a = size b => xor_bits (xor_bits a b) b = a.
proof.
move=> same; apply: (eq_from_nth false) => [|j _]; first smt(size_xor_bits).
by rewrite !nth_xor_bits ?size_xor_bits // /#.
qed.

lemma xor_index_range i b : 0 <= xor_index i b < 2 ^ size b.
proof.
by rewrite -(size_xor_bits (binary (size b) i) b) ?size_binary ?size_ge0 // number_range.
qed.

lemma xor_index_number a b : size a = size b => xor_index (number a) b = number (xor_bits a b).
proof. by move=> same; rewrite /xor_index -same numberK. qed.

lemma xor_indexK i b : 0 <= i < 2 ^ size b => xor_index (xor_index i b) b = i.
proof.
move=> range_i; have same := size_binary (size b) i _; first exact: size_ge0.
by rewrite /(xor_index i b) xor_index_number ?size_xor_bits // xor_bitsK // binaryK ?size_ge0.
qed.

lemma xor_index0 b : xor_index 0 b = number b.
proof.
rewrite /xor_index; congr; have same := size_binary (size b) 0 _; first exact: size_ge0.
apply: (eq_from_nth false); rewrite size_xor_bits // => j range_j.
by rewrite nth_xor_bits // nth_mkseq //= /#.
qed.

(* The height of the tree *)

lemma levels_ge0 n : 0 <= levels n.
proof. by rewrite /levels ge0_argmin. qed.

lemma levels_least n e : 0 <= e < levels n => 2 ^ e < n.
proof. by rewrite /levels => /argmin_min /= /#. qed.

lemma levels_enough n : n <= 268435456 => n <= 2 ^ levels n.
proof. by rewrite -pow2_28; apply: (argminP (fun e => 2 ^ e) (fun leaves => n <= leaves) 28). qed.

lemma levels_limit n : n <= 268435456 => 0 <= levels n <= 28.
proof. by have := levels_least n 28; rewrite pow2_28; smt(levels_ge0). qed.

lemma levels2 : levels 2 = 1.
proof.
have := levels_least 2 1; have := levels_enough 2; have := levels_ge0 2.
by have := Ring.IntID.expr0 2; have := Ring.IntID.expr1 2; smt().
qed.

(* The spec *)

lemma heightE n : n <= 268435456 => Bits.height n = Some (levels n).
proof.
move=> ^ /levels_limit limit /levels_enough enough; rewrite /Bits.height /Bits.MAX_HEIGHT /=.
pose loop := for_range_until _ _ _ _.
suff: ends (fun _ => 28 <= levels n) (fun e => e = levels n) loop by case: loop => [|[]] @/ends //= /#.
apply: (for_until_invariant (fun e (_ : unit) => e <= levels n)) => //= [/#|e range_e reached].
rewrite shl1E 1:/# /=; have := levels_least n e; have := pow2_le (levels n) e.
by case: (n <= 2 ^ e) => @/ends /= /#.
qed.

lemma leavesE n : n <= 268435456 => Bits.leaves n = Some (2 ^ levels n).
proof. by move=> ?; rewrite /Bits.leaves heightE //= shl1E ?levels_limit. qed.

lemma decomposeE index e : 0 <= e <= 28 => Bits.decompose index e = Some (binary e index).
proof.
move=> range_e; rewrite /Bits.decompose /=; apply: for_range_push => [/#|j bits range_j /=].
by rewrite subE 1:/# /= subE 1:/# /= shrE 1:/# /= remE.
qed.

lemma composeE bits : size bits <= 28 => Bits.compose bits = Some (number bits).
proof.
move=> short; rewrite /Bits.compose /=.
rewrite (for_rangeE (fun j => number (take j bits))) /= ?size_ge0 ?take0 ?take_size // => j range_j.
have small : 0 <= number (take j bits) < 268435456.
+ by have := number_range (take j bits); rewrite size_take 1:/#; smt(pow2_limit).
rewrite mulE 1:/# (getE false) //= (take_nth false) // number_rcons.
by case: (nth false bits j) => _ @/b2i /=; rewrite addE /#.
qed.
