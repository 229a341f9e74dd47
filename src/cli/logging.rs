//! The log: standard error, filtered by `RUST_LOG`, and never a reason for players to wait.
//!
//! So it has a thread of its own, although that makes every system call cost up to 3% more.

use std::io::{self, Write};
use std::sync::{Arc, OnceLock};

use tracing::level_filters::LevelFilter;
use tracing_appender::non_blocking::{ErrorCounter, NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::SubscriberExt;
use tracing_subscriber::util::SubscriberInitExt;

/// This many lines wait for a reader who is behind. Any more are dropped.
const MAX_WAITING: usize = 4096;

/// Starts logging, on a thread that writes the last lines when the result is dropped. If standard
/// error is closed, the server carries on without it.
pub fn start() -> WorkerGuard {
    let dropped = Arc::<OnceLock<_>>::default();
    let (writer, guard) = NonBlockingBuilder::default()
        .buffered_lines_limit(MAX_WAITING)
        .finish(Stderr {
            dropped: Arc::clone(&dropped),
            admitted: 0,
        });
    dropped.get_or_init(|| writer.error_counter());
    let asked = std::env::var("RUST_LOG")
        .ok()
        .filter(|text| !text.is_empty());
    let filter = asked.and_then(|text| text.parse().ok());
    tracing_subscriber::fmt()
        .with_max_level(LevelFilter::TRACE)
        .with_writer(writer)
        .with_target(false)
        .log_internal_errors(false)
        .finish()
        .with(filter.unwrap_or(Targets::new().with_default(LevelFilter::INFO)))
        .init();
    guard
}

/// Standard error, with a note of how many lines were dropped because its reader was behind.
struct Stderr {
    dropped: Arc<OnceLock<ErrorCounter>>,
    /// How many dropped lines have been reported so far.
    admitted: usize,
}

impl Write for Stderr {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        io::stderr().write(line)
    }

    /// Reports any dropped lines. It is called whenever the reader has caught up.
    fn flush(&mut self) -> io::Result<()> {
        let dropped = self.dropped.get().map_or(0, ErrorCounter::dropped_lines);
        match dropped - std::mem::replace(&mut self.admitted, dropped) {
            0 => Ok(()),
            count => self.write_all(
                format!("dropped {count} log lines that nobody was reading\n").as_bytes(),
            ),
        }
    }
}
