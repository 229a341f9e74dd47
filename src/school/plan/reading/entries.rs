//! The entries in a line or in a cell.

use super::header::heads_remarks;
use super::labels::{is_reminder, length};
use crate::school::cells::without_marker;
use crate::school::plan::Entry;
use crate::words::import::names::has_title_word;

/// What sets a word off from its clue.
const DASHES: [&str; 5] = [" - ", " – ", " — ", ": ", " = "];
/// What stands before the last word of a series.
const AND: [&str; 4] = [" and ", " y ", " et ", " und "];
/// Anything with more words is no word to spell.
const MAX_PHRASE_LEN: usize = 4;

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
    let last_two = text.rsplit_once(',').and_then(|(start, end)| {
        let (a, b) = AND.iter().find_map(|and| end.split_once(and))?;
        Some(format!("{start},{a},{b}"))
    });
    let parts = last_two
        .as_deref()
        .unwrap_or(text)
        .split([',', ';', '،', '、'])
        .map(|part| without_marker(part.trim_matches([' ', '"'])));
    let parts: Vec<_> = parts.filter(|part| !part.is_empty()).collect();
    let is_series = parts.len() > 1
        && parts
            .iter()
            .all(|part| length(part) <= 2 && !part.contains(':'));
    is_series.then(|| parts.iter().map(|part| pair(part, "")).collect())
}

/// The entries in `text`. It has none if it is a title or a remark.
pub fn within(text: &str) -> Vec<Entry> {
    if text.contains('\n') {
        return text.lines().flat_map(within).collect();
    }
    let text = without_marker(text).trim_matches([',', ';', ' ']);
    let divided = DASHES
        .iter()
        .filter_map(|dash| text.split_once(dash))
        .min_by_key(|(word, _)| word.len());
    let is_remark = |text: &str| {
        let is_title =
            length(text) > 1 && text.starts_with(char::is_uppercase) && has_title_word(text);
        is_title || is_reminder(text) || length(text) > MAX_PHRASE_LEN
    };
    if let Some((clue, word)) = text.split_once('|') {
        // A bar has the clue first, as in a word file.
        vec![pair(word, clue)]
    } else if let Some((word, clue)) = divided {
        let is_label = word.starts_with(char::is_uppercase) && heads_remarks(word);
        Some(pair(word, clue))
            .filter(|(word, _)| !is_label && !is_remark(word))
            .into_iter()
            .collect::<Vec<_>>()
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
