//! A replica's data folder: as a release left it, copied, and damaged under a leader.

use std::os::unix::fs::FileExt;

use super::*;
use crate::harness::Server;

#[test]
fn a_stored_group_opens_and_undoes_what_its_leader_never_committed() {
    let mut group = Group::new();
    for node in &group.0 {
        let stored = format!("{}/../../tests/formats/replica-1/{}", env!("CARGO_MANIFEST_DIR"), node.name);
        fs::create_dir(node.data()).unwrap();
        finish(Command::new("cp").args(["-R", &stored]).arg(node.data().join("log")), "").ok();
    }
    group.0[0].run("run --dev --replica b --peers a=127.0.0.1:1,b=127.0.0.1:2,c=127.0.0.1:3").fails(1, &["replica a"]);

    [1, 2].into_iter().for_each(|node| group.start(node, ""));
    assert_eq!(group.browse(), "one\ntwo\n");
    group.start(0, "");
    group.switch_over_to(0);

    assert_eq!(group.browse(), "one\ntwo\n");
    assert!(!group.0[0].log().contains("snapshot"));
}

#[test]
fn a_leader_that_finds_damage_stands_aside_and_its_copies_are_single_nodes() {
    let mut group = Group::started();
    group.put("precious");
    // A new leader has no bodies in memory.
    let leader = (group.leader() + 1) % 3;
    group.switch_over_to(leader);
    group.await_sync();
    let node = &mut group.0[leader];
    node.run("backup copy").ok();
    assert_eq!(Server::start_in(&node.home.path().join("copy"), &[]).read(&["get", QUEUE]), "precious\n");

    let path = node.data().join("log/000000000001.log");
    let at = memchr::memmem::find(&fs::read(&path).unwrap(), b"precious").unwrap();
    File::options().write(true).open(path).unwrap().write_all_at(b"P", at as u64).unwrap();
    node.run(&format!("browse {QUEUE} --connect {}:{CLIENT_PORT}", node.host)).fails(1, &["2009"]);

    assert_eq!(node.process.take().unwrap().0.wait().unwrap().code(), Some(1));
    assert!(node.data().join("log.damaged").exists());
    assert_eq!(group.browse(), "precious\n");
    let other = &mut group.0[(leader + 1) % 3];
    other.kill();
    other.run("store salvage rescued").ok();
    assert_eq!(Server::start_in(&other.home.path().join("rescued"), &[]).read(&["get", QUEUE]), "precious\n");
}

#[test]
fn a_leader_that_loses_its_quorum_stops_its_services() {
    let mut group = Group::started();
    let leader = group.leader();
    group.mqsc(
        "DEFINE SERVICE(JOB) CONTROL(QMGR) STARTCMD('/bin/true') STOPCMD('/bin/mkdir') STOPARG('stopped')
         START SERVICE(JOB)",
    );

    [1, 2].into_iter().for_each(|step| group.0[(leader + step) % 3].kill());

    wait_until(|| group.0[leader].home.path().join("stopped").exists());
    wait_until(|| group.0[leader].run("dspmq").out.contains("STATUS(Replica)"));
}
