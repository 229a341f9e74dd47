//! One player's side of the dialogue: a command goes in, and an event and a view come out. A line
//! that may have to wait becomes an [`AsyncCommand`], and nothing else here awaits anything.

mod async_command;
mod cards;
mod command;
mod common;
mod entering;
mod event;
mod handoff;
mod in_homework;
mod in_room;
mod leaving;
mod place;
mod solo;
mod topic;
mod view;

use std::sync::Arc;

use self::common::check;
use self::place::Place;
use crate::code::RoomCode;
use crate::game::Game;
use crate::hub::{Caller, Delivery, Hub, HubError, Key, Network};
use crate::room::{Mail, Player};
use crate::rules::RoomKind;
use crate::token::Token;

pub use async_command::{AsyncCommand, Outcome};
pub use cards::LESSON_NUMBER;
pub use command::{Command, Line};
pub use event::{CloseReason, CommandError, Event, HomeworkEvent, Message};
pub use handoff::{Relay, RelayError, SessionState};
pub use leaving::Exit;
pub use topic::Topic;
pub use view::{Prompt, View};

/// The connection is closed at this many wrong room codes, tokens and keys.
const MAX_WRONG_CODES: u8 = 10;

/// A key is followed this many times at most, in case its place keeps moving.
const MAX_MOVES: usize = 20;

/// The result of a command that is answered at once.
type CommandResult<'a> = Result<Event<'a>, CommandError>;

/// What a session makes of a line.
pub enum Handled<'a> {
    Replied(Message<'a>),
    /// The player leaves their place. [`Session::leave`] gives the reply.
    Leaves(Exit),
    /// The line may have to wait. [`Session::run`] gives the reply.
    Async(Box<AsyncCommand>),
}

/// One player, for the length of one connection.
pub struct Session {
    place: Place,
    pub network: Network,
    wrong_codes: u8,
    /// Whether another node has the connection, and relays it to a room here.
    pub is_relayed: bool,
    /// The token of a class that this host has walked out of, perhaps without having seen it.
    class_left: Option<Token>,
    /// The homework that this player has walked out of, and their token for it.
    homework_left: Option<Box<(RoomCode, Token)>>,
    /// The card that says who this player is, wherever they go.
    card: Option<Box<Token>>,
}

impl Session {
    /// A player from `network` who has yet to be greeted.
    pub fn new(network: Network) -> Self {
        Self {
            place: Place::Solo(Player::default()),
            network,
            wrong_codes: 0,
            is_relayed: false,
            class_left: None,
            homework_left: None,
            card: None,
        }
    }

    /// Opens `game`, or the menu.
    pub fn greet(&mut self, game: Option<Game>, hub: &Hub) -> Message<'static> {
        let greeting = self.with_solo(|player, _| solo::greet(game, &mut player.solo, hub));
        greeting.unwrap_or_else(|| self.close(CloseReason::Replaced))
    }

    /// Answers one line, or returns the async command that will. Notices that come before its reply
    /// go into `earlier`.
    pub fn handle<'a>(
        &mut self,
        line: Line<'a>,
        hub: &Arc<Hub>,
        earlier: &mut Vec<Message<'static>>,
    ) -> Handled<'a> {
        let caller = Caller {
            hub,
            network: self.network,
        };
        loop {
            let handled = match &mut self.place {
                Place::Solo(player) => return solo::handle(line, player, hub),
                Place::Homework(place) => return place.handle(line, hub),
                Place::Gone(close_reason, _) => {
                    return Handled::Replied(Message::goodbye(*close_reason));
                }
                Place::ResumableSolo(handle) => {
                    handle.with_lock(|player, _| solo::handle(line, player, hub))
                }
                Place::Room(handle) => {
                    handle.with_lock(|locked| in_room::handle(line, locked, caller, earlier))
                }
            };
            match handled {
                Some(handled) => return handled,
                None => self.catch_up(hub, earlier),
            }
        }
    }

    /// Runs `async_command`. Notices that come before its reply go into `earlier`.
    pub async fn run<'a>(
        &mut self,
        async_command: &'a AsyncCommand,
        caller: Caller<'_>,
        relay: &mut impl Relay,
        earlier: &mut Vec<Message<'static>>,
    ) -> Outcome<'a> {
        let error = match self.try_run(async_command, caller, relay, earlier).await {
            Ok(outcome) => return outcome,
            Err(error) => error,
        };
        self.wrong_codes = self
            .wrong_codes
            .saturating_add(error.is_wrong_code().into());
        Outcome::Replied(if self.wrong_codes >= MAX_WRONG_CODES {
            self.close(CloseReason::WrongCodes)
        } else {
            self.refuse(error, caller.hub, earlier)
        })
    }

    /// Runs `async_command`, or says why it is refused.
    async fn try_run<'a>(
        &mut self,
        async_command: &'a AsyncCommand,
        caller: Caller<'_>,
        relay: &mut impl Relay,
        earlier: &mut Vec<Message<'static>>,
    ) -> Result<Outcome<'a>, CommandError> {
        Ok(Outcome::Replied(match async_command {
            AsyncCommand::CreateToken => self.create_token(caller).await?,
            AsyncCommand::OpenRoom => self.open(RoomKind::Room, caller).await?,
            AsyncCommand::OpenClass(key) => {
                caller.hub.require_teacher_key(key)?;
                self.open(RoomKind::Class, caller).await?
            }
            AsyncCommand::SetHomework(key) => self.set_homework(key, caller).await?,
            AsyncCommand::Join(code) => {
                let code = code.ok_or(HubError::UnknownRoom)?;
                let key = self.key_for(code, caller).await?;
                return self.go_to(key, caller, relay).await;
            }
            AsyncCommand::Resume(Some(card)) if card.is_card() => {
                return self.show_card(*card, caller).await;
            }
            AsyncCommand::Resume(token) => {
                let key = Key::Token(token.ok_or(HubError::UnknownToken)?);
                // Whoever has a token is no longer the child whose card this connection has shown.
                let card = self.card.take();
                let outcome = self.go_to(key, caller, relay).await;
                if !matches!(outcome, Ok(Outcome::Replied(_) | Outcome::Relayed)) {
                    self.card = card;
                }
                return outcome;
            }
            AsyncCommand::ListWork => {
                let event = Event::Work(self.list_work(caller).await?.into());
                self.reply(event, caller.hub, earlier)
            }
            AsyncCommand::OpenWork(number) => return self.open_work(*number, caller, relay).await,
            AsyncCommand::Check(token, code) => {
                let event = check(*token, *code, caller).await?;
                self.reply(event, caller.hub, earlier)
            }
            AsyncCommand::InRoom(async_command) => {
                return self.run_in_room(async_command, caller, earlier).await;
            }
            AsyncCommand::InHomework(action) => return self.run_in_homework(action, caller).await,
        }))
    }

    /// Takes one notice into `earlier`, for a player who has lost their place. The last of those notices moves
    /// them to a new one.
    fn catch_up(&mut self, hub: &Hub, earlier: &mut Vec<Message<'static>>) {
        let notice = self.next_notice(hub);
        if self.close_reason().is_none() {
            earlier.extend(notice);
        }
    }

    /// The reply to a line that does nothing, for this reason.
    pub fn refuse(
        &mut self,
        error: CommandError,
        hub: &Hub,
        earlier: &mut Vec<Message<'static>>,
    ) -> Message<'static> {
        self.reply(Event::Refused(error), hub, earlier)
    }

    /// The reply that tells of `event`, which has changed nothing where the player is.
    fn reply(
        &mut self,
        event: Event<'static>,
        hub: &Hub,
        earlier: &mut Vec<Message<'static>>,
    ) -> Message<'static> {
        let view = loop {
            match self.view(earlier) {
                Some(view) => break view,
                None => self.catch_up(hub, earlier),
            }
        };
        match self.close_reason() {
            Some(close_reason) => Message::goodbye(close_reason),
            None => Message { event, view },
        }
    }

    /// Takes the next notice, and moves the player if that is what it tells of.
    pub fn next_notice(&mut self, hub: &Hub) -> Option<Message<'static>> {
        let delivery = self.inbox()?.take()?;
        Some(self.receive_delivery(delivery, hub))
    }

    /// The notice for `delivery`, after any move that it tells of.
    #[inline(never)]
    fn receive_delivery(&mut self, delivery: Delivery, hub: &Hub) -> Message<'static> {
        match delivery {
            Delivery::Mail(Mail::Notice(notice, board)) => Message {
                event: Event::Notice(notice),
                view: View::in_room(board),
            },
            Delivery::Mail(Mail::Removed(removal, departure)) => {
                self.go_solo(*departure, Event::Removed(removal), hub)
            }
            Delivery::Replaced => self.close(CloseReason::Replaced),
            Delivery::TakenOver => self.close(CloseReason::CutOff),
        }
    }

    /// Ends the session, if it is not over. A place with a token is kept.
    pub fn close(&mut self, close_reason: CloseReason) -> Message<'static> {
        let close_reason = self.close_reason().unwrap_or(close_reason);
        self.place = Place::Gone(close_reason, self.record());
        Message::goodbye(close_reason)
    }

    /// Like `close`, for a goodbye that no line asked for. Before a restart it has the player's
    /// token.
    pub fn dismiss(&mut self, close_reason: CloseReason, hub: &Hub) -> Message<'static> {
        let token = (close_reason == CloseReason::Shutdown && hub.is_stored())
            .then(|| self.token_to_show())
            .flatten();
        Message {
            event: Event::Goodbye(close_reason, token),
            ..self.close(close_reason)
        }
    }
}
