//! The theorems that the kernel, on one uniform tape, is correct and private.

use ot_spec::three_party::{helix, priority};
use verified_ot_kernel::common::database::Database;

use super::parties::{HELIX, PRIORITY};
use super::refines::cases;
use super::shell::Tape;
use crate::claim::{Search, gives, hypothesis, same_distribution};
use crate::space::{database, picked};

/// Here, its claim about the helper. Two messages of one byte have 2²⁴ tapes, and the simulator
/// gives 2¹⁷ views, each as often.
pub fn library_helix_secure() -> Search {
    let (messages, index) = (database(2, 1), 1);
    hypothesis(helix::valid_inputs(&messages, index));
    let bytes = messages.concat();
    let view = |tape: &Vec<u8>| {
        let sent = HELIX(Database::fixed(&bytes, 1).unwrap(), &[index], Tape(tape.clone()), 2);
        sent.map(|sent| (sent.q_t, sent.res_t)).unwrap()
    };
    for place in 0..3 {
        let with = |byte| Vec::from_iter((0..3).map(|k| if k == place { byte } else { 0 }));
        let tapes = Vec::from_iter((0..=255).map(with));
        given!(messages, index => same_distribution(&tapes, view, |_| 1 << (24 - 17)));
    }
    Ok(())
}

/// Here, its claim about the output. Even one message has too many tapes to count the views.
pub fn library_priority_secure() -> Search {
    for case in cases(&[(3, 1, 2)]) {
        let (messages, tape) = (case.messages(1), case.tape(1));
        hypothesis(priority::valid_inputs(&messages, &case.picks));
        hypothesis(priority::valid_tape(&tape, case.n, case.length));
        let bytes = messages.concat();
        let sent = || PRIORITY(Database::fixed(&bytes, 1)?, &case.picks, Tape(tape), case.chunk);
        let claimed = Ok(picked(&messages, &case.picks).concat());
        given!(case => gives("the output", || sent().map(|sent| sent.output), claimed));
    }
    Ok(())
}
