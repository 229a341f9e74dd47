//! The teacher's report on homework.

use super::{Assignment, Entry, Pupil};
use crate::room::{HomeworkLine, PlayerLine, Report, SpellingLine, WordLine};

/// The report on `assignment`, whose `pupils` are in order and have caught up with it.
pub fn report(assignment: &Assignment, pupils: &[Pupil]) -> Report {
    let mut words = Vec::from_iter(
        assignment
            .entries()
            .iter()
            .map(|entry| word_line(entry, pupils)),
    );
    WordLine::sort(&mut words);
    let line = |pupil: &Pupil| {
        let mark = |word: &WordLine| pupil.marks.get(&word.number?);
        let attempts = Vec::from_iter(words.iter().map(|word| Some(mark(word)?.first.clone())));
        let progress = pupil.progress(assignment);
        let mut others = pupils.iter().filter(|other| other.number != pupil.number);
        PlayerLine {
            number: pupil.number,
            name: pupil.name.clone(),
            has_left: pupil.token.is_empty(),
            played: attempts.iter().flatten().count() as u32,
            solved: progress.learned as u32,
            score: progress.first_try as u64,
            spelling: Some(SpellingLine {
                attempts,
                learned: progress.learned,
            }),
            homework: Some(HomeworkLine {
                token: Some(pupil.token.clone()).filter(|token| !token.is_empty()),
                started: pupil.started,
                finished: pupil.last_work.filter(|_| progress.left == 0),
                is_late: pupil.last_work.is_some_and(|last| last > assignment.due),
                shares_name: others.any(|other| {
                    other
                        .name
                        .as_ref()
                        .zip(pupil.name.as_ref())
                        .is_some_and(|(a, b)| a.looks_like(b))
                }),
            }),
            ..PlayerLine::default()
        }
    };
    Report {
        players: pupils.iter().map(line).collect(),
        words,
        is_homework: true,
        ..Report::default()
    }
}

/// How `pupils` did with `entry`.
fn word_line(entry: &Entry, pupils: &[Pupil]) -> WordLine {
    let marks = || {
        pupils
            .iter()
            .filter_map(|pupil| pupil.marks.get(&entry.number))
    };
    WordLine {
        puzzle: entry.answer.clone(),
        played: marks().count(),
        solved: marks().filter(|mark| mark.is_learned).count(),
        misses: 0,
        missed: Some(marks().filter(|mark| !mark.first.is_right).count()),
        clue: Some(entry.clue.clone()).filter(|clue| !clue.is_empty()),
        number: Some(entry.number),
    }
}
