//! The authority that MQI calls need.

use std::borrow::Cow;

use model::{Authorities, Class, Family};
use mqi::call::{ObjectDescriptor, Put, PutTarget, QueueAddress, object_type};
use mqi::headers::Transmission;
use mqi::subscription::Subscribe;
use mqi::{ConnectionId, Message, OpenOptions, PutOptions, Reason, Refusal, Report, SubscribeOptions, Text};

use super::check::needed_for;
use crate::open::OpenObject;
use crate::report::Event;
use crate::{Identity, ObjectId, QueueManager};

/// MQPUT1's options for context and for an alternate user, which have the bits of MQOPEN's.
const OPENING: PutOptions = PutOptions::PASS_IDENTITY_CONTEXT
    .union(PutOptions::PASS_ALL_CONTEXT)
    .union(PutOptions::SET_IDENTITY_CONTEXT)
    .union(PutOptions::SET_ALL_CONTEXT)
    .union(PutOptions::ALTERNATE_USER_AUTHORITY);

impl QueueManager {
    pub(crate) fn authorize_connect(&mut self, identity: &Identity) -> Result<(), Refusal> {
        let mut check = self.check_of(identity);
        check.need_on_queue_manager(Authorities::CONNECT);
        let user = self.catalog.settings().authority_events.then_some(identity.user);
        check.finish().inspect_err(|_| self.authority.unconnected = user)
    }

    /// Whose authority a call has.
    fn acting(&self, id: ConnectionId, alternate: Option<Text<12>>) -> Result<Cow<'_, Identity>, Refusal> {
        let own = &self.connections[&id].identity;
        let Some(user) = alternate else { return Ok(Cow::Borrowed(own)) };
        let mut check = self.check_of(own);
        check.need_on_queue_manager(Authorities::ALTUSR);
        check.finish().map(|()| Cow::Owned(self.identity_of(Text::from_bytes(user.padded()))))
    }

    fn check_open(
        &self,
        id: ConnectionId,
        object: &ObjectDescriptor,
        address: QueueAddress,
        options: OpenOptions,
    ) -> Result<Option<Text<64>>, Refusal> {
        let is_alternate = options.contains(OpenOptions::ALTERNATE_USER_AUTHORITY);
        let (identity, options) = match self.served_by(id).filter(|_| is_alternate) {
            // A reply's context is the command server's doing, so its requester needs only to put.
            Some(requester) => (Cow::Borrowed(&requester.identity), OpenOptions::OUTPUT),
            None => (self.acting(id, is_alternate.then_some(object.alternate_user))?, options),
        };
        if identity.is_privileged {
            return Ok(None);
        }
        let (mut check, inquiry) = (self.check_of(&identity), needed_for(options) & Authorities::INQ);
        let exists = |family| self.catalog.find(family, object.name).is_some();
        match object.object_type {
            object_type::QUEUE if !object.address.is_empty() => {
                check.need_on_route(&self.resolve_object(object)?.1, options)?
            }
            object_type::QUEUE => check.need_to_open(address, options)?,
            object_type::TOPIC => {
                check.need_to_publish(&self.resolve_topic(object.name, &object.topic_string)?, options)
            }
            object_type::QUEUE_MANAGER => check.need_on_queue_manager(inquiry),
            object_type::PROCESS if exists(Family::Process) => check.need(Class::PROCESS, object.name, inquiry),
            object_type::NAMELIST if exists(Family::Namelist) => check.need(Class::NAMELIST, object.name, inquiry),
            // The open fails by itself.
            _ => {}
        }
        check.finish().map(|()| Some(identity.user))
    }

    fn authorize_name(
        &mut self,
        id: ConnectionId,
        object: &ObjectDescriptor,
        address: QueueAddress,
        options: OpenOptions,
    ) -> Result<Option<Text<64>>, Refusal> {
        let outcome = self.check_open(id, object, address, options);
        if outcome.as_ref().is_err_and(|refusal| refusal.reason == Reason::NOT_AUTHORIZED) {
            let of_text = (!object.address.is_empty()).then(|| self.resolve_object(object).ok()).flatten();
            self.raise_open_refused(id, object, of_text.map_or(address, |(names, _)| names), options);
        }
        outcome
    }

    /// Returns the user who was checked, who is none if privileged.
    pub(crate) fn authorize_open(
        &mut self,
        id: ConnectionId,
        object: &ObjectDescriptor,
        options: OpenOptions,
    ) -> Result<Option<Text<64>>, Refusal> {
        self.authorize_name(
            id,
            object,
            QueueAddress { queue: object.name, queue_manager: object.queue_manager },
            options,
        )
    }

    /// Each queue of a distribution list is refused by itself.
    pub(crate) fn authorize_members(
        &mut self,
        id: ConnectionId,
        object: &ObjectDescriptor,
        options: OpenOptions,
        list: &mut OpenObject,
    ) {
        for (member, address) in list.members.iter_mut().zip(&object.destinations) {
            if let Err(refusal) = self.authorize_name(id, object, *address, options) {
                *member = Err(refusal);
            }
        }
    }

    /// `opened` is what MQPUT1 has opened.
    pub(crate) fn authorize_put1(
        &mut self,
        id: ConnectionId,
        put: &Put,
        opened: Option<&mut OpenObject>,
    ) -> Result<(), Refusal> {
        let (PutTarget::Named(object), Some(opened)) = (&put.target, opened) else { return Ok(()) };
        let options = OpenOptions::OUTPUT | OpenOptions::from_bits_retain((put.options & OPENING).bits());
        if opened.members.is_empty() {
            return self.authorize_open(id, object, options).map(drop);
        }
        self.authorize_members(id, object, options, opened);
        Ok(())
    }

    /// Later reports about a copy have its subscriber's authority, which a publisher must not borrow.
    pub(crate) fn authorize_publication(&self, id: ConnectionId, message: &Message) -> Result<(), Refusal> {
        if !message.descriptor.report.intersects(Report::COD | Report::EXPIRATION | Report::EXCEPTION) {
            return Ok(());
        }
        // A report about a message with an MQXQH goes where the embedded descriptor says.
        let embedded = Transmission::unwrap(message).ok().map(|transmission| transmission.message);
        let mut check = self.check_of(&self.connections[&id].identity);
        for Message { descriptor, .. } in embedded.iter().chain([message]) {
            let address =
                QueueAddress { queue: descriptor.reply_to_queue, queue_manager: descriptor.reply_to_queue_manager };
            // A queue that does not exist yet might by then.
            if check.need_to_open(self.resolve_reply_to(address), OpenOptions::OUTPUT).is_err() {
                check.need(Class::QUEUE, address.queue, Authorities::PUT);
            }
        }
        check.finish()
    }

    /// A report has the authority of the application that is putting the message or, later, of the message's user.
    pub(crate) fn authorize_report(&self, user: Text<12>, reply_to: QueueAddress, event: Event) -> Result<(), Refusal> {
        let is_later =
            matches!(event, Event::Delivery | Event::Expiry | Event::Exception(Reason::BACKOUT_THRESHOLD_REACHED));
        let identity = match self.authority.caller.and_then(|id| self.connections.get(&id)).filter(|_| !is_later) {
            Some(putter) => Cow::Borrowed(&putter.identity),
            None => Cow::Owned(self.identity_of(Text::from_bytes(user.padded()))),
        };
        let mut check = self.check_of(&identity);
        check.need_to_open(reply_to, OpenOptions::OUTPUT)?;
        check.finish()
    }

    /// `queue` is the permanent dynamic queue that the close deletes, and `subscription` the one that it removes.
    pub(crate) fn authorize_close(
        &mut self,
        id: ConnectionId,
        queue: Option<ObjectId>,
        subscription: Option<ObjectId>,
    ) -> Result<(), Refusal> {
        let mut check = self.check_of(&self.connections[&id].identity);
        if let Some(queue) = queue {
            check.need(Class::QUEUE, self.catalog[queue].definition.name, Authorities::DLT);
        }
        let is_own = |found: &&model::Subscription| Text::new(&found.user) == check.identity.user;
        if let Some(other) = subscription.map(|id| self.subscription(id)).filter(|found| !is_own(found)) {
            check.need_on_topic(&crate::topic::scope_of(other), Authorities::SUB);
        }
        check.finish().inspect_err(|_| self.raise_close_refused(id, queue, subscription))
    }

    /// The user that a subscription belongs to.
    pub(crate) fn subscriber(&self, id: ConnectionId, call: &Subscribe) -> Text<64> {
        match call.descriptor.options.contains(SubscribeOptions::ALTERNATE_USER_AUTHORITY) {
            true => Text::from_bytes(call.descriptor.alternate_user.padded()),
            false => self.connections[&id].identity.user,
        }
    }

    pub(crate) fn authorize_subscribe(
        &mut self,
        id: ConnectionId,
        call: &Subscribe,
        existing: Option<ObjectId>,
    ) -> Result<(), Refusal> {
        use SubscribeOptions as O;
        let (asked, connection) = (&call.descriptor, &self.connections[&id]);
        let is_alternate = asked.options.contains(O::ALTERNATE_USER_AUTHORITY);
        let is_resumed = existing.is_some() && !asked.options.contains(O::ALTER);
        let (topic, scope) = match existing.map(|id| self.subscription(id)) {
            _ if connection.identity.is_privileged && !is_alternate => return Ok(()),
            Some(old) => (old.topic_string.clone(), crate::topic::scope_of(old)),
            None if asked.options.contains(O::CREATE) => {
                let topic = self.resolve_topic(asked.topic_object, &asked.topic_string)?;
                let scope = crate::topic::scope(&topic, asked.options.contains(O::WILDCARD_CHAR));
                (topic, scope)
            }
            // The call fails by itself.
            None => return Ok(()),
        };
        // An unusable handle is refused later, and a managed queue needs no authority.
        let destination = connection.handles.get(&call.destination).filter(|open| !open.name.queue.is_blank());
        let destination =
            destination.filter(|open| open.topic.is_none() && !is_resumed && !asked.options.contains(O::MANAGED));
        let mut options = OpenOptions::OUTPUT;
        options.set(OpenOptions::SET_IDENTITY_CONTEXT, asked.options.contains(O::SET_IDENTITY_CONTEXT));
        let mut refused_queue = None;
        let outcome = self.acting(id, is_alternate.then_some(asked.alternate_user)).and_then(|identity| {
            let mut check = self.check_of(&identity);
            if !(is_resumed && self.held_on_topic(&identity, &scope).contains(Authorities::RESUME)) {
                check.need_on_topic(&scope, Authorities::SUB);
            }
            if let Some(open) = destination {
                refused_queue = check.passes().then_some((open.name, options));
                check.need_to_open(open.name, options)?;
            }
            check.finish()
        });
        if outcome.as_ref().is_err_and(|refusal| refusal.reason == Reason::NOT_AUTHORIZED) {
            self.raise_subscribe_refused(id, call, &topic, &scope, refused_queue);
        }
        outcome
    }
}
