//! `/metrics`, and the probes of health and readiness.

use std::sync::Arc;

use bytes::Bytes;
use hyper::{Method, StatusCode};
use mqi::Reason;
use tokio::sync::OwnedSemaphorePermit;

use super::error::Error;
use super::request::Request;
use super::{Response, Service, Site, administration, content};
use crate::metrics::Scrape;

/// A page of 100,000 queues is large, so only this many exist at once.
pub(super) const MAX_SCRAPES: usize = 4;
pub(super) const METRICS_TYPE: &str = "text/plain;version=0.0.4;charset=utf-8";

/// Keeps its place among the scrapes until it has been sent.
struct ScrapedPage {
    text: String,
    _place: OwnedSemaphorePermit,
}

impl AsRef<[u8]> for ScrapedPage {
    fn as_ref(&self) -> &[u8] {
        self.text.as_bytes()
    }
}

pub(super) enum Resource {
    Metrics,
    Healthy,
    Ready,
}

/// Nothing if the request is for something else.
pub(super) fn resource(request: &Request) -> Result<Option<Resource>, Error> {
    let resource = match request.head.uri.path().trim_end_matches('/') {
        "/metrics" => Resource::Metrics,
        "/healthy" => Resource::Healthy,
        "/ready" => Resource::Ready,
        _ => return Ok(None),
    };
    let is_read = [Method::GET, Method::HEAD].contains(&request.head.method);
    if is_read { Ok(Some(resource)) } else { Err(Error::wrong_method("GET, HEAD")) }
}

/// Nothing if the request is for something else.
pub(super) async fn respond(site: &Site, request: &Request) -> Option<Result<Response, Error>> {
    Some(match resource(request) {
        Ok(Some(Resource::Metrics)) => scrape(site, request).await,
        // Both ask the core, so neither answers if it hangs.
        Ok(Some(probe)) => match (site.hub.is_quiescing(), probe) {
            (true, Resource::Ready) => Err(unavailable("The queue manager is ending.", "Wait for it to start again.")),
            _ => Ok(ok()),
        },
        Ok(None) if site.service == Service::Monitoring => Err(not_found()),
        Ok(None) => return None,
        Err(error) => Err(error),
    })
}

pub(super) fn ok() -> Response {
    content("text/plain;charset=utf-8", "ok\n")
}

pub(super) fn not_found() -> Error {
    Error::new(StatusCode::NOT_FOUND, "The URL names no resource.", "Ask for /metrics, /healthy or /ready.")
}

pub(super) fn unavailable(cause: &str, remedy: &str) -> Error {
    Error::new(StatusCode::SERVICE_UNAVAILABLE, cause, remedy)
}

async fn scrape(site: &Site, request: &Request) -> Result<Response, Error> {
    let [queues] = request.query(["queues"])?;
    let Some(prefix) = queues.as_deref().unwrap_or("*").strip_suffix('*').filter(|prefix| !prefix.contains('*')) else {
        return Err(Error::bad_request("'queues' is not a generic name.", "Give one that ends in *, such as APP.*."));
    };
    let connection = match site.service {
        Service::Monitoring => None,
        _ => {
            let user = site.access.identify(request, site.hub.clock.monotonic_ms()).await?;
            Some(administration::connect(site, request, user).await?)
        }
    };
    let busy = |_| unavailable(&format!("{MAX_SCRAPES} scrapes are in progress."), "Try again, or scrape less often.");
    let place = Arc::clone(&site.scrapes).try_acquire_owned().map_err(busy)?;
    let run = |command| async {
        match &connection {
            Some(connection) => connection.administer(administration::MQSC_COMMAND, command).await,
            None => site.hub.administer(command).await.map_err(|_| Reason::Q_MGR_QUIESCING),
        }
    };
    let (scrape, (totals, timings)) = (Scrape::read(prefix, run).await?, site.hub.figures());
    let group = site.hub.group();
    let print = move || ScrapedPage { text: scrape.print(&totals, &timings, group.as_ref()), _place: place };
    let page = tokio::task::spawn_blocking(print).await.map_err(|_| Reason::Q_MGR_QUIESCING)?;
    Ok(content(METRICS_TYPE, Bytes::from_owner(page)))
}
