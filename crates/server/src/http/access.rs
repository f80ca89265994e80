//! Who a request is from and what they may do: passwords, login cookies, and the guards against other sites' pages.

use std::net::IpAddr;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use hashlink::LinkedHashMap;
use hyper::header::{HeaderValue, SET_COOKIE};
use hyper::http::uri::Authority;
use hyper::{Method, StatusCode};
use mqi::call::{Answer, Call, Connect};
use mqi::{Password, Reason, Text};
use parking_lot::Mutex;
use serde::Deserialize;

use super::error::Error;
use super::request::Request;
use super::{Response, empty, json};
use crate::hub::Hub;
use crate::local::LocalConnection;

const CSRF_HEADER: &str = "ibm-mq-rest-csrf-token";
const COOKIE: &str = "LtpaToken2";
const SESSION_MS: u64 = 2 * 60 * 60 * 1000;
/// Past this, a login ends the oldest session.
const MAX_SESSIONS: usize = 10_000;
const MAX_LOGIN_BYTES: usize = 4096;

#[derive(Debug, Clone, Copy)]
pub(super) struct User {
    pub name: Text<64>,
    pub is_administrator: bool,
    /// A password was checked.
    pub is_proven: bool,
}

impl User {
    /// Someone without a password may administer only where strangers are trusted.
    pub fn require_known(&self) -> Result<(), Error> {
        if self.is_administrator || self.is_proven { Ok(()) } else { Err(no_credentials()) }
    }

    /// Each request is one short connection, so that the core checks its authority.
    pub async fn connect(
        &self,
        hub: &Arc<Hub>,
        request: &Request,
        application: &str,
    ) -> Result<LocalConnection, Reason> {
        let connect = Connect {
            address: request.peer.to_string(),
            user: self.name,
            is_vouched: true,
            is_proven: self.is_proven,
            application_name: Text::new(application),
            application_type: mqi::descriptor::application_type::UNIX,
            ccsid: mqi::descriptor::ccsid::UTF_8,
            ..Connect::default()
        };
        LocalConnection::connect(hub, connect).await
    }

    pub fn describe(&self) -> Response {
        let roles: &[&str] = if self.is_administrator { &["MQWebAdmin", "MQWebUser"] } else { &["MQWebUser"] };
        json(serde_json::json!({"user": [{"name": self.name.to_text(), "role": roles}]}).to_string())
    }
}

/// Its password is checked at each request, so that a change of it, or of the user, ends the session.
#[derive(Clone)]
struct Session {
    name: String,
    password: Password,
    ends_ms: u64,
}

#[derive(Deserialize)]
struct Login {
    username: String,
    password: String,
}

pub(super) struct Access {
    hub: Arc<Hub>,
    /// The host that the listener was given.
    host: String,
    /// By token, oldest first.
    sessions: Mutex<LinkedHashMap<String, Session, std::hash::RandomState>>,
}

fn unauthenticated(cause: &str) -> Error {
    let remedy = "Give a user and password, by HTTP basic authentication or by logging in.";
    Error::new(StatusCode::UNAUTHORIZED, cause, remedy).with_id("MQWB0104E")
}

fn no_credentials() -> Error {
    unauthenticated("The request is not authenticated.").with_challenge()
}

fn session_token(request: &Request) -> Option<&str> {
    let values =
        request.head.headers.get_all("cookie").iter().filter_map(|value| str::from_utf8(value.as_bytes()).ok());
    let cookies = values.flat_map(|value| value.split(';')).filter_map(|cookie| cookie.trim().split_once('='));
    cookies.filter(|(name, _)| *name == COOKIE).map(|(_, token)| token).next()
}

fn basic_credentials(authorization: &str) -> Option<(String, Password)> {
    let (_, encoded) = authorization.split_once(' ').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("Basic"))?;
    let decoded = BASE64_STANDARD.decode(encoded.trim()).ok()?;
    let mut parts = decoded.splitn(2, |byte| *byte == b':');
    Some((String::from_utf8(parts.next()?.to_vec()).ok()?, Password::new(parts.next()?)))
}

fn set_cookie(token: &str, lifetime_ms: u64) -> Response {
    let cookie = format!("{COOKIE}={token}; Path=/; Max-Age={}; HttpOnly; SameSite=Strict", lifetime_ms / 1000);
    let mut response = empty(StatusCode::NO_CONTENT);
    response.headers_mut().insert(SET_COOKIE, HeaderValue::try_from(cookie).expect("a token is hexadecimal"));
    response
}

/// Browsers name the page that made a request, and no page of another origin is served.
pub(super) fn check_origin(request: &Request) -> Result<(), Error> {
    let host = request.header("host")?.unwrap_or_default();
    let is_own = |origin: &str| origin.split_once("://").is_some_and(|(_, rest)| rest.eq_ignore_ascii_case(host));
    let is_own_fetch = matches!(request.header("sec-fetch-site")?, None | Some("same-origin" | "none"));
    if is_own_fetch && request.header("origin")?.is_none_or(is_own) {
        return Ok(());
    }
    let remedy = "Call the API from a program, or from a page with the same origin. A proxy must pass Host unchanged.";
    Err(Error::new(StatusCode::FORBIDDEN, "The request comes from a page of another origin.", remedy))
}

/// A page cannot add a header to a request for another origin.
pub(super) fn check_csrf_header(request: &Request) -> Result<(), Error> {
    if request.head.method == Method::GET || request.head.headers.contains_key(CSRF_HEADER) {
        return Ok(());
    }
    let cause = format!("The CSRF header '{CSRF_HEADER}' is missing.");
    Err(Error::new(StatusCode::FORBIDDEN, cause, "Send the header, with any value.").with_id("MQWB0100E"))
}

impl Access {
    pub fn new(hub: Arc<Hub>, address: &str) -> Access {
        let host = address.rsplit_once(':').map_or(address, |(host, _)| host).to_owned();
        Access { hub, host, sessions: Mutex::default() }
    }

    pub async fn identify(&self, request: &Request, now_ms: u64) -> Result<User, Error> {
        let user = match (request.header("authorization")?, session_token(request)) {
            (Some(authorization), _) => {
                let (name, password) = basic_credentials(authorization).ok_or_else(no_credentials)?;
                self.verify(request, &name, Some(&password)).await.map_err(Error::with_challenge)?
            }
            (None, Some(token)) => self.resume(request, token, now_ms).await?,
            (None, None) if self.hub.admission.accounts.trusts_strangers => {
                self.verify(request, "app", None).await.map_err(Error::with_challenge)?
            }
            (None, None) => return Err(no_credentials()),
        };
        self.check_host(request, user)
    }

    async fn verify(&self, request: &Request, name: &str, password: Option<&Password>) -> Result<User, Error> {
        let login = Connect {
            address: request.peer.to_string(),
            user: Text::new(name),
            credentials_user: name.to_owned(),
            password: password.cloned(),
            application_name: Text::new("REST"),
            ..Connect::default()
        };
        match LocalConnection::unconnected(&self.hub).answer(Call::Authenticate(Box::new(login))).await {
            Ok(Answer::Authenticated { user, is_privileged, is_proven }) => {
                self.hub.admission.lobby.welcome(request.peer);
                Ok(User { name: user, is_administrator: is_privileged, is_proven })
            }
            Err(reason @ Reason::SECURITY_ERROR) => {
                let (cause, remedy) = ("The password could not be checked.", "Try again. The log has the cause.");
                Err(Error::new(StatusCode::SERVICE_UNAVAILABLE, cause, remedy).with_reason(reason))
            }
            _ => Err(unauthenticated("The user or the password is wrong.").with_reason(Reason::NOT_AUTHORIZED)),
        }
    }

    async fn resume(&self, request: &Request, token: &str, now_ms: u64) -> Result<User, Error> {
        // Clients log in again when they see this id.
        let expired = || unauthenticated("The login cookie is unknown or has expired.").with_id("MQWB0112E");
        let session = self.sessions.lock().get(token).filter(|session| now_ms < session.ends_ms).cloned();
        let Session { name, password, .. } = session.ok_or_else(expired)?;
        self.verify(request, &name, Some(&password)).await.map_err(|_| {
            self.sessions.lock().remove(token);
            expired()
        })
    }

    /// A site can point its own name at this listener, which makes its pages same-origin. A password stops them.
    /// Without one, only names that no site controls are served.
    fn check_host(&self, request: &Request, user: User) -> Result<User, Error> {
        let authority = request.header("host")?.map(str::parse::<Authority>);
        let is_safe = |host: &str| {
            host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
                || ["localhost", &self.host].iter().any(|known| known.eq_ignore_ascii_case(host))
        };
        if user.is_proven || authority.is_none_or(|given| given.is_ok_and(|given| is_safe(given.host()))) {
            return Ok(user);
        }
        let cause = "Without a password, the URL must have an IP address, localhost, or the host given to --http.";
        let remedy = "Use one of those, or set MQ_APP_PASSWORD and MQ_ADMIN_PASSWORD and send the password.";
        Err(Error::new(StatusCode::FORBIDDEN, cause, remedy))
    }

    pub async fn log_in(&self, request: &mut Request, now_ms: u64) -> Result<Response, Error> {
        let Login { username, password } = request.json(MAX_LOGIN_BYTES).await?;
        let password = Password::new(password);
        self.check_host(request, self.verify(request, &username, Some(&password)).await?)?;
        let mut secret = [0; 32];
        getrandom::fill(&mut secret).map_err(|error| {
            let cause = format!("The system has no random numbers: {error}.");
            Error::new(StatusCode::INTERNAL_SERVER_ERROR, cause, "Use HTTP basic authentication.")
        })?;
        let (token, mut sessions) = (hex::encode(secret), self.sessions.lock());
        if sessions.len() == MAX_SESSIONS {
            sessions.pop_front();
        }
        sessions.insert(token.clone(), Session { name: username, password, ends_ms: now_ms + SESSION_MS });
        Ok(set_cookie(&token, SESSION_MS))
    }

    pub fn log_out(&self, request: &Request) -> Response {
        session_token(request).map(|token| self.sessions.lock().remove(token));
        set_cookie("", 0)
    }
}
