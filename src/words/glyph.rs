//! Splits text into glyphs, and finds the usual form of each.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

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

/// `glyph` in ordinary letters, if it is a ligature or a form for display, as PDFs are full of.
pub fn ordinary_form(glyph: &str) -> Cow<'_, str> {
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
pub fn script_of(glyph: &str) -> Script {
    glyph.chars().next().map_or(Script::Unknown, |c| c.script())
}

/// The one form of a letter, with these `marks`, that keyboards type in several ways.
pub fn usual_form(base: char, marks: &[char]) -> char {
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
pub fn fold_case(c: char) -> char {
    /// The character that `mapping` yields, unless it yields several, as ß does.
    fn single(mut mapping: impl ExactSizeIterator<Item = char>) -> Option<char> {
        mapping.next().filter(|_| mapping.len() == 0)
    }
    let upper = single(c.to_uppercase()).unwrap_or(c);
    single(upper.to_lowercase()).unwrap_or(c)
}

/// The keys of a US keyboard for a Latin letter. A click such as ǃ has no letter, so it is a sign.
pub fn keys_for_latin(letter: char) -> Option<&'static str> {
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
