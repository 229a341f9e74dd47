//! The last check on any file: whether each puzzle looks like a word, and like its neighbours. It is
//! what keeps a shape that nothing here reads from being misread in silence.

use std::collections::{HashMap, HashSet};

use unicode_script::{Script, UnicodeScript};

use super::names;
use super::plan::RowEntry;
use super::warning::Problem;
use crate::words::MAX_ENTRY_LEN;

/// Signs that divide or mark up, and that no phrase needs.
const SIGNS: &str = "/\\|<>{}[]=*_~^#@`•";
/// Words that phrases are full of, and word lists not. So are those of one or two letters.
const JOINING_WORDS: [&str; 16] = [
    "the", "and", "for", "you", "der", "die", "das", "und", "les", "une", "des", "los", "las",
    "una", "del", "een",
];

/// What the puzzles of a list are usually like.
pub struct Neighbours {
    middle_length: usize,
    are_single_words: bool,
    are_capitals: bool,
    /// Whether they are in lower case and have clues, so that a heading among them would show.
    are_small_with_clues: bool,
    /// Whether each seems to be several words that have nothing to do with each other.
    are_run_together: bool,
    scripts: HashSet<Script>,
}

impl Neighbours {
    /// The traits of the puzzles in `sample`.
    pub fn of<'a>(sample: impl Iterator<Item = RowEntry<'a>>) -> Self {
        let mut with_clues = 0;
        let puzzles: Vec<_> = sample
            .inspect(|entry| with_clues += usize::from(!entry.clue.is_empty()))
            .map(|entry| entry.puzzle)
            .filter(|puzzle| puzzle.len() <= 4 * MAX_ENTRY_LEN && names::has_letters(puzzle))
            .collect();
        let count = |test: fn(&str) -> bool| puzzles.iter().filter(|puzzle| test(puzzle)).count();
        let mut lengths: Vec<_> = puzzles
            .iter()
            .map(|puzzle| puzzle.chars().count())
            .collect();
        lengths.sort_unstable();
        let middle = lengths.len().saturating_sub(1) / 2;
        let mut scripts = HashMap::<_, usize>::new();
        for script in puzzles
            .iter()
            .filter_map(|puzzle| scripts_in(puzzle).next())
        {
            *scripts.entry(script).or_default() += 1;
        }
        let max = scripts.values().copied().max().unwrap_or(0);
        Self {
            middle_length: lengths.get(middle).copied().unwrap_or(0),
            are_single_words: count(|puzzle| !puzzle.contains(' ')) * 5 >= puzzles.len() * 2,
            are_capitals: count(is_capitals) * 2 >= puzzles.len(),
            are_small_with_clues: with_clues
                .min(count(|puzzle| puzzle.starts_with(char::is_lowercase)))
                * 2
                > puzzles.len(),
            are_run_together: with_clues == 0 && are_run_together(&puzzles),
            scripts: scripts
                .into_iter()
                .filter(|(_, count)| count * 2 > max)
                .map(|(script, _)| script)
                .collect(),
        }
    }

    /// What is odd about `entry`, if anything is.
    pub fn oddity(&self, RowEntry { puzzle, clue, row }: &RowEntry) -> Option<Problem> {
        let words = puzzle.split_whitespace().count();
        let length = puzzle.chars().count();
        let is_sentence = words > 3 || (words > 1 && puzzle.ends_with('.'));
        // A row with its clue is evidently an entry, unless it is longer still.
        let max = self.middle_length * if clue.is_empty() { 3 } else { 5 };
        let is_long =
            (self.are_single_words && is_sentence && clue.is_empty()) || length > max.max(30);
        let is_shouted = !self.are_capitals && clue.is_empty() && is_capitals(puzzle);
        let is_title = puzzle.starts_with(char::is_uppercase)
            && (self.are_small_with_clues
                || (self.are_single_words && words > 1 && names::has_title_word(puzzle)));
        // A table on its side, or a question and its answer on a line each.
        let is_label = |cell: &str| {
            cell == "Q"
                || (cell.len() < 12
                    && cell.starts_with(char::is_uppercase)
                    && names::USUAL.include(cell))
        };
        let is_like_header =
            row.line == 1 && row.cells.len() > 1 && row.filled().any(names::is_side);
        let is_labelled =
            (row.cells.len() > 1 && is_label(puzzle)) || is_label(clue) || is_like_header;
        let is_choice = length == 1 && "ABCDbcd".contains(puzzle) && !clue.is_empty();
        let has_variants = self.are_single_words && words == 2 && puzzle.contains(", ");
        let first_script = scripts_in(puzzle).next();
        let oddities = [
            (names::is_boolean(puzzle), Problem::Boolean),
            (
                is_labelled
                    || clue.is_empty()
                        && (is_title || is_shouted || names::is_like_heading(puzzle)),
                Problem::LikeHeading,
            ),
            (has_signs(puzzle), Problem::Signs),
            (is_long || is_choice || has_variants, Problem::UnlikeOthers),
            (self.are_run_together && words > 1, Problem::RunTogether),
            (
                scripts_in(puzzle)
                    .any(|script| Some(script) != first_script || !self.scripts.contains(&script)),
                Problem::StrayScript,
            ),
        ];
        oddities
            .into_iter()
            .find_map(|(is_so, problem)| is_so.then_some(problem))
    }
}

/// Whether `puzzle` holds an arrow, a slash, markup or a wide gap.
fn has_signs(puzzle: &str) -> bool {
    let is_arrow = |c| matches!(c, '←'..='⇿' | '➔'..='➾' | '⟰'..='⟿');
    let has_entity = puzzle.split('&').skip(1).any(|rest| {
        rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric())
            .starts_with(';')
    });
    puzzle.contains(|c| SIGNS.contains(c) || is_arrow(c))
        || has_entity
        || puzzle.split(' ').skip(1).any(is_stray_number)
        || puzzle.starts_with([':', ';', ','])
        || ["   ", "::", "--", " + ", "...."]
            .iter()
            .any(|sign| puzzle.contains(sign))
}

/// Whether `word` is the number of a further entry, such as "2.", or a count such as "5000".
fn is_stray_number(word: &str) -> bool {
    let digits = word.trim_end_matches(['.', ')']);
    digits.parse::<u64>().is_ok_and(|number| {
        if digits.len() < word.len() {
            number < 100
        } else {
            number > 2100
        }
    })
}

/// Whether `puzzle` has several letters, all of them capitals.
fn is_capitals(puzzle: &str) -> bool {
    !puzzle.contains(char::is_lowercase) && puzzle.matches(char::is_uppercase).count() > 3
}

/// Whether `puzzles` are plain words with spaces between them, and nothing that phrases have.
fn are_run_together(puzzles: &[&str]) -> bool {
    let words: Vec<_> = puzzles
        .iter()
        .take(200)
        .flat_map(|puzzle| puzzle.split_whitespace())
        .collect();
    let lines = puzzles.len().min(200);
    let is_joining = |word: &str| {
        word.chars().count() < 3
            || JOINING_WORDS
                .iter()
                .any(|joining| joining.eq_ignore_ascii_case(word))
    };
    let joining = words
        .iter()
        .filter(|word| is_joining(word) || !word.chars().all(char::is_alphabetic))
        .count();
    let are_pairs = lines > 2
        && words.len() == lines * 2
        && puzzles
            .iter()
            .all(|puzzle| puzzle.contains(' ') && !puzzle.contains(char::is_uppercase));
    (are_pairs || words.len() * 2 >= lines * 5) && joining * 6 <= words.len()
}

/// The script of each letter of `text`. Those that one language mixes count as one.
fn scripts_in(text: &str) -> impl Iterator<Item = Script> {
    let script = |c: char| {
        if c.is_ascii() {
            Script::Latin
        } else {
            c.script()
        }
    };
    let scripts = text.chars().filter(|c| c.is_alphabetic()).map(script);
    scripts.filter_map(|script| match script {
        Script::Hiragana | Script::Katakana | Script::Hangul => Some(Script::Han),
        Script::Common | Script::Inherited => None,
        script => Some(script),
    })
}
