//! What a pupil does with their words for no mark: looking at one, covering it and writing it, and the games.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::Assignment;
use crate::drill::{Activity, Course, Drill};
use crate::game::Game;
use crate::rules::RuleError;
use crate::school::Item;

impl Assignment {
    /// Shows the word at this `position` of `course`, from 1, or else the one that is next to be learnt.
    pub(super) fn look(
        &self,
        drill: &mut Drill,
        course: &Course,
        position: Option<usize>,
    ) -> Result<(), RuleError> {
        if !self.has_learning {
            return Err(RuleError::NoLearning);
        } else if course.items.is_empty() {
            return Err(RuleError::NoWords);
        }
        let position = position.unwrap_or_else(|| next_to_learn(drill, course));
        let item = position
            .checked_sub(1)
            .and_then(|index| course.items.get(index));
        let item = item.ok_or(RuleError::UnknownPosition(course.items.len()))?;
        drill.begin(Activity::Look, item.id, self.deal_to_spell(item))
    }

    /// Covers the word that is on show, so that it can be written from memory.
    pub(super) fn cover(&self, drill: &mut Drill) -> Result<(), RuleError> {
        let is_on_show = drill.activity == Activity::Look || drill.item_in_play().is_none();
        let word = drill.word.as_ref().filter(|_| is_on_show);
        let item = word
            .and_then(|(id, _)| self.item(*id))
            .ok_or(RuleError::NothingToCover)?;
        drill.begin(Activity::Write, item.id, self.deal_to_spell(item))
    }

    /// Deals a word of `course` for `game`. With no learning step, it is one that has been asked.
    pub(super) fn start_game(
        &self,
        drill: &mut Drill,
        course: &Course,
        game: Game,
        rng: &mut dyn Rng,
    ) -> Result<(), RuleError> {
        let is_known = |item: &&Item| self.has_learning || drill.has_tried(item.id);
        let mut items: Vec<_> = course.items.iter().copied().filter(is_known).collect();
        if let (Some((last, _)), 2..) = (&drill.word, items.len()) {
            items.retain(|item| item.id != *last);
        }
        let item = items.choose(rng).ok_or(RuleError::NothingAsked)?;
        drill.begin(Activity::Game, item.id, self.board(game, item))
    }
}

/// The position of the word that is being learnt, until it has been written right, and then that of the next.
fn next_to_learn(drill: &Drill, course: &Course) -> usize {
    let is_learning = matches!(drill.activity, Activity::Look | Activity::Write);
    let Some((id, board)) = drill.word.as_ref().filter(|_| is_learning) else {
        return 1;
    };
    match course.position(*id) {
        Some(position) if board.attempt().is_some_and(|attempt| attempt.is_right) => {
            position % course.items.len() + 1
        }
        position => position.unwrap_or(1),
    }
}
