//! The group of replicas that this queue manager runs on.

use replica::Member;
use serde_json::{Value, json};

use super::Caller;
use crate::http::error::Error;

/// A single node has no members.
pub(super) fn describe(caller: Caller<'_>) -> Result<Value, Error> {
    caller.require_privilege("replicas")?;
    let group = caller.site.hub.group();
    let members = group.iter().flat_map(|group| &group.members).map(describe_member);
    Ok(json!({"term": group.as_ref().map(|group| group.term), "replicas": members.collect::<Value>()}))
}

fn describe_member(Member { name, address, role, is_in_sync, backlog_bytes }: &Member) -> Value {
    json!({"name": name, "address": address, "role": role, "isInSync": is_in_sync, "backlogBytes": backlog_bytes})
}
