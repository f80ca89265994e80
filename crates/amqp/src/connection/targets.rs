//! Attaches the links that a peer sends on.

use mqi::OpenOptions;
use mqi::call::{Answer, Reply};

use super::Connection;
use super::calls::Then;
use super::inbound::{Receiver, Route};
use super::links::{Attaching, Link, open};
use crate::Error;
use crate::error::condition;
use crate::types::{Item, code};

const TRANSACTION_CAPABILITIES: [&str; 3] =
    ["amqp:local-transactions", "amqp:multi-txns-per-ssn", "amqp:multi-ssns-per-txn"];

impl Connection {
    pub(super) fn attach_target(&mut self, attaching: Box<Attaching>, target: &Item) -> Result<(), Error> {
        match (target.descriptor, attaching.node(&self.terms.topic_root)) {
            (Some(code::COORDINATOR), _) => {
                let capabilities = &TRANSACTION_CAPABILITIES;
                self.write_attach(&attaching, |out| {
                    out.described(code::COORDINATOR).list(|out| out.symbols(capabilities))
                });
                self.start_receiving(&attaching, Route::Coordinator, None);
            }
            (Some(code::TARGET), Some(node)) => {
                self.calls.push(open(node.descriptor(), OpenOptions::OUTPUT), Then::AttachTarget(attaching));
            }
            (Some(code::TARGET), None) if attaching.is_dynamic => {
                self.calls.push(open(self.temporary_queue_model(), OpenOptions::OUTPUT), Then::AttachTarget(attaching));
            }
            (Some(code::TARGET), None) => self.accept_target(&attaching, Route::AsAddressed, None),
            _ => self.refuse_link(&attaching, &Error::new(condition::INVALID_FIELD, "a sender needs a target")),
        }
        Ok(())
    }

    pub(super) fn target_opened(&mut self, mut attaching: Attaching, reply: Reply) {
        let Answer::Opened(opened) = reply.answer else { return self.refuse_address(&attaching, reply.reason) };
        let temporary = self.note_temporary_queue(&mut attaching, &opened);
        let node = attaching.node(&self.terms.topic_root).expect("it has an address by now");
        self.accept_target(&attaching, Route::To((node, opened.handle)), temporary);
    }

    /// Gives a dynamic link the address of the queue that was made for it.
    pub(super) fn note_temporary_queue(
        &mut self,
        attaching: &mut Attaching,
        opened: &mqi::call::Opened,
    ) -> Option<String> {
        let name = attaching.address.is_none().then(|| opened.resolved.queue.to_text())?;
        attaching.address = Some(name.clone());
        self.temporary_queues.insert(name.clone());
        Some(name)
    }

    fn accept_target(&mut self, attaching: &Attaching, route: Route, temporary_queue: Option<String>) {
        self.write_attach(attaching, |out| {
            out.described(code::TARGET).list(|out| {
                out.or_null(attaching.address.as_deref(), |out, address| out.string(address)).null().null().null();
                out.boolean(attaching.is_dynamic).null().symbols(&[attaching.kind.capability()])
            })
        });
        self.start_receiving(attaching, route, temporary_queue);
    }

    fn start_receiving(&mut self, attaching: &Attaching, route: Route, temporary_queue: Option<String>) {
        let receiver = Receiver::new(route, attaching.delivery_count, temporary_queue);
        self.links.insert(attaching.key, Link::Receiver(Box::new(receiver)));
        self.write_flow(attaching.key.channel, Some(attaching.key.handle));
    }
}
