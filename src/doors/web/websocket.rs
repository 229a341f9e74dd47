//! One WebSocket's task. Each message in is a line, and each message out is one JSON object.

use std::future::poll_fn;
use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use axum::Extension;
use axum::extract::State;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use futures_util::StreamExt;
use tokio::time::{Instant, sleep, sleep_until, timeout};

use super::Door;
use super::http::Peer;
use crate::client::{self, Client, Farewell, Format, Input, LONGEST_LINE, Next};
use crate::doors::Node;
use crate::doors::alarm::{Alarm, Ring};
use crate::doors::connection_log::{ConnectionLog, Ending};
use crate::doors::wire::{DRAIN_TIME, STALL_TIMEOUT};

/// A larger message ends the connection, as an endless line does.
const LARGEST_MESSAGE: usize = 64 * 1024;
/// The library's default buffers would cost a hundred times a player's game.
const READ_BUFFER: usize = 1024;
/// Each socket is pinged this often. A player with a token is away after this long with no answer.
const PING_INTERVAL: Duration = Duration::from_secs(7);
const LONGEST_SILENCE: Duration = Duration::from_secs(17);

/// Upgrades a request. Even a player who is refused is upgraded, so that their page can say why.
pub async fn upgrade(
    State(door): State<Arc<Door>>,
    Extension(Peer(peer)): Extension<Peer>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let (node, tracked) = (Arc::clone(&door.node), door.node.tasks.token());
    let upgrade = upgrade
        .read_buffer_size(READ_BUFFER)
        .write_buffer_size(0)
        .max_message_size(LARGEST_MESSAGE)
        .max_frame_size(LARGEST_MESSAGE);
    upgrade.on_upgrade(move |socket| async move {
        let client = Client::new(peer.ip().into(), Format::Json, &node.service);
        // A task of its own is a fraction of the size of the one that upgrades.
        let mut connection = Connection {
            socket,
            client,
            output: Vec::new(),
            last_heard: Instant::now(),
        };
        tokio::spawn(async move { (connection.run(&node, peer).await, drop(tracked)) });
    })
}

/// One player's socket.
struct Connection {
    socket: WebSocket,
    client: Client,
    output: Vec<u8>,
    last_heard: Instant,
}

/// What a waiting connection is woken by.
enum Wake {
    Message(Option<Result<Message, axum::Error>>),
    Notice,
    Alarm(Ring),
}

impl Connection {
    /// Serves the client from `peer` to the end, or turns it away.
    async fn run(&mut self, node: &Node, peer: SocketAddr) {
        let mut permit = node
            .admission
            .players
            .take_for(peer.ip())
            .inspect_err(|&refusal| {
                node.refusals.refused(refusal);
                client::turn_away(refusal, Format::Json, &mut self.output);
            })
            .ok();
        if permit.is_some() {
            let mut log = ConnectionLog::new(peer);
            log.open();
            let ending = self.converse(node).await.unwrap_or_else(Ending::Failed);
            let record = self.client.disconnect();
            permit.take_if(|_| !matches!(ending, Ending::Goodbye(_)));
            log.close(&ending, record);
            if matches!(ending, Ending::Failed(_)) {
                return;
            }
        }
        // As over TCP, a player who has read the goodbye can come straight back.
        let place = node.admission.place_to_leave();
        permit.take_if(|_| place.is_some());
        let patience = if place.is_some() || permit.is_some() {
            DRAIN_TIME
        } else {
            Duration::ZERO
        };
        let _ = Box::pin(timeout(patience, self.close())).await;
    }

    /// Greets the player and answers them until it is over. A goodbye is left in the output.
    async fn converse(&mut self, node: &Node) -> io::Result<Ending> {
        let service = &node.service;
        let (timer, stopping) = (
            pin!(sleep_until(self.next_alarm(node))),
            pin!(node.shutdown.wait()),
        );
        let mut alarm = Alarm::new(timer, stopping);
        self.client.greet(service, &mut self.output);
        loop {
            if let Some(farewell) = self.client.farewell() {
                return Ok(Ending::Goodbye(farewell));
            }
            Box::pin(self.flush()).await?;
            let mut input = None;
            match poll_fn(|cx| self.poll_wake(node, &mut alarm, cx)).await {
                Wake::Message(Some(Ok(Message::Close(_))) | None) => return Ok(Ending::Hangup),
                Wake::Message(Some(Ok(message))) => {
                    (input, self.last_heard) = (line_in(&message), Instant::now())
                }
                Wake::Message(Some(Err(fault))) => input = Some(ending_for(fault)?),
                Wake::Notice => {}
                Wake::Alarm(Ring::Shutdown) => {
                    self.client.dismiss(Farewell::Shutdown, &mut self.output)
                }
                Wake::Alarm(Ring::Time) => {
                    Box::pin(self.check_the_link(node)).await?;
                    alarm.set(self.next_alarm(node));
                }
            }
            loop {
                match self
                    .client
                    .answer_batch(service, &mut self.output, |_| input.take())
                {
                    Next::Hold(delay) => Box::pin(sleep(delay)).await,
                    // Notices filled the batch, and the line has yet to be answered.
                    Next::Yield if input.is_some() && self.client.farewell().is_none() => {
                        Box::pin(self.flush()).await?
                    }
                    Next::Yield | Next::Wait => break,
                }
            }
        }
    }

    /// Ready when there is something to do. The alarm comes first, so that no flood can put it off.
    fn poll_wake(&mut self, node: &Node, alarm: &mut Alarm, cx: &mut Context) -> Poll<Wake> {
        if let Poll::Ready(ring) = alarm.poll(&node.shutdown, cx) {
            Poll::Ready(Wake::Alarm(ring))
        } else if let Poll::Ready(message) = self.socket.poll_next_unpin(cx) {
            Poll::Ready(Wake::Message(message))
        } else {
            self.client.poll_notice(cx.waker()).map(|()| Wake::Notice)
        }
    }

    /// When the link or the idle limit is next to be checked.
    fn next_alarm(&self, node: &Node) -> Instant {
        self.client
            .next_check(&node.service)
            .min(Instant::now() + PING_INTERVAL)
    }

    /// Dismisses an idle player, fails if one with a token has fallen silent, and otherwise pings.
    async fn check_the_link(&mut self, node: &Node) -> io::Result<()> {
        if self.client.has_token() && self.last_heard.elapsed() >= LONGEST_SILENCE {
            return Err(ErrorKind::TimedOut.into());
        }
        self.client.check_idle(&node.service, &mut self.output);
        self.send(Message::Ping(Default::default())).await
    }

    /// Sends each line of the output as a message.
    async fn flush(&mut self) -> io::Result<()> {
        let output =
            String::from_utf8(std::mem::take(&mut self.output)).map_err(io::Error::other)?;
        for object in output.lines() {
            self.send(object.into()).await?;
        }
        Ok(())
    }

    /// Sends `message`, or fails with `TimedOut` if the client makes no room for it.
    async fn send(&mut self, message: Message) -> io::Result<()> {
        timeout(STALL_TIMEOUT, self.socket.send(message))
            .await?
            .or(Err(ErrorKind::ConnectionReset.into()))
    }

    /// Delivers the last output, and waits for the client to close too, so that no reset overtakes it.
    async fn close(&mut self) -> io::Result<()> {
        self.flush().await?;
        self.send(Message::Close(None)).await?;
        while let Some(Ok(_)) = self.socket.recv().await {}
        Ok(())
    }
}

/// The line in `message`, if it carries one. As over TCP, no control character gets any further.
fn line_in(message: &Message) -> Option<Input> {
    match message {
        Message::Text(text) if text.trim_end_matches(['\r', '\n']).len() > LONGEST_LINE => {
            Some(Input::LineTooLong)
        }
        Message::Text(text) => {
            let visible = |c: char| {
                if c.is_ascii_whitespace() {
                    Some(' ')
                } else {
                    Some(c).filter(|c| !c.is_ascii_control())
                }
            };
            Some(Input::Line(text.chars().filter_map(visible).collect()))
        }
        Message::Binary(_) => Some(Input::NotUtf8),
        Message::Ping(_) | Message::Pong(_) | Message::Close(_) => None,
    }
}

/// The goodbye for a message that is too large. Any other `fault` has broken the connection.
fn ending_for(fault: axum::Error) -> io::Result<Input> {
    match fault.into_inner().downcast_ref() {
        Some(tungstenite::Error::Capacity(_)) => Ok(Input::End(Farewell::EndlessLine)),
        _ => Err(ErrorKind::ConnectionReset.into()),
    }
}
