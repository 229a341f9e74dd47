//! What a room tells its members.

use std::sync::Arc;

use super::{BoardView, MemberId, Move, Player, Ranking, Results, RoomView, Start};
use crate::game::{Board, Game};
use crate::rules::{Removal, Settings};
use crate::school::Name;

/// What a room has for one member.
pub enum Mail {
    /// A notice, with the member's board as it was at the time.
    Notice(Notice, BoardView),
    /// The member is out of the room, and not by their own doing.
    Removed(Removal, Box<Departure>),
}

/// What a member takes with them.
pub struct Departure {
    pub player: Player,
    pub game: Game,
    /// The round's board, whose answer they must not be dealt.
    pub in_play: Option<Arc<Board>>,
}

/// Something that a member hears without asking.
#[derive(Clone)]
pub enum Notice {
    Arrived {
        number: MemberId,
        name: Name,
        players: usize,
    },
    Started(Start, Arc<Settings>),
    /// The misses are told only where the standings show everyone's.
    Solved {
        name: Name,
        misses: Option<u32>,
    },
    Moved(Arc<Move>),
    /// The turn has passed without a guess.
    TurnPassed,
    Finished(Arc<Results>),
    MatchOver(Ranking),
    LessonEnded,
    /// The member has been dealt or moved into a team, or there are none any more.
    TeamChanged,
    /// The host is holding the clock, or has let it go.
    Held(bool),
    /// The member has become the host.
    Hosting,
    /// The host that the member stood in for is back.
    HostReturned,
    /// The room as it now is, for a member who watches it.
    Changed(Box<RoomView>),
}

impl Notice {
    /// Whether a member who misses it has lost nothing that `/who` cannot tell.
    pub fn is_unimportant(&self) -> bool {
        matches!(
            self,
            Self::Arrived { .. }
                | Self::Solved { .. }
                | Self::Moved(_)
                | Self::TurnPassed
                | Self::TeamChanged
                | Self::Held(_)
                | Self::Changed(_)
        )
    }
}
