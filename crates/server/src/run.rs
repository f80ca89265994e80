//! A queue manager's life, from recovery to a clean end.

use std::io;
use std::net::SocketAddr;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use anyhow::Context;
use engine::Engine;
use mqi::ObjectName;
use qmgr::{BodyId, Config, Effects, Input};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use socket2::{SockRef, TcpKeepalive};
use tokio::net::{TcpListener, TcpSocket, TcpStream, UnixListener};
use tokio::signal::unix::{SignalKind, signal};
use tokio::task::JoinSet;

use crate::admission::{self, Accounts, Admission, Passwords, lobby};
use crate::control::Control;
use crate::data_folder::{DataFolder, unusable};
use crate::exit_stream::ExitHost;
use crate::http::{Service, WebServer};
use crate::hub::{Clock, Hub};
use crate::replication::Office;
use crate::startup::{self, MqscFile};
use crate::unix_socket::accept_owner;
use crate::{APPLICATION_SOCKET, admin_socket, local_applications, secure, storage, supervisor};

/// How long applications get to finish once they have been told that the queue manager is ending.
const QUIESCE: Duration = Duration::from_millis(500);
/// The pause after a failed accept, which usually means that descriptors have run out.
const ACCEPT_RETRY: Duration = Duration::from_millis(100);
const LISTEN_BACKLOG: u32 = 4096;
/// Finds dead peers on sockets that carry no heartbeats.
const KEEPALIVE: TcpKeepalive = TcpKeepalive::new().with_time(Duration::from_secs(300));

#[derive(Debug)]
pub struct Settings {
    pub name: ObjectName,
    /// Without one, nothing is stored and there is no administration socket.
    pub data: Option<PathBuf>,
    /// Keeps no log, even with a data folder.
    pub in_memory: bool,
    pub memory: crate::Memory,
    /// An address to listen on, whatever listeners are defined.
    pub listen: Option<String>,
    /// Where to serve the REST API, if anywhere.
    pub http: Option<String>,
    /// Where to serve AMQP, whatever channels are started.
    pub amqp: Option<String>,
    /// The REST API refuses requests without TLS.
    pub https_only: bool,
    /// Where to serve metrics and probes with no login, if anywhere.
    pub metrics: Option<String>,
    pub developer_objects: bool,
    pub scripts: Vec<MqscFile>,
    pub passwords: Passwords,
    /// The users file, unless it is the data folder's.
    pub users: Option<PathBuf>,
    /// Whoever is not in the users file needs no password and has every authority. Only loopback is then served.
    pub trusts_strangers: bool,
    /// Where exits are loaded from. With none, the usual places.
    pub exit_folders: Vec<PathBuf>,
}

/// Runs a queue manager until SIGTERM, SIGINT or `endmqm`. `on_ready` hears where it listens, once it serves.
pub fn run(settings: Settings, on_ready: impl FnOnce(Option<SocketAddr>)) -> anyhow::Result<()> {
    let name = settings.name;
    with_hub(settings, async |settings, hub, control| serve(&settings, hub, control, on_ready, end_signal()?).await)?;
    tracing::info!("queue manager {name} ended cleanly");
    Ok(())
}

/// Makes a queue manager and applies its scripts, without serving anyone.
pub fn create(settings: Settings) -> anyhow::Result<()> {
    with_hub(settings, async |settings, hub, _| {
        tokio::spawn(Arc::clone(hub).run_timers());
        for script in settings.scripts {
            script.apply(hub).await?;
        }
        Ok(())
    })
}

/// Recovers the queue manager, does `work`, and closes the log.
fn with_hub(
    settings: Settings,
    work: impl AsyncFnOnce(Settings, &Arc<Hub>, &Control) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let data = settings.data.as_deref();
    let folder = data.map(DataFolder::claim).transpose()?;
    let control = Control::start(data).with_context(|| data.map(unusable).unwrap_or_default())?;
    let makings = Makings::gather(&settings, folder.is_some() && !settings.in_memory)?;
    let (config, now, mut effects) = (makings.config.clone(), makings.clock.now(), Effects::default());
    let (engine, store) = match folder.as_ref().filter(|_| !settings.in_memory) {
        Some(folder) => {
            let opened =
                Engine::open(folder.log_folder()?, log::Options::with_seed(random()?), config, now, &mut effects);
            opened.map(|(engine, store)| (engine, Some(store))).with_context(|| unusable(&folder.path))?
        }
        None => (Engine::in_memory(config, now), None),
    };
    let (hub, reads) = makings.into_hub(&settings, engine, effects, None);
    let threads = store.map(|store| storage::start(&hub, store, reads)).transpose()?;

    let outcome = build_runtime()?.block_on(work(settings, &hub, &control));
    // The runtime is gone, and with it every socket, so what is left to write is final.
    hub.stop_storage();
    threads.map(storage::Threads::join).transpose()?;
    folder.iter().for_each(|folder| remove_sockets(&folder.path));
    outcome.inspect(|()| control.ended_normally())
}

/// What a hub needs besides its engine, and the engine's settings.
pub(crate) struct Makings {
    pub config: Config,
    pub clock: Clock,
    admission: Admission,
}

impl Makings {
    pub fn gather(settings: &Settings, has_log: bool) -> anyhow::Result<Makings> {
        let admission = Admission::new(Accounts::load(settings)?)?;
        let config = Config { users: admission.accounts.for_core(), ..Config::new(settings.name, random()?) };
        Ok(Makings { config: settings.memory.bound(config, has_log), clock: Clock::start(), admission })
    }

    /// Also returns the bodies that the hub asks to have read.
    pub fn into_hub(
        self,
        settings: &Settings,
        engine: Engine,
        effects: Effects,
        office: Option<Office>,
    ) -> (Arc<Hub>, mpsc::Receiver<BodyId>) {
        let (read_requests, reads) = mpsc::channel();
        let exits = ExitHost::new(&settings.exit_folders, settings.data.as_deref(), settings.name);
        (Arc::new(Hub::new(engine, effects, self.clock, read_requests, self.admission, exits, office)), reads)
    }
}

pub(crate) fn random() -> anyhow::Result<u64> {
    getrandom::u64().map_err(|error| anyhow::anyhow!("the system has no random numbers: {error}"))
}

pub(crate) fn remove_sockets(folder: &Path) {
    admin_socket::SOCKET.remove(folder);
    APPLICATION_SOCKET.remove(folder);
    local_applications::MEMORY_SOCKET.remove(folder);
}

/// From now on, SIGTERM and SIGINT only make this ready.
pub(crate) fn end_signal() -> io::Result<impl Future<Output = ()>> {
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

/// Waking another thread costs as much as a socket call, so small machines serve every socket from one.
pub(crate) fn build_runtime() -> io::Result<tokio::runtime::Runtime> {
    let threads = std::thread::available_parallelism().map_or(1, NonZero::get) / 2;
    if threads <= 1 {
        return tokio::runtime::Builder::new_current_thread().enable_all().build();
    }
    tokio::runtime::Builder::new_multi_thread().worker_threads(threads.min(8)).enable_all().build()
}

pub(crate) async fn serve(
    settings: &Settings,
    hub: &Arc<Hub>,
    control: &Control,
    on_ready: impl FnOnce(Option<SocketAddr>),
    end: impl Future<Output = ()>,
) -> anyhow::Result<()> {
    let mut end = std::pin::pin!(end);
    // Each client needs a descriptor, and the usual soft limit is only 1024. Serving goes on if it cannot be raised.
    let limit = getrlimit(Resource::Nofile);
    let _unchanged = setrlimit(Resource::Nofile, Rlimit { current: limit.maximum, ..limit });
    tokio::spawn(Arc::clone(hub).run_timers());
    if settings.developer_objects {
        startup::create_developer_objects(hub).await?;
        startup::protect_developer_objects(hub, settings.trusts_strangers, settings.passwords.app.is_some()).await?;
    }
    if settings.amqp.is_some() {
        crate::amqp::define_given_channel(hub).await?;
    }
    let mut wishes = startup::Wishes::new();
    for script in &settings.scripts {
        wishes.extend(script.clone().apply(hub).await?);
    }
    secure::check_keys(hub).await;
    startup::apply_security(hub, &settings.passwords).await?;
    tokio::spawn(admission::watch_users(Arc::clone(hub)));
    if let Some(folder) = &settings.data {
        let listener = admin_socket::SOCKET.bind(folder).with_context(|| unusable(folder))?;
        tokio::spawn(accept_administrators(listener, settings.name, Arc::clone(hub)));
        let listener = APPLICATION_SOCKET.bind(folder).with_context(|| unusable(folder))?;
        tokio::spawn(local_applications::accept(listener, settings.name, Arc::clone(hub)));
        let listener = local_applications::MEMORY_SOCKET.bind_for_everyone(folder).with_context(|| unusable(folder))?;
        tokio::spawn(local_applications::accept_for_memory(listener, settings.name, Arc::clone(hub)));
    }
    let refused = |listen| format!("cannot listen on {listen}; give another --listen HOST:PORT");
    let listener = match &settings.listen {
        Some(listen) => Some(bind(listen, settings.trusts_strangers).await.with_context(|| refused(listen))?),
        None => None,
    };
    let address = listener.as_ref().map(TcpListener::local_addr).transpose()?;
    let web_server = WebServer::new(settings.https_only);
    for (http, flag, service) in
        [(&settings.http, "--http", Service::Everything), (&settings.metrics, "--metrics", Service::Monitoring)]
    {
        let Some(http) = http else { continue };
        let refused = || format!("cannot listen on {http}; give another {flag} HOST:PORT");
        let listener = bind(http, settings.trusts_strangers).await.with_context(refused)?;
        web_server.start(listener, http, service, settings.name, Arc::clone(hub))?;
    }
    let (name, data, is_for_loopback) = (settings.name, settings.data.clone(), settings.trusts_strangers);
    let amqp_address = match &settings.amqp {
        Some(amqp) => Some(crate::amqp::open_given_port(hub, amqp, is_for_loopback).await?),
        None => None,
    };
    let surroundings = supervisor::Surroundings { name, data, address, amqp_address, is_for_loopback };
    let mut from_listeners = supervisor::start(hub, surroundings);
    crate::command_server::start(hub).await;
    startup::start_programs(hub, wishes).await?;
    hub.input(Input::Host(qmgr::Report::Serving));
    control.running(hub);
    on_ready(address);

    let mut sockets = JoinSet::new();
    let serve_socket = |stream: TcpStream, peer: SocketAddr| {
        lobby::host_channel(Arc::clone(hub), peer, move |hub| secure::serve(stream, peer, hub))
    };
    loop {
        tokio::select! {
            Some(accepted) = async { Some(accept_tuned(listener.as_ref()?).await) } => match accepted {
                Ok((stream, peer)) => drop(sockets.spawn(serve_socket(stream, peer))),
                Err(error) => pause_after(&error).await,
            },
            Some((stream, peer)) = from_listeners.recv() => drop(sockets.spawn(serve_socket(stream, peer))),
            Some(_) = sockets.join_next() => {}
            () = &mut end => break,
        }
    }
    control.ending();
    drop((listener, from_listeners));
    supervisor::stop_services(hub).await;
    hub.input(Input::Quiesce);
    let channels = async { while sockets.join_next().await.is_some() {} };
    let _stragglers =
        tokio::time::timeout(QUIESCE, async { tokio::join!(channels, hub.callers.closed(), web_server.finish()) })
            .await;
    sockets.shutdown().await;
    hub.exits.finish().await;
    Ok(())
}

pub(crate) async fn bind(address: &str, is_for_loopback: bool) -> io::Result<TcpListener> {
    let mut addresses: Vec<_> = tokio::net::lookup_host(address).await?.collect();
    addresses.sort_by_key(SocketAddr::is_ipv6);
    let address = *addresses.first().ok_or(io::ErrorKind::AddrNotAvailable)?;
    check_exposure(address, is_for_loopback)?;
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(true)?;
    socket.bind(address)?;
    socket.listen(LISTEN_BACKLOG)
}

pub(crate) fn check_exposure(address: SocketAddr, is_for_loopback: bool) -> io::Result<()> {
    if is_for_loopback && !address.ip().to_canonical().is_loopback() {
        let why = "--dev without passwords lets anyone do anything, so it listens on loopback only; \
            set MQ_APP_PASSWORD and MQ_ADMIN_PASSWORD to serve other machines";
        return Err(io::Error::other(why));
    }
    Ok(())
}

/// Waits out any failure to accept.
pub(crate) async fn next_connection(listener: &TcpListener) -> (TcpStream, SocketAddr) {
    loop {
        match accept_tuned(listener).await {
            Ok(accepted) => return accepted,
            Err(error) => pause_after(&error).await,
        }
    }
}

async fn accept_tuned(listener: &TcpListener) -> io::Result<(TcpStream, SocketAddr)> {
    let (stream, peer) = listener.accept().await?;
    tune(&stream).map(|()| (stream, peer))
}

pub(crate) fn tune(stream: &TcpStream) -> io::Result<()> {
    stream.set_nodelay(true)?;
    SockRef::from(stream).set_tcp_keepalive(&KEEPALIVE)
}

pub(crate) async fn pause_after(error: &io::Error) {
    tracing::warn!("cannot accept a connection: {error}");
    tokio::time::sleep(ACCEPT_RETRY).await;
}

async fn accept_administrators(listener: UnixListener, name: ObjectName, hub: Arc<Hub>) {
    loop {
        let stream = accept_owner(&listener).await;
        let session = admin_socket::serve(stream, name.to_text(), Arc::clone(&hub));
        tokio::spawn(async {
            session.await.inspect_err(|error| tracing::warn!("closing an administrator's connection: {error}"))
        });
    }
}
