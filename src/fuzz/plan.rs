//! The reader of plans.

use serde::Deserialize;

use super::word_file::contents_of;
use crate::school::plan::reading::{self, Hints, Meaning};
use crate::school::plan::{Entry, MAX_WEEKS};
use crate::school::{Group, MAX_GROUPS};
use crate::text;

/// What the page is told of a plan.
#[derive(Deserialize)]
struct Findings {
    groups: Vec<String>,
    weeks: Vec<Week>,
    left_out: Vec<String>,
}

/// What it is told of one week.
#[derive(Deserialize)]
struct Week {
    title: String,
    lists: std::collections::BTreeMap<Group, Vec<Entry>>,
}

/// Checks that the file `bytes` is refused, or gives a year's worth of weeks, with printable titles
/// and with lists only for groups that it names. Its length picks what the teacher has said of it.
/// Returns whether it was read.
pub fn plan(bytes: &[u8]) -> bool {
    let Some(contents) = contents_of(bytes, reading::MAX_SHEETS + 1) else {
        return false;
    };
    let Ok(findings) = reading::read(contents, &hints(bytes.len())) else {
        return false;
    };
    let findings: Findings =
        serde_json::from_slice(&serde_json::to_vec(&findings).unwrap()).unwrap();
    assert!((1..=MAX_WEEKS).contains(&findings.weeks.len()));
    assert!(findings.groups.len() <= MAX_GROUPS as usize);
    let titles = findings.weeks.iter().map(|week| &week.title);
    for shown in titles.chain(&findings.groups).chain(&findings.left_out) {
        assert!(shown.chars().all(text::is_printable), "{shown:?}");
    }
    for group in findings.weeks.iter().flat_map(|week| week.lists.keys()) {
        assert!(*group as usize <= findings.groups.len());
    }
    true
}

/// The hints with this `number`.
fn hints(number: usize) -> Hints<'static> {
    let meanings = [
        Meaning::Weeks,
        Meaning::Groups,
        Meaning::Clues,
        Meaning::Words,
    ];
    Hints {
        sheets: meanings[..2].get(number % 5).copied(),
        columns: meanings.get(number % 7).copied(),
        groups: ["Red", "Owls"][..number % 3].to_vec(),
    }
}

#[test]
fn every_seed_passes_with_every_hint_and_is_read_with_some() {
    for (name, seed) in super::seeds("plan") {
        let padded = (0..21).map(|lines| [seed.clone(), vec![b'\n'; lines]].concat());
        assert_ne!(padded.filter(|file| plan(file)).count(), 0, "{name}");
    }
}
