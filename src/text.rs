//! Keeps people's text tidy, and harmless on other people's terminals.

use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};
use unicode_script::{Script, UnicodeScript};

/// Composes accents, drops what word processors leave unseen, and makes each gap one space.
pub fn tidy(text: &str) -> String {
    let mut tidied = String::with_capacity(text.len());
    for word in text.split(|c: char| c == '\t' || (c.is_whitespace() && !c.is_control())) {
        let start = tidied.len();
        // Up to Latin Extended-B, there is nothing to compose or spell out.
        if word.is_ascii() || word.chars().all(|c| c < '\u{250}' && !is_stray(c)) {
            tidied.push_str(word);
        } else {
            tidied.extend(
                word.chars()
                    .filter(|&c| !is_stray(c))
                    .flat_map(unligate)
                    .nfc(),
            );
        }
        if tidied.len() > start {
            tidied.push(' ');
        }
    }
    tidied.pop();
    tidied
}

/// Whether `c` is an invisible by-product of typesetting, such as a soft hyphen.
fn is_stray(c: char) -> bool {
    matches!(
        c,
        '\u{ad}' | '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}'
    )
}

/// Spells out ligatures such as "ﬁ", which text copied from a PDF is full of.
fn unligate(c: char) -> impl Iterator<Item = char> {
    let ligature = ('\u{fb00}'..='\u{fb06}').contains(&c).then_some(c);
    let other = ligature.is_none().then_some(c);
    ligature.into_iter().nfkd().chain(other)
}

/// Whether `c` would command a terminal or reorder the text around it.
pub fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Whether `c` only changes how its neighbours are drawn: a joiner or a variation selector.
pub fn is_shaping(c: char) -> bool {
    matches!(
        c,
        '\u{34f}' | '\u{200c}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}'
    )
}

/// Whether one player may put `c` on another's screen.
pub fn is_printable(c: char) -> bool {
    use GeneralCategory::{Format, PrivateUse, Unassigned};
    let draws_nothing = matches!(
        c,
        '\u{115f}' | '\u{1160}' | '\u{2800}' | '\u{3164}' | '\u{ffa0}'
    );
    let special = matches!(c.general_category(), Format | PrivateUse | Unassigned);
    is_shaping(c) || !(is_control(c) || draws_nothing || special)
}

/// Whether `c` is of a script that puts no space between a word and the next, or its ending.
pub fn is_unspaced(c: char) -> bool {
    use Script::{Han, Hangul, Hiragana, Katakana, Khmer, Lao, Myanmar, Thai};
    matches!(
        c.script(),
        Han | Hiragana | Katakana | Hangul | Thai | Lao | Khmer | Myanmar
    )
}

/// Replaces each control character with "�".
pub fn defuse(text: &str) -> String {
    text.replace(is_control, "\u{fffd}")
}

/// `typed` once it is tidied, if that is printable and has from 1 to `longest` characters.
pub fn short_line(typed: &str, longest: usize) -> Option<String> {
    let line = tidy(typed);
    let is_fit = (1..=longest).contains(&line.chars().count()) && line.chars().all(is_printable);
    is_fit.then_some(line)
}

/// `text` as a cell that no spreadsheet runs as a formula, even one that splits its cells at semicolons.
pub fn inert(text: &str) -> String {
    let piece = |piece: &str| {
        let start = piece.trim_start_matches([' ', '"']);
        let is_formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{piece}", if is_formula { "'" } else { "" })
    };
    text.split(';').map(piece).collect::<Vec<_>>().join(";")
}

/// The start of `text`, defused and in quotes, for a message about a file.
pub fn excerpt(text: &str) -> String {
    const MAX_LEN: usize = 60;
    let start: String = text.trim().chars().take(MAX_LEN).collect();
    let ellipsis = if start.len() < text.trim().len() {
        "..."
    } else {
        ""
    };
    format!("\"{}{ellipsis}\"", defuse(&tidy(&start)))
}

/// A number with its noun: "1 miss", "2 misses".
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tidying_leaves_what_a_reader_sees() {
        assert_eq!(tidy(" ice\u{a0}\t cream \u{200b} "), "ice cream");
        assert_eq!(tidy("\u{feff}cafe\u{301}"), "café");
        assert_eq!(tidy("ﬁre\u{ad}ﬂy"), "firefly");
    }

    #[test]
    fn no_piece_of_a_cell_is_a_formula() {
        assert_eq!(inert("=1+1"), "'=1+1");
        assert_eq!(inert("a;\"@b;-c; d-e"), "a;'\"@b;'-c; d-e");
    }

    #[test]
    fn an_excerpt_is_short_and_harmless() {
        assert_eq!(excerpt("a\x1b[2J\u{202e}b"), "\"a\u{fffd}[2J\u{fffd}b\"");
        assert_eq!(
            excerpt(&"é".repeat(61)),
            format!("\"{}...\"", "é".repeat(60))
        );
    }
}
