//! What the queue manager has lately refused or warned of, with the fix apart from the cause.

use serde_json::{Value, json};

use super::{Caller, describe_reason};
use crate::http::error::Error;
use crate::notes::Remembered;

pub(super) fn list(caller: Caller<'_>) -> Result<Value, Error> {
    // They name other users, their addresses, and objects that this one may not display.
    caller.require_privilege("refusals")?;
    let mut all = caller.site.hub.notes.remembered();
    all.sort_by_key(|entry| entry.last_ms);
    Ok(json!({"refusals": all.iter().rev().map(describe).collect::<Value>()}))
}

fn describe(entry: &Remembered) -> Value {
    // The core gives the cause, a semicolon and the remedy. A line on security may have clauses between them.
    let split = if entry.is_security { entry.why.rsplit_once("; to allow it: ") } else { entry.why.split_once("; ") };
    let (cause, fix) = split.map_or((entry.why.as_str(), None), |(cause, fix)| (cause, Some(fix)));
    json!({
        "lastMs": entry.last_ms,
        "count": entry.count,
        "isSecurity": entry.is_security,
        "call": entry.call.map(|(verb, _)| verb),
        "reason": entry.call.map(|(_, reason)| describe_reason(reason)),
        "application": entry.application,
        "cause": cause,
        "fix": fix,
    })
}
