//! The receiver's flags, which `vot run` and `vot fetch` share.

use std::path::{Path, PathBuf};

use crate::database::Kind;
use crate::failure::Failure;
use crate::output::Destination;
use crate::picks;
use crate::protocol::Pads;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    pub picks: picks::Args,
    /// How the pads reach the sender, in the protocols with a helper [default: full]
    #[arg(long, value_enum, ignore_case = true)]
    pub pads: Option<Pads>,
    /// Read every coin from this file or device. Never use the same bytes twice
    #[arg(long, value_name = "FILE")]
    pub entropy: Option<PathBuf>,
    /// Write to this file; for a folder database, write a file per record into this folder
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    /// Print how many bytes the receiver sent and received
    #[arg(long)]
    pub stats: bool,
}

impl Args {
    /// Where the records go. That is none of the receiver's files, nor of `other_inputs`.
    pub fn destination(
        &self,
        kind: Kind,
        other_inputs: &[PathBuf],
    ) -> Result<Destination, Failure> {
        let inputs = self.picks.pick_file.iter().chain(&self.entropy).chain(other_inputs);
        let inputs: Vec<&Path> = inputs.map(PathBuf::as_path).collect();
        Destination::new(self.out.as_deref(), kind, &inputs)
    }
}
