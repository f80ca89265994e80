//! Where and how to connect.

use std::fmt;
use std::time::Duration;

use exits::{Exit, Exits};
use mqi::{Reason, Text};
use wire::client::{Credentials, Login};

use crate::address::Address;
use crate::error::parse_name;
use crate::session::{Blocking, Session};
use crate::{Connection, Error, TlsOptions};

/// Where and how to connect.
#[derive(Clone)]
#[must_use]
#[non_exhaustive]
pub struct ConnectOptions {
    address: Address,
    /// Absent for a local connection.
    channel: Option<String>,
    queue_manager: Option<String>,
    credentials: Option<(String, String)>,
    application_name: Option<String>,
    reconnects: bool,
    tls: Option<TlsOptions>,
    exits: Exits,
}

impl ConnectOptions {
    /// For the listener at `address`, which is `HOST:PORT`, and its server-connection channel `channel`.
    pub fn new(address: impl Into<String>, channel: impl Into<String>) -> ConnectOptions {
        ConnectOptions { channel: Some(channel.into()), ..ConnectOptions::at(Address::Network(address.into())) }
    }

    /// For the queue manager of this name on this machine, or the default one if `name` is empty. Calls pass through
    /// shared memory, and the operating system says who the user is.
    ///
    /// It is looked for in `$QUAYMASTER_HOME`. Without that, it is looked for among this user's own queue managers, and
    /// then in `/var/lib/quaymaster`.
    #[cfg(target_os = "linux")]
    pub fn by_name(name: impl Into<String>) -> ConnectOptions {
        let name = name.into();
        let queue_manager = Some(name.clone()).filter(|name| !name.is_empty());
        ConnectOptions { queue_manager, ..ConnectOptions::at(Address::Named(name)) }
    }

    /// Like [`ConnectOptions::by_name`], for the queue manager whose data folder is `folder`.
    #[cfg(target_os = "linux")]
    pub fn in_folder(folder: impl Into<std::path::PathBuf>) -> ConnectOptions {
        ConnectOptions::at(Address::Folder(folder.into()))
    }

    /// For `socket`, the file `mqi.sock` in a queue manager's data folder. It needs no listener, channel or password,
    /// and serves only the queue manager's own user and root.
    #[cfg(unix)]
    pub fn local(socket: impl Into<std::path::PathBuf>) -> ConnectOptions {
        ConnectOptions::at(Address::Socket(socket.into()))
    }

    fn at(address: Address) -> ConnectOptions {
        let (channel, queue_manager, credentials, application_name, reconnects, tls, exits) = Default::default();
        ConnectOptions { address, channel, queue_manager, credentials, application_name, reconnects, tls, exits }
    }

    /// The name that administrators see, in place of the program's. Only its first 28 bytes count.
    pub fn application_name(self, name: impl Into<String>) -> ConnectOptions {
        ConnectOptions { application_name: Some(name.into()), ..self }
    }

    /// Tells the queue manager that the caller connects again by itself when the connection ends.
    #[doc(hidden)]
    pub fn reconnectable(self) -> ConnectOptions {
        ConnectOptions { reconnects: true, ..self }
    }

    /// Accepts only the queue manager of this name.
    pub fn queue_manager(self, name: impl Into<String>) -> ConnectOptions {
        ConnectOptions { queue_manager: Some(name.into()), ..self }
    }

    /// Sends a user of up to 1024 bytes and a password of up to 256. Only TLS hides them on the network.
    pub fn credentials(self, user: impl Into<String>, password: impl Into<String>) -> ConnectOptions {
        ConnectOptions { credentials: Some((user.into(), password.into())), ..self }
    }

    /// Encrypts the connection. The channel needs an SSLCIPH.
    pub fn tls(self, tls: TlsOptions) -> ConnectOptions {
        ConnectOptions { tls: Some(tls), ..self }
    }

    /// Sets the security exit, as SCYEXIT does on a client-connection channel.
    pub fn security_exit(mut self, exit: Exit) -> ConnectOptions {
        self.exits.security = Some(exit);
        self
    }

    /// Adds a send exit. They are called in the order of adding.
    pub fn send_exit(mut self, exit: Exit) -> ConnectOptions {
        self.exits.send.push(exit);
        self
    }

    /// Adds a receive exit. They are called in the order of adding.
    pub fn receive_exit(mut self, exit: Exit) -> ConnectOptions {
        self.exits.receive.push(exit);
        self
    }

    /// Connects. It gives up on an address that is silent for 30 seconds.
    pub fn connect(&self) -> Result<Connection, Error> {
        self.start_session(None).map(Connection)
    }

    /// `patience` shortens the wait for a first answer, and makes its end count as an absent host.
    pub(crate) fn start_session(&self, patience: Option<Duration>) -> Result<Session<Blocking>, Error> {
        let too_long = || {
            Error::new("connect", Reason::NOT_AUTHORIZED, "a user has at most 1024 bytes, and a password at most 256")
        };
        let credentials = self.credentials.as_ref().map(|(user, password)| Credentials::new(user, password));
        let queue_manager =
            self.queue_manager.as_ref().map(|name| parse_name(name, "queue manager", Reason::Q_MGR_NAME_ERROR));
        let channel = self.channel.as_ref().map(|name| parse_name(name, "channel", Reason::UNKNOWN_CHANNEL_NAME));
        let program = std::env::current_exe().unwrap_or_default();
        let program = program.file_name().unwrap_or_default().as_encoded_bytes();
        let login = Login {
            channel: channel.transpose()?.unwrap_or_default(),
            queue_manager: queue_manager.transpose()?.unwrap_or_default(),
            user: Text::new(&std::env::var("USER").ok().or_else(account_name).unwrap_or_default()),
            application_name: Text::from_bytes(self.application_name.as_ref().map_or(program, String::as_bytes)),
            reconnects: self.reconnects,
            credentials: credentials.map(|credentials| credentials.ok_or_else(too_long)).transpose()?,
        };
        Session::connect(&self.address, self.tls.as_ref(), &self.exits, login, patience)
    }
}

/// Containers and services often have no `USER`.
fn account_name() -> Option<String> {
    #[cfg(unix)]
    return nix::unistd::User::from_uid(nix::unistd::Uid::effective()).ok().flatten().map(|user| user.name);
    #[cfg(not(unix))]
    None
}

/// Leaves the credentials out.
impl fmt::Debug for ConnectOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ConnectOptions")
            .field("address", &self.address)
            .field("channel", &self.channel)
            .field("queue_manager", &self.queue_manager)
            .field("tls", &self.tls)
            .field("exits", &self.exits)
            .finish_non_exhaustive()
    }
}
