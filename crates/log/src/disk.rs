//! The few file operations that the log needs, so that a simulator can stand in for them.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::{FileExt, MetadataExt, OpenOptionsExt};
use std::path::PathBuf;

use rustix::fs::{FallocateFlags, fallocate, statvfs};
use rustix::io::Errno;

/// One flat folder. Changes to its names are durable only after [`Disk::sync_names`].
pub trait Disk {
    type File: DiskFile;

    fn list(&self) -> io::Result<Vec<String>>;
    /// Opens a file for reading and writing, and creates it if it is absent.
    fn open(&self, name: &str) -> io::Result<Self::File>;
    fn rename(&self, from: &str, to: &str) -> io::Result<()>;
    fn remove(&self, name: &str) -> io::Result<()>;
    fn sync_names(&self) -> io::Result<()>;

    /// How much more the disk is known to take. A write may still find it full.
    fn free_bytes(&self) -> io::Result<u64> {
        Ok(u64::MAX)
    }

    /// A hint that the file will soon be read whole.
    fn prefetch(&self, _name: &str) {}
}

/// Writes are durable only after [`DiskFile::sync`].
pub trait DiskFile {
    fn length(&self) -> io::Result<u64>;
    fn read(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()>;
    fn write(&self, offset: u64, bytes: &[u8]) -> io::Result<()>;
    fn sync(&self) -> io::Result<()>;

    /// Takes the space for `length` bytes, extending the file with zeros if it is shorter.
    fn allocate(&self, length: u64) -> io::Result<()> {
        extend_with_zeros(self, length)
    }
}

pub(crate) fn extend_with_zeros(file: &(impl DiskFile + ?Sized), length: u64) -> io::Result<()> {
    let end = file.length()?;
    file.write(end, &vec![0; length.saturating_sub(end) as usize])
}

/// A folder on the real disk.
#[derive(Debug)]
pub struct Folder(PathBuf);

impl Folder {
    /// Creates the folder, durably, if it is absent.
    pub fn create(path: PathBuf) -> io::Result<Folder> {
        let path = std::path::absolute(path)?;
        fs::create_dir_all(&path)?;
        let device = fs::metadata(&path)?.dev();
        // This start, or one that crashed here, may have made any ancestor that we can read on this file system.
        for ancestor in path.ancestors().skip(1).map_while(|ancestor| File::open(ancestor).ok()) {
            if ancestor.metadata()?.dev() == device {
                ancestor.sync_all()?;
            }
        }
        Ok(Folder(path))
    }
}

impl Disk for Folder {
    type File = File;

    fn list(&self) -> io::Result<Vec<String>> {
        fs::read_dir(&self.0)?.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned())).collect()
    }

    fn open(&self, name: &str) -> io::Result<File> {
        File::options().read(true).write(true).create(true).truncate(false).mode(0o660).open(self.0.join(name))
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        fs::rename(self.0.join(from), self.0.join(to))
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        fs::remove_file(self.0.join(name))
    }

    fn sync_names(&self) -> io::Result<()> {
        File::open(&self.0)?.sync_all()
    }

    fn free_bytes(&self) -> io::Result<u64> {
        let disk = statvfs(&self.0)?;
        // A file system with no set size, such as ramfs, reports no blocks at all.
        Ok(if disk.f_blocks == 0 { u64::MAX } else { disk.f_bavail.saturating_mul(disk.f_frsize) })
    }

    #[cfg(target_os = "linux")]
    fn prefetch(&self, name: &str) {
        if let Ok(file) = File::open(self.0.join(name)) {
            let _only_a_hint = rustix::fs::fadvise(file, 0, None, rustix::fs::Advice::WillNeed);
        }
    }
}

impl DiskFile for File {
    fn length(&self) -> io::Result<u64> {
        Ok(self.metadata()?.len())
    }

    fn read(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        self.read_exact_at(buffer, offset)
    }

    fn write(&self, offset: u64, bytes: &[u8]) -> io::Result<()> {
        self.write_all_at(bytes, offset)
    }

    fn sync(&self) -> io::Result<()> {
        self.sync_data()
    }

    fn allocate(&self, length: u64) -> io::Result<()> {
        match rustix::io::retry_on_intr(|| fallocate(self, FallocateFlags::empty(), 0, length)) {
            // NFS before 4.2 has no such call.
            Err(Errno::OPNOTSUPP) => extend_with_zeros(self, length),
            allocated => Ok(allocated?),
        }
    }
}
