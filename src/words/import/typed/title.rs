//! Tells a title from the first entry of a list that has no header.

use super::evidence::Evidence;
use super::lines::FileLine;
use super::markers::Markers;
use super::separator::Separator;
use crate::text::excerpt;
use crate::words::import::names::{self, has_title_word};
use crate::words::import::{Warning, Warnings};

/// A list without a header has at most this many lines above its first entry.
const MAX_TITLE_LINES: usize = 6;
/// A line is compared with this many below it.
const COMPARED_LINES: usize = 50;

/// What a line at the top of a file is.
enum Role {
    Entry,
    /// It could be either, so it is kept, with a warning.
    Doubtful,
    Title,
    /// The name of a list's only column.
    ColumnName,
}

/// How many of `lines` are a count or titles, and whether the last of those names a single column.
/// They may be `in_spreadsheet`, and their separator may be `given`.
pub fn count(
    lines: &[FileLine],
    in_spreadsheet: bool,
    given: Option<Separator>,
    warnings: &mut Warnings,
) -> (usize, bool) {
    let count_on = |line: &FileLine| line.bare().trim_matches('"').parse::<usize>().ok();
    for (at, line) in lines.iter().enumerate().take(MAX_TITLE_LINES) {
        let below = &lines[at + 1..];
        match count_on(line).filter(|_| lines[..at].iter().all(|above| count_on(above).is_none())) {
            Some(count) if count == below.len() => return (at + 1, false),
            Some(_) => continue,
            None if at > 0 && is_underline(line) => continue,
            None => {}
        }
        match judge(line, below, in_spreadsheet, given) {
            Role::Title => {}
            Role::ColumnName => return (at + 1, true),
            Role::Entry => return (at, false),
            Role::Doubtful => {
                warnings.extend(Some(Warning::MaybeTitle {
                    line: line.number,
                    text: excerpt(line.bare()),
                }));
                return (at, false);
            }
        }
    }
    (lines.len().min(MAX_TITLE_LINES), false)
}

/// Judges `line` by how it differs from the lines `below`.
fn judge(
    line: &FileLine,
    below: &[FileLine],
    in_spreadsheet: bool,
    given: Option<Separator>,
) -> Role {
    let text = line.bare().trim_matches('"');
    let marked: Vec<_> = below
        .iter()
        .filter(|line| line.is_entry())
        .take(COMPARED_LINES)
        .map(FileLine::bare)
        .collect();
    let markers = Markers::of(&marked, true);
    let others: Vec<_> = marked.iter().map(|other| markers.strip(other)).collect();
    let separator = Evidence::verdict(&Evidence::gather(&others, given), others.len(), false);
    let is_row = separator.is_some_and(|separator| separator.divides(line.head()));
    if others.is_empty()
        || is_row
        || Markers::of(&[&[text], &marked[..]].concat(), true).marks(text)
        || markers.marks(text)
        || !line.is_entry()
    {
        return Role::Entry;
    }

    let next = &below[0];
    // The lines of a list have bullets or numbers, and the title and a subtitle or two do not.
    let subtitles = marked
        .iter()
        .take_while(|line| !markers.marks(line))
        .count();
    let with_marks = marked.iter().filter(|line| markers.marks(line)).count();
    let is_announced = (text.ends_with(':')
        && separator.is_none_or(|separator| separator.mark != ":"))
        || text.to_lowercase().starts_with("title:")
        || (is_underline(next) && next.number == line.number + 1)
        || (next.is_category() && has_title_word(text))
        || (subtitles < 3 && with_marks > 1 && with_marks * 4 >= (marked.len() - subtitles) * 3);
    let is_set_off = line.is_before_gap && !(below.len() > 1 && next.is_before_gap);
    let candidate = PossibleTitle {
        text,
        others,
        separator,
        is_set_off,
    };
    match names::heads_a_list(text) {
        true if in_spreadsheet || candidate.is_styled_as_name() => Role::ColumnName,
        true => Role::Doubtful,
        false if is_announced => Role::Title,
        false => candidate.weigh(),
    }
}

/// A line that may be a title, beside the entries below it.
struct PossibleTitle<'a> {
    text: &'a str,
    others: Vec<&'a str>,
    /// What divides the others, if they have columns.
    separator: Option<Separator<'a>>,
    /// Whether a blank line follows it, in a file that is not double-spaced.
    is_set_off: bool,
}

impl PossibleTitle<'_> {
    /// Whether the line passes `test` and few others do. A subtitle may be among them.
    fn stands_out(&self, test: impl Fn(&str) -> bool) -> bool {
        let alike = self.others.iter().filter(|other| test(other)).count();
        test(self.text) && alike * 3 <= self.others.len()
    }

    /// Whether a line such as "Answer" is set apart from the entries, and so is not one of them.
    fn is_styled_as_name(&self) -> bool {
        self.is_set_off
            || matches!(&*self.text.to_lowercase(), "word" | "words")
            || self.stands_out(|text| text.contains(char::is_uppercase))
            || self.stands_out(|text| text.contains(char::is_lowercase))
            || self.stands_out(|text| !text.contains(' '))
    }

    /// Counts the signs of a title. No one sign is enough: "New York" may head a list of animals.
    fn weigh(&self) -> Role {
        let starts_big = !self.text.starts_with(char::is_lowercase);
        let is_only_phrase = self.stands_out(|text| text.contains(' '));
        let is_set_off = self.is_set_off && starts_big;
        let lacks_clue = self.separator.filter(|_| starts_big);
        let strong = [
            is_set_off,
            has_title_word(self.text),
            is_only_phrase && starts_big && self.text.split_whitespace().count() > 3,
        ];
        let weak = [
            is_only_phrase,
            lacks_clue.is_some(),
            self.stands_out(|text| text.contains(char::is_numeric)),
            self.stands_out(|text| text.contains(char::is_uppercase)),
        ];
        let alone_lacks_clue = lacks_clue
            .is_some_and(|separator| self.others.iter().all(|other| separator.divides(other)));
        let count = |signs: &[bool]| signs.iter().filter(|&&sign| sign).count();
        match (count(&strong), count(&weak)) {
            (2.., _) | (1, 1..) | (0, 3..) => Role::Title,
            (0, 2) => Role::Doubtful,
            _ if is_set_off || alone_lacks_clue => Role::Doubtful,
            _ => Role::Entry,
        }
    }
}

/// Whether `line` is a row of dashes or the like.
fn is_underline(line: &FileLine) -> bool {
    line.bare().len() >= 3 && line.bare().chars().all(|c| "-=_~".contains(c))
}
