//! A unit of work that is far larger than the cache, a segment or a batch.

use std::cmp::Reverse;

use fastrand::Rng;
use mqi::call::Call;
use mqi::xa::{Flags, Verb, Xid};
use mqi::{GetOptions, OpenOptions};

use crate::check::Checker;
use crate::ledger::Ledger;
use crate::message::{self, Sent};
use crate::node::Node;
use crate::probe::Probe;
use crate::state::{Change, Work};
use crate::workload::QUEUES;
use crate::{Coverage, Crash, FakeDisk, Violation};

/// Puts `count` messages in one unit, and then gets them in one branch. Power fails at each step of each commit.
pub fn crash_a_large_unit(count: u64, coverage: &mut Coverage) -> Result<(), Violation> {
    let mut checker = Checker { rng: Rng::with_seed(count), coverage, sabotage: None, crashes: Vec::new() };
    let (disk, mut ledger, queue) = (FakeDisk::default(), Ledger::default(), QUEUES[0]);
    let mut node = Node::open(&disk, count)?;
    node.administer(0, &format!("ALTER QMGR MAXUMSGS({count})"));
    node.administer(0, &format!("DEFINE QLOCAL({queue}) MAXDEPTH({count})"));
    ledger.acknowledge(&Change::Define(queue, String::new()))?;
    let mut probe = Probe::connect(&mut node)?;
    let mut end = |probe: &mut Probe, call, change: Change| {
        ledger.unanswered.insert(0, change.clone());
        let (reply, points) = disk.record(|| probe.call(call));
        reply?;
        checker.crash_at(&points, &[Crash::KeepSome], &ledger)?;
        ledger.unanswered.clear();
        ledger.acknowledge(&change)?;
        checker.survivors(disk.image().after(Crash::DropUnsynced, &mut Rng::with_seed(0)), &ledger).map(drop)
    };

    let messages: Vec<_> = (1..=count).map(|tag| Sent { queue, priority: Reverse(0), tag, persistent: true }).collect();
    messages.iter().try_for_each(|message| probe.call(message.put(true)).map(drop))?;
    end(&mut probe, Call::Commit, Change::Commit(Work { puts: messages.clone(), gets: Vec::new() }))?;

    let xid = Xid { format: 1, transaction: vec![1], branch: vec![1] };
    let handle = probe.open(queue, OpenOptions::INPUT_SHARED)?;
    probe.xa(Verb::Start(xid.clone()), Flags::empty())?;
    (0..count).try_for_each(|_| probe.call(message::get(handle, GetOptions::SYNCPOINT, 0)).map(drop))?;
    probe.xa(Verb::End(xid.clone()), Flags::SUCCESS)?;
    let prepare = Change::Prepare(xid.clone(), Work { puts: Vec::new(), gets: messages });
    end(&mut probe, Call::Xa(Verb::Prepare(xid.clone()), Flags::empty()), prepare)?;
    end(&mut probe, Call::Xa(Verb::Commit(xid.clone()), Flags::empty()), Change::Resolve { xid, commits: true })
}
