//! The records of version 1, frozen. There a struct's fields are in order and have no names. Each
//! type here reads that, and writes what format 2 has, so none depends on today's rooms or games.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::code::RoomCode;
use crate::records::version_3::LESSONS;
use crate::records::{Keys, MAIN, OWN_LIST};
use crate::store::Change;
use crate::stored::encode;
use crate::token::Token;

/// A value that is the same in both formats.
type Same = Value;

/// Declares structs whose fields are the same in both formats, apart from having names.
macro_rules! named {
    ($($name:ident { $($(#[$rule:meta])* $field:ident: $kind:ty),* $(,)? })*) => {$(
        #[derive(Clone, Serialize, Deserialize)]
        pub struct $name { $($(#[$rule])* $field: $kind),* }
    )*};
}

named! {
    Player { name: Same, solo: Solo }
    Solo {
        stage: Same, game: Same, list: Same, keeps_list: Same, misses: Same, board: Option<Board>,
        day: Same, deck: Deck, dailies: Vec<Daily>, record: Record, #[serde(default)] step: u64,
    }
    Deck { piles: Vec<Pile> }
    Pile { list: Same, order: Shuffle, dealt: Same }
    Shuffle { key: Same, size: Same }
    Daily { day: Same, game: Same, list: Same, is_solved: Same, misses: Same, hints: Same, puzzle: Same }
    Record { rounds: Same, wins: Same, streak: Same, misses: Same }
    Settings {
        mode: Same, host_watches: Same, seconds: Same, misses: Same, rounds: Same, hides_names: Same,
        standings: Same, shares_ties: Same, is_locked: Same, accents: Same,
    }
    Member {
        id: u64, player: Player, shown: Same, is_renaming: Same, away_since: Same,
        #[serde(skip_serializing)] board: Option<Board>,
        part: Option<Part>, in_match: StoredAmounts, in_all: StoredAmounts,
    }
    Part { has_guessed: Same, misses: Same, points: u64, solved_after: Same }
    StoredAmounts { played: u32, solved: Same, misses: Same, score: u64 }
    Round {
        start: Start, board: Board, watcher: Same, clock: Option<Countdown>, is_stopped: Same,
        solvers: Same, grace: Option<Countdown>, turn: Same, last_move: Option<Move>,
    }
    Start { round: Same, rounds: Same, racers: Same, mode: Same, seconds: Same }
    Move { number: Same, name: Same, verdict: Same, letter: Same }
    Results {
        round: Same, mode: Same, answer: Same, clue: Same, ending: Same, played: Same, solved: Same,
        standings: Vec<Standing>, is_abridged: Same, is_followed: Same,
        #[serde(default)] has_own_clue: bool,
    }
    Standing { number: Same, name: Same, rank: Same, misses: Same, points: Same, score: Same }
    PastRound { puzzle: Same, played: Same, solved: Same, misses: Same, marks: Vec<(u64, Mark)> }
    Mark { is_solved: Same, misses: Same }
}

#[derive(Clone, Serialize, Deserialize)]
enum Countdown {
    Running { until: u64 },
    Still { left: std::time::Duration },
}

#[derive(Serialize, Deserialize)]
enum Phase {
    Lobby,
    Round(Box<Round>),
    Pause(Countdown),
    Final(Vec<Standing>),
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(into = "NewBoard")]
struct Board {
    game: Same,
    lives: Same,
    puzzle: Same,
    typed: Same,
    last_wrong_answer: Same,
    tries: Same,
    misses: Same,
    hints: Same,
    outcome: Same,
    is_sealed: Same,
}

#[derive(Deserialize)]
struct Room {
    code: RoomCode,
    kind: Same,
    settings: Settings,
    game: Same,
    list: Same,
    deck: Deck,
    members: Vec<Member>,
    former: Vec<Member>,
    host: u64,
    arrivals: u64,
    _arrivals_paid: IgnoredAny,
    last_alias: u16,
    phase: Phase,
    round_number: u64,
    last_turn: u64,
    results: Option<Results>,
    large_board: u32,
    #[serde(default)]
    turn_order: Vec<u64>,
}

/// A resumable solo place's record.
#[derive(Deserialize)]
pub struct ResumableSolo {
    _network: IgnoredAny,
    _away_since: IgnoredAny,
    token: Token,
    player: Player,
}

/// A room's own record.
#[derive(Deserialize)]
pub struct KeptRoom {
    _network: IgnoredAny,
    _abandoned_since: IgnoredAny,
    tokens: BTreeMap<u64, Token>,
    room: Room,
}

/// A room's own list: its entries, and how many have been dealt.
pub type OwnList = (Vec<Same>, Same);

/// A holder's main record in format 2.
#[derive(Serialize)]
enum Main {
    Solo {
        token: Token,
        player: Box<Player>,
    },
    Room {
        tokens: BTreeMap<u64, Token>,
        room: Value,
        boards: Option<Box<Boards>>,
    },
}

/// The members' boards in format 2.
#[derive(Serialize)]
struct Boards {
    any: Board,
    moves: BTreeMap<u64, Value>,
}

/// A lesson in format 2.
#[derive(Serialize)]
struct Lesson {
    number: u32,
    date: u64,
    title: &'static str,
    rounds: Vec<PastRound>,
    totals: BTreeMap<u64, StoredAmounts>,
}

/// A board in format 2.
#[derive(Serialize)]
struct NewBoard {
    game: Same,
    lives: Same,
    puzzle: Same,
    moves: Value,
}

impl From<Board> for NewBoard {
    fn from(board: Board) -> Self {
        Self {
            moves: json!({
                "typed": board.typed, "last_wrong_answer": board.last_wrong_answer,
                "tries": board.tries, "misses": board.misses, "hints": board.hints,
                "outcome": board.outcome, "is_sealed": board.is_sealed,
            }),
            game: board.game,
            lives: board.lives,
            puzzle: board.puzzle,
        }
    }
}

impl ResumableSolo {
    /// The change that saves it in the new format.
    pub fn converted(self) -> Change {
        let main = Main::Solo {
            token: self.token,
            player: self.player.into(),
        };
        Change {
            is_casual: true,
            keys: Some(Keys::of_solo(self.token).to_rows()),
            written: vec![(MAIN, encode(&main))],
            ..Change::default()
        }
    }
}

impl KeptRoom {
    /// The change that saves it with its `own_list`. Its `rounds` become one lesson, at `date`.
    pub fn converted(self, own_list: OwnList, rounds: Vec<PastRound>, date: u64) -> Change {
        let Self { tokens, room, .. } = self;
        let has_lesson = !rounds.is_empty() || matches!(room.phase, Phase::Round(_));
        let keys = Keys {
            code: Some(room.code),
            tokens: tokens.values().copied().collect(),
            kicked: Vec::new(),
        };
        let main = Main::Room {
            tokens,
            room: room.converted(has_lesson.then_some(date)),
            boards: room.boards().map(Box::new),
        };
        let mut written = vec![(MAIN, encode(&main))];
        if !own_list.0.is_empty() {
            written.push((OWN_LIST, encode(&own_list)));
        }
        if has_lesson {
            let lesson = Lesson {
                number: 1,
                date,
                title: "Earlier rounds",
                rounds,
                totals: room.totals(),
            };
            written.push((LESSONS + 1, encode(&lesson)));
        }
        let is_class = room.kind == "Class";
        Change {
            is_class,
            is_casual: !is_class,
            keys: Some(keys.to_rows()),
            written,
            ..Change::default()
        }
    }
}

impl Room {
    /// The room in format 2, with a lesson going on if that has a `lesson_date`.
    fn converted(&self, lesson_date: Option<u64>) -> Value {
        json!({
            "code": self.code, "kind": self.kind, "host": self.host, "settings": self.settings,
            "roll": {
                "members": self.members, "former": self.former, "arrivals": self.arrivals,
                "turn_order": self.turn_order(), "last_alias": self.last_alias,
            },
            "supply": { "game": self.game, "list": self.list, "deck": self.deck },
            "play": {
                "phase": self.phase, "round_number": self.round_number, "results": self.results,
                "large_board": self.large_board,
            },
            "history": { "count": u32::from(lesson_date.is_some()), "last_round": lesson_date },
        })
    }

    /// The members' boards, if any has one.
    fn boards(&self) -> Option<Boards> {
        let boards = self
            .members
            .iter()
            .filter_map(|member| Some((member.id, member.board.as_ref()?)));
        let moves = boards
            .clone()
            .map(|(id, board)| (id, NewBoard::from(board.clone()).moves));
        Some(Boards {
            any: boards.clone().next()?.1.clone(),
            moves: moves.collect(),
        })
    }

    /// The queue for a turn. Without one, turns went in order of arrival.
    fn turn_order(&self) -> Vec<u64> {
        let ids = self.members.iter().map(|member| member.id);
        let (before, after): (Vec<_>, _) = ids.partition(|&id| id <= self.last_turn);
        if self.turn_order.is_empty() {
            [after, before].concat()
        } else {
            self.turn_order.clone()
        }
    }

    /// Each player's totals in the rounds that have finished.
    fn totals(&self) -> BTreeMap<u64, StoredAmounts> {
        let players = self
            .members
            .iter()
            .chain(&self.former)
            .filter(|member| member.in_all.played > 0);
        let finished = |member: &Member| StoredAmounts {
            score: member
                .in_all
                .score
                .saturating_sub(member.part.as_ref().map_or(0, |part| part.points)),
            ..member.in_all.clone()
        };
        players
            .map(|member| (member.id, finished(member)))
            .collect()
    }
}
