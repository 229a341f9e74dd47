//! Each event's name, and the fields that only it has.

mod convert;
mod convert_homework;

use serde::Serialize;

use super::{homework, report, room};
use crate::game::Caveat;
use crate::render::gradebook;
use crate::room::RoomView;
use crate::school::{Aids, Name};
use crate::stored::is_default;
use crate::token::Token;

/// An event as JSON has it: its name, and the fields that only it has.
#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum EventFields<'a> {
    Hit {
        count: usize,
        letter: &'a str,
    },
    Miss {
        letter: &'a str,
    },
    Repeat {
        letter: &'a str,
    },
    Hint {
        letter: &'a str,
    },
    Shown {
        word: &'a str,
    },
    RightAnswer,
    WrongAnswer,
    RepeatedAnswer,
    GaveUp,
    RightSpelling,
    WrongSpelling,
    Dealt,
    Menu {
        games: Vec<&'static str>,
    },
    Lists {
        current: Option<&'a str>,
        lists: Vec<&'a str>,
    },
    ListChosen {
        current: &'a str,
    },
    Help {
        lines: Vec<&'static str>,
    },
    Stats {
        average_misses: f64,
        rounds: u32,
        streak: u32,
        wins: u32,
    },
    Challenge {
        code: String,
    },
    Json,
    Pong,
    About {
        keep_days: Option<u16>,
        needs_key: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        contact: Option<&'a String>,
    },
    Name {
        name: Option<&'a Name>,
        alias: Option<&'a Name>,
    },
    Settings {
        settings: room::Settings,
    },
    Token {
        token: String,
    },
    Resumed {
        name: Option<&'a Name>,
        alias: Option<&'a Name>,
        room: Option<room::Room<'a>>,
    },

    #[serde(rename = "resumed")]
    CardShown {
        name: &'a Name,
        alias: (),
        room: (),
        #[serde(skip_serializing_if = "is_default")]
        aids: Aids,
    },
    Work {
        items: Vec<homework::Work<'a>>,
        #[serde(skip_serializing_if = "is_default")]
        aids: Aids,
    },
    PupilAdded {
        number: u64,
        name: &'a Name,
        token: String,
    },
    Guests {
        admitted: bool,
    },

    RoomOpened {
        code: Option<String>,
        #[serde(flatten)]
        arrival: Arrival<'a>,
    },
    Joined(Arrival<'a>),
    Who {
        room: room::Room<'a>,
    },
    Watching {
        room: room::Room<'a>,
    },
    Room {
        room: room::Room<'a>,
    },
    RoomChanged {
        room: room::Room<'a>,
    },
    Added {
        entries: usize,
        repeat: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        number: Option<u32>,
        warnings: &'a [Caveat],
    },
    Cleared {
        entries: usize,
    },
    Report(report::Report<'a>),
    #[serde(rename = "report")]
    Gradebook {
        csv: String,
    },
    #[serde(rename = "report")]
    Cells {
        #[serde(flatten)]
        report: report::Report<'a>,
        cells: gradebook::Rows<'a>,
    },
    Kicked {
        code: Option<String>,
        name: &'a Name,
    },
    Stopped,
    Passed,
    ClockHeld,
    ClockReleased,
    TeamChanged,
    PlayerMoved {
        name: &'a Name,
        to: u32,
    },
    LessonEnded,
    Erased {
        name: &'a Name,
    },
    Admitted {
        count: usize,
    },
    Swept {
        removed: usize,
    },
    Checked {
        found: bool,
        removed: Option<&'static str>,
    },
    Left,
    Removed,
    Closed,

    Arrived {
        name: &'a Name,
        number: u64,
        players: usize,
    },
    Started {
        racers: usize,
        round: u64,
        rounds: Option<u16>,
        seconds: Option<u16>,
        settings: room::Settings,
    },
    Solved {
        name: &'a Name,
        solver_misses: Option<u32>,
    },
    Moved(room::Move<'a>),
    TurnPassed,
    Finished(room::Results<'a>),
    MatchOver {
        standings: Vec<room::Standing<'a>>,
        more_tied: usize,
    },
    Hosting,
    HostReturned,

    HomeworkOpened {
        code: Option<String>,
        token: Option<String>,
    },
    #[serde(rename = "joined")]
    JoinedHomework {
        name: Option<&'a Name>,
        alias: (),
        token: Option<String>,
        room: (),
    },
    Homework,
    Look,
    AttemptTaken,
    TestEnded,
    HomeworkDone {
        results: Vec<homework::Learning<'a>>,
    },
    Words {
        entries: Vec<homework::Entry<'a>>,
    },
    EntryReplaced {
        number: u32,
        corrected: bool,
    },
    AnswerAccepted {
        number: u32,
    },
    AnswerRejected {
        number: u32,
    },
    EntryRestored {
        number: u32,
    },
    EntryRemoved {
        number: u32,
    },

    Error {
        code: &'static str,
        message: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        removed: Option<&'static str>,
    },
    Goodbye {
        code: &'static str,
        message: &'static str,
    },
}

/// What a player is told on entering a room.
#[derive(Serialize)]
pub struct Arrival<'a> {
    name: &'a Name,
    alias: Option<&'a Name>,
    token: Option<String>,
    room: room::Room<'a>,
}

impl<'a> Arrival<'a> {
    /// An arrival in `room`, of a player who may have a `token`.
    fn new(room: &'a RoomView, token: Option<Token>) -> Self {
        Self {
            name: &room.name,
            alias: room.alias.as_ref(),
            token: token.map(|token| token.to_string()),
            room: room.into(),
        }
    }
}
