//! `run` and `mqsc`: starting, stopping, and what survives.

use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;

use client::{GetOptions, Message, OpenOptions, PutOptions};
use rustix::process::{Pid, Signal, kill_process};
use tempfile::tempdir;

use crate::harness::{QUEUE, Server, finish, quaymaster, run_command, wait_until};

#[test]
fn sigkill_keeps_definitions_and_committed_persistent_messages() {
    let data = tempdir().unwrap();
    let server = Server::start_in(data.path(), &[]);
    server.mqsc("DEFINE QLOCAL(KEEP) DEFPSIST(YES) DESCR('Still here')").ok();
    server.put("KEEP", "taken\nheld\nwaiting\n").ok();
    server.put(QUEUE, "not persistent").ok();
    assert_eq!(server.read(&["get", "KEEP", "--count", "1"]), "taken\n");
    let mut connection = server.connect();
    let queue = connection.open("KEEP", &OpenOptions::new().put().get()).unwrap();
    connection.get(&queue, &GetOptions::new().syncpoint()).unwrap().unwrap();
    connection.put(&queue, &Message::text("uncommitted"), &PutOptions::new().syncpoint()).unwrap();
    drop(server);

    let server = Server::start_in(data.path(), &[]);
    assert!(server.mqsc("DISPLAY QLOCAL(KEEP) DESCR").ok().contains("DESCR(Still here)"));
    assert_eq!(server.read(&["get", "KEEP"]), "held\nwaiting\n");
    assert_eq!(server.read(&["get", QUEUE]), "");
}

#[test]
fn sigterm_ends_it_cleanly_with_an_application_connected() {
    let mut server = Server::start();
    let _connection = server.connect();
    kill_process(Pid::from_child(&server.process.0), Signal::TERM).unwrap();
    assert_eq!(server.process.0.wait().unwrap().code(), Some(0));
    assert!(server.log().contains("ended cleanly"));
}

#[test]
fn a_folder_serves_one_process_and_one_name() {
    let data = tempdir().unwrap();
    let server = Server::start_in(data.path(), &[]);
    finish(&mut run_command(data.path(), &[]), "").fails(1, &["in use by another"]);
    server.mqsc("DISPLAY QMGR").ok();
    drop(server);
    finish(&mut run_command(data.path(), &["--name", "QM2"]), "").fails(1, &["--name QM1"]);
}

#[test]
fn in_memory_keeps_nothing() {
    let data = tempdir().unwrap();
    let server = Server::start_in(data.path(), &["--in-memory"]);
    server.mqsc("ALTER QLOCAL(DEV.QUEUE.1) DEFPSIST(YES)").ok();
    server.put(QUEUE, "gone").ok();
    drop(server);
    assert!(!data.path().join("log").exists());
    assert_eq!(Server::start_in(data.path(), &["--in-memory"]).read(&["get", QUEUE]), "");
}

#[test]
fn scripts_apply_in_order_on_every_start_and_their_errors_stop_it() {
    let folder = tempdir().unwrap();
    let script = |name: &str, text: &str| {
        fs::write(folder.path().join(name), text).unwrap();
        format!("--mqsc={}", folder.path().join(name).display())
    };
    let data = folder.path().join("data");
    let first = script("first.mqsc", "\u{feff}* queues\r\ndefine qlocal(a) +\r\n defpsist(yes)\r\n");
    let second = script("second.mqsc", "ALTER QLOCAL(A) MAXDEPTH(9)");
    for expected in ["m\n", "m\nm\n"] {
        let server = Server::start_in(&data, &[&first, &second]);
        assert!(server.mqsc("DISPLAY QLOCAL(A)").ok().contains("MAXDEPTH(9)"));
        server.put("A", "m").ok();
        assert_eq!(server.read(&["browse", "A"]), expected);
    }
    let start = |argument: &str| finish(&mut run_command(&data, &[argument]), "");
    start(&script("typo.mqsc", "DEFINE QL(B)\nDEFINE QL(C) MAXDEPHT(1)")).fails(1, &["typo.mqsc, line 2", "MAXDEPHT"]);
    start(&script("missing.mqsc", "\nALTER QL(B) MAXDEPTH(1)")).fails(1, &["missing.mqsc, line 2", "not defined"]);
    start(&format!("{first}.absent")).fails(1, &["cannot read MQSC file"]);
}

#[test]
fn mqsc_exits_as_runmqsc_does() {
    let server = Server::start();
    assert!(server.mqsc("DEFINE QL(A)\nEND\nnonsense").ok().contains("One MQSC command read."));
    server.mqsc("DEFINE QL(A)\nDEFINE QL(B)").fails(10, &["AMQ8150E", "AMQ8006I"]);
    server.mqsc("DEFINE QL(").fails(10, &["AMQ8405I", "line 1"]);
    finish(quaymaster(&["mqsc", "--data"]).arg(server.scratch("none")), "").fails(20, &["cannot reach"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_data_path_may_be_longer_than_a_socket_address() {
    let folder = tempdir().unwrap();
    let server = Server::start_in(&folder.path().join("a".repeat(200)).join("b c".repeat(70)), &[]);
    assert!(server.mqsc("DISPLAY QMGR").ok().contains("QMNAME(QM1)"));
}

#[test]
fn a_bad_segment_closes_only_its_own_connection() {
    let server = Server::start();
    let mut bystander = server.connect();
    let short_offer = [b"TSH \0\0\0\x1c\x01\x01".as_slice(), &[0; 18]].concat();
    let cases = [
        (b"GET / HTTP/1.1\r\n\r\n".as_slice(), "not speaking the MQ protocol"),
        (b"TSH \x7f\xff\xff\xff", "declares 2147483647 bytes"),
        (b"TSH \0\0\0\x01", "declares 1 bytes"),
        (&short_offer, "is malformed"),
    ];
    for (bytes, reason) in cases {
        let mut socket = TcpStream::connect(&server.address).unwrap();
        socket.write_all(bytes).and_then(|()| socket.read_to_end(&mut Vec::new())).unwrap();
        wait_until(|| server.log().contains(reason));
        bystander.commit().unwrap();
    }
}

#[test]
fn disk_space_is_reclaimed_while_running_despite_an_old_message() {
    let data = tempdir().unwrap();
    let server = Server::start_in(data.path(), &[]);
    server.mqsc("DEFINE QLOCAL(OLD) DEFPSIST(YES)").ok();
    server.put("OLD", "oldest").ok();
    let mut connection = server.connect();
    let queue = connection.open(QUEUE, &OpenOptions::new().put().get()).unwrap();
    let message = Message::bytes(vec![1; 2 << 20]).with_persistence(true);
    for _ in 0..48 {
        connection.put(&queue, &message, &PutOptions::new()).unwrap();
        connection.get(&queue, &GetOptions::new()).unwrap().unwrap();
    }
    let sizes = || fs::read_dir(data.path().join("log")).unwrap().filter_map(|file| file.ok()?.metadata().ok());
    let reserve_bytes = 32 << 20;
    wait_until(|| sizes().map(|file| file.len()).sum::<u64>() < reserve_bytes + (56 << 20));
    drop(server);
    assert_eq!(Server::start_in(data.path(), &[]).read(&["get", "OLD"]), "oldest\n");
}
