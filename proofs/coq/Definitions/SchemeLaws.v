(** What the theorems on the RLWE OT assume of the homomorphic scheme, and the sizes that they admit.
    No law is about hardness. [scheme_laws_consistent] shows that all can be met. *)

From mathcomp Require Import all_ssreflect.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Generated Require Homomorphic Message Rlwe.

Notation slots := Homomorphic.Scheme_slots.
Notation public_key := Homomorphic.Scheme_public_key.
Notation encrypt := Homomorphic.Scheme_encrypt.
Notation subtract := Homomorphic.Scheme_subtract.
Notation multiply := Homomorphic.Scheme_multiply.
Notation add := Homomorphic.Scheme_add.
Notation sanitize := Homomorphic.Scheme_sanitize.
Notation decrypt := Homomorphic.Scheme_decrypt.

(** * The laws *)

(** What a scheme's strings mean. The theorems hold for any meaning that obeys the laws. *)
Record meaning := {
  modulus : N;
  is_secret : seq u8 -> bool;
  is_encrypt_coins : seq u8 -> bool;
  is_sanitize_coins : seq u8 -> bool;
  (** [encrypts secret d c m]: under the secret, c encrypts m after at most d operations.
      For BFV: the noise of c is within the bound for depth d. *)
  encrypts : seq u8 -> nat -> seq u8 -> seq usize -> Prop;
}.

Definition plaintext (h : Homomorphic.Scheme) (p : N) (m : seq usize) : Prop :=
  Vec.len m = slots h /\ all (fun x => N.ltb x p) m.

Definition slotwise (p : N) (op : N -> N -> N) (a b : seq usize) : seq usize :=
  [seq N.modulo (op x.1 x.2) p | x <- zip a b].

(** Noise grows, so each operation is only asked to work up to one depth. In particular, nothing is
    assumed of a ciphertext that was multiplied twice. *)
Record scheme_laws (h : Homomorphic.Scheme) (s : meaning) (p := modulus s) : Prop := {
  modulus_large : N.le (N.pow 2 16) p;
  depth_law secret d c m : d < 3 -> encrypts s secret d c m -> encrypts s secret d.+1 c m;
  encrypt_law secret m coins :
    is_secret s secret -> plaintext h p m -> is_encrypt_coins s coins ->
    encrypts s secret 0 (encrypt h secret m coins) m;
  subtract_law secret a c m :
    plaintext h p a -> encrypts s secret 0 c m ->
    encrypts s secret 1 (subtract h a c) (slotwise p (fun x y => N.sub (N.add x p) y) a m);
  multiply_law secret a c m :
    plaintext h p a -> encrypts s secret 1 c m ->
    encrypts s secret 2 (multiply h a c) (slotwise p N.mul a m);
  sum_law secret c c' m m' :
    encrypts s secret 2 c m -> encrypts s secret 2 c' m' ->
    encrypts s secret 3 (add h c c') (slotwise p N.add m m');
  decrypt_law secret c m coins :
    encrypts s secret 3 c m -> is_sanitize_coins s coins ->
    decrypt h secret (sanitize h (public_key h secret) c coins) = m;
}.

(** * The coins and the sizes of a run *)

(** The scheme takes these coins. *)
Definition scheme_coins (s : meaning) (coins : Rlwe.Coins) : Prop :=
  [/\ is_secret s (Rlwe.Coins_secret coins),
      all (is_encrypt_coins s) (Rlwe.Coins_encrypt coins)
    & all (is_sanitize_coins s) (Rlwe.Coins_sanitize coins) ].

(** [count] transfers of [length] bytes are within the limits, and each batch has its coins. *)
Definition rlwe_sizes (h : Homomorphic.Scheme) (count length : nat) (coins : Rlwe.Coins) : Prop :=
  let n := N.to_nat (slots h) in
  let batches := (count - 1) %/ (n %/ ((length + 1) %/ 2)) + 1 in
  [/\ Message.valid_sizes (N.of_nat count) (N.of_nat length) = Some true,
      N.le (slots h) (N.pow 2 28) /\ length <= 2 * n,
      N.le (N.of_nat batches) (N.pow 2 18),
      size (Rlwe.Coins_encrypt coins) = batches
    & size (Rlwe.Coins_sanitize coins) = batches ].
