//! Sockets: accepting them, limiting them, and carrying lines over them.

pub mod accept;
mod admission;
mod alarm;
mod connection_log;
pub mod listener;
mod proxy;
mod refusals;
mod shutdown;
mod tcp;

use std::time::Duration;

use arc_swap::ArcSwap;

use crate::menu::Game;
use crate::room::Rooms;
use crate::words::Library;

pub use admission::Admission;
pub use refusals::Refusals;
pub use shutdown::Shutdown;

/// What every connection to this server shares.
pub struct Node {
    pub library: ArcSwap<Library>,
    pub rooms: Rooms,
    pub admission: Admission,
    pub refusals: Refusals,
    pub shutdown: Shutdown,
    /// The game that connections open with, or `None` for the menu.
    pub game: Option<&'static Game>,
    pub idle_timeout: Option<Duration>,
    pub expects_proxy_header: bool,
}
