//! Where a player is, and what can be told of them there.

use std::sync::Arc;
use std::task::{Poll, Waker};

use super::{Event, Farewell, Message, Session, View};
use crate::game::{Record, Solo};
use crate::homework::Seat;
use crate::hub::{Delivery, Inbox, RoomAttachment, SoloAttachment, Visit};
use crate::room::{Mail, Moment, Player};
use crate::rules::Denial;
use crate::store::HomeworkId;
use crate::token::Token;

/// Where the player is.
pub enum Place {
    /// Alone, with the game inside the connection's own task.
    Solo(Player),
    /// Alone, with a token.
    KeptSolo(SoloAttachment),
    Room(RoomAttachment),
    Homework(Box<InHomework>),
    /// The session is over, for this reason and with this record.
    Gone(Farewell, Record),
}

/// A player's place in homework.
pub struct InHomework {
    pub id: HomeworkId,
    /// As it was after their last line.
    pub seat: Arc<Seat>,
    /// What they go back to.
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
            Place::KeptSolo(attachment) => {
                attachment.visit(|player, token| act(player, Some(token)))
            }
            Place::Room(_) | Place::Homework(_) | Place::Gone(..) => None,
        }
    }

    /// Where the player stands after the `earlier` notices, unless the place has been lost.
    pub(super) fn view(&mut self, earlier: &mut Vec<Message<'static>>) -> Option<View> {
        match &mut self.place {
            Place::Solo(_) | Place::KeptSolo(_) => {
                self.with_solo(|player, _| View::alone(&player.solo))
            }
            Place::Room(attachment) => attachment.visit(|visit| view_in_room(visit, earlier)),
            Place::Homework(place) => Some(View::in_homework(&place.seat)),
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
            Place::KeptSolo(attachment) => Some(attachment.inbox()),
            Place::Room(attachment) => Some(attachment.inbox()),
            Place::Solo(_) | Place::Homework(_) | Place::Gone(..) => None,
        }
    }

    /// The player's token, unless they are a host, whose screen may be on a projector.
    pub(super) fn token_to_show(&mut self) -> Option<Token> {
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
                .visit(|visit| record_in_room(visit).ok())
                .flatten(),
            Place::Homework(place) => Some(place.solo.record),
            Place::Gone(_, record) => Some(*record),
        };
        record.unwrap_or_default()
    }
}

/// Moves what the member has yet to hear into `earlier`.
pub fn take_notices(visit: &mut Visit, earlier: &mut Vec<Message<'static>>) {
    // Any other delivery would have ended the attachment.
    while let Some(Delivery::Mail(Mail::Notice(notice, board))) = visit.inbox.take() {
        earlier.push(Message {
            event: Event::Heard(notice),
            view: View::in_room(board),
        });
    }
}

/// The member's record.
pub fn record_in_room(visit: &mut Visit) -> Result<Record, Denial> {
    let id = visit.id;
    Ok(visit.room().player(id)?.solo.record)
}

/// Where the member stands after the `earlier` notices, for a line that does nothing. It still shows
/// that the room is in use.
fn view_in_room(visit: &mut Visit, earlier: &mut Vec<Message<'static>>) -> View {
    take_notices(visit, earlier);
    let (id, now) = (visit.id, visit.context.now);
    visit.room().mark_used(now);
    View::in_room(visit.room().board_view(id))
}
