//! One player's task, on any transport: it reads lines, has them answered, writes the replies,
//! times out and closes.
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

use self::alarm::{Alarm, AlarmKind};
use super::Node;
use super::connection_log::{ConnectionLog, Disconnection};
use super::framing::Framing;
use super::permits::Permit;
use super::relay::Dialer;
use super::socket::{BufferedSocket, Buffers};
use crate::client::{self, Client, CloseReason, Next};
use crate::hub::GaugeGuard;

/// All the state of one player's task.
pub struct Connection<F> {
    node: Arc<Node>,
    socket: BufferedSocket,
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
    Alarm(AlarmKind),
}

impl<F: Framing> Connection<F> {
    /// Gives the client at `peer` a task, or turns it away if it was refused a `permit`.
    pub fn admit(
        node: &Arc<Node>,
        socket: BufferedSocket,
        peer: SocketAddr,
        permit: Result<Permit, CloseReason>,
    ) {
        match permit {
            Ok(permit) => Self::start(node, socket, peer, permit, ConnectionLog::open(peer)),
            Err(reason) => Self::reject(node, socket, reason),
        }
    }

    /// Gives the client at `peer` a task, whose end goes into `log`.
    pub fn start(
        node: &Arc<Node>,
        socket: BufferedSocket,
        peer: SocketAddr,
        permit: Permit,
        log: ConnectionLog,
    ) {
        let client = Client::new(peer.ip().into(), F::FORMAT, &node.service);
        Self::spawn(node, socket, client, permit, log);
    }

    /// Gives `client` a task, whose end goes into `log`.
    pub fn spawn(
        node: &Arc<Node>,
        socket: BufferedSocket,
        client: Client,
        permit: Permit,
        log: ConnectionLog,
    ) {
        let mut connection = Self {
            node: Arc::clone(node),
            socket,
            framing: F::default(),
            client,
            has_half_closed: false,
            permit: Some(permit),
            log,
        };
        node.tasks.spawn(async move { connection.run().await });
    }

    /// Tells a client why it is refused. If too many connections are closing, it does not wait for
    /// that to arrive.
    pub fn reject(node: &Node, mut socket: BufferedSocket, reason: CloseReason) {
        node.count_rejection(reason);
        client::reject(reason, F::FORMAT, &mut socket.buffers().output);
        F::default().wrap_output(socket.buffers(), true);
        match node.limits.permit_to_linger() {
            Some(lingering) => drop(
                node.tasks
                    .spawn(async move { (socket.close().await, drop(lingering)) }),
            ),
            None => drop(socket.close_now()),
        }
    }

    /// Serves the client to the end. The rare steps are boxed to keep every task small.
    async fn run(&mut self) {
        let counted = GaugeGuard::new(F::gauge(&self.node.service.hub.metrics));
        let disconnection = self.serve().await;
        drop(counted);
        self.framing.observe(&mut self.client, true);
        if let (Disconnection::Goodbye(close_reason), false) =
            (&disconnection, self.client.is_relayed())
        {
            self.node
                .service
                .hub
                .metrics
                .goodbyes
                .with(client::goodbye_code(*close_reason))
                .inc();
        }
        // Whatever ended it, the player leaves their room now and not after the drain.
        let record = self.client.disconnect();
        let is_broken = matches!(disconnection, Disconnection::Failed(_));
        // The permit is given back first if a lingering one is free, so that a player
        // who has read the goodbye can come straight back.
        let lingering = self.node.limits.permit_to_linger();
        self.permit.take_if(|_| is_broken || lingering.is_some());
        self.log.close(&disconnection, record);
        if !is_broken {
            self.framing.wrap_output(self.socket.buffers(), true);
            // The client may be gone already, and then there is nobody to tell.
            let _ = Box::pin(self.socket.close()).await;
        }
    }

    /// Greets the player and answers them until it is over. A goodbye is left in the output.
    async fn serve(&mut self) -> Disconnection {
        let node = Arc::clone(&self.node);
        let service = &node.service;
        // The timer moves only when it rings or is needed sooner, and never for a line.
        let timer = pin!(sleep_until(self.next_alarm()));
        let stopping = pin!(node.shutdown.wait());
        let mut alarm = Alarm::new(timer, stopping);
        self.client
            .greet(service, &mut self.socket.buffers().output);
        let mut next = Next::Wait;
        loop {
            if let Some(close_reason) = self.client.close_reason() {
                return Disconnection::Goodbye(close_reason);
            }
            if matches!(next, Next::Wait) && self.has_hung_up() {
                return Disconnection::Hangup;
            }
            self.framing.observe(&mut self.client, false);
            self.framing.wrap_output(self.socket.buffers(), false);
            if let Err(error) = self.socket.flush().await {
                return Disconnection::Failed(error);
            }
            let has_more = !matches!(next, Next::Wait);
            if matches!(next, Next::Queue | Next::Send(_)) {
                drop(next);
                Box::pin(node.slow_lane.pass()).await;
            } else if has_more || self.socket.has_backlog() {
                // Everyone else is answered before this client's next batch.
                tokio::task::yield_now().await;
            }
            match poll_fn(|cx| self.poll_wake(has_more, &mut alarm, cx)).await {
                Wake::Read(Ok(read)) => self.has_half_closed = read == 0,
                Wake::Read(Err(error)) => return Disconnection::Failed(error),
                Wake::Work => {}
                Wake::Alarm(kind) => match self.on_alarm(kind) {
                    None => alarm.set(self.next_alarm()),
                    Some(Disconnection::Goodbye(close_reason)) => self.client.dismiss(
                        close_reason,
                        service,
                        &mut self.socket.buffers().output,
                    ),
                    Some(disconnection) => return disconnection,
                },
            }
            next = self.answer_batch();
            if matches!(next, Next::Await(_) | Next::Relay) {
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

    /// Waits for what the client needs `next`: an async command, a delay or a relay. Returns what
    /// is to follow, or how the connection has ended.
    async fn wait_for(
        &mut self,
        mut next: Next,
        alarm: &mut Alarm<'_, '_>,
    ) -> Result<Next, Disconnection> {
        let node = Arc::clone(&self.node);
        let mut dialer = Dialer::new(&node, &self.client);
        if let Next::Await(async_command) = &next {
            let had_token = self.client.has_token();
            let output = &mut self.socket.buffers().output;
            next = self
                .client
                .run(async_command, &node.service, &mut dialer, output)
                .await;
            if !had_token && self.client.has_token() {
                self.socket.enable_keepalive();
            }
        }
        match next {
            Next::Hold(delay) => sleep(delay).await,
            Next::Relay if self.client.is_relayed() => return Err(Disconnection::Hangup),
            Next::Relay => Box::pin(self.relay(dialer, alarm)).await?,
            next => return Ok(next),
        }
        Ok(Next::Yield)
    }

    /// Whether no more lines can come than those that have been read.
    fn has_hung_up(&self) -> bool {
        self.has_half_closed || self.framing.has_ended()
    }

    /// Tells the socket if more input may be waiting, and the `alarm` if the framing needs it
    /// sooner.
    fn follow_framing(&mut self, alarm: &mut Alarm) {
        if self.framing.may_have_more() {
            self.socket.expect_more();
        }
        if let Some(due) = self.framing.due() {
            alarm.bring_forward(due);
        }
    }

    /// Ready when there is something to do, as there is if the last batch `left_more`. The alarm
    /// comes first, so that no flood can put it off.
    fn poll_wake(&mut self, left_more: bool, alarm: &mut Alarm, cx: &mut Context) -> Poll<Wake> {
        if let Poll::Ready(kind) = alarm.poll(&self.node.shutdown, cx) {
            Poll::Ready(Wake::Alarm(kind))
        } else if self.socket.has_input() {
            Poll::Ready(Wake::Work)
        } else if let Poll::Ready(read) = self.socket.poll_read(cx) {
            Poll::Ready(Wake::Read(read))
        } else if left_more {
            Poll::Ready(Wake::Work)
        } else {
            self.client.poll_notice(cx.waker()).map(|()| Wake::Work)
        }
    }

    /// When the framing or the idle limit next needs checking.
    fn next_alarm(&self) -> Instant {
        let check = self.client.next_check(&self.node.service);
        self.framing.due().map_or(check, |due| due.min(check))
    }

    /// Handles the alarm, and returns the reason if the connection is to end.
    fn on_alarm(&mut self, kind: AlarmKind) -> Option<Disconnection> {
        match kind {
            AlarmKind::Shutdown => Some(Disconnection::Goodbye(CloseReason::Shutdown)),
            AlarmKind::Time => self.framing.on_timer(self.client.has_token()).or_else(|| {
                let is_idle = self.client.is_idle(&self.node.service);
                is_idle.then_some(Disconnection::Goodbye(CloseReason::Idle))
            }),
        }
    }

    /// Passes the lines that have arrived to the client.
    fn answer_batch(&mut self) -> Next {
        let Buffers { input, output, .. } = self.socket.buffers();
        self.client
            .answer_batch(&self.node.service, output, |output| {
                self.framing.next_input(input, self.has_half_closed, output)
            })
    }
}
