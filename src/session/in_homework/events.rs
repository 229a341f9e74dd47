//! The event for each action that has been done in homework.

use crate::homework::{Action, Done, PupilAction, Seat, TeacherAction};
use crate::session::{Event, HomeworkEvent, Refusal};

/// The event for an `action` that has been `done`, and has left the player at `seat`.
pub fn event<'a>(action: &'a Action, done: Done, seat: &Seat) -> Event<'a> {
    let named = || Event::Named {
        name: seat.pupil().and_then(|pupil| pupil.name.clone()),
        alias: None,
    };
    match action {
        Action::Show => Event::Homework(HomeworkEvent::Shown),
        Action::ShowName => named(),
        Action::ShowSettings => Event::Settings {
            values: seat.settings.clone(),
            changed: None,
        },
        Action::ShowToken | Action::NewToken => Event::Token {
            token: seat.token,
            is_for_host: seat.is_teacher(),
        },
        Action::Pupil { action, .. } => match (action, done) {
            (PupilAction::Guess(typed), Done::Guessed(verdict)) => {
                Event::Guessed { typed, verdict }
            }
            (_, Done::Guessed(verdict)) => Event::Guessed { typed: "", verdict },
            (_, Done::Taken) => Event::Homework(HomeworkEvent::Taken),
            (_, Done::Seen(word)) => {
                word.map_or(Event::Refused(Refusal::NothingToShow), Event::Shown)
            }
            (_, Done::Uncovered) => Event::Homework(HomeworkEvent::Uncovered),
            (_, Done::Dealt) => Event::Dealt,
            (_, Done::Hinted(letter)) => Event::Hinted { letter },
            (_, Done::Finished(words)) => Event::Homework(HomeworkEvent::Finished(words)),
            _ => named(),
        },
        Action::Teacher(action) => teachers_event(action, done, seat),
    }
}

/// As `event`, for one of the teacher's actions.
fn teachers_event(action: &TeacherAction, done: Done, seat: &Seat) -> Event<'static> {
    Event::Homework(match (action, done) {
        (
            _,
            Done::Added {
                number,
                is_repeat,
                doubts,
            },
        ) => {
            return Event::Added {
                entries: seat.words,
                is_repeat,
                number: Some(number),
                doubts,
            };
        }
        (&TeacherAction::Report(form), Done::Report(report)) => {
            return Event::Report { report, form };
        }
        (TeacherAction::Set(setting, _), _) => {
            return Event::Settings {
                values: seat.settings.clone(),
                changed: Some(*setting),
            };
        }
        (TeacherAction::Clear, _) => return Event::Cleared,
        (TeacherAction::Erase(_), Done::TookOut(name)) => return Event::Erased(name),
        (_, Done::TookOut(name)) => HomeworkEvent::Kicked(name),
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
