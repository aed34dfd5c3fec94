//! The connections of one party of a circuit.

use std::time::Duration;

use super::Computed;
use crate::link::{Link, Local};
use crate::tls::client_config;
use crate::{Cause, Endpoint, Error, Fault, Identity, Party};

pub struct Links {
    local: Local<'static>,
    pub peer: Link<'static>,
    helper: Option<Link<'static>>,
}

impl Links {
    pub fn new(local: Local<'static>, peer: Link<'static>) -> Self {
        Self { local, peer, helper: None }
    }

    /// `work` gives the result, and the time that the tables took. The others are told of a fault.
    pub fn run(
        mut self,
        work: impl FnOnce(&mut Self) -> Result<(Vec<bool>, Duration), Error>,
    ) -> Result<Computed, Error> {
        match work(&mut self) {
            Ok((result, tables_time)) => {
                let helper_traffic = self.helper.as_ref().map(Link::traffic);
                Ok(Computed { result, tables_time, traffic: self.peer.traffic(), helper_traffic })
            }
            Err(Error::Fault(fault)) => {
                let fault = fault.in_circuit();
                Link::report([Some(self.peer), self.helper], &fault);
                Err(fault.into())
            }
            Err(error) => Err(error),
        }
    }

    /// Connects to the helper. Returns the links to the peer and to it.
    pub fn with_helper(
        &mut self,
        helper: &Endpoint,
        identity: Option<&Identity>,
    ) -> Result<[&mut Link<'static>; 2], Fault> {
        let config = client_config(&helper.certificate, identity);
        let link = Link::connect(self.local, Party::Helper, &helper.address, &config)?;
        Ok([&mut self.peer, self.helper.insert(link)])
    }

    /// A byte each, so that noise is unlikely to pass for bits.
    pub fn send_bits(&mut self, bits: &[bool]) -> Result<(), Fault> {
        self.peer.send_data(&Vec::from_iter(bits.iter().map(|&bit| u8::from(bit))))
    }

    pub fn receive_bits(&mut self, count: usize) -> Result<Vec<bool>, Fault> {
        let bytes = self.peer.receive_bytes(count)?;
        let bits = bytes.iter().map(|&byte| (byte <= 1).then_some(byte == 1));
        bits.collect::<Option<_>>().ok_or(self.peer.peer.fault(Cause::Malformed))
    }
}
