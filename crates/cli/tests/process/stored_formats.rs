//! Channel status and users as each format stored them. `StoredFormatTest.java` covers messages and definitions.

use std::process::Command;

use crate::harness::{Server, finish};

#[test]
fn a_batch_in_doubt_and_a_user_are_still_there() {
    ["1", "2"].into_iter().for_each(check_sender);
}

fn check_sender(version: &str) {
    let folder = tempfile::tempdir().unwrap();
    let stored = format!("{}/../../tests/formats/{version}/sender/.", env!("CARGO_MANIFEST_DIR"));
    finish(Command::new("cp").args(["-R", &stored]).arg(folder.path()), "").ok();
    let server = Server::start_in(folder.path(), &[]);

    let status = server.mqsc("DISPLAY CHSTATUS(OLD) SAVED ALL\nDISPLAY CHSTATUS(OLD)").ok();
    for expected in ["LSTSEQNO(3)", "CURSEQNO(4)", "INDOUBT(YES)", "RQMNAME(QMB)", "STATUS(STOPPED)"] {
        assert!(status.contains(expected), "{expected} in {status}");
    }
    server.mqsc("ALTER QLOCAL(QMB) GET(ENABLED)").ok();
    let mut connection = server.connect();
    let queue = connection.open("QMB", &client::OpenOptions::new().get()).unwrap();
    assert!(connection.get(&queue, &client::GetOptions::new()).unwrap().is_none());
    server.mqsc("RESOLVE CHANNEL(OLD) ACTION(BACKOUT)").ok();
    assert!(connection.get(&queue, &client::GetOptions::new()).unwrap().unwrap().data().ends_with(b"doubtful"));

    server.mqsc("SET AUTHREC OBJTYPE(QMGR) GROUP('payments') AUTHADD(CONNECT)").ok();
    server.options().credentials("alice", "old-secret").connect().unwrap();
    assert_eq!(server.options().credentials("alice", "wrong").connect().unwrap_err().reason(), 2035);
}
