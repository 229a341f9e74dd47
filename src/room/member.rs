//! What a room knows about one player.

use super::mailbox::Mailbox;
use super::{Listing, Name};

/// Counts arrivals in a room, so the opener's is 1.
pub type MemberId = u64;

/// One player in a room.
pub struct Member {
    pub id: MemberId,
    pub name: Name,
    pub score: u64,
    pub progress: Progress,
    pub mailbox: Mailbox,
}

/// How far a member has got in the round: counts, never letters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Progress {
    /// There is no round, or it began without them.
    Waiting,
    /// They set the puzzle.
    Watching,
    Guessing {
        found: usize,
        letters: usize,
        misses: u32,
    },
    Solved {
        misses: u32,
    },
    /// They lost or gave up.
    Out {
        misses: u32,
    },
}

impl Member {
    /// The member as `/who` shows them.
    pub fn listing(&self) -> Listing {
        Listing {
            number: self.id,
            name: self.name.clone(),
            progress: self.progress,
            score: self.score,
        }
    }
    /// Whether the round is waiting for this member.
    pub fn is_guessing(&self) -> bool {
        matches!(self.progress, Progress::Guessing { .. })
    }
}
