//! The reader of rosters.

use super::word_file::contents_of;
use crate::school::roster::{Identity, MAX_CHILDREN, reading};

/// Checks that the file `bytes` is refused, or gives a class's worth of children whose names and IDs
/// can be kept as they are. Returns whether it was read.
pub fn roster(bytes: &[u8]) -> bool {
    let Some(Ok(children)) = contents_of(bytes, reading::MAX_SHEETS).map(reading::read) else {
        return false;
    };
    assert!((1..=MAX_CHILDREN).contains(&children.len()));
    for (index, child) in children.iter().enumerate() {
        let id = child.school_id.as_deref().unwrap_or_default();
        assert_eq!(Identity::new(child.name.as_str(), id).as_ref(), Some(child));
        let has_same_id = |other: &Identity| other.school_id.as_deref() == Some(id);
        assert!(!children[..index].iter().any(has_same_id), "{id:?}");
    }
    true
}

#[test]
fn every_seed_is_read() {
    for (name, seed) in super::seeds("roster") {
        assert!(roster(&seed), "{name}");
    }
}
