//! TLS for a connection over the network.

use std::fmt;
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::time::Duration;

use mqi::tls::CipherSpec;
use mqi::{ChannelName, Reason, Refusal};
use tls::{Handshake, Keys, Role};

use crate::stream::Stream;

/// How to secure a connection. The queue manager's certificate is always verified.
#[derive(Clone, Default)]
#[must_use]
#[non_exhaustive]
pub struct TlsOptions {
    trust: Option<PathBuf>,
    keys: Option<PathBuf>,
    key_password: String,
    certificate_label: String,
    cipher_spec: Option<String>,
    peer_name: String,
    host_name: Option<String>,
    is_repository: bool,
}

impl TlsOptions {
    /// TLS 1.2 or 1.3, with a queue manager whose certificate is for the host in the address and comes from an
    /// authority that the system trusts.
    pub fn new() -> TlsOptions {
        TlsOptions::default()
    }

    /// Trusts the certificates in this PEM or PKCS#12 file, or folder of them, in place of the system's.
    pub fn trust(self, path: impl Into<PathBuf>) -> TlsOptions {
        TlsOptions { trust: Some(path.into()), ..self }
    }

    /// The application's own key and certificate, in any form that SSLKEYR takes. Certificates there are trusted too.
    pub fn keys(self, path: impl Into<PathBuf>) -> TlsOptions {
        TlsOptions { keys: Some(path.into()), ..self }
    }

    /// A key repository, as MQ's own clients use one: it has the application's key, if any, and only its certificates
    /// are trusted. The queue manager's certificate need not name the host, so a peer name is what tells it from others.
    pub fn key_repository(self, path: impl Into<PathBuf>) -> TlsOptions {
        TlsOptions { is_repository: true, ..self.keys(path) }
    }

    /// Opens encrypted keys and PKCS#12 files.
    pub fn key_password(self, password: impl Into<String>) -> TlsOptions {
        TlsOptions { key_password: password.into(), ..self }
    }

    /// Chooses among several keys.
    pub fn certificate_label(self, label: impl Into<String>) -> TlsOptions {
        TlsOptions { certificate_label: label.into(), ..self }
    }

    /// A CipherSpec or an alias, as SSLCIPH has it.
    pub fn cipher_spec(self, name: impl Into<String>) -> TlsOptions {
        TlsOptions { cipher_spec: Some(name.into()), ..self }
    }

    /// A pattern for the certificate's subject, as SSLPEER has it. Unless it is blank, the address's host need not
    /// be in the certificate.
    pub fn peer_name(self, pattern: impl Into<String>) -> TlsOptions {
        TlsOptions { peer_name: pattern.into().trim().to_owned(), ..self }
    }

    /// The name that the certificate must be for, in place of the address's host.
    pub fn host_name(self, name: impl Into<String>) -> TlsOptions {
        TlsOptions { host_name: Some(name.into()), ..self }
    }

    /// `address` is `HOST:PORT`.
    pub(crate) fn secure(
        &self,
        socket: TcpStream,
        address: &str,
        channel: ChannelName,
        limit: Duration,
    ) -> Result<Box<dyn Stream>, Refusal> {
        let spec = self.cipher_spec.as_deref().map_or(Ok(CipherSpec::Any), str::parse);
        let spec = spec.map_err(|error| Reason::UNSUPPORTED_CIPHER_SUITE.because(error.to_string()))?;
        let own_host = address.rsplit_once(':').map_or(address, |(host, _)| host).trim_matches(['[', ']']);
        let host = self.host_name.as_deref().or((self.peer_name.is_empty() && !self.is_repository).then_some(own_host));
        let repositories: Vec<&Path> = self.keys.iter().chain(&self.trust).map(PathBuf::as_path).collect();
        let handshake = Keys::read(&repositories, &self.key_password, self.trust.is_none() && !self.is_repository)
            .and_then(|keys| Handshake::new(&keys, &self.certificate_label, spec, Role::Client { channel, host }))
            .map_err(|error| Reason::KEY_REPOSITORY_ERROR.because(error.0))?;
        let (stream, session) =
            handshake.run_blocking(socket, limit).map_err(|error| Reason::SSL_INITIALIZATION_ERROR.because(error.0))?;
        session.check_peer(&self.peer_name)?;
        Ok(Box::new(stream))
    }
}

/// Leaves the password out.
impl fmt::Debug for TlsOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TlsOptions").field("trust", &self.trust).field("keys", &self.keys).finish_non_exhaustive()
    }
}
