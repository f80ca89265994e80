//! Transactions, properties and topics.

use std::time::Duration;

use client::{
    Connection, Destination, GetOptions, Message, OpenOptions, PropertyValue, PutOptions, Queue, Reason,
    SubscribeOptions,
};

use crate::harness::{QUEUE, Server};

fn drain(connection: &mut Connection, queue: &Queue) -> Vec<String> {
    std::iter::from_fn(|| connection.get(queue, &GetOptions::new()).unwrap()).map(|it| it.to_text().unwrap()).collect()
}

#[test]
fn a_transaction_backs_out_unless_it_is_committed() {
    let server = Server::start();
    let mut connection = server.connect();
    let queue = connection.open(QUEUE, &OpenOptions::new().put().get().inquire()).unwrap();
    connection.put(&queue, &Message::text("old"), &PutOptions::new()).unwrap();
    for (backouts, ending) in ["drop", "panic", "back out", "commit"].into_iter().enumerate() {
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            let mut transaction = connection.transaction();
            let old = transaction.get(&queue, &GetOptions::new()).unwrap().unwrap();
            assert_eq!(old.backout_count() as usize, backouts);
            transaction.put_to(&Destination::new(QUEUE).unwrap(), &Message::text(ending), &PutOptions::new()).unwrap();
            match ending {
                "panic" => std::panic::resume_unwind(Box::new(())),
                "back out" => transaction.back_out().unwrap(),
                "commit" => transaction.commit().unwrap(),
                _ => {}
            }
        }));
        assert_eq!((outcome.is_err(), connection.depth(&queue).unwrap()), (ending == "panic", 1));
    }
    assert_eq!(drain(&mut connection, &queue), ["commit"]);
}

#[test]
fn properties_keep_their_types_and_are_selected_on() {
    let server = Server::start();
    let mut connection = server.connect();
    let values: [(&str, PropertyValue); 7] = [
        ("flag", true.into()),
        ("small", (-7).into()),
        ("large", i64::MAX.into()),
        ("ratio", 0.25.into()),
        ("endless", f64::NEG_INFINITY.into()),
        ("größe", " </usr> & <b>é ".into()),
        ("raw", vec![0, 255].into()),
    ];
    let plain = Message::text("é").with_expiry(Duration::from_secs(600));
    let set = |message: Message, (name, value): &(&str, PropertyValue)| message.with_property(name, value.clone());
    let marked = values.iter().try_fold(plain.clone().with_property("small", 1).unwrap(), set).unwrap();
    let options = OpenOptions::new().put().get().selector("flag AND small = -7 AND ratio < 1");
    let queue = connection.open(QUEUE, &options).unwrap();
    for message in [&plain, &marked] {
        connection.put(&queue, message, &PutOptions::new()).unwrap();
    }

    let got = connection.get(&queue, &GetOptions::new()).unwrap().unwrap();
    assert_eq!(got.property_names().unwrap(), values.each_ref().map(|(name, _)| *name));
    values.into_iter().for_each(|(name, value)| assert_eq!(got.property(name), Some(value)));
    assert_eq!((got.body(), got.property("absent"), got.priority()), ("é".as_bytes(), None, Some(0)));
    assert!(got.expiry().is_some_and(|left| left <= Duration::from_secs(600)));
    assert_eq!(connection.get(&queue, &GetOptions::new()).unwrap(), None);

    for name in ["", "1st", "a b", "a><b"] {
        assert_eq!(plain.clone().with_property(name, 1).unwrap_err().code(), Reason::PROPERTY_NAME_ERROR);
    }
    let error = connection.open(QUEUE, &OpenOptions::new().get().selector("colour = ")).unwrap_err();
    assert!(error.to_string().starts_with("cannot open DEV.QUEUE.1: 2459 MQRC_SELECTOR_SYNTAX_ERROR: the selector"));
}

#[test]
fn text_is_read_in_its_own_character_set() {
    let in_ccsid = |ccsid, data: &[u8]| {
        let mut message = mqi::Message::from(Message::bytes(data));
        message.descriptor.ccsid = ccsid;
        Message::from(message).with_property("any", 1).unwrap().to_text().map_err(|error| error.code())
    };
    assert_eq!(in_ccsid(37, b"\xc8\x89"), Ok("Hi".to_owned()));
    assert_eq!(in_ccsid(819, b"\xe9"), Ok("é".to_owned()));
    assert_eq!(in_ccsid(1208, b"\xe9"), Err(Reason::NOT_CONVERTED));
    assert_eq!(in_ccsid(4, b"a"), Err(Reason::SOURCE_CCSID_ERROR));
}

#[test]
fn a_durable_subscription_collects_until_it_is_removed() {
    let server = Server::start();
    let (mut publisher, mut subscriber) = (server.connect(), server.connect());
    let topic = publisher.open_topic("dev/news").unwrap();
    let mut publish = |text, options| publisher.put(&topic, &Message::text(text), &options).unwrap();
    publish("retained", PutOptions::new().retain());
    let durable = SubscribeOptions::new("dev/+").durable("reader");
    let subscription = subscriber.subscribe(&durable).unwrap();
    assert_eq!(server.connect().subscribe(&durable).unwrap_err().code(), Reason::SUBSCRIPTION_IN_USE);
    subscriber.close_subscription(subscription).unwrap();
    publish("while away", PutOptions::new());

    let elsewhere = SubscribeOptions::new("dev/other").durable("reader");
    assert_eq!(subscriber.subscribe(&elsewhere).unwrap_err().code(), Reason::TOPIC_NOT_ALTERABLE);
    let subscription = subscriber.subscribe(&durable).unwrap();
    assert_eq!(drain(&mut subscriber, subscription.queue()), ["retained", "while away"]);
    subscriber.unsubscribe(subscription).unwrap();
    publish("unheard", PutOptions::new());

    let subscription = subscriber.subscribe(&durable.new_publications_only()).unwrap();
    assert!(drain(&mut subscriber, subscription.queue()).is_empty());
    assert_eq!(subscriber.open_topic(&"x".repeat(1 << 20)).unwrap_err().code(), Reason::TOPIC_STRING_ERROR);
    subscriber.disconnect().unwrap();
}
