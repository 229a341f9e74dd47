//! What one line asks of the hub. The hub never waits: what only the database can tell is a
//! [`Lookup`], which the connection has answered before it tries the line again.

use std::sync::Arc;

use super::directory::Holder;
use super::{
    Answers, Arrival, Found, Hub, Lookup, Network, NoPlace, Promise, RoomAttachment,
    SoloAttachment, Token,
};
use crate::room::RoomCode;
use crate::store::HolderId;

/// Making space gives up after this many holders that may not go, so that no line is dear.
const MOST_PASSED_OVER: usize = 256;
/// Between a look-up and its lock, a player may go into a room, and that may be put away.
const MOST_MOVES: usize = 3;

/// Who has sent a line.
#[derive(Clone, Copy)]
pub struct Caller<'a> {
    pub hub: &'a Arc<Hub>,
    pub network: Network,
    pub answers: &'a Answers,
}

/// The place that a token has led back to.
pub enum Resumed {
    Solo(SoloAttachment),
    Room(Arrival),
}

impl Caller<'_> {
    /// Whether the caller, who typed this `key`, may set homework.
    pub fn require_to_set_homework(self, key: &str) -> Result<(), NoPlace> {
        self.hub.keeping.as_ref().ok_or(NoPlace::NeedsState)?;
        self.hub.require_teacher_key(key)?;
        self.require_quota()
    }

    /// Whether `token` leads to a place, on any node.
    pub fn knows(self, token: Token) -> Result<bool, NoPlace> {
        Ok(self.id_at(Lookup::Token(token))?.is_some())
    }

    /// Whether `token` leads to the room or the homework whose code is `typed`.
    pub fn leads_to(self, token: Token, typed: &str) -> Result<bool, NoPlace> {
        let (Some(id), Some(code)) = (self.id_at(Lookup::Token(token))?, RoomCode::read(typed))
        else {
            return Ok(false);
        };
        Ok(self.id_at(Lookup::Code(code))? == Some(id))
    }

    /// The id of the holder that `lookup` leads to, wherever that is.
    fn id_at(self, lookup: Lookup) -> Result<Option<HolderId>, NoPlace> {
        if let Some(id) = self.hub.directory.lock().id_at(lookup) {
            return Ok(Some(id));
        }
        Ok(match self.found(lookup)? {
            Found::Homework(id) | Found::Elsewhere(id, _) => Some(id),
            Found::Nothing | Found::Refused(_) => None,
        })
    }

    /// Attaches to the place of `token`, in place of any connection that has it.
    pub fn resume(self, token: Token) -> Result<Resumed, NoPlace> {
        for _ in 0..MOST_MOVES {
            let resumed = match self.holder_of(token)? {
                Holder::Solo(kept) => SoloAttachment::resume(self.hub, kept).map(Resumed::Solo),
                Holder::Room(room) => {
                    RoomAttachment::resume(self.hub, &room, token).map(Resumed::Room)
                }
            };
            // If not, the place has just moved or gone, and the directory says so by now.
            if let Some(resumed) = resumed {
                return Ok(resumed);
            }
        }
        Err(NoPlace::NotInMemory(Lookup::Token(token)))
    }

    /// The holder that `token` leads to, or why there is none.
    fn holder_of(self, token: Token) -> Result<Holder, NoPlace> {
        let found = self.hub.directory.lock().holder_of(token);
        found.map_err(|cause| match cause {
            NoPlace::UnknownToken => self.miss(Lookup::Token(token), cause),
            cause => cause,
        })
    }

    /// Why memory does not have what `lookup` is for, which is that it is `unknown` if no other node has it.
    pub(super) fn miss(self, lookup: Lookup, unknown: NoPlace) -> NoPlace {
        match self.found(lookup) {
            Err(reason) | Ok(Found::Refused(reason)) => reason,
            Ok(Found::Elsewhere(..)) => NoPlace::Elsewhere(lookup),
            Ok(Found::Nothing | Found::Homework(_)) => unknown,
        }
    }

    /// What `lookup` has found. It fails if there is a database, and that has yet to answer.
    fn found(self, lookup: Lookup) -> Result<Found, NoPlace> {
        let without_database = (!self.hub.is_stored()).then_some(Found::Nothing);
        self.answers
            .found(lookup)
            .or(without_database)
            .ok_or(NoPlace::NotInMemory(lookup))
    }

    /// Makes a [`Promise`] for a `holder` that is about to get a code or a token, if other nodes may be
    /// asked for it. It fails until the database has shown that it works.
    pub(super) fn promise_to_commit(
        self,
        holder: HolderId,
        former_token: Option<Token>,
    ) -> Result<(), NoPlace> {
        if self.hub.membership().is_some() {
            self.found(Lookup::Ready)?;
            self.answers.promise.set(Some(Promise {
                holder,
                former_token,
            }));
        }
        Ok(())
    }

    /// Makes space in memory for `units` more from `network`. While the database works, abandoned
    /// holders are put away for it, and a line that `is_for_class` is not refused.
    pub(super) fn make_space(
        self,
        network: Network,
        units: usize,
        is_for_class: bool,
    ) -> Result<(), NoPlace> {
        // While a shared database is down nothing new is kept, so nothing old has to go.
        let keeping = self.hub.keeping.as_ref();
        if !keeping.is_some_and(|keeping| keeping.is_saving() || keeping.membership.is_some()) {
            return self.evict(network, units);
        }
        let next = self
            .hub
            .directory
            .lock()
            .ledger
            .next_to_go(network, units, None);
        match next {
            Ok(None) => return Ok(()),
            Ok(Some(_)) => _ = self.found(Lookup::Space)?,
            Err(_) => {}
        }
        is_for_class.then_some(()).ok_or(NoPlace::NoSpace)
    }

    /// As `make_space`, by ending abandoned holders.
    fn evict(self, network: Network, units: usize) -> Result<(), NoPlace> {
        let (mut passed_over, mut tries_left) = (None, MOST_PASSED_OVER);
        while tries_left > 0 {
            let next = self
                .hub
                .directory
                .lock()
                .next_to_go(network, units, passed_over)?;
            let Some((rank, holder)) = next else {
                return Ok(());
            };
            if !holder.evict(self.hub) {
                (passed_over, tries_left) = (Some(rank), tries_left - 1);
            }
        }
        Err(NoPlace::NoSpace)
    }
}
