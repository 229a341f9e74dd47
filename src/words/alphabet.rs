//! The letters that are worth guessing in a list.
//!
//! An alphabet is always whole, however short the list, so that it gives no answer away.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use unicode_script::Script;

use super::letter::{Accents, Letter, LetterSet, fold, glyphs, script_of};

/// More letters than this are no longer a readable line, so their scripts are named instead.
const MOST_LISTED: usize = 120;

/// Whole alphabets, folded. Where a script has several, the one that fits the list best is used.
const KNOWN: &[&str] = &[
    "abcdefghijklmnopqrstuvwxyz",
    "αβγδεζηθικλμνξοπρστυφχψω",
    "абвгдеёжзийклмнопрстуфхцчшщъыьэюя",
    "абвгґдеєжзиіїйклмнопрстуфхцчшщьюя",
    "абвгдђежзијклљмнњопрстћуфхцчџш",
    "אבגדהוזחטיכלמנסעפצקרשת",
    "ابتثجحخدذرزسشصضطظعغفقكلمنهويءةى",
    "ابپتثجچحخدذرزژسشصضطظعغفقکگلمنوهی",
    "աբգդեզէըթժիլխծկհձղճմյնշոչպջռսվտրցւփքօֆ",
    "აბგდევზთიკლმნოპჟრსტუფქღყშჩცძწჭხჯჰ",
];

/// A list's letters: spelled out one by one or, for scripts with too many, by the script's name.
#[derive(Debug)]
pub struct Alphabet {
    accents: Accents,
    listed: Vec<(Letter, Box<str>)>,
    members: LetterSet,
    unlisted: Vec<Script>,
}

impl Alphabet {
    /// The alphabet that `puzzles` are written in.
    pub(super) fn of<'a>(puzzles: impl Iterator<Item = &'a str>, accents: Accents) -> Self {
        let seen: HashSet<&str> = puzzles.flat_map(glyphs).collect();
        let mut by_script = BTreeMap::<_, (Script, BTreeSet<String>)>::new();
        for folded in seen.into_iter().filter_map(|glyph| fold(glyph, accents)) {
            let script = script_of(&folded);
            let latin_first = (script != Script::Latin, script.full_name());
            by_script
                .entry(latin_first)
                .or_insert((script, BTreeSet::new()))
                .1
                .insert(folded);
        }

        let mut alphabet = Self {
            accents,
            listed: Vec::new(),
            members: LetterSet::default(),
            unlisted: Vec::new(),
        };
        for (script, used) in by_script.into_values() {
            match complete(script, used) {
                Some(whole) if alphabet.listed.len() + whole.len() <= MOST_LISTED => {
                    whole.into_iter().for_each(|folded| alphabet.list(folded));
                }
                _ => alphabet.unlisted.push(script),
            }
        }
        alphabet
    }

    /// Appends one letter, given by its folded spelling.
    fn list(&mut self, folded: String) {
        if let Some(letter) = Letter::from_folded(&folded) {
            self.members.insert(letter);
            self.listed.push((letter, folded.into()));
        }
    }

    /// How this alphabet treats accents.
    pub fn accents(&self) -> Accents {
        self.accents
    }

    /// Whether `letter`, typed as `glyph`, belongs to this alphabet.
    pub fn admits(&self, letter: Letter, glyph: &str) -> bool {
        self.members.contains(letter) || self.unlisted.contains(&script_of(glyph))
    }

    /// The letters that can be spelled out, in order, each with its spelling.
    pub fn listed(&self) -> impl Iterator<Item = (Letter, &str)> {
        self.listed
            .iter()
            .map(|(letter, spelling)| (*letter, &**spelling))
    }

    /// The names of the scripts of which any letter is a guess.
    pub fn unlisted(&self) -> impl ExactSizeIterator<Item = &'static str> {
        self.unlisted.iter().map(|script| script.full_name())
    }
}

/// The known alphabet of `script` that covers most of `used`, followed by the rest of `used`.
fn complete(script: Script, mut used: BTreeSet<String>) -> Option<Vec<String>> {
    let known = KNOWN
        .iter()
        .filter(|known| script_of(known) == script)
        .min_by_key(|known| {
            used.iter()
                .filter(|letter| !known.contains(*letter))
                .count()
        })?;
    used.retain(|letter| !known.contains(letter));
    Some(known.chars().map(String::from).chain(used).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spelled(puzzle: &str, accents: Accents) -> (String, Vec<&'static str>) {
        let alphabet = Alphabet::of([puzzle].into_iter(), accents);
        (
            alphabet.listed().map(|(_, text)| text).collect(),
            alphabet.unlisted().collect(),
        )
    }

    #[test]
    fn a_short_list_gets_its_whole_alphabet() {
        for (puzzle, known) in [("Été", 0), ("Φως", 1), ("мышь", 2), ("їжак", 3), ("ђак", 4)]
        {
            assert_eq!(
                spelled(puzzle, Accents::Ignored),
                (KNOWN[known].into(), vec![])
            );
        }
    }

    #[test]
    fn extra_letters_follow_the_known_ones() {
        assert_eq!(
            spelled("Größe", Accents::Strict).0,
            format!("{}ßö", KNOWN[0])
        );
    }

    #[test]
    fn large_scripts_are_named() {
        assert_eq!(
            spelled("T恤ね", Accents::Ignored),
            (KNOWN[0].into(), vec!["Han", "Hiragana"])
        );
    }

    #[test]
    fn known_alphabets_are_already_folded() {
        for glyph in KNOWN.iter().flat_map(|known| glyphs(known)) {
            assert_eq!(fold(glyph, Accents::Ignored).as_deref(), Some(glyph));
        }
    }
}
