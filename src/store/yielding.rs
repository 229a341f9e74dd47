//! Keeps long work on rows from holding up play on a machine with one core.

use std::cell::Cell;
use std::time::{Duration, Instant};

/// Left to itself, the system lets a thread run for several milliseconds.
const MAX_RUN: Duration = Duration::from_micros(500);

thread_local! {
    static RUNNING_SINCE: Cell<Instant> = Cell::new(Instant::now());
}

/// Lets any other thread that is waiting run, unless this one has only just done so.
pub fn yield_if_busy() {
    if RUNNING_SINCE.get().elapsed() > MAX_RUN {
        std::thread::yield_now();
        RUNNING_SINCE.set(Instant::now());
    }
}
