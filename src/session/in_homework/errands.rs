//! Setting homework, getting into it, and acting in it. Each is one request to the database.

use std::sync::Arc;

use super::InHomework;
use crate::hub::homework::{Action, Done, PupilAction, Request, Response, Seat, TeacherAction};
use crate::hub::{Caller, Key, NoPlace};
use crate::room::Denial;
use crate::session::{Event, HomeworkEvent, Message, Place, Refusal, Session, View};

impl Session {
    /// Opens homework, if `key` is right or none is needed.
    pub(in crate::session) async fn set_homework(
        &mut self,
        key: &str,
        caller: Caller<'_>,
    ) -> Result<Message<'static>, Refusal> {
        caller.require_to_set_homework(key)?;
        let response = caller.do_homework(Request::Open).await?;
        self.take_seat(response, HomeworkEvent::Opened)
    }

    /// Joins homework by its code, or returns to a place in it by a token.
    pub(in crate::session) async fn enter_homework(
        &mut self,
        key: Key,
        caller: Caller<'_>,
    ) -> Result<Message<'static>, Refusal> {
        let (request, event) = match key {
            Key::Token(token) => (Request::Resume(token), HomeworkEvent::Resumed),
            Key::Code(code) => {
                let own = self.with_solo(|player, _| (player.name.clone(), player.solo.step));
                let (name, step) = own.unwrap_or_default();
                (Request::Join { code, name, step }, HomeworkEvent::Joined)
            }
        };
        let response = caller.do_homework(request).await?;
        self.take_seat(response, event)
    }

    /// Takes the seat in `response`, and tells of it with `event`. A new seat takes the place of any
    /// that the player had alone, which would keep their name.
    fn take_seat(
        &mut self,
        Response { result, seat }: Response,
        event: HomeworkEvent,
    ) -> Result<Message<'static>, Refusal> {
        let seat = Arc::new(result.map(|_| seat)?.ok_or(NoPlace::UnknownToken)?);
        let solo = self.with_solo(|player, _| player.solo.clone());
        if let Place::KeptSolo(attachment) = &self.place
            && !matches!(event, HomeworkEvent::Resumed)
        {
            attachment.give_up();
        }
        let view = View::in_homework(&seat);
        let solo = solo.unwrap_or_default();
        self.place = Place::Homework(InHomework { seat, solo }.into());
        let event = Event::Homework(event);
        Ok(Message { event, view })
    }

    /// Has the player do `action` in their homework.
    pub(in crate::session) async fn run_in_homework<'a>(
        &mut self,
        action: &'a Action,
        caller: Caller<'_>,
    ) -> Result<Message<'a>, Refusal> {
        let Place::Homework(place) = &mut self.place else {
            return Err(Denial::NotInRoom.into());
        };
        let request = Request::Act(Arc::clone(&place.seat), action.clone());
        let Response { result, seat } = caller.do_homework(request).await?;
        let Some(seat) = seat else {
            let event = result.map_or(HomeworkEvent::Gone, |_| HomeworkEvent::Closed);
            return Ok(self.leave_homework(event, caller.hub));
        };
        place.seat = seat.into();
        Ok(Message {
            event: event(action, result?, &place.seat),
            view: View::in_homework(&place.seat),
        })
    }
}

/// The event for an `action` that has been `done`, and has left the player at `seat`.
fn event<'a>(action: &'a Action, done: Done, seat: &Seat) -> Event<'a> {
    let named = || Event::Named {
        name: seat.pupil.as_ref().and_then(|pupil| pupil.name.clone()),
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
            is_for_host: seat.pupil.is_none(),
        },
        Action::Pupil { action, .. } => match (action, done) {
            (PupilAction::Guess(typed), Done::Guessed(verdict)) => {
                Event::Guessed { typed, verdict }
            }
            (_, Done::Guessed(verdict)) => Event::Guessed { typed: "", verdict },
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
        (&TeacherAction::Report { as_csv }, Done::Report(report)) => {
            return Event::Report { report, as_csv };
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
        (TeacherAction::Replace(number, ..), _) => HomeworkEvent::Replaced(*number),
        (TeacherAction::Remove(number), _) => HomeworkEvent::Removed(*number),
        _ => HomeworkEvent::ListChosen,
    })
}
