//! The commands in a room that may have to wait for the database.

use crate::hub::{Caller, Hub, HubError, LockedRoom};
use crate::rules::RuleError;
use crate::school::{ReportForm, Subject};
use crate::session::async_command::{ClassCommand, RoomCommand};
use crate::session::command::split_entry;
use crate::session::place::{Place, take_notices};
use crate::session::{
    Command, CommandError, CommandResult, Event, Message, Outcome, Session, View,
};
use crate::token::Token;

impl RoomCommand {
    /// The async command for `command`, if it needs one.
    pub(super) fn of(
        command: Command,
        locked: &mut LockedRoom,
        hub: &Hub,
    ) -> Result<Option<Self>, CommandError> {
        let id = locked.id;
        Ok(Some(match command {
            Command::Resume(_) | Command::NewToken if locked.room().has_card(id) => {
                return Err(RuleError::HasCard.into());
            }
            Command::Resume(_) if locked.token().is_none() => Self::NewToken,
            Command::NewToken => Self::NewToken,
            Command::Add("") => return Err(CommandError::ADD_USAGE),
            Command::Add(entry) => {
                locked.room().require_opener(id)?;
                let (clue, answer) = split_entry(entry);
                Self::Add { answer, clue }
            }
            Command::Kick("") => return Err(CommandError::KICK_USAGE),
            Command::Kick(name) if !locked.room().is_class() => {
                locked.room().require_host(id)?;
                Self::Kick(name.into())
            }
            Command::Report(asked) => {
                let async_command = Self::report(asked)?;
                // Only the host may wait for the read permit, or else pupils could keep it from
                // them.
                locked.room().require_host(id)?;
                async_command
            }
            command => return Ok(ClassCommand::of(command, locked, hub)?.map(Self::InClass)),
        }))
    }

    /// The async command for the report that `asked` names: a lesson's number, a form, both or
    /// neither.
    fn report(asked: &str) -> Result<Self, CommandError> {
        let mut subject = Subject::AllLessons;
        let mut form = ReportForm::Plain;
        for word in asked.split_whitespace() {
            match word.parse() {
                Ok(number) if subject == Subject::AllLessons => subject = Subject::Lesson(number),
                _ => form = ReportForm::from_name(word).ok_or(CommandError::UnknownReport)?,
            }
        }
        Ok(Self::Report { subject, form })
    }
}

impl Session {
    /// Runs a member's `async_command`. Notices that come before its reply go into `earlier`.
    pub(in crate::session) async fn run_in_room(
        &mut self,
        async_command: &RoomCommand,
        caller: Caller<'_>,
        earlier: &mut Vec<Message<'static>>,
    ) -> Result<Outcome<'static>, CommandError> {
        let reply = match async_command {
            RoomCommand::NewToken => self.new_token(caller, earlier).await?,
            RoomCommand::Add { answer, clue } => {
                let space =
                    self.with_room(|locked| locked.space_to_grow(answer.len() + clue.len()))?;
                caller.make_space(space).await?;
                self.reply_in_room(earlier, |locked| {
                    let (entries, is_repeat) = locked.add(caller, answer, clue)?;
                    Ok(Event::Added {
                        entries,
                        is_repeat,
                        number: None,
                        caveats: locked.room().caveats(answer, clue),
                    })
                })?
            }
            RoomCommand::Kick(typed) => {
                caller.require_shared_database().await?;
                let token = self.with_room(|locked| locked.token())?;
                let reply = self.reply_in_room(earlier, |locked| {
                    Ok(Event::Kicked {
                        name: locked.kick(typed)?,
                        room: locked.view()?,
                    })
                })?;
                self.reply_after_commit(reply, token, caller).await
            }
            RoomCommand::InClass(async_command) => {
                self.run_in_class(async_command, caller, earlier).await?
            }
            &RoomCommand::Report { subject, form } => {
                let class = self.with_room(|locked| locked.holder())?;
                let permit = caller.read_permit(class).await?;
                let draft = self.with_room(|locked| {
                    let id = locked.id;
                    locked.room().draft_report(id, subject)
                })??;
                let report = caller.finish_report(class, draft).await?.into();
                let reply = self.reply_in_room(earlier, |_| Ok(Event::Report { report, form }))?;
                return Ok(Outcome::RepliedWithPermit(reply, permit));
            }
        };
        Ok(Outcome::Replied(reply))
    }

    /// Gives a member a token, in place of any that they have.
    async fn new_token(
        &mut self,
        caller: Caller<'_>,
        earlier: &mut Vec<Message<'static>>,
    ) -> Result<Message<'static>, CommandError> {
        let token = Token::random(&mut rand::rng());
        let (former, space) = self.with_room(|locked| (locked.token(), locked.space_to_grow(0)))?;
        caller.require_shared_database().await?;
        match former {
            None => caller.make_space(space).await?,
            Some(former) if caller.hub.is_stored() => {
                self.replace_token(former, token, caller).await?
            }
            Some(_) => {}
        }
        let reply = self.reply_in_room(earlier, |locked| {
            locked.set_token(Some(token));
            let is_for_host = locked.is_host();
            Ok(Event::Token { token, is_for_host })
        })?;
        Ok(match former {
            None => self.reply_after_commit(reply, None, caller).await,
            Some(_) => reply,
        })
    }

    /// Stores a member's `new` token beside the `old`, and only then ends the old. So whatever fails, the
    /// one that they know of works.
    async fn replace_token(
        &mut self,
        old: Token,
        new: Token,
        caller: Caller<'_>,
    ) -> Result<(), HubError> {
        if let Some(class) =
            self.with_room(|locked| locked.is_teacher().then(|| locked.holder()))?
        {
            caller.revoke_other_access(class).await?;
        }
        let room = self.with_room(|locked| {
            locked.offer_token(new);
            locked.holder()
        })?;
        let stored = caller.commit(room).await;
        self.with_room(|locked| locked.set_token(Some(if stored.is_ok() { new } else { old })))?;
        stored?;
        // If this fails, the next save ends the old one.
        let _ = caller.commit(room).await;
        Ok(())
    }

    /// Runs `act` in the player's room, unless they have lost their place in it while they waited.
    pub(in crate::session) fn with_room<T>(
        &mut self,
        act: impl FnOnce(&mut LockedRoom) -> T,
    ) -> Result<T, RuleError> {
        let Place::Room(handle) = &mut self.place else {
            return Err(RuleError::NotInRoom);
        };
        handle.with_lock(act).ok_or(RuleError::NotInRoom)
    }

    /// The reply that `act` gives in the player's room. The notices from before it go into `earlier`.
    pub(super) fn reply_in_room(
        &mut self,
        earlier: &mut Vec<Message<'static>>,
        act: impl FnOnce(&mut LockedRoom) -> CommandResult<'static>,
    ) -> Result<Message<'static>, CommandError> {
        self.with_room(|locked| {
            take_notices(locked, earlier);
            let event = act(locked)?;
            let id = locked.id;
            let view = View::in_room(locked.room().board_view(id));
            Ok(Message { event, view })
        })?
    }
}
