//! A room's replies and notices in plain text.
//!
//! No line of a reply starts with a name, so that none can pass for a prompt or a notice.

use super::Page;
use super::plain::{self, misses_in_words};
use crate::room::{Listing, Name, Notice, Progress, Results, RoomCode, Roster, Standing};
use crate::session::View;
use crate::text::counted;

/// Tells the opener how others join.
pub fn opened(code: RoomCode, name: &Name, roster: &Roster, page: &mut Page) {
    page.line("Your room is open. Others connect and type:");
    page.say(format_args!("/join {code}"));
    setting(roster, page);
    page.say(format_args!(
        "You are the host, {}. Type /start when everyone is here.",
        name.as_str()
    ));
}

/// Welcomes a player to a room. `was_taken` is whether the name that they had chosen was.
pub fn joined(name: &Name, was_taken: bool, roster: &Roster, page: &mut Page) {
    if was_taken {
        page.line("Someone in this room already has your name.");
    }
    page.say(format_args!(
        "You have joined as {}. Type /name NAME to change that.",
        name.as_str()
    ));
    setting(roster, page);
    if roster.is_racing {
        page.line("A round is under way. You will be in the next one.");
    }
}

/// Names the room's game and list.
pub fn setting(roster: &Roster, page: &mut Page) {
    page.say(format_args!(
        "The room plays {} with {}.",
        roster.game.title,
        roster.list.name()
    ));
}

/// Lists the members, with their progress as counts.
pub fn who(roster: &Roster, page: &mut Page) {
    setting(roster, page);
    if let Some(code) = roster.code {
        page.say(format_args!("Others can type: /join {code}"));
    }
    for (place, member) in roster.members.iter().enumerate() {
        let Listing {
            number,
            name,
            progress,
            score,
        } = member;
        let progress = match *progress {
            Progress::Waiting => "waiting".into(),
            Progress::Watching => "set the puzzle".into(),
            Progress::Guessing {
                found,
                letters,
                misses,
            } => {
                format!("{found} of {letters} letters, {}", misses_in_words(misses))
            }
            Progress::Solved { misses } => format!("solved, {}", misses_in_words(misses)),
            Progress::Out { misses } => format!("out, {}", misses_in_words(misses)),
        };
        let role = if place == 0 { "Host" } else { "Player" };
        page.say(format_args!(
            "{role} #{number}: {}, {progress}, score {score}",
            name.as_str()
        ));
    }
}

/// Announces a round.
pub fn started(round: u64, racers: usize, view: &View, page: &mut Page) {
    let players = counted(racers, "player", "players");
    page.say(format_args!(
        "Round {round} has started, with {players}. Fewest misses wins."
    ));
    if view.round.is_none() {
        page.line("You set the puzzle, so you watch. Type /who to see how it is going.");
    }
}

/// Tells the host who is out, and the new code.
pub fn kicked(name: &Name, code: RoomCode, page: &mut Page) {
    page.say(format_args!(
        "You have removed {}. The code has changed. Others now type:",
        name.as_str()
    ));
    page.say(format_args!("/join {code}"));
}

/// Writes a notice. One that deals a puzzle ends in its prompt, marked like the other lines.
pub fn notice(notice: &Notice, view: &View, page: &mut Page) {
    page.notice(|page| {
        match notice {
            Notice::Arrived {
                number,
                name,
                players,
            } => {
                page.say(format_args!(
                    "{} (#{number}) has joined. There are {players} here.",
                    name.as_str()
                ));
            }
            Notice::Started(start) => started(start.round, start.racers, view, page),
            Notice::Solved { name, misses } => {
                page.say(format_args!(
                    "{} has solved it, with {}.",
                    name.as_str(),
                    misses_in_words(*misses)
                ));
            }
            Notice::Finished(results) => finished(results, page),
            Notice::Hosting => page.line("You are now the host. Between rounds, type /start."),
            Notice::Removed => {
                page.line("The host has removed you from the room. Here is a puzzle of your own.");
            }
        }
        if let (Notice::Started(_) | Notice::Removed, Some(round)) = (notice, view.round) {
            plain::opening(round, view, page);
            plain::prompt(view, page);
        }
    });
}

/// Gives the answer, the ranking and the running score.
fn finished(results: &Results, page: &mut Page) {
    let Results { round, answer, .. } = results;
    let ended = if results.is_out_of_time {
        "is out of time"
    } else {
        "is over"
    };
    page.say(format_args!(
        "Round {round} {ended}. The answer was: {answer}"
    ));
    for Standing {
        name,
        rank,
        misses,
        points,
        score,
    } in &results.standings
    {
        let name = name.as_str();
        match rank {
            Some(rank) => {
                let (misses, points) = (
                    misses_in_words(*misses),
                    counted(*points as usize, "point", "points"),
                );
                page.say(format_args!(
                    "{rank}. {name}, {misses}, {points}, score {score}"
                ));
            }
            None => page.say(format_args!("Not solved: {name}, score {score}")),
        }
    }
}
