//! The commands that take a player from one place to another.

use std::sync::Arc;

use super::in_homework::{self, InHomework};
use super::{Event, Farewell, HomeworkEvent, Message, Place, Refusal, Session, View};
use crate::hub::homework::{Request, Response};
use crate::hub::{
    Arrival, Caller, Hub, Lookup, NoPlace, Resumed, RoomAttachment, SoloAttachment, Token,
};
use crate::room::{Departure, Player, Removal, RoomCode, RoomKind, RoomView};

/// The connection is closed at this many wrong room codes, tokens and keys.
const MOST_WRONG_CODES: u8 = 10;

/// A change of place that a command asks for.
pub enum Passage<'a> {
    Quit,
    /// A solo player asks for their token.
    Keep,
    Resume(&'a str),
    OpenRoom,
    /// With what was typed as the teacher's key.
    OpenClass(&'a str),
    SetHomework(&'a str),
    Join(&'a str),
    /// The player is out of homework, as this tells.
    LeaveHomework(HomeworkEvent),
    /// The player is out of their room, and has this token if they keep their place in it.
    Leave(Box<Departure>, Option<Token>),
    Close(Box<Departure>),
}

impl Session {
    /// Takes `passage`, and counts it if its code is wrong.
    pub(super) fn take_passage(
        &mut self,
        passage: Passage,
        caller: Caller,
    ) -> Result<Message<'static>, Refusal> {
        let hub = caller.hub;
        let reply = match passage {
            Passage::Quit => Ok(self.quit()),
            Passage::Keep => self.keep(caller),
            Passage::Resume(typed) => self.resume(Token::read(typed), caller),
            Passage::OpenRoom => self.open(RoomKind::Room, caller),
            Passage::OpenClass(key) => match hub.require_teacher_key(key) {
                Ok(()) => self.open(RoomKind::Class, caller),
                Err(reason) => Err(reason.into()),
            },
            Passage::SetHomework(key) => self.set_homework(key, caller),
            Passage::LeaveHomework(event) => Ok(self.leave_homework(event, hub)),
            Passage::Join("") => Err(Refusal::Usage("/join CODE")),
            Passage::Join(code) => self.join(code, caller),
            Passage::Leave(departure, token) => {
                self.class_left = token.or(self.class_left);
                Ok(self.go_solo(
                    *departure,
                    Event::Left {
                        keeps_class: token.is_some(),
                    },
                    hub,
                ))
            }
            Passage::Close(departure) => {
                Ok(self.go_solo(*departure, Event::Removed(Removal::Closed), hub))
            }
        };
        self.wrong_codes += u8::from(reply.as_ref().is_err_and(Refusal::is_wrong_code));
        if self.wrong_codes == MOST_WRONG_CODES {
            Ok(self.close(Farewell::WrongCodes))
        } else {
            reply
        }
    }

    /// Ends the session, and gives the place up.
    fn quit(&mut self) -> Message<'static> {
        let record = self.record();
        match &mut self.place {
            Place::KeptSolo(attachment) => attachment.give_up(),
            Place::Room(attachment) => drop(attachment.visit(|visit| visit.leave())),
            Place::Solo(_) | Place::Homework(_) | Place::Gone(..) => {}
        }
        self.place = Place::Gone(Farewell::Quit, record);
        self.close(Farewell::Quit)
    }

    /// Gives a solo player their token: that of the class they walked out of, while it is open.
    fn keep(&mut self, caller: Caller) -> Result<Message<'static>, Refusal> {
        let is_open = self
            .class_left
            .map_or(Ok(false), |token| caller.knows(token))?;
        let of_class = self.class_left.filter(|_| is_open);
        if let (Place::Solo(player), None) = (&mut self.place, of_class) {
            self.place = Place::KeptSolo(SoloAttachment::keep(caller, player)?);
        }
        let told = self.with_solo(|player, own| {
            let event = Event::Token {
                token: of_class.or(own)?,
                is_for_host: of_class.is_some(),
            };
            Some(Message {
                event,
                view: View::alone(&player.solo),
            })
        });
        Ok(told
            .flatten()
            .unwrap_or_else(|| self.close(Farewell::Replaced)))
    }

    /// Moves to the place of `token`. The present one is left as by a disconnection.
    fn resume(
        &mut self,
        token: Option<Token>,
        caller: Caller,
    ) -> Result<Message<'static>, Refusal> {
        let token = token.ok_or(NoPlace::UnknownToken)?;
        // The node that has their connection takes them on from here, so that no relay has two hops.
        if self.is_visitor && caller.knows(token)? {
            return Err(NoPlace::Elsewhere(Lookup::Token(token)).into());
        }
        if caller.answers.is_homework(Lookup::Token(token)) {
            return self.enter_homework(Request::Resume(token), HomeworkEvent::Resumed, caller);
        }
        Ok(match caller.resume(token)? {
            Resumed::Room(arrival) => self.return_to_room(arrival),
            Resumed::Solo(attachment) => {
                self.place = Place::KeptSolo(attachment);
                let told = self.with_solo(|player, _| Message {
                    event: Event::Resumed {
                        name: player.name.clone(),
                        room: None,
                    },
                    view: View::alone(&player.solo),
                });
                told.unwrap_or_else(|| self.close(Farewell::Replaced))
            }
        })
    }

    /// Takes up the place in a room that a token has led back to.
    pub(super) fn return_to_room(&mut self, arrival: Arrival) -> Message<'static> {
        self.arrive(arrival, |room, _| Event::Resumed {
            name: Some(room.name.clone()),
            room: Some(room),
        })
    }

    /// Opens a room of this `kind`.
    fn open(&mut self, kind: RoomKind, caller: Caller) -> Result<Message<'static>, Refusal> {
        self.enter(
            |player, token| RoomAttachment::open(caller, kind, player, token),
            |room, token| Event::RoomOpened { room, token },
        )
    }

    /// Joins the room whose code is `typed`. A host who walked out comes back as the host, and not as
    /// a pupil of their own.
    fn join(&mut self, typed: &str, caller: Caller) -> Result<Message<'static>, Refusal> {
        if self
            .class_left
            .map_or(Ok(false), |token| caller.leads_to(token, typed))?
        {
            return self.resume(self.class_left, caller);
        }
        let is_homework = |code: &RoomCode| caller.answers.is_homework(Lookup::Code(*code));
        if let Some(code) = RoomCode::read(typed).filter(is_homework) {
            return self.join_homework(code, caller);
        }
        self.enter(
            |player, token| RoomAttachment::join(caller, typed, player, token),
            |room, token| Event::Joined { room, token },
        )
    }

    /// Opens homework, if `key` is right or none is needed.
    fn set_homework(&mut self, key: &str, caller: Caller) -> Result<Message<'static>, Refusal> {
        caller.require_to_set_homework(key)?;
        self.enter_homework(Request::Open, HomeworkEvent::Opened, caller)
    }

    /// Joins the homework with `code`. One who walked out of it comes back to their own place.
    fn join_homework(
        &mut self,
        code: RoomCode,
        caller: Caller,
    ) -> Result<Message<'static>, Refusal> {
        if let Some(&(_, token)) = self
            .homework_left
            .as_deref()
            .filter(|(own, _)| *own == code)
            && caller.leads_to(token, &code.to_string())?
        {
            return self.resume(Some(token), caller);
        }
        let (name, step) = self
            .with_solo(|player, _| (player.name.clone(), player.solo.step))
            .unwrap_or_default();
        self.enter_homework(
            Request::Join { code, name, step },
            HomeworkEvent::Joined,
            caller,
        )
    }

    /// Takes the seat that `request` leads to, and tells of it with `event`. A new seat takes the
    /// place of any that the player had alone, which would keep their name.
    fn enter_homework(
        &mut self,
        request: Request,
        event: HomeworkEvent,
        caller: Caller,
    ) -> Result<Message<'static>, Refusal> {
        let is_new = !matches!(request, Request::Resume(_));
        let Response { result, seat } = in_homework::ask(request, caller)?;
        let seat = Arc::new(result.map(|_| seat)?.ok_or(NoPlace::UnknownToken)?);
        let solo = self
            .with_solo(|player, _| player.solo.clone())
            .unwrap_or_default();
        if let (Place::KeptSolo(attachment), true) = (&self.place, is_new) {
            attachment.give_up();
        }
        let view = View::in_homework(&seat);
        self.place = Place::Homework(InHomework { seat, solo }.into());
        Ok(Message {
            event: Event::Homework(event),
            view,
        })
    }

    /// Deals a puzzle of their own to a player who is out of homework, and tells of it with `event`.
    fn leave_homework(&mut self, event: HomeworkEvent, hub: &Hub) -> Message<'static> {
        let mut player = Player::default();
        if let Place::Homework(place) = &mut self.place {
            self.homework_left = Some((place.seat.code, place.seat.token).into());
            player.solo = std::mem::take(&mut place.solo);
            player
                .solo
                .step
                .skip_to(View::in_homework(&place.seat).step + 1);
        }
        let departure = Departure {
            game: player.solo.game(),
            player,
            in_play: None,
        };
        self.go_solo(departure, Event::Homework(event), hub)
    }

    /// Takes a solo player into a room by `way_in`, and tells of it with `event`.
    fn enter(
        &mut self,
        way_in: impl FnOnce(&mut Player, Option<Token>) -> Result<Arrival, NoPlace>,
        event: fn(Box<RoomView>, Option<Token>) -> Event<'static>,
    ) -> Result<Message<'static>, Refusal> {
        Ok(match self.with_solo(way_in) {
            Some(arrival) => self.arrive(arrival?, event),
            None => self.close(Farewell::Replaced),
        })
    }

    /// Takes up the place of `arrival`, and tells of it with `event`.
    pub(super) fn arrive(
        &mut self,
        arrival: Arrival,
        event: fn(Box<RoomView>, Option<Token>) -> Event<'static>,
    ) -> Message<'static> {
        self.place = Place::Room(arrival.attachment);
        Message {
            event: event(arrival.room, arrival.token),
            view: View::in_room(arrival.board),
        }
    }

    /// Deals a puzzle of their own to a player who is out of their room, and tells of it with `event`.
    pub(super) fn go_solo(
        &mut self,
        departure: Departure,
        event: Event<'static>,
        hub: &Hub,
    ) -> Message<'static> {
        let Departure {
            mut player,
            game,
            in_play,
        } = departure;
        player
            .solo
            .take_up(game, in_play.as_deref(), &hub.library(), &mut rand::rng());
        let view = View::alone(&player.solo);
        self.place = Place::Solo(player);
        Message { event, view }
    }

    /// Runs `act` on a solo player and their token, unless a newer connection has taken their place.
    pub(super) fn with_solo<T>(
        &mut self,
        act: impl FnOnce(&mut Player, Option<Token>) -> T,
    ) -> Option<T> {
        match &mut self.place {
            Place::Solo(player) => Some(act(player, None)),
            Place::KeptSolo(attachment) => {
                attachment.visit(|player, token| act(player, Some(token)))
            }
            Place::Room(_) | Place::Homework(_) | Place::Gone(..) => None,
        }
    }
}
