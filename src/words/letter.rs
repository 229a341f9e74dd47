//! What counts as a letter, and which spellings are the same guess.

use std::borrow::Cow;
use std::num::NonZeroU32;

use unicode_script::Script;

use super::accents::fold;
use super::fingerprint::fixed_hash;
use super::glyph::{keys_for_latin, ordinary_form, script_of};
use super::{Accents, glyphs};

/// One guess: all the spellings that fold to the same text.
///
/// It holds the folded code point, or a hash with the top bit set if there are several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Letter(NonZeroU32);

impl Letter {
    /// The letter that `glyph` is, or `None` for a digit, a space or a sign.
    pub fn of(glyph: &str, accents: &Accents) -> Option<Self> {
        match *glyph.as_bytes() {
            [byte] if byte.is_ascii_alphabetic() => {
                NonZeroU32::new(byte.to_ascii_lowercase().into()).map(Self)
            }
            [_] => None,
            _ => Self::from_folded(&fold(glyph, accents)?),
        }
    }

    /// The letter whose folded spelling is `folded`.
    pub(super) fn from_folded(folded: &str) -> Option<Self> {
        let number = match folded.parse::<char>() {
            Ok(single) => single.into(),
            Err(_) => fixed_hash(folded) as u32 | 1 << 31,
        };
        NonZeroU32::new(number).map(Self)
    }

    /// The letter's bit in a set of a to z, or 0 for any other letter.
    pub(super) fn ascii_bit(self) -> u32 {
        let index = self.0.get().wrapping_sub('a'.into());
        if index < 26 { 1 << index } else { 0 }
    }
}

/// A small set of letters, which allocates nothing for a to z.
#[derive(Clone, Debug, Default)]
pub struct LetterSet {
    /// One bit for each of a to z.
    pub(super) ascii: u32,
    pub(super) others: Vec<Letter>,
}

impl LetterSet {
    /// Whether `letter` is in the set.
    pub fn contains(&self, letter: Letter) -> bool {
        match letter.ascii_bit() {
            0 => self.others.contains(&letter),
            bit => self.ascii & bit != 0,
        }
    }

    /// Adds a letter that is not yet in the set.
    pub fn insert(&mut self, letter: Letter) {
        match letter.ascii_bit() {
            0 => self.others.push(letter),
            bit => self.ascii |= bit,
        }
    }
}

/// The letters of `text`, in order.
pub fn letters(text: &str, accents: &Accents) -> impl Iterator<Item = Letter> {
    glyphs(text).filter_map(move |glyph| Letter::of(glyph, accents))
}

/// `text` with each letter that stands for several, such as ß, œ, ĳ or ﻻ, written as those. A letter
/// that `accents` keep apart stays.
pub fn spelled_out(text: &str, accents: &Accents) -> String {
    let mut spelled = String::new();
    for glyph in glyphs(text) {
        let is_loose_latin = || {
            script_of(glyph) == Script::Latin
                && fold(glyph, accents).is_some_and(|folded| folded.is_ascii())
        };
        match ordinary_form(glyph) {
            Cow::Borrowed(_) if !glyph.is_ascii() && is_loose_latin() => {
                spelled.extend(glyph.chars().next().and_then(keys_for_latin))
            }
            ordinary => spelled += &ordinary,
        }
    }
    spelled
}

#[cfg(test)]
mod tests {
    use unicode_script::UnicodeScript;

    use super::*;
    use crate::words::accents::MAX_CODE_POINTS;

    /// How many different guesses `text` holds.
    fn distinct_letters(text: &str, accents: &Accents) -> usize {
        let mut found: Vec<_> = glyphs(text)
            .map(|g| Letter::of(g, accents).expect(g).0)
            .collect();
        found.sort();
        found.dedup();
        found.len()
    }

    #[test]
    fn these_are_one_guess_by_default() {
        let groups = "eEéÉe\u{301}ệə nñŊ lłŁ oøœ sßẞſ aæå iİı tþ σςΣ αάΆᾳ йЙи\u{306} аа\u{301} иѝ מם اأﺍ یيئى كکﻛ هۀ 日⽇ かカｶ";
        for group in groups.split(' ') {
            assert_eq!(distinct_letters(group, &Accents::Ignored), 1, "{group}");
        }
    }

    #[test]
    fn these_are_two_guesses_even_by_default() {
        for pair in ["ий", "её", "ії", "かが", "ककि", "aа"] {
            assert_eq!(distinct_letters(pair, &Accents::Ignored), 2, "{pair}");
        }
    }

    #[test]
    fn strict_accents_fold_only_case_and_composition() {
        for group in [
            "éÉe\u{301}",
            "ßẞ",
            "σςΣ",
            "iIİ",
            "şșȘ",
            "оо\u{301}",
            "كك\u{64e}",
            "שש\u{5b8}\u{5c1}",
            "ẹ\u{301}Ẹ\u{301}é\u{323}",
        ] {
            assert_eq!(distinct_letters(group, &Accents::Strict), 1, "{group}");
        }
        assert_eq!(distinct_letters("eéèẹẹ\u{301}sßαά", &Accents::Strict), 9);
    }

    #[test]
    fn only_the_letters_named_are_kept_apart() {
        let accents = "Ñâ".parse().unwrap();
        for (text, guesses) in [("ñÑ", 1), ("nñ", 2), ("oó", 1), ("âấ", 1), ("aáấ", 2)] {
            assert_eq!(distinct_letters(text, &accents), guesses, "{text}");
        }
    }

    #[test]
    fn signs_and_towers_of_marks_are_not_letters() {
        let tower = format!("e{}", "\u{301}".repeat(MAX_CODE_POINTS));
        assert_eq!(
            letters(&format!("7&’ʻーⅣǃ👩‍💻{tower}"), &Accents::Ignored).count(),
            0
        );
    }

    #[test]
    fn every_latin_letter_is_on_a_us_keyboard() {
        let latin = ('\0'..=char::MAX).filter(|c| c.script() == Script::Latin);
        let folded: Vec<_> = latin
            .filter_map(|c| fold(&c.to_string(), &Accents::Ignored))
            .collect();
        assert!(folded.len() > 1000);
        assert!(
            folded
                .iter()
                .all(|key| matches!(key.as_bytes(), [b'a'..=b'z']))
        );
    }
}
