//! An exit as it is configured, and an instance of it as it runs.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use mqi::connection_name::TCP;
use mqi::exits::{ChannelDefinition, NamedExit};
use mqi::{ChannelName, ObjectName};

use crate::call::{ChannelExit, ExitCall, ExitKind, ExitReason, ExitResponse, Setting, Users};
use crate::{ExitError, Folders};

/// The wrapper keeps a client's options unwind-safe without asking that of every closure.
type Factory = AssertUnwindSafe<Box<dyn Fn() -> Box<dyn ChannelExit> + Send + Sync>>;

/// A channel exit. Nothing is loaded or made until a channel starts.
#[derive(Clone)]
#[must_use]
pub struct Exit {
    named: NamedExit,
    factory: Option<Arc<Factory>>,
}

impl Exit {
    /// One in C, named as IBM MQ names it: `library(function)`.
    pub fn library(name: impl Into<String>) -> Exit {
        Exit::from(NamedExit { name: name.into(), data: String::new() })
    }

    /// One in Rust. `make` is called for each connection.
    pub fn new<E: ChannelExit + 'static>(make: impl Fn() -> E + Send + Sync + 'static) -> Exit {
        let factory: Factory = AssertUnwindSafe(Box::new(move || Box::new(make())));
        Exit { factory: Some(Arc::new(factory)), ..Exit::library(std::any::type_name::<E>()) }
    }

    /// Its user data. One in C takes at most 32 bytes.
    pub fn data(mut self, text: impl Into<String>) -> Exit {
        self.named.data = text.into();
        self
    }

    pub(crate) fn load(&self, folders: &Folders, setting: &Setting) -> Result<Box<dyn ChannelExit>, String> {
        if let Some(make) = &self.factory {
            return Ok(make.0());
        }
        if self.named.data.len() > 32 {
            return Err("its user data is longer than 32 bytes".into());
        }
        let (file, function) = folders.find(&self.named.name)?;
        #[cfg(all(unix, target_pointer_width = "64"))]
        return Ok(Box::new(crate::native::NativeExit::load(&file, function, setting)?));
        #[cfg(not(all(unix, target_pointer_width = "64")))]
        return Err("exits in C need a 64-bit Unix".into());
    }
}

impl From<NamedExit> for Exit {
    fn from(named: NamedExit) -> Exit {
        Exit { named, factory: None }
    }
}

/// Leaves the user data out, since it often holds a key.
impl fmt::Debug for Exit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Exit").field(&self.named.name).finish()
    }
}

/// A channel's exits.
#[derive(Debug, Clone, Default)]
pub struct Exits {
    pub security: Option<Exit>,
    pub send: Vec<Exit>,
    pub receive: Vec<Exit>,
    pub message: Vec<Exit>,
}

impl Exits {
    pub fn of(definition: &ChannelDefinition) -> Exits {
        let list = |named: &[NamedExit]| named.iter().cloned().map(Exit::from).collect::<Vec<_>>();
        let (send, receive, message) = (list(&definition.send), list(&definition.receive), list(&definition.message));
        Exits { security: list(&definition.security).pop(), send, receive, message }
    }

    pub fn is_empty(&self) -> bool {
        self.security.is_none() && self.send.is_empty() && self.receive.is_empty() && self.message.is_empty()
    }

    /// The client-connection channel that has these exits.
    pub fn client_definition(&self, name: ChannelName, queue_manager: ObjectName) -> ChannelDefinition {
        let list = |exits: &[Exit]| exits.iter().map(|exit| exit.named.clone()).collect();
        ChannelDefinition {
            name,
            channel_type: ChannelDefinition::CLIENT_CONNECTION,
            queue_manager,
            security: list(self.security.as_slice()),
            send: list(&self.send),
            receive: list(&self.receive),
            numbers: [("TRPTYPE", TCP), ("MAXMSGL", mqi::MAX_MESSAGE_BYTES as i32)].into(),
            ..ChannelDefinition::default()
        }
    }
}

/// What an exit made of a call.
pub(crate) struct Outcome {
    pub response: ExitResponse,
    pub ends_chain: bool,
    pub feedback: i32,
}

pub(crate) struct Instance {
    code: Box<dyn ChannelExit>,
    kind: ExitKind,
    number: usize,
    named: NamedExit,
    pub reserved_bytes: usize,
    is_started: bool,
    is_suppressed: bool,
}

impl Instance {
    pub fn load(
        exit: &Exit,
        kind: ExitKind,
        number: usize,
        folders: &Folders,
        setting: &Setting,
    ) -> Result<Instance, ExitError> {
        let named = exit.named.clone();
        let code =
            exit.load(folders, setting).map_err(|why| ExitError::Load { kind, name: named.name.clone(), why })?;
        Ok(Instance { code, kind, number, named, reserved_bytes: 0, is_started: false, is_suppressed: false })
    }

    pub fn failed(&self, why: impl Into<String>) -> ExitError {
        ExitError::Failed { kind: self.kind, name: self.named.name.clone(), why: why.into() }
    }

    /// A response that ends the channel, or that this call does not allow, is an error.
    pub fn call(
        &mut self,
        reason: ExitReason,
        data: &mut Vec<u8>,
        users: &mut Users,
        setting: &Setting,
    ) -> Result<Outcome, ExitError> {
        use ExitResponse::{CloseChannel, Ok as Proceed, Send, SendAndRequest, SuppressExit, SuppressFunction};

        let is_skipped = if reason == ExitReason::Term { !self.is_started } else { self.is_suppressed };
        if is_skipped {
            return Ok(Outcome { response: Proceed, ends_chain: false, feedback: 0 });
        }
        self.is_started = true;
        let is_security = self.kind == ExitKind::Security;
        let mut copy = (!is_security).then(|| users.clone());
        let mut call = ExitCall {
            kind: self.kind,
            reason,
            user_data: &self.named.data,
            number: self.number,
            data,
            users: copy.as_mut().unwrap_or(users),
            reserved_bytes: self.reserved_bytes,
            ends_chain: false,
            feedback: 0,
            setting,
        };
        let response = self.code.call(&mut call);
        let ExitCall { reserved_bytes, ends_chain, feedback, .. } = call;
        if (self.kind, reason) == (ExitKind::Send, ExitReason::Init) {
            self.reserved_bytes = reserved_bytes;
        }
        let response = response.map_err(|why| self.failed(why))?;
        let closed = || ExitError::Closed { kind: self.kind, name: self.named.name.clone(), reason };
        match (response, reason) {
            (Proceed, _) | (SuppressFunction, ExitReason::Message) => {}
            (Send | SendAndRequest, ExitReason::InitSecurity | ExitReason::SecurityMessage) => {}
            (SuppressExit, _) if !is_security => self.is_suppressed = true,
            (SuppressFunction, _) if is_security => return Err(closed()),
            (CloseChannel, _) => return Err(closed()),
            _ => return Err(self.failed(format!("it answered {reason} with {response}, which is not allowed"))),
        }
        Ok(Outcome { response, ends_chain, feedback })
    }
}
