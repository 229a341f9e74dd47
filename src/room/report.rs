//! What a host can read afterwards: how each player did, and each word.

use std::collections::{HashMap, VecDeque};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::roll::member::Member;
use super::{Denial, MemberId, Name, Room};
use crate::game::{Board, Outcome};

/// The gradebook has a column for each of this many rounds.
const ROUNDS_WITH_MARKS: usize = 100;
/// Beyond those, a round's totals are kept while both of these bounds hold.
const MOST_ROUNDS: usize = 1000;
const MOST_TEXT: usize = 64 * 1024;

/// How one player did in one round.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub is_solved: bool,
    pub misses: u32,
}

/// A finished round.
#[derive(Clone, Serialize, Deserialize)]
pub struct PastRound {
    puzzle: String,
    pub played: usize,
    pub solved: usize,
    misses: u64,
    marks: Vec<(MemberId, Mark)>,
}

impl PastRound {
    /// A round of `puzzle` in which the players got these `marks`. On a `shared` board its misses
    /// are everyone's, and a class at one screen is one player.
    pub fn new(puzzle: &str, marks: Vec<(MemberId, Mark)>, shared: Option<&Board>) -> Self {
        let of_board = |board: &Board| Mark {
            is_solved: board.outcome() == Some(Outcome::Won),
            misses: board.misses(),
        };
        let counted: Vec<_> = match shared {
            Some(board) => vec![of_board(board); marks.len().max(1)],
            None => marks.iter().map(|(_, mark)| *mark).collect(),
        };
        Self {
            puzzle: puzzle.into(),
            played: counted.len(),
            solved: counted.iter().filter(|mark| mark.is_solved).count(),
            misses: counted.iter().map(|mark| u64::from(mark.misses)).sum(),
            marks,
        }
    }
}

/// A room's finished rounds, the oldest first.
#[derive(Clone, Default)]
pub struct History {
    rounds: VecDeque<PastRound>,
    /// The length of their puzzles together, and the number of their marks.
    text: usize,
    marks: usize,
}

impl History {
    /// Adds a round, and lets go of what is past the bounds.
    pub fn add(&mut self, round: PastRound) {
        (self.text, self.marks) = (
            self.text + round.puzzle.len(),
            self.marks + round.marks.len(),
        );
        self.rounds.push_back(round);
        if let Some(old) = self.rounds.iter_mut().nth_back(ROUNDS_WITH_MARKS) {
            self.marks -= std::mem::take(&mut old.marks).len();
        }
        while self.rounds.len() > ROUNDS_WITH_MARKS
            && (self.rounds.len() > MOST_ROUNDS || self.text > MOST_TEXT)
        {
            self.text -= self.rounds.pop_front().map_or(0, |old| old.puzzle.len());
        }
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        self.text
            + self.rounds.len() * size_of::<PastRound>()
            + self.marks * size_of::<(MemberId, Mark)>()
    }

    /// The numbers that are summed for each word.
    pub(super) fn counts(&self) -> impl Iterator<Item = u64> {
        self.rounds
            .iter()
            .flat_map(|round| [round.played as u64, round.solved as u64, round.misses])
    }

    /// Each word's totals, the hardest first.
    fn words(&self) -> Vec<WordLine> {
        let (mut words, mut places) = (Vec::new(), HashMap::new());
        for round in self.rounds.iter().filter(|round| round.played > 0) {
            let place = *places.entry(&round.puzzle).or_insert_with(|| {
                words.push(WordLine {
                    puzzle: round.puzzle.clone(),
                    played: 0,
                    solved: 0,
                    misses: 0,
                });
                words.len() - 1
            });
            let word: &mut WordLine = &mut words[place];
            word.played += round.played;
            word.solved += round.solved;
            word.misses += round.misses;
        }
        let share = |word: &WordLine| word.solved as f64 / word.played as f64;
        words.sort_by(|a, b| {
            share(a)
                .total_cmp(&share(b))
                .then(b.average_misses().total_cmp(&a.average_misses()))
        });
        words
    }
}

impl Serialize for History {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.rounds.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for History {
    fn deserialize<D: Deserializer<'de>>(stored: D) -> Result<Self, D::Error> {
        let mut history = Self::default();
        Vec::deserialize(stored)?
            .into_iter()
            .for_each(|round| history.add(round));
        Ok(history)
    }
}

/// The host's report.
pub struct Report {
    /// In order of arrival.
    pub players: Vec<PlayerLine>,
    /// The hardest first.
    pub words: Vec<WordLine>,
    /// The puzzles that the players' marks are for, the oldest first.
    pub rounds: Vec<String>,
}

/// One player's totals since they came.
pub struct PlayerLine {
    pub number: MemberId,
    /// The name that they typed or, where names are shown, went by.
    pub name: Option<Name>,
    /// What the others saw in its place.
    pub alias: Option<Name>,
    pub has_left: bool,
    pub played: u32,
    pub solved: u32,
    pub misses: u32,
    pub score: u64,
    /// For each of the report's rounds, if they played it.
    pub marks: Vec<Option<Mark>>,
}

/// One word's totals.
pub struct WordLine {
    pub puzzle: String,
    pub played: usize,
    pub solved: usize,
    misses: u64,
}

impl WordLine {
    /// Misses for each who played it.
    pub fn average_misses(&self) -> f64 {
        self.misses as f64 / self.played as f64
    }
}

impl Room {
    /// The report, for the host. It has nothing of the round in progress.
    pub fn report(&self, id: MemberId) -> Result<Report, Denial> {
        let is_hidden = self.settings.hides_names;
        self.require_right_to_names(id)?;
        let rounds = &self.history.rounds;
        let rounds = rounds.range(rounds.len().saturating_sub(ROUNDS_WITH_MARKS)..);
        let line = |member: &Member| {
            let typed = member.player.name.clone().filter(|_| !member.is_renaming);
            let name = typed.or_else(|| (!is_hidden).then(|| member.shown.clone()));
            PlayerLine {
                number: member.id,
                alias: Some(member.shown.clone())
                    .filter(|shown| is_hidden || name.as_ref() != Some(shown)),
                name,
                has_left: self.member(member.id).is_err(),
                played: member.in_all.played,
                solved: member.in_all.solved,
                misses: member.in_all.misses,
                score: member.in_all.score,
                marks: vec![None; rounds.len()],
            }
        };
        let is_player = |member: &&Member| {
            member.id != id || member.in_all.played > 0 || !self.settings.host_watches
        };
        let mut players: Vec<_> = self
            .members
            .iter()
            .chain(&self.former)
            .filter(is_player)
            .map(line)
            .collect();
        players.sort_by_key(|player| player.number);
        for (column, round) in rounds.clone().enumerate() {
            for (number, mark) in &round.marks {
                if let Ok(row) = players.binary_search_by_key(number, |player| player.number) {
                    players[row].marks[column] = Some(*mark);
                }
            }
        }
        Ok(Report {
            players,
            words: self.history.words(),
            rounds: rounds.map(|round| round.puzzle.clone()).collect(),
        })
    }
}
