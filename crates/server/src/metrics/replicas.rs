//! The roles and lag of a group of replicas, as this node sees them.

use replica::{Group, Member, Role};

use super::exposition::{GAUGE, Labels, Metric, Page};

/// The whole page of a replica that does not lead.
pub(crate) fn print_standby(queue_manager: &str, group: &Group) -> String {
    let mut page = Page::default();
    write(&mut page, &Labels::of_queue_manager(queue_manager), group);
    page.0
}

pub(super) fn write(page: &mut Page, common: &Labels, group: &Group) {
    let own = common.clone().with("nha", &group.name);
    for (name, value, help) in [
        ("quaymaster_replica_leads", u64::from(group.own().role == Role::Active), "1 if this node leads"),
        ("quaymaster_replica_has_leader", u64::from(group.leader().is_some()), "1 if this node knows of a leader"),
        ("quaymaster_replica_term", group.term, "A number that rises with each election"),
    ] {
        page.single(Metric { name, kind: GAUGE, help }, &own, value);
    }
    let mut for_each_member = |name, help, read: fn(&Member) -> Option<u64>| {
        page.announce(&Metric { name, kind: GAUGE, help });
        for member in &group.members {
            read(member)
                .into_iter()
                .for_each(|value| page.sample(name, &common.clone().with("nha", &member.name), value));
        }
    };
    for_each_member("ibmmq_nha_backlog_bytes", "The part of the leader's log that it lacks", |it| it.backlog_bytes);
    for_each_member("quaymaster_replica_in_sync", "1 if it could take over", |it| Some(it.is_in_sync.into()));
    for_each_member("quaymaster_replica_role", "0 unknown, 1 active, 2 replica, 3 joining", |it| {
        Some(match it.role {
            Role::Unknown => 0,
            Role::Active => 1,
            Role::Replica => 2,
            Role::Joining => 3,
        })
    });
}
