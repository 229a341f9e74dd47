//! A table, read by a plan, as a list.

use std::collections::BTreeMap;

use super::oddities::Neighbours;
use super::plan::{Plan, RowEntry, SAMPLE_ROWS};
use super::table::Table;
use super::warning::Problem;
use super::{ImportError, Options, Reading, Warning, Warnings, names};
use crate::text::excerpt;
use crate::words::list::ListBuilder;

/// The list called `name` that `plan` makes of `table`, with the `warnings` so far and its own.
/// Each entry is shown to `see`, with any problem, for as long as that returns true.
pub fn read(
    name: &str,
    table: &Table,
    plan: &Plan,
    options: &Options,
    mut warnings: Warnings,
    mut see: impl FnMut(&RowEntry, Option<Problem>) -> bool,
) -> Result<Reading, ImportError> {
    let mut count = None;
    for title in table.rows().take(table.shape.titles) {
        let text = Vec::from_iter(title.filled()).join(", ");
        count = count.or(text.parse().ok());
        warnings.extend(names::has_letters(&text).then(|| Warning::Title {
            line: title.line,
            text: excerpt(&text),
        }));
    }

    let neighbours = Neighbours::of(entries(table, plan).take(SAMPLE_ROWS));
    let mut builder = ListBuilder::new(name.into(), options.accents.clone());
    let mut rows = 0;
    let header = table.header();
    let mut unread = BTreeMap::new();
    for entry in entries(table, plan) {
        rows += 1;
        for (column, &cell) in entry.row.cells.iter().enumerate() {
            let is_read =
                entry.row.is_undivided || column == plan.puzzle || Some(column) == plan.clue;
            if !is_read && names::has_letters(cell) && !names::is_boolean(cell) {
                let name = header.get(column).copied().filter(|name| !name.is_empty());
                unread
                    .entry(column + 1)
                    .or_insert_with(|| excerpt(name.unwrap_or(cell)));
            }
        }
        let problem = match entry.puzzle {
            "" => Some(Problem::NoPuzzle),
            puzzle if names::is_error_value(puzzle) => Some(Problem::ErrorValue),
            puzzle => builder
                .add(puzzle, entry.clue)
                .map_or_else(|error| Some(error.into()), |()| neighbours.oddity(&entry)),
        };
        if let Some(problem) = problem {
            warnings.record(problem, entry.row.line);
        }
        if !see(&entry, problem) {
            count = None;
            break;
        }
    }
    let columns = Vec::from_iter(unread);
    warnings.extend((!columns.is_empty()).then_some(Warning::UnreadColumns { columns }));
    let Some(list) = builder.finish() else {
        return Err(ImportError::NoEntries(warnings.into_list()));
    };
    let wrong_count = count.filter(|count| ![rows, list.len()].contains(count));
    warnings.extend(wrong_count.map(|said| Warning::WrongCount {
        said,
        found: list.len(),
    }));
    Ok(Reading {
        list: list.into(),
        layout: plan.describe(table),
        warnings: warnings.into_list(),
    })
}

/// The entries in `table`. A `CATEGORY:` row is the clue for those below it that have none.
pub fn entries<'a>(table: &'a Table, plan: &Plan) -> impl Iterator<Item = RowEntry<'a>> {
    let header = table.header();
    let mut category = "";
    table.body().filter_map(move |row| {
        if let Some(name) = names::category(row.filled()) {
            category = name;
            return None;
        } else if !header.is_empty() && row.cells.starts_with(&header) {
            return None;
        }
        let mut entry = RowEntry::of(row, plan);
        // "C#" and "We're #1" keep theirs.
        if table.shape.has_comments {
            entry.puzzle = entry.puzzle.split(" # ").next().unwrap_or_default();
        }
        if entry.clue.is_empty() || names::is_error_value(entry.clue) {
            entry.clue = category;
        }
        let is_only_ticks = entry.puzzle.is_empty() && entry.row.filled().all(names::is_boolean);
        (!is_only_ticks).then_some(entry)
    })
}
