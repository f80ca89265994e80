//! The flags that make a queue manager one of a group of replicas.

use std::path::PathBuf;

use anyhow::ensure;
use mqi::Password;
use mqi::tls::CipherSpec;
use server::{Peer, ReplicaTls, Replication};

#[derive(Debug, Default, clap::Args)]
#[command(next_help_heading = "Replication")]
pub struct ReplicaFlags {
    /// Run as the replica of this name, one of --peers
    #[arg(long, value_name = "NAME", requires = "peers")]
    pub replica: Option<String>,
    /// All three or five replicas, this one too, with where each listens for the others
    #[arg(long, value_name = "NAME=HOST:PORT,...", value_delimiter = ',', value_parser = peer, requires = "replica")]
    pub peers: Vec<Peer>,
    /// Where to listen for the others [default: this replica's address in --peers]
    #[arg(long, value_name = "HOST:PORT", requires = "replica")]
    pub replica_listen: Option<String>,
    /// The key repository by which replicas know each other. Its password is QUAYMASTER_REPLICA_KEYS_PASSWORD
    #[arg(long, value_name = "FILE", requires = "replica")]
    pub replica_keys: Option<PathBuf>,
    /// Which key, if it holds several
    #[arg(long, value_name = "LABEL", requires = "replica_keys")]
    pub replica_key_label: Option<String>,
    /// The CipherSpec between replicas [default: ANY_TLS12_OR_HIGHER]
    #[arg(long, value_name = "SPEC", requires = "replica_keys")]
    pub replica_cipher: Option<CipherSpec>,
    /// An SSLPEER that the others' certificates must match [default: the subject of this replica's]
    #[arg(long, value_name = "PATTERN", requires = "replica_keys")]
    pub replica_peer_name: Option<String>,
}

fn peer(text: &str) -> Result<Peer, &'static str> {
    let (name, address) = text.split_once('=').ok_or("give NAME=HOST:PORT for each replica, with commas between")?;
    Ok(Peer { name: name.trim().to_owned(), address: address.trim().to_owned() })
}

impl ReplicaFlags {
    /// Absent for a single node.
    pub fn settings(self, is_for_development: bool) -> anyhow::Result<Option<Replication>> {
        let Some(name) = self.replica else { return Ok(None) };
        ensure!(
            self.replica_keys.is_some() || is_for_development,
            "replicas must prove themselves to each other; give --replica-keys, or --dev for a trial on loopback"
        );
        let password = std::env::var_os("QUAYMASTER_REPLICA_KEYS_PASSWORD");
        let tls = self.replica_keys.map(|keys| ReplicaTls {
            keys,
            password: password.map(|value| Password::new(value.into_encoded_bytes())),
            label: self.replica_key_label.unwrap_or_default(),
            cipher: self.replica_cipher.unwrap_or(CipherSpec::Any),
            peer_name: self.replica_peer_name.unwrap_or_default(),
        });
        Ok(Some(Replication { name, peers: self.peers, listen: self.replica_listen, tls }))
    }
}
