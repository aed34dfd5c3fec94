//! Takes the receiver's query and pads, and streams the ciphertexts to the helper.

use verified_ot::seeded::{self, Seed};
use verified_ot::{Database, Error, helix, priority};
use zeroize::Zeroizing;

use crate::link::{Link, group_buffer, group_len};
use crate::terms::Terms;
use crate::{Fault, Pads, Party, Protocol};

enum Encryptor<'a> {
    Helix(helix::Sender<'a>),
    Priority(priority::Sender<'a>),
}

/// The most bytes that [`run`] holds: a group and, for Priority, the map and a bit for each entry.
pub fn memory(Terms { protocol, shape, .. }: Terms) -> u64 {
    let entries = if protocol == Protocol::Priority { shape.count() as u64 } else { 0 };
    group_len(shape.length()) as u64 + 4 * entries + entries.div_ceil(8)
}

pub fn run(
    database: Database,
    terms: Terms,
    pads: Pads,
    receiver: &mut Link,
    helper: &mut Link,
) -> Result<(), Fault> {
    let shape = database.shape();
    let (mut encryptor, expansion) = receive_query(database, terms, pads, receiver)?;
    let mut forward = |group: &mut [u8]| {
        match &mut encryptor {
            Encryptor::Helix(sender) => sender.encrypt(group),
            Encryptor::Priority(sender) => sender.encrypt(group),
        }
        .map_err(refusal)?;
        helper.send_data(group)
    };
    let count = terms.protocol.ciphertexts(shape);
    let Some(mut expansion) = expansion else {
        receiver.receive_list(count, shape.length(), forward)?;
        return receiver.keep_alive(terms.most_beats());
    };
    let mut buffer = group_buffer(count, shape.length()).map_err(refusal)?;
    while let Some(group) = expansion.next_pads(&mut buffer).map_err(refusal)? {
        // A 32-byte seed must not buy a whole pass for a receiver that has left.
        receiver.expect_silence()?;
        forward(group)?;
    }
    Ok(())
}

/// In seed mode, also returns the source of the pads.
fn receive_query<'a>(
    database: Database<'a>,
    terms: Terms,
    pads: Pads,
    receiver: &mut Link,
) -> Result<(Encryptor<'a>, Option<seeded::Pads>), Fault> {
    let shape = database.shape();
    match terms.protocol {
        Protocol::Helix => {
            let share = Zeroizing::new(receiver.receive_numbers(1)?);
            let expansion = match pads {
                Pads::Full => None,
                Pads::Seed => Some(seeded::Pads::helix(shape, receive_seed(terms, receiver)?)),
            };
            let query = helix::SenderQuery::new(shape, share[0]).map_err(refusal)?;
            Ok((Encryptor::Helix(helix::Sender::new(database, query).map_err(refusal)?), expansion))
        }
        Protocol::Priority => {
            let (expansion, query) = receive_map(terms, pads, receiver)?;
            let sender = priority::Sender::new(database, query).map_err(refusal)?;
            Ok((Encryptor::Priority(sender), expansion))
        }
    }
}

fn receive_map(
    terms: Terms,
    pads: Pads,
    receiver: &mut Link,
) -> Result<(Option<seeded::Pads>, priority::SenderQuery), Fault> {
    let shape = terms.shape;
    match pads {
        Pads::Full => {
            let map = receiver.receive_numbers(shape.count())?;
            let checked = receiver.compute(move || priority::SenderQuery::new(shape, map))?;
            checked.map(|query| (None, query))
        }
        Pads::Seed => {
            let seed = receive_seed(terms, receiver)?;
            let shuffled = receiver.compute(move || seeded::Pads::priority(shape, seed))?;
            shuffled.map(|(expansion, query)| (Some(expansion), query))
        }
    }
    .map_err(refusal)
}

fn receive_seed(terms: Terms, receiver: &mut Link) -> Result<Seed, Fault> {
    let mut bytes = Zeroizing::new([0; 32]);
    receiver.receive_data(&mut *bytes)?;
    receiver.keep_alive(terms.most_beats())?;
    Ok(Seed::new(*bytes))
}

fn refusal(error: Error) -> Fault {
    Party::Sender.refusal(error)
}
