//! What each command does for a pupil or the teacher of homework. Most become one of the `actions`,
//! which wait for the database.

mod actions;
mod entering;
mod events;

use std::sync::Arc;

use self::actions::action;
use self::events::event;
use super::common::{common_async_command, common_reply, lists};
use super::place::{InHomework, Place};
use super::{
    AsyncCommand, Command, CommandError, CommandResult, Event, Exit, Handled, HomeworkEvent, Line,
    Message, Outcome, Session, View,
};
use crate::homework::{Action, Done, Request, Response};
use crate::hub::{Caller, Hub, HubError};
use crate::rules::RuleError;

impl InHomework {
    /// Carries out `line`, or says what it needs.
    pub fn handle<'a>(&self, line: Line<'a>, hub: &Hub) -> Handled<'a> {
        let view = View::in_homework(&self.snapshot);
        let is_late = line.step.is_some_and(|step| step != view.step);
        let board = view.board.as_ref().filter(|_| view.prompt.is_for_move());
        let command = line.command.meaning(board);
        let reply = match (command, action(command, line.step, &self.snapshot, hub)) {
            // Only the database knows a pupil's step for sure, since they may have a second window.
            (_, action) if is_late && !matches!(action, Ok(Some(Action::Pupil { .. }))) => {
                Err(RuleError::TooLate.into())
            }
            (Command::Quit, _) => return Handled::Leaves(Exit::Quit),
            (Command::Leave, _) => return Handled::Leaves(Exit::LeaveHomework),
            (_, Ok(Some(action))) => {
                return Handled::Async(AsyncCommand::InHomework(action).into());
            }
            (_, Ok(None)) => match common_async_command(command) {
                Some(async_command) => return Handled::Async(async_command.into()),
                None => self.answer_at_once(command, hub),
            },
            (_, Err(error)) => Err(error),
        };
        let event = reply.unwrap_or_else(Event::Refused);
        Handled::Replied(Message { event, view })
    }

    /// The reply to a command that needs no database.
    fn answer_at_once(&self, command: Command, hub: &Hub) -> CommandResult<'static> {
        match command {
            Command::Stats => Ok(Event::Stats(self.solo.record)),
            Command::Show => Err(CommandError::NothingToShow),
            Command::List(_) => Ok(lists(Some("Homework"), hub)),
            command => common_reply(command, hub).unwrap_or(Err(CommandError::InRoom)),
        }
    }
}

impl Session {
    /// Carries out `action` in the player's homework, and gives the reply once that is on the disk.
    pub(super) async fn run_in_homework<'a>(
        &mut self,
        action: &'a Action,
        caller: Caller<'_>,
    ) -> Result<Outcome<'a>, CommandError> {
        let Place::Homework(place) = &mut self.place else {
            return Err(RuleError::NotInRoom.into());
        };
        let request = Request::Act(Arc::clone(&place.snapshot), action.clone());
        if matches!(action, Action::NewToken)
            && place.snapshot.is_teacher()
            && !place.snapshot.is_in_class
        {
            caller.revoke_other_access(place.id.class).await?;
        }
        let mut permit = None;
        if request.needs_everyone() {
            permit = Some(caller.read_permit(place.id.class).await?);
        }
        let (result, mut snapshot) = match caller.request_homework(place.id, request).await {
            Ok(Response {
                result,
                snapshot: Some(snapshot),
                ..
            }) => (result, snapshot),
            Ok(Response { result: Ok(_), .. }) => {
                return Ok(Outcome::Replied(
                    self.leave_homework(HomeworkEvent::Closed, caller.hub),
                ));
            }
            Ok(_) | Err(HubError::UnknownToken) => {
                return Ok(Outcome::Replied(
                    self.leave_homework(HomeworkEvent::Gone, caller.hub),
                ));
            }
            Err(reason) => return Err(reason.into()),
        };
        if let Ok(Done::NewToken(new)) = result {
            let old = std::mem::replace(&mut snapshot.token, new);
            caller.revoke(place.id, old, new).await;
        }
        place.snapshot = snapshot.into();
        let reply = Message {
            event: event(action, result?, &place.snapshot),
            view: View::in_homework(&place.snapshot),
        };
        Ok(match permit {
            Some(permit) => Outcome::RepliedWithPermit(reply, permit),
            None => Outcome::Replied(reply),
        })
    }
}
