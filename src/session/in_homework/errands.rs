//! Setting homework, getting into it, and acting in it. Each is one request to the database.

use std::sync::Arc;

use super::InHomework;
use crate::homework::{Action, Done, PupilAction, Request, Response, Seat, TeacherAction};
use crate::hub::{Caller, Key, NoPlace};
use crate::rules::Denial;
use crate::session::{Event, HomeworkEvent, Message, Outcome, Place, Refusal, Session, View};
use crate::store::school::HomeworkId;

impl Session {
    /// Opens homework, if `key` is right or none is needed.
    pub(in crate::session) async fn set_homework(
        &mut self,
        key: &str,
        caller: Caller<'_>,
    ) -> Result<Message<'static>, Refusal> {
        let (id, seat) = caller.set_homework(key, None, &[]).await?;
        Ok(self.take_seat(id, seat, HomeworkEvent::Opened))
    }

    /// Joins the homework `id` by its code, or returns to a place in it by a token. A child of its class
    /// joins as themselves.
    pub(in crate::session) async fn enter_homework(
        &mut self,
        id: HomeworkId,
        key: Key,
        caller: Caller<'_>,
    ) -> Result<Message<'static>, Refusal> {
        let (request, event) = match (key, self.child_of(id.class, caller).await?) {
            (Key::Token(token), _) => (Request::Resume(token), HomeworkEvent::Resumed),
            (Key::Code(_), Some(child)) => (Request::Resume(child.card), HomeworkEvent::Joined),
            (Key::Code(_), None) => {
                let own = self.with_solo(|player, _| (player.name.clone(), player.solo.step));
                let (name, step) = own.unwrap_or_default();
                (Request::Join { name, step }, HomeworkEvent::Joined)
            }
        };
        let Response { result, seat, .. } = match caller.do_homework(id, request).await {
            Err(NoPlace::UnknownToken) => return Err(key.unknown().into()),
            response => response?,
        };
        let seat = result.map(|_| seat)?.ok_or(NoPlace::UnknownToken)?;
        Ok(self.take_seat(id, seat, event))
    }

    /// As `take_seat`, for a class's teacher who is in its room. Their token for that brings them back.
    pub(in crate::session) async fn step_into_homework(
        &mut self,
        id: HomeworkId,
        seat: Seat,
        event: HomeworkEvent,
        caller: Caller<'_>,
    ) -> Message<'static> {
        self.class_left = self.visit(|visit| visit.token()).ok().flatten();
        let reply = self.take_seat(id, seat, event);
        caller.share(id.class).await;
        reply
    }

    /// Takes a `seat` in the homework `id`, and tells of it with `event`. A new seat takes the place of any
    /// that the player had alone, which would keep their name.
    pub(in crate::session) fn take_seat(
        &mut self,
        id: HomeworkId,
        seat: Seat,
        event: HomeworkEvent,
    ) -> Message<'static> {
        let seat = Arc::new(seat);
        let solo = self.with_solo(|player, _| player.solo.clone());
        if let Place::KeptSolo(attachment) = &self.place
            && !matches!(event, HomeworkEvent::Resumed)
        {
            attachment.give_up();
        }
        let view = View::in_homework(&seat);
        let solo = solo.unwrap_or_default();
        self.place = Place::Homework(InHomework { id, seat, solo }.into());
        let event = Event::Homework(event);
        Message { event, view }
    }

    /// Has the player do `action` in their homework.
    pub(in crate::session) async fn run_in_homework<'a>(
        &mut self,
        action: &'a Action,
        caller: Caller<'_>,
    ) -> Result<Outcome<'a>, Refusal> {
        let Place::Homework(place) = &mut self.place else {
            return Err(Denial::NotInRoom.into());
        };
        let request = Request::Act(Arc::clone(&place.seat), action.clone());
        if matches!(action, Action::NewToken) && place.seat.is_teacher() && !place.seat.is_in_class
        {
            caller.shut_out_others(place.id.class).await?;
        }
        let mut turn = None;
        if request.needs_everyone() {
            turn = Some(caller.take_turn(place.id.class).await?);
        }
        let (result, mut seat) = match caller.do_homework(place.id, request).await {
            Ok(Response {
                result,
                seat: Some(seat),
                ..
            }) => (result, seat),
            Ok(Response { result: Ok(_), .. }) => {
                return Ok(Outcome::Replied(
                    self.leave_homework(HomeworkEvent::Closed, caller.hub),
                ));
            }
            Ok(_) | Err(NoPlace::UnknownToken) => {
                return Ok(Outcome::Replied(
                    self.leave_homework(HomeworkEvent::Gone, caller.hub),
                ));
            }
            Err(reason) => return Err(reason.into()),
        };
        if let Ok(Done::NewToken(new)) = result {
            let old = std::mem::replace(&mut seat.token, new);
            caller.revoke(place.id, old, new).await;
        }
        place.seat = seat.into();
        let reply = Message {
            event: event(action, result?, &place.seat),
            view: View::in_homework(&place.seat),
        };
        Ok(match turn {
            Some(turn) => Outcome::RepliedInTurn(reply, turn),
            None => Outcome::Replied(reply),
        })
    }
}

/// The event for an `action` that has been `done`, and has left the player at `seat`.
fn event<'a>(action: &'a Action, done: Done, seat: &Seat) -> Event<'a> {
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
