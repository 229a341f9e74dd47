//! A reply in plain text: what every game says alike, around its own voice.

use super::{Writer, help, reasons, room};
use crate::game::{Board, Outcome, Record, Verdict};
use crate::menu::{GAMES, Game};
use crate::session::{Event, Prompt, View};
use crate::text::counted;
use crate::words::Library;

const GAME_PROMPT: &str = "Choose a game (number or name):";
const LIST_PROMPT: &str = "Enter filename:";
const PLAY_AGAIN_PROMPT: &str = "Would you like to play the game again? (Y/N) :";
const WAITING_PROMPT: &str = "Waiting for the next round (/who, /leave, /help):";

/// Writes the reply for `event`: what happened, how the round stands, and a prompt.
pub fn reply(event: &Event, view: &View, out: &mut Writer) {
    happening(event, view, out);
    match (event, view.round) {
        // A refusal changes nothing, and a screen reader would read the board all over again.
        (Event::Refused(_), _) | (_, None) => {}
        (Event::Dealt | Event::Started { .. } | Event::Left, Some(board)) => {
            opening(board, view, out)
        }
        (_, Some(board)) if view.prompt == Prompt::Guess => view.game.voice.board(board, out),
        (Event::Guessed { .. } | Event::GaveUp, Some(board)) => ending(board, view, out),
        (_, Some(_)) => {}
    }
    prompt(view, out);
}

/// Writes the lines that tell of `event` itself.
fn happening(event: &Event, view: &View, out: &mut Writer) {
    match event {
        Event::Guessed { typed, verdict } => match (verdict, view.round) {
            (Verdict::Letter(verdict), Some(board)) => {
                view.game.voice.verdict(typed, *verdict, board, out)
            }
            (Verdict::WrongAnswer, _) => out.line("Sorry, that is not the answer."),
            (Verdict::RepeatedAnswer, _) => out.line("You have just tried that answer."),
            _ => {}
        },
        Event::Dealt | Event::GaveUp | Event::Json => {}
        Event::Menu => menu(view, out),
        Event::ListsOffered(library) => out.line(&list_names(library)),
        Event::Lists { library, current } => {
            out.line(&list_names(library));
            out.say(format_args!(
                "The list is {}. Type /list NAME to switch.",
                current.name()
            ));
        }
        Event::ListChosen(list) => out.say(format_args!("The list is now {}.", list.name())),
        Event::Hinted { letter } => {
            out.say(format_args!("Hint: the puzzle has the letter {letter}."))
        }
        Event::Help => help::LINES.iter().for_each(|line| out.line(line)),
        Event::Stats(stats) => record(stats, out),
        Event::Challenge(code) => {
            out.line("To play this puzzle, a friend connects and types:");
            out.say(format_args!("/play {code}"));
        }
        Event::Named(Some(name)) => out.say(format_args!("Your name is {}.", name.as_str())),
        Event::Named(None) => {
            out.line("A room will call you Player and a number. Type /name NAME to choose.")
        }
        Event::RoomOpened { code, name, roster } => room::opened(*code, name, roster, out),
        Event::Joined {
            name,
            was_taken,
            roster,
        } => room::joined(name, *was_taken, roster, out),
        Event::Who(roster) => room::who(roster, out),
        Event::RoomChanged(roster) => room::setting(roster, out),
        Event::Started { round, racers } => room::started(*round, *racers, view, out),
        Event::Kicked { name, code } => room::kicked(name, *code, out),
        Event::Left => out.line("You have left the room. Here is a puzzle of your own."),
        Event::Refused(refusal) => out.line(&reasons::refusal(refusal, view).1),
        Event::Goodbye(farewell) => out.line(reasons::farewell(*farewell).1),
    }
}

/// Introduces a new round.
pub fn opening(board: &Board, view: &View, out: &mut Writer) {
    if let Some(day) = view.daily {
        out.say(format_args!(
            "The daily puzzle for {day}, from {}.",
            board.list_name()
        ));
    }
    if let Some(clue) = board.clue().filter(|_| !view.game.rules.gives_clue) {
        out.text("The clue is: ").line(clue);
    }
    view.game.voice.opening(board, out);
}

/// Tells how the round ended.
fn ending(board: &Board, view: &View, out: &mut Writer) {
    let is_won = board.outcome() == Some(Outcome::Won);
    let cause = if board.outcome() == Some(Outcome::GaveUp) {
        "You gave up."
    } else {
        "You are out of guesses."
    };
    match board.answer() {
        Some(answer) if is_won => view.game.voice.victory(answer, board, out),
        Some(answer) => out.text(cause).text(" The word was: ").line(answer),
        None => out
            .text(cause)
            .line(" The answer comes when the round ends."),
    }
    if let Some(result) = result_to_share(view) {
        out.line(&result);
    }
}

/// A finished daily puzzle in one line that tells nothing of the answer, not even its length.
pub fn result_to_share(view: &View) -> Option<String> {
    let (day, board) = (view.daily?, view.round?);
    let solved = if board.outcome()? == Outcome::Won {
        "solved"
    } else {
        "not solved"
    };
    let misses = misses_in_words(board.misses());
    let hints = counted(board.hints().into(), "hint", "hints");
    Some(format!(
        "Daily {} {day} ({}): {solved}, {misses}, {hints}",
        view.game.title,
        board.list_name()
    ))
}

/// "1 miss" or "2 misses".
pub fn misses_in_words(misses: u32) -> String {
    counted(misses as usize, "miss", "misses")
}

/// Offers the games.
fn menu(view: &View, out: &mut Writer) {
    out.line(match view.in_room {
        true => "Between rounds, the host can type /game NAME. The games are:",
        false => "Welcome! Type /help at any time to see the commands. The games are:",
    });
    for game @ Game { title, blurb, .. } in GAMES {
        out.say(format_args!("{}. {title}: {blurb}", game.number()));
    }
}

/// The line that names every list.
pub fn list_names(library: &Library) -> String {
    let names: Vec<_> = library.lists().iter().map(|list| list.name()).collect();
    format!("Word lists: {}", names.join(", "))
}

/// Shows a player's record.
fn record(stats: &Record, out: &mut Writer) {
    let Record {
        rounds,
        wins,
        streak,
        ..
    } = stats;
    let misses = stats.average_misses();
    out.say(format_args!(
        "Rounds: {rounds}. Wins: {wins}. Streak: {streak}. Average misses: {misses:.1}."
    ));
}

/// Writes the prompt, unless the session is over.
pub fn prompt(view: &View, out: &mut Writer) {
    out.line(match view.prompt {
        Prompt::Guess => view.game.voice.prompt(),
        Prompt::Game => GAME_PROMPT,
        Prompt::List => LIST_PROMPT,
        Prompt::PlayAgain => PLAY_AGAIN_PROMPT,
        Prompt::Waiting => WAITING_PROMPT,
        Prompt::Closed(_) => return,
    });
}

/// Whether a client would take `line` for the end of a reply.
pub fn is_prompt(line: &[u8]) -> bool {
    let shared = [GAME_PROMPT, LIST_PROMPT, PLAY_AGAIN_PROMPT, WAITING_PROMPT].into_iter();
    shared
        .chain(GAMES.iter().map(|game| game.voice.prompt()))
        .any(|prompt| prompt.as_bytes() == line)
}
