//! Events as text or as JSON. Voices word what has happened; they decide nothing.

mod descriptions;
mod farewells;
pub mod gradebook;
mod help;
mod json;
mod reasons;
mod text;

use serde::{Deserialize, Serialize};

pub use self::json::report as json_report;
#[cfg(test)]
pub use self::text::is_prompt;
use crate::hub::NoPlace;
use crate::session::{Farewell, Message, View};

const LINE_END: &str = "\r\n";

/// How a player wants to be spoken to.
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
pub fn tell(format: Format, kind: MessageKind, message: &Message, output: &mut Vec<u8>) {
    match format {
        Format::Text => text::tell(kind, message, output),
        Format::Json => json::tell(kind, message, output),
    }
}

/// What programs know the goodbye for `farewell` by.
pub fn goodbye_code(farewell: Farewell) -> &'static str {
    farewells::farewell(farewell).0
}

/// The code and the message for `reason`, for someone who has no place.
pub fn refusal(reason: NoPlace) -> (&'static str, String) {
    reasons::refusal(&reason.into(), &View::default())
}
