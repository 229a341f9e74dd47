//! A room in memory, with what a plain value cannot hold: its connections, its tokens and its entry
//! in the ledger.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::ledger::Abandoned;
use super::{Exit, Space, Status};
use crate::hub::{Delivery, Hub, Inbox, Network, clock};
use crate::records::{Snapshot, StoredRoom, Tokens};
use crate::room::{Context, Mail, MemberId, Moment, OPENER, Room};
use crate::rules::Removal;
use crate::school::Roster;
use crate::store::HolderId;
use crate::token::Token;

/// What a room counts for with nobody in it, in units.
const EMPTY_ROOM: usize = 4;
/// A class has this many units from the start, so that nobody can crowd its pupils or words out.
const RESERVED_FOR_PUPILS: usize = 40;
const RESERVED_FOR_WORDS: usize = 16;
/// A room of several members is not evicted for this long after it is abandoned, since its network
/// may only be down.
const OUTAGE: Duration = Duration::from_secs(10 * 60);
/// Watchers hear of changes this often at most: under four times a second, even with jitter.
const CHANGE_INTERVAL: Duration = Duration::from_millis(300);
/// And this often while the time left is all that changes.
const TICK_INTERVAL: Duration = Duration::from_secs(1);

/// A room that is in memory.
pub struct LiveRoom {
    pub id: HolderId,
    /// The address that the whole room counts against: that of whoever opened or loaded it.
    pub network: Network,
    pub room: Room,
    pub inboxes: BTreeMap<MemberId, Arc<Inbox>>,
    pub tokens: Tokens,
    pub watchers: BTreeSet<MemberId>,
    /// When the watchers were last shown the room, and its revision then.
    last_shown: (Moment, u64),
    /// What the ledger was last told.
    pub status: Status,
    /// The room's revision when that was last looked at, which tells whether an action has changed it.
    revision: u64,
    /// Whether it may have changed since its last snapshot.
    is_dirty: bool,
    /// Whether it has been counted against a quota as a teacher's work.
    is_counted: bool,
    pub is_gone: bool,
}

impl LiveRoom {
    /// Wraps `room` for `hub`, with nobody connected.
    pub fn new(id: HolderId, network: Network, mut room: Room, hub: &Hub) -> Self {
        if hub.is_stored() {
            room.store_marks_in_database();
        }
        Self {
            is_counted: room.is_teachers_work(),
            id,
            network,
            room,
            inboxes: BTreeMap::new(),
            tokens: Tokens::default(),
            watchers: BTreeSet::new(),
            last_shown: Default::default(),
            status: Status::default(),
            revision: 0,
            is_dirty: false,
            is_gone: false,
        }
    }

    /// Like `new`, for a `room` with these `tokens` that was `saved` at that time. Everyone is
    /// away.
    pub fn resume(
        id: HolderId,
        network: Network,
        mut room: Room,
        tokens: Tokens,
        saved: Moment,
        hub: &Hub,
    ) -> Result<Self> {
        let has_token = |id| tokens.current.contains_key(&id);
        hub.in_context(|context| room.wake(saved, has_token, clock::unreached_number(), &context));
        ensure!(
            room.member_count() == tokens.current.len() + room.card_count(),
            "a token leads to no member"
        );
        Ok(Self {
            tokens,
            ..Self::new(id, network, room, hub)
        })
    }

    /// Does what is due in a room that has just been resumed. That is not saved, since a save would count as use
    /// and put off the room's expiry, and resuming again gives the same result.
    pub fn catch_up(&mut self, hub: &Hub) {
        self.is_dirty = true;
        self.on_deadline(hub);
        self.mark_clean();
    }

    /// The room as it is, unless there is no use in storing it: without a token nobody could come back,
    /// and only other nodes need to find its code.
    pub fn snapshot(&mut self, hub: &Hub) -> Option<Snapshot> {
        self.mark_clean();
        let room = &self.room;
        (!self.tokens.current.is_empty() || hub.membership().is_some()).then(|| Snapshot {
            main: StoredRoom::encode(room, &self.tokens),
            large_parts: room.large_parts(),
            marks: room.marks(),
            keys: self.tokens.keys(room.code()),
            is_class: room.is_class(),
            is_teachers_work: room.is_teachers_work(),
            is_counting_down: room.is_counting_down(),
        })
    }

    /// Notes that the room as it is needs no saving.
    fn mark_clean(&mut self) {
        self.revision = self.room.revision();
        self.is_dirty = false;
    }

    /// What a room with this many `members` and `extra_bytes` counts for.
    pub fn units_for(members: usize, extra_bytes: usize, is_class: bool) -> usize {
        let reserved = |units: usize| if is_class { units } else { 0 };
        EMPTY_ROOM
            + members.max(reserved(RESERVED_FOR_PUPILS))
            + (extra_bytes / 1024).max(reserved(RESERVED_FOR_WORDS))
    }

    /// The space that must be made for one more member, who `has_token` or has none.
    pub fn space_for_member(&self, has_token: bool, hub: &Hub) -> Option<Space> {
        let is_class = self.room.is_class();
        let is_bounded = if is_class {
            !hub.is_stored() && self.room.member_count() >= RESERVED_FOR_PUPILS
        } else {
            has_token
        };
        is_bounded.then_some(Space {
            network: self.network,
            units: 1,
            is_for_class: is_class,
        })
    }

    /// The space that must be made for the room to grow by about this many `bytes`.
    pub fn space_to_grow(&self, bytes: usize) -> Option<Space> {
        let is_class = self.room.is_class();
        let is_reserved = is_class && self.room.extra_bytes() + bytes <= RESERVED_FOR_WORDS * 1024;
        (!is_reserved).then_some(Space {
            network: self.network,
            units: bytes.div_ceil(1024),
            is_for_class: is_class,
        })
    }

    /// If it is a class that is still here, its room and its teacher's token.
    pub fn as_class(&self) -> Option<(&Room, Token)> {
        let token = self
            .tokens
            .current
            .get(&OPENER)
            .filter(|_| self.room.is_class())?;
        Some((&self.room, *token))
    }

    /// Updates the room from its `roster`. Returns false if it has left memory.
    pub fn follow(&mut self, roster: &Roster, hub: &Hub) -> bool {
        if !self.is_gone {
            if let Some(token) = roster.token_since(self.room.roster_revision()) {
                self.replace_connection(OPENER);
                self.room.set_away(OPENER, Some(hub.clock.now()));
                self.grant_token(OPENER, token, hub);
            }
            self.room.follow(roster);
            hub.in_context(|mut context| self.after_action(hub, &mut context));
            self.forget_kicked();
        }
        !self.is_gone
    }

    /// Puts everyone out and ends the room, since its class has been erased.
    pub fn dissolve(&mut self, hub: &Hub) {
        if !self.is_gone {
            self.room.dissolve();
            hub.in_context(|mut context| self.after_action(hub, &mut context));
        }
    }

    /// Does what is due, which may be to end the room.
    pub fn on_deadline(&mut self, hub: &Hub) {
        let term = hub.retention(self.room.is_class());
        hub.in_context(|mut context| match self.status.abandoned {
            _ if self.is_gone => {}
            Some(Abandoned { since, .. }) if since + term <= context.now => {
                self.leave_memory(hub, Exit::Ended)
            }
            _ => self.after_action(hub, &mut context),
        })
    }

    /// Ends the room if it has been abandoned, and returns whether it has gone. With a database, a
    /// teacher's work is left to be unloaded instead.
    pub fn evict(&mut self, hub: &Hub) -> bool {
        let may_go =
            |Abandoned { members, since }| members < 2 || since + OUTAGE <= hub.clock.now();
        let must_stay = hub.is_stored() && self.room.is_teachers_work();
        if self.status.abandoned.is_some_and(may_go) && !must_stay {
            self.leave_memory(hub, Exit::Ended);
        }
        self.is_gone
    }

    /// Drops the room from memory if it is abandoned and saved. Returns whether it did.
    pub fn unload(&mut self, hub: &Hub) -> bool {
        let may_go = self.status.abandoned.is_some() && !self.is_dirty && !self.is_gone;
        if may_go {
            self.leave_memory(hub, Exit::Unloaded);
        }
        may_go
    }

    /// Drops the room unsaved, and sends its players to connect again.
    pub fn discard(&mut self, hub: &Hub) {
        for inbox in std::mem::take(&mut self.inboxes).into_values() {
            inbox.deliver(Delivery::TakenOver);
        }
        self.leave_memory(hub, Exit::Unloaded);
    }

    /// Takes the room out of the directory.
    fn leave_memory(&mut self, hub: &Hub, exit: Exit) {
        if !std::mem::replace(&mut self.is_gone, true) {
            let mut directory = hub.directory.lock();
            directory.remove_code(self.room.code(), self.id);
            directory.remove(self.id, std::mem::take(&mut self.tokens).working(), exit);
        }
    }

    /// Lets go of a member's connection, and returns its inbox.
    pub fn detach(&mut self, id: MemberId) -> Option<Arc<Inbox>> {
        self.watchers.remove(&id);
        self.inboxes.remove(&id)
    }

    /// Ends any connection that a member has, since they have come on another.
    pub fn replace_connection(&mut self, id: MemberId) {
        if let Some(older) = self.detach(id) {
            older.deliver(Delivery::Replaced);
        }
    }

    /// Whether a member's place outlasts their connection.
    pub fn keeps_place(&self, id: MemberId) -> bool {
        self.tokens.current.contains_key(&id) || self.room.has_card(id)
    }

    /// Makes `token` lead to a member, in place of any that they had.
    pub fn grant_token(&mut self, id: MemberId, token: Token, hub: &Hub) {
        self.revoke_token(id, hub);
        self.tokens.current.insert(id, token);
        hub.directory.lock().tokens.insert(token, self.id);
        self.mark_dirty(hub);
    }

    /// Makes `token` lead to a member, beside the one that they have. With `None`, it takes that back.
    pub fn offer_token(&mut self, id: MemberId, token: Option<Token>, hub: &Hub) {
        let offered = &mut self.tokens.offered;
        let earlier = offered.remove(&id);
        if earlier.is_none() && token.is_none() {
            return;
        }
        offered.extend(token.map(|token| (id, token)));
        let mut directory = hub.directory.lock();
        earlier.inspect(|earlier| _ = directory.tokens.remove(earlier));
        directory.tokens.extend(token.map(|token| (token, self.id)));
        drop(directory);
        self.mark_dirty(hub);
    }

    /// Makes a member's token lead nowhere.
    pub fn revoke_token(&mut self, id: MemberId, hub: &Hub) {
        self.offer_token(id, None, hub);
        if let Some(token) = self.tokens.current.remove(&id) {
            hub.directory.lock().tokens.remove(&token);
            self.mark_dirty(hub);
        }
    }

    /// Does whatever is due in the room, and delivers its mail.
    pub fn advance(&mut self, hub: &Hub, context: &mut Context) {
        self.room.advance(context);
        for outcome in self.room.take_outcomes() {
            hub.metrics.count_round(outcome);
        }
        self.deliver_mail(hub);
    }

    /// Follows up an action: advances the room, and brings the watchers, the ledger and the dirty
    /// flag up to date.
    pub fn after_action(&mut self, hub: &Hub, context: &mut Context) {
        let now = context.now;
        self.advance(hub, context);
        if self.room.member_count() == 0 {
            hub.refund(self.id);
            return self.leave_memory(hub, Exit::Ended);
        }
        if !self.is_counted && self.room.is_teachers_work() {
            self.is_counted = true;
            hub.spend_on_class(self.network, self.id);
        }
        if self.next_showing().is_some_and(|due| due <= now) {
            for &id in self.watchers.iter() {
                self.room.show(id, context);
            }
            self.mark_shown(now);
            self.deliver_mail(hub);
        }

        let members = self.room.member_count();
        let since = self
            .status
            .abandoned
            .map_or(now, |abandoned| abandoned.since);
        let abandoned = self
            .inboxes
            .is_empty()
            .then_some(Abandoned { members, since });
        let deadlines = [
            self.room.deadline(now),
            self.next_showing(),
            abandoned.map(|_| since + hub.retention(self.room.is_class())),
        ];
        let units = Self::units_for(members, self.room.extra_bytes(), self.room.is_class());
        let status = Status {
            units,
            abandoned,
            deadline: deadlines.into_iter().flatten().min(),
        };
        // Most guesses change none of it, and so take no lock but the room's.
        if std::mem::replace(&mut self.status, status) != status {
            hub.update(self.id, status);
        }
        if self.revision != self.room.revision() {
            self.revision = self.room.revision();
            self.mark_dirty(hub);
        }
    }

    /// When the room was last in use. A class is in use for as long as its teacher watches it.
    pub fn last_used(&self, now: Moment) -> Moment {
        if self.watchers.iter().any(|&id| self.room.is_teacher(id)) {
            now
        } else {
            self.room.last_used(now)
        }
    }

    /// Marks the room as needing to be saved.
    fn mark_dirty(&mut self, hub: &Hub) {
        if !std::mem::replace(&mut self.is_dirty, true) {
            hub.directory.lock().mark_dirty(self.id);
        }
    }

    /// Records that every watcher has seen the room as it is.
    pub fn mark_shown(&mut self, now: Moment) {
        self.last_shown = (now, self.room.revision());
    }

    /// When the watchers are next to be shown the room.
    fn next_showing(&self) -> Option<Moment> {
        let (then, revision) = Some(self.last_shown).filter(|_| !self.watchers.is_empty())?;
        let tick = self.room.is_counting_down().then_some(then + TICK_INTERVAL);
        (revision != self.room.revision())
            .then_some(then + CHANGE_INTERVAL)
            .or(tick)
    }

    /// Forgets the tokens of those whom the room could no longer let back.
    pub fn forget_kicked(&mut self) {
        self.tokens.kicked.retain(|&id, _| self.room.has_kicked(id));
    }

    /// Moves the room's mail to the inboxes. A member who is put out loses their token too.
    fn deliver_mail(&mut self, hub: &Hub) {
        for (id, mail) in self.room.take_mail() {
            let is_last = matches!(mail, Mail::Removed(..));
            if let Mail::Removed(removal @ (Removal::Kicked | Removal::NoShow | Removal::Erased), _) =
                mail
                && let Some(&token) = self.tokens.current.get(&id)
            {
                hub.directory.lock().note_removal(token, removal);
                self.tokens.kicked.insert(id, token);
                self.forget_kicked();
            }
            if is_last {
                self.revoke_token(id, hub);
            }
            if let Some(inbox) = self.inboxes.get(&id) {
                inbox.deliver(Delivery::Mail(mail));
            }
            if is_last {
                self.detach(id);
            }
        }
    }
}
