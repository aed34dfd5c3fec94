//! The flags that name the helper, if there is one. `vot serve`, `fetch` and `circuit` share them.

use std::path::PathBuf;

use vot_net::Certificate;

use super::{address, keys};
use crate::failure::Failure;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Where the helper listens. Helix, Priority and Supersonic need one, and the others take none
    #[arg(long, value_name = "ADDR", value_parser = address, requires = "helper_cert")]
    helper: Option<String>,
    /// The helper's certificate. Get it from the helper itself
    #[arg(long, value_name = "FILE", requires = "helper")]
    pub helper_cert: Option<PathBuf>,
}

impl Args {
    /// The helper's address and certificate.
    pub fn read(&self) -> Result<Option<(&str, Certificate)>, Failure> {
        let named = self.helper.as_deref().zip(self.helper_cert.as_deref());
        named.map(|(address, path)| Ok((address, keys::certificate(path)?))).transpose()
    }
}
