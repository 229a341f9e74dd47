//! Pupils, their `roster`, their `work` and their attempts, and the one `report` that is made of them. These are plain
//! values: nothing here locks, waits or reads a clock.

mod date;
mod name;
mod report;
pub mod roster;
mod team;
mod work;

pub use date::Date;
pub use name::{LONGEST_FULL_NAME, LONGEST_NAME, Name, number_in};
pub use report::{HomeworkLine, PlayerLine, Report, ReportForm, Subject};
pub use roster::Roster;
pub use team::{Team, TeamLine, TeamRound, TeamScore};
pub use work::{Attempt, Heading, Item, ItemId, PupilNumber, Totals, WordTotals, Work};
