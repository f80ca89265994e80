//! Opens a log: replays its segments, and tells a torn last write from damage.
//!
//! | Found | Meaning |
//! |---|---|
//! | An invalid frame, and no frame header after it | The last write was torn. It was never acknowledged |
//! | An invalid frame, and a frame header after it | Damage |
//! | An unsealed segment with no room for a header after its last frame | Damage: the file was cut short |
//! | An unsealed segment, then an empty last one | A crash while starting a segment |
//! | Any other unsealed segment that is not the last | Damage |
//! | A sealed last segment, a gap, or no oldest needed segment | A missing file |
//! | No segment, and a spare that was one | A missing file |

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use parking_lot::Mutex;

use crate::error::Context;
use crate::frame::{self, FrameHeader, FrameKind};
use crate::index::Index;
use crate::reserve::Reserve;
use crate::segment::{self, SPARE, Segment};
use crate::summary::{self, Summary};
use crate::writer::Tail;
use crate::{Disk, Error, Key, Log, Options};

/// The disk reads this many summaries ahead of the one that is being indexed.
const SUMMARIES_AHEAD: u64 = 8;

struct Replay<D: Disk> {
    disk: Arc<D>,
    index: Index<D>,
    keeps_value: fn(Key) -> bool,
    uses_summaries: bool,
    /// Those that are left at the end are not needed.
    stored_summaries: BTreeSet<u64>,
    unsummarized: BTreeSet<u64>,
    position: FrameHeader,
    last_frame: Option<(u64, Range<u64>)>,
    buffer: Vec<u8>,
}

impl<D: Disk> Replay<D> {
    /// Returns the segment with the end of its valid frames, and whether it is sealed.
    fn segment(&mut self, number: u64) -> Result<(Tail<D::File>, bool), Error> {
        let mut tail = Tail::new(Segment::open(&*self.disk, number)?)?;
        let is_stored = self.uses_summaries && self.stored_summaries.remove(&number);
        if is_stored {
            self.disk.prefetch(&summary::name(number + SUMMARIES_AHEAD));
        }
        let stored = is_stored.then(|| Summary::load(&*self.disk, &tail.segment, false));
        let summary = stored.flatten().map_or_else(|| self.read(&tail.segment), Ok)?;
        let written_bytes = summary.end() - tail.end;
        self.index.add_summarized(&tail.segment, written_bytes, &summary);
        if let Some((header, place)) = summary.last_frame.clone() {
            (self.position, self.last_frame) = (header, Some((number, place)));
        }
        tail.end = summary.end();
        Ok((tail, summary.is_sealed()))
    }

    fn read(&mut self, segment: &Segment<D::File>) -> Result<Summary, Error> {
        segment.read_all(&mut self.buffer)?;
        let summary = Summary::of(segment.salt, &self.buffer, self.keeps_value);
        if summary.is_sealed() {
            self.unsummarized.insert(segment.number);
        } else if frame::contains_header(segment.salt, &self.buffer, summary.end() as usize + 1) {
            return Err(segment.damaged(summary.end(), "a frame fails its checksum, and later frames follow it"));
        } else {
            segment.check_length(&self.buffer, summary.end() as usize)?;
        }
        Ok(summary)
    }

    fn is_empty(&mut self, segment: &Segment<D::File>) -> Result<bool, Error> {
        segment.read_all(&mut self.buffer)?;
        segment.check_length(&self.buffer, segment::HEADER_BYTES)?;
        Ok(!frame::contains_header(segment.salt, &self.buffer, 0))
    }
}

/// A crash in the very first start leaves a spare with no frames. Any other shows that there was a log.
fn check_spare_is_unused(disk: &impl Disk) -> Result<(), Error> {
    match Segment::open_file(disk, SPARE.to_owned()) {
        Ok(spare) if spare.number > 1 || spare.length()? > segment::NEW_BYTES as u64 => {
            Err(Error::Missing { file: segment::name(spare.number + 1) })
        }
        Ok(_) | Err(Error::Damaged { .. }) => Ok(()),
        Err(error) => Err(error),
    }
}

impl<D: Disk> Log<D> {
    /// Opens the log on `disk`, or starts one. `keeps_value` chooses the values that summaries keep for [`Log::scan`].
    pub fn recover(disk: D, options: Options, keeps_value: fn(Key) -> bool) -> Result<Log<D>, Error> {
        // After a mere process crash, what we are about to read may not be on the disk yet.
        disk.sync_names().during("sync", "the log's folder")?;
        let names = disk.list().during("list", "the log's folder")?;
        let mut numbers: Vec<u64> = names.iter().filter_map(|name| segment::number(name)).collect();
        numbers.sort_unstable();
        if numbers.is_empty() {
            if names.iter().any(|name| name == SPARE) {
                check_spare_is_unused(&disk)?;
            }
            numbers.push(Segment::create(&disk, 1, options.salt(1))?.number);
        }
        let missing = |number| Err(Error::Missing { file: segment::name(number) });
        if let Some(gap) = numbers.windows(2).find(|pair| pair[1] != pair[0] + 1) {
            return missing(gap[0] + 1);
        }
        let (first, last) = (numbers[0], numbers[numbers.len() - 1]);

        let disk = Arc::new(disk);
        let mut replay = Replay {
            index: Index::new(&disk, |disk, number| Segment::open(disk, number)),
            disk,
            keeps_value,
            uses_summaries: numbers.len() > options.scanned_segments,
            stored_summaries: names.iter().filter_map(|name| summary::number(name)).collect(),
            unsummarized: BTreeSet::new(),
            position: FrameHeader { kind: FrameKind::Groups, epoch: 0, index: 0, oldest_segment: 1 },
            last_frame: None,
            buffer: Vec::new(),
        };
        let mut number = first;
        let tail = loop {
            match replay.segment(number)? {
                (tail, false) => break tail,
                _ if number == last => return missing(number + 1),
                _ => number += 1,
            }
        };
        let begun = (number < last).then(|| Segment::open(&*replay.disk, number + 1)).transpose()?;
        if let Some(next) = &begun
            && !(next.number == last && replay.is_empty(next)?)
        {
            return Err(tail.segment.damaged(tail.end, "the segment ends early, and later segments follow it"));
        }
        let Replay { disk, mut index, stored_summaries: strays, unsummarized, position, last_frame, .. } = replay;
        if position.oldest_segment < first {
            return missing(position.oldest_segment);
        }
        // If its sync failed, the kernel still shows the frame or the file's length, but no later sync would write it.
        if let Some((number, place)) = last_frame {
            index.segment(number)?.rewrite(place)?;
        }
        tail.segment.rewrite(tail.file_length - 1..tail.file_length)?;
        for name in strays.into_iter().map(summary::name) {
            disk.remove(&name).during("remove", &name)?;
        }

        let (index, reserve, to_copy) = (Arc::new(Mutex::new(index)), Reserve::among(&names), Vec::new());
        let mut log = Log {
            disk,
            options,
            index,
            keeps_value,
            unsummarized,
            reserve,
            tail,
            position,
            to_copy,
            copy_credit_bytes: 0,
            hold: crate::Hold::NOTHING,
            has_spare: false,
        };
        if let Some(next) = begun {
            log.continue_in(next)?;
        }
        Ok(log)
    }
}
