//! A row of headings, and what it says of each column.

use super::labels::{self, is_like_heading, is_likely_group};
use crate::words::import::names::{CLUE, EXAMPLE, OTHER, PUZZLE, has_letters, is_side, plain};

/// Headings of what a plan says about a week, beside its words.
const REMARKS: [&str; 10] = [
    "remark",
    "focu",
    "rule",
    "pattern",
    "objective",
    "title",
    "topic",
    "theme",
    "sound",
    "comment",
];

/// What a column holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Column<'a> {
    Terms,
    /// Weeks, under this heading.
    Weeks(&'a str),
    Groups,
    /// Words, of the week and the group with any of these headings.
    Words {
        week: Option<&'a str>,
        group: Option<&'a str>,
    },
    /// The clues to the words beside it.
    Clues,
    Other,
}

/// Words that are of no week or group of their own.
const WORDS: Column = Column::Words {
    week: None,
    group: None,
};

/// What the heading `cell` is known to mean, in a class that has these `groups`.
fn known<'a>(cell: &'a str, groups: &[&str]) -> Option<Column<'a>> {
    let unnumbered = cell.trim_end_matches(|c: char| c.is_numeric() || c == ' ');
    Some(if labels::week(cell).is_some() {
        Column::Words {
            week: Some(cell),
            group: None,
        }
    } else if labels::heads_weeks(cell) {
        Column::Weeks(cell)
    } else if labels::heads_groups(cell) {
        Column::Groups
    } else if is_likely_group(cell, groups) {
        Column::Words {
            week: None,
            group: Some(cell),
        }
    } else if labels::heads_terms(cell) {
        Column::Terms
    } else if heads_remarks(cell) {
        Column::Other
    } else if PUZZLE.include(unnumbered) || plain(unnumbered) == "spelling" {
        WORDS
    } else if CLUE.include(cell) || EXAMPLE.include(cell) {
        Column::Clues
    } else {
        return OTHER.include(cell).then_some(Column::Other);
    })
}

/// Whether `cell` heads what a plan says about a week, beside its words.
pub fn heads_remarks(cell: &str) -> bool {
    let name = plain(cell);
    REMARKS.contains(&name.trim_start_matches("spelling").trim())
}

/// Whether `cells` are surely headings, in a class that has these `groups`.
pub fn is_header(cells: &[String], groups: &[&str]) -> bool {
    let filled: Vec<_> = cells.iter().filter(|cell| !cell.is_empty()).collect();
    let kinds: Vec<_> = filled
        .iter()
        .filter_map(|cell| known(cell, groups))
        .collect();
    let count = |test: fn(&Column) -> bool| kinds.iter().filter(|kind| test(kind)).count();
    let weeks = count(|kind| matches!(kind, Column::Words { week: Some(_), .. }));
    let groups = count(|kind| matches!(kind, Column::Words { group: Some(_), .. }));
    let names = kinds.len() - weeks - groups;
    // A row of a table may start with a date, and go on with "Half term".
    let are_headings = filled.first().is_some_and(|first| has_letters(first))
        && filled.iter().all(|cell| is_like_heading(cell));
    let are_languages = filled.iter().all(|cell| is_side(cell));
    filled.len() > 1
        && (weeks > 1
            || names == filled.len()
            || are_languages
            || are_headings && (groups > 1 || names > 0 && weeks == 0))
}

/// The columns under the headings in `cells`, in a class that has these `groups`. Any headings just `above`
/// them still hold.
pub fn columns<'a>(cells: &'a [String], above: &[Column<'a>], groups: &[&str]) -> Vec<Column<'a>> {
    let kinds: Vec<_> = cells.iter().map(|cell| known(cell, groups)).collect();
    let has_weeks = kinds
        .iter()
        .any(|kind| matches!(kind, Some(Column::Weeks(_))));
    let mut columns = Vec::<Column>::new();
    for (index, (cell, kind)) in cells.iter().zip(&kinds).enumerate() {
        let over = above.get(index).or(above.last()).copied();
        let last = columns.last().copied();
        let column = match *kind {
            // "Term" heads the words of a glossary.
            Some(Column::Terms) if !has_weeks => WORDS,
            Some(WORDS) if plain(cell) == "phrase" && last == Some(WORDS) => Column::Clues,
            Some(kind) => kind,
            // A heading that spans columns is in the first of them.
            None if cell.is_empty() => over
                .or(last.filter(|column| matches!(column, Column::Words { .. })))
                .unwrap_or(Column::Other),
            None if is_side(cell) && last == Some(WORDS) => Column::Clues,
            None if is_side(cell) => WORDS,
            None if kinds.contains(&Some(WORDS)) => {
                // Such as "Challenge word".
                if cell.split(' ').any(|word| PUZZLE.include(word)) && last == Some(WORDS) {
                    WORDS
                } else {
                    Column::Other
                }
            }
            None => Column::Words {
                week: None,
                group: Some(cell),
            },
        };
        columns.push(match (column, over) {
            (
                Column::Words { week, group },
                Some(Column::Words {
                    week: week_over,
                    group: group_over,
                }),
            ) => Column::Words {
                week: week.or(week_over),
                group: group.or(group_over),
            },
            _ => column,
        });
    }
    columns
}
