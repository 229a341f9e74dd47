//! What a session reports: an event, and a view of where the player then stands.

use std::sync::Arc;
use std::time::Duration;

use super::Challenge;
use super::racing::WRONG_CODE_DELAY;
use crate::game::{Board, NoHint, Record, Slip, Verdict};
use crate::menu::Game;
use crate::room::{Denial, Name, RoomCode, Roster};
use crate::words::{Day, Library, WordList};

/// What came of one line.
pub enum Event<'a> {
    Menu,
    /// The game opens by offering these lists.
    ListsOffered(Arc<Library>),
    Lists {
        library: Arc<Library>,
        current: Arc<WordList>,
    },
    /// A list is chosen for a game that is yet to be.
    ListChosen(Arc<WordList>),
    Dealt,
    Guessed {
        typed: &'a str,
        verdict: Verdict,
    },
    Hinted {
        letter: String,
    },
    GaveUp,
    Help,
    Stats(Record),
    Challenge(Challenge),
    Json,
    /// The player's name, if they have one yet.
    Named(Option<Name>),
    RoomOpened {
        code: RoomCode,
        name: Name,
        roster: Box<Roster>,
    },
    Joined {
        name: Name,
        was_taken: bool,
        roster: Box<Roster>,
    },
    Who(Box<Roster>),
    RoomChanged(Box<Roster>),
    Started {
        round: u64,
        racers: usize,
    },
    Kicked {
        name: Name,
        code: RoomCode,
    },
    /// The player has left their room, and been dealt a puzzle of their own.
    Left,
    Refused(Refusal),
    Goodbye(Farewell),
}

impl Event<'_> {
    /// How long the connection is held before this event is told.
    pub fn delay(&self) -> Option<Duration> {
        let is_wrong_code = matches!(
            self,
            Self::Refused(Refusal::Room(Denial::UnknownRoom)) | Self::Goodbye(Farewell::WrongCodes)
        );
        is_wrong_code.then_some(WRONG_CODE_DELAY)
    }
}

/// Why a line did nothing. The game goes on as it was.
pub enum Refusal {
    LineTooLong,
    NotUtf8,
    UnknownCommand,
    /// A command lacks its argument. This is how it is used.
    Usage(&'static str),
    UnknownGame,
    UnknownList(Arc<Library>),
    Slip(Slip),
    NotYesOrNo,
    NoRound,
    NoHint(NoHint),
    NoPuzzleYet,
    UnknownChallenge,
    BadName,
    BadPuzzle,
    /// The command is for solo play.
    InRoom,
    Waiting {
        may_start: bool,
    },
    Room(Denial),
}

impl From<Denial> for Refusal {
    /// Passes a room's denial on.
    fn from(denial: Denial) -> Self {
        Self::Room(denial)
    }
}

/// Why the server closes a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Farewell {
    Quit,
    Idle,
    Shutdown,
    WrongCodes,
    EndlessLine,
    WrongProtocol,
    ServerFull,
    AddressFull,
    NoProxyHeader,
}

/// What the session expects next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Prompt {
    Game,
    List,
    Guess,
    PlayAgain,
    Waiting,
    /// Nothing: it is over, for this reason.
    Closed(Farewell),
}

/// How the player wants to be spoken to.
#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Text,
    Json,
}

/// Everything that a voice may show.
pub struct View<'a> {
    pub format: Format,
    pub prompt: Prompt,
    pub game: &'static Game,
    /// The round being played, or the one that has just ended.
    pub round: Option<&'a Board>,
    /// The day whose puzzle that round is.
    pub daily: Option<Day>,
    pub in_room: bool,
}
