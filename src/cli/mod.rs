//! The command line: flags, wiring, signals, the log, and the errands `check`, `backup`, `copy` and `generate`.

mod browser;
mod check;
mod database;
mod descriptors;
mod flags;
mod listeners;
mod lists;
mod logging;
mod manual;
mod serve;
mod signals;
mod teacher_key;

use std::process::ExitCode;

use anyhow::Result;
use clap::FromArgMatches;

use self::flags::{Config, Errand};
use crate::doors::web::reader;

/// Does what the command line says, and turns an error into a message and an exit code.
pub fn run() -> ExitCode {
    let Err(error) = dispatch() else {
        return ExitCode::SUCCESS;
    };
    format!("{error:#}")
        .lines()
        .for_each(|line| eprintln!("error: {line}"));
    ExitCode::FAILURE
}

/// Runs the errand that the command line names, or else serves.
fn dispatch() -> Result<()> {
    // Only a server runs this, so it stays out of the help and the completions.
    if std::env::args_os().skip(1).eq([reader::COMMAND]) {
        return reader::run();
    }
    let config = Config::from_arg_matches(&Config::parser().get_matches())?;
    let options = config.files.options();
    match config.errand {
        Some(Errand::Check { json, paths }) => check::run(&paths, &options, json),
        Some(Errand::Backup { state, copy }) => database::back_up(state, &copy),
        Some(Errand::Copy { file, url }) => database::copy(&file, &url),
        Some(Errand::Generate { what }) => manual::print(what),
        None => serve::run(config.serve, options),
    }
}
