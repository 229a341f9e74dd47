//! A room and its parts, as JSON has them.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::game::{LetterVerdict, Verdict};
use crate::room::{self, Ending, Listing, MemberStatus, PhaseView, RoomView};
use crate::rules::{Removal, RoomKind, Setting};
use crate::school::{self, Name};

/// Each setting's value, as it would be typed.
pub type Settings = BTreeMap<&'static str, String>;

/// The JSON form of the settings' `values`.
pub fn settings(values: impl Iterator<Item = (Setting, String)>) -> Settings {
    values
        .map(|(setting, value)| (setting.name(), value))
        .collect()
}

/// What JSON calls `phase`.
pub fn phase_name(phase: PhaseView) -> &'static str {
    match phase {
        PhaseView::Lobby => "lobby",
        PhaseView::Round => "round",
        PhaseView::Pause => "pause",
        PhaseView::Final => "final",
    }
}

/// What JSON calls `removal`.
pub fn removal_name(removal: Removal) -> &'static str {
    match removal {
        Removal::Kicked => "kicked",
        Removal::NoShow => "no_show",
        Removal::Erased => "erased",
        Removal::Closed => "closed",
    }
}

/// Everything that a page needs to draw a room.
#[derive(Serialize)]
pub struct Room<'a> {
    code: Option<String>,
    game: &'static str,
    list: &'a str,
    members: Vec<Member<'a>>,
    racing: bool,
    class: bool,
    you: u64,
    entries: usize,
    settings: Settings,
    phase: &'static str,
    round: u64,
    seconds_left: Option<u64>,
    counting: bool,
    turn: Option<u64>,
    last_move: Option<Move<'a>>,
    results: Option<Results<'a>>,
    final_standings: Option<Vec<Standing<'a>>>,
    final_more_tied: Option<usize>,
    rounds: Option<u16>,
    name_taken: bool,
    lesson: Option<u32>,
    lessons: u32,
    kicked: usize,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    needs_cards: bool,
    teams: Vec<Team>,
}

impl<'a> From<&'a RoomView> for Room<'a> {
    fn from(room: &'a RoomView) -> Self {
        let last = room.final_standings.as_ref();
        Self {
            code: room.code.map(|code| code.to_string()),
            game: room.game.rules().name,
            list: &room.list,
            members: room.members.iter().map(Into::into).collect(),
            racing: room.timing.phase == PhaseView::Round,
            class: room.kind == RoomKind::Class,
            you: room.you,
            entries: room.entries,
            settings: settings(room.settings.values()),
            phase: phase_name(room.timing.phase),
            round: room.round,
            seconds_left: room.timing.seconds_left,
            counting: room.timing.is_counting_down,
            turn: room.turn.as_ref().map(|turn| turn.number),
            last_move: room.last_move.as_deref().map(Into::into),
            results: room.results.as_deref().map(Into::into),
            final_standings: last.map(|ranking| standings(&ranking.lines)),
            final_more_tied: last.map(|ranking| ranking.more_tied),
            rounds: room.rounds,
            name_taken: room.is_name_taken,
            lesson: room.lesson,
            lessons: room.lessons,
            kicked: room.kicked,
            needs_cards: room.needs_cards,
            teams: teams(&room.teams),
        }
    }
}

/// One of a room's members.
#[derive(Serialize)]
struct Member<'a> {
    found: Option<usize>,
    letters: Option<usize>,
    misses: Option<u32>,
    name: &'a Name,
    number: u64,
    score: Option<u64>,
    status: &'static str,
    away: bool,
    no_show: bool,
    absent: bool,
    team: Option<u32>,
}

impl<'a> From<&'a Listing> for Member<'a> {
    fn from(member: &'a Listing) -> Self {
        let (status, found, letters) = match member.progress {
            MemberStatus::Waiting => ("waiting", None, None),
            MemberStatus::Watching => ("watching", None, None),
            MemberStatus::Guessing { found, letters } => ("guessing", Some(found), Some(letters)),
            MemberStatus::Spelling => ("spelling", None, None),
            MemberStatus::BeingRescued => ("guessing", None, None),
            MemberStatus::Solved => ("solved", None, None),
            MemberStatus::Out => ("out", None, None),
        };
        let Listing {
            misses,
            ref name,
            number,
            score,
            is_away: away,
            is_no_show: no_show,
            is_absent: absent,
            ..
        } = *member;
        Self {
            found,
            letters,
            misses,
            name,
            number,
            score,
            status,
            away,
            no_show,
            absent,
            team: member.team.map(school::Team::number),
        }
    }
}

/// One of a room's teams.
#[derive(Serialize)]
pub struct Team {
    number: u32,
    name: &'static str,
    score: f64,
}

/// The JSON form of `lines`.
pub fn teams(lines: &[school::TeamLine]) -> Vec<Team> {
    let team = |line: &school::TeamLine| Team {
        number: line.team.number(),
        name: line.team.name(),
        score: line.score.points(),
    };
    lines.iter().map(team).collect()
}

/// The fields that every object has in a room with teams.
#[derive(Serialize)]
pub struct TeamFields {
    teams: Vec<Team>,
    team: Option<u32>,
    turn_team: Option<u32>,
}

impl From<&room::TeamsView> for TeamFields {
    fn from(view: &room::TeamsView) -> Self {
        Self {
            teams: teams(&view.lines),
            team: view.viewers_team.map(school::Team::number),
            turn_team: view.turn.map(school::Team::number),
        }
    }
}

/// A guess on a shared board.
#[derive(Serialize)]
pub struct Move<'a> {
    number: u64,
    name: &'a Name,
    result: &'static str,
    letter: Option<&'a str>,
    count: Option<usize>,
}

impl<'a> From<&'a room::Move> for Move<'a> {
    fn from(made: &'a room::Move) -> Self {
        let (result, count) = match made.verdict {
            Verdict::Letter(LetterVerdict::Hit(count)) => ("hit", Some(count)),
            Verdict::Letter(_) => ("miss", None),
            Verdict::RightAnswer | Verdict::RightSpelling => ("right_answer", None),
            Verdict::WrongAnswer | Verdict::RepeatedAnswer | Verdict::WrongSpelling => {
                ("wrong_answer", None)
            }
            Verdict::GaveUp => ("gave_up", None),
        };
        Self {
            number: made.number,
            name: &made.name,
            result,
            letter: made.letter.as_deref(),
            count,
        }
    }
}

/// The end of a round.
#[derive(Serialize)]
pub struct Results<'a> {
    out_of_time: bool,
    round: u64,
    solution: &'a str,
    standings: Vec<Standing<'a>>,
    solution_clue: Option<&'a str>,
    stopped: bool,
    played: usize,
    solved: usize,
    more_tied: usize,
    solution_meaning: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    spelt_by: Option<usize>,
}

impl<'a> From<&'a room::Results> for Results<'a> {
    fn from(results: &'a room::Results) -> Self {
        Self {
            out_of_time: results.ending == Ending::OutOfTime,
            round: results.round,
            solution: &results.answer,
            standings: standings(&results.standings),
            solution_clue: results.clue.as_deref(),
            stopped: results.ending == Ending::Stopped,
            played: results.played,
            solved: results.solved,
            more_tied: results.more_tied,
            solution_meaning: results.clue.as_deref().filter(|_| results.has_own_clue),
            spelt_by: results.spelt,
        }
    }
}

/// One player's line of the standings.
#[derive(Serialize)]
pub struct Standing<'a> {
    misses: u32,
    name: &'a Name,
    number: u64,
    points: u64,
    rank: Option<usize>,
    score: u64,
}

/// The JSON form of `lines`.
pub fn standings(lines: &[room::Standing]) -> Vec<Standing<'_>> {
    lines
        .iter()
        .map(
            |&room::Standing {
                 number,
                 ref name,
                 rank,
                 misses,
                 points,
                 score,
             }| Standing {
                misses,
                name,
                number,
                points,
                rank,
                score,
            },
        )
        .collect()
}
