//! The command line: flags, wiring, signals, the log, and the subcommands that are not serving.

mod admin;
mod backups;
mod browser;
mod check;
mod database;
mod descriptors;
mod flags;
mod listeners;
mod lists;
mod location;
mod logging;
mod manual;
mod serve;
mod settings;
mod signals;
mod teacher_key;

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::FromArgMatches;

use self::flags::{Action, Config, WhichDatabase};
use self::location::Location;
use crate::net::web::reader;
use crate::store::STATE_VARIABLE;

/// Does what the command line says, and turns an error into a message and an exit code.
pub fn run() -> ExitCode {
    let error = match dispatch() {
        Err(error) if !is_closed_pipe(&error) => error,
        _ => return ExitCode::SUCCESS,
    };
    for line in format!("{error:#}").lines() {
        eprintln!("error: {line}");
    }
    ExitCode::FAILURE
}

/// Whether `error` is only that whatever reads standard output, such as `head`, has had enough.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let is_bare = error.chain().count() == 1;
    is_bare
        && error
            .downcast_ref()
            .is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Runs the subcommand that the command line names, or else serves.
fn dispatch() -> Result<()> {
    // Only a server runs this, so it stays out of the help and the completions.
    if std::env::args_os().skip(1).eq([reader::COMMAND]) {
        return reader::run();
    }
    let mut config = Config::from_arg_matches(&Config::parser().get_matches())?;
    if let Some(path) = &config.settings {
        config = settings::read(path, std::env::args_os().skip(1))?;
    }
    let options = config.files.options();
    // `--state` and `--settings` can stand before a subcommand's name too, where they are the
    // server's own.
    let find = |WhichDatabase { state, settings }| {
        let from_variable = std::env::var_os(STATE_VARIABLE).map(PathBuf::from);
        let state = if state == from_variable {
            config.serve.state.clone()
        } else {
            state
        };
        Location::find(state.as_deref(), settings.as_deref())
    };
    match config.action {
        Some(Action::Check { json, paths }) => check::run(&paths, &options, json),
        Some(Action::Admin { database, flags }) => admin::run(find(database)?, flags),
        Some(Action::Backup {
            database,
            keep,
            copy,
        }) => backups::back_up(find(database)?, &copy, keep),
        Some(Action::Restore { database, backup }) => backups::restore(find(database)?, &backup),
        Some(Action::Copy { file, url }) => backups::copy(
            &file,
            find(WhichDatabase {
                state: url,
                settings: None,
            })?,
        ),
        Some(Action::Generate { what }) => manual::print(what),
        None => serve::run(config.serve, options),
    }
}
