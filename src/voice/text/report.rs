//! The host's report in plain text.

use super::Writer;
use super::boards::misses_in_words;
use crate::room::{Lesson, Name, Report};
use crate::text::counted;
use crate::voice::gradebook;

/// Writes the report for a person or, `as_csv`, for a spreadsheet.
pub fn write(report: &Report, as_csv: bool, out: &mut Writer) {
    if as_csv {
        out.text(&gradebook::csv(report));
        return;
    }
    report.lesson.iter().for_each(|lesson| heading(lesson, out));
    for player in &report.players {
        let name = player.name.as_ref().map_or("no name", Name::as_str);
        let alias = player
            .alias
            .as_ref()
            .map(|alias| format!(" ({alias})"))
            .unwrap_or_default();
        let (misses, left) = (
            misses_in_words(player.misses),
            if player.has_left { ", left" } else { "" },
        );
        out.say(format_args!(
            "Player #{}: {name}{alias}, solved {} of {}, {misses}, score {}{left}",
            player.number, player.solved, player.played, player.score
        ));
    }
    out.line(if report.words.is_empty() {
        "No round has finished yet."
    } else {
        "The words, hardest first:"
    });
    for (word, place) in report.words.iter().zip(1..) {
        out.say(format_args!(
            "{place}. {}: solved by {} of {}, average misses {:.1}",
            word.puzzle,
            word.solved,
            word.played,
            word.average_misses()
        ));
    }
    if report.lesson.is_none() && report.lessons.len() > 1 {
        out.line("For one lesson, type /report and its number:");
        report
            .lessons
            .iter()
            .for_each(|lesson| heading(lesson, out));
    }
}

/// Names a lesson, with its day in UTC.
fn heading(lesson: &Lesson, out: &mut Writer) {
    out.say(format_args!(
        "Lesson {}, {:.10}, {}: {}",
        lesson.number,
        lesson.date.to_string(),
        counted(lesson.rounds.len(), "round", "rounds"),
        lesson.title
    ));
}
