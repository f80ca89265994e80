//! Sets a message's identity and origin context.

use std::cell::Cell;

use mqi::descriptor::{IdentityContext, OriginContext};
use mqi::{ConnectionId, Handle, MessageDescriptor, OpenOptions, PutOptions, Reason, Refusal, Text, Timestamp};

use super::check::ANY_CONTEXT;
use crate::QueueManager;
use crate::open::OpenObject;

/// The last PutDate and PutTime, with the hundredth of a second that they stand for.
#[derive(Default)]
pub(crate) struct PutClock(Cell<Option<(u64, Text<8>, Text<8>)>>);

impl PutClock {
    fn date_and_time(&self, now: Timestamp) -> (Text<8>, Text<8>) {
        let hundredth = now.0 / 10;
        if let Some((_, date, time)) = self.0.get().filter(|(then, ..)| *then == hundredth) {
            return (date, time);
        }
        let (date, time) = now.put_date_and_time();
        self.0.set(Some((hundredth, date, time)));
        (date, time)
    }
}

impl QueueManager {
    pub(super) fn set_context(
        &self,
        id: ConnectionId,
        object: &OpenObject,
        options: PutOptions,
        source: Handle,
        descriptor: &mut MessageDescriptor,
    ) -> Result<(), Refusal> {
        // Each open option implies the weaker ones.
        let set_all = OpenOptions::SET_ALL_CONTEXT;
        let (set_identity, pass_all) =
            (set_all | OpenOptions::SET_IDENTITY_CONTEXT, set_all | OpenOptions::PASS_ALL_CONTEXT);
        let pass_identity = set_identity | pass_all | OpenOptions::PASS_IDENTITY_CONTEXT;
        (descriptor.identity, descriptor.origin) = match options & ANY_CONTEXT {
            PutOptions::NO_CONTEXT => Default::default(),
            PutOptions::SET_ALL_CONTEXT => {
                object.require(set_all, Reason::NOT_OPEN_FOR_SET_ALL, "MQOO_SET_ALL_CONTEXT")?;
                return Ok(());
            }
            PutOptions::SET_IDENTITY_CONTEXT => {
                object.require(set_identity, Reason::NOT_OPEN_FOR_SET_IDENT, "MQOO_SET_IDENTITY_CONTEXT")?;
                (descriptor.identity, self.default_origin(id))
            }
            PutOptions::PASS_ALL_CONTEXT => {
                object.require(pass_all, Reason::NOT_OPEN_FOR_PASS_ALL, "MQOO_PASS_ALL_CONTEXT")?;
                self.saved_context(id, source)?
            }
            PutOptions::PASS_IDENTITY_CONTEXT => {
                object.require(pass_identity, Reason::NOT_OPEN_FOR_PASS_IDENT, "MQOO_PASS_IDENTITY_CONTEXT")?;
                (self.saved_context(id, source)?.0, self.default_origin(id))
            }
            _ => (self.default_identity(id), self.default_origin(id)),
        };
        Ok(())
    }

    fn default_identity(&self, id: ConnectionId) -> IdentityContext {
        let application = &self.connections[&id].application;
        let user = Text::from_bytes(application.user.padded());
        IdentityContext { user, accounting_token: application.accounting_token, application_data: Text::BLANK }
    }

    fn default_origin(&self, id: ConnectionId) -> OriginContext {
        let application = &self.connections[&id].application;
        self.origin(application.application_type, application.application_name)
    }

    pub(crate) fn origin(&self, application_type: i32, application_name: Text<28>) -> OriginContext {
        let (date, time) = self.put_clock.date_and_time(self.now.wall);
        OriginContext { application_type, application_name, date, time, application_data: Text::BLANK }
    }

    fn saved_context(&self, id: ConnectionId, source: Handle) -> Result<(IdentityContext, OriginContext), Refusal> {
        let object = self.connections[&id]
            .handles
            .get(&source)
            .filter(|object| object.options.contains(OpenOptions::SAVE_ALL_CONTEXT));
        let not_saving =
            || Reason::CONTEXT_HANDLE_ERROR.because("the context handle must be open with MQOO_SAVE_ALL_CONTEXT");
        let nothing_saved = || Reason::CONTEXT_NOT_AVAILABLE.because("the context handle's last get took no message");
        object.ok_or_else(not_saving)?.saved_context.as_deref().copied().ok_or_else(nothing_saved)
    }
}
