//! Attaches the links that a peer receives on: consumers, browsers and subscribers.

use mqi::call::{Answer, Call, ObjectDescriptor, Reply};
use mqi::subscription::{Subscribe, SubscriptionDescriptor};
use mqi::{Handle, Id, OpenOptions, SubscribeOptions};

use super::Connection;
use super::calls::Then;
use super::links::{Attaching, Link, Subscription, open, settle_mode};
use super::outbound::{Mode, Sender};
use crate::address::{Kind, Node};
use crate::error::condition;
use crate::types::{Item, code};
use crate::{Error, selector};

/// Terminus durability `unsettled-state`.
const DURABLE: u32 = 2;

/// What a receiver's source asks for.
#[derive(Debug)]
pub(super) struct Wish {
    pub attaching: Attaching,
    /// In MQ's terms.
    selector: String,
    /// What a queue's selector came to, if it is then left empty.
    correlation_id: Id,
    /// The keys and values of the filters that are applied.
    filters: Vec<Vec<u8>>,
    browses: bool,
    is_durable: bool,
    is_shared: bool,
    /// The subscription is the same for every container.
    is_global: bool,
    /// An earlier subscription of that name has been removed to make way.
    has_replaced: bool,
}

impl Connection {
    pub(super) fn attach_source(&mut self, attaching: Attaching, source: &Item) -> Result<(), Error> {
        let [_, durable, expiry, _, _, _, distribution, filters, _, _, capabilities] = source.fields()?;
        let node = attaching.node(&self.terms.topic_root);
        let is_topic = node.as_ref().is_some_and(|node| node.kind.is_topic());
        let (mut text, mut is_foreign_only, mut applied) = (None, false, Vec::new());
        for entry in filters.entries()? {
            let (key, filter) = entry?;
            match filter.descriptor {
                Some(code::SELECTOR_FILTER) if text.is_none() => text = Some(filter.text()?.unwrap_or_default()),
                Some(code::NO_LOCAL_FILTER) if is_topic && !is_foreign_only => is_foreign_only = true,
                // The answer lists the filters that apply, which is how AMQP declines the others.
                _ => continue,
            }
            applied.extend([key, filter].map(|item| item.encoded.to_vec()));
        }
        // With no source, it wants whatever subscription has the link's name. JMS unsubscribes so.
        let resumes = source.is_null();
        let selector = selector::translate(text.unwrap_or_default(), is_foreign_only.then_some(&self.publisher));
        let correlation_id = selector::sole_correlation(&selector).filter(|_| !is_topic);
        let wish = Box::new(Wish {
            selector: if correlation_id.is_some() { String::new() } else { selector },
            correlation_id: correlation_id.unwrap_or_default(),
            filters: applied,
            browses: !is_topic && distribution.text()? == Some("copy"),
            is_durable: resumes || (is_topic && (durable.uint()? > Some(0) || expiry.text()? == Some("never"))),
            is_shared: capabilities.has_symbol("shared"),
            is_global: capabilities.has_symbol("global") || (resumes && attaching.name.ends_with("|global")),
            has_replaced: false,
            attaching,
        });
        let object = match node {
            _ if is_topic || resumes => {
                self.subscribe(wish);
                return Ok(());
            }
            Some(node) => node.descriptor(),
            None if wish.attaching.is_dynamic => self.temporary_queue_model(),
            None => {
                self.refuse_link(&wish.attaching, &Error::new(condition::INVALID_FIELD, "a source needs an address"));
                return Ok(());
            }
        };
        let options = if wish.browses { OpenOptions::BROWSE } else { OpenOptions::INPUT_AS_Q_DEF };
        self.calls.push(
            open(ObjectDescriptor { selector: wish.selector.clone(), ..object }, options),
            Then::AttachSource(wish),
        );
        Ok(())
    }

    /// AMQP's JMS mapping puts what tells a shared subscription's links apart after a bar.
    fn subscription_name(&self, wish: &Wish) -> String {
        let link = wish.attaching.name.as_str();
        let name = if wish.is_shared || wish.is_global { link.split('|').next().unwrap_or(link) } else { link };
        let container = self.container.replace('%', "%25").replace(':', "%3A");
        match (wish.is_durable, wish.is_shared, wish.is_global) {
            (false, false, _) => String::new(),
            (true, _, false) => format!("AMQP:{container}:{name}"),
            (true, _, true) => format!("AMQP.GLOBAL:{name}"),
            (false, true, false) => format!("AMQP.VOLATILE:{container}:{name}"),
            (false, true, true) => format!("AMQP.GLOBAL.VOLATILE:{name}"),
        }
    }

    pub(super) fn subscribe(&mut self, wish: Box<Wish>) {
        let (name, node) = (self.subscription_name(&wish), wish.attaching.node(&self.terms.topic_root));
        let mut options = SubscribeOptions::MANAGED | SubscribeOptions::FAIL_IF_QUIESCING;
        options.set(SubscribeOptions::CREATE, node.is_some());
        options.set(SubscribeOptions::RESUME, !name.is_empty());
        options.set(SubscribeOptions::DURABLE, wish.is_durable);
        let (topic_string, selector) = (node.map(|node| node.name).unwrap_or_default(), wish.selector.clone());
        let descriptor = SubscriptionDescriptor { options, name, topic_string, selector, ..Default::default() };
        let call = Subscribe { descriptor, is_shared: wish.is_shared, ..Subscribe::default() };
        self.calls.push(Call::Subscribe(Box::new(call)), Then::Subscribed(wish));
    }

    pub(super) fn subscribed(&mut self, mut wish: Box<Wish>, reply: Reply) {
        let Answer::Subscribed(held) = reply.answer else { return self.refuse_address(&wish.attaching, reply.reason) };
        let asked = wish.attaching.node(&self.terms.topic_root);
        let differs =
            asked.is_some_and(|node| node.name != held.resolved_topic || wish.selector != held.descriptor.selector);
        if differs {
            self.calls.close(held.destination);
            if wish.is_durable && !std::mem::replace(&mut wish.has_replaced, true) {
                // As JMS says, the old subscription gives way, unless others are using it.
                return self.calls.remove_subscription(held.subscription, Then::Resubscribe(wish, held.subscription));
            }
            self.calls.close(held.subscription);
            let why = "the subscription is in use with another topic or selector";
            return self.refuse_link(&wish.attaching, &Error::new(condition::LOCKED, why));
        }
        let node = Node::of_topic(&held.resolved_topic, &self.terms.topic_root);
        let node = node.unwrap_or(Node { kind: Kind::Topic, name: held.resolved_topic });
        if wish.attaching.address.is_none() {
            (wish.attaching.address, wish.attaching.kind) = (Some(node.name.clone()), node.kind);
        }
        let subscription = Subscription { handle: held.subscription, is_durable: wish.is_durable };
        self.start_sending(*wish, node, held.destination, subscription, None);
    }

    pub(super) fn source_opened(&mut self, mut wish: Wish, reply: Reply) {
        let Answer::Opened(opened) = reply.answer else { return self.refuse_address(&wish.attaching, reply.reason) };
        let temporary = self.note_temporary_queue(&mut wish.attaching, &opened);
        let node = wish.attaching.node("").expect("it has an address by now");
        self.start_sending(wish, node, opened.handle, Subscription::NONE, temporary);
    }

    fn start_sending(
        &mut self,
        mut wish: Wish,
        node: Node,
        handle: Handle,
        held: Subscription,
        temporary: Option<String>,
    ) {
        let (mode, settles) = match (wish.browses, wish.attaching.sender_settles) {
            (true, _) => (Mode::Browse, settle_mode::SETTLED),
            (false, settle_mode::SETTLED) => (Mode::AtMostOnce, settle_mode::SETTLED),
            (false, _) => (Mode::AtLeastOnce, settle_mode::UNSETTLED),
        };
        wish.attaching.sender_settles = settles;
        let Wish { attaching, is_durable, .. } = &wish;
        let capabilities = [(true, node.kind.capability()), (wish.is_shared, "shared"), (wish.is_global, "global")];
        let capabilities: Vec<_> = capabilities.into_iter().filter_map(|(has, name)| has.then_some(name)).collect();
        self.write_attach(attaching, |out| {
            out.described(code::SOURCE).list(|out| {
                out.or_null(attaching.address.as_deref(), |out, address| out.string(address));
                out.uint(if *is_durable { DURABLE } else { 0 }).symbol(if *is_durable {
                    "never"
                } else {
                    "link-detach"
                });
                out.null().boolean(attaching.is_dynamic).null();
                out.symbol(if wish.browses || node.kind.is_topic() { "copy" } else { "move" });
                let filters = Some(&wish.filters).filter(|filters| !filters.is_empty());
                out.or_null(filters, |out, filters| {
                    out.map(|out| filters.iter().fold(out, |out, item| out.encoded(item)))
                });
                out.described(code::RELEASED).empty_list();
                out.symbols(&["amqp:accepted:list", "amqp:rejected:list", "amqp:released:list", "amqp:modified:list"]);
                out.symbols(&capabilities)
            })
        });
        let sender = Sender {
            node,
            handle,
            subscription: held,
            temporary_queue: temporary,
            mode,
            correlation_id: wish.correlation_id,
            max_message_bytes: attaching.max_message_bytes.unwrap_or(u64::MAX),
            delivery_count: 0,
            credit: 0,
            drains: false,
            is_inhibited: false,
        };
        self.links.insert(attaching.key, Link::Sender(Box::new(sender)));
    }
}
