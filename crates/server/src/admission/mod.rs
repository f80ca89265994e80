//! Finds out what the core asks before it admits anyone: whether a password is right, a user's groups, a host's name.

mod accounts;
mod ldap;
mod ldap_tls;
pub(crate) mod lobby;
mod logins;
mod system_user;
mod turns;
pub mod users_file;

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use mqi::ConnectionId;
use qmgr::{Finding, Input, Question, Rejection};

pub(crate) use self::accounts::Accounts;
pub use self::accounts::Passwords;
use self::lobby::Lobby;
use self::logins::Logins;
pub(crate) use self::system_user::SystemUser;
use self::turns::Turns;
use crate::hub::Hub;

const USERS_FILE_TICK: Duration = Duration::from_secs(1);
const MAX_NAME_LOOKUPS: usize = 16;

pub(crate) struct Admission {
    pub accounts: Accounts,
    pub lobby: Lobby,
    logins: Logins,
    name_lookups: Turns,
}

impl Admission {
    pub fn new(accounts: Accounts) -> anyhow::Result<Admission> {
        Ok(Admission {
            accounts,
            lobby: Lobby::new(),
            logins: Logins::new()?,
            name_lookups: Turns::new(MAX_NAME_LOOKUPS),
        })
    }
}

/// Whoever owns an address chooses its name, so the name counts only if it leads back to the address.
fn confirmed_name(address: IpAddr) -> Option<String> {
    let name = dns_lookup::lookup_addr(&address).ok()?;
    let is_confirmed = dns_lookup::lookup_host(&name).ok()?.into_iter().any(|found| found.to_canonical() == address);
    is_confirmed.then_some(name)
}

pub(crate) async fn answer(hub: Arc<Hub>, id: ConnectionId, question: Box<Question>) {
    let Admission { logins, name_lookups, .. } = &hub.admission;
    let finding = match *question {
        Question::HostName(address) => {
            let look_up =
                async { Ok(tokio::task::spawn_blocking(move || confirmed_name(address)).await.ok().flatten()) };
            Finding::HostName(name_lookups.take(&address.to_string(), look_up).await)
        }
        Question::Entry(user, terms) => Finding::Entry(user, logins.look_up(&hub, &terms, user).await),
        Question::Login(login) => {
            let outcome = logins.check(&hub, &login).await;
            if matches!(outcome, Err(Rejection::Wrong(_))) {
                tokio::time::sleep(Duration::from_secs(login.failure_delay_seconds.into())).await;
            }
            Finding::Login(outcome)
        }
    };
    hub.input(Input::Finding(id, Box::new(finding)));
}

/// Does nothing unless the file has changed.
pub(crate) async fn reload_users(hub: &Arc<Hub>) {
    let hub = Arc::clone(hub);
    let reload = move || hub.admission.accounts.reload(|users| hub.input(Input::Users(users)));
    let _ending = tokio::task::spawn_blocking(reload).await;
}

pub(crate) fn refresh(hub: &Hub) {
    hub.admission.logins.forget();
}

pub(crate) async fn watch_users(hub: Arc<Hub>) {
    loop {
        tokio::time::sleep(USERS_FILE_TICK).await;
        reload_users(&hub).await;
    }
}
