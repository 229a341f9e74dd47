//! A player, and what a room knows about them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::game::{Attempt, Board, Solo};
use crate::room::Moment;
use crate::school::{Name, Team, Totals};
use crate::stored::is_default;
use crate::token::Token;

/// Counts arrivals in a room, so the opener's is 1. A child on a roster has their number there.
pub type MemberId = u64;

/// What a person carries into a room and out again.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Player {
    /// The name that they typed.
    pub name: Option<Name>,
    pub solo: Solo,
}

/// One player in a room.
#[derive(Serialize, Deserialize)]
pub struct Member {
    pub id: MemberId,
    pub player: Player,
    /// If they are on the class's roster, the card that they came in with. Their name is then never shown.
    #[serde(default, skip_serializing_if = "is_default")]
    pub card: Option<Token>,
    /// Whether a word that they have had no time to try is left out of their marks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub has_no_clock: bool,
    /// What the others see: the typed name, a default one, or an alias.
    pub shown: Name,
    /// Whether the typed name takes the place of `shown` when the round ends.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_renaming: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub away_since: Option<Moment>,
    /// Whether they have not been back since an earlier lesson, or a round that they missed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_excused: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub team: Option<Team>,
    /// Their board in this race, or the one that their last round ended on.
    #[serde(skip)]
    pub board: Option<Arc<Board>>,
    /// Their part in the round in progress, if they have one.
    pub part: Option<Participation>,
    /// Their attempt in the round in progress, if it is spelt. It counts even if they leave.
    #[serde(skip_serializing_if = "is_default")]
    pub attempt: Option<Attempt>,
    /// Their totals since the match began or, without one, since they came.
    pub in_match: Totals,
    pub in_all: Totals,
}

/// What a member has done in a round.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Participation {
    pub has_guessed: bool,
    pub misses: u32,
    /// In turns, the letters that they have revealed.
    pub points: u64,
    /// In a race, how many had solved it before they did.
    #[serde(skip_serializing_if = "is_default")]
    pub solved_after: Option<usize>,
}

impl Member {
    /// A new arrival, whom the others see as `shown`.
    pub fn new(id: MemberId, player: Player, shown: Name) -> Self {
        Self {
            id,
            player,
            card: None,
            has_no_clock: false,
            shown,
            is_renaming: false,
            away_since: None,
            is_excused: false,
            team: None,
            board: None,
            part: None,
            attempt: None,
            in_match: Totals::default(),
            in_all: Totals::default(),
        }
    }

    /// Whether they are connected.
    pub fn is_present(&self) -> bool {
        self.away_since.is_none()
    }

    /// Whether they are connected, and have a part in the round.
    pub fn is_playing(&self) -> bool {
        self.part.is_some() && self.is_present()
    }

    /// Whether they are away from a round in which they have not guessed, and so are not playing it.
    pub fn is_missing_round(&self) -> bool {
        !self.is_present() && self.part.is_some_and(|part| !part.has_guessed)
    }

    /// Whether they are away, and have never played.
    pub fn is_no_show(&self) -> bool {
        self.is_absent() && self.in_all.played == 0
    }

    /// Whether they are away, and are a no-show or excused. They count for nothing in a round.
    pub fn is_absent(&self) -> bool {
        let has_guessed = self.part.is_some_and(|part| part.has_guessed);
        !self.is_present() && (self.in_all.played == 0 || self.is_excused) && !has_guessed
    }

    /// Whether they have yet to finish their board in a race.
    pub fn is_guessing(&self) -> bool {
        self.board
            .as_ref()
            .is_some_and(|board| board.outcome().is_none())
    }

    /// The name that they have typed themselves.
    pub fn typed_name(&self) -> Option<&Name> {
        self.player.name.as_ref().filter(|_| self.card.is_none())
    }

    /// The name that they will go by once the round has ended.
    pub fn next_name(&self) -> &Name {
        self.player
            .name
            .as_ref()
            .filter(|_| self.is_renaming)
            .unwrap_or(&self.shown)
    }

    /// Adds to their score.
    pub fn score(&mut self, points: u64) {
        self.in_match.score += points;
        self.in_all.score += points;
    }

    /// Counts a round that they played.
    pub fn count_round(&mut self, is_solved: bool, misses: u32) {
        let round = Totals {
            played: 1,
            solved: is_solved.into(),
            misses,
            score: 0,
        };
        self.in_match.add(round);
        self.in_all.add(round);
    }
}
