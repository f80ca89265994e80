//! AMQP's type system.
//!
//! A decoded value borrows its bytes, and a compound one is opened only when asked. So decoding allocates nothing and
//! never recurses, however deep or large a peer says that a value is.

pub mod code;
mod decode;
mod encode;

pub use self::decode::{Item, Items, Value};
pub use self::encode::Encoder;
