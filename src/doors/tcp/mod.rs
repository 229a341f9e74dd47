//! The TCP door, for telnet, netcat and bots.

mod batch;
mod connection;
mod lines;
mod telnet;
mod wire;

pub use connection::Connection;
pub use wire::Wire;
