//! The queue for a turn on the shared board. It carries on from round to round.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::MemberId;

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
        self.0.retain(|&other| other != id);
    }

    /// The first member who `can_play`. Those in front of them stay in front.
    pub fn first(&self, can_play: impl Fn(MemberId) -> bool) -> Option<MemberId> {
        self.0.iter().copied().find(|&id| can_play(id))
    }

    /// The first member who `can_play`. Those in front of them have missed their turn.
    pub fn next(&mut self, can_play: impl Fn(MemberId) -> bool) -> Option<MemberId> {
        let skipped = self.0.iter().position(|&id| can_play(id))?;
        self.0.rotate_left(skipped);
        self.0.front().copied()
    }
}
