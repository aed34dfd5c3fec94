(** message.rs computes what it should, and one-time pads permute the space of pads. *)

From mathcomp Require Import all_ssreflect zify.
From VerifiedOT Require Import Prelude.
From VerifiedOT.Definitions Require Import Real Ideal Sizes.
From VerifiedOT.Generated Require Message.
From VerifiedOT.Lemmas Require Import Runtime.

Set Implicit Arguments.
Unset Strict Implicit.

Definition within_limits (n length : nat) : bool :=
  [&& 0 < n, N.leb #n 268435456, 0 < length & N.leb #length 67108865].

Definition sized (n length : nat) (messages : seq message) : bool :=
  (size messages == n) && all (fun m => size m == length) messages.

Definition well_formed (messages : seq message) : bool :=
  within_limits (size messages) (width messages) && sized (size messages) (width messages) messages.

Lemma limits_count count length : within_limits count length -> N.le #count 268435456.
Proof. by case/and4P=> _ /N.leb_le. Qed.

Lemma limits_length count length : within_limits count length -> N.le #length 67108865.
Proof. by case/and4P=> _ _ _ /N.leb_le. Qed.

Lemma limits_fits count length : within_limits count length -> fits count.
Proof. by move/limits_count/N.le_lt_trans; apply. Qed.

Lemma fits_pads n length : within_limits n length -> fits (n * length).
Proof. by rewrite /fits => /and4P[_ ? _ ?]; nia. Qed.

Lemma sized_size n length messages : sized n length messages -> size messages = n.
Proof. by case/andP=> /eqP. Qed.

Lemma sized_nth n length messages i :
  sized n length messages -> i < n -> size (nth [::] messages i) = length.
Proof. by case/andP=> /eqP <- /(all_nthP [::]) each /each /eqP. Qed.

Lemma sizedP n length messages :
  size messages = n -> (forall i, i < n -> size (nth [::] messages i) = length) -> sized n length messages.
Proof. by move=> <- each; rewrite /sized eqxx; apply/(all_nthP [::]) => i /each ->. Qed.

Lemma sized_width n length messages : sized n length messages -> 0 < n -> width messages = length.
Proof. by rewrite /width -nth0; apply: sized_nth. Qed.

Lemma sized_well_formed n length messages :
  within_limits n length -> sized n length messages -> well_formed messages.
Proof.
move=> limits shape; have /and4P[n_gt0 _ _ _] := limits.
by rewrite /well_formed (sized_size shape) (sized_width shape) ?limits.
Qed.

Lemma databaseP n length messages :
  database n length messages <-> within_limits n length && sized n length messages.
Proof.
rewrite /database /within_limits /sized -[N.pow 2 28]/(Npos 268435456) -[N.succ _]/(Npos 67108865).
by case: (all _ _); split=> [[] //|H]; try split=> //; lia.
Qed.

Lemma another_database n length messages : database n length messages ->
  exists2 changed, database n length changed & picked changed N0 != picked messages N0.
Proof.
case=> [[n_gt0 n_limit] [length_gt0 length_limit] _ _].
pose first : 'I_256 := nth ord0 (picked messages N0) 0.
exists (nseq n (nseq length (lift first ord0))).
  by split; rewrite ?size_nseq // all_nseq size_nseq eqxx orbT.
apply: contra_neq (neq_lift first ord0) => same.
by rewrite {1}/first -same /picked nth_nseq n_gt0 nth_nseq length_gt0.
Qed.

(** * The generated functions *)

Lemma valid_sizesE n length : Message.valid_sizes #n #length = Some (within_limits n length).
Proof. by rewrite /Message.valid_sizes !(lebE 1) -!andbA. Qed.

Lemma has_sizesE messages n length :
  Message.has_sizes messages #n #length = Some (sized n length messages).
Proof.
rewrite /Message.has_sizes /sized eqbE; case: eqP => // _.
by apply: allE => m; rewrite eqbE.
Qed.

Lemma valid_messagesE messages : Message.valid_messages messages = Some (well_formed messages).
Proof.
case: messages => // m messages; rewrite /Message.valid_messages (lebE 1) (getE [::] (i := 0)) //.
step; rewrite ltn0Sn !lenE valid_sizesE has_sizesE.
by rewrite /well_formed /=; case: ifP.
Qed.

Lemma size_otp m pad : size (otp m pad) = minn (size m) (size pad).
Proof. by rewrite size_map size_zip. Qed.

Lemma size_otp_each ms pads : size (otp_each ms pads) = minn (size ms) (size pads).
Proof. by rewrite size_map size_zip. Qed.

Lemma nth_otp_each ms pads i : nth [::] (otp_each ms pads) i = otp (nth [::] ms i) (nth [::] pads i).
Proof.
have nil_l pad : otp [::] pad = [::] by case: pad.
have nil_r m : otp m [::] = [::] by case: m.
by elim: ms pads i => [|m ms IH] [|pad pads] [|i] //=; rewrite ?nil_l ?nil_r //; apply: IH.
Qed.

Lemma xorE m pad : size m <= size pad -> Message.xor m pad = Some (otp m pad).
Proof.
move=> long; rewrite /Message.xor lenE -(minn_idPl long) -size_zip.
apply: (for_map (x0 := (ord0, ord0))) => i v inside.
by rewrite nth_zip_cond inside !(getE ord0) //; move: inside; rewrite size_zip leq_min => /andP[].
Qed.

Lemma xor_eachE n length messages pads : sized n length messages -> sized n length pads ->
  Message.xor_each messages pads = Some (otp_each messages pads).
Proof.
move=> shape pads_shape; have [count pad_count] := (sized_size shape, sized_size pads_shape).
rewrite /Message.xor_each lenE (for_push (f := nth [::] (otp_each messages pads))).
  by rewrite -[in RHS](mkseq_nth [::] (otp_each _ _)) size_otp_each count pad_count minnn.
move=> i v; rewrite count => inside; rewrite !(getE [::]) ?count ?pad_count //= nth_otp_each xorE //.
by rewrite (sized_nth shape) ?(sized_nth pads_shape).
Qed.

(** The same two functions on any arguments, for a party that cheats. *)
Lemma xor_total m pad : Message.xor m pad = if size m <= size pad then Some (otp m pad) else None.
Proof.
case: leqP => [/xorE //|short].
rewrite /Message.xor (@for_push_checked _ (fun i => i < size pad)
  (fun i => U8.xor (nth ord0 m i) (nth ord0 pad i))) => [|i v inside].
  by case: allP => // /(_ (size pad)); rewrite mem_iota ltnn => /(_ short).
by rewrite (getE ord0) //= (get_total ord0); case: ifP.
Qed.

Lemma xor_each_total ms pads :
  Message.xor_each ms pads =
  if all (fun i => (i < size pads) && (nth 0 (shape ms) i <= size (nth [::] pads i)))
         (iota 0 (size ms))
  then Some (mkseq (fun i => otp (nth [::] ms i) (nth [::] pads i)) (size ms)) else None.
Proof.
apply: for_push_checked => i v inside.
rewrite (getE [::]) // (get_total [::]) nth_shape; case: ifP => //= _.
by rewrite xor_total; case: ifP.
Qed.

(** * One-time pads *)

Lemma otpC : commutative otp.
Proof. by elim=> [|a m IH] [|b pad] //; rewrite /otp /= byte_xorC; congr cons; apply: IH. Qed.

Lemma otpK m pad : size m <= size pad -> otp (otp m pad) pad = m.
Proof. by elim: m pad => [|a m IH] [|b pad] //= /IH; rewrite /otp /= byte_xorK => ->. Qed.

Lemma otp_eachC : commutative otp_each.
Proof. by elim=> [|m ms IH] [|pad pads] //; rewrite /otp_each /= otpC; congr cons; apply: IH. Qed.

Lemma sized_otp_each n length ms pads :
  sized n length ms -> sized n length pads -> sized n length (otp_each ms pads).
Proof.
move=> shape pads_shape; apply: sizedP => [|i inside].
  by rewrite size_otp_each (sized_size shape) (sized_size pads_shape) minnn.
by rewrite nth_otp_each size_otp (sized_nth shape) ?(sized_nth pads_shape) ?minnn.
Qed.

Lemma otp_eachK n length ms pads :
  sized n length ms -> sized n length pads -> otp_each (otp_each ms pads) pads = ms.
Proof.
move=> shape pads_shape; have twice := sized_otp_each (sized_otp_each shape pads_shape) pads_shape.
apply: (@eq_from_nth _ [::]) => [|i]; rewrite (sized_size twice) ?(sized_size shape) // => inside.
by rewrite !nth_otp_each otpK // (sized_nth shape) ?(sized_nth pads_shape).
Qed.

(** * The space of pads *)

(** The inverse of [pads_of], on lists of the right sizes. *)
Definition to_pads n length (pads : seq message) : pad_space n length :=
  [tuple [tuple nth ord0 (nth [::] pads i) j | j < length] | i < n].

Lemma sized_pads_of n length (pads : pad_space n length) : sized n length (pads_of pads).
Proof. by rewrite /sized size_map size_tuple eqxx all_map; apply/allP => pad _ /=; rewrite size_tuple. Qed.

Lemma pads_of_inj n length : injective (@pads_of n length).
Proof. by move=> p q /(inj_map val_inj) /val_inj. Qed.

Lemma to_padsK n length pads : sized n length pads -> pads_of (to_pads n length pads) = pads.
Proof.
have enumerate T (x0 : T) s k : size s = k -> [seq nth x0 s (nat_of_ord i) | i <- enum 'I_k] = s.
  by move=> <-; rewrite -[RHS](mkseq_nth x0) /mkseq -val_enum_ord -[RHS]map_comp.
move=> shape; rewrite -[RHS](enumerate _ [::] _ _ (sized_size shape)) /pads_of /= -map_comp.
by apply: eq_map => i /=; rewrite enumerate ?(sized_nth shape).
Qed.

Lemma pads_ofK n length : cancel (@pads_of n length) (to_pads n length).
Proof. by move=> pads; apply: pads_of_inj; rewrite to_padsK ?sized_pads_of. Qed.

(** Encrypting fixed messages permutes the space of pads: this is why a one-time pad hides them. *)
Definition encrypt_pads n length (messages : seq message) (pads : pad_space n length) :=
  to_pads n length (otp_each messages (pads_of pads)).

Lemma encrypt_padsE n length messages (pads : pad_space n length) : sized n length messages ->
  pads_of (encrypt_pads messages pads) = otp_each messages (pads_of pads).
Proof. by move=> shape; rewrite to_padsK ?sized_otp_each ?sized_pads_of. Qed.

Lemma encrypt_padsK n length messages :
  sized n length messages -> involutive (@encrypt_pads n length messages).
Proof.
move=> shape pads; apply: pads_of_inj; rewrite !encrypt_padsE // otp_eachC (otp_eachC messages).
exact: otp_eachK (sized_pads_of pads) shape.
Qed.
