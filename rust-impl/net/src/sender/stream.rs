//! Takes the receiver's query and pads, and streams the ciphertexts to the helper.

use std::time::{Duration, Instant};

use verified_ot::seeded::{self, Seed};
use verified_ot::{Database, Error, Shape, helix, priority};
use zeroize::Zeroizing;

use crate::frame::Frame;
use crate::link::{Link, group_buffer};
use crate::{Fault, Pads, Party, Protocol};

/// How often a receiver that has sent its seed hears that the sender is still at work.
const HEARTBEAT: Duration = Duration::from_secs(5);

enum Encryptor<'a> {
    Helix(helix::Sender<'a>),
    Priority(priority::Sender<'a>),
}

pub fn run(
    database: Database,
    protocol: Protocol,
    pads: Pads,
    receiver: &mut Link,
    helper: &mut Link,
) -> Result<(), Fault> {
    let shape = database.shape();
    let (mut encryptor, expansion) = receive_query(database, protocol, pads, receiver)?;
    let mut forward = |group: &mut [u8]| {
        match &mut encryptor {
            Encryptor::Helix(sender) => sender.encrypt(group),
            Encryptor::Priority(sender) => sender.encrypt(group),
        }
        .map_err(refusal)?;
        helper.send_data(group)
    };
    let count = protocol.ciphertexts(shape);
    let Some(mut expansion) = expansion else {
        return receiver.receive_list(count, shape.length(), forward);
    };
    let mut buffer = group_buffer(count, shape.length()).map_err(refusal)?;
    let mut last_heard = Instant::now();
    while let Some(group) = expansion.next_pads(&mut buffer).map_err(refusal)? {
        // A 32-byte seed must not buy a whole pass for a receiver that has left.
        receiver.expect_silence()?;
        forward(group)?;
        if last_heard.elapsed() >= HEARTBEAT {
            receiver.send(Frame::Working)?;
            last_heard = Instant::now();
        }
    }
    Ok(())
}

/// In seed mode, also returns the source of the pads.
fn receive_query<'a>(
    database: Database<'a>,
    protocol: Protocol,
    pads: Pads,
    receiver: &mut Link,
) -> Result<(Encryptor<'a>, Option<seeded::Pads>), Fault> {
    let shape = database.shape();
    match protocol {
        Protocol::Helix => {
            let share = Zeroizing::new(receiver.receive_numbers(1)?);
            let expansion = match pads {
                Pads::Full => None,
                Pads::Seed => Some(seeded::Pads::helix(shape, receive_seed(receiver)?)),
            };
            let query = helix::SenderQuery::new(shape, share[0]).map_err(refusal)?;
            Ok((Encryptor::Helix(helix::Sender::new(database, query).map_err(refusal)?), expansion))
        }
        Protocol::Priority => {
            let (expansion, query) = receive_map(shape, pads, receiver)?;
            let sender = priority::Sender::new(database, query).map_err(refusal)?;
            Ok((Encryptor::Priority(sender), expansion))
        }
    }
}

fn receive_map(
    shape: Shape,
    pads: Pads,
    receiver: &mut Link,
) -> Result<(Option<seeded::Pads>, priority::SenderQuery), Fault> {
    match pads {
        Pads::Full => priority::SenderQuery::new(shape, receiver.receive_numbers(shape.count())?)
            .map(|query| (None, query)),
        Pads::Seed => seeded::Pads::priority(shape, receive_seed(receiver)?)
            .map(|(expansion, query)| (Some(expansion), query)),
    }
    .map_err(refusal)
}

fn receive_seed(receiver: &mut Link) -> Result<Seed, Fault> {
    let mut bytes = Zeroizing::new([0; 32]);
    receiver.receive_data(&mut *bytes)?;
    Ok(Seed::new(*bytes))
}

fn refusal(error: Error) -> Fault {
    Party::Sender.refusal(error)
}
