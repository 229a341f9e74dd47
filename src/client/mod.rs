//! What every door drives: lines in, and output and a next step out. It touches no socket.

#[cfg(any(test, feature = "fuzzing"))]
mod at_once;
mod idle;
#[cfg(test)]
mod tests;
mod travelling;

use std::sync::Arc;
use std::task::{Poll, Waker};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;
use tokio::time::Instant;

use self::idle::Idle;
use crate::game::{Game, Record};
use crate::hub::{Caller, Hub, Network, Turn};
use crate::room::Moment;
use crate::session::{Command, Event, Handled, Line, Message, Outcome, Refusal, Session};
use crate::voice::{self, MessageKind};

pub use self::travelling::Traveller;
pub use crate::session::{Errand, Farewell, Luggage, Rebuff, Relay};
pub use crate::voice::{Format, goodbye_code};

/// The longest line, in bytes and without its end.
pub const LONGEST_LINE: usize = 1024;
/// A batch ends after this many lines and notices, or once its output or its time passes these.
const MOST_STEPS: usize = 64;
const MOST_OUTPUT: usize = 16 * 1024;
const MOST_TIME: Duration = Duration::from_micros(100);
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

/// What a door has received.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Input {
    /// A line, without its end or any ASCII control character. A short one takes no allocation.
    Line(SmolStr),
    LineTooLong,
    NotUtf8,
    /// A question whether the server is there, which is not a line.
    Ping,
    /// Something that ends the connection with this goodbye.
    End(Farewell),
}

/// What the door does after a batch, beside sending its output.
pub enum Next {
    /// It waits: every line has been answered.
    Wait,
    /// It lets other players have a batch, and then asks for another.
    Yield,
    /// As `Yield`, but behind every other client whose lines have taken long.
    Queue,
    /// As `Queue`. It keeps this turn of the player's class until it has sent the output.
    Send(#[expect(dead_code, reason = "it is only dropped")] Box<Turn>),
    /// It waits this long before it sends or reads anything.
    Hold(Duration),
    /// It awaits [`Client::run`], which answers the last line.
    Errand(Box<Errand>),
    /// The player is for another node: the one that has their room or, if they are a visitor, their own.
    Relay,
}

/// One connection's player.
pub struct Client {
    session: Session,
    pub format: Format,
    idle: Idle,
    /// A line that another node has handed back.
    unanswered: Option<Box<Input>>,
    is_sent_home: bool,
}

impl Client {
    /// A client from `network` who is spoken to in `format` until they ask for JSON.
    pub fn new(network: Network, format: Format, service: &Service) -> Self {
        Self {
            session: Session::new(network),
            format,
            idle: Idle::new(service.hub.clock.now()),
            unanswered: None,
            is_sent_home: false,
        }
    }

    /// Writes the first reply, which no line asks for, unless another node has.
    pub fn greet(&mut self, service: &Service, output: &mut Vec<u8>) {
        if self.is_visitor() {
            return;
        }
        let greeting = self.session.greet(service.game, &service.hub);
        self.tell(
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
        let (hub, start) = (&service.hub, Instant::now());
        let (now, is_late) = (hub.clock.moment(start), || start.elapsed() > MOST_TIME);
        for _ in 0..MOST_STEPS {
            if output.len() > MOST_OUTPUT || self.farewell().is_some() {
                break;
            } else if self.session.is_homeward() {
                return Next::Relay;
            }
            if let Some(notice) = self.session.next_notice(hub) {
                self.tell(MessageKind::Notice, &notice, now, output);
                if is_late() {
                    break;
                }
                continue;
            }
            let unanswered = self.unanswered.take().map(|input| *input);
            let Some(input) = unanswered.or_else(|| next_input(output)) else {
                return Next::Wait;
            };
            if let Some(errand) = self.answer_line(&input, hub, now, output) {
                return Next::Errand(errand);
            } else if is_late() {
                return Next::Queue;
            }
        }
        Next::Yield
    }

    /// Writes the reply to `input`, or returns its errand.
    fn answer_line(
        &mut self,
        input: &Input,
        hub: &Arc<Hub>,
        now: Moment,
        output: &mut Vec<u8>,
    ) -> Option<Box<Errand>> {
        let mut earlier = Vec::new();
        let handled = self.handle(input, hub, &mut earlier);
        for notice in earlier {
            self.tell(MessageKind::Notice, &notice, now, output);
        }
        match handled {
            Handled::Replied(ref reply) => self.reply(reply, now, output),
            Handled::Leaves(exit) => {
                let reply = self.session.leave(exit, hub);
                self.reply(&reply, now, output);
            }
            Handled::Waits(errand) => return Some(errand),
        }
        None
    }

    /// What the session makes of `input`. Notices that come before its reply go into `earlier`.
    fn handle<'a>(
        &mut self,
        input: &'a Input,
        hub: &Arc<Hub>,
        earlier: &mut Vec<Message<'static>>,
    ) -> Handled<'a> {
        let refusal = match input {
            Input::Line(typed) => {
                let line = Line::parse(typed);
                let needs_json = matches!(line.command, Command::Watch | Command::Show);
                if !needs_json || self.format == Format::Json {
                    return self.session.handle(line, hub, earlier);
                }
                Refusal::NeedsJson
            }
            Input::Ping => return self.session.handle(Command::Ping.into(), hub, earlier),
            Input::LineTooLong => Refusal::LineTooLong,
            Input::NotUtf8 => Refusal::NotUtf8,
            Input::End(farewell) => return Handled::Replied(self.session.close(*farewell)),
        };
        Handled::Replied(self.session.refuse(refusal, hub, earlier))
    }

    /// Does `errand`, which may `relay` the player to another node, and writes its reply.
    pub async fn run(
        &mut self,
        errand: &Errand,
        service: &Service,
        relay: &mut impl Relay,
        output: &mut Vec<u8>,
    ) -> Next {
        let caller = Caller {
            hub: &service.hub,
            network: self.session.network,
        };
        let mut earlier = Vec::new();
        let outcome = self.session.run(errand, caller, relay, &mut earlier).await;
        let now = service.hub.clock.now();
        for notice in &earlier {
            self.tell(MessageKind::Notice, notice, now, output);
        }
        self.is_sent_home = matches!(outcome, Outcome::SentHome);
        let (reply, turn) = match outcome {
            Outcome::Replied(reply) => (reply, None),
            Outcome::RepliedInTurn(reply, turn) => (reply, Some(turn)),
            Outcome::Relayed | Outcome::SentHome => return Next::Relay,
        };
        self.reply(&reply, now, output);
        if let Some(turn) = turn {
            Next::Send(turn.into())
        } else if reply.event.is_wrong_code() {
            Next::Hold(WRONG_CODE_DELAY)
        } else if matches!(errand, Errand::InHomework(_)) {
            Next::Yield
        } else {
            // It may not have waited at all, and so may be one of a flood.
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
        self.tell(MessageKind::Reply, reply, now, output);
    }

    /// Writes `message`, and notes whether it leaves the player waiting for others.
    fn tell(&mut self, kind: MessageKind, message: &Message, now: Moment, output: &mut Vec<u8>) {
        self.idle.set_awaited(message.view.is_awaited, now);
        voice::tell(self.format, kind, message, output);
    }

    /// Ends the session with a goodbye that no line asked for.
    pub fn dismiss(&mut self, farewell: Farewell, service: &Service, output: &mut Vec<u8>) {
        if self.farewell().is_none() {
            voice::tell(
                self.format,
                MessageKind::Notice,
                &self.session.dismiss(farewell, &service.hub),
                output,
            );
        }
    }

    /// Ends the session without a word, and returns the player's record.
    pub fn disconnect(&mut self) -> Record {
        self.session.close(Farewell::Quit);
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
    pub fn farewell(&self) -> Option<Farewell> {
        self.session.farewell()
    }
}

/// Writes the one line that a client gets if it is not let in.
pub fn turn_away(farewell: Farewell, format: Format, output: &mut Vec<u8>) {
    voice::tell(
        format,
        MessageKind::Notice,
        &Message::goodbye(farewell),
        output,
    );
}
