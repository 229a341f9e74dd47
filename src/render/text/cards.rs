//! Cards, and the work that is set, in plain text.

use super::Writer;
use crate::homework::Listing;
use crate::hub::WorkList;
use crate::school::{Name, PupilNumber, WorkKind};
use crate::session::LESSON_NUMBER;
use crate::text::counted;
use crate::token::Token;

/// Tells a teacher of the pupil whom they have added.
pub fn added(number: PupilNumber, name: &Name, card: Token, out: &mut Writer) {
    out.line_fmt(format_args!(
        "You have added {name}, as pupil #{number}. Give only them this line, which is their card:"
    ));
    out.line_fmt(format_args!("/resume {card}"));
}

/// Lists what is set.
pub fn work(
    WorkList {
        lesson, homework, ..
    }: &WorkList,
    out: &mut Writer,
) {
    if lesson.is_none() && homework.is_empty() {
        return out.line("Nothing is set just now.");
    }
    if lesson.is_some() {
        out.line_fmt(format_args!("{LESSON_NUMBER}. Today's lesson"));
    }
    for Listing {
        number,
        title,
        kind,
        has_ended,
        due,
        words,
        left,
        ..
    } in homework
    {
        let title = match (title.as_deref(), kind) {
            (Some(title), WorkKind::Test) => &format!("{title}, a test"),
            (None, WorkKind::Test) => "A test",
            (_, WorkKind::Review) => "Words to try again",
            (title, _) => title.unwrap_or("Homework"),
        };
        let all = counted(*words as usize, "word", "words");
        let progress = match left {
            _ if *has_ended => ", ended".into(),
            Some(0) if *words > 0 => ", finished".into(),
            Some(left) => format!(", {left} left"),
            None => String::new(),
        };
        let due = due
            .map(|date| format!(", due at {date}"))
            .unwrap_or_default();
        out.line_fmt(format_args!("{number}. {title}: {all}{progress}{due}"));
    }
    out.line("Type /work and a number to open one.");
}
