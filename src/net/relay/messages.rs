//! What a link carries. A message is its length in four bytes, a value in MessagePack, and then any
//! output for the player. The values follow the rules for [stored](crate::stored) types.

use std::io;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tokio_util::bytes::BytesMut;
use tokio_util::codec::{Decoder, LengthDelimitedCodec};

use crate::client::{CloseReason, Format, Input, RelayError, SessionState};
use crate::stored::is_default;

/// These are far above any session state, and any class's report.
pub const MAX_MESSAGE_FROM_EDGE: usize = 1 << 20;
pub const MAX_MESSAGE_FROM_OWNER: usize = 64 << 20;
/// The owner sends an update this often at least, so that the edge can tell if it has frozen.
pub const HEARTBEAT: Duration = Duration::from_secs(3);

/// What the edge sends.
#[derive(Serialize, Deserialize)]
pub enum Forward {
    /// It sends no other until this has been answered.
    Input(Input),
    /// It is ending the connection, and asks for the goodbye.
    Dismissal(CloseReason),
}

/// What the owner sends with each batch of output.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Update {
    /// Whether the edge's last input has now been answered.
    #[serde(skip_serializing_if = "is_default")]
    pub is_answer: bool,
    /// How the player stands, at first and whenever that changes.
    #[serde(rename = "standing", skip_serializing_if = "Option::is_none")]
    pub relayed: Option<RelayedState>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub end: Option<End>,
}

/// What the edge has to know of a player who is away.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct RelayedState {
    pub format: Format,
    pub has_token: bool,
}

/// Why an update is the last.
#[derive(Serialize, Deserialize)]
pub enum End {
    #[serde(rename = "Rebuffed")]
    Rejected(RelayError),
    /// The output ends in this goodbye.
    Goodbye(CloseReason),
    /// The player is out of their room, and goes on at the edge.
    #[serde(rename = "Home")]
    Returned(Box<SessionState>),
}

/// Appends the message that has `value` and `output` to `bytes`.
pub fn write(value: &impl Serialize, output: &[u8], bytes: &mut Vec<u8>) {
    let start = bytes.len();
    bytes.extend([0; 4]);
    // These types always serialize, and writing to memory cannot fail.
    let _ = rmp_serde::encode::write_named(bytes, value);
    bytes.extend_from_slice(output);
    let length = (bytes.len() - start - 4) as u32;
    bytes[start..start + 4].copy_from_slice(&length.to_be_bytes());
}

/// Takes messages out of a link's input.
pub struct Reader(LengthDelimitedCodec);

impl Reader {
    /// A reader that refuses a message above the `max_size`.
    pub fn new(max_size: usize) -> Self {
        Self(
            LengthDelimitedCodec::builder()
                .max_frame_length(max_size)
                .new_codec(),
        )
    }

    /// The value of the next message in `input`, once that is whole. Its output is added to `output`.
    pub fn next<T: DeserializeOwned>(
        &mut self,
        input: &mut BytesMut,
        output: &mut Vec<u8>,
    ) -> io::Result<Option<T>> {
        let Some(message) = self.0.decode(input)? else {
            return Ok(None);
        };
        let mut rest = &message[..];
        let value = rmp_serde::from_read(&mut rest).map_err(io::Error::other)?;
        output.extend_from_slice(rest);
        Ok(Some(value))
    }
}
