//! What a node knows of the others, and says of itself.

use std::time::Duration;

use openraft::LogIdOptionExt;

use crate::lease::LOST_AFTER;
use crate::node::Heard;
use crate::protocol::{Report, Standing};
use crate::types::Metrics;
use crate::{Group, Member, Node, Role, seats};

/// Only a node that has been paused has older ones.
const REPORT_LIFE: Duration = Duration::from_secs(3);

impl Node {
    fn leads(&self, metrics: &Metrics) -> bool {
        self.confirmation(metrics).is_some_and(|sent| sent.elapsed() < LOST_AFTER) && seats::are_filled(metrics)
    }

    fn own_report(&self) -> Report {
        let (context, settings) = (&self.context, &self.context.settings);
        Report {
            queue_manager: settings.queue_manager.clone(),
            name: settings.name.clone(),
            id: context.id,
            standing: context.standing(),
            peers: settings.names(),
            is_voter: self.metrics().membership_config.voter_ids().any(|id| id == context.id),
            members: None,
        }
    }

    pub(crate) fn report(&self) -> Report {
        let metrics = self.metrics();
        Report { members: self.leads(&metrics).then(|| self.members_as_leader(&metrics)), ..self.own_report() }
    }

    /// Refuses a node that must be left alone.
    pub(crate) fn check_report(&self, name: &str, report: Report) -> Result<Report, String> {
        let own_name = &self.context.settings.queue_manager;
        match (self.context.standing(), report.standing) {
            _ if report.name != name => Err(format!("its address is replica {:?}'s; correct --peers", report.name)),
            _ if report.queue_manager != *own_name => {
                Err(format!("it runs queue manager {:?}, not {own_name}; correct its --name", report.queue_manager))
            }
            (Standing::Member { group: own }, Standing::Member { group }) if own != group => {
                Err("it belongs to another group; empty its data folder to make it join this one".to_owned())
            }
            (Standing::Member { .. }, Standing::Seed) => {
                Err("it holds a single node's data; empty its data folder to make it join this group".to_owned())
            }
            _ => Ok(report),
        }
    }

    /// One for each peer, this node too, in the order of their names.
    pub(crate) fn reports(&self) -> Vec<Result<Report, String>> {
        let (own, others) = (self.own_report(), self.context.reports.lock());
        let report = |name: &String| match others.get(name) {
            _ if *name == own.name => Ok(own.clone()),
            Some(Heard { report: Err(why), .. }) => Err(why.clone()),
            // Since it was checked, this node may have joined a group.
            Some(Heard { report: Ok(report), asked }) if asked.elapsed() < REPORT_LIFE => {
                self.check_report(name, report.clone())
            }
            _ => Err("it has not answered yet".to_owned()),
        };
        own.peers.iter().map(report).collect()
    }

    fn members(&self, describe: impl Fn(&Report) -> (Role, bool, Option<u64>)) -> Vec<Member> {
        let member = |(peer, report): (&crate::Peer, Result<Report, String>)| {
            let (role, is_in_sync, backlog_bytes) = report.map_or((Role::Unknown, false, None), |it| describe(&it));
            Member { name: peer.name.clone(), address: peer.address.clone(), role, is_in_sync, backlog_bytes }
        };
        self.context.settings.peers.iter().zip(self.reports()).map(member).collect()
    }

    fn members_as_leader(&self, metrics: &Metrics) -> Vec<Member> {
        let committed = &metrics.committed_membership_config;
        // A node that lacks the last change of members would count its quorum among the old ones.
        let mark = self.context.sync_mark.lock().max(committed.log_id().next_index());
        let mut members = self.members(|report| {
            if report.id == self.context.id {
                return (Role::Active, true, Some(0));
            }
            let votes = committed.get_joint_config().iter().all(|voters| voters.contains(&report.id));
            let (lacked, ledger) = (seats::matched(metrics, report.id).next_index(), self.context.desk.ledger());
            let backlog_bytes = (lacked >= ledger.indexes().start).then(|| ledger.bytes_from(lacked));
            (if votes { Role::Replica } else { Role::Joining }, votes && lacked >= mark, backlog_bytes)
        });
        // Those that have left --peers count towards a quorum until every node agrees that they have.
        for name in committed.voter_ids().filter_map(|id| committed.get_node(&id)).cloned() {
            if let Err(at) = members.binary_search_by(|member| member.name.cmp(&name)) {
                let (address, role) = ("-".to_owned(), Role::Unknown);
                members.insert(at, Member { name, address, role, is_in_sync: false, backlog_bytes: None });
            }
        }
        members
    }

    pub fn group(&self) -> Group {
        let (metrics, reports, name) = (self.metrics(), self.reports(), self.context.settings.name.clone());
        let leaders_view = || {
            let leader = reports.iter().flatten().find(|report| Some(report.id) == metrics.current_leader)?;
            leader.members.clone().filter(|members| members.iter().any(|member| member.name == name))
        };
        let members = if self.leads(&metrics) { Some(self.members_as_leader(&metrics)) } else { leaders_view() };
        let obstacle = members.is_none().then(|| self.obstacle(reports));
        let role = |report: &Report| if report.is_voter { Role::Replica } else { Role::Joining };
        let members = members.unwrap_or_else(|| self.members(|report| (role(report), false, None)));
        Group { name, term: metrics.current_term, members, obstacle }
    }

    fn obstacle(&self, reports: Vec<Result<Report, String>>) -> String {
        let answering: Vec<Report> = reports.iter().flatten().cloned().collect();
        let has_data = |report: &&Report| matches!(report.standing, Standing::Member { .. });
        let (members, metrics) = (answering.iter().filter(has_data).count(), self.metrics());
        let troubles = self.context.settings.peers.iter().zip(&reports);
        let mut troubles = troubles.filter_map(|(peer, report)| Some((peer, report.as_ref().err()?)));
        if self.context.standing() == Standing::Seed && members > 0 {
            return "this node holds a single node's data, and the others are a group; empty its data folder"
                .to_owned();
        }
        if answering.iter().any(|report| report.members.is_some()) {
            return "this node has not heard from the leader yet".to_owned();
        }
        if answering.iter().filter(|report| report.is_voter).count() > reports.len() / 2 {
            return "the replicas are electing a leader".to_owned();
        }
        if let Some((peer, why)) = troubles.next() {
            return format!("waiting for replica {} at {}: {why}", peer.name, peer.address);
        }
        let is_forming = metrics.current_leader.is_some() && !seats::are_filled(&metrics);
        seats::founder(&answering).err().filter(|_| !is_forming).unwrap_or("the group is forming".to_owned())
    }
}
