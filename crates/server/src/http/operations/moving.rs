//! Takes messages off a queue. A get and its put are one unit of work, so a message is never in both places or neither.

use mqi::call::{Call, ObjectDescriptor, Put, PutTarget, QueueAddress};
use mqi::headers::DeadLetter;
use mqi::{Completion, GetOptions, Message, OpenOptions, PutOptions, Reason};
use serde::Deserialize;
use serde_json::{Value, json};

use super::reader::{Key, Reader, object_name};
use super::{Caller, bad_parameter, describe_reason};
use crate::http::error::Error;
use crate::http::request::Request;

const MAX_KEYS: usize = 1000;
const MAX_REQUEST_BYTES: usize = 128 * 1024;
/// How many gets of a purge share a commit.
const PURGE_BATCH: u32 = 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    Move,
    /// Without its dead-letter header.
    Replay,
    Delete,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Order {
    keys: Vec<String>,
    to: Option<Destination>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Destination {
    queue: String,
    #[serde(default)]
    qmgr: String,
}

impl Destination {
    fn parse(&self) -> Result<QueueAddress, Error> {
        let queue_manager = if self.qmgr.is_empty() { Default::default() } else { object_name("qmgr", &self.qmgr)? };
        Ok(QueueAddress { queue: object_name("to", &self.queue)?, queue_manager })
    }
}

pub(super) async fn apply(
    caller: Caller<'_>,
    request: &mut Request,
    queue: &str,
    action: Action,
) -> Result<Value, Error> {
    let Order { keys, to } = request.json(MAX_REQUEST_BYTES).await?;
    if keys.len() > MAX_KEYS {
        return Err(bad_parameter("keys", format!("Give at most {MAX_KEYS}.")));
    }
    let keys = keys.iter().map(|key| Key::parse("keys", key)).collect::<Result<Vec<_>, _>>()?;
    let to = to.as_ref().map(Destination::parse).transpose()?;
    let options = match (action, to) {
        (Action::Move, None) => return Err(bad_parameter("to", "Name the queue to move them to.")),
        (Action::Delete, Some(_)) => return Err(bad_parameter("to", "A delete takes no destination.")),
        (Action::Delete, None) => OpenOptions::empty(),
        (Action::Move, _) => OpenOptions::SAVE_ALL_CONTEXT,
        (Action::Replay, _) => OpenOptions::SAVE_ALL_CONTEXT | OpenOptions::BROWSE,
    };
    let mut reader = Reader::open(caller, request, queue, options | OpenOptions::INPUT_SHARED).await?;
    let (mut done, mut gone, mut stayed) = (0, 0, Vec::new());
    for key in keys {
        match apply_to(&mut reader, key, action, to).await {
            Ok(true) => done += 1,
            Ok(false) => gone += 1,
            Err(reason) => {
                reader.connection.call(Call::Backout).await;
                stayed.push(json!({"key": key.to_string(), "reason": describe_reason(reason)}));
            }
        }
    }
    Ok(json!({"done": done, "gone": gone, "stayed": stayed}))
}

fn open_letter(message: &Message) -> Result<(DeadLetter, Message), Reason> {
    DeadLetter::unwrap(message).map_err(|_| Reason::DLH_ERROR)
}

/// Returns false if the message has gone.
async fn apply_to(reader: &mut Reader, key: Key, action: Action, to: Option<QueueAddress>) -> Result<bool, Reason> {
    // A message that is no dead letter is refused before it is taken, which would raise its backout count.
    if action == Action::Replay
        && let Some(got) = reader.get(GetOptions::BROWSE_FIRST, Some(key)).await?
    {
        open_letter(&got.message)?;
    }
    let Some(got) = reader.get(GetOptions::SYNCPOINT, Some(key)).await? else { return Ok(false) };
    let (to, message) = match action {
        Action::Replay => open_letter(&got.message).map(|(header, inner)| (to.or(Some(header.destination)), inner))?,
        Action::Move | Action::Delete => (to, got.message),
    };
    if let Some(QueueAddress { queue, queue_manager }) = to {
        let target = PutTarget::Named(Box::new(ObjectDescriptor { queue_manager, ..ObjectDescriptor::queue(queue) }));
        let options = PutOptions::SYNCPOINT | PutOptions::SYNC_RESPONSE | PutOptions::PASS_ALL_CONTEXT;
        let options = options | PutOptions::WARN_IF_NO_SUBS_MATCHED;
        let put = Put { target, options, context: reader.handle, message, ..Put::default() };
        let reply = reader.connection.call(Call::Put(Box::new(put))).await;
        // An alias may lead to a topic, where a message that nobody subscribes to would be lost.
        if reply.completion == Completion::Failed || reply.reason == Reason::NO_SUBS_MATCHED {
            return Err(reply.reason);
        }
    }
    reader.commit().await.map(|()| true)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Purge {
    /// Without one, a busy producer could keep a purge going for ever.
    limit: u32,
}

/// Unlike CLEAR QLOCAL, it works while applications have the queue open.
pub(super) async fn purge(caller: Caller<'_>, request: &mut Request, queue: &str) -> Result<Value, Error> {
    let Purge { limit } = request.json(MAX_REQUEST_BYTES).await?;
    let mut reader = Reader::open(caller, request, queue, OpenOptions::INPUT_SHARED).await?;
    let (mut done, mut uncommitted) = (0, 0);
    while done < limit {
        let is_full = match reader.get(GetOptions::SYNCPOINT, None).await {
            Ok(None) => break,
            Ok(Some(_)) => {
                (done, uncommitted) = (done + 1, uncommitted + 1);
                uncommitted == PURGE_BATCH
            }
            Err(Reason::SYNCPOINT_LIMIT_REACHED) if uncommitted > 0 => true,
            Err(reason) => return Err(reason.into()),
        };
        if is_full {
            reader.commit().await?;
            uncommitted = 0;
        }
    }
    reader.commit().await?;
    Ok(json!({"done": done}))
}
