//! The container's entry point and probes, which follow the conventions of IBM's image.

mod native_ha;
pub mod probes;
mod stanzas;

use std::io::{self, ErrorKind, Write};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, bail, ensure};
use mqi::Password;
use rustix::fs::Mode;
use server::{Passwords, Replication, Settings};

use super::start_up;
use super::target::Target;
use crate::logging;
use crate::memory::Memory;
use crate::run::plain_settings;

/// Every other `MQ_*` variable earns a warning.
const HONOURED: [&str; 10] = [
    "MQ_QMGR_NAME",
    "MQ_DEV",
    "MQ_APP_PASSWORD",
    "MQ_ADMIN_PASSWORD",
    "MQ_LOGGING_CONSOLE_FORMAT",
    "MQ_LOGGING_CONSOLE_EXCLUDE_ID",
    "MQ_ENABLE_EMBEDDED_WEB_SERVER",
    "MQ_ENABLE_METRICS",
    "MQ_MULTI_INSTANCE",
    "MQ_NATIVE_HA",
];

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The folder that holds etc/mqm and run/secrets
    #[arg(long, value_name = "DIR", env = "QUAYMASTER_ROOT", default_value = "/")]
    root: PathBuf,
    /// Where to listen for MQ clients
    #[arg(long, value_name = "HOST:PORT", env = "QUAYMASTER_LISTEN", default_value = "0.0.0.0:1414")]
    listen: String,
    /// Where to serve the REST API [default: 0.0.0.0:9443, or 127.0.0.1:9443 if there is no password]
    #[arg(long, value_name = "HOST:PORT", env = "QUAYMASTER_HTTP")]
    http: Option<String>,
    #[command(flatten)]
    memory: Memory,
    /// Where to serve metrics, if MQ_ENABLE_METRICS is true
    #[arg(long, value_name = "HOST:PORT", env = "QUAYMASTER_METRICS", default_value = "0.0.0.0:9157")]
    metrics: String,
}

fn variable(name: &str) -> Option<String> {
    env::var_os(name).filter(|value| !value.is_empty()).map(|value| value.to_string_lossy().into_owned())
}

fn switch(name: &str, default: bool) -> anyhow::Result<bool> {
    match variable(name).map(|value| value.to_ascii_lowercase()).as_deref() {
        None => Ok(default),
        Some("true" | "1") => Ok(true),
        Some("false" | "0") => Ok(false),
        Some(other) => bail!("{name} is {other:?}; set it to true or false"),
    }
}

fn host_name() -> String {
    rustix::system::uname().nodename().to_string_lossy().into_owned()
}

fn target() -> anyhow::Result<Target> {
    let host = host_name();
    let from_host = || host.chars().filter(|c| c.is_ascii_alphanumeric() || "._%/".contains(*c)).take(48).collect();
    Target::named(Some(&variable("MQ_QMGR_NAME").unwrap_or_else(from_host)))
}

pub fn run(Arguments { root, listen, http, memory, metrics }: Arguments) -> anyhow::Result<()> {
    if variable("LICENSE").is_some_and(|value| value == "view") {
        return Ok(write!(io::stdout(), "{}", include_str!("../../../../LICENSE"))?);
    }
    start_logging()?;
    let configuration = root.join("etc/mqm");
    let shares_disk = switch("MQ_MULTI_INSTANCE", false)?;
    ensure!(
        !shares_disk,
        "MQ_MULTI_INSTANCE asks for failover on a shared disk, which is not implemented; use MQ_NATIVE_HA"
    );
    let is_replica = switch("MQ_NATIVE_HA", false)?;
    warn_of_what_is_ignored(&root, &configuration, is_replica)?;
    let Target { home, name, folder } = target()?;
    let plain = Settings { memory: memory.settings(), ..plain_settings(name) };
    let passwords = Passwords {
        app: read_secret(&root.join("run/secrets/mqAppPassword"))?.or(plain.passwords.app.clone()),
        admin: read_secret(&root.join("run/secrets/mqAdminPassword"))?.or(plain.passwords.admin.clone()),
    };
    let mut scripts = if configuration.is_dir() { start_up::read_scripts(&configuration)? } else { Vec::new() };
    let developer_objects = switch("MQ_DEV", true)?;
    scripts.splice(..0, super::pki::script(&configuration.join("pki"), developer_objects)?);
    let replication = if is_replica { replication(&configuration, developer_objects)? } else { None };
    let http = switch("MQ_ENABLE_EMBEDDED_WEB_SERVER", true)?.then(|| http.unwrap_or_else(|| default_http(&passwords)));
    let metrics = switch("MQ_ENABLE_METRICS", false)?.then_some(metrics);
    // The next container on this volume may have another user id in the same group.
    rustix::process::umask(Mode::RWXO);
    home.set_default(Some(name))?;

    let settings = Settings {
        data: Some(folder),
        listen: Some(listen),
        http,
        metrics,
        developer_objects,
        scripts,
        passwords,
        ..plain
    };
    let on_ready = |address: Option<SocketAddr>| {
        address.iter().for_each(|address| tracing::info!("Queue manager {name} is listening on {address}"));
        announce(
            "AMQ5026I",
            &format!("The listener 'SYSTEM.LISTENER.TCP.1' has started. ProcessId({}).", std::process::id()),
        );
        announce("AMQ5806I", &format!("Queued Publish/Subscribe Daemon started for queue manager {name}."));
        tracing::info!("Started queue manager");
    };
    match replication {
        Some(replication) => server::run_replica(settings, replication, on_ready),
        None => server::run(settings, on_ready),
    }
}

/// With no password set, only a user of the users file could log in.
fn default_http(passwords: &Passwords) -> String {
    if passwords.is_empty() {
        tracing::info!("no password is set, so the REST API can be reached only from inside the container");
    }
    if passwords.is_empty() { "127.0.0.1:9443" } else { "0.0.0.0:9443" }.to_owned()
}

/// Test set-ups wait for these lines.
fn announce(id: &str, text: &str) {
    let excluded = variable("MQ_LOGGING_CONSOLE_EXCLUDE_ID").unwrap_or_default();
    if !excluded.split(',').any(|other| other.trim().eq_ignore_ascii_case(id)) {
        tracing::info!("{id}: {text}");
    }
}

fn start_logging() -> anyhow::Result<()> {
    let format = variable("MQ_LOGGING_CONSOLE_FORMAT").or_else(|| variable("LOG_FORMAT"));
    let format = match format.map(|format| format.to_ascii_lowercase()).as_deref() {
        None | Some("basic") => logging::Format::Basic,
        Some("json") => logging::Format::Json,
        Some(other) => bail!("MQ_LOGGING_CONSOLE_FORMAT is {other:?}; set it to basic or json"),
    };
    logging::start(format, io::stdout);
    Ok(())
}

fn replication(configuration: &Path, is_for_development: bool) -> anyhow::Result<Option<Replication>> {
    let stanzas = native_ha::read_stanzas(configuration)?;
    let keys = Some(configuration.join("ha/pki")).filter(|folder| folder.exists());
    native_ha::flags(&stanzas, &variable, variable("HOSTNAME").unwrap_or_else(host_name), keys)?
        .settings(is_for_development)
}

fn warn_of_what_is_ignored(root: &Path, configuration: &Path, is_replica: bool) -> anyhow::Result<()> {
    for name in env::vars_os().filter_map(|(name, _)| name.into_string().ok()) {
        let is_honoured = HONOURED.contains(&name.as_str()) || (is_replica && native_ha::honours(&name));
        if name.starts_with("MQ_") && !is_honoured {
            tracing::warn!("{} has no effect", name.escape_debug());
        }
    }
    if configuration.is_dir() && !is_replica {
        start_up::files_named(configuration, "ini")?.iter().for_each(|file| tracing::warn!("{file:?} has no effect"));
    }
    if root.join("mnt/mqm/data/qmgrs").is_dir() {
        tracing::warn!("the volume holds IBM MQ's data, which is left unread; move it with dmpmqcfg and dmpmqmsg");
    }
    Ok(())
}

/// Its first line. A file that is there but gives no password must not leave the queue manager open.
fn read_secret(path: &Path) -> anyhow::Result<Option<Password>> {
    let bytes = match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        bytes => bytes.with_context(|| format!("cannot read {}", path.display()))?,
    };
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let line = text.lines().next().filter(|line| !line.is_empty());
    Ok(Some(Password::new(line.with_context(|| format!("{} has no password on its first line", path.display()))?)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rest_api_leaves_loopback_only_with_a_password() {
        assert_eq!(default_http(&Passwords::default()), "127.0.0.1:9443");
        assert_eq!(default_http(&Passwords { app: None, admin: Some(Password::new("secret")) }), "0.0.0.0:9443");
    }
}
