//! Client channel definition tables (CCDTs), which say how each queue manager is reached.

mod binary;
mod json;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use mqi::connection_name::{self, ConnectionName, DEFAULT_PORT, PortError};
use mqi::{ChannelName, Reason};

use crate::Error;

/// Room for 30,000 binary definitions.
const MAX_TABLE_BYTES: u64 = 64 << 20;

/// A client-connection channel. Text that is not set is empty.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ChannelDefinition {
    /// The name of the server-connection channel.
    pub name: String,
    /// QMNAME: a queue manager, or a group of them.
    pub queue_manager: String,
    /// Each is `HOST:PORT`. They are tried in order.
    pub addresses: Vec<String>,
    /// CLNTWGHT: its share of connections. Those with 0 are tried first.
    pub weight: u8,
    /// AFFINITY(PREFERRED): a program's connections all make the same choice.
    pub has_affinity: bool,
    /// DEFRECON. The C library acts on it, and this client leaves reconnecting to its caller.
    pub reconnect: Reconnect,
    /// SSLCIPH. With it, the channel uses TLS.
    pub cipher_spec: String,
    /// SSLPEER: a pattern for the name in the queue manager's certificate.
    pub peer_name: String,
    /// CERTLABL
    pub certificate_label: String,
    /// SCYEXIT
    pub security_exit: Option<ExitDefinition>,
    /// SENDEXIT
    pub send_exits: Vec<ExitDefinition>,
    /// RCVEXIT
    pub receive_exits: Vec<ExitDefinition>,
}

/// Whether an application connects again by itself after a break.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reconnect {
    /// Only if it asks to.
    #[default]
    No,
    /// To any queue manager that the name leads to.
    Yes,
    /// To the same queue manager.
    QueueManager,
    /// Not even if it asks to.
    Disabled,
}

impl Reconnect {
    /// From an `MQRCN_*` value.
    pub fn of_number(number: i32) -> Reconnect {
        match number {
            1 => Reconnect::Yes,
            2 => Reconnect::QueueManager,
            3 => Reconnect::Disabled,
            _ => Reconnect::No,
        }
    }
}

/// A channel exit, as a table names it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ExitDefinition {
    /// Such as `library(function)`.
    pub name: String,
    /// What it is given when it is called.
    pub user_data: String,
}

impl ChannelDefinition {
    /// From a channel's name and a connection name list, such as `one(1414),two(1415)`. `HOST:PORT` is accepted too.
    pub fn new(name: &str, connection_names: &str) -> Result<ChannelDefinition, Error> {
        crate::error::parse_name::<20>(name, "channel", Reason::UNKNOWN_CHANNEL_NAME)?;
        let unusable = |why: String| {
            Error::new(format_args!("use {connection_names:?} as a connection name"), Reason::CD_ERROR, why)
        };
        let addresses = parse_connection_names(connection_names).map_err(unusable)?;
        if addresses.is_empty() {
            return Err(unusable("write HOST(PORT)".to_owned()));
        }
        Ok(ChannelDefinition { name: name.to_owned(), addresses, has_affinity: true, ..Default::default() })
    }
}

fn address(host: &str, port: u16) -> Result<String, String> {
    let host = connection_name::bare_host(host);
    if host.is_empty() || !host.chars().all(|next| next.is_ascii_alphanumeric() || ".-_:%".contains(next)) {
        return Err(format!("{host:?} is not a host's name or address"));
    }
    Ok(connection_name::socket_address(host, port))
}

fn parse_connection_names(list: &str) -> Result<Vec<String>, String> {
    let parse = |entry| {
        let name = ConnectionName::parse(entry).map_err(|error| error.to_string())?;
        match name.port_or(DEFAULT_PORT) {
            0 => Err(PortError("0".to_owned()).to_string()),
            port => address(name.host, port),
        }
    };
    connection_name::entries(list).map(parse).collect()
}

/// The client-connection channels of a table, in the order that they are searched.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ChannelTable {
    /// Those with no address, such as `SYSTEM.DEF.CLNTCONN`, are left out.
    pub channels: Vec<ChannelDefinition>,
}

impl ChannelTable {
    /// Reads a JSON table, or a binary one such as `AMQCLCHL.TAB`, of up to 64 MiB.
    pub fn read(path: &Path) -> Result<ChannelTable, Error> {
        let action = format_args!("read the channel table {path:?}");
        let mut bytes = Vec::new();
        File::open(path).and_then(|file| file.take(MAX_TABLE_BYTES + 1).read_to_end(&mut bytes)).map_err(|error| {
            Error::new(action, Reason::CCDT_URL_ERROR, format_args!("{error}; check the file's name"))
        })?;
        ChannelTable::parse(&bytes).map_err(|why| Error::new(action, Reason::CCDT_URL_ERROR, why))
    }

    fn parse(bytes: &[u8]) -> Result<ChannelTable, String> {
        if bytes.len() as u64 > MAX_TABLE_BYTES {
            return Err("a table has at most 64 MiB; split it".to_owned());
        }
        let mut channels = match bytes.strip_prefix(binary::TAG) {
            Some(records) => binary::parse(records)?,
            None => json::parse(bytes)?,
        };
        channels.retain(|channel| !channel.addresses.is_empty());
        for ChannelDefinition { name, .. } in &channels {
            ChannelName::parse_name(name).map_err(|error| format!("channel {name:?}: {error}"))?;
        }
        Ok(ChannelTable { channels })
    }
}
