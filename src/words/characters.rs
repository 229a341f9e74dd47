//! The characters of a list that grows, from which its alphabet is made without a pass over it.

use std::collections::BTreeSet;

use unicode_script::Script;

use super::accents::fold;
use super::glyph::script_of;
use super::{Accents, Alphabet};

/// Making an alphabet holds up other players, so it is made from no more characters than these,
/// ASCII aside. Only scripts that are too large to be spelled out come near it.
const MAX_KEPT: usize = 1000;

/// A bounded record of characters.
#[derive(Clone, Default)]
pub struct Characters {
    kept: BTreeSet<String>,
    /// The scripts of the letters that there was no room for.
    overflowed: Vec<Script>,
}

impl Characters {
    /// Adds `glyph`, and returns whether the record has grown.
    pub fn insert(&mut self, glyph: &str) -> bool {
        if self.kept.contains(glyph) {
            return false;
        } else if self.kept.len() < MAX_KEPT || glyph.is_ascii() {
            return self.kept.insert(glyph.into());
        }
        let script = fold(glyph, &Accents::Strict).map(|folded| script_of(&folded));
        let new = script.filter(|script| !self.overflowed.contains(script));
        self.overflowed.extend(new);
        new.is_some()
    }

    /// An alphabet that admits every letter that has been added.
    pub fn alphabet(&self, accents: &Accents) -> Alphabet {
        Alphabet::of(self.kept.iter().map(String::as_str), accents).naming(&self.overflowed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::words::Letter;

    #[test]
    fn letters_past_the_bound_are_admitted_by_their_script() {
        let mut characters = Characters::default();
        let all: Vec<_> = ('一'..)
            .take(5000)
            .chain("xéカя".chars())
            .map(String::from)
            .collect();
        let grown = all.iter().filter(|glyph| characters.insert(glyph)).count();
        assert_eq!(grown, MAX_KEPT + 5);
        for accents in [Accents::Ignored, Accents::Strict] {
            let alphabet = characters.alphabet(&accents);
            assert!(
                all.iter()
                    .all(|glyph| alphabet.admits(Letter::of(glyph, &accents).unwrap(), glyph))
            );
        }
    }
}
