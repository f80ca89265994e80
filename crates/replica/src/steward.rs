//! A node's chores: asking after the others, founding the group, seating newcomers and purging old entries.

use std::collections::BTreeMap;
use std::time::Duration;

use openraft::{ChangeMembers, LogIdOptionExt, ServerState};
use tokio::time::{Instant, sleep, timeout};

use crate::jobs::Job;
use crate::link::Link;
use crate::network::unexpected;
use crate::node::Heard;
use crate::protocol::{Request, Response, Standing};
use crate::types::Metrics;
use crate::{Node, seats};

const ROUND: Duration = Duration::from_millis(200);
const REPORT_LIMIT: Duration = Duration::from_secs(1);
/// A change that is not committed by now waits for a quorum, and the other chores must go on.
const CHANGE_LIMIT: Duration = Duration::from_secs(1);
/// An obstacle is logged once it has lasted longer than an election.
const ROUNDS_BEFORE_COMPLAINT: u32 = 15;

impl Node {
    pub(crate) fn start_steward(&self) {
        let settings = &self.context.settings;
        for name in settings.names().into_iter().filter(|name| *name != settings.name) {
            tokio::spawn(self.clone().ask_after(name));
        }
        tokio::spawn(self.clone().watch_disk());
        tokio::spawn(self.clone().do_chores());
    }

    async fn ask_after(self, name: String) {
        let (mut link, mut logged) = (Link::new(&self.context, &name), None);
        loop {
            let asked = Instant::now();
            let report = match link.call(&Request::Report, REPORT_LIMIT).await {
                Ok(Response::Report(report)) => self.check_report(&name, report),
                other => Err(other.err().unwrap_or_else(unexpected).to_string()),
            };
            let trouble = report.as_ref().err().cloned();
            match &trouble {
                _ if trouble == logged => {}
                Some(why) => tracing::warn!("replica {name} cannot be used: {why}"),
                None => tracing::info!("replica {name} answers"),
            }
            logged = trouble;
            self.context.reports.lock().insert(name.clone(), Heard { asked, report });
            sleep(ROUND).await;
        }
    }

    async fn do_chores(self) {
        let (mut applied_before, mut obstacle, mut rounds) = (0, None, 0);
        loop {
            let metrics = self.metrics();
            *self.context.sync_mark.lock() = std::mem::replace(&mut applied_before, metrics.last_applied.next_index());
            if metrics.last_log_index.is_none() {
                self.found_if_chosen().await;
            } else if metrics.state == ServerState::Leader {
                self.change_members(&metrics).await;
            }
            if let Some(last) = self.next_purge(&metrics) {
                // Only what a snapshot covers may be purged, and ours cost nothing.
                let _stopped = self.raft.trigger().snapshot().await;
                let is_covered = |metrics: &Metrics| metrics.snapshot.next_index() > last;
                let _later = self.raft.wait(Some(ROUND)).metrics(is_covered, "a snapshot").await;
                let _stopped = self.raft.trigger().purge_log(last).await;
            }
            let found = self.group().obstacle;
            rounds = if found == obstacle { rounds + 1 } else { 0 };
            obstacle = found;
            if let Some(why) = obstacle.as_ref().filter(|_| rounds == ROUNDS_BEFORE_COMPLAINT) {
                tracing::warn!("no replica serves: {why}");
            }
            sleep(ROUND).await;
        }
    }

    async fn found_if_chosen(&self) {
        let (context, group) = (&self.context, self.context.settings.new_group);
        if !matches!(context.standing(), Standing::Member { .. }) {
            let Ok(reports) = self.reports().into_iter().collect::<Result<Vec<_>, _>>() else { return };
            if !seats::founder(&reports).is_ok_and(|founder| founder.id == context.id)
                || context.desk.ask(Job::Found(group)).await.is_err()
            {
                return;
            }
            context.desk.ledger().local.group = Some(group);
            tracing::info!("founding a group of replicas");
        }
        // Any other member has had a snapshot. So this is a founder, which may have stopped after the step above.
        if context.desk.ledger().last_log_id().is_none() {
            let _stopped = self.raft.initialize(BTreeMap::from([(context.id, context.settings.name.clone())])).await;
        }
    }

    async fn change_members(&self, metrics: &Metrics) {
        let is_settled = metrics.membership_config == metrics.committed_membership_config;
        let Some(change) = self.next_change(metrics).filter(|_| is_settled) else { return };
        let members = metrics.membership_config.membership();
        let news: Vec<String> = match &change {
            ChangeMembers::AddNodes(nodes) => nodes.values().map(|name| format!("replica {name} joins")).collect(),
            ChangeMembers::ReplaceAllVoters(ids) => {
                let promoted = members.non_write_voter_ids().filter(|id| ids.contains(id));
                let names = promoted.filter_map(|id| members.get_node(&id));
                names.map(|name| format!("replica {name} has caught up, and now votes")).collect()
            }
            _ => Vec::new(),
        };
        if let Ok(Ok(_)) = timeout(CHANGE_LIMIT, self.raft.change_membership(change, false)).await {
            news.iter().for_each(|line| tracing::info!("{line}"));
        }
    }
}
