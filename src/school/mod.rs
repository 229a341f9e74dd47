//! Pupils, their work and its reports, as plain values.

mod date;
mod name;
mod team;

pub use date::Date;
pub use name::{LONGEST_NAME, Name, number_in};
pub use team::{Team, TeamLine, TeamScore};
