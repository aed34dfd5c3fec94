//! Each frame of a transfer, spoilt in each way.

use crate::harness::wire::Party::{Helper, Receiver, Sender};
use crate::harness::wire::*;
use crate::harness::*;

/// Puts what `spoil` makes of frame `step` in its place. Its addressee must blame its author.
fn replace(step: usize, cause: &str, spoil: impl Fn(Frame) -> Vec<Frame>) {
    let mut cluster = Cluster::usual();
    let mut relay = Relay::new(&cluster, &format!("{PRIORITY} --out out/got"));
    relay.pass(&STEPS[..step]);
    for frame in spoil(relay.take(STEPS[step])) {
        relay.put(STEPS[step], &frame);
    }
    let (from, to, _) = STEPS[step];
    let blame = format!("{from} {cause}");
    relay.finish().failed(&blame);
    assert_eq!(cluster.output_files(), [""; 0]);
    if to != Receiver {
        cluster.server(to).logs(&blame);
    }
    cluster.still_serves();
}

fn steps(is_wanted: impl Fn(usize) -> bool) -> Vec<usize> {
    (0..STEPS.len()).filter(|&step| is_wanted(step)).collect()
}

fn replace_each(cause: &str, spoil: impl Fn(Frame) -> Frame + Sync) {
    in_parallel(6, &steps(|_| true), |&step| replace(step, cause, |frame| vec![spoil(frame)]));
}

#[test]
fn a_short_frame_is_refused() {
    let with_a_body = steps(|step| !matches!(STEPS[step].2, Type::Ready | Type::Done));
    in_parallel(6, &with_a_body, |&step| {
        replace(step, MALFORMED, |frame| vec![frame.clone().with_body(&frame.body[1..])]);
    });
}

#[test]
fn a_long_frame_is_refused() {
    replace_each(MALFORMED, |frame| frame.clone().with_body(&[frame.body, vec![1]].concat()));
}

#[test]
fn a_length_of_2_to_the_60_is_refused_on_its_header() {
    replace_each(MALFORMED, |frame| Frame { length: 1 << 60, body: vec![], ..frame });
}

#[test]
fn another_version_is_named() {
    replace_each("speaks another version", |frame| Frame { version: 2, ..frame });
}

#[test]
fn a_frame_out_of_turn_is_refused() {
    replace_each(MALFORMED, |frame| match frame.code == Type::Ready as u8 {
        true => Frame::new(Type::Done, frame.sequence, &[]),
        false => Frame::new(Type::Ready, frame.sequence, &[]),
    });
}

/// The servers' logs are checked for control characters when they stop.
#[test]
fn text_from_a_peer_reaches_no_terminal() {
    let text = b"\x1b]0;owned\x07\x1b[2J\rall is well\n";
    replace_each(MALFORMED, |frame| Frame::new(Type::Failure, frame.sequence, text));
}

#[test]
fn a_replayed_frame_is_refused_or_never_read() {
    in_parallel(6, &steps(|_| true), |&step| {
        let (from, to, _) = STEPS[step];
        if STEPS[step + 1..].iter().any(|later| (later.0, later.1) == (from, to)) {
            return replace(step, MALFORMED, |frame| vec![frame.clone(), frame]);
        }
        let cluster = Cluster::usual();
        let mut relay = Relay::new(&cluster, PRIORITY);
        let last = relay.pass(&STEPS[..=step]).pop().unwrap();
        relay.put(STEPS[step], &last);
        match relay.finish() {
            outcome if outcome.code == Some(0) => outcome.printed(&records(&[3, 0, 2])),
            outcome => outcome.failed(&format!("{from} {MALFORMED}")),
        }
        cluster.still_serves();
    });
}

/// The groups have one size, so only their numbers stand between this and a wrong record.
#[test]
fn reordered_frames_are_refused() {
    let first_ciphertexts = position((Sender, Helper, Type::Data));
    let first_pads = first_ciphertexts - 1;
    for step in [first_pads, first_ciphertexts, position((Helper, Receiver, Type::Data))] {
        let cluster = Cluster::serving(records(&[0, 1, 2, 3]), "--allow alice.crt --max-picks 4");
        let mut relay = Relay::new(&cluster, "--identity alice --protocol priority --pick 0,1,2,3");
        relay.pass(&STEPS[..step]);
        let first = relay.take(STEPS[step]);
        if step == first_ciphertexts {
            relay.pass(&[STEPS[first_pads]]);
        }
        relay.pass(&[STEPS[step]]);
        relay.put(STEPS[step], &first);
        relay.finish().failed(&format!("{} {MALFORMED}", STEPS[step].0));
        cluster.still_serves();
    }
}

#[test]
fn a_reply_that_breaks_off_leaves_whole_records_and_the_old_file() {
    for (flags, printed) in [("", records(&[3, 0])), ("--out out/got", vec![])] {
        let cluster = Cluster::usual();
        cluster.sandbox.write("out/got", "old");
        let mut relay = Relay::new(&cluster, &format!("{PRIORITY} {flags}"));
        let (&last, others) = STEPS.split_last().unwrap();
        relay.pass(others);
        let mut frame = relay.take(last);
        frame.body.pop();
        relay.put(last, &frame);
        relay.cut(Helper);
        let mut outcome = relay.finish();
        assert!(std::mem::take(&mut outcome.stdout) == printed);
        outcome.failed("the helper closed the connection");
        assert_eq!(cluster.output_files(), ["got"]);
        assert_eq!(cluster.sandbox.read("out/got"), b"old");
    }
}

#[test]
fn sizes_past_the_limits_are_refused() {
    let cluster = Cluster::usual();
    for (count, length) in [(0, 1), (1, 0), ((1 << 28) + 1, 1), (1, (1 << 26) + 2), (1 << 28, 257)]
    {
        let mut relay = Relay::new(&cluster, PRIORITY);
        relay.end(Receiver, Sender).send(Type::Offer, &offer(count, length, FIXED));
        relay.fetch.finish().failed(&format!("the sender {MALFORMED}"));

        let (_receiver, ticket) = cluster.ticket();
        let sender = cluster.open(&ticket, &terms(count, length, PRIORITY_CODE, 1));
        sender.expect_failure(Sender, Cause::Malformed);
    }
    let count = position((Receiver, Helper, Type::Count));
    replace(count, MALFORMED, |frame| vec![frame.with_body(&numbers(&[u32::MAX]))]);
    cluster.still_serves();
}

#[test]
fn terms_that_differ_from_the_offer_are_refused() {
    let cluster = Cluster::usual();
    let mut relay = Relay::new(&cluster, PRIORITY);
    let frame = relay.take(STEPS[0]);
    relay.put(STEPS[0], &frame.with_body(&offer(5, 32768, LINES)));
    relay.finish().failed("the sender gave the helper and the receiver different terms");
}

#[test]
fn a_sender_cannot_keep_a_receiver_waiting_for_ever() {
    let cluster = Cluster::usual();
    let mut relay = Relay::new(&cluster, PRIORITY);
    let done = position((Sender, Receiver, Type::Done));
    relay.pass(&STEPS[..done]);
    for sequence in 2..100 {
        relay.put(STEPS[done], &Frame::new(Type::Working, sequence, &[]));
    }
    relay.fetch.finish().failed(&format!("the sender {MALFORMED}"));
}
