//! Three word-guessing games over plain TCP. `docs/architecture.md` is the map of this crate.

mod check;
mod code;
mod command;
mod config;
mod game;
mod logging;
mod menu;
mod net;
mod room;
mod serve;
mod session;
mod signals;
mod text;
mod voice;
mod words;

use std::process::ExitCode;

use clap::Parser;

use crate::config::{Config, Task};

/// Runs the task that the command line names, and turns an error into a message and an exit code.
fn main() -> ExitCode {
    let config = Config::parse();
    let options = config.files.options();
    let outcome = match config.task {
        Some(Task::Check { json, paths }) => check::run(&paths, &options, json),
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

/// Settings for a property test that tries the same `cases` on every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(2323);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
