//! What a list says about a word, and nobody is expected to type: its gender, its plural, its
//! pronunciation, or a star beside it.

use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

use super::brackets::{self, CLOSING, OPENING};
use super::endings::{self, Kind};

/// Dictionaries' labels, which count as notes after a word even with no brackets.
const LABELS: &str = "m f n nt pl sg mf m/f nm nf n.m n.f mpl fpl m.pl f.pl adj adv vb prep conj";
/// The plurals of German nouns, as they are written after a comma.
const PLURALS: &str = "e en er n nen s se";

/// `text` without its notes. One that gives a second form, as in `heureux, -euse`, is put in the
/// word's brackets.
pub fn without_notes(text: &str) -> String {
    let text = without_pronunciation(text.trim_matches(is_decoration)).replace(",-", ", -");
    let words = brackets::words(&text);
    let mut kept: Vec<String> = Vec::new();
    for (at, word) in words.iter().enumerate() {
        let is_last = words[at + 1..].iter().all(|next| next.starts_with(OPENING));
        let Some(last) = kept.last_mut().filter(|last| is_note(word, last, is_last)) else {
            kept.push(without_notes_in(word));
            continue;
        };
        last.truncate(last.trim_end_matches(',').len());
        if let Some(ending) = second_form(last, word) {
            *last = format!("{last}({ending})");
        }
        if word.ends_with(',') {
            last.push(',');
        }
    }
    kept.join(" ")
}

/// Whether `text` starts as a dictionary's ending does: `-e`, or `¨-er` for an umlaut too.
pub fn is_marked_ending(text: &str) -> bool {
    let is_umlaut = text.starts_with("\"-") || text.starts_with("\"e") && text.len() < 4;
    (is_umlaut || text.starts_with(['-', '–', '‑', '¨', '⸚', '~', '=']))
        && !text.contains(char::is_numeric)
}

/// Whether `word`, which may be the last, is a note on the word `before` it.
fn is_note(word: &str, before: &str, is_last: bool) -> bool {
    let follows_comma = before.ends_with(',');
    let (before, word) = (before.trim_end_matches(','), word.trim_end_matches(','));
    let is_among = |list: &str| list.split(' ').any(|own| own == word.trim_end_matches('.'));
    if let Some(("", inside, "")) = brackets::around(word) {
        let is_round = word.starts_with(['(', '（']);
        return !is_round || is_marked_ending(inside) || second_form(before, inside).is_some();
    }
    let is_plural = before.starts_with(char::is_uppercase) && is_among(PLURALS);
    let is_ending = is_plural || second_form(before, word).is_some();
    let may_be_note = (follows_comma || is_last)
        && before.ends_with(|c: char| c.is_alphabetic() || CLOSING.contains(&c));
    may_be_note
        && (is_marked_ending(word) || is_among(LABELS) || (follows_comma && is_last && is_ending))
}

/// The ending in `note`, if it gives the feminine of `word` and so a second right spelling. After a
/// capital, `-e` is a German plural.
fn second_form<'a>(word: &str, note: &'a str) -> Option<&'a str> {
    let ending = note.trim_matches(|c| c == ',' || OPENING.contains(&c) || CLOSING.contains(&c));
    let (_, kind) = endings::attach(word, ending)?;
    let is_plural = word.starts_with(char::is_uppercase)
        && PLURALS
            .split(' ')
            .chain(["es"])
            .any(|own| own == ending.trim_start_matches('-'));
    // With no hyphen, these are more often words: `give (in)`, `laver (se)`, `ir (a)`.
    let may_be_word = ["in", "se", "le", "te", "ne", "as", "es"].contains(&ending)
        || (ending == "a" && !word.ends_with('o'));
    (kind == Kind::Feminine && !is_plural && !may_be_word).then_some(ending)
}

/// `word` without a note that is joined on, as in `maison[f]`. The sign in `Lehrer*in` or
/// `étudiant·e` becomes the slash that it stands for.
fn without_notes_in(word: &str) -> String {
    if let Some((before, _, "")) = brackets::around(word)
        && !before.is_empty()
        && !word.ends_with([')', '）'])
    {
        return before.into();
    }
    match word.split_once(['*', ':', '_', '·']) {
        Some((stem, ending)) if endings::attach(stem, ending).is_some() => {
            format!("{stem}/{ending}")
        }
        _ => word.into(),
    }
}

/// `text` without a pronunciation between slashes, as in `friend /frend/`.
fn without_pronunciation(text: &str) -> String {
    let Some((before, rest)) = text.split_once(" /") else {
        return text.into();
    };
    let is_tight = |inside: &str| !inside.is_empty() && inside.trim() == inside;
    match rest.split_once('/') {
        Some((inside, after)) if is_tight(inside) && !after.starts_with(char::is_alphabetic) => {
            format!("{before}{after}")
        }
        _ => text.into(),
    }
}

/// Whether `c` is a space, a bullet, a star or a picture, which at either end of an entry only marks it.
fn is_decoration(c: char) -> bool {
    let is_picture = c.general_category() == GeneralCategory::OtherSymbol && c != '°';
    is_picture || c.is_whitespace() || "•·◦‣*†‡:,\u{fe0f}".contains(c)
}
