//! TLS for both ends of a channel, on the system's OpenSSL. `docs/tls.md` is its manual.
//!
//! [`Keys`] reads a key repository. A [`Handshake`] uses it on one socket, and explains a failure in words that hold
//! no secret. Nothing calls OpenSSL until keys are read.
#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "this crate reads files, and has time limits")]

mod certificate;
mod files;
mod handshake;
mod hello;
mod keys;
#[cfg(feature = "tokio")]
mod stream;

pub use handshake::{Handshake, Role, late_refusal};
pub use hello::Hello;
pub use keys::Keys;
pub use openssl::ssl::SslStream;
#[cfg(feature = "tokio")]
pub use stream::Stream;

/// The cause and the remedy.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(pub String);

impl From<openssl::error::ErrorStack> for Error {
    fn from(stack: openssl::error::ErrorStack) -> Error {
        Error(reason(&stack).to_owned())
    }
}

/// OpenSSL's words for the deepest cause, without its file names and codes.
fn reason(stack: &openssl::error::ErrorStack) -> &'static str {
    stack.errors().iter().find_map(openssl::error::Error::reason).unwrap_or("OpenSSL gives no reason")
}
