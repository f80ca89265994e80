//! CONNAUTH: whose password is checked, against what, and who must give one.

use std::sync::Arc;

use model::{AuthInfo, Family, ObjectType, quoted};
use mqi::call::Connect;
use mqi::{ObjectName, Reason, Text};

use super::applicant::{Halt, refuse};
use super::rules::Rule;
use super::{Identity, Login, Question, Rejection};
use crate::QueueManager;
use crate::admin::host_of;

/// `MQCHK_*`
mod check {
    pub const NONE: i32 = 1;
    pub const ADMINISTRATORS: i32 = 2;
    pub const REQUIRED: i32 = 3;
}

/// MQLDAP_AUTHORMD_OS
const GROUPS_FROM_FILE: i32 = 0;
const REFRESH: &str = "REFRESH SECURITY TYPE(CONNAUTH)";

/// CONNAUTH as it was at the start, or at the last REFRESH SECURITY.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) enum Policy {
    #[default]
    Off,
    On {
        name: ObjectName,
        is_directory: bool,
        terms: Arc<AuthInfo>,
    },
    /// It cannot be followed, so no client is admitted. The text says why.
    Unusable(String),
}

impl Policy {
    fn terms(&self) -> Option<&AuthInfo> {
        if let Policy::On { terms, .. } = self { Some(terms) } else { None }
    }

    fn directory(&self) -> Option<&Arc<AuthInfo>> {
        if let Policy::On { terms, is_directory: true, .. } = self { Some(terms) } else { None }
    }

    pub fn group_directory(&self) -> Option<&Arc<AuthInfo>> {
        self.directory().filter(|terms| terms.authorization_method != GROUPS_FROM_FILE)
    }
}

/// The user that a password named.
#[derive(Debug, Clone, Copy)]
pub(super) struct Proof {
    pub user: Text<64>,
    /// False for a trusted stranger's, which nothing could be compared with.
    pub was_checked: bool,
    pub is_adopted: bool,
}

pub(crate) fn login_name(application: &Connect) -> String {
    let given = application.credentials_user.trim_end();
    if given.is_empty() { application.user.to_text() } else { given.to_owned() }
}

impl QueueManager {
    /// Whether CONNAUTH names anything.
    pub fn has_connection_authentication(&self) -> bool {
        !self.catalog.settings().connection_authentication.is_blank()
    }

    pub(super) fn stored_policy(&self) -> Policy {
        let name = self.catalog.settings().connection_authentication;
        let found = self.catalog.find(Family::AuthInfo, name).map(|(_, object)| &object.definition);
        let found = found.and_then(|definition| Some((definition.object_type, definition.as_auth_info()?)));
        let on = |is_directory, terms: &AuthInfo| Policy::On { name, is_directory, terms: Arc::new(terms.clone()) };
        match found {
            _ if name.is_blank() => Policy::Off,
            Some((ObjectType::SystemAuthInfo, terms)) if terms.authentication_method => Policy::Unusable(format!(
                "AUTHENMD(PAM) is not implemented; to use the users file: \
                 ALTER AUTHINFO('{name}') AUTHTYPE(IDPWOS) AUTHENMD(OS); {REFRESH}"
            )),
            Some((ObjectType::SystemAuthInfo, terms)) => on(false, terms),
            Some((ObjectType::LdapAuthInfo, terms)) => on(true, terms),
            _ => Policy::Unusable(format!(
                "CONNAUTH('{name}') names no AUTHINFO of type IDPWOS or IDPWLDAP; to use the users file: \
                 DEFINE AUTHINFO('{name}') AUTHTYPE(IDPWOS); {REFRESH}"
            )),
        }
    }

    fn check_level(&self, application: &Connect) -> i32 {
        let level =
            |terms: &AuthInfo| if application.channel.is_blank() { terms.check_local } else { terms.check_clients };
        self.admission.policy.terms().map_or(check::NONE, level)
    }

    /// For a connection that CONNAUTH covers. There is no proof if no password was given, or none is checked.
    pub(super) fn check_given_password(&self, application: &Connect) -> Result<Option<Proof>, Halt> {
        match &self.admission.policy {
            Policy::Unusable(why) if !application.channel.is_blank() => Err(refuse(why.clone())),
            _ if application.password.is_none() || self.check_level(application) == check::NONE => Ok(None),
            policy => self.verify(application, policy.directory()).map(Some),
        }
    }

    /// For a door that has no channel, and always needs a password. The users file is asked before a directory.
    pub(super) fn demand_password(&self, application: &Connect) -> Result<Proof, Halt> {
        let is_in_file = self.config.users.has_password(login_name(application).as_bytes());
        self.verify(application, self.admission.policy.directory().filter(|_| !is_in_file))
    }

    fn verify(&self, application: &Connect, directory: Option<&Arc<AuthInfo>>) -> Result<Proof, Halt> {
        let (name, terms, users) = (login_name(application), self.admission.policy.terms(), &self.config.users);
        let proof = Proof {
            user: Text::new(&name),
            was_checked: true,
            is_adopted: terms.is_none_or(|terms| terms.adopts_context),
        };
        if directory.is_none() && users.trusts_strangers && users.account(name.as_bytes()).is_none() {
            return Ok(Proof { was_checked: false, ..proof });
        }
        let password = application.password.clone().ok_or_else(|| refuse("it gave no password"))?;
        match &self.admission.findings.login {
            None => Err(Halt::Needs(Question::Login(Login {
                user: name,
                password,
                host: host_of(&application.address),
                directory: directory.cloned(),
                failure_delay_seconds: terms.map_or(1, |terms| terms.failure_delay_seconds as u32),
            }))),
            Some(Ok(None)) => Ok(proof),
            // Wherever users are known only by name, as in a PCF command, it would pass for the administrator.
            Some(Ok(Some(entry)))
                if self.admission.group_directory().is_some() && !self.is_for_directory(entry.short_name) =>
            {
                Err(refuse(format!(
                    "the directory's user '{}' has the name of a local administrator",
                    entry.short_name
                )))
            }
            Some(Ok(Some(entry))) => Ok(Proof { user: entry.short_name, ..proof }),
            Some(Err(Rejection::Wrong(why))) => Err(refuse(format!("it logged in as '{}', but {why}", proof.user))),
            Some(Err(Rejection::Unavailable(why))) => Err(Halt::Refused(
                Reason::SECURITY_ERROR.because(format!("the password of '{}' was not checked: {why}", proof.user)),
            )),
        }
    }

    /// For a connection whose password, if it gave one, was not checked. `is_only_claimed` says that nothing but the
    /// client's word chose the identity.
    pub(super) fn check_password_is_optional(
        &self,
        application: &Connect,
        identity: &Identity,
        is_only_claimed: bool,
        rule: Option<Rule>,
    ) -> Result<(), Halt> {
        let has_password = is_only_claimed && self.config.users.has_password(identity.user.trimmed());
        let demands = |level| match level {
            check::REQUIRED => Some("(REQUIRED) needs one"),
            check::ADMINISTRATORS if identity.is_administrator() => Some("(REQDADM) needs one of an administrator"),
            check::ADMINISTRATORS if has_password => Some("(REQDADM) needs that of the user whose name it claims"),
            _ => None,
        };
        let level = self.check_level(application);
        let (fault, remedy) = match application.password {
            None => ("it gave no password", "give a user and password".to_owned()),
            Some(_) if level == check::NONE => {
                let remedy = format!("name an AUTHINFO in CONNAUTH with CHCKCLNT(OPTIONAL), and {REFRESH}");
                ("CONNAUTH checks no passwords", remedy)
            }
            Some(_) => ("its user is not in the users file", "run quaymaster user add".to_owned()),
        };
        if let Some((rule, demand)) = rule.and_then(|rule| Some((rule, demands(rule.terms.check_client)?))) {
            let source = match rule.terms.user_source {
                model::authority::MAP_USER => format!("MCAUSER({})", quoted(&rule.terms.user)),
                _ => "USERSRC(CHANNEL)".to_owned(),
            };
            let rule = rule.describe();
            return Err(refuse(format!(
                "{fault}, and {rule} CHCKCLNT{demand}; {remedy}, or to allow it: SET {rule} {source} ACTION(REPLACE)"
            )));
        }
        let (Some(demand), Policy::On { name, is_directory, .. }) = (demands(level), &self.admission.policy) else {
            return Ok(());
        };
        let keyword = if application.channel.is_blank() { "CHCKLOCL" } else { "CHCKCLNT" };
        let kind = if *is_directory { "IDPWLDAP" } else { "IDPWOS" };
        let change = if self.stored_policy() == self.admission.policy {
            format!("to allow it: ALTER AUTHINFO('{name}') AUTHTYPE({kind}) {keyword}(OPTIONAL); {REFRESH}")
        } else {
            format!("to apply the change that has been made to CONNAUTH: {REFRESH}")
        };
        Err(refuse(format!("{fault}, and AUTHINFO('{name}') {keyword}{demand}; {remedy}, or {change}")))
    }
}
