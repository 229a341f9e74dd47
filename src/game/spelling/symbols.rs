//! A text as the things that count in its spelling: letters, signs, and the gaps between words.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_script::{Script, UnicodeScript};

use crate::text;
use crate::words::{self, Accents};

/// A symbol, with the index of the glyph that it comes from.
pub type Placed = (usize, Symbol);

/// A letter, a sign or a gap that counts in a spelling.
#[derive(Clone, PartialEq)]
pub enum Symbol {
    Letter(WrittenLetter),
    Sign(char),
    Gap,
    /// The stop within `e.g.`, which may be typed, left out, or typed as a gap.
    Stop,
}

/// A letter, as far as the setting for accents tells it from others.
#[derive(Clone, Default, PartialEq)]
pub struct WrittenLetter {
    /// In the case that it is written in.
    pub base: char,
    pub accents: String,
    /// Vowel points and marks of stress, which everyday writing leaves out.
    pub points: String,
    /// Whether its word is written in capitals, so that its case says nothing.
    pub is_in_capitals: bool,
}

/// What counts in `text`: not a final stop, an ellipsis, or a space beside a sign.
pub fn symbols(text: &str, accents: &Accents) -> Vec<Placed> {
    let mut all = Vec::new();
    for (at, glyph) in words::glyphs(&text::tidy(text)).enumerate() {
        for symbol in symbols_of(glyph, accents) {
            all.push((at, symbol));
        }
    }
    note_words_in_capitals(&mut all);
    read_stops(&mut all);
    without_idle_gaps(all)
}

/// The symbols of one `glyph`. A ligature or a fraction has several.
fn symbols_of(glyph: &str, accents: &Accents) -> Vec<Symbol> {
    let mut symbols = Vec::new();
    // Otherwise 1½ would be 11/2.
    if !glyph.is_ascii() && glyph.nfkc().skip(1).any(|c| c == '⁄') {
        symbols.push(Symbol::Gap);
    }
    let visible = glyph
        .chars()
        .filter(|&c| !text::is_shaping(c) && !matches!(c, '¿' | '¡' | 'ـ'));
    let parts: Vec<_> = visible.map(usual_sign).nfkd().map(usual_sign).collect();
    for part in parts.chunk_by(|_, next| is_combining_mark(*next)) {
        match *part {
            [' ' | '~' | '_', ..] => symbols.push(Symbol::Gap),
            [base, ref marks @ ..] if base.is_alphabetic() => {
                symbols.extend(
                    letters(base, marks, accents)
                        .into_iter()
                        .map(Symbol::Letter),
                );
            }
            _ => symbols.extend(part.iter().copied().map(Symbol::Sign)),
        }
    }
    symbols
}

/// The sign that a keyboard has for `c`.
fn usual_sign(c: char) -> char {
    match c {
        '’' | '‘' | '‚' | 'ʼ' | 'ʻ' | '`' | '´' | '′' | '׳' => '\'',
        '\u{2010}'..='\u{2015}' | '−' | '־' => '-',
        '“' | '”' | '„' | '«' | '»' | '‹' | '›' | '「' | '」' | '『' | '』' | '״' => {
            '"'
        }
        // A list of synonyms may be typed with either.
        ';' | '、' | '،' | '؛' => ',',
        '。' | '।' | '۔' | '։' | '።' => '.',
        '؟' => '?',
        '⁄' => '/',
        '〜' => '~',
        _ => c,
    }
}

/// The letters that `base` with its `marks` is spelt with.
fn letters(base: char, marks: &[char], accents: &Accents) -> Vec<WrittenLetter> {
    let script = base.script();
    let (base, marks) = usual_form(base, marks);
    let (points, marks): (String, String) =
        marks.into_iter().partition(|&mark| is_point(mark, script));
    let letter = |base, accents: &str, points: &str| WrittenLetter {
        base,
        accents: accents.into(),
        points: points.into(),
        ..WrittenLetter::default()
    };
    let kept = accents.kept_of(base, &marks);
    match (script, base, kept) {
        (_, 'œ' | 'Œ', _) if !matches!(accents, Accents::Apart(_)) => {
            vec![
                letter(if base == 'œ' { 'o' } else { 'O' }, "", ""),
                letter('e', "", ""),
            ]
        }
        // It is two letters, so that it can match SS.
        (_, 'ß', Some(_)) => vec![letter('ß', "", ""); 2],
        (_, _, Some(kept)) => vec![letter(base, &kept, &points)],
        (Script::Latin, _, None) => keys_for(base)
            .map(|key| letter(key, "", ""))
            .collect::<Vec<_>>(),
        (Script::Arabic, 'ى', None) => vec![letter('ي', "", "")],
        (Script::Greek | Script::Arabic, _, None) => vec![letter(base, "", "")],
        // Elsewhere a mark makes another letter, as in й or が.
        (_, _, None) => vec![letter(base, &marks, "")],
    }
}

/// The one form of a letter with these `marks` that keyboards type in several ways.
fn usual_form(base: char, marks: &[char]) -> (char, Vec<char>) {
    const DOT: char = '\u{307}';
    let usual_base = match base {
        'I' if marks.contains(&DOT) => 'İ',
        'ẞ' => 'ß',
        _ => words::standard_arabic(base, marks),
    };
    let marks = marks
        .iter()
        .filter(|&&mark| mark != DOT || !matches!(base, 'I' | 'i'));
    // Romanian ș and ț are often typed with a cedilla.
    let marks = marks.map(|&mark| if mark == '\u{326}' { '\u{327}' } else { mark });
    // Macedonian ѓ and ќ have the mark that elsewhere shows stress.
    match (usual_base, Vec::from_iter(marks)) {
        ('г' | 'Г' | 'к' | 'К', marks) if marks == ['\u{301}'] => (
            [base, marks[0]].into_iter().nfc().next().unwrap_or(base),
            Vec::new(),
        ),
        usual => usual,
    }
}

/// Whether `mark`, on a letter of `script`, only helps a learner to say it.
fn is_point(mark: char, script: Script) -> bool {
    match script {
        Script::Hebrew => true,
        Script::Arabic => !matches!(mark, '\u{653}'..='\u{655}'),
        Script::Cyrillic => matches!(mark, '\u{300}' | '\u{301}'),
        _ => false,
    }
}

/// The plain letters for the Latin letter `base`, of which the first keeps its case.
fn keys_for(base: char) -> impl Iterator<Item = char> {
    let small: String = base.to_lowercase().take(1).collect();
    let mut keys = words::spelled_out(&small, &Accents::Ignored).to_ascii_lowercase();
    if let Some(first) = keys.get_mut(..1).filter(|_| base.is_uppercase()) {
        first.make_ascii_uppercase();
    }
    keys.chars().collect::<Vec<_>>().into_iter()
}

/// Marks the letters of each word that has only capitals. `DVD` in `DVD-Player` is such a word,
/// and `T` in `T-shirt` is not.
fn note_words_in_capitals(all: &mut [Placed]) {
    let is_letter = |(_, symbol): &Placed| matches!(symbol, Symbol::Letter(_));
    let is_in_word =
        |placed: &Placed| is_letter(placed) || matches!(placed.1, Symbol::Sign('\'' | '-'));
    for word in all.split_mut(|placed| !is_in_word(placed)) {
        let is_whole = is_all_capitals(word);
        for part in word.split_mut(|placed| !is_letter(placed)) {
            let is_in_capitals = is_whole || (part.len() > 1 && is_all_capitals(part));
            let is_lone = part.len() == 1;
            for (_, symbol) in part {
                if let Symbol::Letter(letter) = symbol {
                    letter.is_in_capitals = is_in_capitals && !(is_lone && letter.base == 'I');
                }
            }
        }
    }
}

/// Whether `word` starts no glyph with a small letter. ß has no capital that people type.
fn is_all_capitals(word: &[Placed]) -> bool {
    let mut glyphs = word.chunk_by(|symbol, next| symbol.0 == next.0);
    !glyphs.any(|glyph| match &glyph[0].1 {
        Symbol::Letter(letter) => letter.base.is_lowercase() && letter.base != 'ß',
        _ => false,
    })
}

/// Turns each stop that ends the text, a word or an ellipsis into a gap.
fn read_stops(all: &mut [Placed]) {
    let is_closing =
        |symbol: &Symbol| matches!(symbol, Symbol::Gap | Symbol::Sign('.' | '?' | '!' | '"'));
    let end = all
        .iter()
        .rposition(|(_, symbol)| !is_closing(symbol))
        .map_or(0, |last| last + 1);
    let before: Vec<_> = all.iter().map(|(_, symbol)| symbol.clone()).collect();
    for (at, (_, symbol)) in all.iter_mut().enumerate() {
        let neighbours = [at.wrapping_sub(1), at + 1].map(|at| before.get(at));
        *symbol = match (&*symbol, neighbours) {
            (Symbol::Sign('.' | '?' | '!'), _) if at >= end => Symbol::Gap,
            (Symbol::Sign('.'), [Some(Symbol::Letter(_)), Some(Symbol::Letter(_))]) => Symbol::Stop,
            (
                Symbol::Sign('.'),
                [Some(Symbol::Letter(_) | Symbol::Sign('.')), _] | [_, Some(Symbol::Sign('.'))],
            ) => Symbol::Gap,
            _ => continue,
        };
    }
}

/// `all` with only the gaps that are between two words of a script that has gaps, and each once.
fn without_idle_gaps(mut all: Vec<Placed>) -> Vec<Placed> {
    all.dedup_by(|next, previous| previous.1 == Symbol::Gap && next.1 == Symbol::Gap);
    let is_in_word = |at: usize| match all.get(at) {
        Some((_, Symbol::Letter(letter))) => {
            letter.base.script() == Script::Hangul || !text::is_unspaced(letter.base)
        }
        Some((_, Symbol::Sign(sign))) => sign.is_numeric(),
        _ => false,
    };
    let counts = |&at: &usize| {
        all[at].1 != Symbol::Gap || (is_in_word(at.wrapping_sub(1)) && is_in_word(at + 1))
    };
    (0..all.len())
        .filter(counts)
        .map(|at| all[at].clone())
        .collect()
}
