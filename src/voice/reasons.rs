//! Each refusal and goodbye as a stable code for programs and one line for people.
//!
//! None of them repeats what the client typed.

use super::plain::list_names;
use crate::game::{Board, NoHint, Slip};
use crate::menu::GAMES;
use crate::room::{Denial, LONGEST_NAME, ROOM_SIZE};
use crate::session::{Farewell, Refusal, View};
use crate::text::counted;

/// The code and the message for `refusal`.
pub fn refusal(refusal: &Refusal, view: &View) -> (&'static str, String) {
    let what_to_type = || {
        let letters = counted(
            view.round.map_or(0, Board::letter_count),
            "letter",
            "letters",
        );
        format!("Type one letter, or the whole answer ({letters}), or /help.")
    };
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
        Refusal::Usage(usage) => ("missing_argument", &format!("Type it like this: {usage}")),
        Refusal::UnknownGame => {
            let games: Vec<_> = GAMES
                .iter()
                .map(|game| format!("{} or {}", game.number(), game.name))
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
        Refusal::Slip(Slip::NotAGuess) => ("not_a_guess", &what_to_type()),
        Refusal::Slip(Slip::OutsideAlphabet) => (
            "outside_alphabet",
            &format!(
                "That letter is not in this list's alphabet. {}",
                what_to_type()
            ),
        ),
        Refusal::NotYesOrNo => (
            "not_yes_or_no",
            "Type Y to play again, N to leave, or /game for another game.",
        ),
        Refusal::NoRound => ("no_round", "Hints are for a puzzle that you are guessing."),
        Refusal::NoHint(NoHint::LastLife) => {
            ("last_life", "No hint: it would cost your last guess.")
        }
        Refusal::NoHint(NoHint::LastLetter) => {
            ("last_letter", "No hint: the last letter is yours to find.")
        }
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
        Refusal::BadPuzzle => (
            "bad_puzzle",
            "Type /start ANSWER or /start CLUE|ANSWER in printable characters, with a letter in the answer.",
        ),
        Refusal::InRoom => (
            "in_room",
            "You cannot do that in a room. Type /leave to play alone.",
        ),
        Refusal::Waiting { may_start: true } => ("waiting", "Type /start to begin a round."),
        Refusal::Waiting { may_start: false } => (
            "waiting",
            "There is nothing to guess until the next round starts.",
        ),
        Refusal::Room(reason) => return denial(*reason),
    };
    (code, message.into())
}

/// The code and the message for a room's `denial`.
fn denial(denial: Denial) -> (&'static str, String) {
    let (code, message): (_, &str) = match denial {
        Denial::UnknownRoom => (
            "unknown_room",
            "No room has that code. Check it and try again.",
        ),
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
        Denial::RoundInProgress => ("round_in_progress", "Wait until this round is over."),
        Denial::NobodyToRace => ("nobody_to_race", "Nobody is here to guess your puzzle yet."),
        Denial::UnknownPlayer => (
            "unknown_player",
            "Nobody in this room has that name. See /who, or type /kick #NUMBER for one who has left.",
        ),
        Denial::KickingSelf => ("kicking_self", "That is you. Type /leave to go."),
    };
    (code, message.into())
}

/// The code and the message for `farewell`.
pub fn farewell(farewell: Farewell) -> (&'static str, &'static str) {
    match farewell {
        Farewell::Quit => ("quit", "Thanks for playing. Goodbye!"),
        Farewell::Idle => ("idle", "You have been idle for too long. Goodbye!"),
        Farewell::Shutdown => ("shutdown", "The server is shutting down. Goodbye!"),
        Farewell::WrongCodes => ("wrong_codes", "That is too many wrong room codes. Goodbye!"),
        Farewell::EndlessLine => (
            "endless_line",
            "That line is too long and has no end. Goodbye!",
        ),
        Farewell::WrongProtocol => (
            "wrong_protocol",
            "This is a word game. Connect with telnet or netcat. Goodbye!",
        ),
        Farewell::ServerFull => (
            "server_full",
            "The server is full. Try again later. Goodbye!",
        ),
        Farewell::AddressFull => (
            "address_full",
            "Too many players are connected from your address. Goodbye!",
        ),
        Farewell::NoProxyHeader => (
            "no_proxy_header",
            "This port expects a PROXY protocol header. Goodbye!",
        ),
    }
}
