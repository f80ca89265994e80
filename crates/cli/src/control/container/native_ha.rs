//! A replica's settings, from the variables and the `.ini` stanzas of IBM's Native HA.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use mqi::connection_name::{self, ConnectionName};
use server::Peer;

use super::stanzas::{self, Stanza};
use crate::control::start_up;
use crate::replica_flags::ReplicaFlags;

const DEFAULT_PORT: u16 = 9414;
const MOST_INSTANCES: usize = 5;
const INSTANCE: &str = "NativeHAInstance";
const LOCAL_INSTANCE: &str = "NativeHALocalInstance";
const INSTANCE_KEYS: [&str; 2] = ["Name", "ReplicationAddress"];
const LOCAL_KEYS: [&str; 5] = ["Name", "LocalAddress", "KeyRepository", "CertificateLabel", "CipherSpec"];
const VARIABLES: [&str; 4] =
    ["MQ_NATIVE_HA_TLS", "MQ_NATIVE_HA_CIPHERSPEC", "MQ_NATIVE_HA_KEY_REPOSITORY", "MQ_NATIVE_HA_IN_SYNC_TIMEOUT"];

type Variables<'a> = &'a dyn Fn(&str) -> Option<String>;

fn instance_variables(number: usize) -> [String; 2] {
    ["NAME", "REPLICATION_ADDRESS"].map(|part| format!("MQ_NATIVE_HA_INSTANCE_{number}_{part}"))
}

pub fn honours(variable: &str) -> bool {
    VARIABLES.contains(&variable) || (0..MOST_INSTANCES).flat_map(instance_variables).any(|known| known == variable)
}

/// Those of every `.ini` file in the folder. It warns of what has no effect.
pub fn read_stanzas(folder: &Path) -> anyhow::Result<Vec<Stanza>> {
    let mut all = Vec::new();
    for file in if folder.is_dir() { start_up::files_named(folder, "ini")? } else { Vec::new() } {
        let read = std::fs::read(&file).map_err(Into::into).and_then(|bytes| stanzas::parse(&bytes));
        for stanza in read.with_context(|| format!("cannot use {}", file.display()))? {
            let known = [(INSTANCE, &INSTANCE_KEYS[..]), (LOCAL_INSTANCE, &LOCAL_KEYS)];
            let known = known.into_iter().find(|(name, _)| stanza.is(name)).map_or(&[][..], |(_, keys)| keys);
            for (key, _) in &stanza.values {
                if !known.iter().any(|known| known.eq_ignore_ascii_case(key)) {
                    tracing::warn!("{key:?} under {:?} in {file:?} has no effect", stanza.name);
                }
            }
            all.push(stanza);
        }
    }
    Ok(all)
}

/// A missing host means every address of this machine.
fn socket_address(text: &str) -> anyhow::Result<String> {
    let name = ConnectionName::parse(text).with_context(|| format!("cannot use the replication address {text:?}"))?;
    let host = if name.host.is_empty() { "0.0.0.0" } else { name.host };
    Ok(connection_name::socket_address(host, name.port_or(DEFAULT_PORT)))
}

fn peers(stanzas: &[Stanza], variable: Variables) -> anyhow::Result<Vec<Peer>> {
    let mut instances: Vec<[Option<String>; 2]> = (stanzas.iter().filter(|stanza| stanza.is(INSTANCE)))
        .map(|stanza| INSTANCE_KEYS.map(|key| stanza.get(key).map(str::to_owned)))
        .collect();
    if instances.is_empty() {
        instances.extend((0..MOST_INSTANCES).map(|number| instance_variables(number).map(|name| variable(&name))));
        instances.retain(|parts| parts.iter().any(Option::is_some));
    }
    let remedy = "set MQ_NATIVE_HA_INSTANCE_0_NAME, MQ_NATIVE_HA_INSTANCE_0_REPLICATION_ADDRESS and so on, or give \
        NativeHAInstance stanzas in an .ini file";
    ensure!(!instances.is_empty(), "MQ_NATIVE_HA is true, but no instance is named; {remedy}");
    let peer = |[name, address]: [Option<String>; 2]| {
        let given = name.clone().or(address.clone()).unwrap_or_default();
        let lacking = || format!("instance {given:?} lacks a name or a replication address; {remedy}");
        let (name, address) = name.zip(address).with_context(lacking)?;
        Ok(Peer { name, address: socket_address(&address)? })
    };
    instances.into_iter().map(peer).collect()
}

/// `mounted_keys` is the folder `ha/pki`, if it exists. Stanzas overrule variables.
pub fn flags(
    stanzas: &[Stanza],
    variable: Variables,
    host_name: String,
    mounted_keys: Option<PathBuf>,
) -> anyhow::Result<ReplicaFlags> {
    let local = |key: &str| {
        stanzas
            .iter()
            .rev()
            .filter(|stanza| stanza.is(LOCAL_INSTANCE))
            .find_map(|stanza| stanza.get(key))
            .map(str::to_owned)
    };
    // Run as an ordinary group, a recovery site would serve beside the live one.
    let role = local("GroupRole").or(variable("MQ_NATIVE_HA_GROUP_ROLE"));
    ensure!(
        role.is_none_or(|role| role.eq_ignore_ascii_case("live"))
            && variable("MQ_NATIVE_HA_GROUP_RECOVERY_NAME").is_none()
            && !stanzas.iter().any(|stanza| stanza.is("NativeHARecoveryGroup")),
        "replication to a recovery group is not implemented; remove that group's settings, and copy backups instead"
    );

    let (name, peers) = (local("Name").unwrap_or(host_name), peers(stanzas, variable)?);
    let own = peers.iter().find(|peer| peer.name == name);
    let own =
        own.with_context(|| format!("no instance is named {name:?}; give this container one's name as HOSTNAME"))?;
    let keys = local("KeyRepository").or(variable("MQ_NATIVE_HA_KEY_REPOSITORY")).map(PathBuf::from).or(mounted_keys);
    let cipher = local("CipherSpec").or(variable("MQ_NATIVE_HA_CIPHERSPEC")).filter(|spec| spec != "NULL");
    let is_on_loopback = |peer: &Peer| peer.address.parse().is_ok_and(|at: SocketAddr| at.ip().is_loopback());
    let asks_for_tls =
        cipher.is_some() || variable("MQ_NATIVE_HA_TLS").is_some_and(|it| it.eq_ignore_ascii_case("true"));
    ensure!(
        keys.is_some() || (peers.iter().all(is_on_loopback) && !asks_for_tls),
        "replicas must prove themselves to each other; mount tls.key, tls.crt and ca.crt in /etc/mqm/ha/pki/keys/ha"
    );
    // An instance's address is often a service's, which is none of the container's own.
    let everywhere = own.address.rsplit_once(':').filter(|_| keys.is_some()).map(|(_, port)| format!("({port})"));
    let listen = local("LocalAddress").or(variable("QUAYMASTER_REPLICA_LISTEN")).or(everywhere);
    Ok(ReplicaFlags {
        replica_listen: listen.as_deref().map(socket_address).transpose()?,
        replica: Some(name),
        peers,
        replica_keys: keys,
        replica_key_label: local("CertificateLabel"),
        replica_cipher: cipher.map(|spec| spec.parse()).transpose().context("cannot use the replicas' CipherSpec")?,
        replica_peer_name: variable("QUAYMASTER_REPLICA_PEER_NAME"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const THREE: &str = "NativeHAInstance:\nName=a\nReplicationAddress=one(4444)
        NativeHAInstance:\nName=b\nReplicationAddress=two
        NativeHAInstance:\nName=c\nReplicationAddress=::1(5)\n";

    fn read(text: &str, variables: &[(&str, &str)], keys: Option<&str>) -> Result<ReplicaFlags, String> {
        let variable = |name: &str| variables.iter().find(|(key, _)| *key == name).map(|(_, value)| value.to_string());
        let stanzas = stanzas::parse(text.as_bytes()).unwrap();
        flags(&stanzas, &variable, "b".to_owned(), keys.map(PathBuf::from)).map_err(|error| format!("{error:#}"))
    }

    #[test]
    fn stanzas_name_the_group_and_overrule_the_host_and_the_variables() {
        let flags = read(THREE, &[("MQ_NATIVE_HA_INSTANCE_0_NAME", "x")], Some("pki")).unwrap();
        let addresses: Vec<_> = flags.peers.iter().map(|peer| peer.address.as_str()).collect();
        assert_eq!(addresses, ["one:4444", "two:9414", "[::1]:5"]);
        assert_eq!((flags.replica.unwrap(), flags.replica_listen.unwrap()), ("b".into(), "0.0.0.0:9414".into()));

        let local = "NativeHALocalInstance:\nName=a\nKeyRepository=/own\nNativeHALocalInstance:\nCertificateLabel=ha";
        let flags = read(&format!("{THREE}{local}"), &[], Some("pki")).unwrap();
        assert_eq!(
            (flags.replica_listen.unwrap(), flags.replica_keys.unwrap()),
            ("0.0.0.0:4444".into(), "/own".into())
        );
        assert_eq!(flags.replica_key_label.unwrap(), "ha");
    }

    #[test]
    fn what_cannot_be_done_safely_is_refused() {
        for (text, variable, keys, phrase) in [
            (THREE, ("", ""), None, "mount tls.key"),
            (THREE, ("MQ_NATIVE_HA_GROUP_ROLE", "Recovery"), Some("pki"), "recovery group"),
            (&format!("{THREE}NativeHARecoveryGroup:"), ("", ""), Some("pki"), "recovery group"),
            (THREE, ("MQ_NATIVE_HA_CIPHERSPEC", "ROT13"), Some("pki"), "ROT13"),
            (&format!("{THREE}NativeHALocalInstance:\nName=d"), ("", ""), Some("pki"), "no instance is named \"d\""),
            ("", ("MQ_NATIVE_HA_INSTANCE_1_NAME", "b"), Some("pki"), "\"b\" lacks"),
        ] {
            let error = read(text, &[variable], keys).unwrap_err();
            assert!(error.contains(phrase), "{error}");
        }
    }
}
