//! Quaymaster's own resources, under `/quaymaster`: what an operator needs and IBM's API lacks.

mod browsing;
mod decoding;
mod moving;
mod object_types;
mod queue_list;
mod reader;
mod refusals;
mod replicas;
mod replier_sheet;

use hyper::{Method, StatusCode};
use mqi::Reason;
use serde_json::{Value, json};

use self::moving::Action;
use super::access::User;
use super::error::Error;
use super::request::Request;
use super::{Response, Site, route};

pub(super) async fn route(site: &Site, user: User, request: &mut Request, path: &[&str]) -> Result<Response, Error> {
    let is_post = matches!(path, ["queues", _, "move" | "replay" | "delete" | "purge"] | ["replier", "preview"]);
    let (method, allowed) = if is_post { (Method::POST, "POST") } else { (Method::GET, "GET") };
    if request.head.method != method {
        return Err(Error::wrong_method(allowed));
    }
    if !matches!(path, ["queues"] | ["queues", _, "messages"] | ["queues", _, "messages", _, "body"]) {
        let [] = request.query([])?;
    }
    let caller = Caller { site, user };
    let document = match path {
        ["session"] => json!({
            "qmgr": site.queue_manager.to_text(),
            "user": user.name.to_text(),
            "isPrivileged": user.is_administrator,
            "hasPassword": user.is_proven,
        }),
        ["objecttypes"] => object_types::describe(),
        ["queues"] => queue_list::list(caller, request).await?,
        ["queues", queue, "messages"] => browsing::list(caller, request, queue).await?,
        ["queues", queue, "messages", key] => browsing::describe(caller, request, queue, key).await?,
        ["queues", queue, "messages", key, "body"] => return browsing::body(caller, request, queue, key).await,
        ["queues", queue, "move"] => moving::apply(caller, request, queue, Action::Move).await?,
        ["queues", queue, "replay"] => moving::apply(caller, request, queue, Action::Replay).await?,
        ["queues", queue, "delete"] => moving::apply(caller, request, queue, Action::Delete).await?,
        ["queues", queue, "purge"] => moving::purge(caller, request, queue).await?,
        ["refusals"] => refusals::list(caller)?,
        ["replicas"] => replicas::describe(caller)?,
        ["replier"] => replier_sheet::vocabulary(),
        ["replier", "preview"] => replier_sheet::preview(caller, request).await?,
        _ => return Err(route::not_found()),
    };
    Ok(super::json(document.to_string()))
}

#[derive(Clone, Copy)]
struct Caller<'a> {
    site: &'a Site,
    user: User,
}

impl Caller<'_> {
    fn require_privilege(self, to_see: &str) -> Result<(), Error> {
        if self.user.is_administrator {
            return Ok(());
        }
        let cause = format!("User '{}' is not privileged, and may not see {to_see}.", self.user.name);
        Err(Error::new(StatusCode::FORBIDDEN, cause, "Give a user of group mqm.").with_id("MQWB0108E"))
    }
}

/// Runs work that is long enough for the sockets on this thread to notice.
async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T, Error> {
    tokio::task::spawn_blocking(work).await.map_err(|_| Reason::Q_MGR_QUIESCING.into())
}

fn bad_parameter(name: &str, remedy: impl Into<String>) -> Error {
    Error::bad_request(format!("The parameter '{name}' is not valid."), remedy)
}

fn count(name: &str, given: Option<String>, default: usize, max: usize) -> Result<usize, Error> {
    let number = given.map_or(Some(default), |text| text.parse().ok()).filter(|number| *number <= max);
    number.ok_or_else(|| bad_parameter(name, format!("Give 0 to {max}.")))
}

fn describe_reason(reason: Reason) -> Value {
    json!({"code": reason.0, "text": admin::dead_letters::describe_reason(reason)})
}
