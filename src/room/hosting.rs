//! Who the host is, and what only they may do to the room itself.

use std::sync::Arc;
use std::time::Duration;

use super::roll::member::Member;
use super::state::OPENER;
use super::{
    Denial, Departure, Mail, MemberId, Moment, Name, Notice, Removal, Room, Setting, roll::name,
};
use crate::game::Game;
use crate::words::{ListInfo, Unfit};

/// The most entries in a room's own list.
pub const MOST_ENTRIES: usize = 1000;
/// How long a host may be away before someone stands in.
const HANDOVER_WAIT: Duration = Duration::from_secs(60);

/// Who the host is.
impl Room {
    /// Gives the room to the longest-standing member who has not been away for long.
    pub(super) fn update_host(&mut self, now: Moment) {
        let is_fit = |member: &&Member| {
            self.is_class()
                || member
                    .away_since
                    .is_none_or(|since| now < since + HANDOVER_WAIT)
        };
        let Some(due) = self.members.iter().find(is_fit).or(self.members.first()) else {
            return;
        };
        let (new, old) = (due.id, self.host);
        if new != old {
            self.host = new;
            self.post_to(old, Notice::HostReturned);
            self.post_to(new, Notice::Hosting);
            self.note_change();
        }
    }

    /// When an absent host will hand over, if that is still to come.
    pub(super) fn handover_time(&self, now: Moment) -> Option<Moment> {
        let since = self.member(self.host).ok()?.away_since?;
        Some(since + HANDOVER_WAIT).filter(|&due| now < due && !self.is_class())
    }

    /// Whether the member is the host.
    pub fn require_host(&self, id: MemberId) -> Result<(), Denial> {
        (id == self.host).then_some(()).ok_or(Denial::NotHost)
    }

    /// Whether the member is the host, and is not just standing in for one who is away.
    pub(super) fn require_own_room(&self, id: MemberId) -> Result<(), Denial> {
        self.require_host(id)?;
        (self.place_of(id)? == 0)
            .then_some(())
            .ok_or(Denial::StandingIn)
    }

    /// Whether the member is a host who may learn the names typed. Hidden ones are for the opener.
    pub(super) fn require_right_to_names(&self, id: MemberId) -> Result<(), Denial> {
        self.require_host(id)?;
        if self.settings.hides_names {
            self.require_opener(id)
        } else {
            Ok(())
        }
    }

    /// Whether the member could start a round now.
    pub(super) fn require_host_between_rounds(&self, id: MemberId) -> Result<(), Denial> {
        self.require_host(id)?;
        self.phase
            .round()
            .map_or(Ok(()), |_| Err(Denial::RoundInProgress))
    }

    /// Whether the member opened the room.
    pub fn require_opener(&self, id: MemberId) -> Result<(), Denial> {
        (id == OPENER).then_some(()).ok_or(Denial::OnlyOpener)
    }
}

/// What the host may do.
impl Room {
    /// Changes the game, the list or both, between rounds.
    pub fn choose(
        &mut self,
        id: MemberId,
        game: Option<Game>,
        list: Option<Arc<ListInfo>>,
    ) -> Result<(), Denial> {
        self.require_host_between_rounds(id)?;
        if let Some(game) = game {
            let place = self.place_of(id)?;
            (self.game, self.members[place].board) = (game, None);
        }
        self.list = list.or(self.list.take());
        self.note_change();
        Ok(())
    }

    /// Gives `setting` the value that is `typed`.
    pub fn set(&mut self, id: MemberId, setting: Setting, typed: &str) -> Result<(), Denial> {
        match setting {
            Setting::Lock => self.require_host(id)?,
            Setting::Names => self
                .require_host_between_rounds(id)
                .and(self.require_right_to_names(id))?,
            _ => self.require_host_between_rounds(id)?,
        }
        let hid_names = self.settings.hides_names;
        self.settings
            .set(setting, typed)
            .ok_or(Denial::BadValue(setting))?;
        if self.settings.hides_names != hid_names {
            self.name_everyone();
        }
        self.note_change();
        Ok(())
    }

    /// Adds an entry to the room's own list. Returns its length, and whether it had the entry.
    pub fn add(&mut self, id: MemberId, answer: &str, clue: &str) -> Result<(usize, bool), Denial> {
        self.require_opener(id)?;
        if self.own_list.len() >= MOST_ENTRIES {
            return Err(Denial::ListFull);
        }
        let is_repeat = match Arc::make_mut(&mut self.own_list).add(answer, clue) {
            Ok(()) => false,
            Err(Unfit::Repeated) => true,
            Err(_) => return Err(Denial::BadEntry),
        };
        self.note_change();
        Ok((self.own_list.len(), is_repeat))
    }

    /// Empties the room's own list.
    pub fn clear(&mut self, id: MemberId) -> Result<(), Denial> {
        self.require_own_room(id)?;
        self.own_list = Arc::default();
        self.note_change();
        Ok(())
    }

    /// Puts out the player whose name or `#number` is `typed`, and returns what to call them. A
    /// number works after they have left, so that dropping in and out is no escape from the host.
    pub fn kick(&mut self, id: MemberId, typed: &str) -> Result<Name, Denial> {
        self.require_host(id)?;
        let target = name::number_in(typed)
            .filter(|number| (OPENER..=self.arrivals).contains(number))
            .or_else(|| self.id_of(&Name::new(typed)?))
            .ok_or(Denial::UnknownPlayer)?;
        if target == id {
            return Err(Denial::KickingSelf);
        } else if target < id && self.member(target).is_ok() {
            return Err(Denial::StandingIn);
        }
        let name = self
            .member(target)
            .map_or(Name::numbered(target), |member| member.shown.clone());
        if let Ok(departure) = self.remove(target) {
            self.send(target, Mail::Removed(Removal::Kicked, departure.into()));
        }
        self.former
            .iter_mut()
            .filter(|member| member.id == target)
            .for_each(|member| (member.part, member.in_match) = Default::default());
        self.forget_standings(|number| number == target);
        self.settings.is_locked |= self.is_class();
        self.note_change();
        Ok(name)
    }

    /// The member called `name`: exactly, for choice, since it may look like two others.
    fn id_of(&self, name: &Name) -> Option<MemberId> {
        self.named(name)
            .min_by_key(|member| member.shown != *name)
            .map(|member| member.id)
    }

    /// Puts everyone out, and returns the host.
    pub fn close(&mut self, id: MemberId) -> Result<Departure, Denial> {
        self.require_own_room(id)?;
        let host = self.remove(id)?;
        while let Some(other) = self.members.last().map(|member| member.id) {
            let departure = self.remove(other)?;
            self.send(other, Mail::Removed(Removal::Closed, departure.into()));
        }
        Ok(host)
    }
}
