//! `hangman-server check`: shows a teacher how the server reads their files.

use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;

use crate::text::counted;
use crate::words::import::{self, Reading};
use crate::words::sources::{self, Finding, Pipes, Source};

const ENTRIES_SHOWN: usize = 5;

/// An entry as `--json` prints it.
#[derive(Serialize)]
struct PrintedEntry<'a> {
    puzzle: &'a str,
    clue: Option<&'a str>,
}

/// Reports on `paths`, and fails if the server would not start on them.
pub fn run(paths: &[PathBuf], options: &import::Options, as_json: bool) -> Result<()> {
    let sources = sources::read(paths, options, Pipes::Read);
    let mut out = BufWriter::new(io::stdout().lock());
    let report = if as_json { print_entries } else { describe };
    match sources
        .iter()
        .try_for_each(|source| report(source, &mut out))
        .and_then(|()| out.flush())
    {
        // A reader such as `head` has seen enough.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => {}
        printed => printed?,
    }
    sources::library(&sources).map(drop)
}

/// Describes one file for a person.
fn describe(Source { path, finding }: &Source, out: &mut dyn Write) -> io::Result<()> {
    let Reading {
        list,
        layout,
        warnings,
    } = match finding {
        Finding::Read(reading) => reading,
        Finding::PassedOver(reason) => return writeln!(out, "{path}: {reason}"),
        Finding::Refused(_) => return Ok(()),
    };
    let listed = list.info().alphabet().spelling().to_owned();
    let scripts = list
        .info()
        .alphabet()
        .unlisted()
        .map(|script| format!("any {script} letter"));
    let alphabet: Vec<_> = [listed]
        .into_iter()
        .filter(|l| !l.is_empty())
        .chain(scripts)
        .collect();

    writeln!(out, "{path}: {}", counted(list.len(), "entry", "entries"))?;
    writeln!(out, "  layout: {layout}")?;
    writeln!(out, "  alphabet: {}", alphabet.join(", "))?;
    for puzzle in list.puzzles().take(ENTRIES_SHOWN) {
        let clue = puzzle
            .clue()
            .map(|clue| format!(" (clue: {clue})"))
            .unwrap_or_default();
        writeln!(out, "  puzzle: {}{clue}", puzzle.text())?;
    }
    warnings
        .iter()
        .try_for_each(|warning| writeln!(out, "  warning: {warning}"))
}

/// Prints one file's entries as JSON, and its warnings on standard error.
fn print_entries(Source { path, finding }: &Source, out: &mut dyn Write) -> io::Result<()> {
    let warn =
        |warning: &dyn std::fmt::Display| writeln!(io::stderr(), "warning: {path}: {warning}");
    match finding {
        Finding::Read(Reading { list, warnings, .. }) => {
            warnings.iter().try_for_each(|warning| warn(warning))?;
            list.puzzles().try_for_each(|puzzle| {
                serde_json::to_writer(
                    &mut *out,
                    &PrintedEntry {
                        puzzle: puzzle.text(),
                        clue: puzzle.clue(),
                    },
                )?;
                writeln!(out)
            })
        }
        Finding::PassedOver(reason) => warn(reason),
        Finding::Refused(_) => Ok(()),
    }
}
