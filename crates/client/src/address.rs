//! Where a queue manager is, and how a stream to it is opened.

#[cfg(target_os = "linux")]
mod memory;

use std::fmt;
use std::io::{self, ErrorKind};
use std::net::{TcpStream, ToSocketAddrs};
use std::time::{Duration, Instant};

use mqi::{ChannelName, Reason, Refusal};

use crate::TlsOptions;
use crate::socket::{TICK, set_tick};
use crate::stream::Stream;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Debug, Clone)]
pub(crate) enum Address {
    Network(String),
    #[cfg(unix)]
    Socket(std::path::PathBuf),
    /// Empty for the default queue manager.
    #[cfg(target_os = "linux")]
    Named(String),
    #[cfg(target_os = "linux")]
    Folder(std::path::PathBuf),
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Address::Network(address) => address.escape_debug().fmt(f),
            #[cfg(unix)]
            Address::Socket(path) => path.display().fmt(f),
            #[cfg(target_os = "linux")]
            Address::Named(name) if name.is_empty() => f.write_str("the default queue manager"),
            #[cfg(target_os = "linux")]
            Address::Named(name) => write!(f, "queue manager {}", name.escape_debug()),
            #[cfg(target_os = "linux")]
            Address::Folder(path) => write!(f, "the queue manager in {}", path.display()),
        }
    }
}

impl Address {
    pub fn open(
        &self,
        tls: Option<&TlsOptions>,
        channel: ChannelName,
        patience: Option<Duration>,
    ) -> Result<Box<dyn Stream>, Refusal> {
        match (self, tls) {
            (Address::Network(address), _) => {
                let advice = "start the queue manager, or check the address, which is HOST:PORT";
                let limit = patience.unwrap_or(CONNECT_TIMEOUT);
                let absent = |error| Reason::HOST_NOT_AVAILABLE.because(format!("{error}; {advice}"));
                let (stream, started) = (dial(address, limit).map_err(absent)?, Instant::now());
                let Some(tls) = tls else { return Ok(Box::new(stream)) };
                tls.secure(stream, address, channel, limit).map_err(|refusal| match patience {
                    Some(patience) if started.elapsed() >= patience => Reason::HOST_NOT_AVAILABLE.because(refusal.why),
                    _ => refusal,
                })
            }
            #[cfg(unix)]
            (_, Some(_)) => Err(Reason::SSL_NOT_ALLOWED.because("a local connection has no TLS; leave it out")),
            #[cfg(unix)]
            (Address::Socket(path), None) => {
                let stream = std::os::unix::net::UnixStream::connect(path);
                let stream = stream.and_then(|stream| set_tick(&stream, TICK).map(|()| stream));
                let advice = "start the queue manager, and connect as its user";
                Ok(Box::new(stream.map_err(|error| Reason::Q_MGR_NOT_AVAILABLE.because(format!("{error}; {advice}")))?))
            }
            #[cfg(target_os = "linux")]
            (Address::Named(name), None) => memory::open(&memory::find(name)?),
            #[cfg(target_os = "linux")]
            (Address::Folder(folder), None) => memory::open(folder),
        }
    }
}

/// Tries each of a host's addresses in turn.
fn dial(address: &str, limit: Duration) -> io::Result<TcpStream> {
    let mut outcome = Err(ErrorKind::AddrNotAvailable.into());
    for address in address.to_socket_addrs()? {
        outcome = outcome.or_else(|_: io::Error| TcpStream::connect_timeout(&address, limit));
    }
    let stream = outcome?;
    stream.set_nodelay(true)?;
    set_tick(&stream, TICK).map(|()| stream)
}
