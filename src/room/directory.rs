//! The open rooms by code, and a player's hold on a place in one.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;
use std::time::Instant;

use parking_lot::{Mutex, MutexGuard};
use rand::Rng;

use super::member::MemberId;
use super::state::Room;
use super::{Denial, Name};
use crate::code;
use crate::menu::Game;
use crate::words::WordList;

const CODE_SYMBOLS: u32 = 8;

type Directory = HashMap<RoomCode, Arc<Mutex<Room>>>;

/// What a player types to join a room.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct RoomCode(u64);

impl RoomCode {
    /// A random code that is not in `directory`. Strangers must not be able to predict `rng`.
    fn unused(directory: &Directory, rng: &mut dyn Rng) -> Self {
        loop {
            let code = Self(rng.next_u64() % (1 << (CODE_SYMBOLS * code::BITS_PER_SYMBOL)));
            if !directory.contains_key(&code) {
                return code;
            }
        }
    }
}

impl fmt::Display for RoomCode {
    /// Spells the code.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&code::spell(self.0, CODE_SYMBOLS))
    }
}

/// Every room on this node. Its lock is always taken before a room's.
#[derive(Clone, Default)]
pub struct Rooms(Arc<Mutex<Directory>>);

impl Rooms {
    /// Opens a room with the opener in it. `list` is `None` for the game's default.
    pub fn open(
        &self,
        game: &'static Game,
        list: Option<Arc<WordList>>,
        name: Option<&Name>,
        rng: &mut dyn Rng,
        now: Instant,
    ) -> Result<Membership, Denial> {
        let mut directory = self.0.lock();
        let code = RoomCode::unused(&directory, rng);
        let room = Arc::new(Mutex::new(Room::new(code, game, list, now)));
        self.seat(directory.entry(code).or_insert(room), name, now)
    }

    /// Joins the room whose code is `typed`.
    pub fn join(
        &self,
        typed: &str,
        name: Option<&Name>,
        now: Instant,
    ) -> Result<Membership, Denial> {
        let code = code::read(typed, CODE_SYMBOLS)
            .map(RoomCode)
            .ok_or(Denial::UnknownRoom)?;
        self.seat(
            self.0.lock().get(&code).ok_or(Denial::UnknownRoom)?,
            name,
            now,
        )
    }

    /// Adds a player to `room`.
    fn seat(
        &self,
        room: &Arc<Mutex<Room>>,
        name: Option<&Name>,
        now: Instant,
    ) -> Result<Membership, Denial> {
        let (id, name) = room.lock().admit(name, now)?;
        Ok(Membership {
            rooms: self.clone(),
            room: Arc::clone(room),
            id,
            name,
        })
    }

    /// The number of open rooms.
    #[cfg(test)]
    pub fn count(&self) -> usize {
        self.0.lock().len()
    }
}

/// A place in a room. Dropping it leaves the room, so a connection leaves however it ends.
pub struct Membership {
    rooms: Rooms,
    room: Arc<Mutex<Room>>,
    pub id: MemberId,
    name: Name,
}

impl Membership {
    /// The room, locked.
    pub fn room(&self) -> MutexGuard<'_, Room> {
        self.room.lock()
    }

    /// The member's name in this room.
    pub fn name(&self) -> &Name {
        &self.name
    }

    /// Changes the member's name.
    pub fn rename(&mut self, name: Name) -> Result<(), Denial> {
        self.room().rename(self.id, name.clone())?;
        self.name = name;
        Ok(())
    }

    /// Puts out the member called `typed`, and changes the code so that they cannot come back.
    pub fn kick(&self, typed: &str, rng: &mut dyn Rng) -> Result<(Name, RoomCode), Denial> {
        let mut directory = self.rooms.0.lock();
        let mut room = self.room();
        let name = room.kick(self.id, typed)?;
        let code = RoomCode::unused(&directory, rng);
        directory.remove(&std::mem::replace(&mut room.code, code));
        directory.insert(code, Arc::clone(&self.room));
        Ok((name, code))
    }
}

impl Drop for Membership {
    /// Leaves the room, and closes it if it is then empty.
    fn drop(&mut self) {
        let mut directory = self.rooms.0.lock();
        let mut room = self.room.lock();
        if room.remove(self.id) {
            directory.remove(&room.code);
        }
    }
}
