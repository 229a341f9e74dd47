//! A player's task while their room is on another node.

use std::future::poll_fn;
use std::io;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use tokio::time::{Instant, timeout};

use super::Dialer;
use super::alarm::{Alarm, AlarmKind};
use crate::client::CloseReason;
use crate::hub::GaugeGuard;
use crate::net::connection::Connection;
use crate::net::connection_log::Disconnection;
use crate::net::framing::Framing;
use crate::net::relay::Link;
use crate::net::relay::messages::{End, Forward};
use crate::net::socket::Buffers;

/// How long the owner may take to say goodbye.
const GOODBYE_TIME: Duration = Duration::from_secs(1);

/// What a relaying connection is woken by.
enum RelayWake {
    Owner(io::Result<()>),
    Player(io::Result<usize>),
    Alarm(AlarmKind),
}

/// Why relaying stops.
enum Stop {
    /// The owner has sent its last update.
    Released,
    LinkBroken,
    /// The connection is to end here.
    Ended(Disconnection),
}

impl<F: Framing> Connection<F> {
    /// Relays the player to the node that their `dialer` has led to, for as long as they are in its room. It
    /// fails if the connection is to end, unless the client has its goodbye.
    pub(super) async fn relay(
        &mut self,
        dialer: Dialer<'_>,
        alarm: &mut Alarm<'_, '_>,
    ) -> Result<(), Disconnection> {
        let node = Arc::clone(&self.node);
        let service = &node.service;
        let (mut link, reply) = *dialer.arrival.ok_or(Disconnection::Hangup)?;
        self.socket.buffers().output.extend(reply);
        let _counted = GaugeGuard::new(service.hub.metrics.relays_out.clone());
        alarm.bring_forward(link.deadline());

        let stop = self.forward(&mut link, alarm).await;
        let output = &mut self.socket.buffers().output;
        let close_reason = match stop {
            // Only the owner knows the token that a goodbye may show.
            Stop::Ended(Disconnection::Goodbye(close_reason)) => {
                if link.send(Forward::Dismissal(close_reason)).await.is_ok() {
                    let _ = timeout(GOODBYE_TIME, link.receive_until(|_| false, output)).await;
                }
                link.end.take_if(|end| !matches!(end, End::Goodbye(_)));
                close_reason
            }
            Stop::Ended(disconnection) => return Err(disconnection),
            Stop::LinkBroken => {
                service.hub.metrics.relay_failures.inc();
                CloseReason::CutOff
            }
            Stop::Released => CloseReason::CutOff,
        };
        self.client.format = link
            .relayed
            .map_or(self.client.format, |state| state.format);
        match link.end {
            Some(End::Returned(state)) => self.client.take_back(&state, link.unanswered, service),
            Some(End::Goodbye(close_reason)) => self.client.close_silently(close_reason),
            Some(End::Rejected(_)) | None => self.client.dismiss(close_reason, service, output),
        }
        Ok(())
    }

    /// Carries lines to the owner, one at a time, and its output to the player.
    async fn forward(&mut self, link: &mut Link, alarm: &mut Alarm<'_, '_>) -> Stop {
        let mut had_token = false;
        while link.end.is_none() {
            if !had_token && link.has_token() {
                self.socket.enable_keepalive();
                had_token = true;
            }
            if link.unanswered.is_none() {
                let Buffers { input, output, .. } = self.socket.buffers();
                let line = self.framing.next_input(input, self.has_half_closed, output);
                self.follow_framing(alarm);
                if let Some(line) = line {
                    // If the owner has closed the link, its last update is still to be read.
                    let _ = link.send(Forward::Input(line)).await;
                } else if self.has_hung_up() {
                    return Stop::Ended(Disconnection::Hangup);
                }
            }
            self.framing.wrap_output(self.socket.buffers(), false);
            if let Err(error) = self.socket.flush().await {
                return Stop::Ended(Disconnection::Failed(error));
            }
            match poll_fn(|cx| self.poll_relayed(link, alarm, cx)).await {
                RelayWake::Owner(read) => {
                    if read
                        .and_then(|()| link.take_updates(&mut self.socket.buffers().output))
                        .is_err()
                    {
                        return Stop::LinkBroken;
                    }
                }
                RelayWake::Player(Ok(read)) => self.has_half_closed = read == 0,
                RelayWake::Player(Err(error)) => return Stop::Ended(Disconnection::Failed(error)),
                RelayWake::Alarm(AlarmKind::Shutdown) => {
                    return Stop::Ended(Disconnection::Goodbye(CloseReason::Shutdown));
                }
                RelayWake::Alarm(AlarmKind::Time) if link.deadline() <= Instant::now() => {
                    return Stop::LinkBroken;
                }
                RelayWake::Alarm(AlarmKind::Time) => {
                    if let Some(disconnection) = self.framing.on_timer(link.has_token()) {
                        return Stop::Ended(disconnection);
                    }
                    alarm.set(
                        self.framing
                            .due()
                            .map_or(link.deadline(), |due| due.min(link.deadline())),
                    );
                }
            }
        }
        Stop::Released
    }

    /// Ready when there is something to do. The owner comes before the alarm, so that time spent on a slow
    /// player is not taken for its silence. The player is not read while a line is on its way.
    fn poll_relayed(
        &mut self,
        link: &mut Link,
        alarm: &mut Alarm,
        cx: &mut Context,
    ) -> Poll<RelayWake> {
        if let Poll::Ready(read) = link.poll_read(cx) {
            Poll::Ready(RelayWake::Owner(read))
        } else if let Poll::Ready(kind) = alarm.poll(&self.node.shutdown, cx) {
            Poll::Ready(RelayWake::Alarm(kind))
        } else if link.unanswered.is_none() {
            self.socket.poll_read(cx).map(RelayWake::Player)
        } else {
            self.socket.release_buffers();
            Poll::Pending
        }
    }
}
