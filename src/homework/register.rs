//! Who has joined homework, by number. Anyone can join by the hundred, so those who have not worked
//! yet are counted apart, and give way to each other.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::room::{Denial, MemberId, ROOM_SIZE};

/// So many pupils are kept who have only joined, and so many numbers of those who were taken out.
const MOST_WAITING: usize = 300;
const MOST_BARRED: usize = 1000;

/// The numbers.
#[derive(Default, Serialize, Deserialize)]
pub struct Register {
    last_number: MemberId,
    /// How many pupils have worked.
    working: usize,
    /// Those who have not, the oldest first.
    waiting: VecDeque<MemberId>,
    /// The latest that the teacher took out.
    barred: VecDeque<MemberId>,
}

impl Register {
    /// The number of a new pupil, if there is space for one more to work.
    pub fn new_number(&mut self) -> Result<MemberId, Denial> {
        self.require_vacancy()?;
        // The teacher is the first, as in a class.
        self.last_number = self.last_number.max(1).saturating_add(1);
        Ok(self.last_number)
    }

    /// Adds a pupil who has not worked. Returns one who has to make way.
    pub fn add_waiting(&mut self, number: MemberId) -> Option<MemberId> {
        self.waiting.push_back(number);
        (self.waiting.len() > MOST_WAITING).then(|| self.waiting.pop_front())?
    }

    /// Counts a pupil's first work, if there is space for them.
    pub fn begin_work(&mut self, number: MemberId) -> Result<(), Denial> {
        self.require_vacancy()?;
        self.waiting.retain(|&own| own != number);
        self.working += 1;
        Ok(())
    }

    /// Takes out for good a pupil who `has_worked`, or has not.
    pub fn take_out(&mut self, number: MemberId, has_worked: bool) {
        self.working = self.working.saturating_sub(has_worked.into());
        self.waiting.retain(|&own| own != number);
        self.barred.push_back(number);
        self.barred
            .drain(..self.barred.len().saturating_sub(MOST_BARRED));
    }

    /// Whether the teacher has taken out the pupil with this `number`.
    pub fn is_barred(&self, number: MemberId) -> bool {
        self.barred.contains(&number)
    }

    /// Whether one more pupil may work.
    fn require_vacancy(&self) -> Result<(), Denial> {
        (self.working < ROOM_SIZE)
            .then_some(())
            .ok_or(Denial::RoomFull)
    }
}
