//! The REST API and the console, over HTTP/1.1. `docs/rest.md` is the API's manual.

mod access;
mod administration;
mod console;
mod error;
mod https;
mod messaging;
mod metadata;
mod monitoring;
mod operations;
mod request;
mod route;
pub(crate) mod standby;
mod user_properties;

use std::convert::Infallible;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use http_body_util::Full;
use hyper::StatusCode;
use hyper::header::{CONTENT_TYPE, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use mqi::ObjectName;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Semaphore, watch};

use self::access::Access;
use crate::admission::lobby;
use crate::hub::Hub;
use crate::run::next_connection;
use crate::secure;

const MAX_CONNECTIONS: usize = 10_000;
const MAX_HEADER_BYTES: usize = 64 * 1024;
/// How long a client may take over a request's headers, or pause in its body.
const PATIENCE: Duration = Duration::from_secs(30);

type Response = hyper::Response<Full<Bytes>>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Service {
    Everything,
    /// Metrics and probes alone, for anyone.
    Monitoring,
}

/// What every request shares.
struct Site {
    hub: Arc<Hub>,
    queue_manager: ObjectName,
    access: Access,
    service: Service,
    scrapes: Arc<Semaphore>,
    https_only: bool,
    /// A permit for each byte of the message bodies that are being received.
    body_budget: Semaphore,
}

/// The listener and every connection hold a receiver, which tells them to end.
pub(crate) struct WebServer {
    ending: watch::Sender<()>,
    https_only: bool,
}

impl WebServer {
    pub fn new(https_only: bool) -> WebServer {
        WebServer { ending: watch::Sender::new(()), https_only }
    }

    /// `address` is the listener's, as the user wrote it.
    pub fn start(
        &self,
        listener: TcpListener,
        address: &str,
        service: Service,
        queue_manager: ObjectName,
        hub: Arc<Hub>,
    ) -> std::io::Result<()> {
        let bound = listener.local_addr()?;
        let https_only = self.https_only && service == Service::Everything;
        if service == Service::Monitoring {
            tracing::info!("Serving metrics on http://{bound}/metrics");
        } else {
            if !bound.ip().is_loopback() && !https_only {
                tracing::warn!("{bound} serves plain HTTP too, on which passwords cross the network unencrypted");
            }
            tracing::info!("Started web server on {}://{bound}", if https_only { "https" } else { "http" });
        }
        let scrapes = Arc::new(Semaphore::new(monitoring::MAX_SCRAPES));
        let (access, body_budget) =
            (Access::new(Arc::clone(&hub), address), Semaphore::new(request::BODY_BUDGET_BYTES));
        tokio::spawn(accept(
            listener,
            Arc::new(Site { hub, queue_manager, access, service, scrapes, body_budget, https_only }),
            self.ending.subscribe(),
        ));
        Ok(())
    }

    /// Waits for the requests in progress, so that a message that has left its queue still reaches its client.
    pub async fn finish(self) {
        self.ending.send_replace(());
        self.ending.closed().await;
    }
}

async fn accept(listener: TcpListener, site: Arc<Site>, mut ending: watch::Receiver<()>) {
    let places = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    loop {
        let (stream, peer) = tokio::select! {
            accepted = next_connection(&listener) => accepted,
            _ = ending.changed() => return,
        };
        match Arc::clone(&places).try_acquire_owned() {
            Ok(place) => {
                let (site, ending) = (Arc::clone(&site), ending.clone());
                let served = lobby::host(Arc::clone(&site.hub), peer, move |_| serve(stream, peer, site, ending));
                tokio::spawn(async move { (served.await, drop(place)) });
            }
            Err(_) => site.warn(format_args!("closing HTTP from {peer}: {MAX_CONNECTIONS} connections are open")),
        }
    }
}

/// When the peer goes away hyper drops the request in progress, so a waiting get takes no message.
async fn serve(socket: TcpStream, peer: SocketAddr, site: Arc<Site>, mut ending: watch::Receiver<()>) {
    let accepted = tokio::select! {
        accepted = secure::accept(&site.hub, socket, peer, tls::Role::WebServer) => accepted,
        _ = ending.changed() => None,
    };
    let Some(stream) = accepted else { return };
    let is_secure = stream.session().is_some();
    let service =
        service_fn(|request| async { Ok::<_, Infallible>(https::respond(&site, peer, is_secure, request).await) });
    let mut connection = pin!(connection_builder().serve_connection(TokioIo::new(stream), service));
    let served = tokio::select! {
        served = connection.as_mut() => served,
        _ = ending.changed() => {
            connection.as_mut().graceful_shutdown();
            connection.await
        }
    };
    if let Some(error) = served.err().filter(hyper::Error::is_parse) {
        site.warn(format_args!("closing HTTP from {peer}: {error}; this port speaks HTTP/1.1"));
    }
}

fn connection_builder() -> http1::Builder {
    let mut builder = http1::Builder::new();
    builder.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_header_size(MAX_HEADER_BYTES);
    builder
}

impl Site {
    fn warn(&self, line: std::fmt::Arguments) {
        self.hub.notes.warn(self.hub.clock.monotonic_ms(), line);
    }
}

fn empty(status: StatusCode) -> Response {
    let mut response = Response::default();
    *response.status_mut() = status;
    response
}

fn content(content_type: &'static str, body: impl Into<Bytes>) -> Response {
    let mut response = Response::new(Full::new(body.into()));
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(content_type));
    response
}

fn json(body: impl Into<Bytes>) -> Response {
    content("application/json;charset=utf-8", body)
}
