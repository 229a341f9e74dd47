//! What one line asks of the hub. The hub never waits: what only the database can tell is a
//! [`Lookup`], which the connection has answered before it tries the line again.

use std::cell::Cell;
use std::sync::Arc;

use super::directory::Holder;
use super::homework::Response;
use super::{Answer, Arrival, Hub, Network, NoPlace, RoomAttachment, SoloAttachment, Token};
use crate::room::RoomCode;
use crate::store::HolderId;

/// Making space gives up after this many holders that may not go, so that no line is dear.
const MOST_PASSED_OVER: usize = 256;
/// Between a look-up and its lock, a player may go into a room, and that may be put away.
const MOST_MOVES: usize = 3;

/// A request to the database.
#[derive(Clone, Copy, PartialEq)]
pub enum Lookup {
    /// To bring back the holder with this code or token.
    Code(RoomCode),
    Token(Token),
    /// To make space, by putting away every holder that is abandoned.
    Space,
}

/// What the database has said so far about one line.
#[derive(Default)]
pub struct Answers {
    /// The lookups that can bring nothing into memory, and any homework that each leads to.
    exhausted: Vec<(Lookup, Option<HolderId>)>,
    homework: Cell<Option<Box<Response>>>,
}

impl Answers {
    /// Adds an `answer`.
    pub fn add(&mut self, answer: Answer) {
        match answer {
            Answer::InMemory => {}
            Answer::Exhausted(lookup, homework) => self.exhausted.push((lookup, homework)),
            Answer::Homework(response) => self.homework.set(Some(response)),
        }
    }

    /// Takes the response to the line's request to homework, if that has come.
    pub fn take_homework(&self) -> Option<Box<Response>> {
        self.homework.take()
    }

    /// The homework that `lookup` has been found to lead to.
    pub fn homework_at(&self, lookup: Lookup) -> Option<HolderId> {
        self.exhausted.iter().find(|(own, _)| *own == lookup)?.1
    }
}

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

    /// Whether `token` leads to a place.
    pub fn knows(self, token: Token) -> Result<bool, NoPlace> {
        match self.holder_of(token) {
            Err(miss @ NoPlace::NotInMemory(_)) => Err(miss),
            found => Ok(found.is_ok()),
        }
    }

    /// Whether `token` leads to the room or the homework whose code is `typed`.
    pub fn leads_to(self, token: Token, typed: &str) -> Result<bool, NoPlace> {
        let (directory, code) = (self.hub.directory.lock(), RoomCode::read(typed));
        let in_memory = code.and_then(|code| directory.codes.get(&code).copied());
        if let Some(id) = directory.owner_of(token) {
            return Ok(in_memory == Some(id));
        }
        self.require_exhausted(Lookup::Token(token))?;
        let (Some(id), Some(code), None) = (
            self.answers.homework_at(Lookup::Token(token)),
            code,
            in_memory,
        ) else {
            return Ok(false);
        };
        self.require_exhausted(Lookup::Code(code))?;
        Ok(self.answers.homework_at(Lookup::Code(code)) == Some(id))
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
        if let Err(NoPlace::UnknownToken) = found {
            self.require_exhausted(Lookup::Token(token))?;
        }
        found
    }

    /// Fails if there is a database, and it has yet to answer `lookup`.
    pub(super) fn require_exhausted(self, lookup: Lookup) -> Result<(), NoPlace> {
        match self.hub.keeping.is_some()
            && self.answers.exhausted.iter().all(|(own, _)| *own != lookup)
        {
            true => Err(NoPlace::NotInMemory(lookup)),
            false => Ok(()),
        }
    }

    /// Makes space in memory for `places` more from `network`. While the database works, abandoned
    /// holders are put away for it, and a line that `is_for_class` is not refused.
    pub(super) fn make_space(
        self,
        network: Network,
        places: usize,
        is_for_class: bool,
    ) -> Result<(), NoPlace> {
        if !self
            .hub
            .keeping
            .as_ref()
            .is_some_and(|keeping| keeping.is_saving())
        {
            return self.evict(network, places);
        }
        let next = self
            .hub
            .directory
            .lock()
            .ledger
            .next_to_go(network, places, None);
        match next {
            Ok(None) => return Ok(()),
            Ok(Some(_)) => self.require_exhausted(Lookup::Space)?,
            Err(_) => {}
        }
        is_for_class.then_some(()).ok_or(NoPlace::NoSpace)
    }

    /// As `make_space`, by ending abandoned holders.
    fn evict(self, network: Network, places: usize) -> Result<(), NoPlace> {
        let (mut passed_over, mut tries_left) = (None, MOST_PASSED_OVER);
        while tries_left > 0 {
            let next = self
                .hub
                .directory
                .lock()
                .next_to_go(network, places, passed_over)?;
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
