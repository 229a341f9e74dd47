//! Which of a table's columns is the puzzle, and which the clue.

use std::collections::HashSet;

use super::names::{self, CLUE, EXAMPLE, OTHER, PUZZLE};
use super::table::{Row, Table};
use super::{Column, ColumnOrder, ImportError, Options, Warning, Warnings};
use crate::text::{self, excerpt};

/// Guesses are made from this many rows.
pub const SAMPLE_ROWS: usize = 10_000;
/// Backs of cards that are longer than this on average may be definitions.
const LONG_BACK: f64 = 20.0;

/// How to read a table.
pub struct Plan {
    pub puzzle: usize,
    pub clue: Option<usize>,
    /// Why, in words, unless a header says.
    reason: &'static str,
}

/// The columns of a table, as its first rows show them.
struct Columns<'a> {
    header: Vec<&'a str>,
    rows: Vec<Row<'a>>,
    /// Those that could be a puzzle or a clue.
    candidates: Vec<usize>,
}

impl Plan {
    /// The plan that reads these columns, for this `reason`.
    fn new(puzzle: usize, clue: Option<usize>, reason: &'static str) -> Self {
        Self {
            puzzle,
            clue,
            reason,
        }
    }

    /// The plan that `options` give or else the best guess, which `warnings` tell of if it is unsure.
    pub fn guess(
        table: &Table,
        options: &Options,
        warnings: &mut Warnings,
    ) -> Result<Self, ImportError> {
        let columns = Columns::of(table);
        if options.columns().next().is_some() {
            return columns.as_chosen(options);
        }
        if let Some((puzzle, clue)) = names::columns_in(&columns.header) {
            warnings.extend(columns.doubt_about_names(puzzle, clue));
            return Ok(Self::new(puzzle, clue, ""));
        }
        let is_cards = table.shape.is_cards;
        let takes_first_two = options.order.is_some() || is_cards;
        let (first, second) = match columns.candidates[..] {
            [] => return Ok(Self::new(0, None, "")),
            [only] => return Ok(Self::new(only, None, "")),
            [first, second] => (first, second),
            [first, second, ..] if takes_first_two => (first, second),
            _ => return Err(ImportError::ManyColumns(columns.labels())),
        };
        let with_clue_in = |clue, reason| Self::new(first + second - clue, Some(clue), reason);
        let given = options.order.map(|order| match order {
            ColumnOrder::ClueFirst => (first, "as --columns says"),
            ColumnOrder::PuzzleFirst => (second, "as --columns says"),
        });
        let [first_length, second_length] = [first, second].map(|at| columns.mean_length(at));
        let has_long_backs = second_length > LONG_BACK.max(2.0 * first_length);
        let known = given
            .or_else(|| columns.evident_clue(first, second, is_cards))
            .or_else(|| columns.evident_clue(second, first, is_cards))
            .or((is_cards && !has_long_backs).then_some((first, "as it is the front")));
        if let Some((clue, reason)) = known {
            return Ok(with_clue_in(clue, reason));
        }
        let has_empty = |column| columns.rows.iter().any(|row| row.cell(column).is_empty());
        let plan = match options.proposes_shorter {
            true if first_length < second_length => with_clue_in(second, "as it is the longer"),
            true => with_clue_in(first, "as it is the longer"),
            false if !is_cards && has_empty(second) && !has_empty(first) => {
                with_clue_in(second, "as the second has gaps")
            }
            false => with_clue_in(first, "by default"),
        };
        // Between two languages, either way round makes a good list.
        if [first, second]
            .iter()
            .all(|&at| names::is_side(columns.name(at)))
        {
            return Ok(plan);
        }
        let example = columns.rows.iter().find(|row| row.filled().count() > 1);
        warnings.extend(example.map(|row| Warning::GuessedOrder {
            clue: excerpt(row.cell(first + second - plan.puzzle)),
            puzzle: excerpt(row.cell(plan.puzzle)),
            is_clue_first: plan.puzzle == second,
            may_be_phrases: table.shape.may_be_phrases,
        }));
        Ok(plan)
    }

    /// The layout of `table` in words.
    pub fn describe(&self, table: &Table) -> String {
        let header = table.header();
        let description = &table.shape.description;
        let described = |column: usize| match header.get(column) {
            Some(name) => format!("under {}", excerpt(name)),
            None => format!("in column {}", column + 1),
        };
        let clue = self.clue.map_or("no clue".into(), |clue| {
            format!("the clue {}", described(clue))
        });
        let puzzle = described(self.puzzle);
        let reason = self.reason;
        let comma = if reason.is_empty() { "" } else { ", " };
        let columns = format!("with the puzzle {puzzle} and {clue}{comma}{reason}");
        match (header.is_empty(), self.puzzle, self.clue) {
            (true, 0, None) => description.clone(),
            (true, ..) => format!("{description}, {columns}"),
            (false, ..) => format!("a header and {description}, {columns}"),
        }
    }
}

impl<'a> Columns<'a> {
    /// Looks at the first rows of `table`.
    fn of(table: &'a Table) -> Self {
        let rows: Vec<_> = table
            .body()
            .take(SAMPLE_ROWS)
            .filter(|row| !row.is_undivided && names::category(row.filled()).is_none())
            .collect();
        let mut columns = Self {
            header: table.header(),
            rows,
            candidates: Vec::new(),
        };
        let has_words = |column| columns.cells(column).any(names::has_letters);
        let first_with_words = (0..columns.width()).find(|&column| has_words(column));
        let is_candidate = |&column: &usize| {
            let name = columns.name(column);
            let mut numbered = columns.cells(column).zip(1..);
            let counts_rows = columns.rows.len() > 1
                && numbered.all(|(cell, number)| cell.trim_end_matches('.').parse() == Ok(number));
            // Numbers in front of the words count the rows. After them, they are what the words mean.
            let is_after_words = first_with_words.is_some_and(|first| first < column);
            let is_meaning =
                is_after_words && (!OTHER.include(name) || names::plain(name) == "number");
            (is_meaning || !(OTHER.include(name) || counts_rows))
                && !table.shape.other_columns.contains(&column)
                && !columns.cells(column).all(names::is_boolean)
        };
        let mut candidates: Vec<_> = (0..columns.width()).filter(is_candidate).collect();
        if candidates.len() > 2 {
            // Scores, and a note beside a row or two, are passed over.
            let has_letters = |cell: &&str| names::has_letters(cell);
            let lettered = |column| columns.cells(column).filter(has_letters).count();
            let max = candidates.iter().copied().map(lettered).max().unwrap_or(0);
            let mut kept = 0;
            candidates.retain(|&column| {
                let is_named = !columns.name(column).is_empty();
                let is_kept = lettered(column) * if kept < 2 || is_named { 10 } else { 2 } > max;
                kept += usize::from(is_kept);
                is_kept
            });
        }
        columns.candidates = candidates;
        columns
    }

    /// The number of columns.
    fn width(&self) -> usize {
        let widths = self.rows.iter().map(|row| row.cells.len());
        widths.fold(self.header.len().max(1), usize::max)
    }

    /// What the header calls `column`, which is empty if nothing does.
    fn name(&self, column: usize) -> &'a str {
        self.header.get(column).copied().unwrap_or_default()
    }

    /// The filled cells of `column`.
    fn cells(&self, column: usize) -> impl Iterator<Item = &'a str> {
        self.rows
            .iter()
            .map(move |row| row.cell(column))
            .filter(|cell| !cell.is_empty())
    }

    /// The mean length of the filled cells of `column`.
    fn mean_length(&self, column: usize) -> f64 {
        let total: usize = self.cells(column).map(|cell| cell.chars().count()).sum();
        total as f64 / self.cells(column).count().max(1) as f64
    }

    /// Each column that has anything, by its number and its name or first cell.
    fn labels(&self) -> Vec<(usize, String)> {
        let label = |at| {
            [self.name(at)]
                .into_iter()
                .chain(self.cells(at))
                .find(|text| !text.is_empty())
        };
        (0..self.width())
            .filter_map(|column| Some((column + 1, excerpt(label(column)?))))
            .collect()
    }

    /// The plan for the columns that `options` choose. One that they leave open is the other that is
    /// named so, or else the only other.
    fn as_chosen(&self, options: &Options) -> Result<Plan, ImportError> {
        let find = |column: &Column| {
            let (index, wanted) = match column {
                Column::Number(number) => (
                    number.checked_sub(1).filter(|&index| index < self.width()),
                    number.to_string(),
                ),
                Column::Name(name) => (
                    self.header.iter().position(|cell| column.is_headed(cell)),
                    excerpt(name),
                ),
            };
            index.ok_or_else(|| ImportError::NoSuchColumn(wanted, self.labels()))
        };
        let other = |names: &names::Names, taken: Option<usize>| {
            let mut others = self.candidates.clone();
            others.retain(|&column| Some(column) != taken);
            names
                .column_in(&self.header)
                .filter(|&column| Some(column) != taken)
                .or((others.len() == 1).then(|| others[0]))
        };
        let wants_clue = options.clue_column != Some(Column::Number(0));
        let clue = options
            .clue_column
            .as_ref()
            .filter(|_| wants_clue)
            .map(find)
            .transpose()?;
        let puzzle = match &options.puzzle_column {
            Some(column) => find(column)?,
            None if self.rows.is_empty() => 0,
            None => other(&PUZZLE, clue).ok_or_else(|| ImportError::ManyColumns(self.labels()))?,
        };
        let clue = clue.or_else(|| other(&CLUE, Some(puzzle)).filter(|_| wants_clue));
        Ok(Plan::new(puzzle, clue, "as chosen"))
    }

    /// A warning, unless the header leaves no doubt about the columns of the `puzzle` and the `clue`.
    fn doubt_about_names(&self, puzzle: usize, clue: Option<usize>) -> Option<Warning> {
        let puzzle = self.header[puzzle];
        let clue = clue.map(|clue| self.header[clue]);
        let is_sure = PUZZLE.include(puzzle)
            && clue.is_none_or(|clue| CLUE.include(clue) || EXAMPLE.include(clue));
        (!is_sure).then(|| Warning::GuessedColumns {
            puzzle: excerpt(puzzle),
            clue: clue.map(excerpt).unwrap_or_default(),
        })
    }

    /// The column `clue` and the reason, if it is evidently the clue to `puzzle`. The fronts of cards
    /// are, however their backs repeat.
    fn evident_clue(
        &self,
        clue: usize,
        puzzle: usize,
        is_cards: bool,
    ) -> Option<(usize, &'static str)> {
        let pairs: HashSet<_> = self
            .rows
            .iter()
            .map(|row| [clue, puzzle].map(|column| row.cell(column)))
            .collect();
        let [clues, puzzles] = [0, 1].map(|side| {
            pairs
                .iter()
                .filter(|pair| !pair[side].is_empty())
                .map(|pair| text::tidy(pair[side]).to_lowercase())
                .collect::<Vec<_>>()
        });
        let lettered =
            |cells: &[String]| cells.iter().filter(|cell| names::has_letters(cell)).count();
        let has_blanks = |cells: &[String]| {
            let has_blank = |cell: &&String| cell.contains("__") || cell.contains("....");
            cells.iter().filter(has_blank).count() * 2 > cells.len()
        };
        let repeats = |cells: &[String]| cells.len() - HashSet::<_>::from_iter(cells).len();
        let count = repeats(&clues);
        let repeats_plainly = count >= 2.min(clues.len().saturating_sub(1))
            && count * 5 >= clues.len()
            && count > repeats(&puzzles) * 3;
        let reason = match lettered(&puzzles) > 0 && !has_blanks(&puzzles) {
            true if lettered(&clues) * 2 < lettered(&puzzles).min(clues.len().max(1)) => {
                "as only one column has letters"
            }
            true if has_blanks(&clues) => "as the clues have blanks to fill",
            true if repeats_plainly && !is_cards => "as the clues repeat",
            _ => return None,
        };
        Some((clue, reason))
    }
}

/// An entry as its row has it. An empty clue is none.
pub struct RowEntry<'a> {
    pub row: Row<'a>,
    pub puzzle: &'a str,
    pub clue: &'a str,
}

impl<'a> RowEntry<'a> {
    /// The cells of `row` that `plan` names.
    pub fn of(row: Row<'a>, plan: &Plan) -> Self {
        let (puzzle, clue) = if row.is_undivided {
            (row.cell(0), "")
        } else {
            (
                row.cell(plan.puzzle),
                plan.clue.map_or("", |at| row.cell(at)),
            )
        };
        Self { row, puzzle, clue }
    }
}
