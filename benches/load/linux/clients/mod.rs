//! What puts a server under load.

pub mod players;
