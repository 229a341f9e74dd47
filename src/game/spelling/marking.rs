//! Whether an attempt is right: the one comparison of what was typed with an accepted spelling.

use super::symbols::{Placed, Symbol, WrittenLetter, symbols};
use super::{Spelling, answers};
use crate::words;

/// Whether `typed` is a right way to spell `entry`, or a list of several such ways.
pub fn is_right(typed: &str, entry: &str, spelling: &Spelling) -> bool {
    let answers = answers(entry);
    let answers = answers.iter().chain(&spelling.accepted);
    let answers: Vec<_> = answers
        .map(|form| symbols(form, &spelling.accents))
        .collect();
    let position = |typed: &[Placed]| {
        answers
            .iter()
            .position(|answer| difference(typed, answer, spelling).is_none())
    };
    let typed = symbols(typed, &spelling.accents);
    let mut given = Vec::new();
    let is_another = |part: &[Placed]| {
        let fresh = position(part).filter(|index| !given.contains(index));
        given.extend(fresh);
        fresh.is_some()
    };
    let mut parts = typed.split(|(_, symbol)| matches!(symbol, Symbol::Sign(',' | '/')));
    !typed.is_empty() && (position(&typed).is_some() || parts.all(is_another))
}

/// The position, from 1, of the first character in which `typed` differs from `answer`.
pub fn first_difference(typed: &str, answer: &str, spelling: &Spelling) -> usize {
    let typed_symbols = symbols(typed, &spelling.accents);
    let differing = difference(
        &typed_symbols,
        &symbols(answer, &spelling.accents),
        spelling,
    )
    .and_then(|at| typed_symbols.get(at));
    1 + differing.map_or(words::glyphs(typed).count(), |(glyph, _)| *glyph)
}

/// The index in `typed` at which it stops spelling `answer`, or `None` if it spells just that.
fn difference(typed: &[Placed], answer: &[Placed], spelling: &Spelling) -> Option<usize> {
    let mut at = 0;
    for (_, wanted) in answer {
        if typed
            .get(at)
            .is_some_and(|(_, symbol)| is_match(symbol, wanted, spelling))
        {
            at += 1;
        } else if *wanted != Symbol::Stop {
            return Some(at);
        }
    }
    (at < typed.len()).then_some(at)
}

/// Whether the `typed` symbol will do for the `wanted` one.
fn is_match(typed: &Symbol, wanted: &Symbol, spelling: &Spelling) -> bool {
    match (typed, wanted) {
        (Symbol::Letter(typed), Symbol::Letter(wanted)) => {
            let needs_capital =
                spelling.needs_capitals && wanted.base.is_uppercase() && !wanted.is_in_capitals;
            let lacks_capital = needs_capital && !typed.base.is_uppercase();
            !lacks_capital && (is_form_of(typed, wanted) || is_form_of(wanted, typed))
        }
        (Symbol::Gap | Symbol::Stop, Symbol::Gap | Symbol::Stop) => true,
        (Symbol::Sign('\''), Symbol::Sign('"')) => true,
        _ => typed == wanted,
    }
}

/// Whether `letter` is `other`, its capital, or another way to write it.
fn is_form_of(letter: &WrittenLetter, other: &WrittenLetter) -> bool {
    let has_same_base = match (letter.base, other.base) {
        ('I', 'ı') | ('İ', 'i') | ('S', 'ß') | ('Σ', 'ς') => true,
        // Persian has one letter for these two.
        ('ی', 'ي' | 'ى') => true,
        (base, other) => base == other || base.to_lowercase().eq([other]),
    };
    // Greek is written with no accent in capitals.
    let drops_accent = letter.is_in_capitals && ('Α'..='Ω').contains(&letter.base);
    let has_same_accents = letter.accents == other.accents
        || (drops_accent && letter.accents == other.accents.replace('\u{301}', ""));
    let has_points_of = |letter: &WrittenLetter, other: &WrittenLetter| {
        other
            .points
            .chars()
            .all(|point| letter.points.contains(point))
    };
    has_same_base
        && has_same_accents
        && (has_points_of(letter, other) || has_points_of(other, letter))
}
