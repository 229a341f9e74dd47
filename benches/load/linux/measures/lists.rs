//! What a long word list costs.

use anyhow::Result;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use tempfile::NamedTempFile;

use super::speed::{PLAYERS, cost};
use super::word_file;
use crate::linux::contender::{Contender, Kind};
use crate::linux::{Plan, Row, interleaved, median};

/// The cost of a reply on a list of a million words, against a list of a hundred.
pub fn long_list(plan: &Plan) -> Result<Vec<Row>> {
    let many = 1_000_000 / plan.shrink;
    let server_with = |count| Contender::start(Kind::on_words(random_words(count)?.path()));
    let servers = [server_with(100)?, server_with(many)?];
    let rounds = interleaved(plan.rounds, 2, |rival| cost(plan, &servers[rival], PLAYERS))?;
    let result = format!(
        "{:.2} times",
        median(rounds.iter().map(|round| round[1] / round[0]))
    );
    Ok(vec![(
        format!("CPU per reply, a list of {many} against 100"),
        result,
        "at most 1.1",
    )])
}

/// The processor time and the memory to start on a million words, against a tenth as many.
///
/// The entries are ten random letters.
pub fn loading(plan: &Plan) -> Result<Vec<Row>> {
    let many = 1_000_000 / plan.shrink;
    let files = [random_words(many / 10)?, random_words(many)?];
    let row = |what: &str, unit: &str, read: fn(&Contender) -> Result<f64>| {
        let rounds = interleaved(plan.rounds.div_ceil(8), 2, |rival| {
            read(&Contender::start(Kind::on_words(files[rival].path()))?)
        })?;
        let ratio = median(rounds.iter().map(|round| round[1] / round[0]));
        let millions = median(rounds.iter().map(|round| round[1])) / 1e6;
        let result = format!("{ratio:.1} times ({millions:.1} {unit})");
        anyhow::Ok((
            format!("{what} a list of {many} against {}", many / 10),
            result,
            "about 10, or less",
        ))
    };
    Ok(vec![
        row("CPU to load", "s", Contender::cpu)?,
        row("Memory with", "MB", Contender::resident)?,
    ])
}

/// A file of `count` words of ten random letters, the same on every run.
fn random_words(count: usize) -> Result<NamedTempFile> {
    let mut rng = StdRng::seed_from_u64(1);
    word_file((0..count).map(|_| (0..10).map(|_| rng.random_range('a'..='z')).collect()))
}
