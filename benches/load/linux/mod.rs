//! The measures, and the table that they fill.

mod clients;
mod contender;
mod delay;
mod floor;
mod measures;
#[path = "../../../tests/server/support/postgres.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod postgres;

use std::time::Duration;

use anyhow::Result;

use self::measures::{
    churn, database, floods, footprint, homework, lists, million, nodes, review, rooms, speed,
};

/// How much of each measure is run.
pub struct Plan {
    /// Many short interleaved rounds ride out a noisy machine better than a few long ones.
    pub rounds: usize,
    pub round_length: Duration,
    /// Crowds, lists and connection counts are divided by this.
    pub shrink: usize,
}

/// One line of the table: the measure, its result, and its target if it has one.
pub type Row = (String, String, &'static str);

/// A function that fills some lines of the table.
type Measure = fn(&Plan) -> Result<Vec<Row>>;

const MEASURES: [(&str, Measure); 28] = [
    ("cpu", speed::cpu_per_reply),
    ("older", speed::against_older_build),
    ("memory", footprint::memory_per_player),
    ("syscalls", footprint::system_calls),
    ("batches", speed::batches),
    ("crowd", speed::crowd),
    ("list", lists::long_list),
    ("loading", lists::loading),
    ("start", rooms::starting_a_round),
    ("class", rooms::watched_class),
    ("turns", rooms::bytes_per_move),
    ("state", rooms::stored_classes),
    ("stored", database::many_classes),
    ("year", database::fortieth_week),
    ("quit", database::quitting),
    ("attempts", homework::attempts),
    ("million", million::many_attempts),
    ("work", review::thirty_sixth_week),
    ("reports", homework::beside_reports),
    ("beside", homework::class_beside),
    ("relay", nodes::relay),
    ("statements", nodes::statements),
    ("marks", nodes::attempts),
    ("far", nodes::far_database),
    ("flood", floods::one_flooder),
    ("costly", floods::costly_lines),
    ("churn", churn::passing),
    ("kept", churn::kept),
];

/// Runs the measures that `arguments` name, or all of them.
pub fn main(arguments: &[String]) -> Result<()> {
    let has = |flag: &str| arguments.iter().any(|argument| argument == flag);
    if let [flag, address] = arguments
        && flag == "--floor"
    {
        return floor::serve(address);
    }
    // Cargo passes --bench to a benchmark, but not when it runs one as a test.
    let plan = if has("--brief") || !has("--bench") {
        Plan {
            rounds: 1,
            round_length: Duration::from_millis(50),
            shrink: 50,
        }
    } else {
        Plan {
            rounds: 41,
            round_length: Duration::from_millis(250),
            shrink: 1,
        }
    };
    if plan.rounds == 1 {
        println!("A brief run only shows that the benchmark works. Its figures are noise.\n");
    }
    rlimit::increase_nofile_limit(u64::MAX)?;
    contender::pin_players()?;

    println!(
        "| {:<58} | {:<46} | {:<22} |",
        "Measure", "Result", "Target"
    );
    println!("| {:-<58} | {:-<46} | {:-<22} |", "", "", "");
    let runs_all = !MEASURES.iter().any(|(name, _)| has(name));
    for (_, measure) in MEASURES.iter().filter(|(name, _)| runs_all || has(name)) {
        for (what, result, target) in measure(&plan)? {
            println!("| {what:<58} | {result:<46} | {target:<22} |");
        }
    }
    Ok(())
}

/// The middle of `values`.
pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    percentile(values.into_iter().collect(), 50)
}

/// The value that `percent` of `values` are below.
pub fn percentile(mut values: Vec<f64>, percent: usize) -> f64 {
    values.sort_by(f64::total_cmp);
    values
        .get(values.len() * percent / 100)
        .copied()
        .unwrap_or(f64::NAN)
}

/// Measures each of `count` rivals once a round, each round starting with a different one.
pub fn interleaved<T: Clone + Default>(
    rounds: usize,
    count: usize,
    mut measure: impl FnMut(usize) -> Result<T>,
) -> Result<Vec<Vec<T>>> {
    let round = |first: usize| {
        let mut results = vec![T::default(); count];
        for rival in (first..first + count).map(|rival| rival % count) {
            results[rival] = measure(rival)?;
        }
        Ok(results)
    };
    (0..rounds).map(round).collect()
}
