//! What the commands that connect as applications have in common.

use anyhow::Context;
use client::{ChannelDefinition, ConnectOptions, Connection, Locator, OpenOptions, Queue};
use mqi::{ObjectName, Text};
use wire::client::{Credentials, Login};

use crate::tls_flags::TlsFlags;

/// How to reach a queue manager.
#[derive(Debug, Clone, clap::Args)]
pub struct Remote {
    /// Where the queue manager listens; for replicas, each address, with commas between
    #[arg(long, value_name = "HOST:PORT", default_value = "127.0.0.1:1414")]
    connect: String,
    /// The server-connection channel to use
    #[arg(long, value_name = "NAME", default_value = "DEV.APP.SVRCONN")]
    channel: String,
    /// Log in as this user, with the password in $QUAYMASTER_PASSWORD
    #[arg(long, value_name = "NAME")]
    user: Option<String>,
    /// Reach queue manager QM on this machine through shared memory, with no listener, channel or password
    #[arg(long, value_name = "QM", conflicts_with_all = ["connect", "channel", "user", "secure"])]
    local: Option<ObjectName>,
    #[command(flatten)]
    tls: TlsFlags,
}

/// The password is never an argument, since every user of the machine can see those.
pub fn password() -> anyhow::Result<String> {
    std::env::var("QUAYMASTER_PASSWORD").ok().context("put the user's password in QUAYMASTER_PASSWORD")
}

impl Remote {
    pub fn connect(&self) -> anyhow::Result<Connection> {
        let password = self.user.as_ref().map(|_| password()).transpose()?;
        let complete = |options| match self.user.as_ref().zip(password.as_ref()) {
            Some((user, password)) => self.tls.apply(options).credentials(user, password),
            None => self.tls.apply(options),
        };
        Ok(match self.local {
            Some(name) => ConnectOptions::by_name(name.to_text()).connect(),
            None if self.is_connection_name_list() => {
                Locator::channel(ChannelDefinition::new(&self.channel, &self.connect)?).connect(complete)
            }
            None => complete(ConnectOptions::new(&self.connect, &self.channel)).connect(),
        }?)
    }

    fn is_connection_name_list(&self) -> bool {
        self.connect.contains([',', '('])
    }

    /// The address and the login, for a caller that drives a plain TCP socket itself. Absent for other transports.
    pub fn plain_login(&self) -> anyhow::Result<Option<(&str, Login)>> {
        if self.local.is_some() || self.is_connection_name_list() || self.tls != TlsFlags::default() {
            return Ok(None);
        }
        let credentials = |user| Credentials::new(user, &password()?).context("the user or the password is too long");
        let login = Login {
            channel: self.channel.parse()?,
            user: Text::new(&std::env::var("USER").unwrap_or_default()),
            application_name: Text::new("quaymaster"),
            credentials: self.user.as_deref().map(credentials).transpose()?,
            ..Login::default()
        };
        Ok(Some((&self.connect, login)))
    }

    /// Does `work` on an open queue. Whatever it leaves uncommitted is backed out before this returns.
    pub fn with_queue(
        &self,
        name: &str,
        options: &OpenOptions,
        work: impl FnOnce(&mut Connection, &Queue) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let mut connection = self.connect()?;
        let outcome =
            connection.open(name, options).map_err(Into::into).and_then(|queue| work(&mut connection, &queue));
        // The work's outcome is already settled, and a connection that breaks is backed out anyway.
        let _broken = connection.back_out().and_then(|()| connection.disconnect());
        outcome
    }
}
