//! A connection's open objects: their handles at the queue manager, and how to open them again.

use std::collections::BTreeMap;

use client::Connection;
use mqi::call::{Call, Open, PutTarget, QueueDefaults};
use mqi::subscription::Subscribe;
use mqi::{Handle, ObjectName, OpenOptions, Reason, Refusal, SubscribeOptions};
use wire::client::{MqiAnswer, MqiCall};

use super::{Reply, send};
use crate::outcome::require;

enum Origin {
    Opened {
        open: Box<Open>,
        dynamic_queue: Option<ObjectName>,
    },
    /// `destination` in it is our own handle, even for a managed queue.
    Subscribed(Box<Subscribe>),
    /// It is opened along with its subscription.
    Managed,
}

struct Object {
    at_server: Handle,
    origin: Origin,
    defaults: Option<QueueDefaults>,
}

#[derive(Default)]
pub struct Objects {
    last: i32,
    by_handle: BTreeMap<Handle, Object>,
}

impl Objects {
    pub fn defaults(&self, handle: Handle) -> Option<QueueDefaults> {
        self.by_handle.get(&handle)?.defaults
    }

    pub fn is_list(&self, handle: Handle) -> bool {
        let origin = self.by_handle.get(&handle).map(|object| &object.origin);
        matches!(origin, Some(Origin::Opened { open, .. }) if !open.object.destinations.is_empty())
    }

    pub fn check_readable(&self, handle: Handle) -> Result<(), Refusal> {
        self.at_server(handle)?;
        let is_readable = match &self.by_handle[&handle].origin {
            Origin::Opened { open, .. } => open.options.intersects(OpenOptions::ANY_INPUT | OpenOptions::BROWSE),
            origin => matches!(origin, Origin::Managed),
        };
        require(is_readable, Reason::NOT_OPEN_FOR_INPUT, "a consumer needs a queue that is open for input or to browse")
    }

    fn at_server(&self, handle: Handle) -> Result<Handle, Refusal> {
        let found = self.by_handle.get(&handle).map(|object| object.at_server);
        found.ok_or_else(|| Reason::HOBJ_ERROR.because(format!("handle {} is not open on this connection", handle.0)))
    }

    /// Where the queue manager decides whether a handle is needed at all.
    fn at_server_if_any(&self, handle: Handle) -> Handle {
        if handle == Handle::default() { handle } else { self.at_server(handle).unwrap_or(Handle::UNUSABLE) }
    }

    pub(super) fn for_server(&self, call: &MqiCall) -> Result<MqiCall, Refusal> {
        let mut call = call.clone();
        let translate = |handle: &mut Handle| self.at_server(*handle).map(|found| *handle = found);
        match &mut call.call {
            Call::Close { handle, .. } | Call::Set { handle, .. } => translate(handle)?,
            Call::RequestRetained { subscription, .. } => translate(subscription)?,
            Call::Inquire(inquire) => translate(&mut inquire.handle)?,
            Call::Get(gets) => gets.iter_mut().try_for_each(|get| translate(&mut get.handle))?,
            Call::Subscribe(subscribe) => subscribe.destination = self.at_server_if_any(subscribe.destination),
            Call::Put(put) => {
                put.context = self.at_server_if_any(put.context);
                if let PutTarget::Handle(handle) = &mut put.target {
                    translate(handle)?;
                }
            }
            _ => {}
        }
        Ok(call)
    }

    fn add(&mut self, at_server: Handle, origin: Origin, defaults: Option<QueueDefaults>) -> Handle {
        loop {
            self.last = self.last.checked_add(1).unwrap_or(1);
            if !self.by_handle.contains_key(&Handle(self.last)) {
                self.by_handle.insert(Handle(self.last), Object { at_server, origin, defaults });
                return Handle(self.last);
            }
        }
    }

    /// Notes what the call opened or closed, and puts our own handles in its reply.
    pub(super) fn record(&mut self, call: &Call, reply: &mut Reply) {
        let succeeded = reply.outcome.is_ok();
        match (call, &mut reply.answer) {
            (Call::Open(open), MqiAnswer::Opened(opened)) => {
                let origin = Origin::Opened { open: open.clone(), dynamic_queue: opened.dynamic_queue };
                opened.handle = self.add(opened.handle, origin, opened.defaults);
            }
            (Call::Open(open), MqiAnswer::List(list)) if succeeded => {
                list.handle = self.add(list.handle, Origin::Opened { open: open.clone(), dynamic_queue: None }, None);
            }
            (Call::Subscribe(asked), MqiAnswer::Subscribed(done)) => {
                done.destination = match self.at_server(asked.destination) {
                    Ok(known) if known == done.destination => asked.destination,
                    _ if done.destination.0 > 0 => self.add(done.destination, Origin::Managed, None),
                    _ => done.destination,
                };
                let again = Box::new(Subscribe { destination: done.destination, ..(**asked).clone() });
                done.subscription = self.add(done.subscription, Origin::Subscribed(again), None);
            }
            (Call::Close { handle, .. }, _) if succeeded => _ = self.by_handle.remove(handle),
            (Call::Get(gets), answer) => {
                let handle = match answer {
                    MqiAnswer::Got { got, .. } => &mut got.handle,
                    MqiAnswer::NotGot(handle) => handle,
                    _ => return,
                };
                let mut own = gets.iter().map(|get| get.handle);
                *handle = own.find(|own| self.at_server(*own) == Ok(*handle)).unwrap_or(Handle::UNUSABLE);
            }
            _ => {}
        }
    }

    /// Opens everything on a new connection, in the order that it was first opened. The outer error is a new break.
    pub(super) fn reopen(&mut self, connection: &mut Connection) -> Result<Result<(), Refusal>, Refusal> {
        self.by_handle.values_mut().for_each(|object| object.at_server = Handle::UNUSABLE);
        for handle in self.by_handle.keys().copied().collect::<Vec<_>>() {
            let mut managed = None;
            let reply = match &self.by_handle[&handle].origin {
                Origin::Managed => continue,
                Origin::Opened { open, dynamic_queue } => open_again(connection, open, *dynamic_queue)?,
                Origin::Subscribed(subscribe) => {
                    let mut again = subscribe.clone();
                    let options = &mut again.descriptor.options;
                    if options.contains(SubscribeOptions::DURABLE) {
                        *options = (*options - SubscribeOptions::ALTER) | SubscribeOptions::RESUME;
                    }
                    again.destination = match self.by_handle.get(&subscribe.destination) {
                        Some(Object { origin: Origin::Opened { .. }, at_server, .. }) => *at_server,
                        _ => Handle::default(),
                    };
                    managed = Some(subscribe.destination);
                    send(connection, Call::Subscribe(again).into(), None)?
                }
            };
            let at_server = match (reply.outcome, reply.answer) {
                (Err(refusal), _) => return Ok(Err(refusal)),
                (_, MqiAnswer::Opened(opened)) => opened.handle,
                (_, MqiAnswer::List(list)) => list.handle,
                (_, MqiAnswer::Subscribed(done)) => {
                    self.move_to(managed, done.destination);
                    done.subscription
                }
                _ => Handle::UNUSABLE,
            };
            self.move_to(Some(handle), at_server);
        }
        Ok(Ok(()))
    }

    fn move_to(&mut self, handle: Option<Handle>, at_server: Handle) {
        if let Some(object) = handle.and_then(|handle| self.by_handle.get_mut(&handle)) {
            object.at_server = at_server;
        }
    }
}

/// A dynamic queue is made again under the same name, so that replies still find it, unless it has survived.
fn open_again(connection: &mut Connection, open: &Open, dynamic_queue: Option<ObjectName>) -> Result<Reply, Refusal> {
    let mut open = Box::new(open.clone());
    open.object.dynamic_name = dynamic_queue.unwrap_or(open.object.dynamic_name);
    let reply = send(connection, Call::Open(open.clone()).into(), None)?;
    match (&reply.outcome, dynamic_queue) {
        (Err(Refusal { reason: Reason::OBJECT_ALREADY_EXISTS, .. }), Some(name)) => {
            open.object.name = name;
            send(connection, Call::Open(open).into(), None)
        }
        _ => Ok(reply),
    }
}
