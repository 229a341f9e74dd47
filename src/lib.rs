//! Three word-guessing games over plain TCP and WebSockets. `docs/architecture.md` is the map of this crate.

mod admin;
mod cli;
mod client;
mod code;
mod drill;
#[cfg(any(test, feature = "fuzzing"))]
pub mod fuzz;
mod game;
mod homework;
mod hub;
mod net;
mod records;
mod render;
mod room;
mod rules;
mod school;
mod session;
mod store;
mod stored;
mod text;
mod token;
mod words;

pub use cli::run;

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
