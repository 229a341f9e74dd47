//! From an entry, as a teacher writes it, to every spelling that is accepted.
//!
//! ```text
//! entry -> synonyms -> without notes -> with and without brackets -> each reading of the slashes
//! ```

mod brackets;
mod endings;
mod notes;
mod slashes;
mod word;

use self::brackets::split_outside;

/// Marking an attempt compares at most about this many bytes, since it holds up other players.
const MAX_BYTES: usize = 4096;
const MAX_ANSWERS: usize = 64;
/// For the same reason, the notation of an entry of more bytes than this is not worked out.
const MAX_LEN_WITH_NOTATION: usize = 400;
/// A part with more words than this, in an entry that ends with a stop, is a clause of a sentence.
const MAX_WORDS_IN_SYNONYM: usize = 3;
/// With one of these, commas are those of a phrase, as in `cool, calm and collected`.
const ANDS: [&str; 5] = ["and", "&", "et", "und", "y"];

/// Every right way to spell `entry`, starting with itself.
pub fn answers(entry: &str) -> Vec<String> {
    if is_taken_whole(entry) {
        return vec![entry.to_owned()];
    }
    let variants = synonyms(entry).flat_map(|synonym| brackets::variants(&synonym));
    let forms = variants.flat_map(|variant| {
        let mut forms = slashes::readings(&variant);
        forms.extend(variant.contains('/').then_some(variant));
        forms
    });
    distinct(std::iter::once(entry.to_owned()).chain(forms), entry)
}

/// The words of `entry` with no notation at all: one for each synonym, choice and ending.
pub fn plain_forms(entry: &str) -> Vec<String> {
    if is_taken_whole(entry) {
        return vec![entry.to_owned()];
    }
    let bare =
        synonyms(entry).filter_map(|synonym| brackets::variants(&synonym).into_iter().next());
    let forms = distinct(bare.flat_map(|text| slashes::readings(&text)), entry);
    if forms.is_empty() {
        vec![entry.to_owned()]
    } else {
        forms
    }
}

/// The one form of `entry` that is said aloud.
pub fn spoken(entry: &str) -> String {
    plain_forms(entry).swap_remove(0)
}

/// `entry` with semicolons for its commas, if those may stand between synonyms. Only its author
/// knows, since `sofa, couch` is written just as `go, went, gone` is.
pub fn as_synonyms(entry: &str) -> Option<String> {
    let is_comma = |c| matches!(c, ',' | '，' | '、' | '،');
    if !entry.contains(is_comma) || is_taken_whole(entry) {
        return None;
    }
    let has_commas = |synonym: String| {
        let parts = split_outside(&synonym, is_comma);
        parts.iter().filter(|part| has_letters(part)).count() > 1
    };
    let parts = split_outside(entry, is_comma);
    let is_exclaimed = entry.contains(['?', '!', '？', '！', '؟', '。']);
    let is_phrase = entry
        .split(' ')
        .any(|word| ANDS.iter().any(|and| word.eq_ignore_ascii_case(and)));
    if is_exclaimed || is_phrase || is_sentence(entry, &parts) || !synonyms(entry).any(has_commas) {
        return None;
    }
    let mut parts = parts.into_iter();
    let mut joined = parts.next()?.to_owned();
    for part in parts {
        let last = joined.rsplit(';').next().unwrap_or_default();
        let is_note = !notes::without_notes(&format!("{last},{part}")).contains(',');
        let is_in_number = part.starts_with(|c: char| c.is_ascii_digit());
        joined.push(if is_note || is_in_number { ',' } else { ';' });
        joined.push_str(part);
    }
    Some(joined)
}

/// Whether `entry` is its only spelling, as one plain word is, or a whole passage.
fn is_taken_whole(entry: &str) -> bool {
    entry.len() > MAX_LEN_WITH_NOTATION || entry.chars().all(char::is_alphabetic)
}

/// The parts of `entry` between its semicolons, each without its notes.
fn synonyms(entry: &str) -> impl Iterator<Item = String> {
    let mut parts = split_outside(entry, |c| matches!(c, ';' | '；' | '؛'));
    if is_sentence(entry, &parts) {
        parts = vec![entry];
    } else if !notes::is_marked_ending(entry) {
        parts.retain(|part| !notes::is_marked_ending(part.trim()));
    }
    parts.into_iter().map(notes::without_notes)
}

/// Whether `entry` is a sentence, so that its `parts` are clauses.
fn is_sentence(entry: &str, parts: &[&str]) -> bool {
    let is_long = |part: &&str| part.split_whitespace().count() > MAX_WORDS_IN_SYNONYM;
    entry.starts_with(char::is_uppercase)
        && entry.ends_with(['.', '?', '!'])
        && parts.iter().any(is_long)
}

/// Those of the `forms` of `entry` that could be typed, each once, and within the bounds.
fn distinct(forms: impl Iterator<Item = String>, entry: &str) -> Vec<String> {
    let max = MAX_ANSWERS.min(1 + MAX_BYTES / entry.len().max(1));
    let mut kept = Vec::new();
    for form in forms.take(2 * max) {
        if kept.len() < max && has_letters(&form) && !kept.contains(&form) {
            kept.push(form);
        }
    }
    kept
}

/// Whether `text` could be an attempt.
fn has_letters(text: &str) -> bool {
    text.contains(char::is_alphabetic)
}
