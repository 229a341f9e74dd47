//! Writes private files, each whole or not at all.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rusqlite::Connection;

use super::{log, remove_if_there};

/// Where the server of the state file at `path` keeps a backup on its way to or from a browser.
pub fn transfer_path(path: &Path) -> PathBuf {
    path.with_added_extension("transfer")
}

/// Writes what `connection` has, and nothing that was deleted, into the empty file at `path`.
pub(super) fn copy_into(connection: &Connection, path: &Path) -> Result<()> {
    let path = path.to_str().context("its path is not UTF-8")?;
    connection.execute("VACUUM INTO ?", [path])?;
    Ok(())
}

/// Creates an empty, private file for `fill` to write, and only then gives it the name `path`.
pub(super) fn write_whole(
    path: &Path,
    fill: impl FnOnce(&Path, &File) -> Result<()>,
) -> Result<()> {
    let new = path.with_added_extension("new");
    let write = || {
        remove_if_there(&new)?;
        let file = private().create_new(true).open(&new)?;
        fill(&new, &file)?;
        file.sync_all()?;
        drop(file);
        fs::rename(&new, path)?;
        Ok(sync_folder(path)?)
    };
    write().inspect_err(|_| drop((fs::remove_file(&new), log::remove(&new))))
}

/// Options for a file that only its owner may read. On Windows it takes its folder's rights.
pub(super) fn private() -> OpenOptions {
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
