//! Goes down one sheet, or a pasted text, keeping track of the week and the group that its headings name.

mod words;

use std::collections::HashMap;

use super::header::{self, Column};
use super::labels::{self, WeekLabel, is_like_heading, is_likely_group, is_surely_group, trimmed};
use super::{Findings, Hints, Meaning, ReadError, WeekName};
use crate::school::cells::filled;
use crate::words::import::Cells;
use crate::words::import::names::{has_letters, has_title_word, heads_a_list};

/// Where the reading of a sheet has got to.
pub struct Sheet<'a> {
    findings: &'a mut Findings,
    /// The names of the class's groups, and of any that this sheet has under every week.
    groups: Vec<&'a str>,
    columns_are: Option<Meaning>,
    pub term: String,
    pub week: WeekName,
    pub group: Option<&'a str>,
    /// Whether each group has its own run of weeks, so that a week's heading does not end it.
    pub is_by_group: bool,
    columns: Vec<Column<'a>>,
    /// Whether the last row was a header, and whether any row has had words since the last heading.
    follows_header: bool,
    has_words: bool,
    /// How often each week has been headed for each group. Terms often count from 1 again.
    headings: HashMap<(WeekName, Option<&'a str>), usize>,
}

/// The one cell that `cells` have, if they have just one.
fn lone(cells: &[String]) -> Option<&str> {
    match filled(cells)[..] {
        [only] => Some(only),
        _ => None,
    }
}

/// Whether any of `rows` names a week, or heads a column of them.
pub fn has_weeks(rows: &[Cells]) -> bool {
    rows.iter().any(|(_, cells)| names_week(cells))
}

/// Whether `cells` name a week, or head a column of them.
fn names_week(cells: &[String]) -> bool {
    let heads_weeks =
        || cells.iter().any(|cell| labels::heads_weeks(cell)) && header::is_header(cells, &[]);
    cells
        .iter()
        .take(4)
        .any(|cell| labels::week(cell).is_some())
        || heads_weeks()
}

/// The headings that come again under the weeks of `rows`, if every week starts with one.
fn repeated_headings(rows: &[Cells]) -> Vec<&str> {
    let mut counts = HashMap::<_, usize>::new();
    for text in rows
        .iter()
        .filter_map(|(_, cells)| lone(cells))
        .filter(|text| is_like_heading(text))
    {
        *counts.entry(text).or_default() += 1;
    }
    let weeks: Vec<_> = rows
        .windows(2)
        .filter(|pair| names_week(&pair[0].1))
        .collect();
    counts.retain(|text, count| {
        *count > 1 && *count * 2 > weeks.len() && labels::week(text).is_none()
    });
    let starts_with_one =
        |pair: &&[Cells]| lone(&pair[1].1).is_some_and(|text| counts.contains_key(text));
    if weeks.len() > 1 && weeks.iter().all(starts_with_one) {
        counts.into_keys().collect()
    } else {
        Vec::new()
    }
}

impl<'a> Sheet<'a> {
    /// A sheet whose words go into `findings`.
    pub fn new(findings: &'a mut Findings, hints: &Hints<'a>) -> Self {
        Self {
            findings,
            groups: hints.groups.clone(),
            columns_are: hints.columns,
            term: String::new(),
            week: WeekName::default(),
            group: None,
            is_by_group: false,
            columns: Vec::new(),
            follows_header: false,
            has_words: false,
            headings: HashMap::new(),
        }
    }

    /// Reads its `rows`.
    pub fn read(mut self, rows: &'a [Cells]) -> Result<(), ReadError> {
        self.groups.extend(repeated_headings(rows));
        let first_week = rows.iter().position(|(_, cells)| names_week(cells));
        let titles = first_week
            .filter(|_| self.week.title.is_empty())
            .unwrap_or(0);
        let dated = rows
            .iter()
            .filter(|(_, cells)| lone(cells).is_some_and(labels::is_dated_title));
        let goes_by_titles = first_week.is_none() && dated.count() > 1;
        for (index, (_, cells)) in rows.iter().enumerate() {
            let next = rows.get(index + 1).map_or(&[][..], |(_, cells)| cells);
            let follows_header = std::mem::take(&mut self.follows_header);
            let is_in_table = self
                .columns
                .iter()
                .any(|column| matches!(column, Column::Weeks(_)));
            if let Some(title) =
                lone(cells).filter(|text| goes_by_titles && labels::is_dated_title(text))
            {
                self.week = WeekName::new("", None, title, trimmed(title));
            } else if self.is_remarks(cells, follows_header) {
                self.findings.leave_out(&filled(cells).join(" "));
                self.follows_header = follows_header;
            } else if self.is_header(cells, next, follows_header) {
                self.take_header(cells, follows_header);
            } else if let Some(text) = lone(cells).filter(|_| !is_in_table)
                && self.take_heading(text, next)?
            {
                self.has_words = false;
            } else if index < titles {
                self.findings.leave_out(&filled(cells).join(" "));
            } else {
                let before = self.findings.words;
                self.take_row(cells)?;
                self.has_words |= self.findings.words > before;
            }
        }
        Ok(())
    }

    /// Whether `cells` only speak of weeks: a holiday, a row of rules, or a subtitle for each week in the header
    /// that it `follows`.
    fn is_remarks(&self, cells: &[String], follows: bool) -> bool {
        let texts = filled(cells);
        let is_labelled = texts.len() > 1
            && texts[0].starts_with(char::is_uppercase)
            && header::heads_remarks(texts[0])
            && !header::is_header(cells, &self.groups);
        let weeks = self.columns.iter().filter_map(|column| match column {
            Column::Words { week, .. } => *week,
            _ => None,
        });
        let weeks = Vec::from_iter(weeks);
        let are_subtitles = follows
            && weeks.len() > 1
            && weeks.windows(2).all(|pair| pair[0] != pair[1])
            && texts.len() <= weeks.len()
            && texts.iter().all(|text| {
                text.starts_with(char::is_uppercase)
                    && labels::length(text) > 1
                    && !text.contains(',')
                    && !is_likely_group(text, &self.groups)
            });
        let is_holiday = lone(cells).is_some_and(|text| {
            labels::is_reminder(text)
                && labels::week(text).is_none()
                && !text.contains([',', ':', '-', '|'])
        });
        is_labelled || are_subtitles || is_holiday
    }

    /// Whether `cells` are headings. Names that could be words are, at the top of a list in small letters.
    fn is_header(&self, cells: &[String], next: &[String], follows_header: bool) -> bool {
        let names = filled(cells);
        let is_at_top =
            names.len() > 1 && !self.has_words && (self.columns.is_empty() || follows_header);
        let stands_out = || {
            let is_small = |cell: &&str| cell.starts_with(char::is_lowercase);
            let below = filled(next);
            names
                .iter()
                .all(|cell| is_like_heading(cell) && has_letters(cell))
                && below.iter().filter(|cell| is_small(cell)).count() > 1
        };
        let is_named_again = |column: &&Column| match column {
            Column::Words {
                group: Some(name), ..
            } => names.contains(name),
            _ => false,
        };
        let is_repeat = names.len() > 1 && self.columns.iter().filter(is_named_again).count() > 1;
        header::is_header(cells, &self.groups)
            || is_repeat
            || is_at_top
                && match self.columns_are {
                    Some(Meaning::Groups) => !follows_header,
                    Some(_) => false,
                    None => stands_out(),
                }
    }

    /// Takes the columns that `cells` head. One that `follows_header` adds to it.
    fn take_header(&mut self, cells: &'a [String], follows_header: bool) {
        let above = if follows_header {
            &self.columns[..]
        } else {
            &[]
        };
        self.columns = header::columns(cells, above, &self.groups);
        // One week beside the names of groups is the week of them all.
        let weeks: Vec<_> = cells.iter().filter_map(|cell| labels::week(cell)).collect();
        if let [only] = &weeks[..] {
            self.enter(only, true);
            for column in self
                .columns
                .iter_mut()
                .filter(|column| matches!(column, Column::Words { week: Some(_), .. }))
            {
                *column = Column::Other;
            }
        }
        self.follows_header = true;
    }

    /// Takes `text`, which is alone in its row, if it is a heading. Says whether it was.
    fn take_heading(&mut self, text: &'a str, next: &[String]) -> Result<bool, ReadError> {
        let name = trimmed(text);
        let is_announced =
            text.ends_with(':') || text.starts_with(['#', '[', '*']) && text.len() > name.len() + 2;
        let is_above_words = filled(next)
            .first()
            .is_some_and(|cell| !cell.starts_with(char::is_uppercase));
        if let Some(mut label) = labels::week(text) {
            let is_alone = next.is_empty() || names_week(next);
            let words = if is_alone && label.after.contains([' ', ',']) {
                std::mem::take(&mut label.after)
            } else {
                ""
            };
            self.enter(&label, true);
            self.take_text(words)?;
        } else if labels::is_term(text)
            && names_week(next)
            && (!self.has_words || labels::length(text) > 1 || is_announced)
        {
            self.term = name.into();
        } else if !self.has_words
            && heads_a_list(text)
            && (is_like_heading(text) || self.week.title.is_empty())
            || is_announced && has_title_word(text)
        {
            // It only says that words follow.
        } else if is_surely_group(text) && !text.contains(',')
            || is_announced
            || is_likely_group(text, &self.groups) && (is_above_words || names_week(next))
        {
            self.is_by_group |= self.week.title.is_empty();
            self.group = Some(name);
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// The week that `label` names, and any group that it names too.
    fn named(&self, label: &WeekLabel<'a>) -> (WeekName, Option<&'a str>) {
        let mut parts = [label.before, label.after];
        let group = parts
            .iter_mut()
            .find(|part| is_likely_group(part, &self.groups) && !labels::is_term(part));
        let group = group.map(std::mem::take);
        let [before, after] = parts;
        let term = if labels::is_term(before) {
            before
        } else {
            &self.term
        };
        let colon = if after.is_empty() { "" } else { ": " };
        // Pupils see the title, so it must not have the name of a group.
        let title = format!("{term} {}{colon}{after}", label.name);
        (
            WeekName::new(term, label.number, label.name, title.trim()),
            group,
        )
    }

    /// Goes on to the week that `label` names, which `is_heading` or is in a column.
    pub fn enter(&mut self, label: &WeekLabel<'a>, is_heading: bool) {
        let (mut week, group) = self.named(label);
        if week.is_like(&self.week) && group.is_none() {
            self.week.title = week.title;
            return;
        }
        self.group = group.or(self.group.filter(|_| self.is_by_group));
        if is_heading {
            let count = self
                .headings
                .entry((week.untitled(), self.group))
                .or_default();
            week.round = *count;
            *count += 1;
        }
        self.week = week;
    }
}
