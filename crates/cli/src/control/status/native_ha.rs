//! A group of replicas, in the words of `dspmq -o nativeha`.

use mqi::Timestamp;
use mqi::connection_name::ConnectionName;
use replica::{Group, Member, Role};
use server::control::Status;

const UNKNOWN: &str = "Unknown";

/// Changes a word as `-n` asks. Names keep their case.
pub type Spell<'a> = &'a dyn Fn(&str) -> String;

fn yes_or_no(holds: bool) -> &'static str {
    if holds { "yes" } else { "no" }
}

/// IBM's instances have no role while there is no quorum, and one that is still joining is a replica.
fn role(group: &Group, member: &Member) -> &'static str {
    match member.role {
        Role::Active => "Active",
        Role::Replica | Role::Joining if group.leader().is_some() => "Replica",
        _ => UNKNOWN,
    }
}

/// Only a process that has opened its log knows whether that is a replica's.
pub fn without_group(status: Status, spell: Spell) -> String {
    let role = if matches!(status, Status::Running | Status::Quiescing) { "Not configured" } else { UNKNOWN };
    format!("ROLE({}) INSTANCE() INSYNC() QUORUM()", spell(role))
}

pub fn summary(group: &Group, spell: Spell) -> String {
    let (own, in_sync) = (group.own(), group.members.iter().filter(|member| member.is_in_sync).count());
    let (role, is_in_sync, all) = (spell(role(group, own)), spell(yes_or_no(own.is_in_sync)), group.members.len());
    format!("ROLE({role}) INSTANCE({}) INSYNC({is_in_sync}) QUORUM({in_sync}/{all})", own.name)
}

pub fn instance(group: &Group, member: &Member, now: Timestamp, spell: Spell) -> String {
    let (has_leader, answers) = (group.leader().is_some(), member.role != Role::Unknown);
    let if_known = |holds| spell(if has_leader { yes_or_no(holds) } else { UNKNOWN });
    let host = ConnectionName::parse(&member.address).map_or(member.address.as_str(), |name| name.host);
    let backlog = member.backlog_bytes.map_or(spell(UNKNOWN), |bytes| bytes.div_ceil(1024).to_string());
    let (date, time) = if has_leader && answers { (now.date(), now.time()) } else { Default::default() };
    format!(
        " INSTANCE({}) ROLE({}) REPLADDR({host}) CONNACTV({}) INSYNC({}) BACKLOG({backlog}) CONNINST({}) \
         ALTDATE({date}) ALTTIME({time})",
        member.name,
        spell(role(group, member)),
        if_known(answers),
        if_known(member.is_in_sync),
        spell(yes_or_no(answers)),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn printed(members: [(Role, bool, Option<u64>); 3]) -> Vec<String> {
        let member = |(name, (role, is_in_sync, backlog_bytes)): (&str, _)| Member {
            name: name.to_owned(),
            address: format!("{name}.example:9414"),
            role,
            is_in_sync,
            backlog_bytes,
        };
        let members = ["a", "b", "c"].into_iter().zip(members).map(member).collect();
        let group = Group { name: "b".to_owned(), term: 1, members, obstacle: None };
        let instances = group.members.iter().map(|member| instance(&group, member, Timestamp(0), &str::to_owned));
        [summary(&group, &str::to_owned)].into_iter().chain(instances).collect()
    }

    #[test]
    fn a_backlog_is_in_kilobytes_and_what_is_not_known_says_so() {
        let lagging = [(Role::Active, true, Some(0)), (Role::Joining, false, Some(1025)), (Role::Unknown, false, None)];
        let expected = [
            "ROLE(Replica) INSTANCE(b) INSYNC(no) QUORUM(1/3)",
            " INSTANCE(a) ROLE(Active) REPLADDR(a.example) CONNACTV(yes) INSYNC(yes) BACKLOG(0) CONNINST(yes) \
             ALTDATE(1970-01-01) ALTTIME(00.00.00)",
            " INSTANCE(b) ROLE(Replica) REPLADDR(b.example) CONNACTV(yes) INSYNC(no) BACKLOG(2) CONNINST(yes) \
             ALTDATE(1970-01-01) ALTTIME(00.00.00)",
            " INSTANCE(c) ROLE(Unknown) REPLADDR(c.example) CONNACTV(no) INSYNC(no) BACKLOG(Unknown) CONNINST(no) \
             ALTDATE() ALTTIME()",
        ];
        assert_eq!(printed(lagging), expected);
        let alone = printed([Role::Unknown, Role::Replica, Role::Unknown].map(|role| (role, false, None)));
        assert_eq!(alone[0], "ROLE(Unknown) INSTANCE(b) INSYNC(no) QUORUM(0/3)");
        assert!(alone[2].contains("CONNACTV(Unknown) INSYNC(Unknown) BACKLOG(Unknown) CONNINST(yes) ALTDATE()"));
    }
}
