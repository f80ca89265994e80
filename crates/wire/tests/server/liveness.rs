//! Heartbeats and time-outs. The channel's HBINT is ten seconds.

use mqi::{GetOptions, OpenOptions};
use quaymaster_wire::ProtocolError;

use crate::rig::Rig;
use crate::segments::*;

const DAY_MS: u64 = 86_400_000;

fn rig_after(traffic: &[Vec<u8>]) -> Rig {
    let mut rig = Rig::new();
    rig.send(&traffic.concat());
    rig
}

fn waiting_get() -> Vec<Vec<u8>> {
    vec![PLAIN.start(), PLAIN.open(&["A"], "", OpenOptions::INPUT_SHARED), PLAIN.get(2, GetOptions::WAIT, 10)]
}

fn assert_asked_at(rig: &mut Rig, ms: u64) {
    assert!(rig.wait_until(ms - 1).is_empty());
    let sent: Vec<_> = rig.wait_until(ms).iter().map(|segment| (segment.kind, segment.flags)).collect();
    assert_eq!(sent, [(HEARTBEAT, CONFIRM)]);
}

fn assert_dropped_at(rig: &mut Rig, ms: u64) {
    rig.wait_until(ms - 1);
    assert_eq!(rig.error, None);
    assert_eq!(rig.wait_until(ms).last().map(|segment| segment.kind), Some(STATUS));
    assert!(matches!(rig.error, Some(ProtocolError::Silent { .. })));
    rig.close();
}

#[test]
fn a_socket_has_thirty_seconds_to_connect_however_much_it_says() {
    let chatter = PLAIN.segment(HEARTBEAT, CONFIRM, |_| {});
    for (first, later) in [(vec![], vec![]), (b"TSH".to_vec(), b" ".to_vec()), (PLAIN.offer(10), chatter)] {
        let mut rig = rig_after(&[first]);
        rig.wait_until(29_000);
        rig.send(&later);
        assert_dropped_at(&mut rig, 30_000);
    }
}

#[test]
fn a_peer_lives_for_as_long_as_it_answers() {
    for (peer, traffic) in [(SHARED, vec![SHARED.start()]), (PLAIN, waiting_get())] {
        let mut rig = rig_after(&traffic);
        for beat in 1..=10 {
            assert_asked_at(&mut rig, beat * 10_000);
            assert!(rig.send(&peer.segment(HEARTBEAT, 0, |_| {})).is_empty());
        }
        assert_asked_at(&mut rig, 110_000);
        assert_dropped_at(&mut rig, 120_000);
    }
}

#[test]
fn a_reply_on_an_unshared_socket_waits_for_the_heartbeats_answer() {
    let mut rig = rig_after(&waiting_get());
    assert_asked_at(&mut rig, 10_000);
    rig.administer("ALTER QLOCAL(A) GET(DISABLED)");
    assert!(rig.read().is_empty());
    assert_eq!(rig.send(&PLAIN.segment(HEARTBEAT, 0, |_| {})).len(), 1);
}

#[test]
fn the_longer_interval_wins_and_the_answer_has_from_five_to_sixty_seconds() {
    for (channel, client, asked_ms, dropped_ms) in
        [(1, 1, 1000, 6000), (10, 20, 20_000, 40_000), (300, 300, 300_000, 360_000)]
    {
        let mut rig = Rig::new();
        rig.administer(&format!("ALTER CHANNEL(APP) CHLTYPE(SVRCONN) HBINT({channel})"));
        rig.send(&[SHARED.offer(client), SHARED.connect()].concat());
        assert_asked_at(&mut rig, asked_ms);
        assert_dropped_at(&mut rig, dropped_ms);
    }
}

#[test]
fn any_traffic_puts_off_the_heartbeat() {
    let mut rig = rig_after(&[SHARED.start()]);
    rig.wait_until(9000);
    let answers = rig.send(&SHARED.segment(HEARTBEAT, CONFIRM, |_| {}));
    assert_eq!((answers[0].kind, answers[0].flags), (HEARTBEAT, 0));
    assert_asked_at(&mut rig, 19_000);
}

#[test]
fn a_peer_that_would_not_answer_is_not_asked() {
    for traffic in [vec![PLAIN.start()], vec![SHARED.offer(0), SHARED.connect()]] {
        let mut rig = rig_after(&traffic);
        assert!(rig.wait_until(DAY_MS).is_empty());
        assert!(rig.channel.has_connections());
    }
}

#[test]
fn only_a_socket_that_has_connected_may_send_without_limit() {
    let chatter = PLAIN.segment(HEARTBEAT, 0, |out| {
        out.fill(0, 32_000);
    });
    for (first, error) in [(PLAIN.offer(10), Some(ProtocolError::Unadmitted(256 * 1024))), (PLAIN.start(), None)] {
        let mut rig = rig_after(&[first, chatter.repeat(8)]);
        assert_eq!(rig.error, None);
        rig.send(&chatter);
        assert_eq!(rig.error, error);
    }
}
