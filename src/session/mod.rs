//! One player's side of the dialogue: a command in, and an event and a view out. A line that may have to
//! wait gives an `errand` in place of its reply, and only errands await anything.

mod alone;
mod cards;
mod command;
mod entering;
mod errand;
mod event;
mod in_homework;
mod in_room;
mod leaving;
mod topic;
mod travelling;
mod view;

use std::sync::Arc;
use std::task::{Poll, Waker};

use self::in_homework::InHomework;
use crate::code::RoomCode;
use crate::game::{Game, Record};
use crate::hub::{Caller, Delivery, Hub, Inbox, Network, NoPlace, RoomAttachment, SoloAttachment};
use crate::room::{Mail, Moment, Player};
use crate::rules::Denial;
use crate::token::Token;

pub use cards::LESSON_NUMBER;
pub use command::{Command, Line};
pub use errand::{Errand, Outcome};
pub use event::{Event, Farewell, HomeworkEvent, Refusal};
pub use leaving::Exit;
pub use topic::Topic;
pub use travelling::{Luggage, Rebuff, Relay};
pub use view::{Prompt, View};

/// What a command comes to.
type Answered<'a> = Result<Event<'a>, Refusal>;

/// A reply or a notice: what happened, and where the player stood just after.
pub struct Message<'a> {
    pub event: Event<'a>,
    pub view: View,
}

impl Message<'_> {
    /// The last message of a session.
    pub fn goodbye(farewell: Farewell) -> Self {
        Self {
            event: Event::Goodbye(farewell, None),
            view: View::default(),
        }
    }
}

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

/// Where the player is.
enum Place {
    /// Alone, with the game inside the connection's own task.
    Solo(Player),
    /// Alone, with a token.
    KeptSolo(SoloAttachment),
    Room(RoomAttachment),
    Homework(Box<InHomework>),
    /// The session is over, for this reason and with this record.
    Gone(Farewell, Record),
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

    /// Runs `act` on a solo player and their token, unless a newer connection has taken their place.
    fn with_solo<T>(&mut self, act: impl FnOnce(&mut Player, Option<Token>) -> T) -> Option<T> {
        match &mut self.place {
            Place::Solo(player) => Some(act(player, None)),
            Place::KeptSolo(attachment) => {
                attachment.visit(|player, token| act(player, Some(token)))
            }
            Place::Room(_) | Place::Homework(_) | Place::Gone(..) => None,
        }
    }

    /// Where the player stands after the `earlier` notices, unless the place has been lost.
    fn view(&mut self, earlier: &mut Vec<Message<'static>>) -> Option<View> {
        match &mut self.place {
            Place::Solo(_) | Place::KeptSolo(_) => {
                self.with_solo(|player, _| View::alone(&player.solo))
            }
            Place::Room(attachment) => attachment.visit(|visit| in_room::view(visit, earlier)),
            Place::Homework(place) => Some(View::in_homework(&place.seat)),
            Place::Gone(..) => Some(View::default()),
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

    /// Ready if there is a notice to take. If not, the next one wakes `reader`.
    pub fn poll_notice(&self, reader: &Waker) -> Poll<()> {
        self.inbox()
            .map_or(Poll::Pending, |inbox| inbox.poll(reader))
    }

    /// Where notices come in, for a player who can get any.
    fn inbox(&self) -> Option<&Inbox> {
        match &self.place {
            Place::KeptSolo(attachment) => Some(attachment.inbox()),
            Place::Room(attachment) => Some(attachment.inbox()),
            Place::Solo(_) | Place::Homework(_) | Place::Gone(..) => None,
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

    /// The player's token, unless they are a host, whose screen may be on a projector.
    fn token_to_show(&mut self) -> Option<Token> {
        match &mut self.place {
            Place::KeptSolo(attachment) => attachment.visit(|_, token| token),
            Place::Room(attachment) => {
                attachment.visit(|visit| visit.token().filter(|_| !visit.is_host()))?
            }
            Place::Homework(place) => place.seat.pupil().and(place.seat.token_to_show()),
            Place::Solo(_) | Place::Gone(..) => None,
        }
    }

    /// Why the session is over, once it is.
    pub fn farewell(&self) -> Option<Farewell> {
        if let Place::Gone(farewell, _) = self.place {
            Some(farewell)
        } else {
            None
        }
    }

    /// Whether the player's place would outlast the connection.
    pub fn has_token(&self) -> bool {
        match &self.place {
            Place::KeptSolo(_) | Place::Homework(_) => true,
            Place::Room(attachment) => attachment.has_token(),
            Place::Solo(_) | Place::Gone(..) => false,
        }
    }

    /// When the player's room was last in use.
    pub fn room_last_used(&mut self) -> Option<Moment> {
        let Place::Room(attachment) = &mut self.place else {
            return None;
        };
        attachment.visit(|visit| visit.room_last_used())
    }

    /// The player's record so far.
    pub fn record(&mut self) -> Record {
        let record = match &mut self.place {
            Place::Solo(player) => Some(player.solo.record),
            Place::KeptSolo(attachment) => attachment.visit(|player, _| player.solo.record),
            Place::Room(attachment) => attachment
                .visit(|visit| in_room::record(visit).ok())
                .flatten(),
            Place::Homework(place) => Some(place.solo.record),
            Place::Gone(_, record) => Some(*record),
        };
        record.unwrap_or_default()
    }
}

/// The errand for a command that is one everywhere, if `command` is such.
fn errand_anywhere(command: Command) -> Option<Errand> {
    match command {
        Command::Resume(token) if !token.is_empty() => Some(Errand::Resume(Token::read(token))),
        Command::Check(token, code) if !code.is_empty() => {
            Some(Errand::Check(Token::read(token), RoomCode::read(code)))
        }
        Command::Work("") => Some(Errand::ListWork),
        Command::Work(number) => Some(Errand::OpenWork(
            number.trim_start_matches('#').parse().ok(),
        )),
        _ => None,
    }
}

/// The reply to a command that means the same everywhere, if `command` is one.
fn answer_anywhere(command: Command, hub: &Hub) -> Option<Answered<'static>> {
    Some(match command {
        Command::Help(topic) => Topic::named(topic)
            .map(Event::Help)
            .ok_or(Refusal::UnknownTopic),
        Command::Json => Ok(Event::Json),
        Command::Ping => Ok(Event::Pong),
        Command::About => Ok(Event::About(hub.about())),
        Command::Check(..) => Err(Refusal::Usage("/check TOKEN CODE")),
        Command::Learn(_)
        | Command::Cover
        | Command::Words
        | Command::Replace(..)
        | Command::Remove(_)
        | Command::Accept(..)
        | Command::Restore(_)
        | Command::Reject(..) => Err(Refusal::NotInHomework),
        Command::Pupil(_) | Command::Guests(_) if !hub.is_stored() => {
            Err(NoPlace::NeedsState.into())
        }
        Command::Pupil(_) | Command::Guests(_) => Err(Refusal::NotInClass),
        Command::At(_) => Err(Refusal::Usage("/at STEP LINE")),
        Command::Late => Err(Denial::TooLate.into()),
        Command::Unknown => Err(Refusal::UnknownCommand),
        _ => return None,
    })
}

/// The word of the board in `view`, if its player has nothing else to go on.
fn show(view: &View) -> Answered<'static> {
    let board = view.board.as_ref().filter(|_| view.may_hear);
    let word = board.and_then(|board| board.word_to_show());
    word.map(Event::Shown).ok_or(Refusal::NothingToShow)
}
