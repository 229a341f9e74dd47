//! Takes the words of a row that is no heading.

use super::Sheet;
use crate::school::cells::filled;
use crate::school::plan::Entry;
use crate::school::plan::reading::header::{self, Column};
use crate::school::plan::reading::labels::{self, is_like_heading, is_likely_group, trimmed};
use crate::school::plan::reading::{Meaning, ReadError, WeekName, entries};
use crate::words::import::names::{has_letters, has_title_word};

impl<'a> Sheet<'a> {
    /// Takes a row of words, which may start with their week and their group.
    pub(super) fn take_row(&mut self, cells: &'a [String]) -> Result<(), ReadError> {
        let mut words = Vec::new();
        let count = filled(cells).len();
        for (index, cell) in cells
            .iter()
            .enumerate()
            .filter(|(_, cell)| !cell.is_empty())
        {
            let is_label = words.is_empty() && count > 1;
            // Words go on past the last heading, unless that is a group's or a week's.
            let beyond = self.columns.last().filter(|column| {
                matches!(
                    column,
                    Column::Words {
                        week: None,
                        group: None
                    }
                )
            });
            let column = self.columns.get(index).or(beyond).copied();
            let may_be_label = is_label && matches!(column, None | Some(Column::Other));
            match (column, labels::week(cell)) {
                (Some(Column::Terms), _) => self.term.clone_from(cell),
                (Some(Column::Groups), _) => self.group = Some(cell),
                (Some(Column::Weeks(_)), Some(label)) => self.week = self.named(&label).0,
                (Some(Column::Weeks(heading)), None) => {
                    let title = format!("{} {heading} {cell}", self.term);
                    self.week = WeekName::new(&self.term, labels::number(cell), cell, title.trim());
                }
                (_, Some(label)) if may_be_label => self.enter(&label, false),
                _ if may_be_label && is_likely_group(cell, &self.groups) => {
                    self.group = Some(trimmed(cell))
                }
                _ if has_letters(cell) => words.push((index, column, &**cell)),
                _ => {}
            }
        }
        if self.columns.is_empty() {
            return self.take_cells(&words.iter().map(|(.., cell)| *cell).collect::<Vec<_>>());
        }
        for &(index, column, cell) in &words {
            match column {
                Some(Column::Words { week, group }) => {
                    let clue = self.clue_column(index).and_then(|at| cells.get(at));
                    let found = clue
                        .filter(|text| !text.is_empty())
                        .map(|clue| vec![(cell.into(), clue.clone())]);
                    let (week, in_label) = week
                        .and_then(labels::week)
                        .map_or((self.week.clone(), None), |label| self.named(&label));
                    let found = found.unwrap_or_else(|| entries::within(cell));
                    self.findings
                        .add(cell, found, &week, group.or(in_label).or(self.group))?;
                }
                None => self.findings.leave_out(cell),
                _ => {}
            }
        }
        Ok(())
    }

    /// The column of the clues to the words in the column at `index`: the next, or else the only one.
    fn clue_column(&self, index: usize) -> Option<usize> {
        let is_words = |column: &&Column| matches!(column, Column::Words { .. });
        let first = self
            .columns
            .iter()
            .position(|column| *column == Column::Clues);
        let only = first.filter(|_| self.columns.iter().filter(is_words).count() == 1);
        (self.columns.get(index + 1) == Some(&Column::Clues))
            .then_some(index + 1)
            .or(only)
    }

    /// Takes `cells` that no header speaks for: a word and its clue, or else words.
    fn take_cells(&mut self, cells: &[&'a str]) -> Result<(), ReadError> {
        let has_clue = match cells {
            // A numbered list may go on in a second column.
            [first, second] => {
                entries::series(first).is_none()
                    && !(second.starts_with(char::is_numeric)
                        && labels::length(second) == 2
                        && second.contains(". "))
            }
            [_, second, ..] => labels::length(second) > 2 && entries::series(second).is_none(),
            _ => false,
        };
        self.findings.has_columns |= cells.len() > 1;
        if has_clue && self.columns_are != Some(Meaning::Words) {
            return self.add(cells[0], vec![entries::pair(cells[0], cells[1])]);
        }
        cells.iter().try_for_each(|cell| self.take_text(cell))
    }

    /// Takes the entries in `text`, which may start with the name of their group.
    pub(super) fn take_text(&mut self, text: &'a str) -> Result<(), ReadError> {
        let labelled = text.split_once(':').filter(|(name, rest)| {
            is_like_heading(name)
                && !header::heads_remarks(name)
                && (labels::is_everyone(name)
                    || is_likely_group(name, &self.groups)
                    || entries::series(rest).is_some())
        });
        let Some((name, rest)) = labelled else {
            return self.add(text, entries::within(text));
        };
        if !has_title_word(name) {
            self.group = Some(trimmed(name));
        }
        self.add(text, entries::within(rest.trim()))
    }

    /// Adds the entries that were `found` in `text` to the list in hand.
    fn add(&mut self, text: &str, found: Vec<Entry>) -> Result<(), ReadError> {
        self.findings.add(text, found, &self.week, self.group)
    }
}
