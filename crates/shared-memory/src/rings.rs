//! The layout of the memory: a ring of bytes for each direction, with its counters and its requests for the bell.
//!
//! Each end keeps its own counters in private memory, and only publishes them. A peer's counter is checked at each use.

use std::io;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::SeqCst;

use rustix::net::SendFlags;

use crate::mapping::Mapping;

/// A power of two, so that a place in the ring survives a counter's wrapping.
const RING_BYTES: usize = 64 * 1024;
/// Words are 128 bytes apart, so that no two share a cache line.
const WORD_STEP: usize = 32;
const TO_SERVER: usize = 0;
const TO_APPLICATION: usize = 1;

/// What an end may have to wait for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Input,
    Room,
}

#[derive(Clone, Copy)]
enum Word {
    Written,
    Taken,
    ReaderSleeps,
    WriterSleeps,
}

#[derive(Debug)]
pub struct Rings {
    mapping: Mapping,
    inward: usize,
    outward: usize,
    taken: u32,
    written: u32,
}

impl Rings {
    /// The queue manager's end, and the memory to give to the application.
    pub fn create() -> io::Result<(Rings, OwnedFd)> {
        let (mapping, memory) = Mapping::create(2 * RING_BYTES)?;
        Ok((Rings { mapping, inward: TO_SERVER, outward: TO_APPLICATION, taken: 0, written: 0 }, memory))
    }

    /// The application's end.
    pub fn attach(memory: BorrowedFd) -> io::Result<Rings> {
        let mapping = Mapping::attach(memory, 2 * RING_BYTES)?;
        Ok(Rings { mapping, inward: TO_APPLICATION, outward: TO_SERVER, taken: 0, written: 0 })
    }

    /// How many bytes could be read, or written.
    pub fn available(&self, need: Need) -> io::Result<usize> {
        let filled = match need {
            Need::Input => self.word(self.inward, Word::Written).load(SeqCst).wrapping_sub(self.taken),
            Need::Room => self.written.wrapping_sub(self.word(self.outward, Word::Taken).load(SeqCst)),
        } as usize;
        if filled > RING_BYTES {
            return Err(io::Error::new(io::ErrorKind::InvalidData, "the peer has overwritten the shared memory"));
        }
        Ok(if need == Need::Input { filled } else { RING_BYTES - filled })
    }

    /// Copies out what has come, which may be nothing. `bell` is the socket.
    pub fn read(&mut self, buffer: &mut [u8], bell: BorrowedFd) -> io::Result<usize> {
        let (count, at) = (self.available(Need::Input)?.min(buffer.len()), self.taken as usize % RING_BYTES);
        let (first, wrapped) = buffer[..count].split_at_mut(count.min(RING_BYTES - at));
        self.mapping.copy_out(self.inward * RING_BYTES + at, first);
        self.mapping.copy_out(self.inward * RING_BYTES, wrapped);
        self.taken = self.taken.wrapping_add(count as u32);
        self.word(self.inward, Word::Taken).store(self.taken, SeqCst);
        wake(self.word(self.inward, Word::WriterSleeps), bell);
        Ok(count)
    }

    /// Copies in what fits, which may be nothing.
    pub fn write(&mut self, bytes: &[u8], bell: BorrowedFd) -> io::Result<usize> {
        let (count, at) = (self.available(Need::Room)?.min(bytes.len()), self.written as usize % RING_BYTES);
        let (first, wrapped) = bytes[..count].split_at(count.min(RING_BYTES - at));
        self.mapping.copy_in(self.outward * RING_BYTES + at, first);
        self.mapping.copy_in(self.outward * RING_BYTES, wrapped);
        self.written = self.written.wrapping_add(count as u32);
        self.word(self.outward, Word::Written).store(self.written, SeqCst);
        wake(self.word(self.outward, Word::ReaderSleeps), bell);
        Ok(count)
    }

    /// Asks for the bell when `need` is next met, or withdraws that. Look once more between asking and sleeping:
    /// either that look sees the peer's counter, or the peer sees the request.
    pub fn ask_for_bell(&self, need: Need, is_wanted: bool) {
        let request = match need {
            Need::Input => self.word(self.inward, Word::ReaderSleeps),
            Need::Room => self.word(self.outward, Word::WriterSleeps),
        };
        if request.load(SeqCst) != u32::from(is_wanted) {
            request.store(is_wanted.into(), SeqCst);
        }
    }

    fn word(&self, ring: usize, word: Word) -> &AtomicU32 {
        self.mapping.word((4 * ring + word as usize) * WORD_STEP)
    }
}

fn wake(request: &AtomicU32, bell: BorrowedFd) {
    if request.load(SeqCst) != 0 && request.swap(0, SeqCst) != 0 {
        // A full socket holds bells enough, and a closed one is found by the next wait.
        let _needless = rustix::net::send(bell, &[0], SendFlags::DONTWAIT | SendFlags::NOSIGNAL);
    }
}
