//! The theorems that a single run can contradict.

use ot_spec::common::message::Message;
use ot_spec::common::records::{pad_records, unpad};
use ot_spec::three_party::{helix, priority, priority_seeded, supersonic};

use crate::claim::{Search, gives, hypothesis, returns};
use crate::space::{
    any_picks, database, helix_coins, pairs, picked, priority_coins, product, supersonic_coins,
};
use crate::toys;

/// With three messages, Helix fills its tree up.
const SIZES: [(usize, usize); 4] = [(1, 1), (2, 1), (3, 1), (2, 2)];

fn helix_delivers(run: fn(&[Message], usize, &helix::Coins) -> helix::Run) -> Search {
    for (n, length) in SIZES {
        let messages = database(n, length);
        for (index, coins) in pairs(&Vec::from_iter(0..n), &helix_coins(n, length)) {
            hypothesis(helix::valid_run(&messages, index, &coins));
            let output = || run(&messages, index, &coins).output;
            given!(messages, index, coins => gives("the output", output, messages[index].clone()));
        }
    }
    Ok(())
}

/// The run returns the message at the index.
pub fn helix_correct() -> Search {
    helix_delivers(helix::run)
}

/// So does the streamed run.
pub fn helix_streamed_correct() -> Search {
    helix_delivers(helix::run_streamed)
}

fn priority_delivers(run: fn(&[Message], &[usize], &priority::Coins) -> priority::Run) -> Search {
    for (n, length) in SIZES {
        let messages = database(n, length);
        for (picks, coins) in pairs(&any_picks(n), &priority_coins(n, length)) {
            hypothesis(priority::valid_run(&messages, &picks, &coins));
            let output = || run(&messages, &picks, &coins).output;
            given!(messages, picks, coins => gives("the output", output, picked(&messages, &picks)));
        }
    }
    Ok(())
}

/// The run returns the picked messages, in order.
pub fn priority_correct() -> Search {
    priority_delivers(priority::run)
}

/// So does the streamed run.
pub fn priority_streamed_correct() -> Search {
    priority_delivers(priority::run_streamed)
}

/// So does the run in seed mode, unless `aborts` says that it does not.
pub fn priority_seeded_correct() -> Search {
    let messages = database(3, 1);
    for (picks, seed) in pairs(&any_picks(3), &database(4, 32)) {
        hypothesis(priority_seeded::valid_run(&messages, &picks, &seed));
        let aborted = given!(seed => returns(|| priority_seeded::aborts(toys::aes, &seed, 3)));
        let output = || priority_seeded::run(toys::aes, &messages, &picks, &seed).map(|r| r.output);
        let claimed = (!aborted).then(|| picked(&messages, &picks));
        given!(messages, picks, seed => gives("the output", output, claimed));
    }
    Ok(())
}

/// The run returns the chosen message.
pub fn supersonic_correct() -> Search {
    let messages = (vec![3], vec![6]);
    hypothesis(supersonic::valid_pair(&messages));
    for (s, coins) in pairs(&[false, true], &supersonic_coins(1)) {
        let output = || supersonic::run(&messages, s, &coins).output;
        let chosen = if s { &messages.1 } else { &messages.0 };
        given!(messages, s, coins => gives("the output", output, chosen.clone()));
    }
    Ok(())
}

/// A record that is padded, transferred and unpadded comes back whole.
pub fn helix_records_transfer() -> Search {
    let records = [vec![7], vec![7, 0]];
    let messages = pad_records(&records);
    let coins = helix::Coins { pads: database(2, 3), bits: vec![true] };
    for (index, record) in records.iter().enumerate() {
        hypothesis(helix::valid_run(&messages, index, &coins));
        let output = || unpad(&helix::run(&messages, index, &coins).output);
        given!(records, index, coins => gives("the record", output, record.clone()));
    }
    Ok(())
}

/// Step 3, on the sender's view, gives the ciphertexts in the helper's view.
pub fn priority_views_complete() -> Search {
    let (messages, picks) = (database(2, 1), [1]);
    for coins in priority_coins(2, 1) {
        let priority::Run { sender, helper, .. } = priority::run(&messages, &picks, &coins);
        let sent = || priority::gen_res(&sender.messages, &sender.pads, &sender.q_s);
        given!(messages, picks, coins => gives("what the sender sends", sent, helper.res_t));
    }
    Ok(())
}

/// The inputs are valid exactly if the index names a message.
pub fn helix_inputs_exact() -> Search {
    let messages = database(2, 1);
    for index in 0..3 {
        let valid = returns(|| helix::valid_inputs(&messages, index)) == Ok(true);
        given!(messages, index => gives("`valid_inputs`", || valid, index < 2));
    }
    Ok(())
}

/// The inputs are valid exactly if the picks name distinct messages.
pub fn priority_inputs_exact() -> Search {
    let messages = database(2, 1);
    for picks in product(vec![vec![0, 1, 2]; 2]) {
        let valid = returns(|| priority::valid_inputs(&messages, &picks)) == Ok(true);
        given!(messages, picks => gives("`valid_inputs`", || valid, any_picks(2).contains(&picks)));
    }
    Ok(())
}
