//! The receiver's side of one transfer with no helper.

use verified_ot::rand_core::TryCryptoRng;
use verified_ot::{MAX_MESSAGES, Picks, Shape, oblivious};
use verified_ot_two_party::records::{self, Terms};
use zeroize::Zeroizing;

use super::Receiver;
use crate::frame::Frame;
use crate::link::Link;
use crate::two_party::most_picks;
use crate::{Cause, Error, Kind, Party, Traffic, TwoPartyProtocol};

/// A sender that is ready for one transfer with no helper.
///
/// ```
/// use std::net::TcpListener;
/// use std::sync::atomic::{AtomicBool, Ordering};
/// use verified_ot::{Database, DefaultRng};
/// use vot_net::{Access, Endpoint, Identity, Kind, Receiver, Sender, TwoPartyProtocol};
///
/// let (identity, port) = (Identity::generate()?, TcpListener::bind("127.0.0.1:0")?);
/// let database = Database::fixed(b"zeroone two ", 4)?;
/// let sender = Sender::new(&identity, database, Kind::Fixed, Access::anyone(), None);
/// let sender_at = Endpoint::new(port.local_addr()?.to_string(), identity.certificate());
///
/// let fetch = || -> Result<_, vot_net::Error> {
///     let offer = Receiver::new(sender_at).connect_two_party()?;
///     offer.fetch(TwoPartyProtocol::Popf, &[2], &mut DefaultRng::new()?, |_, _| ())
/// };
/// let stop = AtomicBool::new(false);
/// let fetched = std::thread::scope(|scope| {
///     scope.spawn(|| sender.serve(&port, &stop, |_, _| ()));
///     let fetched = fetch();
///     stop.store(true, Ordering::Relaxed);
///     fetched
/// });
/// assert_eq!(*fetched?.messages, b"two ");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct TwoPartyOffer {
    sender: Link<'static>,
    shape: Shape,
    kind: Kind,
    max_picks: usize,
}

/// What a transfer with no helper has brought.
#[non_exhaustive]
pub struct Delivery {
    /// In the order of the picks, back to back. [`Kind::record`] takes the padding off each.
    pub messages: Zeroizing<Vec<u8>>,
    /// All that went to and from the sender.
    pub traffic: Traffic,
}

impl Receiver {
    /// Asks a sender with no helper what it has. This costs no transfer.
    ///
    /// # Errors
    /// If the sender fails or refuses, or has a helper.
    pub fn connect_two_party(&self) -> Result<TwoPartyOffer, Error> {
        match self.greet()? {
            (sender, Frame::TwoPartyOffer(shape, kind, max_picks)) => {
                Ok(TwoPartyOffer { sender, shape, kind, max_picks: max_picks as usize })
            }
            (_, Frame::Offer(..)) => Err(Error::HelperNeeded),
            _ => Err(Party::Sender.fault(Cause::Malformed).into()),
        }
    }

    /// As [`check_picks`](Self::check_picks), for a transfer with no helper.
    ///
    /// # Errors
    /// If there are none, one is repeated or past any database, or there are more than 256 for POPF
    /// or 8,192 for the others.
    pub fn check_two_party_picks(protocol: TwoPartyProtocol, picks: &[usize]) -> Result<(), Error> {
        Picks::new(Shape::new(MAX_MESSAGES, 1)?, picks)?;
        match most_picks(protocol) {
            limit if picks.len() > limit => Err(Error::TooMuchWork { picks: picks.len(), limit }),
            _ => Ok(()),
        }
    }
}

impl TwoPartyOffer {
    /// The sizes of the database. Do not hang up because a pick is out of range: a sender that
    /// claims a smaller database would learn from that.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// What the records are.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Runs the transfer, and closes the connection before it looks at what it got. The sender
    /// learns the protocol and the number of picks. `progress` is told how many bytes of ciphertext
    /// have just arrived, and how many there are in all.
    ///
    /// # Errors
    /// If the sender fails or cheats, `rng` fails, or the picks do not fit the sender's terms. The
    /// sender must not notice that a pick is out of range, so the transfer takes place first, and
    /// counts. Nor must it find out about a wrong tag.
    pub fn fetch(
        self,
        protocol: TwoPartyProtocol,
        picks: &[usize],
        rng: &mut (impl TryCryptoRng + ?Sized),
        mut progress: impl FnMut(usize, u64),
    ) -> Result<Delivery, Error> {
        let Self { mut sender, shape, max_picks, kind: _ } = self;
        // Whether these refuse depends on the sender's terms only through the number of picks.
        if picks.len() > most_picks(protocol) || !fit_some_database(picks)? {
            Receiver::check_two_party_picks(protocol, picks)?;
        }
        if picks.len() > max_picks {
            return Err(Error::TooManyPicks { picks: picks.len(), limit: max_picks });
        }
        let terms = Terms::new(protocol, shape, picks.len()).map_err(refusal)?;
        sender.send(Frame::TwoPartyRequest(protocol, picks.len() as u32))?;

        let opening = sender.receive_bytes(terms.offer_len())?;
        let fitted =
            Zeroizing::new(Vec::from_iter(picks.iter().map(|&p| p.min(shape.count() - 1))));
        let (mut receiver, query) =
            records::Receiver::new(terms, sender.session(&[]), &fitted, &opening, rng)
                .map_err(refusal)?;
        sender.send_data(&query)?;
        let (count, length) = (terms.ciphertexts(), terms.ciphertext_len());
        sender.receive_list(count, length, |group| {
            receiver.absorb(group).expect("the list has the sizes of the terms");
            progress(group.len(), count as u64 * length as u64);
            Ok(())
        })?;
        let traffic = sender.traffic();

        // From here on anything may depend on the picks, so the sender must be gone.
        drop(sender);
        Picks::new(shape, picks)?;
        Ok(Delivery { messages: receiver.finish().map_err(refusal)?.into(), traffic })
    }
}

/// In a time that depends only on the number of picks, since the sender is waiting.
fn fit_some_database(picks: &[usize]) -> Result<bool, verified_ot::Error> {
    let bound = oblivious::Bound::new(Shape::new(MAX_MESSAGES, 1)?, picks.len());
    Ok(oblivious::Picks::new(bound, picks)?.1.reveal())
}

fn refusal(error: verified_ot_two_party::Error) -> Error {
    Party::Sender.blamed_for(error)
}
