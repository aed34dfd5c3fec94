//! Are the pads uniform, and never used again?

use std::collections::{HashMap, HashSet};

use super::tally::Tallies;
use crate::check::Finding;
use crate::sample::{Question, Sample};

/// No run of this many bytes may ever be seen twice.
pub const WINDOW: usize = 8;

/// Pads up to this size are counted bit by bit, and longer ones byte by byte.
const SHORT: usize = 64;

/// The size whose pads tell the kinds of bug apart: too long to repeat by chance, and plentiful.
const KEY_SIZE: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Position,
    Other,
}

#[derive(Default)]
pub struct Pads {
    tallies: Tallies<Kind>,
    samples: usize,
    /// Each pad of a window or more, with the sample that it was first seen in.
    whole: HashMap<Vec<u8>, usize>,
    windows: HashSet<[u8; WINDOW]>,
    reuse: Option<(String, Question)>,
    overlap: Option<(String, Question)>,
}

impl Pads {
    pub fn observe(&mut self, sample: &Sample) {
        self.samples += 1;
        self.tallies.begin(&sample.question);
        self.look_for_repeats(sample);
        self.count_positions(sample);
        self.count_values(sample);
        self.count_neighbours(sample);
    }

    fn look_for_repeats(&mut self, Sample { question, pads, .. }: &Sample) {
        for pad in pads.iter().filter(|pad| pad.len() >= WINDOW) {
            if let Some(first) = self.whole.insert(pad.clone(), self.samples) {
                let place = if first == self.samples {
                    "for two messages of one transfer"
                } else {
                    "in two transfers"
                };
                self.reuse.get_or_insert_with(|| {
                    (format!("The same pad was used {place}"), question.clone())
                });
            }
            for window in pad.windows(WINDOW).filter_map(|window| window.first_chunk()) {
                if !self.windows.insert(*window) && self.overlap.is_none() {
                    let what = format!("The bytes {} occur twice in the pads", hex::encode(window));
                    self.overlap = Some((what, question.clone()));
                }
            }
        }
    }

    fn count_positions(&mut self, Sample { question, pads, .. }: &Sample) {
        let size = question.round.size;
        if size > SHORT {
            let row = self
                .tallies
                .row(Kind::Position, format!("a bit of byte # of a {size}-byte pad was 1"));
            for (position, byte) in pads.iter().flat_map(|pad| pad.iter().enumerate()) {
                row.add(position, byte.count_ones() as usize, 8, 0.5);
            }
            return;
        }
        let row = self.tallies.row(Kind::Position, format!("bit # of a {size}-byte pad was 1"));
        for position in 0..8 * size {
            let ones = pads.iter().filter(|pad| bit(pad, position)).count();
            row.add(position, ones, pads.len(), 0.5);
        }
    }

    fn count_values(&mut self, Sample { question, pads, .. }: &Sample) {
        let mut histogram = |event: &str, bytes: &mut dyn Iterator<Item = &u8>| {
            let mut seen = [0; 256];
            bytes.for_each(|&byte| seen[usize::from(byte)] += 1);
            let (row, trials) = (self.tallies.row(Kind::Other, event), seen.iter().sum());
            (0..256).for_each(|value| row.add(value, seen[value], trials, 1.0 / 256.0));
        };
        histogram("a byte of a pad was #", &mut pads.iter().flatten());
        if question.round.size > 1 {
            for (end, at) in [("first", 0), ("last", question.round.size - 1)] {
                let event = format!("the {end} byte of a pad was #");
                histogram(&event, &mut pads.iter().map(|pad| &pad[at]));
            }
        }
    }

    /// The XORs along a chain of uniform bits are themselves uniform and independent.
    fn count_neighbours(&mut self, Sample { pads, .. }: &Sample) {
        let bytes = pads.concat();
        for lag in [1, 2, 4, 8, 16].into_iter().filter(|&lag| lag < bytes.len()) {
            let row =
                self.tallies.row(Kind::Other, format!("pad bytes {lag} apart differed in bit #"));
            for position in 0..8 {
                let differ =
                    bytes.iter().zip(&bytes[lag..]).filter(|&(a, b)| bit(&[a ^ b], position));
                row.add(position, differ.count(), bytes.len() - lag, 0.5);
            }
        }
        if let [first, second, ..] = &pads[..] {
            let row = self.tallies.row(Kind::Other, "the first two pads differed in bit #");
            for position in 0..8 * first.len().min(SHORT) {
                row.count(position, bit(first, position) != bit(second, position), 0.5);
            }
        }
    }

    pub fn verdict(&self) -> Option<Finding> {
        let outliers = self.tallies.outliers();
        let variety = self.whole.keys().filter(|pad| pad.len() == KEY_SIZE).count();
        // A few pads that are used over and over have fixed bits too, by chance.
        let is_varied = |size| self.reuse.is_none() || (size == KEY_SIZE && variety > 1000);
        let fixed = outliers.iter().find(|o| {
            o.kind == Kind::Position && o.cell.is_fixed() && is_varied(o.question.round.size)
        });
        let (flag, what, question) = if let (Some((_, question)), 1) = (&self.reuse, variety) {
            let what = "Every pad is the same, so the helper can read the messages.";
            ("pad-constant", what.to_owned(), question)
        } else if let Some(outlier) = fixed {
            let advice = "The helper reads those bits of the messages. Is a narrow random number put in a wide pad?";
            let what = format!("Part of the pad is not random: {outlier}. {advice}");
            ("pad-partly-fixed", what, outlier.question)
        } else if let Some((what, question)) = self.reuse.as_ref().or(self.overlap.as_ref()) {
            let advice = "The helper learns the XOR of two messages. Is the generator seeded again and again, \
                          or is its output stretched?";
            ("pad-reused", format!("{what}. {advice}"), question)
        } else {
            let outlier = outliers.first()?;
            let advice = "Take the bytes straight from a cryptographic generator.";
            let what = format!("The pads are not uniform: {outlier}. {advice}");
            ("pad-biased", what, outlier.question)
        };
        Some(question.finding(flag, &what, question.sampler.pads_step))
    }
}

/// Bits are numbered from the most significant one of the first byte.
pub fn bit(bytes: &[u8], position: usize) -> bool {
    bytes[position / 8] << (position % 8) & 0x80 != 0
}
