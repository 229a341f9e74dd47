//! Reads one word file as a person saved it.
//!
//! ```text
//! bytes -> decode -> lines -> layout (from the first lines) -> entries
//! ```

mod columns;
mod decode;
mod evidence;
mod header;
mod layout;
mod lines;
mod markers;
mod names;
mod notes;
mod separator;
#[cfg(test)]
mod tests;
mod title;

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail};
use encoding_rs::Encoding;

use self::layout::Layout;
use self::notes::{Notes, Trouble};
use super::list::ListBuilder;
use super::{Accents, LONGEST_ENTRY, WordList};
use crate::text;

pub use self::columns::Order;

/// The layout is found from this many lines. The rest are never all in memory as lines.
const SAMPLE_LINES: usize = 10_000;

/// What the host says about every file of a run.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub order: Option<Order>,
    pub encoding: Option<&'static Encoding>,
    pub accents: Accents,
}

/// A list, with what its owner should know about how it was read.
pub struct Reading {
    pub list: Arc<WordList>,
    pub layout: String,
    pub warnings: Vec<String>,
}

/// Reads the file at `path`. An error gives the cause and the remedy; the caller names the file.
pub fn read(path: &Path, options: &Options) -> Result<Reading> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    parse(
        &text::defuse(&text::tidy(&name)),
        &decode::read(path, options.encoding)?,
        options,
    )
}

/// Reads `text` as the list called `name`.
pub fn parse(name: &str, text: &str, options: &Options) -> Result<Reading> {
    let mut notes = Notes::default();
    let mut lines = lines::meaningful(text);
    let sample: Vec<_> = lines.by_ref().take(SAMPLE_LINES).collect();
    let layout = Layout::detect(name, &sample, options.order, &mut notes)?;

    let mut builder = ListBuilder::new(name.into(), options.accents.clone());
    let mut category = String::new();
    let mut rows = 0;
    for line in sample.into_iter().skip(layout.first_entry).chain(lines) {
        if let Some(name) = line.category() {
            // Every entry below is checked with it, so one that is too long is kept just too long.
            category = text::tidy(name).chars().take(LONGEST_ENTRY + 1).collect();
            continue;
        }
        for row in layout.rows(&line) {
            rows += 1;
            if row.overflows {
                notes.record(Trouble::ExtraSeparator, line.number);
            }
            if row.clue.trim().is_empty() && title::looks_like_heading(&row.puzzle) {
                notes.record(Trouble::LikeHeading, line.number);
            }
            let clue = if row.clue.trim().is_empty() {
                &category
            } else {
                &row.clue
            };
            if row.puzzle.trim().is_empty() {
                notes.record(Trouble::NoPuzzle, line.number);
            } else if let Err(unfit) = builder.add(lines::uncommented(&row.puzzle), clue) {
                notes.record(Trouble::Unfit(unfit), line.number);
            }
        }
    }

    let Some(list) = builder.finish() else {
        let causes: String = notes
            .into_warnings()
            .iter()
            .map(|note| format!(" ({note})"))
            .collect();
        bail!(
            "it has no playable entries{causes}. Save one word or phrase a line, as UTF-8 text. \
             A line that starts with # is a comment"
        );
    };
    if let Some(count) = layout
        .count
        .filter(|count| ![rows, list.len()].contains(count))
    {
        notes.add(format!(
            "the count at the top says {count}, but the list has {}; all are loaded",
            text::counted(list.len(), "entry", "entries")
        ));
    }
    Ok(Reading {
        list: Arc::new(list),
        layout: layout.describe(),
        warnings: notes.into_warnings(),
    })
}
