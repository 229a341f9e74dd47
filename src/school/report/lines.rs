//! The lines of a report.

use crate::game::Attempt;
use crate::school::{Date, Group, Name, PupilNumber, Team, TeamLine, Totals, WordTotals};
use crate::token::Token;

/// One player.
#[derive(Default)]
pub struct PlayerLine {
    pub number: PupilNumber,
    /// The name that they typed or, where names are shown, went by.
    pub name: Option<Name>,
    /// What the others saw in its place.
    pub alias: Option<Name>,
    pub has_left: bool,
    pub homework: Option<HomeworkLine>,
    pub totals: Totals,
    /// Whether they solved each of the report's rounds, if they played it.
    pub marks: Vec<Option<bool>>,
    /// If any word was spelt, or it is homework.
    pub spelling: Option<SpellingLine>,
    /// Which of the report's teams they played in, and their team in each of its matches.
    pub team: Option<Team>,
    pub match_teams: Vec<Option<Team>>,
}

/// How one player spelt.
#[derive(Clone, Default)]
pub struct SpellingLine {
    /// Their first attempt at each of the report's words.
    pub attempts: Vec<Option<Attempt>>,
    /// Whether each was shown to them first.
    pub shown: Vec<bool>,
    /// How many words they got right at once, and on any try.
    pub first_try: u32,
    pub learned: u32,
}

/// How one pupil did their homework.
pub struct HomeworkLine {
    /// A guest's, unless they have been removed.
    pub token: Option<Token>,
    /// A child on the roster has a line before they have started.
    pub started: Option<Date>,
    pub finished: Option<Date>,
    pub is_late: bool,
    /// Whether they have used the learning step.
    pub has_studied: bool,
    /// Whether it is a test, and they have not sat it.
    pub is_absent: bool,
    /// The group whose list they have, and how many words their mark is out of.
    pub list: Group,
    pub words: usize,
    /// Whether another pupil's name looks like theirs.
    pub shares_name: bool,
}

impl PlayerLine {
    /// Whether they have a mark. A pupil who has not started homework has none, which is not a mark of 0.
    pub fn has_mark(&self) -> bool {
        self.homework
            .as_ref()
            .is_none_or(|line| line.started.is_some())
    }
}

/// One word.
#[derive(Default)]
pub struct WordLine {
    pub puzzle: String,
    pub totals: WordTotals,
    /// Its place among the words as they were set or played, from 0.
    pub order: usize,
    /// The group whose list it is in.
    pub group: Group,
    /// Whether it is marked by first tries, since it was spelt or is homework.
    pub is_marked: bool,
    pub clue: Option<String>,
    /// If it was spelt in a lesson, the number of that.
    pub lesson: Option<u32>,
    /// In homework, its number, and the other spellings that the teacher has made right.
    pub number: Option<u32>,
    pub accepted: Vec<String>,
}

/// One match between teams.
pub struct MatchLine {
    pub lesson: u32,
    pub teams: Vec<TeamLine>,
}

impl WordLine {
    /// Misses for each who played it.
    pub fn average_misses(&self) -> f64 {
        self.totals.misses as f64 / f64::from(self.totals.played.max(1))
    }

    /// How many missed it at their first try, if it is marked by that.
    pub fn missed(&self) -> Option<u32> {
        self.is_marked.then_some(self.totals.missed)
    }

    /// The share of its players who missed it.
    pub(super) fn share_missed(&self) -> f64 {
        let WordTotals { played, solved, .. } = self.totals;
        let missed = self.missed().unwrap_or(played.saturating_sub(solved));
        f64::from(missed) / f64::from(played.max(1))
    }
}
