//! What the spec sends.

use ot_spec::bits::{compose, height, leaves};
use ot_spec::message::Message;
use ot_spec::seed::{self, valid_seed};
use ot_spec::shuffle::shuffle;
use ot_spec::swap::controlled_swap;
use ot_spec::tape::bits_from_tape;
use ot_spec::{helix, helix_seeded, priority, priority_seeded, supersonic};
use vot_adapter::aes256;

use super::{Case, Inputs, Protocol, Transcript};

pub(super) fn run(case: Case, inputs: &Inputs) -> Transcript {
    let mut transcript = Transcript::default();
    let (valid_tape, append): (fn(&[u8], _, _) -> _, Append) = match case.protocol {
        Protocol::Helix | Protocol::HelixBatch => (helix::valid_tape, append_helix),
        Protocol::Priority | Protocol::PriorityBatch => (priority::valid_tape, append_priority),
        Protocol::Supersonic => (helix::valid_tape, append_supersonic),
        Protocol::HelixSeeded => (|tape, n, _| valid_seed(&tape[height(n)..]), append_helix_seeded),
        Protocol::PrioritySeeded => (|tape, _, _| valid_seed(tape), append_priority_seeded),
    };
    for (messages, transfer) in inputs.messages.chunks(case.n).zip(&inputs.transfers) {
        let tape = transfer.tape();
        assert!(valid_tape(&tape, case.n, case.length));
        assert!(!valid_tape(&tape[..tape.len() - 1], case.n, case.length), "a byte to spare");
        append(&mut transcript, messages, &transfer.picks, &tape);
    }
    transcript
}

/// Runs one transfer, given its messages, picks and tape, and adds what is sent.
type Append = fn(&mut Transcript, &[Message], &[usize], &[u8]);

fn append_helix(sent: &mut Transcript, messages: &[Message], picks: &[usize], tape: &[u8]) {
    let coins = helix::coins_from_tape(tape, messages.len(), messages[0].len());
    assert!(helix::valid_run(messages, picks[0], &coins));
    let run = helix::run_streamed(messages, picks[0], &coins);
    sent.q_s.push(compose(&run.sender.q_s));
    sent.q_t.push(compose(&run.helper.q_t));
    sent.pads.extend(run.sender.pads.concat());
    sent.ciphertexts.extend(run.helper.res_t.concat());
    sent.reply.extend(run.receiver.res_r);
    sent.output.extend(run.output);
}

fn append_priority(sent: &mut Transcript, messages: &[Message], picks: &[usize], tape: &[u8]) {
    let coins = priority::coins_from_tape(tape, messages.len(), messages[0].len());
    assert!(priority::valid_run(messages, picks, &coins));
    let run = priority::run_streamed(messages, picks, &coins);
    sent.q_s.extend(run.sender.q_s);
    sent.q_t.extend(run.helper.q_t);
    sent.pads.extend(run.sender.pads.concat());
    sent.ciphertexts.extend(run.helper.res_t.concat());
    sent.reply.extend(run.receiver.res_r.concat());
    sent.output.extend(run.output.concat());
}

/// The tape is Helix's, so the keys are drawn and sent in the order of the sender's output.
fn append_supersonic(sent: &mut Transcript, messages: &[Message], picks: &[usize], tape: &[u8]) {
    let pair = |list: &[Message]| (list[0].clone(), list[1].clone());
    let joined = |(first, second): supersonic::Pair| [first, second].concat();
    let helix::Coins { pads, bits } = helix::coins_from_tape(tape, 2, messages[0].len());
    let coins = supersonic::Coins { keys: controlled_swap(bits[0], pair(&pads)), bit: bits[0] };
    assert!(supersonic::valid_run(&pair(messages), &coins));
    let run = supersonic::run(&pair(messages), picks[0] == 1, &coins);
    sent.q_s.push(run.sender.q_1.into());
    sent.q_t.push(run.helper.q_2.into());
    sent.pads.extend(joined(controlled_swap(run.sender.q_1, run.sender.keys)));
    sent.ciphertexts.extend(joined(run.helper.res));
    sent.reply.extend(run.receiver.reply);
    sent.output.extend(run.output);
}

/// The tape holds the share, and then the seed.
fn append_helix_seeded(sent: &mut Transcript, messages: &[Message], picks: &[usize], tape: &[u8]) {
    let (n, length) = (messages.len(), messages[0].len());
    let (bits, seed) = (bits_from_tape(tape, height(n)), tape[height(n)..].to_vec());
    let coins = helix_seeded::Coins { seed, bits };
    assert!(helix_seeded::valid_run(messages, picks[0], &coins));
    let run = helix_seeded::run(aes256, messages, picks[0], &coins);
    sent.q_s.push(compose(&run.sender.q_s));
    sent.q_t.push(compose(&run.helper.q_t));
    sent.pads.extend(seed::pads(aes256, &run.sender.seed, leaves(n), length).concat());
    sent.seed.extend(run.sender.seed);
    sent.ciphertexts.extend(run.helper.res_t.concat());
    sent.reply.extend(run.receiver.res_r);
    sent.output.extend(run.output);
}

fn append_priority_seeded(
    sent: &mut Transcript,
    messages: &[Message],
    picks: &[usize],
    tape: &[u8],
) {
    let (n, length) = (messages.len(), messages[0].len());
    assert!(priority_seeded::valid_run(messages, picks, tape));
    let run = priority_seeded::run(aes256, messages, picks, tape).expect("no known seed aborts");
    sent.q_s.extend(shuffle(&seed::draws(aes256, &run.sender.seed, n)));
    sent.q_t.extend(run.helper.q_t);
    sent.pads.extend(seed::pads(aes256, &run.sender.seed, n, length).concat());
    sent.seed.extend(run.sender.seed);
    sent.ciphertexts.extend(run.helper.res_t.concat());
    sent.reply.extend(run.receiver.res_r.concat());
    sent.output.extend(run.output.concat());
}
