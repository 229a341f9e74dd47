//! Homework as plain values: the teacher's `assignment`, each `pupil`'s progress through it, the
//! `register` of who has joined, and their `report`.
//!
//! A room has one deal and a clock that stops. Homework has a queue for each pupil, and a real date.
//! Nothing here locks, waits or reads a clock.

mod assignment;
mod pupil;
mod register;
mod report;

pub use assignment::{Assignment, Entry, EntryNumber, MOST_WORDS, SETTINGS};
pub use pupil::{Learning, Progress, Pupil};
pub use register::Register;
pub use report::report;
