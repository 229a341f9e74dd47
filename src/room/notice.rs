//! What a room tells its members.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{BoardView, MemberId, Mode, Player, Ranking, Results, RoomView, Settings};
use crate::game::{Board, Game, Verdict};
use crate::school::Name;

/// What a room has for one member.
pub enum Mail {
    /// A notice, with the member's board as it was at the time.
    Notice(Notice, BoardView),
    /// The member is out of the room, and not by their own doing.
    Removed(Removal, Box<Departure>),
}

/// Why a member is put out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Removal {
    Kicked,
    /// They were away, and had never played.
    NoShow,
    /// The report has lost them too.
    Erased,
    Closed,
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
    pub fn is_passing(&self) -> bool {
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

/// The start of a round.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Start {
    /// The round's number in its match or its room, from 1.
    pub round: u64,
    /// The length of the match that it is part of.
    pub rounds: Option<u16>,
    pub racers: usize,
    pub mode: Mode,
    pub seconds: Option<u16>,
}

/// A guess on a shared board. A wrong answer's text is not in it, since it could say anything.
#[derive(Serialize, Deserialize)]
pub struct Move {
    pub number: MemberId,
    pub name: Name,
    pub verdict: Verdict,
    pub letter: Option<String>,
}
