//! The async connection over each kind of stream, and what becomes of calls that are dropped.

use std::pin::{Pin, pin};
use std::task::Poll;
use std::time::Duration;

use client::{ConnectOptions, GetOptions, Message, OpenOptions, PutOptions, Reason, TlsOptions};

use crate::harness::{QUEUE, Server, wait_until};

/// Runs `test` through shared memory, TCP and TLS.
async fn over_each_stream(test: impl AsyncFn(&Server, ConnectOptions)) {
    let (server, keys) = crate::tls::start("SSLCAUTH(OPTIONAL)", &[]);
    test(&server, ConnectOptions::in_folder(&server.data)).await;
    test(&server, ConnectOptions::new(&server.address, "DEV.ADMIN.SVRCONN")).await;
    test(&server, server.options().tls(TlsOptions::new().trust(keys.path().join("ca.crt")))).await;
}

async fn poll_once<T>(mut future: Pin<&mut impl Future<Output = T>>) -> Poll<T> {
    std::future::poll_fn(|context| Poll::Ready(future.as_mut().poll(context))).await
}

fn put_elsewhere(server: &Server, text: &str) {
    let mut connection = ConnectOptions::in_folder(&server.data).connect().unwrap();
    connection.put_to(&client::Destination::new(QUEUE).unwrap(), &Message::text(text), &PutOptions::new()).unwrap();
}

#[tokio::test]
async fn a_dropped_get_loses_no_message() {
    over_each_stream(async |server, way| {
        let mut connection = way.connect_async().await.unwrap();
        let queue = connection.open(QUEUE, &OpenOptions::new().get().inquire()).await.unwrap();
        let waiting = GetOptions::new().wait(Duration::MAX);

        // In time: the wait ends, and a later message stays on the queue.
        assert!(poll_once(pin!(connection.get(&queue, &waiting))).await.is_pending());
        assert_eq!(connection.depth(&queue).await.unwrap(), 0);
        put_elsewhere(server, "later");
        assert_eq!(connection.get(&queue, &waiting).await.unwrap().unwrap().data(), b"later");

        for ending in ["repeat", "take", "back out"] {
            let options = waiting.clone().syncpoint();
            {
                let get = pin!(connection.get(&queue, &options));
                assert!(poll_once(get).await.is_pending());
                put_elsewhere(server, ending);
            }
            assert_eq!(connection.commit().await.unwrap_err().code(), Reason::CALL_IN_PROGRESS);
            assert_eq!(connection.get(&queue, &GetOptions::new().correlation_id([1; 24])).await.unwrap(), None);
            if ending == "back out" {
                connection.back_out().await.unwrap();
            }
            let message = match ending {
                "take" => connection.take_unclaimed().await.pop(),
                _ => connection.get(&queue, &GetOptions::new().syncpoint()).await.unwrap(),
            };
            let message = message.unwrap();
            assert_eq!((message.data(), message.backout_count()), (ending.as_bytes(), (ending == "back out").into()));
            connection.commit().await.unwrap();
        }
        assert_eq!(connection.depth(&queue).await.unwrap(), 0);
    })
    .await;
}

#[tokio::test]
async fn calls_dropped_at_any_point_keep_each_message_once_and_in_order() {
    over_each_stream(async |_, way| {
        let (mut putter, mut getter) = (way.connect_async().await.unwrap(), way.connect_async().await.unwrap());
        let messages: Vec<_> =
            (0..60).map(|at| Message::bytes(vec![at; if at % 10 == 5 { 3 << 20 } else { 9 }])).collect();
        let sent = messages.clone();
        let putting = tokio::spawn(async move {
            let queue = putter.open(QUEUE, &OpenOptions::new().put()).await.unwrap();
            for message in &sent {
                let _begun = poll_once(pin!(putter.put(&queue, message, &PutOptions::new()))).await;
                putter.commit().await.unwrap();
            }
        });
        let (queue, waiting) =
            (getter.open(QUEUE, &OpenOptions::new().get()).await.unwrap(), GetOptions::new().wait(Duration::MAX));
        let mut random = fastrand::Rng::with_seed(11);
        for expected in &messages {
            let got = loop {
                let patience = Duration::from_micros(random.u64(..2000));
                if let Ok(got) = tokio::time::timeout(patience, getter.get(&queue, &waiting)).await {
                    break got.unwrap().unwrap();
                }
            };
            assert!(got.data() == expected.data());
        }
        putting.await.unwrap();
        assert_eq!(getter.get(&queue, &GetOptions::new()).await.unwrap(), None);
    })
    .await;
}

#[tokio::test]
async fn a_dropped_transaction_is_backed_out_with_no_further_call() {
    let server = Server::start();
    let mut connection = ConnectOptions::in_folder(&server.data).connect_async().await.unwrap();
    let queue = connection.open(QUEUE, &OpenOptions::new().put().get()).await.unwrap();
    put_elsewhere(&server, "held");
    let mut transaction = connection.transaction();
    transaction.get(&queue, &GetOptions::new()).await.unwrap().unwrap();
    drop(transaction);
    wait_until(|| server.read(&["get", QUEUE]) == "held\n");

    // Behind an unanswered call, it still comes before the next commit.
    let mut transaction = connection.transaction();
    let _begun = poll_once(pin!(transaction.put(&queue, &Message::bytes(vec![0; 1 << 20]), &PutOptions::new()))).await;
    drop(transaction);
    connection.commit().await.unwrap();
    assert_eq!(connection.get(&queue, &GetOptions::new()).await.unwrap(), None);

    drop(server);
    assert_eq!(connection.commit().await.unwrap_err().code(), Reason::CONNECTION_BROKEN);
}
