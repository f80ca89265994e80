//! Who should be in the group: who founds it, who joins, and whom a newcomer replaces.

use std::collections::{BTreeMap, BTreeSet};

use openraft::{ChangeMembers, LogIdOptionExt};

use crate::Node;
use crate::protocol::{Report, Standing};
use crate::types::{LogId, Membership, Metrics, NodeId};

const LEAST_VOTERS: usize = 3;

/// A founder leads alone until the others have its data, and does not serve meanwhile.
pub(crate) fn are_filled(metrics: &Metrics) -> bool {
    let voters = metrics.committed_membership_config.get_joint_config();
    !voters.is_empty() && voters.iter().all(|voters| voters.len() >= LEAST_VOTERS)
}

pub(crate) fn voter_named(members: &Membership, name: &str) -> Option<NodeId> {
    let voters = members.get_joint_config().last()?;
    voters.iter().copied().find(|id| members.get_node(id).is_some_and(|found| found == name))
}

/// The last entry that the leader knows a node to have.
pub(crate) fn matched(metrics: &Metrics, id: NodeId) -> Option<LogId> {
    *metrics.replication.as_ref()?.get(&id)?
}

/// Which of the nodes founds the group, given what all of them report, or why none does.
pub(crate) fn founder(reports: &[Report]) -> Result<&Report, String> {
    let having = |wanted: fn(Standing) -> bool| -> Vec<&Report> {
        reports.iter().filter(|report| wanted(report.standing)).collect()
    };
    if let Some(other) = reports.iter().find(|report| report.peers != reports[0].peers) {
        return Err(format!("{} and {} have different --peers; give every node the same", reports[0].name, other.name));
    }
    let members = having(|standing| matches!(standing, Standing::Member { .. }));
    let (seeds, emptied) = (having(|it| it == Standing::Seed), having(|it| it == Standing::Emptied));
    match (&members[..], &seeds[..], &emptied[..]) {
        ([member, ..], ..) => Err(format!(
            "too few nodes have the group's data to elect a leader. If the others have lost theirs, stop them all, run \
             quaymaster replica detach on {}, empty the other data folders, and start them again",
            member.name
        )),
        (_, [one, other, ..], _) => Err(format!(
            "{} and {} both hold a single node's data; empty the data folder of all but one",
            one.name, other.name
        )),
        (_, [seed], _) => Ok(seed),
        (_, _, [emptied, ..]) => Err(format!(
            "no node has data, and {} has set a damaged log aside; salvage log.damaged there, or remove it",
            emptied.name
        )),
        _ => Ok(&reports[0]),
    }
}

impl Node {
    /// The next change that the leader should make, if any.
    pub(crate) fn next_change(&self, metrics: &Metrics) -> Option<ChangeMembers<NodeId, String>> {
        let (members, names) = (metrics.membership_config.membership(), self.context.settings.names());
        let [voters] = &members.get_joint_config()[..] else {
            // An earlier leader got halfway.
            return members.get_joint_config().last().cloned().map(ChangeMembers::ReplaceAllVoters);
        };
        let reports: Vec<Report> = self.reports().into_iter().flatten().collect();
        let voting_names: BTreeSet<&String> = voters.iter().filter_map(|id| members.get_node(id)).collect();
        let is_renaming = !voting_names.into_iter().eq(&names);
        // One node's mistyped --peers must not change the group.
        if is_renaming && reports.iter().filter(|report| report.peers == names).count() < names.len() {
            return None;
        }
        let wanted: BTreeMap<NodeId, String> = reports.into_iter().map(|report| (report.id, report.name)).collect();
        let is_outdated = |id: &NodeId| {
            let name = members.get_node(id).expect("a learner has a name");
            !wanted.contains_key(id) && (!names.contains(name) || wanted.values().any(|wanted| wanted == name))
        };
        let outdated: BTreeSet<NodeId> = members.non_write_voter_ids().filter(is_outdated).collect();
        if !outdated.is_empty() {
            return Some(ChangeMembers::RemoveNodes(outdated));
        }
        let mut newcomers = wanted.clone();
        newcomers.retain(|id, _| members.get_node(id).is_none());
        if !newcomers.is_empty() {
            // What a founder had before is in no entry, so a newcomer must need a snapshot.
            return metrics.purged.map(|_| ChangeMembers::AddNodes(newcomers));
        }
        let mark = (*self.context.sync_mark.lock()).max(1);
        let is_ready = |id: &NodeId| voters.contains(id) || matched(metrics, *id).next_index() >= mark;
        let seat = |name: &String| {
            let newcomer = wanted.iter().find(|(id, wanted)| *wanted == name && is_ready(id));
            newcomer.map(|(id, _)| *id).or_else(|| voter_named(members, name))
        };
        let seated: BTreeSet<NodeId> = names.iter().map(seat).collect::<Option<_>>()?;
        (seated != *voters).then_some(ChangeMembers::ReplaceAllVoters(seated))
    }
}

#[cfg(test)]
mod tests {
    use super::Standing::{Emptied, Empty, Member, Seed};
    use super::*;

    fn reports(standings: [Standing; 3]) -> Vec<Report> {
        let peers = ["a", "b", "c"].map(str::to_owned).to_vec();
        let report = |(name, standing)| Report {
            queue_manager: "QM1".to_owned(),
            name,
            id: 0,
            standing,
            peers: peers.clone(),
            is_voter: false,
            members: None,
        };
        peers.iter().cloned().zip(standings).map(report).collect()
    }

    #[test]
    fn a_group_is_founded_only_where_no_data_can_be_lost() {
        let founder = |standings| founder(&reports(standings)).map(|report| report.name.clone());
        assert_eq!(founder([Empty, Empty, Empty]).unwrap(), "a");
        assert_eq!(founder([Empty, Emptied, Seed]).unwrap(), "c");
        assert!(founder([Empty, Seed, Seed]).unwrap_err().contains("b and c both hold"));
        assert!(founder([Empty, Empty, Emptied]).unwrap_err().contains("c has set a damaged log aside"));
        assert!(founder([Seed, Member { group: 1 }, Empty]).unwrap_err().contains("detach on b"));
    }

    #[test]
    fn nodes_that_list_different_peers_found_nothing() {
        let mut reports = reports([Empty; 3]);
        reports[2].peers[0] = "z".to_owned();
        assert!(founder(&reports).unwrap_err().contains("a and c have different --peers"));
    }
}
