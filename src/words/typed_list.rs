//! A list that a player types in, an entry at a time, and that is dealt from while it grows.

use std::sync::Arc;

use rand::{Rng, RngExt};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::characters::Characters;
use super::fingerprint::caseless_hash;
use super::puzzle::playable_entry;
use super::{Accents, EntryError, ListInfo, Puzzle, Sequence, glyphs};

/// What an entry or a remembered character takes beyond its text, in bytes.
const OVERHEAD: usize = 96;

/// The entries, those already dealt in this pass first.
#[derive(Clone, Default)]
pub struct TypedList {
    entries: Vec<TypedEntry>,
    dealt: usize,
    characters: Characters,
    /// The name and alphabet, if they are still up to date.
    info: Option<Arc<ListInfo>>,
    bytes: usize,
}

/// An answer and its clue.
#[derive(Clone)]
struct TypedEntry {
    answer: String,
    clue: String,
    hashes: (u64, u64),
    /// Its index in the order of adding.
    listed: usize,
}

impl TypedList {
    /// The number of entries.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Each answer with its clue, which may be empty.
    pub fn entries(&self) -> impl Iterator<Item = (&str, &str)> {
        self.entries
            .iter()
            .map(|entry| (&*entry.answer, &*entry.clue))
    }

    /// About how much memory the list takes.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Tidies and adds an entry, as a file's would be. An empty `clue` is none.
    pub fn add(&mut self, answer: &str, clue: &str) -> Result<(), EntryError> {
        let (answer, clue) = playable_entry(answer, clue)?;
        let hashes = (caseless_hash(&answer), caseless_hash(&clue));
        if self.entries.iter().any(|entry| entry.hashes == hashes) {
            return Err(EntryError::Repeated);
        }
        for glyph in glyphs(&answer) {
            if self.characters.insert(glyph) {
                self.info = None;
                self.bytes += OVERHEAD;
            }
        }
        self.bytes += answer.len() + clue.len() + OVERHEAD;
        self.entries.push(TypedEntry {
            answer,
            clue,
            hashes,
            listed: self.len(),
        });
        Ok(())
    }

    /// The puzzle that is next in a `sequence`, or else any that has not been dealt in this pass, as
    /// from a list called `name`.
    pub fn deal(
        &mut self,
        name: &str,
        sequence: Option<Sequence>,
        accents: &Accents,
        rng: &mut dyn Rng,
    ) -> Option<Puzzle> {
        let index = match (&self.entries[..], sequence) {
            ([], _) => return None,
            ([only], _) => {
                self.dealt = 1;
                return Puzzle::typed(name, &only.answer, &only.clue, accents).ok();
            }
            (all, Some(sequence)) => {
                let listed = sequence.next_index(all.len());
                all.iter().position(|entry| entry.listed == listed)?
            }
            (_, None) => self.draw(rng),
        };
        let TypedEntry { answer, clue, .. } = &self.entries[index];
        self.info
            .take_if(|info| info.alphabet().accents() != accents);
        let info = self.info.get_or_insert_with(|| {
            ListInfo::new(name.into(), self.characters.alphabet(accents), true).into()
        });
        Some(Puzzle::new(info, answer, clue))
    }

    /// Picks one of several entries at random, and returns its index now that it has been dealt.
    fn draw(&mut self, rng: &mut dyn Rng) -> usize {
        let mut choices = self.dealt..self.len();
        if choices.is_empty() {
            // A new pass does not open with the puzzle that closed the last.
            (self.dealt, choices) = (0, 0..self.len() - 1);
        }
        self.entries.swap(self.dealt, rng.random_range(choices));
        self.dealt += 1;
        self.dealt - 1
    }
}

/// The entries, how many have been dealt, and each one's index in the order of adding.
#[derive(Serialize, Deserialize)]
struct StoredList<T>(Vec<(T, T)>, usize, #[serde(default)] Vec<usize>);

impl Serialize for TypedList {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let entries = self.entries.iter();
        let (texts, listed) = entries
            .map(|entry| ((&entry.answer, &entry.clue), entry.listed))
            .unzip();
        StoredList(texts, self.dealt, listed).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for TypedList {
    fn deserialize<D: Deserializer<'de>>(stored: D) -> Result<Self, D::Error> {
        let StoredList::<String>(entries, dealt, listed) = Deserialize::deserialize(stored)?;
        let mut list = Self::default();
        let mut order = Vec::new();
        for (index, (answer, clue)) in entries.iter().enumerate() {
            // A new version of Unicode may take two entries for one.
            if list.add(answer, clue).is_ok() {
                list.dealt += usize::from(index < dealt);
                order.push((listed.get(index), order.len()));
            }
        }
        order.sort();
        for (listed, (_, index)) in order.into_iter().enumerate() {
            list.entries[index].listed = listed;
        }
        Ok(list)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use rand::SeedableRng;
    use rand::rngs::StdRng;

    use super::*;

    #[test]
    fn nothing_repeats_until_the_list_is_used_up_even_as_it_grows() {
        let mut list = TypedList::default();
        let mut rng = StdRng::seed_from_u64(1);
        let mut deal = |list: &mut TypedList| {
            list.deal("a", None, &Accents::Ignored, &mut rng)
                .unwrap()
                .text()
                .to_owned()
        };
        let mut dealt = Vec::new();
        for n in 0..10 {
            list.add(&format!("w{n}"), "").unwrap();
            if n % 2 == 0 {
                dealt.push(deal(&mut list));
            }
        }
        dealt.extend((5..200).map(|_| deal(&mut list)));
        assert!(
            dealt
                .chunks(10)
                .all(|pass| BTreeSet::from_iter(pass).len() == 10)
        );
        assert!(dealt.windows(2).all(|pair| pair[0] != pair[1]));
        assert_eq!(list.add("W3 ", ""), Err(EntryError::Repeated));
    }
}
