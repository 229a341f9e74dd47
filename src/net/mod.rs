//! Sockets: accepting them, limiting them, and carrying lines over them.

mod connection;
mod lines;
pub mod listener;
mod proxy;
mod seats;
pub mod server;
mod shutdown;
mod tally;
mod telnet;
mod wire;

use std::time::Duration;

use arc_swap::ArcSwap;

use crate::menu::Game;
use crate::room::Rooms;
use crate::words::Library;

pub use seats::Seats;
pub use shutdown::Shutdown;
pub use tally::Tally;

/// What every connection to this server shares.
pub struct Node {
    pub library: ArcSwap<Library>,
    pub rooms: Rooms,
    pub seats: Seats,
    pub tally: Tally,
    pub shutdown: Shutdown,
    /// The game that connections open with, or `None` for the menu.
    pub game: Option<&'static Game>,
    pub idle_timeout: Option<Duration>,
    pub expects_proxy_header: bool,
}
