//! The queue for a turn on the shared board. It carries on from round to round.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::room::MemberId;

/// Every member, with the one whose turn it is, or is next, in front.
#[derive(Default, Serialize, Deserialize)]
pub struct TurnOrder(VecDeque<MemberId>);

impl TurnOrder {
    /// Puts a member at the back, whether or not they were in the queue.
    pub fn put_last(&mut self, id: MemberId) {
        self.remove(id);
        self.0.push_back(id);
    }

    /// Takes a member out.
    pub fn remove(&mut self, id: MemberId) {
        self.0.retain(|&own| own != id);
    }

    /// The first member who `can_play`. Those in front of them have missed their turn.
    pub fn next(&mut self, can_play: impl Fn(MemberId) -> bool) -> Option<MemberId> {
        let skipped = self.0.iter().position(|&id| can_play(id))?;
        self.0.rotate_left(skipped);
        self.0.front().copied()
    }

    /// Makes a stored queue hold just the members `ids`, which ascend. Any that it lacks go in order
    /// of arrival, starting after `last_turn`.
    pub fn complete(&mut self, ids: &[MemberId], last_turn: MemberId) {
        self.0.retain(|id| ids.contains(id));
        let (before, after) = ids.split_at(ids.partition_point(|&id| id <= last_turn));
        for id in after.iter().chain(before) {
            if !self.0.contains(id) {
                self.0.push_back(*id);
            }
        }
    }
}
