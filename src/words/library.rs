//! The set of lists that the server deals from.

use std::collections::HashMap;
use std::sync::Arc;

use super::puzzle::short_name;
use super::{Accents, Fingerprint, ListInfo, Puzzle, WordList};
use crate::text;

/// At least one list, in the order that the host gave them, no two with the same name.
pub struct Library {
    lists: Vec<Arc<WordList>>,
    by_short_name: HashMap<String, usize>,
    by_loose_name: HashMap<String, usize>,
    /// A hash of every answer with its list's index, in order, so that finding a challenge takes no
    /// pass over the lists.
    by_answer: Vec<(u32, u32)>,
    first_with_clues: usize,
}

impl Library {
    /// A library of `lists`, or `None` if there are none.
    pub fn new(lists: Vec<Arc<WordList>>) -> Option<Self> {
        let by_short_name = lists
            .iter()
            .map(|list| short_name(list.name()))
            .zip(0..)
            .collect();
        let loose_names = lists.iter().enumerate().rev().flat_map(|(index, list)| {
            [list.name(), &list.info().short_name].map(|name| (loose(name), index))
        });
        let by_loose_name = loose_names.collect();
        let answers = lists.iter().zip(0..).flat_map(|(list, index)| {
            list.fingerprints()
                .map(move |print| (print.short_answer_hash(), index))
        });
        let mut by_answer: Vec<_> = answers.collect();
        by_answer.sort();
        by_answer.dedup();
        (!lists.is_empty()).then_some(Self {
            by_answer,
            first_with_clues: lists.iter().position(|list| list.has_clues()).unwrap_or(0),
            lists,
            by_short_name,
            by_loose_name,
        })
    }

    /// Every list.
    pub fn lists(&self) -> &[Arc<WordList>] {
        &self.lists
    }

    /// How the lists treat accents: all alike.
    pub fn accents(&self) -> &Accents {
        self.lists[0].info().alphabet().accents()
    }

    /// The list that a player means by `typed`. Letter case and the extension are optional.
    pub fn named(&self, typed: &str) -> Option<&Arc<WordList>> {
        let typed = text::tidy(typed).to_lowercase();
        let called = |name: &str| Some(&self.lists[*self.by_short_name.get(name)?]);
        let in_full = called(&short_name(&typed)).filter(|l| l.name().to_lowercase() == typed);
        in_full
            .or_else(|| called(&typed))
            .or_else(|| Some(&self.lists[*self.by_loose_name.get(&loose(&typed))?]))
    }

    /// The list called `name` whatever its extension, else the first (with clues, if wanted).
    pub fn default_list(&self, name: &str, wants_clues: bool) -> &Arc<WordList> {
        let first = if wants_clues {
            self.first_with_clues
        } else {
            0
        };
        self.named(&short_name(name)).unwrap_or(&self.lists[first])
    }

    /// `list` as this library has it, which after a reload may be a newer version or none.
    pub fn current(&self, list: &ListInfo) -> Option<&Arc<WordList>> {
        Some(&self.lists[*self.by_short_name.get(&list.short_name)?])
    }

    /// The puzzle with this fingerprint, from `preferred` if several lists have it.
    pub fn find(&self, wanted: Fingerprint, preferred: &Arc<WordList>) -> Option<Puzzle> {
        let hash = wanted.short_answer_hash();
        let from = self.by_answer.partition_point(|(other, _)| *other < hash);
        let holders = self.by_answer[from..]
            .iter()
            .take_while(|(other, _)| *other == hash);
        let found = [preferred]
            .into_iter()
            .chain(holders.map(|&(_, index)| &self.lists[index as usize]))
            .filter_map(|list| list.find(wanted));
        let mut with_other_clue = None;
        for puzzle in found {
            if puzzle.fingerprint() == wanted {
                return Some(puzzle);
            }
            with_other_clue.get_or_insert(puzzle);
        }
        with_other_clue
    }
}

/// `name` as any language's letter case would have it: Turkish İ and ı are both I.
fn loose(name: &str) -> String {
    name.to_lowercase().to_uppercase().replace('\u{307}', "")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::words::list::tests::list_of;

    #[test]
    fn a_puzzle_is_found_with_its_own_clue_in_whichever_list_has_it() {
        let lists = [
            ("a", "ant"),
            ("b", "Fruit|orange"),
            ("c", "Colour|orange"),
            ("d", "Colour|orange"),
        ];
        let library =
            Library::new(lists.map(|(name, entry)| list_of(name, [entry])).into()).unwrap();
        let found = |entry: &str, preferred: usize| {
            let wanted = list_of("x", [entry]).puzzle(0).fingerprint();
            Some(
                library
                    .find(wanted, &library.lists[preferred])?
                    .list()
                    .name()
                    .to_owned(),
            )
        };
        let names = [
            ("Colour|orange", 0),
            ("Colour|orange", 3),
            ("Edited|orange", 0),
            ("owl", 0),
        ];
        assert_eq!(
            names.map(|(entry, preferred)| found(entry, preferred).unwrap_or_default()),
            ["c", "d", "b", ""]
        );
    }

    #[test]
    fn lists_are_found_by_name_and_never_by_path() {
        let names = ["Week.1.txt", "week.csv", "e\u{301}te\u{301}", "İsimler.txt"];
        let lists = names.map(|name| list_of(&text::tidy(name), ["a"]));
        let library = Library::new(lists.into()).unwrap();
        let found = |typed| library.named(typed).map(|list| list.name());
        assert_eq!(
            [found("week.1"), found("WEEK.1.TXT")],
            [Some("Week.1.txt"); 2]
        );
        assert_eq!(
            [found("week"), found("ÉTÉ")],
            [Some("week.csv"), Some("été")]
        );
        assert_eq!(
            [found("isimler"), found("ISIMLER.TXT")],
            [Some("İsimler.txt"); 2]
        );
        assert_eq!([found("week.2"), found("./week.csv"), found("")], [None; 3]);
    }
}
