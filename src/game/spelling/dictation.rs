//! What is said aloud for an entry: its word and, where its clue is one, the sentence with the word
//! in it.

use super::{BlankedClue, spoken};
use crate::game::answer::{self, BLANK};
use crate::text::{self, is_unspaced};

/// What ends a sentence, and what may come after that.
const STOPS: [char; 8] = ['.', '?', '!', '。', '？', '！', '؟', '।'];
const CLOSERS: [char; 7] = ['"', '\'', '”', '’', '»', '“', '」'];
/// What teachers type for a gap.
const GAPS: [&str; 4] = ["__", "---", "…", "..."];
/// What comes between a word and its definition.
const LEAD_INS: [&str; 5] = [":", "- ", "–", "—", "means "];

/// A word to be said aloud, and never shown.
#[derive(Clone, Debug, PartialEq)]
pub struct Dictation {
    pub word: String,
    pub sentence: Option<String>,
}

impl Dictation {
    /// The dictation of an `entry` with this `clue`, which may be empty.
    pub fn new(entry: &str, clue: &str) -> Self {
        let word = spoken(entry);
        let mut sentence = without_notes(clue);
        if !uses(&sentence, entry) || sentence.contains(BLANK) {
            sentence = filled(&sentence, &word);
        }
        let is_fit = is_sentence(&sentence) && uses(&sentence, entry);
        Self {
            sentence: is_fit.then_some(sentence),
            word,
        }
    }
}

/// `clue` without what is in brackets, which is for the eye: a translation, or a base form.
fn without_notes(clue: &str) -> String {
    let glyphs = answer::bracketed(clue).into_iter();
    let outside = glyphs.filter(|&(glyph, is_inside)| !is_inside && !matches!(glyph, ")" | "）"));
    let text = text::tidy(&outside.map(|(glyph, _)| glyph).collect::<String>());
    text.strip_suffix(" .")
        .map_or(text.clone(), |start| format!("{start}."))
}

/// `clue` with `word` in the gap that its author has left for it, if there is just one. A gap inside a word, as in
/// `fr___d`, is not for all of it.
fn filled(clue: &str, word: &str) -> String {
    let gap = GAPS.iter().find_map(|gap| clue.find(gap));
    let Some((before, rest)) = gap.map(|at| clue.split_at(at)) else {
        return clue.into();
    };
    let sign = rest.chars().next().unwrap_or_default();
    let after = rest.trim_start_matches(sign);
    let after = if after.starts_with("..") {
        after.trim_start_matches('.')
    } else {
        after
    };
    if before.ends_with(is_spaced_letter) || GAPS.iter().any(|gap| after.contains(gap)) {
        return clue.into();
    }
    [before, word, after].concat()
}

/// Whether `clue` is written as a sentence is. Teachers often leave the stop out.
fn is_sentence(clue: &str) -> bool {
    let has_stop = clue.trim_end_matches(CLOSERS).trim_end().ends_with(STOPS);
    let fewest_words = match has_stop {
        true if clue.contains(is_unspaced) => 1,
        true => 2,
        false if clue.starts_with(char::is_uppercase) => 3,
        false => 4,
    };
    !clue.contains(['_', '=']) && clue.split(' ').count() >= fewest_words
}

/// Whether `sentence` has `entry` in it, perhaps with an ending, other than at the head of a definition.
fn uses(sentence: &str, entry: &str) -> bool {
    let blanked = BlankedClue::new(sentence, entry).text;
    let Some((before, after)) = blanked.split_once(BLANK) else {
        return false;
    };
    let after = after.trim_start_matches(char::is_alphabetic).trim_start();
    let is_defined = before.is_empty() && LEAD_INS.iter().any(|lead_in| after.starts_with(lead_in));
    !is_defined && !before.ends_with(is_spaced_letter)
}

/// Whether `c` is a letter of a script that has spaces between its words.
fn is_spaced_letter(c: char) -> bool {
    c.is_alphabetic() && !is_unspaced(c)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sentence_is_said_with_its_word_in_it() {
        for (entry, clue, sentence) in [
            ("their", "It is their dog.", "It is their dog."),
            ("their", "It is _____ dog.", "It is their dog."),
            ("friend", "My ___s are kind", "My friends are kind"),
            ("friend", "My friends are kind", "My friends are kind"),
            ("there", "Put it over …..", "Put it over there"),
            ("door", "Shut the ---- please.", "Shut the door please."),
            (
                "door",
                "Wait ... the door is shut.",
                "Wait ... the door is shut.",
            ),
            ("cat", "The cat sat", "The cat sat"),
            ("run", "“Run away!”", "“Run away!”"),
            ("Hund", "Ich habe einen ___ (dog).", "Ich habe einen Hund."),
            ("colour / color", "What ___ is it?", "What colour is it?"),
            ("猫", "猫が好きです。", "猫が好きです。"),
        ] {
            let said = Dictation::new(entry, clue).sentence;
            assert_eq!(said.as_deref(), Some(sentence), "{clue}");
        }
    }

    #[test]
    fn a_definition_or_a_translation_is_not_said() {
        for (entry, clue) in [
            ("cat", ""),
            ("cat", "A small animal that purrs."),
            ("cat", "Cat: a small animal that purrs."),
            ("cat", "cat - a small animal"),
            ("cat", "Cats: small furry pets"),
            ("happy", "The opposite of unhappy"),
            ("making", "make + ing = making"),
            ("friend", "My fr___d is kind."),
            ("apple", "A kind of fruit..."),
            ("huge", "Huge means very big."),
            ("le chien", "the dog"),
            ("le restaurant", "the restaurant"),
            ("Comment ça va ?", "How are you?"),
            ("cat", "It is spelt c _ t, you see."),
            ("salt", "Pass the ___ and the ___."),
        ] {
            assert_eq!(Dictation::new(entry, clue).sentence, None, "{clue}");
        }
    }
}
