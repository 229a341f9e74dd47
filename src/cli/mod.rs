//! The command line: flags, wiring, signals, the log, `check`, `backup` and `copy`.

mod check;
mod database;
mod descriptors;
mod flags;
mod listeners;
mod lists;
mod logging;
mod serve;
mod signals;
mod teacher_key;

use std::process::ExitCode;

use clap::Parser;

use self::flags::{Config, Task};
use crate::doors::web::reader;

/// Runs the task that the command line names, and turns an error into a message and an exit code.
pub fn run() -> ExitCode {
    let config = Config::parse();
    let options = config.files.options();
    let outcome = match config.task {
        Some(Task::Check { json, paths }) => check::run(&paths, &options, json),
        Some(Task::Backup { state, copy }) => database::back_up(state, &copy),
        Some(Task::Copy { file, url }) => database::copy(&file, &url),
        Some(Task::ReadUpload) => reader::run(),
        None => serve::run(config.serve, options),
    };
    if let Err(error) = &outcome {
        format!("{error:#}")
            .lines()
            .for_each(|line| eprintln!("error: {line}"));
    }
    if outcome.is_ok() {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}
