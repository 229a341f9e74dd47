//! Where lists come from: the binary itself, or the host's files and folders.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::import::{self, Options, Reading};
use super::library::{Library, short_name};
use crate::text;

const BUILT_IN: [(&str, &str); 3] = [
    (
        "hiddenWords.txt",
        include_str!("../../words/hiddenWords.txt"),
    ),
    ("puzzles.txt", include_str!("../../words/puzzles.txt")),
    ("words.txt", include_str!("../../words/words.txt")),
];

/// In a folder, files with these extensions are lists.
const LIST_EXTENSIONS: [&str; 4] = ["txt", "csv", "tsv", ""];
/// In a folder, files with these names are about the lists.
const NOT_LISTS: [&str; 4] = ["readme", "license", "licence", "notice"];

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
    PassedOver,
    Refused(anyhow::Error),
}

/// What to tell the host about a file that was passed over.
pub const PASSED_OVER: &str = "passed over: a folder's lists are its .txt, .csv and .tsv files, other than a readme or licence";

/// Reads every file and folder in `paths`, or the built-in lists if there are none.
pub fn read(paths: &[PathBuf], options: &Options) -> Vec<Source> {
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
                import::parse(name, text, &options).map(Finding::Read),
            );
        }
    }
    for path in paths {
        if !path.is_dir() {
            record(path, import::read(path, options).map(Finding::Read));
            continue;
        }
        match visible_files(path) {
            Err(error) => record(path, Err(error)),
            Ok(files) => files.iter().for_each(|path| match is_word_file(path) {
                true => record(path, import::read(path, options).map(Finding::Read)),
                false => record(path, Ok(Finding::PassedOver)),
            }),
        }
    }
    refuse_namesakes(&mut sources);
    sources
}

/// The library of `sources`, or an error that names every file that was refused.
pub fn library(sources: &[Source]) -> Result<Library> {
    let (mut lists, mut refusals) = (Vec::new(), Vec::new());
    for Source { path, finding } in sources {
        match finding {
            Finding::Read(reading) => lists.push(reading.list.clone()),
            Finding::PassedOver => {}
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
        paths.iter().any(|path| is_word_file(path)),
        "the folder has no word files. Save a list in it as UTF-8 text (.txt) or CSV (.csv)"
    );
    paths.sort();
    Ok(paths)
}

/// Whether a path in a folder is to be read as a list.
fn is_word_file(path: &Path) -> bool {
    let is_among = |part: Option<&std::ffi::OsStr>, names: &[&str]| {
        names
            .iter()
            .any(|name| part.unwrap_or_default().eq_ignore_ascii_case(name))
    };
    path.is_file()
        && is_among(path.extension(), &LIST_EXTENSIONS)
        && !is_among(path.file_stem(), &NOT_LISTS)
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
