//! `quaymaster run`

use std::io::{self, Write};
use std::net::SocketAddr;
use std::path::PathBuf;

use mqi::{ObjectName, Password};
use server::{MqscFile, Passwords, Settings};

use crate::home::Home;
use crate::memory::Memory;
use crate::replica_flags::ReplicaFlags;

/// Which queue manager, and where it lives.
#[derive(Debug, clap::Args)]
pub struct Identity {
    /// The queue manager's name
    #[arg(long, value_name = "QM", default_value = "QM1")]
    name: ObjectName,
    /// Its data folder [default: QM under $QUAYMASTER_HOME or ~/.local/share/quaymaster]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
}

impl Identity {
    pub fn folder(&self) -> anyhow::Result<PathBuf> {
        self.data.clone().map_or_else(|| Ok(Home::find()?.folder(self.name)), Ok)
    }
}

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// Add the objects of IBM's developer image. Without MQ_APP_PASSWORD or MQ_ADMIN_PASSWORD, trust everyone on loopback
    #[arg(long)]
    dev: bool,
    #[command(flatten)]
    identity: Identity,
    /// Where to listen; port 0 picks a free port
    #[arg(long, value_name = "HOST:PORT", default_value = "127.0.0.1:1414")]
    listen: String,
    /// Also serve the REST API here, over both HTTP and HTTPS
    #[arg(long, value_name = "HOST:PORT")]
    http: Option<String>,
    /// The same, over HTTPS only
    #[arg(long, value_name = "HOST:PORT", conflicts_with = "http")]
    https: Option<String>,
    /// Also serve AMQP 1.0 here, on the channel named AMQP
    #[arg(long, value_name = "HOST:PORT")]
    amqp: Option<String>,
    /// Serve /metrics, /healthy and /ready here to anyone, with no login
    #[arg(long, value_name = "HOST:PORT")]
    metrics: Option<String>,
    /// How to write the log on standard error
    #[arg(long, value_name = "FORMAT", value_enum, default_value_t)]
    log_format: crate::logging::Format,
    /// A bus to host, in TOML. It is applied before the scripts
    #[arg(long, value_name = "FILE")]
    bus: Option<PathBuf>,
    /// An MQSC script to apply before the port opens; may be repeated
    #[arg(long, value_name = "FILE")]
    mqsc: Vec<PathBuf>,
    /// Store nothing: even persistent messages end with the process
    #[arg(long)]
    in_memory: bool,
    #[command(flatten)]
    memory: Memory,
    /// The users file [default: users.toml in the data folder]
    #[arg(long, value_name = "FILE")]
    users: Option<PathBuf>,
    #[command(flatten)]
    replication: ReplicaFlags,
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let Arguments { dev, identity, listen, http, https, mqsc, in_memory, memory, users, .. } = arguments;
    crate::logging::start(arguments.log_format, io::stderr);
    let bus = arguments.bus.map(|path| MqscFile::read_bus(&path, identity.name));
    let scripts = bus.into_iter().chain(mqsc.iter().map(|path| MqscFile::read(path))).collect::<anyhow::Result<_>>()?;
    let data = if in_memory { identity.data } else { Some(identity.folder()?) };
    let (name, listen) = (identity.name, Some(listen));
    let (https_only, http) = (https.is_some(), http.or(https));
    let plain = plain_settings(name);
    let trusts_strangers = dev && plain.passwords.is_empty();
    let settings = Settings {
        data,
        in_memory,
        memory: memory.settings(),
        listen,
        http,
        https_only,
        amqp: arguments.amqp,
        metrics: arguments.metrics,
        developer_objects: dev,
        scripts,
        users,
        trusts_strangers,
        ..plain
    };
    let on_ready = |address: Option<SocketAddr>| {
        // The one line on standard output, for scripts that wait for the port.
        let _unread = address.map(|address| writeln!(io::stdout(), "Queue manager {name} is listening on {address}"));
    };
    match arguments.replication.settings(dev)? {
        Some(replication) => server::run_replica(settings, replication, on_ready),
        None => server::run(settings, on_ready),
    }
}

/// No folder, port or script. The passwords are the environment's.
pub fn plain_settings(name: ObjectName) -> Settings {
    let password = |variable| {
        std::env::var_os(variable)
            .filter(|value| !value.is_empty())
            .map(|value| Password::new(value.into_encoded_bytes()))
    };
    Settings {
        name,
        data: None,
        in_memory: false,
        memory: Default::default(),
        listen: None,
        http: None,
        https_only: false,
        amqp: None,
        metrics: None,
        developer_objects: false,
        scripts: Vec::new(),
        users: None,
        trusts_strangers: false,
        exit_folders: std::env::split_paths(&std::env::var_os("QUAYMASTER_EXITS").unwrap_or_default())
            .filter(|folder| !folder.as_os_str().is_empty())
            .collect(),
        passwords: Passwords { app: password("MQ_APP_PASSWORD"), admin: password("MQ_ADMIN_PASSWORD") },
    }
}
