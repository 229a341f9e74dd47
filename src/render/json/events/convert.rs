//! The JSON fields for each event of solo play and of rooms.

use super::{Arrival, EventFields, convert_homework};
use crate::game::{Game, LetterVerdict, Verdict};
use crate::hub::HubError;
use crate::render::json::{homework, room};
use crate::render::{goodbyes, gradebook, help, reasons};
use crate::room::{Notice, RoomView, Start};
use crate::rules::{Removal, Settings};
use crate::school::{Report, ReportForm};
use crate::session::{CommandError, Event, View};

impl<'a> EventFields<'a> {
    /// The JSON form of `event`.
    pub fn new(event: &'a Event, view: &'a View) -> Self {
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
                caveats,
            } => Self::Added {
                entries: *entries,
                repeat: *is_repeat,
                number: *number,
                warnings: caveats,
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
            Event::Homework(event) => {
                convert_homework::event_fields(event, view.homework.as_deref())
            }
            Event::Notice(notice) => Self::of_notice(notice),
            Event::Refused(error) => {
                let (code, message) = reasons::command_error(error, view);
                let removed = match error {
                    CommandError::Hub(HubError::Removed(why)) => Some(room::removal_name(*why)),
                    _ => None,
                };
                Self::Error {
                    code,
                    message,
                    removed,
                }
            }
            Event::Goodbye(close_reason, _) => {
                let (code, message) = goodbyes::code_and_text(*close_reason);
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
