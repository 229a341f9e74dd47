//! Whether an entry's capitals must be typed.

use serde::{Deserialize, Serialize};

/// A player's, a room's or homework's choice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Capitals {
    /// They must if any entry of the list starts in lower case, since its capitals are then meant.
    #[default]
    Auto,
    On,
    Off,
}

impl Capitals {
    /// Whether they must be typed, in a list that `has_lower_case` entries or has none.
    pub fn are_needed(self, has_lower_case: bool) -> bool {
        match self {
            Self::Auto => has_lower_case,
            Self::On => true,
            Self::Off => false,
        }
    }
}
