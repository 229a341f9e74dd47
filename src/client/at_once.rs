//! Runs async commands without a task, for tests and fuzzers.

use std::pin::pin;
use std::sync::LazyLock;
use std::task::{Context, Poll, Waker};

use tokio::runtime::{Handle, Runtime};

use super::{AsyncCommand, Client, Next, Relay, RelayError, Service, SessionState};
use crate::hub::Key;
use crate::store::Owner;

/// Provides timers for a caller that has no runtime of its own.
static TIMERS: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().unwrap());

/// The relay of a server that knows no other.
struct NoNodes;

impl Relay for NoNodes {
    async fn send(&mut self, _: Owner, _: Key, _: SessionState) -> Result<(), RelayError> {
        Err(RelayError::Unreachable)
    }
}

impl Client {
    /// Like `run`, but it blocks, and calls `meanwhile` for as long as the command waits.
    pub fn run_now(
        &mut self,
        async_command: &AsyncCommand,
        service: &Service,
        output: &mut Vec<u8>,
        mut meanwhile: impl FnMut(),
    ) -> Next {
        let _timers = Handle::try_current().is_err().then(|| TIMERS.enter());
        let mut relay = NoNodes;
        let running = self.run(async_command, service, &mut relay, output);
        let mut running = pin!(tokio::task::unconstrained(running));
        loop {
            match running
                .as_mut()
                .poll(&mut Context::from_waker(Waker::noop()))
            {
                Poll::Ready(next) => return next,
                Poll::Pending => meanwhile(),
            }
        }
    }
}
