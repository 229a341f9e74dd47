//! The async commands that give a player a place: a token of their own, a new room, or where a key
//! leads.

use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::place::Place;
use super::{
    CloseReason, CommandError, Event, MAX_MOVES, Message, Outcome, Relay, RelayError, Session, View,
};
use crate::code::RoomCode;
use crate::hub::{
    Arrival, Caller, Holder, HubError, Key, Location, Resumed, RoomHandle, SoloHandle,
};
use crate::room::{OPENER, RoomView};
use crate::rules::RoomKind;
use crate::store::HolderId;
use crate::token::Token;

/// A node that is stopping lets go of its rooms within moments, so a line waits this long for that.
const HANDOVER_TIME: Duration = Duration::from_secs(2);
const RETRY_DELAY: Duration = Duration::from_millis(250);

impl Session {
    /// Gives a solo player a token. If they have walked out of a class that is still open, they get
    /// that class's instead.
    pub(super) async fn create_token(
        &mut self,
        caller: Caller<'_>,
    ) -> Result<Message<'static>, CommandError> {
        if let Some(token) = self.class_left
            && caller.id_at(Key::Token(token)).await?.is_some()
        {
            return Ok(self.show_solo_token(Some(token)));
        }
        let Place::Solo(player) = &mut self.place else {
            return Ok(self.show_solo_token(None));
        };
        caller.require_shared_database().await?;
        let space = SoloHandle::space_needed(caller.network);
        caller.make_space(Some(space)).await?;
        self.place = Place::ResumableSolo(SoloHandle::create(caller, player)?);
        let reply = self.show_solo_token(None);
        Ok(self.reply_after_commit(reply, None, caller).await)
    }

    /// Tells a solo player the token of their `class`, or else their own.
    fn show_solo_token(&mut self, class: Option<Token>) -> Message<'static> {
        let reply = self.with_solo(|player, solo_token| {
            let event = Event::Token {
                token: class.or(solo_token)?,
                is_for_host: class.is_some(),
            };
            let view = View::solo(&player.solo);
            Some(Message { event, view })
        });
        reply
            .flatten()
            .unwrap_or_else(|| self.close(CloseReason::Replaced))
    }

    /// Opens a room of this `kind`.
    pub(super) async fn open(
        &mut self,
        kind: RoomKind,
        caller: Caller<'_>,
    ) -> Result<Message<'static>, CommandError> {
        let token = self.solo_token();
        RoomHandle::prepare_to_open(caller, kind, token.is_some()).await?;
        let opened = self.with_solo(|player, _| RoomHandle::open(caller, kind, player, token));
        let Some(arrival) = opened.transpose()? else {
            return Ok(self.close(CloseReason::Replaced));
        };
        let reply = self.arrive(arrival, |room, token| Event::RoomOpened { room, token });
        Ok(self.reply_after_commit(reply, token, caller).await)
    }

    /// The key by which the player gets into what has `code`. A host who walked out of it comes back as
    /// the host, and a pupil who walked out of homework comes back to their own work.
    pub(super) async fn key_for(
        &mut self,
        code: RoomCode,
        caller: Caller<'_>,
    ) -> Result<Key, HubError> {
        let homework = self.homework_left.as_deref().filter(|left| left.0 == code);
        for token in [self.class_left, homework.map(|left| left.1)] {
            if let Some(token) = token
                && let Some(id) = caller.id_at(Key::Token(token)).await?
                && caller.id_at(Key::Code(code)).await? == Some(id)
            {
                return Ok(Key::Token(token));
            }
        }
        Ok(Key::Code(code))
    }

    /// Takes the player to where `key` leads: here, in the school's rows, or on another node. The place
    /// that they leave for a token is left as by a disconnection.
    pub(super) async fn go_to(
        &mut self,
        key: Key,
        caller: Caller<'_>,
        relay: &mut impl Relay,
    ) -> Result<Outcome<'static>, CommandError> {
        let start = Instant::now();
        for _ in 0..MAX_MOVES {
            match caller.locate(key).await? {
                // The edge takes them there itself, so that no relay has two hops.
                _ if self.is_relayed => return Ok(Outcome::HandedBack),
                Location::Here(id, holder) => {
                    if let Some(reply) = self.enter(id, holder, key, caller).await? {
                        return Ok(Outcome::Replied(reply));
                    }
                }
                Location::Homework(id) => {
                    return self
                        .enter_homework(id, key, caller)
                        .await
                        .map(Outcome::Replied);
                }
                Location::Elsewhere(holder, owner) => {
                    match relay.send(owner, key, self.export_state()).await {
                        Ok(()) => {
                            self.depart(key);
                            return Ok(Outcome::Relayed);
                        }
                        Err(RelayError::NoLink) if owner.has_lapsed => {
                            caller.take_over(holder, owner.node).await?
                        }
                        Err(RelayError::NoLink) if start.elapsed() < HANDOVER_TIME => {
                            sleep(RETRY_DELAY).await
                        }
                        Err(RelayError::Moved) => {}
                        Err(error) => return Err(error.reason(key).into()),
                    }
                }
            }
        }
        Err(HubError::NodeUnreachable.into())
    }

    /// Takes the player by `key` into `holder`, which has this `id`. Returns `None` if it has just moved or gone.
    async fn enter(
        &mut self,
        id: HolderId,
        holder: Holder,
        key: Key,
        caller: Caller<'_>,
    ) -> Result<Option<Message<'static>>, HubError> {
        match key {
            Key::Code(code) => {
                let token = self.solo_token();
                self.join((id, holder), code, token, caller).await
            }
            Key::Token(token) => match caller.resume(holder, token)? {
                Some(place) => Ok(Some(self.resume_place(place, caller).await)),
                None => Ok(None),
            },
        }
    }

    /// Takes a solo player, and any `token` of theirs, into the room `holder`. A child of its class comes as
    /// themselves. Returns `None` if it has just gone or no longer has this `code`.
    pub(super) async fn join(
        &mut self,
        (id, holder): (HolderId, Holder),
        code: RoomCode,
        token: Option<Token>,
        caller: Caller<'_>,
    ) -> Result<Option<Message<'static>>, HubError> {
        if let Some(child) = self.child_of(id, caller).await? {
            let arrival = RoomHandle::join_as(caller.hub, &holder, &child)?;
            return Ok(arrival
                .map(|arrival| self.arrive(arrival, |room, token| Event::Joined { room, token })));
        } else if !matches!(self.place, Place::Solo(_) | Place::ResumableSolo(_)) {
            // Only a card could have led here from another place, and it has just been replaced.
            return Err(HubError::UnknownToken);
        }
        RoomHandle::prepare_to_join(caller, &holder, token).await?;
        let joined =
            self.with_solo(|player, _| RoomHandle::join(caller.hub, &holder, code, player, token));
        let arrival = match joined.transpose()? {
            Some(Some(arrival)) => arrival,
            Some(None) => return Ok(None),
            None => return Ok(Some(self.close(CloseReason::Replaced))),
        };
        let reply = self.arrive(arrival, |room, token| Event::Joined { room, token });
        if !self.has_token() {
            return Ok(Some(reply));
        }
        Ok(Some(self.reply_after_commit(reply, token, caller).await))
    }

    /// Moves the player into the place that a token has led back to.
    pub(super) async fn resume_place(
        &mut self,
        place: Resumed,
        caller: Caller<'_>,
    ) -> Message<'static> {
        match place {
            Resumed::Room(arrival) => {
                // Children on other nodes are offered the lesson while its teacher is in it.
                if arrival.room.needs_cards && arrival.room.you == OPENER {
                    caller.share(arrival.handle.holder()).await;
                }
                self.arrive(arrival, |room, _| Event::Resumed {
                    name: Some(room.name.clone()),
                    room: Some(room),
                })
            }
            Resumed::Solo(handle) => {
                self.place = Place::ResumableSolo(handle);
                let reply = self.with_solo(|player, _| Message {
                    event: Event::Resumed {
                        name: player.name.clone(),
                        room: None,
                    },
                    view: View::solo(&player.solo),
                });
                reply.unwrap_or_else(|| self.close(CloseReason::Replaced))
            }
        }
    }

    /// Moves the player into the place of `arrival`, and tells of it with `event`.
    fn arrive(
        &mut self,
        arrival: Arrival,
        event: fn(Box<RoomView>, Option<Token>) -> Event<'static>,
    ) -> Message<'static> {
        self.place = Place::Room(arrival.handle);
        Message {
            event: event(arrival.room, arrival.token),
            view: View::in_room(arrival.board),
        }
    }

    /// Returns a `reply` that has a new code or token, once other nodes can find that. If it cannot be
    /// committed, the player has their `former` token again, and a goodbye takes the reply's place.
    pub(super) async fn reply_after_commit(
        &mut self,
        reply: Message<'static>,
        former: Option<Token>,
        caller: Caller<'_>,
    ) -> Message<'static> {
        let holder = match &self.place {
            _ if caller.hub.membership().is_none() => return reply,
            Place::ResumableSolo(handle) => handle.holder(),
            Place::Room(handle) => handle.holder(),
            Place::Solo(_) | Place::Homework(_) | Place::Gone(..) => return reply,
        };
        if caller.commit(holder).await.is_ok() {
            return reply;
        }
        if let Place::Room(handle) = &mut self.place {
            handle.with_lock(|locked| locked.set_token(former));
        }
        self.close(CloseReason::CutOff)
    }

    /// The token of a solo player who has one.
    fn solo_token(&mut self) -> Option<Token> {
        self.with_solo(|_, token| token).flatten()
    }
}
