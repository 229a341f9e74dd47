//! The database: find, load, save, expire and delete, in plain SQL. It knows no holder's type. Every
//! call waits for the disk.

mod rows;
mod sqlite;

pub use rows::{Batch, Change, Cutoffs, HolderId, Key, Loaded, Part, Totals};
pub use sqlite::{Contents, DAMAGED, StateFile, Store, Tables, back_up};
