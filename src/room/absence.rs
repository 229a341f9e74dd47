//! No-shows: members who are away and have never played. They count for nothing, since anyone can
//! make a roomful of them by joining and dropping.

use super::{Denial, Mail, MemberId, Removal, Room};

impl Room {
    /// Removes every no-show, and returns how many there were. Unlike a kick, it shuts nobody out.
    pub fn sweep(&mut self, id: MemberId) -> Result<usize, Denial> {
        self.require_own_room(id)?;
        let no_shows: Vec<_> = self.no_shows().collect();
        no_shows.iter().for_each(|&id| self.remove_no_show(id));
        Ok(no_shows.len())
    }

    /// The no-shows who may be removed, the latest arrival first. A host keeps their place.
    pub(super) fn no_shows(&self) -> impl Iterator<Item = MemberId> {
        let guests = self.members.iter().skip(1).rev();
        guests
            .filter(|member| member.is_no_show() && member.id != self.host)
            .map(|member| member.id)
    }

    /// Takes a no-show out, and has their token given up.
    pub(super) fn remove_no_show(&mut self, id: MemberId) {
        if let Ok(departure) = self.remove(id) {
            self.send(id, Mail::Removed(Removal::NoShow, departure.into()));
        }
    }
}
