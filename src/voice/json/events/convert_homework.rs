//! The JSON fields for each event of homework.

use super::Happening;
use crate::drill;
use crate::homework::Seat;
use crate::school::Item;
use crate::session::HomeworkEvent;
use crate::voice::json::homework::{Entry, Learning};

/// The JSON form of `event`, after which the player has this `seat`.
pub fn happening<'a>(event: &'a HomeworkEvent, seat: Option<&'a Seat>) -> Happening<'a> {
    let code = seat.map(|own| own.code.to_string());
    let token = seat
        .and_then(Seat::token_to_show)
        .map(|own| own.to_string());
    let name = seat.and_then(|seat| seat.pupil()?.name.as_ref());
    let entry = |own: &'a Item| Entry {
        number: own.number,
        puzzle: &own.answer,
        clue: Some(&*own.clue).filter(|clue| !clue.is_empty()),
        accepted: &own.accepted,
        group: own.group,
    };
    let learning = |own: &'a drill::Learning| Learning {
        puzzle: &own.puzzle,
        attempt: own.first.typed(),
        first_try: own.first.is_right,
        learned: own.is_learned,
    };
    match event {
        HomeworkEvent::Opened => Happening::HomeworkOpened { code, token },
        HomeworkEvent::Joined => Happening::JoinedHomework {
            name,
            alias: (),
            token,
            room: (),
        },
        HomeworkEvent::Resumed => Happening::Resumed {
            name,
            alias: None,
            room: None,
        },
        HomeworkEvent::Shown | HomeworkEvent::ListChosen => Happening::Homework,
        HomeworkEvent::Finished(words) => Happening::HomeworkDone {
            results: words.iter().map(learning).collect(),
        },
        HomeworkEvent::Words(entries) => Happening::Words {
            entries: entries.iter().map(entry).collect(),
        },
        &HomeworkEvent::Replaced {
            number,
            is_correction,
        } => Happening::EntryReplaced {
            number,
            corrected: is_correction,
        },
        &HomeworkEvent::Accepted(number) => Happening::AnswerAccepted { number },
        &HomeworkEvent::Rejected(number) => Happening::AnswerRejected { number },
        &HomeworkEvent::Removed(number) => Happening::EntryRemoved { number },
        &HomeworkEvent::Restored(number) => Happening::EntryRestored { number },
        HomeworkEvent::Uncovered => Happening::Look,
        HomeworkEvent::Taken => Happening::AttemptTaken,
        HomeworkEvent::TestEnded => Happening::TestEnded,
        HomeworkEvent::Kicked(name) => Happening::Kicked { code, name },
        HomeworkEvent::Left => Happening::Left,
        HomeworkEvent::Closed => Happening::Closed,
        HomeworkEvent::Gone => Happening::Removed,
    }
}
