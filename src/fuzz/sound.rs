//! The reader of recordings.

use crate::school::Sound;

/// Checks that the file `bytes` is refused, or gives a recording that is no larger, and that is
/// stored unchanged if it is sent again. Returns whether it was read.
pub fn sound(bytes: &[u8]) -> bool {
    let Ok(sound) = Sound::read(bytes) else {
        return false;
    };
    let stored = sound.into_bytes();
    assert!(stored.len() <= bytes.len());
    assert_eq!(Sound::read(&stored).map(Sound::into_bytes), Ok(stored));
    true
}

#[test]
fn every_seed_is_read() {
    for (name, seed) in super::seeds("sound") {
        assert!(sound(&seed), "{name}");
    }
}
