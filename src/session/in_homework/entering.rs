//! Setting homework, and getting into it. Each is one request to the database.

use std::sync::Arc;

use crate::homework::{HomeworkSnapshot, Request, Response};
use crate::hub::{Caller, HubError, Key};
use crate::session::place::{InHomework, Place};
use crate::session::{CommandError, Event, HomeworkEvent, Message, Session, View};
use crate::store::HomeworkId;

impl Session {
    /// Opens homework, if `key` is right or none is needed.
    pub(in crate::session) async fn set_homework(
        &mut self,
        key: &str,
        caller: Caller<'_>,
    ) -> Result<Message<'static>, CommandError> {
        let (id, snapshot) = caller.set_homework(key, None, &[]).await?;
        Ok(self.move_into_homework(id, snapshot, HomeworkEvent::Opened))
    }

    /// Joins the homework `id` by its code, or returns to a place in it by a token. A child of its class
    /// joins as themselves.
    pub(in crate::session) async fn enter_homework(
        &mut self,
        id: HomeworkId,
        key: Key,
        caller: Caller<'_>,
    ) -> Result<Message<'static>, CommandError> {
        let (request, event) = match (key, self.child_of(id.class, caller).await?) {
            (Key::Token(token), _) => (Request::Resume(token), HomeworkEvent::Resumed),
            (Key::Code(_), Some(child)) => (Request::Resume(child.card), HomeworkEvent::Joined),
            (Key::Code(_), None) => {
                let carried = self.with_solo(|player, _| (player.name.clone(), player.solo.step));
                let (name, step) = carried.unwrap_or_default();
                (Request::Join { name, step }, HomeworkEvent::Joined)
            }
        };
        let Response {
            result, snapshot, ..
        } = match caller.request_homework(id, request).await {
            Err(HubError::UnknownToken) => return Err(key.unknown().into()),
            response => response?,
        };
        let snapshot = result.map(|_| snapshot)?.ok_or(HubError::UnknownToken)?;
        Ok(self.move_into_homework(id, snapshot, event))
    }

    /// Like `move_into_homework`, for a class's teacher who is in its room. Their token for that
    /// brings them back.
    pub(in crate::session) async fn step_into_homework(
        &mut self,
        id: HomeworkId,
        snapshot: HomeworkSnapshot,
        event: HomeworkEvent,
        caller: Caller<'_>,
    ) -> Message<'static> {
        self.class_left = self.with_room(|locked| locked.token()).ok().flatten();
        let reply = self.move_into_homework(id, snapshot, event);
        caller.share(id.class).await;
        reply
    }

    /// Moves the player into the homework `id` with this `snapshot`, and tells of it with `event`.
    /// Joining deletes any solo place that they had, which would keep their name.
    pub(in crate::session) fn move_into_homework(
        &mut self,
        id: HomeworkId,
        snapshot: HomeworkSnapshot,
        event: HomeworkEvent,
    ) -> Message<'static> {
        let snapshot = Arc::new(snapshot);
        let solo = self.with_solo(|player, _| player.solo.clone());
        if let Place::ResumableSolo(handle) = &self.place
            && !matches!(event, HomeworkEvent::Resumed)
        {
            handle.delete();
        }
        let view = View::in_homework(&snapshot);
        let solo = solo.unwrap_or_default();
        self.place = Place::Homework(InHomework { id, snapshot, solo }.into());
        let event = Event::Homework(event);
        Message { event, view }
    }
}
