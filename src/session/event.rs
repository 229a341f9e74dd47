//! What a session reports.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Topic, View};
use crate::drill::Learning;
use crate::game::{Caveat, Challenge, GuessError, Record, Verdict};
use crate::homework::EntryNumber;
use crate::hub::{About, HubError, WorkList};
use crate::room::{Notice, RoomView, Start};
use crate::rules::{Removal, RuleError, Setting, Settings};
use crate::school::{Aids, Item, Name, PupilNumber, Report, ReportForm, Team};
use crate::token::Token;
use crate::words::Library;

/// A reply or a notice: what happened, and where the player stood just after.
pub struct Message<'a> {
    pub event: Event<'a>,
    pub view: View,
}

impl Message<'_> {
    /// The last message of a session.
    pub fn goodbye(close_reason: CloseReason) -> Self {
        Self {
            event: Event::Goodbye(close_reason, None),
            view: View::default(),
        }
    }
}

/// What came of one line, or happened without one.
pub enum Event<'a> {
    Menu,
    /// The lists, and the name of the current one. With none, the game opens by offering them.
    Lists {
        library: Arc<Library>,
        current: Option<String>,
    },
    /// A list with this name is chosen for a game that is yet to be.
    ListChosen(String),
    Dealt,
    Guessed {
        typed: &'a str,
        verdict: Verdict,
    },
    Hinted {
        letter: String,
    },
    /// A word that has no clue, to be shown for a moment.
    Shown(String),
    Help(Topic),
    Stats(Record),
    Challenge(Challenge),
    Json,
    Pong,
    About(About),
    /// The player's name, if they have one yet, and the alias that others see in its place.
    Named {
        name: Option<Name>,
        alias: Option<Name>,
    },
    /// Every setting that applies, and the one that has just been changed.
    Settings {
        values: Vec<(Setting, String)>,
        changed: Option<Setting>,
    },
    /// The player's token, and whether it makes its bearer the host of a room.
    Token {
        token: Token,
        is_for_host: bool,
    },
    /// Whether a token has a place in the room with a code.
    Checked {
        is_found: bool,
        /// Why it was taken away, if it was.
        removal: Option<Removal>,
    },
    Resumed {
        name: Option<Name>,
        room: Option<Box<RoomView>>,
    },

    /// The player is the child with this name and these aids, by their card.
    CardShown(Name, Aids),
    Work(Box<WorkList>),
    PupilAdded {
        number: PupilNumber,
        name: Name,
        card: Token,
    },
    /// Whether the class now lets guests in beside its roster.
    Guests(bool),

    RoomOpened {
        room: Box<RoomView>,
        token: Option<Token>,
    },
    Joined {
        room: Box<RoomView>,
        token: Option<Token>,
    },
    Who(Box<RoomView>),
    Watching(Box<RoomView>),
    RoomChanged(Box<RoomView>),
    Started(Start, Arc<Settings>),
    Stopped,
    Passed,
    /// The clock is held, or runs again.
    Held(bool),
    /// The player who is shown under this name is now in this team.
    MovedToTeam(Name, Team),
    LessonEnded,
    /// The player who was shown under this name is out of the room and its report.
    Erased(Name),
    /// This many pupils who were kicked have been let back.
    Admitted(usize),
    /// This many no-shows have been removed.
    Swept(usize),
    Added {
        entries: usize,
        is_repeat: bool,
        /// In homework.
        number: Option<EntryNumber>,
        caveats: Vec<Caveat>,
    },
    Cleared,
    Report {
        report: Box<Report>,
        form: ReportForm,
    },
    Kicked {
        name: Name,
        room: Box<RoomView>,
    },
    /// The player has left their room, and been dealt a puzzle of their own.
    Left {
        keeps_class: bool,
    },
    /// The room has been closed, or the player put out of it, with a puzzle likewise.
    Removed(Removal),
    Notice(Notice),

    /// What only homework has to tell. Its view has the rest.
    Homework(HomeworkEvent),

    Refused(CommandError),
    /// With the token that leads back after a restart, if the player is to be reminded of it.
    Goodbye(CloseReason, Option<Token>),
}

/// What has happened in homework.
pub enum HomeworkEvent {
    Opened,
    Joined,
    Resumed,
    Shown,
    /// A word is on show, to be learnt.
    Uncovered,
    /// An attempt in a test has been taken, with no verdict.
    Taken,
    Finished(Vec<Learning>),
    TestEnded,
    Words(Vec<Item>),
    /// The entry with this number has been corrected, or another word has taken its place.
    Replaced {
        number: EntryNumber,
        is_correction: bool,
    },
    Removed(EntryNumber),
    Restored(EntryNumber),
    /// A spelling has been made right for the entry with this number, or is no longer.
    Accepted(EntryNumber),
    Rejected(EntryNumber),
    ListChosen,
    Kicked(Name),
    /// The player is out of it, and has been dealt a puzzle of their own.
    Left,
    Closed,
    Gone,
}

impl Event<'_> {
    /// Whether it answers a wrong room code, token or key.
    pub fn is_wrong_code(&self) -> bool {
        match self {
            Self::Refused(error) => error.is_wrong_code(),
            event => matches!(event, Self::Goodbye(CloseReason::WrongCodes, _)),
        }
    }
}

/// Why a line did nothing. The game goes on as it was.
pub enum CommandError {
    LineTooLong,
    NotUtf8,
    UnknownCommand,
    UnknownTopic,
    /// A command lacks its argument. This is how it is used.
    Usage(&'static str),
    UnknownGame,
    UnknownList(Arc<Library>),
    UnknownSetting,
    UnknownReport,
    Guess(GuessError),
    NotYesOrNo,
    NoRound,
    NothingToShow,
    NoPuzzleYet,
    UnknownChallenge,
    BadName,
    BadDate,
    /// The command is for solo play.
    InRoom,
    /// The command is for programs.
    NeedsJson,
    Rule(RuleError),
    Hub(HubError),
    /// The command is for homework.
    NotInHomework,
    /// The command is for a class's teacher, in its room.
    NotInClass,
    /// The command is for a child who has shown a card.
    NoCard,
    BadFullName,
}

impl CommandError {
    // For the commands that a room and homework share.
    pub(super) const ADD_USAGE: Self = Self::Usage("/add ANSWER, or /add CLUE|ANSWER");
    pub(super) const ERASE_USAGE: Self = Self::Usage("/erase NAME, or /erase #NUMBER");
    pub(super) const KICK_USAGE: Self = Self::Usage("/kick NAME");

    /// Whether the line had a wrong room code, token or key.
    pub(super) fn is_wrong_code(&self) -> bool {
        matches!(
            self,
            Self::Hub(
                HubError::UnknownRoom
                    | HubError::UnknownToken
                    | HubError::Removed(_)
                    | HubError::NoDatabase
                    | HubError::NeedsKey { is_wrong: true }
            )
        )
    }
}

impl From<RuleError> for CommandError {
    fn from(error: RuleError) -> Self {
        Self::Rule(error)
    }
}

impl From<HubError> for CommandError {
    fn from(reason: HubError) -> Self {
        match reason {
            HubError::Rule(error) => Self::Rule(error),
            reason => Self::Hub(reason),
        }
    }
}

/// Why the server closes a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum CloseReason {
    Quit,
    Idle,
    Replaced,
    Shutdown,
    WrongCodes,
    EndlessLine,
    WrongProtocol,
    ServerFull,
    AddressFull,
    NoProxyHeader,
    /// The node that had the player's place has lost it, or cannot be reached.
    CutOff,
}

impl CloseReason {
    /// Every reason.
    pub const ALL: [Self; 11] = [
        Self::Quit,
        Self::Idle,
        Self::Replaced,
        Self::Shutdown,
        Self::WrongCodes,
        Self::EndlessLine,
        Self::WrongProtocol,
        Self::ServerFull,
        Self::AddressFull,
        Self::NoProxyHeader,
        Self::CutOff,
    ];

    /// Whether it takes the place of the greeting.
    pub fn is_rejection(self) -> bool {
        matches!(
            self,
            Self::ServerFull | Self::AddressFull | Self::NoProxyHeader
        )
    }
}
