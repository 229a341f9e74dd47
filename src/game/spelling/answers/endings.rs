//! Endings that stand for a second form of their word, as in `acteur/trice` or `alumno(a)`.

use crate::game::spelling::is_listed;
use crate::words::{self, Accents};

/// What an ending makes of its word.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Feminine,
    Plural,
    Other,
}

/// How a word can end, how the ending is then written, and what takes the first one's place. Each
/// cell lists its options, and the first row that fits is taken. `_` stands for nothing.
type Rule = (&'static str, &'static str, &'static str);

/// A `=` in the last cell stands for the ending as it is written.
#[rustfmt::skip]
const FEMININE: &[Rule] = &[
    // French, and Italian -trice.
    ("teur tore", "trice rice ice", "trice"),
    ("deur", "drice rice", "drice"),
    ("teur", "teuse", "="),
    ("eur eux", "euse use se", "euse"),
    ("ieux", "ieuse", "="),
    ("oux", "ouse se", "ouse"),
    ("oux", "ouce ce", "ouce"),
    ("if", "ive", "="),
    ("tif", "tive", "="),
    ("f", "ve", "="),
    ("ier", "ière", "="),
    ("er", "ère", "="),
    ("et", "ète ette", "="),
    ("ien", "ienne", "="),
    ("en", "enne", "="),
    ("on", "onne", "="),
    ("el eau", "elle", "="),
    ("eil", "eille", "="),
    ("ec", "que", "ecque"),
    ("c", "che que", "="),
    ("c", "he", "che"),
    ("n", "ne", "nne"),
    ("l", "le", "lle"),
    ("t", "te", "tte"),
    ("s", "se", "sse"),
    ("g", "ue gue", "gue"),
    // Spanish, Portuguese and Italian.
    ("és ês", "a esa", "esa"),
    ("án", "a ana", "ana"),
    ("ón", "a ona", "ona"),
    ("ín", "a ina", "ina"),
    ("tor", "triz", "="),
    ("or", "ora", "="),
    ("e", "essa", "="),
    ("e", "ssa", "essa"),
    ("co", "ca che", "="),
    ("co", "he", "che"),
    ("go", "ga ghe", "="),
    ("eu", "eia", "="),
    ("ão", "ã", "="),
    ("os o", "as", "="),
    ("o e y", "a", "="),
    ("o y", "e", "="),
    ("un", "a", "una"),
    ("un", "e", "une"),
    // German and Dutch.
    ("e _", "in innen", "="),
    // Slavic languages and Greek.
    ("ý", "á é", "="),
    ("ый ой ий", "ая ое ые яя ее ие", "="),
    ("ий", "а е", "="),
    ("τής", "τρια", "="),
    ("ος ός", "η ή α ά ο ό", "="),
    ("ים", "ות", "="),
    // Those that are only added, in any of these and in Arabic and Hebrew.
    ("_", "e a ka ка ница а ة ה ת ית", "="),
];

#[rustfmt::skip]
const PLURAL: &[Rule] = &[
    ("y", "ies", "="),
    ("fe f", "ves", "="),
    ("al ail", "aux", "="),
    ("e", "es", "="),
    ("z", "ces", "="),
    ("co", "chi ci", "="),
    ("o", "os i", "="),
    ("ão", "ães ões ãos", "="),
    ("_", "s es x ren", "="),
];

#[rustfmt::skip]
const AMERICAN: &[Rule] = &[
    ("ise", "ize", "="),
    ("tre", "er ter", "ter"),
];

/// After these, what looks like an ending is a word of its own, as in `an/a` or `under/in`.
const WHOLE_WORDS: &str = "an one some the sie ihn das under over inside into within";

/// `word` with `ending`, if that is known as one or has a hyphen in front.
pub fn attach(word: &str, ending: &str) -> Option<(String, Kind)> {
    let bare = ending.trim_start_matches(['-', '–', '‑', '~']);
    let is_marked = bare.len() < ending.len();
    if bare.is_empty() || word.starts_with('-') || !word.ends_with(char::is_alphabetic) {
        return None;
    }
    let known = [
        (PLURAL, Kind::Plural),
        (FEMININE, Kind::Feminine),
        (AMERICAN, Kind::Other),
    ]
    .into_iter()
    .filter(|_| is_marked || may_take(word, bare))
    .find_map(|(rows, kind)| Some((by_table(word, bare, rows)?, kind)));
    known.or_else(|| is_marked.then(|| (by_overlap(word, bare), Kind::Other)))
}

/// Whether `ending`, with no hyphen to mark it, could be one of `word`.
fn may_take(word: &str, ending: &str) -> bool {
    let small = word.to_lowercase();
    let ending = ending.to_lowercase();
    let is_long_enough =
        small.chars().count() > 2 || ["un", "o"].contains(&&*small) || ending == "s";
    let is_german_noun = word.starts_with(char::is_uppercase) || small.ends_with("er");
    is_long_enough && !is_listed(WHOLE_WORDS, &small) && (ending != "in" || is_german_noun)
}

/// `word` with `ending`, by the first of `rows` that has both.
fn by_table(word: &str, ending: &str, rows: &[Rule]) -> Option<String> {
    let small_word = word.to_lowercase();
    let small_ending = ending.to_lowercase();
    let mut rows = rows
        .iter()
        .filter(|(_, written, _)| is_listed(written, &small_ending));
    rows.find_map(|&(tails, _, result)| {
        let mut tails = tails.split(' ').map(|tail| tail.trim_matches('_'));
        let tail = tails.find(|tail| small_word.ends_with(tail))?;
        let stem = without_last(word, tail.chars().count());
        Some(match result {
            "=" => format!("{stem}{ending}"),
            _ if ending != small_ending => format!("{stem}{}", result.to_uppercase()),
            _ if stem.is_empty() => format!("{word}{ending}"),
            _ => format!("{stem}{result}"),
        })
    })
}

/// `word` with an unknown `ending`. That takes the place of the letters that it repeats, or of a
/// last vowel if it starts with one.
fn by_overlap(word: &str, ending: &str) -> String {
    let plain = |text: &str| words::spelled_out(&text.to_lowercase(), &Accents::Ignored);
    let is_vowel = |c| "aeiouy".contains(c);
    let plain_ending = plain(ending);
    let is_repeated = |&length: &usize| {
        let tail = &word[without_last(word, length).len()..];
        plain_ending.starts_with(&plain(tail))
    };
    let has_two_vowels = plain(word).ends_with(is_vowel) && plain_ending.starts_with(is_vowel);
    let dropped = (2..=4).rev().find(is_repeated);
    let stem = without_last(word, dropped.unwrap_or(has_two_vowels.into()));
    format!("{stem}{ending}")
}

/// `word` without its last `count` characters.
fn without_last(word: &str, count: usize) -> &str {
    let start = word.char_indices().rev().take(count).last();
    &word[..start.map_or(word.len(), |(at, _)| at)]
}
