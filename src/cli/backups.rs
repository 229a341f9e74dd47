//! `backup`, `restore` and `copy`.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::location::{self, Location};
use super::{admin, database};
use crate::admin::Admin;
use crate::hub::clock;
use crate::store::{self, Access, SharedFile, StateFile, backup, restore};
use crate::text::counted;

/// Writes a `copy` of the database at `location`. With a number to `keep`, `copy` is the folder of a series.
pub fn back_up(location: Location, copy: &Path, keep: Option<u16>) -> Result<()> {
    let path = location
        .file()
        .context("backup is for a state file. For PostgreSQL, use pg_dump")?;
    let failure = || format!("cannot back up {}", path.display());
    let Some(keep) = keep else {
        return backup::write(&path, copy).with_context(failure);
    };
    // If this fails, so does the backup, which tells the server.
    let _ = location::make_folder(copy);
    let written =
        backup::add_to_series(&path, copy, keep.into(), clock::date()).with_context(failure)?;
    Ok(writeln!(
        io::stdout(),
        "wrote and checked {}",
        written.display()
    )?)
}

/// Puts `backup` in the place of the database at `location`, and says what has become of that.
pub fn restore(location: Location, backup: &Path) -> Result<()> {
    let path = location
        .file()
        .context("restore is for a state file. For PostgreSQL, use pg_restore")?;
    if location::default_path().is_ok_and(|default| default == path) {
        location::make_folder(path.parent().unwrap_or(&path))?;
    }
    let file =
        StateFile::claim(&path).with_context(|| format!("cannot replace {}", path.display()))?;
    let kept = restore::replace(&file, backup, clock::date())
        .with_context(|| format!("cannot restore {}", backup.display()))?;
    let mut out = io::stdout();
    writeln!(out, "restored {} to {}", backup.display(), path.display())?;
    if let Some(kept) = &kept {
        writeln!(
            out,
            "what it replaced is in {}, until you delete that",
            kept.display()
        )?;
    }
    writeln!(
        out,
        "any pupil who was erased after the backup is back, and any link or card that was replaced works again"
    )?;
    // A backup from an older release has no log, and must stay as it is.
    for undone in note_restore(&path, kept.as_deref(), backup).unwrap_or_default() {
        writeln!(
            out,
            "undone, to repeat before you start the server: {undone}"
        )?;
    }
    Ok(())
}

/// Logs in the file at `path` that it was restored from `backup`, and copies over the log of the
/// file that it has `replaced`. Returns the erasures and moves that the restore has undone.
fn note_restore(path: &Path, replaced: Option<&Path>, backup: &Path) -> Result<Vec<String>> {
    let mut admin = Admin::new(
        Box::new(SharedFile::open_if_current(path, Access::Write)?),
        admin::login(),
    )?;
    let mut replaced =
        replaced.and_then(|path| SharedFile::open_if_current(path, Access::Read).ok());
    admin.note_restore(
        backup.display().to_string(),
        replaced.as_mut().map(|file| file as _),
    )
}

/// Copies the state `file` into the PostgreSQL database at `location`, and says how much that was.
pub fn copy(file: &Path, location: Location) -> Result<()> {
    let (Location::File(_), Location::Postgres(url)) = (Location::of(file)?, location) else {
        bail!("give the state file first, and then a postgres:// URL");
    };
    ensure!(file.exists(), "there is no state file {}", file.display());
    let mut from = database::open_file(file)?;
    let mut to = database::open_postgres(&url, None)?;
    let totals = store::copy(&mut from, &mut *to).context("nothing was copied")?;
    let codes = counted(totals.codes as usize, "code", "codes");
    let tokens = counted(totals.tokens as usize, "token", "tokens");
    Ok(writeln!(io::stdout(), "copied {codes} and {tokens}")?)
}
