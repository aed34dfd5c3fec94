//! Stands in for the protocols with no helper, in a build without them.

use verified_ot::{Database, Shape};

use crate::failure::Failure;
use crate::protocol::Name;
use crate::transfer::Delivery;

pub enum Request {}

impl Request {
    pub fn new(_: Name, _: Shape, _: &[usize]) -> Result<Self, Failure> {
        Err(Failure::not_built("two-party"))
    }

    pub fn transfer<R, P>(self, _: Database, _: R, _: P) -> Result<Delivery, Failure> {
        match self {}
    }
}
