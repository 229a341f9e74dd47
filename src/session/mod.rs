//! One player's side of the dialogue: a command in, and an event and a view out. A line that may have to
//! wait gives an `errand` in place of its reply, and only errands await anything.

mod alone;
mod cards;
mod command;
mod common;
mod entering;
mod errand;
mod event;
mod in_homework;
mod in_room;
mod leaving;
mod place;
mod topic;
mod travelling;
mod view;

use std::sync::Arc;

use self::common::check;
use self::place::Place;
use crate::code::RoomCode;
use crate::game::Game;
use crate::hub::{Caller, Delivery, Hub, Key, Network, NoPlace};
use crate::room::{Mail, Player};
use crate::rules::RoomKind;
use crate::token::Token;

pub use cards::LESSON_NUMBER;
pub use command::{Command, Line};
pub use errand::{Errand, Outcome};
pub use event::{Event, Farewell, HomeworkEvent, Message, Refusal};
pub use leaving::Exit;
pub use topic::Topic;
pub use travelling::{Luggage, Rebuff, Relay};
pub use view::{Prompt, View};

/// The connection is closed at this many wrong room codes, tokens and keys.
const MOST_WRONG_CODES: u8 = 10;

/// A key is followed so many times at most, in case its place keeps moving.
const MOST_MOVES: usize = 20;

/// What a command comes to.
type Answered<'a> = Result<Event<'a>, Refusal>;

/// What a session makes of a line.
pub enum Handled<'a> {
    Replied(Message<'a>),
    /// The player leaves their place. [`Session::leave`] gives the reply.
    Leaves(Exit),
    /// The line may have to wait. [`Session::run`] gives the reply.
    Waits(Box<Errand>),
}

/// One player, for the length of one connection.
pub struct Session {
    place: Place,
    pub network: Network,
    wrong_codes: u8,
    /// Whether another node has the connection, and relays it to a room here.
    pub is_visitor: bool,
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
            is_visitor: false,
            class_left: None,
            homework_left: None,
            card: None,
        }
    }

    /// Opens `game`, or the menu.
    pub fn greet(&mut self, game: Option<Game>, hub: &Hub) -> Message<'static> {
        let greeting = self.with_solo(|player, _| alone::greet(game, &mut player.solo, hub));
        greeting.unwrap_or_else(|| self.close(Farewell::Replaced))
    }

    /// Answers one line, or returns the errand that will. Notices that must be heard before its reply go
    /// into `earlier`.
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
                Place::Solo(player) => return alone::handle(line, player, hub),
                Place::Homework(place) => return place.handle(line, hub),
                Place::Gone(farewell, _) => return Handled::Replied(Message::goodbye(*farewell)),
                Place::KeptSolo(attachment) => {
                    attachment.visit(|player, _| alone::handle(line, player, hub))
                }
                Place::Room(attachment) => {
                    attachment.visit(|visit| in_room::handle(line, visit, caller, earlier))
                }
            };
            match handled {
                Some(handled) => return handled,
                None => self.catch_up(hub, earlier),
            }
        }
    }

    /// Does `errand`. Notices that must be heard before its reply go into `earlier`.
    pub async fn run<'a>(
        &mut self,
        errand: &'a Errand,
        caller: Caller<'_>,
        relay: &mut impl Relay,
        earlier: &mut Vec<Message<'static>>,
    ) -> Outcome<'a> {
        let refusal = match self.try_run(errand, caller, relay, earlier).await {
            Ok(outcome) => return outcome,
            Err(refusal) => refusal,
        };
        self.wrong_codes = self
            .wrong_codes
            .saturating_add(refusal.is_wrong_code().into());
        Outcome::Replied(if self.wrong_codes >= MOST_WRONG_CODES {
            self.close(Farewell::WrongCodes)
        } else {
            self.refuse(refusal, caller.hub, earlier)
        })
    }

    /// Does `errand`, or says why not.
    async fn try_run<'a>(
        &mut self,
        errand: &'a Errand,
        caller: Caller<'_>,
        relay: &mut impl Relay,
        earlier: &mut Vec<Message<'static>>,
    ) -> Result<Outcome<'a>, Refusal> {
        Ok(Outcome::Replied(match errand {
            Errand::Keep => self.keep(caller).await?,
            Errand::OpenRoom => self.open(RoomKind::Room, caller).await?,
            Errand::OpenClass(key) => {
                caller.hub.require_teacher_key(key)?;
                self.open(RoomKind::Class, caller).await?
            }
            Errand::SetHomework(key) => self.set_homework(key, caller).await?,
            Errand::Join(code) => {
                let code = code.ok_or(NoPlace::UnknownRoom)?;
                let key = self.way_into(code, caller).await?;
                return self.go_to(key, caller, relay).await;
            }
            Errand::Resume(Some(card)) if card.is_card() => {
                return self.show_card(*card, caller).await;
            }
            Errand::Resume(token) => {
                let key = Key::Token(token.ok_or(NoPlace::UnknownToken)?);
                // Whoever has a token is no longer the child whose card this connection has shown.
                let card = self.card.take();
                let outcome = self.go_to(key, caller, relay).await;
                if !matches!(outcome, Ok(Outcome::Replied(_) | Outcome::Relayed)) {
                    self.card = card;
                }
                return outcome;
            }
            Errand::ListWork => {
                let event = Event::Work(self.list_work(caller).await?.into());
                self.reply(event, caller.hub, earlier)
            }
            Errand::OpenWork(number) => return self.open_work(*number, caller, relay).await,
            Errand::Check(token, code) => {
                let event = check(*token, *code, caller).await?;
                self.reply(event, caller.hub, earlier)
            }
            Errand::InRoom(errand) => return self.run_in_room(errand, caller, earlier).await,
            Errand::InHomework(action) => return self.run_in_homework(action, caller).await,
        }))
    }

    /// Takes one notice into `earlier`, for a player who has lost their place. The last of those notices moves
    /// them to a new one.
    fn catch_up(&mut self, hub: &Hub, earlier: &mut Vec<Message<'static>>) {
        let notice = self.next_notice(hub);
        if self.farewell().is_none() {
            earlier.extend(notice);
        }
    }

    /// The reply to a line that does nothing, for this reason.
    pub fn refuse(
        &mut self,
        refusal: Refusal,
        hub: &Hub,
        earlier: &mut Vec<Message<'static>>,
    ) -> Message<'static> {
        self.reply(Event::Refused(refusal), hub, earlier)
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
        match self.farewell() {
            Some(farewell) => Message::goodbye(farewell),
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
                event: Event::Heard(notice),
                view: View::in_room(board),
            },
            Delivery::Mail(Mail::Removed(removal, departure)) => {
                self.go_solo(*departure, Event::Removed(removal), hub)
            }
            Delivery::Replaced => self.close(Farewell::Replaced),
            Delivery::TakenOver => self.close(Farewell::CutOff),
        }
    }

    /// Ends the session, if it is not over. A place with a token is kept.
    pub fn close(&mut self, farewell: Farewell) -> Message<'static> {
        let farewell = self.farewell().unwrap_or(farewell);
        self.place = Place::Gone(farewell, self.record());
        Message::goodbye(farewell)
    }

    /// As `close`, for a goodbye that no line asked for. Before a restart it has the player's token.
    pub fn dismiss(&mut self, farewell: Farewell, hub: &Hub) -> Message<'static> {
        let token = (farewell == Farewell::Shutdown && hub.is_stored())
            .then(|| self.token_to_show())
            .flatten();
        Message {
            event: Event::Goodbye(farewell, token),
            ..self.close(farewell)
        }
    }
}
