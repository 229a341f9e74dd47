//! What the types that are stored have in common.
//!
//! They are stored as MessagePack with named fields. So a field can be added if it has a default,
//! and one that is no longer read is passed over. Any other change needs a migration.

/// Whether `value` may be left out of a record, since reading puts it back.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
