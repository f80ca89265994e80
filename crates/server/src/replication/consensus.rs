//! The thread on which a replica talks to the others.

use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::Context;
use mqi::ObjectName;
use replica::Node;
use tokio::runtime::Handle;
use tokio::sync::{oneshot, watch};

use super::Replication;
use super::keeping::Keeping;
use super::transport::Transport;
use crate::control::Control;
use crate::run::{bind, end_signal, random};

/// A replica that was away for less than this much of the log needs no snapshot.
const RETAINED_BYTES: u64 = 64 << 20;
/// After this, a leader that is told to end leaves the others to an election.
const HAND_OVER_LIMIT: Duration = Duration::from_secs(8);

pub(super) struct Consensus {
    pub node: Node,
    pub runtime: Handle,
    is_ending: watch::Receiver<bool>,
    stop: oneshot::Sender<()>,
    thread: JoinHandle<()>,
}

impl Consensus {
    pub fn start(
        queue_manager: ObjectName,
        replication: &Replication,
        listen: &str,
        transport: Arc<Transport>,
        keeping: &Keeping,
        control: &Arc<Control>,
    ) -> anyhow::Result<Consensus> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let settings = replica::Settings {
            queue_manager: queue_manager.to_text(),
            name: replication.name.clone(),
            peers: replication.peers.clone(),
            retained_bytes: RETAINED_BYTES,
            new_group: random()?,
        };
        let starting = Node::start(&keeping.keeper.lock(), settings, transport.dial());
        let ((ending, is_ending), control) = (watch::channel(false), Arc::clone(control));
        let node = runtime.block_on(async {
            let signal = end_signal()?;
            transport.check_exposure(listen, replication).await?;
            let node = starting.await?;
            let refused = || format!("cannot listen for replicas on {listen}; give another --replica-listen HOST:PORT");
            tokio::spawn(transport.accept(bind(listen, false).await.with_context(refused)?, node.clone()));
            let leaving = node.clone();
            tokio::spawn(async move {
                signal.await;
                control.ending();
                if let Ok(Ok(heir)) = tokio::time::timeout(HAND_OVER_LIMIT, leaving.hand_over(None)).await {
                    tracing::info!("replica {heir} has taken over");
                }
                ending.send_replace(true);
            });
            anyhow::Ok(node)
        })?;
        let ((stop, stopped), handle) = (oneshot::channel(), runtime.handle().clone());
        let thread = thread::Builder::new().name("consensus".into()).spawn(move || {
            let _dropped = runtime.block_on(stopped);
            // A name server that does not answer must not delay the end.
            runtime.shutdown_background();
        })?;
        Ok(Consensus { node, runtime: handle, is_ending, stop, thread })
    }

    /// Returns once the process has been told to end, and has handed over if it could.
    pub async fn ending(&self) {
        drop(self.is_ending.clone().wait_for(|is_ending| *is_ending).await);
    }

    pub fn stop(self) {
        drop(self.stop);
        let _aborts_instead = self.thread.join();
    }
}
