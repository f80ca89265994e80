//! Finds a queue manager as MQ's clients do: by a channel, by MQSERVER, or in a channel table.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use mqi::Reason;

use crate::error::parse_name;
use crate::search::{self, Candidate};
use crate::{ChannelDefinition, ChannelTable, ConnectOptions, Connection, Error, Exit, ExitDefinition, TlsOptions};

/// How many names an error lists.
const MOST_LISTED: usize = 8;

#[derive(Debug, Clone)]
enum Source {
    Channel(Box<ChannelDefinition>),
    Table(PathBuf),
}

/// The ways to a queue manager, or to any of a group of them.
#[derive(Debug, Clone)]
#[must_use]
#[non_exhaustive]
pub struct Locator {
    source: Source,
    queue_manager: String,
    tls: TlsOptions,
    requires_tls: bool,
    /// Gives channels with affinity the same order each time.
    seed: u64,
}

fn random() -> u64 {
    RandomState::new().hash_one(())
}

/// A path, or a `file:` URL.
fn file_of(location: OsString) -> Result<PathBuf, Error> {
    let Some((scheme, rest)) = location.to_str().and_then(|text| text.split_once(':')) else {
        return Ok(location.into());
    };
    // The URL stays out of the error, since it may hold a password.
    let unusable = |why| Err(Error::new("read the channel table", Reason::CCDT_URL_ERROR, why));
    if !scheme.eq_ignore_ascii_case("file") {
        let advice = "only file URLs are supported; download the table, and name the file";
        return if rest.starts_with("//") { unusable(advice) } else { Ok(location.into()) };
    }
    let path = match rest.strip_prefix("//").map(|rest| rest.strip_prefix("localhost").unwrap_or(rest)) {
        Some(path) if !path.starts_with('/') => return unusable("a file URL has three slashes: file:///folder/name"),
        path => path.unwrap_or(rest),
    };
    Ok(percent_encoding::percent_decode_str(path).decode_utf8_lossy().into_owned().into())
}

impl Locator {
    fn new(source: Source) -> Locator {
        Locator { source, queue_manager: String::new(), tls: TlsOptions::new(), requires_tls: false, seed: random() }
    }

    /// Through one channel.
    pub fn channel(definition: ChannelDefinition) -> Locator {
        Locator::new(Source::Channel(Box::new(definition)))
    }

    /// Through the table at a path or a `file:` URL. It is read afresh for each connection.
    pub fn table(location: impl Into<OsString>) -> Result<Locator, Error> {
        Ok(Locator::new(Source::Table(file_of(location.into())?)))
    }

    /// By `MQSERVER`, else `MQCCDTURL`, else `MQCHLLIB` and `MQCHLTAB`. It is `None` if none of them is set.
    pub fn from_environment() -> Result<Option<Locator>, Error> {
        Locator::from_variables(|name| std::env::var_os(name))
    }

    /// Like [`Locator::from_environment`], with the variables that `look_up` gives.
    pub fn from_variables(look_up: impl Fn(&str) -> Option<OsString>) -> Result<Option<Locator>, Error> {
        let variable = |name| look_up(name).filter(|value| !value.is_empty());
        if let Some(server) = variable("MQSERVER") {
            let server = server.to_string_lossy();
            // A channel's name can have slashes of its own.
            return match server.trim().rsplitn(3, '/').collect::<Vec<_>>()[..] {
                [names, transport, channel] if transport.eq_ignore_ascii_case("TCP") => {
                    Ok(Some(Locator::channel(ChannelDefinition::new(channel, names)?)))
                }
                _ => Err(Error::new(
                    format_args!("use MQSERVER={server:?}"),
                    Reason::Q_MGR_NAME_ERROR,
                    "write CHANNEL/TCP/HOST(PORT)",
                )),
            };
        }
        if let Some(url) = variable("MQCCDTURL") {
            return Locator::table(url).map(Some);
        }
        let (folder, name) = match (variable("MQCHLLIB"), variable("MQCHLTAB")) {
            (None, None) => return Ok(None),
            (folder, name) => (folder.unwrap_or("/var/mqm".into()), name.unwrap_or("AMQCLCHL.TAB".into())),
        };
        Ok(Some(Locator::new(Source::Table(file_of(folder)?.join(name)))))
    }

    /// The name as MQCONN takes it. `QM1` uses a table's channels for QM1, and accepts only that queue manager.
    /// `*SALES` uses those for SALES, and accepts any. Without a name, a table's channels with no QMNAME are used.
    pub fn queue_manager(self, name: impl Into<String>) -> Locator {
        Locator { queue_manager: name.into(), ..self }
    }

    /// For the channels that use TLS. A channel's own CipherSpec, peer name and certificate label replace those here.
    pub fn tls(self, tls: TlsOptions) -> Locator {
        Locator { tls, ..self }
    }

    /// Uses TLS even on a channel with no CipherSpec.
    pub fn require_tls(self) -> Locator {
        Locator { requires_tls: true, ..self }
    }

    /// The channels that a connection would try, in order. There is at least one.
    pub fn channels(&self) -> Result<Vec<ChannelDefinition>, Error> {
        let group = self.queue_manager.strip_prefix('*').unwrap_or(&self.queue_manager);
        if !group.is_empty() {
            parse_name::<48>(group, "queue manager", Reason::Q_MGR_NAME_ERROR)?;
        }
        let path = match &self.source {
            Source::Channel(definition) => return Ok(vec![(**definition).clone()]),
            Source::Table(path) => path,
        };
        let (wanted, others): (Vec<_>, Vec<_>) =
            ChannelTable::read(path)?.channels.into_iter().partition(|channel| channel.queue_manager == group);
        if wanted.is_empty() {
            let names: BTreeSet<_> = others.iter().map(|channel| &channel.queue_manager).collect();
            let names: Vec<_> = names.into_iter().take(MOST_LISTED).collect();
            return Err(Error::new(
                format_args!("find queue manager {group:?} in {path:?}"),
                Reason::Q_MGR_NAME_ERROR,
                format_args!("no channel with an address has that name; the table has {names:?}"),
            ));
        }
        let seed = if wanted.iter().any(|channel| channel.has_affinity) { self.seed } else { random() };
        Ok(by_weight(wanted, fastrand::Rng::with_seed(seed)))
    }

    /// Connects to the first address that accepts. `complete` adds what is not in a definition, such as credentials.
    ///
    /// Of several addresses, one that is silent for 2 seconds is passed over. If none accepts, the silent ones get 4, 8
    /// and then 16 seconds, and the closed ones are asked again each time.
    pub fn connect(&self, complete: impl Fn(ConnectOptions) -> ConnectOptions) -> Result<Connection, Error> {
        let mut candidates = Vec::new();
        for (list, channel) in self.channels()?.iter().enumerate() {
            let options = channel.addresses.iter().map(|address| complete(self.options(channel, address)));
            candidates.extend(options.map(|options| Candidate { list, options }));
        }
        search::connect(&candidates)
    }

    fn options(&self, channel: &ChannelDefinition, address: &str) -> ConnectOptions {
        let mut options = ConnectOptions::new(address, &channel.name);
        if !self.queue_manager.is_empty() && !self.queue_manager.starts_with('*') {
            options = options.queue_manager(&self.queue_manager);
        }
        if self.requires_tls || !channel.cipher_spec.is_empty() {
            let given = |text: &String| Some(text.clone()).filter(|text| !text.is_empty()).into_iter();
            let tls = given(&channel.cipher_spec).fold(self.tls.clone(), TlsOptions::cipher_spec);
            let tls = given(&channel.peer_name).fold(tls, TlsOptions::peer_name);
            options = options.tls(given(&channel.certificate_label).fold(tls, TlsOptions::certificate_label));
        }
        let load = |exit: &ExitDefinition| Exit::library(&exit.name).data(&exit.user_data);
        options = channel.security_exit.iter().map(load).fold(options, ConnectOptions::security_exit);
        options = channel.send_exits.iter().map(load).fold(options, ConnectOptions::send_exit);
        channel.receive_exits.iter().map(load).fold(options, ConnectOptions::receive_exit)
    }
}

/// Those of weight 0 keep their order and come first. Each other's chance of being next is in proportion to its weight.
fn by_weight(channels: Vec<ChannelDefinition>, mut random: fastrand::Rng) -> Vec<ChannelDefinition> {
    let mut turn = |weight: u8| if weight == 0 { -1.0 } else { -random.f64().ln() / f64::from(weight) };
    let mut turns: Vec<_> = channels.into_iter().map(|channel| (turn(channel.weight), channel)).collect();
    turns.sort_by(|one, other| one.0.total_cmp(&other.0));
    turns.into_iter().map(|(_, channel)| channel).collect()
}
