(** The rules for loops. *)

From VerifiedOT.Library.Logic Require Export Running.

Set Implicit Arguments.
Unset Strict Implicit.

Section For.
Variables (S : Type) (from to : N).

(** [holds i] is true of the state before round [i]. *)
Lemma ends_for (holds : N -> S -> Prop) state body (Q : S -> Prop) :
  holds from state ->
  (forall i s, from <= i < to -> holds i s -> ends (body i s) (holds (i + 1))) ->
  (forall s, holds (N.max from to) s -> Q s) ->
  ends (for_range from to state body) Q.
Proof.
move=> start round; apply: ends_with; rewrite /for_range.
have -> : N.max from to = from + #(N.to_nat (to - from)) by lia.
elim: {-2}(N.to_nat _) (leqnn (N.to_nat (to - from))) => [_|k IH inside]; first by rewrite N.add_0_r.
rewrite -addn1 iotaD foldl_cat /=; apply/ends_bind/(ends_with _ (IH (ltnW inside))) => s.
by rewrite (_ : from + #(k + 1) = from + #k + 1); [apply: round | ]; lia.
Qed.

(** The same, if that state is [before i]. *)
Lemma ends_for_at (before : N -> S) state body (Q : S -> Prop) :
  from <= to -> state = before from ->
  (forall i, from <= i < to -> ends (body i (before i)) (eq^~ (before (i + 1)))) ->
  Q (before to) -> ends (for_range from to state body) Q.
Proof.
move=> ordered start round last.
apply: (ends_for (holds := fun i s => s = before i)) => // [i _ /round /[swap] -> //|_ ->].
by rewrite N.max_r.
Qed.

End For.

(** A loop that may return. *)
Lemma ends_for_until R S from to (holds : N -> S -> Prop) state body (Q : flow R S -> Prop) :
  holds from state ->
  (forall i s, from <= i < to -> holds i s ->
     ends (body i s) (fun ended => if ended is Continue s then holds (i + 1) s else Q ended)) ->
  (forall s, holds (N.max from to) s -> Q (Continue s)) ->
  ends (for_range_until from to state body) Q.
Proof.
move=> start round last.
apply: (ends_for (holds := fun i ended => if ended is Continue s then holds i s else Q ended)) => //.
  by move=> i [r|s] //; apply: round.
by case.
Qed.

(** * Loops that write the start of a slice, piece by piece *)

Section Writing.
Context {T : Type} {z : Zero T}.

(** Round [i] sets entry [i] to [f i]. *)
Lemma ends_each (f : N -> T) n (v : seq T) body (Q : seq T -> Prop) :
  n <= len v ->
  (forall i w, i < n -> len w = len v -> w@i = v@i -> ends (body i w) (eq^~ (update w i (f i)))) ->
  Q (patch v 0 (tab n f)) -> ends (for_range 0 n v body) Q.
Proof.
move=> room round; apply: (ends_for_at (before := fun i => patch v 0 (tab i f))) => [||i [_ inside]].
- lia.
- by pointwise.
by call round => [|_ ->]; [entries; cases | pointwise].
Qed.

(** Round [i] sets row [i] to [f i]. *)
Lemma ends_rows length (f : N -> N -> T) n (v : seq T) body (Q : seq T -> Prop) :
  n * length <= len v ->
  (forall i w, i < n -> i * length + length <= n * length -> len w = len v ->
     row length w i = row length v i ->
     ends (body i w) (eq^~ (patch w (i * length) (tab length (f i))))) ->
  Q (patch v 0 (grid n length f)) -> ends (for_range 0 n v body) Q.
Proof.
move=> room round; rewrite /grid.
apply: (ends_for_at (before := fun i => patch v 0 (grid i length f))) => [||i [_ inside]].
- lia.
- by pointwise.
have ? := row_inside length inside; rewrite /grid; call round => [|_ ->]; first by pointwise.
apply: eq_entries => [|k _]; first linear.
entries; cases; try same; have [] := @row_column i (k - i * length) length; first lia.
by rewrite (_ : i * length + _ = k - 0); [move=> -> -> | lia].
Qed.

End Writing.

(** * While *)

Section While.
Variables (S : Type) (holds : S -> Prop) (left : S -> N).

Let run_ends R (round : S -> option (flow R S)) (Q : R -> Prop) state :
  let after n s ended := match ended with
    | Return r => Q r | Continue later => holds later /\ left later + n <= left s end in
  holds state -> left state < 2 ^ 64 -> (forall s, holds s -> ends (round s) (after 1 s)) ->
  ends (Loop.run round state) Q.
Proof.
move=> after start bounded each.
suff /(_ 64%nat _ start) : forall depth s,
    holds s -> ends (Loop.rounds depth round s) (after (2 ^ #depth) s).
  rewrite Loop.runE; move: bounded; rewrite -[64]/(#64%nat); move: 64%nat => depth bounded.
  by rewrite /Loop.within; move: (Loop.rounds _ _ _) => [[//|later [_]]|//]; lia.
elim=> // depth IH s /IH first_half /=; rewrite Nat2N.inj_succ N.pow_succ_r'.
apply/ends_bind/(ends_with _ first_half) => -[//|later [/IH second_half less]].
by apply: (ends_with _ second_half) => -[//|last [? ?]]; split=> //; lia.
Qed.

(** Each round keeps [holds], and lessens what is [left]. *)
Lemma ends_while state test body (Q : S -> Prop) :
  holds state -> left state < 2 ^ 64 ->
  (forall s, holds s -> ends (test s) (fun again =>
     if again then ends (body s) (fun later => holds later /\ left later < left s) else Q s)) ->
  ends (while_loop state test body) Q.
Proof.
move=> start bounded each; apply: run_ends start bounded _ => s /each tested.
apply/ends_bind/(ends_with _ tested) => -[ran|//].
by apply/ends_bind/(ends_with _ ran) => later [? ?]; split=> //; lia.
Qed.

End While.

(** The same loop, if its body may return. *)
Lemma ends_while_until R S (holds : S -> Prop) (left : S -> N) state test body (Q : flow R S -> Prop) :
  holds state -> left state + 1 < 2 ^ 64 ->
  (forall s, holds s -> ends (test s) (fun again =>
     if again then ends (body s) (fun ended =>
       if ended is Continue later then holds later /\ left later < left s else Q ended)
     else Q (Continue s))) ->
  ends (while_until state test body) Q.
Proof.
move=> start bounded each.
apply: (ends_while (holds := fun ended => if ended is Continue s then holds s else Q ended)
  (left := fun ended => if ended is Continue s then left s + 1 else 0)) => // -[//|s /each tested].
apply: (ends_with _ tested) => -[ran|//].
by apply: (ends_with _ ran) => -[r ?|later [? ?]]; split=> //; lia.
Qed.

(** Otherwise a tactic may unroll a loop whose bounds are constants. *)
Global Opaque for_range.
