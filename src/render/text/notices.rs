//! What a room tells its members, in plain text.

use super::boards::misses_in_words;
use super::{Writer, teams};
use crate::game::{LetterVerdict, Verdict};
use crate::room::{Ending, Move, Notice, Results, Standing, Start};
use crate::rules::{Mode, Settings};
use crate::session::{Prompt, View};
use crate::text::counted;

/// Writes the lines that tell of `notice` itself.
pub fn write(notice: &Notice, view: &View, out: &mut Writer) {
    match notice {
        Notice::Arrived {
            number,
            name,
            players,
        } => out.line_fmt(format_args!(
            "{name} (#{number}) has joined. There are {players} here."
        )),
        Notice::Started(start, _) => started(start, view, out),
        Notice::Solved { name, misses: None } => {
            out.line_fmt(format_args!("{name} has solved it."))
        }
        Notice::Solved {
            name,
            misses: Some(misses),
        } => out.line_fmt(format_args!(
            "{name} has solved it, with {}.",
            misses_in_words(*misses)
        )),
        Notice::Moved(made) => moved(made, out),
        Notice::TurnPassed => out.line("The turn passes."),
        Notice::Finished(results) => {
            finished(results, out);
            teams::standing(view, out);
            if results.is_followed {
                pause(view, out);
            }
        }
        Notice::MatchOver(ranking) => {
            match_over(&ranking.lines, out);
            teams::standing(view, out);
        }
        Notice::TeamChanged if view.teams.is_none() => out.line("There are no teams now."),
        Notice::TeamChanged => teams::membership(view, out),
        Notice::Held(true) => out.line("The host is holding the clock."),
        Notice::Held(false) => out.line("The clock runs again."),
        Notice::LessonEnded => out.line("The lesson is over. Your place is kept for the next."),
        Notice::Hosting => out.line("You are now the host. Between rounds, type /start."),
        Notice::HostReturned => out.line("The host is back, and has the room again."),
        // Only a JSON client can watch.
        Notice::Changed(_) => {}
    }
}

/// Says when a match goes on, unless that is at once.
fn pause(view: &View, out: &mut Writer) {
    match view.room.and_then(|timing| timing.seconds_left) {
        None => out.line("The next round starts when the host types /start."),
        Some(0) => {}
        Some(left) if left <= Settings::DEFAULT_PAUSE.into() => {
            out.line("The next round starts in a few seconds.")
        }
        Some(left) => out.line_fmt(format_args!("The next round starts in {left} seconds.")),
    }
}

/// Announces a round.
pub fn started(start: &Start, view: &View, out: &mut Writer) {
    let Start {
        round,
        rounds,
        racers,
        mode,
        seconds,
    } = *start;
    let of_rounds = rounds
        .map(|rounds| format!(" of {rounds}"))
        .unwrap_or_default();
    let players = Some(format!(", with {}", counted(racers, "player", "players")))
        .filter(|_| racers > 0)
        .unwrap_or_default();
    let aim = if view.board.as_ref().is_some_and(|board| board.is_spelt()) {
        "The right spelling wins."
    } else if mode == Mode::Race {
        "Fewest misses wins."
    } else {
        "Each letter revealed scores a point."
    };
    out.line_fmt(format_args!(
        "Round {round}{of_rounds} has started{players}. {aim}"
    ));
    match (mode, seconds) {
        (Mode::Race, Some(Settings::DEFAULT_SECONDS)) | (_, None) => {}
        (Mode::Race, Some(seconds)) => out.line_fmt(format_args!("It lasts {seconds} seconds.")),
        (Mode::Turns, Some(_)) if racers == 0 => {}
        (Mode::Turns, Some(seconds)) => {
            out.line_fmt(format_args!("A turn lasts {seconds} seconds."))
        }
    }
    if view.board.is_none() {
        out.line("You set the puzzle, so you watch. Type /who to see how it is going.");
    } else if mode == Mode::Race && view.prompt == Prompt::Waiting {
        out.line("You watch. Type /who to see how it is going, or /stop to end the round.");
    }
}

/// Tells of someone's guess on the shared board.
fn moved(
    Move {
        name,
        verdict,
        letter,
        ..
    }: &Move,
    out: &mut Writer,
) {
    let letter = letter.as_deref().unwrap_or_default();
    match verdict {
        Verdict::Letter(LetterVerdict::Hit(count)) => out.line_fmt(format_args!(
            "{name} guessed {letter}, which is there {}.",
            counted(*count, "time", "times")
        )),
        Verdict::Letter(_) => {
            out.line_fmt(format_args!("{name} guessed {letter}, which is not there."))
        }
        Verdict::RightAnswer | Verdict::RightSpelling => {
            out.line_fmt(format_args!("{name} guessed the answer."))
        }
        Verdict::WrongAnswer | Verdict::RepeatedAnswer | Verdict::WrongSpelling => {
            out.line_fmt(format_args!("{name} guessed a wrong answer."))
        }
        Verdict::GaveUp => out.line_fmt(format_args!("{name} gave up.")),
    }
}

/// Gives the answer, the ranking and the running score.
pub fn finished(results: &Results, out: &mut Writer) {
    let Results {
        round,
        answer,
        played,
        solved,
        ..
    } = results;
    let ended = match results.ending {
        Ending::Over => "is over",
        Ending::OutOfTime => "is out of time",
        Ending::Stopped => "was stopped",
    };
    out.line_fmt(format_args!(
        "Round {round} {ended}. The answer was: {answer}"
    ));
    if let Some(spelt) = results.spelt {
        out.line_fmt(format_args!("Spelt right by {spelt} of {played}."));
    } else if results.mode == Mode::Race && results.is_abridged {
        out.line_fmt(format_args!("Solved by {solved} of {played}."));
    }
    let unranked = if results.mode == Mode::Race && results.spelt.is_none() {
        "Not solved"
    } else {
        "No points"
    };
    for Standing {
        name,
        rank,
        misses,
        points,
        score,
        ..
    } in &*results.standings
    {
        let misses = misses_in_words(*misses);
        let points = counted(*points as usize, "point", "points");
        match rank {
            Some(rank) => out.line_fmt(format_args!(
                "{rank}. {name}, {misses}, {points}, score {score}"
            )),
            None => out.line_fmt(format_args!("{unranked}: {name}, score {score}")),
        }
    }
}

/// Gives the final standings.
pub fn match_over(standings: &[Standing], out: &mut Writer) {
    out.line(if standings.is_empty() {
        "The match is over."
    } else {
        "The match is over. Final standings:"
    });
    for Standing {
        name, rank, score, ..
    } in standings
    {
        out.line_fmt(format_args!(
            "{}. {name}, score {score}",
            rank.unwrap_or_default()
        ));
    }
}
