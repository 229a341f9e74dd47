//! The host's report in plain text.

use super::boards::misses_in_words;
use super::{Writer, teams};
use crate::render::gradebook;
use crate::school::{Heading, Name, PlayerLine, Report, Subject, Totals, WordTotals};
use crate::text::counted;

/// Writes the report for a person or, `as_csv`, for a spreadsheet.
pub fn write(report: &Report, as_csv: bool, out: &mut Writer) {
    if as_csv {
        out.text(&gradebook::csv(report));
        return;
    }
    for lesson in report.lesson().iter() {
        heading(lesson, out);
    }
    for player in &report.players {
        player_line(player, out);
        attempts(player, report, out);
    }
    matches(report, out);
    teams::scores(&report.teams, out);
    out.line(match report.words.is_empty() {
        true if report.subject == Subject::Homework => "The homework has no words yet.",
        true => "No round has finished yet.",
        false => "The words, hardest first:",
    });
    for (word, rank) in report.words.iter().zip(1..) {
        let puzzle = &word.puzzle;
        let WordTotals { solved, played, .. } = word.totals;
        match word.missed() {
            Some(missed) => out.line_fmt(format_args!(
                "{rank}. {puzzle}: missed by {missed} of {played}"
            )),
            None => out.line_fmt(format_args!(
                "{rank}. {puzzle}: solved by {solved} of {played}, average misses {:.1}",
                word.average_misses()
            )),
        }
    }
    if report.subject == Subject::AllLessons && report.lessons.len() > 1 {
        out.line("For one lesson, type /report and its number:");
        for lesson in report.lessons.iter() {
            heading(lesson, out);
        }
    }
}

/// Gives the teams' scores in each match, unless the report's teams have played the only one.
fn matches(report: &Report, out: &mut Writer) {
    for (played, number) in report.listed_matches().iter().zip(1..) {
        let scores = played
            .teams
            .iter()
            .map(|line| format!("{} {}", line.team.name(), line.score));
        let scores = Vec::from_iter(scores).join(", ");
        out.line_fmt(format_args!(
            "Match {number}, in lesson {}: {scores}",
            played.lesson
        ));
    }
}

/// Gives one `player`'s totals.
fn player_line(player: &PlayerLine, out: &mut Writer) {
    let number = player.number;
    let Totals {
        solved,
        played,
        misses,
        score,
    } = player.totals;
    let name = player.name.as_ref().map_or("no name", Name::as_str);
    let note = |applies: bool, note: &'static str| if applies { note } else { "" };
    if let Some(homework) = &player.homework {
        let progress = match (homework.started, homework.finished) {
            (None, _) => "not started".into(),
            (Some(date), None) => format!("started {date}, not finished"),
            (Some(date), Some(_)) => format!("started {date}, finished"),
        };
        return out.line_fmt(format_args!(
            "Pupil #{number}: {name}, {progress}{}{}{}{}",
            note(homework.has_studied, ", used the learning step"),
            note(homework.is_late, ", late"),
            note(homework.shares_name, ", name used twice"),
            note(player.has_left, ", removed"),
        ));
    }
    let alias = player
        .alias
        .as_ref()
        .map(|alias| format!(" ({alias})"))
        .unwrap_or_default();
    let team = player
        .team
        .map(|team| format!(", {}", teams::note(team)))
        .unwrap_or_default();
    let misses = misses_in_words(misses);
    let left = note(player.has_left, ", left");
    out.line_fmt(format_args!("Player #{number}: {name}{alias}{team}, solved {solved} of {played}, {misses}, score {score}{left}"));
}

/// Gives a `player`'s marks for spelling, what they typed for each word that they missed, and their way back.
fn attempts(player: &PlayerLine, report: &Report, out: &mut Writer) {
    if let Some(spelling) = player.spelling.as_ref().filter(|_| player.has_mark()) {
        out.line_fmt(format_args!(
            "  Right at once: {}. Learned: {}.",
            spelling.first_try, spelling.learned
        ));
        for (word, attempt) in report.words.iter().zip(&spelling.attempts) {
            if let Some(attempt) = attempt.as_ref().filter(|attempt| !attempt.is_right) {
                let typed = attempt
                    .typed()
                    .map(|typed| format!(", as {typed}"))
                    .unwrap_or_default();
                out.line_fmt(format_args!("  Missed {}{typed}", word.puzzle));
            }
        }
        for (word, _) in report
            .words
            .iter()
            .zip(&spelling.shown)
            .filter(|(_, shown)| **shown)
        {
            out.line_fmt(format_args!("  Was shown {} first", word.puzzle));
        }
    }
    if let Some(token) = player
        .homework
        .as_ref()
        .and_then(|line| line.token.as_ref())
    {
        out.line_fmt(format_args!("  Their way back is: /resume {token}"));
    }
}

/// Names a lesson, with its day in UTC.
fn heading(lesson: &Heading, out: &mut Writer) {
    out.line_fmt(format_args!(
        "Lesson {}, {}, {}: {}",
        lesson.number,
        lesson.date.day(),
        counted(lesson.rounds as usize, "round", "rounds"),
        lesson.title
    ));
}
