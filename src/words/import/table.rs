//! A file's cells, in about as much memory as their text, whatever the table's shape.

use super::Limits;
use super::unreadable::{Excess, ImportError};

/// The marks of the packed form. A row is a `NEXT_LINE` for each line since the last row, each cell
/// and its `CELL_END`, perhaps `UNDIVIDED`, and `ROW_END`.
const NEXT_LINE: char = '\n';
const UNDIVIDED: char = '\x1c';
const AS_ABOVE: &str = "\x1d";
const ROW_END: char = '\x1e';
const CELL_END: char = '\x1f';

/// Rows of cells, to be read in order.
pub struct Table {
    packed: String,
    limits: Limits,
    rows: usize,
    cells: usize,
    line: usize,
    pub shape: Shape,
}

/// What a table's format says about it, or its first rows show.
#[derive(Default)]
pub struct Shape {
    /// The format, in words.
    pub description: String,
    pub sheet: Option<String>,
    /// How many rows are titles or a count, and whether the next is a header.
    pub titles: usize,
    pub has_header: bool,
    /// Whether its punctuation was taken for separators, so that each row could be one phrase.
    pub may_be_phrases: bool,
    /// Whether it is loosely typed, so that a puzzle may have a ` # comment` after it.
    pub has_comments: bool,
    /// Whether it is flashcards, whose front is the clue and whose back is the puzzle.
    pub is_cards: bool,
    /// Columns that hold neither, such as the name of a deck.
    pub other_columns: Vec<usize>,
}

impl Shape {
    /// How many rows are above the first entry.
    pub fn rows_above(&self) -> usize {
        self.titles + usize::from(self.has_header)
    }
}

/// What goes in a cell.
#[derive(Clone, Copy)]
pub enum Content<'a> {
    Text(&'a str),
    /// It is merged with the cell above.
    AsAbove,
}

/// A row that has something in it.
pub struct Row<'a> {
    /// Its line in a text, or its number in a sheet, from 1.
    pub line: usize,
    /// Without the spaces around them.
    pub cells: Vec<&'a str>,
    /// Whether it is a line with no separator, and so is not in any one column.
    pub is_undivided: bool,
}

impl<'a> Row<'a> {
    /// The cell in `column`, which is empty past the row's end.
    pub fn cell(&self, column: usize) -> &'a str {
        self.cells.get(column).copied().unwrap_or_default()
    }

    /// The cells that hold something.
    pub fn filled(&self) -> impl Iterator<Item = &'a str> {
        self.cells.iter().copied().filter(|cell| !cell.is_empty())
    }
}

impl Table {
    /// An empty table that refuses to grow past `limits`.
    pub fn new(limits: Limits) -> Self {
        Self {
            packed: String::new(),
            limits,
            rows: 0,
            cells: 0,
            line: 0,
            shape: Shape::default(),
        }
    }

    /// Adds the row on `line`, unless it is empty. `cells` come with their columns, which ascend.
    pub fn add_row<'a>(
        &mut self,
        line: usize,
        cells: impl IntoIterator<Item = (usize, Content<'a>)>,
    ) -> Result<(), ImportError> {
        let mut cells = cells
            .into_iter()
            .filter(
                |(_, content)| !matches!(content, Content::Text(text) if text.trim().is_empty()),
            )
            .peekable();
        if cells.peek().is_none() {
            return Ok(());
        }
        self.rows += 1;
        self.pad(NEXT_LINE, line.saturating_sub(self.line))?;
        self.line = self.line.max(line);
        let mut width = 0;
        for (column, content) in cells {
            Excess::Columns.check(column + 1, self.limits.columns)?;
            self.pad(CELL_END, column.saturating_sub(width))?;
            match content {
                Content::Text(text) => self.write(text.trim()),
                Content::AsAbove => self.packed += AS_ABOVE,
            }
            self.pad(CELL_END, 1)?;
            width = width.max(column) + 1;
        }
        self.packed.push(ROW_END);
        Excess::Rows.check(self.rows, self.limits.rows)?;
        Excess::Unzipped.check(self.packed.len(), self.limits.unzipped_bytes)
    }

    /// Like `add_row`, for cells that are all text.
    pub fn add_texts<'a>(
        &mut self,
        line: usize,
        cells: impl IntoIterator<Item = (usize, &'a str)>,
    ) -> Result<(), ImportError> {
        let as_content = |(column, text)| (column, Content::Text(text));
        self.add_row(line, cells.into_iter().map(as_content))
    }

    /// Adds a `line` of text that has no separator.
    pub fn add_undivided(&mut self, line: usize, text: &str) -> Result<(), ImportError> {
        let rows = self.rows;
        self.add_texts(line, [(0, text)])?;
        if self.rows > rows {
            self.packed.insert(self.packed.len() - 1, UNDIVIDED);
        }
        Ok(())
    }

    /// Adds `count` marks, each of which counts as a cell.
    fn pad(&mut self, mark: char, count: usize) -> Result<(), ImportError> {
        self.cells = self.cells.saturating_add(count);
        Excess::Cells.check(self.cells, self.limits.cells)?;
        self.packed.extend(std::iter::repeat_n(mark, count));
        Ok(())
    }

    /// Adds a cell's text, as one line. A mark in it stays a control character, which no entry may have.
    fn write(&mut self, text: &str) {
        self.packed.extend(text.chars().map(|c| match c {
            '\t'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => ' ',
            UNDIVIDED..=CELL_END => '\x01',
            _ => c,
        }));
    }

    /// The rows, in order.
    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        let mut line = 0;
        let mut above = Vec::new();
        self.packed.split_terminator(ROW_END).map(move |packed| {
            let row = packed.trim_start_matches(NEXT_LINE);
            line += packed.len() - row.len();
            let mut cells: Vec<_> = row
                .trim_end_matches(UNDIVIDED)
                .split_terminator(CELL_END)
                .collect();
            above.resize(above.len().max(cells.len()), "");
            for (cell, above) in cells.iter_mut().zip(&mut above) {
                if *cell == AS_ABOVE {
                    *cell = *above
                } else {
                    *above = *cell
                }
            }
            Row {
                line,
                cells,
                is_undivided: row.ends_with(UNDIVIDED),
            }
        })
    }

    /// The rows below the titles and the header.
    pub fn body(&self) -> impl Iterator<Item = Row<'_>> {
        self.rows().skip(self.shape.rows_above())
    }

    /// The header's cells, if there is one.
    pub fn header(&self) -> Vec<&str> {
        match self.rows().nth(self.shape.titles) {
            Some(row) if self.shape.has_header => row.cells,
            _ => Vec::new(),
        }
    }
}
