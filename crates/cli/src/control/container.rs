//! The container's entry point and probes, which follow the conventions of IBM's image.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, bail, ensure};
use mqi::Password;
use rustix::fs::Mode;
use server::control::Status;
use server::{Passwords, Settings};

use super::failure::Failure;
use super::target::Target;
use super::{start_up, status};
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

fn target() -> anyhow::Result<Target> {
    let host = rustix::system::uname().nodename().to_string_lossy().into_owned();
    let from_host = || host.chars().filter(|c| c.is_ascii_alphanumeric() || "._%/".contains(*c)).take(48).collect();
    Target::named(Some(&variable("MQ_QMGR_NAME").unwrap_or_else(from_host)))
}

pub fn run(Arguments { root, listen, http, memory, metrics }: Arguments) -> anyhow::Result<()> {
    if variable("LICENSE").is_some_and(|value| value == "view") {
        return Ok(write!(io::stdout(), "{}", include_str!("../../../../LICENSE"))?);
    }
    start_logging()?;
    let configuration = root.join("etc/mqm");
    refuse_what_is_unsafe_to_ignore()?;
    warn_of_what_is_ignored(&root, &configuration)?;
    let Target { home, name, folder } = target()?;
    let plain = Settings { memory: memory.settings(), ..plain_settings(name) };
    let passwords = Passwords {
        app: read_secret(&root.join("run/secrets/mqAppPassword"))?.or(plain.passwords.app.clone()),
        admin: read_secret(&root.join("run/secrets/mqAdminPassword"))?.or(plain.passwords.admin.clone()),
    };
    let mut scripts = if configuration.is_dir() { start_up::read_scripts(&configuration)? } else { Vec::new() };
    let developer_objects = switch("MQ_DEV", true)?;
    scripts.splice(..0, super::pki::script(&configuration.join("pki"), developer_objects)?);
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
    server::run(settings, |address| {
        address.iter().for_each(|address| tracing::info!("Queue manager {name} is listening on {address}"));
        announce(
            "AMQ5026I",
            &format!("The listener 'SYSTEM.LISTENER.TCP.1' has started. ProcessId({}).", std::process::id()),
        );
        announce("AMQ5806I", &format!("Queued Publish/Subscribe Daemon started for queue manager {name}."));
        tracing::info!("Started queue manager");
    })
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

fn refuse_what_is_unsafe_to_ignore() -> anyhow::Result<()> {
    for name in ["MQ_MULTI_INSTANCE", "MQ_NATIVE_HA"] {
        ensure!(
            !switch(name, false)?,
            "{name} asks for failover, which is not implemented; unset it and run one instance"
        );
    }
    Ok(())
}

fn warn_of_what_is_ignored(root: &Path, configuration: &Path) -> anyhow::Result<()> {
    for name in env::vars_os().filter_map(|(name, _)| name.into_string().ok()) {
        if name.starts_with("MQ_") && !HONOURED.contains(&name.as_str()) {
            tracing::warn!("{} has no effect", name.escape_debug());
        }
    }
    if configuration.is_dir() {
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

/// Succeeds in any of the `good` statuses.
pub fn probe(good: &[Status]) -> anyhow::Result<()> {
    let target = target()?;
    let status = target.status()?;
    let line = status::line(&target, &[format!("STATUS({})", status::words(status).to_uppercase())]);
    if good.contains(&status) { Ok(writeln!(io::stdout(), "{line}")?) } else { Err(Failure::error(1, line)) }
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
