//! The words that one pupil is to be dealt.

use std::collections::HashSet;

use super::Drill;
use crate::school::{Group, Item, ItemId, NO_GROUP, WorkKind};

/// In practice, a word is dealt until it is right, or has been tried this many times.
const MAX_TRIES: usize = 3;

/// What one pupil is to be dealt.
pub struct Course<'a> {
    /// The group whose list it is.
    pub list: Group,
    pub items: Vec<&'a Item>,
    pub(super) max_tries: usize,
}

impl<'a> Course<'a> {
    /// The course of a pupil in `group`, in work of this `kind` that has these `items`. One who is in no group
    /// has the first list.
    pub fn new(items: &'a [Item], group: Group, kind: WorkKind) -> Self {
        let lists = items.iter().map(|item| item.group);
        let list = match lists.filter(|&list| list != NO_GROUP).min() {
            None => NO_GROUP,
            Some(first) if group == NO_GROUP => first,
            Some(_) => group,
        };
        Self {
            list,
            items: items
                .iter()
                .filter(|item| [NO_GROUP, list].contains(&item.group))
                .collect(),
            max_tries: if kind == WorkKind::Test { 1 } else { MAX_TRIES },
        }
    }

    /// Cuts the course to its first `max` words, if there is a limit. Any that `drill` has tried
    /// stay, so that no mark is lost.
    pub fn shortened(mut self, max: Option<u32>, drill: &Drill) -> Self {
        if let Some(max) = max {
            let tried = HashSet::<_>::from_iter(drill.attempts.iter().map(|attempt| attempt.item));
            let taken = self
                .items
                .iter()
                .filter(|item| tried.contains(&item.id))
                .count();
            let mut places = taken..max as usize;
            self.items
                .retain(|item| tried.contains(&item.id) || places.next().is_some());
        }
        self
    }

    /// Its words and their clues.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.items
            .iter()
            .flat_map(|item| [&*item.answer, &*item.clue])
    }

    /// The place in it of the item with this `id`, from 1.
    pub fn position(&self, id: ItemId) -> Option<usize> {
        Some(self.items.iter().position(|item| item.id == id)? + 1)
    }
}
