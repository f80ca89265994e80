//! How a connection reaches its queue manager, each time that it must.

use client::{ConnectOptions, Connection, Locator};
use mqi::Refusal;

use crate::outcome::refusal_of;

pub enum Way {
    /// To the queue manager of this name on this machine.
    Local(String),
    Client(Box<Locator>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reconnection {
    Never,
    ToAny,
    ToSame,
}

pub struct Route {
    pub way: Way,
    pub reconnection: Reconnection,
    /// A user and a password.
    pub credentials: Option<(String, String)>,
    pub application_name: Option<String>,
}

impl Route {
    pub(super) fn connect(&self) -> Result<Connection, Refusal> {
        let complete = |mut options: ConnectOptions| {
            if let Some((user, password)) = &self.credentials {
                options = options.credentials(user, password);
            }
            options = self.application_name.iter().fold(options, ConnectOptions::application_name);
            if self.reconnection == Reconnection::Never { options } else { options.reconnectable() }
        };
        match &self.way {
            Way::Local(name) => complete(ConnectOptions::by_name(name)).connect(),
            Way::Client(locator) => locator.connect(complete),
        }
        .map_err(refusal_of)
    }
}
