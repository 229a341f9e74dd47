//! What a room tells its members.

use std::sync::Arc;

use super::{Name, Progress, RoomCode};
use crate::menu::Game;
use crate::words::{Puzzle, WordList};

/// Something that a member hears without asking.
#[derive(Clone)]
pub enum Notice {
    Arrived {
        number: u64,
        name: Name,
        players: usize,
    },
    Started(Start),
    Solved {
        name: Name,
        misses: u32,
    },
    Finished(Arc<Results>),
    /// The member has become the host.
    Hosting,
    /// The host has put the member out.
    Removed,
}

impl Notice {
    /// Whether a member who misses it has lost nothing that `/who` cannot tell.
    pub(super) fn is_passing(&self) -> bool {
        matches!(self, Self::Arrived { .. } | Self::Solved { .. })
    }
}

/// The start of a round.
#[derive(Clone)]
pub struct Start {
    /// The round's number in its room, from 1.
    pub round: u64,
    pub game: &'static Game,
    pub puzzle: Puzzle,
    pub racers: usize,
}

/// The end of a round.
pub struct Results {
    pub round: u64,
    pub answer: String,
    pub is_out_of_time: bool,
    /// The solvers by rank, then the others who raced.
    pub standings: Vec<Standing>,
}

/// One player's line of the results.
pub struct Standing {
    pub name: Name,
    /// From 1, for those who solved it.
    pub rank: Option<usize>,
    pub misses: u32,
    pub points: u64,
    /// The running score, these points included.
    pub score: u64,
}

/// A room as `/who` shows it.
pub struct Roster {
    /// Only the host is told, so that a new code stays with those whom the host chooses.
    pub code: Option<RoomCode>,
    pub game: &'static Game,
    pub list: Arc<WordList>,
    pub is_racing: bool,
    /// The first is the host.
    pub members: Vec<Listing>,
}

/// One member's line of `/who`.
pub struct Listing {
    /// What `/kick #N` takes, for a name that the host's keyboard cannot type.
    pub number: u64,
    pub name: Name,
    pub progress: Progress,
    pub score: u64,
}
