//! Coming into a room, being away from it, and going out, by choice or not.

use std::collections::BTreeSet;

use super::members::OPENER;
use super::{Departure, Mail, MemberId, Moment, Notice, Player, Room};
use crate::rules::{MAX_FORMER_MEMBERS, MAX_MEMBERS, Mode, Removal, RuleError};
use crate::school::Name;

impl Room {
    /// Fails unless one more player may come in.
    pub fn require_vacancy(&self) -> Result<(), RuleError> {
        match self.member_count() {
            _ if self.needs_cards => Err(RuleError::NeedsCard),
            _ if self.settings.is_locked => Err(RuleError::RoomLocked),
            MAX_MEMBERS.. if self.next_to_evict().is_none() => Err(RuleError::RoomFull),
            _ => Ok(()),
        }
    }

    /// Takes `player` in, or fails and leaves them as they are. In a full room, someone who is away
    /// is displaced.
    pub fn admit(&mut self, player: &mut Player, now: Moment) -> Result<MemberId, RuleError> {
        self.require_vacancy()?;
        if self.member_count() >= MAX_MEMBERS
            && let Some(absent) = self.next_to_evict()
        {
            self.remove_with_notice(absent, Removal::NoShow);
        }
        let mut player = std::mem::take(player);
        player.solo.clear_board();
        let id = self.members.add(player, self.settings.hides_names);
        self.welcome(id, now)?;
        Ok(id)
    }

    /// Gives the new member `id` their part in play, and tells the others.
    pub(super) fn welcome(&mut self, id: MemberId, now: Moment) -> Result<(), RuleError> {
        let is_in_round = self.play.round().is_some();
        // A shared board has a turn for one more. A race has to be run from its start, and one who comes
        // back to it keeps what they had done.
        if is_in_round && self.settings.mode == Mode::Turns {
            self.members.get_mut(id)?.part.get_or_insert_default();
        }
        self.show_new_names();
        self.fill_teams();

        let players = self.member_count();
        if !is_in_round && players > 1 && self.outbox.may_announce_arrival(now) {
            let notice = Notice::Arrived {
                number: id,
                name: self.members.get(id)?.shown.clone(),
                players,
            };
            self.broadcast(|_, member| (member.id != id).then(|| notice.clone()));
        }
        Ok(())
    }

    /// Changes a member's name. Nobody is told, so renaming scrolls no screens.
    pub fn rename(&mut self, id: MemberId, name: Name) -> Result<(), RuleError> {
        self.members.rename(id, name, self.settings.hides_names)?;
        self.show_new_names();
        Ok(())
    }

    /// Shows the names that have been typed, unless a round is on: one could be its answer.
    fn show_new_names(&mut self) {
        if self.play.round().is_none() {
            self.members.show_new_names();
        }
        self.bump_revision();
    }

    /// Marks a member as away `since` a time or, with `None`, as back.
    pub fn set_away(&mut self, id: MemberId, since: Option<Moment>) {
        if let Ok(member) = self.members.get_mut(id) {
            member.away_since = since;
            member.is_excused = false;
            self.fill_teams();
            self.bump_revision();
        }
    }

    /// Lets a member go. A class's host, or a pupil with a card, is only away from then on.
    pub fn leave(&mut self, id: MemberId, now: Moment) -> Result<Departure, RuleError> {
        if !self.is_teacher(id) && !self.has_card(id) {
            return self.remove(id);
        }
        self.set_away(id, Some(now));
        self.members
            .excuse(|member| member.id == id && member.card.is_some());
        let member = self.members.get(id)?;
        Ok(self.departure(Player {
            name: member.typed_name().cloned(),
            solo: member.player.solo.clone(),
        }))
    }

    /// Puts out the player whose name or `#number` is `typed`, and returns what to call them. A
    /// number works after they have left, so that dropping in and out is no escape from the host.
    pub fn kick(&mut self, id: MemberId, typed: &str) -> Result<Name, RuleError> {
        self.require_host(id)?;
        let target = self.members.find(typed)?;
        let was_member = self.members.get(target).is_ok();
        let name = self.expel(id, target, Removal::Kicked)?;
        self.settings.is_locked |= self.is_class();
        if self.is_class() && was_member {
            let kicked = &mut self.members.kicked;
            kicked.push(target);
            kicked.drain(..kicked.len().saturating_sub(MAX_FORMER_MEMBERS));
        }
        Ok(name)
    }

    /// Lets back the kicked pupil who is `typed` or, if nobody is, all that there is space for. Returns
    /// their ids. One who has a card is a member again only when they come.
    pub fn readmit(&mut self, id: MemberId, typed: &str) -> Result<Vec<MemberId>, RuleError> {
        self.require_own_room(id)?;
        let mut kicked = self.members.kicked.clone();
        if !typed.is_empty() {
            let target = self.members.find_in_report(typed)?;
            kicked.retain(|&other| other == target);
        }
        let vacancies = MAX_MEMBERS.saturating_sub(self.member_count());
        if vacancies == 0 && !kicked.is_empty() {
            return Err(RuleError::RoomFull);
        }
        kicked.truncate(vacancies);
        for &pupil in &kicked {
            if self.is_on_roster(pupil) {
                self.members.kicked.retain(|&other| other != pupil);
            } else {
                self.members
                    .readmit(pupil, self.settings.hides_names, self.now);
            }
        }
        self.bump_revision();
        Ok(kicked)
    }

    /// Whether `id` has been kicked, and could be let back.
    pub fn has_kicked(&self, id: MemberId) -> bool {
        self.members.kicked.contains(&id)
    }

    /// Like `kick`, but the report loses their name and their marks too, and the room stays open.
    pub fn erase(&mut self, id: MemberId, typed: &str) -> Result<Name, RuleError> {
        let target = self.find_to_erase(id, typed)?;
        self.lessons.recent.keep_only(|pupil| pupil != target);
        self.forget(target)
    }

    /// The player whom the host `id` means to erase by what is `typed`.
    pub fn find_to_erase(&self, id: MemberId, typed: &str) -> Result<MemberId, RuleError> {
        self.require_own_room(id)?;
        self.require_right_to_names(id)?;
        match self.members.find_in_report(typed)? {
            target if target == id => Err(RuleError::KickingSelf),
            target => Ok(target),
        }
    }

    /// What the host calls the player `id`.
    pub fn shown_name(&self, id: MemberId) -> Name {
        self.members
            .get(id)
            .map_or(Name::numbered(id), |member| member.shown.clone())
    }

    /// Takes `target` out of the room and its former members, and returns what to call them.
    pub(super) fn forget(&mut self, target: MemberId) -> Result<Name, RuleError> {
        let name = self.expel(self.host, target, Removal::Erased)?;
        self.members.former.retain(|member| member.id != target);
        self.members.kicked.retain(|&other| other != target);
        Ok(name)
    }

    /// Removes every no-show, and returns how many there were. Unlike a kick, it shuts nobody out.
    pub fn sweep(&mut self, id: MemberId) -> Result<usize, RuleError> {
        self.require_own_room(id)?;
        let no_shows = self.no_shows();
        for &no_show in &no_shows {
            self.remove_with_notice(no_show, Removal::NoShow);
        }
        Ok(no_shows.len())
    }

    /// Puts everyone out, and returns the host.
    pub fn close(&mut self, id: MemberId) -> Result<Departure, RuleError> {
        self.require_own_room(id)?;
        let host = self.remove(id)?;
        self.dissolve();
        Ok(host)
    }

    /// Puts everyone out.
    pub fn dissolve(&mut self) {
        while let Some(member) = self.members.current.last() {
            self.remove_with_notice(member.id, Removal::Closed);
        }
    }

    /// The members who are away and have never played. Anyone can make a roomful of them by joining
    /// and dropping. A host keeps their place.
    fn no_shows(&self) -> Vec<MemberId> {
        let guests = self.members.current.iter().skip(1);
        guests
            .filter(|member| member.is_no_show() && member.id != self.host)
            .map(|member| member.id)
            .collect()
    }

    /// The member to displace from a full room: the latest no-show or, in a class, the guest who
    /// has been absent longest. Their marks stay.
    fn next_to_evict(&self) -> Option<MemberId> {
        let guests = self
            .members
            .current
            .iter()
            .skip(1)
            .filter(|member| member.card.is_none());
        let absent = guests.filter(|member| self.is_class() && member.is_absent());
        let longest = absent
            .min_by_key(|member| member.away_since)
            .map(|member| member.id);
        self.no_shows().pop().or(longest)
    }

    /// Removes `target` from the room and the standings, for the host `id`. Returns what to call
    /// them.
    fn expel(&mut self, id: MemberId, target: MemberId, why: Removal) -> Result<Name, RuleError> {
        let member = self.members.get(target).ok();
        if target == id {
            return Err(RuleError::KickingSelf);
        } else if (OPENER..id).contains(&target) && member.is_some() {
            return Err(RuleError::StandingIn);
        }
        let name = self.shown_name(target);
        // Nobody scores for beating one who had no chance to guess. `remove` sees to those who are away.
        if member.is_some_and(|member| {
            member.is_playing() && member.part.is_some_and(|part| !part.has_guessed)
        }) {
            self.play.count_one_racer_less();
        }
        self.remove_with_notice(target, why);
        for former in self
            .members
            .former
            .iter_mut()
            .filter(|member| member.id == target)
        {
            (former.part, former.attempt, former.in_match) = Default::default();
        }
        self.play.forget(|number| number == target);
        self.bump_revision();
        Ok(name)
    }

    /// Removes `id` if they are a member, and tells them why. The hub then revokes their token.
    pub(super) fn remove_with_notice(&mut self, id: MemberId, why: Removal) {
        if let Ok(mut departure) = self.remove(id) {
            // Otherwise their connection would keep the erased name.
            departure.player.name.take_if(|_| why == Removal::Erased);
            let mail = Mail::Removed(why, departure.into());
            self.outbox.mail.push((id, mail));
        }
    }

    /// Takes a member out. If they have played, the report keeps what they did. If not, nothing
    /// keeps their name.
    pub(super) fn remove(&mut self, id: MemberId) -> Result<Departure, RuleError> {
        if self.members.get(id)?.is_missing_round() {
            self.play.count_one_racer_less();
        }
        let may_drop_former = self.members.former.len() >= MAX_FORMER_MEMBERS;
        let player = self.members.remove(id)?;
        if may_drop_former {
            let known: BTreeSet<_> = self.members.everyone().map(|member| member.id).collect();
            self.lessons
                .recent
                .keep_only(|pupil| known.contains(&pupil));
        }
        if self.members.former.iter().all(|former| former.id != id) {
            self.play.forget(|number| number == id);
        }
        self.bump_revision();
        Ok(self.departure(player))
    }

    /// What `player` takes out of the room.
    fn departure(&self, player: Player) -> Departure {
        Departure {
            player,
            game: self.puzzles.game,
            in_play: self.play.round().map(|round| round.board.clone()),
        }
    }
}
