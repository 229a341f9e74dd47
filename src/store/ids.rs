//! The ids of what is stored.

use crate::school::PupilNumber;

/// The id of a row of `holders`: a room, a solo place, a desk, or homework that is in no class.
pub type HolderId = u64;

/// Which of a holder's records one is.
pub type Part = u32;

/// Names homework by its class, and its number in that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct HomeworkId {
    pub class: HolderId,
    pub number: u32,
    /// Whether it is a review, which has its pupil's number.
    pub(super) is_review: bool,
}

impl HomeworkId {
    /// The id of the homework with this `number` in `class`.
    pub const fn new(class: HolderId, number: u32) -> Self {
        Self {
            class,
            number,
            is_review: false,
        }
    }

    /// The id of the review of a `pupil` on the roster of `class`.
    pub fn of_review(class: HolderId, pupil: PupilNumber) -> Self {
        Self {
            class,
            number: pupil as u32,
            is_review: true,
        }
    }
}
