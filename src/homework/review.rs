//! One pupil's review as homework. Its words are those that are due, and it is played like practice.

use std::collections::HashMap;
use std::time::Duration;

use super::{Assignment, Homework, Timing};
use crate::code::RoomCode;
use crate::game::Capitals;
use crate::rules::RuleError;
use crate::school::review::Review;
use crate::school::{Date, Item, WorkKind};

/// What `/work` calls a pupil's review. No other homework is given this number.
pub const REVIEW_NUMBER: u32 = 9999;
/// A word stays for this long after its first attempt, so that one that was missed can be tried
/// again.
const SITTING: Duration = Duration::from_secs(86_400);

impl Homework {
    /// A review with no words yet, at `date`.
    pub fn for_review(date: Date) -> Self {
        let mut assignment = Assignment::new(RoomCode::random(&mut rand::rng()), date);
        assignment.kind = WorkKind::Review;
        // Each word brings its own rules.
        assignment.auto_capitals = Capitals::Off;
        Self::new(assignment)
    }

    /// Sets its words to those that its pupil's `review` has for `date`. After a miss the pupil
    /// `copies` the word or does not, as in their practice. Returns the date until which that
    /// holds, if nothing else happens.
    pub fn follow_review(
        &mut self,
        review: &Review,
        copies: bool,
        date: Date,
    ) -> Result<Date, RuleError> {
        let mut sitting_ends = HashMap::new();
        for attempt in self.pupils.values().flat_map(|pupil| &pupil.drill.attempts) {
            sitting_ends
                .entry(attempt.item)
                .or_insert(attempt.date + SITTING);
        }
        self.edit(|assignment| {
            assignment.copies = copies;
            let mut untried = HashMap::new();
            for item in std::mem::take(&mut assignment.items) {
                match (sitting_ends.get(&item.id), review.word(&item.answer)) {
                    (None, _) => drop(untried.insert(item.answer, item.id)),
                    (Some(&end), Some(word)) if end > date => assignment.items.push(Item {
                        id: item.id,
                        ..word.item.clone()
                    }),
                    (Some(_), _) => assignment.removed.push(item),
                }
            }
            for word in review.due_at(date) {
                let id = untried.remove(&word.item.answer).unwrap_or_else(|| {
                    assignment.last_item = assignment.last_item.saturating_add(1);
                    assignment.timing = Timing::new(date);
                    assignment.last_item
                });
                assignment.items.push(Item {
                    id,
                    ..word.item.clone()
                });
            }
            Ok(())
        })?;
        let ends = sitting_ends.into_values().filter(|&end| end > date);
        Ok(ends.fold(review.next_change(date), Date::min))
    }
}
