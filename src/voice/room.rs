//! A room's replies and notices in plain text.
//!
//! No line of a reply starts with a name, so that none can pass for a prompt or a notice.

use super::Writer;
use super::plain::{self, misses_in_words};
use crate::room::{Listing, Name, Notice, Progress, Results, RoomCode, Roster, Standing};
use crate::session::View;
use crate::text::counted;

/// Tells the opener how others join.
pub fn opened(code: RoomCode, name: &Name, roster: &Roster, out: &mut Writer) {
    out.line("Your room is open. Others connect and type:");
    out.say(format_args!("/join {code}"));
    setting(roster, out);
    out.say(format_args!(
        "You are the host, {}. Type /start when everyone is here.",
        name.as_str()
    ));
}

/// Welcomes a player to a room. `was_taken` is whether the name that they had chosen was.
pub fn joined(name: &Name, was_taken: bool, roster: &Roster, out: &mut Writer) {
    if was_taken {
        out.line("Someone in this room already has your name.");
    }
    out.say(format_args!(
        "You have joined as {}. Type /name NAME to change that.",
        name.as_str()
    ));
    setting(roster, out);
    if roster.is_racing {
        out.line("A round is under way. You will be in the next one.");
    }
}

/// Names the room's game and list.
pub fn setting(roster: &Roster, out: &mut Writer) {
    out.say(format_args!(
        "The room plays {} with {}.",
        roster.game.title,
        roster.list.name()
    ));
}

/// Lists the members, with their progress as counts.
pub fn who(roster: &Roster, out: &mut Writer) {
    setting(roster, out);
    if let Some(code) = roster.code {
        out.say(format_args!("Others can type: /join {code}"));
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
        out.say(format_args!(
            "{role} #{number}: {}, {progress}, score {score}",
            name.as_str()
        ));
    }
}

/// Announces a round.
pub fn started(round: u64, racers: usize, view: &View, out: &mut Writer) {
    let players = counted(racers, "player", "players");
    out.say(format_args!(
        "Round {round} has started, with {players}. Fewest misses wins."
    ));
    if view.round.is_none() {
        out.line("You set the puzzle, so you watch. Type /who to see how it is going.");
    }
}

/// Tells the host who is out, and the new code.
pub fn kicked(name: &Name, code: RoomCode, out: &mut Writer) {
    out.say(format_args!(
        "You have removed {}. The code has changed. Others now type:",
        name.as_str()
    ));
    out.say(format_args!("/join {code}"));
}

/// Writes a notice. One that deals a puzzle ends in its prompt, marked like the other lines.
pub fn notice(notice: &Notice, view: &View, out: &mut Writer) {
    out.notice(|out| {
        match notice {
            Notice::Arrived {
                number,
                name,
                players,
            } => {
                out.say(format_args!(
                    "{} (#{number}) has joined. There are {players} here.",
                    name.as_str()
                ));
            }
            Notice::Started(start) => started(start.round, start.racers, view, out),
            Notice::Solved { name, misses } => {
                out.say(format_args!(
                    "{} has solved it, with {}.",
                    name.as_str(),
                    misses_in_words(*misses)
                ));
            }
            Notice::Finished(results) => finished(results, out),
            Notice::Hosting => out.line("You are now the host. Between rounds, type /start."),
            Notice::Removed => {
                out.line("The host has removed you from the room. Here is a puzzle of your own.");
            }
        }
        if let (Notice::Started(_) | Notice::Removed, Some(round)) = (notice, view.round) {
            plain::opening(round, view, out);
            plain::prompt(view, out);
        }
    });
}

/// Gives the answer, the ranking and the running score.
fn finished(results: &Results, out: &mut Writer) {
    let Results { round, answer, .. } = results;
    let ended = if results.is_out_of_time {
        "is out of time"
    } else {
        "is over"
    };
    out.say(format_args!(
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
                out.say(format_args!(
                    "{rank}. {name}, {misses}, {points}, score {score}"
                ));
            }
            None => out.say(format_args!("Not solved: {name}, score {score}")),
        }
    }
}
