//! Syncs that are left out on purpose. The simulation must notice, or it proves nothing.

use crate::image::{Image, is_segment};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sabotage {
    IgnoreFileSyncs,
    /// As if one line of the log's code were deleted.
    Skip(SyncKind),
}

impl Sabotage {
    /// Whether it strikes in recoveries, not in the work that a crash interrupts.
    pub(crate) fn is_of_start(self) -> bool {
        matches!(self, Sabotage::Skip(SyncKind::Rewrite | SyncKind::FoundNames))
    }
}

/// What a sync is for, which the disk tells from the operations before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SyncKind {
    Frame,
    Seal,
    SegmentHeader,
    /// Of the zeros that make a segment longer.
    Growth,
    /// Of the last frame, which a start writes again.
    Rewrite,

    /// Of a file that holds nothing that is needed.
    OtherFile,
    SegmentNamed,
    SegmentRetired,
    SegmentRemoved,
    /// Of the names that a start finds.
    FoundNames,
}

impl SyncKind {
    pub(crate) fn of_write(image: &Image, inode: usize, offset: usize, bytes: &[u8]) -> SyncKind {
        let newest = image.names.keys().rfind(|name| is_segment(name));
        match image.name(inode) {
            Some(name) if name == "spare" => SyncKind::SegmentHeader,
            Some(name) if !is_segment(name) => SyncKind::OtherFile,
            _ if image.files[&inode].cached.get(offset..offset + bytes.len()) == Some(bytes) => SyncKind::Rewrite,
            _ if bytes.iter().all(|byte| *byte == 0) => SyncKind::Growth,
            name if name == newest => SyncKind::Frame,
            _ => SyncKind::Seal,
        }
    }

    pub(crate) fn of_name_change(from: Option<&str>, to: Option<&str>) -> Option<SyncKind> {
        match to {
            Some(to) if is_segment(to) => Some(SyncKind::SegmentNamed),
            Some(_) => from.filter(|from| is_segment(from)).map(|_| SyncKind::SegmentRetired),
            None => from.filter(|from| is_segment(from)).map(|_| SyncKind::SegmentRemoved),
        }
    }
}
