//! The secret that a school gives to those who may open classes.

use subtle::ConstantTimeEq;

use crate::text;

/// The longest key, in bytes.
pub const MAX_KEY_LEN: usize = 512;

/// A key, filled up with zeros so that comparing it does not tell its length. It cannot be printed.
pub struct TeacherKey([u8; MAX_KEY_LEN]);

impl TeacherKey {
    /// The key that is `typed`, unless that is empty or too long. Spaces around it do not count.
    pub fn new(typed: &str) -> Option<Self> {
        let typed = text::tidy(typed);
        let mut bytes = [0; MAX_KEY_LEN];
        bytes
            .get_mut(..typed.len())?
            .copy_from_slice(typed.as_bytes());
        (!typed.is_empty()).then_some(Self(bytes))
    }

    /// Whether `typed` is this key, in a time that does not depend on the key.
    pub fn is(&self, typed: &str) -> bool {
        Self::new(typed).is_some_and(|other| self.0.ct_eq(&other.0).into())
    }
}
