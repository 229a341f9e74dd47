//! Tells what a file is from its first bytes. Even opening a database can write to it, and one that
//! is refused must be left as it is.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::{log, schema};

pub const DAMAGED: &str = "it is damaged, or is not a state file";
const LENGTH: usize = 100;

/// What is at a state file's path.
pub enum Contents {
    Nothing,
    /// A file of the first format, which has to be converted.
    Version1,
    Database(FileHeader),
}

/// The start of a SQLite file.
pub struct FileHeader([u8; LENGTH]);

impl Contents {
    /// What the file at `path` is, unless it is foreign or newer.
    pub fn of(path: &Path) -> Result<Self> {
        ensure!(path.is_file() || !path.exists(), "it is not a regular file");
        let mut start = Vec::new();
        match File::open(path).and_then(|file| file.take(LENGTH as u64).read_to_end(&mut start)) {
            Ok(0) => return Ok(Self::Nothing),
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Self::Nothing),
            read => read.context("cannot read it")?,
        };
        if start.starts_with(b"redb") {
            return Ok(Self::Version1);
        }
        ensure!(
            start.starts_with(b"SQLite format 3\0"),
            "{DAMAGED}: it is not a database"
        );
        let Ok(header) = start.try_into().map(FileHeader) else {
            bail!("{DAMAGED}: it is cut short");
        };
        ensure!(
            header.number_at(68) == schema::APPLICATION_ID,
            "{DAMAGED}: it is another program's database"
        );
        schema::require_known(header.format())?;
        Ok(Self::Database(header))
    }

    /// Like `of`, for a file that is about to be opened. It fails if that is not whole, and removes
    /// any log that an earlier file has left beside it.
    pub(super) fn prepare(path: &Path) -> Result<Self> {
        // It is looked for first, since a file is marked before its own log is begun.
        let had_log = log::path(path).exists();
        let contents = Self::of(path)?;
        if let Self::Database(header) = &contents {
            header.require_whole(path, &log::path(path))?;
            if had_log && !header.has_log() {
                log::remove(path)?;
            }
        }
        Ok(contents)
    }
}

impl FileHeader {
    /// The number of the file's format.
    pub fn format(&self) -> u32 {
        self.number_at(60)
    }

    /// Whether a write-ahead log beside the file is its own. A backup has none, nor has a file that was closed.
    pub fn has_log(&self) -> bool {
        self.0[18] == 2
    }

    /// Fails if the file at `path` lacks pages. It may lack those that its `log` has, if a kill came
    /// while they were being copied over.
    fn require_whole(&self, path: &Path, log: &Path) -> Result<()> {
        let page_size = u64::from(self.number_at(16) >> 16).max(1);
        let mut error = path.metadata()?.len() / page_size + 1..=self.number_at(28).into();
        let logged = if self.has_log() && !error.is_empty() {
            pages_in(log, page_size).unwrap_or_default()
        } else {
            BTreeSet::new()
        };
        ensure!(
            error.all(|page| logged.contains(&page)),
            "{DAMAGED}: it is cut short"
        );
        Ok(())
    }

    /// The four bytes at `offset`, as a number.
    fn number_at(&self, offset: usize) -> u32 {
        u32::from_be_bytes([0, 1, 2, 3].map(|at| self.0[offset + at]))
    }
}

/// The numbers of the pages in the write-ahead `log`.
fn pages_in(log: &Path, page_size: u64) -> io::Result<BTreeSet<u64>> {
    const LOG_HEADER: i64 = 32;
    const REST_OF_FRAME_HEADER: i64 = 20;
    let mut log = BufReader::new(File::open(log)?);
    let mut number = [0; 4];
    let mut pages = BTreeSet::new();
    log.seek_relative(LOG_HEADER)?;
    while log.read_exact(&mut number).is_ok() {
        pages.insert(u32::from_be_bytes(number).into());
        log.seek_relative(REST_OF_FRAME_HEADER + page_size as i64)?;
    }
    Ok(pages)
}
