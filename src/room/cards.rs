//! The members of a class who are on its roster. The database has the roster, and the room follows it.

use super::members::{Member, OPENER};
use super::{MemberId, Moment, Room};
use crate::rules::{Removal, RuleError};
use crate::school::{Aids, Name, Roster, roster};
use crate::token::Token;

impl Room {
    /// Whether the member has come in with a card.
    pub fn has_card(&self, id: MemberId) -> bool {
        self.members
            .get(id)
            .is_ok_and(|member| member.card.is_some())
    }

    /// How many members have come in with a card.
    pub fn card_count(&self) -> usize {
        self.members
            .current
            .iter()
            .filter(|member| member.card.is_some())
            .count()
    }

    /// The numbers of all the pupils whom it knows.
    pub fn pupil_numbers(&self) -> Vec<MemberId> {
        let known = self.pupils().map(|member| member.id);
        let kicked = self.members.kicked.iter().copied();
        known.chain(kicked.filter(|&id| id != OPENER)).collect()
    }

    /// All the pupils whom it knows, who are in it or have left.
    pub fn pupils(&self) -> impl Iterator<Item = &Member> {
        self.members.everyone().filter(|member| member.id != OPENER)
    }

    /// Whether it has a member with this `id`.
    pub fn has_member(&self, id: MemberId) -> bool {
        self.members.get(id).is_ok()
    }

    /// Whether `id` is a number that the roster has given.
    pub fn is_on_roster(&self, id: MemberId) -> bool {
        self.members.follows_roster && roster::NUMBERS.contains(&id)
    }

    /// Fails if the member is a guest, and the class now keeps guests out.
    pub fn require_welcome(&self, id: MemberId) -> Result<(), RuleError> {
        if self.needs_cards && id != OPENER && !self.has_card(id) {
            return Err(RuleError::NeedsCard);
        }
        Ok(())
    }

    /// Whether it is a class whose teacher is in it.
    pub fn has_teacher(&self) -> bool {
        self.is_class()
            && self
                .members
                .get(OPENER)
                .is_ok_and(|member| member.is_present())
    }

    /// The revision of the roster that it has followed.
    pub fn roster_revision(&self) -> u64 {
        self.roster_revision
    }

    /// Takes in the child with this `id`, `name`, `card` and `aids`, as the roster had them at a `revision`.
    /// A lock or a full room does not keep them out.
    pub fn admit_child(
        &mut self,
        id: MemberId,
        name: Name,
        card: Token,
        aids: Aids,
        revision: u64,
        now: Moment,
    ) -> Result<(), RuleError> {
        if self.has_kicked(id) {
            return Err(RuleError::KeptOut);
        }
        // If the roster has changed since, it must be followed again.
        self.roster_revision = self.roster_revision.min(revision);
        let is_new = self.members.get(id).is_err();
        self.members.readmit(id, self.settings.hides_names, now);
        let member = self.members.get_mut(id)?;
        member.player.name = Some(name);
        member.card = Some(card);
        member.has_no_clock = aids.no_clock;
        self.set_away(id, None);
        if is_new {
            self.welcome(id, now)?;
        }
        Ok(())
    }

    /// Brings the room up to date with `roster`, unless it has followed a later one. Whoever came in with a
    /// card that no longer works is put out.
    pub fn follow(&mut self, roster: &Roster) {
        if roster.revision <= self.roster_revision {
            return;
        }
        self.roster_revision = roster.revision;
        self.needs_cards = roster.needs_cards();
        for id in self
            .pupil_numbers()
            .into_iter()
            .filter(|id| roster.erased.contains(id))
        {
            if !(roster.merged.contains(&id) && self.keep_part_of(id)) {
                // It fails only for the teacher, who cannot be erased.
                let _ = self.forget(id);
            }
        }
        let mut outdated = Vec::new();
        for member in self
            .members
            .everyone_mut()
            .filter(|member| member.card.is_some())
        {
            if let Some(child) = roster.children.get(&member.id) {
                member.player.name = Some(child.identity.name.clone());
                member.has_no_clock = child.aids.no_clock;
                outdated.extend((member.card != child.card).then_some(member.id));
            }
        }
        for id in outdated {
            self.remove_with_notice(id, Removal::Erased);
        }
        self.bump_revision();
    }

    /// Puts out a guest who has been merged, and says whether they had guessed in this round. If so that is
    /// kept, with no name, and is saved as the mark of the pupil that they are.
    fn keep_part_of(&mut self, id: MemberId) -> bool {
        self.remove_with_notice(id, Removal::Erased);
        let mut former = self.members.former.iter_mut();
        let guest = former.find(|member| member.id == id && member.part.is_some());
        guest.map(|member| member.player.name = None).is_some()
    }

    /// Lets the children who have been kicked come to the next lesson.
    pub(super) fn unkick_cardholders(&mut self) {
        let mut kicked = std::mem::take(&mut self.members.kicked);
        kicked.retain(|&id| !self.is_on_roster(id));
        self.members.kicked = kicked;
    }
}
