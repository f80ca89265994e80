//! Publishes prices, and receives those whose properties a selector chooses.

use quaymaster_client::{ConnectOptions, Destination, Error, GetOptions, Message, PutOptions, SubscribeOptions};

pub fn main() -> Result<(), Error> {
    let mut connection = ConnectOptions::by_name("QM1").connect()?;
    let bargains = connection.subscribe(&SubscribeOptions::new("dev/price/#").selector("cents < 50"))?;

    for (fruit, cents) in [("apples", 40), ("mangoes", 180)] {
        let price = Message::text("fresh today").with_property("cents", cents)?;
        connection.put_to(&Destination::topic(format!("dev/price/{fruit}")), &price, &PutOptions::new())?;
    }
    while let Some(price) = connection.get(bargains.queue(), &GetOptions::new().with_properties())? {
        println!("{:?} at {:?}: {}", price.topic(), price.property("cents"), price.to_text()?);
    }
    connection.disconnect()
}
