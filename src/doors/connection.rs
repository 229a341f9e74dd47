//! One TCP connection's task: read, have a batch answered, write, time out, close.
//!
//! It is the only code that waits on its socket.

use std::future::poll_fn;
use std::io;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use tokio::time::{Instant, sleep, sleep_until};
use tokio_util::codec::Decoder;

use super::tcp::lines::{Decoded, Lines};
use crate::client::{self, Client, Farewell, Format, Next};
use crate::doors::Node;
use crate::doors::alarm::{Alarm, Ring};
use crate::doors::connection_log::{ConnectionLog, Ending};
use crate::doors::permits::Permit;
use crate::doors::proxy::{self, Header};
use crate::doors::wire::{Buffers, Wire};

/// How long Ctrl-C waits for the timing mark that some telnet clients send after it.
const TIMING_MARK_WAIT: Duration = Duration::from_millis(250);

/// Everything that one player costs.
pub struct Connection {
    node: Arc<Node>,
    wire: Wire,
    lines: Lines,
    client: Client,
    /// Whether the client has closed its side. The lines that it sent are still answered.
    has_half_closed: bool,
    permit: Option<Permit>,
    log: ConnectionLog,
}

/// What a waiting connection is woken by.
enum Wake {
    Read(io::Result<usize>),
    /// Lines left over from the last batch, or a room's notice.
    Work,
    Alarm(Ring),
}

impl Connection {
    /// A connection from `peer` that has been given `permit`.
    pub fn new(node: Arc<Node>, wire: Wire, peer: SocketAddr, permit: Permit) -> Self {
        Self {
            client: Client::new(peer.ip().into(), Format::Text, &node.service),
            node,
            wire,
            lines: Lines::default(),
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
        let record = self.client.disconnect();
        let is_broken = matches!(ending, Ending::Failed(_));
        self.permit.take_if(|_| is_broken);
        self.log.close(&ending, record);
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
                match self.node.admission.players.assign(permit, client.ip()) {
                    Ok(permit) => {
                        (self.permit, self.log) = (Some(permit), ConnectionLog::new(client));
                        self.client =
                            Client::new(client.ip().into(), Format::Text, &self.node.service);
                        self.log.open();
                        return true;
                    }
                    Err(refusal) => refusal,
                }
            }
        };
        self.node.refusals.refused(refusal);
        client::turn_away(refusal, Format::Text, &mut self.wire.buffers().output);
        false
    }

    /// Greets the player and answers them until it is over. A goodbye is left in the output.
    async fn converse(&mut self) -> Ending {
        let node = Arc::clone(&self.node);
        let service = &node.service;
        // The timer moves only when it rings or is needed sooner, and never for a line.
        let timer = pin!(sleep_until(self.client.next_check(service)));
        let stopping = pin!(node.shutdown.wait());
        let mut alarm = Alarm::new(timer, stopping);
        self.client.greet(service, &mut self.wire.buffers().output);
        let mut has_more = false;
        loop {
            if let Some(farewell) = self.client.farewell() {
                return Ending::Goodbye(farewell);
            }
            if let Err(error) = self.wire.flush().await {
                return Ending::Failed(error);
            }
            if has_more || self.wire.has_backlog() {
                // Everyone else is answered before this client's next batch.
                tokio::task::yield_now().await;
            }
            match poll_fn(|cx| self.poll_wake(&mut alarm, cx)).await {
                Wake::Read(Ok(read)) => self.has_half_closed = read == 0,
                Wake::Read(Err(error)) => return Ending::Failed(error),
                Wake::Work => {}
                Wake::Alarm(ring) => {
                    self.hear(ring);
                    alarm.set(self.client.next_check(service));
                }
            }
            let next = self.answer_batch();
            has_more = next == Next::Yield;
            match next {
                Next::Wait if self.has_half_closed => return Ending::Hangup,
                Next::Wait | Next::Yield => {}
                Next::Hold(delay) => Box::pin(sleep(delay)).await,
            }
            if self.lines.is_interrupted() {
                alarm.bring_forward(Instant::now() + TIMING_MARK_WAIT);
            } else if self.client.may_need_earlier_check() {
                alarm.bring_forward(self.client.next_check(service));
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
            self.client.poll_notice(cx.waker()).map(|()| Wake::Work)
        }
    }

    /// Dismisses the player, if that is what the alarm means.
    fn hear(&mut self, ring: Ring) {
        let output = &mut self.wire.buffers().output;
        match ring {
            Ring::Shutdown => self.client.dismiss(Farewell::Shutdown, output),
            Ring::Time if self.lines.is_interrupted() => {
                self.client.dismiss(Farewell::Quit, output)
            }
            Ring::Time => self.client.check_idle(&self.node.service, output),
        }
    }

    /// Has the client answer the lines that have arrived. Telnet's options are refused on the way.
    fn answer_batch(&mut self) -> Next {
        let Self {
            node,
            wire,
            lines,
            client,
            has_half_closed,
            ..
        } = self;
        let (Buffers { input, output }, had_token) = (wire.buffers(), client.has_token());
        let next = client.answer_batch(&node.service, output, |output| {
            loop {
                let decoded = if *has_half_closed {
                    lines.decode_eof(input)
                } else {
                    lines.decode(input)
                };
                match decoded.ok()?? {
                    Decoded::Input(input) => return Some(input),
                    Decoded::Negotiation(refusal) => output.extend_from_slice(&refusal),
                }
            }
        });
        if lines.is_mid_line() {
            wire.expect_more();
        }
        if !had_token && client.has_token() {
            wire.notice_silence();
        }
        next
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
