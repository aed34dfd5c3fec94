(** The [Drawer] of coins.rs reads a tape as the spec's [draws_from_tape] does.

    It asks for at most one word for each draw that is missing. So it reads none that [read_draws] would
    leave, and it runs dry only if that does. *)

From VerifiedOT.Generated Require Import KernelCoins.
From VerifiedOT.Library.Locate Require Export Draws.

Set Implicit Arguments.
Unset Strict Implicit.

(** Each draw is for its step, from [first] on. *)
Definition are_swaps (first : N) (draws : seq N) : Prop :=
  forall k, k < len draws -> draws@k <= first + k.

Definition bound_of (n i : N) : N := i mod n + 1.

Lemma bound_range n i : 0 < n -> 0 < bound_of n i <= n.
Proof. by have := N.mod_lt i n; rewrite /bound_of; move: (i mod n); lia. Qed.

Lemma next_bound n i : 0 < n -> bound_of n (i + 1) = if bound_of n i =? n then 1 else bound_of n i + 1.
Proof.
move=> /(bound_range i); rewrite /bound_of => range.
rewrite -N.add_mod_idemp_l; move: (i mod n) range; last lia.
by move=> r ?; case: N.eqb_spec => [->|?]; [rewrite N.mod_same | rewrite N.mod_small] => //; lia.
Qed.

(** The quick test accepts no word that the threshold rejects. *)
Lemma threshold_ends bound fraction : 0 < bound < 2 ^ 32 ->
  ends (if bound <=? fraction then Some true else
        let? threshold := Usize.rem (Int.wrapping_sub 32 0 bound) bound in Some (threshold <=? fraction))
    (eq^~ (2 ^ 32 mod bound <=? fraction)).
Proof.
move=> ?; rewrite /Int.wrapping_sub cast_small; last lia.
branch=> ?; first by have := N.mod_lt (2 ^ 32) bound; rewrite /ends; move: (_ mod _); lia.
rewrite rem_rule /ends /= -?(N.mod_add (_ - _) 1); try lia.
by congr (_ mod _ <=? _); lia.
Qed.

Section On_host.
Context {host : Shell.Host}.
Variable n : N.
Hypothesis limits : 0 < n <= 2 ^ 28.

Lemma accept_ends from to tape words draws : 4 * words <= len tape -> words <= len draws <= 2 ^ 28 ->
  from + words <= to ->
  ends (accept (part tape 0 (4 * words)) (bound_of n from) n draws) (fun '(drawn, (count, bound)) =>
    [/\ len drawn = len draws, count <= words, bound = bound_of n (from + count)
      & read_draws n from to tape = preceded (part drawn 0 count)
          (read_draws n (from + count) to (part tape (4 * words) (len tape)))]).
Proof.
move=> long room few; rewrite /accept; run; rewrite (_ : len _ / 4 = words); last linear.
apply: (ends_for (holds := fun k '(drawn, count, bound) =>
  [/\ len drawn = len draws, count <= k, bound = bound_of n (from + count) & read_draws n from to tape
    = preceded (part drawn 0 count) (read_draws n (from + count) to (part tape (4 * k) (len tape)))])).
- by rewrite N.add_0_r preceded_nil part_all.
- move=> k [[drawn count] _] inside [size less -> ->].
  have range := bound_range (from + count) (proj1 limits).
  rewrite read_word -/(bound_of n _); try lia.
  rewrite word_at_rule; last arith.
  have -> : word (part tape 0 (4 * words)) k = word tape k by congr Int.from_le_bytes; pointwise.
  move: (word tape k) (word_small tape k) => w small; have := draw_of_small (proj1 range) small.
  have product : w * bound_of n (from + count) < 2 ^ 64 by clear -small range limits; nia.
  rewrite /draw_of => draw_small; run; call threshold_ends => _ ->; rewrite /Int.cast.
  case: (_ <=? _) draw_small => [/(_ _ erefl) draw_small|_]; last by run; split=> //; lia.
  do 2!run_step; move: (_ / _) draw_small => draw ?; rewrite N.mod_small; last lia.
  run; apply: (ends_with (eq^~ (bound_of n (from + count + 1)))) => [|_ ->].
    by rewrite (next_bound _ (proj1 limits)); branch=> _; run.
  run; rewrite preceded_cat N.add_assoc; split=> //; try linear.
  by congr preceded; pointwise; rewrite entry_cons; cases.
by move=> [[drawn count] bound]; rewrite N.max_r; [run | lia].
Qed.

(** The next draw of [drawer] is the one after so many are [done]. *)
Definition drawer_at (done : N) (drawer : Drawer) : Prop :=
  exists2 words, drawer = Build_Drawer n (bound_of n done) words
    & exists2 room, len words = 4 * room & 0 < room <= 2 ^ 28.

Lemma drawer_new_ends total : 0 < total <= 2 ^ 28 ->
  ends (Drawer_new n total) (fun answer => exists2 drawer, answer = Ok drawer & drawer_at 0 drawer).
Proof.
move=> ?; rewrite /Drawer_new /DRAW_BLOCK; run; eexists=> //.
eexists; first by rewrite /bound_of N.mod_0_l; [reflexivity | lia].
by eexists; rewrite ?len_zeros //; lia.
Qed.

Lemma fill_ends from drawer tape (buffer : seq N) :
  drawer_at from drawer -> any_tape tape -> len buffer <= 2 ^ 28 ->
  ends (Drawer_fill drawer tape buffer) (fun '(later, rest, draws, answer) => len draws = len buffer /\
    if read_draws n from (from + len buffer) tape is Some read
    then [/\ answer = Ok tt, read = (draws, rest) & drawer_at (from + len buffer) later]
    else answer = Err Error_Dry).
Proof.
rewrite /any_tape => start finite short; rewrite /Drawer_fill; run.
apply: (ends_while_until (left := fun '(_, rest, _, _) => len rest - 1)
  (holds := fun '(drawer, rest, draws, done) => [/\ drawer_at (from + done) drawer,
     len draws = len buffer, done <= len buffer & read_draws n from (from + len buffer) tape
       = preceded (part draws 0 done) (read_draws n (from + done) (from + len buffer) rest)])).
- by rewrite N.add_0_r preceded_nil; split=> //; lia.
- lia.
move=> [[[later rest] draws] done] [now size inside read]; run; case: N.ltb_spec => more; last first.
  have all_done : done = len buffer by lia.
  by run; rewrite read -all_done (read_none _ _ (N.le_refl _)) /= cats0 part_all ?size.
case: now => words -> [room four ?]; cbn [Drawer_words]; run.
rewrite len_part N.sub_0_r four N.mul_min_distr_l; set count := N.min _ room.
case: N.leb_spec => enough; rewrite /Drawer_with_words /Drawer_with_bound;
  cbn [Drawer_words Drawer_n Drawer_bound]; run; last first.
  split=> //; rewrite read; case dry: (read_draws _ _ _ rest) => [[? ?]|] //.
  by have [_ + _] := read_valid dry; lia.
rewrite part_patch; try linear.
call (@accept_ends (from + done) (from + len buffer)) => -[drawn [made _]] [+ ? -> went].
rewrite len_part => ?; run; split; last linear.
rewrite read went preceded_cat N.add_assoc; split; try linear.
  by eexists; [reflexivity | exists room; rewrite ?len_patch].
by congr preceded; pointwise.
Qed.

(** * A shuffle, block by block *)

(** The first [draws] of the shuffle on [tape] are made, and the others will be made from [rest]. *)
Definition has_drawn (tape : seq u8) (draws : seq N) (drawer : Drawer) (rest : seq u8) : Prop :=
  [/\ drawer_at (len draws) drawer, any_tape rest
    & next_draws n tape = preceded draws (read_draws n (len draws) n rest)].

Lemma drawn_none total tape : any_tape tape -> 0 < total <= 2 ^ 28 ->
  ends (Drawer_new n total) (fun answer =>
    exists2 drawer, answer = Ok drawer & has_drawn tape [::] drawer tape).
Proof.
move=> ? ?; call drawer_new_ends => _ [drawer -> ?]; exists drawer => //.
by split; rewrite // preceded_nil next_drawsE.
Qed.

Lemma drawn_more tape draws drawer rest (buffer : seq N) :
  has_drawn tape draws drawer rest -> len draws + len buffer <= n ->
  ends (Drawer_fill drawer rest buffer) (fun '(later, remaining, block, answer) =>
    len block = len buffer /\
    if answer is Err e then e = Error_Dry /\ next_draws n tape = None
    else are_swaps (len draws) block /\ has_drawn tape (draws ++ block) later remaining).
Proof.
move=> [now finite]; rewrite /has_drawn => -> inside; call (fill_ends now finite).
move=> [[[later remaining] block] answer] [size].
rewrite (@read_split n _ (len draws + len buffer) n); last lia.
case read: (read_draws _ _ _ rest) => [[? ?]|] => [[-> [? ?] ?]|->] //; subst.
have [_ less each] := read_valid read; split=> //; split.
  by move=> k /[dup] ? /each; rewrite N.mod_small //; linear.
by rewrite len_cat size [bind _ _]/= preceded_cat; split=> //; move: finite; rewrite /any_tape; linear.
Qed.

Lemma drawn_all tape draws drawer rest :
  has_drawn tape draws drawer rest -> len draws = n -> next_draws n tape = Some (draws, rest).
Proof. by move=> [_ _ ->] ->; rewrite read_none /= ?cats0 //; lia. Qed.

End On_host.

Lemma fill_many_ends {host : Shell.Host} n shuffles tape :
  0 < n -> 0 < shuffles -> n * shuffles <= 2 ^ 28 -> any_tape tape ->
  exists2 drawer, Drawer_new n (n * shuffles) = Some (Ok drawer) &
  ends (Drawer_fill drawer tape (zeros (n * shuffles) : seq N)) (fun '(_, rest, draws, answer) =>
    if many_draws n (N.to_nat shuffles) tape is Some (each, later)
    then [/\ answer = Ok tt, rest = later & draws = flatten each]
    else answer = Err Error_Dry).
Proof.
move=> ? ? few finite; have limits : 0 < n <= 2 ^ 28 by nia.
have /(drawer_new_ends limits)/endsP[_ -> [drawer -> start]] : 0 < n * shuffles <= 2 ^ 28 by lia.
exists drawer => //; call (fill_ends limits start finite) => -[[[later rest] draws] answer] [_].
rewrite len_zeros N.add_0_l -{1}[shuffles]N2Nat.id many_drawsE //.
by case: (many_draws _ _ _) => [[each ?] [? [-> ->]]|].
Qed.
