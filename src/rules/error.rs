//! Why a room, or homework, will not do what a player asks.

use super::Setting;
use crate::game::{GuessError, HintError};
use crate::school::roster;

/// Why an action is refused. Nothing has changed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RuleError {
    RoomFull,
    RoomLocked,
    NotInRoom,
    NameTaken,
    NameFixed,
    NotHost,
    /// Only the opener may set a puzzle.
    NotOpener,
    /// Only the opener may add to the list, or learn hidden names.
    OnlyOpener,
    /// The host is only standing in, and that is for the one who is away.
    StandingIn,
    RoundInProgress,
    NothingToStop,
    NothingToHold,
    NobodyToRace,
    UnknownPlayer,
    /// Several players have the name that was typed.
    SharedName,
    UnknownLesson,
    UnknownTeam,
    /// The player is a host who watches, and so has no team.
    OnlyWatching,
    KickingSelf,
    /// There is nothing for the member to guess.
    Waiting {
        may_start: bool,
    },
    NotYourTurn,
    NoTurn,
    /// The line was meant for a round or a turn that is over.
    TooLate,
    Guess(GuessError),
    BadPuzzle,
    BadEntry,
    ListFull,
    /// The class has as many marks as it may, in all or for one day.
    ClassFull,
    EnoughForToday,
    /// The class admits only those who have cards.
    NeedsCard,
    /// The pupil has a card, and so needs no token.
    HasCard,
    /// The pupil has a card, and has been kicked out of this lesson.
    KeptOut,
    /// The pupil is on the roster, so only the teacher changes their name, and only in the class.
    NameOnRoster,
    OnRoster,
    Roster(roster::Error),
    /// These are homework's own.
    TooMuchHomework,
    UnknownWork,
    TooManyWords,
    TooManyAccepted,
    NoWords,
    UnknownEntry,
    /// The word does not accept the spelling that is to be taken back.
    NotAccepted,
    NotPupil,
    /// The homework has not opened yet.
    NotOpen,
    /// The pupil has a test of the same words open.
    TestIsOpen,
    /// A test gives no help.
    NoHelp,
    TestEnded,
    NotATest,
    KindFixed,
    /// The homework is a week of the plan, so its words are changed there.
    InPlan,
    BadPlan,
    /// The marks are not for the words that the pupil has now.
    WordsChanged,
    NoLearning,
    /// The pupil has only this many words.
    UnknownPosition(usize),
    /// The word is on show.
    CoverFirst,
    NothingToCover,
    /// There is no word for a game, since none may be seen before it is asked.
    NothingAsked,
    /// The pupil has begun a word that counts.
    WordInPlay,
    /// No word is being played.
    BetweenWords,
    Hint(HintError),
    BadValue(Setting),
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
