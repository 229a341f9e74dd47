//! Tells a title from the first entry of a list that has no header.

use super::evidence::Evidence;
use super::lines::Line;
use super::markers::Numbering;
use super::names;
use super::separator::{self, Separator, filled};

/// A line is compared with this many below it.
const COMPARED_LINES: usize = 50;

/// Words that titles of word lists are made of, in a few languages.
const TITLE_WORDS: &str = "words list wordlist vocabulary vocab spelling spellings phrases puzzles \
    hangman week unit lesson chapter grade liste lista mots palabras palavras parole wörter \
    vokabeln vocabulaire vocabulario semaine semana woche слова";

/// What a line at the top of a file is.
pub enum Role {
    Entry,
    /// It could be either, so it is kept, with a warning.
    Doubtful,
    Title,
    /// The name of a list's only column.
    ColumnName,
}

/// Judges `line` by how it differs from the lines `below`. `in_spreadsheet` is for a CSV file.
pub fn judge(line: &Line, below: &[Line], in_spreadsheet: bool) -> Role {
    let text = line.bare().trim_matches('"');
    let entries = below
        .iter()
        .filter(|line| line.is_entry())
        .take(COMPARED_LINES);
    let marked: Vec<_> = entries.map(Line::bare).collect();
    let numbering = Numbering::of(&[&[text], &marked[..]].concat());
    let others: Vec<_> = marked.iter().map(|other| numbering.strip(other)).collect();
    let evidence = Evidence::gather(&others);
    let separator = Evidence::verdict(&evidence, others.len(), false).map(|found| found.separator);
    let is_row = separator.is_some_and(|separator| separator.divides(&line.text));
    if separator.is_some_and(|separator| is_row && names_two_sides(&separator.split(&line.text))) {
        return Role::Title;
    }
    if others.is_empty() || is_row || numbering.strip(text) != text || !line.is_entry() {
        return Role::Entry;
    }

    let next = &below[0];
    let is_announced = (text.ends_with(':') && separator != Some(separator::COLON))
        || text.to_lowercase().starts_with("title:")
        || (is_underline(next) && next.number == line.number + 1)
        || (next.category().is_some() && has_title_word(text))
        || (marked.len() > 1
            && marked
                .iter()
                .zip(&others)
                .all(|(marked, other)| marked != other));
    let is_set_off = line.before_gap && !(below.len() > 1 && next.before_gap);
    let candidate = Candidate {
        text,
        others,
        separator,
        is_set_off,
    };
    if names::heads_a_list(text) {
        if in_spreadsheet || candidate.is_styled_as_name() {
            Role::ColumnName
        } else {
            Role::Doubtful
        }
    } else if is_announced {
        Role::Title
    } else {
        candidate.weigh()
    }
}

/// A line that may be a title, beside the entries below it.
struct Candidate<'a> {
    text: &'a str,
    others: Vec<&'a str>,
    /// What divides the others, if they have columns.
    separator: Option<&'static Separator>,
    /// Whether a blank line follows it, in a file that is not double-spaced.
    is_set_off: bool,
}

impl Candidate<'_> {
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

/// Whether `cells` are headings such as "Spanish" and "English word".
fn names_two_sides(cells: &[String]) -> bool {
    filled(cells).all(|cell| {
        let name = names::plain(cell);
        names::SIDES.include(name.strip_suffix(" word").unwrap_or(&name))
    })
}

/// Whether an entry reads like the heading of a section: "Fruit:", "[Fruit]" or "Week 2".
pub fn looks_like_heading(entry: &str) -> bool {
    let entry = entry.trim();
    let is_numbered =
        |(word, number): (&str, &str)| number.parse::<u8>().is_ok() && has_title_word(word);
    entry.ends_with(':')
        || (entry.starts_with('[') && entry.ends_with(']'))
        || entry.split_once(' ').is_some_and(is_numbered)
        || entry
            .split_once(": ")
            .is_some_and(|(label, _)| ["Topic", "Theme"].contains(&label))
}

/// Whether `line` is a row of dashes or the like.
pub fn is_underline(line: &Line) -> bool {
    line.bare().len() >= 3 && line.bare().chars().all(|c| "-=_~".contains(c))
}

/// Whether `text` has a word that titles are made of.
fn has_title_word(text: &str) -> bool {
    let is_title_word = |word: &str| TITLE_WORDS.split(' ').any(|known| known == word);
    text.to_lowercase()
        .split(|c: char| !c.is_alphabetic())
        .any(is_title_word)
}
