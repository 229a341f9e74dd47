//! What each command does for a pupil or the teacher of homework. Most become one of its `actions`, which
//! waits for the database.

mod actions;
mod entering;
mod events;

use std::sync::Arc;

use self::actions::action;
use self::events::event;
use super::common::{answer_anywhere, errand_anywhere, lists};
use super::place::{InHomework, Place};
use super::{
    Answered, Command, Errand, Event, Exit, Handled, HomeworkEvent, Line, Message, Outcome,
    Refusal, Session, View,
};
use crate::homework::{Action, Done, Request, Response};
use crate::hub::{Caller, Hub, NoPlace};
use crate::rules::Denial;

impl InHomework {
    /// Carries out `line`, or says what it needs.
    pub fn handle<'a>(&self, line: Line<'a>, hub: &Hub) -> Handled<'a> {
        let view = View::in_homework(&self.seat);
        let is_late = line.step.is_some_and(|step| step != view.step);
        let board = view.board.as_ref().filter(|_| view.prompt.is_for_move());
        let command = line.command.meaning(board);
        let reply = match (command, action(command, line.step, &self.seat, hub)) {
            // Only the database knows a pupil's step for sure, since they may have a second window.
            (_, action) if is_late && !matches!(action, Ok(Some(Action::Pupil { .. }))) => {
                Err(Denial::TooLate.into())
            }
            (Command::Quit, _) => return Handled::Leaves(Exit::Quit),
            (Command::Leave, _) => return Handled::Leaves(Exit::LeaveHomework),
            (_, Ok(Some(action))) => return Handled::Waits(Errand::InHomework(action).into()),
            (_, Ok(None)) => match errand_anywhere(command) {
                Some(errand) => return Handled::Waits(errand.into()),
                None => self.answer_at_once(command, hub),
            },
            (_, Err(refusal)) => Err(refusal),
        };
        let event = reply.unwrap_or_else(Event::Refused);
        Handled::Replied(Message { event, view })
    }

    /// The reply to a command that needs no database.
    fn answer_at_once(&self, command: Command, hub: &Hub) -> Answered<'static> {
        match command {
            Command::Stats => Ok(Event::Stats(self.solo.record)),
            Command::Show => Err(Refusal::NothingToShow),
            Command::List(_) => Ok(lists(Some("Homework"), hub)),
            command => answer_anywhere(command, hub).unwrap_or(Err(Refusal::InRoom)),
        }
    }
}

impl Session {
    /// Has the player do `action` in their homework.
    pub(super) async fn run_in_homework<'a>(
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
