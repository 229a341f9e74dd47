//! The letters that are worth guessing in a list.
//!
//! An alphabet is always whole, however short the list, so that it does not spell an answer.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use unicode_script::Script;

use super::Accents;
use super::letter::{Letter, LetterSet, fold, glyphs, script_of};

/// More letters than this are no longer a readable line, so their scripts are named instead.
const MOST_LISTED: usize = 120;
const _: () = assert!(MOST_LISTED < u128::BITS as usize);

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
    /// The letters that are spelled out. If Latin is among them, they start with a to z.
    listed: Vec<Letter>,
    /// Their spellings, end to end.
    spelling: String,
    /// Where each starts in `spelling`, and then where the last ends.
    bounds: Vec<usize>,
    members: LetterSet,
    unlisted: Vec<Script>,
}

impl Alphabet {
    /// The alphabet that `puzzles` are written in.
    pub(super) fn of<'a>(puzzles: impl Iterator<Item = &'a str>, accents: &Accents) -> Self {
        Self::build(puzzles, accents, true)
    }

    /// The alphabet of a lone `puzzle`. Extra letters would all be its own, so a script that has any
    /// is named and not spelled out.
    pub(super) fn discreet(puzzle: &str, accents: &Accents) -> Self {
        Self::build([puzzle].into_iter(), accents, false)
    }

    /// The alphabet of `puzzles`, with the letters beyond the known ones listed if it `shows_extras`.
    fn build<'a>(
        puzzles: impl Iterator<Item = &'a str>,
        accents: &Accents,
        shows_extras: bool,
    ) -> Self {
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
            accents: accents.clone(),
            listed: Vec::new(),
            spelling: String::new(),
            bounds: vec![0],
            members: LetterSet::default(),
            unlisted: Vec::new(),
        };
        for (script, used) in by_script.into_values() {
            match complete(script, used, shows_extras) {
                Some(whole) if alphabet.listed.len() + whole.len() <= MOST_LISTED => {
                    whole.into_iter().for_each(|folded| alphabet.list(&folded));
                }
                _ => alphabet.unlisted.push(script),
            }
        }
        alphabet
    }

    /// Appends one letter, given by its folded spelling.
    fn list(&mut self, folded: &str) {
        if let Some(letter) = Letter::from_folded(folded) {
            self.members.insert(letter);
            self.listed.push(letter);
            self.spelling.push_str(folded);
            self.bounds.push(self.spelling.len());
        }
    }

    /// How this alphabet treats accents.
    pub fn accents(&self) -> &Accents {
        &self.accents
    }

    /// Whether `letter`, typed as `glyph`, belongs to this alphabet.
    pub fn admits(&self, letter: Letter, glyph: &str) -> bool {
        self.spells(letter) || self.unlisted.contains(&script_of(glyph))
    }

    /// The letters that can be spelled out, in order.
    pub fn spelling(&self) -> &str {
        &self.spelling
    }

    /// Whether `letter` is in `spelling`.
    pub fn spells(&self, letter: Letter) -> bool {
        self.members.contains(letter)
    }

    /// The stretches of `spelling` that are left when the `used` letters are taken out.
    pub fn runs_without<'a>(&'a self, used: &LetterSet) -> impl Iterator<Item = &'a str> + use<'a> {
        // One bit for each listed letter, so that a run is found without visiting its letters.
        let mut unused: u128 = (1 << self.listed.len()) - 1;
        unused &= !u128::from(used.ascii & self.members.ascii);
        for letter in &used.others {
            unused &= !self
                .listed
                .iter()
                .position(|own| own == letter)
                .map_or(0, |place| 1 << place);
        }
        std::iter::from_fn(move || {
            let start = (unused != 0).then(|| unused.trailing_zeros())?;
            // The carry clears the run's bits, and sets the one after them.
            let carried = unused + (1 << start);
            unused &= carried;
            Some(
                &self.spelling
                    [self.bounds[start as usize]..self.bounds[carried.trailing_zeros() as usize]],
            )
        })
    }

    /// The names of the scripts of which any letter is a guess.
    pub fn unlisted(&self) -> impl ExactSizeIterator<Item = &'static str> {
        self.unlisted.iter().map(|script| script.full_name())
    }
}

/// The known alphabet of `script` that covers most of `used`, followed by the rest of `used`.
/// `None` if there is no known alphabet, or if there is a rest that may not be shown.
fn complete(script: Script, mut used: BTreeSet<String>, shows_extras: bool) -> Option<Vec<String>> {
    let known = KNOWN
        .iter()
        .filter(|known| script_of(known) == script)
        .min_by_key(|known| {
            used.iter()
                .filter(|letter| !known.contains(*letter))
                .count()
        })?;
    used.retain(|letter| !known.contains(letter));
    (shows_extras || used.is_empty()).then(|| known.chars().map(String::from).chain(used).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The listed letters and the named scripts for a list of one `puzzle`.
    fn spelled(puzzle: &str, accents: &Accents) -> (String, Vec<&'static str>) {
        let alphabet = Alphabet::of([puzzle].into_iter(), accents);
        (alphabet.spelling().into(), alphabet.unlisted().collect())
    }

    #[test]
    fn a_short_list_gets_its_whole_alphabet() {
        for (puzzle, known) in [("Été", 0), ("Φως", 1), ("мышь", 2), ("їжак", 3), ("ђак", 4)]
        {
            assert_eq!(
                spelled(puzzle, &Accents::Ignored),
                (KNOWN[known].into(), vec![])
            );
        }
    }

    #[test]
    fn extra_letters_follow_the_known_ones() {
        assert_eq!(
            spelled("Größe", &Accents::Strict).0,
            format!("{}ßö", KNOWN[0])
        );
    }

    #[test]
    fn large_scripts_are_named() {
        assert_eq!(
            spelled("T恤ね", &Accents::Ignored),
            (KNOWN[0].into(), vec!["Han", "Hiragana"])
        );
    }

    #[test]
    fn known_alphabets_are_already_folded() {
        for glyph in KNOWN.iter().flat_map(|known| glyphs(known)) {
            assert_eq!(fold(glyph, &Accents::Ignored).as_deref(), Some(glyph));
        }
    }
}
