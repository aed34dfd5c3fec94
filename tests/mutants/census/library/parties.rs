//! Whole transfers between the kernel's parties. Each party checks the query that it is sent.

use verified_ot_kernel::batch::batch_query::Query;
use verified_ot_kernel::batch::plan::Plan;
use verified_ot_kernel::batch::{batch_filter, batch_sender};
use verified_ot_kernel::common::database::Database;
use verified_ot_kernel::common::error::Error;
use verified_ot_kernel::parties::helix::{self, Share};
use verified_ot_kernel::parties::picks::{Pick, Picks};
use verified_ot_kernel::parties::priority::{self, HelperQuery, SenderQuery};
use verified_ot_kernel::parties::seeded::{HelixReceiver, Pads, PriorityReceiver};
use verified_ot_kernel::watched::bound::Bound;
use verified_ot_kernel::watched::fitted::Fitted;
use verified_ot_kernel::watched::{watched_helper, watched_receiver};

use super::shell::{Plain, Tape};
use super::transcript::Transcript;

/// From the database, the picks, the tape and the number of messages in a chunk.
pub type Transfer = fn(Database, &[usize], Tape, usize) -> Result<Transcript, Error>;

impl Transcript {
    /// Takes each chunk of pads through the sender to the helper.
    fn stream(
        &mut self,
        room: usize,
        mut next_pads: impl FnMut(&mut [u8]) -> Result<usize, Error>,
        mut encrypt: impl FnMut(&mut [u8]) -> Result<(), Error>,
        mut absorb: impl FnMut(&[u8]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut buffer = vec![0; room];
        while let len @ 1.. = next_pads(&mut buffer)? {
            self.pads.extend(&buffer[..len]);
            encrypt(&mut buffer[..len])?;
            self.res_t.extend(&buffer[..len]);
            absorb(&buffer[..len])?;
        }
        Ok(())
    }

    /// The sender and the helper of Helix.
    fn serve_helix(
        &mut self,
        database: Database,
        chunk: usize,
        next_pads: impl FnMut(&mut [u8]) -> Result<usize, Error>,
    ) -> Result<(), Error> {
        let shape = database.shape;
        let mut sender = helix::Sender::<Plain>::new(database, Share::new(shape, self.q_s[0])?)?;
        let mut helper = helix::Helper::<Plain>::new(&Share::new(shape, self.q_t[0])?)?;
        self.stream(chunk * shape.length, next_pads, |c| sender.encrypt(c), |c| helper.absorb(c))?;
        self.res_r = helper.finish()?;
        Ok(())
    }

    /// The sender and the direct helper of Priority.
    fn serve_priority(
        &mut self,
        database: Database,
        chunk: usize,
        next_pads: impl FnMut(&mut [u8]) -> Result<usize, Error>,
    ) -> Result<(), Error> {
        let shape = database.shape;
        let q_s = SenderQuery::<Plain>::new(shape, self.q_s.clone())?;
        let q_t = HelperQuery::<Plain>::new(shape, self.q_t.clone())?;
        let mut sender = priority::Sender::new(database, q_s)?;
        let mut helper = priority::Helper::new(&q_t)?;
        self.stream(chunk * shape.length, next_pads, |c| sender.encrypt(c), |c| helper.absorb(c))?;
        self.res_r = helper.finish()?;
        Ok(())
    }

    fn open(
        mut self,
        retrieve: impl FnOnce(&mut [u8]) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        self.output.clone_from(&self.res_r);
        retrieve(&mut self.output)?;
        Ok(self)
    }
}

fn asking(q_s: &[u32], q_t: &[u32]) -> Transcript {
    Transcript { q_s: q_s.to_vec(), q_t: q_t.to_vec(), ..Transcript::default() }
}

pub const HELIX: Transfer = |database, picks, mut tape, chunk| {
    let pick = Pick::<Plain>::new(database.shape, picks[0])?;
    let (mut receiver, q_s, q_t) = helix::Receiver::new(&pick, &mut tape)?;
    let mut sent = asking(&[*q_s.bits], &[*q_t.bits]);
    sent.serve_helix(database, chunk, |buffer| receiver.next_pads(&mut tape, buffer))?;
    sent.open(|reply| receiver.retrieve(reply))
};

pub const SEEDED_HELIX: Transfer = |database, picks, mut tape, chunk| {
    let pick = Pick::<Plain>::new(database.shape, picks[0])?;
    let (receiver, seed, q_s, q_t) = HelixReceiver::new(&pick, &mut tape)?;
    let mut pads = Pads::<Plain>::helix(database.shape, &seed);
    let mut sent = Transcript { seed: seed.to_vec(), ..asking(&[*q_s.bits], &[*q_t.bits]) };
    sent.serve_helix(database, chunk, |buffer| pads.next_pads(buffer))?;
    sent.pads.clear();
    sent.open(|reply| receiver.retrieve(reply))
};

pub const PRIORITY: Transfer = |database, picks, mut tape, chunk| {
    let picks = Picks::<Plain>::new(database.shape, picks)?;
    let (mut receiver, q_s, q_t) = priority::Receiver::new(&picks, &mut tape)?;
    let mut sent = asking(&q_s.map, &q_t.positions);
    sent.serve_priority(database, chunk, |buffer| receiver.next_pads(&mut tape, buffer))?;
    sent.open(|reply| receiver.finish()?.retrieve(reply))
};

pub const SEEDED_PRIORITY: Transfer = |database, picks, mut tape, chunk| {
    let picks = Picks::<Plain>::new(database.shape, picks)?;
    let (mut receiver, seed, q_t) = PriorityReceiver::new(&picks, &mut tape)?;
    let (mut pads, q_s) = Pads::<Plain>::priority(database.shape, &seed)?;
    let mut sent = Transcript { seed: seed.to_vec(), ..asking(&q_s.map, &q_t.positions) };
    sent.serve_priority(database, chunk, |buffer| pads.next_pads(buffer))?;
    (sent.q_s, sent.pads) = Default::default();
    sent.open(|reply| receiver.retrieve(reply))
};

/// The sender allows one pick more than there are, so that there is a filler.
pub const WATCHED_PRIORITY: Transfer = |database, picks, mut tape, chunk| {
    let bound = Bound::new(database.shape, picks.len() + 1);
    let (picks, _) = Fitted::<Plain>::new(bound, picks)?;
    let (mut receiver, q_s, q_t) = watched_receiver::Receiver::new(&picks, &mut tape)?;
    let mut sent = asking(&q_s.map, &q_t.positions[..q_t.count]);
    let mut sender = priority::Sender::new(database, q_s)?;
    let mut helper = watched_helper::Helper::<Plain>::new(bound)?;
    helper.query(&q_t.positions)?;
    let next_pads = |buffer: &mut [u8]| receiver.next_pads(&mut tape, buffer);
    let room = chunk * database.shape.length;
    sent.stream(room, next_pads, |c| sender.encrypt(c), |c| helper.absorb(c))?;
    sent.res_r = helper.finish()?;
    sent.open(|reply| receiver.finish()?.retrieve(reply))
};

/// Here `chunk` counts transfers.
pub fn batch(
    plan: Plan,
    database: Database,
    picks: &[usize],
    mut tape: Tape,
    chunk: usize,
) -> Result<Transcript, Error> {
    let (mut receiver, q_s, q_t) = batch_filter::Receiver::<Plain>::new(plan, picks, &mut tape)?;
    let mut sent = asking(&q_s.entries, &q_t.entries);
    let q_s = Query::<Plain>::for_sender(q_s.plan, q_s.entries)?;
    let mut sender = batch_sender::Sender::new(database, q_s)?;
    let mut helper = batch_filter::Helper::<Plain>::new(Query::for_helper(plan, q_t.entries)?)?;
    let next_pads = |buffer: &mut [u8]| receiver.next_pads(&mut tape, buffer);
    sent.stream(
        chunk * plan.stream().unit,
        next_pads,
        |c| sender.encrypt(c),
        |c| helper.absorb(c),
    )?;
    sent.res_r = helper.finish()?;
    sent.open(|reply| receiver.retrieve(reply))
}
