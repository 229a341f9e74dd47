//! Finds how a file is laid out, and reads each line by that layout.

use anyhow::Result;

use super::columns::{Columns, Order, Row};
use super::evidence::Evidence;
use super::header::Header;
use super::lines::{self, Line};
use super::markers::Numbering;
use super::notes::Notes;
use super::separator::{self, Separator, Usage, filled};
use super::title::{self, Role};
use crate::text::{counted, excerpt};

/// A list without a header has at most this many lines above its first entry.
const MOST_TITLE_LINES: usize = 6;
/// An item of a one-line list has at most this many words. A longer one is part of a sentence.
const MOST_WORDS_IN_ITEM: usize = 3;

/// How a file is laid out.
pub struct Layout {
    /// The place of the first entry among the meaningful lines.
    pub first_entry: usize,
    /// The number of entries that the file claims to have.
    pub count: Option<usize>,
    numbering: Numbering,
    has_categories: bool,
    shape: Shape,
}

/// How a line becomes entries.
enum Shape {
    Plain,
    Series(&'static Separator),
    Columns(Columns),
    Header(Header),
}

impl Layout {
    /// The layout of the file `name` that starts with `sample`. Guesses go into `notes`.
    pub fn detect(
        name: &str,
        sample: &[Line],
        order: Option<Order>,
        notes: &mut Notes,
    ) -> Result<Self> {
        let header = Header::find(sample);
        let (above, is_one_column) = match header {
            Some((at, _)) => (at, false),
            None => lines_above_entries(name, sample, notes),
        };
        let first_entry = above + usize::from(header.is_some());
        let count = sample[..above].iter().find_map(count_on);
        for title in sample[..above].iter().filter(|line| line.has_letters()) {
            let (number, text) = (title.number, excerpt(title.bare()));
            notes.add(format!("line {number} is left out as a title: {text}"));
        }

        let body = &sample[first_entry..];
        let has_categories = body.iter().any(|line| line.category().is_some());
        let entries = body.iter().filter(|line| line.is_entry());
        let entries: Vec<&str> = entries.map(|line| &*line.text).collect();
        let mut numbering = Numbering::of(&entries);
        let shape = match header {
            Some((_, header)) => {
                // Under a header, bare numbers are a column with a place of its own.
                if numbering == Numbering::Sequence {
                    numbering = Numbering::Labels;
                }
                notes.extend(header.doubt());
                Shape::Header(header)
            }
            None => {
                let entries: Vec<_> = entries.iter().map(|entry| numbering.strip(entry)).collect();
                Shape::detect(&entries, order, is_one_column, has_categories, notes)?
            }
        };
        Ok(Self {
            first_entry,
            count,
            numbering,
            has_categories,
            shape,
        })
    }

    /// The entries on `line`.
    pub fn rows(&self, line: &Line) -> Vec<Row> {
        let unmarked = self.numbering.strip(&line.text);
        match &self.shape {
            Shape::Plain => vec![Row::plain(unquoted(lines::bare(unmarked)))],
            Shape::Series(separator) => filled(&separator.split(unmarked))
                .cloned()
                .map(Row::plain)
                .collect(),
            Shape::Columns(columns) => vec![columns.row(unmarked)],
            Shape::Header(header) => header.row(&line.text, self.numbering).into_iter().collect(),
        }
    }

    /// The layout in words.
    pub fn describe(&self) -> String {
        let mut description = match &self.shape {
            Shape::Plain => "one entry a line".into(),
            Shape::Series(separator) => {
                format!("one line of entries separated by {}", separator.name)
            }
            Shape::Columns(columns) => columns.describe(),
            Shape::Header(header) => header.describe(),
        };
        if self.has_categories {
            description += ", under CATEGORY lines";
        }
        if self.count.is_some() {
            description += ", below a count";
        }
        description
    }
}

impl Shape {
    /// The shape of `entries`. Under the name of one column, or under categories, punctuation
    /// cannot make them columns.
    fn detect(
        entries: &[&str],
        order: Option<Order>,
        is_one_column: bool,
        has_categories: bool,
        notes: &mut Notes,
    ) -> Result<Self> {
        if let [only] = entries
            && let Some(separator) = series_separator(only, order.is_some())
        {
            if filled(&separator.split(only)).count() == 2 {
                notes.add(format!(
                    "{} is read as two entries. If it is a clue and its puzzle, use --columns",
                    excerpt(only)
                ));
            }
            return Ok(Self::Series(separator));
        }
        let evidence = Evidence::gather(entries);
        let is_forced = |found: &Evidence| found.certain > 0 || order.is_some();
        let may_divide = |found: &&Evidence| !(is_one_column || has_categories) || is_forced(found);
        let is_one_sentence = |found: &&Evidence| {
            entries.len() == 1 && found.separator == separator::COMMA && !is_forced(found)
        };
        let verdict = Evidence::verdict(
            evidence.iter().filter(may_divide),
            entries.len(),
            order.is_some(),
        );
        if let Some(found) = verdict.filter(|found| !is_one_sentence(found)) {
            return Columns::detect(found.separator, entries, order, notes).map(Self::Columns);
        }
        if !is_one_column {
            notes.extend(doubt_about_plain(entries, &evidence));
        }
        Ok(Self::Plain)
    }
}

/// A warning, if `entries` that are read whole show signs of having two parts.
fn doubt_about_plain(entries: &[&str], evidence: &[Evidence]) -> Option<String> {
    let is_common = |count: usize| count > 0 && count * 3 >= entries.len();
    let separators = evidence
        .iter()
        .filter(|found| found.certain > 0 || is_common(found.lines));
    let others = [("wide gaps", "   "), ("brackets", " (")].map(|(name, mark)| {
        (
            name,
            entries
                .iter()
                .filter(|entry| entry.trim().contains(mark))
                .count(),
        )
    });
    let (name, count) = separators
        .map(|found| (found.separator.name, found.lines))
        .chain(others.into_iter().filter(|(_, count)| is_common(*count)))
        .next()?;
    Some(format!(
        "the {name} in {count} of {} are read as part of the puzzles. If they set off clues, \
         write those lines as clue|puzzle",
        counted(entries.len(), "line", "lines"),
    ))
}

/// How many lines are a count or titles, and whether one of them names a single column.
fn lines_above_entries(name: &str, sample: &[Line], notes: &mut Notes) -> (usize, bool) {
    let in_spreadsheet = [".csv", ".tsv"]
        .iter()
        .any(|ending| name.to_lowercase().ends_with(ending));
    for (at, line) in sample.iter().enumerate().take(MOST_TITLE_LINES) {
        let below = &sample[at + 1..];
        match count_on(line).filter(|_| sample[..at].iter().all(|l| count_on(l).is_none())) {
            Some(count) if count == below.len() => return (at + 1, false),
            Some(_) => continue,
            None if at > 0 && title::is_underline(line) => continue,
            None if !line.has_letters() => return (at, false),
            None => {}
        }
        match title::judge(line, below, in_spreadsheet) {
            Role::Title => {}
            Role::ColumnName => return (at + 1, true),
            Role::Entry => return (at, false),
            Role::Doubtful => {
                notes.add(format!(
                    "line {} is read as an entry: {}. If it is a title, start it with #",
                    line.number,
                    excerpt(line.bare())
                ));
                return (at, false);
            }
        }
    }
    (sample.len().min(MOST_TITLE_LINES), false)
}

/// The number that is alone on `line`.
fn count_on(line: &Line) -> Option<usize> {
    line.bare().trim_matches('"').parse().ok()
}

/// The separator that makes the `only` line of a file a series of entries, if one does.
fn series_separator(only: &str, columns_expected: bool) -> Option<&'static Separator> {
    let separator = separator::ALL
        .into_iter()
        .find(|separator| separator.divides(only))?;
    let cells = separator.split(only);
    let are_short =
        filled(&cells).all(|item| item.split_whitespace().count() <= MOST_WORDS_IN_ITEM);
    let is_spaced = !separator.is_certain_in(&cells);
    let is_series = match filled(&cells).count() {
        2 => separator == separator::COMMA && is_spaced && are_short && !columns_expected,
        3..6 => separator.usage != Usage::Label && (are_short || !is_spaced),
        _ => separator.usage != Usage::Label,
    };
    is_series.then_some(separator)
}

/// A one-column spreadsheet's cell without its quotes; any other text as it is.
fn unquoted(text: &str) -> String {
    let cells = if text.starts_with('"') {
        separator::COMMA.split(text)
    } else {
        Vec::new()
    };
    match filled(&cells).collect::<Vec<_>>()[..] {
        [only] => only.clone(),
        _ => text.into(),
    }
}
