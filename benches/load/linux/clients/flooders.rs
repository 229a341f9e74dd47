//! Clients who send the same lines over and over, far faster than they are answered.

use std::io::{ErrorKind, Read, Write};
use std::net::TcpStream;

use anyhow::{Result, ensure};

use crate::linux::contender::Contender;

/// A flooder sends about this much for each time that it is answered, which is far less.
const BURST: usize = 16 * 1024;

/// One such client.
pub struct Flooder {
    pub(super) socket: TcpStream,
    burst: Vec<u8>,
    /// Where in `burst` the last write stopped.
    sent: usize,
    /// The bytes of replies that it has read.
    pub heard: usize,
}

impl Flooder {
    /// Connects, and sends the lines of `opening`. The flood of `lines` starts with the first reply.
    pub fn connect(server: &Contender, opening: &str, lines: &str) -> Result<Self> {
        let mut socket = super::connect(server)?;
        socket.write_all(opening.as_bytes())?;
        socket.set_nonblocking(true)?;
        let burst = lines.repeat(BURST.div_ceil(lines.len())).into();
        Ok(Self {
            socket,
            burst,
            sent: 0,
            heard: 0,
        })
    }

    /// Takes its replies, and tops up its lines.
    pub(super) fn flood(&mut self, buffer: &mut [u8]) -> Result<()> {
        let read = self.socket.read(buffer)?;
        ensure!(read > 0, "the server dropped a flooder");
        self.heard += read;
        match self.socket.write(&self.burst[self.sent..]) {
            Ok(sent) => self.sent = (self.sent + sent) % self.burst.len(),
            Err(error) if error.kind() == ErrorKind::WouldBlock => {}
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }
}
