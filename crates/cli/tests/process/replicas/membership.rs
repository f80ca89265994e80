//! Founding a group, replacing its nodes, and leaving it.

use rustix::process::Signal;

use super::*;
use crate::harness::Server;

fn damage_log(node: &Node) {
    let files = fs::read_dir(node.data().join("log")).unwrap().map(|entry| entry.unwrap().path());
    let mut damaged = 0;
    for path in files.filter(|path| path.extension().is_some_and(|extension| extension == "log")) {
        let mut bytes = fs::read(&path).unwrap();
        if let Some(at) = memchr::memmem::find(&bytes, b"before the damage") {
            bytes[at] ^= 1;
            fs::write(path, bytes).unwrap();
            damaged += 1;
        }
    }
    assert_ne!(damaged, 0);
}

#[test]
fn a_wiped_and_a_damaged_node_are_refilled_and_can_lead() {
    let mut group = Group::started();
    let leader = group.leader();
    let [wiped, damaged] = [1, 2].map(|step| (leader + step) % 3);
    group.0[wiped].kill();
    fs::remove_dir_all(group.0[wiped].data()).unwrap();
    group.put("before the damage");
    group.put("after it");
    group.start(wiped, "");
    group.switch_over_to(wiped);
    assert_eq!(group.browse(), "before the damage\nafter it\n");

    group.0[damaged].kill();
    damage_log(&group.0[damaged]);
    group.put("while it was down");
    group.start(damaged, "");
    group.switch_over_to(damaged);
    assert_eq!(group.browse(), "before the damage\nafter it\nwhile it was down\n");
    assert!(group.0[damaged].data().join("log.damaged").exists());
}

#[test]
fn a_single_node_becomes_a_group_and_another_of_its_nodes_a_single_node() {
    let mut group = Group::new();
    let single = Server::start_in(&group.0[1].data(), &[]);
    single.mqsc(&format!("ALTER QLOCAL({QUEUE}) DEFPSIST(YES)")).ok();
    single.put(QUEUE, "alone").ok();
    group.0[1].run("replica status").fails(1, &["holds a single node"]);
    assert!(group.0[1].run("dspmq -o nativeha").ok().ends_with(" ROLE(Not configured) INSTANCE() INSYNC() QUORUM()\n"));
    drop(single);

    [0, 1].into_iter().for_each(|node| group.start(node, ""));
    wait_until(|| group.0[1].run("replica status").out.contains("No node serves: waiting for replica c at 127."));
    group.0[1].run("replica status").fails(1, &[]);
    group.start(2, "");
    group.switch_over_to(2);
    group.put("together");
    group.0[2].run("replica switch-over d").fails(1, &["\"d\""]);
    group.0[0].run("replica switch-over").fails(1, &["lead"]);
    group.0[2].run("replica detach").fails(1, &["in use"]);

    let mut leader = group.0[2].process.take().unwrap();
    leader.signal(Signal::TERM);
    assert!(leader.0.wait().unwrap().success());
    assert_eq!(group.browse(), "alone\ntogether\n");
    group.0.iter_mut().for_each(Node::kill);
    group.0[2].run("run --dev --listen 127.0.0.1:0").fails(1, &["detach"]);
    group.0[2].run("replica detach").ok();
    assert_eq!(Server::start_in(&group.0[2].data(), &[]).read(&["get", QUEUE]), "alone\ntogether\n");
}
