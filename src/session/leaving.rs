//! The commands that take a player out of their place.

use super::place::Place;
use super::{CloseReason, Event, HomeworkEvent, Message, Session, View};
use crate::hub::Hub;
use crate::room::{Departure, Player};
use crate::rules::Removal;
use crate::token::Token;

/// How a player leaves.
pub enum Exit {
    Quit,
    LeaveHomework,
    /// They are out of their room, and have this token if they keep their place in it.
    Leave(Box<Departure>, Option<Token>),
    Close(Box<Departure>),
}

impl Session {
    /// Takes the player out by `exit`.
    pub fn leave(&mut self, exit: Exit, hub: &Hub) -> Message<'static> {
        match exit {
            Exit::Quit => self.quit(),
            Exit::LeaveHomework => self.leave_homework(HomeworkEvent::Left, hub),
            Exit::Leave(departure, token) => {
                self.class_left = token.or(self.class_left);
                let keeps_class = token.is_some();
                self.go_solo(*departure, Event::Left { keeps_class }, hub)
            }
            Exit::Close(departure) => {
                self.go_solo(*departure, Event::Removed(Removal::Closed), hub)
            }
        }
    }

    /// Ends the session, and gives the place up.
    fn quit(&mut self) -> Message<'static> {
        let record = self.record();
        match &mut self.place {
            Place::ResumableSolo(handle) => handle.delete(),
            Place::Room(handle) => drop(handle.with_lock(|locked| locked.leave())),
            Place::Solo(_) | Place::Homework(_) | Place::Gone(..) => {}
        }
        self.place = Place::Gone(CloseReason::Quit, record);
        self.close(CloseReason::Quit)
    }

    /// Deals a puzzle of their own to a player who is out of homework, and tells of it with `event`.
    pub(super) fn leave_homework(&mut self, event: HomeworkEvent, hub: &Hub) -> Message<'static> {
        let mut player = Player::default();
        if let Place::Homework(place) = &mut self.place {
            let token = place.snapshot.token_to_show();
            self.homework_left = token.map(|token| (place.snapshot.code, token).into());
            player.solo = std::mem::take(&mut place.solo);
            player
                .solo
                .step
                .skip_to(View::in_homework(&place.snapshot).step + 1);
        }
        let departure = Departure {
            game: player.solo.game(),
            player,
            in_play: None,
        };
        self.go_solo(departure, Event::Homework(event), hub)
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
            .return_from_room(game, in_play.as_deref(), &hub.library(), &mut rand::rng());
        let view = View::solo(&player.solo);
        self.place = Place::Solo(player);
        Message { event, view }
    }
}
