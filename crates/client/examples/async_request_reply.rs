//! A service and its caller, as two tasks of tokio.

use std::time::Duration;

use quaymaster_client::{ConnectOptions, Error, GetOptions, Message, OpenOptions, PutOptions};

async fn serve() -> Result<(), Error> {
    let mut connection = ConnectOptions::by_name("QM1").connect_async().await?;
    let requests = connection.open("DEV.QUEUE.3", &OpenOptions::new().get_shared()).await?;
    loop {
        let mut transaction = connection.transaction();
        if let Some(request) = transaction.get(&requests, &GetOptions::new().wait(Duration::MAX)).await?
            && let Some(caller) = request.reply_destination()
        {
            let reply = Message::text(request.to_text()?.to_uppercase()).in_reply_to(&request);
            transaction.put_to(&caller, &reply, &PutOptions::new()).await?;
        }
        transaction.commit().await?;
    }
}

#[tokio::main]
pub async fn main() -> Result<(), Error> {
    tokio::spawn(async { serve().await.inspect_err(|error| eprintln!("{error}")) });

    let mut connection = ConnectOptions::by_name("QM1").connect_async().await?;
    let requests = connection.open("DEV.QUEUE.3", &OpenOptions::new().put()).await?;
    // Opening a model queue makes a temporary one.
    let replies = connection.open("DEV.APP.MODEL.QUEUE", &OpenOptions::new().get()).await?;

    let request = Message::text("hello").with_reply_to(replies.name())?;
    let id = connection.put(&requests, &request, &PutOptions::new()).await?;
    match connection.get(&replies, &GetOptions::new().correlation_id(id).wait(Duration::from_secs(60))).await? {
        Some(reply) => println!("{}", reply.to_text()?),
        None => println!("no reply came"),
    }
    connection.disconnect().await
}
