//! What a file's owner should check, summarised so that a long file cannot flood the screen.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use crate::text::counted;
use crate::words::{EntryError, MAX_ENTRY_LEN};

/// A warning names at most this many lines.
const MAX_LINES_NAMED: usize = 10;

/// One warning. Any text from the file is an excerpt, in quotes. It is displayed with the remedy for
/// the command line.
#[derive(Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Warning {
    Title {
        line: usize,
        text: String,
    },
    MaybeTitle {
        line: usize,
        text: String,
    },
    WrongCount {
        said: usize,
        found: usize,
    },
    /// Nothing says which of two columns is which, and this is how the first row is read.
    GuessedOrder {
        clue: String,
        puzzle: String,
        is_clue_first: bool,
        may_be_phrases: bool,
    },
    /// The header has only one name that is known.
    GuessedColumns {
        puzzle: String,
        clue: String,
    },
    /// These columns, given by number and name, have text that is neither puzzle nor clue.
    UnreadColumns {
        columns: Vec<(usize, String)>,
    },
    /// The only line is read as two entries.
    TwoItems {
        text: String,
    },
    /// Many lines have these marks, and are read whole all the same.
    UnusedSeparator {
        marks: String,
        count: usize,
        total: usize,
    },
    OtherSheets {
        read: String,
        others: Vec<String>,
    },
    /// This many rows have this problem, the first of them on these lines.
    Lines {
        trouble: Problem,
        count: usize,
        lines: Vec<usize>,
    },
}

/// Something that can be wrong with any number of rows. Those that skip a row come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Problem {
    NoLetters,
    ControlCharacters,
    TooLong,
    Repeated,
    NoPuzzle,
    ErrorValue,
    Commented,
    Heading,
    OutsideTable,
    ExtraSeparator,
    Boolean,
    LikeHeading,
    Signs,
    UnlikeOthers,
    RunTogether,
    StrayScript,
}

impl From<EntryError> for Problem {
    fn from(error: EntryError) -> Self {
        match error {
            EntryError::NoLetters => Self::NoLetters,
            EntryError::ControlCharacters => Self::ControlCharacters,
            EntryError::TooLong => Self::TooLong,
            EntryError::Repeated => Self::Repeated,
        }
    }
}

/// The warnings so far.
#[derive(Default)]
pub struct Warnings {
    about_the_file: Vec<Warning>,
    /// How often each problem was met, and on which lines first.
    problems: BTreeMap<Problem, (usize, Vec<usize>)>,
}

impl Warnings {
    /// Adds a warning about the file as a whole, if there is one.
    pub fn extend(&mut self, warning: Option<Warning>) {
        self.about_the_file.extend(warning);
    }

    /// Counts `problem` on the line numbered `line`.
    pub fn record(&mut self, problem: Problem, line: usize) {
        let (count, lines) = self.problems.entry(problem).or_default();
        // Both its bullet and its length can set one line apart.
        *count += usize::from(problem != Problem::UnlikeOthers || !lines.contains(&line));
        if lines.len() < MAX_LINES_NAMED && !lines.contains(&line) {
            lines.push(line);
        }
    }

    /// Every warning, with one for each kind of problem.
    pub fn into_list(mut self) -> Vec<Warning> {
        self.about_the_file
            .sort_by_key(|warning| !matches!(warning, Warning::Title { .. }));
        let summaries = self
            .problems
            .into_iter()
            .map(|(problem, (count, lines))| Warning::Lines {
                trouble: problem,
                count,
                lines,
            });
        self.about_the_file.into_iter().chain(summaries).collect()
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Title { line, text } => write!(f, "line {line} is left out as a title: {text}"),
            Self::MaybeTitle { line, text } => write!(
                f,
                "line {line} is read as an entry: {text}. If it is a title, start it with #"
            ),
            Self::WrongCount { said, found } => write!(
                f,
                "the count at the top says {said}, but the list has {}; all are loaded",
                counted(*found, "entry", "entries")
            ),
            Self::GuessedOrder {
                clue,
                puzzle,
                is_clue_first,
                may_be_phrases,
            } => {
                let swapped = if *is_clue_first {
                    "puzzle,clue"
                } else {
                    "clue,puzzle"
                };
                let or_phrases = if *may_be_phrases {
                    ". If each line is one phrase, add a first line that says Puzzle"
                } else {
                    ""
                };
                write!(
                    f,
                    "nothing says which column is the clue, so the first entry is read as clue {clue}, \
                     puzzle {puzzle}. To swap them, use --columns {swapped} or head the columns clue and \
                     puzzle{or_phrases}"
                )
            }
            Self::GuessedColumns { puzzle, clue } => write!(
                f,
                "read with the puzzle under {puzzle} and the clue under {clue}. To choose, use \
                 --puzzle-column and --clue-column"
            ),
            Self::UnreadColumns { columns } => write!(
                f,
                "these columns are not read: {}. To read one, use --puzzle-column or --clue-column",
                listed(columns)
            ),
            Self::TwoItems { text } => write!(
                f,
                "{text} is read as two entries. If it is a clue and its puzzle, use --columns"
            ),
            Self::UnusedSeparator {
                marks,
                count,
                total,
            } => write!(
                f,
                "the {marks} in {count} of {} are read as part of the puzzles. If they set off \
                 clues, use --separator, or write those lines as clue|puzzle",
                counted(*total, "line", "lines")
            ),
            Self::OtherSheets { read, others } => write!(
                f,
                "only the sheet {read} is read. Use --sheet for another: {}",
                others.join(", ")
            ),
            Self::Lines {
                trouble: problem,
                count,
                lines,
            } => {
                let mut lines: Vec<_> = lines.iter().map(|line| format!("line {line}")).collect();
                if *count > MAX_LINES_NAMED && lines.len() == MAX_LINES_NAMED {
                    lines.push("...".into());
                }
                let entries = counted(*count, "entry", "entries");
                write!(f, "{}: {}", problem.describe(&entries), lines.join(", "))
            }
        }
    }
}

/// `columns` in words, each by its number and its name.
pub fn listed(columns: &[(usize, String)]) -> String {
    let label = |(number, name): &_| format!("{number} {name}");
    columns.iter().map(label).collect::<Vec<_>>().join(", ")
}

impl Problem {
    /// Whether a row with this problem gives no entry.
    pub fn skips(self) -> bool {
        self <= Self::OutsideTable
    }

    /// What became of these `entries`, and why.
    fn describe(self, entries: &str) -> String {
        let (done, why): (_, &str) = match self {
            Self::NoLetters => ("skipped", "with no letters"),
            Self::ControlCharacters => ("skipped", "with control characters"),
            Self::TooLong => ("skipped", &format!("of over {MAX_ENTRY_LEN} characters")),
            Self::Repeated => ("dropped", "seen before"),
            Self::NoPuzzle => ("skipped", "with an empty puzzle column"),
            Self::ErrorValue => ("skipped", "with a spreadsheet's error, such as #N/A"),
            Self::Commented => (
                "skipped",
                "starting with #, as a comment (to keep one, put its first cell in double quotes)",
            ),
            Self::Heading => ("skipped", "taken for a heading"),
            Self::OutsideTable => ("skipped", "outside the table"),
            Self::ExtraSeparator => (
                "found more separators than columns in",
                "(put a cell that holds one in double quotes)",
            ),
            Self::LikeHeading => (
                "kept",
                "that may be a heading (start a heading with # to leave it out, or with CATEGORY: to make it a clue)",
            ),
            Self::Signs => (
                "kept",
                "with arrows, slashes, wide gaps or markup (if those set off clues, name them with --separator)",
            ),
            Self::UnlikeOthers => (
                "kept",
                "unlike the others, such as a sentence among words (start a note with # to leave it out)",
            ),
            Self::RunTogether => (
                "kept",
                "that may be several words run together (put one on each line, or use --separator \" \")",
            ),
            Self::Boolean => ("kept", "that may be a spreadsheet's tick box"),
            Self::StrayScript => ("kept", "with letters of another script"),
        };
        format!("{done} {entries} {why}")
    }
}
