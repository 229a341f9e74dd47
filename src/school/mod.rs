//! Pupils, their `work` and their attempts, and the one `report` that is made of them. These are plain
//! values: nothing here locks, waits or reads a clock.

mod date;
mod name;
mod report;
mod team;
mod work;

pub use date::Date;
pub use name::{LONGEST_NAME, Name, number_in};
pub use report::{HomeworkLine, PlayerLine, Report, Subject};
pub use team::{Team, TeamLine, TeamRound, TeamScore};
pub use work::{Attempt, Heading, Item, ItemId, PupilNumber, Totals, WordTotals, Work};
