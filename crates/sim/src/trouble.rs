//! The ways in which a disk's operations go wrong.

use std::io;

use fastrand::Rng;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum DiskFault {
    WriteError,
    /// Only the start of a write is done, and then it fails.
    ShortWrite,
    ReadError,
    SyncError,
    /// Of a rename, a removal or a sync of names.
    NameError,
    NoDescriptors,
    Full,
    /// Like a full disk that claims to have room.
    OverQuota,
    /// A write succeeds and changes nothing.
    LostWrite,
    /// A write succeeds at another offset.
    MisdirectedWrite,
}

impl DiskFault {
    /// Those that the disk owns up to.
    pub const REPORTED: [(DiskFault, &str); 8] = [
        (DiskFault::WriteError, "write error"),
        (DiskFault::ShortWrite, "short write"),
        (DiskFault::ReadError, "read error"),
        (DiskFault::SyncError, "sync error"),
        (DiskFault::NameError, "name error"),
        (DiskFault::NoDescriptors, "no descriptors"),
        (DiskFault::Full, "full disk"),
        (DiskFault::OverQuota, "over quota"),
    ];

    pub fn error(self) -> io::Error {
        match self {
            DiskFault::Full => io::ErrorKind::StorageFull.into(),
            DiskFault::OverQuota => io::ErrorKind::QuotaExceeded.into(),
            other => io::Error::other(format!("simulated {other:?}")),
        }
    }
}

/// A fault that waits for its moment.
#[derive(Debug)]
pub(crate) struct Trouble {
    pub fault: DiskFault,
    pub rng: Rng,
    /// How many operations of its kind succeed first. Absent once it is over.
    spared: Option<u32>,
    is_lasting: bool,
}

impl Trouble {
    pub fn new(fault: DiskFault, is_lasting: bool, mut rng: Rng) -> Trouble {
        Trouble { fault, spared: Some(rng.u32(..6)), is_lasting, rng }
    }

    pub fn strikes(&mut self) -> bool {
        let is_due = self.spared == Some(0);
        if !(is_due && self.is_lasting) {
            self.spared = self.spared.and_then(|spared| spared.checked_sub(1));
        }
        is_due
    }
}
