//! A proxy on loopback that stands for a long way: it holds every byte back, and limits no rate.

use std::io::{Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

/// An address that leads to `target`, with this `delay` each way. It lasts as long as the process.
pub fn delayed(target: SocketAddr, delay: Duration) -> Result<SocketAddr> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    let address = listener.local_addr()?;
    thread::spawn(move || -> Result<()> {
        loop {
            let near = listener.accept()?.0;
            let far = TcpStream::connect(target)?;
            carry(near.try_clone()?, far.try_clone()?, delay)?;
            carry(far, near, delay)?;
        }
    });
    Ok(address)
}

/// Has what comes `from` one socket go `to` the other after `delay`, until either is closed.
fn carry(mut from: TcpStream, mut to: TcpStream, delay: Duration) -> Result<()> {
    to.set_nodelay(true)?;
    let (sender, on_the_way) = mpsc::channel();
    thread::spawn(move || -> Result<()> {
        let mut buffer = vec![0; 1 << 16];
        while let length @ 1.. = from.read(&mut buffer)? {
            sender.send((Instant::now() + delay, buffer[..length].to_vec()))?;
        }
        Ok(())
    });
    thread::spawn(move || {
        for (due, bytes) in on_the_way {
            thread::sleep(due.saturating_duration_since(Instant::now()));
            to.write_all(&bytes)?;
        }
        to.shutdown(Shutdown::Write)
    });
    Ok(())
}
