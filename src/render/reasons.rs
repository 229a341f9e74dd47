//! Each error as a stable code for programs and one line for people.
//!
//! None of them repeats what the client typed.

use super::descriptions::{list_names, values_of};
use crate::game::{Board, Game, GuessError, HintError};
use crate::homework::{self, MAX_ACCEPTED, MAX_WORDS};
use crate::hub::HubError;
use crate::room::{MAX_ENTRIES, MAX_MARKS, MAX_MARKS_A_DAY};
use crate::rules::{MAX_MEMBERS, RuleError, Setting};
use crate::school::{MAX_FULL_NAME_LEN, MAX_NAME_LEN, plan, roster};
use crate::session::{CommandError, View};
use crate::text::counted;

/// The code and the message for `error`.
pub fn command_error(error: &CommandError, view: &View) -> (&'static str, String) {
    let (code, message): (_, &str) = match error {
        CommandError::LineTooLong => (
            "line_too_long",
            "That line is too long. Type a shorter one.",
        ),
        CommandError::NotUtf8 => (
            "not_utf8",
            "That line is not UTF-8 text. Set your terminal to UTF-8 and try again.",
        ),
        CommandError::UnknownCommand => (
            "unknown_command",
            "There is no such command. Type /help to see them.",
        ),
        CommandError::UnknownTopic => (
            "unknown_topic",
            "There is no such topic. Type /help to see them, or /help all.",
        ),
        CommandError::Usage(usage) => ("missing_argument", &format!("Type it like this: {usage}")),
        CommandError::UnknownGame => {
            let games: Vec<_> = Game::ALL
                .iter()
                .map(|game| format!("{} or {}", game.number(), game.rules().name))
                .collect();
            (
                "unknown_game",
                &format!(
                    "The games are: {}. Commands start with a slash: type /help.",
                    games.join(", ")
                ),
            )
        }
        CommandError::UnknownList(library) => (
            "unknown_list",
            &format!("There is no such list. {}", list_names(library)),
        ),
        CommandError::UnknownSetting => {
            let names = match view.homework {
                Some(_) => homework::SETTINGS.map(Setting::name).into(),
                None => Setting::all().map(Setting::name).collect::<Vec<_>>(),
            };
            (
                "unknown_setting",
                &format!("The settings are: {}.", names.join(", ")),
            )
        }
        CommandError::UnknownReport => (
            "unknown_report",
            "Type /report, or /report csv for a spreadsheet.",
        ),
        CommandError::Guess(reason) => return guess_error(*reason, view),
        CommandError::NotYesOrNo => (
            "not_yes_or_no",
            "Type Y to play again, N to leave, or /game for another game.",
        ),
        CommandError::NoRound => ("no_round", "Hints are for a puzzle that you are guessing."),
        CommandError::NothingToShow => (
            "nothing_to_show",
            "Only a word that is to be spelt, and has no clue, can be shown.",
        ),
        CommandError::NoPuzzleYet => (
            "no_puzzle_yet",
            "Start a puzzle first, then challenge a friend to it.",
        ),
        CommandError::UnknownChallenge => (
            "unknown_challenge",
            "No puzzle on this server has that code. Check it and try again.",
        ),
        CommandError::BadName => (
            "bad_name",
            &format!("A name is 1 to {MAX_NAME_LEN} printable characters."),
        ),
        CommandError::BadDate => (
            "bad_date",
            "Type /daily alone, or with a date that is today somewhere, as YYYY-MM-DD.",
        ),
        CommandError::NeedsJson => ("needs_json", "That is for programs, after /json."),
        CommandError::NotInHomework => (
            "not_in_homework",
            "That is for homework. Type /homework to set some.",
        ),
        CommandError::NotInClass => (
            "not_in_class",
            "That is for a class's teacher, in its room. Type /class to open one.",
        ),
        CommandError::NoCard => (
            "needs_card",
            "Type /resume and the code on your card first.",
        ),
        CommandError::BadFullName => (
            "bad_name",
            &format!("A pupil's name is 1 to {MAX_FULL_NAME_LEN} printable characters."),
        ),
        CommandError::Hub(HubError::DeskFull) => (
            "desk_full",
            "This desk has as much on it as it may. Delete something first.",
        ),
        CommandError::Hub(HubError::OnOtherDesk) => {
            ("on_other_desk", "That class is on another teacher's desk.")
        }
        CommandError::Hub(HubError::Stale) => (
            "stale",
            "That has been changed meanwhile, so nothing was saved.",
        ),
        CommandError::InRoom if view.homework.is_some() => (
            "in_room",
            "You cannot do that in homework. Type /leave to play alone.",
        ),
        CommandError::InRoom => (
            "in_room",
            "You cannot do that in a room. Type /leave to play alone.",
        ),
        CommandError::Rule(reason) | CommandError::Hub(HubError::Rule(reason)) => {
            return rule_error(*reason, view);
        }
        CommandError::Hub(HubError::UnknownRoom) => (
            "unknown_room",
            "No room has that code. Check it and try again.",
        ),
        CommandError::Hub(HubError::UnknownToken) => (
            "unknown_token",
            "No place is kept under that token. Check it, or start afresh.",
        ),
        CommandError::Hub(HubError::Removed(_)) => (
            "unknown_token",
            "You were removed from that room while you were away.",
        ),
        CommandError::Hub(HubError::NeedsState) => (
            "needs_state",
            "This server has no database, so it cannot keep homework or cards. Tell whoever runs it.",
        ),
        CommandError::Hub(HubError::Unreachable) => (
            "unreachable",
            "The server cannot reach its database just now. Nothing is lost: try again in a moment.",
        ),
        CommandError::Hub(HubError::NodeUnreachable) => (
            "unreachable",
            "The computer that has that game does not answer just now. Nothing is lost: try again in a moment.",
        ),
        CommandError::Hub(HubError::NoDatabase) => (
            "unreachable",
            "The server could not open its database, so it cannot look that up. Nothing is lost: tell whoever runs it.",
        ),
        CommandError::Hub(HubError::Expired) => (
            "expired",
            "That has not been used for too long, by the server's clock. If that is wrong, tell whoever runs the server at once.",
        ),
        CommandError::Hub(HubError::Unreadable) => (
            "unreadable",
            "This server cannot read what is stored for that, and has left it as it is. Tell whoever runs it.",
        ),
        CommandError::Hub(HubError::StateFull) => (
            "state_full",
            "The server's storage is full, so it takes no new classes or words. Close an old class, or tell whoever runs the server.",
        ),
        CommandError::Hub(HubError::DailyLimit) => (
            "daily_limit",
            "Your network has added as many classes and words as it may in a day. Try again tomorrow.",
        ),
        CommandError::Hub(HubError::NeedsKey { is_wrong: false }) => (
            "needs_key",
            "Only teachers do that here. Off the projector, type it again with the teacher's key after it.",
        ),
        CommandError::Hub(HubError::NeedsKey { is_wrong: true }) => (
            "needs_key",
            "That is not the teacher's key. Check it and try again.",
        ),
        CommandError::Hub(HubError::NoSpace) => (
            "no_space",
            "The server cannot keep any more just now. Try again later.",
        ),
    };
    (code, message.into())
}

/// The code and the message for a room's `error`.
fn rule_error(error: RuleError, view: &View) -> (&'static str, String) {
    let (code, message): (_, &str) = match error {
        RuleError::RoomFull => (
            "room_full",
            &format!("That room is full: it holds {MAX_MEMBERS}."),
        ),
        RuleError::NotInRoom => (
            "not_in_room",
            "You are not in a room. Type /room to open one, or /join CODE.",
        ),
        RuleError::NameTaken => ("name_taken", "Someone in this room already has that name."),
        RuleError::NotHost => ("not_host", "Only the room's host can do that."),
        RuleError::NotOpener => (
            "not_opener",
            "Only the player who opened the room can set a puzzle. Type /start alone.",
        ),
        RuleError::OnlyOpener => (
            "not_opener",
            "Only the player who opened the room can do that.",
        ),
        RuleError::RoundInProgress => ("round_in_progress", "Wait until this round is over."),
        RuleError::NobodyToRace => ("nobody_to_race", "Nobody is here to guess your puzzle yet."),
        RuleError::UnknownPlayer => (
            "unknown_player",
            "Nobody in this room has that name. See /who, or type /kick #NUMBER for one who has left.",
        ),
        RuleError::SharedName => (
            "unknown_player",
            "Several players have that name. See /report, and type # and the number of one.",
        ),
        RuleError::UnknownLesson => (
            "unknown_report",
            "No lesson has that number. Type /report to see them.",
        ),
        RuleError::BadPuzzle => (
            "bad_puzzle",
            "Type /start ANSWER or /start CLUE|ANSWER in printable characters, with a letter in the answer.",
        ),
        RuleError::Waiting { may_start: true } => ("waiting", "Type /start to begin a round."),
        RuleError::Waiting { may_start: false } => (
            "waiting",
            "There is nothing to guess until the next round starts.",
        ),
        RuleError::RoomLocked => (
            "room_locked",
            "That room is locked. Ask its host to unlock it.",
        ),
        RuleError::NameFixed => (
            "name_fixed",
            "Your name cannot change once you have played a round.",
        ),
        RuleError::StandingIn => (
            "standing_in",
            "You are standing in for a host who is away, and only they can do that.",
        ),
        RuleError::NothingToStop => ("no_round", "There is no round to stop."),
        RuleError::NothingToHold => (
            "no_round",
            "There is no clock to hold until a round starts.",
        ),
        RuleError::UnknownTeam if view.teams.is_none() => (
            "unknown_team",
            "There are no teams. Type /set teams 2 to deal some.",
        ),
        RuleError::UnknownTeam => (
            "unknown_team",
            "No team has that name or number. Type /who to see them.",
        ),
        RuleError::OnlyWatching => (
            "unknown_player",
            "You watch, so you have no team. Type /set host plays to join one.",
        ),
        RuleError::NotYourTurn => ("not_your_turn", "It is not your turn yet."),
        RuleError::NoTurn => ("no_turn", "It is nobody's turn just now."),
        RuleError::TooLate => ("too_late", "That came too late, so it did nothing."),
        RuleError::Guess(reason) => return guess_error(reason, view),
        RuleError::BadEntry => (
            "bad_puzzle",
            "Type /add ANSWER or /add CLUE|ANSWER in printable characters, with a letter in the answer.",
        ),
        RuleError::ListFull => (
            "list_full",
            &format!(
                "The room's own list is full: it holds {MAX_ENTRIES}. Type /clear to empty it."
            ),
        ),
        RuleError::TooManyWords => (
            "list_full",
            &format!("Homework holds {MAX_WORDS} words at most."),
        ),
        RuleError::TooManyAccepted => (
            "list_full",
            &format!(
                "A word accepts {MAX_ACCEPTED} other spellings at most. Type /reject to take one back."
            ),
        ),
        RuleError::ClassFull => (
            "class_full",
            &format!("This class has {MAX_MARKS} marks, and takes no more. Open a new class."),
        ),
        RuleError::EnoughForToday => (
            "daily_limit",
            &format!(
                "This class has had {MAX_MARKS_A_DAY} marks today, and takes no more until tomorrow."
            ),
        ),
        RuleError::NeedsCard => (
            "needs_card",
            "That class admits only pupils with cards. Type /resume and the code on yours.",
        ),
        RuleError::HasCard => (
            "has_card",
            "Your card is your way back. Only your teacher can replace it.",
        ),
        RuleError::KeptOut => ("kept_out", "Your teacher has taken you out of this lesson."),
        RuleError::NameOnRoster => ("name_fixed", "Only your teacher can change your name."),
        RuleError::OnRoster => (
            "on_roster",
            "That pupil is on the roster. To erase them and all their marks, type /erase in the class.",
        ),
        RuleError::Roster(roster::Error::Full) => (
            "roster_full",
            &format!("A roster holds {} pupils.", roster::MAX_CHILDREN),
        ),
        RuleError::Roster(roster::Error::UnknownPupil) => {
            ("unknown_player", "This class has no such pupil.")
        }
        RuleError::Roster(roster::Error::UnknownClass) => {
            ("unknown_room", "This desk has no such class.")
        }
        RuleError::Roster(roster::Error::UnknownGroup) => {
            ("unknown_group", "This class has no such group.")
        }
        RuleError::Roster(roster::Error::Stale) | RuleError::WordsChanged => {
            return command_error(&HubError::Stale.into(), view);
        }
        RuleError::TooMuchHomework => (
            "class_full",
            &format!(
                "A class holds {} homeworks. Close an old one.",
                homework::MAX_IN_CLASS
            ),
        ),
        RuleError::UnknownWork => (
            "unknown_work",
            "No work has that number. Type /work to see what is set.",
        ),
        RuleError::NoWords => (
            "no_words",
            "This homework has no words yet. Try again later.",
        ),
        RuleError::UnknownEntry => (
            "unknown_entry",
            "No word has that number. Type /words to see them.",
        ),
        RuleError::NotAccepted => (
            "unknown_entry",
            "You have not accepted that for this word. Type /words to see what you have.",
        ),
        RuleError::NotPupil => (
            "not_pupil",
            "That is for pupils. To try your homework, join it on another connection.",
        ),
        RuleError::NotOpen => ("not_open", "That is not open yet."),
        RuleError::TestIsOpen => (
            "test_open",
            "That is closed while a test of its words is open.",
        ),
        RuleError::NoHelp => (
            "in_test",
            "A test has no help. Spell the word, or type /pass.",
        ),
        RuleError::TestEnded => ("test_ended", "That test has ended."),
        RuleError::NotATest => (
            "not_a_test",
            "That is for a test. Type /set kind test to make one.",
        ),
        RuleError::KindFixed => (
            "kind_fixed",
            "A pupil has begun, so the kind cannot change.",
        ),
        RuleError::InPlan => (
            "in_plan",
            "That is a week of the class's plan. Change it there, in the page.",
        ),
        RuleError::BadPlan => (
            "bad_plan",
            &format!(
                "A plan has {} weeks at most, each with its own id and its dates.",
                plan::MAX_WEEKS
            ),
        ),
        RuleError::NoLearning => (
            "no_learning",
            "This has no learning step. Type /start for a word.",
        ),
        RuleError::UnknownPosition(words) => (
            "unknown_entry",
            &format!("Type /learn, alone or with a number from 1 to {words}."),
        ),
        RuleError::CoverFirst => ("cover_first", "Type /cover, and then write the word."),
        RuleError::NothingToCover => (
            "nothing_to_cover",
            "No word is on show, so there is nothing to cover.",
        ),
        RuleError::NothingAsked => (
            "nothing_asked",
            "The games take the words that you have been asked. Type /start for one.",
        ),
        RuleError::WordInPlay => ("word_in_play", "Finish this word first."),
        RuleError::BetweenWords => ("waiting", "Type /start for your next word."),
        RuleError::Hint(HintError::Covered) => {
            ("spell_first", "No hint yet: try to spell it first.")
        }
        RuleError::Hint(HintError::LastLife) => {
            ("last_life", "No hint: it would cost your last guess.")
        }
        RuleError::Hint(HintError::LastLetter) => {
            ("last_letter", "No hint: the last letter is yours to find.")
        }
        RuleError::BadValue(setting) => (
            "bad_setting",
            &format!(
                "Type /set {} and one of: {}.",
                setting.name(),
                values_of(setting)
            ),
        ),
        RuleError::KickingSelf => ("kicking_self", "That is you. Type /leave to go."),
    };
    (code, message.into())
}

/// The code and the message for a line that is not a guess.
fn guess_error(error: GuessError, view: &View) -> (&'static str, String) {
    let letters = counted(
        view.board.as_deref().map_or(0, Board::letter_count),
        "letter",
        "letters",
    );
    let advice = format!("Type one letter, or the whole answer ({letters}), or /help.");
    match error {
        GuessError::NotAGuess => ("not_a_guess", advice),
        GuessError::NotAnAttempt => (
            "not_a_guess",
            "Type the whole word, as you think it is spelt.".into(),
        ),
        GuessError::RevealsNothing => (
            "reveals_nothing",
            "That key reveals nothing by itself, so it costs nothing.".into(),
        ),
        GuessError::OutsideAlphabet => (
            "outside_alphabet",
            format!("That letter is not in this list's alphabet. {advice}"),
        ),
    }
}
