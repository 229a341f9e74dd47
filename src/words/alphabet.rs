//! The letters that are worth guessing in a list.
//!
//! An alphabet is always whole, however short the list, so that it does not spell an answer.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use unicode_normalization::UnicodeNormalization;
use unicode_script::Script;

use super::accents::fold;
use super::glyph::script_of;
use super::languages::Language;
use super::letter::{Letter, LetterSet};
use super::{Accents, glyphs};

/// More letters than this are no longer a readable line, so their scripts are named instead.
const MAX_LISTED: usize = 120;
const _: () = assert!(MAX_LISTED < u128::BITS as usize);

/// Letters by their folded spelling, with the one to show.
type ShownLetters = BTreeMap<String, String>;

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
        let mut by_script = BTreeMap::<_, (Script, ShownLetters)>::new();
        for glyph in BTreeSet::from_iter(seen) {
            let Some((folded, spelling)) = spelled(glyph, accents) else {
                continue;
            };
            // Katakana folds to hiragana, and a list with it takes both.
            for script in [script_of(glyph), script_of(&folded)] {
                let latin_first = (script != Script::Latin, script.full_name());
                by_script
                    .entry(latin_first)
                    .or_insert((script, ShownLetters::new()))
                    .1
                    .insert(folded.clone(), spelling.clone());
            }
        }

        let mut alphabet = Self::empty(accents.clone());
        for (script, used) in by_script.into_values() {
            match complete(script, used, accents, shows_extras) {
                Some(whole) if alphabet.listed.len() + whole.len() <= MAX_LISTED => {
                    for (folded, spelling) in whole {
                        alphabet.list(&folded, &spelling);
                    }
                }
                _ => alphabet.unlisted.push(script),
            }
        }
        alphabet
    }

    /// The alphabet with any letter of these `scripts` too.
    pub(super) fn naming(mut self, scripts: &[Script]) -> Self {
        for script in scripts {
            if !self.unlisted.contains(script) {
                self.unlisted.push(*script);
            }
        }
        self
    }

    /// An alphabet with no letters yet.
    fn empty(accents: Accents) -> Self {
        Self {
            accents,
            listed: Vec::new(),
            spelling: String::new(),
            bounds: vec![0],
            members: LetterSet::default(),
            unlisted: Vec::new(),
        }
    }

    /// Appends one letter, given as it is `folded` and as it is shown.
    fn list(&mut self, folded: &str, spelling: &str) {
        if let Some(letter) = Letter::from_folded(folded) {
            self.members.insert(letter);
            self.listed.push(letter);
            self.spelling.push_str(spelling);
            self.bounds.push(self.spelling.len());
        }
    }

    /// How this alphabet treats accents.
    pub fn accents(&self) -> &Accents {
        &self.accents
    }

    /// Whether `letter`, typed as `glyph`, belongs to this alphabet.
    pub fn admits(&self, letter: Letter, glyph: &str) -> bool {
        let is_unlisted = || {
            fold(glyph, &self.accents)
                .is_some_and(|folded| self.unlisted.contains(&script_of(&folded)))
        };
        self.spells(letter) || is_unlisted()
    }

    /// The letters that can be spelled out, in order.
    pub fn spelling(&self) -> &str {
        &self.spelling
    }

    /// How `spelling` has the letter that is `typed`, if it has it.
    pub fn spelling_of(&self, typed: &str) -> Option<&str> {
        let letter = Letter::of(typed, &self.accents)?;
        let index = self.index_of(letter)?;
        self.spelling
            .get(*self.bounds.get(index)?..*self.bounds.get(index + 1)?)
    }

    /// Where `letter` is among those that are listed.
    fn index_of(&self, letter: Letter) -> Option<usize> {
        match letter.ascii_bit() & self.members.ascii {
            0 => self.listed.iter().position(|other| *other == letter),
            bit => Some(bit.trailing_zeros() as usize),
        }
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
            unused &= !self.index_of(*letter).map_or(0, |index| 1 << index);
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

/// It is stored as text, since the letters' values depend on Unicode's tables.
impl Serialize for Alphabet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (
            &self.accents,
            &self.spelling,
            Vec::from_iter(self.unlisted()),
        )
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Alphabet {
    fn deserialize<D: Deserializer<'de>>(stored: D) -> Result<Self, D::Error> {
        let (accents, spelling, scripts) = <(Accents, String, Vec<String>)>::deserialize(stored)?;
        let mut alphabet = Self::empty(accents);
        for glyph in glyphs(&spelling).take(MAX_LISTED) {
            alphabet.list(&fold(glyph, &alphabet.accents).unwrap_or_default(), glyph);
        }
        alphabet.unlisted.extend(
            scripts
                .iter()
                .filter_map(|name| Script::from_full_name(name)),
        );
        Ok(alphabet)
    }
}

/// `glyph` folded, and as an alphabet would show it, if it is a letter.
fn spelled(glyph: &str, accents: &Accents) -> Option<(String, String)> {
    let folded = fold(glyph, accents)?;
    let lower = glyph.to_lowercase();
    let is_own = lower.chars().count() == 1
        && lower.nfkd().eq(lower.nfd())
        && fold(glyph, &Accents::Strict)? == folded;
    Some((folded.clone(), if is_own { lower } else { folded }))
}

/// The whole alphabet of `script` that fits `used` best, then the letters that `accents` keep apart,
/// then the rest of `used`. `None` if there is no such alphabet, or a rest that may not be shown.
fn complete(
    script: Script,
    mut used: ShownLetters,
    accents: &Accents,
    shows_extras: bool,
) -> Option<Vec<(String, String)>> {
    if used.len() > MAX_LISTED {
        return None;
    }
    let misfit = |language: &&Language| {
        let lacks = |has: fn(&(String, String), (&String, &String)) -> bool| {
            used.iter()
                .filter(|&letter| !language.letters.iter().any(|known| has(known, letter)))
                .count()
        };
        (
            lacks(|known, (folded, _)| known.0 == *folded),
            lacks(|known, (_, spelling)| known.1 == *spelling),
        )
    };
    let mut whole = match script {
        Script::Latin => ('a'..='z')
            .map(|letter| (letter.into(), letter.into()))
            .collect(),
        _ => Language::all_in(script).min_by_key(misfit)?.letters.clone(),
    };
    if let Accents::Apart(kept) = accents {
        for letter in glyphs(&kept.typed).filter_map(|glyph| spelled(glyph, accents)) {
            if script_of(&letter.0) == script && whole.iter().all(|known| known.0 != letter.0) {
                whole.push(letter);
            }
        }
    }
    used.retain(|folded, _| whole.iter().all(|known| known.0 != *folded));
    (shows_extras || used.is_empty()).then(|| whole.into_iter().chain(used).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The listed letters and the named scripts for a list of one `puzzle`.
    fn spelled(puzzle: &str, accents: &Accents) -> (String, Vec<&'static str>) {
        let alphabet = Alphabet::of([puzzle].into_iter(), accents);
        (alphabet.spelling().into(), alphabet.unlisted().collect())
    }

    const LATIN: &str = "abcdefghijklmnopqrstuvwxyz";

    #[test]
    fn a_short_list_gets_its_languages_whole_alphabet() {
        for (puzzle, whole) in [
            ("Été", LATIN),
            ("Φως", "αβγδεζηθικλμνξοπρστυφχψω"),
            ("мышь", "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"),
            ("їжак", "абвгґдеєжзиіїйклмнопрстуфхцчшщьюя"),
            ("ђак", "абвгдђежзијклљмнњопрстћуфхцчџш"),
            ("воўк", "абвгдеёжзійклмнопрстуўфхцчшыьэюя"),
            ("қала", "аәбвгғдеёжзийкқлмнңоөпрстуұүфхһцчшщъыіьэюя"),
            ("שלום", "אבגדהוזחטיכלמנסעפצקרשת"),
            ("բարև", "աբգդեզէըթժիլխծկհձղճմյնշոչպջռսվտրցւփքօֆ"),
            ("კატა", "აბგდევზთიკლმნოპჟრსტუფქღყშჩცძწჭხჯჰ"),
        ] {
            assert_eq!(spelled(puzzle, &Accents::Ignored), (whole.into(), vec![]));
        }
        for (puzzle, has, lacks) in [
            ("بيت", "كيةء", "پکیى"),
            ("سیب", "پچژگکی", "كيٹ"),
            ("ٹوپی", "ڈڑےھ", "كي"),
        ] {
            let (whole, _) = spelled(puzzle, &Accents::Ignored);
            assert!(
                has.chars().all(|c| whole.contains(c)) && !whole.contains(|c| lacks.contains(c)),
                "{whole}"
            );
        }
    }

    #[test]
    fn extra_letters_follow_the_known_ones() {
        assert_eq!(spelled("Größe", &Accents::Strict).0, format!("{LATIN}ßö"));
        assert_eq!(spelled("ȘI", &Accents::Strict).0, format!("{LATIN}ș"));
        assert_eq!(
            spelled("canción", &"ñ".parse().unwrap()).0,
            format!("{LATIN}ñ")
        );
    }

    #[test]
    fn a_stored_alphabet_has_the_same_letters() {
        let lists = "Größe ȘI año ệ ẹ́ Φως мышь їжак ђак воўк қала שלום ייִדיש بيت سیب ٹوپی ئۇيغۇر پښتو բարև კატა T恤ね 한글";
        for accents in ["loose", "strict", "ñâ"].map(|typed| typed.parse().unwrap()) {
            for puzzle in lists.split(' ') {
                let alphabet = Alphabet::of([puzzle].into_iter(), &accents);
                let restored: Alphabet =
                    rmp_serde::from_slice(&rmp_serde::to_vec(&alphabet).unwrap()).unwrap();
                assert_eq!(format!("{restored:?}"), format!("{alphabet:?}"));
            }
        }
    }

    #[test]
    fn large_scripts_are_named() {
        assert_eq!(
            spelled("T恤ね", &Accents::Ignored),
            (LATIN.into(), vec!["Han", "Hiragana"])
        );
    }
}
