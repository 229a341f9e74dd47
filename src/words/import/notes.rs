//! Warnings about one file, summarised so that a long file cannot flood the screen.

use std::collections::BTreeMap;

use crate::text::counted;
use crate::words::{LONGEST_ENTRY, Unfit};

/// A warning names at most this many lines.
const MOST_LINES_NAMED: usize = 10;

/// Something that can be wrong with any number of lines.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trouble {
    Unfit(Unfit),
    NoPuzzle,
    ExtraSeparator,
    LikeHeading,
}

/// The warnings so far.
#[derive(Default)]
pub struct Notes {
    about_the_file: Vec<String>,
    /// How often each trouble was met, and on which lines first.
    troubles: BTreeMap<Trouble, (usize, Vec<usize>)>,
}

impl Notes {
    /// Adds a warning about the file as a whole.
    pub fn add(&mut self, warning: String) {
        self.about_the_file.push(warning);
    }

    /// Adds a warning about the file as a whole, if there is one.
    pub fn extend(&mut self, warning: Option<String>) {
        self.about_the_file.extend(warning);
    }

    /// Counts `trouble` on the line numbered `line`.
    pub fn record(&mut self, trouble: Trouble, line: usize) {
        let (count, lines) = self.troubles.entry(trouble).or_default();
        *count += 1;
        if lines.len() < MOST_LINES_NAMED {
            lines.push(line);
        }
    }

    /// Every warning, with one for each kind of trouble.
    pub fn into_warnings(self) -> Vec<String> {
        let summaries = self.troubles.into_iter().map(|(trouble, (count, lines))| {
            let entries = counted(count, "entry", "entries");
            let what = match trouble {
                Trouble::Unfit(Unfit::NoLetters) => format!("skipped {entries} with no letters"),
                Trouble::Unfit(Unfit::ControlCharacters) => {
                    format!("skipped {entries} with control characters")
                }
                Trouble::Unfit(Unfit::TooLong) => {
                    format!("skipped {entries} of over {LONGEST_ENTRY} characters")
                }
                Trouble::Unfit(Unfit::Repeated) => format!("dropped {entries} seen before"),
                Trouble::NoPuzzle => format!("skipped {entries} with an empty puzzle column"),
                Trouble::LikeHeading => format!(
                    "kept {entries} that may be a heading (start a heading with # to leave it \
                     out, or with CATEGORY: to make it a clue)"
                ),
                Trouble::ExtraSeparator => format!(
                    "found more separators than columns in {entries} (put a cell that holds \
                     one in double quotes)"
                ),
            };
            let more = if count > lines.len() { ", ..." } else { "" };
            let lines: Vec<_> = lines.iter().map(|line| format!("line {line}")).collect();
            format!("{what}: {}{more}", lines.join(", "))
        });
        self.about_the_file.into_iter().chain(summaries).collect()
    }
}
