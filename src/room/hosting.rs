//! Who the host is, and what only they may do to the room itself.

use std::sync::Arc;
use std::time::Duration;

use rand::Rng;

use super::members::{Member, OPENER};
use super::{MemberId, Moment, Notice, Room};
use crate::game::{Caveat, Game, caveats_about};
use crate::rules::{RuleError, Setting};
use crate::words::ListInfo;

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
        let members = &self.members.current;
        let Some(due) = members.iter().find(is_fit).or(members.first()) else {
            return;
        };
        let new = due.id;
        let old = self.host;
        if new != old {
            self.host = new;
            self.fill_teams();
            self.notify(old, Notice::HostReturned);
            self.notify(new, Notice::Hosting);
            self.bump_revision();
        }
    }

    /// When an absent host will hand over, if that is still to come.
    pub(super) fn handover_time(&self, now: Moment) -> Option<Moment> {
        let since = self.members.get(self.host).ok()?.away_since?;
        Some(since + HANDOVER_WAIT).filter(|&due| now < due && !self.is_class())
    }

    /// Fails unless the member is the host.
    pub fn require_host(&self, id: MemberId) -> Result<(), RuleError> {
        (id == self.host).then_some(()).ok_or(RuleError::NotHost)
    }

    /// Fails unless the member is the host, and is not just standing in for one who is away.
    pub(super) fn require_own_room(&self, id: MemberId) -> Result<(), RuleError> {
        self.require_host(id)?;
        (self.members.index_of(id)? == 0)
            .then_some(())
            .ok_or(RuleError::StandingIn)
    }

    /// Fails unless the member is a host who may learn the names typed. Hidden ones are for the
    /// opener.
    pub(super) fn require_right_to_names(&self, id: MemberId) -> Result<(), RuleError> {
        self.require_host(id)?;
        if self.settings.hides_names {
            self.require_opener(id)
        } else {
            Ok(())
        }
    }

    /// Whether the member is a host who may know the number that seeds the order. A stand-in may not.
    pub(super) fn may_know_seed(&self, id: MemberId) -> bool {
        self.require_own_room(id).is_ok()
    }

    /// Fails unless the member is the host, and no round is being played.
    pub(super) fn require_host_between_rounds(&self, id: MemberId) -> Result<(), RuleError> {
        self.require_host(id)?;
        self.play
            .round()
            .map_or(Ok(()), |_| Err(RuleError::RoundInProgress))
    }

    /// Fails unless the member opened the room.
    pub fn require_opener(&self, id: MemberId) -> Result<(), RuleError> {
        (id == OPENER).then_some(()).ok_or(RuleError::OnlyOpener)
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
    ) -> Result<(), RuleError> {
        self.require_host_between_rounds(id)?;
        if let Some(game) = game {
            self.puzzles.game = game;
            self.members.get_mut(id)?.board = None;
        }
        self.puzzles.list = list.or(self.puzzles.list.take());
        self.puzzles.start_again();
        self.bump_revision();
        Ok(())
    }

    /// Gives `setting` the value that is `typed`.
    pub fn set(
        &mut self,
        id: MemberId,
        setting: Setting,
        typed: &str,
        rng: &mut dyn Rng,
    ) -> Result<(), RuleError> {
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
            .ok_or(RuleError::BadValue(setting))?;
        if self.settings.hides_names != hid_names {
            self.members.name_everyone(!hid_names);
            self.play.forget(|_| true);
        }
        match setting {
            Setting::Teams => self.deal_teams(rng),
            Setting::Host => self.fill_teams(),
            Setting::Order => self.puzzles.start_again(),
            Setting::Pause if self.play.is_paused() => self.begin_pause(),
            _ => {}
        }
        self.bump_revision();
        Ok(())
    }

    /// Stops the clock of the round or the pause until that ends, or lets it run again.
    pub fn hold(&mut self, id: MemberId, is_held: bool) -> Result<(), RuleError> {
        self.require_host(id)?;
        if self.play.round().is_none() && !self.play.is_paused() {
            return Err(RuleError::NothingToHold);
        }
        if std::mem::replace(&mut self.play.is_held, is_held) != is_held {
            self.broadcast(|_, other| (other.id != id).then_some(Notice::Held(is_held)));
            self.bump_revision();
        }
        Ok(())
    }

    /// Adds an entry to the room's own list. Returns its length, and whether it had the entry.
    pub fn add(
        &mut self,
        id: MemberId,
        answer: &str,
        clue: &str,
    ) -> Result<(usize, bool), RuleError> {
        self.require_opener(id)?;
        let added = self.puzzles.add(answer, clue)?;
        self.bump_revision();
        Ok(added)
    }

    /// What the opener should know about an entry of the room's own list, if it is to be spelt.
    pub fn caveats(&self, answer: &str, clue: &str) -> Vec<Caveat> {
        if !self.settings.is_spelling() {
            return Vec::new();
        }
        caveats_about(answer, clue, self.puzzles.own_list.entries())
    }

    /// Empties the room's own list.
    pub fn clear(&mut self, id: MemberId) -> Result<(), RuleError> {
        self.require_own_room(id)?;
        self.puzzles.own_list = Arc::default();
        self.puzzles.start_again();
        self.bump_revision();
        Ok(())
    }
}
