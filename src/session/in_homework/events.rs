//! The event for each action that has been done in homework.

use crate::homework::{Action, Done, HomeworkSnapshot, PupilAction, TeacherAction};
use crate::session::{CommandError, Event, HomeworkEvent};

/// The event for an `action` that has been `done`, and has left the player at `snapshot`.
pub fn event<'a>(action: &'a Action, done: Done, snapshot: &HomeworkSnapshot) -> Event<'a> {
    let named = || Event::Named {
        name: snapshot.pupil().and_then(|pupil| pupil.name.clone()),
        alias: None,
    };
    match action {
        Action::Show => Event::Homework(HomeworkEvent::Shown),
        Action::ShowName => named(),
        Action::ShowSettings => Event::Settings {
            values: snapshot.settings.clone(),
            changed: None,
        },
        Action::ShowToken | Action::NewToken => Event::Token {
            token: snapshot.token,
            is_for_host: snapshot.is_teacher(),
        },
        Action::Pupil { action, .. } => match (action, done) {
            (PupilAction::Guess(typed), Done::Guessed(verdict)) => {
                Event::Guessed { typed, verdict }
            }
            (_, Done::Guessed(verdict)) => Event::Guessed { typed: "", verdict },
            (_, Done::Taken) => Event::Homework(HomeworkEvent::Taken),
            (_, Done::Seen(word)) => {
                word.map_or(Event::Refused(CommandError::NothingToShow), Event::Shown)
            }
            (_, Done::Uncovered) => Event::Homework(HomeworkEvent::Uncovered),
            (_, Done::Dealt) => Event::Dealt,
            (_, Done::Hinted(letter)) => Event::Hinted { letter },
            (_, Done::Finished(words)) => Event::Homework(HomeworkEvent::Finished(words)),
            _ => named(),
        },
        Action::Teacher(action) => teachers_event(action, done, snapshot),
    }
}

/// Like `event`, for one of the teacher's actions.
fn teachers_event(
    action: &TeacherAction,
    done: Done,
    snapshot: &HomeworkSnapshot,
) -> Event<'static> {
    Event::Homework(match (action, done) {
        (
            _,
            Done::Added {
                number,
                is_repeat,
                caveats,
            },
        ) => {
            return Event::Added {
                entries: snapshot.words,
                is_repeat,
                number: Some(number),
                caveats,
            };
        }
        (&TeacherAction::Report(form), Done::Report(report)) => {
            return Event::Report { report, form };
        }
        (TeacherAction::Set(setting, _), _) => {
            return Event::Settings {
                values: snapshot.settings.clone(),
                changed: Some(*setting),
            };
        }
        (TeacherAction::Clear, _) => return Event::Cleared,
        (TeacherAction::Erase(_), Done::Removed(name)) => return Event::Erased(name),
        (_, Done::Removed(name)) => HomeworkEvent::Kicked(name),
        (_, Done::Words(entries)) => HomeworkEvent::Words(entries),
        (_, Done::Admitted(count)) => return Event::Admitted(count),
        (&TeacherAction::Replace(number, ..), done) => HomeworkEvent::Replaced {
            number,
            is_correction: !matches!(done, Done::Swapped),
        },
        (TeacherAction::Accept(number, _), _) => HomeworkEvent::Accepted(*number),
        (TeacherAction::Reject(number, _), _) => HomeworkEvent::Rejected(*number),
        (TeacherAction::Remove(number), _) => HomeworkEvent::Removed(*number),
        (TeacherAction::Restore(number), _) => HomeworkEvent::Restored(*number),
        (TeacherAction::EndTest, _) => HomeworkEvent::TestEnded,
        _ => HomeworkEvent::ListChosen,
    })
}
