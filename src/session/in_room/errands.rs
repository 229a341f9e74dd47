//! The commands in a room that may have to wait for the database.

use crate::hub::{Caller, Hub, NoPlace, Visit};
use crate::rules::Denial;
use crate::school::{ReportForm, Subject};
use crate::session::command::split_entry;
use crate::session::errand::{ClassErrand, RoomErrand};
use crate::session::place::{Place, take_notices};
use crate::session::{Answered, Command, Event, Message, Outcome, Refusal, Session, View};
use crate::token::Token;

impl RoomErrand {
    /// The errand for `command`, if it needs one.
    pub(super) fn of(
        command: Command,
        visit: &mut Visit,
        hub: &Hub,
    ) -> Result<Option<Self>, Refusal> {
        let id = visit.id;
        Ok(Some(match command {
            Command::Resume(_) | Command::NewToken if visit.room().has_card(id) => {
                return Err(Denial::HasCard.into());
            }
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
            Command::Report(asked) => {
                let errand = Self::report(asked)?;
                // Only the host may wait for a turn, or else pupils could keep it from them.
                visit.room().require_host(id)?;
                errand
            }
            command => return Ok(ClassErrand::of(command, visit, hub)?.map(Self::InClass)),
        }))
    }

    /// The errand for the report that `asked` names: a lesson's number, a form, both or neither.
    fn report(asked: &str) -> Result<Self, Refusal> {
        let mut subject = Subject::AllLessons;
        let mut form = ReportForm::Plain;
        for word in asked.split_whitespace() {
            match word.parse() {
                Ok(number) if subject == Subject::AllLessons => subject = Subject::Lesson(number),
                _ => form = ReportForm::named(word).ok_or(Refusal::UnknownReport)?,
            }
        }
        Ok(Self::Report { subject, form })
    }
}

impl Session {
    /// Does a member's `errand`. Notices that must be heard before its reply go into `earlier`.
    pub(in crate::session) async fn run_in_room(
        &mut self,
        errand: &RoomErrand,
        caller: Caller<'_>,
        earlier: &mut Vec<Message<'static>>,
    ) -> Result<Outcome<'static>, Refusal> {
        let reply = match errand {
            RoomErrand::NewToken => self.new_token(caller, earlier).await?,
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
                })?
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
                self.once_committed(reply, token, caller).await
            }
            RoomErrand::InClass(errand) => self.run_in_class(errand, caller, earlier).await?,
            &RoomErrand::Report { subject, form } => {
                let class = self.visit(|visit| visit.holder())?;
                let turn = caller.take_turn(class).await?;
                let draft = self.visit(|visit| {
                    let id = visit.id;
                    visit.room().draft_report(id, subject)
                })??;
                let report = caller.finish_report(class, draft).await?.into();
                let reply = self.reply_in_room(earlier, |_| Ok(Event::Report { report, form }))?;
                return Ok(Outcome::RepliedInTurn(reply, turn));
            }
        };
        Ok(Outcome::Replied(reply))
    }

    /// Gives a member a token, in place of any that they have.
    async fn new_token(
        &mut self,
        caller: Caller<'_>,
        earlier: &mut Vec<Message<'static>>,
    ) -> Result<Message<'static>, Refusal> {
        let token = Token::random(&mut rand::rng());
        let (former, space) = self.visit(|visit| (visit.token(), visit.space_to_grow(0)))?;
        caller.require_shared_database().await?;
        match former {
            None => caller.make_space(space).await?,
            Some(former) if caller.hub.is_stored() => {
                self.replace_token(former, token, caller).await?
            }
            Some(_) => {}
        }
        let reply = self.reply_in_room(earlier, |visit| {
            visit.set_token(Some(token));
            let is_for_host = visit.is_host();
            Ok(Event::Token { token, is_for_host })
        })?;
        Ok(match former {
            None => self.once_committed(reply, None, caller).await,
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
    ) -> Result<(), NoPlace> {
        if let Some(class) = self.visit(|visit| visit.is_teacher().then(|| visit.holder()))? {
            caller.shut_out_others(class).await?;
        }
        let room = self.visit(|visit| {
            visit.offer_token(new);
            visit.holder()
        })?;
        let stored = caller.commit(room).await;
        self.visit(|visit| visit.set_token(Some(if stored.is_ok() { new } else { old })))?;
        stored?;
        // If this fails, the next save ends the old one.
        let _ = caller.commit(room).await;
        Ok(())
    }

    /// Runs `act` in the player's room, unless they have lost their place in it while they waited.
    pub(in crate::session) fn visit<T>(
        &mut self,
        act: impl FnOnce(&mut Visit) -> T,
    ) -> Result<T, Denial> {
        let Place::Room(attachment) = &mut self.place else {
            return Err(Denial::NotInRoom);
        };
        attachment.visit(act).ok_or(Denial::NotInRoom)
    }

    /// The reply that `act` gives in the player's room. The notices from before it go into `earlier`.
    pub(super) fn reply_in_room(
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
