//! The queue manager's end of the control socket. It has a thread of its own, so it answers during recovery.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use mqi::xa::{Resolution, Verb};
use parking_lot::Mutex;
use qmgr::Input;
use rustix::process::{Signal, getpid, kill_process};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::UnixStream;
use tokio::time::Instant;

use super::{Request, Response, SOCKET, Status, json_line, route, transactions};
use crate::hub::Hub;
use crate::unix_socket::accept_owner;

const MAX_REQUEST_BYTES: u64 = 4096;
/// How often a quiescing queue manager looks for applications that remain.
const QUIESCE_TICK: Duration = Duration::from_millis(20);

pub(crate) struct Control {
    folder: Option<PathBuf>,
    status: Mutex<Status>,
    hub: Mutex<Option<Arc<Hub>>>,
    node: OnceLock<replica::Node>,
}

impl Control {
    /// Without a folder there is no socket, and nobody to tell.
    pub fn start(folder: Option<&Path>) -> io::Result<Arc<Control>> {
        let (status, hub, node) = (Mutex::new(Status::Starting), Mutex::new(None), OnceLock::new());
        let control = Arc::new(Control { folder: folder.map(Path::to_owned), status, hub, node });
        let Some(folder) = folder else { return Ok(control) };
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let listener = runtime.block_on(async { SOCKET.bind(folder) })?;
        let shared = Arc::clone(&control);
        let accept = async move {
            loop {
                tokio::spawn(Arc::clone(&shared).serve(accept_owner(&listener).await));
            }
        };
        std::thread::Builder::new().name("control".into()).spawn(move || runtime.block_on(accept))?;
        Ok(control)
    }

    pub fn running(&self, hub: &Arc<Hub>) {
        *self.hub.lock() = Some(Arc::clone(hub));
        self.go_on_as(Status::Running);
    }

    pub fn standing_by(&self, node: &replica::Node) {
        self.node.get_or_init(|| node.clone());
        self.go_on_as(Status::Replica);
        *self.hub.lock() = None;
    }

    fn go_on_as(&self, next: Status) {
        let mut status = self.status.lock();
        if *status != Status::Ending {
            *status = next;
        }
    }

    pub fn ending(&self) {
        *self.status.lock() = Status::Ending;
    }

    pub fn ended_normally(&self) {
        self.folder.iter().for_each(|folder| SOCKET.remove(folder));
    }

    async fn serve(self: Arc<Self>, stream: UnixStream) -> io::Result<()> {
        let (mut stream, mut line) = (BufReader::new(stream), String::new());
        (&mut stream).take(MAX_REQUEST_BYTES).read_line(&mut line).await?;
        let request = serde_json::from_str(&line)?;
        let status = *self.status.lock();
        let resolve = |hub, number, resolution| transactions::run(hub, Verb::Resolve(number, resolution));
        let (hub, node) = (self.hub.lock().clone(), self.node.get());
        let response = match (request, &hub) {
            (Request::Group, _) if status != Status::Starting => Response::Group(node.map(replica::Node::group)),
            (Request::SwitchOver(to), _) if let Some(node) = node => {
                node.hand_over(to).await.map_or_else(Response::Failed, |_| Response::Done)
            }
            (Request::SwitchOver(_), Some(_)) => {
                Response::Failed("the queue manager is a single node, with no replica to take over".to_owned())
            }
            // A replica's applications are to reconnect to the next leader, so it does not wait for them.
            (Request::End { .. }, _) if node.is_some() => {
                let _gone = stream.write_all(&json_line(&Response::Done)?).await;
                kill_process(getpid(), Signal::TERM)?;
                std::future::pending().await
            }
            (Request::End { patience_seconds }, Some(hub)) => {
                return self.end(hub, stream, Duration::from_secs(patience_seconds.into())).await;
            }
            (Request::Status | Request::Group | Request::End { .. }, _) | (_, None) => Response::Status(status),
            _ if status != Status::Running => Response::Status(status),
            (Request::Route { queue, queue_manager }, Some(hub)) => route::run(hub, &queue, &queue_manager).await,
            (Request::ListDenials, Some(hub)) => Response::Denials(hub.notes.denials()),
            (Request::ReloadUsers, Some(hub)) => {
                crate::admission::reload_users(hub).await;
                Response::Done
            }
            (Request::ListTransactions, Some(hub)) => transactions::run(hub, Verb::List).await,
            (Request::Commit { number }, Some(hub)) => resolve(hub, number, Resolution::Commit).await,
            (Request::BackOut { number }, Some(hub)) => resolve(hub, number, Resolution::BackOut).await,
            (Request::Forget { number }, Some(hub)) => resolve(hub, number, Resolution::Forget).await,
        };
        stream.write_all(&json_line(&response)?).await
    }

    /// Never returns: the end of the process closes `stream`, which tells the one who asked.
    async fn end(&self, hub: &Hub, mut stream: BufReader<UnixStream>, patience: Duration) -> io::Result<()> {
        if self.begin_quiescing() {
            tracing::info!("ending, as endmqm asked");
            hub.input(Input::Quiesce);
        }
        let _gone = stream.write_all(&json_line(&Response::Done)?).await;
        let deadline = Instant::now() + patience;
        while hub.sockets.load(Ordering::Relaxed) > 0 && Instant::now() < deadline {
            tokio::time::sleep(QUIESCE_TICK).await;
        }
        kill_process(getpid(), Signal::TERM)?;
        std::future::pending().await
    }

    fn begin_quiescing(&self) -> bool {
        let mut status = self.status.lock();
        let was_running = *status == Status::Running;
        if was_running {
            *status = Status::Quiescing;
        }
        was_running
    }
}
