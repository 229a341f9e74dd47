//! Word lists: reading them, folding their letters and dealing their puzzles.
//!
//! Nothing here knows about players.

mod accents;
mod alphabet;
mod characters;
mod day;
mod deck;
mod fingerprint;
mod glyph;
pub mod import;
mod languages;
mod letter;
mod library;
mod list;
mod puzzle;
mod sequence;
pub mod sources;
mod syllable;
mod typed_list;

pub use accents::Accents;
pub use alphabet::Alphabet;
pub use day::Day;
pub use deck::Deck;
pub use fingerprint::Fingerprint;
pub use glyph::{glyphs, medial_form, standard_arabic};
pub use letter::{Letter, LetterSet, letters, spelled_out};
pub use library::Library;
pub use list::WordList;
pub use puzzle::{
    EntryError, ListInfo, MAX_ENTRY_LEN, Puzzle, playable, playable_entry, starts_in_lower_case,
};
pub use sequence::Sequence;
pub use syllable::Keys;
pub use typed_list::TypedList;
