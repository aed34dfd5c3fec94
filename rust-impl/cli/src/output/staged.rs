//! Files and folders that are written under a temporary name, and renamed when complete. Until then
//! only their owner can read them.

use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile, TempDir, TempPath};

use super::signals::{self, temporary_names};
use super::{ends_in_slash, parent};

const PREFIX: &str = ".vot-";

/// A folder with the usual permissions, inside the private one.
const RECORDS: &str = "records";

/// A new file beside `target`, which is an absolute path. The umask applies to `mode`. A signal
/// removes it.
pub fn stage(target: &Path, mode: Permissions) -> io::Result<NamedTempFile> {
    signals::watch().and_then(|()| temporary_file(target, mode))
}

fn temporary_file(target: &Path, mode: Permissions) -> io::Result<NamedTempFile> {
    let mut names = temporary_names();
    let file = Builder::new().prefix(PREFIX).permissions(mode).tempfile_in(parent(target));
    file.inspect(|file| names.push(file.path().to_owned())).map_err(without_path)
}

fn temporary_folder(home: &Path, mode: Permissions) -> io::Result<TempDir> {
    let mut names = temporary_names();
    let folder = Builder::new().prefix(PREFIX).permissions(mode).tempdir_in(home);
    folder.inspect(|folder| names.push(folder.path().to_owned())).map_err(without_path)
}

pub struct StagedFile {
    temporary: TempPath,
    target: PathBuf,
    final_mode: Permissions,
}

impl StagedFile {
    /// The file will get the permissions of the one that it replaces, or else the usual ones.
    pub fn create(target: &Path) -> io::Result<(File, Self)> {
        if ends_in_slash(target) {
            return Err(ErrorKind::IsADirectory.into());
        }
        // A rename would replace even a read-only file, so ask for the right to write.
        let model = match File::options().write(true).open(target) {
            // An empty file shows what the umask, or the folder's default ACL, allows.
            Err(error) if error.kind() == ErrorKind::NotFound => {
                temporary_file(target, Permissions::from_mode(0o666))?.into_file()
            }
            old => old?,
        };
        let final_mode = model.metadata()?.permissions();
        let (file, temporary) = temporary_file(target, Permissions::from_mode(0o600))?.into_parts();
        Ok((file, Self { temporary, target: target.to_owned(), final_mode }))
    }

    pub fn commit(self, file: &File) -> io::Result<()> {
        let _no_signal = temporary_names();
        // A file system with one mode for all files may refuse even to set that.
        if file.metadata()?.permissions() != self.final_mode {
            file.set_permissions(self.final_mode)?;
        }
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
        let temporary = temporary_folder(home, Permissions::from_mode(0o700))?;
        fs::create_dir(temporary.path().join(RECORDS))?;
        Ok(Self { temporary, target: target.to_owned(), merges, indices: Vec::new() })
    }

    fn records(&self) -> PathBuf {
        self.temporary.path().join(RECORDS)
    }

    pub fn add(&mut self, index: usize, record: &[u8]) -> io::Result<()> {
        let _no_signal = temporary_names();
        self.indices.push(index);
        fs::write(self.records().join(index.to_string()), record)
    }

    pub fn commit(mut self) -> io::Result<()> {
        let mut names = temporary_names();
        if !self.merges {
            return fs::rename(self.records(), &self.target);
        }
        let mut renamed = Vec::new();
        self.merge(&mut renamed).inspect_err(|_| {
            for (from, to) in renamed.iter().rev() {
                if fs::rename(to, from).is_err() {
                    // The old file may now be only in the temporary folder.
                    self.temporary.disable_cleanup(true);
                    names.retain(|name| name != self.temporary.path());
                }
            }
        })
    }

    /// Moves the files in, and any of the same names aside. Notes each move, so it can be undone.
    fn merge(&self, renamed: &mut Vec<(PathBuf, PathBuf)>) -> io::Result<()> {
        let mut rename = |from, to| fs::rename(&from, &to).map(|()| renamed.push((from, to)));
        for name in self.indices.iter().map(usize::to_string) {
            let (new, target) = (self.records().join(&name), self.target.join(&name));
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
