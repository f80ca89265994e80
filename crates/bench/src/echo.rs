//! What TCP alone costs: a server that sends back what it reads, with one thread and no runtime, and a load for it.
#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "it owns sockets and a clock")]

use std::io::{self, ErrorKind, Read, Write};
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use anyhow::ensure;
use clap::Parser;
use mio::net::{TcpListener, TcpStream};
use mio::{Events, Interest, Poll, Token};

const LISTENER: Token = Token(usize::MAX);
const BUFFER_BYTES: usize = 256 * 1024;

#[derive(Parser)]
enum Command {
    Serve {
        address: SocketAddr,
    },
    /// Keeps one message under way on each connection, and prints how many came back
    Load {
        address: SocketAddr,
        connections: usize,
        bytes: usize,
        seconds: u64,
    },
}

struct Peer {
    stream: TcpStream,
    unsent: Vec<u8>,
}

fn unless_blocked(outcome: io::Result<usize>) -> io::Result<Option<usize>> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(None),
        outcome => outcome.map(Some),
    }
}

impl Peer {
    fn new(mut stream: TcpStream, poll: &Poll, index: usize) -> io::Result<Peer> {
        stream.set_nodelay(true)?;
        poll.registry().register(&mut stream, Token(index), Interest::READABLE | Interest::WRITABLE)?;
        Ok(Peer { stream, unsent: Vec::new() })
    }

    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        let sent = if self.unsent.is_empty() { unless_blocked(self.stream.write(bytes))? } else { None };
        self.unsent.extend_from_slice(&bytes[sent.unwrap_or(0)..]);
        Ok(())
    }

    /// Sends back whatever has come, and returns its length. A short read shows that there is no more.
    fn echo(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if !self.unsent.is_empty() {
            let unsent = std::mem::take(&mut self.unsent);
            self.send(&unsent)?;
        }
        let mut total = 0;
        while let Some(count) = unless_blocked(self.stream.read(buffer))? {
            if count == 0 {
                return Err(ErrorKind::UnexpectedEof.into());
            }
            self.send(&buffer[..count])?;
            total += count;
            if count < buffer.len() {
                break;
            }
        }
        Ok(total)
    }
}

fn serve(address: SocketAddr) -> anyhow::Result<()> {
    let (mut poll, mut events, mut buffer) = (Poll::new()?, Events::with_capacity(1024), vec![0; BUFFER_BYTES]);
    let (mut listener, mut peers) = (TcpListener::bind(address)?, Vec::<Option<Peer>>::new());
    poll.registry().register(&mut listener, LISTENER, Interest::READABLE)?;
    loop {
        poll.poll(&mut events, None)?;
        for token in events.iter().map(|event| event.token()) {
            if token != LISTENER {
                peers[token.0].take_if(|peer| peer.echo(&mut buffer).is_err());
                continue;
            }
            while let Ok((stream, _)) = listener.accept() {
                peers.push(Some(Peer::new(stream, &poll, peers.len())?));
            }
        }
    }
}

/// Each connection's message goes back and forth for ever.
fn load(address: SocketAddr, connections: usize, bytes: usize, duration: Duration) -> anyhow::Result<()> {
    ensure!(bytes > 0, "a message needs at least one byte");
    let (mut poll, mut events, mut buffer) = (Poll::new()?, Events::with_capacity(1024), vec![0; BUFFER_BYTES]);
    let mut peers = Vec::new();
    for index in 0..connections {
        let stream = std::net::TcpStream::connect(address)?;
        stream.set_nonblocking(true)?;
        peers.push(Peer::new(TcpStream::from_std(stream), &poll, index)?);
    }
    peers.iter_mut().try_for_each(|peer| peer.send(&vec![0; bytes]))?;
    let (began, mut returned_bytes) = (Instant::now(), 0);
    while let Some(left) = duration.checked_sub(began.elapsed()) {
        poll.poll(&mut events, Some(left))?;
        for event in &events {
            returned_bytes += peers[event.token().0].echo(&mut buffer)?;
        }
    }
    println!("{}", returned_bytes / bytes);
    Ok(())
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Serve { address } => serve(address),
        Command::Load { address, connections, bytes, seconds } => {
            load(address, connections, bytes, Duration::from_secs(seconds))
        }
    }
}
