//! One file of the log: its name, its header, and how it comes into being.

use std::ops::Range;

use bytes::{Buf, BufMut};

use crate::error::Context;
use crate::frame::{self, append_checksum, verify_checksum};
use crate::{Disk, DiskFile, Error, FORMAT_VERSION};

pub(crate) const HEADER_BYTES: usize = 32;
/// A new segment has room for its seal.
pub(crate) const NEW_BYTES: usize = HEADER_BYTES + frame::HEADER_BYTES;
/// From this version on, a file has grown durably before a frame is written, with room for a header after it.
const GROWS_AHEAD_VERSION: u32 = 2;
const MAGIC: &[u8; 8] = b"QUAYLOG\n";
/// A file waiting to become the next segment. Syncing blocks that were written before is much cheaper.
pub(crate) const SPARE: &str = "spare";

#[derive(Debug)]
pub(crate) struct Segment<F> {
    pub number: u64,
    pub name: String,
    pub salt: u64,
    pub version: u32,
    pub file: F,
}

pub(crate) fn name(number: u64) -> String {
    format!("{number:012}.log")
}

pub(crate) fn number(name: &str) -> Option<u64> {
    name.strip_suffix(".log")?.parse().ok().filter(|number| self::name(*number) == name)
}

impl<F: DiskFile> Segment<F> {
    /// The file gets its name only once its header is durable, so a named segment always has one.
    pub fn create(disk: &impl Disk<File = F>, number: u64, salt: u64) -> Result<Self, Error> {
        let mut header = MAGIC.to_vec();
        header.put_u32_le(FORMAT_VERSION);
        header.put_u64_le(number);
        header.put_u64_le(salt);
        header.resize(HEADER_BYTES, 0);
        append_checksum(0, &mut header);
        header.resize(NEW_BYTES, 0);

        let name = name(number);
        let file = disk.open(SPARE).needing_room("create", &name)?;
        file.write(0, &header).needing_room("write", &name)?;
        file.sync().during("sync", &name)?;
        disk.rename(SPARE, &name).needing_room("create", &name)?;
        disk.sync_names().during("create", &name)?;
        Ok(Segment { number, name, salt, version: FORMAT_VERSION, file })
    }

    pub fn open(disk: &impl Disk<File = F>, number: u64) -> Result<Self, Error> {
        let segment = Segment::open_file(disk, name(number))?;
        if segment.number != number {
            return Err(segment.damaged(0, "it holds another segment of the log"));
        }
        Ok(segment)
    }

    /// Whichever segment the file holds.
    pub fn open_file(disk: &impl Disk<File = F>, name: String) -> Result<Self, Error> {
        let file = disk.open(&name).during("open", &name)?;
        let mut segment = Segment { number: 0, name, salt: 0, version: 0, file };
        let mut header = [0; HEADER_BYTES];
        if segment.length()? >= HEADER_BYTES as u64 {
            segment.file.read(0, &mut header).during("read", &segment.name)?;
        }
        let fields = verify_checksum(0, &header).and_then(|fields| fields.strip_prefix(MAGIC));
        let mut fields = fields.ok_or_else(|| segment.damaged(0, "its header is not a log header"))?;
        match fields.get_u32_le() {
            version @ 1..=FORMAT_VERSION => {
                (segment.version, segment.number, segment.salt) = (version, fields.get_u64_le(), fields.get_u64_le());
            }
            found => return Err(Error::Version { file: segment.name, found }),
        }
        Ok(segment)
    }

    pub fn length(&self) -> Result<u64, Error> {
        self.file.length().during("measure", &self.name)
    }

    pub fn read_all(&self, buffer: &mut Vec<u8>) -> Result<(), Error> {
        buffer.resize(self.length()? as usize, 0);
        self.file.read(0, buffer).during("read", &self.name)
    }

    /// Tells a file that was cut short from a torn write. The valid frames of the unsealed segment stop at `end`.
    pub fn check_length(&self, bytes: &[u8], end: usize) -> Result<(), Error> {
        if self.version >= GROWS_AHEAD_VERSION && frame::lacks_room_at(self.salt, bytes, end) {
            return Err(self.damaged(end as u64, "the file has been cut short"));
        }
        Ok(())
    }

    /// Writes the same bytes again, durably.
    pub fn rewrite(&self, place: Range<u64>) -> Result<(), Error> {
        let mut bytes = vec![0; (place.end - place.start) as usize];
        self.file.read(place.start, &mut bytes).during("read", &self.name)?;
        self.file.write(place.start, &bytes).during("write", &self.name)?;
        self.sync()
    }

    pub fn sync(&self) -> Result<(), Error> {
        self.file.sync().during("sync", &self.name)
    }

    pub fn damaged(&self, offset: u64, what: &'static str) -> Error {
        Error::Damaged { file: self.name.clone(), offset, what }
    }
}
