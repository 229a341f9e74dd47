//! How live state is stored: a room, a solo game, or a board in play.
//!
//! Each is MessagePack with named fields, beside the [`VERSION`] that wrote it. A field can be added if it
//! has a default, and the version stays: [`decode`] refuses an unknown field, so an older server leaves
//! such a record alone. Any other change raises the version, and needs a conversion in `records/`.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

/// The version of the records which this server writes. Version 1 is converted when a database is
/// opened.
pub const VERSION: u32 = 2;

/// `value` as a record.
pub fn encode(value: &impl Serialize) -> Vec<u8> {
    // These types always serialize, and writing to memory cannot fail.
    rmp_serde::to_vec_named(value).unwrap_or_default()
}

/// The value in `record`, unless that has anything which the value has no place for.
pub fn decode<'a, T: Deserialize<'a>>(record: &'a [u8]) -> Result<T> {
    let mut has_more = false;
    let mut reader = rmp_serde::Deserializer::from_read_ref(record);
    let value = serde_ignored::deserialize(&mut reader, |_| has_more = true)?;
    ensure!(!has_more, "it has an unknown field");
    Ok(value)
}

/// Whether `value` may be left out of a record, since reading puts it back.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
