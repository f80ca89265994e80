//! Serves the console's files, which are built into the binary. `docs/console.md` is its manual.

use hyper::header::{CONTENT_SECURITY_POLICY, HeaderValue, LOCATION, REFERRER_POLICY};
use hyper::{Method, StatusCode};

use super::request::Request;
use super::{Response, content, empty};

const HOME: &str = "/ibmmq/console/";
/// With Trusted Types and no policy, the browser refuses any string that a script offers as markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; \
    trusted-types 'none'";

macro_rules! files {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("../../console/", $name)))),*] };
}

const FILES: &[(&str, &str)] = files![
    "api.js" "charts.js" "command.js" "console.css" "dom.js" "find.js" "format.js" "icon.svg" "index.html" "main.js"
    "message-actions.js" "message.js" "messages.js" "mqsc.js" "navigation.js" "network.js" "object-form.js"
    "objects.js" "queue.js" "queues.js" "refusals.js" "replicas.js" "replier-editors.js" "replier-preview.js"
    "replier.js" "routes.js" "topics.js" "widgets.js"
];

/// The files hold no secret and change nothing, so anyone may have them, and another site may link to them.
pub(super) fn serve(request: &Request) -> Option<Response> {
    let path = Some(request.head.uri.path()).filter(|_| matches!(request.head.method, Method::GET | Method::HEAD))?;
    if path == "/" || Some(path) == HOME.strip_suffix('/') {
        let mut response = empty(StatusCode::FOUND);
        response.headers_mut().insert(LOCATION, HeaderValue::from_static(HOME));
        return Some(response);
    }
    let wanted = if path == HOME { "index.html" } else { path.strip_prefix(HOME)? };
    let (name, text) = FILES.iter().find(|(name, _)| *name == wanted)?;
    let content_type = match name.rsplit('.').next() {
        Some("html") => "text/html;charset=utf-8",
        Some("css") => "text/css;charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript;charset=utf-8",
    };
    let mut response = content(content_type, *text);
    response.headers_mut().insert(CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY));
    response.headers_mut().insert(REFERRER_POLICY, HeaderValue::from_static("same-origin"));
    Some(response)
}
