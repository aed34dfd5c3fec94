//! Is Helix's share uniform, whatever the index?

use super::pads::bit;
use super::tally::Tallies;
use crate::check::Finding;
use crate::sample::Sample;

/// Up to this n, each value of a share is counted.
const SMALL: usize = 16;

/// How many bits at each end of the pads are compared with the share.
const PAD_BITS: usize = 64;

/// The first that fails names the bug.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Alone,
    WithIndex,
    WithEarlier,
    WithPads,
}

#[derive(Default)]
pub struct Shares {
    tallies: Tallies<Kind>,
    /// At n = 4: how often each index got each share.
    joint: [[f64; 4]; 4],
}

impl Shares {
    pub fn observe(&mut self, sample: &Sample, earlier: Option<&Sample>) {
        let Sample { question, q_s, q_t, pads } = sample;
        let (n, index, share) = (question.round.n, question.picks[0], q_s[0]);
        let levels = 0..n.ilog2() as usize;
        let level = |number: usize, k: usize| number >> k & 1 == 1;
        let tallies = &mut self.tallies;
        tallies.begin(question);

        let row = tallies.row(Kind::Alone, "a bit of q_s was 1");
        row.add(0, share.count_ones() as usize, levels.len(), 0.5);
        let row = tallies.row(Kind::WithIndex, "a bit of q_t was 1");
        row.add(0, q_t[0].count_ones() as usize, levels.len(), 0.5);
        for j in levels.clone() {
            let row = tallies.row_at_n(Kind::Alone, "the bit of q_s worth 2^# was 1");
            row.count(j, level(share, j), 0.5);
            let event = format!("the bits of q_s worth 2^# and 2^{j} differed");
            let row = tallies.row_at_n(Kind::Alone, &event);
            (0..j).for_each(|k| row.count(k, level(share, k) != level(share, j), 0.5));
            let event =
                format!("the bit of q_s worth 2^# differed from that of the index worth 2^{j}");
            let row = tallies.row_at_n(Kind::WithIndex, &event);
            levels.clone().for_each(|k| row.count(k, level(share, k) != level(index, j), 0.5));
        }
        if (2..=SMALL).contains(&n) {
            tallies.row_at_n(Kind::Alone, "q_s was #").count_value(share, n);
            tallies.row_at_n(Kind::WithIndex, "q_t was #").count_value(q_t[0], n);
            let event = format!("at n = {n} and index {index}, q_s was #");
            tallies.row(Kind::WithIndex, event).count_value(share, n);
            if let Some(earlier) = earlier {
                let row = tallies.row_at_n(Kind::WithEarlier, "q_s was # more than the one before");
                row.count_value((share + n - earlier.q_s[0]) % n, n);
            }
        }
        if n == 4 {
            self.joint[index][share] += 1.0;
        }

        // A second generator with the same seed gives the share away in the first or last pad.
        for (end, pad) in [("first", &pads[0]), ("last", &pads[n - 1])] {
            for j in levels.clone() {
                let event =
                    format!("the bit of q_s worth 2^{j} differed from bit # of the {end} pad");
                let row = tallies.row_at_n(Kind::WithPads, &event);
                (0..PAD_BITS.min(8 * pad.len()))
                    .for_each(|k| row.count(k, bit(pad, k) != level(share, j), 0.5));
            }
        }
    }

    /// Whether two indices clearly get different shares. This only names a bug, and finds none.
    fn varies_with_index(&self) -> bool {
        let rate = |counts: &[f64; 4], share: usize| counts[share] / counts.iter().sum::<f64>();
        let gap = |a, b| (0..4).any(|share| rate(a, share) - rate(b, share) > 0.2);
        self.joint.iter().any(|a| self.joint.iter().any(|b| gap(a, b)))
    }

    pub fn verdict(&self) -> Option<Finding> {
        let outliers = self.tallies.outliers();
        let by_index =
            outliers.iter().find(|o| o.kind == Kind::WithIndex && self.varies_with_index());
        let outlier = by_index.or(outliers.first())?;
        let (flag, problem) = match outlier.kind {
            Kind::Alone => {
                ("share-biased", "q_s is not uniform, so q_t tells the helper about the index")
            }
            Kind::WithIndex => (
                "share-depends-on-index",
                "q_s depends on the index, which tells the sender about it",
            ),
            Kind::WithEarlier => (
                "share-reused",
                "q_s follows from the one before, so the helper can compare two indices",
            ),
            Kind::WithPads => {
                ("share-from-pads", "q_s and the pads come from the same random bytes")
            }
        };
        let question = outlier.question;
        Some(question.finding(flag, &format!("{problem}: {outlier}."), question.sampler.query_step))
    }
}
