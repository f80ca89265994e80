//! Finds the resource that a request names, and applies the checks that all resources share.

use std::net::SocketAddr;

use hyper::body::Incoming;
use hyper::header::{CACHE_CONTROL, HeaderValue, WWW_AUTHENTICATE, X_CONTENT_TYPE_OPTIONS};
use hyper::{Method, StatusCode};
use mqi::Reason;
use percent_encoding::percent_decode_str;

use super::error::Error;
use super::messaging::Messaging;
use super::request::{Request, Version};
use super::{Response, Service, Site, access, administration, console, json, operations};
use crate::local::LocalConnection;

const OPEN_API: &str = include_str!("openapi.json");

pub(super) async fn respond(site: &Site, peer: SocketAddr, request: hyper::Request<Incoming>) -> Response {
    let is_from_script = request.headers().contains_key("x-requested-with");
    let mut response = route(site, &mut Request::new(request, peer)).await.unwrap_or_else(|error| {
        if error.is_denial() {
            let line = format_args!("refused an HTTP request from {}: {}", peer.ip().to_canonical(), error.cause());
            site.hub.notes.deny(site.hub.clock.now(), line);
        }
        error.into_response()
    });
    // A browser answers a challenge with a dialog of its own, in front of the page's login form.
    if is_from_script {
        response.headers_mut().remove(WWW_AUTHENTICATE);
    }
    // A message may hold markup, which a browser must not take for a page.
    response.headers_mut().insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
    response
}

pub(super) fn not_found() -> Error {
    Error::new(StatusCode::NOT_FOUND, "The URL names no resource.", "/ibm/api/docs lists them.").with_id("MQWB0116E")
}

async fn route(site: &Site, request: &mut Request) -> Result<Response, Error> {
    if let Some(file) = console::serve(request).filter(|_| site.service == Service::Everything) {
        return Ok(file);
    }
    access::check_origin(request)?;
    if let Some(outcome) = super::monitoring::respond(site, request).await {
        return outcome;
    }
    let segments = request.head.uri.path().trim_end_matches('/').split('/').skip(1);
    let segments = segments.map(|segment| percent_decode_str(segment).decode_utf8().map(String::from));
    let segments = segments.collect::<Result<Vec<_>, _>>().map_err(|_| not_found())?;
    let (version, path) = match &segments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["ibm", "api", "docs"] if request.head.method == Method::GET => return Ok(json(OPEN_API)),
        ["ibmmq", "rest", "v1", path @ ..] => (Version::V1, path.to_vec()),
        ["ibmmq", "rest", "v2", path @ ..] => (Version::V2, path.to_vec()),
        ["ibmmq", "rest", "v3", path @ ..] => (Version::V3, path.to_vec()),
        _ => return Err(not_found()),
    };
    let (method, now_ms) = (request.head.method.clone(), site.hub.clock.monotonic_ms());
    // IBM's login takes no CSRF header. Its JSON body is already more than another origin can send.
    if path == ["login"] && method == Method::POST {
        return site.access.log_in(request, now_ms).await;
    }
    let user = site.access.identify(request, now_ms).await?;
    access::check_csrf_header(request)?;
    match (&path[..], method) {
        (["login"], Method::GET) => Ok(user.describe()),
        (["login"], Method::DELETE) => Ok(site.access.log_out(request)),
        (["login"], _) => Err(Error::wrong_method("GET, POST, DELETE")),
        (["admin", path @ ..], _) => {
            let connection = administration::connect(site, request, user).await?;
            route_administration(site, &connection, request, path).await
        }
        (["quaymaster", path @ ..], _) => operations::route(site, user, request, path).await,
        (["messaging", "qmgr", name, path @ ..], _) => {
            check_queue_manager(site, request, name)?;
            route_messaging(Messaging { site, user, version }, request, path).await
        }
        _ => Err(not_found()),
    }
}

async fn route_administration(
    site: &Site,
    connection: &LocalConnection,
    request: &mut Request,
    path: &[&str],
) -> Result<Response, Error> {
    if let ["qmgr", name, ..] | ["action", "qmgr", name, ..] = path {
        check_queue_manager(site, request, name)?;
    }
    match (path, request.head.method.clone()) {
        (["action", "qmgr", _, "mqsc"], Method::POST) => administration::run_command(connection, request).await,
        (["action", "qmgr", _, "mqsc"], _) => Err(Error::wrong_method("POST")),
        (["qmgr"] | ["qmgr", _], Method::GET) => administration::describe_queue_manager(connection, request).await,
        (["qmgr"] | ["qmgr", _], _) => Err(Error::wrong_method("GET")),
        (["qmgr", _, "queue" | "channel" | "subscription", ..] | ["installation" | "mft", ..], _) => {
            Err(Error::not_implemented("This resource", "Send MQSC to /admin/action/qmgr/{qmgr}/mqsc."))
        }
        _ => Err(not_found()),
    }
}

async fn route_messaging(messaging: Messaging<'_>, request: &mut Request, path: &[&str]) -> Result<Response, Error> {
    match (path, request.head.method.clone()) {
        (["queue", queue, "message"], Method::POST) => messaging.put(request, queue).await,
        (["queue", queue, "message"], Method::GET) => messaging.browse(request, queue).await,
        (["queue", queue, "message"], Method::DELETE) => messaging.get(request, queue).await,
        (["queue", _, "message"], _) => Err(Error::wrong_method("GET, POST, DELETE")),
        (["queue", queue, "messagelist"], Method::GET) => messaging.list(request, queue).await,
        (["queue", _, "messagelist"], _) => Err(Error::wrong_method("GET")),
        (["topic", levels @ .., "message"], Method::POST) => messaging.publish(request, levels.join("/")).await,
        (["topic", .., "message"], _) => Err(Error::wrong_method("POST")),
        _ => Err(not_found()),
    }
}

fn check_queue_manager(site: &Site, request: &Request, name: &str) -> Result<(), Error> {
    let (own, gateway) = (site.queue_manager.to_text(), request.header("ibm-mq-rest-gateway-qmgr")?);
    match gateway.unwrap_or(name) {
        first if first != own => {
            let (cause, remedy) = (format!("There is no queue manager '{first}' here."), format!("Name '{own}'."));
            Err(Error::new(StatusCode::NOT_FOUND, cause, remedy)
                .with_id("MQWB0009E")
                .with_reason(Reason::Q_MGR_NAME_ERROR))
        }
        _ if name != own => {
            Err(Error::not_implemented("Routing through a gateway", "Call the other queue manager's own listener."))
        }
        _ => Ok(()),
    }
}
