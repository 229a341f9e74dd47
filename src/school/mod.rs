//! Pupils, their `roster`, their `work` and their attempts, the `report`, the `markbook` and the `review` that are
//! made of those, and a class's `plan`. These are plain values: nothing here locks, waits or reads a clock.

mod aids;
mod cells;
mod date;
pub mod markbook;
mod name;
pub mod plan;
mod report;
pub mod review;
pub mod roster;
mod sound;
mod team;
mod work;

pub use aids::Aids;
pub use date::Date;
pub use name::{MAX_FULL_NAME_LEN, MAX_NAME_LEN, Name, number_in};
pub use report::{HomeworkLine, PlayerLine, Report, ReportForm, Subject};
pub use roster::Roster;
pub use sound::{Sound, SoundError};
pub use team::{Team, TeamLine, TeamRound, TeamScore};
pub use work::{
    Attempt, Group, Heading, Item, ItemId, MAX_GROUPS, NO_GROUP, PupilNumber, Totals, WordTotals,
    Work, WorkKind,
};
