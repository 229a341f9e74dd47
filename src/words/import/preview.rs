//! A file as it is read, row by row, for someone who can then correct the plan.

use serde::Serialize;

use super::formats::Document;
use super::plan::{Plan, RowEntry};
use super::warning::Problem;
use super::{ImportError, Options, Table, Warning, Warnings, entries};
use crate::text::{defuse, tidy};
use crate::words::MAX_ENTRY_LEN;

/// A preview has at most this many rows and columns, and this many characters of a cell.
const MAX_ROWS: usize = 1500;
const MAX_COLUMNS: usize = 26;
const MAX_CELL_LEN: usize = 60;

/// How a file is read, or why it is not.
#[derive(Default, Serialize)]
pub struct Preview {
    refusal: Option<ImportError>,
    sheets: Vec<String>,
    sheet: Option<String>,
    header: Vec<String>,
    /// The columns of the plan, from 1.
    puzzle: usize,
    clue: Option<usize>,
    /// The titles and the header, as they would be read if they were entries.
    above: Vec<PreviewRow>,
    rows: Vec<PreviewRow>,
    /// The number of rows, those left out of the preview included.
    total: usize,
    warnings: Vec<Warning>,
}

/// A row, and the entry that it gives.
#[derive(Serialize)]
struct PreviewRow {
    line: usize,
    cells: Vec<String>,
    puzzle: String,
    clue: String,
    trouble: Option<Problem>,
    is_skipped: bool,
}

impl From<ImportError> for Preview {
    fn from(refusal: ImportError) -> Self {
        Self {
            refusal: Some(refusal),
            ..Self::default()
        }
    }
}

impl PreviewRow {
    /// `entry`, cut to size.
    fn of(RowEntry { row, puzzle, clue }: &RowEntry, problem: Option<Problem>) -> Self {
        Self {
            line: row.line,
            cells: cut_all(if row.is_undivided { &[] } else { &row.cells }),
            puzzle: cut(puzzle, MAX_ENTRY_LEN),
            clue: cut(clue, MAX_ENTRY_LEN),
            trouble: problem,
            is_skipped: problem.is_some_and(Problem::skips),
        }
    }
}

/// The preview of the file called `name`.
pub fn preview(name: &str, bytes: &[u8], options: &Options) -> Preview {
    let mut sheets = Vec::new();
    let read = Document::open(name, bytes, options).and_then(|document| {
        sheets.extend(document.sheets().iter().map(|name| cut(name, MAX_CELL_LEN)));
        document.first_with_entries(options, |table, warnings| {
            of_table(&table, options, warnings)
        })
    });
    Preview {
        sheets,
        ..read.unwrap_or_else(Preview::from)
    }
}

/// The preview of `table`, with the `warnings` so far.
fn of_table(
    table: &Table,
    options: &Options,
    mut warnings: Warnings,
) -> Result<Preview, ImportError> {
    let plan = Plan::guess(table, options, &mut warnings)?;
    let mut rows = Vec::new();
    let see = |entry: &RowEntry, problem| {
        rows.push(PreviewRow::of(entry, problem));
        rows.len() < MAX_ROWS
    };
    let warnings = match entries::read("", table, &plan, options, warnings, see) {
        Ok(reading) => reading.warnings,
        // The table is still shown, so that a wrong choice of column can be put right.
        Err(ImportError::NoEntries(warnings)) if options.columns().next().is_some() => warnings,
        Err(refusal) => return Err(refusal),
    };
    let sheet = table.shape.sheet.as_deref();
    let above = table.rows().take(table.shape.rows_above());
    Ok(Preview {
        sheet: sheet.map(|name| cut(name, MAX_CELL_LEN)),
        header: cut_all(&table.header()),
        puzzle: plan.puzzle + 1,
        clue: plan.clue.map(|clue| clue + 1),
        above: above
            .map(|row| PreviewRow::of(&RowEntry::of(row, &plan), None))
            .collect(),
        rows,
        total: entries::entries(table, &plan).count(),
        warnings,
        ..Preview::default()
    })
}

/// As many of `cells`, and as much of each, as a preview has.
fn cut_all(cells: &[&str]) -> Vec<String> {
    let shown = cells.iter().take(MAX_COLUMNS);
    shown.map(|cell| cut(cell, MAX_CELL_LEN)).collect()
}

/// The first `length` characters of `text`, tidied and harmless.
fn cut(text: &str, length: usize) -> String {
    defuse(&tidy(&text[..text.floor_char_boundary(16 * length)]))
        .chars()
        .take(length)
        .collect()
}
