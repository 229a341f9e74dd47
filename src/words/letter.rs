//! What counts as a letter, and which spellings are the same guess.

use std::num::NonZeroU32;

use unicode_normalization::UnicodeNormalization;
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use super::Accents;
use super::fingerprint::fixed_hash;
use crate::text;

/// No script stacks more code points than this in a letter. Guesses are echoed, so it is a bound.
const MOST_CODE_POINTS: usize = 16;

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
    fn ascii_bit(self) -> u32 {
        let place = self.0.get().wrapping_sub('a'.into());
        if place < 26 { 1 << place } else { 0 }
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

/// Splits one line of text into what a reader sees as single characters.
pub fn glyphs(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let length = match text.as_bytes() {
            // ASCII never combines with ASCII, which spares most text the Unicode tables.
            [0..0x80] | [0..0x80, 0..0x80, ..] => 1,
            _ => text.graphemes(true).next()?.len(),
        };
        let glyph;
        (glyph, text) = text.split_at(length);
        Some(glyph)
    })
}

/// The letters of `text`, in order.
pub fn letters(text: &str, accents: &Accents) -> impl Iterator<Item = Letter> {
    glyphs(text).filter_map(move |glyph| Letter::of(glyph, accents))
}

/// `text` as it is typed without the keys for ß, æ and œ, if it has any of them.
pub fn spelled_out(text: &str) -> Option<String> {
    text.contains(['ß', 'ẞ', 'æ', 'Æ', 'œ', 'Œ']).then(|| {
        text.to_lowercase()
            .replace('ß', "ss")
            .replace('æ', "ae")
            .replace('œ', "oe")
    })
}

/// The script that `glyph` is written in.
pub(super) fn script_of(glyph: &str) -> Script {
    glyph.chars().next().map_or(Script::Unknown, |c| c.script())
}

/// The one spelling that stands for every way to type `glyph`, or `None` if it is not a letter.
pub(super) fn fold(glyph: &str, accents: &Accents) -> Option<String> {
    let parts: Vec<char> = glyph.nfd().take(MOST_CODE_POINTS + 1).collect();
    let (&first, marks) = parts.split_first()?;
    let script = first.script();
    let is_sign = first.is_numeric() || matches!(script, Script::Common | Script::Inherited);
    if !first.is_alphabetic() || is_sign || parts.len() > MOST_CODE_POINTS {
        return None;
    }
    let base = fold_case(first);
    let without = |unwanted: &[char]| -> String {
        let wanted = |c: &char| !text::is_shaping(*c) && !unwanted.contains(c);
        [base]
            .into_iter()
            .chain(marks.iter().copied().filter(wanted))
            .nfc()
            .collect()
    };
    Some(match (accents, script) {
        (Accents::Apart(kept), _) => return fold_except(glyph, kept),
        // The dot of Turkish İ is the dot that i already has.
        (Accents::Strict, _) if base == 'i' => without(&['\u{307}']),
        (Accents::Ignored, Script::Latin) => keyboard_letter(base)?.into(),
        (Accents::Ignored, Script::Greek | Script::Arabic) => base.into(),
        (Accents::Ignored, Script::Hebrew) => medial_form(base).into(),
        // A mark that composes makes a letter (й); the others, and the grave, only show stress.
        (Accents::Ignored, Script::Cyrillic) => without(&['\u{300}']).chars().next()?.into(),
        _ => without(&[]),
    })
}

/// As `fold` with accents ignored, except for the letters in `kept`. With â kept, ấ is â.
fn fold_except(glyph: &str, kept: &str) -> Option<String> {
    let strict = fold(glyph, &Accents::Strict)?;
    let is_part = |letter: &&str| letter.nfd().all(|part| strict.nfd().any(|own| own == part));
    let closest = glyphs(kept)
        .filter(is_part)
        .max_by_key(|letter| letter.nfd().count());
    closest
        .map(String::from)
        .or_else(|| fold(glyph, &Accents::Ignored))
}

/// Lower case by way of upper case, which also unites ς with σ and ı with i.
fn fold_case(c: char) -> char {
    /// The character that `mapping` yields, unless it yields several, as ß does.
    fn single(mut mapping: impl ExactSizeIterator<Item = char>) -> Option<char> {
        mapping.next().filter(|_| mapping.len() == 0)
    }
    let upper = single(c.to_uppercase()).unwrap_or(c);
    single(upper.to_lowercase()).unwrap_or(c)
}

/// The key of a US keyboard for a Latin letter. A click such as ǃ has none, so it is a sign.
fn keyboard_letter(base: char) -> Option<char> {
    let ascii = match base {
        'ə' | 'ǝ' => "e",
        _ => deunicode::deunicode_char(base)?,
    };
    ascii
        .chars()
        .find(char::is_ascii_alphabetic)
        .map(|c| c.to_ascii_lowercase())
}

/// The ordinary form of a Hebrew letter that has another at the end of a word.
fn medial_form(c: char) -> char {
    match c {
        'ך' => 'כ',
        'ם' => 'מ',
        'ן' => 'נ',
        'ף' => 'פ',
        'ץ' => 'צ',
        _ => c,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
        let groups =
            "eEéÉe\u{301}ệə nñŊ lłŁ oøœ sßẞſ aæå iİı tþ σςΣ αάΆᾳ йЙи\u{306} аа\u{301} иѝ מם اأ";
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
        for group in ["éÉe\u{301}", "ßẞ", "σςΣ", "iIİ", "ẹ\u{301}Ẹ\u{301}é\u{323}"] {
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
        let tower = format!("e{}", "\u{301}".repeat(MOST_CODE_POINTS));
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
