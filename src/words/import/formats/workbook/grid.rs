//! Collects a sheet's cells into rows, and fills merged cells down.

use std::collections::BTreeMap;

use crate::words::import::table::Content;
use crate::words::import::unreadable::Excess;
use crate::words::import::{ImportError, Limits, Table};

/// A table that is given its cells row by row. Rows and columns count from 0.
pub struct Grid {
    table: Table,
    pub limits: Limits,
    /// The length of all that it has been given, blank cells included.
    bytes: usize,
    row: usize,
    cells: BTreeMap<usize, String>,
    /// For each column, the last row of the merged cell that it was last given.
    merged_to: BTreeMap<usize, usize>,
}

impl Grid {
    /// An empty grid.
    pub fn new(limits: Limits) -> Self {
        Self {
            table: Table::new(limits),
            limits,
            bytes: 0,
            row: 0,
            cells: BTreeMap::new(),
            merged_to: BTreeMap::new(),
        }
    }

    /// Puts `text` in a cell that is merged with this many `rows_below` it.
    pub fn put(
        &mut self,
        row: usize,
        column: usize,
        text: String,
        rows_below: usize,
    ) -> Result<(), ImportError> {
        self.bytes += text.len();
        Excess::Unzipped.check(self.bytes, self.limits.unzipped_bytes)?;
        if text.trim().is_empty() {
            return Ok(());
        } else if row != self.row {
            self.end_row()?;
            self.row = row;
        }
        Excess::Columns.check(column.saturating_add(1), self.limits.columns)?;
        self.cells.insert(column, text);
        if rows_below > 0 {
            self.merged_to
                .insert(column, row.saturating_add(rows_below));
        }
        Ok(())
    }

    /// The whole table.
    pub fn finish(mut self) -> Result<Table, ImportError> {
        self.end_row().map(|()| self.table)
    }

    /// Adds the row so far to the table.
    fn end_row(&mut self) -> Result<(), ImportError> {
        let row = std::mem::take(&mut self.cells);
        self.merged_to.retain(|_, last| *last >= self.row);
        let mut cells: BTreeMap<_, _> = self
            .merged_to
            .keys()
            .map(|&column| (column, Content::AsAbove))
            .collect();
        cells.extend(
            row.iter()
                .map(|(&column, text)| (column, Content::Text(text))),
        );
        self.table.add_row(self.row.saturating_add(1), cells)
    }
}
