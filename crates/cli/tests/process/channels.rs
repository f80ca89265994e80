//! Channels between two real queue managers. The simulation has the finer points.

use std::process::Command;

use crate::harness::{QUEUE, Server, wait_until};

fn conname(server: &Server) -> String {
    server.address.replace(':', "(") + ")"
}

fn wait_for(server: &Server, command: &str, phrase: &str) {
    wait_until(|| server.mqsc(command).out.contains(phrase));
}

/// Starts QMB in `folder`, and defines channel `TO.QMB` to it from a new queue manager.
pub fn pair(folder: &tempfile::TempDir, attributes: &str) -> (Server, Server) {
    let sender = Server::start_in(&folder.path().join("a"), &[]);
    let receiver = Server::start_in(&folder.path().join("b"), &["--name", "QMB"]);
    receiver.mqsc("DEFINE CHANNEL(TO.QMB) CHLTYPE(RCVR)").ok();
    let script = format!(
        "DEFINE QLOCAL(QMB) USAGE(XMITQ)
         DEFINE QREMOTE(FAR) RNAME({QUEUE}) RQMNAME(QMB) DEFPSIST(YES)
         DEFINE CHANNEL(TO.QMB) CHLTYPE(SDR) XMITQ(QMB) CONNAME('{}') {attributes}",
        conname(&receiver)
    );
    sender.mqsc(&script).ok();
    (sender, receiver)
}

#[test]
fn messages_cross_and_the_channel_outlives_a_kill() {
    let folder = tempfile::tempdir().unwrap();
    let (sender, receiver) = pair(&folder, "LOCLADDR('127.0.0.2')");
    assert!(sender.mqsc("PING CHANNEL(TO.QMB)\nSTART CHANNEL(TO.QMB)").ok().contains("AMQ8020I"));
    let lines: String = (0..120).map(|number| format!("{number}{}\n", "x".repeat(number * 400))).collect();
    sender.put("FAR", &lines).ok();
    wait_for(&receiver, "DISPLAY CHSTATUS(TO.QMB) CONNAME('127.0.0.2') LSTSEQNO", "LSTSEQNO(120)");
    drop(sender);
    let sender = Server::start_in(&folder.path().join("a"), &[]);
    sender.put("FAR", "last\n").ok();
    wait_for(&receiver, "DISPLAY CHSTATUS(TO.QMB) LSTSEQNO", "LSTSEQNO(121)");
    assert!(receiver.read(&["get", QUEUE]) == lines + "last\n");
}

#[test]
fn a_clean_end_tells_the_partner_and_the_channel_starts_again() {
    let folder = tempfile::tempdir().unwrap();
    let (mut sender, receiver) = pair(&folder, "");
    sender.mqsc("START CHANNEL(TO.QMB)").ok();
    wait_for(&sender, "DISPLAY CHSTATUS(TO.QMB)", "STATUS(RUNNING)");
    assert!(Command::new("kill").arg(sender.process.0.id().to_string()).status().unwrap().success());
    assert!(sender.process.0.wait().unwrap().success());
    wait_until(|| receiver.log().contains("AMQ9001I: channel 'TO.QMB' ended normally"));
    let _sender = Server::start_in(&folder.path().join("a"), &[]);
    wait_for(&receiver, "DISPLAY CHSTATUS(TO.QMB)", "STATUS(RUNNING)");
}

#[test]
fn each_address_is_tried_and_each_failure_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let (sender, receiver) = pair(&folder, "");
    let ping = |list: &str| {
        sender.mqsc(&format!("ALTER CHANNEL(TO.QMB) CHLTYPE(SDR) CONNAME('{list}')\nPING CHANNEL(TO.QMB)"))
    };
    let address = conname(&receiver);
    ping(&format!("127.0.0.1(x), {address}")).ok();
    receiver.mqsc("STOP CHANNEL(TO.QMB)").ok();
    ping(&address).fails(10, &["AMQ9558E", "the other end is stopped"]);
    ping("127.0.0.1(x)").fails(10, &["AMQ9202E", "127.0.0.1(x): \"x\" is not a port; write HOST(PORT)"]);
}

#[test]
fn both_ends_check_each_other_over_tls() {
    let folder = tempfile::tempdir().unwrap();
    let (sender, receiver) = pair(&folder, "SSLCIPH(ANY_TLS13)");
    // Both have the one certificate, which is its own authority.
    let request =
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=both -keyout k.pem -out k.pem";
    assert!(Command::new("openssl").args(request.split(' ')).current_dir(&folder).output().unwrap().status.success());
    for server in [&sender, &receiver] {
        let keys = folder.path().join("k.pem");
        server.mqsc(&format!("ALTER QMGR SSLKEYR('{}')\nREFRESH SECURITY TYPE(SSL)", keys.display())).ok();
    }
    let ping = |at_sender: &str, at_receiver: &str| {
        receiver.mqsc(&format!("ALTER CHANNEL(TO.QMB) CHLTYPE(RCVR) {at_receiver}")).ok();
        sender.mqsc(&format!("ALTER CHANNEL(TO.QMB) CHLTYPE(SDR) {at_sender}\nPING CHANNEL(TO.QMB)"))
    };
    ping("SSLCIPH(ANY_TLS13)", "SSLCIPH(' ')").fails(10, &["AMQ9641E"]);
    ping("SSLCIPH(' ')", "SSLCIPH(ANY_TLS13)").fails(10, &["AMQ9641E"]);
    ping("SSLCIPH(ANY_TLS13) SSLPEER('CN=other')", "SSLPEER('CN=both')").fails(10, &["AMQ9641E"]);
    ping("SSLPEER('CN=both')", "SSLPEER('CN=other')").fails(10, &["AMQ9641E"]);
    ping("SSLPEER('CN=both')", "SSLPEER('CN=both')").ok();
    sender.mqsc("START CHANNEL(TO.QMB)").ok();
    let line = "x".repeat(3_000_000) + "\n";
    sender.put("FAR", &line).ok();
    wait_for(&receiver, "DISPLAY CHSTATUS(TO.QMB) LSTSEQNO", "LSTSEQNO(1)");
    assert!(receiver.read(&["get", QUEUE]) == line);
    for server in [&sender, &receiver] {
        let status = server.mqsc("DISPLAY CHSTATUS(TO.QMB) SECPROT SSLPEER").ok();
        assert!(status.contains("SECPROT(TLSV13)") && status.contains("CN=both"), "{status}");
    }
}
