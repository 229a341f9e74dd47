//! Setting homework, and getting into it. Each is one request to the database.

use std::sync::Arc;

use crate::homework::{Request, Response, Seat};
use crate::hub::{Caller, Key, NoPlace};
use crate::session::place::{InHomework, Place};
use crate::session::{Event, HomeworkEvent, Message, Refusal, Session, View};
use crate::store::HomeworkId;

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
}
