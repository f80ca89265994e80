//! What all links share: attaching, refusing and detaching. Each answers with the handle that the peer chose.

use mqi::call::{Call, ObjectDescriptor, Open};
use mqi::{Handle, OpenOptions};

use super::Connection;
use super::calls::Then;
use super::inbound::Receiver;
use super::outbound::Sender;
use crate::Error;
use crate::address::{Kind, Node, TEMPORARY_TOPICS};
use crate::error::condition;
use crate::types::{Encoder, Item, code};

pub(super) const MAX_LINKS: usize = 4096;
const MAX_NAME_BYTES: usize = 16 * 1024;

pub(super) mod settle_mode {
    pub const UNSETTLED: u8 = 0;
    pub const SETTLED: u8 = 1;
    pub const MIXED: u8 = 2;
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct LinkKey {
    pub channel: u16,
    pub handle: u32,
}

#[derive(Debug)]
pub(super) enum Link {
    Receiver(Box<Receiver>),
    Sender(Box<Sender>),
    /// This end has detached, and the peer has yet to.
    Detached,
}

/// A subscription that a link holds.
#[derive(Debug, Clone, Copy)]
pub(super) struct Subscription {
    pub handle: Handle,
    pub is_durable: bool,
}

impl Subscription {
    pub const NONE: Subscription = Subscription { handle: Handle::UNUSABLE, is_durable: false };
}

/// An attach frame that has yet to be answered.
#[derive(Debug)]
pub(super) struct Attaching {
    pub key: LinkKey,
    pub name: String,
    pub is_peer_receiving: bool,
    pub sender_settles: u8,
    pub receiver_settles: u8,
    pub delivery_count: u32,
    pub max_message_bytes: Option<u64>,
    /// The peer's own terminus, which is sent back as it came.
    pub far_end: Vec<u8>,
    /// The address of this end, as the peer gave it or will be told it.
    pub address: Option<String>,
    pub kind: Kind,
    pub is_dynamic: bool,
}

impl Attaching {
    pub fn node(&self, topic_root: &str) -> Option<Node> {
        self.address.as_deref().map(|address| Node::at(address, self.kind, topic_root))
    }
}

pub(super) fn open(object: ObjectDescriptor, options: OpenOptions) -> Call {
    Call::Open(Box::new(Open { object, options: options | OpenOptions::FAIL_IF_QUIESCING }))
}

impl Connection {
    pub(super) fn attach(&mut self, channel: u16, attach: &Item) -> Result<(), Error> {
        let [name, handle, role, sender_settles, receiver_settles, source, target, _, _, delivery_count, max_size] =
            attach.fields()?;
        let key = LinkKey { channel, handle: handle.required_uint()? };
        if self.links.contains_key(&key) {
            return Err(Error::new(condition::HANDLE_IN_USE, format!("handle {} is in use", key.handle)));
        }
        if self.links.len() >= MAX_LINKS || key.handle as usize >= MAX_LINKS {
            return Err(Error::new(condition::LIMIT, format!("a connection has at most {MAX_LINKS} links")));
        }
        let name = name.text()?.filter(|name| name.len() <= MAX_NAME_BYTES);
        let invalid =
            || Error::new(condition::INVALID_FIELD, format!("give a link name of up to {MAX_NAME_BYTES} bytes"));
        let is_peer_receiving = role.boolean()?;
        let (near_end, far_end) = if is_peer_receiving { (source, target) } else { (target, source) };
        let mut attaching = Box::new(Attaching {
            key,
            name: name.ok_or_else(invalid)?.to_owned(),
            is_peer_receiving,
            sender_settles: sender_settles.uint()?.map_or(settle_mode::MIXED, |mode| mode.min(2) as u8),
            receiver_settles: receiver_settles.uint()?.map_or(0, |mode| mode.min(1) as u8),
            delivery_count: delivery_count.uint()?.unwrap_or(0),
            max_message_bytes: max_size.ulong()?.filter(|bytes| *bytes > 0),
            far_end: far_end.encoded.to_vec(),
            address: None,
            kind: Kind::Queue,
            is_dynamic: false,
        });
        if matches!(near_end.descriptor, Some(code::SOURCE | code::TARGET)) {
            let fields: [_; 11] = near_end.fields()?;
            attaching.address = fields[0].text()?.filter(|address| !address.is_empty()).map(str::to_owned);
            attaching.is_dynamic = fields[4].boolean()?;
            attaching.kind = Kind::of_capabilities(&fields[if is_peer_receiving { 10 } else { 6 }]);
        }
        if attaching.is_dynamic {
            self.name_dynamic_node(&mut attaching);
        }
        if is_peer_receiving {
            self.attach_source(*attaching, &near_end)
        } else {
            self.attach_target(attaching, &near_end)
        }
    }

    /// A queue gets its name from the core, when it is made.
    fn name_dynamic_node(&mut self, attaching: &mut Attaching) {
        (attaching.kind, attaching.address) = if attaching.kind.is_topic() {
            self.temporary_topics += 1;
            (Kind::TemporaryTopic, Some(format!("{TEMPORARY_TOPICS}{}.{}", self.id, self.temporary_topics)))
        } else {
            (Kind::TemporaryQueue, None)
        };
    }

    pub(super) fn temporary_queue_model(&self) -> ObjectDescriptor {
        ObjectDescriptor {
            dynamic_name: self.terms.temporary_prefix,
            ..ObjectDescriptor::queue(self.terms.temporary_model)
        }
    }

    pub(super) fn write_attach(
        &mut self,
        attaching: &Attaching,
        near_end: impl for<'e, 'b> FnOnce(&'e mut Encoder<'b>) -> &'e mut Encoder<'b>,
    ) {
        let Attaching { key, is_peer_receiving, ref far_end, .. } = *attaching;
        let max_message_bytes = self.terms.max_message_bytes as u64;
        self.output.frame(key.channel, code::ATTACH, |out| {
            out.string(&attaching.name).uint(key.handle).boolean(!is_peer_receiving).ubyte(attaching.sender_settles);
            if is_peer_receiving {
                near_end(out.ubyte(attaching.receiver_settles)).encoded(far_end).null().null().uint(0)
            } else {
                near_end(out.ubyte(0).encoded(far_end)).null().null().null().ulong(max_message_bytes)
            }
        });
    }

    pub(super) fn refuse_link(&mut self, attaching: &Attaching, error: &Error) {
        self.write_attach(attaching, |out| out.null());
        self.write_detach(attaching.key, true, Some(error));
        self.links.insert(attaching.key, Link::Detached);
    }

    pub(super) fn refuse_address(&mut self, attaching: &Attaching, reason: mqi::Reason) {
        let address: String = attaching.address.as_deref().unwrap_or(&attaching.name).chars().take(60).collect();
        self.refuse_link(attaching, &Error::refused(&format!("a link to '{address}'"), reason));
    }

    pub(super) fn write_detach(&mut self, key: LinkKey, is_closing: bool, error: Option<&Error>) {
        self.announce_accepted();
        self.output
            .frame(key.channel, code::DETACH, |out| Error::write(error, out.uint(key.handle).boolean(is_closing)));
    }

    pub(super) fn detach(&mut self, channel: u16, detach: &Item) -> Result<(), Error> {
        let [handle, closed] = detach.fields()?;
        let (key, is_closing) = (LinkKey { channel, handle: handle.required_uint()? }, closed.boolean()?);
        if !matches!(self.link(key)?, Link::Detached) {
            let subscription = self.dismantle(key);
            self.await_durability();
            if is_closing && subscription.is_durable {
                self.calls.remove_subscription(subscription.handle, Then::Unsubscribed(key, subscription.handle));
            } else {
                self.calls.close(subscription.handle);
                self.calls.afterwards(Then::AnswerDetach { key, is_closing, error: None });
            }
        }
        self.links.remove(&key);
        Ok(())
    }

    /// Detaches from this end. A durable subscription stays.
    pub(super) fn break_link(&mut self, key: LinkKey, error: Error) {
        if matches!(self.links.get(&key), Some(Link::Receiver(_) | Link::Sender(_))) {
            let subscription = self.dismantle(key);
            self.calls.close(subscription.handle);
            self.calls.afterwards(Then::AnswerDetach { key, is_closing: !subscription.is_durable, error: Some(error) });
        }
    }

    pub(super) fn link(&mut self, key: LinkKey) -> Result<&mut Link, Error> {
        let unattached = || Error::new(condition::UNATTACHED, format!("handle {} is not attached", key.handle));
        self.links.get_mut(&key).ok_or_else(unattached)
    }

    /// Gives back all that the link holds, apart from its subscription, which is returned.
    pub(super) fn dismantle(&mut self, key: LinkKey) -> Subscription {
        let (handle, temporary, subscription) = match self.links.insert(key, Link::Detached) {
            Some(Link::Receiver(receiver)) => {
                self.puts.forget_partial(&receiver);
                self.abandon_transactions(key);
                (receiver.handle(), receiver.temporary_queue, Subscription::NONE)
            }
            Some(Link::Sender(sender)) => {
                self.getter.forget(key);
                self.release_deliveries(key);
                (sender.handle, sender.temporary_queue, sender.subscription)
            }
            _ => return Subscription::NONE,
        };
        temporary.into_iter().for_each(|name| _ = self.temporary_queues.remove(&name));
        self.calls.close(handle);
        subscription
    }
}
