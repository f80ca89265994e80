//! Nothing is settled before it is durable, and nothing unsettled is lost.

use quaymaster_amqp::types::code;

use crate::frames::*;
use crate::rig::Rig;

const NOTHING: [&str; 0] = [];

/// Link 0 sends to queue A, and link 1 has been sent its three messages.
fn with_three_deliveries(mut rig: Rig) -> Rig {
    rig.send(&[start(), sender(0, "A"), receiver(1, "A")].concat());
    (0..3).for_each(|id| _ = rig.send(&transfer(0, id, &durable("text"))));
    assert_eq!(rig.send(&credit(1, 0, 3, false)), ["transfer 0", "transfer 1", "transfer 2"]);
    rig
}

#[test]
fn a_message_is_accepted_once_it_is_durable_and_shares_the_frame() {
    let mut rig = Rig::new();
    assert_eq!(rig.send(&[start(), sender(0, "A")].concat()), ["header", "open", "begin", "attach", "flow"]);
    rig.syncs = false;
    let messages = [0, 1, 2].map(|id| transfer(0, id, &durable("text")));
    assert_eq!(rig.send(&[messages.concat(), detach(0)].concat()), NOTHING);
    assert_eq!(rig.sync(), ["disposition 0-2 accepted", "detach"]);
    assert_eq!(rig.depth("A"), 3);
}

#[test]
fn only_a_temporary_queue_takes_a_durable_message_as_non_persistent() {
    let mut rig = Rig::new();
    rig.administer("DEFINE BUS(B) TYPE(LOCAL)\nDEFINE BUSDEST(FAST) TYPE(QUEUE) MAXREL(EXPRESS)");
    let dynamic = list(code::TARGET, |out| out.null().null().null().null().boolean(true));
    rig.send(&[start(), attach(0, false, &dynamic), sender(1, "FAST")].concat());
    rig.syncs = false;
    assert_eq!(rig.send(&transfer(0, 0, &durable("text"))), ["disposition 0-0 accepted"]);
    assert_eq!(rig.send(&transfer(1, 1, &durable("text"))), ["disposition 1-1 rejected amqp:not-allowed"]);
    assert_eq!(rig.depth("FAST"), 0);
}

#[test]
fn an_outcome_is_settled_once_it_is_durable() {
    // With no cache, a rejected message's body must first be read.
    let mut rig = with_three_deliveries(Rig::with(|config| config.cache_bytes = 0));
    rig.syncs = false;
    assert_eq!(rig.send(&disposition(0, 0, false, &outcome(code::ACCEPTED))), NOTHING);
    assert_eq!(rig.sync(), ["disposition 0-0 accepted"]);
    assert_eq!(rig.send(&disposition(1, 1, false, &outcome(code::REJECTED))), NOTHING);
    assert_eq!(rig.sync(), ["disposition 1-1 rejected"]);
    assert_eq!(rig.send(&[disposition(2, 2, true, &outcome(code::ACCEPTED)), bare(code::CLOSE)].concat()), NOTHING);
    assert_eq!(rig.sync(), ["close"]);
    assert_eq!((rig.depth("A"), rig.depth("DEAD")), (0, 1));
}

#[test]
fn a_commit_is_answered_once_it_is_durable() {
    let mut rig = with_three_deliveries(Rig::new());
    assert_eq!(rig.send(&[coordinator(2), declare(2, 3)].concat()), ["attach", "flow", "disposition 3-3 declared"]);
    rig.syncs = false;
    let settle = disposition(0, 2, false, &within(1, &outcome(code::ACCEPTED)));
    assert_eq!(rig.send(&[settle, discharge(2, 4, 1, false)].concat()), NOTHING);
    assert_eq!(rig.sync(), ["disposition 0-2 accepted", "disposition 4-4 accepted"]);
    assert_eq!(rig.send(&discharge(2, 5, 1, false)), ["disposition 5-5 rejected amqp:transaction:unknown-id"]);
    assert_eq!(rig.depth("A"), 0);
}

#[test]
fn a_commit_shares_its_write_with_the_answers_to_its_puts_and_to_the_next_declare() {
    let mut rig = Rig::new();
    rig.send(&[start(), sender(0, "A"), coordinator(1), declare(1, 0)].concat());
    rig.syncs = false;
    let put = |id| piece(0, id, &within(1, NULL), false, false, &durable("text"));
    assert_eq!(rig.send(&put(1)), ["disposition 1-1 accepted"]);
    assert_eq!(rig.send(&[put(2), discharge(1, 3, 1, false), declare(1, 4)].concat()), NOTHING);
    assert_eq!(rig.sync(), ["disposition 4-4 declared", "disposition 2-2 accepted", "disposition 3-3 accepted"]);
    assert_eq!(rig.depth("A"), 2);
}

#[test]
fn every_ending_gives_unsettled_deliveries_back() {
    let accepted = outcome(code::ACCEPTED);
    let undecided = [coordinator(2), declare(2, 3), disposition(0, 1, true, &within(1, &accepted))].concat();
    let endings = [
        Vec::new(),
        detach(1),
        bare(code::END),
        bare(code::CLOSE),
        b"not a frame".to_vec(),
        disposition(0, 2, true, NULL),
        disposition(0, 2, true, &within(9, &accepted)),
        undecided.clone(),
        [undecided, detach(2), detach(1)].concat(),
    ];
    for ending in endings {
        let mut rig = with_three_deliveries(Rig::new());
        rig.send(&ending);
        rig.lose();
        assert_eq!(rig.depth("A"), 3, "{}", ending.escape_ascii());
    }
}

#[test]
fn a_rejected_message_with_nowhere_to_go_rests_and_returns() {
    let mut rig = with_three_deliveries(Rig::new());
    rig.administer("ALTER QMGR DEADQ(' ')");
    assert_eq!(
        rig.send(&[disposition(0, 0, true, &outcome(code::REJECTED)), credit(1, 3, 1, false)].concat()),
        NOTHING
    );
    assert_eq!(rig.wait_until(5000), ["transfer 3"]);
}

#[test]
fn a_transaction_past_maxumsgs_or_with_a_bad_message_commits_nothing() {
    for bad in [durable("third"), b"\xff".to_vec()] {
        let mut rig = Rig::new();
        rig.administer("ALTER QMGR MAXUMSGS(2)");
        rig.send(&[start(), sender(0, "A"), coordinator(1), declare(1, 0)].concat());
        let put = |id, message: &[u8]| piece(0, id, &within(1, NULL), false, false, message);
        let frames =
            rig.send(&[put(1, &durable("")), put(2, &durable("")), put(3, &bad), discharge(1, 4, 1, false)].concat());
        assert_eq!(frames.last().unwrap(), "disposition 4-4 rejected amqp:transaction:rollback");
        assert_eq!(rig.depth("A"), 0);
    }
}

#[test]
fn the_peers_window_and_frame_size_hold_transfers_back() {
    let mut rig = Rig::new();
    rig.send(&[AMQP_HEADER, &open(512, 0), &begin(0), &sender(0, "A"), &receiver(1, "A")].concat());
    rig.send(&[transfer(0, 0, &durable(&"x".repeat(900))), transfer(0, 1, &durable("short"))].concat());
    let flow = list(code::FLOW, |out| out.uint(0).uint(0).uint(0).uint(9).uint(1).uint(0).uint(5).null().boolean(true));
    assert_eq!(rig.send(&framed(&flow)), NOTHING);
    assert_eq!(rig.send(&window(0, 2)), ["transfer 0 more", "transfer 0 more"]);
    assert_eq!(rig.send(&window(2, 9)), ["transfer 0", "transfer 1", "flow drained at 5"]);
}

#[test]
fn an_aborted_or_long_message_costs_only_itself() {
    let mut rig = Rig::new();
    rig.send(&[start(), sender(0, "A")].concat());
    let half = piece(0, 1, NULL, true, false, &[0; 60_000]);
    let aborted = [piece(0, 0, NULL, true, false, &durable("half")), piece(0, 0, NULL, false, true, &[])].concat();
    let frames =
        rig.send(&[aborted, half.clone(), half, transfer(0, 1, &[]), transfer(0, 2, &durable("whole"))].concat());
    assert_eq!(frames, ["disposition 1-1 rejected amqp:link:message-size-exceeded", "disposition 2-2 accepted"]);
    assert_eq!(rig.depth("A"), 1);
}

#[test]
fn time_outs() {
    let mut rig = Rig::new();
    rig.send(SASL_HEADER);
    assert_eq!((rig.wait_until(29_999), rig.wait_until(30_000)), (vec![], vec!["sasl-outcome 4".to_owned()]));

    let mut rig = Rig::new();
    assert_eq!(rig.send(&[SASL_HEADER, &sasl("ANONYMOUS", b"")].concat()), ["header", "sasl", "sasl-outcome 0"]);
    assert_eq!(rig.wait_until(1_000_000), NOTHING);
    rig.send(&[AMQP_HEADER, &open(512, 2000)].concat());
    rig.connection.handle_heard();
    assert_eq!(rig.connection.poll_timeout_ms(), Some(1_001_000));
    assert_eq!(rig.wait_until(1_001_000), ["heartbeat"]);
    assert_eq!(rig.wait_until(1_120_000), ["close amqp:resource-limit-exceeded"]);
}
