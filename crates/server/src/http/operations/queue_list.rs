//! A page of the queues. One display walks them all for a few attributes; only the page's rows get the rest.

use std::cmp::Reverse;

use model::{Command, Displayed, Done, Family, NamePattern, ObjectType, Query, Target, Value};
use serde_json::json;

use super::{Caller, bad_parameter, count, off_thread};
use crate::http::administration::{self, MQSC_COMMAND};
use crate::http::error::Error;
use crate::http::request::Request;
use crate::local::LocalConnection;

const MAX_ROWS: usize = 1000;
const WALKED: [&str; 4] = ["QUEUE", "TYPE", "DESCR", "CURDEPTH"];
const DEFINED: [&str; 10] = ["QUEUE", "TYPE", "DESCR", "MAXDEPTH", "USAGE", "GET", "PUT", "TARGET", "RNAME", "RQMNAME"];

struct Choice {
    /// In lower case.
    text: String,
    shows_system: bool,
    is_deepest_first: bool,
    offset: usize,
    limit: usize,
}

struct Page {
    total: usize,
    messages: u64,
    names: Vec<String>,
}

pub(super) async fn list(Caller { site, user }: Caller<'_>, request: &Request) -> Result<serde_json::Value, Error> {
    let [search, kind, system, sort, offset, limit] =
        request.query(["search", "type", "system", "sort", "offset", "limit"])?;
    let find_type = |kind: String| {
        let found = Family::Queue.types().find(|known| known.keyword().eq_ignore_ascii_case(&kind));
        found.ok_or_else(|| bad_parameter("type", "Give QLOCAL, QMODEL, QALIAS or QREMOTE."))
    };
    let object_type = kind.map(find_type).transpose()?;
    let search = search.unwrap_or_default();
    let (prefix, text) = search.strip_suffix('*').map_or(("", search.as_str()), |prefix| (prefix, ""));
    let choice = Choice {
        text: text.to_lowercase(),
        shows_system: is_second("system", system, ["false", "true"])? || prefix.starts_with("SYSTEM"),
        is_deepest_first: is_second("sort", sort, ["name", "depth"])?,
        offset: count("offset", offset, 0, u32::MAX as usize)?,
        limit: count("limit", limit, 100, MAX_ROWS)?,
    };
    let connection = administration::connect(site, request, user).await?;
    let rows = display(&connection, query(object_type, NamePattern::Prefix(prefix.to_owned()), &WALKED)).await?;
    let Page { total, messages, names } = off_thread(move || choice.page(&rows)).await?;
    let mut queues = Vec::new();
    for name in names {
        let pattern = NamePattern::Exact(Target::Name(name));
        let mut rows = display(&connection, query(None, pattern.clone(), &DEFINED)).await?;
        // It may have been deleted since the walk.
        let Some(definition) = rows.first() else { continue };
        if definition.object_type == ObjectType::LocalQueue {
            let status =
                Query { object_type: Some(ObjectType::QueueStatus), ..Query::all(Family::QueueStatus, pattern) };
            // The definition comes last, because both have a TYPE.
            rows.splice(..0, display(&connection, status).await?);
        }
        queues.push(serde_json::Value::Object(rows.iter().flat_map(admin::json::parameters).collect()));
    }
    Ok(json!({"total": total, "messages": messages, "queues": queues}))
}

fn is_second(name: &str, given: Option<String>, [first, second]: [&str; 2]) -> Result<bool, Error> {
    match given.as_deref().unwrap_or(first) {
        word if word == first || word == second => Ok(word == second),
        _ => Err(bad_parameter(name, format!("Give {first} or {second}."))),
    }
}

fn query(object_type: Option<ObjectType>, pattern: NamePattern, keywords: &[&str]) -> Query {
    let attributes = keywords.iter().filter_map(|keyword| Family::Queue.attribute_called(keyword)).collect();
    Query { object_type, attributes, ..Query::all(Family::Queue, pattern) }
}

/// A display fails when nothing matches, and when the user may see nothing that does.
async fn display(connection: &LocalConnection, query: Query) -> Result<Vec<Displayed>, Error> {
    match connection.administer(MQSC_COMMAND, Command::Display(query)).await? {
        Ok(Done::Displayed(rows)) => Ok(rows),
        _ => Ok(Vec::new()),
    }
}

fn text<'a>(row: &'a Displayed, keyword: &str) -> &'a str {
    if let Some(Value::Text(text)) = row.value(keyword) { text } else { "" }
}

fn depth(row: &Displayed) -> u64 {
    if let Some(Value::Integer(depth)) = row.value("CURDEPTH") { *depth as u64 } else { 0 }
}

impl Choice {
    fn admits(&self, row: &Displayed) -> bool {
        let holds_text = |keyword| text(row, keyword).to_lowercase().contains(&self.text);
        (self.shows_system || !text(row, "QUEUE").starts_with("SYSTEM."))
            && (self.text.is_empty() || holds_text("QUEUE") || holds_text("DESCR"))
    }

    /// `rows` are in name order.
    fn page(&self, rows: &[Displayed]) -> Page {
        let mut found: Vec<_> = rows.iter().filter(|row| self.admits(row)).map(|row| (depth(row), row)).collect();
        if self.is_deepest_first {
            found.sort_by_key(|(depth, _)| Reverse(*depth));
        }
        let names = found.iter().skip(self.offset).take(self.limit).map(|(_, row)| text(row, "QUEUE").to_owned());
        Page { total: found.len(), messages: found.iter().map(|(depth, _)| depth).sum(), names: names.collect() }
    }
}
