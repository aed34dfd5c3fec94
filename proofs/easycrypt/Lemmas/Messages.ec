(* What spec/src/common/message.rs computes. *)

require import AllCore IntDiv Prelude Common Runtime.
require Message.

lemma sizedP n length (messages : message list) :
  sized n length messages <=>
  size messages = n /\ forall i, 0 <= i < n => size (nth [] messages i) = length.
proof. by rewrite /sized -(all_nthP _ _ []) /#. qed.

lemma sized_width n length messages : 0 < n => sized n length messages => width messages = length.
proof. by rewrite sizedP /width -nth0_head /#. qed.

lemma sized_mkseq n length (entry : int -> message) :
  0 <= n => (forall i, 0 <= i < n => size (entry i) = length) => sized n length (mkseq entry n).
proof. by move=> ge0_n sizes; rewrite sizedP size_mkseq; smt(nth_mkseq). qed.

lemma size_picked n length messages i :
  sized n length messages => 0 <= i < n => size (picked messages i) = length.
proof. by rewrite sizedP /#. qed.

(* The preconditions *)

lemma valid_sizesE n length : Message.valid_sizes n length = Some (within_limits n length).
proof. smt(). qed.

lemma has_sizesE messages n length : Message.has_sizes messages n length = Some (sized n length messages).
proof.
rewrite /Message.has_sizes /sized (allE (fun (m : message) => size m = length)) //.
by case: (size messages = n).
qed.

lemma get_first (messages : message list) : 1 <= size messages => Vec.get messages 0 = Some (head [] messages).
proof. by move=> ?; rewrite (getE []) 1:/# nth0_head. qed.

lemma valid_messagesE messages : Message.valid_messages messages = Some (is_database messages).
proof.
rewrite /Message.valid_messages /is_database; case: (1 <= size messages) => some /=; last smt().
by rewrite get_first //= valid_sizesE has_sizesE /#.
qed.

(* The one-time pad *)

lemma xorK (a b : u8) : U8.xor (U8.xor a b) b = a.
proof. by case: a => *; case: b => * /=; smt(). qed.

lemma xorC (a b : u8) : U8.xor a b = U8.xor b a.
proof. by case: a => *; case: b => * /=; smt(). qed.

lemma size_otp m pad : size (otp m pad) = size m.
proof. by rewrite size_mkseq; smt(size_ge0). qed.

lemma nth_otp m pad i :
  0 <= i < size m => nth witness (otp m pad) i = U8.xor (nth witness m i) (nth witness pad i).
proof. by move=> ?; rewrite nth_mkseq. qed.

lemma otpK m pad : otp (otp m pad) pad = m.
proof.
apply: (eq_from_nth witness); rewrite !size_otp // => i range_i.
by rewrite !nth_otp ?size_otp // xorK.
qed.

lemma otpC m pad : size m = size pad => otp m pad = otp pad m.
proof.
move=> same; apply: (eq_from_nth witness); rewrite !size_otp // => i range_i.
by rewrite !nth_otp -?same // xorC.
qed.

lemma otp_involutive m pad : size m = size pad => otp m (otp m pad) = pad.
proof. by move=> same; rewrite (otpC m) ?size_otp // (otpC m) // otpK. qed.

lemma xorE m pad : size m = size pad => Message.xor m pad = Some (otp m pad).
proof.
move=> same; rewrite /Message.xor /=; apply: for_range_push; first exact: size_ge0.
by move=> i v range_i /=; rewrite !(getE witness) -?same.
qed.

lemma size_otp_each messages pads : size (otp_each messages pads) = size messages.
proof. by rewrite size_mkseq; smt(size_ge0). qed.

lemma picked_otp_each messages pads i :
  0 <= i < size messages =>
  picked (otp_each messages pads) i = otp (picked messages i) (picked pads i).
proof. by move=> ?; rewrite {1}/picked nth_mkseq. qed.

lemma sized_otp_each n length messages pads :
  sized n length messages => sized n length (otp_each messages pads).
proof.
move=> ^fit [<<- _]; apply: sized_mkseq; first exact: size_ge0.
by move=> i range_i /=; rewrite size_otp (size_picked _ _ _ _ fit).
qed.

lemma eq_from_picked (a b : message list) :
  size a = size b => (forall i, 0 <= i < size a => picked a i = picked b i) => a = b.
proof. exact: (eq_from_nth []). qed.

lemma otp_eachK messages pads : otp_each (otp_each messages pads) pads = messages.
proof.
apply: eq_from_picked; rewrite !size_otp_each // => i range_i.
by rewrite !picked_otp_each ?size_otp_each // otpK.
qed.

lemma otp_each_involutive n length messages pads :
  sized n length messages => sized n length pads => otp_each messages (otp_each messages pads) = pads.
proof.
move=> ^fit [count _] ^pads_fit [pads_count _].
apply: eq_from_picked; rewrite !size_otp_each count ?pads_count // => i range_i.
rewrite !picked_otp_each ?count // otp_involutive //.
by rewrite (size_picked _ _ _ _ fit) // (size_picked _ _ _ _ pads_fit).
qed.

lemma xor_eachE n length messages pads :
  sized n length messages => sized n length pads =>
  Message.xor_each messages pads = Some (otp_each messages pads).
proof.
move=> /sizedP fit /sizedP pads_fit; rewrite /Message.xor_each /=.
apply: for_range_push; first exact: size_ge0.
by move=> i v range_i /=; rewrite !(getE []) 1,2:/# /= xorE 1:/#.
qed.
