//! What counts as a letter, and which spellings are the same guess.

use std::borrow::Cow;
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

/// Splits one line of text into what a reader sees as single characters.
pub fn glyphs(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let length = match text.as_bytes() {
            [] => return None,
            // ASCII never combines with ASCII, which spares most text the Unicode tables.
            [0..0x80] | [0..0x80, 0..0x80, ..] => 1,
            _ => first_glyph_length(text),
        };
        let glyph;
        (glyph, text) = text.split_at(length);
        Some(glyph)
    })
}

/// The length of the first glyph of `text`.
fn first_glyph_length(text: &str) -> usize {
    text.graphemes(true).next().map_or(0, str::len)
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

/// `glyph` in ordinary letters, if it is a ligature or a form for display, as PDFs are full of.
fn ordinary_form(glyph: &str) -> Cow<'_, str> {
    let is_variant = |c: char| {
        let is_letter = c.script() == Script::Han
            || (c.is_alphabetic() && !c.is_numeric() && c.script() != Script::Common);
        // Thai and Lao am would come apart, and is a key of its own.
        is_letter && !matches!(c, 'ำ' | 'ຳ') && !c.nfkd().eq(c.nfd())
    };
    let yiddish = [('װ', "וו"), ('ױ', "וי"), ('ײ', "יי")];
    if let Some((ligature, pair)) = yiddish
        .into_iter()
        .find(|(ligature, _)| glyph.starts_with(*ligature))
    {
        glyph.replace(ligature, pair).into()
    } else if glyph.starts_with(is_variant) {
        glyph.nfkc().collect::<String>().into()
    } else {
        glyph.into()
    }
}

/// The script that `glyph` is written in.
pub(super) fn script_of(glyph: &str) -> Script {
    glyph.chars().next().map_or(Script::Unknown, |c| c.script())
}

/// The one spelling that stands for every way to type `glyph`, or `None` if it is not a letter.
pub(super) fn fold(glyph: &str, accents: &Accents) -> Option<String> {
    let ordinary = ordinary_form(glyph);
    let parts: Vec<char> = glyphs(&ordinary)
        .next()?
        .nfd()
        .take(MOST_CODE_POINTS + 1)
        .collect();
    let (&first, marks) = parts.split_first()?;
    let script = first.script();
    let is_sign = first.is_numeric() || matches!(script, Script::Common | Script::Inherited);
    if !first.is_alphabetic() || is_sign || parts.len() > MOST_CODE_POINTS {
        return None;
    }
    let base = usual_form(fold_case(first), marks);
    let without = |unwanted: &[char]| -> String {
        let wanted = |c: &char| !text::is_shaping(*c) && !unwanted.contains(c);
        // Romanian ș and ț are often typed with a cedilla.
        let marks = marks
            .iter()
            .map(|&mark| if mark == '\u{326}' { '\u{327}' } else { mark });
        [base]
            .into_iter()
            .chain(marks.filter(wanted))
            .nfc()
            .collect()
    };
    // The dot of Turkish İ is the dot that i already has.
    let strict = || without(if base == 'i' { &['\u{307}'] } else { &[] });
    if let Accents::Apart(kept) = accents
        && let Some(letter) = kept.closest_to(&strict())
    {
        return Some(letter.into());
    }
    Some(match script {
        // No one key types a letter with a stress or vowel mark, so those fold even when accents do
        // not. A mark that composes makes a letter (й, أ), other than the grave of stress.
        Script::Cyrillic => without(&['\u{300}']).chars().next()?.into(),
        Script::Hebrew if *accents == Accents::Strict => base.into(),
        Script::Arabic if *accents == Accents::Strict => strict().chars().next()?.into(),
        _ if *accents == Accents::Strict => strict(),
        Script::Latin => keys_for_latin(base)?
            .chars()
            .find(char::is_ascii_alphabetic)?
            .to_ascii_lowercase()
            .into(),
        Script::Greek | Script::Arabic => base.into(),
        Script::Hebrew => medial_form(base).into(),
        _ => strict(),
    })
}

/// The one form of a letter, with these `marks`, that keyboards type in several ways.
fn usual_form(base: char, marks: &[char]) -> char {
    const KATAKANA_AFTER_HIRAGANA: u32 = 0x60;
    match base {
        'ی' | 'ى' => 'ي',
        'ァ'..='ヶ' => char::from_u32(u32::from(base) - KATAKANA_AFTER_HIRAGANA).unwrap_or(base),
        _ => standard_arabic(base, marks),
    }
}

/// The Arabic letter that `base`, with these `marks`, is a variant of, as in Persian and Urdu. Yeh is
/// left as it is, since guessing and spelling each have their own rule for it.
pub fn standard_arabic(base: char, marks: &[char]) -> char {
    match base {
        'ک' => 'ك',
        'ہ' => 'ه',
        'ە' if marks.contains(&'\u{654}') => 'ه',
        'ۃ' => 'ة',
        'ٱ' => 'ا',
        _ => base,
    }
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

/// The keys of a US keyboard for a Latin letter. A click such as ǃ has no letter, so it is a sign.
fn keys_for_latin(letter: char) -> Option<&'static str> {
    match letter {
        'ə' | 'ǝ' | 'Ə' | 'Ǝ' => Some("e"),
        _ => deunicode::deunicode_char(letter),
    }
}

/// The ordinary form of a Hebrew letter that has another at the end of a word.
pub fn medial_form(c: char) -> char {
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
