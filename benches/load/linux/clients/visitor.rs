//! One player who is taken through a dialogue line by line.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;

use anyhow::{Result, ensure};

use crate::linux::contender::Contender;

/// The prompts of a player who is guessing, and of one who is waiting in a room.
pub const GUESS: &str = "Please enter your guess:";
pub const WAITING: &str = "Waiting for the next round";

/// A connection to the TCP transport.
pub struct Visitor(BufReader<TcpStream>);

impl Visitor {
    /// Connects, and reads the greeting.
    pub fn arrive(server: &Contender) -> Result<Self> {
        let mut visitor = Self(BufReader::new(super::dial(server.tcp_address())?));
        visitor.read_to(GUESS)?;
        Ok(visitor)
    }

    /// Sends `lines`.
    pub fn send(&mut self, lines: &str) -> Result<()> {
        Ok(self
            .0
            .get_mut()
            .write_all(format!("{lines}\n").as_bytes())?)
    }

    /// Sends `lines`, and reads to the line that holds `wanted`.
    pub fn ask(&mut self, lines: &str, wanted: &str) -> Result<String> {
        self.send(lines)?;
        self.read_to(wanted)
    }

    /// Reads to the line that holds `wanted`, and returns that line.
    pub fn read_to(&mut self, wanted: &str) -> Result<String> {
        let mut line = String::new();
        while !line.contains(wanted) {
            line.clear();
            ensure!(
                self.0.read_line(&mut line)? > 0,
                "the server closed a connection"
            );
        }
        Ok(line.trim_end().into())
    }

    /// Sends `line`, and returns the command in its reply that starts with `name`.
    pub fn ask_for_command(&mut self, line: &str, name: &str) -> Result<String> {
        let mut reply = self.ask(line, name)?;
        while !reply.starts_with(name) {
            reply = self.read_to(name)?;
        }
        Ok(reply)
    }
}

/// Has all these `visitors` send `line`, and then read to `wanted`.
pub fn all_ask(visitors: &mut [Visitor], line: &str, wanted: &str) -> Result<()> {
    visitors
        .iter_mut()
        .try_for_each(|client| client.send(line))?;
    visitors
        .iter_mut()
        .try_for_each(|client| client.read_to(wanted).map(drop))
}
