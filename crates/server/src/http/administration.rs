//! The administration API: MQSC, and the queue manager's status.

use admin::json as commands;
use admin::mqsc::{self, MAX_STATEMENT_BYTES};
use hyper::StatusCode;
use model::{Command, Done};
use mqi::Reason;
use serde_json::{Map, Value, json};

use super::access::User;
use super::error::Error;
use super::request::Request;
use super::{Response, Site};
use crate::local::LocalConnection;

/// JSON can spell one byte with six.
const MAX_COMMAND_BYTES: usize = 8 * MAX_STATEMENT_BYTES;

/// `MQCMD_ESCAPE`, which is how PCF carries MQSC.
pub(super) const MQSC_COMMAND: i32 = 38;

/// Refuses a user who may run no command at all.
pub(super) async fn connect(site: &Site, request: &Request, user: User) -> Result<LocalConnection, Error> {
    user.require_known()?;
    match user.connect(&site.hub, request, "REST administration").await {
        Ok(connection) if connection.administer(MQSC_COMMAND, Command::PingQueueManager).await?.is_ok() => {
            Ok(connection)
        }
        Ok(_) | Err(Reason::NOT_AUTHORIZED) => {
            let cause = format!("User '{}' lacks CONNECT or DSP authority on the queue manager.", user.name);
            let remedy = "Give a user of group mqm, or run the MQSC that quaymaster why shows.";
            Err(Error::new(StatusCode::FORBIDDEN, cause, remedy).with_id("MQWB0108E"))
        }
        Err(reason) => Err(reason.into()),
    }
}

pub(super) async fn run_command(connection: &LocalConnection, request: &mut Request) -> Result<Response, Error> {
    let [] = request.query([])?;
    let body: commands::Request = request.json(MAX_COMMAND_BYTES).await?;
    let command = match &body {
        commands::Request::Plain { parameters } => match parameters.parse() {
            Ok(command) => command,
            Err(error) => return Ok(super::json(commands::print_syntax_error(&error))),
        },
        commands::Request::Structured(structured) => structured.parse().map_err(|error| {
            let remedy = "Use MQSC's own keywords and values.";
            Error::bad_request(format!("The command is not valid {error}."), remedy).with_id("MQWB0120E")
        })?,
    };
    let response = connection.administer(MQSC_COMMAND, command).await?;
    // A list of many objects takes long enough to print that sockets on this thread would notice.
    let printed = tokio::task::spawn_blocking(move || match &body {
        commands::Request::Plain { .. } => commands::print_text(response),
        commands::Request::Structured(structured) => commands::print_parameters(structured, response),
    });
    Ok(super::json(printed.await.map_err(|_| Reason::Q_MGR_QUIESCING)?))
}

async fn display(connection: &LocalConnection, statement: &str) -> Result<Map<String, Value>, Error> {
    let command = mqsc::parse(statement).map_err(|_| Reason::FUNCTION_NOT_SUPPORTED)?;
    match connection.administer(MQSC_COMMAND, command).await? {
        Ok(Done::Displayed(objects)) => Ok(objects.iter().flat_map(commands::parameters).collect()),
        _ => Err(Reason::UNEXPECTED_ERROR.into()),
    }
}

/// Those of a group's fields that a query parameter asks for: `*`, `group`, or `group.field`, with commas between.
fn select(group: &str, fields: &Value, wanted: &str) -> Result<Value, Error> {
    let mut selected = Map::new();
    for name in wanted.split(',').map(str::trim) {
        let field = name.strip_prefix(group).and_then(|rest| rest.strip_prefix('.'));
        match field.and_then(|field| Some((field, fields.get(field)?))) {
            _ if name == "*" || name == group => return Ok(fields.clone()),
            Some((field, value)) => selected.insert(field.to_owned(), value.clone()),
            None => {
                let known = fields.as_object().into_iter().flatten().map(|(field, _)| format!(", {group}.{field}"));
                let remedy = format!("Ask for *{}.", known.collect::<String>());
                return Err(Error::bad_request(format!("There is no attribute '{name}'."), remedy));
            }
        };
    }
    Ok(selected.into())
}

pub(super) async fn describe_queue_manager(connection: &LocalConnection, request: &Request) -> Result<Response, Error> {
    let [attributes, wanted_status, wanted_state] = request.query(["attributes", "status", "state"])?;
    let mut found = display(connection, "DISPLAY QMSTATUS ALL").await?;
    found.append(&mut display(connection, "DISPLAY QMGR PSMODE").await?);
    let text = |name: &str| found.get(name).and_then(Value::as_str).unwrap_or_default();
    let state = text("status").to_lowercase();
    let mut description = json!({"name": text("qmname"), "state": state});
    if let Some(wanted) = attributes {
        let permit_standby = if text("standby") == "PERMIT" { "permitted" } else { "notPermitted" };
        let fields = json!({"installationName": text("instname"), "permitStandby": permit_standby});
        description["extended"] = select("extended", &fields, &wanted)?;
    }
    if let Some(wanted) = wanted_status {
        let fields = json!({
            "started": format!("{}T{}.000Z", text("startda"), text("startti").replace('.', ":")),
            "connectionCount": found.get("conns"),
            "channelInitiatorState": text("chinit").to_lowercase(),
            "ldapConnectionState": if text("ldapconn") == "CONNECTED" { "connected" } else { "disconnected" },
            "publishSubscribeState": if text("psmode") == "DISABLED" { "stopped" } else { "running" },
        });
        description["status"] = select("status", &fields, &wanted)?;
    }
    let matching: Vec<_> =
        wanted_state.is_none_or(|wanted| wanted == state).then_some(description).into_iter().collect();
    Ok(super::json(json!({"qmgr": matching}).to_string()))
}
