//! Each event's name, and the fields that only it has.

use serde::Serialize;

use super::{homework, report, room};
use crate::game::{Doubt, Game, LetterVerdict, Verdict};
use crate::hub::NoPlace;
use crate::room::{Notice, RoomView, Start};
use crate::rules::{Removal, Settings};
use crate::school::{Aids, Name, Report, ReportForm};
use crate::session::{Event, Refusal, View};
use crate::stored::is_default;
use crate::token::Token;
use crate::voice::{farewells, gradebook, help, reasons};

/// What happened.
#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Happening<'a> {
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
        warnings: &'a [Doubt],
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

impl<'a> Happening<'a> {
    /// The JSON form of `event`.
    pub fn of(event: &'a Event, view: &'a View) -> Self {
        let code = |room: &RoomView| room.code.map(|code| code.to_string());
        match event {
            Event::Guessed { typed, verdict } => Self::of_guess(typed, *verdict),
            Event::Hinted { letter } => Self::Hint { letter },
            Event::Shown(word) => Self::Shown { word },
            Event::Dealt => Self::Dealt,
            Event::Menu => Self::Menu {
                games: Game::ALL.map(|game| game.rules().name).into(),
            },
            Event::Lists { library, current } => Self::Lists {
                current: current.as_deref(),
                lists: library.lists().iter().map(|list| list.name()).collect(),
            },
            Event::ListChosen(current) => Self::ListChosen { current },
            Event::Help(topic) => Self::Help {
                lines: help::lines(*topic),
            },
            Event::Stats(record) => Self::Stats {
                average_misses: record.average_misses(),
                rounds: record.rounds,
                streak: record.streak,
                wins: record.wins,
            },
            Event::Challenge(code) => Self::Challenge {
                code: code.to_string(),
            },
            Event::Json => Self::Json,
            Event::Pong => Self::Pong,
            Event::Named { name, alias } => Self::Name {
                name: name.as_ref(),
                alias: alias.as_ref(),
            },
            Event::Settings { values, .. } => Self::Settings {
                settings: room::settings(values.iter().cloned()),
            },
            Event::Token { token, .. } => Self::Token {
                token: token.to_string(),
            },
            Event::Resumed { name, room } => Self::Resumed {
                name: name.as_ref(),
                alias: room.as_ref().and_then(|room| room.alias.as_ref()),
                room: room.as_deref().map(Into::into),
            },
            Event::CardShown(name, aids) => Self::CardShown {
                name,
                alias: (),
                room: (),
                aids: *aids,
            },
            Event::Work(work) => Self::Work {
                items: homework::work(work),
                aids: work.aids,
            },
            Event::PupilAdded { number, name, card } => Self::PupilAdded {
                number: *number,
                name,
                token: card.to_string(),
            },
            &Event::Guests(admitted) => Self::Guests { admitted },
            Event::RoomOpened { room, token } => Self::RoomOpened {
                code: code(room),
                arrival: Arrival::new(room, *token),
            },
            Event::Joined { room, token } => Self::Joined(Arrival::new(room, *token)),
            Event::Who(room) => Self::Who {
                room: (&**room).into(),
            },
            Event::Watching(room) => Self::Watching {
                room: (&**room).into(),
            },
            Event::RoomChanged(room) => Self::RoomChanged {
                room: (&**room).into(),
            },
            Event::Started(start, settings) => Self::of_start(start, settings),
            Event::Stopped => Self::Stopped,
            Event::About(about) => Self::About {
                keep_days: about.keep_days,
                needs_key: about.needs_key,
                contact: about.contact.as_deref(),
            },
            Event::LessonEnded => Self::LessonEnded,
            Event::Erased(name) => Self::Erased { name },
            Event::Passed => Self::Passed,
            Event::Held(true) => Self::ClockHeld,
            Event::Held(false) => Self::ClockReleased,
            Event::MovedToTeam(name, team) => Self::PlayerMoved {
                name,
                to: team.number(),
            },
            &Event::Admitted(count) => Self::Admitted { count },
            Event::Swept(count) => Self::Swept { removed: *count },
            Event::Checked { is_found, removal } => Self::Checked {
                found: *is_found,
                removed: removal.map(room::removal_name),
            },
            Event::Added {
                entries,
                is_repeat,
                number,
                doubts,
            } => Self::Added {
                entries: *entries,
                repeat: *is_repeat,
                number: *number,
                warnings: doubts,
            },
            Event::Cleared => Self::Cleared { entries: 0 },
            Event::Report { report, form } => Self::of_report(report, *form),
            Event::Kicked { name, room } => Self::Kicked {
                code: code(room),
                name,
            },
            Event::Left { .. } => Self::Left,
            Event::Removed(Removal::Kicked | Removal::NoShow | Removal::Erased) => Self::Removed,
            Event::Removed(Removal::Closed) => Self::Closed,
            Event::Homework(event) => homework::happening(event, view.homework.as_deref()),
            Event::Heard(notice) => Self::of_notice(notice),
            Event::Refused(refusal) => {
                let (code, message) = reasons::refusal(refusal, view);
                let removed = match refusal {
                    Refusal::NoPlace(NoPlace::Removed(why)) => Some(room::removal_name(*why)),
                    _ => None,
                };
                Self::Error {
                    code,
                    message,
                    removed,
                }
            }
            Event::Goodbye(farewell, _) => {
                let (code, message) = farewells::farewell(*farewell);
                Self::Goodbye { code, message }
            }
        }
    }

    /// A `report` in this `form`.
    pub fn of_report(report: &'a Report, form: ReportForm) -> Self {
        match form {
            ReportForm::Plain => Self::Report(report.into()),
            ReportForm::Csv => Self::Gradebook {
                csv: gradebook::csv(report),
            },
            ReportForm::Cells => Self::Cells {
                report: report.into(),
                cells: gradebook::rows(report),
            },
        }
    }

    /// How a guess fared, which may be of one `letter`.
    fn of_guess(letter: &'a str, verdict: Verdict) -> Self {
        match verdict {
            Verdict::Letter(LetterVerdict::Hit(count)) => Self::Hit { count, letter },
            Verdict::Letter(LetterVerdict::Miss) => Self::Miss { letter },
            Verdict::Letter(LetterVerdict::Repeat) => Self::Repeat { letter },
            Verdict::RightAnswer => Self::RightAnswer,
            Verdict::WrongAnswer => Self::WrongAnswer,
            Verdict::RepeatedAnswer => Self::RepeatedAnswer,
            Verdict::GaveUp => Self::GaveUp,
            Verdict::RightSpelling => Self::RightSpelling,
            Verdict::WrongSpelling => Self::WrongSpelling,
        }
    }

    /// The start of a room's round.
    fn of_start(
        &Start {
            racers,
            round,
            rounds,
            seconds,
            ..
        }: &Start,
        settings: &Settings,
    ) -> Self {
        Self::Started {
            racers,
            round,
            rounds,
            seconds,
            settings: room::settings(settings.values()),
        }
    }

    /// A room's notice.
    fn of_notice(notice: &'a Notice) -> Self {
        match notice {
            Notice::Arrived {
                number,
                name,
                players,
            } => Self::Arrived {
                name,
                number: *number,
                players: *players,
            },
            Notice::Started(start, settings) => Self::of_start(start, settings),
            Notice::Solved { name, misses } => Self::Solved {
                name,
                solver_misses: *misses,
            },
            Notice::Moved(made) => Self::Moved((&**made).into()),
            Notice::TurnPassed => Self::TurnPassed,
            Notice::Finished(results) => Self::Finished((&**results).into()),
            Notice::MatchOver(ranking) => Self::MatchOver {
                standings: room::standings(&ranking.lines),
                more_tied: ranking.more_tied,
            },
            Notice::LessonEnded => Self::LessonEnded,
            Notice::TeamChanged => Self::TeamChanged,
            Notice::Held(true) => Self::ClockHeld,
            Notice::Held(false) => Self::ClockReleased,
            Notice::Hosting => Self::Hosting,
            Notice::HostReturned => Self::HostReturned,
            Notice::Changed(room) => Self::Room {
                room: (&**room).into(),
            },
        }
    }
}
