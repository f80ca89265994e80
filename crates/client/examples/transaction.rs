//! Moves a message from one queue to another, so that it is never on both, nor on neither.

use quaymaster_client::{ConnectOptions, Error, GetOptions, Message, OpenOptions, PutOptions};

pub fn main() -> Result<(), Error> {
    let mut connection = ConnectOptions::by_name("QM1").connect()?;
    let orders = connection.open("DEV.QUEUE.1", &OpenOptions::new().put().get())?;
    let invoices = connection.open("DEV.QUEUE.2", &OpenOptions::new().put())?;
    connection.put(&orders, &Message::text("3 apples").with_persistence(true), &PutOptions::new())?;

    // An early return, a panic or a crash before the commit leaves the order on its queue.
    let mut transaction = connection.transaction();
    while let Some(order) = transaction.get(&orders, &GetOptions::new())? {
        let invoice = Message::text(format!("invoice for {}", order.to_text()?)).with_persistence(true);
        transaction.put(&invoices, &invoice, &PutOptions::new())?;
    }
    transaction.commit()?;
    connection.disconnect()
}
