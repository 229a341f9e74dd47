//! Scripts whose letters are syllables, typed with several keys: Hangul, kana, Thai, Indic and others.

use unicode_normalization::UnicodeNormalization;
use unicode_script::Script;

use super::accents::fold;
use super::glyph::script_of;
use super::{Accents, glyphs};

/// The keys for each consonant that can close a Hangul syllable, in Unicode's order.
const HANGUL_FINALS: [&str; 27] = [
    "ㄱ", "ㄲ", "ㄱㅅ", "ㄴ", "ㄴㅈ", "ㄴㅎ", "ㄷ", "ㄹ", "ㄹㄱ", "ㄹㅁ", "ㄹㅂ", "ㄹㅅ", "ㄹㅌ",
    "ㄹㅍ", "ㄹㅎ", "ㅁ", "ㅂ", "ㅂㅅ", "ㅅ", "ㅆ", "ㅇ", "ㅈ", "ㅊ", "ㅋ", "ㅌ", "ㅍ", "ㅎ",
];
/// Forms of a letter that are typed with its key, and those keys: Hangul's doubled consonants, small
/// kana, and the consonants that close a Malayalam or Bengali word.
const DOUBLED: [&str; 2] = [
    "\u{1101}\u{1104}\u{1108}\u{110a}\u{110d}",
    "\u{1100}\u{1103}\u{1107}\u{1109}\u{110c}",
];
const VARIANTS: [&str; 2] = ["ぁぃぅぇぉっゃゅょゎൺൻർൽൾৎ", "あいうえおつやゆよわണനരലളত"];
const FIRST_HANGUL_FINAL: u32 = 0x11a8;

/// The keys that type one syllable, in order.
pub struct Keys(String);

impl Keys {
    /// The keys of `glyph`, or `None` if it is not a letter of such a script.
    pub fn of(glyph: &str) -> Option<Self> {
        // One byte is ASCII, which spares most guesses the Unicode tables.
        if glyph.len() <= 1 {
            return None;
        }
        Self::look_up(glyph)
    }

    /// Works out the keys of `glyph` from its script and its decomposition.
    #[inline(never)]
    fn look_up(glyph: &str) -> Option<Self> {
        use Script::{Arabic, Armenian, Cyrillic, Georgian, Greek, Han, Hebrew, Latin};
        if glyph.is_ascii()
            || matches!(
                script_of(glyph),
                Latin | Greek | Cyrillic | Hebrew | Arabic | Armenian | Georgian | Han
            )
        {
            return None;
        }
        let mut keys = String::new();
        for part in fold(glyph, &Accents::Ignored)?.nfd() {
            let code = u32::from(part);
            match HANGUL_FINALS.get(code.wrapping_sub(FIRST_HANGUL_FINAL) as usize) {
                Some(consonants) => keys.extend(consonants.nfkd()),
                // Ethiopic has a row of eight syllables for each consonant key.
                None if (0x1200..0x1358).contains(&code) => keys.extend(char::from_u32(code & !7)),
                // Tibetan writes a consonant under another in a form of its own.
                None if (0xf90..=0xfb9).contains(&code) => keys.extend(char::from_u32(code - 0x50)),
                None => keys.push(part),
            }
        }
        Some(Self(keys.chars().flat_map(unshifted).collect()))
    }

    /// Whether the syllable `glyph` starts with these keys.
    pub fn start(&self, glyph: &str) -> bool {
        Self::of(glyph).is_some_and(|whole| whole.0.starts_with(&self.0))
    }

    /// Whether these keys are anywhere in the syllable `glyph`.
    pub fn are_in(&self, glyph: &str) -> bool {
        Self::of(glyph).is_some_and(|whole| whole.0.contains(&self.0))
    }

    /// Whether they only ever follow another key, as a vowel sign does.
    pub fn are_dependent(&self) -> bool {
        let is_hangul_vowel = self
            .0
            .starts_with(|c| ('\u{1161}'..='\u{1175}').contains(&c));
        is_hangul_vowel || glyphs(&format!("a{}", self.0)).next() != Some("a")
    }
}

/// The key or keys that `part` is a form of.
fn unshifted(part: char) -> impl Iterator<Item = char> {
    let key_in = |[forms, keys]: [&str; 2]| {
        forms
            .chars()
            .zip(keys.chars())
            .find(|(form, _)| *form == part)
            .map(|(_, key)| key)
    };
    key_in(DOUBLED)
        .into_iter()
        .chain([key_in(DOUBLED).or(key_in(VARIANTS)).unwrap_or(part)])
}
