//! Helix transfers in which the picks and all coins are secret.

use std::hint::black_box;

use verified_ot::batch::{self, Plan};
use verified_ot::{Database, Error, Pick, Shape, helix};

use crate::coins::SecretCoins;
use crate::memcheck::{count_leaks, make_secret};
use crate::secrets::sent;

/// The inputs of some transfers, and the output that they must give.
pub struct Transfers {
    shape: Shape,
    messages: Vec<u8>,
    picks: Vec<usize>,
    expected: Vec<u8>,
    coins: SecretCoins,
}

/// The leaks in a run.
#[derive(Debug, PartialEq, Eq)]
pub struct Leaks {
    /// In the call that checks the range of the picks.
    range_check: usize,
    elsewhere: usize,
}

/// The one branch on whether the picks are in range, which the caller is told anyway.
pub const ONLY_THE_RANGE_CHECK: Leaks = Leaks { range_check: 1, elsewhere: 0 };

impl Transfers {
    pub fn new(shape: Shape, transfers: usize) -> Self {
        let (n, length) = (shape.count(), shape.length());
        let mut rng = fastrand::Rng::with_seed((n * length) as u64);
        let mut messages = vec![0; transfers * n * length];
        rng.fill(&mut messages);
        let mut picks = Vec::from_iter((0..transfers).map(|_| rng.usize(..n)));
        let picked = |(k, pick)| &messages[(k * n + pick) * length..][..length];
        let expected = picks.iter().copied().enumerate().flat_map(picked).copied().collect();
        make_secret(&mut picks);
        Self { shape, messages, picks, expected, coins: SecretCoins(rng) }
    }

    /// Runs the first transfer, in chunks of `units` messages.
    pub fn single(mut self, units: usize) -> Result<Leaks, Error> {
        let shape = self.shape;
        let (pick, range_check) = count_leaks(|| Pick::new(shape, self.picks[0]));
        let (output, elsewhere) = count_leaks(|| {
            let (mut receiver, q_s, q_t) = helix::Receiver::new(pick?, &mut self.coins)?;
            let q_s = helix::SenderQuery::new(shape, sent(&[q_s.share()])[0])?;
            let q_t = helix::HelperQuery::new(shape, self.as_sent(&[q_t.share()])[0])?;
            let database = Database::fixed(&self.messages, shape.length())?;
            let mut sender = helix::Sender::new(database, q_s)?;
            let mut helper = helix::Helper::new(q_t)?;
            let mut buffer = vec![0; units * shape.length()];
            while let Some(chunk) = receiver.next_pads(&mut self.coins, &mut buffer)? {
                sender.encrypt(chunk)?;
                helper.absorb(chunk)?;
            }
            let mut reply = helper.finish()?;
            receiver.retrieve(&mut reply).map(|()| reply)
        });
        assert_eq!(sent(&output?), self.expected);
        Ok(Leaks { range_check, elsewhere })
    }

    /// Runs all transfers as a batch, in chunks of `units` transfers.
    pub fn batch(mut self, units: usize) -> Result<Leaks, Error> {
        let (plan, length) = (Plan::helix(self.shape, self.picks.len())?, self.shape.length());
        let (started, range_check) =
            count_leaks(|| batch::Receiver::new(plan, &self.picks, &mut self.coins));
        let (output, elsewhere) = count_leaks(|| {
            let (mut receiver, q_s, q_t) = started?;
            let q_s = batch::SenderQuery::new(plan, sent(q_s.entries()))?;
            let mut helper =
                batch::Helper::new(batch::HelperQuery::new(plan, self.as_sent(q_t.entries()))?)?;
            let mut sender = batch::Sender::new(Database::fixed(&self.messages, length)?, q_s)?;
            let mut buffer = vec![0; units * self.shape.leaves() * length];
            while let Some(pads) = receiver.next_pads(&mut self.coins, &mut buffer)? {
                sender.encrypt(pads).and_then(|()| helper.absorb(pads))?;
            }
            helper.finish().and_then(|mut reply| receiver.retrieve(&mut reply).map(|()| reply))
        });
        assert_eq!(sent(&output?), self.expected);
        Ok(Leaks { range_check, elsewhere })
    }

    /// The leaks of a plain indexed selection: by the pick, and by the sender's share, which holds
    /// only coins. These show that both kinds of secret are being followed.
    pub fn controls(mut self) -> Result<[usize; 2], Error> {
        let (_, q_s, _) = helix::Receiver::new(Pick::new(self.shape, 0)?, &mut self.coins)?;
        let select = |index: usize| count_leaks(|| self.messages[black_box(index)]).1;
        Ok([select(self.picks[0]), select(q_s.share() as usize)])
    }

    /// Shares as they reach a helper: secret, except that their unused high bits are zero.
    fn as_sent(&self, shares: &[u32]) -> Vec<u32> {
        black_box(shares.iter().map(|share| share & (self.shape.leaves() as u32 - 1)).collect())
    }
}
