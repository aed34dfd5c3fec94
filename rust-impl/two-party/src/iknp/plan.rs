//! The sizes of a run, and how it is cut into segments.

use core::ops::Range;

use verified_ot::Shape;

use crate::{Error, Session};

/// The OTs in each segment but the last.
pub const SEGMENT: usize = 8192;

/// A bit for each OT of a segment, and a block that hides them in the consistency check.
pub const LONGEST_COLUMN: usize = SEGMENT / 8 + 16;

/// What the parties of an extension agree on beforehand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    pub(super) session: Session,
    pub(super) shape: Shape,
}

impl Plan {
    /// `count` OTs of `length` bytes.
    ///
    /// # Errors
    /// If these are no valid [`Shape`].
    pub fn new(session: Session, count: usize, length: usize) -> Result<Self, Error> {
        Ok(Self { session, shape: Shape::new(count, length)? })
    }
}

/// One step of an extension: up to 8,192 OTs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Segment {
    ots: Range<usize>,
    request_len: usize,
    pub(super) column_len: usize,
}

impl Segment {
    fn new(ots: Range<usize>, kappa: usize, checked: bool) -> Self {
        let check = if checked { 16 } else { 0 };
        let column_len = ots.len().div_ceil(128) * 16 + check;
        Self { ots, request_len: kappa * column_len + (1 + kappa) * check, column_len }
    }

    /// The numbers of its OTs.
    pub fn ots(&self) -> Range<usize> {
        self.ots.clone()
    }

    /// The bytes that the receiver sends for it.
    pub fn request_len(&self) -> usize {
        self.request_len
    }

    pub(super) fn number(&self) -> usize {
        self.ots.start / SEGMENT
    }
}

/// The segments of `count` OTs.
pub fn segments(count: usize, kappa: usize, checked: bool) -> impl Iterator<Item = Segment> {
    let segment = move |first| Segment::new(first..count.min(first + SEGMENT), kappa, checked);
    (0..count).step_by(SEGMENT).map(segment)
}

/// The bytes in all their requests.
pub fn requests_len(count: usize, kappa: usize, checked: bool) -> usize {
    segments(count, kappa, checked).map(|segment| segment.request_len).sum()
}

pub struct Progress {
    shape: Shape,
    kappa: usize,
    done: usize,
    /// Whether each request ends in a consistency proof.
    pub checked: bool,
}

impl Progress {
    pub fn new(plan: Plan, kappa: usize) -> Self {
        Self { shape: plan.shape, kappa, done: 0, checked: false }
    }

    pub fn length(&self) -> usize {
        self.shape.length()
    }

    pub fn next(&self) -> Option<Segment> {
        let ots = self.done..self.shape.count().min(self.done + SEGMENT);
        (!ots.is_empty()).then(|| Segment::new(ots, self.kappa, self.checked))
    }

    pub fn peek(&self) -> Result<Segment, Error> {
        self.next().ok_or(verified_ot::Error::TooMuchData.into())
    }

    pub fn advance(&mut self) {
        self.done += SEGMENT;
    }
}
