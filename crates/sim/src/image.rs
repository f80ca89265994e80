//! A folder at one instant: what is on the medium, what is only in the kernel's cache, and what a crash leaves.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use fastrand::Rng;

pub(crate) const SECTOR_BYTES: usize = 512;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Crash {
    /// The cache survives, and a later power loss can still take it.
    Process,
    /// A sync fails and the process stops. As on Linux, the data stays readable, but no later sync writes it.
    FailedSync,
    /// Power loss that drops everything unsynced.
    DropUnsynced,
    /// Power loss that keeps a random subset of the unsynced sectors, lengths and name changes.
    KeepSome,
    /// Power loss that keeps the data, and drops the unsynced name changes.
    DropNames,
}

impl Crash {
    pub const ALL: [Crash; 5] =
        [Crash::Process, Crash::FailedSync, Crash::DropUnsynced, Crash::KeepSome, Crash::DropNames];
}

/// Images share their bytes, so that taking one after every operation is cheap.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Content {
    pub cached: Rc<Vec<u8>>,
    durable: Rc<Vec<u8>>,
    dirty_sectors: BTreeSet<usize>,
}

impl Content {
    pub fn write(&mut self, offset: usize, bytes: &[u8]) {
        if bytes.is_empty() {
            return;
        }
        let (cached, end) = (Rc::make_mut(&mut self.cached), offset + bytes.len());
        grow(cached, end);
        cached[offset..end].copy_from_slice(bytes);
        self.dirty_sectors.extend(offset / SECTOR_BYTES..end.div_ceil(SECTOR_BYTES));
    }

    /// Changes the medium itself.
    pub fn replace(&mut self, bytes: Vec<u8>) {
        self.cached = Rc::new(bytes);
        self.durable = Rc::clone(&self.cached);
        self.dirty_sectors.clear();
    }

    /// Writes back the new length and each dirty sector, as far as `reaches_medium` allows.
    pub fn write_back(&mut self, mut reaches_medium: impl FnMut() -> bool) {
        if self.dirty_sectors.is_empty() {
            return;
        }
        let durable = Rc::make_mut(&mut self.durable);
        if reaches_medium() {
            grow(durable, self.cached.len());
        }
        for sector in std::mem::take(&mut self.dirty_sectors) {
            let place = sector * SECTOR_BYTES..durable.len().min((sector + 1) * SECTOR_BYTES);
            if !place.is_empty() && reaches_medium() {
                durable[place.clone()].copy_from_slice(&self.cached[place]);
            }
        }
    }
}

fn grow(bytes: &mut Vec<u8>, length: usize) {
    bytes.extend_from_slice(&vec![0; length.saturating_sub(bytes.len())]);
}

/// A creation, rename or removal. Each is atomic.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct NameChange {
    pub from: Option<String>,
    pub to: Option<String>,
    pub inode: usize,
}

impl NameChange {
    fn apply(&self, names: &mut BTreeMap<String, usize>) {
        names.retain(|name, inode| !(Some(name) == self.from.as_ref() && *inode == self.inode));
        names.extend(self.to.clone().map(|name| (name, self.inode)));
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Image {
    pub(crate) files: BTreeMap<usize, Content>,
    pub(crate) names: BTreeMap<String, usize>,
    durable_names: BTreeMap<String, usize>,
    unsynced_names: Vec<NameChange>,
}

pub(crate) fn is_segment(name: &str) -> bool {
    name.ends_with(".log")
}

impl Image {
    /// A folder with these files, all durable.
    pub fn of(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Image {
        let mut image = Image::default();
        for (name, bytes) in files {
            let inode = image.new_file();
            image.file(inode).replace(bytes);
            image.names.insert(name, inode);
        }
        Image { durable_names: image.names.clone(), ..image }
    }

    pub(crate) fn new_file(&mut self) -> usize {
        let inode = self.files.keys().next_back().map_or(0, |last| last + 1);
        self.files.insert(inode, Content::default());
        inode
    }

    pub(crate) fn file(&mut self, inode: usize) -> &mut Content {
        self.files.entry(inode).or_default()
    }

    pub(crate) fn name(&self, inode: usize) -> Option<&String> {
        self.names.iter().find(|(_, named)| **named == inode).map(|(name, _)| name)
    }

    pub(crate) fn forget_name(&mut self, name: &str) {
        self.names.remove(name);
        self.durable_names.remove(name);
    }

    pub(crate) fn is_durable(&self) -> bool {
        let mut segments = self.names.iter().filter(|(name, _)| is_segment(name));
        self.unsynced_names.is_empty() && segments.all(|(_, inode)| self.files[inode].dirty_sectors.is_empty())
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.names.values().map(|inode| self.files[inode].cached.len() as u64).sum()
    }

    pub(crate) fn segments(&self) -> impl Iterator<Item = (&String, &Rc<Vec<u8>>)> {
        self.names.iter().filter(|(name, _)| is_segment(name)).map(|(name, inode)| (name, &self.files[inode].cached))
    }

    pub(crate) fn change_name(&mut self, change: NameChange) {
        change.apply(&mut self.names);
        self.unsynced_names.push(change);
    }

    pub(crate) fn write_back_names(&mut self, mut reaches_medium: impl FnMut() -> bool) {
        for change in self.unsynced_names.drain(..).filter(|_| reaches_medium()) {
            change.apply(&mut self.durable_names);
        }
    }

    /// What the next process finds.
    pub fn after(&self, crash: Crash, rng: &mut Rng) -> Image {
        let mut image = self.clone();
        match crash {
            Crash::Process => {}
            Crash::FailedSync => image.files.values_mut().for_each(|file| file.dirty_sectors.clear()),
            Crash::DropUnsynced => image.lose_power(0, 0, rng),
            Crash::KeepSome => image.lose_power(rng.u8(50..95), 50, rng),
            Crash::DropNames => image.lose_power(100, 0, rng),
        }
        let Image { files, names, durable_names, unsynced_names } = &mut image;
        files.retain(|inode, _| {
            names.values().chain(durable_names.values()).any(|named| named == inode)
                || unsynced_names.iter().any(|change| change.inode == *inode)
        });
        image
    }

    fn lose_power(&mut self, data_kept_percent: u8, names_kept_percent: u8, rng: &mut Rng) {
        for file in self.files.values_mut() {
            file.write_back(|| rng.u8(..100) < data_kept_percent);
            file.cached = Rc::clone(&file.durable);
        }
        self.write_back_names(|| rng.u8(..100) < names_kept_percent);
        self.names = self.durable_names.clone();
    }
}
