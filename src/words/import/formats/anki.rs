//! Anki's "notes in plain text", whose first lines say how to read the rest.

use crate::words::import::table::Shape;
use crate::words::import::typed::{self, Separator};
use crate::words::import::{ImportError, Options, Table};

/// The starts and ends of markup that is no part of a card's word: furigana, and a link's address.
const UNSEEN: [(&str, &str); 3] = [("<rt>", "</rt>"), ("<rp>", "</rp>"), ("<a ", ">")];

/// What the `#name:value` lines at the top say.
#[derive(Default)]
pub struct Directives<'a> {
    separator: Option<&'a str>,
    is_html: bool,
    /// The columns' names, end to end.
    header: Option<&'a str>,
    other_columns: Vec<usize>,
}

impl<'a> Directives<'a> {
    /// The directives of `text`, if it starts with any that only Anki would write.
    pub fn of(text: &'a str) -> Option<Self> {
        let mut directives = Self::default();
        let mut is_anki = false;
        let top = text.lines().take(20);
        for (name, value) in top.map_while(|line| line.strip_prefix('#')?.split_once(':')) {
            match name {
                "separator" => directives.separator = Some(value),
                "html" => directives.is_html = value.trim().eq_ignore_ascii_case("true"),
                "columns" => {
                    directives.header = Some(value);
                    continue;
                }
                "notetype column" | "deck column" | "tags column" | "guid column" => {
                    let number = value.trim().parse::<usize>().unwrap_or(0);
                    directives.other_columns.extend(number.checked_sub(1));
                }
                _ => continue,
            }
            is_anki = true;
        }
        is_anki.then_some(directives)
    }

    /// The notes in `text`.
    pub fn read(self, text: &str, options: &Options) -> Result<Table, ImportError> {
        let lines = || typed::lines(text).filter(|line| !line.is_comment);
        let named = options.separator.as_deref().or(self.separator);
        let separator = named
            .map(Separator::named)
            .or_else(|| Separator::first_in(&lines().next()?.text))
            .unwrap_or(typed::TAB);
        let mut table = Table::new(options.limits);
        let header = self.header.map(|names| (1, names.into()));
        for (number, line) in header
            .into_iter()
            .chain(lines().map(|line| (line.number, line.text)))
        {
            let cells = separator.filled(&line).take(options.limits.columns + 1);
            let cells: Vec<_> = cells
                .map(|cell| (cell.column, self.field(&cell.text)))
                .collect();
            table.add_texts(
                number,
                cells.iter().map(|(column, text)| (*column, &**text)),
            )?;
        }
        table.shape = Shape {
            description: "Anki's notes".into(),
            has_header: self.header.is_some(),
            is_cards: true,
            other_columns: self.other_columns,
            ..Shape::default()
        };
        Ok(table)
    }

    /// The text that a card shows for the field `cell`.
    fn field(&self, cell: &str) -> String {
        let silent = without(cell, "[sound:", "]");
        if self.is_html {
            let unseen = |html: String, (start, end)| without(&html, start, end);
            nanohtml2text::html2text(&UNSEEN.into_iter().fold(silent, unseen))
        } else {
            silent
        }
    }
}

/// `text` without each stretch from `start` through `end`.
fn without(text: &str, start: &str, end: &str) -> String {
    let mut parts = text.split(start);
    let first = parts.next().unwrap_or_default();
    let rest = parts.map(|part| part.split_once(end).map_or(part, |(_, rest)| rest));
    [first].into_iter().chain(rest).collect()
}
