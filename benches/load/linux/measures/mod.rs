//! The measures. Each fills some lines of the table.

pub mod churn;
pub mod database;
pub mod floods;
pub mod footprint;
pub mod homework;
pub mod lists;
pub mod million;
pub mod nodes;
pub mod review;
pub mod rooms;
pub mod speed;

use std::io::{BufWriter, Write};

use anyhow::Result;
use tempfile::{NamedTempFile, TempDir};

/// A folder on a disk, which the system's temporary one may not be. It is deleted when dropped.
fn folder_on_disk() -> Result<TempDir> {
    Ok(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?)
}

/// A word file that is deleted when dropped.
fn word_file(words: impl IntoIterator<Item = String>) -> Result<NamedTempFile> {
    let mut file = BufWriter::new(NamedTempFile::new()?);
    words
        .into_iter()
        .try_for_each(|word| writeln!(file, "{word}"))?;
    Ok(file.into_inner()?)
}
