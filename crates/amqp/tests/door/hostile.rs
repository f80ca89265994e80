//! No input panics the door, or costs it much.

use quaymaster_amqp::types::code;

use crate::frames::*;
use crate::rig::Rig;
use crate::sessions;

#[test]
fn a_fault_closes_the_connection_and_says_why() {
    let many_links: Vec<_> = (0..4097).flat_map(|handle| sender(handle, "")).collect();
    let cases: [(&[u8], &str); 9] = [
        (b"\xff\xff\xff\xff\x02\0\0\0", "amqp:connection:framing-error"),
        (b"\0\0\0\x08\x01\0\0\0", "amqp:connection:framing-error"),
        (&framed(b"\0\x53\x12\xd0\xff\xff\xff\xff"), "amqp:decode-error"),
        (&framed(b"\0\x53\x12\xd0\0\0\0\x04\xff\xff\xff\xff"), "amqp:decode-error"),
        (&begin(1), "amqp:illegal-state"),
        (&sasl("PLAIN", b""), "amqp:illegal-state"),
        (&transfer(7, 0, b""), "amqp:session:unattached-handle"),
        (&[sender(0, "A"), sender(0, "A")].concat(), "amqp:session:handle-in-use"),
        (&many_links, "amqp:resource-limit-exceeded"),
    ];
    for (bytes, condition) in cases {
        let mut rig = Rig::new();
        assert_eq!(rig.send(&[&start(), bytes].concat()).last().unwrap(), &format!("close {condition}"));
        assert_eq!(rig.connection.fault().unwrap().condition, condition);
    }
}

#[test]
fn a_stranger_is_turned_away_early() {
    let cases: [(&[u8], &[&str]); 6] = [
        (b"GET / HTTP/1.1\r\n", &["header"]),
        (b"AMQP\0\0\x09\x01", &["header"]),
        (&[SASL_HEADER, b"\0\x01\0\0\x02\x01\0\0"].concat(), &["header", "sasl", "sasl-outcome 1"]),
        (&[SASL_HEADER, &sasl("EXTERNAL", b"mqm")].concat(), &["header", "sasl", "sasl-outcome 1"]),
        (&[SASL_HEADER, &sasl("PLAIN", b"mqm\0app\0secret")].concat(), &["header", "sasl", "sasl-outcome 1"]),
        (&[AMQP_HEADER, &open(512, 1)].concat(), &["header", "open", "close amqp:invalid-field"]),
    ];
    for (bytes, answer) in cases {
        let mut rig = Rig::new();
        assert_eq!(rig.send(bytes), answer);
        assert!(!rig.connection.fault().unwrap().description.contains("secret"));
    }
}

#[test]
fn depth_and_counts_are_only_claims() {
    let described_again = [b"\0\x53\x77".repeat(30_000), NULL.to_vec()].concat();
    let nested = (0..5000).fold(NULL.to_vec(), |inner, _| encode(|out| out.list(|out| out.encoded(&inner))));
    let billions_of_nulls = b"\0\x53\x77\xf0\0\0\0\x05\xff\xff\xff\xff\x40";
    let mut rig = Rig::new();
    rig.send(&[start(), sender(0, "A"), receiver(1, "A"), credit(1, 0, 9, false)].concat());
    for (id, body) in
        [&described_again[..], &[b"\0\x53\x77", &nested[..]].concat(), billions_of_nulls].iter().enumerate()
    {
        let frames = rig.send(&transfer(0, id as u32, body));
        assert!(frames.contains(&format!("transfer {id}")), "{frames:?}");
    }
    assert_eq!(rig.send(&disposition(1, 0, false, &outcome(code::ACCEPTED))), ["disposition 1-0 accepted"]);
    assert_eq!(rig.depth("A"), 0);
}

#[test]
fn damaged_conversations_leave_nothing_behind() {
    let mut random = fastrand::Rng::with_seed(10);
    for session in sessions::all() {
        assert!(sessions::run(&session));
        for _ in 0..40 {
            let mut damaged = session.clone();
            for _ in 0..random.usize(1..4) {
                let any = random.u8(..);
                damaged[random.usize(100..session.len())] = random.choice([0, 1, 0x40, 0x41, 0xff, any]).unwrap();
            }
            sessions::run(&damaged);
        }
    }
}
