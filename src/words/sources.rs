//! Where lists come from: the binary itself, or the host's files and folders.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, ensure};

use super::import::{self, Options, Reading};
use super::library::Library;
use super::puzzle::short_name;
use crate::text;

/// The name and the text of each of these files in the top-level `words/`.
macro_rules! built_in {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../../words/", $name)))),*] };
}

/// Each game's own list, then themed ones from easy to hard, and then England's statutory spellings. A challenge
/// is looked for in this order, so a new list goes at the end.
const BUILT_IN: &[(&str, &str)] = built_in![
    "hiddenWords.txt",
    "puzzles.txt",
    "words.txt",
    "animals.txt",
    "food.txt",
    "school.txt",
    "geography.txt",
    "space.txt",
    "science.txt",
    "year-1.txt",
    "year-2.txt",
    "years-3-and-4.txt",
    "years-5-and-6.txt"
];

/// In a folder, files with these extensions are lists.
const LIST_EXTENSIONS: [&str; 4] = ["txt", "csv", "tsv", ""];
/// These are too, but only in a folder that has none of those, since a gradebook may lie beside them.
const WORKBOOK_EXTENSIONS: [&str; 3] = ["xlsx", "xls", "ods"];
/// In a folder, files with these names are about the lists.
const NOT_LISTS: [&str; 4] = ["readme", "license", "licence", "notice"];

/// What to do with a path that is a pipe or a device.
#[derive(Clone, Copy, PartialEq)]
pub enum Pipes {
    /// Read one that is named, as `<(command)` is, and pass over one in a folder.
    Read,
    /// Refuse it, since it may never end, and a running server would wait for it unseen.
    Refuse,
}

/// What became of one path.
pub struct Source {
    /// The path, safe to print.
    pub path: String,
    pub finding: Finding,
}

/// Whether a path gave a list.
pub enum Finding {
    Read(Reading),
    /// It is in a folder, and does not look like a word file.
    PassedOver(&'static str),
    Refused(anyhow::Error),
}

/// What to tell the host about a file that was passed over.
const WORKBOOK_PASSED_OVER: &str = "passed over: a folder's workbooks are read only if it has no text list. To read this one, give its own path, as in --words PATH";
const PASSED_OVER: &str = "passed over: a folder's lists are its .txt, .csv and .tsv files, other than a readme or licence";

/// Reads every file and folder in `paths`, or the built-in lists if there are none.
pub fn read(paths: &[PathBuf], options: &Options, pipes: Pipes) -> Vec<Source> {
    let mut sources = Vec::new();
    let mut record = |path: &Path, finding: Result<Finding>| {
        let path = text::defuse(&path.to_string_lossy());
        sources.push(Source {
            path,
            finding: finding.unwrap_or_else(Finding::Refused),
        });
    };
    if paths.is_empty() {
        let options = Options {
            accents: options.accents.clone(),
            ..Options::default()
        };
        for (name, text) in BUILT_IN {
            record(
                name.as_ref(),
                import::read(name, text.as_bytes(), &options)
                    .map(Finding::Read)
                    .map_err(Error::msg),
            );
        }
    }
    for path in paths {
        if !path.is_dir() {
            record(path, read_file(path, options, pipes));
            continue;
        }
        let files = visible_files(path)
            .map_err(|error| record(path, Err(error)))
            .unwrap_or_default();
        let has_text_list = files.iter().any(|file| is_among(file, &LIST_EXTENSIONS));
        for file in &files {
            let finding = match (
                is_among(file, &LIST_EXTENSIONS),
                is_among(file, &WORKBOOK_EXTENSIONS),
            ) {
                (false, false) if pipes == Pipes::Refuse && is_pipe_for_list(file) => {
                    read_file(file, options, pipes)
                }
                (false, false) => Ok(Finding::PassedOver(PASSED_OVER)),
                (false, true) if has_text_list => Ok(Finding::PassedOver(WORKBOOK_PASSED_OVER)),
                _ => read_file(file, options, pipes),
            };
            record(file, finding);
        }
    }
    refuse_namesakes(&mut sources);
    sources
}

/// The library of `sources`, or an error that names every file that was refused.
pub fn library(sources: &[Source]) -> Result<Library> {
    let mut lists = Vec::new();
    let mut refusals = Vec::new();
    for Source { path, finding } in sources {
        match finding {
            Finding::Read(reading) => lists.push(reading.list.clone()),
            Finding::PassedOver(_) => {}
            Finding::Refused(error) => refusals.push(format!("{path}: {error:#}")),
        }
    }
    ensure!(refusals.is_empty(), refusals.join("\n"));
    Library::new(lists).context("there are no word lists")
}

/// What `folder` holds, by name, without hidden files and the lock files of office programs.
fn visible_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).context("cannot open the folder")? {
        let entry = entry.context("cannot read the folder")?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if !(name.starts_with(['.', '~']) || name.ends_with('~')) {
            paths.push(entry.path());
        }
    }
    ensure!(
        paths
            .iter()
            .any(|path| is_among(path, &LIST_EXTENSIONS) || is_among(path, &WORKBOOK_EXTENSIONS)),
        "the folder has no word files. Save a list in it as UTF-8 text (.txt), CSV (.csv) or a workbook (.xlsx)"
    );
    paths.sort();
    Ok(paths)
}

/// Whether a path in a folder is a file with one of these `extensions`, and is not about the lists.
fn is_among(path: &Path, extensions: &[&str]) -> bool {
    let is_any = |part: Option<&std::ffi::OsStr>, names: &[&str]| {
        names
            .iter()
            .any(|name| part.unwrap_or_default().eq_ignore_ascii_case(name))
    };
    path.is_file() && is_any(path.extension(), extensions) && !is_any(path.file_stem(), &NOT_LISTS)
}

/// Whether `path` is there, and is neither a file nor a folder.
fn is_pipe(path: &Path) -> bool {
    path.metadata()
        .is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// Whether a path in a folder is a pipe or a device that has a list's extension.
fn is_pipe_for_list(path: &Path) -> bool {
    let mut extensions = LIST_EXTENSIONS.iter().chain(&WORKBOOK_EXTENSIONS);
    is_pipe(path)
        && path
            .extension()
            .is_some_and(|extension| extensions.any(|known| extension.eq_ignore_ascii_case(known)))
}

/// Reads the list at `path`.
fn read_file(path: &Path, options: &Options, pipes: Pipes) -> Result<Finding> {
    ensure!(
        pipes == Pipes::Read || !is_pipe(path),
        "it is a pipe or a device, and only a regular file can be read again"
    );
    let file = File::open(path).context("cannot open it")?;
    let mut bytes = Vec::new();
    // One byte more is enough to refuse it, and a pipe has no length to ask for.
    file.take(options.limits.bytes as u64 + 1)
        .read_to_end(&mut bytes)
        .context("cannot read it")?;
    let name = text::defuse(&text::tidy(
        &path.file_name().unwrap_or_default().to_string_lossy(),
    ));
    let reading = import::read(&name, &bytes, options).map_err(Error::msg)?;
    Ok(Finding::Read(reading))
}

/// Refuses each list that players could not tell from an earlier one.
fn refuse_namesakes(sources: &mut [Source]) {
    let mut paths_by_name = HashMap::new();
    for source in sources {
        if let Finding::Read(reading) = &source.finding
            && let Some(other) =
                paths_by_name.insert(short_name(reading.list.name()), source.path.clone())
        {
            source.finding = Finding::Refused(anyhow::anyhow!(
                "it has the same name as {other}, so players could not choose between them. \
                 Rename one"
            ));
        }
    }
}
