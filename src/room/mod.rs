//! Race rooms: who races whom, and the standings.
//!
//! A room shares a puzzle and counts. Each member's own task runs their game, so no room sees a
//! socket or anybody's guesses, and nothing here ever waits.

mod directory;
mod mailbox;
mod member;
mod name;
mod notice;
mod race;
mod state;

pub use directory::{Membership, RoomCode, Rooms};
pub use member::Progress;
pub use name::{LONGEST_NAME, Name};
pub use notice::{Listing, Notice, Results, Roster, Standing, Start};
pub use state::{Denial, ROOM_SIZE};
