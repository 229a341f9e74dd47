//! The link between two nodes. A room lives on one node, its *owner*. Any other node that has one of its
//! players' connections, the *edge*, relays that connection over a TCP link of its own.
//!
//! After the `handshake`, the link carries `messages`. The edge keeps the socket, its permit and its
//! pings, and sends one line at a time.

mod dialer;
pub mod handshake;
mod link;
pub mod messages;

pub use dialer::Dialer;
pub use link::Link;
