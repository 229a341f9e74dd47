//! Where a player is, and what can be told of them there.

use std::sync::Arc;
use std::task::{Poll, Waker};

use super::{CloseReason, Event, Message, Session, View};
use crate::game::{Record, Solo};
use crate::homework::HomeworkSnapshot;
use crate::hub::{Delivery, Inbox, LockedRoom, RoomHandle, SoloHandle};
use crate::room::{Mail, Moment, Player};
use crate::rules::RuleError;
use crate::store::HomeworkId;
use crate::token::Token;

/// Where the player is.
pub enum Place {
    /// Alone, with the game inside the connection's own task.
    Solo(Player),
    /// Alone, with a token.
    ResumableSolo(SoloHandle),
    Room(RoomHandle),
    Homework(Box<InHomework>),
    /// The session is over, for this reason and with this record.
    Gone(CloseReason, Record),
}

/// A player's place in homework.
pub struct InHomework {
    pub id: HomeworkId,
    /// What they could see of it after their last line.
    pub snapshot: Arc<HomeworkSnapshot>,
    /// The solo game that they go back to.
    pub solo: Solo,
}

impl Session {
    /// Runs `act` on a solo player and their token, unless a newer connection has taken their place.
    pub(super) fn with_solo<T>(
        &mut self,
        act: impl FnOnce(&mut Player, Option<Token>) -> T,
    ) -> Option<T> {
        match &mut self.place {
            Place::Solo(player) => Some(act(player, None)),
            Place::ResumableSolo(handle) => {
                handle.with_lock(|player, token| act(player, Some(token)))
            }
            Place::Room(_) | Place::Homework(_) | Place::Gone(..) => None,
        }
    }

    /// Where the player stands after the `earlier` notices, unless the place has been lost.
    pub(super) fn view(&mut self, earlier: &mut Vec<Message<'static>>) -> Option<View> {
        match &mut self.place {
            Place::Solo(_) | Place::ResumableSolo(_) => {
                self.with_solo(|player, _| View::solo(&player.solo))
            }
            Place::Room(handle) => handle.with_lock(|locked| view_in_room(locked, earlier)),
            Place::Homework(place) => Some(View::in_homework(&place.snapshot)),
            Place::Gone(..) => Some(View::default()),
        }
    }

    /// Ready if there is a notice to take. If not, the next one wakes `reader`.
    pub fn poll_notice(&self, reader: &Waker) -> Poll<()> {
        self.inbox()
            .map_or(Poll::Pending, |inbox| inbox.poll(reader))
    }

    /// Where notices come in, for a player who can get any.
    pub(super) fn inbox(&self) -> Option<&Inbox> {
        match &self.place {
            Place::ResumableSolo(handle) => Some(handle.inbox()),
            Place::Room(handle) => Some(handle.inbox()),
            Place::Solo(_) | Place::Homework(_) | Place::Gone(..) => None,
        }
    }

    /// The player's token, unless they are a host, whose screen may be on a projector.
    pub(super) fn token_to_show(&mut self) -> Option<Token> {
        match &mut self.place {
            Place::ResumableSolo(handle) => handle.with_lock(|_, token| token),
            Place::Room(handle) => {
                handle.with_lock(|locked| locked.token().filter(|_| !locked.is_host()))?
            }
            Place::Homework(place) => place.snapshot.pupil().and(place.snapshot.token_to_show()),
            Place::Solo(_) | Place::Gone(..) => None,
        }
    }

    /// Why the session is over, once it is.
    pub fn close_reason(&self) -> Option<CloseReason> {
        if let Place::Gone(close_reason, _) = self.place {
            Some(close_reason)
        } else {
            None
        }
    }

    /// Whether the player's place would outlast the connection.
    pub fn has_token(&self) -> bool {
        match &self.place {
            Place::ResumableSolo(_) | Place::Homework(_) => true,
            Place::Room(handle) => handle.has_token(),
            Place::Solo(_) | Place::Gone(..) => false,
        }
    }

    /// When the player's room was last in use.
    pub fn room_last_used(&mut self) -> Option<Moment> {
        let Place::Room(handle) = &mut self.place else {
            return None;
        };
        handle.with_lock(|locked| locked.room_last_used())
    }

    /// The player's record so far.
    pub fn record(&mut self) -> Record {
        let record = match &mut self.place {
            Place::Solo(player) => Some(player.solo.record),
            Place::ResumableSolo(handle) => handle.with_lock(|player, _| player.solo.record),
            Place::Room(handle) => handle
                .with_lock(|locked| record_in_room(locked).ok())
                .flatten(),
            Place::Homework(place) => Some(place.solo.record),
            Place::Gone(_, record) => Some(*record),
        };
        record.unwrap_or_default()
    }
}

/// Moves the notices that wait for the member into `earlier`.
pub fn take_notices(locked: &mut LockedRoom, earlier: &mut Vec<Message<'static>>) {
    // After any other delivery, the room could not have been locked.
    while let Some(Delivery::Mail(Mail::Notice(notice, board))) = locked.inbox.take() {
        earlier.push(Message {
            event: Event::Notice(notice),
            view: View::in_room(board),
        });
    }
}

/// The member's record.
pub fn record_in_room(locked: &mut LockedRoom) -> Result<Record, RuleError> {
    let id = locked.id;
    Ok(locked.room().player(id)?.solo.record)
}

/// Where the member stands after the `earlier` notices, for a line that does nothing. It still shows
/// that the room is in use.
fn view_in_room(locked: &mut LockedRoom, earlier: &mut Vec<Message<'static>>) -> View {
    take_notices(locked, earlier);
    let id = locked.id;
    let now = locked.context.now;
    locked.room().mark_used(now);
    View::in_room(locked.room().board_view(id))
}
