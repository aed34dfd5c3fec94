(** Linked lists of numbers, which 0 ends. *)

From VerifiedOT.Library.Logic Require Export Indices.

Set Implicit Arguments.
Unset Strict Implicit.

(** [link] leads from [from] through [items], and then to 0. *)
Fixpoint linked (link : N -> N) (from : N) (items : seq N) : Prop :=
  if items is item :: later then link from = item /\ linked link item later else link from = 0.

Lemma linked_at link from passed ahead :
  linked link from (passed ++ ahead) -> link (last from passed) = head 0 ahead.
Proof. by elim: passed from => [|item passed IH] from; [case: ahead => [|? ? []] | case=> _ /IH]. Qed.

(** Only the links that are followed matter. *)
Lemma linked_same link link' from from' items :
  linked link from items -> link' from' = link from -> {in items, link' =1 link} ->
  linked link' from' items.
Proof.
elim: items from from' => [|item items IH] from from' /= => [<- //|[<- rest] -> same_links].
split=> //; apply: IH rest _ _ => [|other found]; apply: same_links; first exact: mem_head.
by rewrite inE found orbT.
Qed.

Lemma linked_without link link' from passed item ahead :
  linked link from (passed ++ item :: ahead) -> uniq (from :: passed ++ item :: ahead) ->
  (forall x, link' x = if x =? last from passed then link item else link x) ->
  linked link' from (passed ++ ahead).
Proof.
elim: passed from => [|next passed IH] from [first rest] /andP[fresh once] relinked.
  apply: linked_same rest _ _ => [|x found]; rewrite relinked /= ?N.eqb_refl //.
  by case: N.eqb_spec found fresh => // -> found; rewrite inE found orbT.
split; last exact: IH.
rewrite relinked; case: N.eqb_spec fresh => //= ->.
by rewrite -cat_cons mem_cat mem_last.
Qed.

(** * Lists by their members *)

(** From 0, [link] leads through [items], which has each [member] once. *)
Definition is_list (link : N -> N) (member : N -> Prop) (items : seq N) : Prop :=
  [/\ linked link 0 items, uniq (0 :: items) & forall x, x \in items <-> member x].

Section Lists.
Variables (link link' : N -> N) (member member' : N -> Prop).

Lemma list_empty : link 0 = 0 -> (forall x, ~ member x) -> is_list link member [::].
Proof. by move=> ? none; split=> // x; split=> // /none. Qed.

Lemma list_same items : is_list link member items -> (forall x, member' x <-> member x) ->
  (forall x, x = 0 \/ member x -> link' x = link x) -> is_list link' member' items.
Proof.
move=> [links once members] alike kept; split=> // [|x]; last by rewrite alike.
by apply: linked_same links _ _ => [|x /members ?]; apply: kept; [left | right].
Qed.

Lemma list_with item items : is_list link member items -> item <> 0 -> ~ member item ->
  (forall x, member' x <-> x = item \/ member x) ->
  (forall x, link' x = if x =? 0 then item else if x =? item then link 0 else link x) ->
  is_list link' member' (item :: items).
Proof.
move=> [links /andP[no_zero once] members] some /members/negP fresh more relinked; split=> [||x].
- split; first exact: relinked.
  apply: linked_same links _ _ => [|x found]; rewrite relinked; first by cases.
  by do 2![case: N.eqb_spec => [alike|_]; first by rewrite -alike found in no_zero fresh].
- by rewrite !cons_uniq inE negb_or no_zero fresh andbT; apply/andP; split=> //; apply/eqP; lia.
by rewrite more -members inE; split=> /predU1P.
Qed.

Lemma list_without passed item ahead : is_list link member (passed ++ item :: ahead) ->
  (forall x, member' x <-> x <> item /\ member x) ->
  (forall x, link' x = if x =? last 0 passed then link item else link x) ->
  is_list link' member' (passed ++ ahead).
Proof.
move=> [links once members] fewer relinked; have := once.
rewrite -cat_cons -[item :: _]cat1s uniq_catCA cons_uniq inE negb_or => /andP[/andP[_ gone] still].
split=> // [|x]; first exact: linked_without links once relinked.
move: gone; rewrite fewer -members !mem_cat inE.
by case: eqP => [-> /negPf->|]; [split=> // -[] | tauto].
Qed.

(** * On a walk through a list *)

Lemma list_last passed ahead :
  is_list link member (passed ++ ahead) -> last 0 passed = 0 \/ member (last 0 passed).
Proof.
case=> _ _ <-; have := mem_last 0 passed; rewrite inE mem_cat.
by case/predU1P => ->; [left | right].
Qed.

Lemma list_next passed item ahead :
  is_list link member (passed ++ item :: ahead) -> member item /\ link item = head 0 ahead.
Proof.
case=> + _ <-; rewrite mem_cat mem_head orbT -cat_rcons => /linked_at.
by rewrite last_rcons.
Qed.
Lemma index_ahead passed ahead : is_list link member (passed ++ ahead) ->
  #(index (head 0 ahead) (passed ++ ahead)) = len passed.
Proof.
case=> _ + _; case: ahead => [|item ahead] /andP[fresh once]; congr #_.
  by rewrite memNindex // cats0.
rewrite index_pivot //; move: once; rewrite -/(uniq _) cat_uniq /=.
by case: (item \in passed); rewrite ?andbF.
Qed.

Lemma list_short bound items :
  is_list link member items -> (forall x, member x -> x < bound) -> len items <= bound.
Proof.
move=> [_ /andP[_ /distinctP once] members] small; apply: distinct_few once => i ?.
by apply/small/members/memP; exists i.
Qed.

End Lists.
