//! Step 2, GenQuery, for each transfer of a batch.

use super::plan::Plan;
use crate::common::coins::{Drawer, draw_bytes, share_of};
use crate::common::error::Error;
use crate::common::memory::{zero_bytes, zero_words};
use crate::parties::picks::{check_query, in_range};
use crate::shell::{Shell, Source};

/// Stands in an inverse map for a position that a pick has taken.
const TAKEN: u32 = u32::MAX;

/// Each transfer's q_S, or each one's q_T, back to back.
pub struct Query<S: Shell> {
    pub plan: Plan,
    pub entries: S::Words,
}

impl<S: Shell> Query<S> {
    fn checked(plan: Plan, entries: S::Words, each: usize) -> Result<Self, Error> {
        if entries.len() != each * plan.transfers {
            return Err(Error::InvalidQuery);
        }
        if plan.is_helix {
            let mut bits = 0u32;
            for k in 0..entries.len() {
                bits |= entries[k];
            }
            if bits >> plan.shape.height() != 0 {
                return Err(Error::InvalidQuery);
            }
        } else {
            for k in 0..plan.transfers {
                check_query::<S>(&entries[k * each..(k + 1) * each], plan.width)?;
            }
        }
        Ok(Self { plan, entries })
    }

    /// Takes the shares or maps that a peer has sent.
    pub fn for_sender(plan: Plan, entries: S::Words) -> Result<Self, Error> {
        Self::checked(plan, entries, if plan.is_helix { 1 } else { plan.width })
    }

    /// Takes the shares or positions that a peer has sent.
    pub fn for_helper(plan: Plan, entries: S::Words) -> Result<Self, Error> {
        Self::checked(plan, entries, plan.picks_each)
    }
}

#[inline(always)]
fn split_each(bytes: &[u8], height: usize, picks: &[usize], q_s: &mut [u32], q_t: &mut [u32]) {
    for k in 0..picks.len() {
        let share = share_of(&bytes[k * height..(k + 1) * height]);
        q_s[k] = share;
        q_t[k] = share ^ picks[k] as u32;
    }
}

fn helix_queries<S: Shell>(
    plan: Plan,
    picks: &[usize],
    source: &mut dyn Source,
) -> Result<(S::Words, S::Words), Error> {
    let height = plan.shape.height() as usize;
    let mut bytes = zero_bytes::<S>(height * picks.len())?;
    draw_bytes(source, &mut bytes)?;
    // q_T is soon copied, and a Zen 3 copies slowly to a block just over a page further on.
    let (mut q_t, mut q_s) = (zero_words::<S>(picks.len())?, zero_words::<S>(picks.len())?);
    S::tuned(
        #[inline(always)]
        || {
            if height == 1 {
                split_each(&bytes, 1, picks, &mut q_s, &mut q_t);
            } else {
                split_each(&bytes, height, picks, &mut q_s, &mut q_t);
            }
        },
    );
    Ok((q_s, q_t))
}

/// Turns the draws of one shuffle into its map, in place. Step i finds entry i still unmoved.
#[inline(always)]
fn shuffle_in_place(entries: &mut [u32]) {
    for step in 0..entries.len() {
        let target = entries[step] as usize;
        entries[step] = entries[target];
        entries[target] = step as u32;
    }
}

#[inline(always)]
fn find_picks(
    map: &[u32],
    picks: &[usize],
    inverse: &mut [u32],
    positions: &mut [u32],
) -> Result<(), Error> {
    for position in 0..map.len() {
        inverse[map[position] as usize] = position as u32;
    }
    for slot in 0..picks.len() {
        let position = inverse[picks[slot]];
        if position == TAKEN {
            return Err(Error::RepeatedPick(picks[slot]));
        }
        inverse[picks[slot]] = TAKEN;
        positions[slot] = position;
    }
    Ok(())
}

/// Turns the draws of each transfer into its map, and returns where that puts its picks.
#[inline(always)]
fn shuffle_each<S: Shell>(
    plan: Plan,
    n: usize,
    picks: &[usize],
    maps: &mut [u32],
) -> Result<S::Words, Error> {
    let t = plan.picks_each;
    for k in 0..plan.transfers {
        shuffle_in_place(&mut maps[k * n..k * n + n]);
    }
    let (mut q_t, mut inverse) = (zero_words::<S>(picks.len())?, zero_words::<S>(n)?);
    for k in 0..plan.transfers {
        // In a long run of batches, the picks of the next one follow.
        S::prefetch(picks, picks.len().wrapping_add(k * t));
        let (map, own) = (&maps[k * n..k * n + n], &picks[k * t..k * t + t]);
        find_picks(map, own, &mut inverse[..n], &mut q_t[k * t..k * t + t])?;
    }
    Ok(q_t)
}

#[inline(never)]
fn priority_queries<S: Shell>(
    plan: Plan,
    picks: &[usize],
    source: &mut dyn Source,
) -> Result<(S::Words, S::Words), Error> {
    let n = plan.width;
    let mut maps = zero_words::<S>(n * plan.transfers)?;
    let mut drawer = Drawer::<S>::new(n, maps.len())?;
    drawer.fill(source, &mut maps)?;
    // The compiler unrolls a shuffle whose size it can see.
    if n == 16 {
        let q_t = shuffle_each::<S>(plan, 16, picks, &mut maps)?;
        return Ok((maps, q_t));
    }
    let q_t = shuffle_each::<S>(plan, n, picks, &mut maps)?;
    Ok((maps, q_t))
}

#[inline(always)]
fn highest_of(picks: &[usize]) -> usize {
    let mut highest = 0usize;
    for k in 0..picks.len() {
        highest = highest.max(picks[k]);
    }
    highest
}

/// q_S and q_T, for each transfer's picks in turn.
pub fn generate<S: Shell>(
    plan: Plan,
    picks: &[usize],
    source: &mut dyn Source,
) -> Result<(Query<S>, Query<S>), Error> {
    let expected = plan.picks_each * plan.transfers;
    if picks.len() != expected {
        return Err(Error::WrongPickCount(picks.len(), expected));
    }
    let mut highest = 0usize;
    S::tuned(
        #[inline(always)]
        || highest = highest_of(picks),
    );
    in_range(highest, plan.shape.count)?;
    let sender_plan = plan.for_sender();
    if plan.is_helix {
        let (q_s, q_t) = helix_queries::<S>(plan, picks, source)?;
        Ok((Query { plan: sender_plan, entries: q_s }, Query { plan, entries: q_t }))
    } else {
        let (q_s, q_t) = priority_queries::<S>(plan, picks, source)?;
        Ok((Query { plan: sender_plan, entries: q_s }, Query { plan, entries: q_t }))
    }
}
