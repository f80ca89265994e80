//! The queue manager's first byte on the socket: the version of the memory's layout, or why there is no memory.

use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};

use rustix::net::{
    self, RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer, SendAncillaryMessage, SendFlags,
};

use crate::Rings;

const LAYOUT: u8 = 1;
const ONE_DESCRIPTOR: usize = rustix::cmsg_space!(ScmRights(1));
/// A new socket always has room for one byte.
const AT_ONCE: SendFlags = SendFlags::DONTWAIT.union(SendFlags::NOSIGNAL);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Denial {
    TooManyConnections = 0x80,
    /// The operating system did not say who the user is.
    Unidentified = 0x81,
}

/// Makes the memory and sends it. Returns the queue manager's end.
pub fn welcome(socket: BorrowedFd) -> io::Result<Rings> {
    let (rings, memory) = Rings::create()?;
    let (descriptors, mut space) = ([memory.as_fd()], [MaybeUninit::uninit(); ONE_DESCRIPTOR]);
    let mut control = SendAncillaryBuffer::new(&mut space);
    control.push(SendAncillaryMessage::ScmRights(&descriptors));
    net::sendmsg(socket, &[IoSlice::new(&[LAYOUT])], &mut control, AT_ONCE)?;
    Ok(rings)
}

pub fn deny(socket: BorrowedFd, denial: Denial) {
    let _unheard = net::send(socket, &[denial as u8], AT_ONCE);
}

/// Waits for the memory, for as long as the socket's read timeout.
pub fn receive(socket: BorrowedFd) -> io::Result<Result<OwnedFd, Denial>> {
    let (mut greeting, mut space) = ([0], [MaybeUninit::uninit(); ONE_DESCRIPTOR]);
    let mut control = RecvAncillaryBuffer::new(&mut space);
    rustix::io::retry_on_intr(|| {
        net::recvmsg(socket, &mut [IoSliceMut::new(&mut greeting)], &mut control, RecvFlags::CMSG_CLOEXEC)
    })?;
    let memory = control.drain().find_map(|message| match message {
        RecvAncillaryMessage::ScmRights(mut descriptors) => descriptors.next(),
        _ => None,
    });
    let denial = [Denial::TooManyConnections, Denial::Unidentified].into_iter().find(|it| *it as u8 == greeting[0]);
    match (greeting, memory, denial) {
        ([LAYOUT], Some(memory), _) => Ok(Ok(memory)),
        (.., Some(denial)) => Ok(Err(denial)),
        ([LAYOUT], None, _) => Err(io::Error::other("this program has too many open files to take the shared memory")),
        ([0], ..) => Err(io::Error::other("the queue manager closed the connection")),
        ([layout], ..) => Err(io::Error::other(format!("the shared memory has layout {layout}, which is unknown"))),
    }
}
