//! The engine's side that touches the disk, on a single node.

use log::{Disk, Log};
use qmgr::Change;

use crate::{BodyReader, Stage};

/// Groups that only spill are empty in the log. Up to this many wait for a real change to share its sync.
const MOST_EMPTY_GROUPS: u64 = 1 << 20;

/// Writes batches. After an error other than [`log::Error::Full`], drop it and stop without acknowledging anything more.
pub struct Store<D: Disk> {
    log: Log<D>,
    stage: Stage<D>,
}

impl<D: Disk> Store<D> {
    pub(crate) fn new(log: Log<D>) -> Result<Store<D>, log::Error> {
        Ok(Store { stage: Stage::new(&log)?, log })
    }

    /// Makes whole groups durable, and returns the index for [`qmgr::Input::Durable`].
    ///
    /// After [`log::Error::Full`] it keeps the changes, and the next call writes them too.
    pub fn write(&mut self, changes: impl Iterator<Item = Change>) -> Result<u64, log::Error> {
        let index = self.stage.add(changes);
        self.log.drawing_on_reserve(|_| self.stage.spill())?;
        let batch = &mut self.stage.batch;
        if batch.has_changes() || batch.groups() >= MOST_EMPTY_GROUPS {
            self.log.append(batch)?;
        }
        Ok(index)
    }

    /// The bytes for [`qmgr::Input::Room`], if they have changed. Ask after each step, and every second or so.
    pub fn room_report(&mut self) -> Result<Option<u64>, log::Error> {
        self.stage.room_report(|| self.log.room())
    }

    /// Does one step of giving back space, and says whether there was any to do.
    pub fn reclaim(&mut self) -> Result<bool, log::Error> {
        Ok(self.stage.reclaim()? | self.log.reclaim()?)
    }

    pub fn close(self) -> Result<(), log::Error> {
        self.stage.close()?;
        self.log.close()
    }

    pub fn body_reader(&self) -> BodyReader<D> {
        self.stage.body_reader()
    }
}
