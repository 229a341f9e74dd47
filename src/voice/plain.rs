//! A reply in plain text: what every game says alike, around its own voice.

use super::{Page, help, reasons, room};
use crate::game::{Outcome, Round, Verdict};
use crate::menu::{GAMES, Game};
use crate::session::{Event, Prompt, Stats, View};
use crate::text::counted;
use crate::words::Library;

const GAME_PROMPT: &str = "Choose a game (number or name):";
const LIST_PROMPT: &str = "Enter filename:";
const PLAY_AGAIN_PROMPT: &str = "Would you like to play the game again? (Y/N) :";
const WAITING_PROMPT: &str = "Waiting for the next round (/who, /leave, /help):";

/// Writes the reply for `event`: what happened, how the round stands, and a prompt.
pub fn reply(event: &Event, view: &View, page: &mut Page) {
    happening(event, view, page);
    match (event, view.round) {
        // A refusal changes nothing, and a screen reader would read the board all over again.
        (Event::Refused(_), _) | (_, None) => {}
        (Event::Dealt | Event::Started { .. } | Event::Left, Some(round)) => {
            opening(round, view, page)
        }
        (_, Some(round)) if view.prompt == Prompt::Guess => view.game.voice.board(round, page),
        (Event::Guessed { .. } | Event::GaveUp, Some(round)) => ending(round, view, page),
        (_, Some(_)) => {}
    }
    prompt(view, page);
}

/// Writes the lines that tell of `event` itself.
fn happening(event: &Event, view: &View, page: &mut Page) {
    match event {
        Event::Guessed { typed, verdict } => match (verdict, view.round) {
            (Verdict::Letter(verdict), Some(round)) => {
                view.game.voice.verdict(typed, *verdict, round, page)
            }
            (Verdict::WrongAnswer, _) => page.line("Sorry, that is not the answer."),
            (Verdict::RepeatedAnswer, _) => page.line("You have just tried that answer."),
            _ => {}
        },
        Event::Dealt | Event::GaveUp | Event::Json => {}
        Event::Menu => menu(view, page),
        Event::ListsOffered(library) => page.line(&list_names(library)),
        Event::Lists { library, current } => {
            page.line(&list_names(library));
            page.say(format_args!(
                "The list is {}. Type /list NAME to switch.",
                current.name()
            ));
        }
        Event::ListChosen(list) => page.say(format_args!("The list is now {}.", list.name())),
        Event::Hinted { letter } => {
            page.say(format_args!("Hint: the puzzle has the letter {letter}."))
        }
        Event::Help => help::LINES.iter().for_each(|line| page.line(line)),
        Event::Stats(stats) => record(stats, page),
        Event::Challenge(code) => {
            page.line("To play this puzzle, a friend connects and types:");
            page.say(format_args!("/play {code}"));
        }
        Event::Named(Some(name)) => page.say(format_args!("Your name is {}.", name.as_str())),
        Event::Named(None) => {
            page.line("A room will call you Player and a number. Type /name NAME to choose.")
        }
        Event::RoomOpened { code, name, roster } => room::opened(*code, name, roster, page),
        Event::Joined {
            name,
            was_taken,
            roster,
        } => room::joined(name, *was_taken, roster, page),
        Event::Who(roster) => room::who(roster, page),
        Event::RoomChanged(roster) => room::setting(roster, page),
        Event::Started { round, racers } => room::started(*round, *racers, view, page),
        Event::Kicked { name, code } => room::kicked(name, *code, page),
        Event::Left => page.line("You have left the room. Here is a puzzle of your own."),
        Event::Refused(refusal) => page.line(&reasons::refusal(refusal, view).1),
        Event::Goodbye(farewell) => page.line(reasons::farewell(*farewell).1),
    }
}

/// Introduces a new round.
pub fn opening(round: &Round, view: &View, page: &mut Page) {
    if let Some(day) = view.daily {
        page.say(format_args!(
            "The daily puzzle for {day}, from {}.",
            round.list_name()
        ));
    }
    if let Some(clue) = round.clue().filter(|_| !view.game.rules.gives_clue) {
        page.text("The clue is: ").line(clue);
    }
    view.game.voice.opening(round, page);
}

/// Tells how the round ended.
fn ending(round: &Round, view: &View, page: &mut Page) {
    let is_won = round.outcome() == Some(Outcome::Won);
    let cause = if round.outcome() == Some(Outcome::GaveUp) {
        "You gave up."
    } else {
        "You are out of guesses."
    };
    match round.answer() {
        Some(answer) if is_won => view.game.voice.victory(answer, round, page),
        Some(answer) => page.text(cause).text(" The word was: ").line(answer),
        None => page
            .text(cause)
            .line(" The answer comes when the round ends."),
    }
    if let Some(result) = result_to_share(view) {
        page.line(&result);
    }
}

/// A finished daily puzzle in one line that tells nothing of the answer, not even its length.
pub fn result_to_share(view: &View) -> Option<String> {
    let (day, round) = (view.daily?, view.round?);
    let solved = if round.outcome()? == Outcome::Won {
        "solved"
    } else {
        "not solved"
    };
    let misses = misses_in_words(round.misses());
    let hints = counted(round.hints().into(), "hint", "hints");
    Some(format!(
        "Daily {} {day} ({}): {solved}, {misses}, {hints}",
        view.game.title,
        round.list_name()
    ))
}

/// "1 miss" or "2 misses".
pub fn misses_in_words(misses: u32) -> String {
    counted(misses as usize, "miss", "misses")
}

/// Offers the games.
fn menu(view: &View, page: &mut Page) {
    page.line(match view.in_room {
        true => "Between rounds, the host can type /game NAME. The games are:",
        false => "Welcome! Type /help at any time to see the commands. The games are:",
    });
    for game @ Game { title, blurb, .. } in GAMES {
        page.say(format_args!("{}. {title}: {blurb}", game.number()));
    }
}

/// The line that names every list.
pub fn list_names(library: &Library) -> String {
    let names: Vec<_> = library.lists().iter().map(|list| list.name()).collect();
    format!("Word lists: {}", names.join(", "))
}

/// Shows a player's record.
fn record(stats: &Stats, page: &mut Page) {
    let Stats {
        rounds,
        wins,
        streak,
        ..
    } = stats;
    let misses = stats.average_misses();
    page.say(format_args!(
        "Rounds: {rounds}. Wins: {wins}. Streak: {streak}. Average misses: {misses:.1}."
    ));
}

/// Writes the prompt, unless the session is over.
pub fn prompt(view: &View, page: &mut Page) {
    page.line(match view.prompt {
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
