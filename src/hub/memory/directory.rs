//! Finds the rooms that are in memory by code, and the resumable places by token.

use std::collections::{HashMap, VecDeque};

use super::dirty::DirtySet;
use super::ledger::{Ledger, MemoryLimits, Rank};
use crate::code::RoomCode;
use crate::hub::{HubError, Key, Network};
use crate::room::Moment;
use crate::rules::Removal;
use crate::store::HolderId;
use crate::token::Token;

/// This many players who were put out of a room can be told so when they come back.
const MAX_REMOVALS: usize = 4096;

/// Why a holder leaves memory.
#[derive(Clone, Copy, PartialEq)]
pub enum Exit {
    /// It is over, and the database is to forget it too.
    Ended,
    /// The database has it.
    Unloaded,
}

/// A number of rooms, and of places that a token leads to.
#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub rooms: u64,
    pub tokens: u64,
}

/// Every holder in this node's memory, each as an `H`.
pub struct Directory<H> {
    pub ledger: Ledger,
    pub holders: HashMap<HolderId, H>,
    pub codes: HashMap<RoomCode, HolderId>,
    pub tokens: HashMap<Token, HolderId>,
    last_id: HolderId,
    /// The latest tokens that were taken away, and why, the oldest first.
    removals: VecDeque<(Token, Removal)>,
    /// The holders that need saving, if there is a database.
    pub dirty: Option<DirtySet>,
    /// How much is in the database and not in memory.
    pub unloaded: Counts,
}

impl<H: Clone> Directory<H> {
    /// An empty directory.
    pub fn new(memory_limits: MemoryLimits) -> Self {
        Self {
            ledger: Ledger::new(memory_limits),
            holders: HashMap::new(),
            codes: HashMap::new(),
            tokens: HashMap::new(),
            last_id: 0,
            removals: VecDeque::new(),
            dirty: None,
            unloaded: Counts::default(),
        }
    }

    /// An empty directory that notes its changes for a database, whose ids go up to `last_id`.
    pub fn for_database(memory_limits: MemoryLimits, last_id: HolderId) -> Self {
        Self {
            last_id,
            dirty: Some(DirtySet::after(last_id)),
            ..Self::new(memory_limits)
        }
    }

    /// An id that no holder has had.
    pub fn new_id(&mut self) -> HolderId {
        self.last_id += 1;
        if let Some(dirty) = &mut self.dirty {
            dirty.mark_new(self.last_id);
        }
        self.last_id
    }

    /// Gives the room with this `id` a code that no other has.
    pub fn new_code(&mut self, id: HolderId) -> RoomCode {
        loop {
            let code = RoomCode::random(&mut rand::rng());
            if *self.codes.entry(code).or_insert(id) == id {
                return code;
            }
        }
    }

    /// Adds a holder that counts against `network`.
    pub fn add(&mut self, id: HolderId, holder: H, network: Network) {
        self.ledger.open(id, network);
        self.holders.insert(id, holder);
    }

    /// How many rooms and tokens there are, in memory or only in the database.
    pub fn counts(&self) -> Counts {
        Counts {
            rooms: self.codes.len() as u64 + self.unloaded.rooms,
            tokens: self.tokens.len() as u64 + self.unloaded.tokens,
        }
    }

    /// The id of the holder that `token` leads to.
    pub fn id_of(&self, token: Token) -> Option<HolderId> {
        self.tokens.get(&token).copied()
    }

    /// The holder that `key` leads to, with its id.
    pub fn find(&self, key: Key) -> Option<(HolderId, H)> {
        let id = match key {
            Key::Code(code) => *self.codes.get(&code)?,
            Key::Token(token) => self.id_of(token)?,
        };
        Some((id, self.holders.get(&id)?.clone()))
    }

    /// Why `key` was lately taken away, if it is a token that was.
    pub fn removal_of(&self, key: Key) -> Option<Removal> {
        let mut removals = self.removals.iter();
        removals.find_map(|&(token, why)| (Key::Token(token) == key).then_some(why))
    }

    /// Remembers why `token` was taken away.
    pub fn note_removal(&mut self, token: Token, removal: Removal) {
        if self.removals.len() == MAX_REMOVALS {
            self.removals.pop_front();
        }
        self.removals.push_back((token, removal));
    }

    /// Forgets that `token` was taken away, since it has been given back.
    pub fn forget_removal(&mut self, token: Token) {
        self.removals.retain(|(other, _)| *other != token);
    }

    /// Makes `code` lead nowhere, if it still leads to the room with this `id`.
    pub fn remove_code(&mut self, code: RoomCode, id: HolderId) {
        if self.codes.get(&code) == Some(&id) {
            self.codes.remove(&code);
        }
    }

    /// Forgets a holder, and those of its `tokens` that still lead to it.
    pub fn remove(&mut self, id: HolderId, tokens: impl IntoIterator<Item = Token>, exit: Exit) {
        for token in tokens {
            if self.id_of(token) == Some(id) {
                self.tokens.remove(&token);
            }
        }
        self.ledger.close(id);
        self.holders.remove(&id);
        if let (Some(dirty), Exit::Ended) = (&mut self.dirty, exit) {
            dirty.mark_ended(id);
        }
    }

    /// Marks the holder with this `id` as needing to be saved.
    pub fn mark_dirty(&mut self, id: HolderId) {
        if let Some(dirty) = self
            .dirty
            .as_mut()
            .filter(|_| self.holders.contains_key(&id))
        {
            dirty.mark_dirty(id);
        }
    }

    /// The holders whose deadlines have come.
    pub fn due(&self, now: Moment) -> Vec<H> {
        self.ledger
            .due(now)
            .filter_map(|id| self.holders.get(&id).cloned())
            .collect()
    }

    /// Like [`Ledger::next_to_evict`], with the holder.
    pub fn next_to_evict(
        &self,
        network: Network,
        units: usize,
        after: Option<Rank>,
    ) -> Result<Option<(Rank, H)>, HubError> {
        let rank = self.ledger.next_to_evict(network, units, after)?;
        Ok(rank.and_then(|rank| Some((rank, self.holders.get(&rank.1)?.clone()))))
    }
}
