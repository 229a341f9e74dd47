//! A file as it is read, row by row, for someone who can then correct the plan.

use serde::Serialize;

use super::entries::{self, Entry};
use super::formats::Document;
use super::plan::Plan;
use super::warning::Trouble;
use super::{Options, Refusal, Table, Warning, Warnings};
use crate::text::{defuse, tidy};
use crate::words::LONGEST_ENTRY;

/// A preview has at most this many rows and columns, and this many characters of a cell.
const MOST_ROWS: usize = 1500;
const MOST_COLUMNS: usize = 26;
const LONGEST_CELL: usize = 60;

/// How a file is read, or why it is not.
#[derive(Default, Serialize)]
pub struct Preview {
    refusal: Option<Refusal>,
    sheets: Vec<String>,
    sheet: Option<String>,
    header: Vec<String>,
    /// The columns of the plan, from 1.
    puzzle: usize,
    clue: Option<usize>,
    rows: Vec<Row>,
    /// The number of rows, those left out of the preview included.
    total: usize,
    warnings: Vec<Warning>,
}

/// A row, and the entry that it gives.
#[derive(Serialize)]
struct Row {
    line: usize,
    cells: Vec<String>,
    puzzle: String,
    clue: String,
    trouble: Option<Trouble>,
    is_skipped: bool,
}

/// The preview of the file called `name`.
pub fn preview(name: &str, bytes: &[u8], options: &Options) -> Preview {
    let mut sheets = Vec::new();
    let read = Document::open(name, bytes, options).and_then(|document| {
        sheets = document
            .sheets()
            .iter()
            .map(|sheet| cut(sheet, LONGEST_CELL))
            .collect();
        document.first_with_entries(options, |table, warnings| {
            of_table(&table, options, warnings)
        })
    });
    Preview {
        sheets,
        ..read.unwrap_or_else(|refusal| Preview {
            refusal: Some(refusal),
            ..Preview::default()
        })
    }
}

/// The preview of `table`, with the `warnings` so far.
fn of_table(table: &Table, options: &Options, mut warnings: Warnings) -> Result<Preview, Refusal> {
    let plan = Plan::guess(table, options, &mut warnings)?;
    let cells = |cells: &[&str]| {
        cells
            .iter()
            .take(MOST_COLUMNS)
            .map(|cell| cut(cell, LONGEST_CELL))
            .collect()
    };
    let (mut rows, mut total) = (Vec::new(), 0);
    let see = |entry: &Entry, trouble: Option<Trouble>| {
        total += 1;
        if rows.len() < MOST_ROWS {
            let [puzzle, clue] = [entry.puzzle, entry.clue].map(|part| cut(part, LONGEST_ENTRY));
            let cells = if entry.row.is_undivided {
                Vec::new()
            } else {
                cells(&entry.row.cells)
            };
            rows.push(Row {
                line: entry.row.line,
                cells,
                puzzle,
                clue,
                trouble,
                is_skipped: trouble.is_some_and(Trouble::skips),
            });
        }
    };
    let warnings = match entries::read("", table, &plan, options, warnings, see) {
        Ok(reading) => reading.warnings,
        // The table is still shown, so that a wrong choice of column can be put right.
        Err(Refusal::NoEntries(warnings)) if options.columns().next().is_some() => warnings,
        Err(refusal) => return Err(refusal),
    };
    let (puzzle, clue) = (plan.puzzle + 1, plan.clue.map(|clue| clue + 1));
    Ok(Preview {
        sheet: table
            .shape
            .sheet
            .as_deref()
            .map(|sheet| cut(sheet, LONGEST_CELL)),
        header: cells(&table.header()),
        puzzle,
        clue,
        rows,
        total,
        warnings,
        ..Preview::default()
    })
}

/// The first `length` characters of `text`, tidied and harmless.
fn cut(text: &str, length: usize) -> String {
    defuse(&tidy(&text[..text.floor_char_boundary(16 * length)]))
        .chars()
        .take(length)
        .collect()
}
