//! The commands that run one party each.

pub mod fetch;
pub mod helper;
mod helper_flags;
pub mod keygen;
mod keys;
pub mod serve;
mod server;

use vot_net::{Cause, Error, Party};

use crate::failure::Failure;

/// Checks the form `HOST:PORT`. The host is looked up later.
fn address(text: &str) -> Result<String, &'static str> {
    match text.trim().rsplit_once(':') {
        Some((host, port))
            if !host.is_empty() && !host.contains('/') && port.parse::<u16>().is_ok() =>
        {
            Ok(text.trim().to_owned())
        }
        _ => Err("give a host and a port, such as 127.0.0.1:7000 or [::1]:7000"),
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let fix = match error {
            Error::Local(error) => return error.into(),
            Error::SameParty => {
                return Self::Input(format!("{error}; check --sender-cert and --helper-cert"));
            }
            Error::TwoParty(error) => return error.into(),
            Error::HelperNeeded => {
                let fix = "give --helper and --helper-cert, with --protocol helix or priority";
                return Self::Input(format!("{error}; {fix}"));
            }
            Error::NoHelper => {
                return Self::Input(format!(
                    "{error}; leave out --helper and --helper-cert, and use --protocol simplest, \
                     popf or iknp"
                ));
            }
            Error::TooMuchWork { .. } => {
                let fix = "pick fewer at a time (simplest and iknp take more than popf)";
                return Self::Input(format!("{error}; {fix}"));
            }
            Error::TooManyPicks { .. } => "pick fewer, or ask the sender to raise --max-picks",
            Error::Fault(ref fault) => match (fault.party, fault.cause) {
                (_, Cause::Unreachable) => "check its address, and that it is running",
                (_, Cause::Handshake) => {
                    "check its address, and whether it is at --max-connections"
                }
                (_, Cause::WrongCertificate) => "check its address and its certificate file",
                (_, Cause::Version) => "use releases of vot that speak the same one",
                (Party::Receiver, Cause::NotAllowed) => {
                    "give --identity, and have the sender --allow its certificate"
                }
                (_, Cause::NotAllowed) => "check the helper's --sender-cert",
                (_, Cause::QuotaSpent) => "ask the sender to raise --max-transfers",
                (_, Cause::UnknownTicket) => "check that --helper is the one that the sender uses",
                (_, Cause::BadPoint | Cause::FailedCheck) => {
                    "one of the two programs cheats or has a bug, so check both"
                }
                (Party::Receiver, _) => "check this machine and its network",
                _ => "ask its operator, who has the log",
            },
            _ => "see docs/network.md",
        };
        Self::Transfer(format!("{error}; {fix}"))
    }
}
