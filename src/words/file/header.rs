//! A header row: finding it, and reading the rows below it by its names.

use super::columns::Row;
use super::lines::Line;
use super::markers::Numbering;
use super::separator::{self, Separator, filled};
use crate::text;

/// Names for each kind of column, the better first. Plurals count too.
const PUZZLE_NAMES: &str = "puzzle answer word phrase term solution vocabulary \
    mot réponse palabra respuesta palavra parola wort begriff antwort woord слово";
const CLUE_NAMES: &str = "clue hint definition meaning description question translation category \
    topic theme indice définition catégorie pista definición categoría dica categoria indizio \
    hinweis kategorie подсказка категория";
const OTHER_NAMES: &str =
    "# no number id level difficulty grade week unit lesson note example point length date";
/// The names that are rarely anything else at the top of a file.
const USUAL_NAMES: &str = "puzzle answer word term clue hint definition category";

/// A header is looked for among this many lines.
const DEEPEST: usize = 30;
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
    /// The header among `lines`, with its place in them.
    pub fn find(lines: &[Line]) -> Option<(usize, Self)> {
        let candidates = |at| {
            separator::ALL
                .into_iter()
                .map(move |separator| (at, separator))
        };
        (0..lines.len().min(DEEPEST))
            .flat_map(candidates)
            .find_map(|(at, separator)| Some((at, Self::at(lines, at, separator)?)))
    }

    /// The header that `lines[at]` is when split by `separator`, if it is one.
    fn at(lines: &[Line], at: usize, separator: &'static Separator) -> Option<Self> {
        let names = Some(&lines[at].text)
            .filter(|l| separator.divides(l))
            .map(|l| separator.split(l))?;
        let width = filled(&names).count();
        let is_row = |line: &&Line| filled(&separator.split(&line.text)).count() >= width;
        let rows_above = lines[..at].iter().filter(is_row).count();
        let below = &lines[at + 1..lines.len().min(at + DEEPEST)];
        let divided_below = below
            .iter()
            .filter(|line| separator.divides(&line.text))
            .count();
        // "CATEGORY: Phrase" above plain lines opens a section.
        let is_other_section =
            |line: &Line| line.category().is_some() && line.text != lines[at].text;
        let opens_section = lines[at].category().is_some()
            && (divided_below * 2 <= below.len() || below.iter().any(is_other_section));
        if rows_above > MOST_ROWS_ABOVE || opens_section {
            return None;
        }

        let (puzzle, clue) = (
            column_named(&names, PUZZLE_NAMES),
            column_named(&names, CLUE_NAMES),
        );
        if let (Some(puzzle), true) = (puzzle, clue.is_some() && clue != puzzle) {
            return Some(Self {
                separator,
                names,
                puzzle,
                clue,
            });
        }
        // One known name is thin evidence, since "Phrase|BREAK A LEG" is an ordinary row.
        let known = puzzle.or(clue)?;
        let is_usual = rank(&names[known], USUAL_NAMES).is_some();
        let is_likely = is_usual || width > 2 || column_named(&names, OTHER_NAMES).is_some();
        let is_data = |name: &String| {
            let recurs =
                |line: &Line| filled(&separator.split(&line.text)).any(|c| c.trim() == name.trim());
            name.split_whitespace().count() > MOST_WORDS_IN_NAME || below.iter().any(recurs)
        };
        if rows_above > 0 || divided_below == 0 || !is_likely || filled(&names).any(is_data) {
            return None;
        }
        let mut unknown = (0..names.len()).filter(|&at| {
            at != known && rank(&names[at], OTHER_NAMES).is_none() && !names[at].trim().is_empty()
        });
        let only_unknown = unknown.next().filter(|_| unknown.next().is_none());
        let (puzzle, clue) = match puzzle {
            Some(puzzle) => (puzzle, only_unknown),
            None => (only_unknown?, clue),
        };
        Some(Self {
            separator,
            names,
            puzzle,
            clue,
        })
    }

    /// A warning, if the header does not name both of the columns that are read.
    pub fn doubt(&self) -> Option<String> {
        let is_sure = rank(&self.names[self.puzzle], PUZZLE_NAMES).is_some()
            && self
                .clue
                .is_none_or(|clue| rank(&self.names[clue], CLUE_NAMES).is_some());
        (!is_sure).then(|| {
            format!(
                "read as {}. To choose, name the columns clue and puzzle",
                self.describe()
            )
        })
    }

    /// The entry on `line`, or `None` if it is the header again.
    pub fn row(&self, line: &str, numbering: Numbering) -> Option<Row> {
        let width = self
            .names
            .iter()
            .rposition(|name| !name.trim().is_empty())?
            + 1;
        let mut cells = self.separator.split(line);
        if cells == self.names {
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
        let overflows = filled(cells.get(width..).unwrap_or_default())
            .next()
            .is_some();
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
        format!(
            "a header and columns separated by {}, with the puzzle under {} and {}",
            self.separator.name,
            name(self.puzzle),
            self.clue.map_or("no clue".into(), |clue| format!(
                "the clue under {}",
                name(clue)
            )),
        )
    }
}

/// Whether `cell` is one of the usual names for a column of puzzles or clues.
pub fn is_column_name(cell: &str) -> bool {
    let name = plain_name(cell);
    name == "phrase" || USUAL_NAMES.split(' ').any(|usual| usual == name)
}

/// Whether any cell of `line` is a usual name for a column.
pub fn names_a_column(line: &str) -> bool {
    separator::ALL
        .iter()
        .any(|separator| separator.split(line).iter().any(|c| is_column_name(c)))
}

/// The column with the best of the `known` names.
fn column_named(names: &[String], known: &str) -> Option<usize> {
    let ranked = names
        .iter()
        .enumerate()
        .filter_map(|(at, name)| Some((rank(name, known)?, at)));
    ranked.min().map(|(_, at)| at)
}

/// The place of the name in `cell` among the `known` ones.
fn rank(cell: &str, known: &str) -> Option<usize> {
    let name = plain_name(cell);
    let without_kind = ["spelling ", "vocabulary ", "vocab ", "secret ", "hidden "]
        .iter()
        .find_map(|kind| name.strip_prefix(kind));
    known
        .split(' ')
        .position(|known| known.trim_end_matches('s') == without_kind.unwrap_or(&name))
}

/// A column's name in lower case and the singular: "Word" for "**WORDS:**" or "Word/Phrase".
fn plain_name(cell: &str) -> String {
    let first = cell.split(['/', '(']).next().unwrap_or_default();
    let name = text::tidy(first)
        .trim_matches([' ', '*', ':', '.', '"'])
        .to_lowercase();
    match name.strip_suffix("ies") {
        Some(stem) => format!("{stem}y"),
        None => name.strip_suffix('s').unwrap_or(&name).into(),
    }
}
