//! What may stand between columns, and how it splits a line into cells.
//!
//! A CSV library takes only a one-byte separator, and drops the quotes of `"Big" Ben`.

use std::borrow::Cow;
use std::ops::Range;

use crate::text::excerpt;
use crate::words::import::names::has_letters;

/// One way to separate columns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Separator<'a> {
    pub mark: &'a str,
    /// Its other spellings: word processors turn some hyphens into dashes.
    variants: &'static [&'static str],
    /// What several are called, if it is a usual one.
    plural: &'static str,
    pub usage: Usage,
}

/// What else a separator is used for, which tells how far it can be trusted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Usage {
    /// Nothing: it is not punctuation.
    ColumnsOnly,
    /// Punctuation, and the items of a series.
    Series,
    /// Punctuation that sets a label off from the rest.
    Label,
}

/// A cell of a line.
pub struct Cell<'t> {
    pub column: usize,
    /// Unquoted, but with its spaces.
    pub text: Cow<'t, str>,
    pub is_quoted: bool,
    span: Range<usize>,
}

pub const TAB: Separator = Separator::new("\t", "tabs", Usage::ColumnsOnly);
pub const COMMA: Separator = Separator::new(",", "commas", Usage::Series);

/// The separators that are looked for. Among equals the earlier wins.
pub const USUAL: [Separator; 10] = [
    TAB,
    Separator::new("|", "bars", Usage::ColumnsOnly),
    Separator {
        variants: &[" – ", " — ", "- ", "– ", "—"],
        ..Separator::new(" - ", "dashes", Usage::Label)
    },
    Separator::new("=", "equals signs", Usage::Label),
    Separator::new(";", "semicolons", Usage::Series),
    Separator::new(":", "colons", Usage::Label),
    COMMA,
    Separator::new("：", "colons", Usage::Label),
    Separator {
        variants: &["、"],
        ..Separator::new("，", "commas", Usage::Series)
    },
    Separator::new("،", "commas", Usage::Series),
];

impl<'a> Separator<'a> {
    /// The separator `mark`, with no other spelling.
    const fn new(mark: &'a str, plural: &'static str, usage: Usage) -> Self {
        Self {
            mark,
            variants: &[],
            plural,
            usage,
        }
    }

    /// The separator that is `typed`, or that Anki calls so. Someone has named it, so it is never
    /// punctuation.
    pub fn named(typed: &'a str) -> Self {
        let words = [
            ("tab", "\t"),
            ("\\t", "\t"),
            ("", "\t"),
            ("comma", ","),
            ("semicolon", ";"),
            ("space", " "),
            ("pipe", "|"),
            ("colon", ":"),
        ];
        let mark = words
            .iter()
            .find(|(word, _)| word.eq_ignore_ascii_case(typed))
            .map_or(typed, |(_, mark)| mark);
        USUAL
            .into_iter()
            .find(|usual| usual.mark == mark)
            .unwrap_or(Self::new(mark, "", Usage::ColumnsOnly))
    }

    /// The first usual separator that divides `line`.
    pub fn first_in(line: &str) -> Option<Self> {
        USUAL.into_iter().find(|separator| separator.divides(line))
    }

    /// `given`, or else the usual ones.
    pub fn candidates(given: Option<Self>) -> impl Iterator<Item = Self> + Clone {
        given
            .into_iter()
            .chain(USUAL.into_iter().filter(move |_| given.is_none()))
    }

    /// What to call it.
    pub fn name(self) -> String {
        match self.plural {
            "" if self.mark == " " => "spaces".into(),
            "" => excerpt(self.mark),
            plural => plural.into(),
        }
    }

    /// The length of the separator that `text` starts with. "cat -" ends in a dash and an empty cell.
    fn length_at(self, text: &[u8]) -> Option<usize> {
        let is_cut_short = |mark: &str| {
            mark.starts_with(' ') && mark.len() > 1 && text == mark.trim_end().as_bytes()
        };
        let mut marks = std::iter::once(&self.mark).chain(self.variants);
        marks
            .find(|mark| {
                text.first() == mark.as_bytes().first()
                    && (text.starts_with(mark.as_bytes()) || is_cut_short(mark))
            })
            .map(|mark| mark.len().min(text.len()))
    }

    /// The cells of `line`. Quotes that are not around a whole cell are its own.
    pub fn cells<'t>(self, line: &'t str) -> impl Iterator<Item = Cell<'t>> {
        let mut next = Some(line.len() - line.trim_start_matches(' ').len());
        (0..).map_while(move |column| {
            let start = next?;
            let end_from = |from: usize| {
                let may_start = |at: &usize| match line.as_bytes()[*at] {
                    byte if self.variants.is_empty() => self.mark.as_bytes().starts_with(&[byte]),
                    byte => !byte.is_ascii_alphabetic(),
                };
                (from..line.len())
                    .filter(may_start)
                    .find_map(|at| Some((at, Some(at + self.length_at(&line.as_bytes()[at..])?))))
                    .unwrap_or((line.len(), None))
            };
            let quote = if self.mark == " " {
                start
            } else {
                line.len() - line[start..].trim_start_matches(' ').len()
            };
            let quoted = closing_quote(&line[quote..])
                .map(|close| quote + close)
                .filter(|close| {
                    let spaces = line[close + 1..].len() - line[close + 1..].trim_start().len();
                    (close + 1..=close + 1 + spaces).any(|at| {
                        at == line.len() || self.length_at(&line.as_bytes()[at..]).is_some()
                    })
                });
            let end;
            (end, next) = end_from(quoted.unwrap_or(start));
            let text = quoted.map_or(line[start..end].into(), |close| {
                line[quote + 1..close].replace("\"\"", "\"").into()
            });
            Some(Cell {
                column,
                text,
                is_quoted: quoted.is_some(),
                span: start..end,
            })
        })
    }

    /// The cells of `line` that hold something.
    pub fn filled<'t>(self, line: &'t str) -> impl Iterator<Item = Cell<'t>> {
        self.cells(line).filter(|cell| !cell.text.trim().is_empty())
    }

    /// Whether `line` has more than one cell, filled or not.
    pub fn occurs_in(self, line: &str) -> bool {
        // Most lines have not even its first sign, and are passed over at once.
        let has_sign = |mark: &&str| {
            mark.trim_start()
                .chars()
                .next()
                .is_none_or(|sign| line.contains(sign))
        };
        std::iter::once(&self.mark)
            .chain(self.variants)
            .any(has_sign)
            && self.cells(line).nth(1).is_some()
    }

    /// Whether `line` has text on both sides of this separator.
    pub fn divides(self, line: &str) -> bool {
        self.filled(line).nth(1).is_some()
    }

    /// Whether any separator between the filled cells of `line` cannot be punctuation.
    pub fn is_certain_in(self, line: &str) -> bool {
        self.filled(line)
            .skip(1)
            .any(|cell| !self.may_be_punctuation(&cell))
    }

    /// The number of filled cells in `line`, not counting separators that are evidently punctuation.
    pub fn width_of(self, line: &str) -> usize {
        let mut cells: Vec<_> = self.filled(line).collect();
        if self.usage == Usage::Label
            || (self.is_certain_in(line) && cells.iter().all(|cell| has_letters(&cell.text)))
        {
            self.mend(&mut cells, 2, line);
        }
        cells.len()
    }

    /// Whether the separator in front of `cell` could be punctuation, which a space follows.
    fn may_be_punctuation(self, cell: &Cell) -> bool {
        let is_never_followed_by_space = !matches!(self.mark, "," | ";" | ":");
        self.usage != Usage::ColumnsOnly
            && !cell.is_quoted
            && (is_never_followed_by_space
                || cell.text.starts_with(|c: char| c == ' ' || c.is_numeric()))
    }

    /// Joins the `cells` of `line` at punctuation, the last first, until they fit `width` columns or
    /// no more can be joined.
    pub fn mend<'t>(self, cells: &mut Vec<Cell<'t>>, width: usize, line: &'t str) {
        for at in (1..cells.len()).rev() {
            let is_next = cells[at - 1].column + 1 == cells[at].column && !cells[at - 1].is_quoted;
            if cells[cells.len() - 1].column >= width
                && is_next
                && self.may_be_punctuation(&cells[at])
            {
                cells[at - 1].span.end = cells.remove(at).span.end;
                cells[at - 1].text = line[cells[at - 1].span.clone()].into();
                for later in cells[at..].iter_mut() {
                    later.column -= 1;
                }
            }
        }
    }
}

/// Where the quote that `text` starts with is closed. A doubled quote does not close it.
pub fn closing_quote(text: &str) -> Option<usize> {
    let mut at = text.starts_with('"').then_some(1)?;
    loop {
        at += text[at..].find('"')?;
        if !text[at + 1..].starts_with('"') {
            return Some(at);
        }
        at += 2;
    }
}
