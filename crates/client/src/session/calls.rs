//! The calls on queues and on the unit of work.

use std::time::SystemTime;

use mqi::call::{Call as Mqi, ObjectDescriptor, Open, Put, PutTarget, QueueAddress, object_type};
use mqi::descriptor::{OriginContext, application_type, ccsid};
use mqi::headers::DeadLetter;
use mqi::{CloseOptions, Handle, ObjectName, Reason, Text, Timestamp};
use wire::client::{Answer, Call, MqiAnswer, Reply};

use super::topics::{check_length, topic_object};
use super::{Action, GetKey, Session, Wait};
use crate::error::parse_name;
use crate::{Context, Destination, Error, GetOptions, Message, OpenOptions, PutOptions, Queue};

/// `MQIA_CURRENT_Q_DEPTH`
const DEPTH_SELECTOR: i32 = 3;
/// `MQCA_DEAD_LETTER_Q_NAME`
const DEAD_LETTER_QUEUE_SELECTOR: i32 = 2006;
/// More than any text attribute of a queue needs.
const ATTRIBUTE_BYTES: usize = 256;

fn put_options(&PutOptions(mut options): &PutOptions) -> mqi::PutOptions {
    options.set(mqi::PutOptions::NO_SYNCPOINT, !options.contains(mqi::PutOptions::SYNCPOINT));
    options | mqi::PutOptions::FAIL_IF_QUIESCING
}

impl<W: Wait> Session<W> {
    pub async fn open(&mut self, name: &str, options: &OpenOptions) -> Result<Queue, Error> {
        let (action, queue) = (Action("open", Some(&name)), parse_name(name, "queue", Reason::OBJECT_NAME_ERROR)?);
        if options.selector.is_empty() {
            return self.open_object(object_type::QUEUE, queue, options.flags).await;
        }
        check_length(action, &options.selector, Reason::SELECTION_STRING_ERROR)?;
        let object = ObjectDescriptor { selector: options.selector.clone(), ..ObjectDescriptor::queue(queue) };
        self.open_described(action, object, options.flags, name).await
    }

    pub async fn open_process(&mut self, name: &str) -> Result<Queue, Error> {
        let name = parse_name(name, "process", Reason::OBJECT_NAME_ERROR)?;
        self.open_object(object_type::PROCESS, name, mqi::OpenOptions::INQUIRE).await
    }

    pub async fn put(&mut self, queue: &Queue, message: &Message, options: &PutOptions) -> Result<[u8; 24], Error> {
        let action = Action("put to", Some(&queue.name));
        let (handle, message) = (self.handle(action, queue)?, Box::new(message.0.clone()));
        self.send(action, &Call::Put { handle, options: put_options(options), message }).await
    }

    pub async fn put_to(
        &mut self,
        to: &Destination,
        message: &Message,
        options: &PutOptions,
    ) -> Result<[u8; 24], Error> {
        let action = Action("put to", Some(to));
        let mut options = put_options(options);
        let mut context = Handle::default();
        if let Some(source) = to.context {
            if source.connection != self.serial {
                return Err(Error::refused(action, Reason::HOBJ_ERROR));
            }
            (options, context) = (options | source.option, source.handle);
        }
        options.set(mqi::PutOptions::ALTERNATE_USER_AUTHORITY, to.uses_sender_authority);
        let (alternate_user, message) = (message.0.descriptor.identity.user, Box::new(message.0.clone()));
        let call = match &to.topic {
            None => Call::PutTo { address: to.address, options, context, alternate_user, message },
            Some(topic) => {
                let queue_manager = to.address.queue_manager;
                let object = ObjectDescriptor { queue_manager, alternate_user, ..topic_object(action, topic)? };
                let (target, options) = (PutTarget::Named(Box::new(object)), options | mqi::PutOptions::SYNC_RESPONSE);
                Mqi::Put(Box::new(Put { target, options, context, message: *message, ..Put::default() })).into()
            }
        };
        self.send(action, &call).await
    }

    /// `cursor` is empty, or says how to browse or to take what was browsed.
    pub async fn get(
        &mut self,
        queue: &Queue,
        options: &GetOptions,
        cursor: mqi::GetOptions,
    ) -> Result<Option<Message>, Error> {
        use mqi::GetOptions as O;
        let verb = if cursor.intersects(O::BROWSE_FIRST | O::BROWSE_NEXT) { "browse" } else { "get from" };
        let action = Action(verb, Some(&queue.name));
        let handle = self.handle(action, queue)?;
        let &GetOptions { flags, wait_ms, message_id, correlation_id, sequence_number, commits_first } = options;
        let key = GetKey(handle, GetOptions { flags: (flags | cursor) - O::WAIT, wait_ms: 0, ..*options });
        let mut options = flags | cursor | O::FAIL_IF_QUIESCING;
        options.set(O::NO_SYNCPOINT, !options.contains(O::SYNCPOINT));
        let call = Call::Get { handle, options, wait_ms, message_id, correlation_id, sequence_number };
        let call = if commits_first { Call::AfterCommit(Box::new(call)) } else { call };
        match self.call_get(action, &call, key).await {
            Err(error) if error.code() == Reason::NO_MSG_AVAILABLE => Ok(None),
            Err(error) if error.code() == Reason::NO_MSG_UNDER_CURSOR && cursor == O::MSG_UNDER_CURSOR => Ok(None),
            Err(error) => Err(error),
            // After any other warning the whole message has been taken, and must not be lost.
            Ok(Reply { reason, answer: Answer::Got(message), .. }) if reason != Reason::TRUNCATED_MSG_FAILED => {
                Ok(Some(Message(*message)))
            }
            Ok(reply) => Err(Error::refused(action, reply.reason)),
        }
    }

    pub async fn depth(&mut self, queue: &Queue) -> Result<u32, Error> {
        self.inquire_integer(queue, DEPTH_SELECTOR).await.map(i32::unsigned_abs)
    }

    pub async fn inquire_integer(&mut self, queue: &Queue, selector: i32) -> Result<i32, Error> {
        self.inquire(queue, selector, |integers, _| integers.first().copied()).await
    }

    pub async fn inquire_text(&mut self, queue: &Queue, selector: i32) -> Result<String, Error> {
        let text = |_: &[i32], characters: &[u8]| {
            (!characters.is_empty()).then(|| Text::<ATTRIBUTE_BYTES>::from_bytes(characters).to_text())
        };
        self.inquire(queue, selector, text).await
    }

    pub async fn put_dead_letter(&mut self, message: &Message, source: &str, reason: i32) -> Result<(), Error> {
        let (queue, letter) = self.dead_letter(message, &Destination::new(source)?, reason).await?;
        let options = PutOptions::new().syncpoint().keep_message_id().context(Context::KeepAll);
        self.put_to(&queue, &letter, &options).await.map(drop)
    }

    pub async fn dead_letter(
        &mut self,
        message: &Message,
        meant: &Destination,
        reason: i32,
    ) -> Result<(Destination, Message), Error> {
        let mut destination = meant.address;
        if destination.queue_manager.is_blank() {
            destination.queue_manager = ObjectName::new(&self.queue_manager);
        }
        let (date, time) =
            Timestamp(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64).put_date_and_time();
        let (application_type, application_name) = (application_type::UNIX, self.application_name);
        let header = DeadLetter {
            reason: Reason(reason),
            destination,
            origin: OriginContext { application_type, application_name, date, time, ..Default::default() },
        };
        let queue = QueueAddress { queue: self.dead_letter_queue().await?, queue_manager: ObjectName::BLANK };
        Ok((queue.into(), Message(header.wrap(&message.0, ccsid::UTF_8))))
    }

    pub async fn dead_letter_queue(&mut self) -> Result<ObjectName, Error> {
        let manager =
            self.open_object(object_type::QUEUE_MANAGER, ObjectName::BLANK, mqi::OpenOptions::INQUIRE).await?;
        let name = self.inquire_text(&manager, DEAD_LETTER_QUEUE_SELECTOR).await;
        self.close(&manager, CloseOptions::empty()).await?;
        let advice = "the queue manager has no dead-letter queue; name one with ALTER QMGR DEADQ";
        Some(ObjectName::new(&name?))
            .filter(|name| !name.is_blank())
            .ok_or_else(|| Error::new("use the dead-letter queue", Reason::UNKNOWN_OBJECT_NAME, advice))
    }

    pub async fn commit(&mut self) -> Result<(), Error> {
        self.call_to_commit(Action("commit", None), &Call::Commit).await
    }

    pub async fn disconnect(&mut self) -> Result<(), Error> {
        self.call_to_commit(Action("disconnect", None), &Call::Disconnect).await
    }

    pub async fn back_out(&mut self) -> Result<(), Error> {
        let action = Action("back out", None);
        self.settle(action).await?;
        self.forget_uncommitted();
        self.call(action, &Call::Backout).await.map(drop)
    }

    pub async fn close(&mut self, queue: &Queue, options: CloseOptions) -> Result<(), Error> {
        let action = Action("close", Some(&queue.name));
        let handle = self.handle(action, queue)?;
        self.settle(action).await?;
        // The handle may be given to another queue, which must not get this one's messages.
        self.unclaimed.iter_mut().filter(|(key, _)| key.0 == handle).for_each(|(key, _)| key.0 = Handle::UNUSABLE);
        self.call(action, &Call::Close { handle, options }).await.map(drop)
    }

    /// A warning can mean that the work was backed out.
    async fn call_to_commit(&mut self, action: Action<'_>, call: &Call) -> Result<(), Error> {
        self.check_all_is_seen(action).await?;
        match self.call(action, call).await?.reason {
            Reason::BACKED_OUT => Err(Error::refused(action, Reason::BACKED_OUT)),
            _ => Ok(()),
        }
    }

    fn handle(&self, action: Action, queue: &Queue) -> Result<Handle, Error> {
        if queue.connection == self.serial { Ok(queue.handle) } else { Err(Error::refused(action, Reason::HOBJ_ERROR)) }
    }

    async fn open_object(
        &mut self,
        object_type: i32,
        name: ObjectName,
        options: mqi::OpenOptions,
    ) -> Result<Queue, Error> {
        let call = Call::Open { object_type, name, options: options | mqi::OpenOptions::FAIL_IF_QUIESCING };
        let Answer::Opened { handle, name } = self.call(Action("open", Some(&name)), &call).await?.answer else {
            unreachable!("an answer is of its call's kind")
        };
        Ok(Queue { connection: self.serial, handle, name: name.to_text() })
    }

    /// For what only a later version of the MQOD can say.
    pub(super) async fn open_described(
        &mut self,
        action: Action<'_>,
        object: ObjectDescriptor,
        options: mqi::OpenOptions,
        name: &str,
    ) -> Result<Queue, Error> {
        let call = Mqi::Open(Box::new(Open { object, options: options | mqi::OpenOptions::FAIL_IF_QUIESCING }));
        let Answer::Mqi(MqiAnswer::Opened(opened)) = self.call(action, &call.into()).await?.answer else {
            unreachable!("an answer is of its call's kind")
        };
        let name = opened.dynamic_queue.map_or_else(|| name.to_owned(), |name| name.to_text());
        Ok(Queue { connection: self.serial, handle: opened.handle, name })
    }

    async fn send(&mut self, action: Action<'_>, put: &Call) -> Result<[u8; 24], Error> {
        match self.call(action, put).await?.answer {
            Answer::Put(descriptor) => Ok(descriptor.message_id.0),
            Answer::Mqi(MqiAnswer::Put(done)) => Ok(done.descriptor.message_id.0),
            _ => unreachable!("an answer is of its call's kind"),
        }
    }

    async fn inquire<T>(
        &mut self,
        queue: &Queue,
        selector: i32,
        pick: impl FnOnce(&[i32], &[u8]) -> Option<T>,
    ) -> Result<T, Error> {
        let object = format!("{selector} of {}", queue.name);
        let action = Action("inquire selector", Some(&object));
        let (handle, selectors) = (self.handle(action, queue)?, vec![selector]);
        let call = Call::Inquire { handle, selectors, integer_room: 1, character_room: ATTRIBUTE_BYTES };
        match self.call(action, &call).await? {
            Reply { reason: Reason::NONE, answer: Answer::Attributes { integers, characters }, .. } => {
                pick(&integers, &characters).ok_or_else(|| Error::refused(action, Reason::SELECTOR_ERROR))
            }
            reply => Err(Error::refused(action, reply.reason)),
        }
    }
}
