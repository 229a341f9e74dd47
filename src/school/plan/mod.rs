//! A class's plan: its weeks, each with its dates and its lists. `reading` finds weeks in a teacher's file.

pub mod reading;

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};

use super::{Date, Group, MAX_GROUPS};

/// The most weeks in a plan.
pub const MAX_WEEKS: usize = 60;
/// No time zone has a name that is nearly so long.
const MAX_ZONE_LEN: usize = 64;

/// An answer and its clue, which may be empty.
pub type Entry = (String, String);

/// A class's weeks, and the settings that their work shares.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// The name of the class's time zone.
    pub zone: String,
    /// The choices from which the page has worked out the weeks' dates, since a browser knows every time zone.
    pub calendar: serde_json::Value,
    /// The settings of its work, each as it would be typed.
    pub settings: BTreeMap<String, String>,
    pub weeks: Vec<Week>,
}

/// One week, which is set as practice and as a test.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Week {
    /// It stays with the week wherever that is moved.
    pub id: u32,
    pub title: String,
    /// When its practice opens, and the end of the day of its test.
    pub opens: Date,
    pub due: Date,
    pub is_skipped: bool,
    pub lists: BTreeMap<Group, Vec<Entry>>,
    /// The corrections that this save makes. A list has many words that are alike, so only the
    /// teacher can tell.
    #[serde(default, skip_serializing)]
    pub corrections: Vec<Correction>,
}

/// A word in the list of a group that has been put right, and so keeps its attempts.
#[derive(Clone, PartialEq, Deserialize)]
pub struct Correction {
    pub group: Group,
    pub old: String,
    pub new: String,
}

impl Plan {
    /// Whether its size, its ids, its groups and its dates are such as a plan can have.
    pub fn is_valid(&self) -> bool {
        let mut ids = HashSet::new();
        let is_valid = |week: &Week| {
            ids.insert(week.id)
                && week.opens < week.due
                && week.due <= Date::LAST
                && week.lists.keys().all(|&group| group <= MAX_GROUPS)
        };
        self.weeks.len() <= MAX_WEEKS
            && (1..=MAX_ZONE_LEN).contains(&self.zone.len())
            && self.zone.bytes().all(|byte| byte.is_ascii_graphic())
            && self.weeks.iter().all(is_valid)
    }
}
