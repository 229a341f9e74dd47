//! One player's task, at any door: read, have a batch answered, write, time out, close.
//!
//! It is the only code that waits on its socket.

mod alarm;
mod relaying;

use std::future::poll_fn;
use std::io;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use tokio::time::{Instant, sleep, sleep_until};

use self::alarm::{Alarm, Ring};
use super::Node;
use super::connection_log::{ConnectionLog, Disconnection};
use super::framing::Framing;
use super::permits::Permit;
use super::relay::Trip;
use super::wire::{Buffers, Wire};
use crate::client::{self, Client, Farewell, Next};
use crate::hub::Counted;

/// Everything that one player costs.
pub struct Connection<F> {
    node: Arc<Node>,
    wire: Wire,
    framing: F,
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

impl<F: Framing> Connection<F> {
    /// Gives the client at `peer` a task, or turns it away if it was refused a `permit`.
    pub fn admit(node: &Arc<Node>, wire: Wire, peer: SocketAddr, permit: Result<Permit, Farewell>) {
        match permit {
            Ok(permit) => Self::start(node, wire, peer, permit, ConnectionLog::open(peer)),
            Err(reason) => Self::turn_away(node, wire, reason),
        }
    }

    /// Gives the client at `peer` a task, whose end goes into `log`.
    pub fn start(
        node: &Arc<Node>,
        wire: Wire,
        peer: SocketAddr,
        permit: Permit,
        log: ConnectionLog,
    ) {
        let client = Client::new(peer.ip().into(), F::FORMAT, &node.service);
        Self::spawn(node, wire, client, permit, log);
    }

    /// Gives `client` a task, whose end goes into `log`.
    pub fn spawn(node: &Arc<Node>, wire: Wire, client: Client, permit: Permit, log: ConnectionLog) {
        let mut connection = Self {
            node: Arc::clone(node),
            wire,
            framing: F::default(),
            client,
            has_half_closed: false,
            permit: Some(permit),
            log,
        };
        node.tasks.spawn(async move { connection.run().await });
    }

    /// Tells a client why it is refused. In a storm, there is no waiting to see that it has heard.
    pub fn turn_away(node: &Node, mut wire: Wire, reason: Farewell) {
        node.refuse(reason);
        client::turn_away(reason, F::FORMAT, &mut wire.buffers().output);
        F::default().wrap_output(wire.buffers(), true);
        match node.admission.permit_to_linger() {
            Some(lingering) => drop(
                node.tasks
                    .spawn(async move { (wire.close().await, drop(lingering)) }),
            ),
            None => drop(wire.close_now()),
        }
    }

    /// Serves the client to the end. The rare steps are boxed to keep every task small.
    async fn run(&mut self) {
        let counted = Counted::among(F::gauge(&self.node.service.hub.metrics));
        let disconnection = self.converse().await;
        drop(counted);
        self.framing.observe(&mut self.client, true);
        if let (Disconnection::Goodbye(farewell), false) =
            (&disconnection, self.client.is_visitor())
        {
            self.node
                .service
                .hub
                .metrics
                .goodbyes
                .with(client::goodbye_code(*farewell))
                .inc();
        }
        // Whatever ended it, the player leaves their room now and not after the drain.
        let record = self.client.disconnect();
        let is_broken = matches!(disconnection, Disconnection::Failed(_));
        // The permit is given back first if a lingering one is free, so that a player
        // who has read the goodbye can come straight back.
        let lingering = self.node.admission.permit_to_linger();
        self.permit.take_if(|_| is_broken || lingering.is_some());
        self.log.close(&disconnection, record);
        if !is_broken {
            self.framing.wrap_output(self.wire.buffers(), true);
            // The client may be gone already, and then there is nobody to tell.
            let _ = Box::pin(self.wire.close()).await;
        }
    }

    /// Greets the player and answers them until it is over. A goodbye is left in the output.
    async fn converse(&mut self) -> Disconnection {
        let node = Arc::clone(&self.node);
        let service = &node.service;
        // The timer moves only when it rings or is needed sooner, and never for a line.
        let timer = pin!(sleep_until(self.next_alarm()));
        let stopping = pin!(node.shutdown.wait());
        let mut alarm = Alarm::new(timer, stopping);
        self.client.greet(service, &mut self.wire.buffers().output);
        let mut next = Next::Wait;
        loop {
            if let Some(farewell) = self.client.farewell() {
                return Disconnection::Goodbye(farewell);
            }
            if matches!(next, Next::Wait) && self.has_hung_up() {
                return Disconnection::Hangup;
            }
            self.framing.observe(&mut self.client, false);
            self.framing.wrap_output(self.wire.buffers(), false);
            if let Err(error) = self.wire.flush().await {
                return Disconnection::Failed(error);
            }
            let has_more = !matches!(next, Next::Wait);
            if matches!(next, Next::Queue | Next::Send(_)) {
                drop(next);
                Box::pin(node.slow_lane.pass()).await;
            } else if has_more || self.wire.has_backlog() {
                // Everyone else is answered before this client's next batch.
                tokio::task::yield_now().await;
            }
            match poll_fn(|cx| self.poll_wake(has_more, &mut alarm, cx)).await {
                Wake::Read(Ok(read)) => self.has_half_closed = read == 0,
                Wake::Read(Err(error)) => return Disconnection::Failed(error),
                Wake::Work => {}
                Wake::Alarm(ring) => match self.hear(ring) {
                    None => alarm.set(self.next_alarm()),
                    Some(Disconnection::Goodbye(farewell)) => {
                        self.client
                            .dismiss(farewell, service, &mut self.wire.buffers().output)
                    }
                    Some(disconnection) => return disconnection,
                },
            }
            next = self.answer_batch();
            if matches!(next, Next::Errand(_) | Next::Relay) {
                match Box::pin(self.wait_for(next, &mut alarm)).await {
                    Ok(after) => next = after,
                    Err(disconnection) => return disconnection,
                }
            }
            self.follow_framing(&mut alarm);
            if self.client.may_need_earlier_check() {
                alarm.bring_forward(self.client.next_check(service));
            }
        }
    }

    /// Waits for what the client needs `next`. Returns what is to follow, or how the connection has ended.
    async fn wait_for(
        &mut self,
        mut next: Next,
        alarm: &mut Alarm<'_, '_>,
    ) -> Result<Next, Disconnection> {
        let node = Arc::clone(&self.node);
        let mut trip = Trip::new(&node, &self.client);
        if let Next::Errand(errand) = &next {
            let had_token = self.client.has_token();
            let output = &mut self.wire.buffers().output;
            next = self
                .client
                .run(errand, &node.service, &mut trip, output)
                .await;
            if !had_token && self.client.has_token() {
                self.wire.notice_silence();
            }
        }
        match next {
            Next::Hold(delay) => sleep(delay).await,
            Next::Relay if self.client.is_visitor() => return Err(Disconnection::Hangup),
            Next::Relay => Box::pin(self.relay(trip, alarm)).await?,
            next => return Ok(next),
        }
        Ok(Next::Yield)
    }

    /// Whether no more lines can come than those that have been read.
    fn has_hung_up(&self) -> bool {
        self.has_half_closed || self.framing.has_ended()
    }

    /// Has the wire and the `alarm` do what the framing needs after it has taken input.
    fn follow_framing(&mut self, alarm: &mut Alarm) {
        if self.framing.may_have_more() {
            self.wire.expect_more();
        }
        if let Some(due) = self.framing.due() {
            alarm.bring_forward(due);
        }
    }

    /// Ready when there is something to do, as there is if the last batch `left_more`. The alarm
    /// comes first, so that no flood can put it off.
    fn poll_wake(&mut self, left_more: bool, alarm: &mut Alarm, cx: &mut Context) -> Poll<Wake> {
        if let Poll::Ready(ring) = alarm.poll(&self.node.shutdown, cx) {
            Poll::Ready(Wake::Alarm(ring))
        } else if self.wire.has_input() {
            Poll::Ready(Wake::Work)
        } else if let Poll::Ready(read) = self.wire.poll_read(cx) {
            Poll::Ready(Wake::Read(read))
        } else if left_more {
            Poll::Ready(Wake::Work)
        } else {
            self.client.poll_notice(cx.waker()).map(|()| Wake::Work)
        }
    }

    /// When the framing or the idle limit is next to be seen to.
    fn next_alarm(&self) -> Instant {
        let check = self.client.next_check(&self.node.service);
        self.framing.due().map_or(check, |due| due.min(check))
    }

    /// Does what the alarm means, and says if that is to end the connection.
    fn hear(&mut self, ring: Ring) -> Option<Disconnection> {
        match ring {
            Ring::Shutdown => Some(Disconnection::Goodbye(Farewell::Shutdown)),
            Ring::Time => self.framing.keep_time(self.client.has_token()).or_else(|| {
                let is_idle = self.client.is_idle(&self.node.service);
                is_idle.then_some(Disconnection::Goodbye(Farewell::Idle))
            }),
        }
    }

    /// Has the client answer the lines that have arrived.
    fn answer_batch(&mut self) -> Next {
        let Buffers { input, output, .. } = self.wire.buffers();
        self.client
            .answer_batch(&self.node.service, output, |output| {
                self.framing.next_input(input, self.has_half_closed, output)
            })
    }
}
