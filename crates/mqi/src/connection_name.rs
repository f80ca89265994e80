//! Connection names, as CONNAME, LOCLADDR and MQSERVER have them.

use std::ops::RangeInclusive;
use std::time::Duration;

/// Where MQ listens unless it is told otherwise.
pub const DEFAULT_PORT: u16 = 1414;
/// `MQXPT_TCP`, the only transport that is implemented.
pub const TCP: i32 = 2;

/// How long each address of a list may be silent, each time that the list is gone through. It starts short, so that a
/// dead machine does not hide a live one, and grows, so that a slow one is still reached.
pub const PATIENCE_BY_ROUND: [Duration; 4] =
    [Duration::from_secs(2), Duration::from_secs(4), Duration::from_secs(8), Duration::from_secs(16)];

/// `HOST(PORT)`, `HOST(LOW,HIGH)` or `HOST:PORT`. The host or the port may be missing.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ConnectionName<'a> {
    /// An IPv6 address is without its brackets.
    pub host: &'a str,
    pub ports: Option<RangeInclusive<u16>>,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a port; write HOST(PORT), with 1 to 65535")]
pub struct PortError(pub String);

/// The entries of a list such as `one(1414), two`.
pub fn entries(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').map(str::trim).filter(|entry| !entry.is_empty())
}

impl<'a> ConnectionName<'a> {
    pub fn parse(entry: &'a str) -> Result<ConnectionName<'a>, PortError> {
        let (host, ports) = match entry.trim().split_once('(') {
            Some((host, rest)) => (host, Some(rest.strip_suffix(')').ok_or_else(|| PortError(format!("({rest}")))?)),
            // An IPv6 address has colons of its own.
            None => match entry.rsplit_once(':').filter(|(host, _)| !host.contains(':') || host.ends_with(']')) {
                Some((host, port)) => (host, Some(port)),
                None => (entry, None),
            },
        };
        let port = |text: &str| text.trim().parse().map_err(|_| PortError(text.to_owned()));
        let range = |text: &str| {
            let (low, high) = text.split_once(',').unwrap_or((text, text));
            Ok(port(low)?..=port(high)?)
        };
        Ok(ConnectionName { host: bare_host(host), ports: ports.map(range).transpose()? })
    }

    pub fn port_or(&self, usual: u16) -> u16 {
        self.ports.as_ref().map_or(usual, |ports| *ports.start())
    }
}

pub fn bare_host(host: &str) -> &str {
    host.trim().trim_start_matches('[').trim_end_matches(']')
}

/// `HOST:PORT`, as sockets and URLs take it.
pub fn socket_address(host: &str, port: u16) -> String {
    if host.contains(':') { format!("[{host}]:{port}") } else { format!("{host}:{port}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_gives_its_host_and_ports() {
        let forms = [
            ("host", "host", None),
            ("host(1)", "host", Some(1..=1)),
            (" host:1 ", "host", Some(1..=1)),
            ("::1", "::1", None),
            ("[::1]", "::1", None),
            (" ::1 ( 1415 ) ", "::1", Some(1415..=1415)),
            ("[::1](1415)", "::1", Some(1415..=1415)),
            ("[::1]:1415", "::1", Some(1415..=1415)),
            ("(2000, 2010)", "", Some(2000..=2010)),
            ("", "", None),
        ];
        for (entry, host, ports) in forms {
            assert_eq!(ConnectionName::parse(entry), Ok(ConnectionName { host, ports }), "{entry}");
        }
        for entry in ["host(", "host(1", "host()", "host(x)", "host(70000)", "host:", "host(1)x"] {
            assert!(ConnectionName::parse(entry).is_err(), "{entry}");
        }
    }
}
