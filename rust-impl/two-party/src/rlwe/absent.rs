//! Stands in for the RLWE OT in a build without it. No party can be made, so no message is sent.

use crate::Error;

pub const KEY_BYTES: usize = 0;
pub const QUERY_BYTES: usize = 0;
pub const REPLY_BYTES: usize = 0;

pub fn batch_size(_: usize) -> Result<usize, Error> {
    Err(Error::NoRlwe)
}

pub enum Receiver {}

impl Receiver {
    pub fn new<R: ?Sized>(_: usize, _: &mut R) -> Result<(Self, Vec<u8>), Error> {
        Err(Error::NoRlwe)
    }

    pub fn choose<R: ?Sized>(&self, _: &[bool], _: &mut R) -> Result<Vec<u8>, Error> {
        match *self {}
    }

    pub fn retrieve(&self, _: &[u8], _: &mut [u8]) -> Result<(), Error> {
        match *self {}
    }
}

pub enum Sender {}

impl Sender {
    pub fn new(_: usize, _: &[u8]) -> Result<Self, Error> {
        Err(Error::NoRlwe)
    }

    pub fn transfer<R: ?Sized>(&mut self, _: &[u8], _: &[u8], _: &mut R) -> Result<Vec<u8>, Error> {
        match *self {}
    }
}
