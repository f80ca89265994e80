//! What the metrics port answers on a replica that does not lead, where there is no core to ask.

use std::convert::Infallible;
use std::sync::Arc;

use anyhow::Context;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use mqi::ObjectName;
use replica::Node;
use tokio::sync::Semaphore;

use super::error::Error;
use super::monitoring::{self, Resource};
use super::request::Request;
use super::{MAX_CONNECTIONS, Response, connection_builder, content};
use crate::Settings;
use crate::metrics::print_standby;
use crate::run::{bind, next_connection};

/// It ends only if the port cannot be opened. Its connections last as long as the runtime.
pub(crate) async fn serve(settings: &Settings, node: &Node) -> anyhow::Result<Infallible> {
    let Some(address) = &settings.metrics else { return std::future::pending().await };
    let refused = || format!("cannot listen on {address}; give another --metrics HOST:PORT");
    let listener = bind(address, settings.trusts_strangers).await.with_context(refused)?;
    tracing::info!("Serving metrics on http://{}/metrics", listener.local_addr()?);
    let places = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    loop {
        let (stream, peer) = next_connection(&listener).await;
        let Ok(place) = Arc::clone(&places).try_acquire_owned() else { continue };
        let (name, node) = (settings.name, node.clone());
        let service = service_fn(move |request| {
            let response = respond(name, &node, &Request::new(request, peer));
            std::future::ready(Ok::<_, Infallible>(response.unwrap_or_else(Error::into_response)))
        });
        let served = connection_builder().serve_connection(TokioIo::new(stream), service);
        tokio::spawn(async move { (served.await, drop(place)) });
    }
}

fn respond(name: ObjectName, node: &Node, request: &Request) -> Result<Response, Error> {
    match monitoring::resource(request)?.ok_or_else(monitoring::not_found)? {
        Resource::Metrics => Ok(content(monitoring::METRICS_TYPE, print_standby(&name.to_text(), &node.group()))),
        Resource::Healthy => Ok(monitoring::ok()),
        Resource::Ready => Err(monitoring::unavailable("This replica does not lead.", "Use the one that does.")),
    }
}
