//! What a keeper needs of its host.

use std::io;

use log::{Disk, Log};

/// Where a node keeps its log, and one that is on its way.
pub trait Volume {
    type Disk: Disk;

    fn open(&self) -> Result<Log<Self::Disk>, log::Error>;
    /// Whether a damaged log was set aside here.
    fn follows_damage(&self) -> bool;
    /// An empty log, once any earlier one has been discarded.
    fn open_incoming(&self) -> Result<Log<Self::Disk>, log::Error>;
    fn discard_incoming(&self) -> io::Result<()>;
    /// Makes the incoming log the one that [`Volume::open`] opens. A crash leaves the one or the other.
    fn adopt_incoming(&self) -> io::Result<()>;
}
