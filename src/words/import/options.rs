//! What a person can say about how a file is read, and how large it may be.

use std::convert::Infallible;
use std::str::FromStr;

use encoding_rs::Encoding;

use super::names;
use crate::words::Accents;

/// Overrides for what would otherwise be guessed.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub puzzle_column: Option<Column>,
    pub clue_column: Option<Column>,
    pub order: Option<ColumnOrder>,
    /// A sheet's name, or its number from 1.
    pub sheet: Option<String>,
    pub separator: Option<String>,
    pub encoding: Option<&'static Encoding>,
    pub accents: Accents,
    /// Whether the shortest column is taken for the puzzle where nothing says which is. It is the
    /// better guess, but would change the entries of files that hosts already serve.
    pub proposes_shorter: bool,
    pub limits: Limits,
}

impl Options {
    /// The columns that have been chosen.
    pub(super) fn columns(&self) -> impl Iterator<Item = &Column> {
        self.puzzle_column.iter().chain(&self.clue_column)
    }

    /// The highest number that a column has been chosen by, or 0.
    pub(super) fn highest_column(&self) -> usize {
        self.columns().fold(0, |highest, column| match column {
            Column::Number(number) => highest.max(*number),
            Column::Name(_) => highest,
        })
    }

    /// Whether the host has said that files have columns.
    pub(super) fn expects_columns(&self) -> bool {
        self.order.is_some() || self.columns().any(|column| *column != Column::Number(0))
    }
}

/// A choice of column.
#[derive(Clone, Debug, PartialEq)]
pub enum Column {
    /// Counted from 1. There is no column 0, which is how to choose none.
    Number(usize),
    Name(String),
}

impl Column {
    /// Whether it is the one under the header `cell`.
    pub(super) fn is_headed(&self, cell: &str) -> bool {
        matches!(self, Self::Name(name) if names::bare(name) == names::bare(cell))
    }
}

impl FromStr for Column {
    type Err = Infallible;

    fn from_str(typed: &str) -> Result<Self, Infallible> {
        Ok(typed
            .parse()
            .map_or_else(|_| Self::Name(typed.into()), Self::Number))
    }
}

/// Which of two columns comes first.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum ColumnOrder {
    #[value(name = "clue,puzzle")]
    ClueFirst,
    #[value(name = "puzzle,clue")]
    PuzzleFirst,
}

/// How large a file may be.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub bytes: usize,
    pub unzipped_bytes: usize,
    /// Each entry is a row, and so is a title, a header or a repeat.
    pub rows: usize,
    pub columns: usize,
    /// The empty ones to the left of a filled cell, and empty lines, count too.
    pub cells: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            bytes: 64 << 20,
            unzipped_bytes: 256 << 20,
            rows: 6_000_000,
            columns: 256,
            cells: 50_000_000,
        }
    }
}
