//! A list that a player types in, an entry at a time, and that is dealt from while it grows.

use std::sync::Arc;

use rand::{Rng, RngExt};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::characters::Characters;
use super::fingerprint::caseless_hash;
use super::puzzle::{playable, printable};
use super::{Accents, ListInfo, Puzzle, Unfit, glyphs};

/// What an entry or a remembered character takes beyond its text, in bytes.
const OVERHEAD: usize = 96;

/// The entries, those already dealt in this pass first.
#[derive(Clone, Default)]
pub struct TypedList {
    entries: Vec<Entry>,
    dealt: usize,
    characters: Characters,
    /// The name and alphabet, if they are still up to date.
    info: Option<Arc<ListInfo>>,
    bytes: usize,
}

/// An answer and its clue.
#[derive(Clone)]
struct Entry {
    answer: String,
    clue: String,
    hashes: (u64, u64),
}

impl TypedList {
    /// The number of entries.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// About how much memory the list takes.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Tidies and adds an entry, as a file's would be. An empty `clue` is none.
    pub fn add(&mut self, answer: &str, clue: &str) -> Result<(), Unfit> {
        let (answer, clue) = (playable(answer)?, printable(clue)?);
        let hashes = (caseless_hash(&answer), caseless_hash(&clue));
        if self.entries.iter().any(|entry| entry.hashes == hashes) {
            return Err(Unfit::Repeated);
        }
        for glyph in glyphs(&answer) {
            if self.characters.insert(glyph) {
                (self.info, self.bytes) = (None, self.bytes + OVERHEAD);
            }
        }
        self.bytes += answer.len() + clue.len() + OVERHEAD;
        self.entries.push(Entry {
            answer,
            clue,
            hashes,
        });
        Ok(())
    }

    /// A puzzle that has not been dealt in this pass, as from a list called `name`.
    pub fn deal(&mut self, name: &str, accents: &Accents, rng: &mut dyn Rng) -> Option<Puzzle> {
        let mut choices = self.dealt..self.len();
        match &self.entries[..] {
            [] => return None,
            [only] => {
                self.dealt = 1;
                return Puzzle::typed(name, &only.answer, &only.clue, accents).ok();
            }
            // A new pass does not open with the puzzle that closed the last.
            all if choices.is_empty() => (self.dealt, choices) = (0, 0..all.len() - 1),
            _ => {}
        }
        self.entries.swap(self.dealt, rng.random_range(choices));
        let Entry { answer, clue, .. } = &self.entries[self.dealt];
        self.dealt += 1;

        self.info
            .take_if(|info| info.alphabet().accents() != accents);
        let info = self.info.get_or_insert_with(|| {
            ListInfo::new(name.into(), self.characters.alphabet(accents), true).into()
        });
        Some(Puzzle::new(info, answer, clue))
    }
}

impl Serialize for TypedList {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let entries = self
            .entries
            .iter()
            .map(|entry| (&entry.answer, &entry.clue));
        (Vec::from_iter(entries), self.dealt).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for TypedList {
    fn deserialize<D: Deserializer<'de>>(stored: D) -> Result<Self, D::Error> {
        let (entries, dealt) = <(Vec<(String, String)>, usize)>::deserialize(stored)?;
        let mut list = Self::default();
        for (place, (answer, clue)) in entries.iter().enumerate() {
            // A new version of Unicode may take two entries for one.
            list.dealt += usize::from(list.add(answer, clue).is_ok() && place < dealt);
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
        let (mut list, mut rng) = (TypedList::default(), StdRng::seed_from_u64(1));
        let mut deal = |list: &mut TypedList| {
            list.deal("a", &Accents::Ignored, &mut rng)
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
        assert_eq!(list.add("W3 ", ""), Err(Unfit::Repeated));
    }
}
