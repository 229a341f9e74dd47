//! The state file on its disk: private to its owner and to one server, and replaced all at once.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use rusqlite::Connection;

use super::disk::{private, write_whole};
use super::header::Contents;
use super::{log, remove_if_there, schema, transfer_path};

/// The path of a state file, which no other server has.
pub struct StateFile {
    path: PathBuf,
    /// A file beside it, since the state file itself may be replaced.
    _lock: File,
}

impl StateFile {
    /// Claims `path`, which need not exist yet.
    pub fn claim(path: &Path) -> Result<Self> {
        // A link is followed, so that replacing the file does not replace the link.
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        ensure!(path.is_file() || !path.exists(), "it is not a regular file");
        let lock_path = path.with_added_extension("lock");
        let lock = match private().create_new(true).open(&lock_path) {
            Ok(new) => leave_to_folders_owner(&new, &path).map(|()| new),
            Err(_) => private().create(true).open(&lock_path),
        };
        let lock = lock.context("cannot write in its folder")?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => bail!("another server is using it"),
            locked => locked.context("cannot lock it")?,
        }
        // A kill may have left these, with names in them.
        let transfer = transfer_path(&path);
        for left in [
            path.with_added_extension("new"),
            transfer.with_added_extension("new"),
            transfer,
        ] {
            remove_if_there(&left)?;
            log::remove(&left)?;
        }
        Ok(Self { path, _lock: lock })
    }

    /// Takes a new lock file, if the old has been deleted too.
    pub(super) fn claim_again(&mut self) {
        if let Ok(again) = Self::claim(&self.path) {
            *self = again;
        }
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Connects to the database, which is made if there is none.
    pub(super) fn connect(&self) -> Result<Connection> {
        match Contents::prepare(&self.path)? {
            Contents::Nothing => self.replace(|new| schema::connect(new).map(drop))?,
            Contents::Version1 => bail!("it has yet to be converted"),
            Contents::Database(_) => {}
        }
        #[cfg(unix)]
        // One that was restored from a copy may be open to all. It may also be another user's.
        let _ = fs::set_permissions(
            &self.path,
            std::os::unix::fs::PermissionsExt::from_mode(0o600),
        );
        self.connect_with_log().map_err(log::explain)
    }

    /// Connects to the database that is there, and turns on its write-ahead log.
    fn connect_with_log(&self) -> Result<Connection> {
        let mut connection = schema::connect_as_it_is(&self.path)?;
        ensure!(!connection.is_readonly("main")?, "cannot write it");
        log::start(&connection)?;
        schema::migrate(&mut connection)?;
        // Until then, the header would not tell an older release of a migration.
        log::erase(&mut connection, &self.path)?;
        Ok(connection)
    }

    /// Replaces the file, all at once, with the database that `fill` writes into an empty one.
    pub(super) fn replace(&self, fill: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
        write_whole(&self.path, |new, file| {
            fill(new)?;
            leave_to_folders_owner(file, &self.path)?;
            Ok(log::remove(&self.path)?)
        })
    }

    /// What tells the file that is at the path now from any other, if there is one.
    pub(super) fn identity(&self) -> Option<u64> {
        let metadata = self.path.metadata().ok();
        #[cfg(unix)]
        return metadata.map(|metadata| std::os::unix::fs::MetadataExt::ino(&metadata));
        // An open file cannot be replaced.
        #[cfg(not(unix))]
        metadata.map(|_| 0)
    }
}

/// If root has made `file` beside the state file at `path`, gives it to the owner of that folder, who runs the server.
#[cfg(unix)]
fn leave_to_folders_owner(file: &File, path: &Path) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};
    match path
        .parent()
        .filter(|_| rustix::process::geteuid().is_root())
    {
        Some(folder) => {
            let folder = folder.metadata()?;
            fchown(file, Some(folder.uid()), Some(folder.gid()))
        }
        None => Ok(()),
    }
}

/// Does nothing, since on Windows a file takes its folder's rights.
#[cfg(not(unix))]
fn leave_to_folders_owner(_file: &File, _path: &Path) -> io::Result<()> {
    Ok(())
}
