//! `hangman-server check`: shows a teacher how the server reads their files.

use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;

use crate::game::{self, Caveat, Clues};
use crate::text::{counted, excerpt};
use crate::words::WordList;
use crate::words::import::{self, Reading, Warning};
use crate::words::sources::{self, Finding, Pipes, Source};

const ENTRIES_SHOWN: usize = 5;
/// The wording of each caveat about clues. They do not matter in Hangman, so they are notes and not
/// warnings.
const NOTED: [(Caveat, &str); 3] = [
    (Caveat::ClueIsWord, "with little but the word in the clue"),
    (
        Caveat::TellingClue,
        "with something like the word in the clue",
    ),
    (Caveat::SharedClue, "with the same clue as another"),
];

/// An entry as `--json` prints it.
#[derive(Serialize)]
struct PrintedEntry<'a> {
    puzzle: &'a str,
    clue: Option<&'a str>,
    answers: Vec<String>,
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
    for warning in all_warnings(warnings, list) {
        writeln!(out, "  warning: {warning}")?;
    }
    for note in notes_on_clues(list) {
        writeln!(out, "  note: {note}")?;
    }
    Ok(())
}

/// The `warnings` about how `list` was read, and one about any commas that may be between synonyms.
fn all_warnings(warnings: &[Warning], list: &WordList) -> Vec<String> {
    let answers = list.entries().map(|(answer, _)| answer);
    let commas = for_spelling(
        answers.filter(|answer| game::as_synonyms(answer).is_some()),
        "with commas, which must be typed whole (if each part is right alone, use semicolons)",
    );
    warnings
        .iter()
        .map(Warning::to_string)
        .chain(commas)
        .collect()
}

/// A note for each kind of clue in `list` that could spoil a mark.
fn notes_on_clues(list: &WordList) -> Vec<String> {
    let clues = Clues::of(list.entries());
    let mut doubted = Vec::new();
    for (answer, clue) in list.entries().filter(|(_, clue)| !clue.is_empty()) {
        doubted.extend(
            clues
                .caveats(answer, clue)
                .into_iter()
                .map(|caveat| (caveat, answer)),
        );
    }
    let note = |(kind, what)| {
        let alike = doubted.iter().filter(|(caveat, _)| *caveat == kind);
        for_spelling(alike.map(|(_, answer)| *answer), what)
    };
    NOTED.into_iter().filter_map(note).collect()
}

/// Says how many `answers` are as `what` describes, if any is, and names the first.
fn for_spelling<'a>(mut answers: impl Iterator<Item = &'a str>, what: &str) -> Option<String> {
    let first = excerpt(answers.next()?);
    let entries = counted(1 + answers.count(), "entry", "entries");
    Some(format!(
        "for spelling, check {entries} {what}. The first is {first}"
    ))
}

/// Prints one file's entries as JSON, and its warnings on standard error.
fn print_entries(Source { path, finding }: &Source, out: &mut dyn Write) -> io::Result<()> {
    let warn =
        |warning: &dyn std::fmt::Display| writeln!(io::stderr(), "warning: {path}: {warning}");
    match finding {
        Finding::Read(Reading { list, warnings, .. }) => {
            all_warnings(warnings, list)
                .iter()
                .try_for_each(|warning| warn(warning))?;
            list.puzzles().try_for_each(|puzzle| {
                serde_json::to_writer(
                    &mut *out,
                    &PrintedEntry {
                        puzzle: puzzle.text(),
                        clue: puzzle.clue(),
                        answers: game::answers(puzzle.text()),
                    },
                )?;
                writeln!(out)
            })
        }
        Finding::PassedOver(reason) => warn(reason),
        Finding::Refused(_) => Ok(()),
    }
}
