//! The names that members go by.

use super::{Member, MemberId, Members, alias};
use crate::rules::RuleError;
use crate::school::{Name, number_in, roster};

impl Members {
    /// Takes the name that a member has typed. Unless names `are_hidden`, it is to be shown.
    pub fn rename(&mut self, id: MemberId, name: Name, are_hidden: bool) -> Result<(), RuleError> {
        let Member {
            player,
            in_all,
            card,
            ..
        } = self.get(id)?;
        if card.is_some() {
            return Err(RuleError::NameOnRoster);
        } else if are_hidden
            && in_all.played > 0
            && player.name.as_ref().is_some_and(|old| *old != name)
        {
            return Err(RuleError::NameFixed);
        } else if !are_hidden && !self.is_free(&name, id) {
            return Err(RuleError::NameTaken);
        }
        let member = self.get_mut(id)?;
        member.player.name = Some(name);
        member.is_renaming = !are_hidden;
        Ok(())
    }

    /// Shows the names that have been typed.
    pub fn show_new_names(&mut self) {
        for member in self.everyone_mut().filter(|member| member.is_renaming) {
            member.shown = member.next_name().clone();
            member.is_renaming = false;
        }
    }

    /// Names everyone afresh, now that names `are_hidden` or are not.
    pub fn name_everyone(&mut self, are_hidden: bool) {
        for mut member in std::mem::take(&mut self.current) {
            let typed = member.typed_name().cloned();
            member.shown = typed
                .filter(|name| !are_hidden && self.is_free(name, member.id))
                .unwrap_or_else(|| self.made_up_name(member.id, are_hidden));
            self.current.push(member);
        }
        // They keep their old names, and so must stay out of the standings.
        for member in &mut self.former {
            member.in_match = Default::default();
        }
    }

    /// Who is meant by `typed`: the `#number` of anyone who has come, or the name of a member.
    pub fn find(&self, typed: &str) -> Result<MemberId, RuleError> {
        // Exactly that name for choice, since it may look like two others.
        let by_name = |name: Name| {
            Some(
                self.named(&name)
                    .min_by_key(|member| member.shown != name)?
                    .id,
            )
        };
        number_in(typed)
            .filter(|&number| self.has_given(number) || self.knows(number))
            .or_else(|| by_name(Name::new(typed)?))
            .ok_or(RuleError::UnknownPlayer)
    }

    /// Whether it has given `id` to anyone.
    fn has_given(&self, id: MemberId) -> bool {
        (1..=self.arrivals).contains(&id) && !(self.follows_roster && roster::NUMBERS.contains(&id))
    }

    /// Whether `id` is that of a member, a former one, or one who has been kicked.
    fn knows(&self, id: MemberId) -> bool {
        self.everyone().any(|member| member.id == id) || self.kicked.contains(&id)
    }

    /// Like `find`, but a name is any in the report, and must be one player's alone.
    pub fn find_in_report(&self, typed: &str) -> Result<MemberId, RuleError> {
        let Some(name) = Name::full(typed) else {
            return self.find(typed);
        };
        let mut bearers = self.everyone().filter(|member| {
            let mut names = member.player.name.iter().chain([&member.shown]);
            names.any(|other| other.looks_like(&name))
        });
        match (bearers.next(), bearers.next()) {
            (Some(only), None) => Ok(only.id),
            (Some(_), Some(_)) => Err(RuleError::SharedName),
            (None, _) => Err(RuleError::UnknownPlayer),
        }
    }

    /// An unused alias if names `are_hidden`, and otherwise an unused default name from `number` on.
    pub(super) fn made_up_name(&mut self, mut number: MemberId, are_hidden: bool) -> Name {
        loop {
            let (name, others) = if are_hidden {
                (alias::next(&mut self.last_alias), &self.former[..])
            } else {
                (Name::numbered(number), &[][..])
            };
            if self.named(&name).next().is_none() && others.iter().all(|other| other.shown != name)
            {
                return name;
            }
            number += 1;
        }
    }

    /// Whether nobody but the member `id` goes by `name`, or is about to.
    pub(super) fn is_free(&self, name: &Name, id: MemberId) -> bool {
        self.named(name).all(|player| player.id == id)
    }

    /// The members who go by `name`, or are about to.
    fn named<'a>(&'a self, name: &'a Name) -> impl Iterator<Item = &'a Member> {
        self.current
            .iter()
            .filter(|member| member.shown.looks_like(name) || member.next_name().looks_like(name))
    }
}
