//! Writes messages as text or as JSON. It words what has happened, and decides nothing.

mod descriptions;
mod goodbyes;
pub mod gradebook;
mod help;
mod json;
mod reasons;
mod text;

use serde::{Deserialize, Serialize};

pub use self::json::report as json_report;
#[cfg(test)]
pub use self::text::is_prompt;
use crate::hub::HubError;
use crate::session::{CloseReason, Message, View};

const LINE_END: &str = "\r\n";

/// The form in which a player gets their messages.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Format {
    Text,
    Json,
}

/// Whether a line asked for a message.
#[derive(Clone, Copy, PartialEq)]
pub enum MessageKind {
    Reply,
    Notice,
}

/// Appends one whole `message` to `output`.
pub fn write_message(format: Format, kind: MessageKind, message: &Message, output: &mut Vec<u8>) {
    match format {
        Format::Text => text::write_message(kind, message, output),
        Format::Json => json::write_message(kind, message, output),
    }
}

/// The stable code of the goodbye for `close_reason`.
pub fn goodbye_code(close_reason: CloseReason) -> &'static str {
    goodbyes::code_and_text(close_reason).0
}

/// The code and the message for `reason`, for someone who has no place.
pub fn describe_error(reason: HubError) -> (&'static str, String) {
    reasons::command_error(&reason.into(), &View::default())
}
