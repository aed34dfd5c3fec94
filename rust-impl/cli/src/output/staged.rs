//! Files and folders that are written under a temporary name, and renamed when complete.

use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile, TempDir, TempPath};

use super::parent;

const PREFIX: &str = ".vot-";

/// A new file beside `target`, which is an absolute path. The umask applies to `mode`.
pub fn stage(target: &Path, mode: Permissions) -> io::Result<NamedTempFile> {
    Builder::new()
        .prefix(PREFIX)
        .permissions(mode)
        .tempfile_in(parent(target))
        .map_err(without_path)
}

pub struct StagedFile {
    temporary: TempPath,
    target: PathBuf,
}

impl StagedFile {
    /// The file gets the permissions of the one that it will replace, or else the usual ones.
    pub fn create(target: &Path) -> io::Result<(File, Self)> {
        if target.as_os_str().as_encoded_bytes().ends_with(b"/") {
            return Err(ErrorKind::IsADirectory.into());
        }
        // A rename would replace even a read-only file, so ask for the right to write.
        let kept = match File::options().write(true).open(target) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            old => Some(old?.metadata()?.permissions()),
        };
        let mode = kept.clone().unwrap_or(Permissions::from_mode(0o666));
        let (file, temporary) = stage(target, mode)?.into_parts();
        kept.map_or(Ok(()), |mode| file.set_permissions(mode))?;
        Ok((file, Self { temporary, target: target.to_owned() }))
    }

    pub fn commit(self) -> io::Result<()> {
        Ok(self.temporary.persist(self.target)?)
    }
}

/// A new folder, or new files for one that exists.
pub struct StagedFolder {
    temporary: TempDir,
    target: PathBuf,
    merges: bool,
    indices: Vec<usize>,
}

impl StagedFolder {
    pub fn create(target: &Path) -> io::Result<Self> {
        let merges = target.exists();
        let home = if merges { target } else { parent(target) };
        let temporary = Builder::new().prefix(PREFIX).tempdir_in(home).map_err(without_path)?;
        Ok(Self { temporary, target: target.to_owned(), merges, indices: Vec::new() })
    }

    pub fn add(&mut self, index: usize, record: &[u8]) -> io::Result<()> {
        self.indices.push(index);
        fs::write(self.temporary.path().join(index.to_string()), record)
    }

    pub fn commit(mut self) -> io::Result<()> {
        if !self.merges {
            fs::rename(&self.temporary, &self.target)?;
            self.temporary.disable_cleanup(true);
            return Ok(());
        }
        let mut renamed = Vec::new();
        self.merge(&mut renamed).inspect_err(|_| {
            for (from, to) in renamed.iter().rev() {
                if fs::rename(to, from).is_err() {
                    // The old file may now be only in the temporary folder.
                    self.temporary.disable_cleanup(true);
                }
            }
        })
    }

    /// Moves the files in, and any of the same names aside. Notes each move, so it can be undone.
    fn merge(&self, renamed: &mut Vec<(PathBuf, PathBuf)>) -> io::Result<()> {
        let mut rename = |from, to| fs::rename(&from, &to).map(|()| renamed.push((from, to)));
        for name in self.indices.iter().map(usize::to_string) {
            let (new, target) = (self.temporary.path().join(&name), self.target.join(&name));
            if let Ok(old) = target.symlink_metadata() {
                if old.is_dir() {
                    return Err(io::Error::other(format!("'{name}' in it is a folder")));
                }
                if old.is_file() {
                    fs::set_permissions(&new, old.permissions())?;
                }
                rename(target.clone(), new.with_extension("old"))?;
            }
            rename(new, target)?;
        }
        Ok(())
    }
}

/// The temporary name would only confuse the user.
fn without_path(error: io::Error) -> io::Error {
    match error.kind() {
        ErrorKind::NotFound => io::Error::new(ErrorKind::NotFound, "its folder does not exist"),
        kind => kind.into(),
    }
}
