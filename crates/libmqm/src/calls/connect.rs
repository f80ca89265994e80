//! MQCONN, MQCONNX and MQDISC.

use client::{Locator, Reconnect};
use mqi::{Reason, Refusal};

use super::channel::{self, text_in};
use crate::connections::{self, Sharing};
use crate::memory::{Area, Given, Ref, trimmed};
use crate::outcome::{DONE, Outcome, known_options, refusal_of, require};
use crate::properties;
use crate::session::{Reconnection, Route, Session, Way};
use crate::structures::{Mqbno, Mqcd, Mqcno, Mqcsp};

/// `MQCNO_*`
mod option {
    pub const SHARE_NONE: i32 = 0x20;
    pub const SHARE_BLOCK: i32 = 0x40;
    pub const SHARE_NO_BLOCK: i32 = 0x80;
    pub const LOCAL_BINDING: i32 = 0x400;
    pub const CLIENT_BINDING: i32 = 0x800;
    pub const CD_FOR_OUTPUT_ONLY: i32 = 0x8_0000;
    pub const RECONNECT: i32 = 0x100_0000;
    pub const RECONNECT_DISABLED: i32 = 0x200_0000;
    pub const RECONNECT_Q_MGR: i32 = 0x400_0000;
    /// All but those for connection tags, which belong to z/OS.
    pub const KNOWN: i32 = 0x1f3d_ffe1;
    /// Only one of each group can be chosen.
    pub const GROUPS: [i32; 3] = [
        SHARE_NONE | SHARE_BLOCK | SHARE_NO_BLOCK,
        LOCAL_BINDING | CLIENT_BINDING,
        RECONNECT | RECONNECT_DISABLED | RECONNECT_Q_MGR,
    ];
}

/// `MQHC_UNUSABLE_HCONN`
const UNUSABLE: i32 = -1;
const NAME_BYTES: usize = 48;
/// The first MQCNO that has a ConnectionId.
const VERSION_WITH_ID: i32 = 5;

fn credentials(given: Option<Given<Mqcsp>>, channel: Option<&Mqcd>) -> Result<Option<(String, String)>, Refusal> {
    match given {
        Some(given) if given.authentication_type == 1 => {
            let text = |pointer, offset, length| text_in(&given, pointer, offset, length, Reason::CSP_ERROR);
            let user = text(given.csp_user_id_ptr, given.csp_user_id_offset, given.csp_user_id_length)?;
            let password = text(given.csp_password_ptr, given.csp_password_offset, given.csp_password_length)?;
            Ok(Some((user.trim_end().to_owned(), password)))
        }
        Some(given) if given.authentication_type != 0 => Err(Reason::CSP_ERROR
            .because("the only AuthenticationType is MQCSP_AUTH_USER_ID_AND_PWD; tokens are not supported")),
        _ => {
            let pair = channel.map(|channel| (trimmed(&channel.user_identifier), trimmed(&channel.password)));
            Ok(pair.filter(|(_, password)| !password.is_empty()))
        }
    }
}

/// `locator` is the one that the application itself gave.
fn way(name: &str, options: i32, locator: Option<Locator>) -> Result<Way, Refusal> {
    let kind = std::env::var("MQ_CONNECT_TYPE").unwrap_or_default().to_ascii_uppercase();
    let is_chosen = options & (option::LOCAL_BINDING | option::CLIENT_BINDING) != 0;
    let is_client = options & option::CLIENT_BINDING != 0 || (!is_chosen && kind == "CLIENT");
    if options & option::LOCAL_BINDING != 0
        || (!is_chosen && matches!(kind.as_str(), "LOCAL" | "STANDARD" | "FASTPATH"))
    {
        return Ok(Way::Local(name.to_owned()));
    }
    match locator.map_or_else(Locator::from_environment, |given| Ok(Some(given))).map_err(refusal_of)? {
        Some(locator) => Ok(Way::Client(Box::new(locator.queue_manager(name)))),
        None if is_client => Err(Reason::Q_MGR_NAME_ERROR.because("a client needs an MQCD, MQSERVER or MQCCDTURL")),
        None => Ok(Way::Local(name.to_owned())),
    }
}

fn reconnection(options: i32, way: &Way) -> Reconnection {
    let channels = if let Way::Client(locator) = way { locator.channels().unwrap_or_default() } else { Vec::new() };
    match channels.first().map(|channel| channel.reconnect).unwrap_or_default() {
        Reconnect::Disabled => Reconnection::Never,
        _ if options & option::RECONNECT_DISABLED != 0 => Reconnection::Never,
        _ if options & option::RECONNECT != 0 => Reconnection::ToAny,
        _ if options & option::RECONNECT_Q_MGR != 0 => Reconnection::ToSame,
        Reconnect::Yes => Reconnection::ToAny,
        Reconnect::QueueManager => Reconnection::ToSame,
        _ => Reconnection::Never,
    }
}

fn route(name: &str, given: Option<&Given<Mqcno>>) -> Result<Route, Refusal> {
    let options = given.map_or(0, |given| given.options);
    known_options(options, option::KNOWN, Reason::OPTIONS_ERROR)?;
    let agree = option::GROUPS.iter().all(|group| (options & group).count_ones() <= 1);
    require(agree, Reason::OPTIONS_ERROR, "the options for sharing, binding or reconnecting contradict each other")?;
    let (mut locator, mut security, mut login, mut application_name) = (None, None, None, None);
    if let Some(given) = given {
        let channel = given.follow(given.client_conn_ptr, given.client_conn_offset).optional::<Mqcd>()?;
        let channel = channel.filter(|_| options & option::CD_FOR_OUTPUT_ONLY == 0);
        // Some packages always pass an MQCD, and leave it blank to mean the environment's channel.
        let channel = channel.filter(|channel| !trimmed(&channel.channel_name).is_empty());
        let table =
            text_in(given, given.ccdt_url_ptr, given.ccdt_url_offset, given.ccdt_url_length, Reason::CCDT_URL_ERROR)?;
        locator = match &channel {
            Some(channel) => Some(Locator::channel(channel::definition(channel)?)),
            None if table.trim().is_empty() => None,
            None => Some(Locator::table(table.trim()).map_err(refusal_of)?),
        };
        security = given.follow(given.ssl_config_ptr, given.ssl_config_offset).optional()?;
        let parameters = given.follow(given.security_parms_ptr, given.security_parms_offset).optional()?;
        login = credentials(parameters, channel.as_deref())?;
        given.follow(given.balance_parms_ptr, given.balance_parms_offset).optional::<Mqbno>()?;
        application_name = Some(trimmed(&given.appl_name)).filter(|name| !name.is_empty());
    }
    let way = match way(name, options, locator)? {
        Way::Client(locator) => Way::Client(Box::new(locator.tls(channel::tls(security)?))),
        local => local,
    };
    Ok(Route { reconnection: reconnection(options, &way), way, credentials: login, application_name })
}

fn sharing(options: i32, name: &str, route: &Route) -> Sharing {
    if options & option::SHARE_BLOCK != 0 {
        return Sharing::Blocking;
    }
    if options & option::SHARE_NO_BLOCK != 0 {
        return Sharing::Refusing;
    }
    let channels =
        if let Way::Client(locator) = &route.way { locator.channels().unwrap_or_default() } else { Vec::new() };
    let mut channels: Vec<_> = channels.into_iter().map(|channel| (channel.name, channel.addresses)).collect();
    channels.sort();
    let user = route.credentials.as_ref().map(|(user, _)| user);
    Sharing::None { thread: std::thread::current().id(), destination: format!("{:?}", (name, channels, user)) }
}

fn connect(name: Area, options: Option<Area>, handle: Ref<i32>) -> Outcome {
    handle.get(Reason::HCONN_ERROR)?;
    handle.set(UNUSABLE);
    let given = options.map(Area::structure::<Mqcno>).transpose()?;
    let name = trimmed(&name.read_field(NAME_BYTES));
    let route = route(&name, given.as_ref())?;
    let sharing = sharing(given.as_ref().map_or(0, |given| given.options), &name, &route);
    if let Some(existing) = connections::existing(&sharing) {
        handle.set(existing.handle);
        return Ok(Reason::ALREADY_CONNECTED);
    }
    let session = Session::connect(route)?;
    if let Some(mut given) = given.filter(|given| given.version >= VERSION_WITH_ID) {
        given.connection_id = session.connection_id().0;
        given.store();
    }
    handle.set(connections::add(session, sharing).handle);
    DONE
}

pub fn plainly(name: Area, handle: Ref<i32>) -> Outcome {
    connect(name, None, handle)
}

pub fn with_options(name: Area, options: Area, handle: Ref<i32>) -> Outcome {
    connect(name, Some(options), handle)
}

pub fn disconnect(handle: Ref<i32>) -> Outcome {
    let connection = connections::find(handle.get(Reason::HCONN_ERROR)?)?;
    connection.wind_down()?;
    connection.callbacks.deregister_all(connection.handle);
    let outcome = connection.wait_for_session(Session::disconnect)?;
    connections::remove(connection.handle);
    properties::delete_all_of(connection.handle);
    handle.set(UNUSABLE);
    outcome
}
