//! Puts a backup in the place of a state file, and keeps what it replaces.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use rusqlite::Connection;
use rusqlite::backup::{Backup, StepResult};

use super::disk::{copy_into, write_whole};
use super::file::StateFile;
use super::header::{Contents, DAMAGED};
use super::{OpenFile, backup, log, schema};
use crate::school::Date;

/// Replaces `file`, which no server has open, with `backup` at `date`. It is not converted, so an older release
/// can be given its own backup. Returns where the old file is now, if there was one.
pub fn replace(file: &StateFile, backup: &Path, date: Date) -> Result<Option<PathBuf>> {
    ensure!(
        backup.canonicalize().ok().as_deref() != Some(file.path()),
        "that is the state file itself"
    );
    let has_log = match Contents::of(backup)? {
        Contents::Nothing => bail!("there is no such file, or it is empty"),
        Contents::Version1 => {
            bail!("it is in the format of an older release. Copy it over the state file")
        }
        Contents::Database(header) => header.has_log(),
    };
    let kept = file
        .path()
        .exists()
        .then(|| name_for_replaced(file.path(), date));
    file.replace(|new| {
        copy_bytes(backup, new)?;
        // A plain copy of a whole folder can have its latest changes there.
        if has_log {
            copy_log(backup, new)?;
        }
        log::stop(&open_if_sound(new)?);
        let Some(kept) = &kept else { return Ok(()) };
        // The old file may be damaged, so it is not opened.
        write_whole(kept, |new, _| copy_bytes(file.path(), new))
            .and_then(|()| copy_log(file.path(), kept))
            .context("cannot keep the file that it would replace")
    })?;
    Ok(kept)
}

/// Checks a backup that has been uploaded to `path`, and brings its tables up to date.
pub fn prepare_upload(path: &Path) -> Result<()> {
    let mut connection = open_if_sound(path)?;
    schema::migrate(&mut connection)?;
    log::stop(&connection);
    Ok(())
}

/// Gives a `file` that is open the contents of a prepared `upload`, all at once, at `date`. Returns where its old
/// contents are now.
pub(super) fn overwrite(file: &mut OpenFile, upload: &Path, date: Date) -> Result<PathBuf> {
    let kept = name_for_replaced(file.file.path(), date);
    let connection = file.connection()?;
    write_whole(&kept, |new, _| copy_into(connection, new))?;
    copy_pages(&schema::connect_as_it_is(upload)?, connection)?;
    Ok(kept)
}

/// Replaces all that `to` has with what `from` has, in one transaction.
pub(super) fn copy_pages(from: &Connection, to: &mut Connection) -> Result<()> {
    ensure!(
        Backup::new(from, to)?.step(-1)? == StepResult::Done,
        "the database is busy"
    );
    Ok(())
}

/// A connection to the state file at `path`, if that is whole and sound.
fn open_if_sound(path: &Path) -> Result<Connection> {
    ensure!(
        matches!(Contents::prepare(path)?, Contents::Database(_)),
        DAMAGED
    );
    let connection = schema::connect_as_it_is(path).context(DAMAGED)?;
    backup::check(&connection)?;
    Ok(connection)
}

/// A free name for what is replaced at `path` on this `date`.
fn name_for_replaced(path: &Path, date: Date) -> PathBuf {
    backup::dated(date, |stamp| {
        path.with_added_extension(format!("replaced-{stamp}"))
    })
}

/// Gives the file `to` a copy of the log of the file `from`, if that has one.
fn copy_log(from: &Path, to: &Path) -> Result<()> {
    if log::path(from).exists() {
        write_whole(&log::path(to), |new, _| copy_bytes(&log::path(from), new))?;
    }
    Ok(())
}

/// Fills the empty file `to` from the file `from`. Unlike `fs::copy`, this leaves it private.
fn copy_bytes(from: &Path, to: &Path) -> Result<()> {
    io::copy(
        &mut File::open(from)?,
        &mut File::options().write(true).open(to)?,
    )?;
    Ok(())
}
