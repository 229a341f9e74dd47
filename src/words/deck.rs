//! Deals a list's puzzles in a random order with no repeats, without storing that order.

use rand::Rng;
use serde::{Deserialize, Serialize};

use super::fingerprint::fixed_hash;
use super::sequence::Shuffle;
use super::{Puzzle, WordList};

/// How far one player or room has got through each list that they have played.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Deck {
    piles: Vec<Pile>,
}

/// One pass through one list.
#[derive(Clone, Serialize, Deserialize)]
struct Pile {
    /// The hash of the list's name, which a reload leaves as it is.
    list: u64,
    order: Shuffle,
    dealt: usize,
}

impl Deck {
    /// The next puzzle of `list`.
    pub fn deal(&mut self, list: &WordList, rng: &mut dyn Rng) -> Puzzle {
        let name = fixed_hash(list.name());
        let size = list.len();
        let mut fresh = || Pile {
            list: name,
            order: Shuffle {
                key: rng.next_u64(),
                size,
            },
            dealt: 0,
        };
        let at = self
            .piles
            .iter()
            .position(|pile| pile.list == name)
            .unwrap_or_else(|| {
                self.piles.reserve_exact(1);
                self.piles.push(fresh());
                self.piles.len() - 1
            });
        let pile = &mut self.piles[at];
        if pile.order.size != size {
            *pile = fresh();
        } else if pile.dealt >= size {
            // A new pass does not open with the puzzle that closed the last.
            let last = pile.order.nth(size - 1);
            *pile = fresh();
            while size > 1 && pile.order.nth(0) == last {
                *pile = fresh();
            }
        }
        pile.dealt += 1;
        list.puzzle(pile.order.nth(pile.dealt - 1))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::sync::Arc;

    use rand::SeedableRng;
    use rand::rngs::StdRng;

    use super::*;
    use crate::words::list::tests::list_of;

    /// A list of `size` different words.
    fn numbered(name: &str, size: usize) -> Arc<WordList> {
        list_of(name, (0..size).map(|n| format!("{name}{n}")))
    }

    #[test]
    fn each_pass_deals_every_puzzle_once_and_none_comes_twice_running() {
        let mut rng = StdRng::seed_from_u64(1);
        for size in (1..40).chain([255, 256, 257, 1025]) {
            let list = numbered("w", size);
            let mut deck = Deck::default();
            let dealt: Vec<_> = (0..size * 4)
                .map(|_| deck.deal(&list, &mut rng).text().to_owned())
                .collect();
            assert!(
                dealt
                    .chunks(size)
                    .all(|pass| HashSet::<_>::from_iter(pass).len() == size)
            );
            assert!(size == 1 || dealt.windows(2).all(|pair| pair[0] != pair[1]));
        }
    }

    #[test]
    fn switching_lists_and_reloading_them_keeps_the_place() {
        let mut deck = Deck::default();
        let mut rng = StdRng::seed_from_u64(2);
        let lists = ["a", "b"]
            .repeat(20)
            .into_iter()
            .map(|name| numbered(name, 20));
        let dealt: HashSet<_> = lists
            .map(|l| deck.deal(&l, &mut rng).text().to_owned())
            .collect();
        assert_eq!(dealt.len(), 40);
    }

    #[test]
    fn every_puzzle_is_about_as_likely_to_come_first() {
        let mut rng = StdRng::seed_from_u64(3);
        let mut firsts = [0; 10];
        for _ in 0..10_000 {
            firsts[Shuffle {
                key: rng.next_u64(),
                size: 10,
            }
            .nth(0)] += 1;
        }
        assert!(
            firsts.iter().all(|count| (850..1150).contains(count)),
            "{firsts:?}"
        );
    }
}
