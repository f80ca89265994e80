//! Users, their groups, and who a connection runs as.

use std::collections::BTreeMap;

use mqi::Text;

use super::DirectoryUser;
use crate::QueueManager;

/// The administrators' group, and the user that the queue manager itself runs as.
pub const ADMINISTRATORS: &str = "mqm";
/// Every user is in it.
const EVERYONE: &str = "nobody";

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Account {
    pub groups: Vec<String>,
    pub has_password: bool,
}

/// What the core knows of the users file. Passwords stay outside.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Users {
    pub accounts: BTreeMap<String, Account>,
    /// A user without an account needs no password, and has every authority.
    pub trusts_strangers: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
enum Source {
    Owner,
    File,
    /// With the user's distinguished name, if the directory knows the user.
    Directory(Option<String>),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Identity {
    pub claimed: Text<64>,
    pub user: Text<64>,
    pub groups: Vec<String>,
    /// It has every authority.
    pub is_privileged: bool,
    /// A password or a certificate was checked, or it came by a local socket.
    pub is_proven: bool,
    source: Source,
    /// Those of `groups` that the operating system gave.
    system_groups: Vec<String>,
}

/// A directory ignores case, and blanks after commas.
pub(crate) fn as_in_directory(name: &str) -> String {
    name.split(',').map(str::trim).collect::<Vec<_>>().join(",").to_lowercase()
}

fn is_same_in_directory(one: &str, other: &str) -> bool {
    as_in_directory(one) == as_in_directory(other)
}

impl Identity {
    /// For the queue manager's own work, and its owner's programs.
    pub fn owner(user: Text<64>) -> Identity {
        let groups = vec![ADMINISTRATORS.to_owned()];
        Identity {
            claimed: user,
            user,
            groups,
            is_privileged: true,
            is_proven: true,
            source: Source::Owner,
            system_groups: Vec::new(),
        }
    }

    pub(super) fn in_directory(user: Text<64>, entry: Option<&DirectoryUser>) -> Identity {
        let groups = entry.map(|entry| entry.groups.clone()).unwrap_or_default();
        let source = Source::Directory(entry.map(|entry| entry.distinguished_name.clone()));
        Identity {
            claimed: user,
            user,
            groups,
            is_privileged: false,
            is_proven: false,
            source,
            system_groups: Vec::new(),
        }
    }

    pub(super) fn claiming(self, claimed: Text<64>) -> Identity {
        Identity { claimed, ..self }
    }

    pub(super) fn proven(self, is_proven: bool) -> Identity {
        Identity { is_proven, ..self }
    }

    pub(super) fn in_system_groups(mut self, system_groups: Vec<String>) -> Identity {
        self.is_privileged |= system_groups.iter().any(|group| group == ADMINISTRATORS);
        self.groups.extend_from_slice(&system_groups);
        Identity { system_groups, ..self }
    }

    /// Someone who is only in this group.
    pub(crate) fn of_group(group: &str) -> Identity {
        let (groups, is_privileged) = (vec![group.to_owned()], group == ADMINISTRATORS);
        Identity { groups, is_privileged, is_proven: false, source: Source::File, ..Identity::owner(Text::BLANK) }
    }

    /// The names for which [`Self::is`] holds, apart from their spelling.
    pub(crate) fn names(&self) -> impl Iterator<Item = String> {
        let distinguished = if let Source::Directory(name) = &self.source { name.clone() } else { None };
        [self.user.to_text()].into_iter().chain(distinguished)
    }

    pub(crate) fn group_names(&self) -> impl Iterator<Item = &str> {
        self.groups.iter().map(String::as_str).chain([EVERYONE])
    }

    pub fn is(&self, principal: &str) -> bool {
        match &self.source {
            Source::Directory(name) => {
                name.iter().chain([&self.user.to_text()]).any(|name| is_same_in_directory(name, principal))
            }
            Source::Owner | Source::File => self.user.trimmed() == principal.as_bytes(),
        }
    }

    pub fn is_in(&self, group: &str) -> bool {
        let is_in_directory = matches!(self.source, Source::Directory(_));
        let is_it = |own: &String| if is_in_directory { is_same_in_directory(own, group) } else { own == group };
        group == EVERYONE || self.groups.iter().any(is_it)
    }

    /// Whom `*MQADMIN` and REQDADM mean. A trusted stranger is not among them.
    pub(super) fn is_administrator(&self) -> bool {
        self.is_privileged && self.is_in(ADMINISTRATORS)
    }

    pub fn describe(&self) -> String {
        describe_user(self.user, self.claimed)
    }
}

pub(super) fn describe_user(user: Text<64>, claimed: Text<64>) -> String {
    if user == claimed { format!("user '{user}'") } else { format!("user '{user}' (claimed '{claimed}')") }
}

impl Users {
    /// No accounts, and trust in everyone.
    pub fn strangers() -> Users {
        Users { trusts_strangers: true, ..Users::default() }
    }

    pub(super) fn account(&self, name: &[u8]) -> Option<&Account> {
        self.accounts.get(str::from_utf8(name).ok()?)
    }

    pub(super) fn has_password(&self, name: &[u8]) -> bool {
        self.account(name).is_some_and(|account| account.has_password)
    }

    pub(super) fn identity(&self, user: Text<64>) -> Identity {
        let account = self.account(user.trimmed());
        let is_trusted = account.is_none() && self.trusts_strangers;
        let mut groups = account.map(|account| account.groups.clone()).unwrap_or_default();
        if !is_trusted && user.trimmed() == ADMINISTRATORS.as_bytes() {
            groups.push(ADMINISTRATORS.to_owned());
        }
        let is_privileged = is_trusted || groups.iter().any(|group| group == ADMINISTRATORS);
        Identity {
            claimed: user,
            user,
            groups,
            is_privileged,
            is_proven: false,
            source: Source::File,
            system_groups: Vec::new(),
        }
    }
}

impl QueueManager {
    /// Whether a directory, and not the users file, gives this user's groups.
    pub(super) fn is_for_directory(&self, user: Text<64>) -> bool {
        self.admission.group_directory().is_some() && !self.config.users.identity(user).is_administrator()
    }

    /// A user that nobody knows has no groups.
    pub(crate) fn identity_of(&self, user: Text<64>) -> Identity {
        if !self.is_for_directory(user) {
            return self.config.users.identity(user);
        }
        Identity::in_directory(user, self.admission.entries.get(&user).and_then(Option::as_ref))
    }

    /// Those who are connected get their new groups too.
    pub(crate) fn replace_users(&mut self, users: Users) {
        let identities = self.connections.values_mut().map(|connection| &mut connection.identity);
        for identity in identities.filter(|identity| identity.source == Source::File) {
            let renewed = users.identity(identity.user).in_system_groups(std::mem::take(&mut identity.system_groups));
            *identity = renewed.claiming(identity.claimed).proven(identity.is_proven);
        }
        self.config.users = users;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_systems_group_mqm_makes_an_administrator() {
        let member_of = |group: &str| Users::default().identity(Text::new("ann")).in_system_groups(vec![group.into()]);
        assert!(member_of("mqm").is_administrator());
        assert!(member_of("staff").is_in("staff") && !member_of("staff").is_privileged);
    }
}
