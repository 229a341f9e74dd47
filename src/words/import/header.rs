//! A header row: finding it, and reading the rows below it by its names.

use super::columns::Row;
use super::lines::Line;
use super::markers::Numbering;
use super::names::{self, CLUE, OTHER, PUZZLE, USUAL};
use super::separator::{self, Separator, Usage, filled};
use crate::text;

/// A header is looked for among this many lines, and has at most this many columns.
const DEEPEST: usize = 30;
const WIDEST: usize = 256;
/// With more rows of its own shape above it, a row is data, whatever it says.
const MOST_ROWS_ABOVE: usize = 5;
/// A cell of more words than this is a definition, not a column's name.
const MOST_WORDS_IN_NAME: usize = 3;

/// A header row, and which of its columns matter.
pub struct Header {
    separator: &'static Separator,
    names: Vec<String>,
    puzzle: usize,
    clue: Option<usize>,
}

impl Header {
    /// The header among `lines`, with its place in them. One that names both columns is preferred.
    pub fn find(lines: &[Line]) -> Option<(usize, Self)> {
        let candidates: Vec<_> = (0..lines.len().min(DEEPEST))
            .flat_map(|at| separator::ALL.map(|separator| Candidate::new(lines, at, separator)))
            .flatten()
            .collect();
        let both = candidates
            .iter()
            .filter_map(|line| Some((line, line.both_named()?)));
        let one = candidates
            .iter()
            .filter_map(|line| Some((line, line.one_named()?)));
        let (found, (puzzle, clue)) = both.chain(one).next()?;
        let (separator, names) = (found.separator, found.names.clone());
        Some((
            found.above.len(),
            Self {
                separator,
                names,
                puzzle,
                clue,
            },
        ))
    }

    /// A warning, unless the header leaves no doubt about which columns to read.
    pub fn doubt(&self) -> Option<String> {
        let puzzle = &self.names[self.puzzle];
        let is_namesake = |name: &&String| names::plain(name) == names::plain(puzzle);
        if self.names.iter().filter(is_namesake).count() > 1 {
            let puzzle = text::excerpt(puzzle);
            return Some(format!(
                "only the first column called {puzzle} is read. Move the others below it"
            ));
        }
        let is_sure =
            PUZZLE.include(puzzle) && self.clue.is_none_or(|clue| CLUE.include(&self.names[clue]));
        (!is_sure).then(|| {
            format!(
                "read as {}. To choose, name the columns clue and puzzle",
                self.describe()
            )
        })
    }

    /// The entry on `line`, or `None` if it is the header again.
    pub fn row(&self, line: &str, numbering: Numbering) -> Option<Row> {
        // A bullet may be a dash, so it goes before the split. A number may be a column, so after.
        let line = if self.separator.usage == Usage::Label {
            Numbering::None.strip(line)
        } else {
            line
        };
        let (mut cells, width) = (self.separator.split(line), self.names.len());
        if cells.starts_with(&self.names) {
            return None;
        }
        cells[0] = numbering.strip(&cells[0]).into();
        if let [only] = &mut cells[..] {
            return Some(Row::plain(std::mem::take(only)));
        }
        if self.separator == separator::TAB && filled(&cells).count() == filled(&self.names).count()
        {
            // Tabs typed to line columns up vary in number from row to row.
            let mut values = cells.into_iter().filter(|cell| !cell.trim().is_empty());
            let aligned = self.names.iter().map(|name| match name.trim() {
                "" => String::new(),
                _ => values.next().unwrap_or_default(),
            });
            cells = aligned.collect();
        }
        let overflows = cells.iter().skip(width).any(|cell| !cell.trim().is_empty());
        let cells = self.separator.mend(cells, width);
        let cell = |at: usize| cells.get(at).cloned().unwrap_or_default();
        Some(Row {
            puzzle: cell(self.puzzle),
            clue: self.clue.map(cell).unwrap_or_default(),
            overflows,
        })
    }

    /// The layout in words.
    pub fn describe(&self) -> String {
        let name = |at: usize| text::excerpt(&self.names[at]);
        let clue = self.clue.map_or("no clue".into(), |clue| {
            format!("the clue under {}", name(clue))
        });
        format!(
            "a header and columns separated by {}, with the puzzle under {} and {clue}",
            self.separator.name,
            name(self.puzzle),
        )
    }
}

/// A line with a known name among its cells, which may still be an ordinary row.
struct Candidate<'a> {
    separator: &'static Separator,
    names: Vec<String>,
    above: &'a [Line<'a>],
    below: &'a [Line<'a>],
}

impl<'a> Candidate<'a> {
    /// `lines[at]` split by `separator`, if that could be a header.
    fn new(lines: &'a [Line<'a>], at: usize, separator: &'static Separator) -> Option<Self> {
        let line = Some(&lines[at]).filter(|line| separator.occurs_in(&line.text))?;
        let mut names = separator.split(&line.text);
        while names.pop_if(|name| name.trim().is_empty()).is_some() {}
        if names.len() > WIDEST || filled(&names).count() < 2 {
            return None;
        }
        PUZZLE.column_in(&names).or(CLUE.column_in(&names))?;
        let (above, below) = (&lines[..at], &lines[at + 1..lines.len().min(at + DEEPEST)]);
        let candidate = Self {
            separator,
            names,
            above,
            below,
        };
        // "CATEGORY: Phrase" above plain lines opens a section.
        let is_other_section = |other: &Line| other.category().is_some() && other.text != line.text;
        let opens_section = line.category().is_some()
            && (candidate.rows_below() * 2 <= below.len() || below.iter().any(is_other_section));
        (!opens_section).then_some(candidate)
    }

    /// The puzzle and clue columns, if both are named. "question,answer" amid other rows is data.
    fn both_named(&self) -> Option<(usize, Option<usize>)> {
        let (puzzle, clue) = (PUZZLE.column_in(&self.names)?, CLUE.column_in(&self.names)?);
        let is_evident = self.above.last().is_some_and(|line| line.before_gap)
            || [puzzle, clue]
                .iter()
                .all(|&at| USUAL.include(&self.names[at]));
        let most_rows_above = if is_evident { MOST_ROWS_ABOVE } else { 0 };
        (self.rows_above() <= most_rows_above).then_some((puzzle, Some(clue)))
    }

    /// The columns, if just one is named. That is thin evidence: "Phrase|BREAK A LEG" is data.
    fn one_named(&self) -> Option<(usize, Option<usize>)> {
        let Self {
            separator,
            names,
            below,
            ..
        } = self;
        let puzzle = PUZZLE.column_in(names);
        let known = puzzle.or(CLUE.column_in(names))?;
        let is_likely = USUAL.include(&names[known])
            || filled(names).count() > 2
            || OTHER.column_in(names).is_some();
        let is_among_names = |cell: &String| names.iter().any(|name| name.trim() == cell.trim());
        let looks_like_data = names
            .iter()
            .any(|name| name.split_whitespace().count() > MOST_WORDS_IN_NAME)
            || below
                .iter()
                .any(|line| filled(&separator.split(&line.text)).any(is_among_names));
        if !is_likely || looks_like_data || self.rows_above() > 0 || self.rows_below() == 0 {
            return None;
        }
        let is_unknown =
            |name: &str| !(name.trim().is_empty() || OTHER.include(name) || PUZZLE.include(name));
        let mut unknown = (0..names.len()).filter(|&at| at != known && is_unknown(&names[at]));
        let only_unknown = unknown.next().filter(|_| unknown.next().is_none());
        match puzzle {
            Some(puzzle) => Some((puzzle, only_unknown)),
            None => Some((only_unknown?, Some(known))),
        }
    }

    /// How many lines above it have as many cells as it has.
    fn rows_above(&self) -> usize {
        let cells = |line: &Line| filled(&self.separator.split(&line.text)).count();
        self.above
            .iter()
            .filter(|line| cells(line) >= filled(&self.names).count())
            .count()
    }

    /// How many of the lines just below it have columns.
    fn rows_below(&self) -> usize {
        self.below
            .iter()
            .filter(|line| self.separator.divides(&line.text))
            .count()
    }
}
