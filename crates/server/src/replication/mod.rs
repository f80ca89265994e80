//! A queue manager that is one of a group of replicas. It follows, and serves whenever it leads.
//!
//! Consensus has a thread of its own, which never takes the engine's lock, and the log's keeper has another. Each
//! tenure has a new engine, loaded from the log as after a restart, and new sockets.

mod consensus;
mod keeping;
mod office;
mod transport;
mod volume;

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, ensure};
use engine::{Engine, Stage};
use qmgr::{Effects, Input};
pub use replica::Peer;
use replica::{Grip, Tenure};

use self::consensus::Consensus;
use self::keeping::{Keeping, SharedStore};
pub(crate) use self::office::Office;
pub(crate) use self::volume::is_side_folder;
use crate::Settings;
use crate::control::Control;
use crate::data_folder::{DataFolder, unusable};
use crate::run::{Makings, build_runtime, random, remove_sockets, serve};
use crate::storage::{self, Writes};

/// A slow directory or name server must not keep a node from leading again.
const LOOKUPS_LIMIT: Duration = Duration::from_secs(1);
const MOST_NAME_BYTES: usize = 48;

#[derive(Debug, Clone)]
pub struct Replication {
    pub name: String,
    /// This node too.
    pub peers: Vec<Peer>,
    /// Where to listen for the others, unless at this node's address among the peers.
    pub listen: Option<String>,
    /// Without it, every address must be on loopback.
    pub tls: Option<ReplicaTls>,
}

#[derive(Debug, Clone)]
pub struct ReplicaTls {
    pub keys: PathBuf,
    pub password: Option<mqi::Password>,
    /// Blank means the only key.
    pub label: String,
    pub cipher: mqi::tls::CipherSpec,
    /// An SSLPEER for the others' certificates. Blank means that they must have the same subject as this node's.
    pub peer_name: String,
}

impl Replication {
    /// Returns this node's address.
    fn check(&self) -> anyhow::Result<&str> {
        let count = self.peers.len();
        ensure!([3, 5].contains(&count), "a group has three or five replicas, this one included; {count} are listed");
        for (at, Peer { name, address }) in self.peers.iter().enumerate() {
            let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-/%".contains(&byte));
            ensure!(
                is_plain && (1..=MOST_NAME_BYTES).contains(&name.len()),
                "replica name {name:?} is not 1 to {MOST_NAME_BYTES} letters, digits and . _ - / %"
            );
            let has_port = address
                .rsplit_once(':')
                .is_some_and(|(host, port)| !host.is_empty() && port.parse::<std::num::NonZeroU16>().is_ok());
            ensure!(has_port, "replica {name} has the address {address:?}; give HOST:PORT");
            let twin = self.peers[..at].iter().find(|other| other.name == *name || other.address == *address);
            ensure!(twin.is_none(), "{name}={address} repeats a name or an address; give each replica its own");
        }
        let own = self.peers.iter().find(|peer| peer.name == self.name);
        own.map(|own| own.address.as_str())
            .with_context(|| format!("replica {:?} is not among its peers; add it", self.name))
    }
}

/// Runs a replica until SIGTERM, SIGINT or `endmqm`. `on_ready` hears where it listens, each time it begins to serve.
pub fn run_replica(
    settings: Settings,
    replication: Replication,
    mut on_ready: impl FnMut(Option<SocketAddr>),
) -> anyhow::Result<()> {
    let data = settings.data.as_deref().filter(|_| !settings.in_memory);
    let data = data.context("a replica keeps a log; leave out --in-memory")?;
    let own_address = replication.check()?;
    let transport = transport::Transport::new(&replication)?;
    let folder = DataFolder::claim(data)?;
    let control = Control::start(Some(data)).with_context(|| unusable(data))?;
    // A fault in the users file should show now, and not when this node is needed.
    Makings::gather(&settings, true)?;
    let keeping = Keeping::start(&folder, &replication.name).with_context(|| unusable(data))?;
    let listen = replication.listen.as_deref().unwrap_or(own_address);
    let consensus = Consensus::start(settings.name, &replication, listen, transport, &keeping, &control)?;
    tracing::info!("queue manager {} runs as replica {}", settings.name, replication.name);

    let outcome = (|| {
        while let Some(tenure) = build_runtime()?.block_on(await_tenure(&settings, &consensus, &control))? {
            tracing::info!("this replica leads, in term {}", consensus.node.group().term);
            let served = hold_office(&settings, &consensus, &keeping, &control, tenure, &mut on_ready);
            remove_sockets(data);
            served?;
            tracing::info!("this replica has stopped serving");
        }
        anyhow::Ok(())
    })();
    consensus.stop();
    keeping.stop()?;
    outcome?;
    control.ended_normally();
    tracing::info!("queue manager {} ended cleanly", settings.name);
    Ok(())
}

/// Absent if the process is to end.
async fn await_tenure(settings: &Settings, consensus: &Consensus, control: &Control) -> anyhow::Result<Option<Tenure>> {
    control.standing_by(&consensus.node);
    tokio::select! {
        biased;
        () = consensus.ending() => Ok(None),
        tenure = consensus.node.next_tenure() => Ok(Some(tenure.context("replication has failed")?)),
        Err(error) = crate::http::standby::serve(settings, &consensus.node) => Err(error),
    }
}

fn hold_office(
    settings: &Settings,
    consensus: &Consensus,
    keeping: &Keeping,
    control: &Control,
    tenure: Tenure,
    on_ready: impl FnOnce(Option<SocketAddr>),
) -> anyhow::Result<()> {
    let (makings, mut effects, tenure) = (Makings::gather(settings, true)?, Effects::default(), Arc::new(tenure));
    let (mut engine, stage) = keeping.load(|log| {
        Ok((Engine::load(log, makings.config.clone(), makings.clock.now(), &mut effects)?, Stage::new(log)?))
    })?;
    let mut store = SharedStore::new(stage, &tenure, keeping, consensus);
    let Some(index) = store.write(effects.changes.drain(..))? else { return Ok(store.close()?) };
    engine.handle(makings.clock.now(), Input::Durable(index), &mut effects);
    let office = Office { node: consensus.node.clone(), lease: tenure.lease().clone() };
    let (hub, reads) = makings.into_hub(settings, engine, effects, Some(office));
    let threads = storage::start(&hub, store, reads)?;

    let outcome = build_runtime().map_err(anyhow::Error::from).and_then(|runtime| {
        let outcome = runtime.block_on(async {
            // Clients reconnect after a broken connection, but not after hearing that the queue manager is ending.
            let outcome = tokio::select! {
                outcome = serve(settings, &hub, control, on_ready, std::future::pending()) => outcome,
                () = tenure.ending() => Ok(()),
                () = consensus.ending() => Ok(()),
            };
            control.standing_by(&consensus.node);
            hub.close_doors();
            hub.exits.finish().await;
            outcome
        });
        runtime.shutdown_timeout(LOOKUPS_LIMIT);
        outcome
    });
    hub.stop_storage();
    threads.join()?;
    hub.close_doors();
    // A start that was cut short by the loss of the lead is no fault of this node's.
    outcome.or_else(
        |error| if tenure.lease().grip(tokio::time::Instant::now()) == Grip::Lost { Ok(()) } else { Err(error) },
    )
}

/// Makes a stopped replica's data folder a single node's. Says whether it was a replica's.
pub fn detach(data: &Path) -> anyhow::Result<bool> {
    let _claim = DataFolder::lock(data)?;
    volume::Folders(data.to_owned()).finish_swap().with_context(|| unusable(data))?;
    let log = crate::copies::log_of(data)?.0;
    detach_log(log).with_context(|| unusable(data))
}

pub(crate) fn detach_log(folder: PathBuf) -> anyhow::Result<bool> {
    Ok(replica::detach(engine::recover_log(log::Folder::create(folder)?, log::Options::with_seed(random()?))?)?)
}
