//! Reads one word file as a person saved it.
//!
//! ```text
//! bytes -> formats -> Table -> Plan -> entries and warnings
//! ```
//!
//! A format fills the table without changing a cell. Only `typed` text loses anything on the way:
//! its comments, bullets and numbers.

mod entries;
mod formats;
pub mod names;
mod oddities;
mod options;
mod plan;
mod preview;
mod table;
#[cfg(test)]
mod tests;
mod typed;
mod unreadable;
mod warning;

use std::sync::Arc;

use self::formats::Document;
use self::plan::Plan;
use self::table::Table;
use self::warning::Warnings;
use super::WordList;

pub use self::options::{Column, ColumnOrder, Limits, Options};
pub use self::preview::{Preview, preview};
pub use self::unreadable::{Excess, ImportError};
pub use self::warning::Warning;

/// A list, with what its owner should know about how it was read.
pub struct Reading {
    pub list: Arc<WordList>,
    pub layout: String,
    pub warnings: Vec<Warning>,
}

/// Reads `bytes` as the list called `name`: of a workbook, the first sheet that has entries.
pub fn read(name: &str, bytes: &[u8], options: &Options) -> Result<Reading, ImportError> {
    Document::open(name, bytes, options)?.first_with_entries(options, |table, mut warnings| {
        let plan = Plan::guess(&table, options, &mut warnings)?;
        entries::read(name, &table, &plan, options, warnings, |_, _| true)
    })
}

/// A file that holds something other than words, with nothing guessed about it.
pub enum Contents {
    Text(String),
    /// The first sheets of a workbook, each as its name and its rows that have anything.
    Sheets(Vec<(String, Vec<Cells>)>),
}

/// A row's line or number, and its cells.
pub type Cells = (usize, Vec<String>);

/// What is in the `bytes` of the file called `name`, in this many `sheets` at most.
pub fn contents(
    name: &str,
    bytes: &[u8],
    options: &Options,
    sheets: usize,
) -> Result<Contents, ImportError> {
    Document::open(name, bytes, options)?.contents(sheets)
}
