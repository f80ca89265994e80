//! Copies a log while its writer goes on, and neither tells nor slows it.
//!
//! The copy goes from the oldest segment to the newest, and checks every frame. A segment that is reclaimed first is not
//! needed: what lived in it has moved to a later one. So the copy is the log as it was at one of its last frames.

use std::io;
use std::ops::Range;

use crate::error::Context;
use crate::frame::{self, FrameHeader, FrameKind};
use crate::read_only::segment_numbers;
use crate::segment::{self, Segment};
use crate::{Disk, DiskFile, Error};

/// A copy that reclaiming overtakes this often is slower than the writer, and would never end.
const MOST_OVERTAKINGS: u32 = 1000;

pub struct Backup<S, D> {
    source: S,
    copy: D,
    /// The segments that the copy has. The next to copy is at its end.
    copied: Range<u64>,
    /// Whatever was acknowledged before the backup began lies in this segment or earlier ones.
    last_at_start: u64,
    last_header: Option<FrameHeader>,
    overtakings: u32,
    last_failure: Option<String>,
    bytes: Vec<u8>,
}

/// The frames of one segment.
struct Frames {
    salt: u64,
    /// Not counting the seal.
    end: usize,
    is_sealed: bool,
    last_header: Option<FrameHeader>,
}

impl<S: Disk, D: Disk> Backup<S, D> {
    /// `copy` must be empty.
    pub fn begin(source: S, copy: D) -> Result<Self, Error> {
        let numbers = segment_numbers(&source)?;
        let (copied, last_at_start) = (numbers[0]..numbers[0], numbers[numbers.len() - 1]);
        Ok(Backup {
            source,
            copy,
            copied,
            last_at_start,
            last_header: None,
            overtakings: 0,
            last_failure: None,
            bytes: Vec::new(),
        })
    }

    /// Copies up to one segment, and says whether there is more to do. When there is not, the copy is durable.
    pub fn step(&mut self) -> Result<bool, Error> {
        let frames = self.read_next();
        // If the file still has its name, it was not reused while it was read.
        let oldest = segment_numbers(&self.source)?[0];
        if oldest > self.copied.end {
            return self.start_again_at(oldest).map(|()| true);
        }
        match frames {
            Ok(frames) => self.write_next(&frames),
            // A read that races a write can look like damage, but not twice in one place.
            Err(error) if self.last_failure.replace(error.to_string()) == Some(error.to_string()) => Err(error),
            Err(_) => Ok(true),
        }
    }

    fn open(&self, number: u64) -> Result<Option<Segment<S::File>>, Error> {
        segment_numbers(&self.source)?.contains(&number).then(|| Segment::open(&self.source, number)).transpose()
    }

    fn read_next(&mut self) -> Result<Frames, Error> {
        let number = self.copied.end;
        let segment = self.open(number)?.ok_or_else(|| Error::Missing { file: segment::name(number) })?;
        segment.read_all(&mut self.bytes)?;
        let (salt, mut end, mut last_header) = (segment.salt, segment::HEADER_BYTES, self.last_header);
        while let Some((header, payload)) = frame::frame_at(salt, &self.bytes, end) {
            if header.kind == FrameKind::Seal {
                return Ok(Frames { salt, end, is_sealed: true, last_header: Some(header) });
            }
            (end, last_header) = (payload.end, Some(header));
        }
        if frame::contains_header(salt, &self.bytes, end + 1) {
            return Err(segment.damaged(end as u64, "a frame fails its checksum, and later frames follow it"));
        }
        segment.check_length(&self.bytes, end)?;
        if self.has_frames_after(number)? {
            return Err(segment.damaged(end as u64, "the segment ends early, and later segments follow it"));
        }
        Ok(Frames { salt, end, is_sealed: false, last_header })
    }

    fn has_frames_after(&self, number: u64) -> Result<bool, Error> {
        if segment_numbers(&self.source)?.last() > Some(&(number + 1)) {
            return Ok(true);
        }
        let (Some(next), mut bytes) = (self.open(number + 1)?, Vec::new()) else { return Ok(false) };
        next.read_all(&mut bytes)?;
        next.check_length(&bytes, segment::HEADER_BYTES)?;
        Ok(frame::contains_header(next.salt, &bytes, 0))
    }

    fn write_next(&mut self, &Frames { salt, end, is_sealed, last_header }: &Frames) -> Result<bool, Error> {
        let (number, oldest_needed) = (self.copied.end, last_header.map_or(1, |header| header.oldest_segment));
        let is_whole = oldest_needed >= self.copied.start;
        if !is_sealed && !is_whole {
            return Err(Error::Missing { file: segment::name(oldest_needed) });
        }
        let is_last = !is_sealed || (is_whole && number > self.last_at_start);
        self.bytes.truncate(if is_last { end } else { end + frame::HEADER_BYTES });
        if is_last {
            // An empty frame, as a clean stop writes, and the room that follows every last frame.
            self.bytes.resize(end + 2 * frame::HEADER_BYTES, 0);
            if let Some(header) = last_header {
                let closing = &mut self.bytes[end..end + frame::HEADER_BYTES];
                FrameHeader { kind: FrameKind::Groups, ..header }.stamp(salt, end as u64, closing);
            }
        }
        let name = segment::name(number);
        let file = self.copy.open(&name).during("create", &name)?;
        file.write(0, &self.bytes).and_then(|()| file.sync()).during("write", &name)?;
        (self.copied.end, self.last_header) = (number + 1, last_header);
        self.drop_before(oldest_needed)?;
        if is_last {
            self.copy.sync_names().during("sync", "the copy's folder")?;
        }
        Ok(!is_last)
    }

    fn start_again_at(&mut self, oldest: u64) -> Result<(), Error> {
        self.overtakings += 1;
        if self.overtakings > MOST_OVERTAKINGS {
            let why = "it is written faster than it can be copied; back up to a faster disk, or at a quieter time";
            return Err(io::Error::other(why)).during("copy", "the log");
        }
        self.drop_before(oldest)?;
        self.copied = oldest..oldest;
        Ok(())
    }

    fn drop_before(&mut self, number: u64) -> Result<(), Error> {
        while self.copied.start < number.min(self.copied.end) {
            let name = segment::name(self.copied.start);
            self.copy.remove(&name).during("remove", &name)?;
            self.copied.start += 1;
        }
        Ok(())
    }
}
