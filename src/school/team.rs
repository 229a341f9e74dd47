//! A team, and what it has scored.

use std::fmt;
use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

/// Each is a shape, so that a page need not tell teams apart by colour.
const NAMES: [&str; Team::MAX] = [
    "Circles",
    "Triangles",
    "Squares",
    "Stars",
    "Diamonds",
    "Hearts",
    "Moons",
    "Arrows",
];
/// Means are added up in parts this small, so that three thirds are shown as 1.
const PARTS_OF_A_POINT: u64 = 1_000_000;

/// One of a room's teams. It is stored as its number.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Team(u8);

impl Team {
    pub const MAX: usize = 8;

    /// The teams of a room that has this `count` of them, if any.
    pub fn all(count: Option<u16>) -> impl Iterator<Item = Self> + Clone {
        let numbers = 1..=Self::MAX as u8;
        numbers.map(Self).take(count.unwrap_or(0).into())
    }

    /// From 1.
    pub fn number(self) -> u32 {
        self.0.into()
    }

    /// Its name, which is a plural.
    pub fn name(self) -> &'static str {
        NAMES[self.index()]
    }

    /// Whether `typed` is its number or its name.
    pub fn is_called(self, typed: &str) -> bool {
        typed.parse() == Ok(self.0) || typed.eq_ignore_ascii_case(self.name())
    }

    /// From 0, and less than `MAX`.
    pub fn index(self) -> usize {
        usize::from(self.0) - 1
    }
}

impl TryFrom<u8> for Team {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        let is_team = (1..=Self::MAX).contains(&number.into());
        is_team.then_some(Self(number)).ok_or("no such team")
    }
}

/// Points that need not be whole, in millionths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TeamScore(pub u64);

impl TeamScore {
    /// The mean of `points`, or nothing if there are none.
    pub fn mean(points: impl IntoIterator<Item = u64>) -> Self {
        let add = |(sum, count): (u64, u64), points: u64| (sum.saturating_add(points), count + 1);
        let (sum, count) = points.into_iter().fold((0, 0), add);
        Self(sum.saturating_mul(PARTS_OF_A_POINT) / count.max(1))
    }

    /// In points, to two decimal places.
    pub fn points(self) -> f64 {
        (self.0 as f64 * 100.0 / PARTS_OF_A_POINT as f64).round() / 100.0
    }
}

impl AddAssign for TeamScore {
    fn add_assign(&mut self, more: Self) {
        self.0 = self.0.saturating_add(more.0);
    }
}

impl fmt::Display for TeamScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.points().fmt(f)
    }
}

/// A team with its score.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TeamLine {
    pub team: Team,
    pub score: TeamScore,
}

/// How the teams stood after one round.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TeamRound {
    /// A number that changes whenever the teams are dealt, and one that changes with each match too.
    pub deal: u32,
    pub match_number: u32,
    pub in_match: Vec<TeamLine>,
    /// The scores in this lesson since the teams were dealt.
    pub in_deal: Vec<TeamLine>,
}
