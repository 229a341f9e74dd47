//! A room as a plain value. Its parts are the `roll` of members, the `supply` of puzzles, the
//! `play` in progress, its `lessons` and the `settings`.
//!
//! An action and the time go in, and a result and [`Mail`] come out. The actions are in `admission`,
//! `cards`, `hosting`, `teaming` and `rounds`. Nothing here locks, waits or reads a clock: [`Room::advance`] does what
//! time and the last action have made due.

mod admission;
mod cards;
mod code;
mod denial;
mod endings;
mod hosting;
mod lessons;
mod notice;
mod outbox;
mod play;
mod reporting;
mod roll;
mod rounds;
pub mod settings;
mod state;
mod stored;
mod supply;
mod teaming;
#[cfg(test)]
mod tests;
mod time;
mod view;

pub use code::RoomCode;
pub use denial::Denial;
pub use lessons::{MARK_BYTES, MOST_MARKS, MOST_MARKS_A_DAY};
pub use notice::{Departure, Mail, Move, Notice, Removal, Start};
pub use play::{Ending, Ranking, Results, Standing};
pub use reporting::{ReportDraft, StoredLessons};
pub use roll::{MemberId, OPENER, Player, ROOM_SIZE};
pub use settings::{Mode, Setting, Settings};
pub use state::{Context, Room, RoomKind};
pub use stored::{Boards, ClassMarks, LargeParts};
pub use supply::MOST_ENTRIES;
pub use time::Moment;
pub use view::{BoardView, Listing, MemberStatus, PhaseView, RoomView, TeamsView, Timing, Turn};
