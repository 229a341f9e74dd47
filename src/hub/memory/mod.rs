//! What a node has in memory: each `room` and each `solo` place with a token, which together are its holders.
//!
//! The `directory` finds a `holder` by its code or token, the `ledger` has its size and its next deadline, and
//! `dirty` has those that need saving.

mod directory;
mod dirty;
mod holder;
mod inbox;
mod ledger;
mod room;
mod solo;

pub use directory::{Counts, Directory, Exit};
pub use holder::{Holder, Location, LocationId};
pub use inbox::{Delivery, Inbox};
pub use ledger::{MemoryLimits, Space, Status};
pub use room::LiveRoom;
pub use solo::{Presence, ResumableSolo};
