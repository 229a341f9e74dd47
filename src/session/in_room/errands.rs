//! The commands in a room that may have to wait for the database.

use super::take_notices;
use crate::hub::{Caller, Visit};
use crate::room::Denial;
use crate::session::command::split_entry;
use crate::session::{Answered, Command, Event, Message, Place, Refusal, Session, View};

/// What a member asks for.
pub enum RoomErrand {
    /// A token, in place of any that they have.
    NewToken,
    Add {
        answer: String,
        clue: String,
    },
    /// To put a player out of a friends' room, which gives it a new code.
    Kick(String),
}

impl RoomErrand {
    /// The errand for `command`, if it needs one.
    pub(super) fn of(command: Command, visit: &mut Visit) -> Result<Option<Self>, Refusal> {
        let id = visit.id;
        Ok(Some(match command {
            Command::Resume(_) if visit.token().is_none() => Self::NewToken,
            Command::NewToken => Self::NewToken,
            Command::Add("") => return Err(Refusal::ADD_USAGE),
            Command::Add(entry) => {
                visit.room().require_opener(id)?;
                let (clue, answer) = split_entry(entry);
                Self::Add { answer, clue }
            }
            Command::Kick("") => return Err(Refusal::KICK_USAGE),
            Command::Kick(name) if !visit.room().is_class() => {
                visit.room().require_host(id)?;
                Self::Kick(name.into())
            }
            _ => return Ok(None),
        }))
    }
}

impl Session {
    /// Does a member's `errand`. Notices that must be heard before its reply go into `earlier`.
    pub(in crate::session) async fn run_in_room(
        &mut self,
        errand: &RoomErrand,
        caller: Caller<'_>,
        earlier: &mut Vec<Message<'static>>,
    ) -> Result<Message<'static>, Refusal> {
        match errand {
            RoomErrand::NewToken => {
                let (former, space) =
                    self.visit(|visit| (visit.token(), visit.space_to_grow(0)))?;
                caller.require_shared_database().await?;
                caller
                    .make_space(space.filter(|_| former.is_none()))
                    .await?;
                let reply = self.reply_in_room(earlier, |visit| {
                    Ok(Event::Token {
                        token: visit.replace_token(),
                        is_for_host: visit.is_host(),
                    })
                })?;
                Ok(self.once_committed(reply, former, caller).await)
            }
            RoomErrand::Add { answer, clue } => {
                let space = self.visit(|visit| visit.space_to_grow(answer.len() + clue.len()))?;
                caller.make_space(space).await?;
                self.reply_in_room(earlier, |visit| {
                    let (entries, is_repeat) = visit.add(caller, answer, clue)?;
                    Ok(Event::Added {
                        entries,
                        is_repeat,
                        number: None,
                        doubts: visit.room().doubts(answer, clue),
                    })
                })
            }
            RoomErrand::Kick(typed) => {
                caller.require_shared_database().await?;
                let token = self.visit(|visit| visit.token())?;
                let reply = self.reply_in_room(earlier, |visit| {
                    Ok(Event::Kicked {
                        name: visit.kick(typed)?,
                        room: visit.view()?,
                    })
                })?;
                Ok(self.once_committed(reply, token, caller).await)
            }
        }
    }

    /// Runs `act` in the player's room, unless they have lost their place in it while they waited.
    fn visit<T>(&mut self, act: impl FnOnce(&mut Visit) -> T) -> Result<T, Denial> {
        let Place::Room(attachment) = &mut self.place else {
            return Err(Denial::NotInRoom);
        };
        attachment.visit(act).ok_or(Denial::NotInRoom)
    }

    /// The reply that `act` gives in the player's room. The notices from before it go into `earlier`.
    fn reply_in_room(
        &mut self,
        earlier: &mut Vec<Message<'static>>,
        act: impl FnOnce(&mut Visit) -> Answered<'static>,
    ) -> Result<Message<'static>, Refusal> {
        self.visit(|visit| {
            take_notices(visit, earlier);
            let event = act(visit)?;
            let id = visit.id;
            let view = View::in_room(visit.room().board_view(id));
            Ok(Message { event, view })
        })?
    }
}
