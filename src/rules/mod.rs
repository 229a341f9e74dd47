//! What rooms and homework share: their `settings`, their limits, and the errors of their rules.

mod error;
pub mod settings;

pub use error::{Removal, RuleError};
pub use settings::{Mode, RoomKind, Setting, Settings};

/// The most members in a room. Homework has as many guests at most.
pub const MAX_MEMBERS: usize = 200;
/// The most former members that a room remembers, for its report and for `/admit`.
pub const MAX_FORMER_MEMBERS: usize = 200;
/// About what one mark takes in the database.
pub const MARK_BYTES: usize = 100;
