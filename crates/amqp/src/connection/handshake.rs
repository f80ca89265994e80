//! The start of a connection, which is its protocol headers, SASL and the open frame, and its end.

use mqi::amqp::{self, APPLICATION_TYPE};
use mqi::call::{Answer, Call, Connect, Reply};
use mqi::descriptor::ccsid;
use mqi::{Password, Reason, Text};

use super::Connection;
use super::calls::Then;
use super::sessions::MAX_SESSIONS;
use crate::Error;
use crate::error::condition;
use crate::frames::{AMQP_HEADER, Frame, HEADER_BYTES, MAX_FRAME_BYTES, MIN_FRAME_BYTES, SASL_HEADER};
use crate::types::{Item, code};

/// Until it is admitted, a peer can make the server hold no more than this.
const MAX_EARLY_FRAME_BYTES: usize = 16 * 1024;
const MAX_CONTAINER_BYTES: usize = 256;
const MAX_USER_BYTES: usize = 64;
/// Whom a client claims to be when it gives no name.
const NOBODY: &str = "nobody";
const CAPABILITIES: [&str; 3] = ["ANONYMOUS-RELAY", "DELAYED_DELIVERY", "SHARED-SUBS"];

mod sasl_code {
    pub const OK: u8 = 0;
    pub const AUTHENTICATION: u8 = 1;
    pub const TEMPORARY: u8 = 4;
}

#[derive(Debug, Default)]
pub(super) struct Login {
    user: Option<String>,
    password: Option<Password>,
}

#[derive(Debug)]
pub(super) enum Stage {
    /// The core has yet to give the channel's terms.
    Describing,
    /// It has refused to. The peer is told when it has said which protocol it speaks.
    Unwelcome(Reason),
    FirstHeader,
    Sasl,
    /// PLAIN came without its user and password.
    SaslResponse,
    /// SASL is over. There is a login if the core has yet to check it.
    SecondHeader(Option<Login>),
    Opening(Option<Login>),
    Open,
    Ended,
}

fn plain_login(response: &[u8]) -> Option<Login> {
    let [acting_as, user, password] = response.splitn(3, |byte| *byte == 0).collect::<Vec<_>>().try_into().ok()?;
    let name =
        str::from_utf8(user).ok().filter(|name| !name.is_empty() && (acting_as.is_empty() || acting_as == user))?;
    Some(Login { user: Some(name.to_owned()), password: Some(Password::new(password)) })
}

impl Connection {
    pub(super) fn described(&mut self, reply: Reply) {
        let Answer::Amqp(amqp::Answer::Terms(terms)) = reply.answer else {
            return self.stage = Stage::Unwelcome(reply.reason);
        };
        (self.terms, self.stage) = (*terms, Stage::FirstHeader);
    }

    /// Returns how much of `input` it has used.
    pub(super) fn shake_hands(&mut self, input: &[u8]) -> Result<usize, Error> {
        if matches!(self.stage, Stage::Unwelcome(_) | Stage::FirstHeader | Stage::SecondHeader(_)) {
            return input.first_chunk().map_or(Ok(0), |header| self.answer_header(*header).map(|()| HEADER_BYTES));
        }
        let Some(frame) = Frame::read(input, MAX_EARLY_FRAME_BYTES)? else { return Ok(0) };
        match (&mut self.stage, frame.performative.descriptor, frame.is_sasl) {
            (Stage::Sasl, Some(code::SASL_INIT), true) => self.choose_mechanism(&frame.performative)?,
            (Stage::SaslResponse, Some(code::SASL_RESPONSE), true) => {
                let [response] = frame.performative.fields()?;
                self.log_in_plainly(response.binary()?.unwrap_or_default())?;
            }
            (Stage::Opening(login), Some(code::OPEN), false) => {
                let login = login.take();
                self.open(&frame.performative, login)?;
            }
            (Stage::Opening(_), None, false) if frame.performative.is_null() => {}
            _ => return Err(Error::new(condition::ILLEGAL_STATE, "a frame came out of turn, before the open frame")),
        }
        Ok(frame.length)
    }

    fn answer_header(&mut self, header: [u8; 8]) -> Result<(), Error> {
        let stage = std::mem::replace(&mut self.stage, Stage::FirstHeader);
        let is_second = matches!(stage, Stage::SecondHeader(_));
        self.output.header(if header == AMQP_HEADER || is_second { AMQP_HEADER } else { SASL_HEADER });
        match (stage, header) {
            (Stage::SecondHeader(login), AMQP_HEADER) => self.stage = Stage::Opening(login),
            (Stage::FirstHeader, AMQP_HEADER) => self.stage = Stage::Opening(Some(Login::default())),
            (Stage::FirstHeader, SASL_HEADER) => {
                let mechanisms = self.mechanisms();
                self.output.sasl(code::SASL_MECHANISMS, |out| out.symbols(mechanisms));
                self.stage = Stage::Sasl;
            }
            (Stage::Unwelcome(reason), _) => {
                self.stage = if header == AMQP_HEADER { Stage::Opening(None) } else { Stage::FirstHeader };
                self.finish(Some(&Error::refused("the connection", reason)));
            }
            _ => {
                let why = format!("it began with \"{}\", which is not AMQP 1.0", header.escape_ascii());
                return Err(Error::new(condition::FRAMING, why));
            }
        }
        Ok(())
    }

    fn mechanisms(&self) -> &'static [&'static str] {
        let is_certified = self.start.tls.as_ref().is_some_and(|session| session.peer.is_some());
        &["EXTERNAL", "PLAIN", "ANONYMOUS"][usize::from(!is_certified)..]
    }

    fn choose_mechanism(&mut self, init: &Item) -> Result<(), Error> {
        let [mechanism, response] = init.fields()?;
        match (mechanism.text()?.unwrap_or_default(), response.binary()?) {
            ("PLAIN", None | Some([])) => {
                self.output.sasl(code::SASL_CHALLENGE, |out| out.binary(&[]));
                self.stage = Stage::SaslResponse;
            }
            ("PLAIN", Some(response)) => self.log_in_plainly(response)?,
            // A certificate counts through CHLAUTH, whichever mechanism is chosen.
            (name, _) if self.mechanisms().contains(&name) => self.log_in(Login::default())?,
            (name, _) => {
                return Err(Error::new(condition::UNAUTHORIZED, format!("SASL mechanism {name:?} was not offered")));
            }
        }
        Ok(())
    }

    fn log_in_plainly(&mut self, response: &[u8]) -> Result<(), Error> {
        let invalid =
            || Error::new(condition::UNAUTHORIZED, "SASL PLAIN needs a user and a password, and no other identity");
        self.log_in(plain_login(response).ok_or_else(invalid)?)
    }

    /// With USECLTID(YES), the check must wait for the open frame.
    fn log_in(&mut self, login: Login) -> Result<(), Error> {
        if !self.terms.uses_client_id {
            return self.connect(login);
        }
        self.output.sasl(code::SASL_OUTCOME, |out| out.ubyte(sasl_code::OK));
        self.stage = Stage::SecondHeader(Some(login));
        Ok(())
    }

    fn connect(&mut self, Login { user, password }: Login) -> Result<(), Error> {
        let claimed = if self.terms.uses_client_id { &self.container } else { user.as_deref().unwrap_or(NOBODY) };
        // A directory's user may log in by a longer name, which the core never cuts.
        if self.terms.uses_client_id && !(1..=MAX_USER_BYTES).contains(&claimed.len()) {
            let why = format!("the channel has USECLTID(YES), so a container id has 1 to {MAX_USER_BYTES} bytes");
            return Err(Error::new(condition::UNAUTHORIZED, why));
        }
        let connect = Connect {
            channel: self.start.name,
            address: self.start.address.clone(),
            user: Text::new(claimed),
            credentials_user: user.clone().unwrap_or_default(),
            password,
            application_name: Text::new("AMQP client"),
            application_type: APPLICATION_TYPE,
            ccsid: ccsid::UTF_8,
            tls: self.start.tls.clone(),
            is_amqp: true,
            ..Connect::default()
        };
        self.calls.push(Call::Connect(Box::new(connect)), Then::Admit);
        Ok(())
    }

    pub(super) fn admitted(&mut self, reply: Reply) {
        let Answer::Connected { id, .. } = reply.answer else {
            return self.finish(Some(&Error::refused("the connection", reply.reason)));
        };
        self.id = id;
        if matches!(self.stage, Stage::Opening(_)) {
            return self.write_open(false);
        }
        self.output.sasl(code::SASL_OUTCOME, |out| out.ubyte(sasl_code::OK));
        self.stage = Stage::SecondHeader(None);
    }

    fn open(&mut self, open: &Item, login: Option<Login>) -> Result<(), Error> {
        let [container, _host, max_frame_size, _channel_max, idle_time_out] = open.fields()?;
        let container = container.text()?.filter(|id| id.len() <= MAX_CONTAINER_BYTES);
        let invalid = || {
            Error::new(condition::INVALID_FIELD, format!("give a container id of up to {MAX_CONTAINER_BYTES} bytes"))
        };
        self.container = container.ok_or_else(invalid)?.to_owned();
        self.publisher = hex::encode(&self.container);
        let max_frame_bytes = max_frame_size.uint()?.map_or(usize::MAX, |bytes| bytes as usize);
        self.output.max_frame_bytes = max_frame_bytes.clamp(MIN_FRAME_BYTES, MAX_FRAME_BYTES);
        self.liveness.agree(self.terms.keep_alive_ms, idle_time_out.uint()?)?;
        match login {
            Some(login) => return self.connect(login),
            None => self.write_open(false),
        }
        Ok(())
    }

    fn write_open(&mut self, is_failing: bool) {
        let (name, idle_ms) = (self.terms.queue_manager.to_text(), self.liveness.advertised_ms());
        self.output.frame(0, code::OPEN, |out| {
            out.string(&name).null().uint(MAX_FRAME_BYTES as u32).ushort(MAX_SESSIONS - 1);
            out.or_null(idle_ms, |out, ms| out.uint(ms)).null().null().symbols(&CAPABILITIES).null();
            out.map(|out| {
                out.symbol("product").string("Quaymaster").symbol("version").string(env!("CARGO_PKG_VERSION"));
                // It tells the client to wait for the close frame, which says why.
                if is_failing { out.symbol("amqp:connection-establishment-failed").boolean(true) } else { out }
            })
        });
        self.stage = Stage::Open;
    }

    pub(super) fn close(&mut self) {
        let channels: Vec<_> = self.sessions.keys().copied().collect();
        channels.into_iter().for_each(|channel| self.clear_session(channel));
        self.await_durability();
        self.calls.push(Call::Disconnect, Then::Close);
    }

    /// Says the last words that the stage allows.
    pub(super) fn finish(&mut self, error: Option<&Error>) {
        match self.stage {
            Stage::Sasl | Stage::SaslResponse => {
                let is_passing =
                    error.is_some_and(|error| [condition::FORCED, condition::LIMIT].contains(&error.condition));
                let code = if is_passing { sasl_code::TEMPORARY } else { sasl_code::AUTHENTICATION };
                self.output.sasl(code::SASL_OUTCOME, |out| out.ubyte(code));
            }
            Stage::Opening(_) => self.write_open(true),
            _ => {}
        }
        if self.is_open() {
            self.announce_accepted();
            self.output.frame(0, code::CLOSE, |out| Error::write(error, out));
        }
        self.stage = Stage::Ended;
    }
}
