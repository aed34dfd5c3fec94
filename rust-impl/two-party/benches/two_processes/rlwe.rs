//! The RLWE OT and its extension on 32-byte messages, as in Table 5 of the post-quantum paper.

use anyhow::{Result, ensure};
use verified_ot::DefaultRng;
use verified_ot_two_party::rlwe::{self, KEY_BYTES, QUERY_BYTES, REPLY_BYTES};

use crate::extension::{self, Variant};
use crate::link::{Cost, Link, Role, median_costs};
use crate::transfers::Transfers;

const LENGTH: usize = 32;

pub fn table(link: &mut Link, title: &str, runs: usize) -> Result<()> {
    link.print(&format!(
        "\n| OTs {title} | RLWE: setup, s | KiB | online, s | KiB | extended: setup, s | KiB | online, s | KiB |"
    ));
    link.print("|--:|--:|--:|--:|--:|--:|--:|--:|--:|");
    for exponent in (0..=20).step_by(2) {
        let mut transfers = Transfers::new(link.role, 1 << exponent, LENGTH);
        let direct = median_costs(runs, || run(link, &mut transfers))?;
        let extended =
            median_costs(runs, || extension::run(link, Variant::PostQuantum, &mut transfers))?;
        let cell = |cost: &Cost| format!(" {:.4} | {} |", cost.seconds, cost.bytes.div_ceil(1024));
        let cells = String::from_iter(direct.iter().chain(&extended).map(cell));
        link.print(&format!("| 2^{exponent} |{cells}"));
    }
    Ok(())
}

/// The costs of the setup and of the online phase.
fn run(link: &mut Link, transfers: &mut Transfers) -> Result<[Cost; 2]> {
    let (rng, size) = (&mut DefaultRng::new()?, rlwe::batch_size(LENGTH)?);
    if link.role == Role::Sender {
        let (mut sender, setup) =
            link.cost(|link| Ok(rlwe::Sender::new(LENGTH, &link.receive(KEY_BYTES)?)?))?;
        let ((), online) = link.cost(|link| {
            transfers.pairs.chunks(2 * LENGTH * size).try_for_each(|pairs| {
                let reply = sender.transfer(&link.receive(QUERY_BYTES)?, pairs, rng)?;
                link.send(&reply)
            })
        })?;
        return Ok([setup, online]);
    }

    let (receiver, setup) = link.cost(|link| {
        let (receiver, key) = rlwe::Receiver::new(LENGTH, rng)?;
        link.send(&key).map(|()| receiver)
    })?;
    transfers.output.fill(1);
    let ((), online) = link.cost(|link| {
        let batches = transfers.choices.chunks(size);
        let mut queries = batches.map(|choices| receiver.choose(choices, rng)).peekable();
        // The socket need not hold a whole query, so only a slow link has several on their way.
        for query in queries.by_ref().take(link.window().unwrap_or(1)) {
            link.send(&query?)?;
        }
        for output in transfers.output.chunks_mut(LENGTH * size) {
            // The next query is made, and the last reply decrypted, while the sender works.
            queries.peek();
            let reply = link.receive(REPLY_BYTES)?;
            if let Some(query) = queries.next() {
                link.send(&query?)?;
            }
            receiver.retrieve(&reply, output)?;
        }
        Ok(())
    })?;
    ensure!(transfers.are_right());
    Ok([setup, online])
}
