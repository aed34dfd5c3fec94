//! Reads the files that `vot keygen` writes.

use std::io::{self, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use vot_net::{Certificate, Identity, KeyError};
use zeroize::Zeroizing;

use crate::failure::{Failure, quoted};
use crate::input::Input;

/// Far more than any key or certificate.
const MAX_FILE_BYTES: usize = 64 << 10;

/// NAME.key and NAME.crt.
pub fn files(name: &Path) -> [PathBuf; 2] {
    [".key", ".crt"].map(|suffix| {
        let mut path = name.as_os_str().to_owned();
        path.push(suffix);
        path.into()
    })
}

pub fn certificate(path: &Path) -> Result<Certificate, Failure> {
    Certificate::from_pem(&read(path)?).map_err(|error| unusable(path, error))
}

/// Prints the [`warning`], if there is one.
pub fn identity(name: &Path) -> Result<Identity, Failure> {
    let identity = identity_in_silence(name)?;
    if let Some(warning) = warning(name) {
        let _ = writeln!(io::stderr(), "{warning}");
    }
    Ok(identity)
}

/// For a key file that is not secret.
pub fn warning(name: &Path) -> Option<String> {
    let [key, _] = files(name);
    let metadata = key.metadata().ok()?;
    (metadata.is_file() && metadata.permissions().mode() & 0o004 != 0).then(|| {
        let key = quoted(key);
        format!("vot: warning: everyone can read the private key {key}; run chmod 600 on it")
    })
}

/// For a command that listens, whose first line must say where.
pub fn identity_in_silence(name: &Path) -> Result<Identity, Failure> {
    let [key, crt] = files(name);
    Identity::from_pem(&read(&key)?, certificate(&crt)?).map_err(|error| unusable(&key, error))
}

fn read(path: &Path) -> Result<Zeroizing<Vec<u8>>, Failure> {
    let mut bytes = Zeroizing::new(Vec::with_capacity(MAX_FILE_BYTES));
    let mut text = Input::open(path)?.text()?.take(MAX_FILE_BYTES as u64);
    text.read_to_end(&mut bytes).map_err(|error| Failure::reading(path, error))?;
    // Mail and editors put spaces around a line, and then PEM's BEGIN and END are not found.
    let lines: Vec<&[u8]> = bytes.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).collect();
    Ok(Zeroizing::new(lines.join(&b'\n')))
}

fn unusable(path: &Path, error: KeyError) -> Failure {
    Failure::Input(format!("{}: {error}; use the files of one vot keygen", quoted(path)))
}
