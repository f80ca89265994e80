//! Who is at the other end of a local connection, as the operating system knows them.

use std::ffi::CString;

use mqi::Text;
use nix::unistd::{Group, Uid, User, getgrouplist};
use qmgr::Rejection;
use wire::ProtocolError;
use wire::server::ServerChannel;

use crate::hub::Hub;
use crate::unix_socket::is_owner;

const MAX_NAME_BYTES: usize = 64;

#[derive(Debug)]
pub(crate) struct SystemUser {
    name: Text<64>,
    /// Absent for the queue manager's owner, who needs none.
    groups: Option<Vec<String>>,
}

impl SystemUser {
    pub async fn find(hub: &Hub, id: u32) -> Result<SystemUser, Rejection> {
        let unavailable = |why: &dyn std::error::Error| Rejection::Unavailable(why.to_string());
        let look_up = async {
            let found = tokio::task::spawn_blocking(move || SystemUser::look_up(id)).await;
            found.map_err(|error| unavailable(&error))?.map_err(|error| unavailable(&error))
        };
        hub.admission.name_lookups.take(&format!("user id {id}"), look_up).await
    }

    /// It blocks, since the accounts may be on another machine. A user without a name that fits goes by number.
    fn look_up(id: u32) -> nix::Result<SystemUser> {
        let user = User::from_uid(Uid::from_raw(id))?;
        let name = user.as_ref().map(|user| user.name.clone()).filter(|name| name.len() <= MAX_NAME_BYTES);
        let groups = (!is_owner(id)).then(|| user.as_ref().map_or(Ok(Vec::new()), groups_of)).transpose()?;
        Ok(SystemUser { name: Text::new(&name.unwrap_or_else(|| id.to_string())), groups })
    }

    /// Replaces whatever the application claims. A channel would have it judged by that claim, so it may name none.
    pub fn vouch(&self, channel: &mut ServerChannel) -> Result<(), ProtocolError> {
        if !channel.channel_name().is_blank() {
            return Err(ProtocolError::Negotiation("a local connection cannot name a channel"));
        }
        for (_, connect) in channel.connects() {
            (connect.user, connect.system_groups) = (self.name, self.groups.clone());
        }
        Ok(())
    }
}

fn groups_of(user: &User) -> nix::Result<Vec<String>> {
    let name = CString::new(user.name.as_str()).map_err(|_| nix::Error::EINVAL)?;
    let groups = getgrouplist(&name, user.gid)?.into_iter().filter_map(|id| Group::from_gid(id).transpose());
    groups.map(|group| Ok(group?.name)).collect()
}
