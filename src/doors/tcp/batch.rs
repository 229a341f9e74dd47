//! One turn: the lines that have arrived go through the session and a voice into the output.
//!
//! A turn never waits, and is bounded, so that a flood of lines cannot hold up other players.

use std::time::{Duration, Instant};

use rand::Rng;
use tokio_util::codec::Decoder;

use super::Connection;
use crate::doors::Node;
use crate::doors::tcp::lines::Input;
use crate::doors::tcp::wire::Buffers;
use crate::session::Command;
use crate::session::{Context, Event, Farewell, Refusal, Session};
use crate::voice;
use crate::words::Day;

/// A turn ends after this many lines and notices, or once its output passes this size.
const MOST_STEPS: usize = 64;
const MOST_OUTPUT: usize = 16 * 1024;

/// What the connection does once a turn is over.
pub enum After {
    Wait,
    /// It waits this long before it writes or reads again.
    Hold(Duration),
    /// It closes: the client has closed its side, and every line is answered.
    Hangup,
}

impl Connection {
    /// Writes the first reply, which no line asks for.
    pub(super) fn greet(&mut self) {
        let event = self
            .session
            .greet(self.node.game, &mut context(&self.node, &mut rand::rng()));
        voice::reply(
            &event,
            &self.session.view(),
            &mut self.wire.buffers().output,
        );
    }

    /// Ends the session with a goodbye that no line asked for.
    pub(super) fn dismiss(&mut self, farewell: Farewell) {
        self.session.close(farewell);
        voice::dismissal(
            farewell,
            &self.session.view(),
            &mut self.wire.buffers().output,
        );
    }

    /// Answers the lines that have arrived. Notices go between replies, never inside one.
    pub(super) fn answer_batch(&mut self) -> After {
        let Self {
            node,
            wire,
            lines,
            session,
            ..
        } = self;
        let mut rng = rand::rng();
        let context = &mut context(node, &mut rng);
        let Buffers { input, output } = wire.buffers();
        for _ in 0..MOST_STEPS {
            if output.len() > MOST_OUTPUT || session.farewell().is_some() {
                break;
            }
            if let Some(notice) = session.next_notice(context) {
                voice::notice(&notice, &session.view(), output);
                self.last_active = context.now;
                continue;
            }
            let decoded = if self.has_half_closed {
                lines.decode_eof(input)
            } else {
                lines.decode(input)
            };
            let input = match decoded {
                Ok(Some(input)) => input,
                _ if self.has_half_closed => return After::Hangup,
                _ => break,
            };
            if let Some(event) = answer(&input, session, context, output) {
                voice::reply(&event, &session.view(), output);
                self.last_active = context.now;
                if let Some(delay) = event.delay() {
                    return After::Hold(delay);
                }
            }
        }
        if lines.is_mid_line() {
            wire.expect_more();
        }
        After::Wait
    }
}

/// The event that `input` comes to. A negotiation has none: its refusal goes straight to `output`.
fn answer<'a>(
    input: &'a Input,
    session: &mut Session,
    context: &mut Context,
    output: &mut Vec<u8>,
) -> Option<Event<'a>> {
    Some(match input {
        Input::Line(line) => session.handle(Command::parse(line), context),
        Input::LineTooLong => Event::Refused(Refusal::LineTooLong),
        Input::NotUtf8 => Event::Refused(Refusal::NotUtf8),
        Input::Leave => session.close(Farewell::Quit),
        Input::EndlessLine => session.close(Farewell::EndlessLine),
        Input::WrongProtocol => session.close(Farewell::WrongProtocol),
        Input::Negotiation(refusal) => {
            output.extend_from_slice(refusal);
            return None;
        }
    })
}

/// The world as a session sees it now.
fn context<'a>(node: &'a Node, rng: &'a mut dyn Rng) -> Context<'a> {
    Context {
        library: &node.library,
        rooms: &node.rooms,
        rng,
        now: Instant::now(),
        today: Day::today,
    }
}
