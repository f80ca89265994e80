//! `quaymaster store` and `quaymaster backup`

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use client::{GetOptions, Message, OpenOptions, PutOptions};

use crate::harness::{Outcome, QUEUE, Server, finish, quaymaster, run_command, wait_until};

const FRAME_HEADER_BYTES: usize = 56;

fn tool(words: &[&str], to: Option<&Path>, data: &Path) -> Outcome {
    finish(quaymaster(words).args(to).arg("--data").arg(data), "")
}

/// A queue manager that was killed after `one`, `two` and `three` were put, `one` was got, and `four` was put.
struct Stopped {
    folder: tempfile::TempDir,
    data: PathBuf,
    segment: PathBuf,
    /// Where the get's frame starts.
    get_offset: usize,
}

impl Stopped {
    fn new() -> Stopped {
        let folder = tempfile::tempdir().unwrap();
        let data = folder.path().join("data");
        let (server, segment) = (Server::start_in(&data, &[]), data.join("log/000000000001.log"));
        server.mqsc("ALTER QLOCAL(DEV.QUEUE.1) DEFPSIST(YES)").ok();
        ["text one", "text two", "text three"].iter().for_each(|text| drop(server.put(QUEUE, text).ok()));
        let before = fs::read(&segment).unwrap();
        let mut connection = server.connect();
        let queue = connection.open(QUEUE, &OpenOptions::new().get()).unwrap();
        connection.get(&queue, &GetOptions::new()).unwrap().unwrap();
        let get_offset = before.iter().zip(fs::read(&segment).unwrap()).take_while(|(old, new)| *old == new).count();
        server.put(QUEUE, "text four").ok();
        tool(&["store", "verify"], None, &data).fails(1, &["in use"]);
        Stopped { folder, data, segment, get_offset }
    }

    fn flip(&self, offset: impl FnOnce(&[u8]) -> usize) {
        let mut bytes = fs::read(&self.segment).unwrap();
        let at = offset(&bytes);
        bytes[at] ^= 1;
        fs::write(&self.segment, bytes).unwrap();
    }

    /// Every tool must see the damage and change nothing. Returns the list of a salvage, and what its queue holds.
    fn salvage(&self, report: &str) -> (String, String) {
        let (before, new) = (fs::read(&self.segment).unwrap(), self.folder.path().join("new"));
        let damaged = "000000000001.log is damaged at byte";
        finish(&mut run_command(&self.data, &[]), "").fails(1, &[damaged]);
        tool(&["backup"], Some(&new), &self.data).fails(1, &[damaged]);
        tool(&["store", "verify"], None, &self.data).fails(3, &["Damage: log/000000000001.log at byte", report]);
        tool(&["store", "salvage"], Some(&new), &self.data).fails(0, &[report]);
        assert!(fs::read(&self.segment).unwrap() == before);
        tool(&["store", "verify"], None, &new).fails(0, &["sound"]);
        (fs::read_to_string(new.join("salvage.txt")).unwrap(), Server::start_in(&new, &[]).read(&["browse", QUEUE]))
    }
}

#[test]
fn a_damaged_body_costs_only_its_message() {
    let stopped = Stopped::new();
    tool(&["store", "verify"], None, &stopped.data).fails(0, &["Readable messages: 3.", "sound"]);
    stopped.flip(|bytes| memchr::memmem::find(bytes, b"text two").unwrap());
    let (list, messages) = stopped.salvage("Lost: messages on DEV.QUEUE.1: 1");
    assert_eq!(messages, "text three\ntext four\n");
    assert!(list.contains("\nlost DEV.QUEUE.1 414D5120") && !list.contains("again"), "{list}");
}

#[test]
fn a_lost_get_brings_a_warning_of_what_may_come_again() {
    let stopped = Stopped::new();
    stopped.flip(|_| stopped.get_offset + FRAME_HEADER_BYTES + 1);
    let (list, messages) = stopped.salvage("May be delivered again: messages on DEV.QUEUE.1: 3");
    assert_eq!(messages, "text one\ntext two\ntext three\ntext four\n");
    assert_eq!(list.matches("\nagain DEV.QUEUE.1 ").count(), 3, "{list}");
}

#[test]
fn a_copy_needs_a_queue_manager_and_a_new_folder_outside_it() {
    let server = Server::start();
    let new = server.scratch("new");
    for words in [&["backup"][..], &["store", "salvage"]] {
        tool(words, Some(&new), &server.scratch("absent")).fails(1, &["holds no queue manager"]);
    }
    tool(&["backup"], Some(&server.data), &server.data).fails(1, &["exists"]);
    tool(&["backup"], Some(&server.data.join("copy")), &server.data).fails(1, &["inside the data folder"]);
    assert!(!new.exists() && !server.scratch("absent").exists());
}

/// Each unit of work replaces a large message by one with the next number, so segments are reclaimed all the time.
#[test]
fn backups_under_load_are_whole_and_up_to_date() {
    const BYTES: usize = 1 << 20;
    let server = Server::start();
    server.mqsc("ALTER QLOCAL(DEV.QUEUE.1) DEFPSIST(YES)\nALTER QLOCAL(DEV.QUEUE.2) DEFPSIST(YES)").ok();
    server.put("DEV.QUEUE.2", "old").ok();
    fs::create_dir(server.data.join("exits")).and_then(|()| fs::write(server.data.join("exits/a"), "kept")).unwrap();
    let (committed, is_over) = (AtomicU64::new(0), AtomicBool::new(false));
    let mut connection = server.connect();
    let mut replace_until_over = || {
        let queue = connection.open(QUEUE, &OpenOptions::new().get().put()).unwrap();
        for number in (1u64..).take_while(|_| !is_over.load(Ordering::SeqCst)) {
            connection.get(&queue, &GetOptions::new().syncpoint()).unwrap();
            let message = Message::bytes(number.to_le_bytes().repeat(BYTES / 8));
            connection.put(&queue, &message, &PutOptions::new().syncpoint()).unwrap();
            connection.commit().unwrap();
            committed.store(number, Ordering::SeqCst);
        }
    };
    let back_up = || {
        let mut backups = Vec::new();
        // Until well after the first segment, with the old message, has been reclaimed.
        for round in 1..=6 {
            wait_until(|| committed.load(Ordering::SeqCst) >= 10 * round);
            let (least, copy) = (committed.load(Ordering::SeqCst), server.scratch(&round.to_string()));
            let outcome = tool(&["backup"], Some(&copy), &server.data);
            backups.push((least, copy, outcome));
        }
        backups
    };
    let backups = std::thread::scope(|scope| {
        scope.spawn(&mut replace_until_over);
        let backups = scope.spawn(back_up).join();
        is_over.store(true, Ordering::SeqCst);
        backups.unwrap()
    });
    assert!(!server.data.join("log/000000000001.log").exists());
    for (least, copy, outcome) in backups {
        outcome.ok();
        assert_eq!(fs::read(copy.join("exits/a")).unwrap(), b"kept");
        let restored = Server::start_in(&copy, &[]);
        assert_eq!(restored.read(&["get", "DEV.QUEUE.2"]), "old\n");
        let mut connection = restored.connect();
        let queue = connection.open(QUEUE, &OpenOptions::new().get()).unwrap();
        let message = connection.get(&queue, &GetOptions::new()).unwrap().unwrap();
        let number = u64::from_le_bytes(*message.data().first_chunk().unwrap());
        assert!(number >= least && message.data() == number.to_le_bytes().repeat(BYTES / 8), "{number} for {least}");
        assert!(connection.get(&queue, &GetOptions::new()).unwrap().is_none());
    }
}
