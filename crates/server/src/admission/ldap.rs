//! AUTHTYPE(IDPWLDAP): finds a user in a directory, binds as that user, and finds the user's groups.

use std::collections::BTreeSet;
use std::time::Duration;

use ldap3::{Ldap, LdapConnAsync, LdapConnSettings, LdapError, Scope, SearchEntry, ldap_escape};
use model::AuthInfo;
use mqi::connection_name::{self, ConnectionName, PortError};
use mqi::{Password, Text};
use qmgr::{DirectoryUser, Rejection};

use super::ldap_tls;
use crate::hub::Hub;

const CONNECT_PATIENCE: Duration = Duration::from_secs(3);
const PATIENCE: Duration = Duration::from_secs(10);
const MAX_GROUPS: usize = 2000;
const NO_SUCH_OBJECT: u32 = 32;
const INVALID_NAME: u32 = 34;
const INVALID_CREDENTIALS: u32 = 49;

// MQSECCOMM_*
const PLAIN: i32 = 0;
const TLS_WITH_CERTIFICATE: i32 = 1;

/// `MQLDAP_AUTHORMD_*`
mod groups {
    pub const FROM_FILE: i32 = 0;
    pub const LISTED_BY_USER: i32 = 2;
    pub const LIST_SHORT_NAMES: i32 = 3;
}

/// Control characters are blanked, since a server's words go into the log.
fn unavailable(why: String) -> Rejection {
    Rejection::Unavailable(why.replace(char::is_control, " "))
}

fn failed(error: LdapError) -> Rejection {
    unavailable(format!("the directory failed: {error}"))
}

fn or<'a>(given: &'a str, default: &'a str) -> &'a str {
    if given.is_empty() { default } else { given }
}

fn equals(attribute: &str, value: &str) -> String {
    format!("({attribute}={})", ldap_escape(value))
}

fn values<'a>(entry: &'a SearchEntry, attribute: &'a str) -> impl Iterator<Item = &'a String> {
    entry.attrs.iter().filter(move |(name, _)| name.eq_ignore_ascii_case(attribute)).flat_map(|(_, values)| values)
}

/// The URL of one entry of CONNAME.
fn url(server: &str, is_plain: bool) -> Result<String, PortError> {
    let (scheme, usual_port) = if is_plain { ("ldap", 389) } else { ("ldaps", 636) };
    // Stored definitions may have empty or unbalanced parentheses.
    let server = server.trim_end_matches(['(', ' ', ')']);
    let server = if server.contains('(') { format!("{server})") } else { server.to_owned() };
    let server = ConnectionName::parse(&server)?;
    Ok(format!("{scheme}://{}", connection_name::socket_address(server.host, server.port_or(usual_port))))
}

struct Session<'a> {
    ldap: Ldap,
    terms: &'a AuthInfo,
}

impl<'a> Session<'a> {
    async fn open(hub: &Hub, terms: &'a AuthInfo) -> Result<Session<'a>, Rejection> {
        let mut fault = "CONNAME names no server".to_owned();
        let mut settings = LdapConnSettings::new().set_conn_timeout(CONNECT_PATIENCE);
        if terms.secure_communication != PLAIN {
            let connector = ldap_tls::connector(hub, terms.secure_communication == TLS_WITH_CERTIFICATE).await;
            settings = settings.set_connector(connector.map_err(|error| unavailable(format!("SECCOMM: {error}")))?);
        }
        for server in connection_name::entries(&terms.connection_name) {
            let url = url(server, terms.secure_communication == PLAIN);
            let Ok(url) = url.inspect_err(|error| fault = format!("in CONNAME, {error}")) else { continue };
            match LdapConnAsync::with_settings(settings.clone(), &url).await {
                Ok((connection, ldap)) => {
                    tokio::spawn(connection.drive());
                    let mut session = Session { ldap, terms };
                    return session.bind_to_search().await.map(|()| session);
                }
                Err(error) => fault = format!("{url} cannot be reached: {error}"),
            }
        }
        Err(unavailable(fault))
    }

    async fn bind_to_search(&mut self) -> Result<(), Rejection> {
        let AuthInfo { ldap_user, ldap_password, .. } = self.terms;
        let bound = self.ldap.simple_bind(ldap_user, ldap_password).await.map_err(failed)?.success();
        bound.map(drop).map_err(|error| unavailable(format!("the directory refused LDAPUSER and LDAPPWD: {error}")))
    }

    /// The base of a search for one entry may be absent.
    async fn search(&mut self, base: &str, scope: Scope, filter: &str) -> Result<Vec<SearchEntry>, Rejection> {
        let AuthInfo { short_user_field, group_field, membership_field, authorization_method, .. } = self.terms;
        // A group's members can be many, and are not needed.
        let membership = (*authorization_method == groups::LISTED_BY_USER).then_some(membership_field);
        let mut wanted: Vec<_> = [short_user_field, group_field].into_iter().chain(membership).cloned().collect();
        wanted.retain(|attribute| !attribute.is_empty());
        let found = self.ldap.search(base, scope, filter, wanted).await.map_err(failed)?;
        if scope == Scope::Base && matches!(found.1.rc, NO_SUCH_OBJECT | INVALID_NAME) {
            return Ok(Vec::new());
        }
        let fault = |error| unavailable(format!("the search for {filter} under '{base}' failed: {error}"));
        Ok(found.success().map_err(fault)?.0.into_iter().map(SearchEntry::construct).collect())
    }

    /// `name` is a distinguished name, `attribute=value`, or a value of one of the `fields`.
    async fn find_user(&mut self, name: &str, fields: &[&str]) -> Result<SearchEntry, Rejection> {
        let AuthInfo { user_base, user_class, short_user_field, .. } = self.terms;
        if short_user_field.is_empty() {
            return Err(unavailable("the AUTHINFO has no SHORTUSR; set it to an attribute such as uid".to_owned()));
        }
        let class = equals("objectClass", or(user_class, "inetOrgPerson"));
        let is_attribute =
            |text: &str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'-');
        let condition = match name.split_once('=').filter(|(attribute, _)| is_attribute(attribute)) {
            Some(_) if name.contains(',') => None,
            Some((attribute, value)) => Some(equals(attribute, value)),
            None => Some(format!("(|{})", fields.iter().map(|field| equals(field, name)).collect::<String>())),
        };
        let mut found = match &condition {
            Some(condition) => self.search(user_base, Scope::Subtree, &format!("(&{class}{condition})")).await?,
            None => {
                let squeezed = |name: &str| name.replace(", ", ",").to_lowercase();
                let is_whole = user_base.is_empty() || squeezed(name).ends_with(&format!(",{}", squeezed(user_base)));
                let whole = if is_whole { name.to_owned() } else { format!("{name},{user_base}") };
                self.search(&whole, Scope::Base, &class).await?
            }
        };
        let count = found.len();
        let why =
            || format!("the directory has {count} such users of {class} under BASEDNU({})", model::quoted(user_base));
        found.pop().filter(|_| count == 1).ok_or_else(|| Rejection::Wrong(why()))
    }

    /// The groups that have this user or group as a member.
    async fn groups_of(
        &mut self,
        member: &SearchEntry,
        short_name: Option<&str>,
    ) -> Result<Vec<SearchEntry>, Rejection> {
        let AuthInfo { group_base, group_class, membership_field, authorization_method, .. } = self.terms;
        if membership_field.is_empty() {
            return Err(unavailable("the AUTHINFO has no FINDGRP; set it to an attribute such as member".to_owned()));
        }
        let class = equals("objectClass", or(group_class, "groupOfNames"));
        if *authorization_method == groups::LISTED_BY_USER {
            let mut found = Vec::new();
            for group in values(member, membership_field) {
                found.extend(self.search(group, Scope::Base, &class).await?);
            }
            return Ok(found);
        }
        let name = short_name.filter(|_| *authorization_method == groups::LIST_SHORT_NAMES).unwrap_or(&member.dn);
        self.search(group_base, Scope::Subtree, &format!("(&{class}{})", equals(membership_field, name))).await
    }

    async fn describe(mut self, user: SearchEntry) -> Result<DirectoryUser, Rejection> {
        let terms = self.terms;
        let short_name = values(&user, &terms.short_user_field).find(|name| (1..=64).contains(&name.len()));
        let why = "its entry has no SHORTUSR attribute of at most 64 bytes";
        let short_name = short_name.ok_or_else(|| Rejection::Wrong(why.to_owned()))?;
        let (mut groups, mut seen, mut unread) = (Vec::new(), BTreeSet::new(), Vec::new());
        if terms.authorization_method != groups::FROM_FILE {
            unread = self.groups_of(&user, Some(short_name)).await?;
        }
        while let Some(group) = unread.pop() {
            if !seen.insert(group.dn.clone()) {
                continue;
            }
            if seen.len() > MAX_GROUPS {
                return Err(unavailable(format!("the user is in more than {MAX_GROUPS} groups; narrow BASEDNG")));
            }
            if terms.nests_groups {
                unread.extend(self.groups_of(&group, None).await?);
            }
            groups.extend(values(&group, &terms.group_field).chain([&group.dn]).cloned());
        }
        let _closing = self.ldap.unbind().await;
        Ok(DirectoryUser { short_name: Text::new(short_name), distinguished_name: user.dn.clone(), groups })
    }
}

async fn in_time(work: impl Future<Output = Result<DirectoryUser, Rejection>>) -> Result<DirectoryUser, Rejection> {
    let late = |_| Err(unavailable(format!("the directory took more than {} seconds", PATIENCE.as_secs())));
    tokio::time::timeout(PATIENCE, work).await.unwrap_or_else(late)
}

pub(super) async fn log_in(
    hub: &Hub,
    terms: &AuthInfo,
    name: &str,
    password: &Password,
) -> Result<DirectoryUser, Rejection> {
    let wrong = || Rejection::Wrong("the password is wrong".to_owned());
    // With an empty password, a bind is anonymous and may succeed.
    let password = str::from_utf8(password.expose()).ok().filter(|text| !text.is_empty()).ok_or_else(wrong)?;
    in_time(async {
        let mut session = Session::open(hub, terms).await?;
        let user = session.find_user(name, &[or(&terms.user_field, &terms.short_user_field)]).await?;
        match session.ldap.simple_bind(&user.dn, password).await.map_err(failed)?.rc {
            0 => session.bind_to_search().await?,
            INVALID_CREDENTIALS => return Err(wrong()),
            code => return Err(Rejection::Wrong(format!("the directory refused the bind with result code {code}"))),
        }
        session.describe(user).await
    })
    .await
}

pub(super) async fn look_up(hub: &Hub, terms: &AuthInfo, name: &str) -> Result<DirectoryUser, Rejection> {
    in_time(async {
        let mut session = Session::open(hub, terms).await?;
        let fields = [&terms.short_user_field, or(&terms.user_field, &terms.short_user_field)];
        let user = session.find_user(name, &fields).await?;
        session.describe(user).await
    })
    .await
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_server_becomes_a_url() {
        let url = |server, is_plain| super::url(server, is_plain).unwrap();
        assert_eq!([url("a", true), url("a()", false)], ["ldap://a:389", "ldaps://a:636"]);
        assert_eq!([url("a (1)", true), url("a(1", true), url("a:1", true)], ["ldap://a:1"; 3]);
        assert_eq!(url("::1(2)", true), "ldap://[::1]:2");
    }
}
