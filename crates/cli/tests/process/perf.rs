//! `quaymaster perf`

use client::{Message, OpenOptions, PutOptions};
use serde_json::Value;

use crate::harness::{Outcome, QUEUE, Server, finish, quaymaster};

const REPLIES: &str = "DEV.QUEUE.2";

fn perf(server: &Server, arguments: &str) -> Outcome {
    let arguments: Vec<_> = ["perf", "--warm-up", "0s"].into_iter().chain(arguments.split(' ')).collect();
    finish(&mut server.command(&arguments), "")
}

/// A busy machine may finish no round trip in a short window.
fn figures(run: impl Fn(&str) -> Outcome) -> Value {
    let mut outcomes = ["200ms", "2s", "20s"].into_iter().map(run);
    let outcome = outcomes.find(|outcome| !outcome.err.contains("no round trip ended")).unwrap();
    serde_json::from_str(&outcome.ok()).unwrap()
}

/// Makes a queue that gets a copy of each message that is put on `queue`.
fn watch(server: &Server, queue: &str) {
    server.mqsc(&format!("DEF QL({queue}.COPY) MAXDEPTH(999999999)\nALTER QL({queue}) STREAMQ({queue}.COPY)")).ok();
}

/// How many puts a watched queue has seen since the last time of asking.
fn puts(server: &Server, queue: &str) -> u64 {
    let report = server.mqsc(&format!("DISPLAY QLOCAL({queue}.COPY) CURDEPTH\nCLEAR QLOCAL({queue}.COPY)")).ok();
    report.split("CURDEPTH(").nth(1).unwrap().split(')').next().unwrap().parse().unwrap()
}

#[test]
fn every_round_trip_passes_through_both_queues_and_other_messages_stay() {
    let server = Server::start();
    let mut connection = server.connect();
    for name in [QUEUE, REPLIES] {
        let queue = connection.open(name, &OpenOptions::new().put()).unwrap();
        connection.put(&queue, &Message::text("not ours"), &PutOptions::new()).unwrap();
        watch(&server, name);
    }
    for flags in ["--size 0", "--persistent --size 70000", "--rate 50"] {
        let figures = figures(|time| perf(&server, &format!("{QUEUE} {REPLIES} --json --duration {time} {flags}")));
        let requests = puts(&server, QUEUE);
        assert!((1..=requests).contains(&figures["roundTrips"].as_u64().unwrap()), "{requests} {figures}");
        assert_eq!(puts(&server, REPLIES), requests);
        let [least, most] = ["min", "max"].map(|name| figures["milliseconds"][name].as_f64().unwrap());
        assert!(0.0 < least && least <= most, "{figures}");
        assert_eq!(figures["ownStallMilliseconds"].is_f64(), flags.contains("--rate"), "{figures}");
    }
    for name in [QUEUE, REPLIES] {
        assert_eq!(server.read(&["get", name]), "not ours\n");
    }
    assert!(!server.log().contains("lost the connection"), "{}", server.log());
}

#[test]
fn it_connects_through_shared_memory() {
    let server = Server::start();
    watch(&server, REPLIES);
    let figures = figures(|time| {
        let mut command = quaymaster(&["perf", QUEUE, REPLIES, "--json", "--warm-up", "0s", "--duration", time]);
        finish(command.args(["--requesters", "2", "--data"]).arg(&server.data), "")
    });
    assert!((1..=puts(&server, REPLIES)).contains(&figures["roundTrips"].as_u64().unwrap()), "{figures}");
}

#[test]
fn pairs_are_numbered_from_zero() {
    let server = Server::start();
    server.mqsc("DEF QL(DEV.A.0)\nDEF QL(DEV.A.1)\nDEF QL(DEV.B.0)\nDEF QL(DEV.B.1)").ok();
    watch(&server, "DEV.B.1");
    figures(|time| perf(&server, &format!("DEV.A DEV.B --pairs 2 --json --duration {time}")));
    assert!(puts(&server, "DEV.B.1") > 0);
    perf(&server, "DEV.A DEV.B --pairs 3").fails(1, &["DEV.A.2", "2085", "DEFINE QLOCAL"]);
}

#[test]
fn what_cannot_be_measured_is_refused() {
    let server = Server::start();
    let refused = |flags: &str| perf(&server, &format!("{QUEUE} {REPLIES} {flags}"));
    refused("--requesters 10001").fails(2, &["1..=10000"]);
    refused("--rate 0").fails(2, &["--rate"]);
    refused("--duration 0s").fails(1, &["--duration"]);
    refused("--duration 25h").fails(1, &["24h"]);
    refused("--server-pid 0").fails(1, &["check --server-pid"]);
    server.mqsc(&format!("ALTER QLOCAL({REPLIES}) PUT(DISABLED)")).ok();
    refused("--duration 1h").fails(1, &["MQPUT failed on DEV.QUEUE.2", "2051"]);
}
