//! Memory that another process can change at any moment. Only atomic words and copies of bytes leave this module.
#![allow(unsafe_code, reason = "mapped memory has no safe interface")]

use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::ptr;
use std::sync::atomic::AtomicU32;

use rustix::fs::{self, MemfdFlags, SealFlags};
use rustix::mm::{self, MapFlags, ProtFlags};

/// Without them, a peer could shorten the memory and so kill this process with SIGBUS.
const SEALS: SealFlags = SealFlags::SHRINK.union(SealFlags::GROW).union(SealFlags::SEAL);
/// The first page holds words, and the rest bytes, so that no place is reached both ways.
const WORD_BYTES: usize = 4096;

#[derive(Debug)]
pub(crate) struct Mapping {
    start: *mut u8,
    data_bytes: usize,
}

// SAFETY: the mapping belongs to no thread.
unsafe impl Send for Mapping {}
// SAFETY: a shared reference reaches only atomic words.
unsafe impl Sync for Mapping {}

impl Mapping {
    /// New memory, full of zeros, and the descriptor for the peer.
    pub fn create(data_bytes: usize) -> io::Result<(Mapping, OwnedFd)> {
        let memory = fs::memfd_create("quaymaster", MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING)?;
        fs::ftruncate(&memory, (WORD_BYTES + data_bytes) as u64)?;
        fs::fcntl_add_seals(&memory, SEALS)?;
        Ok((Mapping::attach(memory.as_fd(), data_bytes)?, memory))
    }

    pub fn attach(memory: BorrowedFd, data_bytes: usize) -> io::Result<Mapping> {
        let length = WORD_BYTES + data_bytes;
        if !fs::fcntl_get_seals(memory)?.contains(SEALS) || fs::fstat(memory)?.st_size as u64 != length as u64 {
            return Err(io::Error::other("the shared memory is not sealed at the agreed size"));
        }
        let access = ProtFlags::READ | ProtFlags::WRITE;
        // SAFETY: the system chooses an unused address, so no existing memory changes.
        let start = unsafe { mm::mmap(ptr::null_mut(), length, access, MapFlags::SHARED, memory, 0) }?;
        Ok(Mapping { start: start.cast(), data_bytes })
    }

    pub fn word(&self, index: usize) -> &AtomicU32 {
        assert!(index < WORD_BYTES / size_of::<u32>());
        // SAFETY: the word is aligned and inside the mapping, which outlives the reference. Any bits are a valid
        // value, and this process reaches it in no other way.
        unsafe { AtomicU32::from_ptr(self.start.cast::<u32>().add(index)) }
    }

    /// If the peer writes there meanwhile, the copy is a mixture, which is no worse than any other bytes it could send.
    pub fn copy_out(&mut self, offset: usize, to: &mut [u8]) {
        // SAFETY: `data` has checked the source. No reference into the mapping's bytes exists, so `to` is elsewhere.
        unsafe { ptr::copy_nonoverlapping(self.data(offset, to.len()), to.as_mut_ptr(), to.len()) }
    }

    pub fn copy_in(&mut self, offset: usize, from: &[u8]) {
        // SAFETY: as in `copy_out`.
        unsafe { ptr::copy_nonoverlapping(from.as_ptr(), self.data(offset, from.len()), from.len()) }
    }

    fn data(&self, offset: usize, length: usize) -> *mut u8 {
        assert!(offset <= self.data_bytes && length <= self.data_bytes - offset);
        self.start.wrapping_add(WORD_BYTES + offset)
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        // SAFETY: this is the whole of what `attach` mapped, and every reference into it borrowed `self`.
        let _cannot_fail = unsafe { mm::munmap(self.start.cast(), WORD_BYTES + self.data_bytes) };
    }
}
