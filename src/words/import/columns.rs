//! Two columns without a header: which is the clue, and reading rows accordingly.

use std::collections::HashSet;

use anyhow::{Result, ensure};

use super::lines::has_letters;
use super::notes::Notes;
use super::separator::{self, Separator, Usage, filled};
use crate::text::{self, excerpt};

/// Which of two columns comes first.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Order {
    #[value(name = "clue,puzzle")]
    ClueFirst,
    #[value(name = "puzzle,clue")]
    PuzzleFirst,
}

/// An entry as a file has it, before it is tidied. An empty clue is none.
pub struct Row {
    pub puzzle: String,
    pub clue: String,
    /// Whether it had more cells than the file has columns.
    pub overflows: bool,
}

impl Row {
    /// An entry without a clue.
    pub fn plain(puzzle: String) -> Self {
        Self {
            puzzle,
            clue: String::new(),
            overflows: false,
        }
    }
}

/// A table of two columns.
pub struct Columns {
    separator: &'static Separator,
    /// Whether there are further columns, such as scores, which are passed over.
    is_wide: bool,
    order: Order,
    /// Why the order is what it is.
    reason: &'static str,
}

impl Columns {
    /// The table that `lines` are. `given` is the host's order; a guess at one goes into `notes`.
    pub fn detect(
        separator: &'static Separator,
        lines: &[&str],
        given: Option<Order>,
        notes: &mut Notes,
    ) -> Result<Self> {
        let rows: Vec<_> = lines
            .iter()
            .map(|line| columns_of(separator, line))
            .collect();
        let mostly_three = |counts: fn(&&String) -> bool| {
            rows.iter()
                .filter(|row| filled(row).filter(counts).count() > 2)
                .count()
                * 2
                > rows.len()
        };
        ensure!(
            given.is_some() || !mostly_three(|cell| has_letters(cell)),
            "it has three or more columns separated by {} and no header that names them, as in \
             {}. Name two of them puzzle and clue in a first line, or use --columns to read the \
             first two. If they are all puzzles, put one on each line; if each line is one \
             phrase, add a first line that says Puzzle",
            separator.name,
            excerpt(lines[0]),
        );
        let is_wide = mostly_three(|_| true);
        let mut table = Self {
            separator,
            is_wide,
            order: Order::ClueFirst,
            reason: "by default",
        };
        let pairs: HashSet<_> = lines.iter().map(|line| table.pair(line).0).collect();

        if let Some(order) = given {
            (table.order, table.reason) = (order, "as --columns says");
        } else if let Some((order, reason)) = evident_order(&pairs) {
            (table.order, table.reason) = (order, reason);
        } else {
            let has_gap = |column: usize| pairs.iter().any(|pair| is_gap(pair, column));
            if has_gap(1) && !has_gap(0) {
                (table.order, table.reason) = (Order::PuzzleFirst, "as the second has gaps");
            }
            let first = lines
                .iter()
                .find(|line| separator.divides(line))
                .unwrap_or(&lines[0]);
            notes.add(table.warning(first));
        }
        Ok(table)
    }

    /// Shows how the `first` line is read, and how to swap the columns.
    fn warning(&self, first: &str) -> String {
        let Row { puzzle, clue, .. } = self.row(first);
        let swapped = if self.order == Order::ClueFirst {
            "puzzle,clue"
        } else {
            "clue,puzzle"
        };
        let or_phrases = if self.separator.usage == Usage::ColumnsOnly {
            ""
        } else {
            ". If each line is one phrase, add a first line that says Puzzle"
        };
        format!(
            "nothing says which column is the clue, so the first entry is read as clue {}, \
             puzzle {}. To swap them, use --columns {swapped} or head the columns clue and \
             puzzle{or_phrases}",
            excerpt(&clue),
            excerpt(&puzzle),
        )
    }

    /// The two cells of `line`, and whether it had more. A line with no separator has no second.
    fn pair(&self, line: &str) -> (Pair, bool) {
        let mut cells = self.separator.split(line);
        if self.is_wide {
            cells.retain(|cell| has_letters(cell));
        }
        let overflows = !self.is_wide && filled(&cells).count() > 2;
        if overflows {
            cells.retain(|cell| !cell.trim().is_empty());
            cells = self.separator.mend(cells, 2);
        }
        let mut values = filled(&cells).map(|cell| cell.trim().to_owned());
        let first = values.next().unwrap_or_default();
        // A tab is as likely to be an indent or a stray as to mark an empty cell.
        let marks_empty_cell = cells.len() > 1 && self.separator != separator::TAB;
        let pair = match values.next() {
            Some(second) => Pair::Both([first, second]),
            None if !marks_empty_cell => Pair::Lone(first),
            None if cells[0].trim().is_empty() => Pair::Both([String::new(), first]),
            None => Pair::Both([first, String::new()]),
        };
        (pair, overflows)
    }

    /// The entry on `line`.
    pub fn row(&self, line: &str) -> Row {
        match (self.pair(line), self.order) {
            ((Pair::Lone(puzzle), _), _) => Row::plain(puzzle),
            ((Pair::Both([clue, puzzle]), overflows), Order::ClueFirst)
            | ((Pair::Both([puzzle, clue]), overflows), Order::PuzzleFirst) => Row {
                puzzle,
                clue,
                overflows,
            },
        }
    }

    /// The layout in words.
    pub fn describe(&self) -> String {
        let first = if self.order == Order::ClueFirst {
            "clue"
        } else {
            "puzzle"
        };
        format!(
            "two columns separated by {}, the {first} first, {}",
            self.separator.name, self.reason
        )
    }
}

/// A row before it is known which column is which.
#[derive(PartialEq, Eq, Hash)]
enum Pair {
    Lone(String),
    Both([String; 2]),
}

/// Whether `pair` has an empty cell in `column`.
fn is_gap(pair: &Pair, column: usize) -> bool {
    matches!(pair, Pair::Both(cells) if cells[column].is_empty())
}

/// The cells of `line`, not counting separators that are evidently punctuation.
fn columns_of(separator: &Separator, line: &str) -> Vec<String> {
    let cells = separator.split(line);
    let has_certain = separator.is_certain_in(&cells);
    let is_score = |cell: &String| !has_letters(cell);
    if separator.usage == Usage::Label || (has_certain && !filled(&cells).any(is_score)) {
        separator.mend(cells, 2)
    } else {
        cells
    }
}

/// The order and the reason for it, if one column has no letters or plainly repeats.
fn evident_order(pairs: &HashSet<Pair>) -> Option<(Order, &'static str)> {
    let [first, second] = [0, 1].map(|column| {
        let cells = pairs.iter().filter_map(|pair| match pair {
            Pair::Both(cells) if !cells[column].is_empty() => {
                Some(text::tidy(&cells[column]).to_lowercase())
            }
            _ => None,
        });
        cells.collect::<Vec<_>>()
    });
    let is_lettered = |cells: &[String]| cells.iter().any(|cell| has_letters(cell));
    let repeats = |cells: &[String]| cells.len() - HashSet::<_>::from_iter(cells).len();
    let plainly_repeats = |clues: &[String], puzzles: &[String]| {
        let count = repeats(clues);
        let is_often = count >= 2.min(clues.len().saturating_sub(1)) && count * 5 >= clues.len();
        is_often && count > repeats(puzzles) * 3
    };
    [
        (Order::ClueFirst, &first, &second),
        (Order::PuzzleFirst, &second, &first),
    ]
    .into_iter()
    .find_map(|(order, clues, puzzles)| match is_lettered(puzzles) {
        true if !is_lettered(clues) => Some((order, "as only one column has letters")),
        true if plainly_repeats(clues, puzzles) => Some((order, "as the clues repeat")),
        _ => None,
    })
}
