//! One socket's bytes: reading, writing with a bound on stalls, and closing without losing any.

use std::cell::Cell;
use std::io::{self, ErrorKind, Read};
use std::net::Shutdown;
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use socket2::SockRef;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_util::bytes::BytesMut;

use super::keepalive;

const READ_SIZE: usize = 4096;
/// A write that makes no progress for this long ends the connection.
const STALL_TIMEOUT: Duration = Duration::from_secs(30);

/// After a goodbye, input is discarded until it pauses for this long, or reaches either bound.
const DRAIN_PAUSE: Duration = Duration::from_millis(500);
const DRAIN_TIME: Duration = Duration::from_secs(2);
const DRAIN_BYTES: usize = 16 << 20;

/// Bytes on their way in and out.
pub struct Buffers {
    pub input: BytesMut,
    pub output: Vec<u8>,
    /// Empty, for a framing to rewrite the output with.
    pub scratch: Vec<u8>,
}

impl Default for Buffers {
    #[cold]
    fn default() -> Self {
        Self {
            // With room to spare, most reads find space without moving anything.
            input: BytesMut::with_capacity(2 * READ_SIZE),
            output: Vec::new(),
            scratch: Vec::new(),
        }
    }
}

thread_local! {
    /// Lent to whichever connection is busy, so that a waiting player holds no buffers and a busy
    /// one finds them in the processor's cache. A relay needs two sets.
    static SPARES: [Cell<Option<Box<Buffers>>>; 2] = const { [const { Cell::new(None) }; 2] };
}

/// A socket, with buffers while it needs them.
pub struct BufferedSocket {
    stream: TcpStream,
    buffers: Option<Box<Buffers>>,
    /// Whether the kernel may hold input that no readiness event will announce.
    is_undrained: bool,
}

impl BufferedSocket {
    /// Wraps a socket that has inherited its listener's options.
    pub fn new(socket: TcpStream) -> Self {
        Self {
            stream: socket,
            buffers: None,
            is_undrained: false,
        }
    }

    /// The socket, and the input that has been read from it and not used.
    pub fn into_parts(self) -> (TcpStream, Vec<u8>) {
        (
            self.stream,
            self.buffers
                .map(|buffers| buffers.input.to_vec())
                .unwrap_or_default(),
        )
    }

    /// The input not yet decoded, and the output not yet written.
    pub fn buffers(&mut self) -> &mut Buffers {
        borrow(&mut self.buffers)
    }

    /// Whether input has been read and not yet decoded.
    pub fn has_input(&self) -> bool {
        self.buffers
            .as_ref()
            .is_some_and(|buffers| !buffers.input.is_empty())
    }

    /// Turns on keepalive, so that the kernel ends the connection if the link falls silent.
    pub fn enable_keepalive(&self) {
        // If it cannot, the idle limit still will.
        let _ = keepalive::enable(&self.stream);
    }

    /// Whether there may be more to decode without waiting for the client.
    pub fn has_backlog(&self) -> bool {
        self.is_undrained || self.has_input()
    }

    /// Makes the next read ask the kernel. Tokio takes a short read to mean that there is no more,
    /// but a read also stops short at urgent data.
    pub fn expect_more(&mut self) {
        self.is_undrained = true;
    }

    /// Appends to the input, and returns how many bytes: 0 at the end of the stream.
    pub fn poll_read(&mut self, cx: &mut Context) -> Poll<io::Result<usize>> {
        let input = &mut borrow(&mut self.buffers).input;
        if self.is_undrained {
            match read_now(&self.stream, input) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => self.is_undrained = false,
                read => return Poll::Ready(read),
            }
        }
        input.reserve(READ_SIZE);
        let read = tokio_util::io::poll_read_buf(Pin::new(&mut self.stream), cx, input);
        self.is_undrained = input.len() >= READ_SIZE;
        if read.is_pending() {
            self.release_buffers();
        }
        read
    }

    /// Gives its buffers back, if they are empty.
    pub fn release_buffers(&mut self) {
        if let Some(empty) = self
            .buffers
            .take_if(|buffers| buffers.input.is_empty() && buffers.output.is_empty())
        {
            SPARES.with(|[first, second]| {
                if let Some(older) = first.replace(Some(empty)) {
                    second.set(Some(older));
                }
            });
        }
    }

    /// Writes all the output: in one system call, unless the client is behind.
    pub async fn flush(&mut self) -> io::Result<()> {
        if self.write_now()? {
            return Ok(());
        }
        // Boxed, so that only a slow client's task pays for the timer.
        Box::pin(self.flush_slowly()).await
    }

    /// Writes what the kernel takes at once, and returns whether that was everything.
    fn write_now(&mut self) -> io::Result<bool> {
        let output = &mut borrow(&mut self.buffers).output;
        if !output.is_empty() {
            // Not through tokio, which does not know at first that a new socket can be written.
            match SockRef::from(&self.stream).send(output) {
                Ok(sent) => drop(output.drain(..sent)),
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                Err(error) => return Err(error),
            }
        }
        Ok(output.is_empty())
    }

    /// Writes the output as the client makes room, or fails with `TimedOut` if it stops.
    async fn flush_slowly(&mut self) -> io::Result<()> {
        let output = &mut borrow(&mut self.buffers).output;
        while !output.is_empty() {
            let Ok(sent) = timeout(STALL_TIMEOUT, self.stream.write(output)).await else {
                // A reset frees what the kernel holds for this client; a plain close would not.
                self.stream.set_zero_linger()?;
                return Err(ErrorKind::TimedOut.into());
            };
            output.drain(..sent?);
        }
        // A large reply must not stay with the connection.
        output.shrink_to(READ_SIZE);
        Ok(())
    }

    /// Writes the last output and ends the stream. Closing with input unread would reset the
    /// connection and lose the goodbye, so that input is drained first.
    pub async fn close(&mut self) -> io::Result<()> {
        self.flush().await?;
        self.stream.shutdown().await?;
        let socket = &mut self.stream;
        let input = &mut borrow(&mut self.buffers).input;
        let drain = async {
            let mut drained = 0;
            while drained < DRAIN_BYTES {
                input.clear();
                input.reserve(READ_SIZE);
                match timeout(DRAIN_PAUSE, socket.read_buf(input)).await {
                    Ok(Ok(read @ 1..)) => drained += read,
                    _ => break,
                }
            }
        };
        Ok(timeout(DRAIN_TIME, drain).await?)
    }

    /// Does as much of `close` as can be done without waiting.
    pub fn close_now(&mut self) -> io::Result<()> {
        self.write_now()?;
        SockRef::from(&self.stream).shutdown(Shutdown::Write)?;
        read_now(&self.stream, &mut borrow(&mut self.buffers).input).map(drop)
    }
}

/// The buffers in `held`, after filling it with the thread's spare ones if it was empty.
fn borrow(held: &mut Option<Box<Buffers>>) -> &mut Buffers {
    held.get_or_insert_with(take_spare)
}

/// One of the thread's spare sets of buffers, or else a new one.
#[inline(never)]
fn take_spare() -> Box<Buffers> {
    SPARES
        .with(|spares| spares.iter().find_map(Cell::take))
        .unwrap_or_default()
}

/// Appends what the kernel has for `socket` to `input`, whatever tokio believes.
fn read_now(socket: &TcpStream, input: &mut BytesMut) -> io::Result<usize> {
    let mut chunk = [0; READ_SIZE];
    let read = (&*SockRef::from(socket)).read(&mut chunk)?;
    input.extend_from_slice(&chunk[..read]);
    Ok(read)
}

#[cfg(test)]
mod tests {
    use tokio::net::TcpListener;
    use tokio::time::Instant;

    use super::*;

    #[tokio::test]
    async fn a_client_that_stops_reading_is_given_up_on() {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let _deaf = TcpStream::connect(listener.local_addr().unwrap())
            .await
            .unwrap();
        let mut socket = BufferedSocket::new(listener.accept().await.unwrap().0);
        socket.buffers().output.resize(64 << 20, b'x');
        tokio::time::pause();
        let start = Instant::now();
        assert_eq!(
            socket.flush().await.unwrap_err().kind(),
            ErrorKind::TimedOut
        );
        assert!(start.elapsed() >= Duration::from_secs(30));
    }
}
