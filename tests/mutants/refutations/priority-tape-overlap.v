(** The pads overlap a draw that matters only from eight bytes on. That is too many tapes to count. *)

From mathcomp Require Import all_ssreflect.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Distribution Real SeedMode OneTape.
From VerifiedOT.Generated Require Message Priority.

Definition statement := forall n length count,
  Message.valid_sizes (N.of_nat n) (N.of_nat length) = Some true ->
  priority_least_bytes n length <= count -> N.lt (N.of_nat count) (N.pow 2 64) ->
  same_distribution_given (fun tape : byte_space count => priority_tape_lasts n length (tval tape))
    (fun tape => Priority.coins_from_tape (tval tape) (N.of_nat n) (N.of_nat length))
    (@priority_coins n length).

(** * The counterexample

    For two messages of four bytes, no tape gives pads of zeros and a second draw of 1. *)

Definition missed (coins : Priority.Coins) : bool :=
  (Priority.Coins_pads coins == nseq 2 (nseq 4 ord0) :> seq (seq 'I_256))
  && N.eqb (nth N0 (Priority.Coins_draws coins) 1) 1.

Lemma never (tape : seq u8) :
  size tape = 16 -> oapp missed false (Priority.coins_from_tape tape 2 4) = false.
Proof.
do 16![case: tape => [//|? tape]]; case: tape => // _; rewrite /Priority.coins_from_tape.
case drawn: (Tape.draws_from_tape _ _) => [[draws used]|] //.
apply/andP => -[/eqP pads]; move: drawn; case: pads => -> -> -> -> -> -> -> ->.
by vm_compute => -[<- _].
Qed.

Lemma sometimes : exists c : priority_space 2 4, missed (priority_coins c).
Proof.
exists ([tuple of nseq 2 [tuple of nseq 4 ord0]], [ffun i => ord_max]).
by rewrite /missed /= /draws_of (nth_map ord0) ?size_enum_ord // ffunE /= nth_enum_ord.
Qed.

Theorem refuted : ~ statement.
Proof.
move=> /(_ 2 4 16 erefl erefl erefl) [tapes _ _ /(_ missed)].
rewrite eq_card0 => [|tape]; last exact: never (size_tuple _).
move=> /esym/eqP; rewrite mul0n muln_eq0 (gtn_eqF tapes) orbF => /eqP/card0_eq none.
by have [c] := sometimes; rewrite [missed _]none.
Qed.
