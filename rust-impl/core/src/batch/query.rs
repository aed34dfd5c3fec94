//! The queries of a batch: those of its transfers, back to back.

use alloc::vec::Vec;

use rand_core::TryCryptoRng;

use super::plan::Plan;
use crate::picks::{check_query, in_range};
use crate::secret::Secret;
use crate::{Error, Protocol, coins, cpu};

/// Each transfer's q_S: for the sender's eyes only.
pub struct SenderQuery {
    pub(super) plan: Plan,
    pub(super) entries: Secret<u32>,
}

/// Each transfer's q_T: for the helper's eyes only.
pub struct HelperQuery {
    pub(super) plan: Plan,
    pub(super) entries: Secret<u32>,
}

impl SenderQuery {
    /// Rebuilds a query that was sent as its [`entries`](Self::entries).
    ///
    /// # Errors
    /// If there is not exactly one valid query for each transfer.
    pub fn new(plan: Plan, entries: Vec<u32>) -> Result<Self, Error> {
        let each = if plan.protocol == Protocol::Helix { 1 } else { plan.shape.count() };
        Ok(Self { plan, entries: checked(plan, entries.into(), each)? })
    }

    /// For each transfer, a share (Helix) or a permutation map of n entries (Priority).
    pub fn entries(&self) -> &[u32] {
        &self.entries
    }
}

impl HelperQuery {
    /// Rebuilds a query that was sent as its [`entries`](Self::entries).
    ///
    /// # Errors
    /// If there is not exactly one valid query for each transfer.
    pub fn new(plan: Plan, entries: Vec<u32>) -> Result<Self, Error> {
        Ok(Self { plan, entries: checked(plan, entries.into(), plan.picks_each)? })
    }

    /// For each transfer, a share (Helix) or t positions (Priority).
    pub fn entries(&self) -> &[u32] {
        &self.entries
    }
}

fn checked(plan: Plan, entries: Secret<u32>, each: usize) -> Result<Secret<u32>, Error> {
    if entries.len() != each * plan.transfers {
        return Err(Error::InvalidQuery);
    }
    if plan.protocol == Protocol::Priority {
        entries.chunks_exact(each).try_for_each(|query| check_query(query, plan.width()))?;
    } else if entries.iter().fold(0, |bits, share| bits | share) >> plan.width().ilog2() != 0 {
        return Err(Error::InvalidQuery);
    }
    Ok(entries)
}

pub(super) fn generate(
    plan: Plan,
    picks: &[usize],
    rng: &mut (impl TryCryptoRng + ?Sized),
) -> Result<(SenderQuery, HelperQuery), Error> {
    let expected = plan.picks_each * plan.transfers;
    if picks.len() != expected {
        return Err(Error::WrongPickCount { given: picks.len(), expected });
    }
    let highest = cpu::tuned(
        #[inline(always)]
        || picks.iter().fold(0, |highest, &pick| pick.max(highest)),
    );
    in_range(highest, plan.shape.count())?;
    let (q_s, q_t) = match plan.protocol {
        Protocol::Helix => split(plan, picks, rng)?,
        Protocol::Priority => shuffle_and_find(plan, picks, rng)?,
    };
    // The sender's copy of the plan must not tell it t.
    let sender_plan = Plan { picks_each: 1, ..plan };
    Ok((SenderQuery { plan: sender_plan, entries: q_s }, HelperQuery { plan, entries: q_t }))
}

fn split(
    plan: Plan,
    picks: &[usize],
    rng: &mut (impl TryCryptoRng + ?Sized),
) -> Result<(Secret<u32>, Secret<u32>), Error> {
    let height = coins::share_len(plan.shape);
    let mut bytes = Secret::zeroed(height * picks.len())?;
    coins::fill(rng, &mut bytes)?;
    let q_s = match height {
        0 => Secret::zeroed(picks.len())?,
        1 => Secret::collect(bytes.iter().map(|&byte| coins::share(&[byte])))?,
        _ => Secret::collect(bytes.chunks_exact(height).map(coins::share))?,
    };
    let q_t = Secret::collect(q_s.iter().zip(picks).map(|(share, &pick)| share ^ pick as u32))?;
    Ok((q_s, q_t))
}

fn shuffle_and_find(
    plan: Plan,
    picks: &[usize],
    rng: &mut (impl TryCryptoRng + ?Sized),
) -> Result<(Secret<u32>, Secret<u32>), Error> {
    const TAKEN: u32 = u32::MAX;

    let (n, t) = (plan.shape.count(), plan.picks_each);
    let mut maps = Secret::zeroed(n * plan.transfers)?;
    for map in maps.chunks_exact_mut(n) {
        map.iter_mut().zip(0..).for_each(|(entry, index)| *entry = index);
    }
    coins::shuffle_runs(&mut maps, n, rng)?;

    let mut q_t = Secret::zeroed(picks.len())?;
    let mut inverse = Secret::zeroed(n)?;
    let transfers = maps.chunks_exact(n).zip(picks.chunks_exact(t)).zip(q_t.chunks_exact_mut(t));
    for ((map, picks), positions) in transfers {
        for (position, &index) in (0..).zip(map) {
            inverse[index as usize] = position;
        }
        for (position, &index) in positions.iter_mut().zip(picks) {
            *position = core::mem::replace(&mut inverse[index], TAKEN);
            if *position == TAKEN {
                return Err(Error::RepeatedPick { index });
            }
        }
    }
    Ok((maps, q_t))
}
