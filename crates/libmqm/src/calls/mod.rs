//! Each call: from the application's structures to the session, and back.

pub mod attributes;
pub mod callback;
mod channel;
pub mod connect;
pub mod get;
pub mod handles;
mod lists;
pub mod open;
pub mod property;
pub mod put;
pub mod status;
pub mod subscribe;
pub mod unit;
