//! The ways in which a whole answer may be written, and keeping it out of its clue.

use crate::text::is_unspaced;
use crate::words::{self, Accents, Letter};

/// What stands in a clue for the answer.
pub const BLANK: &str = "___";

/// Each glyph of `text`, and whether it is in round brackets that have letters outside them.
pub fn bracketed(text: &str) -> Vec<(&str, bool)> {
    let mut glyphs: Vec<_> = words::glyphs(text).map(|glyph| (glyph, false)).collect();
    let mut opened = Vec::new();
    for at in 0..glyphs.len() {
        match glyphs[at].0 {
            "(" | "（" => opened.push(at),
            ")" | "）" => glyphs[opened.pop().unwrap_or(at)..at]
                .iter_mut()
                .for_each(|glyph| glyph.1 = true),
            _ => {}
        }
    }
    if !glyphs
        .iter()
        .any(|&(glyph, is_inside)| !is_inside && Letter::of(glyph, &Accents::Ignored).is_some())
    {
        for glyph in glyphs.iter_mut() {
            glyph.1 = false;
        }
    }
    glyphs
}

/// Whether `text` has only one spelling, because it has no brackets and no letter to spell out.
pub fn is_plain(text: &str) -> bool {
    text.is_ascii() && !text.contains('(')
}

/// The letters of `text` in every way that it may be typed: without what is in brackets and with
/// it, and with ß or œ as one letter and spelled out.
pub fn spellings(text: &str, accents: &Accents) -> Vec<Box<[Letter]>> {
    if is_plain(text) {
        return vec![words::letters(text, accents).collect()];
    }
    let outside: String = bracketed(text)
        .into_iter()
        .filter(|(_, is_inside)| !is_inside)
        .map(|(glyph, _)| glyph)
        .collect();
    let mut spellings = Vec::new();
    for text in [&outside, text]
        .into_iter()
        .take(1 + usize::from(outside != text))
    {
        spellings.push(words::letters(text, accents).collect());
        spellings.push(words::letters(&words::spelled_out(text, accents), accents).collect());
    }
    spellings.dedup();
    spellings
}

/// `clue` with a blank wherever it has `answer` as a word, if it has it anywhere.
pub fn blanked(clue: &str, answer: &str) -> Option<String> {
    replace_word(clue, answer, BLANK)
}

/// `clue` with `blank` wherever it has `answer` as a whole word, if it has that at all.
pub fn replace_word(clue: &str, answer: &str, blank: &str) -> Option<String> {
    let answers = spellings(answer, &Accents::Ignored);
    let mut end = 0;
    let locate = |glyph: &str| {
        end += glyph.len();
        Some((
            Letter::of(glyph, &Accents::Ignored)?,
            end - glyph.len()..end,
        ))
    };
    let letters: Vec<_> = words::glyphs(clue).filter_map(locate).collect();
    let is_word_edge = |at: usize| {
        let (Some((_, before)), Some((_, after))) =
            (letters.get(at.wrapping_sub(1)), letters.get(at))
        else {
            return true;
        };
        before.end < after.start
            || [before, after]
                .iter()
                .any(|glyph| clue[glyph.start..].starts_with(is_unspaced))
    };

    let mut blanked = String::new();
    let mut copied = 0;
    let mut at = 0;
    while at < letters.len() {
        let is_here = |answer: &&[Letter]| {
            let here = letters[at..]
                .iter()
                .map(|(letter, _)| letter)
                .take(answer.len());
            is_word_edge(at) && here.eq(*answer) && is_word_edge(at + answer.len())
        };
        let length = answers
            .iter()
            .map(|answer| &**answer)
            .filter(is_here)
            .map(<[_]>::len)
            .max()
            .unwrap_or(0);
        if length > 0 {
            blanked.extend([&clue[copied..letters[at].1.start], blank]);
            copied = letters[at + length - 1].1.end;
        }
        at += length.max(1);
    }
    (copied > 0).then(|| blanked + &clue[copied..])
}
