//! One lesson's rounds and marks. It knows players by number, and holds no name.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use serde::{Deserialize, Serialize};

use crate::game::{Attempt, Board, Outcome};
use crate::room::roll::{Roll, Totals};
use crate::room::{MemberId, Mode};
use crate::school::{Date, Team, TeamLine};

/// The gradebook has a column for each of this many rounds.
pub const ROUNDS_WITH_MARKS: usize = 100;
/// Beyond those, a round's totals are kept while both of these bounds hold.
pub const MOST_ROUNDS: usize = 1000;
pub const MOST_TEXT: usize = 64 * 1024;

/// How one player did in one round.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoundMark {
    pub is_solved: bool,
    pub misses: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attempt: Option<Attempt>,
}

/// A finished round.
#[derive(Clone, Serialize, Deserialize)]
pub struct PastRound {
    pub puzzle: String,
    pub played: usize,
    pub solved: usize,
    pub misses: u64,
    pub marks: Vec<(MemberId, RoundMark)>,
    /// If it was spelt: how many were right at once, and its own clue.
    pub spelt: Option<usize>,
    pub clue: Option<String>,
}

impl PastRound {
    /// The round of `board`, in which the players got these `marks`. In turns the board's misses are
    /// everyone's, and a class at one screen is one player.
    pub fn new(board: &Board, mode: Mode, marks: &[(MemberId, RoundMark, u64)]) -> Self {
        let counted: Vec<_> = match mode {
            Mode::Turns => {
                vec![(board.outcome() == Some(Outcome::Won), board.misses()); marks.len().max(1)]
            }
            Mode::Race => marks
                .iter()
                .map(|(_, mark, _)| (mark.is_solved, mark.misses))
                .collect(),
        };
        let attempts = marks
            .iter()
            .filter_map(|(_, mark, _)| mark.attempt.as_ref());
        Self {
            puzzle: board.answer().unwrap_or_default().into(),
            played: counted.len(),
            solved: counted.iter().filter(|(is_solved, _)| *is_solved).count(),
            misses: counted.iter().map(|&(_, misses)| u64::from(misses)).sum(),
            marks: marks
                .iter()
                .map(|(id, mark, _)| (*id, mark.clone()))
                .collect(),
            spelt: board
                .is_spelt()
                .then(|| attempts.filter(|own| own.is_right).count()),
            clue: board
                .clue()
                .filter(|&clue| board.is_spelt() && clue != board.list().name())
                .map(String::from),
        }
    }

    /// The length of its puzzle and its clue.
    pub fn text_length(&self) -> usize {
        self.puzzle.len() + self.clue.as_ref().map_or(0, String::len)
    }
}

/// The rounds of one sitting.
#[derive(Clone, Serialize, Deserialize)]
pub struct Lesson {
    /// From 1.
    pub number: u32,
    /// When its first round began.
    pub date: Date,
    pub title: String,
    /// The oldest first.
    pub rounds: VecDeque<PastRound>,
    pub totals: BTreeMap<MemberId, Totals>,
    /// The last teams to play in it, and the team of each who played.
    #[serde(default)]
    pub teams: Vec<TeamLine>,
    #[serde(default)]
    pub team_of: BTreeMap<MemberId, Team>,
}

impl Lesson {
    /// A lesson with no rounds yet.
    pub(super) fn new(number: u32, date: Date, title: String) -> Self {
        Self {
            number,
            date,
            title,
            rounds: VecDeque::new(),
            totals: BTreeMap::new(),
            teams: Vec::new(),
            team_of: BTreeMap::new(),
        }
    }

    /// Adds a `round` with its `marks` and points. It lets go of what is past the bounds, and of the
    /// totals of anyone who is no longer on the `roll`.
    pub(super) fn add(
        &mut self,
        round: PastRound,
        marks: &[(MemberId, RoundMark, u64)],
        roll: &Roll,
    ) {
        for &(id, ref mark, points) in marks {
            let totals = self.totals.entry(id).or_default();
            totals.count_round(mark.is_solved, mark.misses);
            totals.score = totals.score.saturating_add(points);
        }
        let known = BTreeSet::from_iter(roll.everyone().map(|member| member.id));
        self.totals.retain(|id, _| known.contains(id));

        self.rounds.push_back(round);
        if let Some(old) = self.rounds.iter_mut().nth_back(ROUNDS_WITH_MARKS) {
            old.marks = Vec::new();
        }
        let mut text: usize = self.rounds.iter().map(PastRound::text_length).sum();
        while self.rounds.len() > ROUNDS_WITH_MARKS
            && (self.rounds.len() > MOST_ROUNDS || text > MOST_TEXT)
        {
            text -= self.rounds.pop_front().map_or(0, |old| old.text_length());
        }
    }

    /// Keeps the `teams` that have just played, if there are any, and who on the `roll` is in them.
    pub(super) fn note_teams(&mut self, teams: Vec<TeamLine>, roll: &Roll) {
        if !teams.is_empty() {
            let players = roll
                .everyone()
                .filter(|own| self.totals.contains_key(&own.id));
            self.team_of = players
                .filter_map(|own| Some((own.id, own.team?)))
                .collect();
            self.teams = teams;
        }
    }

    /// Takes a player's marks out. The words' totals stay.
    pub(super) fn erase(&mut self, id: MemberId) {
        self.totals.remove(&id);
        self.team_of.remove(&id);
        for round in &mut self.rounds {
            round.marks.retain(|(own, _)| *own != id);
        }
    }

    /// About how much memory it takes.
    pub(super) fn bytes(&self) -> usize {
        let of_round = |round: &PastRound| {
            let attempts = round
                .marks
                .iter()
                .filter_map(|(_, mark)| mark.attempt.as_ref());
            size_of::<PastRound>()
                + round.text_length()
                + size_of_val(&round.marks[..])
                + attempts.map(|attempt| attempt.text.len()).sum::<usize>()
        };
        size_of::<Self>()
            + self.totals.len() * size_of::<(MemberId, Totals)>()
            + self.team_of.len() * size_of::<(MemberId, Team)>()
            + self.rounds.iter().map(of_round).sum::<usize>()
    }
}
