//! What an edit does to the pupils' work: attempts are marked again, and words in play follow their items.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::{Assignment, Homework};
use crate::drill::{Activity, Drill};
use crate::game::{self, Spelling};
use crate::school::{Attempt, Item, ItemId};

/// Marks attempts at the items whose right answers have changed.
struct Marker<'a> {
    changed: HashMap<ItemId, (&'a Item, Spelling)>,
    /// Most pupils type the same few things, and each is marked once.
    marks: HashMap<(ItemId, String), bool>,
}

impl<'a> Marker<'a> {
    /// The marker for an edit from `before` to `after`.
    fn new(before: &Assignment, after: &'a Assignment) -> Self {
        let mut changed = HashMap::new();
        let has_same_rules = before.marks_like(after);
        let earlier = HashMap::<_, _>::from_iter(before.all_items().map(|item| (item.id, item)));
        for item in after.all_items() {
            let is_same =
                |old: &&Item| (&old.answer, &old.accepted) == (&item.answer, &item.accepted);
            if !has_same_rules || !earlier.get(&item.id).is_none_or(is_same) {
                changed.insert(item.id, (item, after.spelling(item)));
            }
        }
        let marks = HashMap::new();
        Self { changed, marks }
    }

    /// The mark that `attempt` has now. One with nothing typed keeps the mark that it had.
    fn mark(&mut self, attempt: &Attempt) -> bool {
        match self.changed.get(&attempt.item) {
            Some((item, spelling)) if !attempt.typed.is_empty() => *self
                .marks
                .entry((item.id, attempt.typed.clone()))
                .or_insert_with(|| game::is_right(&attempt.typed, &item.answer, spelling)),
            _ => attempt.is_right,
        }
    }
}

impl Homework {
    /// Brings every pupil up to date with an assignment that was as it is in `before`.
    pub(super) fn follow_edit(&mut self, before: &Assignment) {
        let after = &*self.assignment;
        let mut marker = Marker::new(before, after);
        let kept = HashSet::<_>::from_iter(after.all_items().map(|item| item.id));
        for pupil in self.pupils.values_mut() {
            let pupil = Arc::make_mut(pupil);
            let drill = &mut pupil.drill;
            drill
                .attempts
                .retain(|attempt| kept.contains(&attempt.item));
            for attempt in &mut drill.attempts {
                attempt.is_right = marker.mark(attempt);
                attempt.is_solved = attempt.is_right;
            }
            follow_item(drill, before, after);
            let course = after.course(pupil);
            pupil.drill.note_finish(&course);
        }
    }
}

/// Updates the word in front of a pupil when its item changes from `before` to `after`.
fn follow_item(drill: &mut Drill, before: &Assignment, after: &Assignment) {
    let is_withdrawn =
        drill.activity != Activity::Asked && before.has_learning && !after.has_learning;
    if is_withdrawn || before.kind != after.kind || after.timing.ended.is_some() {
        drill.drop_word();
    }
    if let Some(id) = drill.item_asked() {
        let number = before.item(id).map(|item| item.number);
        // The words of a review have no numbers.
        let successor = after
            .items
            .iter()
            .find(|item| item.number > 0 && Some(item.number) == number);
        drill.is_overtaken = successor.is_some_and(|item| item.id != id);
    }
    if let (Some((id, board)), Activity::Asked) = (&drill.word, drill.activity) {
        let mut attempts = drill.attempts.iter();
        let last = attempts.find(|attempt| attempt.item == *id && attempt.deal == drill.deals);
        // A board must not go on showing a mark that has changed.
        if board
            .attempt()
            .zip(last)
            .is_some_and(|(shown, attempt)| shown.is_right != attempt.is_right)
        {
            drill.drop_word();
        }
    }
    after.update_word(drill);
}
