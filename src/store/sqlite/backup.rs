//! Backups of a state file, which a server may be using: single ones, and a series in a folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use anyhow::{Context, Result, bail, ensure};
use rusqlite::Connection;

use super::disk::{copy_into, private, write_whole};
use super::header::{Contents, DAMAGED};
use super::{remove_if_there, schema};
use crate::school::Date;

/// Empty files beside the state file, which tell its server how the series is doing.
const SUCCESS_MARK: &str = "backed-up";
const FAILURE_MARK: &str = "backup-failed";

/// How a series of backups is doing.
pub struct Status {
    pub last_success: Option<Date>,
    /// Whether the last try failed.
    pub is_failing: bool,
}

/// Writes a `copy` of the state file at `path`, and checks it.
pub fn write(path: &Path, copy: &Path) -> Result<()> {
    match Contents::prepare(path)? {
        Contents::Nothing => bail!("there is no such file, or it is empty"),
        Contents::Version1 => {
            bail!("it is in the format of an older release. Stop the server, and copy the file")
        }
        Contents::Database(_) => {}
    }
    ensure!(
        !copy.is_dir(),
        "{} is a folder. Name a file in it, or add --keep N",
        copy.display()
    );
    ensure!(!copy.exists(), "{} is there already", copy.display());
    write_in_server(path, copy).with_context(|| format!("cannot write {}", copy.display()))
}

/// Like `write`, from inside the file's own server, and over any earlier `copy`. It must not look
/// at the file first, since closing that would drop the locks of the server's connections.
pub fn write_in_server(path: &Path, copy: &Path) -> Result<()> {
    // Unlike a read-only connection, this one tidies SQLite's files away if it is the last.
    let connection = schema::connect_as_it_is(path)?;
    write_whole(&std::path::absolute(copy)?, |new, _| {
        copy_into(&connection, new)?;
        check(&schema::connect_as_it_is(new)?)
    })
}

/// Fails unless every page and index of the database on `connection` is sound.
pub(super) fn check(connection: &Connection) -> Result<()> {
    let verdict: String =
        connection.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))?;
    ensure!(verdict == "ok", DAMAGED);
    Ok(())
}

/// Adds a backup of the state file at `path` to the series in `folder`, at `date`, and then deletes
/// all but the latest `keep`. Returns its path.
pub fn add_to_series(path: &Path, folder: &Path, keep: usize, date: Date) -> Result<PathBuf> {
    let copy = dated(date, |stamp| folder.join(format!("hangman-{stamp}.db")));
    let added = write(path, &copy).and_then(|()| delete_oldest(folder, &copy, keep));
    let mark = path.with_added_extension(if added.is_ok() {
        SUCCESS_MARK
    } else {
        FAILURE_MARK
    });
    // They are made afresh, so that root never follows a link in the server's folder. If that fails, the date of the
    // last success still shows it.
    let _ = remove_if_there(&path.with_added_extension(FAILURE_MARK))
        .and_then(|()| remove_if_there(&mark))
        .and_then(|()| private().create_new(true).open(mark));
    added.map(|()| copy)
}

/// How the series of backups of the state file at `path` is doing.
pub fn status(path: &Path) -> Status {
    let success = path
        .with_added_extension(SUCCESS_MARK)
        .metadata()
        .and_then(|metadata| metadata.modified());
    let since_1970 = success
        .ok()
        .and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    Status {
        last_success: since_1970.map(|time| Date(time.as_secs())),
        is_failing: path.with_added_extension(FAILURE_MARK).exists(),
    }
}

/// The path that `name` makes of `date`, or of the first second after it for which there is no such file.
pub(super) fn dated(mut date: Date, name: impl Fn(&str) -> PathBuf) -> PathBuf {
    loop {
        // Windows allows no colon in a name.
        let path = name(&date.to_string().replace(':', ""));
        if !path.exists() {
            return path;
        }
        date = date + Duration::from_secs(1);
    }
}

/// Deletes all but `keep` of the backups in `folder`, sparing the `newest`, and any that a crash
/// has cut short.
fn delete_oldest(folder: &Path, newest: &Path, keep: usize) -> Result<()> {
    let mut others = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        match &*name.replace(|c: char| c.is_ascii_digit(), "0") {
            "hangman-0000-00-00T000000Z.db" if path != newest => others.push(path),
            "hangman-0000-00-00T000000Z.db.new" => fs::remove_file(path)?,
            _ => {}
        }
    }
    others.sort();
    for path in others.iter().rev().skip(keep.saturating_sub(1)) {
        fs::remove_file(path).with_context(|| format!("cannot delete {}", path.display()))?;
    }
    Ok(())
}
