//! Tells a title from the first entry of a list that has no header.

use super::header::is_puzzle_name;
use super::lines::Line;
use super::markers::Numbering;
use super::separator::{self, Evidence};

/// A line is compared with this many below it.
const COMPARED_LINES: usize = 50;

/// Words that titles of word lists are made of, in a few languages.
const TITLE_WORDS: &[&str] = &[
    "words",
    "list",
    "wordlist",
    "vocabulary",
    "vocab",
    "spelling",
    "spellings",
    "phrases",
    "puzzles",
    "hangman",
    "week",
    "unit",
    "lesson",
    "chapter",
    "grade",
    "liste",
    "lista",
    "mots",
    "palabras",
    "palavras",
    "parole",
    "wörter",
    "vokabeln",
    "vocabulaire",
    "vocabulario",
    "semaine",
    "semana",
    "woche",
    "слова",
];

/// What a line at the top of a file is.
#[derive(PartialEq)]
pub enum Verdict {
    Entry,
    /// It could be either, so it is kept, with a warning.
    Doubtful,
    Title,
    /// The name of a list's only column.
    ColumnName,
}

/// Judges `line` by how it differs from the lines `below`. `in_spreadsheet` is for a CSV file.
pub fn judge(line: &Line, below: &[Line], in_spreadsheet: bool) -> Verdict {
    let is_entry = |line: &&Line| line.has_letters() && line.category().is_none();
    let marked: Vec<_> = below
        .iter()
        .filter(is_entry)
        .take(COMPARED_LINES)
        .map(Line::bare)
        .collect();
    let text = line.bare().trim_matches('"');
    let numbering = Numbering::of(&[&[text], &marked[..]].concat());
    let others: Vec<_> = marked.iter().map(|other| numbering.strip(other)).collect();
    let evidence = Evidence::gather(&others);
    let separator = Evidence::verdict(&evidence, others.len(), false).map(|found| found.separator);
    let is_row = separator.is_some_and(|separator| separator.divides(&line.text));
    if others.is_empty() || is_row || numbering.strip(text) != text || line.category().is_some() {
        return Verdict::Entry;
    }

    // A subtitle may be among the others, so most of them decide, not all.
    let stands_out = |test: &dyn Fn(&str) -> bool| {
        test(text) && others.iter().filter(|other| test(other)).count() * 3 <= others.len()
    };
    let word_count = |text: &str| text.split_whitespace().count();
    let has_capitals = stands_out(&|text| text.contains(char::is_uppercase));
    let is_set_off = line.before_gap && !(below.len() > 1 && below[0].before_gap);
    if is_puzzle_name(text) {
        let has_small = stands_out(&|text| text.contains(char::is_lowercase));
        let says_word = matches!(&*text.to_lowercase(), "word" | "words");
        let heads_phrases = stands_out(&|text| word_count(text) == 1);
        let is_name = in_spreadsheet || says_word || has_capitals || has_small || heads_phrases;
        return if is_name || is_set_off {
            Verdict::ColumnName
        } else {
            Verdict::Doubtful
        };
    }
    let is_announced = (text.ends_with(':') && separator != Some(separator::COLON))
        || text.to_lowercase().starts_with("title:")
        || below
            .first()
            .is_some_and(|next| is_underline(next) && next.number == line.number + 1)
        || below
            .first()
            .is_some_and(|next| next.category().is_some() && stands_out(&has_title_word))
        || (marked.len() > 1
            && marked
                .iter()
                .zip(&others)
                .all(|(marked, other)| marked != other));

    let starts_small = text.starts_with(char::is_lowercase);
    let strong = [
        is_set_off && !starts_small,
        has_title_word(text),
        stands_out(&|text| word_count(text) > 1) && word_count(text) > 3 && !starts_small,
    ];
    let weak = [
        stands_out(&|text| word_count(text) > 1),
        stands_out(&|text| text.contains(char::is_numeric)),
        has_capitals,
        separator.is_some() && !starts_small,
    ];
    let count = |signs: &[bool]| signs.iter().filter(|&&sign| sign).count();
    match (count(&strong), count(&weak)) {
        _ if is_announced => Verdict::Title,
        (2.., _) | (1, 1..) | (0, 3..) => Verdict::Title,
        (0, 2) => Verdict::Doubtful,
        _ if strong[0] => Verdict::Doubtful,
        _ => Verdict::Entry,
    }
}

/// Whether `line` is a row of dashes or the like.
pub fn is_underline(line: &Line) -> bool {
    line.bare().len() >= 3 && line.bare().chars().all(|c| "-=_~".contains(c))
}

/// Whether `text` has a word that titles are made of.
fn has_title_word(text: &str) -> bool {
    text.to_lowercase()
        .split(|c: char| !c.is_alphabetic())
        .any(|word| TITLE_WORDS.contains(&word))
}
