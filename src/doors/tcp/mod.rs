//! The TCP door, for telnet, netcat and bots.

mod connection;
mod keepalive;
mod lines;
mod telnet;
mod wire;

pub use connection::Connection;
pub use wire::Wire;
