//! The least that a request-and-reply server can cost: one epoll thread, one read and one write
//! for each line, and a fixed reply of Letterbox's size.

use std::mem::MaybeUninit;
use std::net::{SocketAddr, TcpStream};
use std::os::fd::AsRawFd;

use anyhow::Result;
use rustix::event::epoll::{self, CreateFlags, EventData, EventFlags};
use rustix::io::{read, write};
use socket2::{Domain, Socket, Type};

const REPLY: &[u8] = b"Nice! a is in the word.\r\n--a---\r\n\
    Available letters: bcd fghijklmnopqrstuvwxyz\r\n\
    6 incorrect guesses remaining.\r\nPlease enter your guess:\r\n";

/// Serves on `address` until it is killed.
pub fn serve(address: &str) -> Result<()> {
    let listener = Socket::new(Domain::IPV4, Type::STREAM, None)?;
    listener.bind(&address.parse::<SocketAddr>()?.into())?;
    listener.listen(4096)?;
    let poller = epoll::create(CreateFlags::empty())?;
    epoll::add(&poller, &listener, EventData::new_u64(0), EventFlags::IN)?;

    // Indexed by descriptor, which is never 0 for a client.
    let mut clients: Vec<Option<TcpStream>> = Vec::new();
    let mut events = [MaybeUninit::uninit(); 1024];
    let mut input = [0; 512];
    loop {
        for event in epoll::wait(&poller, &mut events, None)?.0.iter() {
            let key = event.data.u64() as usize;
            if key == 0 {
                let client = TcpStream::from(listener.accept()?.0);
                let key = client.as_raw_fd() as usize;
                client.set_nodelay(true)?;
                epoll::add(
                    &poller,
                    &client,
                    EventData::new_u64(key as u64),
                    EventFlags::IN,
                )?;
                let _ = write(&client, REPLY);
                clients.resize_with(clients.len().max(key + 1), || None);
                clients[key] = Some(client);
            } else if let Some(client) = &clients[key]
                && !(matches!(read(client, &mut input), Ok(1..)) && write(client, REPLY).is_ok())
            {
                clients[key] = None;
            }
        }
    }
}
