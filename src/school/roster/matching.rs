//! Finds which children of a school's list are on a roster already.

use std::collections::BTreeMap;

use super::{Identity, Roster};
use crate::school::PupilNumber;

/// One child of the list, as they would be kept.
#[derive(Debug, PartialEq)]
pub struct Match {
    /// Their number, unless they are new.
    pub number: Option<PupilNumber>,
    pub identity: Identity,
}

/// Matches each of `listed` with a child of `roster`: by ID, or else by name. Also returns the numbers of
/// the children with cards whom the list lacks.
pub fn compare(roster: &Roster, listed: &[Identity]) -> (Vec<Match>, Vec<PupilNumber>) {
    let has_namesake: Vec<_> = listed
        .iter()
        .map(|identity| {
            let alike = listed
                .iter()
                .filter(|other| other.name.looks_like(&identity.name));
            alike.count() > 1
        })
        .collect();
    let mut unmatched = BTreeMap::from_iter(&roster.children);
    let mut matches: Vec<_> = listed
        .iter()
        .map(|identity| Match {
            number: None,
            identity: identity.clone(),
        })
        .collect();
    for test in [has_same_id, has_same_name, is_told_apart] {
        for (new, &has_namesake) in matches.iter_mut().zip(&has_namesake) {
            if new.number.is_some() {
                continue;
            }
            let alike = unmatched
                .iter()
                .filter(|(_, old)| test(&old.identity, &new.identity, has_namesake));
            let Some((&&number, &old)) = alike.min_by_key(|(_, old)| old.card.is_none()) else {
                continue;
            };
            unmatched.remove(&number);
            new.number = Some(number);
            let old = old.identity.clone();
            new.identity.school_id = new.identity.school_id.take().or(old.school_id);
            // The teacher's way of telling namesakes apart outlasts the school's list.
            if has_namesake {
                new.identity.name = old.name;
            }
        }
    }
    let missing = unmatched.iter().filter(|(_, child)| child.card.is_some());
    (matches, missing.map(|(number, _)| **number).collect())
}

/// Whether both have one ID.
fn has_same_id(old: &Identity, new: &Identity, _: bool) -> bool {
    let ids = old.school_id.as_ref().zip(new.school_id.as_ref());
    // A spreadsheet drops the zeros at the start of a number.
    ids.is_some_and(|(old, new)| {
        let [old, new] = [old, new].map(|id| id.trim_start_matches('0'));
        old.eq_ignore_ascii_case(new)
    })
}

/// Whether both have one name, and no IDs say that they are two children.
fn has_same_name(old: &Identity, new: &Identity, has_namesake: bool) -> bool {
    may_go_by_name(old, new, has_namesake) && old.name.looks_like(&new.name)
}

/// Whether the `new` child `has_namesake` in the list, and the `old` has that name with something added.
fn is_told_apart(old: &Identity, new: &Identity, has_namesake: bool) -> bool {
    let added = old.name.as_str().strip_prefix(new.name.as_str());
    has_namesake
        && may_go_by_name(old, new, true)
        && added.is_some_and(|rest| rest.starts_with(' '))
}

/// Whether either has no ID. An ID is never given to one of two namesakes by a guess.
fn may_go_by_name(old: &Identity, new: &Identity, has_namesake: bool) -> bool {
    new.school_id.is_none() || (old.school_id.is_none() && !has_namesake)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn identities(lines: &[&str]) -> Vec<Identity> {
        let identity = |line: &&str| {
            let (name, id) = line.split_once('=').unwrap_or((line, ""));
            Identity::new(name, id).unwrap()
        };
        lines.iter().map(identity).collect()
    }

    /// The number that each of `new` gets on a roster of `old`, how they are kept, and who is missing.
    fn compared(old: &[&str], new: &[&str]) -> (Vec<u64>, Vec<Identity>, Vec<u64>) {
        let mut roster = Roster::default();
        for identity in identities(old) {
            roster
                .enrol(None, identity, Default::default(), &mut rand::rng())
                .unwrap();
        }
        let (matches, missing) = compare(&roster, &identities(new));
        let pairs = matches.into_iter();
        let (numbers, kept) = pairs
            .map(|found| (found.number.unwrap_or(0), found.identity))
            .unzip();
        (numbers, kept, missing)
    }

    #[test]
    fn an_id_comes_before_a_name_and_two_ids_are_two_children() {
        let old = ["Ann Lee=007", "Bo Day=8", "Cy Fox", "Di Orr=9"];
        let new = ["Bo Day=7", "CY  FOX=3", "Di Orr=10", "Ed Ash"];
        assert_eq!(
            compared(&old, &new),
            (vec![1, 3, 0, 0], identities(&new), vec![2, 4])
        );
    }

    #[test]
    fn a_list_with_no_ids_keeps_those_that_are_known() {
        let old = ["Ann Lee=7"];
        assert_eq!(
            compared(&old, &["Ann Lee"]),
            (vec![1], identities(&old), vec![])
        );
    }

    #[test]
    fn namesakes_stay_told_apart() {
        let old = ["Sam Lee (May)", "Sam Lee (June)", "Sam Leeds"];
        assert_eq!(
            compared(&old, &["Sam Lee", "Sam Lee"]),
            (vec![1, 2], identities(&old[..2]), vec![3])
        );
        let listed = ["Sam Lee=7", "Sam Lee=8"];
        assert_eq!(
            compared(&old, &listed),
            (vec![0, 0], identities(&listed), vec![1, 2, 3])
        );
        let old = ["Sam B=1", "Sam C=2"];
        assert_eq!(
            compared(&old, &["Sam=2", "Sam=1"]),
            (vec![2, 1], identities(&["Sam C=2", "Sam B=1"]), vec![])
        );
    }
}
