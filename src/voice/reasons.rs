//! Each refusal as a stable code for programs and one line for people.
//!
//! None of them repeats what the client typed.

use super::descriptions::{list_names, values_of};
use crate::game::{Board, Game, NoHint, Slip};
use crate::homework::{self, MOST_ACCEPTED, MOST_WORDS};
use crate::hub::NoPlace;
use crate::room::{MOST_ENTRIES, MOST_MARKS, MOST_MARKS_A_DAY};
use crate::rules::{Denial, ROOM_SIZE, Setting};
use crate::school::{LONGEST_FULL_NAME, LONGEST_NAME, plan, roster};
use crate::session::{Refusal, View};
use crate::text::counted;

/// The code and the message for `refusal`.
pub fn refusal(refusal: &Refusal, view: &View) -> (&'static str, String) {
    let (code, message): (_, &str) = match refusal {
        Refusal::LineTooLong => (
            "line_too_long",
            "That line is too long. Type a shorter one.",
        ),
        Refusal::NotUtf8 => (
            "not_utf8",
            "That line is not UTF-8 text. Set your terminal to UTF-8 and try again.",
        ),
        Refusal::UnknownCommand => (
            "unknown_command",
            "There is no such command. Type /help to see them.",
        ),
        Refusal::UnknownTopic => (
            "unknown_topic",
            "There is no such topic. Type /help to see them, or /help all.",
        ),
        Refusal::Usage(usage) => ("missing_argument", &format!("Type it like this: {usage}")),
        Refusal::UnknownGame => {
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
        Refusal::UnknownList(library) => (
            "unknown_list",
            &format!("There is no such list. {}", list_names(library)),
        ),
        Refusal::UnknownSetting => {
            let names = match view.homework {
                Some(_) => homework::SETTINGS.map(Setting::name).into(),
                None => Vec::from_iter(Setting::all().map(Setting::name)),
            };
            (
                "unknown_setting",
                &format!("The settings are: {}.", names.join(", ")),
            )
        }
        Refusal::UnknownReport => (
            "unknown_report",
            "Type /report, or /report csv for a spreadsheet.",
        ),
        Refusal::Slip(reason) => return slip(*reason, view),
        Refusal::NotYesOrNo => (
            "not_yes_or_no",
            "Type Y to play again, N to leave, or /game for another game.",
        ),
        Refusal::NoRound => ("no_round", "Hints are for a puzzle that you are guessing."),
        Refusal::NothingToShow => (
            "nothing_to_show",
            "Only a word that is to be spelt, and has no clue, can be shown.",
        ),
        Refusal::NoPuzzleYet => (
            "no_puzzle_yet",
            "Start a puzzle first, then challenge a friend to it.",
        ),
        Refusal::UnknownChallenge => (
            "unknown_challenge",
            "No puzzle on this server has that code. Check it and try again.",
        ),
        Refusal::BadName => (
            "bad_name",
            &format!("A name is 1 to {LONGEST_NAME} printable characters."),
        ),
        Refusal::BadDate => (
            "bad_date",
            "Type /daily alone, or with a date that is today somewhere, as YYYY-MM-DD.",
        ),
        Refusal::NeedsJson => ("needs_json", "That is for programs, after /json."),
        Refusal::NotInHomework => (
            "not_in_homework",
            "That is for homework. Type /homework to set some.",
        ),
        Refusal::NotInClass => (
            "not_in_class",
            "That is for a class's teacher, in its room. Type /class to open one.",
        ),
        Refusal::NoCard => (
            "needs_card",
            "Type /resume and the code on your card first.",
        ),
        Refusal::BadFullName => (
            "bad_name",
            &format!("A pupil's name is 1 to {LONGEST_FULL_NAME} printable characters."),
        ),
        Refusal::NoPlace(NoPlace::DeskFull) => (
            "desk_full",
            "This desk has as much on it as it may. Delete something first.",
        ),
        Refusal::NoPlace(NoPlace::OnOtherDesk) => {
            ("on_other_desk", "That class is on another teacher's desk.")
        }
        Refusal::NoPlace(NoPlace::Stale) => (
            "stale",
            "That has been changed meanwhile, so nothing was saved.",
        ),
        Refusal::InRoom if view.homework.is_some() => (
            "in_room",
            "You cannot do that in homework. Type /leave to play alone.",
        ),
        Refusal::InRoom => (
            "in_room",
            "You cannot do that in a room. Type /leave to play alone.",
        ),
        Refusal::Room(reason) | Refusal::NoPlace(NoPlace::Denied(reason)) => {
            return denial(*reason, view);
        }
        Refusal::NoPlace(NoPlace::UnknownRoom) => (
            "unknown_room",
            "No room has that code. Check it and try again.",
        ),
        Refusal::NoPlace(NoPlace::UnknownToken) => (
            "unknown_token",
            "No place is kept under that token. Check it, or start afresh.",
        ),
        Refusal::NoPlace(NoPlace::Removed(_)) => (
            "unknown_token",
            "You were removed from that room while you were away.",
        ),
        Refusal::NoPlace(NoPlace::NeedsState) => (
            "needs_state",
            "This server has no database, so it cannot keep homework or cards. Tell whoever runs it.",
        ),
        Refusal::NoPlace(NoPlace::Unreachable) => (
            "unreachable",
            "The server cannot reach its database just now. Nothing is lost: try again in a moment.",
        ),
        Refusal::NoPlace(NoPlace::NodeUnreachable) => (
            "unreachable",
            "The computer that has that game does not answer just now. Nothing is lost: try again in a moment.",
        ),
        Refusal::NoPlace(NoPlace::NoDatabase) => (
            "unreachable",
            "The server could not open its database, so it cannot look that up. Nothing is lost: tell whoever runs it.",
        ),
        Refusal::NoPlace(NoPlace::Expired) => (
            "expired",
            "That has not been used for too long, by the server's clock. If that is wrong, tell whoever runs the server at once.",
        ),
        Refusal::NoPlace(NoPlace::Unreadable) => (
            "unreadable",
            "This server cannot read what is stored for that, and has left it as it is. Tell whoever runs it.",
        ),
        Refusal::NoPlace(NoPlace::StateFull) => (
            "state_full",
            "The server's storage is full, so it takes no new classes or words. Close an old class, or tell whoever runs the server.",
        ),
        Refusal::NoPlace(NoPlace::DailyLimit) => (
            "daily_limit",
            "Your network has added as many classes and words as it may in a day. Try again tomorrow.",
        ),
        Refusal::NoPlace(NoPlace::NeedsKey { is_wrong: false }) => (
            "needs_key",
            "Only teachers do that here. Off the projector, type it again with the teacher's key after it.",
        ),
        Refusal::NoPlace(NoPlace::NeedsKey { is_wrong: true }) => (
            "needs_key",
            "That is not the teacher's key. Check it and try again.",
        ),
        Refusal::NoPlace(NoPlace::NoSpace) => (
            "no_space",
            "The server cannot keep any more just now. Try again later.",
        ),
    };
    (code, message.into())
}

/// The code and the message for a room's `denial`.
fn denial(denial: Denial, view: &View) -> (&'static str, String) {
    let (code, message): (_, &str) = match denial {
        Denial::RoomFull => (
            "room_full",
            &format!("That room is full: it holds {ROOM_SIZE}."),
        ),
        Denial::NotInRoom => (
            "not_in_room",
            "You are not in a room. Type /room to open one, or /join CODE.",
        ),
        Denial::NameTaken => ("name_taken", "Someone in this room already has that name."),
        Denial::NotHost => ("not_host", "Only the room's host can do that."),
        Denial::NotOpener => (
            "not_opener",
            "Only the player who opened the room can set a puzzle. Type /start alone.",
        ),
        Denial::OnlyOpener => (
            "not_opener",
            "Only the player who opened the room can do that.",
        ),
        Denial::RoundInProgress => ("round_in_progress", "Wait until this round is over."),
        Denial::NobodyToRace => ("nobody_to_race", "Nobody is here to guess your puzzle yet."),
        Denial::UnknownPlayer => (
            "unknown_player",
            "Nobody in this room has that name. See /who, or type /kick #NUMBER for one who has left.",
        ),
        Denial::SharedName => (
            "unknown_player",
            "Several players have that name. See /report, and type # and the number of one.",
        ),
        Denial::UnknownLesson => (
            "unknown_report",
            "No lesson has that number. Type /report to see them.",
        ),
        Denial::BadPuzzle => (
            "bad_puzzle",
            "Type /start ANSWER or /start CLUE|ANSWER in printable characters, with a letter in the answer.",
        ),
        Denial::Waiting { may_start: true } => ("waiting", "Type /start to begin a round."),
        Denial::Waiting { may_start: false } => (
            "waiting",
            "There is nothing to guess until the next round starts.",
        ),
        Denial::RoomLocked => (
            "room_locked",
            "That room is locked. Ask its host to unlock it.",
        ),
        Denial::NameFixed => (
            "name_fixed",
            "Your name cannot change once you have played a round.",
        ),
        Denial::StandingIn => (
            "standing_in",
            "You are standing in for a host who is away, and only they can do that.",
        ),
        Denial::NothingToStop => ("no_round", "There is no round to stop."),
        Denial::NothingToHold => (
            "no_round",
            "There is no clock to hold until a round starts.",
        ),
        Denial::UnknownTeam if view.teams.is_none() => (
            "unknown_team",
            "There are no teams. Type /set teams 2 to deal some.",
        ),
        Denial::UnknownTeam => (
            "unknown_team",
            "No team has that name or number. Type /who to see them.",
        ),
        Denial::OnlyWatching => (
            "unknown_player",
            "You watch, so you have no team. Type /set host plays to join one.",
        ),
        Denial::NotYourTurn => ("not_your_turn", "It is not your turn yet."),
        Denial::NoTurn => ("no_turn", "It is nobody's turn just now."),
        Denial::TooLate => ("too_late", "That came too late, so it did nothing."),
        Denial::Slip(reason) => return slip(reason, view),
        Denial::BadEntry => (
            "bad_puzzle",
            "Type /add ANSWER or /add CLUE|ANSWER in printable characters, with a letter in the answer.",
        ),
        Denial::ListFull => (
            "list_full",
            &format!(
                "The room's own list is full: it holds {MOST_ENTRIES}. Type /clear to empty it."
            ),
        ),
        Denial::TooManyWords => (
            "list_full",
            &format!("Homework holds {MOST_WORDS} words at most."),
        ),
        Denial::TooManyAccepted => (
            "list_full",
            &format!(
                "A word accepts {MOST_ACCEPTED} other spellings at most. Type /reject to take one back."
            ),
        ),
        Denial::ClassFull => (
            "class_full",
            &format!("This class has {MOST_MARKS} marks, and takes no more. Open a new class."),
        ),
        Denial::EnoughForToday => (
            "daily_limit",
            &format!(
                "This class has had {MOST_MARKS_A_DAY} marks today, and takes no more until tomorrow."
            ),
        ),
        Denial::NeedsCard => (
            "needs_card",
            "That class admits only pupils with cards. Type /resume and the code on yours.",
        ),
        Denial::HasCard => (
            "has_card",
            "Your card is your way back. Only your teacher can replace it.",
        ),
        Denial::KeptOut => ("kept_out", "Your teacher has taken you out of this lesson."),
        Denial::NameOnRoster => ("name_fixed", "Only your teacher can change your name."),
        Denial::OnRoster => (
            "on_roster",
            "That pupil is on the roster. To erase them and all their marks, type /erase in the class.",
        ),
        Denial::Roster(roster::Error::Full) => (
            "roster_full",
            &format!("A roster holds {} pupils.", roster::MOST_CHILDREN),
        ),
        Denial::Roster(roster::Error::UnknownPupil) => {
            ("unknown_player", "This class has no such pupil.")
        }
        Denial::Roster(roster::Error::UnknownClass) => {
            ("unknown_room", "This desk has no such class.")
        }
        Denial::Roster(roster::Error::UnknownGroup) => {
            ("unknown_group", "This class has no such group.")
        }
        Denial::Roster(roster::Error::Stale) | Denial::WordsChanged => {
            return refusal(&NoPlace::Stale.into(), view);
        }
        Denial::TooMuchHomework => (
            "class_full",
            &format!(
                "A class holds {} homeworks. Close an old one.",
                homework::MOST_IN_CLASS
            ),
        ),
        Denial::UnknownWork => (
            "unknown_work",
            "No work has that number. Type /work to see what is set.",
        ),
        Denial::NoWords => (
            "no_words",
            "This homework has no words yet. Try again later.",
        ),
        Denial::UnknownEntry => (
            "unknown_entry",
            "No word has that number. Type /words to see them.",
        ),
        Denial::NotAccepted => (
            "unknown_entry",
            "You have not accepted that for this word. Type /words to see what you have.",
        ),
        Denial::NotPupil => (
            "not_pupil",
            "That is for pupils. To try your homework, join it on another connection.",
        ),
        Denial::NotOpen => ("not_open", "That is not open yet."),
        Denial::TestIsOpen => (
            "test_open",
            "That is closed while a test of its words is open.",
        ),
        Denial::NoHelp => (
            "in_test",
            "A test has no help. Spell the word, or type /pass.",
        ),
        Denial::TestEnded => ("test_ended", "That test has ended."),
        Denial::NotATest => (
            "not_a_test",
            "That is for a test. Type /set kind test to make one.",
        ),
        Denial::KindFixed => (
            "kind_fixed",
            "A pupil has begun, so the kind cannot change.",
        ),
        Denial::InPlan => (
            "in_plan",
            "That is a week of the class's plan. Change it there, in the page.",
        ),
        Denial::BadPlan => (
            "bad_plan",
            &format!(
                "A plan has {} weeks at most, each with its own id and its dates.",
                plan::MOST_WEEKS
            ),
        ),
        Denial::NoLearning => (
            "no_learning",
            "This has no learning step. Type /start for a word.",
        ),
        Denial::UnknownPosition(words) => (
            "unknown_entry",
            &format!("Type /learn, alone or with a number from 1 to {words}."),
        ),
        Denial::CoverFirst => ("cover_first", "Type /cover, and then write the word."),
        Denial::NothingToCover => (
            "nothing_to_cover",
            "No word is on show, so there is nothing to cover.",
        ),
        Denial::NothingAsked => (
            "nothing_asked",
            "The games take the words that you have been asked. Type /start for one.",
        ),
        Denial::WordInPlay => ("word_in_play", "Finish this word first."),
        Denial::BetweenWords => ("waiting", "Type /start for your next word."),
        Denial::NoHint(NoHint::Covered) => ("spell_first", "No hint yet: try to spell it first."),
        Denial::NoHint(NoHint::LastLife) => {
            ("last_life", "No hint: it would cost your last guess.")
        }
        Denial::NoHint(NoHint::LastLetter) => {
            ("last_letter", "No hint: the last letter is yours to find.")
        }
        Denial::BadValue(setting) => (
            "bad_setting",
            &format!(
                "Type /set {} and one of: {}.",
                setting.name(),
                values_of(setting)
            ),
        ),
        Denial::KickingSelf => ("kicking_self", "That is you. Type /leave to go."),
    };
    (code, message.into())
}

/// The code and the message for a line that is not a guess.
fn slip(slip: Slip, view: &View) -> (&'static str, String) {
    let letters = counted(
        view.board.as_deref().map_or(0, Board::letter_count),
        "letter",
        "letters",
    );
    let advice = format!("Type one letter, or the whole answer ({letters}), or /help.");
    match slip {
        Slip::NotAGuess => ("not_a_guess", advice),
        Slip::NotAnAttempt => (
            "not_a_guess",
            "Type the whole word, as you think it is spelt.".into(),
        ),
        Slip::RevealsNothing => (
            "reveals_nothing",
            "That key reveals nothing by itself, so it costs nothing.".into(),
        ),
        Slip::OutsideAlphabet => (
            "outside_alphabet",
            format!("That letter is not in this list's alphabet. {advice}"),
        ),
    }
}
