//! A class's homework as rows: `loading` what its requests need, and `saving` what they have changed.

mod loading;
mod saving;

use super::rows::{self, PRACTICE};
use crate::room::Setting;
use crate::store::HolderId;

pub use loading::{load, queries};
pub use saving::save;

/// The settings that have a column each, in the order of those columns.
const SETTINGS: [Setting; 6] = [
    Setting::Spell,
    Setting::Speech,
    Setting::Accents,
    Setting::Capitals,
    Setting::Misses,
    Setting::Lock,
];
/// Homework is a class of its own, and the first work in that.
const NUMBER: u32 = 1;

/// The id of the homework of `class`.
fn work_id(class: HolderId) -> u64 {
    rows::work_id(class, PRACTICE, NUMBER)
}
