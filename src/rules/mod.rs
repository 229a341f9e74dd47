//! What rooms and homework share: their `settings`, their limits, and the errors of their rules.

mod error;
pub mod settings;

pub use error::{Removal, RuleError};
pub use settings::{Mode, RoomKind, Setting, Settings};

/// The most members in a room, and the most former ones in its report. Homework has as many guests at most.
pub const ROOM_SIZE: usize = 200;
/// About what one mark takes in the database.
pub const MARK_BYTES: usize = 100;
