//! The JSON fields for each event of homework.

use super::EventFields;
use crate::drill;
use crate::homework::HomeworkSnapshot;
use crate::render::json::homework::{Entry, Learning};
use crate::school::Item;
use crate::session::HomeworkEvent;

/// The JSON form of `event`, after which the player has this `snapshot`.
pub fn event_fields<'a>(
    event: &'a HomeworkEvent,
    snapshot: Option<&'a HomeworkSnapshot>,
) -> EventFields<'a> {
    let code = snapshot.map(|snapshot| snapshot.code.to_string());
    let token = snapshot
        .and_then(HomeworkSnapshot::token_to_show)
        .map(|token| token.to_string());
    let name = snapshot.and_then(|snapshot| snapshot.pupil()?.name.as_ref());
    let entry = |item: &'a Item| Entry {
        number: item.number,
        puzzle: &item.answer,
        clue: Some(&*item.clue).filter(|clue| !clue.is_empty()),
        accepted: &item.accepted,
        group: item.group,
    };
    let learning = |learning: &'a drill::Learning| Learning {
        puzzle: &learning.puzzle,
        attempt: learning.first.typed(),
        first_try: learning.first.is_right,
        learned: learning.is_learned,
    };
    match event {
        HomeworkEvent::Opened => EventFields::HomeworkOpened { code, token },
        HomeworkEvent::Joined => EventFields::JoinedHomework {
            name,
            alias: (),
            token,
            room: (),
        },
        HomeworkEvent::Resumed => EventFields::Resumed {
            name,
            alias: None,
            room: None,
        },
        HomeworkEvent::Shown | HomeworkEvent::ListChosen => EventFields::Homework,
        HomeworkEvent::Finished(words) => EventFields::HomeworkDone {
            results: words.iter().map(learning).collect(),
        },
        HomeworkEvent::Words(entries) => EventFields::Words {
            entries: entries.iter().map(entry).collect(),
        },
        &HomeworkEvent::Replaced {
            number,
            is_correction,
        } => EventFields::EntryReplaced {
            number,
            corrected: is_correction,
        },
        &HomeworkEvent::Accepted(number) => EventFields::AnswerAccepted { number },
        &HomeworkEvent::Rejected(number) => EventFields::AnswerRejected { number },
        &HomeworkEvent::Removed(number) => EventFields::EntryRemoved { number },
        &HomeworkEvent::Restored(number) => EventFields::EntryRestored { number },
        HomeworkEvent::Uncovered => EventFields::Look,
        HomeworkEvent::Taken => EventFields::AttemptTaken,
        HomeworkEvent::TestEnded => EventFields::TestEnded,
        HomeworkEvent::Kicked(name) => EventFields::Kicked { code, name },
        HomeworkEvent::Left => EventFields::Left,
        HomeworkEvent::Closed => EventFields::Closed,
        HomeworkEvent::Gone => EventFields::Removed,
    }
}
