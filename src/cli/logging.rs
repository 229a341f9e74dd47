//! The log: standard error, filtered by `RUST_LOG`, and never a reason for players to wait.

use std::io::{self, Write};
use std::sync::Mutex;

use tracing::level_filters::LevelFilter;
use tracing_subscriber::EnvFilter;
use tracing_subscriber::util::SubscriberInitExt;

/// Starts logging. If standard error is closed, the server carries on without it.
pub fn start() {
    let filter = EnvFilter::builder().with_default_directive(LevelFilter::INFO.into());
    tracing_subscriber::fmt()
        .with_env_filter(filter.from_env_lossy())
        .with_writer(Mutex::new(Lossy::default()))
        .with_target(false)
        .log_internal_errors(false)
        .finish()
        .init();
}

/// Standard error, less the lines that nobody is reading, as behind a paused pager.
///
/// A logging thread would do as well, but a second thread makes every system call dearer.
#[derive(Default)]
struct Lossy {
    dropped: u64,
}

impl Write for Lossy {
    /// Writes one whole `line`, or counts it as dropped.
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        if !has_room(self.dropped == 0) {
            self.dropped += 1;
            return Ok(line.len());
        }
        let mut stderr = io::stderr();
        if self.dropped > 0 {
            let dropped = std::mem::take(&mut self.dropped);
            stderr.write_all(
                format!("dropped {dropped} log lines that nobody was reading\n").as_bytes(),
            )?;
        }
        stderr.write_all(line).map(|()| line.len())
    }

    /// Does nothing, since standard error has no buffer.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Whether standard error will take a line. If it `may_wait`, a reader that is only behind is
/// given a moment to catch up.
#[cfg(unix)]
fn has_room(may_wait: bool) -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    const MOMENT_IN_NANOSECONDS: rustix::event::Nsecs = 50_000_000;
    let patience = Timespec {
        tv_sec: 0,
        tv_nsec: if may_wait { MOMENT_IN_NANOSECONDS } else { 0 },
    };
    poll(
        &mut [PollFd::new(&io::stderr(), PollFlags::OUT)],
        Some(&patience),
    ) != Ok(0)
}

/// Assumes so, where there is no way to ask.
#[cfg(not(unix))]
fn has_room(_may_wait: bool) -> bool {
    true
}
