//! Finds weeks and groups in a workbook or a pasted text. Either may be sheets, columns, headings, or the
//! values of a column. What is not taken for a word is reported, so that nothing goes missing unseen.

mod entries;
mod header;
mod labels;
mod sheet;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use self::sheet::Sheet;
use super::{Entry, MAX_WEEKS};
use crate::school::cells::{plain_lines, split};
use crate::school::{Group, MAX_GROUPS, NO_GROUP, Name};
use crate::text;
use crate::words;
use crate::words::import::names::{has_letters, is_error_value};
use crate::words::import::{Cells, Contents};

/// The most sheets, which is enough for a year with one for each week of three groups.
pub const MAX_SHEETS: usize = 150;
/// The most words in all, and the most rows that are looked at for them.
const MAX_WORDS: usize = 12_000;
const MAX_ROWS: usize = 20_000;
/// This many texts that are left out are quoted, and a title or a quotation has this many
/// characters.
const MAX_QUOTED: usize = 30;
const MAX_TITLE_LEN: usize = 100;
/// A header is looked for in this many lines.
const MAX_TITLES: usize = 20;

/// What the teacher says that sheets or columns are.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Meaning {
    Weeks,
    Groups,
    /// A word, and then its clue.
    Clues,
    Words,
}

/// What is known beside the file.
#[derive(Default)]
pub struct Hints<'a> {
    pub sheets: Option<Meaning>,
    pub columns: Option<Meaning>,
    /// The names of the class's groups.
    pub groups: Vec<&'a str>,
}

/// Why no plan can be made of a file.
#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum ReadError {
    NoWords,
    TooManyWords,
    TooManyWeeks,
    TooManyGroups,
    TooManySheets,
}

/// What has been found.
#[derive(Default, Serialize)]
pub struct Findings {
    /// The names of the groups, from group 1.
    groups: Vec<String>,
    weeks: Vec<FoundWeek>,
    /// The first of the texts that were taken for neither headings nor words, and how many there are.
    left_out: Vec<String>,
    left_out_count: usize,
    /// Whether the meaning of sheets, and of columns, had to be guessed.
    has_sheets: bool,
    has_columns: bool,
    #[serde(skip)]
    words: usize,
    /// The group for each way in which one has been written.
    #[serde(skip)]
    spellings: BTreeMap<String, Group>,
}

/// A week and its lists. A list with no weeks is one with no title.
#[derive(Serialize)]
struct FoundWeek {
    #[serde(flatten)]
    name: WeekName,
    lists: BTreeMap<Group, Vec<Entry>>,
}

/// What tells one week from another, and what it is to be called.
#[derive(Clone, Default, PartialEq, Eq, Hash, Serialize)]
struct WeekName {
    #[serde(skip)]
    term: String,
    /// How many weeks before it have had the same name.
    #[serde(skip)]
    round: usize,
    #[serde(skip)]
    number: Option<u32>,
    /// Its name, if it has no number.
    #[serde(skip)]
    name: String,
    title: String,
}

impl WeekName {
    /// The week of `term` with this `number`, or else this `name`.
    fn new(term: &str, number: Option<u32>, name: &str, title: &str) -> Self {
        Self {
            term: term.to_lowercase(),
            round: 0,
            number,
            name: number.map_or(name.to_lowercase(), |_| String::new()),
            title: shortened(title),
        }
    }

    /// Whether it has the same name as `other`.
    fn is_like(&self, other: &Self) -> bool {
        (&self.term, self.number, &self.name) == (&other.term, other.number, &other.name)
    }

    /// The same with no title, which may differ from one heading of it to the next.
    fn untitled(&self) -> Self {
        Self {
            title: String::new(),
            ..self.clone()
        }
    }
}

/// The weeks in `contents`.
pub fn read(contents: Contents, hints: &Hints) -> Result<Findings, ReadError> {
    let mut sheets = match contents {
        Contents::Text(text) => vec![(String::new(), rows_in(&text, hints))],
        Contents::Sheets(sheets) if sheets.len() > MAX_SHEETS => {
            return Err(ReadError::TooManySheets);
        }
        Contents::Sheets(sheets) => sheets,
    };
    sheets.retain(|(_, rows)| !rows.is_empty());
    let cells = sheets
        .iter()
        .flat_map(|(_, rows)| rows)
        .flat_map(|(_, cells)| cells);
    if cells.filter(|cell| !cell.is_empty()).count() > 3 * MAX_ROWS
        || sheets.iter().any(|(_, rows)| rows.len() > MAX_ROWS)
    {
        return Err(ReadError::TooManyWords);
    }
    let mut findings = Findings::default();
    let first_cells = sheets
        .iter()
        .flat_map(|(_, rows)| rows)
        .filter_map(|(_, cells)| cells.first());
    let headings = sheets.iter().map(|(name, _)| name).chain(first_cells);
    let mut groups = labels::groups_beside_weeks(headings.map(String::as_str));
    groups.extend(&hints.groups);
    let known = Hints { groups, ..*hints };
    let has_week_sheets = sheets.iter().any(|(name, _)| labels::week(name).is_some());
    for (name, rows) in &sheets {
        let has_weeks = sheet::has_weeks(rows);
        let label = labels::week(name);
        if has_week_sheets && label.is_none() && !has_weeks && hints.sheets.is_none() {
            findings.leave_out(name);
            continue;
        }
        let is_unclear = label.is_none() && sheets.len() > 1;
        findings.has_sheets |= is_unclear;
        let mut sheet = Sheet::new(&mut findings, &known);
        let is_group = hints.sheets.map_or(
            !labels::is_term(name) && (has_weeks || labels::is_likely_group(name, &hints.groups)),
            |meaning| meaning == Meaning::Groups,
        );
        match label {
            Some(label) => sheet.enter(&label, true),
            None if !is_unclear => {}
            None if is_group => {
                sheet.group = Some(name);
                sheet.is_by_group = true;
            }
            None if has_weeks => sheet.term.clone_from(name),
            None => sheet.week = WeekName::new("", None, name, name),
        }
        sheet.read(rows)?;
    }
    findings.finish(hints)
}

/// The rows of `text`: divided at whatever shows a header, or at tabs, or else whole.
fn rows_in(text: &str, hints: &Hints) -> Vec<Cells> {
    let text = plain_lines(text);
    let shows_header = |&separator: &u8| {
        let mut top = split(&text, separator).take(MAX_TITLES);
        // The words after a week's heading may be capitals or colours too.
        top.any(|(_, cells)| {
            !cells[0].contains([':', '\t']) && header::is_header(&cells, &hints.groups)
        })
    };
    let separator = b"\t;,|".iter().copied().find(shows_header);
    match separator.or(text.contains('\t').then_some(b'\t')) {
        Some(separator) => split(&text, separator).collect(),
        None => {
            let lines = (1..).zip(
                text.lines()
                    .map(|line| line.trim().trim_matches([',', ';'])),
            );
            lines
                .filter(|(_, line)| !line.is_empty())
                .map(|(number, line)| (number, vec![line.into()]))
                .collect::<Vec<_>>()
        }
    }
}

/// `text` made fit to be a title.
fn shortened(text: &str) -> String {
    let text = text::tidy(&text[..text.floor_char_boundary(8 * MAX_TITLE_LEN)]);
    text.chars()
        .filter(|&c| text::is_printable(c))
        .take(MAX_TITLE_LEN)
        .collect()
}

impl Findings {
    /// Adds the entries that were `found` in `text` to the list of `group` in `week`.
    fn add(
        &mut self,
        text: &str,
        found: Vec<Entry>,
        week: &WeekName,
        group: Option<&str>,
    ) -> Result<(), ReadError> {
        if found.is_empty() {
            self.leave_out(text);
        }
        for (answer, clue) in found {
            let checked = words::playable_entry(&answer, &clue).ok();
            let Some(entry) = checked.filter(|_| !is_error_value(&answer)) else {
                self.leave_out(&answer);
                continue;
            };
            self.words += 1;
            if self.words > MAX_WORDS {
                return Err(ReadError::TooManyWords);
            }
            let group = group.filter(|name| !labels::is_everyone(name));
            let group = group.map_or(Ok(NO_GROUP), |name| self.group_called(name))?;
            let list = self.week_called(week)?.lists.entry(group).or_default();
            if !list.contains(&entry) {
                list.push(entry);
            }
        }
        Ok(())
    }

    /// Notes that `text` is neither a heading nor a word.
    fn leave_out(&mut self, text: &str) {
        if has_letters(text) {
            self.left_out_count += 1;
            if self.left_out.len() < MAX_QUOTED && !self.left_out.contains(&shortened(text)) {
                self.left_out.push(shortened(text));
            }
        }
    }

    /// The group with this `name`, which may be a new one.
    fn group_called(&mut self, name: &str) -> Result<Group, ReadError> {
        if let Some(&group) = self.spellings.get(name) {
            return Ok(group);
        }
        let key = labels::group_key(name);
        let index = self
            .groups
            .iter()
            .position(|group| labels::group_key(group) == key);
        let group = index.unwrap_or(self.groups.len()) as Group + 1;
        if group > MAX_GROUPS {
            return Err(ReadError::TooManyGroups);
        } else if index.is_none() {
            self.groups
                .push(Name::full(name).map_or(group.to_string(), |name| name.to_string()));
        }
        self.spellings.insert(name.into(), group);
        Ok(group)
    }

    /// The week with this `name`, which may be a new one.
    fn week_called(&mut self, name: &WeekName) -> Result<&mut FoundWeek, ReadError> {
        let index = self
            .weeks
            .iter()
            .position(|week| week.name.is_like(name) && week.name.round == name.round);
        let index = index.unwrap_or(self.weeks.len());
        if index == MAX_WEEKS {
            return Err(ReadError::TooManyWeeks);
        } else if index == self.weeks.len() {
            self.weeks.push(FoundWeek {
                name: name.clone(),
                lists: BTreeMap::new(),
            });
        }
        Ok(&mut self.weeks[index])
    }

    /// Puts each term's weeks in order, and calls the groups that the class has by their own names.
    fn finish(mut self, hints: &Hints) -> Result<Self, ReadError> {
        let terms: Vec<_> = self
            .weeks
            .iter()
            .map(|week| (week.name.term.clone(), week.name.round))
            .collect();
        self.weeks.sort_by_key(|FoundWeek { name, .. }| {
            let term = terms
                .iter()
                .position(|(term, round)| (term, *round) == (&name.term, name.round));
            (term, name.number)
        });
        for name in &mut self.groups {
            let key = labels::group_key(name);
            if let Some(known) = hints
                .groups
                .iter()
                .find(|group| labels::group_key(group) == key)
            {
                *name = known.to_string();
            }
        }
        // Groups whose names were no more than a guess may be words.
        self.has_columns |= self
            .groups
            .iter()
            .any(|name| !labels::is_likely_group(name, &hints.groups));
        (!self.weeks.is_empty())
            .then_some(self)
            .ok_or(ReadError::NoWords)
    }
}
