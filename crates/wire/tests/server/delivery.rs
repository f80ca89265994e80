//! What a get returns when conversion changes a message's length, and how much waits for a peer that does not read.

use bytes::Buf;
use mqi::{GetOptions as G, Message, OpenOptions, PutOptions};

use crate::rig::Rig;
use crate::segments::*;

/// Places in the reply to a get.
const CCSID_AT: usize = 16 + 28;
const LENGTH_AT: usize = 16 + 364 + 112;

fn holding(message: &Message) -> Rig {
    let (mut rig, options) = (Rig::new(), OpenOptions::INPUT_SHARED | OpenOptions::BROWSE | OpenOptions::OUTPUT);
    rig.send(&[SHARED.start(), SHARED.open(&["A"], "", options)].concat());
    rig.send(&SHARED.put(2, message, PutOptions::empty(), 0));
    rig
}

#[test]
fn conversion_meets_the_end_of_the_buffer() {
    let (grows, mut shrinks) = (latin(*b"\xe9\xe9"), latin(*b"a\0b\0c\0"));
    shrinks.descriptor.ccsid = 1200;
    let (refuse, accept) = (G::empty(), G::ACCEPT_TRUNCATED_MSG);
    // The reason, the CCSID and the length in the reply, then its data.
    let cases = [
        (&grows, refuse, 4, [0, 1208, 4], "éé".as_bytes()),
        (&grows, refuse, 2, [2120, 819, 2], b"\xe9\xe9"),
        (&grows, accept, 2, [2079, 1208, 4], "é".as_bytes()),
        (&grows, refuse, 1, [2080, 819, 2], b"\xe9"),
        (&grows, accept, 0, [2079, 819, 2], b""),
        (&shrinks, refuse, 6, [0, 1208, 3], b"abc"),
        (&shrinks, accept, 2, [2079, 1208, 6], b"ab"),
        (&shrinks, accept, 5, [2079, 1208, 6], b"abc\0\0"),
    ];
    for (message, options, buffer_bytes, numbers, data) in cases {
        let reply = &holding(message).send(&SHARED.get(2, G::CONVERT | options, buffer_bytes))[0];
        let found = ([8, CCSID_AT, LENGTH_AT].map(|at| reply.integer(at)), &reply.payload[LENGTH_AT + 4..]);
        assert_eq!(found, (numbers, data), "{options:?} into {buffer_bytes} bytes");
    }
}

#[test]
fn replies_wait_for_a_peer_that_does_not_read() {
    const MESSAGE_BYTES: usize = 100_000;
    let count = 100;
    let window_bytes = (count * (364 + MESSAGE_BYTES)) as i32;
    let browse = SHARED.get(2, G::BROWSE_FIRST, MESSAGE_BYTES);
    // These fill the backlog, so that only the peer's reading can wake the server.
    let padded = |_| SHARED.call(0x8a, 0, |out| _ = out.fill(0, 4000));
    let cases = [
        (browse.repeat(count), 0x95),
        ([browse.repeat(count), (0..300).flat_map(padded).collect()].concat(), 0x95),
        (SHARED.request(2, G::BROWSE_FIRST, Asking::Waiting, 0, window_bytes), ASYNC_MESSAGE),
    ];
    for (requests, kind) in cases {
        let mut rig = holding(&latin(vec![b'x'; MESSAGE_BYTES]));
        rig.write(&requests);
        assert!(rig.channel.output().remaining() < (1 << 20) + 2 * MESSAGE_BYTES);
        assert_eq!(rig.read().iter().filter(|piece| piece.kind == kind && piece.is_first()).count(), count);
        rig.close();
    }
}

#[test]
fn a_pushed_message_leaves_the_next_segment_aligned() {
    for length in [1, 2, 3, 4, 9_001, 100_002] {
        let pieces =
            holding(&latin(vec![b'x'; length])).send(&SHARED.request(2, G::empty(), Asking::Waiting, 0, 1 << 20));
        let pieces: Vec<_> = pieces.iter().filter(|piece| piece.kind == ASYNC_MESSAGE).collect();
        assert!(pieces.iter().all(|piece| piece.payload.len().is_multiple_of(4)), "{length} bytes");
        assert_eq!(pieces.iter().map(|piece| piece.integer(16) as usize).sum::<usize>(), length);
    }
}
