//! The client crate against a real queue manager.

mod asynchronous;
mod child;
mod examples;
mod local;
mod messaging;
mod scribbling;

use std::time::Duration;

use client::{GetOptions, Message, OpenOptions, PutOptions};

use crate::harness::{QUEUE, Server};

#[test]
fn dropping_backs_out_and_disconnecting_commits() {
    let server = Server::start();
    server.put(QUEUE, "old").ok();
    let options = OpenOptions::new().put().get();
    let mut dropped = server.connect();
    let queue = dropped.open(QUEUE, &options).unwrap();
    dropped.get(&queue, &GetOptions::new().syncpoint()).unwrap().unwrap();
    dropped.put(&queue, &Message::text("never"), &PutOptions::new().syncpoint()).unwrap();
    drop(dropped);

    let mut connection = server.connect();
    assert_eq!(connection.get(&queue, &GetOptions::new()).unwrap_err().reason(), 2019);
    let queue = connection.open(QUEUE, &options).unwrap();
    let old = connection.get(&queue, &GetOptions::new().wait(Duration::from_secs(60))).unwrap().unwrap();
    assert_eq!((old.data(), old.backout_count()), (&b"old"[..], 1));
    connection.put(&queue, &Message::text("undone"), &PutOptions::new().syncpoint()).unwrap();
    connection.back_out().unwrap();
    connection.put(&queue, &Message::text("kept"), &PutOptions::new().syncpoint()).unwrap();
    connection.disconnect().unwrap();
    assert_eq!(server.read(&["get", QUEUE]), "kept\n");
}

#[test]
fn messages_are_selected_by_id_and_queues_are_inquired() {
    let server = Server::start();
    let mut connection = server.connect();
    let queue = connection.open("DEV.APP.MODEL.QUEUE", &OpenOptions::new().put().get().browse().inquire()).unwrap();
    let urgent = Message::bytes([0, 255]).with_priority(9).with_reply_to(QUEUE).unwrap();
    let messages = [Message::text("a"), Message::text("b").with_correlation_id([7; 24]), urgent];
    let ids = messages.map(|message| connection.put(&queue, &message, &PutOptions::new()).unwrap());
    assert_eq!(connection.inquire_integer(&queue, 3).unwrap(), 3);
    assert!(queue.name().starts_with("AMQ."));
    assert_eq!(connection.inquire_text(&queue, 2016).unwrap(), queue.name());
    assert_eq!(connection.inquire_text(&queue, 3).unwrap_err().reason(), 2067);

    let first = connection.browse(&queue, &GetOptions::new()).unwrap().unwrap();
    assert_eq!((first.data(), first.reply_to()), (&[0, 255][..], Some(QUEUE.to_owned())));
    let mut get = |options| connection.get(&queue, &options).unwrap().map(|message| message.message_id());
    assert_eq!(get(GetOptions::new().correlation_id([7; 24])), Some(ids[1]));
    assert_eq!(get(GetOptions::new().message_id(ids[0])), Some(ids[0]));
    assert_eq!(get(GetOptions::new().message_id(ids[0])), None);
    connection.close(queue).unwrap();
}

#[test]
fn credentials_name_the_user_and_the_password_is_never_shown() {
    let server = Server::start();
    let options = server.options().credentials("alice", "s3cret");
    assert_eq!(options.clone().queue_manager("QM1").connect().unwrap().queue_manager(), "QM1");
    assert_eq!(options.clone().queue_manager("QM2").connect().unwrap_err().reason(), 2058);
    crate::harness::wait_until(|| server.log().contains("user 'alice'"));
    assert!(!format!("{options:?}{}", server.log()).contains("s3cret"));
}

#[test]
fn a_lost_queue_manager_breaks_every_later_call() {
    let server = Server::start();
    let mut connection = server.connect();
    drop(server);
    assert_eq!(connection.commit().unwrap_err().reason(), 2009);
    assert_eq!(connection.back_out().unwrap_err().reason(), 2009);
}
