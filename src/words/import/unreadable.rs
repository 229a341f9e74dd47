//! Why a file gives no list.

use std::fmt;

use serde::Serialize;

use super::warning::{Warning, listed};

const SAVE_AS: &str = "Save it as UTF-8 text or CSV, or as an .xlsx workbook";

/// The cause. It is displayed with the remedy for the command line; the caller names the file.
#[derive(Debug, Serialize)]
#[serde(tag = "kind", content = "details", rename_all = "snake_case")]
pub enum ImportError {
    Empty,
    /// There is more of this than the limit, which follows.
    TooLarge(Excess, usize),
    /// It is a document of this kind.
    Document(&'static str),
    Binary,
    NotText {
        line: usize,
        encoding: &'static str,
    },
    /// It is a workbook or JSON, and cannot be read for this reason.
    Damaged(String),
    OtherJson,
    NoEntries(Vec<Warning>),
    /// Any of these columns, given by number and name, could be the puzzle.
    ManyColumns(Vec<(usize, String)>),
    NoSuchColumn(String, Vec<(usize, String)>),
    NoSuchSheet(Vec<String>),
}

/// What a file can have too much of.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Excess {
    Bytes,
    Unzipped,
    Rows,
    Columns,
    Cells,
    /// What reading an upload may take.
    Memory,
    Milliseconds,
}

impl Excess {
    /// Refuses a `count` of this that is over `limit`.
    pub fn check(self, count: usize, limit: usize) -> Result<(), ImportError> {
        if count > limit {
            Err(ImportError::TooLarge(self, limit))
        } else {
            Ok(())
        }
    }
}

impl ImportError {
    /// The error for a file in which a library has found `fault`.
    pub(super) fn damaged(fault: impl fmt::Display) -> Self {
        Self::Damaged(crate::text::excerpt(&fault.to_string()))
    }
}

impl<E: std::error::Error> From<E> for ImportError {
    fn from(fault: E) -> Self {
        Self::damaged(fault)
    }
}

impl fmt::Display for ImportError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => write!(f, "it is empty. Put one word or phrase on each line"),
            Self::TooLarge(Excess::Bytes, max) => write!(
                f,
                "it is larger than {} MiB. Split it into smaller lists",
                max >> 20
            ),
            Self::TooLarge(Excess::Unzipped | Excess::Memory | Excess::Milliseconds, _) => write!(
                f,
                "it unzips to too much. Copy its words to a new workbook, or save it as CSV"
            ),
            Self::TooLarge(Excess::Rows, max) => write!(
                f,
                "it has more than {max} entries. Split it into smaller lists"
            ),
            Self::TooLarge(Excess::Columns, max) => write!(
                f,
                "it has more than {max} columns. Delete those that are not needed"
            ),
            Self::TooLarge(Excess::Cells, max) => write!(
                f,
                "it spans more than {max} cells. Copy its words to a new file"
            ),
            Self::Document(kind) => write!(
                f,
                "it is {kind}. Copy its text into a plain text file, with one entry on each line"
            ),
            Self::Binary => write!(
                f,
                "it is a binary file, or UTF-16 without a byte-order mark. {SAVE_AS}"
            ),
            Self::NotText { line, encoding } => write!(
                f,
                "line {line} is not {encoding} text. Save it as UTF-8 text or CSV, or name its \
                 encoding, such as --encoding windows-1252 for an old spreadsheet export"
            ),
            Self::Damaged(fault) => {
                write!(f, "it is damaged ({fault}). {SAVE_AS}")
            }
            Self::OtherJson => write!(
                f,
                "it is JSON, but not an array of words, of rows or of flat objects. {SAVE_AS}"
            ),
            Self::NoEntries(warnings) => {
                let causes: String = warnings
                    .iter()
                    .map(|warning| format!(" ({warning})"))
                    .collect();
                write!(
                    f,
                    "it has no playable entries{causes}. Save one word or phrase a line, as UTF-8 \
                     text. A line that starts with # is a comment"
                )
            }
            Self::ManyColumns(columns) => write!(
                f,
                "nothing says which of its columns to read: {}. Choose by name or number with \
                 --puzzle-column and --clue-column. If they are all puzzles, put one on each line; \
                 if each line is one phrase, add a first line that says Puzzle",
                listed(columns)
            ),
            Self::NoSuchColumn(wanted, columns) => write!(
                f,
                "it has no column {wanted}. Its columns are: {}",
                listed(columns)
            ),
            Self::NoSuchSheet(sheets) => write!(
                f,
                "it has no such sheet. Its sheets are: {}",
                sheets.join(", ")
            ),
        }
    }
}
