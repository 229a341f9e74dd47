//! The TCP door, for telnet, netcat and bots.

mod connection;
mod lines;
mod telnet;

pub use connection::Connection;
