//! Word lists: reading them, folding their letters and dealing their puzzles.
//!
//! Nothing here knows about players.

mod alphabet;
mod day;
mod deck;
pub mod file;
mod fingerprint;
mod letter;
mod library;
mod list;
pub mod sources;

pub use alphabet::Alphabet;
pub use day::Day;
pub use deck::Deck;
pub use fingerprint::Fingerprint;
pub use letter::{Accents, Letter, LetterSet, glyphs, letters, spelled_out};
pub use library::Library;
pub use list::{Puzzle, WordList};
