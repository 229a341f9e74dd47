//! The child process that reads one upload. A small file can make a parser take any amount of memory
//! or time, and here that costs nothing but the file's own preview.
//!
//! Its input is a line of [`Choices`] in JSON, and then the file. Its output is the preview in JSON.

use std::io::{self, BufRead, Read, Write};
use std::time::{Duration, Instant};
use std::{process, thread};

use anyhow::Result;
use encoding_rs::Encoding;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::school::{plan, roster};
use crate::words::import::{
    self, Column, ColumnOrder, Excess, ImportError, Limits, Options, Preview,
};

/// The hidden command that runs it.
pub const COMMAND: &str = "read-upload";
/// Far more than a room's list can hold, and little enough to read in a moment.
pub const MAX_FILE_BYTES: usize = 2 << 20;
/// With the wait for a turn, this keeps every answer within five seconds.
pub const MAX_TIME: Duration = Duration::from_millis(3800);
const MAX_MEMORY: usize = 96 << 20;
const MEMORY_CHECK_INTERVAL: Duration = Duration::from_millis(2);

/// The file's name, and what the teacher has chosen. Columns and sheets count from 1.
#[derive(Serialize, Deserialize)]
pub struct Choices {
    #[serde(default)]
    name: String,
    sheet: Option<String>,
    puzzle: Option<usize>,
    clue: Option<usize>,
    separator: Option<String>,
    encoding: Option<String>,
    /// Whether the first of two columns is the puzzle, where no header says.
    #[serde(default)]
    puzzle_first: bool,
    /// Whether it is a list of children, of which nothing but names and IDs leaves this process.
    #[serde(default)]
    roster: bool,
    /// Whether it is a plan of weeks, what its sheets and its columns are if the teacher has said, and the
    /// names of the class's groups, one to a line.
    #[serde(default)]
    plan: bool,
    sheets: Option<plan::reading::Meaning>,
    columns: Option<plan::reading::Meaning>,
    #[serde(default)]
    groups: String,
}

impl Choices {
    /// These choices as the loader takes them.
    fn options(&self) -> Options {
        let label = self.encoding.as_deref().unwrap_or_default();
        Options {
            puzzle_column: self.puzzle.map(Column::Number),
            clue_column: self.clue.map(Column::Number),
            order: self.puzzle_first.then_some(ColumnOrder::PuzzleFirst),
            sheet: self.sheet.clone(),
            separator: self.separator.clone(),
            encoding: Encoding::for_label_no_replacement(label.as_bytes()),
            proposes_shorter: true,
            limits: Limits {
                bytes: MAX_FILE_BYTES,
                rows: 100_000,
                cells: 2_000_000,
                ..Limits::default()
            },
            ..Options::default()
        }
    }
}

/// Reads the upload on standard input, and prints its preview.
pub fn run() -> Result<()> {
    thread::Builder::new().spawn(watch_limits)?;
    let mut input = io::stdin().lock();
    let mut line = String::new();
    let mut bytes = Vec::new();
    input.read_line(&mut line)?;
    input.read_to_end(&mut bytes)?;
    let choices: Choices = serde_json::from_str(&line)?;
    if choices.roster {
        read_roster(&choices, &bytes);
    } else if choices.plan {
        read_plan(&choices, &bytes);
    }
    finish(&import::preview(&choices.name, &bytes, &choices.options()))
}

/// Prints the children in the `bytes` of a file, or why it has none.
fn read_roster(choices: &Choices, bytes: &[u8]) -> ! {
    match import::contents(
        &choices.name,
        bytes,
        &choices.options(),
        roster::reading::MAX_SHEETS,
    )
    .map(roster::reading::read)
    {
        Ok(Ok(children)) => {
            let pupils = children
                .iter()
                .map(|identity| json!({ "name": identity.name, "id": identity.school_id }));
            finish(&json!({ "pupils": Vec::from_iter(pupils) }))
        }
        Ok(Err(error)) => finish(&json!({ "refusal": error })),
        Err(error) => finish(&Preview::from(error)),
    }
}

/// Prints the weeks in the `bytes` of a file, or why it has none.
fn read_plan(choices: &Choices, bytes: &[u8]) -> ! {
    let hints = plan::reading::Hints {
        sheets: choices.sheets,
        columns: choices.columns,
        groups: choices.groups.lines().collect(),
    };
    let contents = import::contents(
        &choices.name,
        bytes,
        &choices.options(),
        plan::reading::MAX_SHEETS + 1,
    );
    match contents.map(|contents| plan::reading::read(contents, &hints)) {
        Ok(Ok(reading)) => finish(&reading),
        Ok(Err(error)) => finish(&json!({ "refusal": error })),
        Err(error) => finish(&Preview::from(error)),
    }
}

/// The preview of a file that has taken too long.
pub fn out_of_time() -> Preview {
    ImportError::TooLarge(Excess::Milliseconds, MAX_TIME.as_millis() as usize).into()
}

/// Ends the process once it has used up its memory or its time, even if the server has gone. No
/// limit that the system sets on memory works on Linux, macOS and Windows alike.
fn watch_limits() {
    let start = Instant::now();
    while start.elapsed() < MAX_TIME {
        if memory_stats::memory_stats().is_some_and(|used| used.physical_mem > MAX_MEMORY) {
            finish(&Preview::from(ImportError::TooLarge(
                Excess::Memory,
                MAX_MEMORY,
            )));
        }
        thread::sleep(MEMORY_CHECK_INTERVAL);
    }
    finish(&out_of_time());
}

/// Prints `preview`, and exits. Standard output stays locked, so that only one is ever printed.
fn finish(preview: &impl Serialize) -> ! {
    let json = serde_json::to_vec(preview).unwrap_or_default();
    let mut output = io::stdout().lock();
    let printed = output.write_all(&json).and_then(|()| output.flush());
    process::exit(printed.is_err().into())
}
