//! The client crate's examples, run as they stand.

#[path = "../../../../client/examples/async_request_reply.rs"]
mod async_request_reply;
#[path = "../../../../client/examples/publish_subscribe.rs"]
mod publish_subscribe;
#[path = "../../../../client/examples/transaction.rs"]
mod transaction;

use super::child;
use crate::harness::finish;

#[test]
fn each_does_what_it_says() {
    if child::part().is_some() {
        return transaction::main().and(publish_subscribe::main()).and(async_request_reply::main()).unwrap();
    }
    let (server, home) = child::server_in_home();
    let printed = finish(&mut child::command(home.path(), "examples"), "").ok();
    assert!(printed.contains("Some(\"dev/price/apples\") at Some(Integer(40)): fresh today\nHELLO\n"), "{printed}");
    assert_eq!(server.read(&["get", "DEV.QUEUE.2"]), "invoice for 3 apples\n");
}
