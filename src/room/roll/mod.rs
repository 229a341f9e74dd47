//! Who is in a room: coming, going, being away, and the names that they go by.

mod alias;
pub mod member;
pub mod name;
pub mod turn_order;

use std::time::Duration;

use super::play::Phase;
use super::roll::member::{Member, Part};
use super::{Denial, Departure, MemberId, Mode, Moment, Name, Notice, Player, Room};

/// The most members in a room, and the most former ones in its report.
pub const ROOM_SIZE: usize = 200;
/// This many arrivals are announced at once, and then one in each interval.
const ARRIVAL_BURST: u32 = 10;
const ARRIVAL_INTERVAL: Duration = Duration::from_secs(2);

/// Coming and going.
impl Room {
    /// Whether one more player may come in.
    pub fn require_vacancy(&self) -> Result<(), Denial> {
        match self.members.len() {
            _ if self.settings.is_locked => Err(Denial::RoomLocked),
            ROOM_SIZE.. if self.no_shows().next().is_none() => Err(Denial::RoomFull),
            _ => Ok(()),
        }
    }

    /// Takes `player` in, or leaves them as they are. In a full room, a no-show makes way.
    pub fn admit(&mut self, player: &mut Player, now: Moment) -> Result<MemberId, Denial> {
        self.require_vacancy()?;
        let is_full = self.members.len() >= ROOM_SIZE;
        let displaced = is_full.then(|| self.no_shows().next()).flatten();
        if let Some(no_show) = displaced {
            self.remove_no_show(no_show);
        }
        let mut player = std::mem::take(player);
        player.solo.put_away();
        self.arrivals += 1;
        let (id, is_in_round) = (self.arrivals, self.phase.round().is_some());
        let has_free_name = player
            .name
            .as_ref()
            .is_some_and(|name| self.is_free(name, id));
        let mut member = Member::new(id, player, self.made_up_name(id));
        member.is_renaming = has_free_name && !self.settings.hides_names;
        // A shared board has a turn for one more. A race has to be run from its start.
        member.part = (is_in_round && self.settings.mode == Mode::Turns).then(Part::default);
        self.members.push(member);
        self.turn_order.put_last(id);
        self.show_new_names();

        if !is_in_round && self.members.len() > 1 && self.may_announce_arrival(now) {
            let (name, players) = (self.member(id)?.shown.clone(), self.members.len());
            let notice = Notice::Arrived {
                number: id,
                name,
                players,
            };
            self.post(|_, member| (member.id != id).then(|| notice.clone()));
        }
        self.note_change();
        Ok(id)
    }

    /// Whether the rate limit allows one more arrival notice, which it then counts.
    fn may_announce_arrival(&mut self, now: Moment) -> bool {
        let paid = self.arrivals_paid.max(now) + ARRIVAL_INTERVAL;
        let is_allowed = paid <= now + ARRIVAL_INTERVAL * ARRIVAL_BURST;
        if is_allowed {
            self.arrivals_paid = paid;
        }
        is_allowed
    }

    /// Marks a member as away `since` a time or, with `None`, as back.
    pub fn set_away(&mut self, id: MemberId, since: Option<Moment>) {
        if let Ok(place) = self.place_of(id) {
            self.members[place].away_since = since;
            self.note_change();
        }
    }

    /// Lets a member go. A class's host is only away from then on.
    pub fn leave(&mut self, id: MemberId, now: Moment) -> Result<Departure, Denial> {
        if !self.is_teacher(id) {
            return self.remove(id);
        }
        self.set_away(id, Some(now));
        Ok(self.departure(self.player(id)?.clone()))
    }

    /// Takes a member out. If they have played, the report keeps what they did.
    pub(super) fn remove(&mut self, id: MemberId) -> Result<Departure, Denial> {
        let mut member = self.members.remove(self.place_of(id)?);
        self.turn_order.remove(id);
        if let (Phase::Round(round), true) = (&mut self.phase, member.is_missing_round()) {
            round.start.racers = round.start.racers.saturating_sub(1);
        }
        let mut solo = std::mem::take(&mut member.player.solo);
        member.part.take_if(|part| !part.has_guessed);
        if let Some(board) = member
            .board
            .take()
            .filter(|board| board.outcome().is_none() && board.tries() > 0)
        {
            solo.record.count(&board);
        }
        let player = Player {
            name: member.player.name.clone(),
            solo,
        };
        if member.part.is_some() || member.in_all.played > 0 {
            self.former.push(member);
        }
        if self.former.len() > ROOM_SIZE {
            // Dropping in and out must not push a real pupil out of the report.
            let worth = |member: &Member| {
                (
                    member.part.is_some_and(|part| part.solved_after.is_some()),
                    member.in_all.played,
                )
            };
            let least = (0..self.former.len()).min_by_key(|&at| worth(&self.former[at]));
            self.former.remove(least.unwrap_or_default());
        }
        self.note_change();
        Ok(self.departure(player))
    }

    /// What `player` takes out of the room.
    fn departure(&self, player: Player) -> Departure {
        Departure {
            player,
            game: self.game,
            in_play: self.phase.round().map(|round| round.board.clone()),
        }
    }
}

/// Names.
impl Room {
    /// Changes a member's name. Nobody is told, so renaming scrolls no screens.
    pub fn rename(&mut self, id: MemberId, name: Name) -> Result<(), Denial> {
        let (place, is_hidden) = (self.place_of(id)?, self.settings.hides_names);
        let Member { player, in_all, .. } = &self.members[place];
        if is_hidden && in_all.played > 0 && player.name.as_ref().is_some_and(|old| *old != name) {
            return Err(Denial::NameFixed);
        } else if !is_hidden && !self.is_free(&name, id) {
            return Err(Denial::NameTaken);
        }
        let member = &mut self.members[place];
        (member.player.name, member.is_renaming) = (Some(name), !is_hidden);
        self.show_new_names();
        self.note_change();
        Ok(())
    }

    /// Shows the names that have been typed, unless a round is on: one could be its answer.
    pub(super) fn show_new_names(&mut self) {
        if self.phase.round().is_none() {
            for member in self
                .members
                .iter_mut()
                .chain(&mut self.former)
                .filter(|member| member.is_renaming)
            {
                (member.shown, member.is_renaming) = (member.next_name().clone(), false);
            }
        }
    }

    /// Names everyone afresh, once names have been hidden or shown.
    pub(super) fn name_everyone(&mut self) {
        for mut member in std::mem::take(&mut self.members) {
            let typed = member
                .player
                .name
                .clone()
                .filter(|name| !self.settings.hides_names && self.is_free(name, member.id));
            member.shown = typed.unwrap_or_else(|| self.made_up_name(member.id));
            self.members.push(member);
        }
        // These hold the old names.
        self.former
            .iter_mut()
            .for_each(|member| member.in_match = Default::default());
        self.forget_standings(|_| true);
    }

    /// An unused alias if names are hidden, and otherwise an unused default name from `number` on.
    fn made_up_name(&mut self, mut number: MemberId) -> Name {
        loop {
            let (name, others) = match self.settings.hides_names {
                true => (alias::next(&mut self.last_alias), &self.former[..]),
                false => (Name::numbered(number), &[][..]),
            };
            if self.named(&name).next().is_none() && others.iter().all(|other| other.shown != name)
            {
                return name;
            }
            number += 1;
        }
    }

    /// Whether nobody but the member `id` goes by `name`, or is about to.
    fn is_free(&self, name: &Name, id: MemberId) -> bool {
        self.named(name).all(|holder| holder.id == id)
    }

    /// The members who go by `name`, or are about to.
    pub(super) fn named<'a>(&'a self, name: &'a Name) -> impl Iterator<Item = &'a Member> {
        self.members
            .iter()
            .filter(|member| member.shown.looks_like(name) || member.next_name().looks_like(name))
    }
}
