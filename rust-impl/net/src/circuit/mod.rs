//! Yao's protocol between two processes.

mod evaluator;
mod garbler;
mod links;
mod lobby;
mod rounds;
mod supersonic;

use std::net::{SocketAddr, TcpListener};
use std::time::Duration;

use verified_ot::rand_core::TryCryptoRng;
use verified_ot_two_party::pairs::Terms;
use verified_ot_yao::{Circuit, LABEL_BYTES};

use self::links::Links;
use crate::agreement::Agreement;
use crate::link::{Link, Local};
use crate::tls::client_config;
use crate::{BitOrder, Certificate, Endpoint, Error, Fault, Identity, Misfit, Ot, Party, Traffic};

/// One party's side of a garbled circuit. The garbler listens, the evaluator connects, and both
/// learn the result. It is **semi-honest only**: a party that cheats can change the result, and
/// learn more than that.
///
/// ```
/// use std::net::TcpListener;
/// use verified_ot::DefaultRng;
/// use verified_ot_yao::{Circuit, Gate};
/// use vot_net::{BitOrder, Computation, Identity, Ot};
///
/// let and = Circuit::new(1, 1, &[Gate::And(0, 1)], &[2])?;
/// let (alice, bob) = (Identity::generate()?, Identity::generate()?);
/// let side = |own, peer: &Identity| {
///     Computation::new(&and, Ot::Rlwe, BitOrder::LowestFirst, own, peer.certificate(), None)
/// };
/// let (garbler, evaluator) = (side(&alice, &bob)?, side(&bob, &alice)?);
///
/// let port = TcpListener::bind("127.0.0.1:0")?;
/// let address = port.local_addr()?.to_string();
/// let evaluated = std::thread::scope(|scope| {
///     scope.spawn(|| garbler.garble(port, &[true], &mut DefaultRng::new()?, |_, _| ()));
///     evaluator.evaluate(&address, &[true], &mut DefaultRng::new()?)
/// });
/// assert_eq!(evaluated?.result, [true]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Computation<'a> {
    circuit: &'a Circuit,
    agreement: Agreement,
    identity: &'a Identity,
    peer: Certificate,
    helper: Option<Endpoint>,
    timeout: Option<Duration>,
}

/// What a computation has brought.
#[non_exhaustive]
pub struct Computed {
    /// The bit on each output wire.
    pub result: Vec<bool>,
    /// The time from the end of this party's OTs until it had the result.
    pub tables_time: Duration,
    /// All that went to and from the other party.
    pub traffic: Traffic,
    /// All that went to and from the helper, if it took part.
    pub helper_traffic: Option<Traffic>,
}

impl<'a> Computation<'a> {
    /// Only the holder of the certificate `peer` can be the other party. A helper must know the
    /// garbler as its sender.
    ///
    /// # Errors
    /// Unless there is a helper for [`Ot::Supersonic`] and for no other, and it is not the peer.
    /// Also if the OT was not built.
    pub fn new(
        circuit: &'a Circuit,
        ot: Ot,
        order: BitOrder,
        identity: &'a Identity,
        peer: Certificate,
        helper: Option<Endpoint>,
    ) -> Result<Self, Error> {
        if let Some((protocol, _)) = ot.in_rounds() {
            Terms::new(protocol, 1, LABEL_BYTES)?;
        }
        match &helper {
            None if ot == Ot::Supersonic => Err(Misfit::NeedsHelper.into()),
            Some(_) if ot != Ot::Supersonic => Err(Misfit::TakesNoHelper(ot).into()),
            Some(helper) if helper.certificate == peer => Err(Misfit::PeerIsHelper.into()),
            _ => {
                let agreement = Agreement { digest: circuit.digest(), ot, order };
                Ok(Self { circuit, agreement, identity, peer, helper, timeout: None })
            }
        }
    }

    /// The longest wait for each frame. By default 20 s for a garbler and 30 s for an evaluator, as
    /// for a sender and a receiver.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Waits for the evaluator, however long that takes, and then closes `listener` and garbles.
    /// `log` is told of each other connection, none of which ends the wait.
    ///
    /// # Errors
    /// If `input` does not fit, `rng` fails, or another party fails or has other terms.
    pub fn garble(
        &self,
        listener: TcpListener,
        input: &[bool],
        rng: &mut (impl TryCryptoRng + ?Sized),
        log: impl Fn(SocketAddr, Fault) + Sync,
    ) -> Result<Computed, Error> {
        let local = self.local(Party::Garbler, Duration::from_secs(20));
        lobby::admit(listener, local.timeout, self.identity, &self.peer, log, |evaluator| {
            Links::new(local, evaluator).run(|links| garbler::run(self, links, input, rng))
        })?
    }

    /// Connects to the garbler at `address`, and evaluates. If nothing listens there yet, it keeps
    /// trying until the timeout.
    ///
    /// # Errors
    /// As for [`garble`](Self::garble).
    pub fn evaluate(
        &self,
        address: &str,
        input: &[bool],
        rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<Computed, Error> {
        let local = self.local(Party::Evaluator, Duration::from_secs(30));
        let config = client_config(&self.peer, Some(self.identity));
        let garbler = Link::connect_once_listening(local, Party::Garbler, address, &config)?;
        Links::new(local, garbler).run(|links| evaluator::run(self, links, input, rng))
    }

    fn local(&self, party: Party, default: Duration) -> Local<'static> {
        Local::lone(party, self.timeout.unwrap_or(default))
    }
}

/// The lengths of a peer's messages are checked by now, which leaves our own input and coins.
fn refusal(error: verified_ot_yao::Error) -> Error {
    match error {
        verified_ot_yao::Error::Common(error) => Error::Local(error),
        _ => Error::Circuit(error),
    }
}
