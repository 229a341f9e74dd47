//! One connection's task: read, take a turn, write, time out, close.
//!
//! It knows no game's rules or wording, and it is the only code that waits on its socket.

use std::future::poll_fn;
use std::io;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::{Duration, Instant};

use tokio::time::{sleep, sleep_until};

use super::batch::After;
use super::lines::Lines;
use super::wire::Wire;
use crate::doors::Node;
use crate::doors::admission::Permit;
use crate::doors::alarm::{Alarm, Ring};
use crate::doors::connection_log::{ConnectionLog, Ending};
use crate::doors::proxy::{self, Header};
use crate::session::{Farewell, Session};
use crate::voice;

/// How long Ctrl-C waits for the timing mark that some telnet clients send after it.
const TIMING_MARK_WAIT: Duration = Duration::from_millis(250);
/// With no idle timeout, the alarm is set this far ahead and finds nothing to do.
const FAR_AHEAD: Duration = Duration::from_secs(86_400);

/// Everything that one player costs.
pub struct Connection {
    pub(super) node: Arc<Node>,
    pub(super) wire: Wire,
    pub(super) lines: Lines,
    pub(super) session: Session,
    pub(super) last_active: Instant,
    /// Whether the client has closed its side. The lines that it sent are still answered.
    pub(super) has_half_closed: bool,
    permit: Option<Permit>,
    log: ConnectionLog,
}

/// What a waiting connection is woken by.
enum Wake {
    Read(io::Result<usize>),
    /// Lines left over from the last turn, or a room's notice.
    Work,
    Alarm(Ring),
}

impl Connection {
    /// A connection from `peer` that has been given `permit`.
    pub fn new(node: Arc<Node>, wire: Wire, peer: SocketAddr, permit: Permit) -> Self {
        Self {
            node,
            wire,
            lines: Lines::default(),
            session: Session::new(),
            last_active: Instant::now(),
            has_half_closed: false,
            permit: Some(permit),
            log: ConnectionLog::new(peer),
        }
    }

    /// Serves the client to the end. The rare steps are boxed to keep every task small.
    pub async fn run(&mut self) {
        if !self.node.expects_proxy_header {
            self.log.open();
        } else if !Box::pin(self.admit_proxied()).await {
            return Box::pin(self.close()).await;
        }
        let ending = self.converse().await;
        // Whatever ended it, the player leaves their room now and not after the drain.
        self.session.close(Farewell::Quit);
        let is_broken = matches!(ending, Ending::Failed(_));
        self.permit.take_if(|_| is_broken);
        self.log.close(&ending, self.session.stats());
        if !is_broken {
            Box::pin(self.close()).await;
        }
    }

    /// Reads the PROXY header and applies the limit to its address. Returns whether to go on.
    async fn admit_proxied(&mut self) -> bool {
        let header = proxy::read_header(&mut self.wire);
        let refusal = match self.node.shutdown.or_stop(header).await {
            // A health check every few seconds would fill the log.
            Some(Header::Local) => return true,
            Some(Header::Hangup) => return false,
            Some(Header::Missing) => Farewell::NoProxyHeader,
            None => Farewell::Shutdown,
            Some(Header::Client(client)) => {
                let Some(permit) = self.permit.take() else {
                    return false;
                };
                match self.node.admission.assign(permit, client.ip()) {
                    Ok(permit) => {
                        (self.permit, self.log) = (Some(permit), ConnectionLog::new(client));
                        self.log.open();
                        return true;
                    }
                    Err(refusal) => refusal,
                }
            }
        };
        self.node.refusals.refused(refusal);
        voice::turn_away(refusal, &mut self.wire.buffers().output);
        false
    }

    /// Greets the player and answers them until it is over. A goodbye is left in the output.
    async fn converse(&mut self) -> Ending {
        let node = Arc::clone(&self.node);
        // The timer moves only when it rings or is needed sooner, and never for a line.
        let timer = pin!(sleep_until(self.idle_deadline().into()));
        let stopping = pin!(node.shutdown.wait());
        let mut alarm = Alarm::new(timer, stopping);
        self.greet();
        loop {
            if let Some(farewell) = self.session.farewell() {
                return Ending::Goodbye(farewell);
            }
            if let Err(error) = self.wire.flush().await {
                return Ending::Failed(error);
            }
            if self.wire.has_backlog() {
                // Everyone else gets a turn before this client's next.
                tokio::task::yield_now().await;
            }
            match poll_fn(|cx| self.poll_wake(&mut alarm, cx)).await {
                Wake::Read(Ok(read)) => self.has_half_closed = read == 0,
                Wake::Read(Err(error)) => return Ending::Failed(error),
                Wake::Work => {}
                Wake::Alarm(Ring::Time) => alarm.set(self.check_the_time()),
                Wake::Alarm(Ring::Shutdown) => self.dismiss(Farewell::Shutdown),
            }
            match self.answer_batch() {
                After::Wait => {}
                After::Hold(delay) => Box::pin(sleep(delay)).await,
                After::Hangup => return Ending::Hangup,
            }
            if self.lines.is_interrupted() {
                alarm.bring_forward(Instant::now() + TIMING_MARK_WAIT);
            } else if let Some(end_of_round) = self.session.deadline() {
                alarm.bring_forward(end_of_round);
            }
        }
    }

    /// Ready when there is something to do. The alarm comes first, so that no flood can put it off.
    fn poll_wake(&mut self, alarm: &mut Alarm, cx: &mut Context) -> Poll<Wake> {
        if let Poll::Ready(ring) = alarm.poll(&self.node.shutdown, cx) {
            Poll::Ready(Wake::Alarm(ring))
        } else if self.wire.has_input() {
            Poll::Ready(Wake::Work)
        } else if let Poll::Ready(read) = self.wire.poll_read(cx) {
            Poll::Ready(Wake::Read(read))
        } else {
            self.session.poll_notice(cx.waker()).map(|()| Wake::Work)
        }
    }

    /// Dismisses the player if their time is up, and returns when to check again.
    fn check_the_time(&mut self) -> Instant {
        let now = Instant::now();
        if self.node.idle_timeout.is_none() {
            self.last_active = now;
        } else if let Some(excused) = self.session.excused_until(now) {
            self.last_active = self.last_active.max(excused);
        }
        if self.lines.is_interrupted() {
            self.dismiss(Farewell::Quit);
        } else if self.idle_deadline() <= now {
            self.dismiss(Farewell::Idle);
        }
        self.idle_deadline()
    }

    /// When the player will have been idle for too long.
    fn idle_deadline(&self) -> Instant {
        self.last_active + self.node.idle_timeout.unwrap_or(FAR_AHEAD)
    }

    /// Delivers the last output and closes. The permit is given back first if there is a place to
    /// wait without one, so that a player who has read the goodbye can come straight back.
    async fn close(&mut self) {
        let place = self.node.admission.place_to_leave();
        self.permit.take_if(|_| place.is_some());
        // The client may be gone already, and then there is nobody to tell.
        let _ = match place.is_some() || self.permit.is_some() {
            true => self.wire.close().await,
            false => self.wire.close_now(),
        };
    }
}
