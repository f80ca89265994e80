//! A leader passes the lead on, when it is asked to or when its disk hangs.

use std::time::Duration;

use openraft::{LogIdOptionExt, ServerState};
use tokio::time::{sleep, timeout};

use crate::link::time_for;
use crate::tenure::POLL;
use crate::types::Metrics;
use crate::{Node, seats};

const HAND_OVER_LIMIT: Duration = Duration::from_secs(5);
/// No commit ends while the leader's own write does not, however well the others' disks work.
const WRITE_LIMIT: Duration = Duration::from_secs(10);

impl Node {
    pub(crate) async fn watch_disk(self) {
        let desk = &self.context.desk;
        loop {
            sleep(WRITE_LIMIT / 10).await;
            let unwritten = *desk.unwritten.borrow();
            let (is_writing, bytes) = {
                let ledger = desk.ledger();
                (ledger.indexes().contains(&unwritten), ledger.bytes_from(unwritten))
            };
            if is_writing
                && timeout(WRITE_LIMIT + time_for(bytes as usize), desk.await_written(unwritten)).await.is_err()
                && let Ok(heir) = self.choose_heir(None)
            {
                tracing::error!("this replica's disk does not finish a write, so replica {heir} is to take over");
                // The tenure cannot be waited for, as its end needs the disk too.
                self.context.end_lease();
                let _tried_again = timeout(HAND_OVER_LIMIT, self.pass_lead(&heir)).await;
            }
        }
    }

    /// Ends this node's tenure, and returns once another leads: `to`, or whichever is best placed.
    pub async fn hand_over(&self, to: Option<String>) -> Result<String, String> {
        let node = self.clone();
        // As a task, so that it cannot be given up halfway.
        let handed = self.context.runtime.spawn(async move {
            let heir = node.choose_heir(to)?;
            if node.context.is_handing_over.send_replace(true) {
                return Err("a switchover is under way; wait for it to end".to_owned());
            }
            let turn = node.context.turn.lock().await;
            let heir_is_gone = async {
                while node.context.reports.lock().get(&heir).is_some_and(|heard| heard.report.is_ok()) {
                    sleep(POLL).await;
                }
            };
            let outcome = tokio::select! {
                passed = timeout(HAND_OVER_LIMIT, node.pass_lead(&heir)) => passed.ok().flatten(),
                () = heir_is_gone => None,
            };
            node.context.is_handing_over.send_replace(false);
            drop(turn);
            outcome.ok_or(format!("replica {heir} did not take over; see its log")).map(|()| heir)
        });
        handed.await.map_err(|_| "the replica is ending".to_owned())?
    }

    fn choose_heir(&self, wanted: Option<String>) -> Result<String, String> {
        let group = self.group();
        match group.leader() {
            Some(leader) if leader.name == group.name => {}
            Some(leader) => return Err(format!("this replica does not lead; ask {}, which does", leader.name)),
            None => return Err(format!("no replica leads: {}", group.obstacle.unwrap_or_default())),
        }
        let fit = group.members.iter().filter(|member| member.could_take_over());
        let heir = fit.filter(|member| wanted.as_ref().is_none_or(|wanted| *wanted == member.name));
        match (heir.min_by_key(|member| member.backlog_bytes), &wanted) {
            (Some(heir), _) => Ok(heir.name.clone()),
            (None, None) => Err("no other replica is in sync; start one, or wait for it to catch up".to_owned()),
            (None, Some(name)) if *name == group.name => Err(format!("replica {name} leads already")),
            (None, Some(name)) if self.context.settings.peer(name).is_some() => {
                Err(format!("replica {name} is not in sync; start it, or wait for it to catch up"))
            }
            (None, Some(name)) => {
                Err(format!("there is no replica {name:?}; name one of {}", self.context.settings.names().join(", ")))
            }
        }
    }

    async fn pass_lead(&self, heir: &str) -> Option<()> {
        let id = seats::voter_named(self.metrics().membership_config.membership(), heir)?;
        let wait = self.raft.wait(None);
        let has_all = |metrics: &Metrics| {
            seats::matched(metrics, id).next_index() > metrics.last_log_index.unwrap_or(0)
                || metrics.state != ServerState::Leader
        };
        wait.metrics(has_all, "the heir has every entry").await.ok()?;
        self.raft.trigger().transfer_leader(id).await.ok()?;
        wait.metrics(|metrics| metrics.current_leader == Some(id), "the heir leads").await.ok().map(drop)
    }
}
