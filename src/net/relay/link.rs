//! The edge's end of a link: opening it, sending lines, and taking updates.

use std::future::poll_fn;
use std::io::{self, ErrorKind};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use anyhow::{Context as _, Result};
use tokio::net::TcpSocket;
use tokio::time::{Instant, timeout};

use super::handshake;
use super::messages::{self, End, Forward, MAX_MESSAGE_FROM_OWNER, Reader, RelayedState, Update};
use crate::client::{Handoff, Input};
use crate::net::socket::BufferedSocket;
use crate::store::{Membership, Owner};

/// An owner that has missed three heartbeats has frozen, or is cut off.
const MAX_SILENCE: Duration = Duration::from_secs(10);
/// What the kernel holds for a player who does not read.
const RECEIVE_BUFFER: u32 = 32 * 1024;

/// A connection to the node that has one player's room.
pub struct Link {
    socket: BufferedSocket,
    reader: Reader,
    last_heard: Instant,
    /// Known from the first update on.
    pub relayed: Option<RelayedState>,
    /// What the owner has been sent, and has yet to answer.
    pub unanswered: Option<Input>,
    /// What the last update said, once that has come.
    pub end: Option<End>,
}

impl Link {
    /// Sends `handoff` to `owner`, as a node with this `membership`. It fails if that cannot be reached.
    pub async fn open(owner: Owner, membership: Membership, handoff: &Handoff) -> Result<Self> {
        let address = owner.address.context("it was started without --node")?;
        let socket = if address.is_ipv4() {
            TcpSocket::new_v4()
        } else {
            TcpSocket::new_v6()
        }?;
        socket.set_nodelay(true)?;
        socket.set_recv_buffer_size(RECEIVE_BUFFER)?;
        let connect = async {
            let mut stream = socket.connect(address).await?;
            let owner = Membership {
                node: owner.node,
                ..membership
            };
            handshake::offer(&mut stream, owner, handoff)
                .await
                .map(|()| stream)
        };
        Ok(Self {
            socket: BufferedSocket::new(timeout(handshake::TIME, connect).await??),
            reader: Reader::new(MAX_MESSAGE_FROM_OWNER),
            last_heard: Instant::now(),
            relayed: None,
            unanswered: None,
            end: None,
        })
    }

    /// Sends `message`.
    pub async fn send(&mut self, message: Forward) -> io::Result<()> {
        messages::write(&message, b"", &mut self.socket.buffers().output);
        if let Forward::Input(input) = message {
            self.unanswered = Some(input);
        }
        self.socket.flush().await
    }

    /// Ready when more has been read.
    pub fn poll_read(&mut self, cx: &mut Context) -> Poll<io::Result<()>> {
        let read = ready!(self.socket.poll_read(cx))?;
        self.last_heard = Instant::now();
        Poll::Ready(
            (read > 0)
                .then_some(())
                .ok_or(ErrorKind::UnexpectedEof.into()),
        )
    }

    /// Takes the updates that have been read, and adds what they have for the player to `output`.
    pub fn take_updates(&mut self, output: &mut Vec<u8>) -> io::Result<()> {
        while let Some(Update {
            is_answer,
            relayed,
            end,
        }) = self.reader.next(&mut self.socket.buffers().input, output)?
        {
            self.unanswered.take_if(|_| is_answer);
            self.relayed = relayed.or(self.relayed);
            self.end = end;
        }
        Ok(())
    }

    /// Takes updates until `is_done`, or until they end.
    pub async fn receive_until(
        &mut self,
        is_done: impl Fn(&Self) -> bool,
        output: &mut Vec<u8>,
    ) -> io::Result<()> {
        while !is_done(self) && self.end.is_none() {
            poll_fn(|cx| self.poll_read(cx)).await?;
            self.take_updates(output)?;
        }
        Ok(())
    }

    /// Whether the player's place would outlast the connection.
    pub fn has_token(&self) -> bool {
        self.relayed.is_some_and(|state| state.has_token)
    }

    /// When the owner will have been silent for too long.
    pub fn deadline(&self) -> Instant {
        self.last_heard + MAX_SILENCE
    }
}
