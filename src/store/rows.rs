//! What goes into the store and comes out. It sees a holder as keys and numbered records of bytes.

/// Names a room, a kept solo place or homework for as long as it lives.
pub type HolderId = u64;
/// Which of a holder's records one is.
pub type Part = u32;

/// A code or a token, as it is spelled.
#[derive(Clone, PartialEq)]
pub struct Key {
    pub text: String,
    pub is_token: bool,
    /// The one record that it leads to, in a holder that is never loaded whole.
    pub part: Option<Part>,
}

/// What has become of one holder since it was last saved.
#[derive(Default)]
pub struct Change {
    pub id: HolderId,
    /// Whether the database has yet to hear of it.
    pub is_new: bool,
    pub is_long_term: bool,
    /// Whether it may be deleted to make space.
    pub is_casual: bool,
    /// All its keys, if they have changed.
    pub keys: Option<Vec<Key>>,
    /// Or else those that it has gained, and the texts of those that it has lost.
    pub added_keys: Vec<Key>,
    pub removed_keys: Vec<String>,
    /// A date before which its term does not start to run.
    pub used_until: u64,
    pub written: Vec<(Part, Vec<u8>)>,
    pub removed: Vec<Part>,
}

/// What one transaction saves.
#[derive(Default)]
pub struct Batch {
    /// The time, in seconds since 1970, and what the server's clock reads.
    pub date: u64,
    pub clock: u64,
    /// Whether its holders are in this server's memory. No node owns the others.
    pub is_owned: bool,
    pub changes: Vec<Change>,
    /// Holders for which only time has passed.
    pub still_in_use: Vec<HolderId>,
    /// Holders that are to be unknown from now on, and to be deleted with the expired.
    pub ended: Vec<HolderId>,
}

/// A holder, or some of its records, as saved.
#[derive(Default)]
pub struct Loaded {
    pub clock: u64,
    /// In the order of their parts.
    pub records: Vec<(Part, Vec<u8>)>,
    /// The parts whose checksums are wrong.
    pub damaged: Vec<Part>,
}

impl Loaded {
    /// Adds the `data` of a `part`, which is damaged unless it has this `checksum`.
    pub(super) fn add(&mut self, part: Part, checksum: Option<u32>, data: Vec<u8>) {
        match checksum == Some(crc32fast::hash(&data)) {
            true => self.records.push((part, data)),
            false => self.damaged.push(part),
        }
    }
}

/// A holder has expired if it was last used at or before the date for its term.
#[derive(Clone, Copy, Default)]
pub struct Cutoffs {
    pub short_term: u64,
    pub long_term: u64,
}

/// How much is stored.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct StoredAmounts {
    pub codes: u64,
    pub tokens: u64,
    /// The space that is in use, and about how much of it the casual holders take.
    pub bytes: u64,
    pub casual_bytes: u64,
}
