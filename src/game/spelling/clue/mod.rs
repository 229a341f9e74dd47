//! Keeps a word that is to be spelt out of its clue.

mod inflections;

use self::inflections::{Likeness, likeness};
use super::answers::plain_forms;
use super::{is_listed, small_words};
use crate::game::answer::{self, BLANK};
use crate::text::is_unspaced;
use crate::words::{self, Accents};

/// An entry with more words of its own than this is a sentence, and is blanked only as a whole.
const MAX_KEY_WORDS: usize = 3;
/// This many forms of an entry are looked for, and this many of their words, since dealing holds up
/// a room.
const MAX_FORMS: usize = 8;
/// A clue of this many words is taken for a sentence, even with no stop.
const WORDS_IN_SENTENCE: usize = 4;
/// More bytes than this after a blank are the rest of a compound, which still says something.
const MAX_ENDING_LEN: usize = 4;
/// Any of these shows that a clue is in English, and so has only English endings.
const ENGLISH: &str =
    "the is are my she he it and to of you we they with his her this that have has";

/// A clue as a pupil gets it.
pub struct BlankedClue {
    pub text: String,
    /// Whether it still has something like the word, which could not be blanked safely.
    pub is_telling: bool,
}

impl BlankedClue {
    /// `clue` with a blank for each form of `entry`, and for each inflection of one. An ending stays,
    /// so that `My ___s are kind` does not ask for `friends`.
    pub fn new(clue: &str, entry: &str) -> Self {
        let mut forms = plain_forms(entry);
        forms.truncate(MAX_FORMS);
        forms.sort_by_key(|form| std::cmp::Reverse(form.len()));
        let mut text = clue.to_owned();
        let phrases = forms.iter().filter(|form| !is_one_spaced_word(form));
        for phrase in phrases
            .cloned()
            .chain(forms.iter().filter_map(|form| unspaced_stem(form)))
        {
            text = answer::blanked(&text, &phrase).unwrap_or(text);
        }

        let mut keys = Vec::new();
        for key in forms.iter().flat_map(|form| key_words(form)) {
            if keys.len() < MAX_FORMS && !keys.contains(&key) {
                keys.push(key);
            }
        }
        let all_words: Vec<_> = words_in(clue).map(str::to_lowercase).collect();
        let is_english = all_words.iter().any(|word| is_listed(ENGLISH, word));
        let is_sentence = all_words.len() >= WORDS_IN_SENTENCE || clue.ends_with(['.', '?', '!']);
        let mut blanked = Self {
            text: String::new(),
            is_telling: false,
        };
        for run in runs(&text) {
            match keys
                .iter()
                .filter_map(|key| likeness(run, key, is_english))
                .min()
            {
                Some(Likeness::Sure(part)) => blanked.push_blank(run, part),
                // In a shorter clue it is all that there is to go on: a translation, or the base form.
                Some(Likeness::Likely(part)) if is_sentence => blanked.push_blank(run, part),
                found => {
                    blanked.is_telling |= found.is_some();
                    blanked.text.push_str(run);
                }
            }
        }
        blanked
    }

    /// Adds `word`, with a blank between this many of its first and last letters.
    fn push_blank(&mut self, word: &str, (before, after): (usize, usize)) {
        let glyphs = Vec::from_iter(words::glyphs(word));
        self.text.extend(glyphs.iter().take(before).copied());
        self.text.push_str(BLANK);
        self.text.extend(
            glyphs
                .iter()
                .skip(glyphs.len().saturating_sub(after))
                .copied(),
        );
    }
}

/// Whether a blanked `clue` gives nothing to go on: it is empty, or is blanks and small words.
pub fn is_empty(clue: &str) -> bool {
    let Some((start, rest)) = clue.split_once(BLANK) else {
        return clue.is_empty();
    };
    let is_ending = |part: &&str| part.len() <= MAX_ENDING_LEN && !part.contains(is_unspaced);
    let after_blanks = rest.split(BLANK).map(|part| {
        let ending = runs(part)
            .next()
            .filter(|run| starts_with_letter(run))
            .filter(is_ending);
        &part[ending.map_or(0, str::len)..]
    });
    let is_gap = |c: char| c.is_whitespace() || c.is_ascii_punctuation() || "’¿¡…".contains(c);
    let mut words = after_blanks
        .chain([start])
        .flat_map(|part| part.split(is_gap));
    words.all(|word| word.is_empty() || small_words::includes(&word.to_lowercase()))
}

/// The words of `form` that are worth hiding one by one: `borrow`, of `to borrow`.
fn key_words(form: &str) -> Vec<&str> {
    let mut keys = Vec::from_iter(words_in(form));
    if keys.len() > 1 {
        keys.retain(|word| {
            word.chars().count() > 1 && !small_words::includes(&word.to_lowercase())
        });
    }
    if keys.len() > MAX_KEY_WORDS {
        keys.clear();
    }
    keys
}

/// The part of a Japanese or Korean verb that its endings follow.
fn unspaced_stem(form: &str) -> Option<String> {
    let is_kana = |c| ('ぁ'..='ゖ').contains(&c);
    let stem = form.strip_suffix('다').or(form
        .strip_suffix(is_kana)
        .filter(|stem| !stem.starts_with(is_kana)))?;
    (!stem.is_empty()).then(|| stem.into())
}

/// Whether `form` is just letters, of a script that has spaces between its words.
fn is_one_spaced_word(form: &str) -> bool {
    runs(form).count() == 1 && !form.contains(is_unspaced)
}

/// The words of `text`.
fn words_in(text: &str) -> impl Iterator<Item = &str> {
    runs(text).filter(|run| starts_with_letter(run))
}

/// `text` in runs of letters, and runs of what is between them.
fn runs(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let is_word = starts_with_letter(text);
        let alike = words::glyphs(text).take_while(|glyph| starts_with_letter(glyph) == is_word);
        let run;
        (run, text) = text.split_at(alike.map(str::len).sum());
        Some(run).filter(|run| !run.is_empty())
    })
}

/// Whether `text` starts with a letter.
fn starts_with_letter(text: &str) -> bool {
    let first = words::glyphs(text).next();
    first.is_some_and(|glyph| words::Letter::of(glyph, &Accents::Ignored).is_some())
}
