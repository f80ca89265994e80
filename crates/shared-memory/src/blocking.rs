//! An end that behaves as its socket would: it blocks, times out or reports that it would block.

use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;

use crate::{Linger, Need, Rings};

#[derive(Debug)]
pub struct Stream {
    rings: Rings,
    socket: UnixStream,
    /// Absent if it must not block.
    linger: Option<Linger>,
}

impl Stream {
    pub fn new(rings: Rings, socket: UnixStream) -> Stream {
        Stream { rings, socket, linger: Some(Linger::default()) }
    }

    /// Its read timeout applies to writes too.
    pub fn socket(&self) -> &UnixStream {
        &self.socket
    }

    /// After a read or a write that would block, wait until the socket is readable.
    pub fn stop_blocking(&mut self) -> io::Result<()> {
        self.linger = None;
        self.socket.set_nonblocking(true)
    }

    /// Returns false if the peer has gone, and left `need` unmet.
    fn wait(&mut self, need: Need) -> io::Result<bool> {
        while self.rings.available(need)? == 0 {
            if self.linger.as_mut().is_some_and(Linger::pause) {
                continue;
            }
            self.rings.ask_for_bell(need, true);
            if self.rings.available(need)? > 0 {
                break;
            }
            match self.socket.read(&mut [0; 64]) {
                Ok(1..) => {}
                // A peer that ends with bells unread resets the socket.
                Err(error) if error.kind() != io::ErrorKind::ConnectionReset => return Err(error),
                _ => return Ok(self.rings.available(need)? > 0),
            }
        }
        self.rings.ask_for_bell(need, false);
        self.linger.iter_mut().for_each(Linger::renew);
        Ok(true)
    }
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.wait(Need::Input)? { self.rings.read(buffer, self.socket.as_fd()) } else { Ok(0) }
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !self.wait(Need::Room)? {
            return Err(io::ErrorKind::BrokenPipe.into());
        }
        self.rings.write(bytes, self.socket.as_fd())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
