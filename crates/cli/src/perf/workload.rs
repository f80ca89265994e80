//! The requesters and responders of IBM's performance reports.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use bytes::Bytes;
use mqi::call::object_type;
use mqi::descriptor::{message_type, persistence};
use mqi::{GetOptions, Handle, Id, Message, MessageDescriptor, ObjectName, OpenOptions, PutOptions, Reason};
use wire::client::{Answer, Call, Reply};

use super::Arguments;
use super::link::Link;
use super::meter::{Figures, Meter};
use super::pace::Pace;

/// How long a reply or a new connection may take.
pub const PATIENCE: Duration = Duration::from_secs(60);
/// How soon an idle responder notices that the run has ended.
const RESPONDER_WAIT: Duration = Duration::from_millis(500);

/// What the connections of one run share.
pub struct Workload {
    meter: Meter,
    body: Bytes,
    is_persistent: bool,
    /// The CorrelId of every request. Responders ask for it, so they take nobody else's messages.
    mark: Id,
    pace: Option<Arc<Pace>>,
    is_stopping: AtomicBool,
    /// Responders outlast them, so that the queues are left as they were.
    requesters_left: AtomicU32,
}

impl Workload {
    pub fn start(arguments: &Arguments) -> anyhow::Result<Workload> {
        let mut random = fastrand::Rng::with_seed(getrandom::u64().map_err(anyhow::Error::msg)?);
        Ok(Workload {
            meter: Meter::new(),
            body: (0..arguments.size).map(|_| random.u8(..)).collect(),
            is_persistent: arguments.persistent,
            mark: Id(std::array::from_fn(|_| random.u8(1..))),
            pace: arguments.rate.map(Pace::start).transpose()?,
            is_stopping: false.into(),
            requesters_left: arguments.requesters.into(),
        })
    }

    pub async fn measure(&self, duration: Duration, server: Option<u32>) -> anyhow::Result<Figures> {
        let take_stall = || self.pace.as_deref().map(Pace::take_longest_stall);
        let _in_warm_up = take_stall();
        let figures = self.meter.measure(duration, server).await?;
        Ok(figures.with_own_stall(take_stall()))
    }

    pub fn stop(&self) {
        self.is_stopping.store(true, Ordering::Relaxed);
        self.pace.iter().for_each(|pace| pace.stop());
    }

    /// When the next request was due, unless the run has ended.
    async fn next_request(&self) -> Option<Instant> {
        match &self.pace {
            Some(pace) => pace.next().await,
            None => (!self.is_stopping.load(Ordering::Relaxed)).then(Instant::now),
        }
    }
}

#[derive(Clone, Copy)]
pub enum Role {
    Requester,
    Responder,
}

#[derive(Clone, Copy)]
struct Queue {
    name: ObjectName,
    handle: Handle,
}

pub struct Party {
    link: Link,
    role: Role,
    input: Queue,
    output: Queue,
}

fn checked(reply: Reply, verb: &str, object: ObjectName) -> anyhow::Result<Answer> {
    let why = "the queue manager's log says why";
    ensure!(reply.reason == Reason::NONE, "{verb} failed on {object}: {}; {why}", reply.reason);
    Ok(reply.answer)
}

async fn open(link: &mut Link, name: ObjectName, options: OpenOptions) -> anyhow::Result<Queue> {
    match checked(link.call(&Call::Open { object_type: object_type::QUEUE, name, options }).await?, "MQOPEN", name)? {
        Answer::Opened { handle, .. } => Ok(Queue { name, handle }),
        _ => bail!("MQOPEN gave no handle for {name}"),
    }
}

impl Party {
    pub async fn join(mut link: Link, role: Role, [requests, replies]: [ObjectName; 2]) -> anyhow::Result<Party> {
        let (input, output) = match role {
            Role::Requester => (replies, requests),
            Role::Responder => (requests, replies),
        };
        let input = open(&mut link, input, OpenOptions::INPUT_SHARED).await?;
        let output = open(&mut link, output, OpenOptions::OUTPUT).await?;
        Ok(Party { link, role, input, output })
    }

    /// Whether it needs a thread of its own.
    pub fn blocks(&self) -> bool {
        matches!(self.link, Link::Blocking(_))
    }

    pub async fn play(mut self, workload: Arc<Workload>) -> anyhow::Result<()> {
        match self.role {
            Role::Requester => self.request(&workload).await?,
            Role::Responder => self.respond(&workload).await?,
        }
        self.link.call(&Call::Disconnect).await.map(drop)
    }

    async fn request(&mut self, workload: &Workload) -> anyhow::Result<()> {
        let replies = self.input.name;
        while let Some(due) = workload.next_request().await {
            let descriptor = MessageDescriptor {
                message_type: message_type::REQUEST,
                correlation_id: workload.mark,
                reply_to_queue: replies,
                ..MessageDescriptor::default()
            };
            let id = self.put(workload, Message { descriptor, data: workload.body.clone() }.into()).await?;
            self.commit(workload).await?;
            let reply = self.get(workload, id, PATIENCE).await?.with_context(|| {
                format!("no reply came on {replies} in {PATIENCE:?}; check that no other program reads the queues")
            })?;
            ensure!(reply.data == workload.body, "a reply on {replies} differs from its request");
            self.commit(workload).await?;
            workload.meter.record(due.elapsed());
        }
        workload.requesters_left.fetch_sub(1, Ordering::Relaxed);
        Ok(())
    }

    async fn respond(&mut self, workload: &Workload) -> anyhow::Result<()> {
        while workload.requesters_left.load(Ordering::Relaxed) > 0 {
            let Some(mut message) = self.get(workload, workload.mark, RESPONDER_WAIT).await? else { continue };
            message.descriptor = MessageDescriptor {
                message_type: message_type::REPLY,
                correlation_id: message.descriptor.message_id,
                ..MessageDescriptor::default()
            };
            self.put(workload, message).await?;
            self.commit(workload).await?;
        }
        Ok(())
    }

    async fn put(&mut self, workload: &Workload, mut message: Box<Message>) -> anyhow::Result<Id> {
        let (persistence, syncpoint) = match workload.is_persistent {
            true => (persistence::PERSISTENT, PutOptions::SYNCPOINT),
            false => (persistence::NOT_PERSISTENT, PutOptions::NO_SYNCPOINT),
        };
        message.descriptor.persistence = persistence;
        let put = Call::Put { handle: self.output.handle, options: PutOptions::NEW_MSG_ID | syncpoint, message };
        match checked(self.link.call(&put).await?, "MQPUT", self.output.name)? {
            Answer::Put(descriptor) => Ok(descriptor.message_id),
            _ => bail!("MQPUT gave no MsgId on {}", self.output.name),
        }
    }

    async fn get(&mut self, workload: &Workload, id: Id, wait: Duration) -> anyhow::Result<Option<Box<Message>>> {
        let syncpoint = if workload.is_persistent { GetOptions::SYNCPOINT } else { GetOptions::NO_SYNCPOINT };
        let get = Call::Get {
            handle: self.input.handle,
            options: GetOptions::WAIT | syncpoint,
            wait_ms: wait.as_millis() as i32,
            message_id: Id::NONE,
            correlation_id: id,
            sequence_number: None,
        };
        let reply = self.link.call(&get).await?;
        if reply.reason == Reason::NO_MSG_AVAILABLE {
            return Ok(None);
        }
        match checked(reply, "MQGET", self.input.name)? {
            Answer::Got(message) => Ok(Some(message)),
            _ => bail!("MQGET gave no message from {}", self.input.name),
        }
    }

    async fn commit(&mut self, workload: &Workload) -> anyhow::Result<()> {
        if workload.is_persistent {
            checked(self.link.call(&Call::Commit).await?, "MQCMIT", self.output.name)?;
        }
        Ok(())
    }
}
