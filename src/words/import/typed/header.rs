//! Tells a header from a row that only has a name in it.

use super::lines::FileLine;
use super::separator::Separator;
use crate::words::import::Options;
use crate::words::import::names::{self, CLUE, EXAMPLE, OTHER, PUZZLE, USUAL};

/// A header is looked for among this many lines.
const DEEPEST: usize = 30;
/// With more rows of its own shape above it, a row is data, whatever it says.
const MAX_ROWS_ABOVE: usize = 5;
/// A cell of more words than this is a definition, not a column's name.
const MAX_WORDS_IN_NAME: usize = 3;

/// A header row.
pub struct Header<'a> {
    /// Its index among the lines.
    pub index: usize,
    pub separator: Separator<'a>,
    /// The columns that it has names in.
    pub columns: Vec<usize>,
}

impl<'a> Header<'a> {
    /// The header among `lines`, whose separator may be `given`. The one that says most is preferred.
    pub fn find(
        lines: &[FileLine],
        given: Option<Separator<'a>>,
        options: &Options,
    ) -> Option<Self> {
        let indices = 0..lines.len().min(DEEPEST);
        let candidates: Vec<_> = indices
            .flat_map(|at| {
                Separator::candidates(given)
                    .filter_map(move |separator| PossibleHeader::new(lines, at, separator))
            })
            .collect();
        let has_chosen = |line: &PossibleHeader| {
            line.names
                .iter()
                .any(|name| options.columns().any(|column| column.is_headed(name)))
        };
        let first =
            |test: &dyn Fn(&PossibleHeader) -> bool| candidates.iter().find(|line| test(line));
        let found = first(&has_chosen)
            .or_else(|| first(&|line| line.names_both()))
            .or_else(|| first(&|line| line.names_one()))
            .or_else(|| first(&|line| line.names_sides() || line.heads_numbers()))?;
        let columns = (0..found.names.len())
            .filter(|&column| !found.names[column].is_empty())
            .collect();
        Some(Self {
            index: found.above.len(),
            separator: found.separator,
            columns,
        })
    }
}

/// A line that may be a header, with the lines around it.
struct PossibleHeader<'a, 'l> {
    separator: Separator<'a>,
    names: Vec<String>,
    above: &'l [FileLine<'l>],
    below: &'l [FileLine<'l>],
}

impl<'a, 'l> PossibleHeader<'a, 'l> {
    /// `lines[at]` split by `separator`, if that divides it.
    fn new(lines: &'l [FileLine<'l>], at: usize, separator: Separator<'a>) -> Option<Self> {
        let line = Some(&lines[at]).filter(|line| separator.divides(line.head()))?;
        let names = separator
            .cells(line.head())
            .map(|cell| cell.text.trim().into())
            .collect();
        let above = &lines[..at];
        let below = &lines[at + 1..lines.len().min(at + DEEPEST)];
        let candidate = Self {
            separator,
            names,
            above,
            below,
        };
        // "CATEGORY: Phrase" above plain lines opens a section.
        let is_other_section = |other: &FileLine| other.is_category() && other.text != line.text;
        let opens_section = line.is_category()
            && (candidate.rows_below() * 2 <= below.len() || below.iter().any(is_other_section));
        (!opens_section).then_some(candidate)
    }

    /// Whether it names both the puzzle and the clue. "question,answer" amid other lines is data.
    fn names_both(&self) -> bool {
        let Some((puzzle, Some(clue))) = names::columns_in(&self.names) else {
            return false;
        };
        let is_example = EXAMPLE.include(&self.names[clue]);
        if !PUZZLE.include(&self.names[puzzle]) || !(is_example || CLUE.include(&self.names[clue]))
        {
            return false;
        }
        let is_evident = self.above.last().is_some_and(|line| line.is_before_gap)
            || [puzzle, clue]
                .iter()
                .all(|&at| USUAL.include(&self.names[at]));
        let least_rows_below = if is_evident {
            self.below.len().min(1)
        } else {
            self.below.len().div_ceil(2).max(1)
        };
        // A column of sentences may be empty, for pupils to fill in.
        self.above.is_empty()
            || (is_example && self.above.len() < 3 && self.rows_above() == 0)
            || (self.rows_above() <= if is_evident { MAX_ROWS_ABOVE } else { 0 }
                && self.rows_below() >= least_rows_below)
    }

    /// Whether it names just one. That is thin evidence: "Phrase|BREAK A LEG" is data.
    fn names_one(&self) -> bool {
        let Some(known) = PUZZLE
            .column_in(&self.names)
            .or(CLUE.column_in(&self.names))
        else {
            return false;
        };
        let is_likely = (USUAL.include(&self.names[known])
            || OTHER.column_in(&self.names).is_some()
            || self.filled().any(names::is_side))
            && names::columns_in(&self.names).is_some();
        let is_among_names = |cell: &str| self.filled().any(|name| name == cell.trim());
        let looks_like_data = self
            .filled()
            .any(|name| name.split_whitespace().count() > MAX_WORDS_IN_NAME)
            || self.below.iter().any(|line| {
                self.separator
                    .filled(line.head())
                    .any(|cell| is_among_names(&cell.text))
            });
        (is_likely || self.filled().count() > 2)
            && !looks_like_data
            && self.rows_above() == 0
            && self.rows_below() > 0
    }

    /// Whether it names two sides, such as "Spanish" and "English word", or one and "Number", at the top of the rows.
    fn names_sides(&self) -> bool {
        let is_side = |name: &&str| names::is_side(name);
        let others = self.filled().filter(|name| OTHER.include(name)).count();
        let is_list_of_languages = self.below.iter().any(|line| {
            self.separator
                .filled(line.head())
                .any(|cell| names::is_side(&cell.text))
        });
        let sides = self.filled().filter(is_side).count();
        (sides >= 2 || (sides == 1 && others + 1 == self.filled().count()))
            && (!is_list_of_languages || sides == self.filled().count())
            && self.rows_above() == 0
            && self.rows_below() * 2 >= self.below.len().max(1)
    }

    /// Whether it has a name above a column that is mostly numbers.
    fn heads_numbers(&self) -> bool {
        let has_number = |line: &&FileLine| {
            let mut cells = self.separator.filled(line.head());
            cells.any(|cell| cell.column < self.names.len() && !names::has_letters(&cell.text))
        };
        let count = self.below.iter().filter(has_number).count();
        let are_names = self.filled().all(names::has_letters) && self.rows_above() == 0;
        are_names && count > 1 && count * 2 > self.below.len()
    }

    /// The cells that hold something.
    fn filled(&self) -> impl Iterator<Item = &str> {
        self.names
            .iter()
            .map(String::as_str)
            .filter(|name| !name.is_empty())
    }

    /// How many lines above it have as many cells as it has.
    fn rows_above(&self) -> usize {
        self.above
            .iter()
            .filter(|line| self.separator.filled(line.head()).count() >= self.filled().count())
            .count()
    }

    /// How many of the lines just below it have columns.
    fn rows_below(&self) -> usize {
        self.below
            .iter()
            .filter(|line| {
                self.separator.divides(line.head())
                    || self
                        .separator
                        .filled(line.head())
                        .any(|cell| cell.column > 0)
            })
            .count()
    }
}
