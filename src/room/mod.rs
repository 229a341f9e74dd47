//! A room as a plain value: its members, settings, boards, scores and report.
//!
//! An action and the time go in, and a result and [`Mail`] come out. Nothing here locks, waits or
//! reads a clock. [`Room::advance`] does what time and the last action have made due.

mod absence;
mod code;
mod denial;
mod hosting;
mod notice;
mod play;
mod report;
mod restoring;
mod roll;
mod settings;
mod state;
#[cfg(test)]
mod tests;
mod time;
mod view;

pub use code::RoomCode;
pub use denial::Denial;
pub use hosting::MOST_ENTRIES;
pub use notice::{Departure, Mail, Move, Notice, Removal, Start};
pub use play::standings::{Ending, Ranking, Results, Standing};
pub use report::{History, Mark, Report};
pub use roll::ROOM_SIZE;
pub use roll::member::{MemberId, Player};
pub use roll::name::{LONGEST_NAME, Name};
pub use settings::{Mode, Setting, Settings};
pub use state::{Context, Kind, Room};
pub use time::Moment;
pub use view::{BoardView, Listing, PhaseView, Progress, RoomView, Timing, Turn};
