//! A group of containers, set up as for IBM's Native HA.

use super::*;
use crate::tls::make_certificates;

fn in_container(group: &Group, node: usize, line: &str) -> Command {
    let Node { name, host, .. } = &group.0[node];
    let mut command = group.0[node].command(line);
    command.envs([("MQ_QMGR_NAME", "QM1"), ("MQ_NATIVE_HA", "true"), ("HOSTNAME", name)]);
    command.envs([("MQ_NATIVE_HA_CIPHERSPEC", "ANY_TLS13"), ("MQ_NATIVE_HA_IN_SYNC_TIMEOUT", "3600")]);
    command.envs([("MQ_ENABLE_EMBEDDED_WEB_SERVER", "false"), ("QUAYMASTER_ROOT", ".")]);
    command.env("QUAYMASTER_LISTEN", format!("{host}:{CLIENT_PORT}"));
    command.env("QUAYMASTER_REPLICA_LISTEN", format!("{host}:{REPLICA_PORT}"));
    for (number, Node { name, host, .. }) in group.0.iter().enumerate() {
        command.env(format!("MQ_NATIVE_HA_INSTANCE_{number}_NAME"), name);
        command.env(format!("MQ_NATIVE_HA_INSTANCE_{number}_REPLICATION_ADDRESS"), format!("{host}({REPLICA_PORT})"));
    }
    command
}

#[test]
fn only_the_holders_of_the_groups_key_join_and_the_probes_tell_the_roles_apart() {
    let (mut group, keys) = (Group::new(), tempfile::tempdir().unwrap());
    make_certificates(keys.path());
    let start = |group: &mut Group, node: usize, identity: &str| {
        let mount = group.0[node].home.path().join("etc/mqm/ha/pki/keys/ha");
        fs::create_dir_all(&mount).unwrap();
        for (from, to) in [
            (format!("{identity}.key"), "tls.key"),
            (format!("{identity}.crt"), "tls.crt"),
            ("ca.crt".into(), "ca.crt"),
        ] {
            fs::copy(keys.path().join(from), mount.join(to)).unwrap();
        }
        group.0[node].kill();
        let command = in_container(group, node, "runmqserver");
        group.0[node].spawn(command);
    };
    let probes = |group: &Group, node| {
        ["chkmqready", "chkmqhealthy", "chkmqstarted"]
            .map(|name| finish(&mut in_container(group, node, name), "").code.unwrap())
    };

    (0..2).for_each(|node| start(&mut group, node, "qm-ec"));
    // One is signed by another authority, and one by the group's own, for an application.
    for (identity, why) in [("stranger", "CN=stranger"), ("app1", "give all the same subject")] {
        start(&mut group, 2, identity);
        wait_until(|| group.0[0].run("replica status").out.contains(why));
        assert!(!group.0.iter().any(Node::serves));
    }
    assert_eq!(probes(&group, 0), [10, 0, 1]);
    let mut impatient = in_container(&group, 0, "chkmqstarted");
    finish(impatient.env("MQ_NATIVE_HA_IN_SYNC_TIMEOUT", "0"), "").ok();
    assert!(group.0[0].run("dspmq -o nativeha").ok().ends_with(" ROLE(Unknown) INSTANCE(a) INSYNC(no) QUORUM(0/3)\n"));

    start(&mut group, 2, "qm-ec");
    group.switch_over_to(2);
    group.await_sync();
    assert_eq!([probes(&group, 0), probes(&group, 2)], [[10, 0, 0], [0, 0, 0]]);
    let shown = group.0[0].run("dspmq -n -o status -o nativeha -x").ok();
    let lines: Vec<_> = shown.lines().collect();
    assert!(lines[0].ends_with(" STATUS(REPLICA) ROLE(REPLICA) INSTANCE(a) INSYNC(YES) QUORUM(3/3)"), "{shown}");
    assert!(lines[3].starts_with(&format!(" INSTANCE(c) ROLE(ACTIVE) REPLADDR({}) CONNACTV(YES)", group.0[2].host)));
    group.0[0].run("runmqsc QM1").fails(20, &["AMQ8478E", "does not lead"]);
    group.0[0].mqsc("DISPLAY QMGR").fails(20, &["does not lead"]);

    group.put("over TLS");
    group.0[2].run("endmqm -w QM1").ok();
    assert_eq!(group.browse(), "over TLS\n");
    assert!(!group.0[2].log().contains("has no effect"));
}
