//! The state file on its disk: private to its owner and to one server, and replaced all at once.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use rusqlite::{Connection, OpenFlags};

use super::header::Contents;
use super::{log, schema};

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
        let lock = private()
            .create(true)
            .open(path.with_added_extension("lock"))
            .context("cannot write in its folder")?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => bail!("another server is using it"),
            locked => locked.context("cannot lock it")?,
        }
        // A kill may have left one, with names in it.
        remove_if_there(&path.with_added_extension("new"))?;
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

    /// Connects to the database that is there, and has it write through a log.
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
        write_whole(&self.path, |new| {
            fill(new)?;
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

/// Writes a `copy` of the state file at `path`, which a server may be using.
pub fn back_up(path: &Path, copy: &Path) -> Result<()> {
    match Contents::prepare(path)? {
        Contents::Nothing => bail!("there is no such file, or it is empty"),
        Contents::Version1 => {
            bail!("it is in the format of an older release. Stop the server, and copy the file")
        }
        Contents::Database(_) => {}
    }
    ensure!(!copy.exists(), "{} is there already", copy.display());
    // Unlike a read-only connection, this one tidies SQLite's files away if it is the last.
    let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    write_whole(&std::path::absolute(copy)?, |new| {
        copy_into(&connection, new)
    })
    .with_context(|| format!("cannot write {}", copy.display()))
}

/// Writes what `connection` has, and nothing that was deleted, into the empty file at `path`.
pub(super) fn copy_into(connection: &Connection, path: &Path) -> Result<()> {
    let path = path.to_str().context("its path is not UTF-8")?;
    connection.execute("VACUUM INTO ?", [path])?;
    Ok(())
}

/// Has `fill` write an empty, private file, and only then gives that the name `path`.
fn write_whole(path: &Path, fill: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    let new = path.with_added_extension("new");
    let write = || {
        remove_if_there(&new)?;
        let file = private().create_new(true).open(&new)?;
        fill(&new)?;
        file.sync_all()?;
        drop(file);
        fs::rename(&new, path)?;
        Ok(sync_folder(path)?)
    };
    write().inspect_err(|_| drop(fs::remove_file(&new)))
}

/// Removes the file at `path`, if there is one.
pub(super) fn remove_if_there(path: &Path) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        removed => removed,
    }
}

/// Options for a file that only its owner may read. On Windows it takes its folder's rights.
fn private() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.read(true).write(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

/// Makes the name `path` outlast a power cut, where the system has a way.
fn sync_folder(path: &Path) -> io::Result<()> {
    let folder = path.parent().filter(|_| cfg!(unix));
    folder.map_or(Ok(()), |folder| File::open(folder)?.sync_all())
}
