//! One connection's task: read, take a turn, write, time out, close.
//!
//! It knows no game's rules or wording, and it is the only code that waits on its socket.

mod alarm;
mod journal;
mod turn;

use std::future::poll_fn;
use std::io;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::{Duration, Instant};

use tokio::time::{sleep, sleep_until};

use self::alarm::{Alarm, Ring};
use self::journal::{Ending, Journal};
use self::turn::After;
use super::Node;
use super::lines::Lines;
use super::proxy::{self, Header};
use super::seats::Seat;
use super::wire::Wire;
use crate::session::{Farewell, Session};
use crate::voice;

/// How long Ctrl-C waits for the timing mark that some telnet clients send after it.
const TIMING_MARK_WAIT: Duration = Duration::from_millis(250);
/// With no idle timeout, the alarm is set this far ahead and finds nothing to do.
const FAR_AHEAD: Duration = Duration::from_secs(86_400);

/// Everything that one player costs.
pub struct Connection {
    node: Arc<Node>,
    wire: Wire,
    lines: Lines,
    session: Session,
    last_active: Instant,
    /// Whether the client has closed its side. The lines that it sent are still answered.
    has_half_closed: bool,
    seat: Option<Seat>,
    journal: Journal,
}

/// What a waiting connection is woken by.
enum Cue {
    Read(io::Result<usize>),
    /// Lines left over from the last turn, or a room's notice.
    Work,
    Alarm(Ring),
}

impl Connection {
    /// A connection from `peer` that has been given `seat`.
    pub fn new(node: Arc<Node>, wire: Wire, peer: SocketAddr, seat: Seat) -> Self {
        Self {
            node,
            wire,
            lines: Lines::default(),
            session: Session::new(),
            last_active: Instant::now(),
            has_half_closed: false,
            seat: Some(seat),
            journal: Journal::new(peer),
        }
    }

    /// Serves the client to the end. The rare steps are boxed to keep every task small.
    pub async fn run(&mut self) {
        if !self.node.expects_proxy_header {
            self.journal.open();
        } else if !Box::pin(self.admit_proxied()).await {
            return Box::pin(self.close()).await;
        }
        let ending = self.converse().await;
        // Whatever ended it, the player leaves their room now and not after the drain.
        self.session.close(Farewell::Quit);
        let is_broken = matches!(ending, Ending::Failed(_));
        self.seat.take_if(|_| is_broken);
        self.journal.close(&ending, self.session.stats());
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
                let Some(seat) = self.seat.take() else {
                    return false;
                };
                match self.node.seats.assign(seat, client.ip()) {
                    Ok(seat) => {
                        (self.seat, self.journal) = (Some(seat), Journal::new(client));
                        self.journal.open();
                        return true;
                    }
                    Err(refusal) => refusal,
                }
            }
        };
        self.node.tally.refused(refusal);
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
            match poll_fn(|cx| self.poll_cue(&mut alarm, cx)).await {
                Cue::Read(Ok(read)) => self.has_half_closed = read == 0,
                Cue::Read(Err(error)) => return Ending::Failed(error),
                Cue::Work => {}
                Cue::Alarm(Ring::Time) => alarm.set(self.check_the_time()),
                Cue::Alarm(Ring::Shutdown) => self.dismiss(Farewell::Shutdown),
            }
            match self.take_turn() {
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
    fn poll_cue(&mut self, alarm: &mut Alarm, cx: &mut Context) -> Poll<Cue> {
        if let Poll::Ready(ring) = alarm.poll(&self.node.shutdown, cx) {
            Poll::Ready(Cue::Alarm(ring))
        } else if self.wire.has_input() {
            Poll::Ready(Cue::Work)
        } else if let Poll::Ready(read) = self.wire.poll_read(cx) {
            Poll::Ready(Cue::Read(read))
        } else {
            self.session.poll_notice(cx.waker()).map(|()| Cue::Work)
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

    /// Delivers the last output and closes. The seat is given back first if there is a place to
    /// wait without one, so that a player who has read the goodbye can come straight back.
    async fn close(&mut self) {
        let place = self.node.seats.place_to_leave();
        self.seat.take_if(|_| place.is_some());
        // The client may be gone already, and then there is nobody to tell.
        let _ = match place.is_some() || self.seat.is_some() {
            true => self.wire.close().await,
            false => self.wire.close_now(),
        };
    }
}
