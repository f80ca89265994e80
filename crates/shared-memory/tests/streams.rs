//! Both ends of the stream, in one process.
#![cfg(target_os = "linux")]
#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "these tests use real threads and sockets")]

use std::fs::File;
use std::io::{ErrorKind, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::time::Duration;

use quaymaster_shared_memory::{Denial, Rings, Stream, deny, receive, welcome};

fn pair() -> (Stream, Stream) {
    let (near, far) = UnixStream::pair().unwrap();
    // A lost wake-up fails the test, rather than hanging it.
    [&near, &far].iter().for_each(|socket| socket.set_read_timeout(Some(Duration::from_secs(60))).unwrap());
    let server = Stream::new(welcome(near.as_fd()).unwrap(), near);
    let memory = receive(far.as_fd()).unwrap().unwrap();
    (server, Stream::new(Rings::attach(memory.as_fd()).unwrap(), far))
}

#[test]
fn pieces_of_any_length_come_back_whole_whether_the_peer_lingers_or_sleeps() {
    let (mut server, mut application) = pair();
    let echo = std::thread::spawn(move || {
        let mut length = [0; 8];
        while server.read_exact(&mut length).is_ok() {
            let mut piece = vec![0; usize::from_le_bytes(length)];
            server.read_exact(&mut piece).and_then(|()| server.write_all(&piece)).unwrap();
        }
    });
    let (mut random, mut source) = (fastrand::Rng::with_seed(11), vec![0; 300_000]);
    random.fill(&mut source);
    for _ in 0..2000 {
        let longest = if random.u8(..20) == 0 { 200_000 } else { 3000 };
        let piece = &source[random.usize(..100_000)..][..random.usize(..longest)];
        application.write_all(&piece.len().to_le_bytes()).and_then(|()| application.write_all(piece)).unwrap();
        let mut echoed = vec![0; piece.len()];
        application.read_exact(&mut echoed).unwrap();
        assert!(echoed == piece);
        if random.bool() {
            std::thread::sleep(Duration::from_micros(random.u64(..40)));
        }
    }
    drop(application);
    echo.join().unwrap();
}

#[test]
fn what_was_written_before_a_peers_end_is_still_read() {
    let (mut server, mut application) = pair();
    server.write_all(b"farewell").unwrap();
    drop(server);
    let mut heard = String::new();
    application.read_to_string(&mut heard).unwrap();
    assert_eq!(heard, "farewell");
    assert_eq!(application.write_all(&[0; 100_000]).unwrap_err().kind(), ErrorKind::BrokenPipe);
}

#[test]
fn memory_that_could_shrink_is_not_mapped() {
    let length = File::from(Rings::create().unwrap().1).metadata().unwrap().len();
    let unsealed = File::from(rustix::fs::memfd_create("unsealed", rustix::fs::MemfdFlags::CLOEXEC).unwrap());
    unsealed.set_len(length).unwrap();
    assert!(Rings::attach(unsealed.as_fd()).unwrap_err().to_string().contains("not sealed"));
}

#[test]
fn a_denial_or_an_unknown_layout_is_reported() {
    let (mut near, far) = UnixStream::pair().unwrap();
    deny(near.as_fd(), Denial::TooManyConnections);
    assert_eq!(receive(far.as_fd()).unwrap().unwrap_err(), Denial::TooManyConnections);
    near.write_all(&[2]).unwrap();
    assert!(receive(far.as_fd()).unwrap_err().to_string().contains("layout 2"));
}
