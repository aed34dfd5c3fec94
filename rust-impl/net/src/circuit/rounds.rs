//! The evaluator's labels, by an OT with no helper.

use verified_ot::rand_core::TryCryptoRng;
use verified_ot_two_party::pairs::Protocol;
use verified_ot_two_party::rounds::{self, Author, Carrier};
use verified_ot_two_party::{Keys, Session};
use verified_ot_yao::{LABEL_BYTES, MAX_INPUT_BITS};

use crate::link::Link;
use crate::{Error, Ot};

impl Ot {
    /// The protocol, and the most OTs in one round of it. Supersonic has none.
    ///
    /// A party holds a round whole and works on it in one go, so a costly protocol has short ones.
    /// It is for `vot`, and not part of the stable API.
    #[doc(hidden)]
    pub fn in_rounds(self) -> Option<(Protocol, usize)> {
        const SHORT: usize = 8192;
        match self {
            Self::Simplest => Some((Protocol::Simplest, SHORT)),
            Self::Popf => Some((Protocol::Popf, SHORT)),
            Self::Rlwe => Some((Protocol::Rlwe, SHORT)),
            Self::Iknp => Some((Protocol::Iknp, MAX_INPUT_BITS)),
            Self::RlweIknp => Some((Protocol::RlweIknp, MAX_INPUT_BITS)),
            Self::Supersonic => None,
        }
    }
}

/// The garbler has the `pairs` of labels, and the evaluator the `choices`.
pub fn run(
    link: &mut Link,
    ot: Ot,
    pairs: Option<&[u8]>,
    choices: Option<&[bool]>,
    rng: &mut (impl TryCryptoRng + ?Sized),
) -> Result<Keys, Error> {
    let rounds = ot.in_rounds().expect("only Supersonic has no rounds, and it has a helper");
    rounds::run(rounds, LABEL_BYTES, pairs, choices, link, rng).map_err(|error| match error {
        Error::TwoParty(error) => link.peer.blamed_for(error),
        _ => error,
    })
}

impl Carrier for Link<'_> {
    type Error = Error;

    fn session(
        &mut self,
        round: u32,
        _: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<Session, Error> {
        Ok(Link::session(self, &round.to_be_bytes()))
    }

    fn carry(&mut self, _: Author, own: Option<Vec<u8>>, length: usize) -> Result<Vec<u8>, Error> {
        Ok(match own {
            Some(message) => self.send_data(&message).map(|()| message)?,
            None => std::mem::take(&mut *self.receive_bytes(length)?),
        })
    }
}
