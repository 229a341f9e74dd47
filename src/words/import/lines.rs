//! A file's text as the lines that mean something.

use std::borrow::Cow;

/// What a spreadsheet writes for empty cells.
const EMPTY_CELLS: [char; 4] = [',', ';', '|', '\t'];
/// A quoted cell may hold this many line breaks. Beyond that its quote is just punctuation.
const MOST_BREAKS_IN_CELL: usize = 10;

/// A line that is neither blank nor a comment.
pub struct Line<'a> {
    /// Counted from 1, as an editor does.
    pub number: usize,
    pub text: Cow<'a, str>,
    /// Whether a blank line follows.
    pub before_gap: bool,
}

impl Line<'_> {
    /// The text without the spaces and empty cells around it.
    pub fn bare(&self) -> &str {
        bare(&self.text)
    }

    /// Whether the line is more than numbers and signs.
    pub fn has_letters(&self) -> bool {
        has_letters(&self.text)
    }

    /// Whether the line could hold a puzzle, and is not a `CATEGORY:` line.
    pub fn is_entry(&self) -> bool {
        self.has_letters() && self.category().is_none()
    }

    /// The name in a `CATEGORY: Name` line.
    pub fn category(&self) -> Option<&str> {
        let (label, name) = self.bare().trim_matches('"').split_once(':')?;
        label
            .trim()
            .eq_ignore_ascii_case("category")
            .then_some(name)
    }
}

/// `text` without the spaces and empty cells around it.
pub fn bare(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || EMPTY_CELLS.contains(&c))
}

/// Whether `text` could be a puzzle.
pub fn has_letters(text: &str) -> bool {
    text.contains(char::is_alphabetic)
}

/// A puzzle without a ` # comment` after it. "C#" and "We're #1" keep theirs.
pub fn uncommented(puzzle: &str) -> &str {
    puzzle
        .split_once(" # ")
        .map_or(puzzle, |(before, _)| before)
}

/// Splits `text` at every kind of line end.
pub fn split(text: &str) -> impl Iterator<Item = &str> + Clone {
    let other_ends = ['\r', '\x0b', '\x0c', '\u{85}', '\u{2028}', '\u{2029}'];
    text.split('\n')
        .flat_map(move |line| line.trim_end_matches('\r').split(other_ends))
}

/// The lines of `text` that are not blank or comments, with a broken quoted cell made whole.
pub fn meaningful(text: &str) -> impl Iterator<Item = Line<'_>> {
    let mut rest = split(text)
        .map(|line| line.trim_start_matches('\u{feff}'))
        .zip(1..)
        .peekable();
    std::iter::from_fn(move || {
        let (first, number) = rest.find(|(line, _)| !is_blank(line) && !is_comment(line))?;
        let mut text = Cow::from(first);
        let breaks = breaks_in_cell(first, rest.clone().map(|(line, _)| line));
        for (more, _) in rest.by_ref().take(breaks) {
            text.to_mut().extend([" ", more]);
        }
        if text.contains(['\u{a0}', '\u{202f}']) {
            text = text.replace(['\u{a0}', '\u{202f}'], " ").into();
        }
        let before_gap = rest.peek().is_some_and(|(line, _)| is_blank(line));
        Some(Line {
            number,
            text,
            before_gap,
        })
    })
}

/// Whether `line` is empty, or a spreadsheet's empty row.
fn is_blank(line: &str) -> bool {
    line.chars()
        .all(|c| c.is_whitespace() || c == '"' || EMPTY_CELLS.contains(&c))
}

/// Whether `line` is a comment, Excel's `sep=` hint, or Markdown's fence or table rule.
fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    if let Some(rest) = line.strip_prefix('#') {
        // "#,Word,Clue" is a header whose first column numbers the rows.
        let has_name = || rest.split(EMPTY_CELLS).any(super::names::heads_a_list);
        return !(rest.starts_with(EMPTY_CELLS) && has_name());
    }
    line.starts_with("```")
        || line
            .strip_prefix("sep=")
            .is_some_and(|rest| !has_letters(rest))
        || (line.starts_with('|') && line.chars().all(|c| "|-: ".contains(c)))
}

/// How many of the `following` lines continue a quoted cell that `line` leaves open.
fn breaks_in_cell<'a>(line: &str, following: impl Iterator<Item = &'a str>) -> usize {
    let is_unbalanced = |line: &str| line.matches('"').count() % 2 == 1;
    if !is_unbalanced(line) || !line.split(EMPTY_CELLS).any(|cell| cell.starts_with('"')) {
        return 0;
    }
    let closing = following
        .take(MOST_BREAKS_IN_CELL)
        .zip(1..)
        .find(|(l, _)| is_unbalanced(l));
    let closes = |line: &str| {
        line.split(EMPTY_CELLS)
            .any(|cell| cell.trim_end().ends_with('"'))
    };
    closing
        .filter(|(line, _)| closes(line))
        .map_or(0, |(_, breaks)| breaks)
}
