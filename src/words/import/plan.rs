//! Which of a table's columns is the puzzle, and which the clue.

use std::collections::HashSet;

use super::names::{self, CLUE, OTHER, PUZZLE};
use super::table::{Row, Table};
use super::{Column, Options, Order, Refusal, Warning, Warnings};
use crate::text::{self, excerpt};

/// Guesses are made from this many rows.
pub const SAMPLE_ROWS: usize = 10_000;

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
    /// The plan that `options` give or else the best guess, which `warnings` tell of if it is unsure.
    pub fn guess(
        table: &Table,
        options: &Options,
        warnings: &mut Warnings,
    ) -> Result<Self, Refusal> {
        let columns = Columns::of(table);
        if options.columns().next().is_some() {
            return columns.as_chosen(options);
        }
        if let Some(plan) = columns.as_named() {
            warnings.extend(columns.doubt_about_names(&plan));
            return Ok(plan);
        }
        let (first, second) = match columns.candidates[..] {
            [] => {
                return Ok(Self {
                    puzzle: 0,
                    clue: None,
                    reason: "",
                });
            }
            [only] => {
                return Ok(Self {
                    puzzle: only,
                    clue: None,
                    reason: "",
                });
            }
            [first, second] => (first, second),
            [first, second, ..] if options.order.is_some() || table.shape.is_cards => {
                (first, second)
            }
            [first, second, ..] if options.proposes_shorter => (first, second),
            _ => return Err(Refusal::ManyColumns(columns.labels())),
        };
        let with_clue_in = |clue, reason| Self {
            puzzle: first + second - clue,
            clue: Some(clue),
            reason,
        };
        let given = options.order.map(|order| {
            (
                if order == Order::ClueFirst {
                    first
                } else {
                    second
                },
                "as --columns says",
            )
        });
        let evident = || {
            columns
                .evident_clue(first, second, table.shape.is_cards)
                .or_else(|| columns.evident_clue(second, first, table.shape.is_cards))
        };
        if let Some((clue, reason)) = given.or_else(evident).or(table
            .shape
            .is_cards
            .then_some((first, "as it is the front")))
        {
            return Ok(with_clue_in(clue, reason));
        }
        let has_empty = |column| columns.rows.iter().any(|row| row.cell(column).is_empty());
        let length = |column| {
            columns
                .cells(column)
                .map(|cell| cell.chars().count())
                .sum::<usize>()
                * 10
                / columns.cells(column).count().max(1)
        };
        let plan = if options.proposes_shorter {
            with_clue_in(
                if length(first) < length(second) {
                    second
                } else {
                    first
                },
                "as it is the longer",
            )
        } else if has_empty(second) && !has_empty(first) {
            with_clue_in(second, "as the second has gaps")
        } else {
            with_clue_in(first, "by default")
        };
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
        let (header, description) = (table.header(), &table.shape.description);
        let place = |column: usize| match header.get(column) {
            Some(name) => format!("under {}", excerpt(name)),
            None => format!("in column {}", column + 1),
        };
        let clue = self
            .clue
            .map_or("no clue".into(), |clue| format!("the clue {}", place(clue)));
        let reason = if self.reason.is_empty() {
            String::new()
        } else {
            format!(", {}", self.reason)
        };
        match (header.is_empty(), self.puzzle, self.clue) {
            (true, 0, None) => description.clone(),
            (true, ..) => format!(
                "{description}, with the puzzle {} and {clue}{reason}",
                place(self.puzzle)
            ),
            (false, ..) => format!(
                "a header and {description}, with the puzzle {} and {clue}{reason}",
                place(self.puzzle)
            ),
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
        let is_candidate = |&column: &usize| {
            let is_other = table.shape.other_columns.contains(&column)
                || columns
                    .header
                    .get(column)
                    .is_some_and(|name| OTHER.include(name));
            let counts_rows = columns.rows.len() > 1
                && columns
                    .cells(column)
                    .zip(1..)
                    .all(|(cell, number)| cell.trim_end_matches('.').parse() == Ok(number));
            !is_other && !counts_rows && columns.cells(column).next().is_some()
        };
        let mut candidates: Vec<_> = (0..columns.width()).filter(is_candidate).collect();
        if candidates.len() > 2 {
            // Scores, and a note beside a row or two, are passed over.
            let lettered = |column| {
                columns
                    .cells(column)
                    .filter(|cell| names::has_letters(cell))
                    .count()
            };
            let most = candidates
                .iter()
                .map(|&column| lettered(column))
                .max()
                .unwrap_or(0);
            let mut kept = 0;
            candidates.retain(|&column| {
                let is_named = columns
                    .header
                    .get(column)
                    .is_some_and(|name| !name.is_empty());
                let is_kept = lettered(column) * if kept < 2 || is_named { 10 } else { 2 } > most;
                kept += usize::from(is_kept);
                is_kept
            });
        }
        columns.candidates = candidates;
        columns
    }

    /// The number of columns.
    fn width(&self) -> usize {
        self.rows
            .iter()
            .map(|row| row.cells.len())
            .chain([self.header.len(), 1])
            .max()
            .unwrap_or(1)
    }

    /// The filled cells of `column`.
    fn cells(&self, column: usize) -> impl Iterator<Item = &'a str> {
        self.rows
            .iter()
            .map(move |row| row.cell(column))
            .filter(|cell| !cell.is_empty())
    }

    /// Each column that has anything, by its number and its name or first cell.
    fn labels(&self) -> Vec<(usize, String)> {
        let label = |column: usize| {
            self.header
                .get(column)
                .copied()
                .filter(|name| !name.is_empty())
                .or(self.cells(column).next())
        };
        (0..self.width())
            .filter_map(|column| Some((column + 1, excerpt(label(column)?))))
            .collect()
    }

    /// The plan for the columns that `options` choose. One that they leave open is the other that is
    /// named so, or else the only other.
    fn as_chosen(&self, options: &Options) -> Result<Plan, Refusal> {
        let find = |column: &Column| {
            let (place, wanted) = match column {
                Column::Number(number) => (
                    number.checked_sub(1).filter(|&place| place < self.width()),
                    number.to_string(),
                ),
                Column::Name(name) => (
                    self.header.iter().position(|cell| column.is_headed(cell)),
                    excerpt(name),
                ),
            };
            place.ok_or_else(|| Refusal::NoSuchColumn(wanted, self.labels()))
        };
        let other = |names: &names::Names, taken: Option<usize>| {
            let others: Vec<_> = self
                .candidates
                .iter()
                .copied()
                .filter(|&column| Some(column) != taken)
                .collect();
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
            None => other(&PUZZLE, clue).ok_or_else(|| Refusal::ManyColumns(self.labels()))?,
        };
        Ok(Plan {
            puzzle,
            clue: clue.or_else(|| other(&CLUE, Some(puzzle)).filter(|_| wants_clue)),
            reason: "as chosen",
        })
    }

    /// The plan that the header's names give, if they give one.
    fn as_named(&self) -> Option<Plan> {
        names::columns_in(&self.header).map(|(puzzle, clue)| Plan {
            puzzle,
            clue,
            reason: "",
        })
    }

    /// A warning, unless the header leaves no doubt that `plan` is right.
    fn doubt_about_names(&self, plan: &Plan) -> Option<Warning> {
        let (puzzle, clue) = (
            self.header[plan.puzzle],
            plan.clue.map(|clue| self.header[clue]),
        );
        if self
            .header
            .iter()
            .filter(|name| names::plain(name) == names::plain(puzzle))
            .count()
            > 1
        {
            return Some(Warning::RepeatedColumn {
                name: excerpt(puzzle),
            });
        }
        let is_sure = PUZZLE.include(puzzle) && clue.is_none_or(|clue| CLUE.include(clue));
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
            Vec::from_iter(
                pairs
                    .iter()
                    .filter(|pair| !pair[side].is_empty())
                    .map(|pair| text::tidy(pair[side]).to_lowercase()),
            )
        });
        let is_lettered = |cells: &[String]| cells.iter().any(|cell| names::has_letters(cell));
        let has_blanks = |cells: &[String]| {
            cells
                .iter()
                .filter(|cell| cell.contains("__") || cell.contains("...."))
                .count()
                * 2
                > cells.len()
        };
        let repeats = |cells: &[String]| cells.len() - HashSet::<_>::from_iter(cells).len();
        let count = repeats(&clues);
        let repeats_plainly = count >= 2.min(clues.len().saturating_sub(1))
            && count * 5 >= clues.len()
            && count > repeats(&puzzles) * 3;
        let reason = match is_lettered(&puzzles) && !has_blanks(&puzzles) {
            true if !is_lettered(&clues) => "as only one column has letters",
            true if has_blanks(&clues) => "as the clues have blanks to fill",
            true if repeats_plainly && !is_cards => "as the clues repeat",
            _ => return None,
        };
        Some((clue, reason))
    }
}
