//! What a host can watch. Every label is a `&'static str`, so none can hold what a player typed.

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
pub use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::registry::{Metric, Registry};

use crate::game::Outcome;

/// One server's metrics.
pub struct Metrics {
    registry: Registry,
    pub players: Labelled<Gauge>,
    pub(super) rooms: Gauge,
    pub(super) kept_places: Gauge,
    /// A counter for each outcome, so that counting a round needs no lookup.
    rounds: [Counter; Outcome::ALL.len()],
    pub refusals: Labelled<Counter>,
    pub goodbyes: Labelled<Counter>,
    reloads: Labelled<Counter>,
    pub(super) store_writes: Counter,
    pub(super) store_bytes: Counter,
    pub(super) store_failures: Counter,
    pub(super) store_size: Gauge,
    pub(super) records_set_aside: Counter,
    pub(super) store_failing: Gauge,
    pub(super) store_statements: Counter,
    pub backup_failing: Gauge,
    pub last_backup: Gauge,
    pub relays_out: Gauge,
    pub relays_in: Gauge,
    pub relay_failures: Counter,
    pub relay_refusals: Counter,
    pub(super) takeovers: Counter,
    pub(super) holders_lost: Counter,
}

/// A metric for each value of one label.
pub struct Labelled<M> {
    label: &'static str,
    family: Family<[(&'static str, &'static str); 1], M>,
}

impl<M: Clone + Default> Labelled<M> {
    /// The metric for `value`, which is shown from now on.
    pub fn with(&self, value: &'static str) -> M {
        self.family.get_or_create_owned(&[(self.label, value)])
    }
}

/// Counts one in a gauge until it is dropped, even by a panic.
pub struct GaugeGuard(Gauge);

impl GaugeGuard {
    /// Adds one to `gauge`.
    pub fn new(gauge: Gauge) -> Self {
        gauge.inc();
        Self(gauge)
    }
}

impl Drop for GaugeGuard {
    fn drop(&mut self) {
        self.0.dec();
    }
}

impl Default for Metrics {
    fn default() -> Self {
        let mut registry = Registry::with_prefix("hangman");
        let all = &mut registry;
        let metrics = Self {
            players: labelled(all, "players", "door", "Players connected"),
            rooms: register(
                all,
                "rooms",
                "Rooms, classes and homework that are open, in use or not",
            ),
            kept_places: register(all, "kept_places", "Places that a token leads to"),
            rounds: round_counters(all),
            refusals: labelled(all, "refusals", "reason", "Connections turned away"),
            goodbyes: labelled(
                all,
                "goodbyes",
                "reason",
                "Goodbyes to players who had been let in",
            ),
            reloads: labelled(all, "reloads", "result", "Reloads of the word lists"),
            store_writes: register(all, "store_writes", "Writes to the database"),
            store_bytes: register(
                all,
                "store_written_bytes",
                "The size of the records in those writes",
            ),
            store_failures: register(all, "store_failures", "Writes to the database that failed"),
            store_size: register(all, "store_size_bytes", "What the database has in use"),
            records_set_aside: register(
                all,
                "store_records_set_aside",
                "Records that could not be read",
            ),
            store_failing: register(all, "store_failing", "1 while the database cannot be used"),
            store_statements: register(all, "store_statements", "Statements sent to PostgreSQL"),
            backup_failing: register(
                all,
                "backup_failing",
                "1 if the last backup of a series failed",
            ),
            last_backup: register(
                all,
                "backup_last_success_timestamp_seconds",
                "When the last backup of a series was made, or 0",
            ),
            relays_out: register(
                all,
                "relays_out",
                "Players here whose room is on another node",
            ),
            relays_in: register(
                all,
                "relays_in",
                "Players on other nodes whose room is here",
            ),
            relay_failures: register(
                all,
                "relay_failures",
                "Relays that could not be made, or broke",
            ),
            relay_refusals: register(
                all,
                "relay_refusals",
                "Connections that the node port turned away",
            ),
            takeovers: register(
                all,
                "takeovers",
                "Rooms and places taken from nodes that had gone",
            ),
            holders_lost: register(
                all,
                "takeover_losses",
                "Rooms and places that other nodes took from this one",
            ),
            registry,
        };
        // A rate misses the first event of a counter that was not there before it.
        metrics.reloads(true);
        metrics.reloads(false);
        metrics
    }
}

impl Metrics {
    /// Counts a board that has ended in `outcome`.
    pub fn count_round(&self, outcome: Outcome) {
        self.rounds[outcome as usize].inc();
    }

    /// The count of reloads that `succeeded`, or of those that did not.
    pub fn reloads(&self, succeeded: bool) -> Counter {
        self.reloads.with(if succeeded { "ok" } else { "failed" })
    }

    /// Everything, in Prometheus's text format.
    pub(super) fn to_text(&self) -> String {
        let mut text = String::new();
        // Writing to memory cannot fail.
        let _ = prometheus_client::encoding::prometheus_text::encode(&mut text, &self.registry);
        text
    }
}

/// Registers the count of rounds, and returns its counters in the order of [`Outcome::ALL`].
fn round_counters(registry: &mut Registry) -> [Counter; Outcome::ALL.len()] {
    let help = "Boards played to an end, alone or in a room";
    let rounds: Labelled<Counter> = labelled(registry, "rounds", "outcome", help);
    Outcome::ALL.map(|outcome| rounds.with(outcome.name()))
}

/// A new metric called `name` in `registry`.
fn register<M: Metric + Clone + Default>(registry: &mut Registry, name: &str, help: &str) -> M {
    let metric = M::default();
    registry.register(name, help, metric.clone());
    metric
}

/// Like `register`, with a metric for each value of `label`.
fn labelled<M: Default>(
    registry: &mut Registry,
    name: &str,
    label: &'static str,
    help: &str,
) -> Labelled<M>
where
    Family<[(&'static str, &'static str); 1], M>: Metric,
{
    Labelled {
        label,
        family: register(registry, name, help),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_round_is_counted_under_its_own_outcome() {
        for outcome in Outcome::ALL {
            let metrics = Metrics::default();
            metrics.count_round(outcome);
            let line = format!("hangman_rounds_total{{outcome=\"{}\"}} 1\n", outcome.name());
            assert!(metrics.to_text().contains(&line), "{line}");
        }
    }
}
