//! Flow frames: the sessions' windows, and the links' credit.

use super::Connection;
use super::links::{Link, LinkKey};
use super::sessions::WINDOW;
use crate::Error;
use crate::types::{Item, code};

/// What is left of an allowance that the peer gave when it had seen `seen` of the `sent`. The counts wrap.
fn remaining(allowance: u32, seen: u32, sent: u32) -> u32 {
    allowance.saturating_sub(sent.wrapping_sub(seen))
}

impl Connection {
    pub(super) fn flow(&mut self, channel: u16, flow: &Item) -> Result<(), Error> {
        let [next_incoming_id, window, _, _, handle, delivery_count, credit, _available, drain, echo] =
            flow.fields()?;
        let session = self.session(channel);
        let was_shut = session.peers_window == 0;
        let seen = next_incoming_id.uint()?.unwrap_or(0);
        session.peers_window = remaining(window.required_uint()?, seen, session.next_outgoing_id);
        if was_shut != (session.peers_window == 0) {
            self.getter.reconsider();
        }
        let handle = handle.uint()?;
        if let Some(key) = handle.map(|handle| LinkKey { channel, handle })
            && let Link::Sender(sender) = self.link(key)?
        {
            let seen = delivery_count.uint()?.unwrap_or(0);
            sender.credit =
                credit.uint()?.map_or(sender.credit, |credit| remaining(credit, seen, sender.delivery_count));
            sender.drains = drain.boolean()?;
            let (has_credit, drains) = (sender.credit > 0, sender.drains);
            self.getter.note_credit(key, has_credit, drains);
        }
        if echo.boolean()? {
            self.write_flow(channel, handle);
        }
        Ok(())
    }

    pub(super) fn write_flow(&mut self, channel: u16, handle: Option<u32>) {
        let link = handle.and_then(|handle| match self.links.get(&LinkKey { channel, handle })? {
            Link::Receiver(receiver) => Some((handle, receiver.delivery_count, receiver.credit, false)),
            Link::Sender(sender) => Some((handle, sender.delivery_count, sender.credit, sender.drains)),
            Link::Detached => None,
        });
        let session = self.session(channel);
        session.announced_incoming_id = session.next_incoming_id;
        let (incoming, outgoing) = (session.next_incoming_id, session.next_outgoing_id);
        self.output.frame(channel, code::FLOW, |out| {
            out.uint(incoming).uint(WINDOW).uint(outgoing).uint(WINDOW);
            match link {
                Some((handle, count, credit, drains)) => {
                    out.uint(handle).uint(count).uint(credit).null().boolean(drains)
                }
                None => out,
            }
        });
    }
}
