//! Whether an attempt is right: what counts in a spelling, and what does not.

use unicode_normalization::UnicodeNormalization;

use super::choices;
use crate::text;
use crate::words::{self, Accents, Letter};

/// One thing that counts.
#[derive(Clone, Copy, PartialEq)]
enum Symbol {
    Letter(Letter),
    Sign(char),
    Gap,
}

/// Whether `typed` is a right way to spell `answer`.
pub fn is_right(typed: &str, answer: &str, accents: &Accents) -> bool {
    let (typed, choices) = (symbols(typed, accents), choices(answer));
    // Marking every way to spell a long entry would hold up other players.
    let most = 1 + 4096 / answer.len().max(1);
    choices
        .iter()
        .take(most)
        .any(|choice| symbols(choice, accents) == typed)
}

/// The position, from 1, of the first character in which `typed` differs from `answer`.
pub fn first_difference(typed: &str, answer: &str, accents: &Accents) -> usize {
    let pairs = words::glyphs(typed).zip(words::glyphs(answer));
    1 + pairs
        .take_while(|(own, other)| symbol(own, accents) == symbol(other, accents))
        .count()
}

/// What counts in `text`: not its case, its final stop, or a space beside a sign.
fn symbols(text: &str, accents: &Accents) -> Vec<Symbol> {
    let text = words::spelled_out(&text::tidy(text), accents);
    let text = text
        .trim_start_matches(['¿', '¡'])
        .trim_end_matches(['.', '?', '!', '…', '。', '？', '！', '؟', ' ']);
    let all = Vec::from_iter(words::glyphs(text).filter_map(|glyph| symbol(glyph, accents)));
    let is_in_word = |at: usize| match all.get(at) {
        Some(Symbol::Sign(sign)) => sign.is_numeric(),
        symbol => symbol.is_some(),
    };
    let counts = |&at: &usize| {
        all[at] != Symbol::Gap || (is_in_word(at.wrapping_sub(1)) && is_in_word(at + 1))
    };
    (0..all.len()).filter(counts).map(|at| all[at]).collect()
}

/// What `glyph` counts as, unless it is invisible.
fn symbol(glyph: &str, accents: &Accents) -> Option<Symbol> {
    if let Some(letter) = Letter::of(glyph, accents) {
        return Some(Symbol::Letter(letter));
    }
    Some(match glyph.chars().find(|&c| !text::is_shaping(c))? {
        ' ' => Symbol::Gap,
        '’' | '‘' | 'ʼ' | 'ʻ' | '`' | '´' | '′' | '׳' => Symbol::Sign('\''),
        '\u{2010}'..='\u{2015}' | '−' | '־' => Symbol::Sign('-'),
        '“' | '”' | '„' => Symbol::Sign('"'),
        sign => Symbol::Sign(sign.nfkc().next().unwrap_or(sign)),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Checks each row: an answer, its right spellings, and wrong ones.
    fn check(accents: Accents, rows: &[(&str, &str, &str)]) {
        for (answer, right, wrong) in rows {
            for (attempts, expected) in [(right, true), (wrong, false), (answer, true)] {
                for typed in attempts.split('|') {
                    assert_eq!(
                        is_right(typed, answer, &accents),
                        expected,
                        "{typed} for {answer}"
                    );
                }
            }
        }
    }

    #[test]
    fn case_spacing_and_the_kind_of_a_sign_do_not_count_but_order_and_apostrophes_do() {
        check(
            Accents::Ignored,
            &[
                (
                    "friend",
                    "FRIEND| Friend. |friend ?|friend!",
                    "freind|frend|friends|fri end|.friend",
                ),
                (
                    "don't",
                    "don’t|DON`T|don´t|donʼt|don ' t",
                    "dont|do'nt|don t|don-t",
                ),
                (
                    "well–known",
                    "well-known|well - known|well‑known",
                    "well known|wellknown",
                ),
                (
                    "ice cream",
                    "ice   cream|ice\u{a0}cream",
                    "icecream|ice-cream",
                ),
                ("¿Cómo estás?", "como estas|¿cómo estás", "como"),
                ("Straße", "strasse|STRASSE", "strase"),
                ("Route 66", "route ６６", "route|route66|route 67"),
            ],
        );
    }

    #[test]
    fn accents_follow_the_setting() {
        check(
            Accents::Strict,
            &[
                ("été", "ÉTÉ|e\u{301}te\u{301}", "ete|étè"),
                ("ёж", "ЁЖ", "еш"),
            ],
        );
        check("ñ".parse().unwrap(), &[("piñón", "piñon", "pinón")]);
    }

    #[test]
    fn either_choice_is_right_but_never_a_bare_article() {
        check(
            Accents::Strict,
            &[
                (
                    "heureux/heureuse",
                    "heureux|heureuse|heureux / heureuse",
                    "heureus|heureux heureuse",
                ),
                (
                    "le/la professeur",
                    "le professeur|la professeur",
                    "le|la|professeur|le/la|le la professeur",
                ),
                ("le / la professeur", "le professeur|la professeur", "le|la"),
                (
                    "le chat/la chatte",
                    "le chat|la chatte",
                    "le|la|chat|le chatte|la chat|le chat chatte",
                ),
                ("le chat/la petite chatte", "le chat|la petite chatte", "le"),
                ("l'ami/la copine", "l’ami|la copine", "la|l'|l'ami copine"),
                ("le/l'ami", "l'ami", "le"),
                (
                    "einen/eine Freund(in)",
                    "einen Freund|eine Freundin",
                    "einen|eine",
                ),
                ("to look at/for", "to look at|to look for", "for|to look"),
                ("bonjour/good day", "bonjour|good day", "good"),
                ("alumno/a", "alumno", "a"),
                ("quick(ly)", "quick|quickly", "ly|quickl"),
                ("(to) run", "run|to run", "to|torun"),
                ("(le/la) prof", "prof|le prof|la prof", "le|la"),
            ],
        );
    }
}
