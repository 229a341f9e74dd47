//! The entries in a line or in a cell.

use super::labels::length;
use crate::school::cells::without_marker;
use crate::school::plan::Entry;
use crate::words::import::names::has_title_word;

/// What sets a word off from its clue.
const DASHES: [&str; 5] = [" - ", " – ", " — ", ": ", " = "];
/// Anything with more words is no word to spell.
const LONGEST_PHRASE: usize = 4;

/// `word` with `clue`, the other way round if only the first is as long as a sentence.
pub fn pair(word: &str, clue: &str) -> Entry {
    let [word, clue] = [without_marker(word.trim()), clue.trim()];
    if length(word) > 2 && (1..=2).contains(&length(clue)) {
        (clue.into(), word.into())
    } else {
        (word.into(), clue.into())
    }
}

/// The words in `text`, if it is several with commas or the like between them.
pub fn series(text: &str) -> Option<Vec<Entry>> {
    let parts = text
        .split([',', ';', '،', '、'])
        .map(|part| without_marker(part.trim_matches([' ', '"'])));
    let parts = Vec::from_iter(parts.filter(|part| !part.is_empty()));
    let is_series = parts.len() > 1
        && parts
            .iter()
            .all(|part| length(part) <= 2 && !part.contains(':'));
    is_series.then(|| parts.iter().map(|part| pair(part, "")).collect())
}

/// The entries in `text`. It has none if it is a title or a remark.
pub fn within(text: &str) -> Vec<Entry> {
    let text = without_marker(text).trim_matches([',', ';', ' ']);
    let divided = DASHES
        .iter()
        .filter_map(|dash| text.split_once(dash))
        .min_by_key(|(word, _)| word.len());
    let is_remark = |text: &str| {
        let is_title =
            length(text) > 1 && text.starts_with(char::is_uppercase) && has_title_word(text);
        is_title || length(text) > LONGEST_PHRASE
    };
    if let Some((clue, word)) = text.split_once('|') {
        // A bar has the clue first, as in a word file.
        vec![pair(word, clue)]
    } else if let Some((word, clue)) = divided {
        Vec::from_iter(Some(pair(word, clue)).filter(|(word, _)| !is_remark(word)))
    } else if let Some(words) = series(text) {
        words
    } else if let Some((word, clue)) = text
        .split_once([',', ';'])
        .filter(|(word, _)| length(word) == 1)
    {
        vec![pair(word.trim_matches('"'), clue.trim_matches([' ', '"']))]
    } else if !is_remark(text) {
        vec![pair(text, "")]
    } else if text.starts_with(char::is_lowercase) && !text.ends_with('.') {
        text.split_whitespace().map(|word| pair(word, "")).collect()
    } else {
        Vec::new()
    }
}
