//! A [`log::Disk`] in memory that can fail, and can keep an image of itself after every operation.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::rc::Rc;

use log::{Disk, DiskFile};

use crate::damage::Harm;
use crate::image::{Image, NameChange};
use crate::sabotage::{Sabotage, SyncKind};
use crate::trouble::{DiskFault, Trouble};

const MODEST_ROOM_BYTES: u64 = 200_000;

/// An operation, and the folder just after it.
pub(crate) type CrashPoint = (&'static str, Image);

#[derive(Debug, Default)]
struct Shared {
    image: Image,
    /// Absent while nobody wants them.
    points: Option<Vec<CrashPoint>>,
    sabotage: Option<Sabotage>,
    trouble: Option<Trouble>,
    capacity_bytes: Option<u64>,
    has_failed: bool,
    has_skipped: bool,
    harm: Option<Harm>,
    /// What the next sync of each file, and of the names, is for.
    file_syncs: BTreeMap<usize, SyncKind>,
    name_sync: Option<SyncKind>,
}

impl Shared {
    fn operate(&mut self, operation: &'static str, change: impl FnOnce(&mut Image)) {
        change(&mut self.image);
        if let Some(points) = &mut self.points
            && points.last().is_none_or(|(_, last)| *last != self.image)
        {
            points.push((operation, self.image.clone()));
        }
    }

    /// The trouble, if it is one of `faults` and its moment has come.
    fn strike(&mut self, faults: &[DiskFault]) -> Option<&mut Trouble> {
        let trouble = self.trouble.as_mut().filter(|trouble| faults.contains(&trouble.fault))?;
        self.has_failed |= trouble.strikes().then_some(true)?;
        Some(trouble)
    }

    fn skips(&mut self, kind: SyncKind) -> bool {
        let skips = self.sabotage == Some(Sabotage::Skip(kind));
        self.has_skipped |= skips;
        skips
    }

    fn fail_on(&mut self, fault: DiskFault) -> io::Result<()> {
        self.strike(&[fault]).map_or(Ok(()), |_| Err(fault.error()))
    }

    fn free_bytes(&self) -> u64 {
        self.capacity_bytes.map_or(u64::MAX, |capacity| capacity.saturating_sub(self.image.bytes()))
    }

    fn inode(&self, name: &str) -> io::Result<usize> {
        self.image.names.get(name).copied().ok_or(io::ErrorKind::NotFound.into())
    }

    fn change_name(&mut self, operation: &'static str, from: Option<&str>, to: Option<&str>, inode: usize) {
        self.name_sync = SyncKind::of_name_change(from, to).or(self.name_sync);
        let change = NameChange { from: from.map(str::to_owned), to: to.map(str::to_owned), inode };
        self.operate(operation, |image| image.change_name(change));
    }

    fn write(&mut self, inode: usize, offset: usize, bytes: &[u8]) {
        self.operate("write", |image| image.file(inode).write(offset, bytes));
    }
}

/// Clones are the same disk.
#[derive(Debug, Clone, Default)]
pub struct FakeDisk(Rc<RefCell<Shared>>);

impl FakeDisk {
    pub fn new(image: Image) -> FakeDisk {
        FakeDisk(Rc::new(RefCell::new(Shared { image, ..Shared::default() })))
    }

    pub fn image(&self) -> Image {
        self.0.borrow().image.clone()
    }

    pub(crate) fn sabotage(&self, sabotage: Option<Sabotage>) {
        self.0.borrow_mut().sabotage = sabotage;
    }

    /// Whether a sync has been left out, and something is still not durable.
    pub(crate) fn is_exposed(&self) -> bool {
        let shared = &mut *self.0.borrow_mut();
        let has_skipped = shared.has_skipped;
        shared.has_skipped &= !shared.image.is_durable();
        has_skipped
    }

    /// Does `work`, and returns the crash points of its operations too.
    pub(crate) fn record<T>(&self, work: impl FnOnce() -> T) -> (T, Vec<CrashPoint>) {
        self.0.borrow_mut().points = Some(Vec::new());
        let outcome = work();
        (outcome, self.0.borrow_mut().points.take().unwrap_or_default())
    }

    pub(crate) fn begin_trouble(&self, mut trouble: Trouble) {
        let shared = &mut *self.0.borrow_mut();
        if matches!(trouble.fault, DiskFault::Full | DiskFault::OverQuota) {
            shared.capacity_bytes = Some(shared.image.bytes() + trouble.rng.u64(..20_000));
            shared.has_failed = true;
        }
        shared.trouble = Some(trouble);
    }

    pub(crate) fn end_trouble(&self) {
        let shared = &mut *self.0.borrow_mut();
        (shared.trouble, shared.capacity_bytes) = (None, None);
    }

    /// Whether any trouble or damage has struck, which excuses a refusal or a stop.
    pub(crate) fn has_failed(&self) -> bool {
        self.0.borrow().has_failed
    }

    pub(crate) fn damage(&self, change: impl FnOnce(&mut Image) -> Harm) {
        let shared = &mut *self.0.borrow_mut();
        (shared.harm, shared.has_failed) = (Some(change(&mut shared.image)), true);
    }

    pub(crate) fn harm(&self) -> Option<Harm> {
        self.0.borrow().harm.clone()
    }
}

impl Disk for FakeDisk {
    type File = FakeFile;

    fn list(&self) -> io::Result<Vec<String>> {
        let shared = &mut *self.0.borrow_mut();
        shared.fail_on(DiskFault::NoDescriptors)?;
        Ok(shared.image.names.keys().cloned().collect())
    }

    fn open(&self, name: &str) -> io::Result<FakeFile> {
        let shared = &mut *self.0.borrow_mut();
        shared.fail_on(DiskFault::NoDescriptors)?;
        let inode = shared.inode(name).unwrap_or_else(|_| {
            let inode = shared.image.new_file();
            shared.change_name("create", None, Some(name), inode);
            inode
        });
        Ok(FakeFile { disk: self.clone(), inode })
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        let shared = &mut *self.0.borrow_mut();
        shared.fail_on(DiskFault::NameError)?;
        shared.inode(from).map(|inode| shared.change_name("rename", Some(from), Some(to), inode))
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        let shared = &mut *self.0.borrow_mut();
        shared.fail_on(DiskFault::NameError)?;
        shared.inode(name).map(|inode| shared.change_name("remove", Some(name), None, inode))
    }

    fn free_bytes(&self) -> io::Result<u64> {
        let shared = self.0.borrow();
        // Only with modest room does the log remove one segment soon after another, which is when that sync matters.
        if shared.sabotage == Some(Sabotage::Skip(SyncKind::SegmentRemoved)) {
            return Ok(MODEST_ROOM_BYTES);
        }
        let is_hidden = shared.trouble.as_ref().is_some_and(|trouble| trouble.fault == DiskFault::OverQuota);
        Ok(if is_hidden { u64::MAX } else { shared.free_bytes() })
    }

    fn sync_names(&self) -> io::Result<()> {
        let shared = &mut *self.0.borrow_mut();
        shared.fail_on(DiskFault::NoDescriptors)?;
        shared.fail_on(DiskFault::NameError)?;
        let kind = shared.name_sync.take().unwrap_or(SyncKind::FoundNames);
        if !shared.skips(kind) {
            shared.operate("sync of names", |image| image.write_back_names(|| true));
        }
        Ok(())
    }
}

#[derive(Debug)]
pub struct FakeFile {
    disk: FakeDisk,
    inode: usize,
}

impl FakeFile {
    fn bytes(&self) -> Rc<Vec<u8>> {
        Rc::clone(&self.disk.0.borrow().image.files[&self.inode].cached)
    }
}

impl DiskFile for FakeFile {
    fn length(&self) -> io::Result<u64> {
        Ok(self.bytes().len() as u64)
    }

    fn read(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        self.disk.0.borrow_mut().fail_on(DiskFault::ReadError)?;
        io::Read::read_exact(&mut self.bytes().get(offset as usize..).unwrap_or_default(), buffer)
    }

    fn write(&self, offset: u64, bytes: &[u8]) -> io::Result<()> {
        use DiskFault::{LostWrite, MisdirectedWrite, ShortWrite, WriteError};
        let (length, inode, offset) = (self.length()?, self.inode, offset as usize);
        let shared = &mut *self.disk.0.borrow_mut();
        shared.file_syncs.entry(inode).or_insert_with(|| SyncKind::of_write(&shared.image, inode, offset, bytes));
        let room = (length.saturating_add(shared.free_bytes()) as usize).saturating_sub(offset);
        if room < bytes.len() {
            shared.write(inode, offset, &bytes[..room]);
            return Err(shared.trouble.as_ref().map_or(DiskFault::Full, |trouble| trouble.fault).error());
        }
        match shared.strike(&[WriteError, ShortWrite, LostWrite, MisdirectedWrite]) {
            None => shared.write(inode, offset, bytes),
            Some(Trouble { fault: ShortWrite, rng, .. }) => {
                let written = rng.usize(..bytes.len().max(1));
                shared.write(inode, offset, &bytes[..written]);
                return Err(ShortWrite.error());
            }
            Some(Trouble { fault: LostWrite, .. }) => shared.harm = Some(Harm::to(&shared.image, inode)),
            Some(Trouble { fault: MisdirectedWrite, rng, .. }) => {
                let elsewhere = rng.usize(..=length as usize);
                shared.write(inode, elsewhere, bytes);
                shared.harm = Some(Harm::to(&shared.image, inode));
            }
            Some(_) => return Err(WriteError.error()),
        }
        Ok(())
    }

    fn sync(&self) -> io::Result<()> {
        let shared = &mut *self.disk.0.borrow_mut();
        if let Some(trouble) = shared.strike(&[DiskFault::SyncError]) {
            // As on Linux, what did not reach the medium stays readable, and no later sync writes it.
            let mut rng = trouble.rng.fork();
            shared.operate("failed sync", |image| image.file(self.inode).write_back(|| rng.bool()));
            return Err(DiskFault::SyncError.error());
        }
        let kind = shared.file_syncs.remove(&self.inode).unwrap_or(SyncKind::OtherFile);
        if !shared.skips(kind) && shared.sabotage != Some(Sabotage::IgnoreFileSyncs) {
            shared.operate("sync", |image| image.file(self.inode).write_back(|| true));
        }
        Ok(())
    }
}
