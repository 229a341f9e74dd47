//! One connection without its socket: lines go in, and output and a next step come out. Every
//! transport drives this.

#[cfg(any(test, feature = "fuzzing"))]
mod at_once;
mod handoff;
mod idle;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::task::{Poll, Waker};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;
use tokio::time::Instant;

use self::idle::Idle;
use crate::game::{Game, Record};
use crate::hub::{Caller, Hub, Network, ReadPermit};
use crate::render::{self, MessageKind};
use crate::room::Moment;
use crate::session::{Command, CommandError, Event, Handled, Line, Message, Outcome, Session};

pub use self::handoff::Handoff;
pub use crate::render::{Format, goodbye_code};
pub use crate::session::{AsyncCommand, CloseReason, Relay, RelayError, SessionState};

/// The longest line, in bytes and without its end.
pub const MAX_LINE_LEN: usize = 1024;
/// A batch ends after this many lines and notices, or once its output or its time passes these.
const MAX_STEPS: usize = 64;
const MAX_OUTPUT: usize = 16 * 1024;
const MAX_TIME: Duration = Duration::from_micros(100);
/// A wrong room code, token or key is answered this late, so that strangers cannot find one by trial.
pub const WRONG_CODE_DELAY: Duration = Duration::from_secs(1);
/// With no idle timeout, the next check is this far ahead, and finds nothing to do.
const FAR_AHEAD: Duration = Duration::from_secs(86_400);

/// What every client of one server shares.
pub struct Service {
    pub hub: Arc<Hub>,
    /// The game that connections open with, or `None` for the menu.
    pub game: Option<Game>,
    pub idle_timeout: Option<Duration>,
}

/// What a transport has received.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Input {
    /// A line, without its end or any ASCII control character. A short one takes no allocation.
    Line(SmolStr),
    LineTooLong,
    NotUtf8,
    /// Telnet's "are you there", which is not a line.
    Ping,
    /// Something that ends the connection with this goodbye.
    End(CloseReason),
}

/// What the connection does after a batch, beside sending its output.
pub enum Next {
    /// It waits: every line has been answered.
    Wait,
    /// It lets other players have a batch, and then asks for another.
    Yield,
    /// Like `Yield`, but behind every other client whose lines have taken long.
    Queue,
    /// Like `Queue`, and it holds this permit of the player's class until it has sent the output.
    Send(#[expect(dead_code, reason = "it is only dropped")] Box<ReadPermit>),
    /// It waits this long before it sends or reads anything.
    Hold(Duration),
    /// It awaits [`Client::run`], which answers the last line.
    Await(Box<AsyncCommand>),
    /// It hands the player to another node: the one that has their room or, if they are relayed
    /// here, the edge.
    Relay,
}

/// One connection's player.
pub struct Client {
    session: Session,
    pub format: Format,
    idle: Idle,
    /// A line that another node has handed back.
    unanswered: Option<Box<Input>>,
    is_handed_back: bool,
}

impl Client {
    /// A client from `network` who is spoken to in `format` until they ask for JSON.
    pub fn new(network: Network, format: Format, service: &Service) -> Self {
        Self {
            session: Session::new(network),
            format,
            idle: Idle::new(service.hub.clock.now()),
            unanswered: None,
            is_handed_back: false,
        }
    }

    /// Writes the first reply, which no line asks for, unless another node has.
    pub fn greet(&mut self, service: &Service, output: &mut Vec<u8>) {
        if self.is_relayed() {
            return;
        }
        let greeting = self.session.greet(service.game, &service.hub);
        self.write_message(
            MessageKind::Reply,
            &greeting,
            service.hub.clock.now(),
            output,
        );
    }

    /// Writes the notices that are waiting and answers what `next_input` gives, up to a bound, so
    /// that a flood cannot hold up other players. `next_input` may write to the output too.
    pub fn answer_batch(
        &mut self,
        service: &Service,
        output: &mut Vec<u8>,
        mut next_input: impl FnMut(&mut Vec<u8>) -> Option<Input>,
    ) -> Next {
        let hub = &service.hub;
        let start = Instant::now();
        let now = hub.clock.moment(start);
        let is_late = || start.elapsed() > MAX_TIME;
        for _ in 0..MAX_STEPS {
            if output.len() > MAX_OUTPUT || self.close_reason().is_some() {
                break;
            } else if self.session.must_return_to_edge() {
                return Next::Relay;
            }
            if let Some(notice) = self.session.next_notice(hub) {
                self.write_message(MessageKind::Notice, &notice, now, output);
                if is_late() {
                    break;
                }
                continue;
            }
            let unanswered = self.unanswered.take().map(|input| *input);
            let Some(input) = unanswered.or_else(|| next_input(output)) else {
                return Next::Wait;
            };
            if let Some(async_command) = self.answer_line(&input, hub, now, output) {
                return Next::Await(async_command);
            } else if is_late() {
                return Next::Queue;
            }
        }
        Next::Yield
    }

    /// Writes the reply to `input`, or returns the async command that will give it.
    fn answer_line(
        &mut self,
        input: &Input,
        hub: &Arc<Hub>,
        now: Moment,
        output: &mut Vec<u8>,
    ) -> Option<Box<AsyncCommand>> {
        let mut earlier = Vec::new();
        let handled = self.handle(input, hub, &mut earlier);
        for notice in earlier {
            self.write_message(MessageKind::Notice, &notice, now, output);
        }
        match handled {
            Handled::Replied(ref reply) => self.reply(reply, now, output),
            Handled::Leaves(exit) => {
                let reply = self.session.leave(exit, hub);
                self.reply(&reply, now, output);
            }
            Handled::Async(async_command) => return Some(async_command),
        }
        None
    }

    /// Passes `input` to the session. Notices that come before its reply go into `earlier`.
    fn handle<'a>(
        &mut self,
        input: &'a Input,
        hub: &Arc<Hub>,
        earlier: &mut Vec<Message<'static>>,
    ) -> Handled<'a> {
        let error = match input {
            Input::Line(typed) => {
                let line = Line::parse(typed);
                let needs_json = matches!(line.command, Command::Watch | Command::Show);
                if !needs_json || self.format == Format::Json {
                    return self.session.handle(line, hub, earlier);
                }
                CommandError::NeedsJson
            }
            Input::Ping => return self.session.handle(Command::Ping.into(), hub, earlier),
            Input::LineTooLong => CommandError::LineTooLong,
            Input::NotUtf8 => CommandError::NotUtf8,
            Input::End(close_reason) => return Handled::Replied(self.session.close(*close_reason)),
        };
        Handled::Replied(self.session.refuse(error, hub, earlier))
    }

    /// Runs `async_command`, which may `relay` the player to another node, and writes its reply.
    pub async fn run(
        &mut self,
        async_command: &AsyncCommand,
        service: &Service,
        relay: &mut impl Relay,
        output: &mut Vec<u8>,
    ) -> Next {
        let caller = Caller {
            hub: &service.hub,
            network: self.session.network,
        };
        let mut earlier = Vec::new();
        let outcome = self
            .session
            .run(async_command, caller, relay, &mut earlier)
            .await;
        let now = service.hub.clock.now();
        for notice in &earlier {
            self.write_message(MessageKind::Notice, notice, now, output);
        }
        self.is_handed_back = matches!(outcome, Outcome::HandedBack);
        let (reply, permit) = match outcome {
            Outcome::Replied(reply) => (reply, None),
            Outcome::RepliedWithPermit(reply, permit) => (reply, Some(permit)),
            Outcome::Relayed | Outcome::HandedBack => return Next::Relay,
        };
        self.reply(&reply, now, output);
        if let Some(permit) = permit {
            Next::Send(permit.into())
        } else if reply.event.is_wrong_code() {
            Next::Hold(WRONG_CODE_DELAY)
        } else if matches!(async_command, AsyncCommand::InHomework(_)) {
            Next::Yield
        } else {
            // The command may not have waited at all, so a flood of them must queue.
            Next::Queue
        }
    }

    /// Writes the `reply` to a line.
    fn reply(&mut self, reply: &Message, now: Moment, output: &mut Vec<u8>) {
        if !matches!(reply.event, Event::Pong) {
            self.idle = Idle::new(now);
        }
        if matches!(reply.event, Event::Json) {
            self.format = Format::Json;
        }
        self.write_message(MessageKind::Reply, reply, now, output);
    }

    /// Writes `message`, and notes whether it leaves the player waiting for others.
    fn write_message(
        &mut self,
        kind: MessageKind,
        message: &Message,
        now: Moment,
        output: &mut Vec<u8>,
    ) {
        self.idle.set_awaited(message.view.is_awaited, now);
        render::write_message(self.format, kind, message, output);
    }

    /// Ends the session with a goodbye that no line asked for.
    pub fn dismiss(&mut self, close_reason: CloseReason, service: &Service, output: &mut Vec<u8>) {
        if self.close_reason().is_none() {
            render::write_message(
                self.format,
                MessageKind::Notice,
                &self.session.dismiss(close_reason, &service.hub),
                output,
            );
        }
    }

    /// Ends the session without a word, and returns the player's record.
    pub fn disconnect(&mut self) -> Record {
        self.session.close(CloseReason::Quit);
        self.session.record()
    }

    /// When `is_idle` should next be called.
    pub fn next_check(&self, service: &Service) -> Instant {
        let deadline = service.idle_timeout.map(|limit| self.idle.deadline(limit));
        service
            .hub
            .clock
            .instant(deadline.unwrap_or_else(|| service.hub.clock.now() + FAR_AHEAD))
    }

    /// Whether `next_check` may have become earlier, as when a wait ends for a player who was idle
    /// before it.
    pub fn may_need_earlier_check(&self) -> bool {
        self.idle.has_head_start()
    }

    /// Whether the player has been idle for too long.
    pub fn is_idle(&mut self, service: &Service) -> bool {
        if let Some(last_used) = self.session.room_last_used() {
            self.idle.excuse_waiting_until(last_used);
        }
        self.next_check(service) <= Instant::now()
    }

    /// Ready if there is a notice to write. If not, the next one wakes `reader`.
    pub fn poll_notice(&self, reader: &Waker) -> Poll<()> {
        self.session.poll_notice(reader)
    }

    /// Whether others may be waiting for this player to come back, so that a silent link matters.
    pub fn has_token(&self) -> bool {
        self.session.has_token()
    }

    /// Why the session is over, once it is.
    pub fn close_reason(&self) -> Option<CloseReason> {
        self.session.close_reason()
    }
}

/// Writes the one line that a client gets if it is not let in.
pub fn reject(close_reason: CloseReason, format: Format, output: &mut Vec<u8>) {
    render::write_message(
        format,
        MessageKind::Notice,
        &Message::goodbye(close_reason),
        output,
    );
}
