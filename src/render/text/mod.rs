//! Messages in plain text: what happened, how the board stands, and a prompt.

mod boards;
mod cards;
mod games;
mod homework;
mod notices;
mod prompts;
mod report;
mod room;
mod teams;
mod writer;

use self::games::wording;
use self::writer::Writer;
use super::{MessageKind, descriptions, goodbyes, help, reasons};
use crate::game::{Game, Record};
use crate::hub::About;
use crate::rules::{Removal, Setting};
use crate::school::{Name, ReportForm};
use crate::session::{Event, Message, Prompt, View};
use crate::text::counted;
use crate::token::Token;

#[cfg(test)]
pub use self::prompts::is_prompt;

pub use self::boards::result_to_share;

/// Appends a whole message. Every line of a notice is marked, unless it is a goodbye.
pub fn write_message(kind: MessageKind, Message { event, view }: &Message, output: &mut Vec<u8>) {
    let write = |out: &mut Writer| {
        write_event(event, kind, view, out);
        if view.is_unsaved && kind == MessageKind::Reply {
            out.line("Warning: the server cannot save just now. Marks are lost if it stops, so tell whoever runs it.");
        }
        let has_board = boards::after(event, view, out);
        if kind == MessageKind::Reply || (has_board && view.prompt.is_for_move()) {
            prompts::write(view, out);
        }
    };
    match (kind, event) {
        (MessageKind::Reply, _) | (_, Event::Goodbye(..)) => write(&mut Writer::new(output)),
        (MessageKind::Notice, _) => Writer::new(output).notice(write),
    }
}

/// Writes the lines that tell of `event` itself.
fn write_event(event: &Event, kind: MessageKind, view: &View, out: &mut Writer) {
    match event {
        Event::Guessed { typed, verdict } => boards::verdict(typed, *verdict, view, out),
        Event::Dealt | Event::Json => {}
        // Only a JSON client can ask, since a terminal could not cover the word again.
        Event::Shown(_) => {}
        Event::Menu => menu(view, out),
        Event::Lists { library, current } => {
            out.line(&descriptions::list_names(library));
            if let Some(current) = current {
                out.line_fmt(format_args!(
                    "The list is {current}. Type /list NAME to switch."
                ));
            }
        }
        Event::ListChosen(list) => out.line_fmt(format_args!("The list is now {list}.")),
        Event::Hinted { letter } => {
            out.line_fmt(format_args!("Hint: the puzzle has the letter {letter}."))
        }
        Event::Help(topic) => help::lines(*topic).iter().for_each(|line| out.line(line)),
        Event::Stats(stats) => record(stats, out),
        Event::Challenge(code) => {
            out.line("To play this puzzle, a friend connects and types:");
            out.line_fmt(format_args!("/play {code}"));
        }
        Event::Pong => out.line("The server is here."),
        Event::Named { name, alias } => named(name.as_ref(), alias.as_ref(), out),
        Event::Settings { values, changed } => settings(values, *changed, view, out),
        Event::Token { token, is_for_host } => {
            if *is_for_host {
                out.line("Whoever types this line becomes the host, so keep it off the projector.");
            }
            way_back(*token, out);
        }
        Event::Resumed {
            room: Some(seen), ..
        } => {
            room::resumed(seen, out);
            teams::standing(view, out);
            teams::membership(view, out);
        }
        Event::Resumed { name, room: None } => {
            out.line_fmt(format_args!(
                "Welcome back{}.",
                name.as_ref()
                    .map(|name| format!(", {name}"))
                    .unwrap_or_default()
            ));
            if view.prompt == Prompt::Game {
                games(out);
            }
        }
        Event::CardShown(name, _) => {
            out.line_fmt(format_args!(
                "Hello, {name}. Type /work to see what is set for you, or choose a game:"
            ));
            games(out);
        }
        Event::Work(work) => cards::work(work, out),
        Event::PupilAdded { number, name, card } => cards::added(*number, name, *card, out),
        Event::Guests(true) => out.line("Guests can join by the code too."),
        Event::Guests(false) => out.line("While the class has a roster, only its cards can join."),
        Event::RoomOpened { room: seen, .. } => room::opened(seen, out),
        Event::Joined { room: seen, token } => {
            room::joined(seen, *token, out);
            teams::membership(view, out);
        }
        Event::Who(seen) | Event::Watching(seen) => room::who(seen, out),
        Event::RoomChanged(seen) => room::changed(seen, out),
        Event::Started(start, _) => notices::started(start, view, out),
        Event::Stopped => out.line("You have stopped it."),
        Event::About(facts) => about(facts, out),
        Event::Admitted(0) => out.line("There is nobody to let back."),
        Event::Admitted(count) => out.line_fmt(format_args!(
            "You have let {} back. They can come in with the /resume line that they had.",
            counted(*count, "pupil", "pupils")
        )),
        Event::LessonEnded if view.is_unsaved => {
            out.line("The lesson is over. Type /start to begin the next.")
        }
        Event::LessonEnded => {
            out.line("The lesson is over, and its report is kept. Type /start to begin the next.")
        }
        Event::Erased(name) => {
            out.line_fmt(format_args!("You have erased {name}, and their marks."))
        }
        Event::Passed => out.line("You have passed the turn on."),
        Event::Held(true) => out.line("The clock is held. Type /hold off to let it run."),
        Event::Held(false) => out.line("The clock runs again."),
        Event::MovedToTeam(name, team) => out.line_fmt(format_args!(
            "You have moved {name} to the {}.",
            team.name()
        )),
        Event::Swept(count) => room::swept(*count, out),
        Event::Checked { is_found: true, .. } => out.line("That token has a place in that room."),
        Event::Checked {
            is_found: false, ..
        } => out.line("That token has no place in that room."),
        Event::Added {
            entries,
            is_repeat,
            number,
            caveats,
        } => {
            match number {
                Some(number) => homework::added(*number, *is_repeat, out),
                None => room::added(*entries, *is_repeat, out),
            }
            for caveat in caveats {
                out.text("Warning: ").line(descriptions::caveat(*caveat));
            }
        }
        Event::Homework(event) => homework::write(event, view.homework.as_deref(), out),
        Event::Cleared if view.homework.is_some() => out.line("The homework has no words now."),
        Event::Cleared => out.line("The room's own list is empty now."),
        Event::Report { report, form } => report::write(report, *form != ReportForm::Plain, out),
        Event::Kicked { name, room: seen } => room::kicked(name, seen, out),
        Event::Left { keeps_class } => {
            if *keeps_class {
                out.line(
                    "Your class stays open. Type /resume, off the projector, for the way back.",
                );
            }
            out.line("You have left the room. Here is a puzzle of your own.");
        }
        Event::Removed(removal) => {
            let cause = match (removal, kind) {
                (Removal::Kicked | Removal::NoShow | Removal::Erased, _) => {
                    "The host has removed you from the room."
                }
                (Removal::Closed, MessageKind::Notice) => "The host has closed the room.",
                (Removal::Closed, MessageKind::Reply) => "You have closed the room.",
            };
            out.text(cause).line(" Here is a puzzle of your own.");
        }
        Event::Notice(notice) => notices::write(notice, view, out),
        Event::Refused(error) => out.line(&reasons::command_error(error, view).1),
        Event::Goodbye(close_reason, token) => {
            if let Some(token) = token {
                out.line("Your place is kept. When the server is back, connect again and type:");
                out.line_fmt(format_args!("/resume {token}"));
            }
            out.line(goodbyes::code_and_text(*close_reason).1);
        }
    }
}

/// Offers the games.
fn menu(view: &View, out: &mut Writer) {
    out.line(if view.is_in_room() {
        "Between rounds, the host can type /game NAME. The games are:"
    } else {
        "Welcome! Type /help at any time to see the commands. The games are:"
    });
    games(out);
}

/// Lists the games.
fn games(out: &mut Writer) {
    for game in Game::ALL {
        out.line_fmt(format_args!(
            "{}. {}: {}",
            game.number(),
            game.rules().title,
            wording(game).blurb()
        ));
    }
}

/// Says what the server offers to teachers.
fn about(about: &About, out: &mut Writer) {
    match about.keep_days {
        Some(days) => out.line_fmt(format_args!("A class is kept for {} after its last use.", counted(days.into(), "day", "days"))),
        None => out.line("This server has no database. A class ends 30 minutes after everyone has gone, or when the server stops."),
    }
    out.line(if about.needs_key {
        "To open a class, type /class and the teacher's key."
    } else {
        "Anyone can open a class."
    });
    if let Some(contact) = &about.contact {
        out.line_fmt(format_args!("Whom to ask: {contact}"));
    }
}

/// Shows a player's record.
fn record(record: &Record, out: &mut Writer) {
    let Record {
        rounds,
        wins,
        streak,
        ..
    } = record;
    let misses = record.average_misses();
    out.line_fmt(format_args!(
        "Rounds: {rounds}. Wins: {wins}. Streak: {streak}. Average misses: {misses:.1}."
    ));
}

/// Tells a player their name, and any alias.
fn named(name: Option<&Name>, alias: Option<&Name>, out: &mut Writer) {
    match (name, alias) {
        (None, _) => {
            out.line("A room will call you Player and a number. Type /name NAME to choose.")
        }
        (Some(name), None) => out.line_fmt(format_args!("Your name is {name}.")),
        (Some(name), Some(alias)) if name == alias => {
            out.line_fmt(format_args!(
                "You are shown as {alias}. Type /name NAME to tell the host who you are."
            ));
        }
        (Some(name), Some(alias)) => out.line_fmt(format_args!(
            "Your name is {name}, for the host's report. You are shown as {alias}."
        )),
    }
}

/// Shows the setting that has `changed`, or else all of them.
fn settings(values: &[(Setting, String)], changed: Option<Setting>, view: &View, out: &mut Writer) {
    let is_under_way = view.board.as_ref().is_some_and(|board| board.tries() > 0);
    let when = if is_under_way && !view.is_in_room() && changed != Some(Setting::Speech) {
        ", from the next puzzle on"
    } else {
        ""
    };
    for (setting, value) in values {
        let name = setting.name();
        match changed {
            None => out.line_fmt(format_args!(
                "{name}: {value} ({})",
                descriptions::values_of(*setting)
            )),
            Some(changed) if changed == *setting => {
                out.line_fmt(format_args!("The setting {name} is now {value}{when}."))
            }
            Some(_) => {}
        }
    }
}

/// Gives the line that returns to a place.
fn way_back(token: Token, out: &mut Writer) {
    out.line("If you lose your connection, connect again and type:");
    out.line_fmt(format_args!("/resume {token}"));
}
