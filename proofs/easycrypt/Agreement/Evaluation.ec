(* Lets `cbv delta` run generated code on concrete values. The library defines these three
   operators through others that do not compute. *)

require import AllCore IntDiv List Prelude.

lemma range_stop (a b : int) : b <= a => range a b = [].
proof. exact range_geq. qed.

lemma range_step (a b : int) : a < b => range a b = a :: range (a + 1) b.
proof. exact range_ltn. qed.

lemma nseq_stop ['a] (n : int) (x : 'a) : n <= 0 => nseq n x = [].
proof. exact nseq0_le. qed.

lemma nseq_step ['a] (n : int) (x : 'a) : 0 < n => nseq n x = x :: nseq (n - 1) x.
proof. by move=> positive; rewrite -nseqS 1:-ltzS. qed.

lemma power_stop (a k : int) : k = 0 => a ^ k = 1.
proof. by move=> ->; exact expr0. qed.

lemma power_step (a k : int) : 0 < k => a ^ k = (a * a) ^ (k %/ 2) * (if k %% 2 = 0 then 1 else a).
proof.
move=> positive; rewrite -expr2 -exprM {1}(divz_eq k 2) exprD_nneg 1,2:/# (mulrC 2).
have [-> | ->] /= : k %% 2 = 0 \/ k %% 2 = 1 by smt().
- by rewrite expr0.
by rewrite expr1.
qed.

hint simplify range_stop, range_step, nseq_stop, nseq_step, power_stop, power_step.

op bytes : usize list -> u8 list = map U8.of_usize.
