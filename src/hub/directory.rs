//! Finds rooms by code, and kept places by token.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use parking_lot::Mutex;

use super::ledger::{Bounds, Key, Ledger, Rank};
use super::rooms::OpenRoom;
use super::solo::KeptSolo;
use super::store::Unsaved;
use super::{Hub, Network, NoPlace, Token};
use crate::room::{Moment, Removal, RoomCode};

/// So many players who were put out of a room can be told so when they come back.
const MOST_REMOVALS: usize = 4096;

/// What holds places.
#[derive(Clone)]
pub enum Holder {
    Solo(Arc<Mutex<KeptSolo>>),
    Room(Arc<Mutex<OpenRoom>>),
}

impl Holder {
    /// Does what is due.
    pub fn meet_deadline(&self, hub: &Hub) {
        match self {
            Self::Solo(kept) => kept.lock().meet_deadline(hub),
            Self::Room(room) => room.lock().meet_deadline(hub),
        }
    }

    /// Lets it go if it is abandoned, and returns whether it has gone. One that is locked is in use.
    pub fn evict(&self, hub: &Hub) -> bool {
        match self {
            Self::Solo(kept) => kept.try_lock().is_some_and(|mut kept| kept.evict(hub)),
            Self::Room(room) => room.try_lock().is_some_and(|mut room| room.evict(hub)),
        }
    }
}

/// Every holder on this node.
pub struct Directory {
    pub ledger: Ledger,
    pub holders: HashMap<Key, Holder>,
    pub codes: HashMap<RoomCode, Key>,
    pub tokens: HashMap<Token, Key>,
    /// The latest tokens that were taken away, and why, the oldest first.
    removals: VecDeque<(Token, Removal)>,
    /// What the store has yet to hear of, if there is a store.
    pub unsaved: Option<Unsaved>,
}

impl Directory {
    /// An empty directory.
    pub fn new(bounds: Bounds) -> Self {
        Self {
            ledger: Ledger::new(bounds),
            holders: HashMap::new(),
            codes: HashMap::new(),
            tokens: HashMap::new(),
            removals: VecDeque::new(),
            unsaved: None,
        }
    }

    /// Gives the room with this `key` a code that no other has.
    pub fn new_code(&mut self, key: Key) -> RoomCode {
        loop {
            let code = RoomCode::random(&mut rand::rng());
            if *self.codes.entry(code).or_insert(key) == key {
                return code;
            }
        }
    }

    /// The number of rooms, and of places that a token leads to.
    pub fn counts(&self) -> (usize, usize) {
        (self.codes.len(), self.tokens.len())
    }

    /// The room that has `code`.
    pub fn room(&self, code: RoomCode) -> Option<Arc<Mutex<OpenRoom>>> {
        match self.holders.get(self.codes.get(&code)?)? {
            Holder::Room(room) => Some(Arc::clone(room)),
            Holder::Solo(_) => None,
        }
    }

    /// The key of the holder that `token` leads to.
    pub fn owner_of(&self, token: Token) -> Option<Key> {
        self.tokens.get(&token).copied()
    }

    /// The holder that `token` leads to, or why there is none.
    pub fn holder_of(&self, token: Token) -> Result<Holder, NoPlace> {
        let holder = self.owner_of(token).and_then(|key| self.holders.get(&key));
        let cause = || {
            self.removal_of(token)
                .map_or(NoPlace::UnknownToken, NoPlace::Removed)
        };
        holder.cloned().ok_or_else(cause)
    }

    /// Why `token` was lately taken away, if it was.
    pub fn removal_of(&self, token: Token) -> Option<Removal> {
        let removal = self.removals.iter().find(|(own, _)| *own == token);
        removal.map(|&(_, why)| why)
    }

    /// Remembers why `token` was taken away.
    pub fn note_removal(&mut self, token: Token, removal: Removal) {
        if self.removals.len() == MOST_REMOVALS {
            self.removals.pop_front();
        }
        self.removals.push_back((token, removal));
    }

    /// Forgets a holder, and those of its `tokens` that still lead to it.
    pub fn remove(&mut self, key: Key, tokens: impl IntoIterator<Item = Token>) {
        for token in tokens {
            if self.owner_of(token) == Some(key) {
                self.tokens.remove(&token);
            }
        }
        self.ledger.close(key);
        self.holders.remove(&key);
        if let Some(unsaved) = &mut self.unsaved {
            unsaved.note_removal(key);
        }
    }

    /// Has the store look at the holder with this `key`.
    pub fn note_change(&mut self, key: Key) {
        if let Some(unsaved) = self
            .unsaved
            .as_mut()
            .filter(|_| self.holders.contains_key(&key))
        {
            unsaved.note_change(key);
        }
    }

    /// The holders whose deadlines have come.
    pub fn due(&self, now: Moment) -> Vec<Holder> {
        self.ledger
            .due(now)
            .filter_map(|key| self.holders.get(&key).cloned())
            .collect()
    }

    /// As [`Ledger::next_to_go`], with the holder.
    pub fn next_to_go(
        &self,
        network: Network,
        places: usize,
        after: Option<Rank>,
    ) -> Result<Option<(Rank, Holder)>, NoPlace> {
        let rank = self.ledger.next_to_go(network, places, after)?;
        Ok(rank.and_then(|rank| Some((rank, self.holders.get(&rank.1)?.clone()))))
    }
}
