(** What the preconditions in common/ say, and that under them no function there panics. *)

From mathcomp Require Import all_ssreflect zify.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Real SeedMode Contract.
From VerifiedOT.Generated Require Bits Message Records Seed Shuffle Tape.
From VerifiedOT.Lemmas Require Import Runtime Messages BitsModel.
From VerifiedOT.Common Require DrawUniform Padding.
From VerifiedOT.Common Require Import ShuffleModel TapeModel Keystream.

Set Implicit Arguments.
Unset Strict Implicit.

Lemma as_nat (P : usize -> Prop) : (forall i, P #i) -> forall x, P x.
Proof. by move=> each x; rewrite -(N2Nat.id x). Qed.

(** How [&&] is translated. *)
Lemma both_hold (first second : option bool) :
  (let? ok := first in if ok then second else Some false) = Some true ->
  first = Some true /\ second = Some true.
Proof. by case: first => [[]|]. Qed.

Lemma limits_fewer n length t : within_limits n length -> 0 < t <= n -> within_limits t length.
Proof. by rewrite /within_limits; lia. Qed.

Lemma limits_one_byte n length : within_limits n length -> within_limits n 1.
Proof. by rewrite /within_limits; lia. Qed.

Lemma limits_one_message n length : within_limits n length -> within_limits 1 length.
Proof. by rewrite /within_limits; lia. Qed.

(** * Bits *)

Lemma decompose_safe index e : guards (Bits.decompose'requires index e) (Bits.decompose index e).
Proof.
elim/as_nat: index => i; elim/as_nat: e => e [].
by rewrite (lebE _ 28) => /decomposeE ->.
Qed.

Lemma compose_safe bits : guards (Bits.compose'requires bits) (Bits.compose bits).
Proof. by case; rewrite (lebE _ 28) => /composeE ->. Qed.

(** * Messages *)

Lemma valid_padE m pad :
  Message.valid_pad m pad = Some (within_limits 1 (size m) && (size pad == size m)).
Proof. by rewrite /Message.valid_pad (valid_sizesE 1) eqbE. Qed.

Lemma valid_padsE messages pads : Message.valid_pads messages pads
  = Some (well_formed messages && sized (size messages) (width messages) pads).
Proof.
rewrite /Message.valid_pads valid_messagesE; step; case: messages => // m messages.
by case: ifP => // _; rewrite (getE [::] (i := 0)) //; step; rewrite has_sizesE.
Qed.

Lemma valid_pad_of n length m pad :
  within_limits n length -> size m = length -> size pad = length ->
  Message.valid_pad m pad = Some true.
Proof. by rewrite valid_padE => /limits_one_message + -> -> => ->; rewrite eqxx. Qed.

Lemma valid_pads_of n length messages pads :
  within_limits n length -> sized n length messages -> sized n length pads ->
  Message.valid_pads messages pads = Some true.
Proof.
move=> limits shape fit; have /andP[some _] := limits; rewrite valid_padsE.
by rewrite (sized_well_formed limits shape) (sized_size shape) (sized_width shape some) fit.
Qed.

Lemma xor_safe m pad : guards (Message.xor'requires m pad) (Message.xor m pad).
Proof. by rewrite /Message.xor'requires valid_padE => -[/andP[_ /eqP same]]; rewrite xorE ?same. Qed.

Lemma xor_each_safe messages pads :
  guards (Message.xor_each'requires messages pads) (Message.xor_each messages pads).
Proof.
rewrite /Message.xor_each'requires valid_padsE => -[/andP[/andP[_ shape] fit]].
by rewrite (xor_eachE shape fit).
Qed.

(** * Records *)

Lemma pad_records_safe records :
  guards (Records.pad_records'requires records) (Records.pad_records records).
Proof. by rewrite Padding.pad_recordsE. Qed.

Lemma unpad_safe m : guards (Records.unpad'requires m) (Records.unpad m).
Proof.
rewrite /Records.unpad'requires /Records.is_padded /Records.unpad; case: ifP => // _.
case: (Records.last_nonzero m) => // i; elim/as_nat: i => i; step.
case found: (Vec.get m #i) => [byte|] // _; have [] := get_some byte found; rewrite Nat2N.id.
by move=> /ltnW inside _; rewrite (sliceE (i := 0)).
Qed.

(** * The shuffle *)

Lemma draw_safe bytes bound : guards (Shuffle.draw'requires bytes bound) (Shuffle.draw bytes bound).
Proof.
elim/as_nat: bound => bound []; rewrite (eqbE _ 4) (lebE 1) => /andP[/andP[four some] few].
by rewrite (DrawUniform.drawE (Tuple four)) // /within_limits some few.
Qed.

Lemma shuffle_safe draws : guards (Shuffle.shuffle'requires draws) (Shuffle.shuffle draws).
Proof. by rewrite /Shuffle.shuffle'requires valid_drawsE => -[/shuffleE ->]. Qed.

(** * The tape *)

Lemma bits_from_tape_safe tape count :
  guards (Tape.bits_from_tape'requires tape count) (Tape.bits_from_tape tape count).
Proof. by elim/as_nat: count => count []; rewrite lebE => /bits_from_tapeE ->. Qed.

Lemma pads_from_tape_safe tape n length :
  guards (Tape.pads_from_tape'requires tape n length) (Tape.pads_from_tape tape n length).
Proof.
elim/as_nat: n => n; elim/as_nat: length => length valid.
have [] := both_hold valid; rewrite valid_sizesE => -[limits] _.
by move: valid; rewrite [LHS](valid_pads_tapeE _ limits) => -[/pads_from_tapeE ->].
Qed.

Lemma draws_from_tape_safe tape n : fits (size tape) ->
  guards (Tape.draws_from_tape'requires tape n) (Tape.draws_from_tape tape n).
Proof.
elim/as_nat: n => n small; rewrite /Tape.draws_from_tape'requires (valid_sizesE _ 1) => -[limits].
by rewrite draws_from_any_tapeE.
Qed.

(** * Seeds *)

Lemma valid_expansionE seed n length :
  Seed.valid_expansion seed #n #length = Some ((size seed == 32) && within_limits n length).
Proof. by rewrite /Seed.valid_expansion valid_seedE valid_sizesE; case: eqP. Qed.

Lemma draw_bytes_safe n : guards (Seed.draw_bytes'requires n) (Seed.draw_bytes n).
Proof.
elim/as_nat: n => n; rewrite /Seed.draw_bytes'requires (valid_sizesE _ 1).
by case=> /seed_draw_bytesE ->.
Qed.

Lemma follow_safe swaps index : guards (Seed.follow'requires swaps index) (Seed.follow swaps index).
Proof.
rewrite /Seed.follow'requires /Seed.valid_follow valid_drawsE => -[/andP[valid /N.ltb_lt]].
rewrite lenE => inside.
by rewrite (followE valid) //; lia.
Qed.

Section Cipher.
Variables (aes : Seed.Cipher) (seed : seq u8).
Hypothesis cipher : returns_blocks aes.

Lemma keystream_safe stream from count : N.lt (N.add from count) (N.pow 2 64) ->
  guards (Seed.keystream'requires aes seed stream from count)
    (Seed.keystream aes seed stream from count).
Proof.
elim/as_nat: from => from; elim/as_nat: count => count; rewrite -Nat2N.inj_add => small.
by rewrite /Seed.keystream'requires valid_seedE => -[/eqP key]; rewrite keystream_fromE.
Qed.

Lemma pads_safe n length :
  guards (Seed.pads'requires aes seed n length) (Seed.pads aes seed n length).
Proof.
elim/as_nat: n => n; elim/as_nat: length => length.
by rewrite /Seed.pads'requires valid_expansionE => -[/andP[/eqP key limits]]; rewrite padsE.
Qed.

Lemma pad_at_requiresE i length : Seed.pad_at'requires aes seed #i #length
  = Some ((size seed == 32) && within_limits i.+1 length).
Proof.
rewrite /Seed.pad_at'requires (valid_expansionE _ 1) /Message.MAX_MESSAGES /within_limits.
by case: ifP => inside; congr Some; lia.
Qed.

Lemma pad_at_safe position length :
  guards (Seed.pad_at'requires aes seed position length) (Seed.pad_at aes seed position length).
Proof.
elim/as_nat: position => i; elim/as_nat: length => length.
by rewrite pad_at_requiresE => -[/andP[/eqP key limits]]; rewrite (pad_atE cipher key limits).
Qed.

Lemma draws_safe n : guards (Seed.draws'requires aes seed n) (Seed.draws aes seed n).
Proof.
elim/as_nat: n => n; rewrite /Seed.draws'requires (valid_expansionE _ _ 1).
by case=> /andP[/eqP key limits]; rewrite drawsE.
Qed.

End Cipher.

#[export] Hint Resolve decompose_safe compose_safe xor_safe xor_each_safe pad_records_safe
  unpad_safe draw_safe shuffle_safe bits_from_tape_safe pads_from_tape_safe draws_from_tape_safe
  keystream_safe pads_safe pad_at_safe draw_bytes_safe draws_safe follow_safe : no_panic.
