(** The notions in which the theorems on the base OTs are stated. *)

From mathcomp Require Import all_ssreflect.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Real Ideal PrimitiveLaws.
From VerifiedOT.Generated Require Bytes Oracle Primitives Simplest KeyAgreement Popf Endemic.

(** * Simplest OT *)

(** The ideal OT: the chosen message of each instance. *)
Definition picked_each (messages : seq (seq message)) (choices : seq usize) : seq message :=
  [seq picked instance.1 instance.2 | instance <- zip messages choices].

(** For each instance, a number below the order of the group. *)
Definition scalar_space (count order : nat) := count.-tuple 'I_order.

Definition scalars_of {count order} (x : scalar_space count order) : seq (seq u8) :=
  [seq digits 32 (nat_of_ord k) | k <- x].

(** The β of a key or of a ciphertext. *)
Definition tag_of (bytes : seq u8) : seq u8 := drop (size bytes - 16) bytes.

(** Lemma 3's second simulator: the key under which [e] is an encryption of [m]. *)
Definition explain (e m : message) : seq u8 := otp m (take (size m) e) ++ drop (size m) e.

(** * Why an honest party aborts *)

Definition identity_element : seq u8 := zeros 32.

Definition small_order p (u : seq u8) : bool := ladder p (wide 8) u == zeros 32.

(** Its messages are elements of the group. Those of the others are strings. *)
Definition in_group (agreement : KeyAgreement.Agreement) : bool :=
  if agreement is KeyAgreement.Agreement_DiffieHellman then true else false.

(** A first message that is the identity, or holds a point whose order divides 8. *)
Definition degenerate p (agreement : KeyAgreement.Agreement) (m_1 : seq u8) : bool :=
  match agreement with
  | KeyAgreement.Agreement_DiffieHellman => m_1 == identity_element
  | KeyAgreement.Agreement_Elligator => small_order p m_1
  | KeyAgreement.Agreement_Moeller => small_order p (take 32 m_1) || small_order p (drop 32 m_1)
  end.

(** An element in φ is the identity. The first half of Feistel's φ is no element. *)
Definition holds_identity (f : Popf.Popf) (phi : seq u8) : bool :=
  Popf.Popf_on_elements f
  && ((if Popf.Popf_kind f is Popf.Kind_Feistel then false else take 32 phi == identity_element)
      || (drop 32 phi == identity_element)).

(** That, or one of φ's two values is the identity. On strings, neither can happen. *)
Definition meets_identity p (f : Popf.Popf) (phi : seq u8) : bool :=
  holds_identity f phi
  || Popf.Popf_on_elements f
     && (Some identity_element \in [:: Popf.eval p f phi false; Popf.eval p f phi true]).

(** * What the senders hash *)

(** For key [j] of instance [i], in which the receiver sent [r]. *)
Definition simplest_input p session (i j : usize) (y r : seq u8) : option (seq u8) :=
  let mul := Primitives.Primitives_mul p in
  let? s := Simplest.setup p y in
  let? scalar := Bytes.widen j in
  Simplest.key_input session i s r (Primitives.Primitives_sub p (mul y r) (mul scalar (mul y s))).

(** For key [j] of instance [i], in which the receiver sent [phi]. *)
Definition endemic_input p batch (i : usize) (j : bool) (a phi : seq u8) : option (seq u8) :=
  let? m_1 := KeyAgreement.message_1 p (Endemic.Batch_agreement batch) a in
  let? f := Endemic.popf_of batch in
  let? m_2 := Popf.eval p f phi j in
  let? shared := KeyAgreement.shared_1 p (Endemic.Batch_agreement batch) a m_2 in
  Endemic.key_input batch i j m_1 m_2 shared.

(** [input] is the oracle's input for this purpose, session and instance, and for no other. *)
Definition only_for (purpose : Oracle.Purpose) (session : seq u8) (instance : usize)
    (input : seq u8) : Prop :=
  (exists data, Oracle.oracle_input purpose session instance data = Some input) /\
  forall purpose' session' instance' data,
    Oracle.valid_session session' = Some true -> N.lt instance' (N.pow 2 64) ->
    Oracle.oracle_input purpose' session' instance' data = Some input ->
    [/\ purpose' = purpose, session' = session & instance' = instance].
