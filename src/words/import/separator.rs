//! What may stand between columns, and how each splits a line into cells.

use std::cell::RefCell;
use std::io::{Cursor, SeekFrom};

/// Stands in for any separator, since the CSV reader takes a single byte.
const DELIMITER: &str = "\x1f";

/// One way to separate columns.
#[derive(Debug, PartialEq)]
pub struct Separator {
    pub name: &'static str,
    /// Its spellings: word processors turn some hyphens into dashes.
    marks: &'static [&'static str],
    pub usage: Usage,
}

/// What else a separator is used for, which tells how far it can be trusted.
#[derive(Debug, PartialEq)]
pub enum Usage {
    /// Nothing: it is not punctuation.
    ColumnsOnly,
    /// Punctuation, and the items of a series.
    Series,
    /// Punctuation that sets a label off from the rest.
    Label,
}

pub const TAB: &Separator = &Separator {
    name: "tabs",
    marks: &["\t"],
    usage: Usage::ColumnsOnly,
};
pub const COMMA: &Separator = &Separator {
    name: "commas",
    marks: &[","],
    usage: Usage::Series,
};
pub const COLON: &Separator = &Separator {
    name: "colons",
    marks: &[":"],
    usage: Usage::Label,
};

/// Every separator. Among equals the earlier wins.
pub const ALL: [&Separator; 10] = [
    TAB,
    &Separator {
        name: "bars",
        marks: &["|"],
        usage: Usage::ColumnsOnly,
    },
    &Separator {
        name: "dashes",
        marks: &[" - ", " – ", " — ", "- ", "– ", "—"],
        usage: Usage::Label,
    },
    &Separator {
        name: "equals signs",
        marks: &["="],
        usage: Usage::Label,
    },
    &Separator {
        name: "semicolons",
        marks: &[";"],
        usage: Usage::Series,
    },
    COLON,
    COMMA,
    &Separator {
        name: "colons",
        marks: &["："],
        usage: Usage::Label,
    },
    &Separator {
        name: "commas",
        marks: &["，", "、"],
        usage: Usage::Series,
    },
    &Separator {
        name: "commas",
        marks: &["،"],
        usage: Usage::Series,
    },
];

impl Separator {
    /// The cells of `line`, unquoted but with their spaces.
    pub fn split(&self, line: &str) -> Vec<String> {
        // The added space lets "cat -" end in a dash and an empty cell.
        let padded = format!("{} ", line.trim_start_matches(' '));
        let marked = self
            .marks
            .iter()
            .fold(padded, |line, mark| line.replace(mark, DELIMITER));
        let marked = marked.trim_end_matches(' ');
        let quoted = marked.contains('"').then(|| unquote(marked)).flatten();
        match quoted {
            Some(cells) => cells
                .iter()
                .map(|cell| cell.replace(DELIMITER, self.marks[0]))
                .collect(),
            None => marked.split(DELIMITER).map(String::from).collect(),
        }
    }

    /// Whether `line` has text on both sides of this separator.
    pub fn divides(&self, line: &str) -> bool {
        self.occurs_in(line) && filled(&self.split(line)).count() > 1
    }

    /// Whether `line` holds this separator anywhere, even in quotes.
    pub fn occurs_in(&self, line: &str) -> bool {
        self.marks.iter().any(|mark| line.contains(mark))
    }

    /// Whether the separator in front of `cell` could be punctuation, which a space follows.
    fn is_punctuation_before(&self, cell: &str) -> bool {
        let is_never_followed_by_space = !matches!(self.marks[0], "," | ";" | ":");
        self.usage != Usage::ColumnsOnly
            && (is_never_followed_by_space
                || cell.starts_with(|c: char| c == ' ' || c.is_numeric()))
    }

    /// Whether any separator between the filled `cells` cannot be punctuation.
    pub fn is_certain_in(&self, cells: &[String]) -> bool {
        filled(cells)
            .skip(1)
            .any(|cell| !self.is_punctuation_before(cell))
    }

    /// Joins cells at punctuation, the last first, until only `width` are left or no more can be.
    pub fn mend(&self, cells: Vec<String>, width: usize) -> Vec<String> {
        let is_loose = |cell: &str| !cell.trim().is_empty() && self.is_punctuation_before(cell);
        let length = cells
            .iter()
            .rposition(|cell| !cell.trim().is_empty())
            .map_or(0, |at| at + 1);
        let loose = cells.iter().skip(1).filter(|cell| is_loose(cell)).count();
        let mut to_keep = loose.saturating_sub(length.saturating_sub(width));
        let mut mended: Vec<String> = Vec::new();
        for cell in cells {
            match mended.last_mut().filter(|_| is_loose(&cell)) {
                Some(last) if to_keep == 0 => last.extend([self.marks[0], &cell]),
                last => {
                    to_keep -= usize::from(last.is_some());
                    mended.push(cell);
                }
            }
        }
        mended
    }
}

/// The cells that hold something.
pub fn filled(cells: &[String]) -> impl Iterator<Item = &String> {
    cells.iter().filter(|cell| !cell.trim().is_empty())
}

/// The cells of a line that a spreadsheet quoted, or `None` if its quotes are just punctuation.
fn unquote(line: &str) -> Option<csv::StringRecord> {
    thread_local! {
        // Building a reader takes far longer than reading a line with it.
        static READER: RefCell<csv::Reader<Cursor<String>>> = csv::ReaderBuilder::new()
            .delimiter(DELIMITER.as_bytes()[0])
            .has_headers(false)
            .flexible(true)
            .from_reader(Cursor::default())
            .into();
    }
    if line.matches('"').count() % 2 == 1 {
        return None;
    }
    // People type a space between a separator and a quote; CSV allows none.
    let line = if line.contains("\"\"") {
        line.into()
    } else {
        line.replace("\x1f \"", "\x1f\"")
    };
    let mut cells = csv::StringRecord::new();
    READER.with_borrow_mut(|reader| {
        reader.get_mut().get_mut().clone_from(&line);
        reader
            .seek_raw(SeekFrom::Start(0), csv::Position::new())
            .ok()?;
        reader.read_record(&mut cells).ok()
    })?;
    // The reader forgives `"Weird" Al` by dropping its quotes, so see that each cell was written.
    let mut rest = line.as_str();
    for cell in &cells {
        let is_quoted = rest.starts_with('"');
        let written = if is_quoted {
            &cell.trim().replace('"', "\"\"")
        } else {
            cell
        };
        let (_, after) = rest.split_once(written)?;
        rest = after.split_once(DELIMITER).map_or("", |(_, next)| next);
    }
    Some(cells)
}
