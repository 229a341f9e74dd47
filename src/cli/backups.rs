//! `backup`, `restore` and `copy`.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::database;
use super::location::{self, Location};
use crate::hub::clock;
use crate::store::{self, StateFile, backup, restore};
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
    if let Some(kept) = kept {
        writeln!(
            out,
            "what it replaced is in {}, until you delete that",
            kept.display()
        )?;
        writeln!(
            out,
            "anyone who was erased after the backup is back. \"admin log --state\" with that file lists the host's erasures"
        )?;
    }
    Ok(())
}

/// Copies the state `file` into the PostgreSQL database at `location`, and says how much that was.
pub fn copy(file: &Path, location: Location) -> Result<()> {
    let (Location::File(_), Location::Postgres(url)) = (Location::of(file)?, location) else {
        bail!("give the state file first, and then a postgres:// URL");
    };
    ensure!(file.exists(), "there is no state file {}", file.display());
    let (mut from, mut to) = (
        database::open_file(file)?,
        database::open_postgres(&url, None)?,
    );
    let totals = store::copy(&mut from, &mut *to).context("nothing was copied")?;
    let codes = counted(totals.codes as usize, "code", "codes");
    let tokens = counted(totals.tokens as usize, "token", "tokens");
    Ok(writeln!(io::stdout(), "copied {codes} and {tokens}")?)
}
