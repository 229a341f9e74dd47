//! A text as the lines that are not blank.

use std::borrow::Cow;

use super::separator::{COMMA, closing_quote};
use crate::words::import::names;

/// What a spreadsheet writes for empty cells.
const EMPTY_CELLS: [char; 4] = [',', ';', '|', '\t'];
const LINE_ENDS: [char; 7] = ['\n', '\r', '\x0b', '\x0c', '\u{85}', '\u{2028}', '\u{2029}'];
/// A layout is judged by this many bytes of each line.
const HEAD: usize = 4096;

/// A line, with the further lines of any quoted cell in it.
pub struct FileLine<'a> {
    /// Counted from 1, as an editor does.
    pub number: usize,
    pub text: Cow<'a, str>,
    pub is_comment: bool,
    /// Whether a blank line follows.
    pub is_before_gap: bool,
}

impl<'a> FileLine<'a> {
    /// The line with this `number`, which is no comment.
    pub fn new(number: usize, text: Cow<'a, str>) -> Self {
        Self {
            number,
            text,
            is_comment: false,
            is_before_gap: false,
        }
    }

    /// As much of the text as a guess looks at.
    pub fn head(&self) -> &str {
        &self.text[..self.text.floor_char_boundary(HEAD)]
    }

    /// That, without the spaces and empty cells around it.
    pub fn bare(&self) -> &str {
        bare(self.head())
    }

    /// Whether the line could hold a puzzle, and is not a `CATEGORY:` line.
    pub fn is_entry(&self) -> bool {
        names::has_letters(self.head()) && !self.is_category()
    }

    /// Whether it starts as a `CATEGORY: Name` line does.
    pub fn is_category(&self) -> bool {
        names::category([self.bare().trim_matches('"')]).is_some()
    }
}

/// `text` without the spaces and empty cells around it.
pub fn bare(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || EMPTY_CELLS.contains(&c))
}

/// A one-column spreadsheet's cell without its quotes; any other text as it is.
pub fn unquoted(text: &str) -> Cow<'_, str> {
    let mut cells = COMMA.filled(if text.starts_with('"') { text } else { "" });
    cells
        .next()
        .filter(|_| cells.next().is_none())
        .map_or(text.into(), |only| only.text)
}

/// The lines of `text` that are not blank.
pub fn lines(mut text: &str) -> impl Iterator<Item = FileLine<'_>> {
    let mut next_number = 1;
    let mut all = std::iter::from_fn(move || {
        text = Some(text.trim_start_matches('\u{feff}')).filter(|rest| !rest.is_empty())?;
        let end = line_end(text, 0);
        let is_comment = is_comment(&text[..end]);
        let (content, rest) = text.split_at(if is_comment { end } else { row_end(text, end) });
        let mut line = FileLine {
            is_comment,
            ..FileLine::new(next_number, content.into())
        };
        if !content.is_ascii() {
            line.text = content.replace(['\u{a0}', '\u{202f}'], " ").into();
        }
        text = after_line_end(rest);
        next_number += count_lines(&content[end..]);
        Some(line)
    })
    .peekable();
    std::iter::from_fn(move || {
        let line = all.find(|line| !is_blank(&line.text))?;
        Some(FileLine {
            is_before_gap: all.peek().is_some_and(|next| is_blank(&next.text)),
            ..line
        })
    })
}

/// The number of lines that `text` is on.
pub fn count_lines(mut text: &str) -> usize {
    let mut count = 1;
    while let Some(end) = text.find(LINE_ENDS) {
        text = after_line_end(&text[end..]);
        count += 1;
    }
    count
}

/// The separator that Excel's `sep=;` names at the top of `text`.
pub fn declared_separator(text: &str) -> Option<&str> {
    let (label, rest) = text.trim_start_matches(['"', ' ']).split_at_checked(4)?;
    let rest = label
        .eq_ignore_ascii_case("sep=")
        .then(|| &rest[..line_end(rest, 0)])?;
    let mark = &rest[..rest.chars().next()?.len_utf8()];
    (!names::has_letters(rest)).then_some(mark)
}

/// Where the line that goes on at `from` ends.
fn line_end(text: &str, from: usize) -> usize {
    text[from..]
        .find(LINE_ENDS)
        .map_or(text.len(), |end| from + end)
}

/// `text` after the line end that it starts with. A file converted twice has CR CR LF.
fn after_line_end(text: &str) -> &str {
    let long_end = ["\r\r\n", "\r\n"]
        .iter()
        .find_map(|end| text.strip_prefix(end));
    long_end.or(text.strip_prefix(LINE_ENDS)).unwrap_or(text)
}

/// Where the first row of `text` ends: at the first line end from `end` that is not in a quoted cell.
fn row_end(text: &str, mut end: usize) -> usize {
    let mut at = 0;
    while let Some(quote) = text[at..end].find('"').map(|quote| at + quote) {
        let opens_cell = quote == 0 || text[..quote].ends_with(EMPTY_CELLS);
        let closes_cell = |after: &usize| {
            text[*after..]
                .trim_start_matches(' ')
                .chars()
                .next()
                .is_none_or(|next| EMPTY_CELLS.contains(&next) || LINE_ENDS.contains(&next))
        };
        let after = opens_cell
            .then(|| closing_quote(&text[quote..]))
            .flatten()
            .map(|close| quote + close + 1);
        at = after.filter(closes_cell).unwrap_or(quote + 1);
        if at > end {
            end = line_end(text, at);
        }
    }
    end
}

/// Whether `line` is empty, or a spreadsheet's empty row.
fn is_blank(line: &str) -> bool {
    line.chars()
        .all(|c| c.is_whitespace() || c == '"' || EMPTY_CELLS.contains(&c))
}

/// Whether `line` is a comment, Excel's `sep=`, or Markdown's fence.
fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    let Some(rest) = line.strip_prefix('#') else {
        return line.starts_with("```") || declared_separator(line).is_some();
    };
    // "#,Word,Clue" is a header whose first column numbers the rows.
    let is_header =
        rest.starts_with(EMPTY_CELLS) && rest.split(EMPTY_CELLS).take(20).any(names::heads_a_list);
    !is_header
        && !line
            .split(EMPTY_CELLS)
            .next()
            .is_some_and(names::is_error_value)
}
