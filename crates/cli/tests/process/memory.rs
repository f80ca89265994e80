//! `--memory`, with and without a disk to spill to.

use client::{GetOptions, Message, OpenOptions, PutOptions};

use crate::harness::{QUEUE, Server, finish, run_command, wait_until};

const BODY_BYTES: usize = 100_000;

fn message(number: u8, is_persistent: bool) -> Message {
    Message::bytes(vec![number; BODY_BYTES]).with_persistence(is_persistent)
}

#[test]
fn bodies_past_the_budget_go_to_disk_and_return_in_order() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start_in(folder.path(), &["--memory", "1MB"]);
    let mut connection = server.connect();
    let queue = connection.open(QUEUE, &OpenOptions::new().put().get()).unwrap();
    for number in 0..240 {
        connection.put(&queue, &message(number, number % 8 == 0), &PutOptions::new()).unwrap();
    }
    let spilled = folder.path().join("log/spill-1");
    assert!(spilled.metadata().unwrap().len() >= 8 << 20);
    for number in 0..240 {
        let got = connection.get(&queue, &GetOptions::new()).unwrap().unwrap();
        assert!(got.data() == [number; BODY_BYTES] && got.is_persistent() == (number % 8 == 0), "message {number}");
    }
    wait_until(|| !spilled.exists());
}

#[test]
fn with_no_log_the_budget_refuses_puts_until_a_get_makes_room() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start_in(folder.path(), &["--in-memory", "--memory", "1MB"]);
    let mut connection = server.connect();
    let queue = connection.open(QUEUE, &OpenOptions::new().put().get()).unwrap();
    let put = |connection: &mut client::Connection| connection.put(&queue, &message(0, true), &PutOptions::new());
    (0..10).for_each(|_| _ = put(&mut connection).unwrap());
    assert_eq!(put(&mut connection).unwrap_err().reason(), 2056);
    connection.get(&queue, &GetOptions::new()).unwrap().unwrap();
    put(&mut connection).unwrap();
}

#[test]
fn a_size_with_no_unit_is_not_taken_for_megabytes() {
    let folder = tempfile::tempdir().unwrap();
    finish(&mut run_command(folder.path(), &["--memory", "256"]), "").fails(2, &["such as 256MB"]);
}
