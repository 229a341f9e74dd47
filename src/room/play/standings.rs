//! Who ranks where, after a round or a match.

use std::cmp::Reverse;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::room::MemberId;
use crate::room::members::Member;
use crate::rules::Mode;
use crate::rules::settings::Standings;
use crate::school::Name;

/// How many lines the top standings have.
const TOP: usize = 5;

/// Why a round ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    /// Everyone who was there had finished.
    Over,
    OutOfTime,
    Stopped,
}

/// The end of a round.
#[derive(Clone, Serialize, Deserialize)]
pub struct Results {
    pub round: u64,
    pub mode: Mode,
    pub answer: String,
    pub clue: Option<String>,
    pub ending: Ending,
    /// How many played it, and how many of them solved it.
    pub played: usize,
    pub solved: usize,
    /// How many spelt it right at once, if it was spelt.
    pub spelt: Option<usize>,
    /// Those who rank, in order, then the others who played.
    pub standings: Arc<[Standing]>,
    /// Whether the settings may have left lines out of them.
    pub is_abridged: bool,
    /// Whether a match goes on after it.
    pub is_followed: bool,
    /// Whether the clue is the entry's own, and not the name of its list.
    pub has_own_clue: bool,
    /// As in a [`Ranking`], once it is cut down for one member.
    #[serde(skip)]
    pub more_tied: usize,
}

/// The lines of some standings that one member may see.
#[derive(Clone)]
pub struct Ranking {
    pub lines: Arc<[Standing]>,
    /// How many are left out although they rank with the last of the top.
    pub more_tied: usize,
}

/// One player's line of the results of a round or a match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub number: MemberId,
    pub name: Name,
    /// From 1. In a round, only those who scored have one.
    pub rank: Option<usize>,
    pub misses: u32,
    pub points: u64,
    /// The running score, these points included.
    pub score: u64,
}

impl Standing {
    /// The line of `member`, whose score has these `points` in it.
    pub fn of(member: &Member, rank: Option<usize>, misses: u32, points: u64) -> Self {
        Self {
            number: member.id,
            name: member.shown.clone(),
            rank,
            misses,
            points,
            score: member.in_match.score,
        }
    }

    /// The lines of `players` at the end of a match.
    pub fn of_match(mut players: Vec<&Member>, shares_ties: bool) -> Arc<[Self]> {
        players.sort_by_key(|member| (Reverse(member.in_match.score), member.in_match.misses));
        let scores: Vec<_> = players.iter().map(|member| member.in_match.score).collect();
        let ranked = players.into_iter().zip(ranks(&scores, shares_ties));
        ranked
            .map(|(member, rank)| {
                Self::of(
                    member,
                    Some(rank),
                    member.in_match.misses,
                    member.in_match.score,
                )
            })
            .collect()
    }
}

impl Ranking {
    /// The lines of `standings` that are `shown` to the member `id`. Nobody with no points is among
    /// the top.
    pub fn seen_by(standings: &Arc<[Standing]>, shown: Standings, id: MemberId) -> Self {
        let max = match shown {
            Standings::All => {
                return Self {
                    lines: Arc::clone(standings),
                    more_tied: 0,
                };
            }
            Standings::Top => TOP,
            Standings::None => 0,
        };
        let scorers = standings.iter().take(max).filter(|line| line.points > 0);
        let (top, rest) = standings.split_at(scorers.count());
        let is_tied = |line: &&Standing| top.last().is_some_and(|last| last.rank == line.rank);
        let members_line = rest.iter().find(|line| line.number == id);
        let tied = rest.iter().take_while(is_tied);
        Self {
            lines: top.iter().chain(members_line).cloned().collect(),
            more_tied: tied.filter(|line| line.number != id).count(),
        }
    }
}

impl Results {
    /// The results with only the standings that are `shown` to the member `id`.
    pub fn seen_by(self: &Arc<Self>, shown: Standings, id: MemberId) -> Arc<Self> {
        let Ranking { lines, more_tied } = Ranking::seen_by(&self.standings, shown, id);
        if Arc::ptr_eq(&lines, &self.standings) {
            Arc::clone(self)
        } else {
            Arc::new(Self {
                standings: lines,
                is_abridged: true,
                more_tied,
                ..Self::clone(self)
            })
        }
    }
}

/// The rank of each of `scores`, which descend.
pub fn ranks(scores: &[u64], shares_ties: bool) -> impl Iterator<Item = usize> {
    scores.iter().enumerate().map(move |(index, score)| {
        if shares_ties {
            scores.partition_point(|other| other > score) + 1
        } else {
            index + 1
        }
    })
}
